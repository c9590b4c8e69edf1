"""How a game file is refused."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from tableside.dice import DiceError
from tableside.dice.errors import one_line
from tableside.formulas import FormulaError, nearest
from tableside.i18n import _
from tableside.table import for_games as table

_LONGEST_KEY = 200


class GameFileError(ValueError):
    """Its text is one translated line, which begins with the key at fault if there is one."""

    def __init__(self, key: str, problem: str) -> None:
        self.key, self.problem = one_line(key[:_LONGEST_KEY]), one_line(problem)
        super().__init__(f"{self.key}: {self.problem}" if key else self.problem)


@contextmanager
def at(key: str) -> Iterator[None]:
    """Lays whatever is refused inside at the door of this key."""
    try:
        yield
    except (FormulaError, DiceError, table.fields.FieldError, table.Refusal) as error:
        raise GameFileError(key, str(error)) from error


def check_known(key: str, name: str, known: Collection[str]) -> None:
    """Raises GameFileError unless a name is one of these."""
    if name not in known:
        problem = _("“{name}” is not known here.").format(name=name[:60])
        raise GameFileError(key, f"{problem} {nearest(name, known)}")
