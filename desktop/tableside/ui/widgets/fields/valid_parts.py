"""Keeping the valid parts of a list, a grid or a table in which something was typed wrongly."""

from collections.abc import Mapping, Sequence
from typing import Any

from tableside.i18n import _
from tableside.table.core.fields import Field, FieldError, Names, Ratings, Rows, Scores, Words
from tableside.table.core.limits import MOST_ROWS

_MOST_NAMED = 3


class ValidParts:
    """What can be saved of a value that `field` refuses as a whole.

    A wrong part leaves what `earlier` had in its place. With no valid part, `value` is `earlier`.
    """

    def __init__(self, field: Field, typed: Any, earlier: Any) -> None:
        self._problems: list[str] = []
        self.value = earlier
        if isinstance(field, Ratings):
            self.value = self._ratings(field, typed, earlier)
        elif isinstance(field, Names):
            names = [one for one in typed if self._passes(field, [one])]
            self.value = field.check(names[:MOST_ROWS]) or earlier
        elif isinstance(field, Scores):
            self.value = self._scores(field, typed, earlier)
        elif isinstance(field, Rows):
            self.value = self._rows(field, typed[:MOST_ROWS], earlier)
        if not self._problems:
            self._passes(field, typed)

    @property
    def problem(self) -> str:
        """Returns what is wrong, naming several of the wrong parts."""
        problems = list(dict.fromkeys(self._problems))
        if more := len(problems[_MOST_NAMED:]):
            problems[_MOST_NAMED:] = [_("More that need mending: {n}.").format(n=more)]
        return " ".join(problems)

    def _passes(self, field: Field, part: object) -> bool:
        try:
            field.check(part)
        except FieldError as error:
            self._problems.append(error.message)
            return False
        return True

    def _ratings(
        self, field: Ratings, entries: Sequence[tuple[str, str]], earlier: Mapping[str, int]
    ) -> dict[str, int]:
        ratings: dict[str, int] = {}
        typed_as: dict[str, tuple[str, str]] = {}
        known = {name.casefold(): name for name in earlier}
        for entry in entries:
            if self._passes(field, (entry,)):
                ((name, rating),) = field.check((entry,)).items()
                twin = typed_as.get(name.casefold())
                if twin is None or self._passes(field, (twin, entry)):
                    ratings = {one: ratings[one] for one in ratings if one.casefold() != name.casefold()}
                    typed_as[name.casefold()], ratings[name] = entry, rating
            elif (name := known.get(entry[0].casefold(), "")) and name.casefold() not in typed_as:
                ratings[name] = earlier[name]
            if len(ratings) == MOST_ROWS:
                self._passes(field, entries)
                break
        return ratings if typed_as else dict(earlier)

    def _scores(self, field: Scores, typed: Mapping[str, str], earlier: Mapping[str, int]) -> dict[str, int]:
        valid = {id: score for id, score in typed.items() if self._passes(field, {id: score})}
        return field.check({**earlier, **valid})

    def _rows(
        self, field: Rows, typed: list[dict[str, object]], earlier: list[dict[str, object]]
    ) -> list[dict[str, object]]:
        words = [column for column in field.columns if isinstance(column, Words)]
        # Without any words a row would count as blank, and so pass whatever else it held.
        filler = {column.key: "-" for column in words[:1]}
        rows = []
        for place, row in enumerate(typed):
            valid = {key: cell for key, cell in row.items() if self._passes(field, [filler | {key: cell}])}
            namesakes = [old for old in earlier if words and old.get(words[0].key) == row[words[0].key]]
            in_its_place = earlier[place : place + 1] if len(earlier) == len(typed) else []
            rows.append(next(iter(namesakes + in_its_place), {}) | valid)
        return field.check(rows)
