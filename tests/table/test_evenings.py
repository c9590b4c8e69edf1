"""Evenings for the GM and for the players, the campaign's notes, and the recap."""

import re

import pytest

from tableside import systems
from tableside.cli import main
from tableside.exchange.export import export
from tableside.exchange.export.recap import recap_at_once
from tableside.table.core.combatants import Combatant
from tableside.table.core.log import Result
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import DAY, HOUR
from tableside.table.journal import evenings as division
from tableside.table.journal.evenings import date_of, evenings, players_part_of
from tableside.table.journal.notes import CampaignNotes, set_earlier_notes
from tableside.table.journal.outline import notes_of, scenes_between
from tableside.table.secrecy.publishing import log
from tableside.table.stage.reveals import reveal
from tableside.table.stage.scenes import NOTES
from tests.games import EVERY_GAME
from tests.released.samples import GAMES, open_sample
from tests.table import twins
from tests.table.moves import journal as moves
from tests.table.play import Play, harm

WEEK = 7 * DAY


def ferry(play=None, game="machines-and-sorcery"):
    play = play or Play(systems.game(game))
    play.say("add hero Pike", "scene: The ferry", "pike 2d6 3 4: Leaps aboard", "note: Vess hides below")
    return play


def dates(play):
    return [date_of(one) for one in evenings(play.state)]


def markdown(play, players=False, **how):
    return "".join(export(play.state, play.table.ledger, "markdown", players=players, **how))


def headings(play, players=True, **how):
    return re.findall(r"(?m)^##? (.+)", markdown(play, players, name="Ours", **how))[1:]


@pytest.mark.parametrize("game", EVERY_GAME)
def test_an_evening_begins_after_six_hours_without_play(game):
    play = ferry(game=game)
    for hours in (5, 5, 6):
        assert dates(play) == ["6 March 2026"]
        play.time += hours * HOUR
        play.say("pike 2d6")
    assert dates(play) == ["6 March 2026", "7 March 2026"]


def test_both_exports_are_divided_and_only_the_gm_gets_names_and_notes():
    play = ferry()
    assert headings(play) == headings(play, players=False) == ["The ferry"]
    play.say("evening: Vess escapes", "journal: Vess owes Pike")
    play.time += WEEK
    play.say("pike 2d6", "scene: The market", "pike 2d6")
    second = ["Evening 2 · 13 March 2026", "The ferry", "The market"]
    assert headings(play) == ["Evening 1 · 6 March 2026", "The ferry", *second]
    ours = ["Evening 1: Vess escapes · 6 March 2026", "The ferry", *second, "Campaign notes"]
    assert headings(play, players=False) == ours
    assert "Vess" not in str(play.seen)
    assert [line[-8:].rpartition(",")[2] for line in play.exports["csv"].splitlines()] == ["evening", *"122"]


def test_undo_takes_the_beginning_back_and_redo_keeps_its_date():
    play = ferry()
    play.time += WEEK
    play.say("pike 2d6", "undo")
    assert (dates(play), headings(play)) == (["6 March 2026"], ["The ferry"])
    play.time += WEEK
    play.say("redo", "pike 2d6")
    assert dates(play) == ["6 March 2026", "13 March 2026", "20 March 2026"]


def test_preparation_is_no_evening_and_a_scene_set_up_early_belongs_to_the_next():
    play = ferry()
    play.time += 2 * DAY
    play.say("add 3 Wolves hidden", "note: Bring rope", "journal: Vess returns", "keep handout: A letter")
    assert dates(play) == ["6 March 2026"]
    play.time += DAY
    play.say("scene: The market", "show: A poster", "take down")
    play.time += 4 * DAY
    assert "Leaps aboard" in recap_at_once(play.table)
    play.say("pike 2d6")
    assert dates(play) == ["6 March 2026", "13 March 2026"]
    assert headings(play)[2:] == ["Evening 2 · 13 March 2026", "The market"]


def test_an_hour_of_play_without_dice_is_an_evening():
    play = Play(systems.game("samsara"))
    for wait in (0, HOUR, WEEK):
        play.time += wait
        play.say(f"scene: After {wait}")
    assert dates(play) == ["6 March 2026", "13 March 2026"]


