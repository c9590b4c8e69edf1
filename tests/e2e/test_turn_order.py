"""Scenarios 1 to 11, through the windows."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tableside.table.core.messages import say


@pytest.fixture
def abc(gm):
    for name, bonus in (("A", 6), ("B", 4), ("C", 2)):
        gm.add_foes(name, bonus=bonus)
    gm.click_on("Start fight")
    return gm


def test_1_removing_the_active_last_one_starts_the_next_round(abc):
    abc.press("Space", "Space", "Space")
    abc.command("remove")
    assert (abc.active, abc.round) == ("A", 2)
    abc.press("Ctrl+Z")
    assert (abc.active, abc.round, abc.order) == ("C", 1, ["A", "B", "C"])


def test_2_adding_and_removing_others_leaves_the_turn_and_durations(abc):
    abc.press("Space", "Space")
    abc.click_on("+ Condition")
    abc.fill(name="dazed", lasts="2 rounds")
    abc.press("Return")
    abc.add_foes("X", bonus=5)
    assert abc.order == ["A", "X", "B", "C"]
    abc.select("A")
    abc.command("remove")
    assert abc.active == "B"
    assert "dazed, 2 rounds" in abc.initiative_row("B")


def test_3_the_unconscious_are_skipped_while_their_time_runs(abc):
    abc.press("Space", "Space", "Space")
    abc.damage("A", 5)
    abc.enter("13")
    assert "unconscious, 3 rounds" in abc.initiative_row("A")
    abc.press("Space")
    assert (abc.active, abc.round) == ("B", 2)
    assert "unconscious, 2 rounds" in abc.initiative_row("A")
    abc.press("Shift+Down")
    abc.command("unconscious")
    abc.press("Space")
    assert abc.round == 3


def test_4_turn_commands_that_make_no_sense_are_disabled(gm):
    commands = gm.window.desk.commands
    gm.press("Space", "Return")
    for line in ("next", "back", "fight", "remove", "damage 3"):
        gm.line(line)
        gm.press("Escape")
    assert [commands[id].enabled() for id in ("next_turn", "previous_turn", "fight", "undo")] == [False] * 4
    gm.add_foes("A")
    gm.press("Space")
    gm.line("back")
    assert (gm.active, commands["previous_turn"].enabled()) == ("A", False)


def test_5_a_dragged_order_survives_rounds_newcomers_and_a_restart(gm):
    gm.add_foes("A", bonus=3)
    gm.add_foes("B", bonus=3)
    rows = gm.window.initiative.list
    start, end = rows.rect_of(gm.who("B").id).center(), rows.rect_of(gm.who("A").id).topLeft() + QPoint(60, 1)
    QTest.mousePress(rows.viewport(), Qt.LeftButton, pos=start)
    QTest.mouseMove(rows.viewport(), end)
    QTest.mouseRelease(rows.viewport(), Qt.LeftButton, pos=end)
    gm.click_on("Start fight")
    gm.press("Space", "Space", "Space")
    gm.add_foes("C", bonus=1)
    gm.restart()
    assert gm.order == ["B", "A", "C"]
    assert [gm.window.initiative.list.row(gm.who(name).id).score for name in "AB"] == ["6", "6"]


@pytest.mark.parametrize("c_leaves", [False, True])
def test_6_a_condition_lasts_until_someone_s_turn(abc, c_leaves):
    abc.press("Space")
    abc.click_on("+ Condition")
    abc.fill(name="blessed", lasts="round 2")
    abc.pick_in_form("anchor", abc.who("C").id)
    abc.click_on("Add")
    if c_leaves:
        abc.select("C")
        abc.command("remove")
    while (abc.active, abc.round) != ("B", 2):
        abc.press("Space")
        assert abc.conditions("A") == ["blessed"]
    abc.press("Space")
    assert abc.conditions("A") == []


def test_7_stepping_back_restores_what_the_turn_cleared_and_keeps_damage(abc):
    abc.press("Space", "Down")
    abc.click_on("On guard")
    abc.line("event: The roof falls in")
    abc.line("b reacts 9")
    abc.select("B")
    abc.click_on("+ Condition")
    abc.fill(name="braced", lasts="round 1")
    abc.press("Return", "Space")
    assert abc.initiative_row("B") == "B · has the turn"
    abc.damage("C", 4)
    abc.click_on("Previous turn")
    assert abc.initiative_row("B") == "B · braced, until next turn · on guard · reacted once"
    assert (abc.active, abc.left("C")) == ("A", 11)


def test_8_resistances_are_tracked_with_no_fight(gm):
    gm.add_foes("A")
    gm.damage("A", 6)
    gm.click_on("Heal")
    gm.enter("2")
    gm.click_on("Mental", gm.window.resistances)
    gm.click_on("Damage")
    gm.enter("1")
    assert (gm.left("A"), gm.left("A", 1)) == (11, 14)


def test_9_numbers_are_not_reused(gm):
    gm.add_foes("3 Goblin")
    gm.select("Goblin 2")
    gm.command("remove")
    gm.add_foes("Goblin")
    gm.restart()
    assert gm.order == ["Goblin 1", "Goblin 3", "Goblin 4"]


def test_10_only_the_copy_that_is_hurt_changes(gm):
    gm.add_foes("Rat", count=5)
    gm.damage("Rat 3", 4)
    rows = gm.window.initiative.list
    assert [rows.row(id).bars[0].text for id in rows.ids] == [f"{left} / 15" for left in (15, 15, 11, 15, 15)]


def test_11_public_numbers_have_no_gaps(gm):
    gm.add_foes("Assassin", count=4, alias="Sailor")
    gm.click_row("Assassin 2", "eye")
    gm.house_rules(open_combat=True)
    gm.click_on("Start fight")
    assert [say(one.name) for one in gm.view.order] == ["Sailor 1", "Sailor 2", "Sailor 3"]
    gm.click_row("Assassin 2", "eye")
    assert gm.initiative_row("Assassin 2") == "Assassin 2 · as Sailor 4"
    assert [say(one.name) for one in gm.view.order] == ["Sailor 1", "Sailor 4", "Sailor 2", "Sailor 3"]


def test_keys_reorder_and_the_clock_ends_conditions(demo):
    demo.press("Ctrl+Shift+Down")
    assert demo.order[:2] == ["Quill", "Orla"]
    demo.command("clock_10_min")
    assert "tipsy, 30 min" in demo.initiative_row("Fenn")
    demo.command("next_day")
    assert demo.conditions("Fenn") == []
    assert "Day 4, 08:00" in demo.window.toolbar.time.text()
    demo.command("scene")
    demo.enter("The cellar")
    assert (demo.view.title, demo.window.toolbar.time.text()) == ("The cellar", "Day 4, 08:00")


def test_a_typed_length_of_time_moves_the_clock(gm):
    gm.command("clock")
    gm.enter("1 min")
    assert gm.window.toolbar.time.text() == "Day 1, 08:01"
