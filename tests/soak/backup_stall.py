"""How long actions take while a long campaign is backed up: python -m tests.soak.backup_stall"""

import os
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tableside import systems
from tableside.storage import CampaignFile, recovery_copy
from tableside.table.dispatcher import Table, demo_records
from tableside.table.scenes import move_clock
from tableside.table.state import Serial

ACTIONS = 100_000
GAME = systems.game(systems.GAME_IDS[0])


def make_long(path):
    """One real action, repeated in the log and the history."""
    with CampaignFile.create(path, GAME.id, systems.record_types, demo_records(GAME)) as campaign:
        Table(GAME, campaign).do(move_clock, 60)
        last = int(campaign.entries(None, 1)[0].id)
    counting = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {ACTIONS})"
    with closing(sqlite3.connect(path)) as file:
        file.executescript(f"""
            {counting} INSERT INTO entry SELECT id + i, subject, version,
                json_set(body, '$.id', CAST(id + i AS TEXT)) FROM n, entry WHERE id = {last};
            {counting} INSERT INTO step SELECT 1 + i, name, edits FROM n, step WHERE number = 1;
            UPDATE record SET body = json_set(body, '$.last', {last + ACTIONS}) WHERE kind = '{Serial.KIND}';
            UPDATE campaign SET revision = {ACTIONS + 1}, position = {ACTIONS + 1};
        """)


def timed(table, until):
    times = []
    while not until(times):
        # The pause is timed too: it runs over if another thread keeps the interpreter.
        started = time.perf_counter()
        time.sleep(0.02)
        table.do(move_clock, 60)
        times.append((time.perf_counter() - started - 0.02) * 1000)
    times.sort()
    return f"{len(times)} actions, median {times[len(times) // 2]:.0f} ms, longest {times[-1]:.0f} ms"


with tempfile.TemporaryDirectory() as folder:
    os.environ["TABLESIDE_HOME"] = folder
    make_long(path := Path(folder, "long.tableside"))
    print(f"{path.stat().st_size / 1e6:.0f} MB")
    recovery_copy.BACKUP_SECONDS = 3
    with CampaignFile.open(path, systems.record_types) as campaign:
        table, before = Table(GAME, campaign), len(campaign.backups())
        print("Opening:", timed(table, lambda _times: len(campaign.backups()) > before))
        print("Between backups:", timed(table, lambda times: len(times) == 50))
        print("Backups in play:", timed(table, lambda _times: len(campaign.backups()) > before + 2))