@pytest.mark.parametrize("secret_hours", [[4, 8], [9], [7, 30, 60], [167]])
@pytest.mark.parametrize("gap", [10, 168])
def test_secret_rolls_neither_join_nor_divide_the_players_evenings(gap, secret_hours):
    plain, secretive = ferry(), ferry()
    for hours in (one for one in secret_hours if one < gap):
        secretive.time = plain.time + hours * HOUR
        secretive.say("pike 2d6 secret")
    plain.time = secretive.time = plain.time + gap * HOUR
    assert recap_at_once(plain.table) == recap_at_once(secretive.table)
    for play in (plain, secretive):
        play.say("pike 2d6 1 2")
    assert plain.seen == secretive.seen
    assert [one[:9] for one in headings(plain)] == ["Evening 1", "The ferry", "Evening 2", "The ferry"]


def test_an_evening_of_secrets_leaves_no_gap_in_the_players_numbers():
    play = ferry()
    play.say("new evening", "pike 2d6 secret", "new evening", "pike 2d6")
    assert (len(evenings(play.state)), headings(play)[2]) == (3, "Evening 2 · 6 March 2026")


def test_a_late_reveal_belongs_to_the_evening_in_which_it_is_shown():
    play = ferry()
    play.say("pike 2d6 5 5 secret: Picks a pocket", "scene: The quay", "pike 2d6")
    play.time += WEEK
    play.say("pike 2d6")
    hidden = next(one for one in play.table.ledger.entries(None, 99) if one.is_secret)
    play.do(reveal, hidden.id)
    first, second = (players_part_of(play.state, one) for one in evenings(play.state))
    assert ["pocket" in markdown(play, True, evenings=one) for one in (first, second)] == [False, True]
    play.time += WEEK
    assert recap_at_once(play.table) == "THE QUAY\nPike: Picks a pocket."


def test_a_scene_begun_behind_the_curtain_opens_the_new_evening():
    play = ferry()
    play.say("curtain")
    play.time += WEEK
    play.say("scene: The market", "pike 2d6")
    assert headings(play) == ["The ferry"]
    play.say("live")
    assert headings(play) == [
        "Evening 1 · 6 March 2026",
        "The ferry",
        "Evening 2 · 13 March 2026",
        "The market",
    ]


def test_splitting_and_joining_count_for_the_players_too():
    play = ferry()
    play.say("scene: The quay", "pike 2d6")
    whole = play.seen
    assert play.say("split evening")["did"] == "Evening 2 begins"
    assert headings(play) == ["Evening 1 · 6 March 2026", "The ferry", "Evening 2 · 6 March 2026", "The quay"]
    play.say("join evening")
    assert (play.seen, len(evenings(play.state))) == (whole, 1)


def test_a_name_typed_after_the_gap_is_tonight_s():
    play = ferry()
    play.time += WEEK
    play.say("evening: The market", "evening 1: The ferry", "pike 2d6")
    assert [one.name for one in evenings(play.state)] == ["The ferry", "The market"]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["new evening", "new evening"], "Evening 2 has only just begun"),
        (["evening 4: Later"], "There is no evening 4. The last is 1."),
        (["join evening"], "No evening comes before the first"),
        (["new evening", "split evening"], "No scene has begun in this evening"),
        (["evening: " + "x" * 201], "200"),
        (["journal"], "after a colon"),
        (["journal: " + "x" * 4900] * 11, "Shorten them in the Journal"),
    ],
)
def test_a_refusal_names_its_cause(lines, reason):
    with pytest.raises(Refusal, match=reason):
        ferry().say(*lines)


def test_notes_outlast_scenes_and_a_restart_and_earlier_ones_can_be_rewritten(play):
    ferry(play).say("journal: Vess owes Pike", "scene: The quay", "scene: The market", "journal: Ten coins")
    ledger = play.table.ledger
    for scene in [one for one in scenes_between(ledger, 1, None) if one][:2]:
        play.do(set_earlier_notes, scene.notes_in, f"{notes_of(play.state, ledger, scene)}!")
    play.reopen()
    found = [one for one in scenes_between(play.table.ledger, 1, None) if one]
    notes = {one.title: notes_of(play.state, play.table.ledger, one) for one in found}
    assert notes == {"The ferry": "Vess hides below!", "The quay": "!", "The market": ""}
    assert play.state.one(CampaignNotes).text == "Vess owes Pike\nTen coins"
    assert "Vess hides below!" in markdown(play)


