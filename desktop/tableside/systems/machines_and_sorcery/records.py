"""What this game keeps in a campaign, and the choices that go into its rolls."""

from typing import ClassVar

from msgspec import Struct

from tableside.i18n import _
from tableside.systems.machines_and_sorcery.rules import MEDIUM, Rating, Rounding, Use
from tableside.table.core.records import Attached, Record
from tableside.table.core.state import State
from tableside.table.people.chains import Chain

PREPARED = "prepared"
REACTIONS = "reactions"


class Effort(Struct, frozen=True, kw_only=True):
    """Who rolls, and what makes up their bonus."""

    who: str
    attributes: tuple[str, ...] = ()
    rounding: Rounding = "down"
    skills: dict[str, Use] = {}
    modifier: int = 0
    secret_modifier: bool = False


class Difficulty(Struct, frozen=True, kw_only=True):
    step: int = MEDIUM
    no_skill: bool = False
    typed: int | None = None
    """Final as it stands, in place of the step."""
    hidden: bool = False


class Strike(Struct, frozen=True, kw_only=True):
    """What makes a check an attack."""

    victims: tuple[str, ...] = ()
    mental: bool = False
    swift: bool = False


class Attempt(Struct, frozen=True, kw_only=True):
    effort: Effort
    difficulty: Difficulty = Difficulty()
    description: str = ""
    strike: Strike | None = None
    link: str = ""
    """The link whose action check this is."""


class LastAttack(Attached, frozen=True, kw_only=True):
    """Has its owner's id."""

    KIND: ClassVar[str] = "ms.last_attack"
    HAS_OWNERS_ID: ClassVar[bool] = True

    attempt: Attempt


class Tried(Attached, frozen=True, kw_only=True):
    """A described check that its owner has made in this scene."""

    KIND: ClassVar[str] = "ms.tried"

    description: str


class Blow(Attached, frozen=True, kw_only=True):
    """Has its chain's id: the attack at the root, as the GM has rated it so far."""

    KIND: ClassVar[str] = "ms.blow"
    OWNERS: ClassVar[tuple[str, ...]] = ("chain",)
    HAS_OWNERS_ID: ClassVar[bool] = True

    mental: bool = False
    swift: bool = False
    ratings: dict[str, Rating] = {}

    @classmethod
    def joint_fault(cls, state: State) -> str:
        lacking = any(chain.victims and not state.find(cls, chain.id) for chain in state.all(Chain))
        return _("an attack has none") if lacking else ""


class Tie(Record, frozen=True, kw_only=True):
    """Those who tied in the last compete check, and are offered another roll."""

    KIND: ClassVar[str] = "ms.tie"

    sides: tuple[Effort, ...] = ()
    description: str = ""
    entry: str = ""
