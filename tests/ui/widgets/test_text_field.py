import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tableside.ui.commands.table import Command
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.number_field import NumberField
from tableside.ui.widgets.text_field import TextArea, TextField


def focused(stage, field):
    stage.add(field).setFocus()
    return field


def words_on_show(stage):
    return [label.text() for label in stage.findChildren(Label) if label.isVisible()]


@pytest.mark.parametrize(("key", "signals"), [(Qt.Key_Enter, ["entered", "left"]), (Qt.Key_Escape, ["left"])])
def test_letters_go_to_the_window_again_after_leaving(stage, key, signals):
    field, seen = focused(stage, TextField("What")), []
    field.entered.connect(lambda: seen.append("entered"))
    field.left.connect(lambda: seen.append("left"))
    stage.press("n4", key, "n")
    assert (field.text(), seen, stage.bubbled) == ("n4", signals, [Qt.Key_N])


@pytest.mark.parametrize("in_form", [False, True])
def test_what_is_pasted_goes_in_whole_or_is_refused_with_the_cause(stage, in_form):
    field = focused(stage, TextField("What"))
    field.in_form = in_form
    QApplication.clipboard().setText(text := "so long " * 5000)
    stage.press("v", held=Qt.ControlModifier)
    assert (field.text(), words_on_show(stage)) == (text, [])
    stage.press("v", held=Qt.ControlModifier)
    refusal = "That was not put in, because this field holds at most 50000 characters."
    assert (field.text(), words_on_show(stage)) == (text, [refusal])
    stage.press(Qt.Key_Backspace)
    assert (field.text(), words_on_show(stage)) == (text[:-1], [])


def test_a_field_can_keep_the_focus_on_enter(stage):
    field = focused(stage, TextField("What", leave_on_enter=False))
    stage.press(Qt.Key_Return)
    assert field.hasFocus() and not stage.bubbled


def test_an_error_keeps_the_focus_and_lasts_until_the_next_edit(stage):
    field = focused(stage, TextField("Die"))
    field.entered.connect(lambda: field.show_error("A d20 shows 1 to 20."))
    stage.press("21", Qt.Key_Return)
    assert field.hasFocus() and words_on_show(stage) == [field.error] == ["A d20 shows 1 to 20."]
    stage.press("2")
    assert (field.text(), field.error, words_on_show(stage)) == ("2", "", [])


@pytest.mark.parametrize("kind", [TextField, TextArea])
def test_the_applications_keys_work_while_typing(stage, kind):
    ran = []
    for key in ("Ctrl+K", "Ctrl+Z", "F5"):
        stage.commands.add(Command(key, key, lambda key=key: ran.append(key), (key,)))
    field = focused(stage, kind("What"))
    stage.press("ab", Qt.Key_Home, Qt.Key_F5)
    stage.press(Qt.Key_K, held=Qt.ControlModifier)
    assert field.text() == "ab"
    stage.press(Qt.Key_Z, held=Qt.ControlModifier)
    assert (field.text(), ran) == ("", ["F5", "Ctrl+K"])
    stage.press(Qt.Key_Z, held=Qt.ControlModifier)
    assert ran[-1] == "Ctrl+Z"


def test_a_number_follows_typing_and_steps_within_its_range(stage):
    field, seen = focused(stage, NumberField("Other", -20, 20, signed=True)), []
    field.value_changed.connect(seen.append)
    stage.press("-19", Qt.Key_Down, Qt.Key_Down)
    assert (seen, field.text()) == ([-1, -19, -20], "−20")
    field.set_value(3)
    assert (seen[-1], field.text()) == (-20, "+3")


def test_a_wrong_number_is_explained_and_never_taken(stage):
    field = focused(stage, NumberField("Target", 10, 30))
    stage.press("4")
    assert not field.error
    stage.press("5", Qt.Key_Return)
    assert field.hasFocus() and field.error == "Type a whole number from 10 to 30."
    stage.press(Qt.Key_Escape)
    assert (field.value, field.text(), field.error) == (10, "10", "")


def test_a_click_selects_the_number(stage):
    field = stage.add(NumberField("Target", 0, 30))
    stage.click(field)
    stage.press("7")
    assert field.text() == "7"


@pytest.mark.parametrize(
    ("signed", "holds", "keys", "value"),
    [
        (False, 50, ["+25"], 75),
        (False, 50, ["+25", Qt.Key_Return, "+25"], 100),
        (False, 50, [Qt.Key_End, "+25"], 75),
        (False, 50, ["-10"], 40),
        (False, 50, ["=-10"], -10),
        (False, -4, [Qt.Key_End, Qt.Key_Backspace, "5"], -5),
        (True, 50, ["+2"], 2),
        (True, 50, ["-10"], -10),
    ],
)
def test_a_sign_adds_or_takes_away_unless_the_field_is_signed(stage, signed, holds, keys, value):
    field = focused(stage, NumberField("Coins", signed=signed, leave_on_enter=False))
    field.set_value(holds)
    stage.press(*keys, Qt.Key_Return)
    assert (field.value, int(field.text().replace("−", "-"))) == (value, value)
    assert ("=-5" in field.toolTip()) != signed


def test_a_sum_beyond_the_range_is_refused(stage):
    field = focused(stage, NumberField("Coins", 0, 60))
    field.set_value(50)
    stage.press("+25", Qt.Key_Return)
    assert (field.text(), field.error) == ("+25", "Type a whole number from 0 to 60.")
    stage.press(Qt.Key_Escape)
    assert field.value == 50
