"""Tells which words of a line are for one of a group alone, as in `party save tremor pell adv`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from tableside.i18n import _
from tableside.table.core.state import Refusal
from tableside.table.line.scanning import Names
from tableside.table.rolls.choosing import Setting
from tableside.table.rolls.controls import Control, Number
from tableside.table.rolls.values import Choices


@dataclass
class _Run:
    """Names that stand together, and the personal words after them."""

    people: list[str]
    is_repeated: bool = False
    """They were in the roll already."""
    values: dict[str, Any] = field(default_factory=dict)


@dataclass
class OwnWords:
    """The words for personal controls, by whom they follow.

    Those before any name are for all. The others are for the names that they follow, so in `ann bob adv`
    both have advantage, and in `ann adv bob` only Ann has.
    """

    runs: list[_Run] = field(default_factory=lambda: [_Run([])])

    @property
    def values(self) -> dict[str, Any]:
        """Takes the next personal word."""
        return self.runs[-1].values

    def follow(self, names: Names, named_before: Sequence[str]) -> None:
        last, is_repeated = self.runs[-1], {*names.ids} <= {*named_before}
        if last.values or not last.people or last.is_repeated != is_repeated:
            self.runs.append(last := _Run([], is_repeated))
        last.people += names.ids

    def __bool__(self) -> bool:
        return any(run.values for run in self.runs)

    def settings(self, choices: Choices, controls: Sequence[Control]) -> Iterator[Setting]:
        """Yields what the words set for each side. Someone's own number adds to the one for all."""
        first, *runs = self.runs
        if any(run.is_repeated and not run.values for run in runs):
            raise Refusal(_("To give something to one of them alone, put that name before it."))
        for at, side in enumerate(choices.sides):
            own = [first, *(run for run in runs if side.who in run.people)]
            for control in controls:
                if values := [run.values[control.key] for run in own if control.key in run.values]:
                    yield Setting(control, sum(values) if isinstance(control, Number) else values[-1], [at])
