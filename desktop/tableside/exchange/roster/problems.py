"""What the GM is told about a roster, with the like things summed up."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tableside.i18n import _

MOST_TOLD_SINGLY = 3
_LONGEST_QUOTE = 60
_MOST_LISTED = 8


@dataclass(frozen=True)
class Problem:
    where: str
    text: str
    skips: bool = False
    """Whether someone is left out because of it."""
    kind: str = ""
    """What it has in common with others that may be summed up with it."""
    name: str = ""
    """Whom it is about."""

    def __str__(self) -> str:
        return _("{name}: {problem}").format(name=self.where, problem=self.text) if self.where else self.text


def quote(text: str) -> str:
    line = " ".join(text[: _LONGEST_QUOTE * 2].split())
    return line if len(line) <= _LONGEST_QUOTE else line[: _LONGEST_QUOTE - 1] + "…"


def some_of(words: Sequence[str], most: int = _MOST_LISTED) -> str:
    return ", ".join([*words[:most], *(["…"] if words[most:] else [])])


def summed_up(problems: Iterable[Problem]) -> list[Problem]:
    """Returns the problems in their order, with many of one kind told once. Whoever is skipped is named."""
    kinds: dict[object, list[Problem]] = defaultdict(list)
    for index, problem in enumerate(problems):
        kinds[problem.kind or index].append(problem)
    told = []
    for first, *others in kinds.values():
        if len(others) < MOST_TOLD_SINGLY:
            told += [first, *others]
            continue
        wording = _("The same goes for {count} more: {names}")
        more = wording.format(count=len(others), names=some_of([quote(one.name) for one in others], 4))
        told.append(replace(first, text=f"{first.text} {more}"))
    return told
