"""A table of chances that fills itself in, and from which many fights draw at once."""

from collections.abc import Callable, Hashable, Mapping
from itertools import accumulate
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from tableside.forecast.answer import too_involved
from tableside.table.core.state import Refusal

K = TypeVar("K", bound=Hashable)
Numbers = NDArray[np.intp]
_MOST_CELLS, _MOST_RESULTS = 2**25, 2_000_000
_SLICES = 16


class Numbering(Generic[K]):
    """Gives each value that it meets the next number."""

    def __init__(self, *first: K) -> None:
        self.values = list(first)
        self._numbers = {value: at for at, value in enumerate(first)}

    def __call__(self, value: K) -> int:
        number = self._numbers.setdefault(value, len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number


class Chances:
    """For a pair of numbers, the chance of each pair that can follow. `rule` is asked once for each."""

    def __init__(self, rule: Callable[[int, int], Mapping[tuple[int, int], float]]) -> None:
        self._rule, self._count = rule, 0
        self._rows = np.zeros((256, 64), np.int32)
        """Counted from 1, so that 0 is a pair that has not come up."""
        self._bounds = np.empty(0)
        """Where each result's share ends. Those of row n lie between n and n + 1, so one search finds any."""
        self._first_in_slice = np.zeros(_SLICES, np.intp)
        """The result with which each equal slice of a row begins. It spares most draws the search."""
        self._results = np.empty((2, 0), np.intp)

    def draw(self, first: Numbers, second: Numbers, rng: np.random.Generator) -> tuple[Numbers, Numbers]:
        self._make_room(int(first.max(initial=0)), int(second.max(initial=0)))
        cells, rows = first * self._rows.shape[1] + second, self._rows.reshape(-1)
        if not (found := rows.take(cells)).all():
            self._learn(np.unique(cells[found == 0]))
            found = rows.take(cells)
        # A little less than 1, so that rounding never reaches into the next row.
        drawn = found + rng.random(len(found)) * (1 - 1e-9)
        places = self._first_in_slice.take((drawn * _SLICES).astype(np.intp))
        further = (self._bounds.take(places) <= drawn).nonzero()[0]
        places[further] = self._bounds.searchsorted(drawn.take(further), "right")
        return self._results[0].take(places), self._results[1].take(places)

    def _make_room(self, *highest: int) -> None:
        more = [
            max(2 ** one.bit_length() - size, 0) for one, size in zip(highest, self._rows.shape, strict=True)
        ]
        if any(more):
            if (self._rows.shape[0] + more[0]) * (self._rows.shape[1] + more[1]) > _MOST_CELLS:
                raise Refusal(too_involved())
            self._rows = np.pad(self._rows, [(0, each) for each in more])

    def _learn(self, cells: Numbers) -> None:
        bounds, results = list[float](), list[tuple[int, int]]()
        for cell in cells.tolist():
            odds = self._rule(*divmod(cell, self._rows.shape[1]))
            self._count += 1
            self._rows.flat[cell] = self._count
            bounds += (self._count + min(share, 1) for share in accumulate(odds.values()))
            bounds[-1] = self._count + 1
            results += odds
            if len(self._bounds) + len(bounds) > _MOST_RESULTS:
                raise Refusal(too_involved())
        self._bounds = np.concatenate([self._bounds, bounds])
        slices = np.arange(len(self._first_in_slice), (self._count + 1) * _SLICES) / _SLICES
        firsts = self._bounds.searchsorted(slices, "right")
        self._first_in_slice = np.concatenate([self._first_in_slice, firsts])
        self._results = np.concatenate([self._results, np.array(results, np.intp).T], axis=1)
