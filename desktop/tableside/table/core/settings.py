"""Gives a game its house rules as a typed value."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct, convert

from tableside.table.core.house_rules import HouseRules, house_rules
from tableside.table.core.state import State, derived_from

S = TypeVar("S", bound=Struct)


def settings_of(shape: type[S]) -> Callable[[State], S]:
    """Returns a function that reads a campaign's house rules into the fields of `shape`, by their keys."""

    @derived_from(HouseRules)
    def settings(state: State) -> S:
        return convert(house_rules(state), shape)

    return settings
