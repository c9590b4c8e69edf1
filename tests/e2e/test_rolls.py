"""Each kind of roll, the key-press budgets, and scenarios 26, 27 and 30 to 33."""

from functools import partial

import pytest
from PySide6.QtCore import QRect

from tableside.table.core.combatants import DueRoll
from tableside.table.core.messages import say
from tableside.table.core.timeline import waiting_longest
from tableside.table.people.chains import Link


def spent(gm, play):
    before = gm.presses
    play()
    return gm.presses - before


def latest_roll(gm):
    return next(one for one in gm.window.desk.table.ledger.entries(None, 9) if one.procedure)


def test_budget_next_turn_and_the_roll_on_show_take_one_key_each(demo):
    demo.press("N")
    assert (demo.active, demo.asked) == ("Quill", "Quill, check, d20")
    demo.press("Return")
    assert say(demo.latest().result.title) == "Quill: Dexterity"


def test_budget_damage_takes_two_keys(demo):
    assert spent(demo, lambda: (demo.press("D"), demo.enter("4"))) == 2
    assert (demo.left("Orla"), demo.asked) == (14, "Orla, consciousness, d20")


def test_budget_a_plain_check_from_nothing_takes_five_keys(demo):
    demo.press("X", "Escape")
    assert spent(demo, lambda: demo.press("Down", "C", "P", ",", "Return")) == 5
    roll = demo.latest().result.rolls[0]
    assert (say(demo.latest().result.title), roll.bonus, roll.target) == ("Quill: Perception", 5, 15)


def test_budget_a_repeated_attack_through_to_its_consciousness_roll(demo):
    assert spent(demo, lambda: demo.press("T", "Return", "Return", "Return")) <= 8
    assert 6 <= demo.left("Brass hound 1") <= 9
    assert say(demo.latest().result.title) == "Brass hound 1 rolls for consciousness"


def test_a_combo_with_half_a_skill_shows_its_sum_and_chance(demo):
    check = demo.window.check
    demo.press("C", "D", "P", "K", "Space", "Space")
    assert (check.odds.chance.text(), check.odds.needs.text()) == ("50%", "needs 11 or more on the d20")
    demo.press("Space", "Shift+K", "R", "O")
    demo.enter("-1")
    assert check.odds.sum.text() == "combo 8 (mean of 9, 6) + ½ Fencing 3 + other −1 = +10"
    assert check.seen.line.text() == "Orla: Dexterity · Perception · d20 + 10, needs 20 · the verdict"


def test_a_click_on_the_plot_sets_the_target(demo):
    demo.wait_for_plot()
    bars = demo.window.check.odds.plot.bars
    demo.click(bars.viewport(), QRect(bars.point_of(14), bars.point_of(14)))
    assert (demo.window.check.form.target.value, demo.window.check.odds.chance.text()) == (14, "80%")
    demo.click(demo.window.check.odds.fold)
    assert not bars.isVisible()


def test_a_hopeless_check_fails_unrolled_unless_its_target_is_hidden(demo):
    check = demo.window.check
    demo.choose("G", "100")
    assert (check.odds.chance.text(), check.give_up.isVisible()) == ("0%", True)
    demo.press("Shift+G")
    assert not check.give_up.isVisible()
    demo.press("Shift+G")
    demo.click(check.give_up)
    assert demo.shown() == ["Orla: Dexterity · needs 100 · Failure"]


@pytest.mark.parametrize("face", ["0", "21"])
def test_26_a_d20_field_refuses_what_the_die_cannot_show(demo, face):
    field = demo.window.check.dice.fields[0]
    demo.enter(face)
    assert "20" in field.error
    assert demo.shown() == []
    demo.press("Escape", "D")
    demo.enter("4")
    demo.enter(face)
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
    demo.choose("X", dice)
    demo.enter(typed)
    roll = demo.latest().result.rolls[0]
    assert (roll.total, [die.face for die in roll.dice], roll.typed) == (total, faces, True)


def test_slow_odds_arrive_later_and_bad_dice_are_refused_beside_the_field(demo, qtbot):
    check = demo.window.check
    demo.choose("X", "30d6!")
    qtbot.waitUntil(lambda: check.plan.plot is not None, timeout=30_000)
    demo.choose("X", "1d6r1")
    assert "rr" in check.form.dice.error


