"""The campaigns of release 1 stay as they are, and still open, take corrections and undo."""

import json
import zlib
from hashlib import sha256

import pytest
from PySide6.QtGui import QImage

from tableside import systems
from tableside.storage import CampaignFile, backups
from tableside.storage.contents.schema import FORMAT_VERSION
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import State
from tableside.table.dispatcher import Table
from tableside.table.rolls import correction_form
from tableside.table.rolls.harm.damage import harm_of
from tableside.table.rolls.saved_checks import SavedCheck
from tableside.table.stage.players_screen import player_view
from tests.released.samples import (
    FOLDER,
    FORMAT_1,
    GAMES,
    RANDOM_PLAY,
    copy_sample,
    listed,
    listed_for,
    open_sample,
)
from tests.storage.samples import run_sql


def whole(campaign):
    """Returns the campaign's records, its log, and what the players see."""
    state = State(campaign.game, campaign.records())
    return state.records(), campaign.entries(None, 9999), player_view(state)


def added_by_migration(records):
    """Returns the records that stand for the names which release 1 swapped, and for what it did not note."""
    return [
        one for one in records if one.KIND in ("wordings", "unseen") or (one.KIND == "mask" and ":" in one.id)
    ]


def correct(table, entry, typed):
    """Corrects an entry's first dice, or its amount of damage. No other code here calls Correct."""
    first = correction_form.correctable(table.state, entry)[0]
    table.do(correction_form.correct, entry.id, {first.key: str(typed)})


def first_value(table, entry, more=0):
    """Returns the entry's amount of damage, or its first dice, as the GM would type it with `more` added."""
    if harm := harm_of(table.state, entry):
        return harm[1].amount + more
    roll = entry.result.rolls[0]
    if roll.dice:
        return " ".join(str((die.face + more - 1) % die.sides + 1) for die in roll.dice)
    return "10" if roll.total is None else f"={roll.total + more}"


def test_no_released_file_has_changed():
    lines = (FOLDER / "format_1.sha256").read_text(encoding="utf-8").splitlines()
    kept = {name: digest for digest, name in map(str.split, lines)}
    found = {
        path.relative_to(FOLDER).as_posix(): sha256(path.read_bytes()).hexdigest()
        for path in FORMAT_1.rglob("[!.]*")
        if path.is_file()
    }
    assert found == kept, "A released file is never written again. Restore it, and mend the code instead."


@pytest.mark.parametrize("name", GAMES + RANDOM_PLAY)
def test_a_sample_opens_whole_undoes_to_its_start_and_redoes(name, tmp_path):
    path = copy_sample(name, tmp_path)
    assert run_sql(path, "PRAGMA user_version") == [(1,)]
    stored = run_sql(path, "SELECT (SELECT count(*) FROM record), (SELECT count(*) FROM entry)")
    with CampaignFile.open(path, systems.find) as campaign:
        records, log, _view = opened = whole(campaign)
        assert [(len(records) - len(added := added_by_migration(records)), len(log))] == stored
        while campaign.undo():
            pass
        assert [record for record in campaign.records() if record.UNDOABLE and record not in added] == []
        assert campaign.entries(None, 1) == []
        while campaign.redo():
            pass
        assert (whole(campaign), campaign.trouble) == (opened, "")


def every_row(path):
    """Returns the rows of each table that format 1 has, with the steps as text."""
    tables = ("campaign", "record", "entry", "step", "image")
    rows = {table: run_sql(path, f"SELECT * FROM {table} ORDER BY rowid") for table in tables}
    if run_sql(path, "PRAGMA user_version") >= [(3,)]:
        rows["step"] = [(*step, zlib.decompress(edits).decode()) for *step, edits in rows["step"]]
    return rows


@pytest.mark.parametrize("name", GAMES + RANDOM_PLAY)
def test_a_sample_is_backed_up_and_migrated_with_no_row_changed(name, tmp_path):
    path = copy_sample(name, tmp_path)
    rows = every_row(path)
    for _opening in range(2):
        with CampaignFile.open(path, systems.find) as campaign:
            assert (campaign.trouble, campaign.notice) == ("", "")
    (before,) = (backup.path for backup in backups.of(path) if "earlier-format" in backup.path.name)
    assert (run_sql(before, "PRAGMA user_version"), every_row(before)) == ([(1,)], rows)
    migrated = every_row(path)
    migrated["record"], added = (
        migrated["record"][: len(rows["record"])],
        migrated["record"][len(rows["record"]) :],
    )
    assert (run_sql(path, "PRAGMA user_version"), migrated) == ([(FORMAT_VERSION,)], rows)
    assert {row[0] for row in added} <= {"wordings", "unseen", "mask"}


@pytest.mark.parametrize("game", GAMES)
def test_every_entry_with_a_procedure_can_be_corrected(game, tmp_path):
    with open_sample(game, tmp_path) as campaign:
        table, opened = Table(systems.game(game), campaign), whole(campaign)
        entries = [entry for entry in campaign.entries(None, 9999) if entry.procedure]
        assert {entry.procedure for entry in entries} == listed_for(game, "procedures")
        for entry in entries:
            typed = first_value(table, entry, more=1)
            correct(table, entry, typed)
            after = campaign.entry(entry.id)
            now = [first_value(table, after), *(roll.total for roll in after.result.rolls[:1])]
            assert after.corrected and after.result != entry.result, f"entry {entry.id}, {entry.procedure}"
            assert str(typed).lstrip("=") in map(str, now), f"entry {entry.id}, {entry.procedure}"
            table.undo()
        assert (whole(campaign), campaign.trouble) == (opened, "")


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_has_a_saved_check_of_every_form(game, tmp_path):
    with open_sample(game, tmp_path) as campaign:
        forms = {record.form for record in campaign.records() if isinstance(record, SavedCheck)}
    assert forms == listed_for(game, "saved-check-forms")


@pytest.mark.parametrize("name", RANDOM_PLAY)
def test_a_portrait_is_still_read(name, tmp_path):
    with open_sample(name, tmp_path) as campaign:
        first = State(campaign.game, campaign.records()).all(Combatant)[0]
        assert QImage.fromData(campaign.image(first.sheet["portrait"])).width() == 8


def test_the_samples_use_every_released_kind_of_record(tmp_path_factory):
    found = set()
    for name in GAMES + RANDOM_PLAY:
        path = copy_sample(name, tmp_path_factory.mktemp("sample"))
        found |= {kind for (kind,) in run_sql(path, "SELECT kind FROM record")}
        for (edits,) in run_sql(path, "SELECT edits FROM step"):
            found |= {row[0] for pair in json.loads(edits) for row in pair if row}
    assert {kind for game, kind, _version in listed("record-kinds") if game in GAMES} <= found
