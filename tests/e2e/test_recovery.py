"""Temporary points, counters that refill, rests and rolled health, by mouse."""

from tableside.table.core.combatants import Combatant, resistance
from tableside.table.core.timeline import HOUR, Clock
from tableside.table.core.view_text import describe

AMOUNT = "Amount of damage or healing"


def type_amount(gm, amount):
    gm.click_on(AMOUNT, gm.window.resistances)
    gm.type(amount)


def bar(gm):
    return gm.window.resistances.lines[0].bars[0].bar


def foes(gm):
    return [one for one in gm.state.all(Combatant) if not one.hero]


def test_temporary_points_are_given_in_public_and_in_secret_and_removed(gm):
    gm.add_hero("Orla")
    type_amount(gm, "5")
    gm.click_on("Temporary", gm.window.resistances)
    assert bar(gm).text == "15+5 / 15" and "Physical 15+5" in describe(gm.view)
    gm.damage("Orla", 2)
    seen = gm.all_the_players_get()
    gm.command("temporary")
    gm.click_on("Secretly", gm.window.resistances)
    type_amount(gm, "9")
    gm.press("Return")
    assert (bar(gm).text, bar(gm).unseen) == ("15+9 / 15", "the players see 15+3")
    assert gm.all_the_players_get() == seen
    gm.command("remove_temporary")
    assert (bar(gm).text, bar(gm).unseen) == ("15 / 15", "")


def test_a_counter_is_made_to_refill_and_a_rest_from_the_clock_refills_it(gm):
    gm.add_hero("Orla")
    gm.command("counter")
    gm.fill(name="Spells", full=3)
    gm.press("Return")
    assert gm.form.error == "Choose when it refills."
    gm.pick_in_form("when", "rest")
    gm.click_on("Change")
    gm.click_on("Spells 3 / 3")
    gm.enter("-1")
    assert gm.find("Spells 2 / 3")
    start = gm.state.one(Clock).seconds
    gm.click(gm.window.findChild(type(gm.find("Cover")), "clock"))
    gm.enter("rest")
    gm.enter("soon")
    assert "length of time" in gm.form.error
    gm.fill(time="8 h")
    gm.click_on("Rest")
    assert gm.find("Spells 3 / 3")
    assert (gm.state.one(Clock).seconds, gm.record) == (start + 8 * HOUR, "Orla rests\n")


def test_74_a_horde_rolls_its_health_and_takes_a_blast_each(gm):
    gm.add_foes("30 gnats", physical="2d6+40", mental=7)
    most = [one.sheet["physical"] for one in foes(gm)]
    assert len(set(most)) > 3 and set(most) <= set(range(42, 53))
    assert {one.sheet["mental"] for one in foes(gm)} == {7}
    gm.command("share_turn")
    gm.click_row("Gnat 1", "mark")
    type_amount(gm, "2d6")
    gm.click_on("Roll for each", gm.window.resistances)
    gm.click_on("Damage", gm.window.resistances)
    lost = [one.sheet["physical"] - resistance(gm.state, one, "physical") for one in foes(gm)]
    assert len(set(lost)) > 3 and set(lost) <= set(range(2, 13))


def test_the_library_s_sheet_and_the_name_field_take_dice_for_health(gm):
    gm.command("library")
    gm.click_on("+ New character")
    gm.fill(name="Gnat", physical="1d1+40")
    gm.press("Tab")
    gm.click_on("Add to the table")
    gm.press("Escape")
    gm.take_the_keyboard()
    gm.add_foes("2 gnats")
    gm.add_foes("2 gnats health 1d1+7")
    assert [one.sheet["physical"] for one in foes(gm)] == [41, 41, 41, 8, 8]
