import subprocess
import sys

import pytest
from PySide6.QtCore import QRect

from tableside.table.core.plans import Plot
from tableside.ui.base.theme import colour


@pytest.fixture
def bars(demo):
    demo.wait_for_plot()
    return demo.window.check.odds.plot.bars


def marked_columns(bars):
    picture, accent = bars.grab().toImage(), colour("accent")
    foot = bars.point_of(bars.shown.first).y()
    return [x for x in range(picture.width()) if picture.pixelColor(x, foot) == accent]


def test_the_marked_bar_stands_at_the_target(demo, bars):
    demo.choose("G", "14")
    marked = marked_columns(bars)
    assert marked[0] < bars.point_of(14).x() < marked[-1] < bars.point_of(15).x()


@pytest.mark.parametrize(("target", "words"), [("45", "45 →"), ("2", "← 2"), ("14", "")])
def test_a_target_outside_the_bars_is_pointed_to(demo, bars, target, words):
    from tableside.ui.gm.check.odds_bars import mark_beyond

    demo.choose("G", target)
    assert mark_beyond(bars.shown) == words
    assert bool(marked_columns(bars)) == (not words)


def test_a_shortened_name_keeps_its_start_and_its_number(bars):
    names = ("Major Ottoline Farrell", *(f"Clockwork brass hound {n}" for n in range(1, 5)))
    first, second, *_rest = (words for _, words, _ in bars.labels(Plot("", 0, (0.2,) * 5, names=names)))
    assert (first[:5], first[-1]) == ("Major", "…")
    assert (second[:3], second[-3:]) == ("Clo", "… 1")


def test_a_shortened_name_keeps_its_chance(bars):
    names = tuple(f"Clockwork brass hound {n} 25%" for n in range(1, 5))
    assert next(bars.labels(Plot("", 0, (0.25,) * 4, names=names)))[1].endswith("… 1 25%")


def test_loading_the_plot_leaves_pyside_and_the_importer_as_they_were():
    program = """
import sys
from PySide6 import QtWidgets
from tableside.ui.gm.check.plot_library import import_pyqtgraph
before = dir(QtWidgets), list(sys.meta_path)
import_pyqtgraph()
assert set(before[0]) <= set(dir(QtWidgets)) and before[1] == sys.meta_path
assert "pyqtgraph.graphicsItems.BarGraphItem" in sys.modules
assert "pyqtgraph.graphicsItems.ROI" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_totals_too_large_for_a_float_are_plotted_and_can_be_clicked(demo, bars):
    demo.choose("X", "d6+999999*999999*999999*999999")
    third = 999999**4 + 3
    demo.click(bars.viewport(), QRect(bars.point_of(third), bars.point_of(third)))
    assert bars.shown.marked == third
    assert bars.point_of(third - 1).x() < marked_columns(bars)[0] < bars.point_of(third).x()
