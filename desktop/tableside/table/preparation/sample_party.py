"""The heroes of a game's demo, for a GM who wants to try an empty campaign out."""

from tableside.table.core.combatants import party
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, State, action
from tableside.table.preparation.library import bring_hero, character_of

ADDED = Phrase("sample_party_added", "Sample party added")


@action
def add_sample_party(draft: Draft) -> Message:
    draft.game.demo(demo := Draft(State(draft.game)))
    for hero in party(demo):
        bring_hero(draft, character_of(hero), real_dice=False)
    return ADDED()
