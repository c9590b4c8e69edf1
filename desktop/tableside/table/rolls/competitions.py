"""The verdict and the odds of a roll that the highest total wins."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import structs

from tableside.dice import format_chance
from tableside.dice.competitions import leaders
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.log import Result
from tableside.table.core.messages import Phrase
from tableside.table.core.plans import Plot

WINS = Phrase("wins", "{who} wins")
TIE = Phrase("tie", "A tie: {who}")


def decided(result: Result, ruled_winner: int | None = None) -> tuple[Result, list[int]]:
    """The result with its verdict, and who leads."""
    ahead = leaders([roll.total or 0 for roll in result.rolls]) if ruled_winner is None else [ruled_winner]
    names = tuple(result.rolls[index].who or "" for index in ahead)
    rolls = tuple(
        roll.but(tone="bad" if index not in ahead else "good" if len(ahead) == 1 else "neutral")
        for index, roll in enumerate(result.rolls)
    )
    verdict = WINS(who=names[0]) if len(ahead) == 1 else TIE(who=names)
    return structs.replace(result, rolls=rolls, verdict=verdict), ahead


def winners_plot(
    people: Sequence[Combatant], chances: Sequence[Fraction], tie: Fraction, marked: int
) -> Plot:
    labels, parts = (*(one.label for one in people), _("tie")), (*chances, tie)
    names = tuple(f"{label} {format_chance(part)}" for label, part in zip(labels, parts, strict=True))
    return Plot(_("chance to win"), 0, tuple(map(float, parts)), marked, names)
