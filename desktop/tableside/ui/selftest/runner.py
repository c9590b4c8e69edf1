"""`tableside --self-test`: a short stretch of each game, played through the real windows in scratch campaigns."""

import os
import sys
import traceback
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tableside import systems
from tableside.i18n import _
from tableside.storage import CampaignError
from tableside.ui.base import campaigns
from tableside.ui.player import Look
from tableside.ui.selftest.driver import Pilot, Unexpected, expect
from tableside.ui.shell.app import App
from tableside.ui.shell.application import qt_application

_GM_SIZE, _PLAYER_SIZE = (1366, 700), (1280, 720)


def _save_pictures(pilot: Pilot, folder: Path, prefixes: list[str]) -> None:
    pilot.wait_for_plot()
    for prefix in prefixes:
        for window, name in ((pilot.window, "gm.png"), (pilot.app.players, "player.png")):
            if not window.grab().save(str(folder / f"{prefix}{name}")):
                raise Unexpected(f"{folder / name} could not be written")


def _play(app: App, game_id: str, folder: Path) -> None:
    pilot, campaign = Pilot(app), campaigns.demo(game_id)
    app.play(campaign)
    pilot.window.showNormal()
    pilot.window.resize(*_GM_SIZE)
    if not app.players.isVisible():
        pilot.window.placement.set_mode("window")
        app.players.resize(*_PLAYER_SIZE)
    pilot.take_the_keyboard()
    pilot.window.docks.reset()
    script = import_module(f"tableside.ui.selftest.scripts.{systems.package_name(game_id)}")
    prefixes = [f"{game_id}-", *([""] if game_id == systems.GAME_IDS[0] else [])]
    script.play(pilot, lambda: _save_pictures(pilot, folder, prefixes))
    before, seen = pilot.state.records(), app.players.view
    pilot.press("Ctrl+Z")
    expect("undo changes something", pilot.state.records() != before, True)
    pilot.press("Ctrl+Y")
    expect("warnings about the file", campaign.trouble, "")
    app.close()
    app.play(campaigns.open_file(campaign.path))
    expect("the campaign after reopening is the same", pilot.state.records() == before, True)
    expect("the players' view after reopening is the same", app.players.view == seen, True)


def run(folder: Path) -> int:
    qt_application()
    failures: list[str] = []
    # Qt only prints an exception that a slot raises, and carries on.
    sys.excepthook = lambda *error: failures.append("".join(traceback.format_exception(*error)))
    with TemporaryDirectory(prefix="tableside-", ignore_cleanup_errors=True) as scratch:
        os.environ["TABLESIDE_HOME"] = scratch
        app = App(Random(1))
        app.players.set_look(Look(animate=False))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for game_id in systems.GAME_IDS:
                _play(app, game_id, folder)
        except (Unexpected, CampaignError, OSError) as error:
            failures.append(str(error))
        except Exception:
            failures.append(traceback.format_exc())
        finally:
            app.close()
            Pilot(app).settle()
    if failures:
        print(_("The self-test failed: {reason}").format(reason=failures[0]), file=sys.stderr)
        return 1
    print(_("The self-test passed. Its pictures are in {folder}.").format(folder=folder))
    return 0
