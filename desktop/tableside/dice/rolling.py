"""Turning faces into a total, wherever the faces come from."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from tableside.dice.expression import MOST_EXPLOSIONS, Best, Dice, Expression, dice_in, evaluate

NextFace = Callable[[int], int]
"""Gives the face of one more die with that many sides."""


class Die(Struct, frozen=True, omit_defaults=True):
    sides: int
    """`FATE` for a Fate die."""
    face: int
    kept: bool = True
    """False if it was dropped or rerolled."""
    worth: int | None = None
    """What it adds to the total when kept, if that is not its face."""
    counted: bool = False
    """Its worth is a success (1), a failure (-1) or neither (0)."""

    @property
    def adds(self) -> int:
        return 0 if not self.kept else self.face if self.worth is None else self.worth


class Throw(Struct, frozen=True):
    total: int
    dice: tuple[Die, ...]
    """In the order rolled. Empty if only a sum or a verdict is known."""
    typed: bool
    ruled: bool | None = None
    """Passed or failed by the GM's word, without dice."""


def roll(expression: Expression, next_face: NextFace, *, typed: bool) -> Throw:
    terms: list[list[Die]] = []

    def value_of(term: Dice) -> int:
        terms.append(_roll_term(term, next_face))
        return sum(die.adds for die in terms[-1])

    def chose(best: Best, chosen: list[int]) -> None:
        owners = [index for index, option in enumerate(best.options) for _term in dice_in(option)]
        for at, owner in enumerate(owners, len(terms) - len(owners)):
            if owner not in chosen:
                terms[at] = [Die(die.sides, die.face, kept=False) for die in terms[at]]

    total = evaluate(expression.root, value_of, chose)
    return Throw(total, tuple(die for dice in terms for die in dice), typed)


def _roll_term(term: Dice, next_face: NextFace) -> list[Die]:
    faces, standing = _thrown(term, next_face)
    if term.selects:
        kept = len(standing) - term.dropped if term.fixed == "dropped" else term.kept
        standing.sort(key=lambda places: sum(faces[at] for at in places), reverse=not term.keep_lowest)
        del standing[kept:]
    dice = [Die(term.sides, face, kept=False) for face in faces]
    for places in standing:
        # Several faces that are one die share its worth out from the first on.
        worth = term.worth(sum(faces[at] for at in places))
        for at in places:
            share = worth if term.succeeds or at == places[-1] else min(worth, faces[at])
            is_face = share == faces[at] and not term.succeeds
            dice[at] = replace(
                dice[at], kept=True, worth=None if is_face else share, counted=bool(term.succeeds)
            )
            worth -= share
    return dice


def _thrown(term: Dice, next_face: NextFace) -> tuple[list[int], list[list[int]]]:
    """Throws one term as at a table: the whole handful, then its rerolls, then the dice that it adds.

    Returns every face, and for each die that stands the places of its faces among them.
    """
    faces: list[int] = []
    standing: list[list[int]] = []
    rerolled, exploding = set(term.rerolled), term.exploding

    def throw(dice: list[list[int]]) -> list[tuple[list[int], int]]:
        faces.extend(next_face(term.sides) for _die in dice)
        return [(die, at) for at, die in enumerate(dice, len(faces) - len(dice))]

    dice: list[list[int]] = [[] for _ in range(term.count)]
    for _ in range(1 + MOST_EXPLOSIONS):
        fresh, handful = throw(dice), []
        while again := [die for die, at in fresh if faces[at] in rerolled]:
            handful += [(die, at) for die, at in fresh if faces[at] not in rerolled]
            fresh = throw(again)
            if term.reroll_once:
                break
        handful += fresh
        for die, at in handful:
            standing += [] if die else [die]
            die.append(at)
        if not (dice := [die if term.compounds else [] for die, at in handful if faces[at] in exploding]):
            break
    return faces, standing
