"""The small forms for the counters of whoever is selected."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import FieldError, Words, whole_number
from tableside.table.people.sheets import count_for_all
from tableside.ui.desk.desk import Desk

_MOST_COUNTED = 999_999


def names(desk: Desk, people: Sequence[str]) -> str:
    return ", ".join(desk.state.get(Combatant, id).label for id in people)


def ask_for_count(desk: Desk, counter: str = "", anchor: QWidget | None = None) -> None:
    """Asks by how much a counter changes, and which if none is given."""
    people, who = desk.selection, names(desk, desk.selection)
    name = Words("name", N_("Counter"), hint=N_("Such as Coins. A new name starts a new counter."), limit=200)
    change = Words("change", N_("Change by"), hint=N_("Such as +25 to give, or -3 to take"), limit=20)

    def count(values: dict[str, Any]) -> str:
        try:
            amount = whole_number(values["change"], -_MOST_COUNTED, _MOST_COUNTED)
        except FieldError as error:
            return error.message
        return desk.attempt(count_for_all, people, counter or values["name"], amount)

    title = f"{counter}: {who}" if counter else _("A counter for {name}").format(name=who)
    desk.ask(anchor or desk.window, title, [change] if counter else [name, change], count, submit=_("Change"))
