"""Who in a roster is a player character."""

from tableside.exchange.roster.spellings import HERO, NO, NONE, YES, folded, is_player
from tableside.i18n import _
from tableside.table.core.fields import FieldError
from tableside.table.people.sheets import PLAYER
from tableside.table.preparation.importing import Character


def says_hero(cell: str, yes_is_hero: bool) -> bool:
    """Reads a cell that says yes or no, or names a side, such as "PC" or "Monster". Raises FieldError."""
    word = folded(cell) or cell
    if word in YES or word in NO:
        return (word in YES) == yes_is_hero
    if not is_player(cell) and word not in NONE:
        return False
    if folded(cell.partition("(")[0]) in HERO:
        return True
    raise FieldError(_("Write yes or no."))


def settle_player(character: Character) -> bool:
    """Makes whoever has a player a player character, unless a column says otherwise.

    It returns whether the player was a word for the GM or a foe, and so was dropped.
    """
    player = character.sheet.get(PLAYER.key)
    if not player or "hero" in character.traits:
        return False
    character.traits["hero"] = is_player(player)
    if character.traits["hero"]:
        return False
    del character.sheet[PLAYER.key]
    return bool(folded(player))
