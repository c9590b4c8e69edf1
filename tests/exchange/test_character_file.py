import json
from pathlib import Path

import pytest

from tableside import systems
from tableside.exchange.character_file import (
    CharacterFileError,
    read_character,
    unused_scores,
    write_character,
)
from tableside.table.core.state import State
from tests.games import EVERY_GAME

SAMPLE = Path(__file__).with_name("characters") / "version-1.tableside-character"
STATE = State(systems.game("machines-and-sorcery"))


def changed(**keys):
    return json.dumps(json.loads(SAMPLE.read_bytes()) | keys).encode()


def test_version_1_is_read():
    contents = read_character(SAMPLE, STATE)
    one = contents.character(STATE, lambda data: data[1:4].decode())
    assert (one.name, one.counters, contents.hero, contents.real_dice) == ("Björk", {"Coins": 14}, True, True)
    assert (one.sheet["attributes"]["dexterity"], one.sheet["physical"], one.sheet["portrait"]) == (
        -1,
        18,
        "PNG",
    )


@pytest.mark.parametrize("game_id", EVERY_GAME)
def test_every_stock_figure_comes_back_unchanged(tmp_path, game_id):
    state = State(systems.game(game_id))
    for one in systems.stock(game_id):
        write_character(tmp_path / "one", state, one, {}.get)
        assert read_character(tmp_path / "one", state).character(state, None) == one.but(id="")


def test_a_file_saved_again_on_windows_reads_the_same(tmp_path):
    (tmp_path / "one").write_bytes(b"\xef\xbb\xbf" + SAMPLE.read_bytes().replace(b"\n", b"\r\n"))
    assert read_character(tmp_path / "one", STATE) == read_character(SAMPLE, STATE)


def test_an_attribute_that_the_campaign_lacks_is_named(tmp_path):
    (tmp_path / "one").write_bytes(changed(sheet={"attributes": {"own:luck": 3, "body": 1}, "portrait": "x"}))
    contents = read_character(tmp_path / "one", STATE)
    assert (list(unused_scores(STATE, contents)), "portrait" in contents.sheet) == (["own:luck"], False)


REFUSED = {
    "Update Tableside": changed(version=3, more=1),
    "for SAMSARA. Open it in a campaign of that game": changed(game="samsara"),
    "for “chess”": changed(game="chess"),
    "not a Tableside character": b"[1]",
    "not a Tableside": b'{"a":' * 100_000,
    "not UTF-8": SAMPLE.read_text("utf-8").encode("utf-16"),
    "truncated": SAMPLE.read_bytes()[:200],
    "at most 8 MB": b" " * 8_000_001,
    "no name": changed(name=" "),
    "unknown field `Hero`": changed(Hero=True),
    "Physical resistance: Type a whole number": changed(sheet={"physical": 0}),
    "no field “Physical”": changed(sheet={"Physical": 3}),
    "no field “Bonus”": changed(sheet={"gear": [{"item": "a", "skill": "b", "Bonus": 1}]}),
    "needs a list of rows": changed(sheet={"gear": 3}),
    "Counters": changed(counters={"Coins": 10**15}),
    "neither PNG nor JPEG": changed(portrait="PHN2Zz4="),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, cause):
    (tmp_path / "one").write_bytes(REFUSED[cause])
    with pytest.raises(CharacterFileError, match=cause):
        read_character(tmp_path / "one", STATE)


def test_a_missing_file_or_folder_is_named(tmp_path):
    with pytest.raises(CharacterFileError, match="“gone” cannot be opened"):
        read_character(tmp_path / "gone", STATE)
    with pytest.raises(CharacterFileError, match="“one” cannot be written"):
        write_character(tmp_path / "gone" / "one", STATE, systems.stock(STATE.game.id)[0], {}.get)
