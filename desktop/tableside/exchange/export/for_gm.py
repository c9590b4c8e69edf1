"""The GM's version: every entry in full, with what the players got of it."""

from collections.abc import Iterator

from tableside.exchange.export.parts import Heading, Part, Passage, Plot, log_in_order
from tableside.i18n import _
from tableside.table.charts.resistance_chart import TrueChart
from tableside.table.core.ledger import LogReader
from tableside.table.core.log import VISIBILITIES, Entry
from tableside.table.core.messages import Message, say
from tableside.table.core.player_view import Card
from tableside.table.core.state import Serial, State
from tableside.table.core.timeline import Scene
from tableside.table.journal.evenings import Evening, end_of
from tableside.table.journal.notes import CAMPAIGN_NOTES, CampaignNotes
from tableside.table.journal.outline import notes_of, scenes_between
from tableside.table.stage.exchanges import Told
from tableside.table.stage.log_cards import shown, told_once, whole
from tableside.table.stage.scenes import NOTES
from tableside.table.time.durations import time_of_day


def gm_parts(state: State, log: LogReader) -> Iterator[Part]:
    chart = TrueChart(state.game)
    for entry in told_once(log_in_order(log, state.one(Serial).last)):
        if entry is None:
            yield None
            continue
        for snapshot in entry.snapshots:
            if snapshot.opens:
                yield from _plot(chart)
                chart = TrueChart(state.game)
            if snapshot.opens == "scene":
                yield Heading(snapshot.scene, int(entry.id))
            chart.follow(int(entry.id), snapshot)
        yield _passage(state, entry)
    if notes := state.one(Scene).notes:  # Those of earlier scenes are in the log.
        yield _notes(NOTES(), notes)
    yield from _plot(chart)


def notes_left_open(state: State, log: LogReader, evening: Evening) -> Iterator[Part]:
    """Yields the notes of the scene in which an evening ended, where they stand in a later one."""
    if (end := end_of(state, evening)) is None:
        return
    for scene in scenes_between(log, evening.start, end):
        is_open = scene and scene.end == end and int(scene.notes_in or end) >= end
        notes = notes_of(state, log, scene) if scene and is_open else ""
        yield _notes(NOTES(), notes) if notes else None


def campaign_notes(state: State) -> Iterator[Part]:
    if text := state.one(CampaignNotes).text:
        yield Heading(say(CAMPAIGN_NOTES()))
        yield _notes(CAMPAIGN_NOTES(), text)


def _notes(title: Message, text: str) -> Passage:
    return Passage(Told("", Card(title=title, notes=(text,))), secret=_(VISIBILITIES["gm_only"]))


def _plot(chart: TrueChart) -> Iterator[Plot]:
    if chart.moved:
        yield Plot(_("Resistances over the fight") if chart.is_fight else _("Resistances"), chart)


def _passage(state: State, entry: Entry) -> Passage:
    told, result = whole(state, entry), entry.result
    marks = (_("overridden") if result.overridden else "", _("corrected") if entry.corrected else "")
    return Passage(
        told,
        time=say(time_of_day(entry.clock)),
        minor=entry.is_minor and not result.beat,
        secret=_secrecy(entry),
        seen=shown(entry),
        # Even a public entry can hold an alias, or numbers that were kept back.
        differs=bool(entry.card and (entry.is_secret or _told(entry.card) != _told(told.card))),
        remarks=(result.remark, *marks, entry.flag),
        at=int(entry.id),
    )


def _told(card: Card) -> object:
    return say(card.title), say(card.subtitle), [(line.total, bool(line.target)) for line in card.lines]


def _secrecy(entry: Entry) -> str:
    if entry.card is None:
        if entry.visibility == "gm_only" or (entry.is_minor and not entry.result.part):
            return _(VISIBILITIES["gm_only"])
        return _("Not shown to the players")
    return _(VISIBILITIES[entry.visibility]) if entry.is_secret else ""
