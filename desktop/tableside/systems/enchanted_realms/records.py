"""What this game keeps in a campaign, and the choices that go into its rolls."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from tableside.systems.enchanted_realms.rules import HIGHEST_RANK, Degree
from tableside.systems.enchanted_realms.sheet import ATTRIBUTES
from tableside.table import for_games as table
from tableside.table.for_games import Text

MOST_SECONDS = 10**12

_Attribute = Annotated[str, table.one_of(ATTRIBUTES)]


class Effort(table.Side, frozen=True, kw_only=True):
    """Who rolls, and what makes up their dice and their bonus."""

    attribute: _Attribute = "agility"
    skill: str = ""
    rank: Annotated[int, Meta(ge=1, le=HIGHEST_RANK)] | None = None
    """In place of the sheet's."""
    unused: tuple[str, ...] = ()
    """The combining skills, tools and magic that do not count this time."""
    modifier: table.Modifier = 0
    secret_modifier: bool = False
    advantage: bool = False
    disadvantage: bool = False


class Efforts(table.Choices, frozen=True, kw_only=True):
    """The choices of a competition, and what those of a check and a save begin with."""

    kind: str = "competition"
    sides: tuple[Effort, ...] = ()


class Attempt(Efforts, frozen=True, kw_only=True):
    """What a check and a save share."""

    tm: str = "15"
    """A number or dice."""
    kept: str = ""
    """A `KeptTm`, which stands in for `tm` until it is forgotten."""
    plain: bool = False


class Check(Attempt, frozen=True, kw_only=True):
    kind: str = "check"
    seconds: Annotated[int, Meta(ge=1, le=MOST_SECONDS)] | None = None
    """In place of the skill's standard time."""


class Consequence(Struct, frozen=True):
    words: Text = ""
    condition: Text = ""
    lasts: str = ""


class Preset(table.Record, frozen=True, kw_only=True):
    """A kind of save, and what each degree means in it."""

    KIND: ClassVar[str] = "er.preset"

    name: Text = ""
    attribute: _Attribute = "agility"
    tm: str = "12"
    severe_below: int | None = None
    degrees: dict[Degree, Consequence] = {}
    evident: bool = False
    """Its conditions are public even when the verdict is not."""


class Save(Attempt, frozen=True, kw_only=True):
    kind: str = "save"
    tm: str = "12"
    preset: str = ""
    wording: Preset = Preset()
    """That preset as it was at the roll, or else degrees that were worded for this save alone."""


class KeptTm(table.Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "er.tm"
    NUMBERED: ClassVar[bool] = True

    name: str
    dice: str
    value: int


class Task(table.Attached, frozen=True, kw_only=True):
    """Whether it is done is read off the clock, so winding that back needs no care."""

    KIND: ClassVar[str] = "er.task"
    VERSION: ClassVar[int] = 2

    label: Text
    began: int
    ends: int
    entry: str
    notice: str = ""
    """The entry that told the players of it, where the roll's did not."""
    first_roll: str = ""
    """The roll that the players know it by, where a secret one has started it over since."""
    stopped: bool = False
    """A reaction has cancelled its roll. It is kept even so, since that reaction can be cancelled in turn."""
    seems_stopped: bool = False
    """The same, by the reactions that the players have seen."""
    shown: bool = False
    """The players have been told its label."""

    @property
    def is_on_show(self) -> bool:
        return self.shown and not self.seems_stopped

    @property
    def is_over(self) -> bool:
        """Whether it has been stopped, and there is nothing left to tell the players."""
        return self.stopped and not self.is_on_show

    @classmethod
    def upgrade(cls, fields: dict[str, object], version: int) -> dict[str, object]:
        """Returns the fields of a task from when every label was public."""
        return fields | {"shown": True}


class Tie(table.Tied, frozen=True, kw_only=True):
    """Those who tied in the last competition, and are offered the next roll."""

    KIND: ClassVar[str] = "er.tie"
    VERSION: ClassVar[int] = 2

    sides: tuple[Effort, ...] = ()

    @classmethod
    def upgrade(cls, fields: dict[str, object], version: int) -> dict[str, object]:
        return fields | {"visibility": None}