def test_the_recap_tells_the_big_moments_of_last_time():
    play = ferry()
    play.say(
        "add Vampire hidden as Old man", "reveal vampire", "pike 2d6 secret: Is watched", "scene: The quay"
    )
    play.say("event public: The granary burns", "pike is unconscious")

    def something_new(draft):
        return log(draft, "story", Result(title=NOTES(), beat="arrival"), "public").result.title

    play.do(something_new)
    play.time += WEEK
    play.say("scene: The market", "wake pike", "pike 2d6: Haggles", "previously")
    assert say(play.view.handout.subtitle).split("\n\n") == [
        "PREVIOUSLY…",
        "THE FERRY\nPike: Leaps aboard.\nOld man appears.",
        "THE QUAY\nThe granary burns.\nPike falls unconscious.\nScene notes.",
    ]


def test_the_recap_of_a_long_evening_is_short():
    play = ferry()
    for number in range(12):
        play.say(
            f"scene: Room {number} {'x' * 150}",
            *[f"event public: {number} {n} {'word ' * 90}" for n in range(3)],
        )
    play.say("previously")
    assert 300 < len(say(play.view.handout.subtitle)) < 1100


def test_the_recap_prefers_a_villain_to_the_rank_and_file():
    play = ferry()
    play.say("add Vess", "add 8 Thugs", "open fight", "fight", "dead vess")
    play.say(*[f"dead thug {number}" for number in range(1, 9)])
    assert recap_at_once(play.table).startswith("THE FERRY\nVess ")


def test_a_recap_that_names_a_secret_is_held():
    play = ferry()
    play.say("add Vampire as Old man")
    with pytest.raises(Refusal, match="use alias"):
        play.say("previously: The Vampire fled.")
    play.say("previously use alias: The Vampire fled.")
    assert play.view.handout.subtitle == "PREVIOUSLY…\n\nThe Old man fled."


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_of_release_1_is_one_evening_and_play_begins_the_second(game, tmp_path):
    with open_sample(game, tmp_path) as campaign:
        play = Play(campaign.game, campaign)
        assert dates(play) == [""]
        play.say("live", "2d6 public")
        assert dates(play) == ["", "6 March 2026"]
        assert [one for one in headings(play) if "Evening" in one] == [
            "Evening 1",
            "Evening 2 · 6 March 2026",
        ]


def test_the_time_is_saved_with_few_actions():
    play, saved = ferry(), 0
    for _action in range(60):
        play.time += 10
        change = play.do(harm, [play.state.all(Combatant)[0].id], "physical", 0)
        saved += any(isinstance(edit.record, division.Sitting) for edit in change.edits)
    assert saved == 2


@pytest.mark.parametrize("seed", range(4))
def test_twins_get_the_same_evenings(seed, monkeypatch):
    game = systems.game(systems.GAME_IDS[seed])
    monkeypatch.setattr(twins, "_SHARED", (moves,))
    monkeypatch.setattr(f"tests.systems.moves.{systems.package_name(game.id)}.PUBLIC", [])
    pair = [Play(game), Play(game)]
    twins.run(pair, seed, 7, [[lambda play: markdown(play, players=True)]] * 2)
    assert "# Evening 2" in pair[0].exports["markdown"]


@pytest.mark.parametrize(
    ("options", "status", "wanted", "unwanted"),
    [
        (["1"], 0, "Leaps aboard", "Haggles"),
        (["2"], 0, "Sneaks", "Haggles"),
        (["last"], 0, "Evening 3", "Sneaks"),
        (["2", "--players"], 0, "Haggles", "Leaps"),
        (["last", "--players"], 0, "Evening 2", "Leaps"),
        (["4"], 2, "There is no evening 4. The last is 3.", "#"),
        (["3", "--players"], 2, "There is no evening 3. The last is 2.", "#"),
        (["0"], 2, "There is no evening 0", "#"),
        (["first"], 2, "or “last”", "#"),
    ],
)
def test_the_command_line_exports_one_evening(play, capsys, options, status, wanted, unwanted):
    ferry(play)
    for line in ("pike 2d6 secret: Sneaks", "pike 2d6: Haggles"):
        play.time += WEEK
        play.say(line)
    assert (
        main(["export", str(play.table.ledger.path), "--format", "markdown", "--evening", *options]) == status
    )
    printed = "".join(capsys.readouterr())
    assert (wanted in printed, unwanted in printed) == (True, False)
