"""Commands that change the round: delaying, skipping to the next, a boss's extra turn, and reminders."""

from functools import partial
from typing import Any

from tableside.i18n import N_, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Field, FieldError, Words, whole_number
from tableside.table.core.messages import say
from tableside.table.core.timeline import LONGEST_REMINDER, ExtraTurn, Turn
from tableside.table.time import extra_turns, turns
from tableside.table.time.moving import delay
from tableside.table.time.round import Place, index_of, places, to_come
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick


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
            value = whole_number(values["initiative"], -999, 999) if values["initiative"] else None
        except FieldError as error:
            return error.message
        if id:
            return desk.attempt(extra_turns.edit_extra_turn, id, values.get("text", ""), value)
        return desk.attempt(extra_turns.add_reminder, values["text"], value)

    fields: list[Field] = [initiative] if old.who else [text, initiative]
    title = desk.state.get(Combatant, old.who).label if old.who else _("A reminder in the order")
    desk.ask(desk.window, title, fields, save, submit="" if id else _("Add"))
