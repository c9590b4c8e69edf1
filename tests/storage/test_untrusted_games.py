"""The game that a stranger's campaign holds is as untrusted as the rest of it."""

import json

import pytest

from tableside import systems
from tableside.storage import CampaignError, CampaignFile
from tableside.systems.from_file.game import game_from
from tableside.systems.from_file.updating import update_game
from tableside.table.core.state import Refusal
from tableside.table.dispatcher import demo_records
from tableside.table.time.conditions import Effects, add_condition
from tests.fuzz.campaigns import open_file, try_one
from tests.released.samples import GAME_CAMPAIGN
from tests.storage.samples import stored_step
from tests.storage.test_game_updates import TEXT, WATER, edited, mara
from tests.storage.test_untrusted import rule, setting, spoil
from tests.table.play import Play


def holding(text):
    return setting("game_file", "pieces", [text])


DAMAGE = {
    "game_file: it is missing": "DELETE FROM record WHERE kind = 'game_file'",
    "game_file: The file is empty": setting("game_file", "pieces", []),
    "game_file: Expected `array`": setting("game_file", "pieces", 7),
    "game_file: Line 1": holding("<html>"),
    "game_file: format: This file is for a later release": holding("format = 2"),
    "game_file: rolls.test.total": holding(edited("2d6 + trait", "__import__(os)")),
    "game_file: A game file has at most": setting("game_file", "pieces", ["#" * 40_000] * 6),
    "too deep": holding("a = " + "[" * 5_000),
    "game_file: there are more than 1": (
        "INSERT INTO record SELECT kind, '2', 1, json_set(body, '$.id', '2') FROM record "
        "WHERE kind = 'game_file'"
    ),
    "unknown kind of record (game_file)": (
        "UPDATE campaign SET game = 'samsara'; DELETE FROM record WHERE kind LIKE 'file.%'"
    ),
    "Guard: Type a whole number": setting("combatant", "sheet.guard", 21),
    "no house rule “resistances”": rule("resistances", [None, {}, "x" * 999]),
    "file.last_roll: Expected `str` matching": setting("file.last_roll", "entry", "x"),
    "this game has no such roll": setting("due_roll", "set_up.track", "mana"),
}


@pytest.fixture
def play(path):
    game = game_from(TEXT)
    play = Play(game, CampaignFile.create(path, game, demo_records(game)), lambda: open_file(path))
    play.say("mara spear raider 6 5", "mara brawn 1 2")
    play.do(add_condition, [mara(play).id], "parched", effects=Effects("1", {}, "water"))
    yield play
    play.table.ledger.close()


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_game_refuses_the_campaign_and_a_backup_is_offered(play, path, cause):
    spoil(play, DAMAGE[cause])
    before = path.read_bytes()
    with pytest.raises(CampaignError) as refused:
        open_file(path)
    assert cause in str(refused.value) and path.read_bytes() == before
    with CampaignFile.restore(refused.value.backups[0], path.parent, systems.find) as restored:
        assert restored.game.text == TEXT


@pytest.mark.parametrize(
    "text",
    [None, "format = ", edited(WATER, ""), edited("max = 20", "max = 7", "guard = 8", "guard = 1")],
    ids=range(4),
)
def test_a_step_that_would_spoil_the_game_is_not_undone(play, text):
    play.say("frozen")
    rows = [None if one is None else ["game_file", "", 1, {"pieces": [one]}] for one in (text, TEXT)]
    spoil(play, f"UPDATE step SET edits = {stored_step(json.dumps([rows]))}")
    play.reopen()
    assert play.table.undo() is None
    assert play.state.game.text == TEXT and "undo history" in play.table.ledger.trouble


@pytest.mark.parametrize("set_up", [{}, {"of": []}, {"of": "test", "sides": 3}])
def test_a_last_roll_that_makes_no_sense_cannot_be_followed_up(play, set_up):
    spoil(play, setting("file.last_roll", "set_up", set_up))
    play.reopen()
    with pytest.raises(Refusal, match="“Push”"):
        play.say("push")
    assert play.do(update_game, edited("2d6 + trait", "3d6 + trait"))


def test_a_campaign_that_is_damaged_at_random_is_refused_or_played(tmp_path, monkeypatch):
    outcomes = set()
    for seed in range(20):
        monkeypatch.setenv("TABLESIDE_HOME", str(tmp_path / str(seed)))
        outcomes.add(try_one([GAME_CAMPAIGN], tmp_path, seed))
    assert {"refused", "played"} <= outcomes
