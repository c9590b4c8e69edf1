"""The stretch of the log that its list holds, sorted into exchanges."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tableside.table.core.log import Entry
from tableside.table.core.records import Change
from tableside.table.dispatcher import Table
from tableside.table.stage.exchanges import Told, exchanges
from tableside.table.stage.log_cards import told_once, whole
from tableside.ui.gm.log.exchange import Exchange
from tableside.ui.gm.log.traces import Traces

_MARGIN = 40
"""So many entries at each end are held even if they are not listed, since their exchanges may yet grow."""


class Sieve(NamedTuple):
    """What the list is to show: the exchanges that have an entry which `passes`, and all the `words`."""

    passes: Callable[[Entry], bool] = lambda entry: True
    words: tuple[str, ...] = ()

    def lists(self, exchange: Exchange) -> bool:
        if not any(map(self.passes, exchange.entries)):
            return False
        text = " ".join(one.text() for one in exchange.worded.values()).casefold() if self.words else ""
        return all(word in text for word in self.words)

    def best_of(self, exchange: Exchange) -> str:
        """Returns the entry that is most likely wanted: the first that fits best, or that has a warning."""

        def fit(id: str) -> tuple[bool, int, bool]:
            one = exchange.worded[id]
            found = sum(word in one.text().casefold() for word in self.words)
            return self.passes(one.entry), found, bool(one.entry.flag)

        return max(exchange.worded, key=fit)


class Stretch:
    """The log from its latest entry back to where it has been read."""

    def __init__(self, table: Table, sieve: Sieve) -> None:
        self.sieve, self.at_end = sieve, False
        self.listed: dict[str, Exchange] = {}
        """By their ids, the one that grew last first."""
        self._table = table
        self._traces = Traces(table.ledger, sieve.words)
        self._read_to: str | None = None
        self._entries: dict[str, Entry] = {}
        # An action changes few cards and exchanges, so the others are kept with what they were made of.
        self._cards: dict[str, tuple[Entry, Told]] = {}
        self._known: dict[str, tuple[Exchange, bool]] = {}

    def read(self, size: int) -> None:
        """Reads so many earlier entries, once it is known that the words sought may be in the log."""
        if not self._traces.all_found():
            self.at_end = self._traces.at_end
            return
        page = self._table.ledger.entries(self._read_to, size)
        self.at_end = len(page) < size
        self._read_to = page[-1].id if page else self._read_to
        self._take(page)

    def follow(self, change: Change) -> None:
        edits = [edit for edit in change.edits if isinstance(edit.record, Entry)]
        held = {edit.record.id for edit in edits if self._entries.pop(edit.record.id, None)}
        edge = 0 if self.at_end else int(self._read_to or 0)
        changed = (edit.after for edit in edits if isinstance(edit.after, Entry))
        if edits:
            self._take([one for one in changed if one.id in held or int(one.id) >= edge])

    def shorten(self, rows: int) -> None:
        """Lets go of all but so many of the latest rows."""
        kept = [*self.listed.values()][:rows]
        self._read_to, self.at_end = kept[-1].id, False
        ids = {entry.id for one in kept for entry in one.entries}
        self._entries = {
            id: one for id, one in self._entries.items() if id in ids or int(id) >= int(self._read_to)
        }
        self._sort()

    def _take(self, entries: list[Entry]) -> None:
        self._entries |= {one.id: one for one in entries}
        for entry in entries:
            # What it follows from may be long ago, as the start of a task is.
            while entry.result.part and entry.parent and entry.parent not in self._entries:
                if (parent := self._table.ledger.entry(entry.parent)) is None:
                    break
                entry = self._entries[parent.id] = parent
        self._sort()

    def _card(self, entry: Entry) -> tuple[Entry, Told]:
        known = self._cards.get(entry.id)
        is_same = known and (known[0] is entry or known[0] == entry)
        return known if known and is_same else (entry, whole(self._table.state, entry))

    def _exchange(self, cards: list[Told]) -> tuple[Exchange, bool]:
        """Returns the exchange of these cards, and whether it is listed."""
        entries, known = [self._cards[one.id][0] for one in cards], self._known.get(cards[-1].id)
        if known and known[0].entries == entries:
            return known
        return (exchange := Exchange(entries, cards)), self.sieve.lists(exchange)

    def _sort(self) -> None:
        ids = sorted(self._entries, key=int)
        self._cards = {one.id: self._card(one) for one in told_once(map(self._entries.get, ids)) if one}
        groups = exchanges(told for _entry, told in self._cards.values())
        self._known = {cards[-1].id: self._exchange(cards) for cards in groups}
        self.listed = {id: one for id, (one, is_listed) in reversed(self._known.items()) if is_listed}
        self._forget({*ids[:_MARGIN], *ids[-_MARGIN:]}, reversed(self._known.values()))

    def _forget(self, margins: set[str], latest_first: Iterable[tuple[Exchange, bool]]) -> None:
        """Lets go of what is not listed, so that a search through a long log holds little of it."""
        before_news = False
        for exchange, is_listed in latest_first:
            # Without what came just before it, a fall would seem to belong to an earlier hit.
            if not (is_listed or before_news) and margins.isdisjoint(one.id for one in exchange.entries):
                for entry in exchange.entries:
                    del self._entries[entry.id]
            before_news = is_listed and exchange.entries[0].result.part == "news"
