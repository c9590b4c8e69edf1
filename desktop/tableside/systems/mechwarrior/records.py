"""What this game keeps in a campaign, and the choices that go into its rolls."""

from typing import ClassVar, Literal

from msgspec import Struct, structs

from tableside.dice import Throw
from tableside.table.core.messages import Message, Text
from tableside.table.core.records import Attached

Kind = Literal["check", "opposed", "quick_look", "thorough_search"]


class Term(Struct, frozen=True):
    """One item of a target number: a penalty is positive, a bonus negative."""

    label: Text
    amount: int
    secret: bool = False


class Effort(Struct, frozen=True, kw_only=True):
    """Who rolls which skill, and what the GM says applies."""

    who: str
    skill: str = ""
    characteristic: str = ""
    """In place of the skill's own."""
    specialisations: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    aim: int = 0
    range: str = ""
    situations: tuple[Term, ...] = ()
    nudge: int = 0
    typed: int | None = None
    """The GM's own target number, before any supports."""
    impossible: bool | None = None
    hidden: bool = False

    def but(self, **changes: object) -> "Effort":
        return structs.replace(self, **changes)


class Trial(Struct, frozen=True, kw_only=True):
    """An effort with the numbers that the sheet gave it, so that Correct is not swayed by later edits."""

    effort: Effort
    person: Message
    label: Text
    characteristic: Term
    level: int
    modifiers: tuple[Term, ...]
    gifted: bool
    secret: bool

    @property
    def computed(self) -> int:
        return self.characteristic.amount - self.level + sum(term.amount for term in self.modifiers)

    @property
    def target(self) -> int:
        return self.computed if self.effort.typed is None else self.effort.typed


class Task(Struct, frozen=True, kw_only=True):
    """Rolls that make one entry: supports and then the check, an actor and then observers, or a search."""

    kind: Kind
    trials: tuple[Trial, ...]
    impossible_from: int | None
    seconds: int = 0
    description: str = ""
    behind: bool = False

    @property
    def lead(self) -> Trial:
        return self.trials[-1 if self.kind == "check" else 0]

    @property
    def supports(self) -> tuple[Trial, ...]:
        return self.trials[:-1] if self.kind == "check" else ()


class Played(Struct, frozen=True, kw_only=True):
    """What a task's log entry keeps."""

    task: Task
    throws: tuple[Throw, ...]
    rulings: dict[str, str] = {}
    """The GM's word on a trial, by its place."""
    note: str = ""


class LastCheck(Attached, frozen=True, kw_only=True):
    """Has its owner's id."""

    KIND: ClassVar[str] = "mw.last_check"
    HAS_OWNERS_ID: ClassVar[bool] = True

    effort: Effort
