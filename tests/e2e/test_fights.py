"""Scenarios 68 to 73, by mouse."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tableside.table.core.timeline import ExtraTurn


@pytest.fixture
def abc(gm):
    for name, bonus in (("A", 6), ("B", 4), ("C", 2)):
        gm.add_foes(name, bonus=bonus)
    gm.click_on("Start fight")
    gm.next_turn()
    return gm


def rows(gm):
    listed = gm.window.initiative.list
    return [listed.words(listed.row(id)) for id in listed.ids]


def drag(gm, row, below):
    listed = gm.window.initiative.list
    end = listed.rect_of(listed.ids[below]).bottomLeft() + QPoint(90, -1)
    QTest.mousePress(listed.viewport(), Qt.LeftButton, pos=listed.rect_of(listed.ids[row]).center())
    QTest.mouseMove(listed.viewport(), end)
    QTest.mouseRelease(listed.viewport(), Qt.LeftButton, pos=end)
    gm.settle()


def from_the_rounds_menu(gm, text):
    gm.click(gm.window.initiative.more)
    gm.click_in_menu(text)


def test_68_and_69_dragging_and_delaying_cost_no_turn_and_give_none(abc):
    drag(abc, 0, below=1)
    assert rows(abc) == ["B · has the turn", "A", "C"]
    from_the_rounds_menu(abc, "Delay this turn…")
    abc.enter("C")
    abc.next_turn()
    assert rows(abc) == ["A · has acted", "C · has the turn", "B"]
    drag(abc, 0, below=2)
    abc.next_turn()
    assert rows(abc) == ["C · has acted", "B · has the turn", "A · has acted"]
    assert abc.window.initiative.next.text() == "Next turn: C ›"
    from_the_rounds_menu(abc, "Jump to the next round")
    assert (abc.active, abc.round) == ("C", 2)


def test_73_a_boss_and_a_reminder_have_rows_that_are_dragged_and_removed(abc):
    from_the_rounds_menu(abc, "Give A another turn each round")
    from_the_rounds_menu(abc, "Add a reminder…")
    abc.fill(text="The <b>tide</b> rises")
    abc.press("Return")
    drag(abc, 4, below=0)
    abc.next_turn()
    assert rows(abc) == [
        "A · has acted",
        "The <b>tide</b> rises · has the turn · reminder",
        "B",
        "A · extra turn",
        "C",
    ]
    assert abc.window.initiative.notice.text() == "The <b>tide</b> rises"
    assert [one.text for one in abc.window.desk.people()] == ["A", "B", "C"]
    abc.restart()
    listed = abc.window.initiative.list
    abc.click(listed.viewport(), listed.places_of(listed.ids[1]).eye)
    abc.next_turn()
    assert (rows(abc)[2], abc.state.count(ExtraTurn)) == ("A · has the turn · extra turn", 1)
    assert abc.window.desk.selected.name == "A"


def test_70_the_dead_are_cleared_away_by_one_click(abc):
    clear = abc.window.initiative.clear_fallen
    assert not clear.isVisible()
    abc.damage("B", 40)
    abc.select("C")
    abc.command("dead")
    assert rows(abc)[1:] == ["B · dead", "C · dead"]
    abc.click(clear)
    assert abc.order == ["A"] and not clear.isVisible()


def test_71_someone_leaves_and_is_brought_back_after_a_restart(abc):
    abc.damage("B", 4)
    abc.command("leave")
    abc.restart()
    assert abc.order == ["A", "C"]
    from_the_rounds_menu(abc, "Bring someone back…")
    assert [(one.text, one.detail) for one in abc.form.shown] == [("B", "Physical 11 / 15")]
    abc.press("Return")
    assert (abc.order, abc.left("B")) == (["A", "B", "C"], 11)


def test_72_the_form_sets_what_a_condition_does(abc):
    abc.select("B")
    abc.click_on("+ Condition")
    abc.fill(name="ablaze", at_end=True, damage="2", raises=5)
    abc.press("Return")
    assert ("ablaze, until next turn ends" in abc.initiative_row("B"), abc.left("B")) == (True, 20)
    abc.next_turn()
    assert abc.left("B") == 18
    abc.next_turn()
    assert (abc.conditions("B"), abc.left("B")) == ([], 13)


def test_74_one_click_makes_the_rolls_of_all_foes_after_a_blast(abc):
    abc.add_hero("Ann")
    abc.line("damage a b c ann 15")
    abc.click_on("Roll for all foes")
    assert [abc.conditions(name) for name in ("A", "B", "C", "Ann")] == [["unconscious"]] * 3 + [[]]
    abc.press("Ctrl+Z")
    assert abc.conditions("A") == []
    abc.line("roll for foes")
    assert abc.conditions("C") == ["unconscious"]


def test_71_the_forms_offer_someone_who_has_left_by_a_word_of_their_name(gm):
    for line in ("add Baron Vile as Beggar", "damage vile 4", "spare", "vile flees"):
        gm.line(line)
    gm.press("F4", "Return", "Ctrl+L")
    gm.type("vile")
    assert gm.form.shown[0].detail == "comes back · Physical 11 / 15 · as Beggar"
    gm.press("Escape", "Escape")
    gm.take_the_keyboard()
    gm.add_foes("Vile")
    assert (gm.order, gm.left("Baron Vile")) == (["Baron Vile"], 11)


def test_a_crowd_shares_a_turn_from_the_form_and_a_mistake_in_a_hidden_field_does_not_stop_it(gm):
    gm.command("add_foes")
    gm.fill(count="2d6", name="5 newts", together=True)
    gm.press("Return")
    assert rows(gm) == ["Newt ×5 · folded"]


def test_a_click_on_the_number_sets_the_initiative_and_one_use_takes_two_clicks(abc):
    abc.line("initiative c 3")
    abc.click_row("C", "score")
    abc.enter("50")
    assert abc.order == ["C", "A", "B"]
    abc.line("refill c 3 after a rest: Spells")
    abc.click_on("Spells 3 / 3")
    abc.click_on("Use one")
    assert abc.who("C").counters == {"Spells": 2}
