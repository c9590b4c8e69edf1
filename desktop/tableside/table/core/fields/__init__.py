"""The kinds of field that sheets, house rules and small forms are declared with.

A label is the field's name in lines and rosters, so it must not change. A form shows the `caption` instead,
if there is one, with the `hint` under the field and the `tip` as its tooltip. All of those, section titles
and a choice's options are untranslated: they go through `_` when shown.
`check` takes a stored value or the text that the GM typed, and gives a value that JSON can hold.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tableside.i18n import _
from tableside.table.core.fields.typed import FieldError as FieldError
from tableside.table.core.fields.typed import as_name, as_text, brief, check_count, check_numbers, within
from tableside.table.core.fields.typed import entries_of as entries_of
from tableside.table.core.fields.typed import name_and_rating as name_and_rating
from tableside.table.core.fields.typed import whole_number as whole_number

_IMAGE_NAME = re.compile(r"[\w.:-]{0,200}")
_WIDEST_DICE = 200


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
            raise within(_(self.label) if self.label else self.key, error) from error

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
        text = as_text(value).strip()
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

        text = as_text(value).strip()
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
        for name in map(as_name, entries):
            if name:
                names.setdefault(name.casefold(), name)
        check_count(names)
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
        check_count(pairs)
        ratings: dict[str, int] = {}
        seen: set[str] = set()
        for typed, rating in pairs:
            name = as_name(typed)
            if not name:
                raise FieldError(_("{rating} needs a name before it.").format(rating=brief(str(rating))))
            if rating == "":
                raise FieldError(_("“{name}” needs a whole number after it.").format(name=brief(name)))
            if name.casefold() in seen:
                raise FieldError(_("“{name}” is there twice.").format(name=brief(name)))
            seen.add(name.casefold())
            ratings[name] = _part(name, Number("", "", low=self.low, high=self.high), rating)
        return ratings

    def _check_stored(self, value: object) -> None:
        check_numbers(value, self.low, self.high)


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
        check_numbers(value, self.low, self.high)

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
        check_count(rows)
        return [self._checked(row) for row in rows]

    def _check_stored(self, value: object) -> None:
        """A row has all of its words, and may lack the other columns."""
        if not isinstance(value, list | tuple) or not all(isinstance(row, Mapping) for row in value):
            raise FieldError(_("This needs a list of rows."))
        check_count(value)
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
                raise within(_(column.label), error) from error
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


def _part(name: str, kind: Number, value: object) -> int:
    try:
        return kind.check(value)
    except FieldError as error:
        raise within(name, error) from error
