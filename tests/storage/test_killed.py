"""A real process is killed while it plays."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tableside.storage import CampaignError
from tests.storage.samples import SERIAL, Hero, create, hero, log_ids, reopen, run_sql

PLAY = """
while True:
    hit(campaign)
    print(hero(campaign).health, flush=True)
"""
STOP_MIDWAY = """
connection = campaign._store._database._connection
connection.execute("PRAGMA cache_size = 1")
connection.execute("BEGIN IMMEDIATE")
connection.execute("DELETE FROM record")
connection.execute("INSERT INTO image VALUES ('large', zeroblob(1000000))")
print("midway", flush=True)
input()
"""
LOSE_THE_FILE = """
campaign.path.chmod(0o444)
hit(campaign)
print("shown", flush=True)
input()
"""


@contextmanager
def killed_afterwards(path, script):
    opening = "import sys\nfrom tests.storage.samples import *\ncampaign = reopen(sys.argv[1])\n"
    with subprocess.Popen(
        [sys.executable, "-c", opening + script, path],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        try:
            yield process.stdout
        finally:
            process.kill()
            # On Windows that ends a venv's launcher first; Python itself is gone when the pipe closes.
            process.stdout.read()


def test_every_action_that_was_shown_survives(played):
    for actions in (1, 4, 25):
        with killed_afterwards(played, PLAY) as shown:
            health = min(int(shown.readline()) for _ in range(actions))
            with pytest.raises(CampaignError, match="already open"):
                reopen(played)
        with reopen(played) as campaign:
            assert hero(campaign).health <= health
            assert len(log_ids(campaign)) == 20 - hero(campaign).health
            assert campaign.trouble == campaign.notice == ""
    assert run_sql(played, "PRAGMA integrity_check") == [("ok",)]
    with reopen(played) as campaign:
        while campaign.undo():
            pass
        assert (campaign.records(), log_ids(campaign)) == ([Hero(id="ada"), SERIAL], [])


@pytest.fixture
def half_written(played):
    size = played.stat().st_size
    with killed_afterwards(played, STOP_MIDWAY) as shown:
        assert shown.readline().strip() == b"midway"
    assert played.stat().st_size > size
    return played


def test_a_half_written_action_is_rolled_back(half_written):
    with reopen(half_written) as campaign:
        assert (hero(campaign).health, campaign.image("large"), campaign.trouble) == (17, None, "")
    assert list(half_written.parent.iterdir()) == [half_written]


def test_a_deleted_campaigns_journal_stays_out_of_a_new_one(half_written):
    half_written.unlink()
    with create(half_written) as campaign:
        assert (campaign.records(), log_ids(campaign)) == ([Hero(id="ada"), SERIAL], [])


def test_work_on_the_recovery_copy_survives(played):
    with killed_afterwards(played, LOSE_THE_FILE) as shown:
        assert shown.readline().strip() == b"shown"
    with reopen(played) as campaign, reopen(campaign.notice.partition("of its own: ")[2]) as kept:
        assert (hero(campaign).health, hero(kept).health) == (17, 16)