def test_a_total_with_the_bonus_and_a_real_dice_player(demo):
    demo.press("S")
    demo.fill(real_dice=True)
    demo.press("Escape", "Return")
    assert demo.window.check.dice.fields[0].error == "Orla rolls real dice: type what they rolled."
    demo.enter("=17")
    assert demo.shown() == ["Orla: Dexterity · 8 + 9 = 17, needs 20 · Failure"]
    demo.press("+")
    assert "overridden" in demo.log_lines()[0]


def test_30_a_grenade_has_a_branch_and_a_hit_for_each_victim(demo):
    demo.select("Brass hound 1")
    demo.press("T", "Shift+T", "Space")
    for name in ("Orla", "Fenn", "Hadrik"):
        demo.type(name)
        demo.press("Space", "Ctrl+A")
    demo.press("Return")
    demo.enter("19")
    demo.choose("R", "Orla")
    demo.enter("20")
    assert demo.asked == "Fenn, damage, 1d4+2"
    demo.enter("4")
    assert demo.asked == "Hadrik, damage, 1d3"
    demo.enter("=9")
    assert [demo.left(name) for name in ("Orla", "Fenn", "Hadrik")] == [18, 13, 17]
    assert [chip.text for chip in demo.window.resistances.due.chips] == ["Fenn · 35%", "Hadrik · 15%"]
    assert demo.asked == "Hadrik, consciousness, d20"


def test_31_correcting_damage_keeps_later_actions_and_flags_the_roll(demo):
    demo.damage("Orla", 12)
    demo.enter("9")
    demo.press("N", "Return")
    demo.go_to_entry("takes")
    demo.press("Shift+C")
    demo.enter("2")
    assert (demo.left("Orla"), demo.active, demo.conditions("Orla")) == (16, "Quill", ["unconscious"])
    assert any("against 16 the verdict would change" in line for line in demo.log_lines())
    demo.choose("Shift+L", "Flagged")
    demo.press("L", "Return")
    demo.enter("afresh")
    assert demo.conditions("Orla") == []


def test_32_someone_away_is_left_out_and_arrives_without_moving_the_turn(demo):
    demo.select("Quill")
    demo.press("Shift+U", "N")
    assert (demo.active, waiting_longest(demo.state).name) == ("Lookout", "Fenn")
    demo.press("Y", "Return")
    assert len(demo.latest().result.rolls) == 3
    assert "Quill" not in demo.all_the_players_get()
    demo.select("Quill")
    demo.press("Shift+U")
    assert (demo.active, len(demo.view.party)) == ("Lookout", 4)


def test_33_typing_a_description_fires_no_command(demo):
    before = demo.state.records()
    demo.press("E")
    demo.type("Nods and draws 1d4 darts")
    demo.press("Down", "PgDown", "Del", "Return")
    assert demo.state.records() == before
    demo.press("Return")
    assert demo.latest().result.description == "Nods and draws 1d4 darts"


def test_a_tied_compete_check_offers_those_tied_another_roll(demo):
    demo.press("Shift+Down", "Shift+Down", "Z")
    for face in ("10", "13", "1"):
        demo.enter(face)
    assert demo.asked == "A tie: roll again, a d20 each"
    demo.enter("5")
    demo.enter("20")
    assert say(demo.latest().result.verdict) == "Quill wins"


def test_a_prepared_reactor_needs_no_check_and_the_action_can_fail(demo):
    demo.press("Down", "Down", "Down", "Down", "P", "Up", "Up", "Up", "Up", "T")
    demo.enter("15")
    demo.press("R", "Return")
    assert demo.window.check.form.target.value == 5
    demo.press("Shift+P", "Return")
    assert demo.window.game_ui.hit.hit is None
    demo.press("Ctrl+Return")
    demo.enter("2")
    assert [(link.reacted, link.acted) for link in demo.state.all(Link)] == [(True, False)]
    assert demo.asked == "Brass hound 1, damage, 1d4+2"


