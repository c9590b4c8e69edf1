"""What this game keeps in a campaign, and the choices that go into its rolls."""

from typing import Annotated, ClassVar, Self

from msgspec import Meta, Struct, structs

from tableside.systems.samsara.rules import DEGREES, MOST_EFFECT, Narration, Sphere, Stance, Variation
from tableside.systems.samsara.sheet import ATTRIBUTES, RATING
from tableside.table.core.records import Attached, Record, one_of

_SideIndex = Annotated[int, Meta(ge=0, le=1)]


class Side(Struct, frozen=True, kw_only=True):
    """An actor, and what makes up their starting modifier."""

    who: str = ""
    """Empty for a bare obstacle, whose rating is `other`."""
    goal: str = ""
    attributes: tuple[Annotated[str, one_of((*ATTRIBUTES, RATING))], ...] = ()
    """With none, the sphere's best two."""
    abilities: tuple[str, ...] = ()
    motives: dict[str, int] = {}
    """1 where followed, -1 where acted against."""
    other: int = 0
    secret: bool = False

    def but(self, **changes: object) -> Self:
        return structs.replace(self, **changes)


class Contest(Record, frozen=True, kw_only=True):
    """Its id is empty until it has begun, and always for a simple contest."""

    KIND: ClassVar[str] = "samsara.contest"
    NUMBERED: ClassVar[bool] = True
    REFERENCES: ClassVar[dict[str, str]] = {"actors": "combatant"}

    sides: tuple[Side, Side]
    sphere: Sphere = "physical"
    simple: bool = False
    variation: Variation = "standard"
    dueling: bool = False
    narration: Narration = "gm"
    severe: bool = True
    roller: _SideIndex = 0
    told: bool = False
    """The players know of it."""
    swing: tuple[float, ...] = ()
    """The first side's chance to win before each roll so far, for the plot."""
    last: str = ""
    """The entry of the latest roll."""

    @property
    def actors(self) -> list[str]:
        return [side.who for side in self.sides if side.who]

    def holder(self, index: int) -> str:
        """Whose `Checks` a side's are: a bare obstacle's belong to the contest."""
        return self.sides[index].who or self.id

    def with_side(self, index: int, side: Side) -> Self:
        return self.but(sides=(self.sides[0], side) if index else (side, self.sides[1]))


class Checks(Attached, frozen=True, kw_only=True):
    """Has its owner's id, so that contests side by side share it."""

    KIND: ClassVar[str] = "samsara.checks"
    OWNERS: ClassVar[tuple[str, ...]] = ("combatant", "samsara.contest")
    HAS_OWNERS_ID: ClassVar[bool] = True

    held: int = 0
    ignored: int = 0
    shed: int = 0
    untold: dict[str, int] = {}
    """The parts of `held` that the players have not been told of, by log entry."""
    shown_limit: int | None = None

    @property
    def shown(self) -> int:
        return max(0, self.held - sum(self.untold.values()))


class Severe(Attached, frozen=True, kw_only=True):
    """Has its owner's id."""

    KIND: ClassVar[str] = "samsara.severe"
    HAS_OWNERS_ID: ClassVar[bool] = True

    spheres: tuple[Sphere, ...] = ()
    """One for each severe check, the oldest first."""
    rested: int = 0
    last_night: tuple[tuple[Sphere, ...], int] | None = None
    """What the last midnight healed, and `rested` before it, for a clock that steps back."""


class Pace(Record, frozen=True, kw_only=True):
    """The sphere whose Speed orders Initiative."""

    KIND: ClassVar[str] = "samsara.pace"

    sphere: Sphere = "physical"


class Exchange(Struct, frozen=True, kw_only=True):
    """One roll, with all that Correct needs to judge it again."""

    contest: Contest
    stances: tuple[Stance, Stance]
    effect: Annotated[int, Meta(ge=1, le=MOST_EFFECT)] = 1
    face: int | None = None
    typed: bool = False
    ruling: Annotated[int, Meta(ge=min(DEGREES), le=max(DEGREES))] = 0
    """A degree that the GM has given in place of the die's."""
    shed: bool = False
    dealt: int = 0
    """What it added to the checks of the side `to`; negative where they were shed."""
    to: _SideIndex = 0
    shown: tuple[int, int] = (0, 0)
    """Each side's checks before it, as the players knew them."""
    echo: str = ""
    """The entry that told a hero of checks whose source is hidden."""

    def but(self, **changes: object) -> Self:
        return structs.replace(self, **changes)
