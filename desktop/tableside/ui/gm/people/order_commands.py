"""Commands that change the round: delaying, skipping to the next, a boss's extra turn, and reminders."""

from functools import partial
from typing import Any

from tableside.i18n import N_, Verbatim, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Field, FieldError, Words, whole_number
from tableside.table.core.messages import say
from tableside.table.core.timeline import LONGEST_REMINDER, ExtraTurn, Turn, sharing
from tableside.table.time import extra_turns, turns
from tableside.table.time.initiative import set_initiatives
from tableside.table.time.moving import delay
from tableside.table.time.round import Place, index_of, places, to_come
from tableside.table.time.ways import has_numbers, without_number
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick

_MOST_ASKED = 40


def order_commands(desk: Desk) -> list[Command]:
    return [
        Command(
            "delay",
            _("Delay this turn…"),
            partial(_offer_delay, desk),
            enabled=lambda: bool(_later(desk)),
            tip=_("Whoever has the turn waits, and takes it later in this round"),
        ),
        Command(
            "next_round",
            _("Jump to the next round"),
            partial(desk.do, turns.next_round),
            enabled=lambda: turns.can_go_on(desk.state),
            tip=_("Skips the turns that are left in this round"),
        ),
        Command(
            "extra_turn",
            _("Give another turn each round"),
            lambda: desk.do(extra_turns.add_extra_turn, desk.selection[-1]),
            enabled=lambda: bool(desk.selection),
            label=lambda: _extra_turn_title(desk),
            tip=_("Adds a second row for a boss, with the same resistances"),
        ),
        Command(
            "add_reminder",
            _("Add a reminder…"),
            partial(ask_about_extra_turn, desk),
            enabled=lambda: bool(desk.selection),
            tip=_("Adds a row that only you see, for something that happens in each round"),
        ),
    ]


def _extra_turn_title(desk: Desk) -> str:
    one = desk.selected
    return _("Give {name} another turn each round").format(name=one.label) if one else ""


def _later(desk: Desk) -> list[Place]:
    """Returns the turns that the one under way could wait for."""
    state, order = desk.state, places(desk.state)
    if (now := index_of(order, state.one(Turn).under_way)) < 0:
        return []
    later = {id for place in order[now + 1 :] for id in place.ids}
    return [one for one in to_come(state) if one.ids[0] in later and turns.can_take(state, one)]


def _offer_delay(desk: Desk) -> None:
    state, id = desk.state, desk.state.one(Turn).under_way
    kinds = {True: _("extra turn"), False: _("reminder")}
    options = [
        Option(one.ids[0], say(turns.name_of(state, one)), kinds[bool(one.people)] if one.extra else "")
        for one in _later(desk)
    ]
    who = say(turns.name_of(state, places(state)[index_of(places(state), id)]))
    pick(
        desk.window,
        _("{name} waits until after whom?").format(name=who),
        options,
        partial(desk.do, delay, id),
        width=380,
    )


def ask_about_extra_turn(desk: Desk, id: str = "") -> None:
    """Opens the form of a reminder or of a boss's extra turn. With no id, it adds a reminder."""
    old = desk.state.find(ExtraTurn, id) or ExtraTurn()
    if old.who and not has_numbers(desk.state):
        return
    example = N_("Such as: The tide rises")
    text = Words("text", N_("Reminder"), default=old.text, limit=LONGEST_REMINDER, hint=example)
    initiative = Words(
        "initiative",
        N_("Initiative"),
        default="" if old.initiative is None else str(old.initiative),
        hint=N_("Leave it empty, and drag the row to its place."),
        limit=20,
    )

    def save(values: dict[str, Any]) -> str:
        try:
            value = whole_number(values["initiative"], -999, 999) if values.get("initiative") else None
        except FieldError as error:
            return error.message
        if id:
            return desk.attempt(extra_turns.edit_extra_turn, id, values.get("text", ""), value)
        return desk.attempt(extra_turns.add_reminder, values["text"], value)

    fields: list[Field] = (
        [initiative] if old.who else [text, initiative] if has_numbers(desk.state) else [text]
    )
    title = desk.state.get(Combatant, old.who).label if old.who else _("A reminder in the order")
    desk.ask(desk.window, title, fields, save, submit="" if id else _("Add"))


def ask_for_initiatives(desk: Desk, first: str = "") -> None:
    """Opens one form for the numbers of all who have none yet, beginning with `first`."""
    state, labels = desk.state, dict[str, str]()
    for one in ([state.get(Combatant, first)] if first else []) + without_number(state):
        together = sharing(state, one.id)
        labels.setdefault(together[0], f"{one.name} ×{len(together)}" if together[1:] else one.label)
    fields = [Words(id, Verbatim(label), limit=20) for id, label in labels.items()][:_MOST_ASKED]

    def save(values: dict[str, Any]) -> str:
        numbers: dict[str, int] = {}
        for id, typed in values.items():
            try:
                numbers |= {id: whole_number(typed, -999, 999)} if typed else {}
            except FieldError as error:
                return f"{labels[id]}: {error.message}"
        return desk.attempt(set_initiatives, numbers) if numbers else ""

    note = _("Tab goes to the next. The highest goes first.")
    desk.ask(desk.window, _("Initiative"), fields, save, submit=_("Set"), note=note)
