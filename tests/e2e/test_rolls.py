"""Each kind of roll through the form, and scenarios 26, 27 and 30 to 33."""

from functools import partial

import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QAbstractButton

from tableside.table.core.combatants import DueRoll
from tableside.table.core.messages import say
from tableside.table.core.timeline import waiting_longest
from tableside.table.people.chains import Link


def latest_roll(gm):
    return next(one for one in gm.window.desk.table.ledger.entries(None, 9) if one.procedure)


def real_die(gm, typed, at=0):
    gm.type_into(gm.editor.dice.fields[at], typed)
    gm.press("Return")


def test_a_combo_with_half_a_skill_shows_its_sum_and_chance(demo):
    form = demo.editor
    demo.set("attributes", "+ Combine")
    demo.set("attributes", "PER")
    demo.set("skills", "Fencing")
    demo.grade("Fencing", "Half, rounded down")
    assert (form.odds.chance.text(), form.odds.needs.text()) == ("50%", "needs 11 or more on the d20")
    demo.grade("Fencing", "Half, rounded up")
    demo.set("rounding", "round up")
    demo.set("modifier", -1)
    assert form.odds.sum.text() == "average 8 (Dexterity 9, Perception 6) + ½ Fencing 3 + modifier −1 = +10"
    assert form.seen.line.text() == "Orla: Dexterity · Perception · d20 + 10, needs 20 · then the outcome"


def test_a_click_on_the_plot_sets_the_target(demo):
    demo.wait_for_plot()
    bars = demo.editor.odds.plot.bars
    demo.click(bars.viewport(), QRect(bars.point_of(14), bars.point_of(14)))
    assert (demo.target, demo.editor.odds.chance.text()) == (14, "80%")
    demo.command("plot")
    assert not bars.isVisible()


def test_a_hopeless_check_fails_unrolled_unless_its_target_is_hidden(demo):
    form = demo.editor
    demo.set("target", 100)
    assert (form.odds.chance.text(), form.give_up.isVisible()) == ("0%", True)
    demo.set("hidden")
    assert not form.give_up.isVisible()
    demo.set("hidden")
    demo.click(form.give_up)
    assert demo.shown() == ["Orla: Dexterity · needs 100 · Failure"]


@pytest.mark.parametrize("face", ["0", "21"])
def test_26_a_d20_field_refuses_what_the_die_cannot_show(demo, face):
    field = demo.editor.dice.fields[0]
    real_die(demo, face)
    assert "20" in field.error
    assert demo.shown() == []
    demo.press("Escape")
    demo.damage("Orla", 4)
    assert demo.named == "Orla, consciousness, d20"
    real_die(demo, face)
    assert "20" in field.error
    assert len(demo.state.all(DueRoll)) == 1


@pytest.mark.parametrize(
    ("dice", "typed", "total", "faces"),
    [
        ("2d6", "2", 2, [1, 1]),
        ("4d6d1", "1 3 4 6", 13, [1, 3, 4, 6]),
        ("1d20+-5", "20", 15, [20]),
        ("1W20", "7", 7, [7]),
    ],
)
def test_27_free_dice_take_real_faces(demo, dice, typed, total, faces):
    demo.tab("dice")
    demo.set("expression", dice)
    real_die(demo, typed)
    roll = demo.latest().result.rolls[0]
    assert (roll.total, [die.face for die in roll.dice], roll.typed) == (total, faces, True)


def test_slow_odds_arrive_later_and_bad_dice_are_refused_in_the_form(demo, qtbot):
    form = demo.editor
    demo.tab("dice")
    demo.set("expression", "30d6!")
    qtbot.waitUntil(lambda: form.plan.plot is not None, timeout=30_000)
    demo.set("expression", "1d6r1")
    assert ("rr" in form.odds.advice.text(), form.odds.advice.isVisible()) == (True, True)
    assert not form.button.isEnabled()


def test_a_total_with_the_bonus_and_a_real_dice_player(demo):
    demo.command("sheet")
    demo.fill(real_dice=True)
    demo.press("Escape", "Return")
    assert demo.editor.dice.fields[0].error == "Orla rolls real dice: type what they rolled."
    demo.enter("=17")
    assert demo.shown() == ["Orla: Dexterity · 8 + 9 = 17, needs 20 · Failure"]
    demo.command("mark_passed")
    assert "your ruling" in demo.log_lines()[0]


