"""The units that a campaign is stored and changed in."""

from typing import ClassVar, Self

from msgspec import Struct, structs

from tableside.table.messages import Message


class Record(Struct, frozen=True, kw_only=True):
    KIND: ClassVar[str]
    VERSION: ClassVar[int] = 1
    UNDOABLE: ClassVar[bool] = True

    id: str = ""
    """Empty where a campaign has only one record of the kind."""

    @classmethod
    def upgrade(cls, fields: dict[str, object], version: int) -> dict[str, object]:
        """Turn the stored fields of `version` into those of `version + 1`. It must be pure."""
        raise ValueError(f"{cls.KIND} has no version {version}")

    def but(self, **changes: object) -> Self:
        return structs.replace(self, **changes)


class Attached(Record, frozen=True, kw_only=True):
    """A record that goes when its owner does."""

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
