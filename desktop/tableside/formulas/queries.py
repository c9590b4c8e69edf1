"""What a formula takes from the single dice of a pool."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

Faces = tuple[int, ...]
EVERY_DIE = 10**9


class Query(NamedTuple):
    """One question about the faces. Falls with the same mark answer it alike, whatever dice are added."""

    kind: str
    """It is "count", "highest", "lowest" or "die", or "order" for every face in its place."""
    number: int = EVERY_DIE
    compare: Callable[[int, int], bool] = operator.eq

    def mark(self, faces: Faces) -> Any:
        """Returns the mark of no dice at all, or of one die with all that it has exploded into."""
        if self.kind == "count":
            return sum([self.compare(face, self.number) for face in faces])
        return faces if self.kind in ("die", "order") else self.joining()((), faces)

    def joining(self) -> Callable[[Any, Any], Any]:
        """Returns the function that adds the mark of one more die to that of the dice so far."""
        number, is_highest = max(self.number, 0), self.kind == "highest"
        if self.kind in ("count", "order"):
            return operator.add
        if self.kind == "die":
            return lambda seen, more: (seen + (more if len(seen) + 1 == number else (0,)))[:number]
        return lambda seen, more: tuple(sorted(seen + more, reverse=is_highest)[:number])
