"""The Rest command and its form."""

from typing import Any

from tableside.i18n import N_, Verbatim, _
from tableside.table.core.combatants import Combatant, party
from tableside.table.core.fields import Choice, Toggle, Words
from tableside.table.core.state import Refusal
from tableside.table.stage.rests import rest
from tableside.table.time.durations import read_seconds
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk

_PARTY, _SELECTED = "party", "selected"
_LONGEST_NAME = 24


def rest_command(desk: Desk) -> Command:
    return Command(
        "rest",
        _("Rest…"),
        lambda: _ask_for_rest(desk),
        enabled=lambda: bool(desk.selection),
        tip=_("Refills counters such as spells, and can move the clock. It heals nobody"),
    )


def _ask_for_rest(desk: Desk) -> None:
    selected = list(desk.selection)
    name = desk.state.get(Combatant, selected[0]).label
    is_named = len(selected) == 1 and len(name) <= _LONGEST_NAME
    who = {_PARTY: N_("The party")} if party(desk.state) else {}
    who[_SELECTED] = Verbatim(name) if is_named else N_("Whoever is selected")

    def submit(values: dict[str, Any]) -> str:
        try:
            seconds = read_seconds(values["time"]) if values["time"] else 0
        except Refusal as refusal:
            return str(refusal)
        return desk.attempt(rest, selected if values["who"] == _SELECTED else (), seconds, values["secret"])

    fields = [
        Words("time", N_("Time passes"), hint=N_("Such as 8 h. You can leave it empty."), limit=60),
        Choice("who", N_("Who"), options=who),
        Toggle("secret", N_("Hidden from the players")),
    ]
    note = _("A rest refills counters. It heals nobody.")
    desk.ask(desk.window, _("Rest"), fields, submit, submit=_("Rest"), note=note)
