"""The units that a campaign is stored and changed in."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec import Meta, Struct, structs

from tableside.table.core.limits import MOST_OF_A_KIND
from tableside.table.core.messages import Message

if TYPE_CHECKING:
    from tableside.table.core.state import State

_NUMBER = re.compile(r"[1-9][0-9]{0,17}")


class Record(Struct, frozen=True, kw_only=True):
    """Files and actions are held to its annotations, `Meta` bounds included, and to what it declares."""

    KIND: ClassVar[str]
    VERSION: ClassVar[int] = 1
    UNDOABLE: ClassVar[bool] = True
    MOST: ClassVar[int] = MOST_OF_A_KIND
    NUMBERED: ClassVar[bool] = False
    """Its id comes from `Draft.new_id`."""
    REFERENCES: ClassVar[dict[str, str]] = {}
    """The fields or properties that hold an id, or several, and the kind that must have it."""

    id: str = ""
    """Empty where a campaign has only one record of the kind."""

    @classmethod
    def upgrade(cls, fields: dict[str, object], version: int) -> dict[str, object]:
        """Turn the stored fields of `version` into those of `version + 1`. It must be pure."""
        raise ValueError(f"{cls.KIND} has no version {version}")

    def fault(self, state: "State") -> str:
        """What else is wrong with it, in words. It is asked only when the record itself changes."""
        return ""

    @classmethod
    def joint_fault(cls, state: "State") -> str:
        """The same for the kind as a whole, asked when it or a kind that it refers to changes."""
        return ""

    def but(self, **changes: object) -> Self:
        return structs.replace(self, **changes)


class Attached(Record, frozen=True, kw_only=True):
    """A record that goes when its owner does."""

    NUMBERED: ClassVar[bool] = True
    OWNERS: ClassVar[tuple[str, ...]] = ("combatant",)
    HAS_OWNERS_ID: ClassVar[bool] = False

    owner: str


class Edit(Struct, frozen=True):
    """One record before and after; None where it did not exist."""

    before: Record | None
    after: Record | None

    @property
    def record(self) -> Record:
        record = self.after or self.before
        assert record is not None
        return record


class Change(Struct, frozen=True):
    name: Message
    edits: tuple[Edit, ...]

    def backwards(self) -> "Change":
        return Change(self.name, tuple(Edit(edit.after, edit.before) for edit in reversed(self.edits)))


def is_number(id: str) -> bool:
    return bool(_NUMBER.fullmatch(id))


def is_earlier(parent: str, id: str) -> bool:
    """True of no parent too. Where it holds throughout, a tree has no cycle."""
    return not parent or (is_number(parent) and int(parent) < int(id))


def one_of(options: Iterable[str]) -> Meta:
    """Bounds an annotated string to ids that are listed elsewhere."""
    return Meta(pattern=rf"^({'|'.join(map(re.escape, options))})\Z")
