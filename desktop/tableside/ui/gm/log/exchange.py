"""One exchange of the log in the GM's words: in a row, and entry by entry."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from tableside.table.core.log import Entry
from tableside.table.core.messages import Text, joined, say
from tableside.table.core.player_view import Card, Line, Story
from tableside.table.stage.exchanges import Told
from tableside.table.stage.log_cards import is_kept_back
from tableside.table.stage.stories import Retold, card_by_card, story_of
from tableside.table.stage.story_words import ON_TARGET
from tableside.table.time.durations import time_of_day
from tableside.ui.gm.log.entry_words import MARKS, facts_of, marks_of, score_of

_JUDGED = ("after", "bout")
"""Those whose verdict says more than a mark can."""


class Worded(NamedTuple):
    """One entry, as it reads in its exchange."""

    entry: Entry
    depth: int
    score: tuple[str, str]
    facts: tuple[Text, ...]

    def detail(self, waiting: bool) -> str:
        return say(joined([*self.facts, *marks_of(self.entry, waiting)]))

    def text(self) -> str:
        result = self.entry.result
        return say(joined([result.title, result.description, self.detail(False)]))


class LogRow(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    description: str
    score: tuple[str, str]
    detail: str
    secret: bool
    flag: str
    minor: bool
    news: bool
    time: str


class Exchange:
    """Entries that belong together, the oldest first. Nothing is worded before it is asked for."""

    def __init__(self, entries: Sequence[Entry], cards: Sequence[Told]) -> None:
        self.entries, self._cards = entries, cards
        self.id = entries[-1].id
        """Its latest entry's, which stays as earlier pages of the log are read."""
        self.minor = all(one.is_minor for one in entries)
        self._row: tuple[set[str], LogRow] | None = None

    @cached_property
    def _retold(self) -> dict[str, Retold]:
        return {one.id: one for one in card_by_card(self._cards)}

    @cached_property
    def worded(self) -> dict[str, Worded]:
        """Each entry by its id, with each answer under its reaction."""
        places = {one.id: at for at, one in enumerate(self.entries)}
        return {id: self._word(places[id]) for id in self._retold}

    def _word(self, at: int) -> Worded:
        entry, own = self.entries[at], self._cards[at].card
        told, score = self._retold[entry.id], score_of(entry.result)
        if told.stopped:  # A tick would read as a success.
            score = score[0].removeprefix(MARKS["good"]).strip(), "muted"
        anew = told.card.verdict if told.card.verdict != own.verdict or own.part in _JUDGED else ""
        added = told.card.notes[len(own.notes) :]
        return Worded(entry, told.depth, score, (*added, *facts_of(entry, anew)))

    def row(self, waiting: set[str]) -> LogRow:
        """Returns its row, given those of its entries that wait to be shown."""
        if self._row is None or self._row[0] != waiting:
            self._row = waiting, self._new_row(waiting)
        return self._row[1]

    def _new_row(self, waiting: set[str]) -> LogRow:
        first, *rest = self.entries
        # A tie that is rolled again stands by its latest roll.
        lead = self._word(
            max((at for at, one in enumerate(self.entries) if one.effect == "again"), default=0)
        )
        is_contest = bool(rest) and first.result.part == "bout"
        outcome = _outcome(story_of(self._cards), self._cards[0].card) if rest else ()
        marks = zip(*(marks_of(one, one.id in waiting) for one in self.entries), strict=True)
        parts = [*outcome, *(() if is_contest else lead.facts), *(mark for kind in marks for mark in kind)]
        return LogRow(
            id=self.id,
            title=say(first.result.title),
            description=first.result.description,
            score=("", "text") if is_contest else lead.score,
            detail=_each_once(parts) if rest else say(joined(parts)),
            secret=bool(waiting) or any(map(is_kept_back, self.entries)),
            flag=_each_once(one.flag for one in self.entries),
            minor=self.minor,
            news=first.result.part == "news",
            time=say(time_of_day(self.entries[-1].clock)),
        )


def _outcome(story: Story, first: Card) -> Iterator[Text]:
    """Yields how an exchange has come out, with what matters most first, since a row may cut it short."""
    told = (one for ending in story.endings for one in (ending.words, *ending.details))
    endings = [one for one in told if one not in (first.title, first.verdict, ON_TARGET())]
    reactions = (_reaction(step.line) for step in story.steps if step.depth and step.line.verdict)
    yield from (*endings, joined(reactions, "; "), story.next_up)


def _reaction(line: Line) -> Text:
    """Returns a name with its verdict, as a sentence where that is one, such as "Orla avoids it"."""
    return joined([line.who, line.verdict], " " if say(line.verdict)[:1].islower() else ": ")


def _each_once(texts: Iterable[Text]) -> str:
    return say(joined(dict.fromkeys(map(say, texts))))
