"""What this game keeps in a campaign, and the choices that go into its rolls."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from tableside.table import for_games as table
from tableside.table.for_games import Text

Names = Annotated[tuple[str, ...], Meta(max_length=200)]


class Term(Struct, frozen=True):
    """One item of a target number: a penalty is positive, a bonus negative."""

    label: Text
    amount: table.Modifier
    secret: bool = False


class Effort(table.Side, frozen=True, kw_only=True):
    """Who rolls which skill, and what the GM says applies."""

    skill: str = ""
    characteristic: Literal["", "athletic", "physical", "mental", "social"] = ""
    """In place of the skill's own."""
    specialisations: Names = ()
    items: Names = ()
    aim: table.Modifier = 0
    range: Literal["", "short", "medium", "long"] = ""
    situations: tuple[Term, ...] = ()
    modifier: table.Modifier = 0
    """A penalty, or below 0 a bonus, that has no label."""
    secret_modifier: bool = False
    target: table.Modifier | None = None
    """The GM's own target number, before any supports."""
    impossible: bool | None = None


class Efforts(table.Choices, frozen=True, kw_only=True):
    """The choices of an opposed check, whose actor comes first, and what all the others begin with."""

    kind: str = "opposed"
    sides: tuple[Effort, ...] = ()


class Solo(Efforts, frozen=True, kw_only=True):
    """One person's roll."""

    behind: bool = False
    """The GM rolls it behind the screen."""


class Check(Solo, frozen=True, kw_only=True):
    kind: str = "check"
    supports: Names = ()


class Search(Solo, frozen=True, kw_only=True):
    kind: str = "search"
    thorough: bool = False


def renamed(effort: Any) -> dict[str, Any]:
    """Returns the fields of an effort, given those that release 1 stored."""
    old = dict(effort)
    return {"modifier": old.pop("nudge", 0), "target": old.pop("typed", None), **old}


class LastCheck(table.Attached, frozen=True, kw_only=True):
    """What is likely to hold for someone's next check too. It has its owner's id."""

    KIND: ClassVar[str] = "mw.last_check"
    VERSION: ClassVar[int] = 2
    HAS_OWNERS_ID: ClassVar[bool] = True

    effort: Effort
    hidden: bool = False

    @classmethod
    def upgrade(cls, fields: dict[str, object], version: int) -> dict[str, object]:
        effort = renamed(fields["effort"])
        return fields | {"hidden": effort.pop("hidden", False), "effort": effort}
