"""Resistances over a stretch of play, ready to be drawn: a row for each person, a step for each change."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from tableside.table.core.game import Game
from tableside.table.core.messages import number, say
from tableside.table.core.player_view import Meter
from tableside.table.core.snapshots import Reading, Snapshot

_MOST_POINTS = 600
_MOST_ROUNDS = 40
_WORD_FILLS = {"well": 1.0, "hurt": 2 / 3, "grave": 1 / 3, "down": 0.0}


class Point(NamedTuple):
    step: int
    fill: float | None
    """How full the resistance is, or None where the line breaks off."""
    full: int = 0
    """The number that a fill of 1 stands for."""
    words: str = ""

    @property
    def label(self) -> str:
        if self.full and self.fill is not None:
            return f"{number(round(self.fill * self.full))} / {self.full}"
        return self.words


class Span(NamedTuple):
    """A level part of a line. All three numbers are from 0 to 1."""

    start: float
    end: float
    height: float
    label: str

    @property
    def brief(self) -> str:
        return self.label.partition(" / ")[0]


class Row(Struct):
    name: str
    hero: bool = True
    hidden: bool = False
    lines: dict[str, list[Point]] = {}
    """The person's lines, by the resistance's name."""

    @property
    def moved(self) -> bool:
        return any(len({point.fill for point in line} - {None}) > 1 for line in self.lines.values())

    def last_label(self, column: str) -> str:
        return next((one.label for one in reversed(self.lines.get(column, ())) if one.fill is not None), "")


class Chart:
    def __init__(self) -> None:
        self.rows: dict[str, Row] = {}
        self.steps = 0
        self.rounds: list[tuple[int, int]] = []
        """The first step of each round in which something changed, and that round."""

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows.values() for column in row.lines))

    @property
    def moved(self) -> bool:
        return any(row.moved for row in self.rows.values())

    def party_first(self) -> list[Row]:
        return sorted(self.rows.values(), key=lambda row: not row.hero)

    def place(self, step: int) -> float:
        return min(step / (self.steps + 1), 1.0)

    def round_places(self) -> list[float]:
        return [self.place(step) for step, _round in self.rounds[:: len(self.rounds) // _MOST_ROUNDS + 1]]

    def round_labels(self, width_of: Callable[[str], float]) -> Iterator[tuple[float, str]]:
        """Yields the place and label of each round that there is room for."""
        free = 0.0
        for step, count in self.rounds:
            label = number(count)
            if free <= (place := self.place(step)) <= 1 - width_of(label) / 2:
                free = place + width_of(label)
                yield place, label

    def runs(self, row: Row, column: str) -> Iterator[list[Span]]:
        """Yields the unbroken parts of a line."""
        line, run = row.lines.get(column, []), []
        ends = [*(point.step for point in line[1:]), self.steps + 1]
        for point, end in zip(line, ends, strict=False):
            if point.fill is not None:
                height = min(max(point.fill, 0.0), 1.0)
                run.append(Span(self.place(point.step), self.place(end), height, point.label))
            elif run:
                yield run
                run = []
        if run:
            yield run

    def _plot(self, changes: Sequence[tuple[Row, Mapping[str, Point]]]) -> bool:
        """Adds points to the lines, and returns whether that took a step. Coming and going take none."""
        stepped = any(
            line[-1].fill not in (None, point.fill)
            for row, points in changes
            for column, point in points.items()
            if (line := row.lines.get(column))
        )
        self.steps += stepped
        for row, points in changes:
            for column, line in row.lines.items():
                if column not in points and line[-1].fill is not None:
                    line.append(Point(self.steps + 1, None))
            for column, point in points.items():
                self._extend(row.lines.setdefault(column, []), point._replace(step=self.steps))
        return stepped

    def _extend(self, line: list[Point], point: Point) -> None:
        while line and line[-1].step >= point.step:
            line.pop()
        if line and line[-1].fill == point.fill:
            point = point._replace(step=line.pop().step)
        if len(line) >= _MOST_POINTS:
            line[:] = line[::2]
        line.append(point)


class PartyChart(Chart):
    """The players' chart, made of the meters that they were shown and nothing else."""

    def follow(self, party: Mapping[str, Sequence[Meter]]) -> None:
        self._plot(
            [
                (self.rows.setdefault(name, Row(name)), dict(_shown_points(meters)))
                for name, meters in sorted(party.items())
            ]
        )


def _shown_points(meters: Iterable[Meter]) -> Iterator[tuple[str, Point]]:
    for meter in meters:
        fill = meter.fill
        if fill is None:
            fill = 0.0 if meter.value == "0" else _WORD_FILLS.get(meter.hue)
        if fill is not None:
            yield say(meter.label), Point(0, fill, words=say(meter.value))


def bar_names(game: Game) -> list[str]:
    return [say(label) for label in (*(track.label for track in game.tracks), *game.own_bars)]


class TrueChart(Chart):
    """The GM's chart, with everyone in it."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.is_fight = False
        self._names = bar_names(game)
        self._named = {track.id: say(track.label) for track in game.tracks}
        self._entries = [0]
        """The entry of each step."""

    def follow(self, entry: int, snapshot: Snapshot) -> None:
        self.is_fight |= snapshot.round > 0
        names = [self._named.get(id) for id in snapshot.tracks] or self._names
        changes = [(self._row(reading), _points(names, reading)) for reading in snapshot.readings]
        if snapshot.opens:
            self._entries[0] = entry
        if snapshot.amends and (step := bisect_left(self._entries, snapshot.amends)) <= self.steps:
            for row, points in changes:
                for column in points.keys() & row.lines.keys():
                    _amend(row.lines[column], step, points[column])
        if self._plot(changes):
            self._entries.append(entry)
            if snapshot.round and (not self.rounds or self.rounds[-1][1] != snapshot.round):
                self.rounds.append((self.steps, snapshot.round))

    def _row(self, reading: Reading) -> Row:
        row = self.rows.setdefault(reading.who, Row(reading.name))
        row.name, row.hero, row.hidden = reading.name, reading.hero, reading.hidden
        return row


def _points(names: Sequence[str | None], reading: Reading) -> dict[str, Point]:
    """Returns a reading's points, but for those of a resistance that the game no longer has."""
    return {name: Point(0, *bar) for name, bar in zip(names, reading.bars, strict=False) if name}


def _amend(line: list[Point], step: int, now: Point) -> None:
    """Moves the line from `step` on, so that it ends where it now should, as if it had been right at once."""
    last = line[-1].fill
    if last is None or now.fill is None or last == now.fill:
        return
    first = bisect_left(line, step, key=lambda point: point.step)
    if first and (first == len(line) or line[first].step > step):
        line.insert(first, line[first - 1]._replace(step=step))
    for index in range(first, len(line)):
        if (fill := line[index].fill) is not None:
            line[index] = line[index]._replace(fill=now.fill if fill == last else fill + now.fill - last)
