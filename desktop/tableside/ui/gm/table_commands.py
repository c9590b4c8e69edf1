"""Commands for turns, fights, scenes and the clock."""

from functools import partial
from typing import Any

from tableside.i18n import N_, _
from tableside.table.core.fields import Words
from tableside.table.core.state import Refusal
from tableside.table.core.story_fields import BACKDROP
from tableside.table.core.timeline import (
    HOUR,
    MINUTE,
    Spotlight,
    Turn,
    in_open_combat,
    in_order,
    waiting_longest,
)
from tableside.table.people.lineup import remove_combatants
from tableside.table.stage.scenes import move_clock, next_day, start_scene
from tableside.table.time import calls, giving, stepping_back, turns
from tableside.table.time.durations import read_seconds
from tableside.table.time.order import sort_order
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.pages import open_house_rules
from tableside.ui.gm.people.rest_form import rest_command
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick

_CLOCK_COMMANDS = ("clock_10_min", "clock_1_h", "clock_8_h", "next_day", "clock_other", "rest")


class TableCommands:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        do = desk.do
        desk.commands.add(
            Command(
                "next_turn",
                _("Next turn"),
                partial(do, turns.next_turn),
                ("Space",),
                enabled=lambda: turns.can_go_on(desk.state),
                tip=_("Passes the turn to the next in the order"),
            ),
            Command(
                "previous_turn",
                _("Previous turn"),
                partial(do, stepping_back.previous_turn),
                enabled=lambda: stepping_back.can_step_back(desk.state),
                tip=_("Goes back one turn. Damage and rolls stay"),
            ),
            Command(
                "fight",
                _("Start or end a fight"),
                self._start_or_end_fight,
                enabled=lambda: self._fighting() or turns.can_go_on(desk.state),
                label=lambda: _("End fight") if self._fighting() else _("Start fight"),
                tip=_("In a fight, rounds are counted and move the clock"),
            ),
            Command(
                "sort", _("Sort by initiative"), partial(do, sort_order), enabled=lambda: bool(desk.selection)
            ),
            Command(
                "call_longest",
                _("Call on whoever has waited longest"),
                self._call_on_longest,
                enabled=lambda: waiting_longest(desk.state) is not None,
            ),
            Command(
                "call_nobody",
                _("Call on nobody"),
                partial(do, calls.call_on_nobody),
                enabled=lambda: bool(desk.state.one(Spotlight).called),
            ),
            Command("scene", _("New scene…"), self._ask_for_scene),
            Command("clock", _("Move the clock…"), self._offer_clock),
            Command("clock_10_min", _("Clock +10 min"), partial(do, move_clock, 10 * MINUTE)),
            Command("clock_1_h", _("Clock +1 h"), partial(do, move_clock, HOUR)),
            Command("clock_8_h", _("Clock +8 h"), partial(do, move_clock, 8 * HOUR)),
            Command("next_day", _("Clock: next day, 08:00"), partial(do, next_day)),
            Command("clock_other", _("Clock: another length of time…"), self._ask_for_time),
            rest_command(desk),
            Command(
                "remove_foes",
                _("Remove all foes"),
                lambda: do(remove_combatants, self._foes()),
                enabled=lambda: bool(self._foes()),
            ),
            Command(
                "house_rules",
                _("House rules"),
                partial(open_house_rules, desk),
                ("Ctrl+,",),
            ),
        )

    def _fighting(self) -> bool:
        return self.desk.state.one(Turn).fight

    def _start_or_end_fight(self) -> None:
        self.desk.do(turns.end_fight if self._fighting() else turns.start_fight)
        if self._fighting() and not in_open_combat(self.desk.state):
            words = _("The fight has begun in secret. The turn and the players' screen stay as they were.")
            self.desk.told.emit(words, False)

    def _foes(self) -> list[str]:
        return [one.id for one in in_order(self.desk.state) if not one.hero]

    def _call_on_longest(self) -> None:
        if hero := waiting_longest(self.desk.state):
            self.desk.do(giving.call, hero.id)
            self.desk.select(hero.id)

    def _ask_for_scene(self) -> None:
        self.desk.ask(
            self.desk.window,
            _("New scene"),
            [Words("title", N_("Title"), limit=200, hint=N_("The players see it")), BACKDROP],
            lambda values: self.desk.attempt(start_scene, values["title"], values["picture"]),
            submit=_("Start"),
            note=_("Ends a fight and its chains, and clears reaction counts."),
        )

    def _offer_clock(self) -> None:
        commands = self.desk.commands
        options = [Option(id, commands[id].title) for id in _CLOCK_COMMANDS]
        picker = pick(
            self.desk.window, _("Move the clock, or type how far"), options, commands.run, width=340
        )
        picker.takes_typed = lambda typed: not self._move_clock({"time": typed})

    def _move_clock(self, values: dict[str, Any]) -> str:
        try:
            return self.desk.attempt(move_clock, read_seconds(values["time"]))
        except Refusal as refusal:
            return str(refusal)

    def _ask_for_time(self) -> None:
        field = Words("time", N_("Time passes"), hint=N_("45 min, 2 h 30 min, 3 days"))
        self.desk.ask(self.desk.window, _("Move the clock"), [field], self._move_clock)