def test_30_a_grenade_has_a_branch_and_a_hit_for_each_victim(demo):
    demo.select("Brass hound 1")
    demo.tab("attack")
    demo.click_person("Orla")
    for name in ("Fenn", "Hadrik"):
        demo.set("victims", "+ Another")
        demo.set("victims", name)
    demo.enter("19")
    demo.react("Orla")
    demo.enter("20")
    assert demo.named == "Fenn, damage, 1d4+2"
    demo.enter("6")
    assert demo.named == "Hadrik, damage, 1d3"
    demo.enter("=9")
    assert [demo.left(name) for name in ("Orla", "Fenn", "Hadrik")] == [18, 13, 17]
    due = demo.window.chain.steps.due.choice.chips
    assert [chip.text for chip in due.chips] == ["Hadrik · 15%", "Fenn · 35%"]
    assert demo.named == "Hadrik, consciousness, d20"


def test_31_correcting_damage_keeps_later_actions_and_flags_the_roll(demo):
    demo.damage("Orla", 12)
    demo.enter("9")
    demo.press("Space", "Return")
    demo.go_to_entry("takes")
    demo.click_on("Correct…", demo.window.log)
    demo.enter("2")
    assert (demo.left("Orla"), demo.active, demo.conditions("Orla")) == (16, "Quill", ["unconscious"])
    assert any("against 16 the verdict would change" in line for line in demo.log_lines())
    demo.go_to_entry("consciousness")
    demo.click_on("Update the outcome", demo.window.log)
    assert demo.conditions("Orla") == []


def test_32_someone_away_is_left_out_and_arrives_without_moving_the_turn(demo):
    demo.select("Quill")
    demo.command("away")
    demo.press("Space")
    assert (demo.active, waiting_longest(demo.state).name) == ("Lookout", "Fenn")
    demo.tab("party")
    demo.press("Return")
    assert len(demo.latest().result.rolls) == 3
    assert "Quill" not in demo.all_the_players_get()
    demo.select("Quill")
    demo.command("away")
    assert (demo.active, len(demo.view.party)) == ("Lookout", 4)


def test_33_typing_a_description_fires_no_command(demo):
    before = demo.state.records()
    demo.type_into(demo.editor.text, "Nods and draws 1d4 darts")
    demo.press("Down", "PgDown", "Del", "Return")
    assert demo.state.records() == before
    demo.press("Return")
    assert demo.latest().result.description == "Nods and draws 1d4 darts"


def test_a_tied_compete_check_offers_those_tied_another_roll(demo):
    for name in ("Quill", "Lookout"):
        demo.click_row(name, "mark")
    demo.tab("compete")
    for at, face in enumerate(("10", "13", "1")):
        real_die(demo, face, at)
    assert demo.named == "A tie: roll again, a d20 each"
    demo.enter("5 20")
    assert say(demo.latest().result.verdict) == "Quill wins"


def test_a_prepared_reactor_needs_no_check_and_the_action_can_fail(demo):
    demo.select("Brass hound 1")
    demo.click_on("On guard", demo.window.resistances)
    demo.line("orla attacks hound 1 15")
    demo.react("Brass hound 1")
    assert demo.target == 5
    demo.set("waived")
    demo.click_on("React", demo.window.chain)
    assert not demo.window.chain.steps.hit.waiting
    demo.click_on("More for this reaction")
    demo.click_in_menu("Roll a check for what they do")
    assert demo.named == "Brass hound 1, action check, d20"
    demo.enter("2")
    assert [(link.reacted, link.acted) for link in demo.state.all(Link)] == [(True, False)]
    assert demo.named == "Brass hound 1, damage, 1d4+2"


def test_a_hit_can_cost_a_limb_or_be_tactical(demo):
    demo.line("orla attacks hound 1 15")
    demo.set("part", "Jaw")
    demo.set("part_state", "is lost")
    demo.click_on("Apply hit")
    demo.click_on("Skip this roll")
    assert demo.who("Brass hound 1").sheet["parts"] == [{"part": "Jaw", "state": "lost"}]
    left = demo.left("Brass hound 1")
    demo.line("orla attacks hound 1 15")
    demo.click_on("More options", demo.window.chain)
    demo.click_on("No damage, but an effect…")
    demo.enter("spring jammed")
    assert (demo.conditions("Brass hound 1"), demo.left("Brass hound 1")) == (["spring jammed"], left)


