"""Sorts cards into exchanges, such as an attack with all that followed from it."""

from collections.abc import Iterable
from typing import NamedTuple

from tableside.table.core.log import PublicEffect
from tableside.table.core.messages import say
from tableside.table.core.player_view import Card
from tableside.table.secrecy.disclosure import BEHIND_THE_SCREEN


class Told(NamedTuple):
    """One entry's card, with its place among the others."""

    id: str
    card: Card
    parent: str = ""
    effect: PublicEffect = ""


def exchanges(cards: Iterable[Told]) -> list[list[Told]]:
    """Sorts cards, the oldest first, into exchanges, in the order in which those last grew.

    A card whose parent is not among them begins its own, so a secret leaves no gap.
    """
    groups: dict[str, list[Told]] = {}
    first_of: dict[str, str] = {}
    for one in cards:
        first = first_of.get(one.parent) if one.card.part and one.card.part != "bout" else None
        first = first or _continued(groups, one.card) or one.id
        # What follows from bare dice would tell why they were thrown.
        if one.card.title != BEHIND_THE_SCREEN():
            first_of[one.id] = first
        groups[first] = [*groups.pop(first, ()), one]
    return list(groups.values())


def _continued(groups: dict[str, list[Told]], card: Card) -> str:
    """Returns the first id of the exchange that a card with no parent goes on with, by whom they name."""
    if card.part not in ("bout", "end", "news"):
        return ""
    names = _names(card)
    for first, group in reversed(groups.items()):
        cards = [one.card for one in group]
        if card.part == "news":
            hurt = (_names(one) for one in cards if one.part == "harm")
            return first if card.beat in ("fall", "death") and names in hurt else ""
        is_open = cards[0].part == "bout" and not any(one.part == "end" for one in cards)
        if is_open and (_names(cards[0]) <= names if card.part == "end" else _names(cards[0]) == names):
            return first
    return ""


def _names(card: Card) -> set[str]:
    return {say(one.name) for one in card.cast}
