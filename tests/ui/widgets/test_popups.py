import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication

from tableside.table.core.fields import Choice, Number, Toggle, Words
from tableside.ui.commands.table import Command
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.fields.ask import ask
from tableside.ui.widgets.popups.options import matching
from tableside.ui.widgets.popups.picker import Option, pick, pick_many
from tableside.ui.widgets.popups.popup import Popup
from tableside.ui.widgets.select import Select
from tableside.ui.widgets.text_field import TextField

PARTY = [
    Option("t", "Tamsin"),
    Option("y", "Ysolde", enabled=False),
    Option("p", "Pike"),
    Option("b", "Bran"),
]
DAMAGE = [
    Number("amount", "Amount", low=1, high=99),
    Choice("kind", "Kind", options={"physical": "Physical", "mental": "Mental"}),
    Toggle("secret", "Secretly"),
    Words("note", "Note", lines=2),
]


def test_the_best_matches_come_first():
    options = [Option(text, text) for text in ("Spike", "Old Pike", "Bran", "Píkeman")]
    assert [option.id for option in matching(options, "pike")] == ["Píkeman", "Old Pike", "Spike"]


@pytest.mark.parametrize(
    ("keys", "picked"),
    [
        ([Qt.Key_Return], ["t"]),
        ([Qt.Key_Down, Qt.Key_Return], ["p"]),
        ([Qt.Key_Up, Qt.Key_Enter], ["b"]),
        (["ik", Qt.Key_Return], ["p"]),
        (["yso", Qt.Key_Return, Qt.Key_Escape], []),
        (["zzz", Qt.Key_Down, Qt.Key_Return, Qt.Key_Escape], []),
    ],
)
def test_a_picker_answers_gives_the_focus_back_and_goes(stage, keys, picked):
    field, seen = stage.add(TextField("What")), []
    field.setFocus()
    pick(field, "Who", PARTY, seen.append, "t")
    stage.settle()
    stage.press(*keys)
    assert seen == picked and field.hasFocus()
    assert not stage.findChildren(Popup) and not stage.bubbled


def test_a_row_is_picked_by_a_click(stage):
    seen = []
    picker = pick(stage, "Who", PARTY, seen.append)
    stage.click(picker.rows.viewport(), picker.row_rect("y"))
    stage.click(picker.rows.viewport(), picker.row_rect("b"))
    assert seen == ["b"]


def test_a_long_list_stays_on_the_screen(stage):
    area, button = stage.screen().availableGeometry(), stage.add(Button("Who"))
    stage.move(area.right() - 60, area.bottom() - 60)
    stage.settle()
    picker = pick(button, "Who", [Option(str(n), "x" * 5000) for n in range(300)], print, "299")
    stage.settle()
    assert area.contains(picker.geometry())
    assert picker.rows.viewport().rect().contains(picker.row_rect("299"))


@pytest.mark.parametrize(
    ("chosen", "keys", "done"),
    [
        ([], ["pi", Qt.Key_Return], ["p"]),
        ([], ["br ta ", Qt.Key_Return], ["t", "b"]),
        (["t", "b"], [Qt.Key_Return], ["t", "b"]),
        (["t", "b"], [Qt.Key_Down, Qt.Key_Return], ["p"]),
        (["t"], [Qt.Key_Space, Qt.Key_Return], []),
    ],
)
def test_picking_several(stage, chosen, keys, done):
    seen = []
    pick_many(stage, "Who", PARTY, chosen, seen.append)
    stage.settle()
    stage.press(*keys)
    assert seen == [done]


@pytest.mark.parametrize(("button", "done"), [("done", [["t", "b"]]), ("cancel_button", [])])
def test_several_are_ticked_by_clicks_which_a_screen_reader_follows(stage, button, done):
    seen = []
    picker = pick_many(stage, "Who", PARTY, ["t"], seen.append)
    for id in "by":
        stage.click(picker.rows.viewport(), picker.row_rect(id))
    heard = QAccessible.queryAccessibleInterface(picker.rows)
    rows = [heard.child(place) for place in range(heard.childCount())]
    assert (heard.role().name, heard.text(QAccessible.Name)) == ("List", "Who")
    assert [
        (one.role().name, one.text(QAccessible.Name), bool(one.state().checked), bool(one.state().selected))
        for one in rows
    ] == [
        ("ListItem", "Tamsin", True, False),
        ("ListItem", "Ysolde", False, False),
        ("ListItem", "Pike", False, False),
        ("ListItem", "Bran", True, True),
    ]
    stage.click(getattr(picker, button))
    assert seen == done and not stage.findChildren(Popup)


def test_a_select_reports_only_the_users_choice(stage):
    select, seen = stage.add(Select("Who")), []
    select.picked.connect(seen.append)
    select.set_options(PARTY)
    select.set_value("p")
    stage.click(select)
    stage.press(Qt.Key_Down, Qt.Key_Return)
    assert (seen, select.value, select.text()) == (["b"], "b", "Bran")


def test_only_function_keys_pass_an_open_popup(stage):
    ran = []
    for key in ("F5", "Ctrl+Z", "N"):
        stage.commands.add(Command(key, key, lambda key=key: ran.append(key), (key,)))
    pick(stage, "Who", PARTY, print)
    stage.settle()
    stage.press(Qt.Key_Z, held=Qt.ControlModifier)
    stage.press("n", Qt.Key_F5)
    assert ran == ["F5"]


def test_a_question_is_answered_from_the_keyboard(stage):
    seen = []
    ask(stage, "Damage", DAMAGE, seen.append, {"amount": 12})
    stage.settle()
    stage.press("4", Qt.Key_Tab, Qt.Key_Right, Qt.Key_Tab, Qt.Key_Space, Qt.Key_Tab, "ow", Qt.Key_Return)
    assert seen == [{"amount": 4, "kind": "mental", "secret": True, "note": "ow"}]
    assert stage.hasFocus() and not stage.findChildren(Popup)


def test_a_question_stays_and_grows_while_something_is_wrong(stage):
    question = ask(stage, "Damage", DAMAGE, lambda values: "Pike is already down.")
    stage.settle()
    height = question.height()
    stage.press("x", Qt.Key_Tab, Qt.Key_Return)
    assert question.error == "Type a whole number from 1 to 99." and question.editor("amount").hasFocus()
    assert question.height() > height
    stage.press("4", Qt.Key_Return)
    assert question.error == "Pike is already down."
    stage.press(Qt.Key_Escape)
    assert QApplication.activePopupWidget() is None


def test_a_list_inside_a_question_returns_to_it(stage):
    seen, parts = [], {str(n): f"Body part {n}" for n in range(12)}
    ask(stage, "Hit", [Choice("part", "Part", options=parts)], seen.append)
    stage.settle()
    stage.press(Qt.Key_Space, *[Qt.Key_Down] * 7, Qt.Key_Return, Qt.Key_Return)
    assert seen == [{"part": "7"}] and stage.hasFocus()


def test_an_answer_can_open_the_next_popup(stage):
    seen = []

    def ask_who(values):
        pick(stage, "Who", PARTY, seen.append)

    ask(stage, "Damage", DAMAGE, ask_who)
    stage.settle()
    stage.press(Qt.Key_Return, "pi", Qt.Key_Return)
    assert seen == ["p"] and stage.hasFocus()


def test_an_answer_can_move_the_focus(stage):
    field = stage.add(TextField("Die"))
    ask(stage, "Damage", DAMAGE, lambda values: field.setFocus())
    stage.settle()
    stage.press(Qt.Key_Return)
    assert field.hasFocus()
