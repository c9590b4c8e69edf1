"""What becomes of recovery copies between one opening and the next."""

import os
import shutil
from pathlib import Path

import pytest

from tableside.storage import CampaignError, recovery_folder
from tests.storage.samples import create, hit, log_ids, reopen


def copies(home):
    return sorted((home / "recovery").glob("*.tableside"))


def log_named_in(notice):
    with reopen(Path(notice.partition("of its own: ")[2])) as kept:
        assert kept.trouble == kept.notice == ""
        return log_ids(kept)


@pytest.fixture
def behind(played):
    """A campaign whose fourth hit reached only the recovery copy."""
    played.chmod(0o444)
    with reopen(played) as campaign:
        hit(campaign)
    played.chmod(0o644)
    return played


def test_unsaved_work_is_set_aside_once(behind):
    with reopen(behind) as campaign:
        assert (log_ids(campaign), campaign.trouble) == ([3, 2, 1], "")
        hit(campaign, 5)
        assert log_named_in(campaign.notice) == [4, 3, 2, 1]
    with reopen(behind) as campaign:
        assert campaign.notice == ""


def test_unsaved_work_is_found_when_the_stick_comes_back_under_another_path(behind, tmp_path):
    with reopen(behind.rename(tmp_path / "moved.tableside")) as campaign:
        assert log_named_in(campaign.notice) == [4, 3, 2, 1]


def test_unsaved_work_outlives_a_new_campaign_of_the_same_name(behind):
    behind.unlink()
    with create(behind) as campaign:
        assert log_named_in(campaign.notice) == [4, 3, 2, 1]


def test_unsaved_work_that_cannot_be_moved_is_named_where_it_is(behind, user_home):
    (user_home / "recovered").write_text("in the way")
    with reopen(behind) as campaign:
        hit(campaign, 5)
    assert log_named_in(campaign.notice) == [4, 3, 2, 1]


def test_creating_over_a_campaign_cut_to_nothing_keeps_its_copy(played):
    os.truncate(played, 0)
    with create(played) as campaign:
        assert log_named_in(campaign.notice) == [3, 2, 1]


def test_a_copy_ahead_of_the_file_is_set_aside(played):
    older = played.read_bytes()
    with reopen(played) as campaign:
        hit(campaign)
    played.write_bytes(older)
    with reopen(played) as campaign:
        assert log_named_in(campaign.notice) == [4, 3, 2, 1]


@pytest.mark.parametrize("spoiled", [False, True])
def test_a_copy_that_is_behind_or_spoiled_is_made_afresh(played, user_home, spoiled):
    (copy,) = copies(user_home)
    older = copy.read_bytes()
    with reopen(played) as campaign:
        hit(campaign)
    copy.write_bytes(older[:5000] if spoiled else older)
    with reopen(played) as campaign:
        assert campaign.notice == ""
        campaign.wait_for_recovery_copy()
        os.truncate(played, 0)
        assert log_ids(campaign) == [4, 3, 2, 1]


def test_a_damaged_file_is_never_copied_over_a_good_copy(played, user_home):
    (copy,) = copies(user_home)
    good = copy.read_bytes()
    with reopen(played) as campaign:
        hit(campaign)
    copy.write_bytes(good)
    played.write_bytes(played.read_bytes()[:-4096] + b"\xff" * 4096)
    with reopen(played) as campaign:
        campaign.wait_for_recovery_copy()
        assert "damaged" in campaign.trouble
    assert copy.read_bytes() == good


def test_a_missing_campaign_names_its_copy_which_opens_in_a_safe_place(behind, user_home):
    shutil.rmtree(behind.parent)
    with pytest.raises(CampaignError, match="newest good backup") as caught:
        reopen(behind)
    with reopen(Path(str(caught.value).partition("opened at ")[2])) as campaign:
        assert log_ids(campaign) == [4, 3, 2, 1]
        assert campaign.path.parent == user_home / "recovered"
        assert str(campaign.path) in campaign.notice


def test_old_copies_go_unless_they_hold_unsaved_work(behind, user_home, tmp_path):
    create(tmp_path / "old.tableside").close()
    for copy in copies(user_home):
        os.utime(copy, (0, 0))
    create(tmp_path / "new.tableside").close()
    assert {copy.name.partition(".")[0] for copy in copies(user_home)} == {behind.stem, "new"}


def test_only_so_many_copies_are_kept_besides_those_in_use(campaign, user_home, tmp_path, monkeypatch):
    campaign.wait_for_recovery_copy()
    monkeypatch.setattr(recovery_folder, "KEPT_COPIES", 2)
    for age, name in enumerate("abcd"):
        for copy in copies(user_home):
            os.utime(copy, (copy.stat().st_mtime - 60 - age,) * 2)
        create(tmp_path / f"{name}.tableside").close()
    assert {copy.name.partition(".")[0] for copy in copies(user_home)} == {campaign.path.stem, "c", "d"}
