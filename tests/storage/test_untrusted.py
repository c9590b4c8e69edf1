"""A stranger's file is refused with its cause, and play cannot make a file that would be."""

import json
import shutil
import sqlite3
import tracemalloc
import zlib
from contextlib import closing

import pytest

from tableside import systems
from tableside.storage import CampaignError, CampaignFile
from tableside.storage.database import Database
from tableside.table.core import limits
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import JOINED, Message, say
from tableside.table.core.records import Attached
from tableside.table.core.state import Refusal
from tableside.table.dispatcher import record_types
from tableside.table.people import chains, lineup, sheets
from tableside.table.people.chains import Chain, Link
from tableside.table.soundness import Soundness
from tableside.table.stage import modes, scenes
from tableside.table.time import turns
from tests.fuzz.campaigns import open_file, played
from tests.games import EVERY_GAME
from tests.storage.samples import run_sql, stored_step
from tests.table.play import Play

GAME = systems.game("machines-and-sorcery")


def link(id, parent, owner="90"):
    body = json.dumps({"id": id, "owner": owner, "parent": parent})
    return f"INSERT INTO record VALUES ('link', '{id}', 1, '{body}')"


def setting(kind, place, value):
    body = f"json_set(body, '$.{place}', json('{json.dumps(value)}'))"
    return f"UPDATE record SET body = {body} WHERE kind = '{kind}'"


def rule(key, value):
    return f"INSERT INTO record VALUES ('house_rules', '', 1, '{json.dumps({'values': {key: value}})}')"


CHAIN = (
    setting("serial", "last", 99)
    + """; INSERT INTO record VALUES ('chain', '90', 1, '{"id":"90","root":"2"}')"""
)
NESTED = json.loads("[" * 41 + "]" * 41)
DAMAGE = {
    "Physical resistance: This is the wrong kind": setting("combatant", "sheet.physical", "12"),
    "Physical resistance: Type a whole number": setting("combatant", "sheet.physical", 0),
    "Skills: This needs a number": setting("combatant", "sheet.skills", "Knives 4"),
    "Special gear: Item: This needs text": setting("combatant", "sheet.gear", [{"bonus": 1}]),
    "its sheet lacks 'physical'": setting("combatant", "sheet", {}),
    "Turn timer: Type a whole number": rule("timer_seconds", 10**10),
    "no house rule “luck”": rule("luck", 1),
    "order: it names combatant “77”": setting("order", "ids", ["77"]),
    "each combatant once": "DELETE FROM record WHERE kind = 'order'",
    "turn: it names combatant “77”": setting("turn", "active", "77"),
    "wounds 1: it belongs to another": setting("wounds", "owner", "77"),
    "never given out": setting("serial", "last", 0),
    "link 91: it names chain “8”": f"{CHAIN}; {link('91', '', owner='8')}",
    "not before it in its chain": f"{CHAIN}; {link('91', '92')}; {link('92', '91')}",
    "ms.blow: an attack has none": f"{CHAIN}; {setting('chain', 'victims', ['1'])}",
    "came after it": setting("shown", "parent", "999"),
    "person: id": setting("shown", "card.title", {"id": "person"}),
    "a number is beyond": setting("combatant", "number", 10**13),
    "longer than 50,000": setting("combatant", "name", "x" * 50_001),
    "nested more than 40": setting("combatant", "sheet.odd", NESTED),
    "more than 100,000 values": setting("combatant", "sheet.odd", [0] * 100_000),
}


@pytest.fixture
def play(path):
    play = Play(GAME, CampaignFile.create(path, GAME), lambda: open_file(path))
    play.hurt(play.add("Ada", hero=True), 1)
    play.next()
    yield play
    play.table.ledger.close()


