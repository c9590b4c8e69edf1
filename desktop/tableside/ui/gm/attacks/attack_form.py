"""The small form in which one prepared attack is named and set up, built from its declared controls."""

from typing import Any

from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.table.core.fields import Choice, Field, Words
from tableside.table.core.log import PLAYERS_SEE
from tableside.table.core.state import Refusal
from tableside.table.people.prepared_rolls import LONGEST_NAME, PreparedRoll
from tableside.table.preparation import attacks
from tableside.table.preparation.attacks import STAND_IN, Holder
from tableside.table.rolls.correction_form import choice_fields, with_field_values
from tableside.table.rolls.kind import kind_of
from tableside.ui.desk.desk import Desk

_USUAL = "usual"


def name_field(name: str) -> Words:
    hint = N_("Such as Boathook. The players read it in the result.")
    return Words("name", N_("Name"), default=name, limit=LONGEST_NAME, hint=hint)


def ask_about_attack(desk: Desk, anchor: QWidget, holder: Holder, attack: PreparedRoll | str) -> None:
    """Opens the form for an attack that is on the sheet, or for a new one of the kind with this id."""
    (state, _stand_in), old = attacks.alone(desk.state, holder), None if isinstance(attack, str) else attack
    try:
        kind = kind_of(state, attack if isinstance(attack, str) else attack.form)
        choices = attacks.choices_for(state, old, STAND_IN) if old else kind.proposed(state, [STAND_IN])
    except Refusal as refusal:
        desk.told.emit(str(refusal), True)
        return
    own = choice_fields(state, choices, lambda control: not attacks.is_for_one_roll(control))
    fields: list[Field] = [name_field(old.name if old else ""), *own]
    if not kind.has_own_secrecy:
        ways = {_USUAL: N_("As usual for who rolls"), **{str(id): name for id, name in PLAYERS_SEE.items()}}
        now = choices.visibility or _USUAL
        fields.append(Choice("visibility", N_("Players see"), options=ways, default=now, rare=now == _USUAL))

    def keep(values: dict[str, Any]) -> str:
        seen = values.get("visibility", _USUAL)
        try:
            changed = with_field_values(state, choices, values).but(
                visibility=None if seen == _USUAL else seen
            )
        except Refusal as refusal:
            return str(refusal)
        return desk.attempt(attacks.prepare_attack, holder, values["name"], changed, old.name if old else "")

    title = f"{holder.name}: {old.name if old else kind.title}"
    desk.ask(anchor, title, fields, keep, submit=_("Put it on the sheet"))
