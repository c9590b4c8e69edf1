"""Fits what TOML has read to the classes of the format, and names the key of whatever does not fit."""

import re
from collections.abc import Collection, Iterator
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from types import UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from tableside.dice.errors import one_line
from tableside.formulas import nearest
from tableside.formulas.grammar import LARGEST
from tableside.i18n import _
from tableside.systems.from_file.errors import GameFileError, check_known

_ID = re.compile(r"[a-z][a-z0-9_]{0,39}")
_ONLY_AT_THE_TOP = ("format", "round_seconds", "score_modifier")
_LONGEST_VALUE = 600
MOST_FORMULA_CHARACTERS = 20_000


class Limit(NamedTuple):
    """The highest number, the longest text, or the most entries."""

    most: int
    least: int = 0
    is_word: bool = False
    """The text is shown or typed, and so can be translated."""
    any_keys: bool = False
    """A table's keys need not be ids."""


class _Single:
    """Stands for any value that is not a table."""


class Written(NamedTuple):
    """The text of a formula, with the key that holds it."""

    text: str
    key: str


@dataclass(frozen=True, kw_only=True)
class Part:
    """One table of the file."""

    SHORT: ClassVar[dict[type, str]] = {}
    """The key that a lone value of each type stands for, in place of the table."""

    key: str = field(default="", metadata={"given": False})
    id: str = field(default="", metadata={"given": False})
    """The last part of its key."""
    written_keys: frozenset[str] = field(default=frozenset(), metadata={"given": False})
    """Those of its keys that the file has."""


P = TypeVar("P", bound=Part)


@cache
def keys_of(shape: type[Part]) -> dict[str, tuple[str, Any, bool]]:
    """Returns the keys of a table, each with its attribute, its type and whether it is required."""
    types = get_type_hints(shape, include_extras=True)
    return {
        one.name.rstrip("_"): (one.name, types[one.name], one.default is one.default_factory is MISSING)
        for one in fields(shape)
        if one.metadata.get("given", True)
    }


def _inside(key: str, name: str) -> str:
    return f"{key}.{name[:60]}" if key else name[:60]


def _headings(kind: Any, name: str, heading: str = "") -> Iterator[str]:
    """Yields the headings under which a key can stand. The top of the file has an empty one."""
    if isinstance(kind, type) and issubclass(kind, Part):
        shape: Any = kind
        yield from [heading] * (name in keys_of(shape))
        for key, (_attribute, inner, _is_required) in keys_of(shape).items():
            yield from _headings(inner, name, _inside(heading, key))
    else:
        for inner in get_args(kind):
            yield from _headings(inner, name, f"{heading}.…" if get_origin(kind) is dict else heading)


def _at_the_top() -> str:
    return _("It belongs at the top of the file, above the first heading in [ ].")


