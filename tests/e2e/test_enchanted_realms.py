"""Enchanted Realms through the real windows."""

import pytest

from tableside import i18n
from tableside.systems.enchanted_realms.records import KeptTm, Preset, Task
from tableside.systems.enchanted_realms.tasks import seconds_left
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import say
from tableside.table.core.timeline import HOUR, Clock
from tableside.table.people.chains import Link
from tableside.ui.base import campaigns
from tableside.ui.selftest.scripts import enchanted_realms
from tableside.ui.systems.enchanted_realms.task_board import TaskBoard
from tableside.ui.widgets.label import Label
from tests.e2e.forms import bring_back, can_roll, let_react, roll, rule, save_as, unexplained
from tests.e2e.test_window import overflowing


@pytest.fixture
def realm(start):
    return start(campaigns.demo("enchanted-realms"))


def told(gm):
    lines = [line for line in gm.window.findChild(TaskBoard).lines if line.isVisible()]
    return [(line.words.text(), line.left.text()) for line in lines]


def for_a_task(gm, step):
    gm.click(gm.window.findChild(TaskBoard).all)
    gm.enter(step)


def compete(gm, rival):
    gm.tab("competition")
    gm.click_person(rival)


def call_for_the_tremor(gm, party=False):
    gm.tab("save")
    if party:
        gm.pick(gm.editor.who.together, "The whole party")
    gm.set("preset", "Tremor")


def in_public(gm):
    gm.pick(gm.editor.seen.select, "Everything")


def rollers(gm):
    return [gm.state.get(Combatant, ask.who).label for ask in gm.editor.plan.asks]


def test_the_scene_plays_and_keeps_its_secrets(realm):
    enchanted_realms.play(realm, lambda: None)
    seen = realm.all_the_players_get()
    assert [word for word in ("Burrower", "Crake", "48 s", "Vault door") if word in seen] == []


def test_all_docks_fit_in_each_form(realm):
    def fits():
        return (overflowing(realm), can_roll(realm)) == ([], True)

    for line in ("sedge lock 2 3", "torvane masonry 2 3", "pell healing 2 3"):
        realm.line(line)
        assert fits()
    for set_up in (
        lambda: call_for_the_tremor(realm, party=True),
        lambda: compete(realm, "Torvane"),
        lambda: realm.tab("initiative"),
        lambda: realm.tab("dice"),
        lambda: realm.line("party save tremor 15 11 2 8") or let_react(realm, "Pell"),
    ):
        set_up()
        assert fits(), realm.editor.choices.kind
        roll(realm)
        assert overflowing(realm) == [], realm.editor.choices.kind


def test_a_tm_is_rolled_once_with_real_dice_and_undo_unrolls_it(realm):
    realm.set("tm", "12+d4")
    roll(realm, "3 5", "2")
    assert (realm.latest().result.rolls[0].target, realm.state.all(KeptTm)[-1].value) == (14, 14)
    realm.set("kept", "Lock-Picking: TM 14")
    roll(realm, "10 11")
    assert (say(realm.latest().result.remark), len(realm.state.all(KeptTm))) == ("takes 6 s", 2)
    realm.press("Ctrl+Z", "Ctrl+Z")
    assert [ask.dice for ask in realm.editor.plan.asks] == ["2d20kh1", "12+d4"]


def test_someone_else_tries_a_rolled_tm_with_one_click_and_is_warned_off_rolling_it_again(realm):
    realm.set("tm", "10+d6")
    realm.type_into(realm.editor.text, "The grate")
    assert realm.editor.warning.text() == ""
    roll(realm, "3 5", "2")
    realm.click_person("Torvane")
    assert len(realm.editor.plan.asks) == 1
    realm.set("tm", "10 + 1d6")
    assert "another try at “The grate”" in realm.editor.warning.text()
    realm.click_on("The grate: TM 12")
    assert (realm.editor.warning.text(), realm.editor.rows.view("hidden").eye.isChecked()) == ("", True)
    roll(realm, "3 5")
    assert (realm.latest().result.rolls[0].target, len(realm.state.all(KeptTm))) == (12, 2)


def test_a_task_reports_as_the_round_ends_and_can_be_given_up(realm):
    roll(realm, "10 2")
    realm.press(*["Space"] * 8)
    assert told(realm) == [("Sedge, not yet: do they keep trying? · Lock-Picking", "12 s left")]
    realm.click_on("Show the task", realm.window.check)
    realm.click_on("Give up")
    assert (realm.state.all(Task), realm.shown()[0]) == ((), "Sedge gives up: Lock-Picking")


def test_skill_bonus_edge_and_plain_by_clicks(realm):
    realm.set("skill", "Disarm Traps")
    realm.set("advantage")
    realm.set("plain")
    assert (realm.editor.plan.name, realm.editor.plan.sum) == ("Sedge, check, best of 2d20", "Logic +1")
    realm.set("skill", "Lock-Picking")
    realm.set("unused", "Bent picks")
    realm.set("disadvantage")
    realm.set("tm", 16)
    assert realm.editor.plan.sum == "Agility +2, Locksmith +3 = +5"
    roll(realm, "10 2")
    assert (say(realm.latest().result.rolls[0].verdict), realm.state.all(Task)) == ("Failure", ())


