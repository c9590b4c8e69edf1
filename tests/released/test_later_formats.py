"""Campaigns of formats 2 and 3, each a demo that random lines have played on, open whole."""

import shutil

import pytest

from tableside import systems
from tableside.storage import CampaignFile
from tableside.table.rolls.logged import roll_of
from tests.released.samples import FOLDER, GAMES
from tests.released.test_samples import added_by_migration, whole
from tests.storage.samples import run_sql
from tests.table.play import Play


def copied(version, game, folder):
    return shutil.copyfile(FOLDER / f"format_{version}" / f"{game}.tableside", folder / "copy.tableside")


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("game", GAMES)
def test_a_sample_opens_with_its_rolls_undoes_and_redoes(game, version, tmp_path):
    path = copied(version, game, tmp_path)
    assert run_sql(path, "PRAGMA user_version") == [(version,)]
    stored = run_sql(path, "SELECT (SELECT count(*) FROM record), (SELECT count(*) FROM entry)")
    with CampaignFile.open(path, systems.find) as campaign:
        records, log, _view = opened = whole(campaign)
        added = added_by_migration(records) if version == 2 else []
        assert [(len(records) - len(added), len(log))] == stored
        state = Play(campaign.game, campaign).state
        rolls = [roll_of(state, entry) for entry in log if entry.procedure]
        assert len(rolls) > 5 and None not in rolls
        while campaign.undo():
            pass
        assert whole(campaign) != opened
        while campaign.redo():
            pass
        assert (whole(campaign), campaign.trouble) == (opened, "")


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_of_format_3_keeps_its_secrets_and_its_undone_play(game, tmp_path):
    with CampaignFile.open(copied(3, game, tmp_path), systems.find) as campaign:
        play = Play(campaign.game, campaign)
        assert play.record.endswith("Wynn rolls 2d6: Stakes the Old man · 3 4 = 7\n")
        assert "## The Old man's tomb" in play.exports["markdown"]
        assert "Waits" in play.say("live")["players"]
        assert "Spy" not in play.say("undo", "undo", "undo", "undo")["players"]
        assert "vampire" not in repr(play.seen).lower()
        play.table.jump(*campaign.way_back_to(campaign.undone_play(1)[0].id))
        assert play.last.result.description == "Takes the wrong stair"


def test_the_sample_of_two_evenings_has_its_villain_and_all_that_was_kept_for_next_week(tmp_path):
    with CampaignFile.open(copied(3, "two-evenings", tmp_path), systems.find) as campaign:
        play, opened = Play(campaign.game, campaign), whole(campaign)
        kinds = {record.KIND for record in play.state.records()}
        assert {"evening", "campaign_notes", "progress_clock", "random_table", "extra_turn"} <= kinds
        while campaign.undo():
            pass
        while campaign.redo():
            pass
        assert (whole(campaign), campaign.trouble) == (opened, "")
        report = play.say("bring back vex", "vex sting ann 4")
        assert report["people"]["Vex"]["resistances"]["physical"] == 12
        assert report["people"]["Ann"]["resistances"]["physical"] == 15
