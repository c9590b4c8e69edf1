"""What this game keeps in a campaign, and the choices that go into its rolls."""

from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta

from tableside.systems.samsara.rules import MOST_EFFECT, Narration, Sphere, Variation
from tableside.systems.samsara.sheet import ATTRIBUTES, RATING
from tableside.table import for_games as table

_TERMS = ("sphere", "variation", "dueling", "narration", "severe")


class Actor(table.Side, frozen=True, kw_only=True):
    """One side of a contest, and what makes up its starting modifier."""

    goal: str = ""
    attributes: tuple[Annotated[str, table.one_of((*ATTRIBUTES, RATING))], ...] = ()
    """The sphere's best make them up to two."""
    abilities: tuple[str, ...] = ()
    motives: dict[str, Annotated[int, Meta(ge=-1, le=1)]] = {}
    """1 where followed, -1 where acted against."""
    other: table.Modifier = 0
    """For a bare obstacle, its rating."""
    secret: bool = False
    known: table.Modifier = 0
    """While `other` is secret, what it was when the players last knew it."""
    once: table.Modifier = 0
    """It counts in one roll only. So a contest never keeps it, and it moves no limit."""


class Exchange(table.Choices, frozen=True, kw_only=True):
    """The choices of one roll, in a full contest or a simple one."""

    sides: Annotated[tuple[Actor, ...], Meta(max_length=2)] = ()
    contest: str = ""
    """The running contest that it belongs to."""
    resists: bool = False
    """The second side rolls."""
    rating: table.Modifier | None = None
    """Stands for a bare obstacle as the second side, until the choices are settled."""
    sphere: Sphere = "physical"
    variation: Variation = "standard"
    dueling: bool = False
    narration: Narration = "gm"
    severe: bool = True
    effect: Annotated[int, Meta(ge=1, le=MOST_EFFECT)] = 1
    shed: bool = False
    """The roller takes the duel's option, if the roll allows it."""

    @property
    def roller(self) -> int:
        return int(self.resists)

    def holder(self, index: int) -> str:
        return self.sides[index].who or self.contest


class Contest(table.Record, frozen=True, kw_only=True):
    """A full contest. Its id is empty until it has begun."""

    KIND: ClassVar[str] = "samsara.contest"
    VERSION: ClassVar[int] = 2
    NUMBERED: ClassVar[bool] = True
    REFERENCES: ClassVar[dict[str, str]] = {"actors": "combatant"}

    sides: tuple[Actor, Actor]
    sphere: Sphere = "physical"
    variation: Variation = "standard"
    dueling: bool = False
    narration: Narration = "gm"
    severe: bool = True
    roller: Annotated[int, Meta(ge=0, le=1)] = 0
    told: bool = False
    """The players know of it."""
    kept_to: table.Visibility | None = None
    """The secrecy that the GM gave its latest roll, which the next one starts from."""
    swing: tuple[float, ...] = ()
    """The first side's chance to win before each roll so far, for the plot."""
    last: str = ""
    """The entry of the latest roll."""
    choosing: bool = False
    """That roll puts its roller out unless they take the duel's option, and they have not said yet."""

    @classmethod
    def upgrade(cls, fields: dict[str, object], version: int) -> dict[str, object]:
        return {name: value for name, value in fields.items() if name != "simple"}

    @property
    def actors(self) -> list[str]:
        return [side.who for side in self.sides if side.who]

    def index(self, who: str) -> int:
        return int(self.sides[0].who != who)

    def holder(self, index: int) -> str:
        """Returns whose `Checks` a side's are. A bare obstacle's belong to the contest."""
        return self.sides[index].who or self.id

    def with_side(self, index: int, side: Actor) -> Self:
        return self.but(sides=(self.sides[0], side) if index else (side, self.sides[1]))

    def next_roll(self, kind: str = "contest") -> Exchange:
        """Returns the choices of the roll that comes next."""
        return Exchange(
            kind=kind, sides=self.sides, contest=self.id, resists=bool(self.roller), **terms_of(self)
        )

    def next_roll_of(self, who: str) -> Exchange:
        """Returns the same roll with this person as its first side."""
        first = self.index(who)
        sides = self.sides[first], self.sides[1 - first]
        return self.next_roll().but(sides=sides, resists=self.roller != first)


def terms_of(one: Contest | Exchange) -> dict[str, Any]:
    return {name: getattr(one, name) for name in _TERMS}


class Checks(table.Attached, frozen=True, kw_only=True):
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


class Severe(table.Attached, frozen=True, kw_only=True):
    """Has its owner's id."""

    KIND: ClassVar[str] = "samsara.severe"
    HAS_OWNERS_ID: ClassVar[bool] = True

    spheres: tuple[Sphere, ...] = ()
    """One for each severe check, the oldest first."""
    rested: int = 0
    last_night: tuple[tuple[Sphere, ...], int] | None = None
    """What the last midnight healed, and `rested` before it, for a clock that steps back."""


class Pace(table.Record, frozen=True, kw_only=True):
    """The sphere whose Speed orders Initiative."""

    KIND: ClassVar[str] = "samsara.pace"

    sphere: Sphere = "physical"
