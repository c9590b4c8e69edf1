"""Scenarios 1 to 11, through the windows."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tableside.table.core.messages import say


@pytest.fixture
def abc(gm):
    for name, bonus in (("A", 6), ("B", 4), ("C", 2)):
        gm.add_foes(name, bonus=bonus)
    gm.press("F")
    return gm


def test_1_removing_the_active_last_one_starts_the_next_round(abc):
    abc.press("N", "N", "N", "Del")
    assert (abc.active, abc.round) == ("A", 2)
    abc.press("Ctrl+Z")
    assert (abc.active, abc.round, abc.order) == ("C", 1, ["A", "B", "C"])


def test_2_adding_and_removing_others_leaves_the_turn_and_durations(abc):
    abc.press("N", "N", "B")
    abc.fill(name="dazed", lasts="2 rounds")
    abc.press("Return")
    abc.add_foes("X", bonus=5)
    assert abc.order == ["A", "X", "B", "C"]
    abc.select("A")
    abc.press("Del")
    assert abc.active == "B"
    assert "dazed 2 rounds" in abc.initiative_row("B")


def test_3_the_unconscious_are_skipped_while_their_time_runs(abc):
    abc.press("N", "N", "N")
    abc.damage("A", 5)
    abc.enter("13")
    assert "out 3 rounds" in abc.initiative_row("A")
    abc.press("N")
    assert (abc.active, abc.round) == ("B", 2)
    assert "out 2 rounds" in abc.initiative_row("A")
    abc.press("Shift+Down", "U", "N")
    assert abc.round == 3


def test_4_turn_commands_that_make_no_sense_are_disabled(gm):
    commands = gm.window.desk.commands
    gm.press("N", "Shift+N", "F", "Del", "D", "Return", "R", "T", "P")
    assert [commands[id].enabled() for id in ("next_turn", "previous_turn", "fight", "undo")] == [False] * 4
    gm.add_foes("A")
    gm.press("N", "Shift+N")
    assert (gm.active, commands["previous_turn"].enabled()) == ("A", False)


def test_5_a_dragged_order_survives_rounds_newcomers_and_a_restart(gm):
    gm.add_foes("A", bonus=3)
    gm.add_foes("B", bonus=3)
    rows = gm.window.initiative.list
    start, end = rows.rect_of(gm.who("B").id).center(), rows.rect_of(gm.who("A").id).topLeft() + QPoint(60, 1)
    QTest.mousePress(rows.viewport(), Qt.LeftButton, pos=start)
    QTest.mouseMove(rows.viewport(), end)
    QTest.mouseRelease(rows.viewport(), Qt.LeftButton, pos=end)
    gm.press("F", "N", "N", "N")
    gm.add_foes("C", bonus=1)
    gm.restart()
    assert gm.order == ["B", "A", "C"]
    assert [gm.window.initiative.list.row(gm.who(name).id).score for name in "AB"] == ["6", "6"]


@pytest.mark.parametrize("c_leaves", [False, True])
def test_6_a_condition_lasts_until_someone_s_turn(abc, c_leaves):
    abc.press("N", "B")
    abc.fill(name="blessed", lasts="round 2")
    abc.press("Tab", "Tab", "Tab", "Left", "Return")
    if c_leaves:
        abc.select("C")
        abc.press("Del")
    while (abc.active, abc.round) != ("B", 2):
        abc.press("N")
        assert abc.conditions("A") == ["blessed"]
    abc.press("N")
    assert abc.conditions("A") == []


def test_7_stepping_back_restores_what_the_turn_cleared_and_keeps_damage(abc):
    abc.press("N", "Down", "P", "R")
    abc.enter("B")
    abc.enter("9")
    abc.press("B")
    abc.fill(name="braced", lasts="round 1")
    abc.press("Return", "N")
    assert abc.initiative_row("B") == "B · has the turn"
    abc.damage("C", 4)
    abc.press("Shift+N")
    assert abc.initiative_row("B") == "B · braced until next turn · prepared · reacted 1"
    assert (abc.active, abc.left("C")) == ("A", 11)


def test_8_resistances_are_tracked_with_no_fight(gm):
    gm.add_foes("A")
    gm.damage("A", 6)
    gm.press("H")
    gm.enter("2")
    gm.press("M", "D")
    gm.enter("1")
    assert (gm.left("A"), gm.left("A", 1)) == (11, 14)


def test_9_numbers_are_not_reused(gm):
    gm.add_foes("3 Goblin")
    gm.select("Goblin 2")
    gm.press("Del")
    gm.add_foes("Goblin")
    gm.restart()
    assert gm.order == ["Goblin 1", "Goblin 3", "Goblin 4"]


def test_10_only_the_copy_that_is_hurt_changes(gm):
    gm.add_foes("Rat", count=5)
    gm.damage("Rat 3", 4)
    rows = gm.window.resistances.list
    assert [rows.row(id).bars[0].text for id in rows.ids] == [f"{left} / 15" for left in (15, 15, 11, 15, 15)]


def test_11_public_numbers_have_no_gaps(gm):
    gm.add_foes("Assassin", count=4, alias="Sailor")
    gm.select("Assassin 2")
    gm.press("I")
    gm.house_rules(open_combat=True)
    gm.press("F")
    assert [say(one.name) for one in gm.view.order] == ["Sailor 1", "Sailor 2", "Sailor 3"]
    gm.press("I")
    assert gm.initiative_row("Assassin 2") == "Assassin 2 · as Sailor 4"
    assert [say(one.name) for one in gm.view.order] == ["Sailor 1", "Sailor 4", "Sailor 2", "Sailor 3"]


def test_keys_reorder_and_the_clock_ends_conditions(demo):
    demo.press("Alt+Down")
    assert demo.order[:2] == ["Quill", "Orla"]
    demo.choose("Shift+Z", "10 min")
    assert "tipsy 30 min" in demo.initiative_row("Fenn")
    demo.choose("Shift+Z", "next day")
    assert demo.conditions("Fenn") == []
    assert "Day 4, 08:00" in demo.window.toolbar.time.text()
    demo.choose("Shift+S", "The cellar")
    assert (demo.view.title, demo.window.toolbar.time.text()) == ("The cellar", "Day 4, 08:00")


def test_a_typed_length_of_time_moves_the_clock(gm):
    gm.choose("Shift+Z", "1 min")
    assert gm.window.toolbar.time.text() == "Day 1, 08:01"
