"""What a start leaves undone. The benchmark times it; these tests count it."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QLabel

START = """
import sys
from tableside import cli
cli.main(["--demo"])
print(*sys.modules)
"""

PLOT = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from tableside.ui.widgets.plots.plot_holder import PlotHolder

class Holder(PlotHolder):
    def build(self):
        print(*dict.fromkeys(seen))
        application.exit()

application, seen = QApplication([]), []
(holder := Holder()).show()
(turns := QTimer(interval=0)).start()
turns.timeout.connect(lambda: seen.append(len({"numpy", "pyqtgraph"} & sys.modules.keys())))
application.exec()
"""


def printed_by(script, home):
    env = os.environ | {"TABLESIDE_HOME": str(home), "TABLESIDE_EXIT_WHEN_READY": "1"}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    """The modules that are loaded when the demo's window is first painted, in the order of their import."""
    return printed_by(START, tmp_path_factory.mktemp("home"))


def test_the_first_window_loads_nothing_that_only_later_use_needs(loaded):
    ours = (
        *("table.line.reading", "table.line.commands", "table.preparation.importing"),
        *("table.preparation.random_tables.reading", "exchange.export", "exchange.roster.reading"),
        *("systems.from_file", "systems.samsara", "ui.manual", "ui.shell.welcome", "ui.gm.journal.window"),
        *("ui.gm.preparation.window", "ui.gm.preparation.foe_form", "ui.gm.importing.page"),
    )
    assert "tableside.ui.gm.window" in loaded
    assert {"numpy", "pyqtgraph", *(f"tableside.{name}" for name in ours)} & set(loaded) == set()


def test_the_table_and_the_storage_are_imported_before_qt(loaded):
    assert {"tableside.table.for_games", "tableside.storage"} <= set(loaded[: loaded.index("PySide6")])


def test_the_windows_get_a_turn_between_numpy_and_pyqtgraph(tmp_path):
    assert printed_by(PLOT, tmp_path)[:2] == ["0", "1"]


class StyleChanges(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.StyleChange
        return False


def test_a_panel_is_styled_once_on_its_way_into_a_dock(demo):
    panel, changes = QLabel("Loot"), StyleChanges()
    panel.installEventFilter(changes)
    demo.window.docks.add("loot", "Loot", panel, ())
    assert changes.count == 1
    assert demo.window.isAncestorOf(panel)
