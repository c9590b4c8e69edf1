import shutil
from typing import ClassVar

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.storage import CampaignFile
from tableside.storage.contents.schema import APPLICATION_ID
from tableside.table.core.limits import LARGEST_NUMBER
from tableside.table.core.messages import Message
from tableside.table.core.records import Record
from tableside.table.core.state import Refusal
from tests.storage.samples import (
    SERIAL,
    Curtain,
    Hero,
    Tiny,
    change,
    create,
    entry,
    hero,
    hit,
    log_ids,
    reopen,
    run_sql,
)


def test_first_records_are_outside_history(campaign, path):
    assert (campaign.path, campaign.game.id, campaign.trouble, campaign.notice) == (path, "tiny", "", "")
    assert campaign.records() == [Hero(id="ada"), SERIAL]
    assert campaign.undo_name() is campaign.redo_name() is campaign.undo() is campaign.redo() is None


def test_a_closed_campaign_is_one_marked_file(played):
    assert list(played.parent.iterdir()) == [played]
    assert run_sql(played, "PRAGMA application_id") == [(APPLICATION_ID,)]
    assert run_sql(played, "PRAGMA user_version") == [(3,)]
    assert run_sql(played, "PRAGMA journal_mode") == [("delete",)]


def test_undo_and_redo_survive_a_restart(played):
    with reopen(played) as campaign:
        assert campaign.undo_name() == Message("hit 3")
        before, after = Hero(id="ada", health=18), Hero(id="ada", health=17)
        assert campaign.undo() == change((entry(3), None), (after, before), name="hit 3")
    with reopen(played) as campaign:
        assert (campaign.records(), log_ids(campaign)) == ([before, SERIAL], [2, 1])
        assert (campaign.undo_name(), campaign.redo_name()) == (Message("hit 2"), Message("hit 3"))
        assert campaign.redo() == change((before, after), (None, entry(3)), name="hit 3")
        assert campaign.redo() is None


def test_the_next_undo_and_redo_can_be_looked_at_without_taking_them(campaign):
    assert campaign.next_undo() is campaign.next_redo() is None
    hit(campaign, 2)
    undoing = campaign.next_undo()
    assert (log_ids(campaign), campaign.next_redo()) == ([2, 1], None)
    assert campaign.undo() == undoing
    redoing = campaign.next_redo()
    assert (log_ids(campaign), redoing) == ([1], undoing.backwards())
    assert campaign.redo() == redoing


def test_the_latest_step_is_undone_without_decoding_it_again(campaign):
    campaign.commit(made := change((Hero(id="ada"), Hero(id="ada", health=3))))
    assert campaign.undo().edits[0].before is made.edits[0].after


def test_the_latest_step_is_not_undone_if_the_file_has_lost_it(campaign, path):
    hit(campaign, 1)
    run_sql(path, "UPDATE step SET edits = x'00'")
    assert campaign.undo() is None and campaign.trouble


def test_a_new_step_ends_redo(campaign):
    hit(campaign, 3)
    campaign.undo()
    campaign.undo()
    hit(campaign)
    assert campaign.redo_name() is campaign.redo() is None


def test_what_cannot_be_undone_is_saved_and_keeps_redo(played):
    with reopen(played) as campaign:
        campaign.undo()
        campaign.commit(change((None, Curtain(down=True))))
    with reopen(played) as campaign:
        assert Curtain(down=True) in campaign.records()
        assert (campaign.undo_name(), campaign.redo_name()) == (Message("hit 2"), Message("hit 3"))


def test_undo_leaves_out_what_cannot_be_undone(campaign):
    campaign.commit(change((None, Hero(id="bo")), (None, Curtain(down=True))))
    assert campaign.undo() == change((Hero(id="bo"), None))
    assert campaign.records() == [Hero(id="ada"), SERIAL, Curtain(down=True)]


def test_the_log_is_paged_by_number(campaign):
    campaign.commit(change(*((None, entry(n, "ada" if n % 2 else "bo")) for n in range(1, 13))))
    assert campaign.entries(None, 2) == [entry(12, "bo"), entry(11)]
    assert [found.id for found in campaign.entries("11", 3)] == ["10", "9", "8"]
    assert campaign.entries("1", 5) == campaign.entries(None, 0) == []
    assert campaign.entries_about("ada", "7") == [entry(9), entry(11)]
    assert len(campaign.entries_about("bo", "")) == 6
    assert campaign.records() == [Hero(id="ada"), SERIAL]


