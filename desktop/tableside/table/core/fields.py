"""The kinds of field that sheets, house rules and small forms are declared with.

A label is the field's name in lines and rosters, so it must not change. A form shows the `caption` instead,
if there is one, with the `hint` under the field and the `tip` as its tooltip. All of those, section titles
and a choice's options are untranslated: they go through `_` when shown.
`check` takes a stored value or the text that the GM typed, and gives a value that JSON can hold.
"""

import re
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from typing import Literal

from tableside.i18n import _
from tableside.table.core.limits import MOST_ROWS
from tableside.table.core.messages import number

_DASHES = str.maketrans("−–—‐", "----")
_WHOLE = re.compile(r"([+-]?)\s*([0-9]+)")
_SEPARATORS = re.compile(r"[,;\n]")
_RATING = re.compile(r"(?:[+-]\s*)?[0-9]+$")
_IMAGE_NAME = re.compile(r"[\w.:-]{0,200}")
_LONGEST_NAME = 200
_WIDEST_DICE = 200


class FieldError(ValueError):
    """Its text is one translated line, fit to stand beside the field."""

    @property
    def message(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    default: object = field(default=None, kw_only=True)
    caption: str = field(default="", kw_only=True)
    hint: str = field(default="", kw_only=True)
    tip: str = field(default="", kw_only=True)
    amount: bool | None = field(default=None, kw_only=True)
    """Whether +25 adds to its numbers. Unless given, it does where they cannot be negative."""
    beside: str | None = field(default=None, kw_only=True)
    """Makes it short in a popup, on one line with its neighbours that give the same caption here."""
    rare: bool = field(default=False, kw_only=True)
    """A popup keeps it behind "More options"."""
    tag: Literal["", "ours", "community"] = field(default="", kw_only=True)

    def check(self, value: object) -> object:
        raise NotImplementedError

    def check_stored(self, value: object) -> None:
        """Raises FieldError unless the rules can use `value` as it is, where `check` would convert it."""
        try:
            self._check_stored(value)
        except FieldError as error:
            raise _within(_(self.label) if self.label else self.key, error) from error

    def _check_stored(self, value: object) -> None:
        checked = self.check(value)
        if type(checked) is not (list if isinstance(value, tuple) else type(value)):
            raise FieldError(_("This is the wrong kind of value."))

    def initial(self) -> object:
        """The default, as a fresh value that the caller may change."""
        return self.check(self.default)


@dataclass(frozen=True, kw_only=True)
class Number(Field):
    default: int = 0
    low: int = -999
    high: int = 999

    def check(self, value: object) -> int:
        return whole_number(value, self.low, self.high)

    def initial(self) -> int:
        return min(max(self.default, self.low), self.high)


@dataclass(frozen=True, kw_only=True)
class Words(Field):
    default: str = ""
    lines: int = 1
    limit: int = 5000
    listed: bool = False
    """Whether it holds names with commas between them, which a form shows as a list."""

    def check(self, value: object) -> str:
        text = _text(value).strip()
        if self.lines == 1:
            text = " ".join(text.splitlines())
        if len(text) > self.limit:
            raise FieldError(_("Keep this to {limit} characters.").format(limit=self.limit))
        return text


@dataclass(frozen=True, kw_only=True)
class Toggle(Field):
    default: bool = False

    def check(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise FieldError(_("This is either on or off."))
        return value


@dataclass(frozen=True, kw_only=True)
class Choice(Field):
    """Without a default, the first option is chosen."""

    options: Mapping[str, str]
    default: str = ""

    def check(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise FieldError(_("Choose one of: {options}.").format(options=self._listed()))
        return value

    def initial(self) -> str:
        return self.default or next(iter(self.options), "")

    def _listed(self) -> str:
        return ", ".join(_(label) for label in self.options.values())


@dataclass(frozen=True, kw_only=True)
class Ticks(Field):
    """Any number of options. Each one that is ticked has one of `grades`, or "" if there are none."""

    options: Mapping[str, str]
    grades: Mapping[str, str] = field(default_factory=dict)
    default: Mapping[str, str] = field(default_factory=dict)

    def check(self, value: object) -> dict[str, str]:
        if not isinstance(value, Mapping) or not all(
            id in self.options and grade in (self.grades or [""]) for id, grade in value.items()
        ):
            raise FieldError(
                _("Choose from: {options}.").format(options=", ".join(map(_, self.options.values())))
            )
        return dict(value)


@dataclass(frozen=True, kw_only=True)
class Dice(Field):
    """Dice notation. It may be left empty only when its default is empty."""

    default: str = ""
    repeats: bool = False
    """The dice may be rolled several times over, as in 6#4d6."""

    def check(self, value: object) -> str:
        from tableside.dice import DiceError, parse, parse_repeated

        text = _text(value).strip()
        if not text:
            if self.default:
                raise FieldError(_("Type dice, such as {example}.").format(example=self.default))
            return ""
        try:
            (parse_repeated if self.repeats else parse)(text)
        except DiceError as error:
            raise FieldError(error.message) from error
        return text

    def initial(self) -> str:
        # Not checked, so that making a blank sheet never loads the grammar.
        return self.default


class QuickDice(Dice):
    """Dice whose odds are worked out after every action, and so must be few and small."""

    def check(self, value: object) -> str:
        from tableside.dice import is_quick, parse

        if not (typed := super().check(value)):
            return ""
        if not is_quick(dice := parse(typed)) or dice.high - dice.low > _WIDEST_DICE or abs(dice.high) > 9999:
            raise FieldError(_("Use fewer or smaller dice."))
        return typed


@dataclass(frozen=True, kw_only=True)
class Names(Field):
    """Typed with commas between them. A repeated name is kept once."""

    default: Sequence[str] = ()

    def check(self, value: object) -> list[str]:
        entries = value if isinstance(value, list | tuple) else entries_of(value)
        names: dict[str, str] = {}
        for name in map(_name, entries):
            if name:
                names.setdefault(name.casefold(), name)
        _check_count(names)
        return list(names.values())


@dataclass(frozen=True, kw_only=True)
class Ratings(Field):
    """Names with a number each, typed as one line (`Knives 4, Old wound -1`) or as a tuple of pairs."""

    default: Mapping[str, int] = field(default_factory=dict)
    low: int = -999
    high: int = 999
    usual_names: Sequence[str] = ()

    def check(self, value: object) -> dict[str, int]:
        typed = tuple(value.items()) if isinstance(value, Mapping) else value
        pairs = typed if isinstance(typed, tuple) else [name_and_rating(one) for one in entries_of(typed)]
        _check_count(pairs)
        ratings: dict[str, int] = {}
        seen: set[str] = set()
        for typed, rating in pairs:
            name = _name(typed)
            if not name:
                raise FieldError(_("{rating} needs a name before it.").format(rating=_brief(str(rating))))
            if rating == "":
                raise FieldError(_("“{name}” needs a whole number after it.").format(name=_brief(name)))
            if name.casefold() in seen:
                raise FieldError(_("“{name}” is there twice.").format(name=_brief(name)))
            seen.add(name.casefold())
            ratings[name] = _part(name, Number("", "", low=self.low, high=self.high), rating)
        return ratings

    def _check_stored(self, value: object) -> None:
        _check_numbers(value, self.low, self.high)


@dataclass(frozen=True, kw_only=True)
class Scores(Field):
    """A fixed set of numbers, such as attributes. `names` are already translated.

    The default is one number for all, or a number for each. `columns` fixes the grid's width.
    """

    names: Mapping[str, str]
    default: Mapping[str, int] | int = 0
    low: int = -999
    high: int = 999
    columns: int = 0

    def check(self, value: object) -> dict[str, int]:
        if not isinstance(value, Mapping):
            raise FieldError(_("This needs a number for each name."))
        score = Number("", "", low=self.low, high=self.high)
        return {
            id: _part(self.names[id], score, value.get(id, start)) for id, start in self.initial().items()
        }

    def _check_stored(self, value: object) -> None:
        # It may lack names, or have some that a house rule has since dropped.
        _check_numbers(value, self.low, self.high)

    def initial(self) -> dict[str, int]:
        default = self.default
        starts = dict.fromkeys(self.names, default) if isinstance(default, int) else default
        return {id: min(max(starts.get(id, 0), self.low), self.high) for id in self.names}


@dataclass(frozen=True, kw_only=True)
class Rows(Field):
    """A small table, such as gear. Blank rows are dropped."""

    columns: tuple[Field, ...]
    default: Sequence[Mapping[str, object]] = ()
    numerals: Sequence[str] = ()
    """What a roster may write after a name in place of its number, from 1 up: "Lock-Picking II"."""

    def check(self, value: object) -> list[dict[str, object]]:
        if not isinstance(value, list | tuple) or not all(isinstance(row, Mapping) for row in value):
            raise FieldError(_("This needs a list of rows."))
        rows = [row for row in value if not self.is_blank(row)]
        _check_count(rows)
        return [self._checked(row) for row in rows]

    def _check_stored(self, value: object) -> None:
        """A row has all of its words, and may lack the other columns."""
        if not isinstance(value, list | tuple) or not all(isinstance(row, Mapping) for row in value):
            raise FieldError(_("This needs a list of rows."))
        _check_count(value)
        for row in value:
            for column in self.columns:
                if column.key in row or isinstance(column, Words):
                    column.check_stored(row.get(column.key))

    def is_blank(self, row: Mapping[str, object]) -> bool:
        """A row is blank once its words are gone; a row without words, when nothing in it was changed."""
        if worded := [column for column in self.columns if isinstance(column, Words)]:
            return not any(str(row.get(column.key, "")).strip() for column in worded)
        return all(row.get(column.key, "") in ("", column.initial()) for column in self.columns)

    def _checked(self, row: Mapping[str, object]) -> dict[str, object]:
        checked: dict[str, object] = {}
        for column in self.columns:
            try:
                checked[column.key] = column.check(row.get(column.key, column.initial()))
            except FieldError as error:
                raise _within(_(column.label), error) from error
        return checked


def is_backdrop(picture: str) -> bool:
    """Returns whether a picture is one of ours, perhaps of a later release, and not a stored image."""
    return picture.startswith("backdrop:")


@dataclass(frozen=True, kw_only=True)
class Picture(Field):
    """An image's hash, or nothing. With `backdrops` it is a scene's, and can be one of ours too."""

    default: str = ""
    backdrops: bool = False

    def check(self, value: object) -> str:
        is_name = isinstance(value, str) and _IMAGE_NAME.fullmatch(value)
        if not is_name or (is_backdrop(str(value)) and not self.backdrops):
            raise FieldError(_("This is not one of the campaign’s pictures."))
        return str(value)


@dataclass(frozen=True)
class Section:
    title: str
    fields: Sequence[Field]


def defaults(sections: Iterable[Section]) -> dict[str, object]:
    return {each.key: each.initial() for section in sections for each in section.fields}


def entries_of(typed: object) -> list[str]:
    """Returns the entries of a list that was typed with commas, semicolons or line breaks between them."""
    return [entry for part in _SEPARATORS.split(_text(typed)) if (entry := part.strip())]


def whole_number(value: object, low: int, high: int) -> int:
    """Read a number that was stored or typed, with either kind of minus sign."""
    if isinstance(value, str) and (typed := _WHOLE.fullmatch(value.translate(_DASHES).strip())):
        # Python refuses to convert thousands of digits, and twenty are out of any range already.
        value = int(typed[1] + (typed[2].lstrip("0")[:20] or "0"))
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise _out_of_range(low, high)
    return value


def _out_of_range(low: int, high: int) -> FieldError:
    wording = _("Type a whole number from {low} to {high}.")
    return FieldError(wording.format(low=number(low), high=number(high)))


def _check_count(items: Sized) -> None:
    if len(items) > MOST_ROWS:
        raise FieldError(_("Keep this to {limit} entries.").format(limit=MOST_ROWS))


def _check_numbers(value: object, low: int, high: int) -> None:
    if not isinstance(value, Mapping) or any(type(each) is not int for each in value.values()):
        raise FieldError(_("This needs a number for each name."))
    _check_count(value)
    if not all(low <= each <= high for each in value.values()):
        raise _out_of_range(low, high)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise FieldError(_("This needs text."))
    return value


def _name(value: object) -> str:
    name = " ".join(_text(value).split())
    if len(name) > _LONGEST_NAME:
        raise FieldError(_("“{name}” is too long for a name.").format(name=_brief(name)))
    return name


def _brief(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"


def name_and_rating(entry: str) -> tuple[str, str]:
    """Splits "Knives 4". The rating is empty where the entry ends in no whole number."""
    # Dashes are swapped one for one, so positions hold and the name keeps its own.
    found = _RATING.search(entry.translate(_DASHES))
    if found is None or re.search(r"[0-9]\.$", entry[: found.start()]):
        return entry.rstrip(":= "), ""
    return entry[: found.start()].rstrip(":= "), found[0]


def _part(name: str, kind: Number, value: object) -> int:
    try:
        return kind.check(value)
    except FieldError as error:
        raise _within(name, error) from error


def _within(name: str, error: FieldError) -> FieldError:
    return FieldError(_("{name}: {problem}").format(name=_brief(name), problem=error))