def test_the_rank_and_the_usual_time_can_be_changed(realm):
    realm.set("rank", 3)
    realm.set("seconds", "10 min")
    roll(realm, "15 2 3")
    assert told(realm) == [("Sedge sets to work · Lock-Picking", "10 min left")]


def test_a_save_is_worded_kept_and_ruled_on(realm):
    realm.tab("save")
    realm.set("attribute", "WIL")
    realm.click_on("What it does…")
    realm.fill(name="Dread", failed="flees", failed_condition="afraid; 2 rounds")
    realm.press("Return")
    roll(realm, "7")
    assert (realm.conditions("Sedge"), realm.state.all(Preset)[-1].attribute) == (["afraid"], "will")
    assert "afraid" not in realm.all_the_players_get()
    id = realm.latest().id
    rule(realm, "resisted")
    assert (realm.conditions("Sedge"), realm.app.campaign.entry(id).result.overridden) == ([], True)


def test_a_save_s_result_says_each_degree_once(realm):
    def times_said(words):
        labels = realm.window.check.result.findChildren(Label)
        return sum(label.text().count(words) for label in labels if label.isVisible())

    realm.line("pell save tremor 11")
    assert times_said("cannot move") == 1
    realm.line("party save tremor 15 11 2 8")
    assert (times_said("cannot move"), times_said("Torvane 11: Near miss")) == (1, 1)


def test_a_tie_offers_the_next_roll(realm):
    compete(realm, "Torvane")
    roll(realm, "9", "5")
    assert realm.editor.plan.name == "A tie: the next roll, d12 each"
    roll(realm, "9", "6")
    assert say(realm.latest().result.verdict) == "Torvane wins"


def test_a_reaction_is_a_plain_check(realm):
    realm.tab("save")
    roll(realm)
    let_react(realm, "Warden")
    roll(realm, "19")
    assert [(link.reacted, link.effect) for link in realm.state.all(Link)] == [(True, "cancel")]
    assert realm.state.all(Task) == ()


def test_an_empty_campaign_takes_every_tab_and_then_a_hero(start):
    gm = start(campaigns.create("Evening", "enchanted-realms"))
    for kind in ("check", "save", "competition"):
        gm.tab(kind)
        gm.set("advantage")
        gm.press("Return", "Escape")
    gm.add_hero("Ann", scores=(10, 16))
    gm.set("attribute", "AGI")
    roll(gm, "12")
    assert gm.latest().result.rolls[0].total == 15


def test_a_task_rests_while_its_worker_is_unconscious(realm):
    roll(realm, "3 10")
    (task,) = realm.state.all(Task)
    left = seconds_left(realm.state, task)
    realm.command("unconscious")
    began = realm.state.one(Clock).seconds
    realm.line("clock +1 h")
    assert realm.state.one(Clock).seconds == began + HOUR
    assert seconds_left(realm.state, realm.state.all(Task)[0]) == left > 0


def test_a_competition_starts_clean_after_a_look_at_another_roll(realm):
    compete(realm, "Torvane")
    assert rollers(realm) == ["Sedge", "Torvane"]
    call_for_the_tremor(realm, party=True)
    realm.tab("competition")
    assert (realm.editor.choices.people, realm.window.desk.choosing) == (
        (realm.who("Sedge").id,),
        "Click the rival",
    )


@pytest.fixture
def novice(start):
    gm = start(campaigns.create("Evening", "enchanted-realms"))
    gm.add_hero("Ann")
    return gm


def test_a_task_without_a_name_is_at_work_once_and_gives_way_to_one_with_a_name(novice):
    roll(novice, "15")
    roll(novice, "14")
    for_a_task(novice, "Show")
    assert [say(label) for label in novice.view.party[0].conditions] == ["at work"]
    assert told(novice) == [("Ann sets to work", "24 s left")]
    novice.type_into(novice.editor.text, "Digs")
    roll(novice, "13")
    for_a_task(novice, "Show")
    assert [say(label) for label in novice.view.party[0].conditions] == ["Digs"]
    for_a_task(novice, "Wait")
    assert told(novice)[0] == ("Ann: done", "")


def test_a_competition_with_only_hidden_rivals_cannot_be_shown_as_the_hero_s(novice):
    novice.add_foes("Lurker")
    novice.select("Ann")
    compete(novice, "Lurker")
    in_public(novice)
    novice.click_row("Lurker", "eye")
    plan = novice.editor.plan
    assert (plan.allowed, "hidden rival" in plan.sum) == (("dice_only", "gm_only"), True)
    roll(novice, "7", "4")
    assert (say(novice.latest().result.verdict), novice.shown()) == ("Ann wins", [])


