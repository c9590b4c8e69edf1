import shutil
import threading
import time
from pathlib import Path

import pytest

from tableside.storage import Backup, CampaignError, CampaignFile, backups, recovery_copy
from tableside.storage.backups import last_action
from tests.storage.samples import create, find_game, hero, hit, log_ids, reopen, run_sql

HOUR, DAY = 3600, 86400


def last_actions(path):
    return [last_action(backup).id for backup in backups.of(path)]


def play_again(path, times=1):
    for _ in range(times):
        with reopen(path) as campaign:
            hit(campaign)


def test_closing_backs_up_only_what_is_new(played):
    reopen(played).close()
    assert last_actions(played) == ["hit 3"]
    play_again(played)
    assert last_actions(played) == ["hit 4", "hit 3"]


def test_opening_backs_up_a_file_that_was_played_elsewhere(played, user_home):
    shutil.rmtree(user_home)
    with reopen(played) as campaign:
        campaign.wait_for_recovery_copy()
        assert last_actions(played) == ["hit 3"]


def test_play_is_backed_up_off_the_main_thread_and_idleness_sets_no_timer(path, monkeypatch):
    monkeypatch.setattr(recovery_copy, "BACKUP_SECONDS", 0.01)
    with create(path) as campaign:
        campaign.wait_for_recovery_copy()
        waiting, idle = campaign._store._recovery._waiting, threading.Event()
        get = waiting.get

        def watched(timeout):
            if timeout is None and campaign._store._recovery._database.head.revision:
                idle.set()
            return get(timeout=timeout)

        waiting.get = watched
        hit(campaign)
        assert idle.wait(30)
        assert last_actions(path) == ["hit 1"]


def test_a_damaged_file_is_not_backed_up(played, user_home):
    before = {backup: backup.path.read_bytes() for backup in backups.of(played)}
    shutil.rmtree(user_home / "recovery")
    run_sql(played, "UPDATE campaign SET revision = 9")
    played.write_bytes(played.read_bytes()[:-4096] + b"\xff" * 4096)
    reopen(played).close()
    assert {backup: backup.path.read_bytes() for backup in backups.of(played)} == before != {}


def test_a_backup_that_fails_costs_nothing_else(path):
    backups.folder().write_text("in the way")
    with create(path) as campaign:
        hit(campaign)
    with reopen(path) as campaign:
        assert (log_ids(campaign), campaign.trouble, campaign.backups()) == ([1], "", [])


def test_the_offer_passes_over_backups_that_are_damaged(played, user_home):
    play_again(played, 2)
    shutil.rmtree(user_home / "recovery")
    cut, invalid, good = backups.of(played)
    cut.path.write_bytes(cut.path.read_bytes()[:5000])
    run_sql(invalid.path, "UPDATE record SET body = '{'")
    played.write_bytes(b"holiday photos")
    with pytest.raises(CampaignError) as caught:
        reopen(played)
    assert str(caught.value).endswith(f"backup, from {good.date}, can be opened at {good.path}")
    with pytest.raises(CampaignError, match="Choose an earlier one"):
        CampaignFile.restore(invalid, played.parent, find_game)


def test_restoring_changes_neither_the_campaign_nor_the_backup(played):
    play_again(played)
    older = backups.of(played)[1]
    before = played.read_bytes(), older.path.read_bytes()
    with CampaignFile.restore(older, played.parent, find_game) as first, reopen(older.path) as second:
        hit(second, damage=10)
        with CampaignFile.restore(older, played.parent, find_game) as third:
            assert [hero(each).health for each in (first, second, third)] == [17, 7, 17]
            assert len({played, first.path, second.path, third.path}) == 4
    assert (played.read_bytes(), older.path.read_bytes()) == before


def test_backups_follow_a_campaign_that_was_moved(played, tmp_path):
    (earlier,) = backups.of(played)
    with reopen(played.rename(tmp_path / "moved.tableside")) as campaign:
        assert earlier in campaign.backups()


def test_a_copy_is_saved_and_play_stays(campaign, path, tmp_path):
    hit(campaign)
    campaign.save_copy(tmp_path / "copy.tableside")
    hit(campaign)
    for taken in (path, tmp_path / "copy.tableside"):
        with pytest.raises(CampaignError, match="already exists"):
            campaign.save_copy(taken)
    with reopen(tmp_path / "copy.tableside") as copy:
        assert (campaign.path, log_ids(campaign), log_ids(copy)) == (path, [2, 1], [1])


def test_a_file_that_is_closing_in_the_background_can_be_opened_at_once(played):
    campaign = reopen(played)
    hit(campaign)
    campaign.close_in_background()
    with reopen(played):
        assert last_actions(played) == ["hit 4", "hit 3"]


def kept_of(moments, size=1):
    kept = [Backup(-1, Path("first.earlier-format.tableside"))]
    for moment in moments:
        kept.insert(0, Backup(moment, Path(f"{moment}.tableside")))
        dropped = backups.surplus(kept, lambda _path: size)
        kept = [backup for backup in kept if backup not in dropped]
    assert kept.pop().taken == -1
    return [moments[-1] - backup.taken for backup in kept]


def test_two_years_of_weekly_evenings_thin_out():
    ages = kept_of([week * 7 * DAY + minutes * 60 for week in range(104) for minutes in range(0, 240, 10)])
    assert ages[:6] == [minutes * 60 for minutes in range(0, 60, 10)]
    assert [age // HOUR for age in ages[6:9]] == [1, 2, 3]
    assert [age // (7 * DAY) for age in ages[9:18]] == list(range(1, 10))
    assert ages[-1] > 600 * DAY
    assert len(ages) < 30


def test_large_backups_are_thinned_to_the_newest():
    assert len(kept_of([day * DAY for day in range(14)], backups.MOST_BYTES // 8)) == 8
    assert len(kept_of([day * DAY for day in range(14)], backups.MOST_BYTES)) == backups.ALWAYS_KEPT


def test_thinning_reaches_the_disk(played, monkeypatch):
    moments = iter(range(1_800_000_000, 1_800_001_000))
    monkeypatch.setattr(time, "time", lambda: next(moments))
    play_again(played, 9)
    assert last_actions(played)[:6] == [f"hit {number}" for number in range(12, 6, -1)]
    assert len(backups.of(played)) <= 7