def test_a_hit_can_cost_a_limb_or_be_tactical(demo):
    demo.press("T")
    demo.enter("15")
    demo.choose("Shift+Y", "Jaw")
    demo.enter("lost")
    demo.press("Return", "Shift+J")
    assert demo.who("Brass hound 1").sheet["parts"] == [{"part": "Jaw", "state": "lost"}]
    left = demo.left("Brass hound 1")
    demo.enter("15")
    demo.run("tactical")
    demo.enter("spring jammed")
    assert (demo.conditions("Brass hound 1"), demo.left("Brass hound 1")) == (["spring jammed"], left)


def test_rulings_narration_and_the_warning_about_trying_again(demo):
    demo.choose("E", "Picks the lock")
    demo.enter("2")
    demo.press("!")
    demo.pick_in_form("0", "consequences")
    demo.press("Tab")
    demo.enter("the pick snaps")
    assert demo.shown()[0].endswith("Success with consequences · the pick snaps")
    demo.choose("E", "picks the lock")
    assert demo.window.check.warning.text() == "Orla has already tried this in this scene."
    demo.choose("Shift+H", "the lamp breaks; nobody dies")
    assert demo.shown()[0] == "Orla, you tell it, so that: · the lamp breaks · nobody dies"


def test_house_rules_and_conditions_reach_the_roll(demo):
    demo.house_rules(shift=3, extra_attributes="Luck")
    demo.press("B")
    demo.fill(name="drunk", changes="Dex -5")
    demo.press("Return")
    form = demo.window.check.form
    assert (form.target.value, demo.window.check.odds.sum.text()) == (23, "Dexterity 4 = +4")
    assert form.effort.attributes.chips[-1].text == "Luck 0"


def test_counters_change_by_key(demo):
    demo.choose("Shift+O", "-4")
    assert demo.who("Orla").counters == {"Coins": 10}


def test_compete_adds_a_typed_opponent_to_the_selected(demo):
    demo.choose("Z", "Brass hound 2")
    assert [ask.who for ask in demo.window.check.plan.asks] == [
        demo.who(one).id for one in ("Orla", "Brass hound 2")
    ]


def test_correcting_damage_upwards_makes_a_later_hit_s_roll_due(demo):
    demo.damage("Hadrik", 1)
    demo.damage("Hadrik", 4)
    demo.go_to_entry("takes 1 25")
    demo.choose("Shift+C", "3")
    assert [due.value for due in demo.state.all(DueRoll)] == [19]


def test_a_forgotten_skill_is_added_in_correct_by_clicks(demo):
    demo.enter("9")
    skill, level = next(iter(demo.who("Orla").sheet["skills"].items()))
    logged = partial(demo.window.desk.table.ledger.entry, demo.latest().id)
    (before,) = logged().result.rolls
    demo.press("Shift+C")
    for total in (before.total + level, before.total + level // 2):
        demo.pick_in_form("skills", skill)
        demo.click(demo.form.submit_button)
        assert (logged().result.rolls[0].total, logged().corrected) == (total, True)
        assert f"= {total}, needs 20" in demo.shown()[0]
        demo.press("Shift+C")
    demo.press("Escape", "Ctrl+Z", "Ctrl+Z")
    assert logged().result.rolls == (before,)


def test_correct_offers_the_skills_of_the_person_just_picked(demo):
    demo.enter("9")
    quill = demo.who("Quill")
    skill, level = next(iter(quill.sheet["skills"].items()))
    demo.press("Shift+C")
    demo.pick_in_form("who", quill.id)
    assert list(demo.form.rows["skills"].field.options) == list(quill.sheet["skills"])
    demo.pick_in_form("skills", skill)
    demo.click(demo.form.submit_button)
    (row,) = latest_roll(demo).result.rolls
    assert (say(row.who), row.total) == ("Quill", 9 + quill.sheet["attributes"]["dexterity"] + level)


def test_a_skill_granted_in_correct_turns_no_skill_off_in_the_form_and_the_roll(demo):
    demo.press("Y", "Return")
    assert demo.latest().result.rolls[0].target == 18
    demo.press("Shift+C")
    assert demo.form.editor("no_skill").isChecked()
    demo.pick_in_form("skills", "Climbing")
    assert not demo.form.editor("no_skill").isChecked()
    demo.click(demo.form.submit_button)
    assert latest_roll(demo).result.rolls[0].target == 20
