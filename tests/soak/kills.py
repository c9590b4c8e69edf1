"""Kills the app while random keys are pressed in the GM's window, then checks what is on disk."""

import gc
import hashlib
import multiprocessing
import os
import pkgutil
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from random import Random
from typing import NamedTuple

import msgspec
from PySide6.QtCore import qInstallMessageHandler

from tableside import dice, systems, ui
from tableside.storage import CampaignFile, recovery_copy
from tableside.storage.database import journal_of
from tableside.table.dispatcher import demo_records
from tableside.ui.base import campaigns
from tableside.ui.shell.app import App
from tableside.ui.shell.application import qt_application
from tests.e2e.gm import Gm
from tests.games import EVERY_GAME
from tests.storage.samples import run_sql

# A fork has everything imported already, which makes a start far cheaper.
PROCESSES = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
KILLS_PER_CAMPAIGN = 25
PATIENCE = 120
MOMENTS = {"starting": 1, "playing": 4, "saving": 4, "closing": 1}
HABITS = (
    *[("Return",)] * 4,
    *[("N",)] * 3,
    ("1", "2", "Return"),
    ("5", "Return"),
    ("D", "2", "Return"),
    ("T", "Return"),
    ("R", "Return"),
    ("A", "R", "A", "T", "Return"),
    ("F",),
    ("Down",),
    ("Ctrl+Z",),
    ("Ctrl+Z", "Ctrl+Y"),
)


class Shown(NamedTuple):
    revision: int
    position: int
    undoable: str
    rest: str


def shown_by(campaign, records):
    def digest(some):
        rows = sorted(msgspec.json.encode([each.KIND, each], order="sorted") for each in some)
        return hashlib.sha256(b"".join(rows)).hexdigest()

    head, everything = campaign._store.head, [*records, *campaign.entries(None, 20)]
    parts = (digest(each for each in everything if each.UNDOABLE is wanted) for wanted in (True, False))
    return Shown(head.revision, head.position, *parts)


def play(path, seed, actions_before_quitting, witness):
    """The process that is killed. It reports each change just before the first view hears of it."""
    qInstallMessageHandler(lambda *_message: None)
    recovery_copy.BACKUP_SECONDS = 0.05  # So that kills also land in backups.
    qt_application()
    gm, rng, reported = Gm(App(Random(seed))), Random(seed), []
    campaign = campaigns.open_file(path)
    gm.app.play(campaign)
    table = gm.window.desk.table

    def report(change):
        reported.append(change)
        witness.send(shown_by(campaign, table.state.records()))

    table.listeners.insert(0, report)
    gm.take_the_keyboard()
    while actions_before_quitting is None or len(reported) < actions_before_quitting:
        gm.press(*rng.choice(HABITS), "Escape")
    witness.send(None)
    gm.press("Ctrl+Q")
    time.sleep(PATIENCE)


def kill_once(path, rng, moment, target):
    """Returns all that was shown."""
    reports, witness = PROCESSES.Pipe(duplex=False)
    actions, shown = rng.randint(1, 5), []
    arguments = (path, rng.random(), actions if moment == "closing" else None, witness)
    process = PROCESSES.Process(target=target, args=arguments)
    process.start()
    witness.close()
    try:
        while moment != "starting" and (None not in shown if moment == "closing" else len(shown) < actions):
            assert reports.poll(PATIENCE), "the app hangs"
            shown.append(reports.recv())
        deadline = time.monotonic() + 2
        while moment == "saving" and not journal_of(path).exists() and time.monotonic() < deadline:
            time.sleep(0.0003)
        time.sleep(rng.uniform(0, {"starting": 0.3, "saving": 0.003}.get(moment, 0.08)))
        assert process.is_alive(), "the app ended by itself"
    finally:
        process.kill()
        process.join()
    with reports:
        try:
            while reports.poll():
                shown.append(reports.recv())
        except (EOFError, OSError):
            pass
    return [each for each in shown if each]


def check(path, shown, tally):
    """Returns what the campaign now holds."""
    tally["kills inside a write"] += journal_of(path).exists()
    with campaigns.open_file(path) as campaign:
        assert (campaign.trouble, campaign.notice) == ("", "")
        found = shown_by(campaign, campaign.records())
        if found.revision == shown.revision + 1:
            tally["kills between saving and showing"] += 1
            if found.position != shown.position:
                assert campaign.undo() if found.position > shown.position else campaign.redo()
            found = shown_by(campaign, campaign.records())
            assert found.undoable == shown.undoable, "an action that was shown is lost"
        else:
            assert found == shown, f"an action that was shown is lost: {shown} became {found}"
    assert run_sql(path, "PRAGMA integrity_check") == [("ok",)]
    return found


def check_history_and_backups(path, start):
    with campaigns.open_file(path) as campaign:
        while campaign.undo():
            pass
        assert shown_by(campaign, campaign.records()).undoable == start.undoable
        assert campaign.trouble == ""
    for backup in campaign.backups():
        assert run_sql(backup.path, "PRAGMA integrity_check") == [("ok",)]


def kill_campaign(folder, number, kills, seed, target=play):
    rng, tally = Random(f"{seed} {number}"), Counter()
    game = systems.game(EVERY_GAME[number % len(EVERY_GAME)])
    path = folder / f"{number}.tableside"
    with CampaignFile.create(path, game, demo_records(game)) as campaign:
        start = latest = shown_by(campaign, campaign.records())
    for moment in rng.choices(list(MOMENTS), list(MOMENTS.values()), k=kills):
        shown = kill_once(path, rng, moment, target)
        tally.update({"kills": 1, "actions shown": len(shown)})
        latest = check(path, [latest, *shown][-1], tally)
    check_history_and_backups(path, start)
    return tally


def _warm_up():
    for module in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        import_module(module.name)
    import_module("pyqtgraph")
    dice.parse("4d6kh3")
    gc.freeze()


def soak(folder, kills=1000, seed=0):
    """Yields the tally so far, after each campaign."""
    os.environ["TABLESIDE_HOME"] = str(folder / "home")
    _warm_up()
    each, tally = min(KILLS_PER_CAMPAIGN, -(-kills // len(EVERY_GAME))), Counter()
    with ProcessPoolExecutor(2, PROCESSES) as pool:
        runs = [
            pool.submit(kill_campaign, folder, number, min(each, kills - done), seed)
            for number, done in enumerate(range(0, kills, each))
        ]
        try:
            for run in runs:
                tally.update(run.result())
                yield tally
        finally:
            pool.shutdown(cancel_futures=True)
