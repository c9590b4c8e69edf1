"""Words for someone who goes down or dies."""

from tableside.table.core.messages import WORD, Message, Plural, Text
from tableside.table.core.player_view import Card
from tableside.table.time.conditions import GAINED

FALL = Plural("story_fall", "{who} falls unconscious", "{who} fall unconscious")
DEATH = Plural("story_death", "{who} dies", "{who} die")


def fall_on(card: Card, who: Text) -> Message:
    """Returns the fall or the death that a card tells of. A game file's word for it is the last note."""
    last = card.notes[-1] if card.notes else None
    if card.beat == "fall" and isinstance(last, Message) and last.id == WORD.id:
        return GAINED(who=who, condition=last)
    return (DEATH if card.beat == "death" else FALL)(who=who, n=1)
