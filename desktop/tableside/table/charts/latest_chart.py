"""The chart of the fight or scene that is being played, kept up without reading the log again."""

from tableside.table.charts.resistance_chart import TrueChart
from tableside.table.charts.resistance_history import reading_of
from tableside.table.core.combatants import Combatant
from tableside.table.core.ledger import LogReader
from tableside.table.core.log import Entry
from tableside.table.core.records import Change
from tableside.table.core.snapshots import Snapshot
from tableside.table.core.state import State

_PAGE = 100
_MOST_PAGES = 10


class LatestChart:
    _now: TrueChart
    _fight: TrueChart | None

    def __init__(self, state: State, log: LogReader) -> None:
        self._state, self._log = state, log
        self._read()

    @property
    def chart(self) -> TrueChart:
        """Returns the chart to show. A fight that has ended stays until something changes after it."""
        return self._fight if self._fight and not self._now.moved else self._now

    @property
    def is_over(self) -> bool:
        return self.chart is self._fight

    def follow(self, state: State, change: Change) -> bool:
        """Takes in a change and the state that it led to. Returns whether the chart may have changed."""
        self._state, moved = state, False
        for edit in change.edits:
            if isinstance(edit.record, Entry):
                old, new = (
                    one.snapshots if isinstance(one, Entry) else () for one in (edit.before, edit.after)
                )
                if new[: len(old)] != old:
                    self._read()
                    return True
                for snapshot in new[len(old) :]:
                    self._add(int(edit.record.id), snapshot)
                    moved = True
        return moved

    def _add(self, entry: int, snapshot: Snapshot) -> None:
        if snapshot.opens:
            self._fight = self._now if snapshot.opens == "lull" and self._now.moved else None
            self._now = TrueChart(self._state.game)
        self._now.follow(entry, snapshot)

    def _read(self) -> None:
        state, snapshots = self._state, self._latest_snapshots()
        self._fight = None
        self._now = TrueChart(state.game)
        # Where the opening is out of reach, those who have not changed since are as they are now.
        changed = {reading.who for _entry, snapshot in snapshots for reading in snapshot.readings}
        others = (one for one in state.all(Combatant) if one.id not in changed and not one.away)
        self._now.follow(0, Snapshot(readings=tuple(reading_of(state, one) for one in others)))
        for entry, snapshot in reversed(snapshots):
            self._add(entry, snapshot)

    def _latest_snapshots(self) -> list[tuple[int, Snapshot]]:
        snapshots, before = [], None
        for _page in range(_MOST_PAGES):
            entries = self._log.entries(before, _PAGE)
            for entry in entries:
                for snapshot in reversed(entry.snapshots):
                    snapshots.append((int(entry.id), snapshot))
                    if snapshot.opens in ("scene", "fight"):
                        return snapshots
            if len(entries) < _PAGE:
                break
            before = entries[-1].id
        return snapshots
