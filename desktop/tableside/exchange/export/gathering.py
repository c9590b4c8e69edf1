"""Gathers the entries of each exchange, holding only a stretch of the log at a time.

Where a stretch ends depends on the version's own passages alone, so a secret never moves the players'.
"""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from tableside.exchange.export.parts import Chapter, Heading, Part, Passage, Plot
from tableside.i18n import _
from tableside.table.core.messages import joined, say
from tableside.table.core.player_view import Card
from tableside.table.secrecy.disclosure import public_line
from tableside.table.stage.exchanges import exchanges
from tableside.table.stage.log_cards import as_seen
from tableside.table.stage.stories import card_by_card

PATIENCE = 100
"""An exchange is over once so many entries have passed without it."""
MOST_HELD = 400

_Held = Sequence[Passage | Plot]


def gathered(parts: Iterable[Part], *, together: bool) -> Iterator[Part]:
    """Yields the parts with each entry as it reads in its exchange.

    With `together`, an exchange is one passage where it began, as far as that keeps each person's numbers in
    their order. Otherwise each entry keeps its place.
    """
    held: list[Passage | Plot] = []
    count = 0
    for part in parts:
        if part is None:
            yield None
        elif isinstance(part, Chapter | Heading):
            yield from _told(held, together)
            yield part
            held, count = [], 0
        else:
            held.append(part)
            count += 1
            if count % PATIENCE == 0 and len(held) > PATIENCE:
                cut = _cut(held)
                yield from _told(held[:cut], together)
                del held[:cut]
    yield from _told(held, together)


def _exchanges(held: _Held) -> list[dict[int, Passage]]:
    """Returns the passages of each exchange, by their places."""
    placed = {one.told.id: (at, one) for at, one in enumerate(held) if isinstance(one, Passage)}
    groups = exchanges(one.told for _at, one in placed.values())
    return [dict(placed[one.id] for one in group) for group in groups]


def _cut(held: _Held) -> int:
    """Returns how many of the first parts can go. Only when too many are held does that part an exchange."""
    changes = [0] * (len(held) + 1)
    for group in _exchanges(held):
        changes[min(group) + 1] += 1
        changes[max(group) + 1] -= 1
    parted = list(accumulate(changes))
    least = PATIENCE if len(held) >= MOST_HELD else 0
    return min(range(len(held) - PATIENCE, least - 1, -1), key=parted.__getitem__)


def _told(held: _Held, together: bool) -> Iterator[Part]:
    passages: dict[int, Passage] = {}
    for group in _exchanges(held):
        places = {one.told.id: at for at, one in group.items()}
        starts = _starts(group, held) if together else [*group]
        runs: dict[int, list[Passage]] = {start: [] for start in starts}
        for one in _retold([*group.values()]):
            runs[starts[bisect(starts, places[one.told.id]) - 1]].append(one)
        passages |= {at: first._replace(following=tuple(rest)) for at, (first, *rest) in runs.items()}
    for at, part in enumerate(held):
        if isinstance(part, Plot):
            yield part
        elif at in passages:
            yield passages[at]


def _counted(part: Passage | Plot) -> set[str]:
    """Returns the names of those whose numbers a part moves."""
    if isinstance(part, Plot) or part.told.card.part not in ("harm", "bout"):
        return set()
    return {say(one.name) for one in part.told.card.cast}


def _starts(group: dict[int, Passage], held: _Held) -> list[int]:
    """Returns where an exchange begins, and where it goes on after someone's numbers have moved."""
    starts, moved = [min(group)], set[str]()
    for at in range(min(group) + 1, max(group) + 1):
        if at not in group:
            moved |= _counted(held[at])
        elif moved & _counted(held[at]):
            starts, moved = [*starts, at], set()
    return starts


def _retold(group: Sequence[Passage]) -> Sequence[Passage]:
    if any(one.differs for one in group):
        seen = as_seen(one.seen for one in group)
        group = [_quoting(one, seen[one.told.id]) if one.differs else one for one in group]
    if len(group) == 1 and not group[0].card.part:  # Notes, handouts and what release 1 logged.
        return group
    by_id = {one.told.id: one for one in group}
    return [by_id[one.id]._replace(retold=one) for one in card_by_card([one.told for one in group])]


def _quoting(passage: Passage, seen: Card) -> Passage:
    saw = _("The players saw: {line}").format(line=public_line(seen))
    return passage._replace(secret=say(joined([passage.secret, saw], ". ")))