@pytest.mark.parametrize("id", ["", "2", "x", "²", "9" * 40])
def test_an_unknown_entry_is_none(campaign, id):
    hit(campaign)
    assert campaign.entry(id) is None


def test_entries_are_edited_and_removed_like_any_record(campaign):
    hit(campaign, 2)
    campaign.commit(change((entry(1), entry(1, "bo")), (entry(2), None)))
    assert (campaign.entries_about("bo", ""), campaign.entry("2")) == ([entry(1, "bo")], None)
    campaign.undo()
    assert campaign.entries_about("ada", "") == [entry(1), entry(2)]


def test_images_are_named_by_their_content(path):
    with create(path) as campaign:
        name = campaign.add_image(b"\x89PNG")
        assert campaign.add_image(b"\x89PNG") == name != campaign.add_image(b"other")
        assert campaign.undo_name() is None
    with reopen(path) as campaign:
        assert (campaign.image(name), campaign.image("none")) == (b"\x89PNG", None)


@pytest.mark.parametrize("bad", [Hero(id="cy", health="lots"), entry("first")])
def test_a_change_that_could_not_be_read_back_saves_nothing(path, bad):
    with create(path) as campaign, pytest.raises(Refusal, match=bad.KIND):
        campaign.commit(change((None, Hero(id="bo")), (None, bad)))
    with reopen(path) as campaign:
        assert (campaign.records(), campaign.undo_name()) == ([Hero(id="ada"), SERIAL], None)


class LaterHero(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "hero"
    VERSION: ClassVar[int] = 3

    wounds: tuple[int, ...]

    @classmethod
    def upgrade(cls, fields, version):
        return {"id": fields["id"], "wounds": 20 - fields["health"] if version == 1 else [fields["wounds"]]}


def test_upgrades_serve_current_and_historical_rows(played):
    with CampaignFile.open(played, lambda game_id: Tiny(LaterHero)) as campaign:
        assert campaign.records() == [LaterHero(id="ada", wounds=(3,)), SERIAL]
        campaign.undo()
        assert campaign.records() == [LaterHero(id="ada", wounds=(2,)), SERIAL]
    assert run_sql(played, "SELECT version FROM record WHERE kind = 'hero'") == [(3,)]


def test_a_folder_copied_during_play_opens_beside_the_original(campaign, path, tmp_path):
    hit(campaign, 2)
    shutil.copytree(path.parent, tmp_path / "copied", ignore=shutil.ignore_patterns("*.lock"))
    (tmp_path / "copied" / f"{path.name}.lock").touch()
    with reopen(tmp_path / "copied" / path.name) as copied:
        hit(copied)
        assert (hero(copied).health, copied.trouble, copied.notice) == (17, "", "")
    assert hero(campaign).health == 18


def test_a_closed_campaign_takes_no_change(campaign):
    campaign.close()
    with pytest.raises(ValueError, match="closed"):
        campaign.commit(change((None, Hero(id="bo"))))


MOVES = st.sampled_from(["undo", "redo", "reopen"]) | st.tuples(
    st.sampled_from(["ada", "bo", "ü\0"]), st.none() | st.integers(-LARGEST_NUMBER, LARGEST_NUMBER)
)


@settings(max_examples=25)
@given(moves=st.lists(MOVES, max_size=25))
def test_history_behaves_like_a_list_of_states(tmp_path_factory, moves):
    path = tmp_path_factory.mktemp("play") / "play.tableside"
    states, now = [{"ada": Hero(id="ada"), SERIAL.id: SERIAL}], 0
    campaign = create(path)
    try:
        for move in moves:
            if move == "undo":
                campaign.undo()
                now = max(now - 1, 0)
            elif move == "redo":
                campaign.redo()
                now = min(now + 1, len(states) - 1)
            elif move == "reopen":
                order = campaign.records()
                campaign.close()
                campaign = reopen(path)
                assert campaign.records() == order
            else:
                id, health = move
                state = dict(states[now])
                before = state.pop(id, None)
                if health is not None:
                    state[id] = Hero(id=id, health=health)
                if before or id in state:
                    campaign.commit(change((before, state.get(id))))
                    states, now = [*states[: now + 1], state], now + 1
            assert {record.id: record for record in campaign.records()} == states[now]
            assert campaign.trouble == campaign.notice == ""
    finally:
        campaign.close()