def test_rulings_narration_and_the_warning_about_trying_again(demo):
    demo.type_into(demo.editor.text, "Picks the lock")
    real_die(demo, "2")
    demo.click_on("Ruling…", demo.window.check)
    demo.pick_in_form("0", "consequences")
    demo.press("Tab")
    demo.enter("the pick snaps")
    assert demo.shown()[0].endswith("Success with consequences · the pick snaps")
    demo.type_into(demo.editor.text, "picks the lock")
    assert demo.editor.warning.text() == "Orla has already tried this in this scene."
    demo.command("narrate")
    demo.enter("the lamp breaks; nobody dies")
    assert demo.shown()[0] == "Orla, you tell it, so that: · the lamp breaks · nobody dies"


def test_house_rules_and_conditions_reach_the_roll(demo):
    demo.house_rules(shift=3, extra_attributes="Luck")
    demo.click_on("+ Condition")
    demo.fill(name="drunk", changes="Dex -5")
    demo.press("Return")
    assert (demo.target, demo.editor.odds.sum.text()) == (23, "Dexterity 4")
    demo.set("attributes", "Luck 0")
    assert demo.editor.odds.sum.text() == "Luck 0"


def test_a_counter_is_changed_on_the_card(demo):
    demo.click_on("Coins 14")
    demo.enter("-4")
    assert demo.who("Orla").counters == {"Coins": 10}


def test_correcting_damage_upwards_makes_a_later_hit_s_roll_due(demo):
    demo.damage("Hadrik", 1)
    demo.damage("Hadrik", 4)
    demo.go_to_entry("takes 1 25")
    demo.click_on("Correct…", demo.window.log)
    demo.enter("3")
    assert [due.value for due in demo.state.all(DueRoll)] == [19]


def test_correct_starts_with_what_is_usually_wrong_and_stays_under_the_top_bar(demo):
    def in_sight():
        return [key for key, row in demo.form.rows.items() if row.isVisible()]

    demo.line("party per no skill")
    demo.click_on("Correct…", demo.window.check)
    dice = [demo.form.rows[key] for key in in_sight()[:4]]
    assert len({row.y() for row in dice}) == 1 and dice[0].editor.widget.accessibleName() == "Orla: Dice"
    assert in_sight()[4:] == ["text", "attributes", "skills", "step", "modifier", "target", "no_skill"]
    demo.pick_in_form("attributes", "intuition")
    demo.click_on("More options")
    assert {"rounding", "who", "hidden"} < {*in_sight()}
    demo.form.place(QSize(700, 5000))
    cover = demo.window.findChild(QAbstractButton, "cover")
    assert demo.form.y() > cover.mapToGlobal(cover.rect().bottomLeft()).y()


def test_a_forgotten_skill_is_added_in_correct_by_clicks(demo):
    demo.enter("9")
    skill, level = next(iter(demo.who("Orla").sheet["skills"].items()))
    logged = partial(demo.window.desk.table.ledger.entry, demo.latest().id)
    (before,) = logged().result.rolls
    demo.click_on("Correct…", demo.window.check)
    for total in (before.total + level, before.total + level // 2):
        demo.pick_in_form("skills", skill)
        demo.click(demo.form.submit_button)
        assert (logged().result.rolls[0].total, logged().corrected) == (total, True)
        assert f"= {total}, needs 20" in demo.shown()[0]
        demo.click_on("Correct…", demo.window.check)
    demo.press("Escape", "Ctrl+Z", "Ctrl+Z")
    assert logged().result.rolls == (before,)


def test_correct_offers_the_skills_of_the_person_just_picked(demo):
    demo.enter("9")
    quill = demo.who("Quill")
    skill, level = next(iter(quill.sheet["skills"].items()))
    demo.click_on("Correct…", demo.window.check)
    demo.pick_in_form("who", quill.id)
    assert list(demo.form.rows["skills"].field.options) == list(quill.sheet["skills"])
    demo.pick_in_form("skills", skill)
    demo.click(demo.form.submit_button)
    (row,) = latest_roll(demo).result.rolls
    assert (say(row.who), row.total) == ("Quill", 9 + quill.sheet["attributes"]["dexterity"] + level)


def test_a_skill_granted_in_correct_turns_no_skill_off_in_the_form_and_the_roll(demo):
    demo.tab("party")
    demo.press("Return")
    assert demo.latest().result.rolls[0].target == 18
    demo.click_on("Correct…", demo.window.check)
    assert demo.form.editor("no_skill").isChecked()
    demo.pick_in_form("skills", "Climbing")
    assert not demo.form.editor("no_skill").isChecked()
    demo.click(demo.form.submit_button)
    assert latest_roll(demo).result.rolls[0].target == 20