def spoil(play, script):
    play.table.ledger.close()
    with closing(sqlite3.connect(play.table.ledger.path)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_record_refuses_the_file_with_its_cause(play, path, cause):
    spoil(play, DAMAGE[cause])
    before = path.read_bytes()
    with pytest.raises(CampaignError) as refused:
        open_file(path)
    assert cause in str(refused.value) and refused.value.copy_would_help
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "script",
    [
        "ALTER TABLE record RENAME TO kept; CREATE VIEW record AS SELECT * FROM kept",
        "CREATE TRIGGER wipe AFTER INSERT ON step BEGIN DELETE FROM entry; END",
        "DROP TABLE image; CREATE TABLE image (name TEXT, data BLOB AS (zeroblob(900000000)))",
    ],
)
def test_a_strangers_sql_is_never_run(play, path, script):
    spoil(play, script)
    with pytest.raises(CampaignError, match="is damaged"):
        open_file(path)


@pytest.mark.parametrize(
    "edits",
    [
        [[None, ["combatant", "1", 1, {"id": "1", "name": "Ada"}]]],
        [[["turn", "", 1, {"active": "77"}], ["turn", "", 1, {}]]],
        [[["serial", "", 1, {"last": 0}], ["serial", "", 1, {}]]],
        [[["scene", "", 1, {}], ["order", "", 1, {}]]],
        [[["screen", "", 1, {}], ["screen", "", 1, {"mode": "curtain"}]]],
    ],
)
def test_a_step_that_would_spoil_the_state_is_not_undone(play, edits):
    spoil(play, f"UPDATE step SET edits = {stored_step(json.dumps(edits))}")
    before = play.state.records()
    play.reopen()
    assert play.table.undo() is None
    assert play.state.records() == before and "damaged" in play.table.ledger.trouble
    play.next()
    play.reopen()
    assert play.turn.lap == 2


@pytest.mark.parametrize("stored", ["'[]'", "NULL", "7", "x''", "substr(edits, 1, length(edits) - 2)"])
def test_a_step_that_does_not_inflate_is_not_undone(play, stored):
    spoil(play, f"UPDATE step SET edits = {stored}")
    play.reopen()
    assert play.table.undo() is None and "damaged" in play.table.ledger.trouble


def test_a_step_is_never_inflated_past_the_limit(play, monkeypatch):
    spoil(play, f"UPDATE step SET edits = x'{zlib.compress(b'[]' + b' ' * 20_000_000, 1).hex()}'")
    play.reopen()
    monkeypatch.setattr(limits, "STATE_MEGABYTES", 1)
    tracemalloc.start()
    try:
        assert play.table.undo() is None
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("inputs", [{}, {"track": "physical", "amount": "1"}, {"track": "luck", "amount": 1}])
def test_an_entry_with_unusable_inputs_is_left_out_under_a_warning(play, inputs):
    id = play.hurt("1", 1)
    spoil(
        play,
        f"UPDATE entry SET body = json_set(body, '$.inputs', json('{json.dumps(inputs)}')) WHERE id = {id}",
    )
    play.reopen()
    assert play.entry(id) is None and "damaged" in play.table.ledger.trouble


def test_a_log_of_nothing_but_damage_is_not_read_to_its_end(play, monkeypatch):
    numbers = "WITH RECURSIVE n(i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < 50000)"
    spoil(play, f"{numbers} INSERT INTO entry SELECT i, '', 1, 'x' FROM n")
    queries, read = [], Database.read
    monkeypatch.setattr(Database, "read", lambda *args: queries.append(args[1]) or read(*args))
    play.reopen()
    assert not [query for query in queries if "entry" in query or "step" in query]
    assert play.table.ledger.entries(None, 1) == [] and len(queries) < 300


def test_an_oversized_image_is_neither_kept_nor_read(play, path):
    too_many = limits.IMAGE_MEGABYTES * 10**6 + 1
    with pytest.raises(Refusal, match="at most 20 MB"):
        play.table.ledger.add_image(bytes(too_many))
    spoil(play, f"INSERT INTO image VALUES ('huge', zeroblob({too_many}))")
    play.reopen()
    assert play.table.ledger.image("huge") is None and "damaged" in play.table.ledger.trouble


