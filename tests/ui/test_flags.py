import ast
from pathlib import Path

from PySide6.QtCore import Qt

from tableside import ui
from tableside.ui.base.flags import without


def test_one_flag_goes_and_the_others_stay():
    shift, control = Qt.ShiftModifier, Qt.ControlModifier
    assert [without(held, shift) for held in (control, control | shift)] == [control, control]


def test_no_flag_is_inverted():
    """It would pass every test here, and fail on Windows."""
    trees = {file: ast.parse(file.read_bytes()) for file in Path(ui.__file__).parent.rglob("*.py")}
    assert len(trees) > 100
    assert [
        file for file in trees if any(isinstance(node, ast.Invert) for node in ast.walk(trees[file]))
    ] == []
