"""The outline and facets of each kind of die, in a square from −1 to 1."""

from math import cos, radians, sin
from typing import NamedTuple

from tableside.dice import FATE

Path = tuple[tuple[float, float], ...]


class DieShape(NamedTuple):
    outline: Path
    front: Path
    """The face that carries the number."""
    edges: tuple[Path, ...]
    numeral: float
    """The size of the number, as a share of the die's."""
    drop: float = 0
    """How far below the middle the number sits."""


def _ring(corners: int, radius: float, turn: float = 0) -> Path:
    angles = (radians(turn + 360 * index / corners) for index in range(corners))
    return tuple((radius * sin(angle), -radius * cos(angle)) for angle in angles)


def _spokes(inner: Path, outer: Path) -> tuple[Path, ...]:
    return tuple(zip(inner, outer, strict=True))


def _d4() -> DieShape:
    outline = ((0, -0.92), (1, 0.84), (-1, 0.84))
    front = ((0, -0.62), (0.74, 0.69), (-0.74, 0.69))
    return DieShape(outline, front, _spokes(front, outline), 0.36, 0.24)


def _d6() -> DieShape:
    outline, front = _ring(4, 1.2, 45), _ring(4, 0.96, 45)
    return DieShape(outline, front, _spokes(front, outline), 0.48)


def _d8() -> DieShape:
    outline = ((0, -1), (0.9, -0.12), (0.9, 0.42), (0, 1), (-0.9, 0.42), (-0.9, -0.12))
    return DieShape(outline, outline[::2], (), 0.38, -0.04)


def _d10() -> DieShape:
    outline = ((0, -1), (0.96, -0.16), (0.96, 0.3), (0, 1), (-0.96, 0.3), (-0.96, -0.16))
    front = ((0, -1), (0.6, 0.26), (0, 0.62), (-0.6, 0.26))
    return DieShape(outline, front, _spokes(front[1:], outline[2:5]), 0.32, 0.04)


def _d12() -> DieShape:
    outline, front = _ring(10, 1), _ring(5, 0.68)
    return DieShape(outline, front, _spokes(front, outline[::2]), 0.36, 0.02)


def _d20() -> DieShape:
    outline, front = _ring(6, 1), _ring(3, 0.74)
    edges = tuple(
        (front[corner], outline[(2 * corner + step) % 6]) for corner in range(3) for step in (-1, 0, 1)
    )
    return DieShape(outline, front, edges, 0.27, 0.05)


_SHAPES = {
    FATE: _d6()._replace(numeral=0.66),
    4: _d4(),
    6: _d6(),
    8: _d8(),
    10: _d10(),
    12: _d12(),
    20: _d20(),
}
_ANY_OTHER = DieShape(_ring(40, 0.96), _ring(40, 0.8), (), 0.38)


def die_shape(sides: int) -> DieShape:
    return _SHAPES.get(sides, _ANY_OTHER)


def has_own_shape(sides: int) -> bool:
    return sides in _SHAPES
