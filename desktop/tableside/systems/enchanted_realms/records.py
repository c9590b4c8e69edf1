"""What this game keeps in a campaign, and the choices that go into its rolls."""

from typing import Annotated, Any, ClassVar

from msgspec import Struct, json

from tableside.dice import Throw
from tableside.systems.enchanted_realms.rules import Degree, Pool
from tableside.systems.enchanted_realms.sheet import ATTRIBUTES
from tableside.table.core.messages import Message, Text
from tableside.table.core.records import Attached, Record, one_of

_Attribute = Annotated[str, one_of(ATTRIBUTES)]


class Effort(Struct, frozen=True, kw_only=True):
    """Who rolls, and what makes up their dice and their bonus."""

    who: str = ""
    attribute: _Attribute = "agility"
    skill: str = ""
    rank: int | None = None
    """In place of the sheet's."""
    unused: tuple[str, ...] = ()
    """The combining skills, tools and magic that do not count this time."""
    modifier: int = 0
    secret_modifier: bool = False
    advantage: bool = False
    disadvantage: bool = False


class Target(Struct, frozen=True, kw_only=True):
    typed: str = "15"
    """A number or dice."""
    kept: str = ""
    """A `KeptTm`, which stands in for `typed`."""
    hidden: bool = False


class Check(Struct, frozen=True, kw_only=True):
    effort: Effort
    target: Target = Target()
    description: str = ""
    plain: bool = False
    seconds: int | None = None
    """In place of the skill's standard time."""


class Consequence(Struct, frozen=True):
    words: Text = ""
    condition: Text = ""
    lasts: str = ""


class Preset(Record, frozen=True, kw_only=True):
    """A kind of save, and what each degree means in it."""

    KIND: ClassVar[str] = "er.preset"

    name: Text = ""
    attribute: _Attribute = "agility"
    tm: str = "12"
    severe_below: int | None = None
    degrees: dict[Degree, Consequence] = {}
    evident: bool = False
    """Its conditions are public even when the verdict is not."""


class Save(Struct, frozen=True, kw_only=True):
    efforts: tuple[Effort, ...]
    target: Target = Target()
    preset: Preset = Preset()
    description: str = ""
    plain: bool = False


class Part(Struct, frozen=True, kw_only=True):
    """One person's dice as they fell, with all that is needed to judge them again."""

    effort: Effort
    person: Message
    pool: Pool
    bonus: int
    thrown: Throw
    veiled: bool = False
    ruling: str = ""
    """The degree that the GM gave in place of the dice's."""


class Made(Struct, frozen=True, kw_only=True):
    """A roll as its log entry keeps it."""

    parts: tuple[Part, ...]
    description: str = ""
    tm: int = 0
    secret_tm: bool = False
    kept: str = ""
    """The `KeptTm` that was rolled along with it."""
    plain: bool = False
    standard: int = 0
    preset: Preset = Preset()
    winner: int | None = None
    """By the GM's word."""
    amended: bool = False
    """The GM has put in another bonus or TM afterwards."""

    def inputs(self) -> dict[str, Any]:
        """As they will read back from the file."""
        return json.decode(json.encode(self), type=dict[str, Any])


class KeptTm(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "er.tm"
    NUMBERED: ClassVar[bool] = True

    name: str
    dice: str
    value: int


class Task(Attached, frozen=True, kw_only=True):
    """Whether it is done is read off the clock, so winding that back needs no care."""

    KIND: ClassVar[str] = "er.task"

    label: Text
    began: int
    ends: int
    entry: str
    notice: str = ""
    """The entry that told the players of it, where the roll's did not."""


class Tie(Record, frozen=True, kw_only=True):
    """Those who tied in the last competition, and are offered the next roll."""

    KIND: ClassVar[str] = "er.tie"

    sides: tuple[Effort, ...] = ()
    description: str = ""
    entry: str = ""
