"""The small forms for the counters of whoever is selected."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Choice, Field, FieldError, Words, whole_number
from tableside.table.core.messages import Message
from tableside.table.core.state import Draft
from tableside.table.people import refills
from tableside.table.people.sheets import count_for_all
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.button import Button

_MOST_COUNTED = 999_999


def names(desk: Desk, people: Sequence[str]) -> str:
    return ", ".join(desk.state.get(Combatant, id).label for id in people)


def _refill_fields(usual: refills.Refill | None) -> list[Field]:
    when = {refills.NEVER: N_("Never"), **refills.WHEN}
    return [
        Choice("when", N_("Refills"), options=when, default=usual.when if usual else refills.NEVER),
        Words(
            "full",
            N_("Refills to"),
            default=str(usual.full) if usual else "",
            hint="" if usual else N_("Left empty, it refills to what it holds now."),
            limit=20,
        ),
    ]


def ask_for_count(desk: Desk, counter: str = "", anchor: QWidget | None = None) -> None:
    """Asks by how much a counter changes and whether it refills, and which it is if none is given."""
    state, people, who = desk.state, desk.selection, names(desk, desk.selection)
    name = Words("name", N_("Counter"), hint=N_("Such as Coins. A new name starts a new counter."), limit=200)
    change = Words("change", N_("Change by"), hint=N_("Such as +25 to give, or -3 to take"), limit=20)
    usual = refills.refills(state.get(Combatant, people[0])).get(counter)
    refilling = [] if refills.is_on_the_sheet(state, counter) else _refill_fields(usual)

    def count(values: dict[str, Any]) -> str:
        sets_refill = any(values[field.key] != field.initial() for field in refilling)
        counts = values["change"] or not sets_refill
        try:
            amount = whole_number(values["change"], -_MOST_COUNTED, _MOST_COUNTED) if counts else None
            full = whole_number(values["full"], 1, refills.MOST) if sets_refill and values["full"] else None
        except FieldError as error:
            return error.message
        if full and values["when"] == refills.NEVER and not usual:
            return _("Choose when it refills.")

        def apply(draft: Draft) -> Message:
            named, done = counter or values["name"], []
            if amount is not None:
                done.append(count_for_all(draft, people, named, amount))
            if sets_refill:
                done.append(refills.set_refill(draft, people, named, values["when"], full))
            return done[-1]

        return desk.attempt(apply)

    title = f"{counter}: {who}" if counter else _("A counter for {name}").format(name=who)
    fields = [*([] if counter else [name]), change, *refilling]
    question = desk.ask(anchor or desk.window, title, fields, count, submit=_("Change"))
    if refilling and counter:
        use = Button(_("Use one"), tip=_("Takes 1 off this counter"))
        use.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        use.clicked.connect(question.cancel)
        use.clicked.connect(lambda: desk.do(count_for_all, people, counter, -1))
        question.footer.insertWidget(0, use)
