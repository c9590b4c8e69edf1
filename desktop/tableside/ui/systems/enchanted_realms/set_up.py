"""The form in which a campaign keeps a saved check or save."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from tableside.systems.enchanted_realms import sheet
from tableside.systems.enchanted_realms.records import Effort, Target
from tableside.table.core.records import one_of
from tableside.table.rolls.saved_checks import Modifier

_OF_THE_EFFORT = ("attribute", "skill", "modifier", "secret_modifier", "advantage", "disadvantage")


class SetUp(Struct, frozen=True, kw_only=True):
    """What a saved check or save keeps. Rank and aids are the roller's own, and so are left out."""

    attribute: Annotated[str, one_of(sheet.ATTRIBUTES)]
    target: Target
    skill: str = ""
    modifier: Modifier = 0
    secret_modifier: bool = False
    advantage: bool = False
    disadvantage: bool = False
    plain: bool = False
    seconds: Annotated[int, Meta(ge=1)] | None = None
    preset: str = ""

    @classmethod
    def of(cls, effort: Effort, **rest: Any) -> "SetUp":
        return cls(**{name: getattr(effort, name) for name in _OF_THE_EFFORT}, **rest)

    def effort(self, who: str = "") -> Effort:
        return Effort(who=who, **{name: getattr(self, name) for name in _OF_THE_EFFORT})
