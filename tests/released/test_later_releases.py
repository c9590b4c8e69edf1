"""What each release from 0.2.0 on has written, in its own folder, still opens whole."""

import json
import shutil

import pytest
from PySide6.QtCore import QEvent

from tableside import __version__, systems
from tableside.exchange import character_file
from tableside.paths import user_folder
from tableside.storage import CampaignFile
from tableside.storage.contents.schema import FORMAT_VERSION
from tableside.table.core.state import State
from tableside.table.rolls.logged import roll_of
from tableside.ui.base import campaigns
from tableside.ui.base.strokes import parsed
from tableside.ui.shell.app import App
from tests.released.samples import FOLDER, GAMES, RELEASES
from tests.released.test_samples import whole
from tests.storage.samples import run_sql
from tests.table.play import Play


def for_each(pattern):
    paths = sorted(path for release in RELEASES for path in release.glob(pattern))
    return pytest.mark.parametrize("sample", paths, ids=[f"{one.parent.name}/{one.stem}" for one in paths])


def test_this_version_has_samples_in_the_formats_that_it_writes(tmp_path):
    folder = FOLDER / f"release_{__version__}"
    assert folder in RELEASES, "Run python -m tests.released.keep."
    campaign = shutil.copy(folder / f"{GAMES[0]}.tableside", tmp_path)
    assert run_sql(campaign, "PRAGMA user_version") == [(FORMAT_VERSION,)]
    character = json.loads((folder / f"{GAMES[0]}.tableside-character").read_bytes())
    assert character["version"] == character_file.VERSION


@for_each("*.tableside")
def test_a_campaign_opens_with_its_rolls_undoes_redoes_and_plays_on(sample, tmp_path):
    path = shutil.copyfile(sample, tmp_path / sample.name)
    stored = run_sql(path, "SELECT (SELECT count(*) FROM record), (SELECT count(*) FROM entry)")
    with CampaignFile.open(path, systems.find) as campaign:
        records, log, _view = whole(campaign)
        assert [(len(records), len(log))] == stored
        state = Play(campaign.game, campaign).state
        rolls = [roll_of(state, one) for one in log if one.procedure and state.game.can_judge(one)]
        assert len(rolls) > 5 and None not in rolls
        assert campaign.redo()
        while campaign.redo():
            pass
        played = whole(campaign)
        while campaign.undo():
            pass
        assert campaign.entries(None, 1) == []
        while campaign.redo():
            pass
        assert (whole(campaign), campaign.trouble) == (played, "")
        assert Play(campaign.game, campaign).say("2d6 3 4")["total"] == 7


@for_each("*.tableside-character")
def test_a_character_file_is_read_with_all_of_its_sheet(sample):
    state, stored = State(systems.game(sample.stem)), json.loads(sample.read_bytes())
    one = character_file.read_character(sample, state).character(state, None)
    assert (one.name, json.loads(json.dumps(one.sheet))) == (stored["name"], stored["sheet"])


@for_each("settings.ini")
def test_the_settings_reopen_the_campaign_with_the_same_looks_and_keys(sample, qapp):
    campaigns.create("Evening", GAMES[0]).close()
    shutil.copy(sample, user_folder())
    app = App()
    try:
        app.start()
        qapp.processEvents()
        commands = app.window.desk.commands
        ticked = [commands[id].checked() for id in ("theme_light", "players/theme", "players/animate")]
        assert (app.campaign.path.stem, ticked) == ("Evening", [True, True, False])
        assert commands.keymap.owners[parsed("F11")] == "next_turn"
    finally:
        app.close()
        app.players.deleteLater()
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
