"""The players' version: the cards, titles and meters that they were shown, in that order, and no more."""

from collections.abc import Collection, Iterator
from heapq import heappop, heappush

from tableside.exchange.export.parts import Heading, Part, Passage, Plot, log_in_order
from tableside.i18n import _
from tableside.table.charts.resistance_chart import PartyChart
from tableside.table.core.ledger import LogReader
from tableside.table.core.messages import Text, say
from tableside.table.core.player_view import Meter, PlayerView
from tableside.table.core.snapshots import PublicSnapshot
from tableside.table.core.state import Serial, State
from tableside.table.secrecy.publishing import Board, Screen, Shown
from tableside.table.stage.exchanges import Told
from tableside.table.stage.log_cards import shown
from tableside.table.stage.unseen import Unseen, lasting_pauses

_MOST_HELD = 2000


def players_parts(state: State, log: LogReader, first: int = 0) -> Iterator[Part]:
    screen, story = state.one(Screen), _Story(state.one(Unseen).resumed)
    first_unseen_pause = screen.pause + (screen.held is None)
    lasting, on_show = lasting_pauses(state), _released(state)
    for entry in log_in_order(log, state.one(Serial).last, first):
        if entry is None:
            yield None
            continue
        yield from story.reach(int(entry.id))
        for snapshot in entry.snapshots:
            if snapshot.public and snapshot.public.pause < first_unseen_pause:
                yield from story.follow(int(entry.id), snapshot.public, snapshot.opens == "scene")
        change_waits = entry.changed_in in lasting and entry.id not in on_show
        if told := shown(entry, earlier=change_waits):
            story.add(entry.shown_at, int(entry.id), told)
    yield from story.end(screen.held)


def _released(state: State) -> set[str]:
    """Returns the entries that a frozen screen has been given, and so shows as they are now."""
    screen, board = state.one(Screen), state.one(Board)
    pauses = {one.id: one.pause for one in state.all(Shown)} | {board.entry: board.pause}
    return {id for id, pause in pauses.items() if pause == screen.pause and screen.mode == "frozen"}


class _Story:
    """The players' version as it is put together.

    Of all that changed during one pause, the players saw only the outcome, so it tells just that.
    """

    def __init__(self, resumed: Collection[tuple[int, int]]) -> None:
        self._resumed = resumed
        self._cards: list[tuple[int, int, Told]] = []
        """The cards to come: a heap by time of showing, which for a late Reveal is long after the entry."""
        self._chart = PartyChart()
        self._title: Text = ""
        self._party: dict[str, tuple[Meter, ...]] = {}
        self._pause = 0
        self._next_party: dict[str, tuple[Meter, ...]] = {}
        self._next_title: tuple[int, Text] | None = None

    def add(self, shown_at: int, id: int, told: Told) -> None:
        heappush(self._cards, (shown_at, id, told))

    def reach(self, id: int) -> Iterator[Part]:
        # Cards wait for the end of a pause to tell which title they stand under.
        if self._next_title and len(self._cards) > _MOST_HELD:
            yield from self._settle()
        if not self._next_title:
            yield from self._cards_before(id)

    def follow(self, id: int, snapshot: PublicSnapshot, new_scene: bool) -> Iterator[Part]:
        if snapshot.pause != self._pause and (self._pause, snapshot.pause) not in self._resumed:
            yield from self._settle()
        self._pause = snapshot.pause
        self._next_party |= {glimpse.name: glimpse.meters for glimpse in snapshot.party}
        if snapshot.title is not None:
            self._next_title = (
                self._next_title[0] if self._next_title and not new_scene else id,
                snapshot.title,
            )
        if not snapshot.pause:
            yield from self._settle()

    def end(self, held: PlayerView | None) -> Iterator[Part]:
        if held and self._pause:
            # Undo may have gone back into an earlier pause since the screen was frozen.
            self._next_party = dict.fromkeys(self._party, ())
            self._next_party |= {say(figure.name): figure.meters for figure in held.party}
            self._next_title = self._next_title and (self._next_title[0], held.title)
        yield from self._settle()
        while self._cards:
            yield self._next_card()
        yield from self._plot()

    def _settle(self) -> Iterator[Part]:
        changed = {name: now for name, now in self._next_party.items() if now != self._party.get(name, ())}
        self._chart.follow(changed)
        self._party = {name: meters for name, meters in (self._party | changed).items() if meters}
        if self._next_title and self._next_title[1] != self._title:
            id, self._title = self._next_title
            yield from self._cards_before(id)
            yield from self._plot()
            # When a title was put up behind a pause is nothing that the players know.
            yield Heading(say(self._title), 0 if self._pause else id)
            self._chart = PartyChart()
            self._chart.follow(self._party)
        self._next_party, self._next_title = {}, None

    def _cards_before(self, id: int) -> Iterator[Passage]:
        while self._cards and self._cards[0][0] < id:
            yield self._next_card()

    def _next_card(self) -> Passage:
        shown_at, _id, told = heappop(self._cards)
        return Passage(told, minor=told.card.part == "news" and not told.card.beat, at=shown_at)

    def _plot(self) -> Iterator[Plot]:
        if self._chart.moved:
            yield Plot(_("How the party fared"), self._chart)
