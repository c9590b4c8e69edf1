"""A roll that is ready to be made. Every game's rolls reach the windows in this form."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from tableside.dice import DiceError, Throw, parse, throw
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Field
from tableside.table.core.log import VISIBILITIES, Entry, Result, Visibility
from tableside.table.core.messages import Message
from tableside.table.core.player_view import ShownDie
from tableside.table.core.state import Draft, State


@dataclass(frozen=True)
class Ask:
    """Dice that one person throws."""

    dice: str
    who: Combatant | None = None
    bonus: int = 0
    verdicts: bool = False
    """The GM may type pass or fail instead."""
    label: str = ""
    """Tells its field from the others, where the person's name does not."""

    def thrown(self, typed: str, rng: Random) -> Throw:
        expression = parse(self.dice)
        if not typed.strip() and self.who and self.who.real_dice and expression.has_dice:
            raise DiceError(_("{name} rolls real dice: type what they rolled.").format(name=self.who.label))
        return throw(expression, typed, rng, bonus=self.bonus, verdicts=self.verdicts)


@dataclass(frozen=True)
class Plot:
    caption: str
    first: int
    """Where the first bar stands; the others follow in steps of one."""
    chances: tuple[float, ...]
    marked: int | None = None
    names: tuple[str, ...] = ()
    """Labels for the bars, in place of their numbers."""
    top: float = 1.0


@dataclass(frozen=True, kw_only=True)
class Plan:
    name: str
    """Names the roll while it is asked for: "Ysolde, consciousness, d20"."""
    asks: tuple[Ask, ...]
    result: Callable[[Sequence[Throw]], Result]
    resolve: Callable[[Draft, Sequence[Throw], Visibility], Message]
    visibility: Visibility
    allowed: tuple[Visibility, ...] = tuple(VISIBILITIES)
    chance: Fraction | None = None
    headline: str = ""
    """Stands where the chance would, if there is no single one."""
    needs: str = ""
    sum: str = ""
    plot: Plot | None = None
    also_public: str = ""
    """Words that the players get whatever the visibility, such as a task's label."""
    hint: str = ""
    warning: str = ""
    hopeless: bool = False
    """No die can succeed, so the GM is offered a failure without rolling."""


Values = Mapping[str, Any]


@dataclass(frozen=True)
class Procedure:
    fields: Callable[[State, Entry], Sequence[Field]]
    """What can be corrected besides the text; each default is the present value."""
    correct: Callable[[Draft, Entry, Values], Entry]
    """Gets only the values that changed, applies the difference, and returns the entry as it should be."""
    rejudges: bool = False
    """Given no values, `correct` judges a flagged entry's dice afresh."""
    inputs: Any = dict[str, Any]
    """The type of `Entry.inputs`. An entry that does not convert to it counts as damaged."""
    fits: Callable[[State, Entry, Any], bool] = lambda state, entry, inputs: bool(entry.result.rolls)
    """So does one that this denies, given the converted inputs."""


def shown_dice(thrown: Throw) -> tuple[ShownDie, ...]:
    return tuple(ShownDie(die.sides, die.face, die.kept) for die in thrown.dice)