class Fitting:
    """Fits one file of the shape `whole`, and collects its `words` and its `parts`."""

    def __init__(self, whole: type[Part]) -> None:
        self.words: set[str] = set()
        self.parts: list[Part] = []
        self._whole, self._formula_characters = whole, 0

    def part(self, shape: type[P], value: Any, key: str = "") -> P:
        if type(value) in shape.SHORT:
            value = {shape.SHORT[type(value)]: value}
        kind: Any = shape
        known, given = keys_of(kind), {}
        if not isinstance(value, dict):
            raise GameFileError(key, self._not_a_table(value, key, known))
        for name in value:
            if name not in known:
                problem = _("There is no such key.") + f" {self._instead(name, known, key)}"
                raise GameFileError(_inside(key, name), problem)
        for name, (attribute, kind, is_required) in known.items():
            if name in value:
                given[attribute] = self._fitted(kind, value[name], _inside(key, name))
            elif is_required:
                where = _at_the_top() if not key and name != "rolls" else ""
                raise GameFileError(_inside(key, name), _("This key is missing.") + f" {where}")
        self.parts.append(
            part := shape(key=key, id=key.rpartition(".")[2], written_keys=frozenset(value), **given)
        )
        return part

    def _not_a_table(self, value: Any, key: str, known: Collection[str]) -> str:
        if isinstance(value, list) and any(isinstance(one, dict) for one in value):
            return _("Write this heading with single brackets: [{key}].").format(key=key)
        if isinstance(value, float):
            return _("Numbers are whole here. For a half, write a formula such as x / 2.")
        problem = _("This must be a table in {brackets}, with keys such as: {keys}.")
        return problem.format(brackets="{ }", keys=", ".join(list(known)[:8]))

    def _instead(self, name: str, known: Collection[str], key: str) -> str:
        """Says under which heading a misplaced key belongs, or else how it might be spelt."""
        headings = sorted(_headings(self._whole, name), key=lambda one: one.count("."))
        if not headings:
            return nearest(name, known)
        if not headings[0]:
            return _at_the_top() if not headings[1:] else nearest(name, known)
        headings.sort(key=lambda one: one.partition(".")[0] != key.partition(".")[0])
        listed = ", ".join(f"[{one}]" for one in headings[:4])
        problem = _("It belongs under another heading: {headings}.").format(headings=listed)
        return f"{problem} {nearest(name, known)}"

    def _fitted(self, kind: Any, value: Any, key: str, limit: Limit | None = None) -> Any:
        origin, inner = get_origin(kind), get_args(kind)
        if type(value) is int and abs(value) > LARGEST:
            raise GameFileError(key, _("A number can be at most {most:,}.").format(most=LARGEST))
        if origin is Annotated:
            return self._fitted(inner[0], value, key, inner[-1])
        if origin in (UnionType, Union):
            return self._fitted(inner[0], value, key, limit)
        if origin is Literal:
            check_known(key, str(value) if not isinstance(value, dict | list) else "…", inner)
            return value
        if kind is Written:
            return self._formula(value, key)
        if kind is bool:
            self._expect(isinstance(value, bool), key, _("This must be true or false, without quotes."))
            return value
        if kind in (Any, _Single):
            return self._value(value, key, may_be_a_list=kind is Any)
        if limit is None:
            return self.part(kind, value, key)
        if kind is int:
            problem = _("This must be a whole number from {low} to {high}, without quotes.")
            fits = type(value) is int and limit.least <= value <= limit.most
            self._expect(fits, key, problem.format(low=limit.least, high=limit.most))
            return value
        if kind is str:
            return self._text(value, key, limit)
        return (self._list if origin is tuple else self._table)(inner, value, key, limit)

    def _formula(self, value: Any, key: str) -> Written:
        if isinstance(value, float):
            raise GameFileError(key, _("Numbers are whole here. For a half, write a formula such as x / 2."))
        self._expect(isinstance(value, str | int), key, _("This must be a number, or a formula in quotes."))
        text = value if isinstance(value, str) else str(int(value))
        self._formula_characters += min(len(text), _LONGEST_VALUE)
        if self._formula_characters > MOST_FORMULA_CHARACTERS:
            problem = _("All the formulas of a file have at most {most:,} characters together.")
            raise GameFileError(key, problem.format(most=MOST_FORMULA_CHARACTERS))
        return Written(text, key)

    def _value(self, value: Any, key: str, may_be_a_list: bool = True) -> Any:
        """Returns what is given for a sheet or a choice. Whatever takes it checks that it fits."""
        if isinstance(value, dict) and may_be_a_list:
            self._check_count(len(value), key, Limit(100))
            return {
                self._text(name, _inside(key, name), Limit(60, 1)): self._fitted(
                    _Single, one, _inside(key, name)
                )
                for name, one in value.items()
            }
        if isinstance(value, str):
            self._text(value, key, Limit(_LONGEST_VALUE))
            return "\n".join(map(one_line, value.strip().split("\n")))
        problem = _("This must be a whole number, true, false, or text in quotes.")
        self._expect(isinstance(value, int) or (isinstance(value, float) and 0 <= value <= 1), key, problem)
        return value

    def _text(self, value: Any, key: str, limit: Limit) -> str:
        self._expect(isinstance(value, str), key, _("This must be text in quotes."))
        self._expect(
            len(value) <= limit.most, key, _("Keep this to {limit} characters.").format(limit=limit.most)
        )
        text = one_line(value)
        self._expect(len(text) >= limit.least, key, _("This must not be empty."))
        self.words.update([text] * limit.is_word)
        return text

    def _list(self, inner: tuple[Any, ...], value: Any, key: str, limit: Limit) -> tuple[Any, ...]:
        # One entry may stand without its square brackets.
        entries = value if isinstance(value, list) else [value]
        self._check_count(len(entries), key, limit)
        return tuple(self._fitted(inner[0], one, f"{key}[{at}]") for at, one in enumerate(entries, 1))

    def _table(self, inner: tuple[Any, ...], value: Any, key: str, limit: Limit) -> dict[str, Any]:
        if isinstance(value, list) and any(isinstance(one, dict) for one in value):
            problem = _("Give each entry a heading with single brackets and an id, such as [{key}.first].")
            raise GameFileError(key, problem.format(key=key))
        self._expect(
            isinstance(value, dict), key, _("Each entry here has an id, as in { easy = 6, hard = 10 }.")
        )
        self._check_count(len(value), key, limit)
        for id in () if limit.any_keys else value:
            if id in _ONLY_AT_THE_TOP and not isinstance(value[id], dict):
                raise GameFileError(_inside(key, id), _at_the_top())
            if not _ID.fullmatch(id):
                problem = _(
                    "An id has up to 40 small letters from a to z, digits and _, and begins with a letter."
                )
                mended = re.sub(r"[\s-]+", "_", id.lower())
                raise GameFileError(
                    _inside(key, id), f"{problem} {nearest(mended, [mended] * bool(_ID.fullmatch(mended)))}"
                )
        return {one_line(id): self._fitted(inner[1], one, _inside(key, id)) for id, one in value.items()}

    def _check_count(self, count: int, key: str, limit: Limit) -> None:
        self._expect(count <= limit.most, key, _("Keep this to {limit} entries.").format(limit=limit.most))
        self._expect(count >= limit.least, key, _("This needs at least {n} entries.").format(n=limit.least))

    def _expect(self, holds: bool, key: str, problem: str) -> None:
        if not holds:
            raise GameFileError(key, problem)
