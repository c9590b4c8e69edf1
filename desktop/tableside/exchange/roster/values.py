"""A field's value as the text of one cell, and back."""

import re
from collections.abc import Mapping, Sequence
from typing import Any
from unicodedata import normalize

from tableside.exchange.roster.grid import DateCell
from tableside.exchange.roster.number_cells import DATE
from tableside.exchange.roster.spellings import NO, YES, folded, spelt
from tableside.i18n import _, wordings
from tableside.table.core.fields import Choice, Field, FieldError, Names, Number, Ratings, Rows, Toggle, Words

Spellings = Mapping[str, str]

_NO_FRACTION = re.compile(r"(?<=[0-9])[.,]0{1,2}$")
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]{1,15})?[eE][+-][0-9]{2}")
_PERCENT = re.compile(r"(?<=[0-9])\s?%(?=\s*\)?$)")
_THOUSANDS = re.compile(r"[0-9][.,'’\s][0-9]{3}$")
_BRACKETED_RATING = re.compile(r"\(\s*([^\s()]{1,9})\s*\)$")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_PLAIN_WORDS = re.compile(r'[^,;|"\n]*')
_PLAIN_NAME = re.compile(r'[^,;|"0-9]*[^\W0-9]')
# "Knives 4 Sailing 3", "Knives 4/6" and "Knives - 4" can each be read in two ways.
_UNCLEAR = re.compile(r"[\s:][+\-−]?[0-9]++[^0-9:=][^:=]*$|\s[-–—]\s+[0-9]+$")
_PIECES = {
    separators: re.compile(rf'((?:"[^"]*+"|[^{separators}])*+)[{separators}]')
    for separators in (",;\n", ";\n", "|")
}


def read(field: Field, cell: str, spellings: Spellings) -> Any:
    """Reads a field's value from a cell, which must not be empty. Raises FieldError."""
    is_date = isinstance(cell, DateCell) or (isinstance(field, Number) and DATE.fullmatch(cell))
    if is_date and not isinstance(field, Words):
        raise FieldError(
            _("The spreadsheet made a date of this. Format the cell as text, and type it again.")
        )
    if isinstance(field, Number):
        return _number(field, cell)
    if isinstance(field, Toggle):
        return _toggle(cell)
    if isinstance(field, Choice):
        return field.check(_option(field, cell, spellings))
    if isinstance(field, Ratings):
        return joined(field, [_rating(field, entry) for entry in _entries(cell)])
    if isinstance(field, Names):
        return field.check([unquoted(entry) for entry in _entries(cell)])
    if isinstance(field, Rows):
        return field.check(_rows(field, cell, spellings))
    return field.check(str(cell))


def rated(field: Field) -> Number | None:
    """Returns the field of the number after each name, if this field lists names with numbers."""
    if isinstance(field, Ratings):
        return Number("", "", low=field.low, high=field.high)
    if isinstance(field, Rows) and len(field.columns) > 1:
        name, number = field.columns[:2]
        return number if isinstance(name, Words) and isinstance(number, Number) else None
    return None


def read_entry(field: Field, name: str, cell: str) -> Any:
    """Reads the cell of a column that is one entry of a list, such as "Skill: Knives"."""
    number = rated(field)
    assert number is not None
    rating = read(number, cell, {})
    return field.check([_row_of(field, name, rating)] if isinstance(field, Rows) else {name: rating})


def joined(field: Field, parts: Sequence[Any]) -> Any:
    """Joins several lists of entries into one."""
    if isinstance(field, Rows):
        return field.check([row for part in parts for row in part])
    pairs = [pair for part in parts for pair in part.items()]
    seen = set()
    for name, _rating in pairs:
        if name in seen:
            raise FieldError(_("“{name}” is there twice.").format(name=name))
        seen.add(name)
    return field.check(dict(pairs))


def written(field: Field, value: Any) -> str:
    if isinstance(field, Toggle):
        return _("yes") if value else _("no")
    if isinstance(field, Ratings):
        return ", ".join(f"{quoted(name, _PLAIN_NAME)} {rating}" for name, rating in value.items())
    if isinstance(field, Names):
        return ", ".join(quoted(name, _PLAIN_WORDS) for name in value)
    if isinstance(field, Rows):
        return "; ".join(_written_row(field, row) for row in value)
    return str(value)


