"""Tells the GM of a hit that play has left behind unapplied."""

from functools import partial

from tableside.i18n import _
from tableside.table.core.messages import say
from tableside.table.core.records import Change, Edit
from tableside.table.core.state import State
from tableside.table.people.chains import Chain, Link, outcome, unsettled
from tableside.table.rolls.choosing import people_of
from tableside.ui.desk.desk import Desk


def hit_names(state: State, chain: Chain) -> str:
    """Returns on whom a chain's hits are still to land."""
    targets = (outcome(state.of(Link, chain.id), one).target for one in unsettled(state, chain))
    return say(tuple(one.label for one in people_of(state, targets)))


class HitReminder:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.told_of: set[str] = set()
        """The chains whose hit the GM has been reminded of."""

    def remind(self, change: Change) -> None:
        """Follows a change that has begun another turn or scene."""
        state = self._desk.state
        gone = [
            one.record for one in change.edits if one.after is None and isinstance(one.record, Chain | Link)
        ]
        before = state.applied([Edit(None, one) for one in gone])
        if any(isinstance(one, Chain) and unsettled(before, one) for one in gone):
            self._tell(_("A hit that had not been applied ended with its scene. Undo brings both back."))
        for chain in state.all(Chain):
            if unsettled(state, chain) and chain.id not in self.told_of:
                self.told_of.add(chain.id)
                words = _("The hit on {name} has not been applied. It waits in Reaction chain.")
                self._tell(words.format(name=hit_names(state, chain)))

    def _tell(self, words: str) -> None:
        self._desk.afterwards(partial(self._desk.told.emit, words, True))
