import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QRect

from tableside.table.rolls.kind import Plot
from tableside.ui.base.theme import colour
from tests.e2e.axes import written_on


@pytest.fixture
def bars(demo):
    demo.wait_for_plot()
    return demo.editor.odds.plot.bars


def marked_columns(bars):
    picture, accent = bars.grab().toImage(), colour("accent")
    foot = bars.point_of(bars.shown.first).y()
    return [x for x in range(picture.width()) if picture.pixelColor(x, foot) == accent]


def test_the_marked_bar_stands_at_the_target(demo, bars):
    demo.set("target", 14)
    marked = marked_columns(bars)
    assert marked[0] < bars.point_of(14).x() < marked[-1] < bars.point_of(15).x()


@pytest.mark.parametrize(("target", "words"), [("45", "45 →"), ("2", "← 2"), ("14", "")])
def test_a_target_outside_the_bars_is_pointed_to(demo, bars, target, words):
    from tableside.ui.gm.form.odds_bars import mark_beyond

    demo.set("target", target)
    assert mark_beyond(bars.shown) == words
    assert bool(marked_columns(bars)) == (not words)


def test_a_shortened_name_keeps_its_start_and_its_number(bars):
    names = ("Major Ottoline Farrell", *(f"Clockwork brass hound {n}" for n in range(1, 3)))
    first, second, *_rest = (words for _, words in bars.labels(Plot("", 0, (0.2,) * 3, names=names)))
    assert (first[:5], first[-1]) == ("Major", "…")
    assert (second[:3], second[-3:]) == ("Clo", "… 1")


def test_a_name_gives_up_its_chance_first_and_is_left_out_where_it_could_not_be_read(bars):
    def labels(count):
        names = tuple(f"Sentry {n} · 25%" for n in range(count))
        return [words for _, words in bars.labels(Plot("", 0, (0.25,) * count, 1, names))]

    assert labels(2) == ["Sentry 0 · 25%", "Sentry 1 · 25%"]
    assert labels(5) == [f"Sentry {n}" for n in range(5)]
    assert labels(10) == ["Sentry 1 · 25%"]


def test_the_plot_loads_where_the_environment_names_another_qt():
    program = "import tableside.ui.gm.form.odds_bars, pyqtgraph; print(pyqtgraph.Qt.QT_LIB)"
    environment = os.environ | {"PYQTGRAPH_QT_LIB": "PyQt5"}
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=environment)
    assert (done.stdout, done.stderr) == ("PySide6\n", "")


def test_the_window_can_be_built_without_pyqtgraph():
    program = "import sys, tableside.ui.shell.launch; sys.exit('pyqtgraph' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize(
    "plot",
    [
        Plot("", 1, (0.5,) * 30),
        Plot("", -20, (0.5,) * 101),
        Plot("", 999999**2 - 1, (0.5,) * 21),
        Plot("", 0, (0.1,) * 4, names=tuple(f"Clockwork hound {n} · 25%" for n in range(4))),
        Plot("", 0, (0.1,) * 51, names=tuple(f"Clockwork hound {n}" for n in range(51))),
        Plot("", 0, (0.5,) * 2, names=("Major Ottoline Farrell of the Ninth", "Ann"), top=0.5),
    ],
)
def test_the_axes_write_every_label_whole_and_apart(demo, bars, plot):
    bars.show_plot(plot)
    demo.settle()
    assert len(written_on(bars.chance_axis)) == 2
    assert len(written_on(bars.place_axis)) >= 2


def test_totals_too_large_for_a_float_are_plotted_and_can_be_clicked(demo, bars):
    demo.tab("dice")
    demo.set("expression", "d6+999999*999999*999999*999999")
    third = 999999**4 + 3
    demo.click(bars.viewport(), QRect(bars.point_of(third), bars.point_of(third)))
    assert bars.shown.marked == third
    assert bars.point_of(third - 1).x() < marked_columns(bars)[0] < bars.point_of(third).x()
