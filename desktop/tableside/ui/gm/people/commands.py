"""Commands that add combatants, or act on those who are selected."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tableside.i18n import N_, Verbatim, _
from tableside.table.core.combatants import Combatant, Condition, is_down, marks
from tableside.table.core.fields import (
    Choice,
    Field,
    FieldError,
    Number,
    Ratings,
    Toggle,
    Words,
    whole_number,
)
from tableside.table.core.messages import joined, say
from tableside.table.core.timeline import Order, in_order, sharing
from tableside.table.people import lineup
from tableside.table.people.sheets import count
from tableside.table.time import conditions, turns
from tableside.table.time.initiative import set_initiative
from tableside.table.time.order import move
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk, option_for
from tableside.ui.gm.pages import open_sheet
from tableside.ui.gm.people.initiative_list import InitiativeList
from tableside.ui.gm.preparation.foe_form import FoeForm
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick, pick_many

_NOBODY = "nobody"


def _length_fields(desk: Desk) -> list[Field]:
    anchors = {_NOBODY: N_("Their own"), **{one.id: Verbatim(one.label) for one in in_order(desk.state)}}
    return [
        Words("lasts", N_("Lasts"), hint=N_("3 rounds, round 4, 10 min; empty: until ended")),
        Choice("anchor", N_("Ends on the turn of"), options=anchors),
    ]


def _anchor(values: dict[str, Any]) -> str:
    return "" if values["anchor"] == _NOBODY else str(values["anchor"])


class CombatantCommands:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        desk.commands.add(
            Command("add_foes", _("Add foes…"), partial(FoeForm, desk)),
            Command("add_hero", _("Add a hero…"), self._add_hero),
        )
        add, do = self._add, desk.do
        add("sheet", _("Character sheet"), ("F2",), lambda one: open_sheet(desk, one.id))
        add("counter", _("Change a counter…"), (), self._ask_for_count)
        add("call_on", _("Call on"), (), lambda one: do(turns.call_on, one.id))
        add("condition", _("Add a condition…"), (), self._ask_for_condition)
        add(
            "conditions",
            _("End or change a condition…"),
            (),
            self._offer_conditions,
            self._has_conditions,
        )
        self._toggle(
            "unconscious",
            _("Unconscious"),
            conditions.set_unconscious,
            lambda one: is_down(desk.state, one.id),
        )
        self._toggle("hide", _("Hidden"), lineup.set_hidden, lambda one: one.hidden, whole_rows=True)
        self._toggle("away", _("Away"), lineup.set_away, lambda one: one.away)
        add("alias", _("Alias…"), (), self._ask_for_alias)
        add(
            "clear_marks",
            _("Clear the reaction count"),
            (),
            lambda one: do(turns.clear_marks, one.id),
            lambda one: bool(marks(desk.state, one.id)),
        )
        add("initiative", _("Set initiative…"), ("Ctrl+I",), self._ask_for_initiative)
        add("move_up", _("Move up the order"), ("Ctrl+Shift+Up",), partial(self._move, -1))
        add("move_down", _("Move down the order"), ("Ctrl+Shift+Down",), partial(self._move, 1))
        add(
            "copy",
            _("Add another like this"),
            ("Ctrl+D",),
            self._copy,
        )
        add("remove", _("Remove"), (), lambda one: do(lineup.remove_combatants, desk.selection))
        for id, title, key, run in (
            ("select_up", _("Select the one above"), "Up", partial(self._select, -1, False)),
            ("select_down", _("Select the one below"), "Down", partial(self._select, 1, False)),
            ("extend_up", _("Also select the one above"), "Shift+Up", partial(self._select, -1, True)),
            ("extend_down", _("Also select the one below"), "Shift+Down", partial(self._select, 1, True)),
        ):
            desk.commands.add(Command(id, title, run, (key,), lambda: bool(desk.selection)))
        desk.commands.add(
            Command(
                "select_by_name",
                _("Select by name…"),
                self._select_by_name,
                enabled=lambda: bool(desk.selection),
            )
        )

    def _add(
        self,
        id: str,
        title: str,
        keys: tuple[str, ...],
        run: Callable[[Combatant], object],
        applies: Callable[[Combatant], bool] = lambda one: True,
        checked: Callable[[], bool] | None = None,
    ) -> None:
        desk = self.desk

        def enabled() -> bool:
            return desk.selected is not None and applies(desk.selected)

        desk.commands.add(
            Command(
                id,
                title,
                lambda: desk.selected and run(desk.selected),
                keys,
                enabled,
                checked,
            )
        )

    def _toggle(
        self,
        id: str,
        title: str,
        action: Callable[..., Any],
        holds: Callable[[Combatant], bool],
        whole_rows: bool = False,
    ) -> None:
        desk = self.desk

        def checked() -> bool:
            return desk.selected is not None and holds(desk.selected)

        self._add(
            id,
            title,
            (),
            lambda one: desk.do(action, self._rows() if whole_rows else desk.selection, not holds(one)),
            checked=checked,
        )

    def _has_conditions(self, combatant: Combatant) -> bool:
        return bool(self.desk.state.of(Condition, combatant.id))

    def _rows(self) -> list[str]:
        """The selection, with everyone who is folded into a row with it."""
        desk, shown = self.desk, self.desk.window.findChild(InitiativeList)
        rows = (
            (who,) if shown and shown.is_unfolded(who) else sharing(desk.state, who) for who in desk.selection
        )
        return list(dict.fromkeys(who for row in rows for who in row))

    def _names(self, people: Sequence[str]) -> str:
        return ", ".join(self.desk.state.get(Combatant, id).label for id in people)

    def _select(self, by: int, extend: bool) -> None:
        ids, chosen = self.desk.state.one(Order).ids, self.desk.selection
        following = ids[(ids.index(chosen[-1]) + by) % len(ids)]
        if extend and following in chosen:
            self.desk.select(*(chosen[:-1] or chosen))
        else:
            self.desk.select(*(chosen if extend else ()), following)

    def _select_by_name(self) -> None:
        options = [option_for(one) for one in in_order(self.desk.state)]
        pick_many(
            self.desk.window,
            _("Select"),
            options,
            (),
            lambda ids: self.desk.select(*ids or self.desk.selection),
        )

    def _move(self, by: int, combatant: Combatant) -> None:
        self.desk.do(move, combatant.id, self.desk.state.one(Order).ids.index(combatant.id) + by)

    def _ask_for_initiative(self, combatant: Combatant) -> None:
        desk = self.desk

        def set_it(values: dict[str, Any]) -> str:
            try:
                value = whole_number(values["value"], -999, 999) if values["value"] else None
            except FieldError as error:
                return error.message
            return desk.attempt(set_initiative, combatant.id, value)

        field = Words("value", N_("Initiative"), hint=N_("Empty: the game's own"))
        desk.ask(desk.window, combatant.label, [field], set_it)

    def _copy(self, combatant: Combatant) -> None:
        self.desk.do(lineup.copy_combatant, combatant.id)
        self.desk.select(self.desk.state.all(Combatant)[-1].id)

    def _add_hero(self) -> None:
        desk = self.desk

        def add(values: dict[str, Any]) -> str:
            if not (refusal := desk.attempt(lineup.add_combatants, values["name"], hero=True)):
                desk.select(desk.state.all(Combatant)[-1].id)
                desk.afterwards(lambda: desk.commands.run("sheet"))
            return refusal

        desk.ask(
            desk.window, _("Add a hero"), [Words("name", N_("Name"))], add, submit=_("Fill in the sheet")
        )

    def _ask_for_alias(self, combatant: Combatant) -> None:
        desk, people = self.desk, self._rows()
        field = Words("alias", N_("Alias"), default=combatant.alias, hint=N_("No alias"))
        desk.ask(
            desk.window,
            _("What the players call {name}").format(name=self._names(people)),
            [field],
            lambda values: desk.attempt(lineup.set_alias, people, values["alias"]),
        )

    def _ask_for_count(self, combatant: Combatant) -> None:
        desk, counters = self.desk, combatant.counters
        name: Field = Words("name", N_("Counter"), hint=N_("Coins"), limit=200)
        if counters:
            name = Choice(
                "name",
                N_("Counter"),
                options={key: Verbatim(f"{key} {value}") for key, value in counters.items()},
            )
        change = Number("change", N_("Change by"), default=-1)
        desk.ask(
            desk.window,
            _("{name}'s counters").format(name=combatant.label),
            [change, name] if len(counters) == 1 else [name, change],
            lambda values: desk.attempt(count, combatant.id, values["name"], values["change"]),
        )

    def _ask_for_condition(self, combatant: Combatant) -> None:
        desk = self.desk
        lasts, anchor = _length_fields(desk)
        fields = [
            Words("name", N_("Condition"), hint=N_("drunk"), limit=200),
            lasts,
            Ratings("changes", N_("Changes"), hint=N_("Dex -5, Charisma 1")),
            Toggle("secret", N_("Secret")),
            anchor,
        ]

        def add(values: dict[str, Any]) -> str:
            name, lasts, changes, secret = (values[key] for key in ("name", "lasts", "changes", "secret"))
            return desk.attempt(
                conditions.add_condition, desk.selection, name, lasts, _anchor(values), changes, secret
            )

        title = _("A condition for {name}").format(name=self._names(desk.selection))
        desk.ask(desk.window, title, fields, add)

    def _offer_conditions(self, combatant: Combatant) -> None:
        desk, state = self.desk, self.desk.state
        choices: dict[str, tuple[str, Condition, Callable[[], object]]] = {}
        for one in state.of(Condition, combatant.id):
            choices[f"end {one.id}"] = (
                _("End {condition}"),
                one,
                partial(desk.do, conditions.end_condition, one.id),
            )
            choices[f"time {one.id}"] = (
                _("How long {condition} lasts…"),
                one,
                partial(self._ask_for_length, one),
            )
            if conditions.is_unseen(state, one):
                reveal = partial(desk.do, conditions.reveal_condition, one.id)
                choices[f"show {one.id}"] = (_("Reveal {condition}"), one, reveal)
        names = state.game.attributes(state)

        def detail(one: Condition) -> str:
            changes = (f"{say(names.get(id, id))} {amount:+}" for id, amount in one.changes.items())
            return say(joined([conditions.time_left(state, one), *changes]))

        options = [
            Option(
                id,
                wording.format(condition=say(one.label)),
                detail(one),
                tone="secret" if conditions.is_unseen(state, one) else "text",
            )
            for id, (wording, one, _run) in choices.items()
        ]
        pick(desk.window, combatant.label, options, lambda id: choices[id][2](), width=420)

    def _ask_for_length(self, condition: Condition) -> None:
        self.desk.ask(
            self.desk.window,
            _("How long {condition} lasts").format(condition=say(condition.label)),
            _length_fields(self.desk),
            lambda values: self.desk.attempt(
                conditions.set_duration, condition.id, values["lasts"], _anchor(values)
            ),
        )
