"""A file of an older format version is backed up and migrated."""

import shutil

import pytest

from tableside.storage import backups, schema
from tests.storage.samples import find_game, hero, hit, log_ids, reopen, run_sql
from tests.storage.test_refusals import refusal

NOW = schema.FORMAT_VERSION
NOTES = "CREATE TABLE note (text TEXT)"
HEAL = """UPDATE record SET body = '{"id":"ada","health":99}' WHERE id = 'ada'"""


@pytest.fixture
def two_formats_on(played, monkeypatch):
    """Makes this a later Tableside, whose last migration is the given statements."""

    def become(*statements):
        tables = (*schema.TABLES, NOTES)
        migrations = schema.MIGRATIONS | {
            NOW: schema.Migration(schema.TABLES, (NOTES,)),
            NOW + 1: schema.Migration(tables, statements),
        }
        for name, value in {"MIGRATIONS": migrations, "TABLES": tables, "FORMAT_VERSION": NOW + 2}.items():
            monkeypatch.setattr(schema, name, value)

    return become


def test_an_older_format_is_backed_up_then_migrated(played, two_formats_on):
    two_formats_on(HEAL)
    with reopen(played) as campaign:
        hit(campaign)
        campaign.wait_for_recovery_copy()
        assert (hero(campaign).health, campaign.trouble, campaign.notice) == (98, "", "")
        played.chmod(0o444)
        hit(campaign)
        assert (log_ids(campaign), campaign.only_in_memory) == ([5, 4, 3, 2, 1], False)
    assert run_sql(played, "PRAGMA user_version") == [(NOW + 2,)]
    (before,) = (backup for backup in backups.of(played) if "earlier-format" in backup.path.name)
    with reopen(before.path) as restored:
        assert (hero(restored).health, log_ids(restored)) == (99, [3, 2, 1])
    assert run_sql(before.path, "PRAGMA user_version") == [(NOW,)]
    assert run_sql(before.path, "SELECT body FROM record WHERE id = 'ada'") == [('{"id":"ada","health":17}',)]


@pytest.mark.parametrize(
    "statement", ["DROP TABLE absent", "DROP TABLE note", "UPDATE record SET body = '1'"]
)
def test_a_migration_that_fails_leaves_the_file_untouched(played, two_formats_on, statement):
    two_formats_on(HEAL, statement)
    assert "untouched" in refusal(played)


def test_nothing_is_migrated_without_a_backup(played, two_formats_on):
    two_formats_on()
    shutil.rmtree(backups.folder())
    backups.folder().write_text("in the way")
    assert "cannot be backed up and updated" in refusal(played)


def test_a_backup_of_an_older_format_is_good_only_if_its_records_are(played, two_formats_on):
    two_formats_on()
    backup = backups.of(played)[0]
    before = backup.path.read_bytes()
    assert backups.is_good(backup, find_game)
    assert backup.path.read_bytes() == before
    run_sql(backup.path, "UPDATE record SET body = '{'")
    assert not backups.is_good(backup, find_game)


def test_every_earlier_format_has_a_migration():
    assert sorted(schema.MIGRATIONS) == list(range(1, schema.FORMAT_VERSION))