def test_whoever_begins_a_competition_is_its_first_side(realm):
    realm.select("Torvane")
    assert realm.order.index("Sedge") < realm.order.index("Torvane")
    compete(realm, "Sedge")
    assert rollers(realm) == ["Torvane", "Sedge"]


def test_the_result_is_marked_secret_by_what_it_holds(novice):
    def reading():
        result = novice.window.check.result
        return result.verdict.text(), result.secrecy.text(), result.remark.text()

    novice.set("plain")
    roll(novice, "15")
    assert reading() == ("✓ Success", "not shown", "")
    novice.set("plain")
    in_public(novice)
    roll(novice, "3")
    assert reading() == ("✗ Failure", "", "")
    in_public(novice)
    roll(novice, "15")
    assert (reading(), novice.window.check.result.remark.icon) == (("✓ Success", "", "takes 12 s"), "secret")


def test_the_plot_of_times_has_a_round_scale(novice):
    for tm in range(14, 6, -1):
        novice.set("tm", tm)
        plot = novice.editor.plan.plot
        assert max(plot.chances) <= plot.top in (0.2, 0.4, 0.6, 0.8, 1)


def test_a_save_gives_the_chance_of_each_degree_in_words(novice):
    call_for_the_tremor(novice)
    plan = novice.editor.plan
    assert plan.sum.splitlines()[1] == "Near miss 10% · Failed 25% · Severe 20%"
    assert plan.plot.names == ("Resisted", "Near miss", "Failed", "Severe")


def test_the_tremor_s_round_is_offered_in_german_and_kept_as_it_was(novice, monkeypatch):
    call_for_the_tremor(novice)
    monkeypatch.setattr(i18n, "_language", "de")
    novice.click_on("What it does…")
    assert novice.form.editor("near_miss_condition").text().endswith("; 1 Runde")
    novice.press("Return")
    assert novice.state.all(Preset)[0].degrees["near_miss"].lasts == "1 round"


def test_a_public_competition_stays_public_after_a_tie(realm):
    compete(realm, "Torvane")
    in_public(realm)
    roll(realm, "9", "5")
    roll(realm, "9", "6")
    assert (say(realm.latest().result.verdict), realm.latest().visibility) == ("Torvane wins", "public")


@pytest.mark.parametrize(
    ("kind", "settings", "faces"),
    [
        ("check", [("skill", "Disarm Traps"), ("advantage",), ("plain",), ("tm", 16)], ["3 4"]),
        ("save", [("preset", "Tremor"), ("disadvantage",)], ["3 4"] * 4),
        ("competition", [("attribute", "WIL"), ("advantage",)], ["3 4", "12"]),
    ],
)
def test_undo_sets_each_kind_of_roll_up_again(realm, kind, settings, faces):
    realm.tab(kind)
    if kind == "save":
        realm.pick(realm.editor.who.together, "The whole party")
    if kind == "competition":
        realm.click_person("Torvane")
    for setting in settings:
        realm.set(*setting)
    before = realm.editor.plan.roll.choices
    roll(realm, *faces)
    assert realm.latest().procedure == kind
    realm.tab("check")
    realm.press("Escape", "Ctrl+Z")
    assert realm.editor.plan.roll.choices == before


def test_a_saved_competition_asks_for_its_rival(realm):
    compete(realm, "Torvane")
    realm.set("attribute", "WIL")
    realm.pick(realm.editor.who.sides, "Torvane")
    realm.set("attribute", "LOG")
    save_as(realm, "Stare")
    realm.select("Pell")
    bring_back(realm, "Stare")
    realm.click_person("Ilsabet")
    sides = realm.editor.choices.sides
    assert (rollers(realm), [side.attribute for side in sides]) == (["Pell", "Ilsabet"], ["will", "logic"])


def test_a_save_is_saved_while_nobody_is_there(start):
    gm = start(campaigns.create("Evening", "enchanted-realms"))
    call_for_the_tremor(gm)
    gm.set("advantage")
    save_as(gm, "Quake")
    gm.add_hero("Ann")
    gm.tab("check")
    bring_back(gm, "Quake")
    roll(gm, "2 6")
    assert gm.conditions("Ann") == ["prone"]


def test_each_of_the_game_s_terms_has_a_tooltip(realm):
    for kind in ("check", "save", "competition"):
        realm.tab(kind)
        assert unexplained(realm) == []


def test_a_click_selects_the_tm_and_a_reaction_starts_unskilled(start):
    gm = start(campaigns.demo("enchanted-realms"))
    gm.click(gm.editor.rows.view("tm").field)
    gm.type("23")
    assert gm.editor.choices.tm == "23"
    gm.click_on("Roll")
    gm.line("event: A door slams")
    gm.click_on("Sedge", gm.window.chain)
    assert (gm.editor.choices.who, gm.editor.choices.sides[0].skill) == (gm.who("Sedge").id, "")
