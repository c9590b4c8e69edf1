"""The file fails while it is open."""

import os
import shutil
import sys

import pytest

from tableside.storage import CampaignError, database
from tests.storage.samples import create, hero, hit, log_ids, reopen

open_files_can_go = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps an open file in place")


def delete(campaign):
    campaign.path.unlink()


def pull_the_stick(campaign):
    shutil.rmtree(campaign.path.parent)


def replace(campaign):
    other = campaign.path.with_name("other")
    create(other).close()
    other.replace(campaign.path)


def overwrite(campaign):
    campaign.path.write_bytes(b"holiday photos" * 5000)


def cut_short(campaign):
    os.truncate(campaign.path, 0)


def protect(campaign):
    campaign.path.chmod(0o444)


def fill_the_disk(campaign):
    # SQLite reports this limit exactly as it does a full disk.
    campaign._store._database._connection.execute("PRAGMA max_page_count = 1")


def snapshot(path):
    return path.read_bytes() if path.exists() else None


@pytest.mark.parametrize("copy_works", [True, False])
@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        pytest.param(delete, "deleted", marks=open_files_can_go),
        pytest.param(pull_the_stick, "drive was removed", marks=open_files_can_go),
        pytest.param(replace, "replaced", marks=open_files_can_go),
        (overwrite, "damaged"),
        (cut_short, "damaged"),
        (protect, "read-only"),
        (fill_the_disk, "disk is full"),
    ],
)
def test_play_goes_on_and_can_be_saved_elsewhere(path, tmp_path, user_home, mishap, words, copy_works):
    if not copy_works:
        (user_home / "recovery").write_text("in the way")
    elsewhere = tmp_path / "elsewhere.tableside"
    with create(path) as campaign:
        hit(campaign, 2)
        campaign.wait_for_recovery_copy()
        mishap(campaign)
        left = snapshot(path)
        image = campaign.add_image(bytes(50_000))
        assert words in campaign.trouble
        assert campaign.only_in_memory is not copy_works
        hit(campaign, 2)
        campaign.undo()
        assert "Save As" in campaign.trouble
        past_is_lost = not copy_works and mishap in (overwrite, cut_short)
        assert ("cannot be read" in campaign.trouble) is past_is_lost
        campaign.save_as(elsewhere)
        assert (campaign.path, campaign.trouble, campaign.notice) == (elsewhere, "", "")
        campaign.redo()
    assert snapshot(path) == left
    assert not list(user_home.rglob("*unsaved*"))
    with reopen(elsewhere) as saved:
        assert (hero(saved).health, saved.image(image), saved.notice) == (16, bytes(50_000), "")
        assert len(log_ids(saved)) == (2 if past_is_lost else 4)
        while saved.undo():
            pass
        assert hero(saved).health == (18 if past_is_lost else 20)


def test_a_rival_version_with_as_many_commits_is_noticed(played, tmp_path):
    rival = shutil.copy(played, tmp_path / "rival.tableside")
    with reopen(rival) as elsewhere:
        hit(elsewhere, damage=5)
    with reopen(played) as campaign:
        hit(campaign)
        campaign.wait_for_recovery_copy()
        shutil.copyfile(rival, played)
        hit(campaign)
        assert "replaced" in campaign.trouble
        assert (hero(campaign).health, log_ids(campaign)) == (15, [5, 4, 3, 2, 1])
    assert played.read_bytes() == rival.read_bytes()


@open_files_can_go
def test_memory_takes_over_when_the_copy_fails_later(campaign, user_home):
    hit(campaign)
    delete(campaign)
    hit(campaign)
    shutil.rmtree(user_home)
    hit(campaign)
    assert "will be lost" in campaign.trouble
    assert log_ids(campaign) == [3, 2, 1]


def test_saving_from_memory_leaves_no_half_finished_copy_behind(campaign, tmp_path, user_home):
    protect(campaign)
    hit(campaign)
    fill_the_disk(campaign)
    campaign.add_image(bytes(50_000))
    assert campaign.only_in_memory
    campaign.save_as(tmp_path / "new.tableside")
    assert (campaign.notice, list(user_home.rglob("*unsaved*"))) == ("", [])


@open_files_can_go
def test_a_deleted_file_can_be_saved_under_its_own_name(campaign, path):
    delete(campaign)
    hit(campaign)
    campaign.save_as(path)
    hit(campaign)
    assert campaign.trouble == ""
    with pytest.raises(CampaignError, match="already open"):
        reopen(path)
    campaign.close()
    with reopen(path) as again:
        assert (log_ids(again), again.notice) == ([2, 1], "")


def test_a_refused_save_as_changes_nothing(campaign, path, tmp_path):
    (tmp_path / "taken").write_text("mine")
    for target in (path, tmp_path / "taken", tmp_path, tmp_path / "gone" / "file"):
        with pytest.raises(CampaignError):
            campaign.save_as(target)
    hit(campaign)
    assert (campaign.path, campaign.trouble, (tmp_path / "taken").read_text()) == (path, "", "mine")


def test_save_as_frees_the_old_file(campaign, path, tmp_path):
    campaign.save_as(tmp_path / "new.tableside")
    hit(campaign)
    with reopen(path) as old:
        assert log_ids(old) == []


def test_a_read_only_campaign_opens_under_trouble(played):
    played.chmod(0o444)
    with reopen(played) as campaign:
        assert "read-only" in campaign.trouble
        assert log_ids(campaign) == [3, 2, 1]
    with reopen(played) as campaign:
        assert campaign.notice == ""


def test_changes_made_while_the_copy_is_being_made_reach_it(path, user_home, monkeypatch):
    with create(path) as campaign:
        campaign.add_image(bytes(400_000))
    shutil.rmtree(user_home)
    monkeypatch.setattr(database, "_PAGES_PER_STEP", 1)
    with reopen(path) as campaign:
        hit(campaign, 60)
        campaign.wait_for_recovery_copy()
        overwrite(campaign)
        assert log_ids(campaign) == list(range(60, 0, -1))
        assert not campaign.only_in_memory
