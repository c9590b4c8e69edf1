import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument

from tableside.ui.base.theme import colour
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.keys import has_keyboard
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.painting import plain_tooltip
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.select import Select
from tableside.ui.widgets.text_field import TextField


def chips_of(*chips):
    row = Chips("Skills")
    row.set_chips(chips)
    row.presses = []
    row.pressed.connect(row.presses.append)
    return row


def select_of(text):
    select = Select("Who")
    select.set_options([Option("a", text)])
    select.set_value("a")
    return select


@pytest.mark.parametrize("text", ["x" * 5000, "word " * 1000, "line\n" * 1000], ids=["x", "words", "lines"])
@pytest.mark.parametrize(
    "make", [Label, lambda text: Label(text, wrap=True), Button, select_of, lambda t: chips_of(Chip("a", t))]
)
def test_long_text_breaks_no_layout(stage, make, text):
    control = stage.add(make(text))
    stage.grab()
    assert (stage.width(), stage.height()) == (600, 400)
    assert control.width() <= 600 and control.height() <= 140
    assert control.accessibleName()


def test_a_tooltip_shows_markup_as_typed(stage):
    document = QTextDocument()
    document.setHtml(plain_tooltip("<b>x</b> A&B"))
    assert document.toPlainText() == "<b>x</b> A&B"


def test_a_fixed_label_follows_its_text(stage):
    label = stage.add(Label("a", fixed=True))
    narrow = label.width()
    label.set("a longer caption", "bad")
    stage.settle()
    assert label.width() > narrow and label.tone == "bad"


def test_an_ampersand_makes_no_shortcut(stage):
    button = stage.add(Button("A&B"))
    assert button.text() == "A&B" and button.shortcut().isEmpty()


def test_clicking_leaves_the_keyboard_where_it_is(stage, qtbot):
    field, button, row = map(stage.add, (TextField("What"), Button("Roll"), chips_of(Chip("a", "Knives"))))
    field.setFocus()
    with qtbot.waitSignal(button.clicked):
        stage.click(button)
    stage.click(row, row.chip_rect("a"))
    assert row.presses == ["a"] and field.hasFocus()


def test_a_button_keeps_only_space(stage, qtbot):
    button = stage.add(Button("Roll"))
    button.setFocus()
    with qtbot.waitSignal(button.clicked):
        stage.press(Qt.Key_Space, "n", Qt.Key_Return, Qt.Key_Down)
    assert stage.bubbled == [Qt.Key_N, Qt.Key_Return, Qt.Key_Down]


@pytest.mark.parametrize(
    "make", [lambda: Button("Roll"), lambda: select_of("Pike"), lambda: chips_of(Chip("a", "Knives"))]
)
def test_focus_is_visible_and_escape_leaves(stage, make):
    control = stage.add(make())
    before = control.grab().toImage()
    stage.press(Qt.Key_Tab)
    assert has_keyboard(control) and control.grab().toImage() != before
    stage.press(Qt.Key_Escape)
    assert stage.hasFocus()


def test_chips_keep_only_the_arrows_and_space(stage):
    row = stage.add(chips_of(Chip("s", "STR"), Chip("d", "DEX"), Chip("b", "BOD")))
    row.setFocus()
    stage.press(Qt.Key_Left, Qt.Key_Space, "d", Qt.Key_Left, Qt.Key_Space, "4", Qt.Key_Return)
    assert row.presses == ["b", "d"]
    assert stage.bubbled == [Qt.Key_D, Qt.Key_4, Qt.Key_Return]


def test_a_row_of_chips_is_one_stop_for_tab(stage):
    before, row, after = map(
        stage.add, (Button("A"), chips_of(Chip("s", "STR"), Chip("d", "DEX")), Button("B"))
    )
    before.setFocus()
    stage.press(Qt.Key_Tab, Qt.Key_Right, Qt.Key_Tab)
    assert after.hasFocus()
    stage.press(Qt.Key_Backtab)
    assert row.button("d").hasFocus()


def test_a_drop_down_changes_only_through_its_list(stage):
    select = stage.add(Select("Who"))
    select.set_options([Option("a", "Ann"), Option("b", "Bob")])
    select.set_value("a")
    select.setFocus()
    stage.press("b", Qt.Key_Up, Qt.Key_End)
    assert (select.value, select.currentIndex(), stage.bubbled) == ("a", 0, [Qt.Key_B, Qt.Key_Up, Qt.Key_End])


def test_a_label_keeps_its_colour_in_another_parent(stage):
    label = stage.add(Label("Hidden"))
    label.set("Hidden", "secret")
    label.setParent(None)
    assert stage.add(label).palette().windowText().color() == colour("secret")


def test_new_chips_keep_the_place_and_emit_nothing(stage):
    row = stage.add(chips_of(Chip("a", "A"), Chip("b", "B")))
    row.set_current("b")
    row.set_chips([Chip("c", "C"), Chip("a", "A"), Chip("b", "B", on=True)])
    assert row.current == "b" and row.presses == []


def test_chips_that_do_not_fit_are_reached_through_a_list(stage):
    row = stage.add(chips_of(*(Chip(str(n), f"Skill number {n}", on=n == 17) for n in range(20))))
    assert row.chip_rect("19").isEmpty() and not row.chip_rect("17").isEmpty()
    assert row.rect().contains(row.more_rect())
    stage.click(row, row.more_rect())
    stage.press("18", Qt.Key_Return)
    assert row.presses == ["18"]
    row.setFocus()
    stage.press(Qt.Key_Space, "19", Qt.Key_Return)
    assert row.presses == ["18", "19"]
