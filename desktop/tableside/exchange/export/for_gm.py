"""The GM's version: every entry in full, with what the players got of it."""

from collections.abc import Iterator

from tableside.exchange.export.parts import Heading, Part, Passage, Plot, log_in_order
from tableside.i18n import _
from tableside.table.charts.resistance_chart import TrueChart
from tableside.table.core.ledger import LogReader
from tableside.table.core.log import VISIBILITIES, Entry, ResultRow
from tableside.table.core.messages import joined, say
from tableside.table.core.player_view import Card, Line
from tableside.table.core.state import Serial, State
from tableside.table.core.timeline import Scene
from tableside.table.secrecy.disclosure import NEEDS, NEEDS_AT_MOST, PICTURE, public_line
from tableside.table.stage.scenes import NOTES
from tableside.table.time.durations import time_of_day


def gm_parts(state: State, log: LogReader) -> Iterator[Part]:
    chart = TrueChart(state.game)
    for entry in log_in_order(log, state.one(Serial).last):
        if entry is None:
            yield None
            continue
        for snapshot in entry.snapshots:
            if snapshot.opens:
                yield from _plot(chart)
                chart = TrueChart(state.game)
            if snapshot.opens == "scene":
                yield Heading(snapshot.scene)
            chart.follow(int(entry.id), snapshot)
        card = _whole_card(entry)
        yield Passage(card, say(time_of_day(entry.clock)), entry.is_minor, _secrecy(entry, card))
    if notes := state.one(Scene).notes:  # Those of earlier scenes are in the log.
        yield Passage(Card(title=NOTES(), notes=(notes,)), secret=_(VISIBILITIES["gm_only"]))
    yield from _plot(chart)


def _plot(chart: TrueChart) -> Iterator[Plot]:
    if chart.moved:
        yield Plot(_("Resistances over the fight") if chart.is_fight else _("Resistances"), chart)


def _whole_line(roll: ResultRow) -> Line:
    needs = NEEDS_AT_MOST if roll.at_most else NEEDS
    return Line(
        who=roll.who or "",
        dice=roll.dice,
        bonus=roll.bonus,
        total=roll.total,
        target="" if roll.target is None else needs(target=roll.target),
        verdict=roll.verdict,
        tone=roll.tone,
    )


def _with_its_bonus(roll: ResultRow) -> ResultRow:
    """Returns a roll of damage with its bonus worked out, since only its dice and total are stored."""
    if roll.total is None:
        return roll
    return roll.but(bonus=roll.total - sum(die.face for die in roll.dice if die.kept))


def _whole_card(entry: Entry) -> Card:
    result = entry.result
    rolls = map(_with_its_bonus, result.rolls) if entry.topic == "resistance" else result.rolls
    lone = result.rolls[0] if len(result.rolls) == 1 else ResultRow()
    marks = (_("overridden") if result.overridden else "", _("corrected") if entry.corrected else "")
    return Card(
        title=result.title,
        subtitle=result.description,
        lines=tuple(map(_whole_line, rolls)),
        verdict=result.verdict or lone.verdict,
        tone=result.tone if result.verdict or not lone.verdict else lone.tone,
        notes=(*result.figures, *result.notes, result.remark, *marks, entry.flag),
        portrait=entry.card.portrait if entry.card else "",
        picture=str(result.title.args.get("picture", "")) if result.title.id == PICTURE.id else "",
    )


def _told(card: Card) -> object:
    return say(card.title), say(card.subtitle), [(line.total, bool(line.target)) for line in card.lines]


def _secrecy(entry: Entry, whole: Card) -> str:
    if entry.card is None:
        if entry.is_minor or entry.visibility == "gm_only":
            return _(VISIBILITIES["gm_only"])
        return _("Not shown to the players")
    # Even a public entry can hold an alias, or numbers that were kept back.
    if not entry.is_secret and _told(entry.card) == _told(whole):
        return ""
    saw = _("The players saw: {line}").format(line=public_line(entry.card))
    return say(joined([_(VISIBILITIES[entry.visibility]) if entry.is_secret else "", saw], ". "))
