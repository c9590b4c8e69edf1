"""Being dead, which is a condition that no time, waking or healing ends."""

from collections.abc import Sequence

from tableside.table.core.combatants import (
    Combatant,
    Condition,
    DueRoll,
    is_dead,
    is_down,
    maximum,
    persons,
    resistance,
)
from tableside.table.core.house_rules import house_rules
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, State, action
from tableside.table.time.conditions import ENDED, GAINED, knock_out

DEAD = Phrase("dead", "dead")


def kill(draft: Draft, who: str, cause: str = "", secret: bool = False) -> None:
    """Makes someone dead. Their other conditions stay, unseen, in case that is taken back."""
    if not secret:
        draft.game.combatant_out(draft, who)
    if not is_dead(draft, who, publicly=not secret):
        dead = Condition(owner=who, label=DEAD(), down=True, dead=True, cause=cause, secret=secret)
        draft.put(dead.but(id=draft.new_id()))
    draft.remove(*(due for due in draft.of(DueRoll, who) if due.secret or not secret))


def is_mortal(state: State, one: Combatant, track: str) -> bool:
    """Returns whether enough damage to a resistance kills someone with no word from the GM."""
    is_first = track == state.game.tracks[0].id
    return is_first and not (one.hero or state.game.rules_on_death) and bool(house_rules(state)["foes_die"])


def follow_maximums(draft: Draft) -> None:
    """Kills the foes whom only a raised maximum has kept alive, once that ends."""
    for edit in draft.edits():
        if isinstance(ended := edit.before, Condition) and edit.after is None:
            one = draft.find(Combatant, ended.owner)
            for track in ended.raises:
                if (
                    one
                    and is_mortal(draft, one, track)
                    and resistance(draft, one, track) <= -maximum(draft, one, track)
                ):
                    kill(draft, one.id, secret=ended.secret)


def _revive(draft: Draft, one: Combatant) -> None:
    secret = not is_dead(draft, one.id, publicly=True)
    draft.remove(*(each for each in draft.of(Condition, one.id) if each.dead))
    spent = any(
        resistance(draft, one, track.id) <= 0 for track in draft.game.tracks[:1] if track.counts == "down"
    )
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
