import pytest
from PySide6.QtGui import QTextLayout
from PySide6.QtWidgets import QLabel, QWidget

from tableside.ui.base.plain_text import in_reading_order, tamed, window_title
from tableside.ui.base.theme import text_font
from tableside.ui.widgets.painting import plain_tooltip
from tests.e2e import awkward


def left_to_right(line, *words):
    """The words in the order in which Qt sets them."""
    layout = QTextLayout(line, text_font())
    layout.beginLayout()
    set_line = layout.createLine()
    layout.endLayout()
    return sorted(words, key=lambda word: set_line.cursorToX(line.index(word) + 1)[0])


@pytest.mark.parametrize(
    "words",
    [
        ("דרקון", "12", "+ 30", "vs", "45"),
        ("Pike", "تنين", "17", "· 20"),
        ("דרקון", "→ ", "تنين"),
        ("דרקון", "12,", "تنين", "70"),
    ],
)
def test_right_to_left_names_leave_their_neighbours_in_order(qapp, words):
    line = " ".join(words)
    assert left_to_right(line, *words) != list(words)
    assert left_to_right(in_reading_order(line), *words) == list(words)


def test_a_right_to_left_sentence_keeps_its_own_order(qapp):
    words = ["יש", "30", "דרקונים,", "כאן", "(בפנים)"]
    assert left_to_right(in_reading_order(" ".join(words)), *words) == words[::-1]


@pytest.mark.parametrize(
    "text", [awkward.MARKUP, awkward.FORMATS, awkward.EMOJI, "Tiếng Việt", "हिन्दी", "שָּׁלוֹם"]
)
def test_ordinary_writing_is_left_alone(text):
    assert tamed(text) == text


def test_overrides_breaks_and_towers_of_accents_go():
    assert tamed(awkward.OVERRIDE) == "Bobevil"
    assert tamed(awkward.LINES) == "one two three four five"
    assert tamed(awkward.STACKED) == "Z\u0301\u0489\u20ddalgo"


def test_a_title_shows_as_typed(qtbot):
    qtbot.addWidget(window := QWidget())
    window.setWindowTitle(window_title(awkward.FORMATS))
    window.show()
    assert window.windowHandle().title() == awkward.FORMATS


@pytest.mark.parametrize(
    "text", [awkward.UNBROKEN, awkward.LONG, "a\n" * 2500], ids=["word", "words", "lines"]
)
def test_a_tooltip_fits_a_laptop(qtbot, text):
    qtbot.addWidget(tip := QLabel(plain_tooltip(text), wordWrap=True))
    assert tip.sizeHint().width() < 1000
    assert tip.sizeHint().height() < 600
