"""A formula, turned into a function of named numbers."""

import operator
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import repeat
from math import ceil, floor
from typing import Any

from tableside.formulas.errors import FormulaError, nearest
from tableside.formulas.grammar import LARGEST, Node, parse
from tableside.formulas.looks import EVERY_DIE, Look
from tableside.i18n import _

Scope = dict[str, Any]
"""Numbers by name. A pool has its sum there and its faces under `faces_key`, a table under `rows_key`."""
_Run = Callable[[Scope], Any]

_MANY = 99
OF_AMOUNTS = ("double_dice", "highest_total", "before_slash", "after_slash")
"""The functions that rewrite the dice of damage or healing before those are rolled."""
FUNCTIONS = {
    **dict.fromkeys(("abs", "round", "round_down", "round_up", "not", *OF_AMOUNTS), (1, 1)),
    **dict.fromkeys(("min", "max", "and", "or"), (2, _MANY)),
    **dict.fromkeys(("highest", "lowest", "count"), (1, 2)),
    **dict.fromkeys(("die", "lookup", "mod"), (2, 2)),
    "sum": (1, _MANY),
    "if": (3, 3),
}
"""Each function with the fewest and the most things that it takes."""
_CALLED_ELSEWHERE = {
    **dict.fromkeys(("int", "floor", "trunc", "quotient", "abrunden", "ganzzahl"), "round_down"),
    **dict.fromkeys(("ceil", "ceiling", "aufrunden"), "round_up"),
    **dict.fromkeys(("choose", "switch", "index", "sverweis", "verweis"), "lookup"),
    **{"large": "highest", "small": "lowest", "wenn": "if", "und": "and", "oder": "or", "rest": "mod"},
}
_STEPS_OF_A_FRACTION = 30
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


def _remainder(one: Any, other: Any) -> Any:
    return one % other if other else 0


_JOINS: dict[str, Callable[[Any, Any], Any]] = {
    "min": min,
    "max": max,
    "sum": operator.add,
    "mod": _remainder,
}


def _chained(first: _Run, steps: Sequence[tuple[Callable[[Any, Any], Any], _Run]]) -> _Run:
    def chain(scope: Scope) -> Any:
        value = first(scope)
        for sign, run in steps:
            value = sign(value, run(scope))
        return value if -LARGEST <= value <= LARGEST else _bounded(value)

    return chain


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
    kind: str
    number: Callable[[Scope], int]
    compare: Callable[[int, int], bool]

    @property
    def by_position(self) -> bool:
        return self.kind == "die"

    def look(self, scope: Scope | None) -> Look:
        """Returns what it asks of the faces. With no scope, that is all that it could come to ask."""
        if scope is None:
            return Look("order" if self.by_position else "highest")
        return Look(self.kind, self.number(scope), self.compare)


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
        self.size += _STEPS_OF_A_FRACTION * len(node.words) if exact else 1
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
        self.size += 2 * len(node.words)
        return _chained(first, [(signs[sign], run) for sign, run in zip(node.words, runs[1:], strict=True)])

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
        if name in ("highest", "lowest", "count", "die"):
            if parts[0].kind not in ("name", "dice"):
                raise FormulaError(_("“{name}” takes the name of a pool first.").format(name=name))
            return self._of_faces(name, parts)
        runs = [self._built(one, exact or name in _ROUNDINGS) for one in parts]
        first = runs[0]
        if name == "if":
            then, otherwise = runs[1:]
            return lambda scope: then(scope) if first(scope) else otherwise(scope)
        if name in ("and", "or"):
            return _paired(_either if name == "or" else _both, runs)
        if name == "not":
            return lambda scope: 0 if first(scope) else 1
        if name in _JOINS:
            self.size += 2 * len(runs)
            return _chained(first, [(_JOINS[name], run) for run in runs[1:]])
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
        usual = Node("test", ("<",), (Node("number", (str(EVERY_DIE),)),)) if name == "count" else None
        second = parts[1] if parts[1:] else usual or Node("number", ("1",))
        is_test = name == "count" and second.kind == "test"
        number = self._built(second.parts[0] if is_test else second)
        compare = _COMPARISONS[second.words[0] if is_test else "="]
        self.size += 4
        self.readings.append(Reading(pool, frozenset(self._read[before:]), name, number, compare))

        def count(scope: Scope) -> int:
            return sum(map(compare, faces(scope), repeat(number(scope))))

        def die(scope: Scope) -> int:
            seen, place = faces(scope), number(scope)
            return int(seen[place - 1]) if 0 < place <= len(seen) else 0

        def best(scope: Scope) -> int:
            wanted = number(scope)
            return sum(sorted(faces(scope), reverse=name == "highest")[:wanted]) if wanted > 0 else 0

        return {"count": count, "die": die}.get(name, best)


def check_call(name: str, count: int) -> None:
    """Raises FormulaError unless there is such a function, and it takes so many things."""
    if name not in FUNCTIONS:
        problem = _("There is no function “{name}”.").format(name=name)
        raise FormulaError(f"{problem} {nearest(_CALLED_ELSEWHERE.get(name, name), FUNCTIONS)}")
    fewest, most = FUNCTIONS[name]
    if name in ("min", "max") and count == 1:
        problem = _("“{name}” takes two numbers or more. For one die of a pool, write {other}(pool).")
        raise FormulaError(problem.format(name=name, other="lowest" if name == "min" else "highest"))
    if not fewest <= count <= most:
        wanted = str(fewest) if fewest == most else f"{fewest}–{most}"
        problem = _("The brackets of “{name}” hold {count}, with commas between, and must hold {wanted}.")
        raise FormulaError(problem.format(name=name, count=count, wanted=wanted))
