"""Scenarios 12 to 16, 29 and 34, through the windows."""

import pytest

from tableside.table.core.messages import say


@pytest.mark.parametrize("spy_bonus", [4, 9])
@pytest.mark.parametrize("open_combat", [False, True])
def test_12_a_hidden_turn_changes_nothing_for_the_players(gm, spy_bonus, open_combat):
    gm.add_hero("Ann", bonus=6)
    gm.add_hero("Bob", bonus=1)
    gm.add_foes("Spy", hidden=True, bonus=spy_bonus)
    gm.house_rules(**{"open_combat": True} if open_combat else {}, timer_seconds=60)
    gm.click_on("Start fight")
    if gm.active == "Spy":
        # The players have been shown the first in sight from the start.
        before = gm.view
        gm.next_turn()
        assert gm.view == before
    repaints, spy_turns = [], 0
    gm.app.players.picture_changed.connect(lambda: repaints.append(gm.active))
    for _ in range(6):
        before = gm.view
        gm.next_turn()
        spy_turns += gm.active == "Spy"
        assert (gm.view == before) == (gm.active == "Spy")
        assert gm.window.initiative.reveal.isVisible() == (gm.active == "Spy")
    assert spy_turns == 2
    assert "Spy" not in repaints


def test_13_a_hidden_combatant_s_rolls_reach_nobody(demo):
    before = demo.view
    demo.select("Lookout")
    demo.roll()
    demo.click_on("React to the last result")
    demo.command("react")
    demo.enter("Lookout")
    demo.roll()
    demo.damage("Lookout", 3)
    demo.roll()
    assert sum(entry.startswith("Lookout") for entry in demo.log_entries()) == 4
    assert (demo.view, demo.record) == (before, "")


def test_14_a_hidden_target_stays_hidden(demo):
    for die in (3, 19):
        demo.set("target", 27)
        demo.set("hidden")
        demo.roll(die)
    demo.press("Ctrl+Z", "Ctrl+Y", "F9", "F9", "F9")
    demo.restart()
    assert demo.shown() == ["Orla: Dexterity · 19 + 9 = 28", "Orla: Dexterity · 3 + 9 = 12"]
    for secret in ("27", "needs", "Success", "Failure", "success", "failure", "'good'", "'bad'"):
        assert secret not in demo.all_the_players_get()


def test_15_a_true_name_is_nowhere_on_the_players_side(demo):
    demo.add_foes("Vampire", alias="Old man")
    demo.damage("Vampire", 3)
    demo.roll(1)
    demo.select("Orla")
    demo.tab("attack")
    demo.describe("Stakes the vampire")
    demo.set("victims", "Vampire")
    demo.roll(20)
    demo.click(demo.form.use_alias)
    demo.pick(demo.window.chain.steps.reactions.reactors, "Vampire")
    demo.roll(20)
    assert demo.shown()[1].startswith("Orla attacks Old man: Stakes the Old man")
    assert [step.line.who for step in demo.view.stories[0].steps] == ["Old man"]
    assert "vampire" not in demo.all_the_players_get().lower()


def test_16_hidden_and_aliased_rows_are_marked_and_the_preview_matches(demo):
    assert demo.initiative_row("Lookout") == "Lookout · hidden"
    assert demo.initiative_row("Magister Oun") == "Magister Oun · as Bell-ringer"
    demo.run("Animate results")
    demo.press("Return")
    preview = demo.window.players.preview
    preview.setFixedSize(800, 450)
    demo.app.players.resize(800, 450)
    demo.settle()
    assert preview.view == demo.view
    real = demo.app.players.grab().toImage()
    assert preview.grab().toImage().convertToFormat(real.format()) == real


def test_29_the_party_s_wounds_are_public_and_the_sniper_is_not(demo):
    demo.press("Space", "Space")
    demo.tab("attack")
    demo.roll(18)
    demo.pick(demo.window.chain.steps.reactions.reactors, "Quill")
    demo.roll(2)
    demo.enter("5")
    assert say(demo.view.prompt) == "Quill, roll for consciousness"
    demo.enter("4")
    assert demo.shown() == [
        "Quill rolls for consciousness · 4, needs 8 or less · Stays conscious",
        "Quill takes 5 · Physical 8",
        "Quill reacts · 2 + 6 = 8, needs 15 · Failure",
    ]
    assert "Lookout" not in demo.all_the_players_get()
    assert [story.steps for story in demo.view.stories] == [(), ()]


