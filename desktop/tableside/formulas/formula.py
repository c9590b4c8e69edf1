"""A formula, turned into a function of named numbers."""

import operator
from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import Any

from tableside.formulas.errors import FormulaError, nearest
from tableside.formulas.grammar import LARGEST, Node, parse
from tableside.i18n import _

Scope = dict[str, Any]
"""Numbers by name. A pool has its sum there and its faces under `faces_key`, a table under `rows_key`."""
Faces = tuple[int, ...]
_Run = Callable[[Scope], Any]

_MANY = 99
OF_AMOUNTS = ("double_dice", "highest_total", "before_slash", "after_slash")
"""The functions that rewrite the dice of damage or healing before those are rolled."""
FUNCTIONS = {
    **dict.fromkeys(("abs", "round", "round_down", "round_up", "sum", *OF_AMOUNTS), (1, 1)),
    **dict.fromkeys(("min", "max", "and", "or"), (2, _MANY)),
    **dict.fromkeys(("highest", "lowest", "count"), (1, 2)),
    **dict.fromkeys(("die", "lookup"), (2, 2)),
    "if": (3, 3),
}
"""Each function with the fewest and the most things that it takes."""
_TRUTHS = {"true": 1, "false": 0}
RESERVED = frozenset({"and", "or", "not", *_TRUTHS})
"""The words that cannot be a name."""

_COMPARISONS = {
    **dict.fromkeys(("=", "=="), operator.eq),
    **dict.fromkeys(("<>", "!=", "≠"), operator.ne),
    **dict.fromkeys(("<=", "≤"), operator.le),
    **dict.fromkeys((">=", "≥"), operator.ge),
    "<": operator.lt,
    ">": operator.gt,
}
_ROUNDINGS: dict[str, Callable[[Fraction], int]] = {
    "round_down": floor,
    "round_up": ceil,
    "round": lambda value: floor(value + Fraction(1, 2)),
}


def faces_key(pool: str) -> str:
    return f"{pool} faces"


def rows_key(table: str) -> str:
    return f"{table} rows"


def _bounded(value: Any) -> Any:
    return value if -LARGEST <= value <= LARGEST else LARGEST if value > 0 else -LARGEST


def _times(one: Any, other: Any) -> Any:
    return _bounded(one * other)


def _whole_share(one: int, other: int) -> int:
    return one // other if other else 0


def _exact_share(one: Any, other: Any) -> Any:
    return _bounded(Fraction(one) / other) if other else 0


def _either(one: _Run, other: _Run) -> _Run:
    return lambda scope: 1 if one(scope) or other(scope) else 0


def _both(one: _Run, other: _Run) -> _Run:
    return lambda scope: 1 if one(scope) and other(scope) else 0


def _paired(join: Callable[[_Run, _Run], _Run], runs: Sequence[_Run]) -> _Run:
    """Joins by halves, so that a long list does not call itself deeply."""
    half = len(runs) // 2
    return join(_paired(join, runs[:half]), _paired(join, runs[half:])) if half else runs[0]


@dataclass(frozen=True)
class Reading:
    """One way in which a formula looks at the single dice of a pool."""

    pool: str
    needs: frozenset[str]
    """The names that say which dice it looks for."""
    key: Callable[[Scope, Faces], Hashable]
    """Gives all that it takes from the faces so far, whatever dice are still to come."""
    by_position: bool = False


