"""Being dead, which is a condition that no time, waking or healing ends."""

from collections.abc import Sequence

from tableside.table.core.combatants import (
    Combatant,
    Condition,
    DueRoll,
    is_dead,
    is_down,
    persons,
    resistance,
)
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, action
from tableside.table.time.conditions import ENDED, GAINED, knock_out

DEAD = Phrase("dead", "dead")


def kill(draft: Draft, who: str, cause: str = "", secret: bool = False) -> None:
    """Makes someone dead. Their other conditions stay, unseen, in case that is taken back."""
    if not is_dead(draft, who, publicly=not secret):
        dead = Condition(owner=who, label=DEAD(), down=True, dead=True, cause=cause, secret=secret)
        draft.put(dead.but(id=draft.new_id()))
    draft.remove(*(due for due in draft.of(DueRoll, who) if due.secret or not secret))


def _revive(draft: Draft, one: Combatant) -> None:
    secret = not is_dead(draft, one.id, publicly=True)
    draft.remove(*(each for each in draft.of(Condition, one.id) if each.dead))
    spent = any(resistance(draft, one, track.id) <= 0 for track in draft.game.tracks[:1])
    if spent and not is_down(draft, one.id):
        knock_out(draft, one.id, None, secret=secret)


@action
def set_dead(draft: Draft, people: Sequence[str], dead: bool, secret: bool = False) -> Message:
    """Rules people dead, or alive after all: then unconscious, if their first resistance is used up."""
    for who in people:
        if dead:
            kill(draft, who, secret=secret)
        elif is_dead(draft, who):
            _revive(draft, draft.get(Combatant, who))
    return (GAINED if dead else ENDED)(who=persons(draft, people), condition=DEAD())
