"""Each game's rarer rolls, made with the mouse, and scenarios 70 and 75."""

from tableside.systems.enchanted_realms.records import Task
from tableside.systems.enchanted_realms.tasks import seconds_left
from tableside.table.core.messages import say
from tableside.table.core.view_text import describe
from tableside.ui.base import campaigns
from tests.e2e.forms import can_roll, roll
from tests.e2e.test_window import overflowing


def strike_back(gm, die):
    gm.click_on("More for this reaction")
    gm.click_in_menu("Strike back (a riposte)")
    gm.roll(die)


def test_a_blow_is_taken_weakened_and_returned_and_both_hits_are_applied_in_turn(demo):
    demo.line("hound 1 attacks orla 15")
    demo.react("Quill")
    demo.pick(demo.window.chain.steps.reactions.effect, "Takes the blow, weakened")
    demo.roll(20)
    assert demo.named == "Quill, damage, 1d3"
    strike_back(demo, 20)  # Quill's last attack was a mental one.
    assert demo.named == "Brass hound 1, damage, 1d4+2"
    demo.set("result", "spring jammed")
    demo.roll(4)
    demo.roll(1)
    assert (demo.left("Brass hound 1", 1), demo.conditions("Brass hound 1")) == (11, ["spring jammed"])
    assert demo.named == "Quill, damage, 1d3"
    demo.roll(2)
    assert demo.left("Quill") == 11
    assert "Quill takes the blow; Quill strikes back" in demo.log_lines()[0]


def test_after_a_riposte_that_is_dodged_the_first_hit_is_next(demo):
    demo.line("hound 1 attacks orla 15")
    demo.line("quill reacts intercept 20")
    strike_back(demo, 20)
    demo.react("Brass hound 1")
    demo.roll(20)
    assert demo.asked == "goes back to the first attack"
    demo.click_on("Done")
    assert demo.named == "Quill, damage, 1d4+2"


def test_70_a_lost_limb_shows_in_its_owners_row(demo):
    demo.line("hound 1 attacks orla 15")
    demo.set("part", "Left arm")
    demo.set("part_state", "is lost")
    demo.click_on("Apply hit")
    assert "Left arm lost" in demo.initiative_row("Orla")
    demo.press("Ctrl+Z")
    assert "Left arm" not in demo.initiative_row("Orla")


def test_the_party_checks_and_the_gm_reads_who_passed(start):
    gm = start(campaigns.demo("mechwarrior"))
    gm.tab("party")
    gm.set("modifier", 1)
    assert (overflowing(gm), can_roll(gm)) == ([], True)
    roll(gm, "8", "6", "7", "9")
    assert [one.text() for one in gm.window.check.result.people] == [
        "✓ Ketta 8 against 8",
        "✗ Ibarro 6 against 7",
        "✓ Nuala 7 against 7",
        "✗ Dov 9 against 10",
    ]


def test_all_observers_get_a_penalty_and_another_looks_later(start):
    gm = start(campaigns.demo("mechwarrior"))
    gm.select("Major Strell")
    gm.tab("opposed")
    gm.set("observers", 2)
    roll(gm, "12", "3", "3", "3", "3")
    actor, *observers = gm.latest().result.rolls
    assert [row.target for row in observers] == [9, 8, 8, 11]
    gm.select("Nuala")
    gm.tab("opposed")
    gm.click_on("Someone looks later…")
    assert gm.editor.rows.shown["margin"][1] == 12 - actor.target
    assert (overflowing(gm), can_roll(gm)) == ([], True)
    gm.roll(6)
    assert "Knows something is up" in gm.log_lines()[0] and not gm.view.cards


def test_a_modifier_for_one_roll_is_gone_at_the_next(start):
    gm = start(campaigns.demo("samsara"))
    bonus = gm.editor.plan.asks[0].bonus
    gm.set("once", 3)
    gm.roll(5)
    assert gm.latest().result.rolls[0].total == 5 + bonus + 3
    assert "/ 17" in describe(gm.view) and [side.once for side in gm.editor.choices.sides] == [0, 0]


def test_one_of_a_group_gets_advantage_and_another_a_modifier(start):
    gm = start(campaigns.demo("enchanted-realms"))
    gm.command("party_save")
    for name, key, value in (
        ("Sedge", "advantage", None),
        ("Pell", "modifier", 2),
        ("Everyone", "attribute", "WIL"),
    ):
        gm.pick(gm.editor.for_whom.chips, name)
        gm.set(key, value)
    assert [chip.text for chip in gm.editor.for_whom.chips.chips][1::3] == ["Sedge · advantage", "Pell · +2"]
    assert not gm.editor.rows.shown["advantage"][1]
    assert (overflowing(gm), can_roll(gm)) == ([], True)
    gm.pick(gm.editor.who.together, "Salt wight 1")
    roll(gm, "3 15", "5", "5", "10", "5")
    rows = {say(row.who): (len(row.dice), row.total) for row in gm.latest().result.rolls}
    assert (rows["Sedge"], rows["Pell"], rows["Salt wight 1"][0]) == ((2, 15), (1, 14), 1)


def test_75_waiting_a_task_out_during_a_fight_asks_first(start):
    gm = start(campaigns.demo("enchanted-realms"))
    gm.line("sedge lock vs 15 10 1")
    for answer, left in (("Cancel", 24), ("Wait anyway", 0)):
        gm.click_on("Wait it out")
        gm.click_on(answer)
        assert [seconds_left(gm.state, task) for task in gm.state.all(Task)] == [left]
