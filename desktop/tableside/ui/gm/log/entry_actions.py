"""What the GM can do with an entry of the log: correct it, rule on it, reveal it or react to it."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.log import Entry
from tableside.table.core.messages import say
from tableside.table.core.state import State
from tableside.table.rolls import correction_form, corrections
from tableside.table.rolls.correction_form import NOTE, correctable, ruling_fields
from tableside.table.rolls.telling import TOLD
from tableside.table.secrecy.disclosure import public_line
from tableside.table.secrecy.publishing import Waiting
from tableside.table.secrecy.suspicion import name_warning
from tableside.table.stage import handouts, reveals
from tableside.table.stage.waiting import release, withhold
from tableside.ui.desk.desk import Desk


class EntryAction(Struct, frozen=True):
    """One thing to do with an entry. Its id is that of its command."""

    id: str
    title: str
    button: str
    """Stands for the title beside the entry itself."""
    tip: str
    suits: Callable[[State, Entry], object]
    run: Callable[[Desk, Entry, QWidget], object]
    """Gets the widget at which a form opens."""


def correct(desk: Desk, entry: Entry, anchor: QWidget) -> None:
    question = desk.ask(
        anchor,
        _("Correct: {title}").format(title=say(entry.result.title)),
        correctable(desk.state, entry),
        lambda values: desk.attempt(correction_form.correct, entry.id, values, desk.table.rng),
        submit=_("Correct"),
    )
    question.follow(lambda edits: correctable(desk.state, entry, edits))


def rule(desk: Desk, entry: Entry, anchor: QWidget) -> None:
    def submit(values: dict[str, Any]) -> str:
        rulings = {key: word for key, word in values.items() if key != NOTE}
        return desk.attempt(corrections.rule, entry.id, rulings, values[NOTE])

    desk.ask(
        anchor,
        _("Ruling on {title}").format(title=say(entry.result.title)),
        ruling_fields(desk.state, entry),
        submit,
        note=_("The players see the ruling and its note.")
        if entry.visibility in TOLD
        else _("The players do not see this outcome."),
    )


def reveal(desk: Desk, entry: Entry, anchor: QWidget) -> None:
    state = desk.state
    public = public_line(reveals.revealed_card(state, entry))
    line = _("The players will see: {line}").format(line=public)
    note = f"{line}\n{reveals.reveal_warning(state, entry) or name_warning(state, public)}".strip()
    desk.ask(
        anchor,
        _("Reveal"),
        [],
        lambda values: desk.attempt(reveals.reveal, entry.id),
        submit=_("Reveal"),
        note=note,
    )


def _show_again(desk: Desk, entry: Entry, anchor: QWidget) -> None:
    if handout := handouts.as_shown(entry):
        desk.tell_of_delay()
        desk.do(handouts.show_handout, handout)


def _react(desk: Desk, entry: Entry, anchor: QWidget) -> None:
    desk.reaction_wanted.emit(entry.id)


def _is_result(state: State, entry: Entry) -> bool:
    return not entry.is_minor


def _waits(state: State, entry: Entry) -> bool:
    return state.find(Waiting, entry.id) is not None


ACTIONS = {
    action.id: action
    for action in (
        EntryAction(
            "correct",
            _("Correct…"),
            _("Correct…"),
            _("Changes the die, the person or anything else that you chose"),
            _is_result,
            correct,
        ),
        EntryAction(
            "ruling",
            _("Ruling: another outcome…"),
            _("Ruling…"),
            _("Lets you decide the outcome, whatever the dice say"),
            corrections.can_be_ruled,
            rule,
        ),
        EntryAction(
            "reveal",
            _("Reveal…"),
            _("Reveal…"),
            _("Shows the players what was kept from them. You read it first."),
            reveals.revealed_card,
            reveal,
        ),
        EntryAction(
            "show_again",
            _("Show this handout again"),
            _("Show again"),
            _("Puts this handout back on the players’ screen"),
            lambda state, entry: handouts.as_shown(entry),
            _show_again,
        ),
        EntryAction(
            "release_entry",
            _("Show this waiting result"),
            _("Show"),
            _("Puts this result on the players’ screen now"),
            _waits,
            lambda desk, entry, anchor: desk.do(release, [entry.id]),
        ),
        EntryAction(
            "withhold_entry",
            _("Keep this waiting result secret"),
            _("Keep secret"),
            _("The players will not get this result when their screen is live again"),
            _waits,
            lambda desk, entry, anchor: desk.do(withhold, [entry.id]),
        ),
        EntryAction(
            "react_to_entry",
            _("React to this entry"),
            _("React"),
            _("Lets someone react to this"),
            _is_result,
            _react,
        ),
        EntryAction(
            "rejudge",
            _("Update the outcome, keeping the die"),
            _("Update the outcome"),
            _("A correction has changed this roll’s numbers. Works it out again with the same die."),
            corrections.can_rejudge,
            lambda desk, entry, anchor: desk.do(corrections.rejudge, entry.id),
        ),
        EntryAction(
            "unflag",
            _("Dismiss the warning, keeping the outcome"),
            _("Dismiss the warning"),
            _("The result stays as it was played"),
            lambda state, entry: entry.flag,
            lambda desk, entry, anchor: desk.do(corrections.clear_flag, entry.id),
        ),
    )
}


def actions_for(state: State, entry: Entry) -> list[EntryAction]:
    return [action for action in ACTIONS.values() if action.suits(state, entry)]