class Formula:
    """Raises FormulaError for text that is none. `tag` begins the names of the dice written in it."""

    def __init__(self, source: str | Node, tag: str = "") -> None:
        self.numbers: set[str] = set()
        """The names that it reads as numbers, which for a pool is its sum."""
        self.readings: list[Reading] = []
        self.tables: set[str] = set()
        self.dice: dict[str, str] = {}
        """The dice that are written in it, each a pool of its own, by name."""
        self.size = 0
        """About how many steps it takes to work out."""
        self._tag, self._read = tag, list[str]()
        self.value: Callable[[Scope], int] = self._built(parse(source) if isinstance(source, str) else source)
        self.names = frozenset(self._read)
        """All the numbers and pools that it reads."""

    def _built(self, node: Node, exact: bool = False) -> _Run:
        """Returns a part as a function. Inside a rounding, division is `exact`."""
        self.size += 1
        word = node.words[0]
        if node.kind == "number" or (word in _TRUTHS and node.kind == "name"):
            constant = _TRUTHS[word] if word in _TRUTHS else int(word)
            if constant > LARGEST:
                raise FormulaError(_("A number can be at most {most:,}.").format(most=LARGEST))
            return lambda scope: constant
        if node.kind in ("name", "dice"):
            self.numbers.add(name := self._name(node))
            return operator.itemgetter(name)
        if node.kind == "call":
            return self._call(word, node.parts, exact)
        if node.kind == "test":
            raise FormulaError(_("“{sign}” needs a number before it.").format(sign=word))
        runs = [self._built(one, exact) for one in node.parts]
        first = runs[0]
        if node.kind in ("either", "both"):
            return _paired(_either if node.kind == "either" else _both, runs)
        if node.kind == "prefix":
            if word == "not":
                return lambda scope: 0 if first(scope) else 1
            return first if word == "+" else lambda scope: -first(scope)
        if node.kind == "comparison":
            compare, second = _COMPARISONS[word], runs[1]
            return lambda scope: 1 if compare(first(scope), second(scope)) else 0
        signs = {
            "+": operator.add,
            "-": operator.sub,
            "*": _times,
            "/": _exact_share if exact else _whole_share,
        }
        steps = [(signs[sign], run) for sign, run in zip(node.words, runs[1:], strict=True)]

        def chain(scope: Scope) -> Any:
            value = first(scope)
            for sign, run in steps:
                value = sign(value, run(scope))
            return _bounded(value)

        return chain

    def _name(self, node: Node) -> str:
        name = node.words[0]
        if node.kind == "dice":
            name = f"{self._tag}#{len(self.dice)}"
            self.dice[name] = node.words[0]
        self._read.append(name)
        return name

    def _call(self, name: str, parts: Sequence[Node], exact: bool) -> _Run:
        check_call(name, len(parts))
        if name in OF_AMOUNTS:
            raise FormulaError(_("“{name}” works only on the dice of damage or healing.").format(name=name))
        if name == "lookup":
            return self._lookup(parts[0], self._built(parts[1], exact))
        if name in ("sum", "highest", "lowest", "count", "die"):
            if parts[0].kind not in ("name", "dice"):
                raise FormulaError(_("“{name}” takes the name of a pool first.").format(name=name))
            return self._built(parts[0]) if name == "sum" else self._of_faces(name, parts)
        runs = [self._built(one, exact or name in _ROUNDINGS) for one in parts]
        first = runs[0]
        if name == "if":
            then, otherwise = runs[1:]
            return lambda scope: then(scope) if first(scope) else otherwise(scope)
        if name in ("and", "or"):
            return _paired(_either if name == "or" else _both, runs)
        if name in ("min", "max"):
            pick = min if name == "min" else max
            return lambda scope: pick([run(scope) for run in runs])
        function: Callable[[Any], Any] = _ROUNDINGS.get(name, abs)
        return lambda scope: function(first(scope))

    def _lookup(self, table: Node, value: _Run) -> _Run:
        if table.kind != "name":
            raise FormulaError(_("“lookup” takes the name of a table first."))
        self.tables.add(table.words[0])
        key = rows_key(table.words[0])

        def look_up(scope: Scope) -> Any:
            starts, results = scope[key]
            return results[max(bisect_right(starts, value(scope)) - 1, 0)]

        return look_up

    def _of_faces(self, name: str, parts: Sequence[Node]) -> _Run:
        pool = self._name(parts[0])
        faces, before = operator.itemgetter(faces_key(pool)), len(self._read)
        second = parts[1] if parts[1:] else Node("number", ("1",))
        is_test = name == "count" and second.kind == "test"
        number = self._built(second.parts[0] if is_test else second)
        compare = _COMPARISONS[second.words[0] if is_test else "="]

        def key(scope: Scope, seen: Faces) -> Any:
            if name == "count" and not parts[1:]:
                return len(seen)
            wanted = number(scope)
            if name == "count":
                return sum([compare(face, wanted) for face in seen])
            if name == "die":
                return seen[wanted - 1 : wanted] if wanted > 0 else ()
            return tuple(sorted(seen, reverse=name == "highest")[: max(wanted, 0)])

        self.size += 3
        self.readings.append(Reading(pool, frozenset(self._read[before:]), key, name == "die"))
        if name == "count":
            return lambda scope: key(scope, faces(scope))
        return lambda scope: sum(key(scope, faces(scope)))


def check_call(name: str, count: int) -> None:
    """Raises FormulaError unless there is such a function, and it takes so many things."""
    if name not in FUNCTIONS:
        problem = _("There is no function “{name}”.").format(name=name)
        raise FormulaError(f"{problem} {nearest(name, FUNCTIONS)}")
    fewest, most = FUNCTIONS[name]
    if not fewest <= count <= most:
        wanted = str(fewest) if fewest == most else f"{fewest}–{most}"
        problem = _("The brackets of “{name}” hold {count}, with commas between, and must hold {wanted}.")
        raise FormulaError(problem.format(name=name, count=count, wanted=wanted))
