"""Numbers for look-alikes: the GM's never change, and the players' have no gaps that betray anyone."""

from collections.abc import Iterable
from typing import ClassVar

from tableside.table.core.combatants import Combatant
from tableside.table.core.records import Record
from tableside.table.core.state import Draft


class Tally(Record, frozen=True, kw_only=True):
    """The highest number given out for a name, so that one who has left is not replaced by a namesake."""

    KIND: ClassVar[str] = "tally"

    highest: int = 0


def _tally(draft: Draft, known_to: str, name: str) -> Tally:
    id = f"{known_to}:{name.casefold()}"
    return draft.find(Tally, id) or Tally(id=id)


def _public_namesakes(draft: Draft, name: str) -> list[Combatant]:
    present = (one for one in draft.all(Combatant) if not one.left)
    return [one for one in present if one.public_name.casefold() == name.casefold()]


def take_numbers(draft: Draft, name: str, count: int) -> list[int]:
    """Gives out and returns the GM's numbers for newcomers of this name."""
    # Whoever has left keeps a number, but is given none.
    counted = (one for one in draft.all(Combatant) if one.number or not one.left)
    namesakes = [one for one in counted if one.name.casefold() == name.casefold()]
    tally = _tally(draft, "gm", name)
    highest = tally.highest if namesakes else 0
    draft.put(tally.but(highest=highest + count))
    if highest + count == 1:
        return [0]
    for one in namesakes:
        draft.put(one.but(number=one.number or 1))
    return list(range(highest + 1, highest + count + 1))


def renumber_in_public(draft: Draft, name: str) -> None:
    """Closes the gaps in the numbers of those whom the players have not been shown yet."""
    namesakes = _public_namesakes(draft, name)
    highest = _tally(draft, "public", name).highest
    fresh = sorted((one for one in namesakes if not one.seen and not one.hidden), key=lambda one: one.arrival)
    numbers = {one.id: highest + place for place, one in enumerate(fresh, 1)}
    alone = highest + len(fresh) <= 1
    for one in namesakes:
        number = (one.public_number or 1) if one.seen else numbers.get(one.id, 0)
        draft.put(one.but(public_number=0 if alone else number))


def leave_public_name(draft: Draft, gone: Combatant) -> None:
    """Renumbers the namesakes of someone who no longer goes by a public name.

    Counting starts again once the last one in plain sight has left or taken another name.
    """
    namesakes = _public_namesakes(draft, gone.public_name)
    if not gone.hidden and all(one.hidden for one in namesakes):
        draft.remove(_tally(draft, "public", gone.public_name))
        for one in namesakes:
            draft.put(one.but(seen=False))
    renumber_in_public(draft, gone.public_name)


def mark_seen(draft: Draft, shown: Iterable[Combatant]) -> None:
    """Notes that the players have seen these people.

    Seeing "Sailor 3" implies the others, so every visible namesake keeps its number from now on.
    """
    for name in {one.public_name for one in shown if not one.seen and not one.hidden}:
        tally = _tally(draft, "public", name)
        for one in _public_namesakes(draft, name):
            if not one.hidden:
                draft.put(one.but(seen=True))
                tally = tally.but(highest=max(tally.highest, one.public_number, 1))
        draft.put(tally)
