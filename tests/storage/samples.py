"""A tiny game for the storage tests."""

import sqlite3
from contextlib import closing
from typing import ClassVar

from tableside.storage import CampaignFile
from tableside.table.core.log import Entry, Result
from tableside.table.core.messages import Message
from tableside.table.core.records import Change, Edit, Record


class Hero(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "hero"

    health: int = 20


class Curtain(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "curtain"
    UNDOABLE: ClassVar[bool] = False

    down: bool = False


def record_types(game_id):
    return {"tiny": (Hero, Curtain, Entry)}[game_id]


def create(path):
    return CampaignFile.create(path, "tiny", record_types, [Hero(id="ada")])


def reopen(path):
    return CampaignFile.open(path, record_types)


def entry(number, subject="ada"):
    return Entry(id=str(number), topic="roll", subject=subject, result=Result(title=Message("hit")))


def change(*pairs, name="edit"):
    return Change(Message(name), tuple(Edit(before, after) for before, after in pairs))


def hero(campaign):
    return next(record for record in campaign.records() if record.id == "ada")


def hit(campaign, times=1, damage=1):
    """Hurt Ada and log it."""
    for _ in range(times):
        before = hero(campaign)
        newest = campaign.entries(None, 1)
        number = int(newest[0].id) + 1 if newest else 1
        after = before.but(health=before.health - damage)
        campaign.commit(change((before, after), (None, entry(number)), name=f"hit {number}"))


def log_ids(campaign):
    return [int(found.id) for found in campaign.entries(None, 100_000)]


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()