def test_messages_from_a_file_cannot_multiply():
    repeating = parts = "ha"
    for _ in range(12):
        repeating = Message("{a}" * 10, {"a": repeating})
        parts = JOINED(parts=("a",) * 10, separator=parts)
    assert say(repeating) == "{a}" * 10 and len(say(parts)) < 100


@pytest.mark.parametrize(
    ("cause", "action", "args"),
    [
        ("longer than 50,000", lineup.rename, ("1", "x" * 50_001)),
        ("broken character", lineup.rename, ("1", "\ud800")),
        ("a number is beyond", scenes.move_clock, (limits.LARGEST_NUMBER,)),
        ("a number is beyond", sheets.count, ("1", "Coins", 10**30)),
        ("Armour", sheets.edit_sheet, ("1", "armour", 10)),
    ],
)
def test_an_action_past_a_limit_is_refused_and_changes_nothing(play, cause, action, args):
    before = play.state.records()
    with pytest.raises(Refusal, match=cause):
        play.do(action, *args)
    play.reopen()
    assert play.state.records() == before


def test_the_longest_chain_can_be_walked(play):
    def lengthen(draft, count):
        for _ in range(count):
            parent = draft.all(Link)[-1].id if draft.all(Link) else ""
            draft.put(Link(id=draft.new_id(), owner=draft.all(Chain)[0].id, parent=parent))
        return Message("lengthened")

    play.do(chains.start_event, "A bang")
    play.do(lengthen, limits.MOST_LINKS)
    with pytest.raises(Refusal, match="more than 300"):
        play.do(lengthen, 1)
    play.reopen()
    assert max(depth for depth, _ in chains.depth_first(play.state.all(Link))) == limits.MOST_LINKS


def test_a_crowd_with_long_names_plays_and_reopens(play):
    crowd = play.add("ä" * 5000, 100, alias="b" * 5000)
    play.fight()
    play.do(modes.set_mode, "curtain")
    play.do(lineup.set_hidden, crowd, True)
    play.do(turns.end_fight)
    play.reopen()
    assert len(play.state.all(Combatant)[-1].name) == 5000


@pytest.mark.parametrize("game_id", systems.GAME_IDS)
@pytest.mark.parametrize("seed", [None, 5])
def test_whatever_is_played_passes_every_check(tmp_path, game_id, seed):
    with open_file(played(tmp_path / "played.tableside", game_id, seed, steps=30)) as campaign:
        ((count,),) = run_sql(shutil.copy(campaign.path, tmp_path / "copy"), "SELECT count(*) FROM entry")
        assert len(campaign.entries(None, 10**6)) == count
        for step in (campaign.undo, campaign.redo):
            while step():
                pass
        assert (campaign.redo_name(), campaign.trouble) == (None, "")


@pytest.mark.parametrize("game_id", EVERY_GAME)
def test_declared_references_name_real_fields_and_kinds(game_id):
    kinds = record_types(systems.game(game_id))
    Soundness(kinds)
    assert all(hasattr(kind, field) for kind in kinds for field in kind.REFERENCES)
    assert all(kind.OWNERS for kind in kinds if issubclass(kind, Attached))


def test_a_damaged_index_is_refused_before_play_can_double_a_record(play, path):
    play.table.ledger.close()
    with closing(sqlite3.connect(path)) as file:
        [(page,)] = file.execute("SELECT rootpage FROM sqlite_master WHERE name LIKE '%autoindex_record%'")
        [(size,)] = file.execute("PRAGMA page_size")
    data = bytearray(path.read_bytes())
    at = data.index(b"wounds", (page - 1) * size, page * size)
    data[at : at + 6] = b"woundz"
    path.write_bytes(data)
    with pytest.raises(CampaignError, match="damaged"):
        open_file(path)
    assert path.read_bytes() == data
