"""Finds the scenes of an evening in the log, a page at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from tableside.table.core.ledger import LogReader
from tableside.table.core.log import Entry
from tableside.table.core.state import State
from tableside.table.core.steps import Steps
from tableside.table.core.timeline import Scene
from tableside.table.stage.scenes import NOTES, NOTES_ON, begins_a_scene

PAGE = 50


class LoggedScene(NamedTuple):
    """A scene, or as much of it as lies in one evening."""

    title: str
    start: int
    end: int | None
    """Where the next begins, in the sequence of ids."""
    notes_in: str | None
    """The entry whose remark has its notes. It is empty for the present scene, and None if no entry can."""
    continued: bool = False
    """It began on an earlier evening."""


def entries_between(log: LogReader, start: int, end: int | None) -> Iterator[Entry | None]:
    """Yields the entries from `start` on and before `end`, and None after each page."""
    after = str(start - 1) if start > 1 else None
    while page := [one for one in log.entries_after(after, PAGE) if end is None or int(one.id) < end]:
        yield from page
        yield None
        after = page[-1].id


def entries_before(log: LogReader, end: int | None) -> Iterator[Entry | None]:
    """Yields the entries before `end`, the latest first, and None after each page."""
    before = None if end is None else str(end)
    while page := log.entries(before, PAGE):
        yield from page
        yield None
        before = page[-1].id


def title_opened_by(entry: Entry) -> str | None:
    """Returns the title of the scene that an entry opens, if it opens one."""
    return next((one.scene for one in entry.snapshots if one.opens == "scene"), None)


def holds_notes(entry: Entry) -> bool:
    return entry.result.title.id in (NOTES.id, NOTES_ON.id)


def is_of_the_story(entry: Entry) -> bool:
    """Returns whether an entry tells what happened, and is no turn, edit, or beginning or end of a scene."""
    return entry.topic not in ("turn", "setup") and not (holds_notes(entry) or begins_a_scene(entry))


def opening_before(log: LogReader, end: int | None) -> Steps[Entry | None]:
    """Returns the latest entry before `end` that opens a scene."""
    for entry in entries_before(log, end):
        if entry is None:
            yield
        elif title_opened_by(entry) is not None:
            return entry
    return None


def notes_of(state: State, log: LogReader, scene: LoggedScene) -> str:
    if scene.notes_in == "":
        return state.one(Scene).notes
    entry = log.entry(scene.notes_in) if scene.notes_in else None
    return entry.result.remark if entry and isinstance(entry.result.remark, str) else ""


def scenes_between(log: LogReader, start: int, end: int | None) -> Iterator[LoggedScene | None]:
    """Yields the scenes of a stretch of the log, and None now and then while it reads.

    A scene that began earlier, or never, is left out if nothing happened in it and another follows.
    """
    opening = yield from opening_before(log, start)
    begins, notes_in, has_story = start, None, False

    def scene(until: int | None, notes_in: str | None) -> LoggedScene:
        if notes_in is None and opening and begins_a_scene(opening):
            notes_in = opening.id
        title = title_opened_by(opening) if opening else ""
        continued = int(opening.id) < start if opening else start > 1
        return LoggedScene(title or "", begins, until, notes_in, continued)

    # A scene's notes are logged at its end, which may be on a later evening.
    for entry in entries_between(log, start, None):
        if entry is None:
            yield None
        elif holds_notes(entry):
            notes_in = entry.id
        elif title_opened_by(entry) is None:
            has_story = has_story or is_of_the_story(entry)
        elif end is not None and int(entry.id) >= end:
            yield scene(end, notes_in)
            return
        else:
            ended = scene(int(entry.id), notes_in)
            if has_story or (not ended.continued and (opening or notes_in)):
                yield ended
            opening, begins, notes_in, has_story = entry, int(entry.id), None, False
    yield scene(end, "")
