"""What a GM does in a hurry: typing in the wrong place, undoing, and going on with something else."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tableside.table.core.combatants import resistance
from tableside.table.core.messages import say
from tableside.ui.base import campaigns


def left(gm, name, track):
    return resistance(gm.state, gm.who(name), track)


def test_a_whole_new_line_takes_nothing_from_a_roll_that_was_undone(demo):
    for line in ("orla per vs 9 +3 secret: Is being lied to", "undo", "orla str public 10"):
        demo.line(line)
    assert demo.shown() == ["Orla: Strength · 10 + 2 = 12, needs 20 · Failure"]


def test_a_roll_that_was_undone_does_not_make_the_next_line_public(start):
    gm = start(campaigns.demo("enchanted-realms"))
    for line in ("pell agi public 14", "undo", "pell per vs 17 5: Misses the trap"):
        gm.line(line)
    assert (gm.latest().visibility, gm.shown()) == ("gm_only", [])


@pytest.mark.parametrize("line", ["12", "orla 12", "+3 12"])
def test_a_short_line_goes_on_with_a_roll_that_was_undone(demo, line):
    for each in ("orla per vs 9 +3 2: Spots the rope", "undo", line):
        demo.line(each)
    assert demo.shown() == ["Orla: Perception: Spots the rope · 12 + 9 = 21, needs 9 · Success"]


def test_a_die_still_goes_to_the_roll_that_is_due_after_healing(start):
    gm = start(campaigns.demo("mechwarrior"))
    for line in ("damage dov 12", "heal dov 4", "7"):
        gm.line(line)
    assert say(gm.latest().result.title) == "Dov rolls for consciousness"


def test_undo_on_a_line_that_was_brought_back_takes_back_the_text(demo):
    demo.line("orla dex 9")
    rolled = demo.state
    demo.press("Ctrl+Up", "Ctrl+Z")
    assert (demo.state is rolled, demo.window.line.text) == (True, "")


def test_a_number_that_went_into_the_line_is_the_amount_for_damage(demo):
    demo.type("7")
    demo.click(demo.window.resistances.entry.damage)
    assert (left(demo, "Orla", "physical"), demo.window.line.text) == (11, "")


def test_a_click_clears_the_line(demo):
    demo.type("M")
    demo.click_on("Clear the line")
    demo.click_on("Roll")
    assert demo.latest().topic == "roll"


def test_the_chosen_resistance_stays_until_someone_else_is_selected(start):
    gm = start(campaigns.demo("enchanted-realms"))
    card = gm.window.resistances
    gm.click(card.lines[0].bars[1])
    for amount, button in (("4", card.entry.damage), ("2", card.entry.heal)):
        gm.type_into(card.entry.amount, amount)
        gm.click(button)
    assert left(gm, "Sedge", "mind") == 10
    gm.select("Pell")
    assert card.lines[0].bars[0].isChecked()


def test_a_click_in_initiative_chooses_the_rival_while_the_list_is_open(start):
    gm = start(campaigns.demo("samsara"))
    gm.select("Bram")
    gm.click_on("Choose a rival…")
    rows = gm.window.initiative.list
    point = rows.viewport().mapToGlobal(rows.places_of(gm.who("Tovin").id).words.center())
    QTest.mousePress(gm.form, Qt.LeftButton, pos=gm.form.mapFromGlobal(point))
    gm.settle()
    assert list(gm.editor.choices.people) == [gm.who("Bram").id, gm.who("Tovin").id]


def test_initiative_has_the_room_when_a_fight_starts(start):
    gm = start(campaigns.demo("mechwarrior"))
    gm.roll()
    gm.click_on("Start fight")
    assert (gm.editor.choices.kind, gm.window.check.result.isVisible()) == ("initiative", False)


def test_the_hit_of_a_secret_attack_says_that_it_will_be_seen_and_can_be_kept_secret(demo):
    demo.line("orla attacks hound 1 secret 19")
    steps = demo.window.chain.steps
    assert steps.will_be_seen.isVisible()
    demo.set("secret", editor=steps.hit.editor)
    assert not steps.will_be_seen.isVisible()
    demo.click_on("Apply hit")
    assert demo.shown() == []


def test_a_secret_contest_roll_says_what_the_players_still_get(start):
    gm = start(campaigns.demo("samsara"))
    gm.let_players_see("Nothing")
    assert gm.editor.seen.line.text() == ""
    gm.press("Ctrl+K")
    gm.type("stalker vs tovin 12")
    assert gm.editor.seen.line.text() == "except any checks that a hero takes"
    gm.press("Return")
    assert gm.shown()[0].startswith("Tovin takes")
