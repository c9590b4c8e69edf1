"""The small forms for the conditions and counters of whoever is selected."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, Verbatim, _
from tableside.table.core.combatants import Combatant, Condition
from tableside.table.core.fields import Choice, Field, FieldError, Words, whole_number
from tableside.table.core.messages import Message, joined, say
from tableside.table.core.state import Draft
from tableside.table.core.timeline import in_order
from tableside.table.people.sheets import count_for_all
from tableside.table.time import conditions
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick

_NOBODY = "nobody"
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


def length_fields(desk: Desk) -> list[Field]:
    anchors = {_NOBODY: N_("Their own"), **{one.id: Verbatim(one.label) for one in in_order(desk.state)}}
    hint = N_("Such as 3 rounds, round 4 or 10 min. Left empty, it lasts until you end it.")
    return [
        Words("lasts", N_("Lasts"), hint=hint),
        Choice("anchor", N_("Ends on the turn of"), options=anchors),
    ]


def anchor_in(values: dict[str, Any]) -> str:
    return "" if values["anchor"] == _NOBODY else str(values["anchor"])


def _for_each(draft: Draft, action: Callable[..., Message], held: Sequence[Condition], *more: str) -> Message:
    return [action(draft, one.id, *more) for one in held][-1]


def offer_changes(desk: Desk, groups: Sequence[Sequence[Condition]], anchor: QWidget | None = None) -> None:
    """Offers to end, lengthen or reveal conditions. Those of one group are changed together."""
    state, options, runs = desk.state, [], dict[str, Callable[[], object]]()
    attributes = state.game.attributes(state)
    for held in groups:
        first, unseen = held[0], conditions.is_unseen(state, held[0])
        changes = (f"{say(attributes.get(id, id))} {amount:+}" for id, amount in first.changes.items())
        detail = say(joined([conditions.time_left(state, first), *changes]))
        offers: list[tuple[str, Callable[[], object]]] = [
            (_("End {condition}"), partial(desk.do, _for_each, conditions.end_condition, held)),
            (_("How long {condition} lasts…"), partial(_ask_for_length, desk, held)),
        ]
        if unseen:
            offers.append(
                (_("Reveal {condition}"), partial(desk.do, _for_each, conditions.reveal_condition, held))
            )
        for wording, run in offers:
            runs[id := str(len(runs))] = run
            text = wording.format(condition=say(first.label))
            options.append(Option(id, text, detail, tone="secret" if unseen else "text"))
    title = names(desk, list(dict.fromkeys(one.owner for held in groups for one in held)))
    pick(anchor or desk.window, title, options, lambda id: runs[id](), width=420)


def _ask_for_length(desk: Desk, held: Sequence[Condition]) -> None:
    desk.ask(
        desk.window,
        _("How long {condition} lasts").format(condition=say(held[0].label)),
        length_fields(desk),
        lambda values: desk.attempt(
            _for_each, conditions.set_duration, held, values["lasts"], anchor_in(values)
        ),
    )
