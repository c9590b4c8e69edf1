"""Fits what TOML has read to the classes of the format, and names the key of whatever does not fit."""

import re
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

from tableside.formulas import nearest
from tableside.i18n import _
from tableside.systems.from_file.errors import GameFileError, check_known

_ID = re.compile(r"[a-z][a-z0-9_]{0,39}")


class Limit(NamedTuple):
    """The highest number, the longest text, or the most entries."""

    most: int
    least: int = 0
    is_word: bool = False
    """The text is shown or typed, and so can be translated."""
    any_keys: bool = False
    """A table's keys need not be ids."""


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


class Fitting:
    """Fits one file, and collects its `words`."""

    def __init__(self) -> None:
        self.words: set[str] = set()

    def part(self, shape: type[P], value: Any, key: str = "") -> P:
        if type(value) in shape.SHORT:
            value = {shape.SHORT[type(value)]: value}
        self._expect(isinstance(value, dict), key, _('This must be a table, such as { name = "Luck" }.'))
        kind: Any = shape
        known, given = keys_of(kind), {}
        for name in value:
            if name not in known:
                raise GameFileError(
                    _inside(key, name), f"{_('There is no such key.')} {nearest(name, known)}"
                )
        for name, (attribute, kind, is_required) in known.items():
            if name in value:
                given[attribute] = self._fitted(kind, value[name], _inside(key, name))
            elif is_required:
                raise GameFileError(_inside(key, name), _("This key is missing."))
        return shape(key=key, id=key.rpartition(".")[2], **given)

    def _fitted(self, kind: Any, value: Any, key: str, limit: Limit | None = None) -> Any:
        origin, inner = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self._fitted(inner[0], value, key, inner[-1])
        if origin in (UnionType, Union):
            return self._fitted(inner[0], value, key, limit)
        if origin is Literal:
            check_known(key, str(value) if not isinstance(value, dict | list) else "…", inner)
            return value
        if kind is Written:
            self._expect(
                isinstance(value, str | int), key, _("This must be a number, or a formula in quotes.")
            )
            return Written(value if isinstance(value, str) else str(int(value)), key)
        if kind is bool:
            self._expect(isinstance(value, bool), key, _("This must be true or false, without quotes."))
            return value
        if kind is Any:
            return value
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

    def _text(self, value: Any, key: str, limit: Limit) -> str:
        self._expect(isinstance(value, str), key, _("This must be text in quotes."))
        self._expect(
            len(value) <= limit.most, key, _("Keep this to {limit} characters.").format(limit=limit.most)
        )
        text = " ".join("".join(sign if sign.isprintable() else " " for sign in value).split())
        self._expect(len(text) >= limit.least, key, _("This must not be empty."))
        self.words.update([text] * limit.is_word)
        return text

    def _list(self, inner: tuple[Any, ...], value: Any, key: str, limit: Limit) -> tuple[Any, ...]:
        # One entry may stand without its square brackets.
        entries = value if isinstance(value, list) else [value]
        self._check_count(len(entries), key, limit)
        return tuple(self._fitted(inner[0], one, f"{key}[{at}]") for at, one in enumerate(entries, 1))

    def _table(self, inner: tuple[Any, ...], value: Any, key: str, limit: Limit) -> dict[str, Any]:
        self._expect(isinstance(value, dict), key, _("This must be a table, in which each entry has an id."))
        self._check_count(len(value), key, limit)
        for id in value:
            problem = _(
                "An id has up to 40 small letters from a to z, digits and _, and begins with a letter."
            )
            self._expect(bool(limit.any_keys or _ID.fullmatch(id)), _inside(key, id), problem)
        return {id: self._fitted(inner[1], one, _inside(key, id)) for id, one in value.items()}

    def _check_count(self, count: int, key: str, limit: Limit) -> None:
        self._expect(count <= limit.most, key, _("Keep this to {limit} entries.").format(limit=limit.most))
        self._expect(count >= limit.least, key, _("This needs at least {n} entries.").format(n=limit.least))

    def _expect(self, holds: bool, key: str, problem: str) -> None:
        if not holds:
            raise GameFileError(key, problem)