def _written_row(field: Rows, row: Mapping[str, object]) -> str:
    cells = (written(column, row.get(column.key, column.initial())) for column in field.columns)
    return " | ".join(quoted(cell, _PLAIN_WORDS) for cell in cells)


def _number(field: Number, cell: str) -> int:
    if cell.isascii() and cell.isdigit():
        return field.check(cell)
    if _THOUSANDS.search(cell := cell.strip()):
        raise FieldError(_("Write a whole number, without a separator for thousands."))
    cell = normalize("NFKC", cell) if cell.isdecimal() else cell.removeprefix("'")
    if _SCIENTIFIC.fullmatch(cell):
        cell = f"{float(cell.replace(',', '.')):.15g}"
    return field.check(_NO_FRACTION.sub("", cell))


def _toggle(cell: str) -> bool:
    word = folded(cell) or cell.strip()
    if word not in YES and word not in NO:
        raise FieldError(_("Write yes or no."))
    return word in YES


def _option(field: Choice, cell: str, spellings: Spellings) -> str:
    if cell in field.options:
        return cell
    for id, label in field.options.items():
        if folded(cell) in map(folded, (id, *wordings(label), *spelt(spellings, id))):
            return id
    return cell


def pieces(text: str, separators: str) -> list[str]:
    """Splits a text at its separators, except those between quotation marks."""
    return [piece.strip() for piece in _PIECES[separators].findall(text + separators[0])]


def _entries(text: str) -> list[str]:
    return [piece for piece in pieces(text, ",;\n") if piece]


def quoted(text: str, plain: re.Pattern[str]) -> str:
    return text if plain.fullmatch(text) else '"{}"'.format(text.replace('"', '""'))


def unquoted(text: str) -> str:
    found = _QUOTED.fullmatch(text)
    return found[1].replace('""', '"') if found else text


def _rating(field: Ratings, entry: str) -> dict[str, int]:
    entry = _NO_FRACTION.sub("", _BRACKETED_RATING.sub(r" \1", _PERCENT.sub("", entry)))
    if name := _QUOTED.match(entry):
        return field.check({unquoted(name[0]): entry[name.end() :].lstrip(":= ")})
    if len(entry) > 300:
        raise FieldError(_("“{name}” is too long for a name.").format(name=entry[:39] + "…"))
    rating = field.check(entry)
    if _UNCLEAR.search(entry):
        raise FieldError(_("Write each name with one number after it, and commas between them."))
    return rating


def _row_of(field: Rows, name: str, rating: int) -> dict[str, object]:
    return {field.columns[0].key: name, field.columns[1].key: rating}


def _in_digits(field: Rows, entry: str) -> str:
    """Returns an entry with a number in place of any numeral at its end."""
    name, _space, last = entry.rpartition(" ")
    return f"{name} {field.numerals.index(last.upper()) + 1}" if last.upper() in field.numerals else entry


def _rows(field: Rows, cell: str, spellings: Spellings) -> list[dict[str, object]]:
    if len(pieces(cell, "|")) > 1:
        return [_full_row(field, entry, spellings) for entry in pieces(cell, ";\n") if entry]
    if rated(field):
        ratings = (_rating(Ratings("", ""), _in_digits(field, entry)) for entry in _entries(cell))
        return [_row_of(field, *pair) for rating in ratings for pair in rating.items()]
    return [{field.columns[0].key: unquoted(entry)} for entry in _entries(cell)]


def _full_row(field: Rows, entry: str, spellings: Spellings) -> dict[str, object]:
    cells = [unquoted(piece) for piece in pieces(entry, "|")]
    row = {
        column.key: read(column, cell, spellings)
        for column, cell in zip(field.columns, cells, strict=False)
        if cell
    }
    if any(cells[len(field.columns) :]) or (row and field.is_blank(row)):
        parts = " | ".join(_(column.label) for column in field.columns)
        raise FieldError(
            _("Write each entry as “{parts}”, with semicolons between them.").format(parts=parts)
        )
    return row
