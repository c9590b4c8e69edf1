"""What this game keeps in a campaign, and the choices that go into its rolls."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from tableside.table import for_games as table
from tableside.table.for_games import Text

MOST_LATE_ROLLS = 50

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
    """What the choices of every skill roll begin with."""

    sides: tuple[Effort, ...] = ()


class Opposed(Efforts, frozen=True, kw_only=True):
    """Its actor comes first."""

    kind: str = "opposed"
    observers: table.Modifier = 0
    """A penalty, or below 0 a bonus, for every side but the first."""


class Late(Efforts, frozen=True, kw_only=True):
    """Its sides are observers, who roll against the margin that an actor got earlier."""

    kind: str = "late"
    against: str = ""
    """The id of a `Concealment`."""
    margin: Annotated[int, Meta(ge=0, le=9999)] | None = None
    """The GM's own number, in place of that one's."""


class Solo(Efforts, frozen=True, kw_only=True):
    """A roll that nobody opposes."""

    behind: bool = False
    """The GM rolls it behind the screen."""


class Party(Solo, frozen=True, kw_only=True):
    kind: str = "party"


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


class Concealment(table.Record, frozen=True, kw_only=True):
    """What someone has hidden, kept for observers who come later. It has the id of that roll's log entry."""

    KIND: ClassVar[str] = "mw.concealment"
    MOST: ClassVar[int] = 20
    NUMBERED: ClassVar[bool] = True

    actor: table.Message
    what: Text
    """The roll's description, or else its skill."""
    margin: Annotated[int, Meta(ge=0)] | None = None
    """None where the actor failed."""
    observed_in: Annotated[tuple[str, ...], Meta(max_length=MOST_LATE_ROLLS)] = ()
    """The log entries of the latest rolls against it, which follow when it is corrected."""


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
