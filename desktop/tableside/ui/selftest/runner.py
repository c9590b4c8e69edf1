"""`tableside --self-test`: plays a little of each game through the real windows, in scratch campaigns."""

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
from tableside.ui.player import Appearance
from tableside.ui.selftest.driver import Driver, Unexpected, expect
from tableside.ui.shell.app import App
from tableside.ui.shell.application import qt_application

_GM_SIZE, _PLAYER_SIZE = (1366, 700), (1280, 720)


def _save_pictures(driver: Driver, folder: Path, prefixes: list[str]) -> None:
    driver.wait_for_plot()
    for prefix in prefixes:
        for window, name in ((driver.window, "gm.png"), (driver.app.players, "player.png")):
            if not window.grab().save(str(folder / f"{prefix}{name}")):
                raise Unexpected(f"{folder / name} could not be written")


def _play(app: App, game_id: str, folder: Path) -> None:
    driver, campaign = Driver(app), campaigns.demo(game_id)
    app.play(campaign)
    driver.window.cover.hide()  # It starts covered on mirrored displays, and on Wayland.
    driver.window.showNormal()
    driver.window.resize(*_GM_SIZE)
    if not app.players.isVisible():
        driver.window.placement.set_mode("window")
        app.players.resize(*_PLAYER_SIZE)
    driver.take_the_keyboard()
    driver.window.docks.reset()
    driver.settle()
    # The hints are dismissed for all the demos at once.
    if game_id == systems.GAME_IDS[0]:
        driver.click_on("Dismiss the hints")
    script = import_module(f"tableside.ui.selftest.scripts.{systems.package_name(game_id)}")
    prefixes = [f"{game_id}-", *([""] if game_id == systems.GAME_IDS[0] else [])]
    script.play(driver, lambda: _save_pictures(driver, folder, prefixes))
    before, seen = driver.state.records(), app.players.view
    driver.press("Ctrl+Z")
    expect("undo changes something", driver.state.records() != before, True)
    driver.press("Ctrl+Y")
    expect("warnings about the file", campaign.trouble, "")
    app.close()
    app.play(campaigns.open_file(campaign.path))
    expect("the campaign after reopening is the same", driver.state.records() == before, True)
    expect("the players' view after reopening is the same", app.players.view == seen, True)


def run(folder: Path) -> int:
    qt_application()
    failures: list[str] = []
    # Qt only prints an exception that a slot raises, and carries on.
    sys.excepthook = lambda *error: failures.append("".join(traceback.format_exception(*error)))
    with TemporaryDirectory(prefix="tableside-", ignore_cleanup_errors=True) as scratch:
        os.environ["TABLESIDE_HOME"] = scratch
        app = App(Random(1))
        app.players.set_appearance(Appearance(animate=False))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for game_id in (*systems.GAME_IDS, "fifth-edition"):
                _play(app, game_id, folder)
        except (Unexpected, CampaignError, OSError) as error:
            failures.append(str(error))
        except Exception:
            failures.append(traceback.format_exc())
        finally:
            app.close()
            Driver(app).settle()
    if failures:
        print(_("The self-test failed: {reason}").format(reason=failures[0]), file=sys.stderr)
        return 1
    print(_("The self-test passed. Its pictures are in {folder}.").format(folder=folder))
    return 0
