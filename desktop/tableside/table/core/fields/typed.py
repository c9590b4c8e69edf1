"""Reads and checks what is typed into a field, or stored in one."""

import re
from collections.abc import Mapping, Sized

from tableside.i18n import _
from tableside.table.core.limits import MOST_ROWS
from tableside.table.core.messages import number
from tableside.typed_text import AS_MINUS

_WHOLE = re.compile(r"([+-]?)\s*([0-9]+)")
_SEPARATORS = re.compile(r"[,;\n]")
_RATING = re.compile(r"(?:[+-]\s*)?[0-9]+$")
_LONGEST_NAME = 200


class FieldError(ValueError):
    """Its text is one translated line, fit to stand beside the field."""

    @property
    def message(self) -> str:
        return str(self)


def entries_of(typed: object) -> list[str]:
    """Returns the entries of a list that was typed with commas, semicolons or line breaks between them."""
    return [entry for part in _SEPARATORS.split(as_text(typed)) if (entry := part.strip())]


def whole_number(value: object, low: int, high: int) -> int:
    """Read a number that was stored or typed, with either kind of minus sign."""
    if isinstance(value, str) and (typed := _WHOLE.fullmatch(value.translate(AS_MINUS).strip())):
        # Python refuses to convert thousands of digits, and twenty are out of any range already.
        value = int(typed[1] + (typed[2].lstrip("0")[:20] or "0"))
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise _out_of_range(low, high)
    return value


def _out_of_range(low: int, high: int) -> FieldError:
    wording = _("Type a whole number from {low} to {high}.")
    return FieldError(wording.format(low=number(low), high=number(high)))


def check_count(items: Sized) -> None:
    if len(items) > MOST_ROWS:
        raise FieldError(_("Keep this to {limit} entries.").format(limit=MOST_ROWS))


def check_numbers(value: object, low: int, high: int) -> None:
    if not isinstance(value, Mapping) or any(type(each) is not int for each in value.values()):
        raise FieldError(_("This needs a number for each name."))
    check_count(value)
    if not all(low <= each <= high for each in value.values()):
        raise _out_of_range(low, high)


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise FieldError(_("This needs text."))
    return value


def as_name(value: object) -> str:
    name = " ".join(as_text(value).split())
    if len(name) > _LONGEST_NAME:
        raise FieldError(_("“{name}” is too long for a name.").format(name=brief(name)))
    return name


def brief(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"


def name_and_rating(entry: str) -> tuple[str, str]:
    """Splits "Knives 4". The rating is empty where the entry ends in no whole number."""
    # Dashes are swapped one for one, so positions hold and the name keeps its own.
    found = _RATING.search(entry.translate(AS_MINUS))
    if found is None or re.search(r"[0-9]\.$", entry[: found.start()]):
        return entry.rstrip(":= "), ""
    return entry[: found.start()].rstrip(":= "), found[0]


def within(name: str, error: FieldError) -> FieldError:
    return FieldError(_("{name}: {problem}").format(name=brief(name), problem=error))
