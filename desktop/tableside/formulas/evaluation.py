"""Works a formula out: for one throw, or for many throws at once, which is several times quicker for each."""

from collections.abc import Callable, Iterable
from itertools import cycle, islice, repeat
from operator import itemgetter
from typing import Any, NamedTuple

Scope = dict[str, Any]
"""Numbers by name. A pool has its sum there and its faces under `faces_key`, a table under `rows_key`."""
Join = Callable[[Any, Any], Any]
_Run = Callable[[Scope], Any]


class Chain(NamedTuple):
    """A first value, to which each further one is joined in turn."""

    first: "Term"
    steps: tuple[tuple[Join, "Term"], ...]


class Branch(NamedTuple):
    test: "Term"
    then: "Term"
    otherwise: "Term"


Term = int | str | Chain | Branch
"""Text is a key of the scope."""


class Cycle(list[Any]):
    """Values that come round again and again, as the ways of a pool do after each earlier fall."""


def for_one_throw(term: Term) -> _Run:
    """Returns the function that gives a term's value in a scope."""
    if isinstance(term, int):
        return lambda scope: term
    if isinstance(term, str):
        return itemgetter(term)
    if isinstance(term, Branch):
        test, then, otherwise = map(for_one_throw, term)
        return lambda scope: then(scope) if test(scope) else otherwise(scope)
    first, steps = for_one_throw(term.first), [(join, for_one_throw(one)) for join, one in term.steps]

    def chain(scope: Scope) -> Any:
        value = first(scope)
        for join, run in steps:
            value = join(value, run(scope))
        return value

    return chain


def for_many_throws(term: Term, scope: Scope) -> Any:
    """Returns a term's value. Whatever differs between the throws is a list, here and in the scope."""
    if isinstance(term, int):
        return term
    if isinstance(term, str):
        return scope[term]
    if isinstance(term, Branch):
        if not isinstance(test := for_many_throws(term.test, scope), list):
            return for_many_throws(term.then if test else term.otherwise, scope)
        return applied(_chosen, test, *(for_many_throws(one, scope) for one in term[1:]))
    value = for_many_throws(term.first, scope)
    for join, one in term.steps:
        value = applied(join, value, for_many_throws(one, scope))
    return value


def _chosen(test: Any, then: Any, otherwise: Any) -> Any:
    return then if test else otherwise


def applied(function: Callable[..., Any], *values: Any) -> Any:
    """Returns what a function gives for each throw, and calls it no more often than the values differ."""
    if list in map(type, values):
        return list(map(function, *map(each, values)))
    if lengths := [len(one) for one in values if isinstance(one, Cycle)]:
        return Cycle(islice(map(function, *map(each, values)), lengths[0]))
    return function(*values)


def each(value: Any) -> Iterable[Any]:
    """Returns a value for each throw. Only a plain list ever ends."""
    return cycle(value) if isinstance(value, Cycle) else value if isinstance(value, list) else repeat(value)