def test_34_frozen_results_are_released_or_kept_secret(demo):
    demo.press("F6")
    frozen = demo.view
    for face in ("4", "5", "6"):
        demo.enter(face)
    assert (demo.view, demo.window.players.waiting.text()) == (frozen, "Frozen: 3 waiting")
    demo.click(demo.window.players.if_live)
    assert len(demo.window.players.preview.view.cards) == 3
    demo.restart()
    assert demo.view == frozen
    demo.press("Shift+F5", "Shift+F6", "F5")
    assert demo.shown() == ["Orla: Dexterity · 4 + 9 = 13, needs 20 · Failure"] == demo.record.splitlines()


def test_the_screen_keys_work_while_typing(demo):
    demo.click(demo.editor.text)
    demo.press("F7")
    assert demo.view.curtain
    demo.press("F5", "F8", "Space", "Ctrl+K")
    assert (demo.view.curtain, demo.window.cover.covering, demo.active) == (False, True, "Orla")
    demo.press("F8")
    demo.type("still typing")
    assert demo.editor.text.text() == "still typing"


@pytest.mark.parametrize(
    ("visibility", "line"),
    [
        ("Everything", ["Orla: Dexterity · 12 + 9 = 21, needs 20 · Success"]),
        ("Not the target", ["Orla: Dexterity · 12 + 9 = 21"]),
        ("Only the outcome", ["Orla: Dexterity · Success"]),
        ("Only the dice", ["Behind the screen · 12"]),
        ("Nothing", []),
    ],
)
def test_each_visibility_and_a_later_reveal(demo, visibility, line):
    demo.let_players_see(visibility)
    demo.roll(12)
    assert demo.shown() == line
    if visibility != "Everything":
        demo.click_on("Reveal…", demo.window.check)
        demo.press("Return")
        assert demo.shown() == ["Orla: Dexterity · 12 + 9 = 21, needs 20 · Success"]


def test_secret_damage_keeps_the_shown_value_until_it_is_revealed(demo):
    before = demo.view
    demo.command("secret_damage")
    demo.enter("5")
    assert (demo.left("Orla"), demo.view) == (13, before)
    demo.command("reveal")
    demo.press("Return")
    assert demo.view.party[0].meters[0].value == "13"


def test_public_text_that_names_someone_hidden_gets_a_warning(demo):
    demo.describe("Waves at the lookout")
    assert demo.editor.warning.text() == "This seems to name Lookout, who is hidden."
    demo.roll(3)
    assert demo.shown() == []
    demo.click(demo.form.keep)
    assert demo.shown()[0].startswith("Orla: Dexterity: Waves at the lookout · 3 + 9")
    demo.command("scene")
    demo.enter("The Lookout's nest")
    assert "who is hidden" in demo.form.warning.text()
    assert demo.view.title == "The stopped clock tower"


@pytest.mark.parametrize("chosen", ["Nothing", "Only the dice", "Only the outcome"])
def test_hiding_the_target_never_opens_a_roll_that_the_gm_closed(demo, chosen):
    demo.let_players_see(chosen)
    demo.set("hidden")
    demo.roll(9)
    assert demo.latest().topic == "roll"
    assert "Orla" not in demo.record


def test_undo_brings_a_roll_back_as_it_was_set_up(demo):
    demo.set("skills", "Fencing")
    demo.set("modifier", 2)
    demo.describe("Forces the door")
    demo.let_players_see("Only the outcome")
    demo.roll(5)
    demo.next_turn()
    demo.press("Ctrl+Z", "Ctrl+Z")
    demo.roll(6)
    assert demo.shown() == ["Orla: Dexterity: Forces the door · Success"]
    assert demo.latest().result.rolls[0].total == 22


def test_a_hidden_target_is_not_betrayed_by_a_verdict_without_a_die(demo):
    demo.set("target", 100)
    demo.set("hidden")
    assert not demo.editor.give_up.isVisible()
    demo.command("mark_failed")
    assert (demo.latest().result.rolls[0].tone, demo.shown()) == ("bad", [])


def test_damage_and_a_fall_that_are_kept_secret_do_not_show_when_live(demo):
    before = demo.view
    demo.press("F6")
    demo.damage("Orla", 9)
    demo.roll(20)
    demo.press("Shift+F6", "F5")
    assert (demo.view, demo.left("Orla"), demo.conditions("Orla")) == (before, 9, ["unconscious"])


def test_a_roll_that_waits_does_not_keep_the_next_player_from_being_called(demo):
    demo.damage("Fenn", 3)
    assert say(demo.view.prompt) == "Fenn, roll for consciousness"
    demo.next_turn()
    assert say(demo.view.prompt) == "Quill, what do you do?"
