"""A formula, turned into a function of named numbers."""

import operator
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from math import ceil, floor
from typing import Any

from tableside.formulas.errors import FormulaError, nearest
from tableside.formulas.evaluation import (
    Branch,
    Chain,
    Join,
    Scope,
    Term,
    applied,
    for_many_throws,
    for_one_throw,
)
from tableside.formulas.grammar import LARGEST, Node, parse
from tableside.formulas.queries import EVERY_DIE, Faces, Query
from tableside.i18n import _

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
_STEPS_OF_A_FRACTION = 80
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
_ROUNDINGS: dict[str, Join] = {
    "round_down": lambda value, nothing: floor(value),
    "round_up": lambda value, nothing: ceil(value),
    "round": lambda value, nothing: floor(value + Fraction(1, 2)),
}


def faces_key(pool: str) -> str:
    return f"{pool} faces"


def rows_key(table: str) -> str:
    return f"{table} rows"


def _bounded(value: Any) -> Any:
    return value if -LARGEST <= value <= LARGEST else LARGEST if value > 0 else -LARGEST


def _looked_up(rows: tuple[Sequence[int], Sequence[int]], value: Any) -> int:
    return rows[1][max(bisect_right(rows[0], value) - 1, 0)]


_JOINS: dict[str, Join] = {
    **_COMPARISONS,
    **_ROUNDINGS,
    **dict.fromkeys(("+", "sum"), operator.add),
    "-": operator.sub,
    "*": lambda one, other: _bounded(one * other),
    "/": lambda one, other: one // other if other else 0,
    "exact /": lambda one, other: _bounded(Fraction(one) / other) if other else 0,
    "mod": lambda one, other: one % other if other else 0,
    "and": lambda one, other: 1 if one and other else 0,
    "or": lambda one, other: 1 if one or other else 0,
    "not": operator.eq,
    "abs": lambda one, nothing: abs(one),
    "min": lambda one, other: one if one < other else other,
    "max": lambda one, other: one if one > other else other,
}
"""What takes only one value is joined with 0."""


def _of_the_faces(name: str, compare: Join) -> Join:
    """Returns the function of a pool's faces and a number that has this name."""

    def read(faces: Faces, number: int) -> int:
        if name == "count":
            return sum(map(compare, faces, repeat(number)))
        if name == "die":
            return faces[number - 1] if 0 < number <= len(faces) else 0
        return sum(sorted(faces, reverse=name == "highest")[: max(number, 0)])

    return read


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

    def query(self, scope: Scope | None) -> Query:
        """Returns what it asks of the faces. With no scope, that is all that it could come to ask."""
        if scope is None:
            return Query("order" if self.by_position else "highest")
        return Query(self.kind, self.number(scope), self.compare)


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
        self._term = self._built(parse(source) if isinstance(source, str) else source)
        self.names = frozenset(self._read)
        """All the numbers and pools that it reads."""

    @cached_property
    def _run(self) -> Callable[[Scope], Any]:
        return for_one_throw(self._term)

    def value(self, scope: Scope) -> int:
        return int(_bounded(self._run(scope)))

    def values(self, scope: Scope) -> int | list[int]:
        """Returns its value for many throws. Whatever differs between them is a list."""
        if not isinstance(found := for_many_throws(self._term, scope), list):
            return int(_bounded(found))
        return found if max(map(abs, set(found))) <= LARGEST else applied(_bounded, found)

    def _built(self, node: Node, exact: bool = False) -> Term:
        """Returns the term for a part. Inside a rounding, division is `exact`."""
        self.size += 1
        word = node.words[0]
        if node.kind == "number" or (word in _TRUTHS and node.kind == "name"):
            constant = _TRUTHS[word] if word in _TRUTHS else int(word)
            if constant > LARGEST:
                raise FormulaError(_("A number can be at most {most:,}.").format(most=LARGEST))
            return constant
        if node.kind in ("name", "dice"):
            self.numbers.add(name := self._name(node))
            return name
        if node.kind == "call":
            return self._call(word, node.parts, exact)
        if node.kind == "test":
            raise FormulaError(_("“{sign}” needs a number before it.").format(sign=word))
        terms = [self._built(one, exact) for one in node.parts]
        if node.kind == "prefix":
            terms.insert(0, 0)
        return self._chain(node.words, terms, exact)

    def _chain(self, signs: Sequence[str], terms: Sequence[Term], exact: bool) -> Term:
        self.size += len(signs) * (_STEPS_OF_A_FRACTION if exact else 1)
        joins = (_JOINS["exact /" if exact and sign == "/" else sign] for sign in signs)
        return Chain(terms[0], tuple(zip(joins, terms[1:], strict=True)))

    def _name(self, node: Node) -> str:
        name = node.words[0]
        if node.kind == "dice":
            name = f"{self._tag}#{len(self.dice)}"
            self.dice[name] = node.words[0]
        self._read.append(name)
        return name

    def _call(self, name: str, parts: Sequence[Node], exact: bool) -> Term:
        check_call(name, len(parts))
        if name in OF_AMOUNTS:
            raise FormulaError(_("“{name}” works only on the dice of damage or healing.").format(name=name))
        if name == "lookup":
            return self._lookup(parts[0], self._built(parts[1], exact))
        if name in ("highest", "lowest", "count", "die"):
            if parts[0].kind not in ("name", "dice"):
                raise FormulaError(_("“{name}” takes the name of a pool first.").format(name=name))
            return self._of_faces(name, parts)
        exact = exact or name in _ROUNDINGS
        terms = [self._built(one, exact) for one in parts]
        if name == "if":
            return Branch(*terms)
        terms += [0] * (len(terms) == 1)
        return self._chain([name] * (len(terms) - 1), terms, exact)

    def _lookup(self, table: Node, value: Term) -> Term:
        if table.kind != "name":
            raise FormulaError(_("“lookup” takes the name of a table first."))
        self.tables.add(table.words[0])
        self.size += 6
        return Chain(rows_key(table.words[0]), ((_looked_up, value),))

    def _of_faces(self, name: str, parts: Sequence[Node]) -> Term:
        pool, before = self._name(parts[0]), len(self._read)
        usual = Node("test", ("<",), (Node("number", (str(EVERY_DIE),)),)) if name == "count" else None
        second = parts[1] if parts[1:] else usual or Node("number", ("1",))
        is_test = name == "count" and second.kind == "test"
        number = self._built(second.parts[0] if is_test else second)
        compare = _COMPARISONS[second.words[0] if is_test else "="]
        self.size += 2
        self.readings.append(
            Reading(pool, frozenset(self._read[before:]), name, for_one_throw(number), compare)
        )
        return Chain(faces_key(pool), ((_of_the_faces(name, compare), number),))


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
