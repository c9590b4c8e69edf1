"""Turning faces into a total, wherever the faces come from."""

from collections.abc import Callable

from msgspec import Struct

from tableside.dice.expression import MOST_EXPLOSIONS, Dice, Expression, evaluate

NextFace = Callable[[int], int]
"""Gives the face of one more die with that many sides."""


class Die(Struct, frozen=True):
    sides: int
    """`FATE` for a Fate die."""
    face: int
    kept: bool = True
    """False if it was dropped or rerolled."""


class Throw(Struct, frozen=True):
    total: int
    dice: tuple[Die, ...]
    """In the order rolled. Empty if only a sum or a verdict is known."""
    typed: bool
    ruled: bool | None = None
    """Passed or failed by the GM's word, without dice."""


def roll(expression: Expression, next_face: NextFace, *, typed: bool) -> Throw:
    rolled: list[Die] = []

    def value_of(term: Dice) -> int:
        dice = _roll_term(term, next_face)
        rolled.extend(dice)
        return sum(die.face for die in dice if die.kept)

    total = evaluate(expression.root, value_of)
    return Throw(total, tuple(rolled), typed)


def _roll_term(term: Dice, next_face: NextFace) -> list[Die]:
    """Rolls one term as at a table: the whole handful, then its rerolls, then the dice that it adds."""
    faces: list[int] = []
    standing: list[int] = []

    def roll_handful(count: int) -> list[int]:
        faces.extend(next_face(term.sides) for _ in range(count))
        return list(range(len(faces) - count, len(faces)))

    count = term.count
    for _ in range(1 + MOST_EXPLOSIONS * term.explodes):
        handful = roll_handful(count)
        while again := sum(faces[index] in term.rerolled for index in handful):
            handful = [index for index in handful if faces[index] not in term.rerolled] + roll_handful(again)
            if term.reroll_once:
                break
        standing += handful
        count = sum(faces[index] == term.faces[-1] for index in handful)
        if not count:
            break

    if term.dropped:
        standing = sorted(standing, key=faces.__getitem__, reverse=not term.keep_lowest)[: term.kept]
    kept = set(standing)
    return [Die(term.sides, face, index in kept) for index, face in enumerate(faces)]
