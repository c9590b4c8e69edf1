"""A roll that is ready to be made. Every game's rolls reach the windows in this form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from tableside.dice import DiceError, Throw, parse, throw
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.log import VISIBILITIES, Result, Visibility
from tableside.table.core.messages import Message, joined, say
from tableside.table.core.player_view import ShownDie
from tableside.table.core.state import Draft, State
from tableside.table.secrecy.disclosure import card_of, public_line, with_aliases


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

    def public_line(self, state: State, visibility: Visibility) -> str:
        sample = [throw(parse(ask.dice), "", Random(0)) for ask in self.asks]
        card = card_of(state, self.result(sample), visibility)
        line = public_line(card, rolled=not self.asks) if card or not self.also_public else ""
        return say(joined([line, with_aliases(state, self.also_public)]))


def shown_dice(thrown: Throw) -> tuple[ShownDie, ...]:
    return tuple(ShownDie(die.sides, die.face, die.kept) for die in thrown.dice)
