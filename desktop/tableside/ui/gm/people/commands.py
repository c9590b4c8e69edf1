"""Commands that add combatants, or act on those who are selected."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tableside.i18n import N_, _
from tableside.table.core.combatants import (
    Combatant,
    Condition,
    conditions_of,
    is_dead,
    is_down,
    marks,
    party,
)
from tableside.table.core.fields import (
    FieldError,
    Words,
    whole_number,
)
from tableside.table.core.state import State
from tableside.table.core.timeline import Initiative, Order, in_order, sharing
from tableside.table.people import death, departures, lineup
from tableside.table.preparation.sample_party import add_sample_party
from tableside.table.time import conditions, giving, turns
from tableside.table.time.initiative import set_initiative
from tableside.table.time.moving import move
from tableside.table.time.round import ids_in, places
from tableside.table.time.ways import has_numbers, is_typed
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk, option_for
from tableside.ui.gm.pages import open_sheet
from tableside.ui.gm.people import questions
from tableside.ui.gm.people.condition_form import ConditionForm, offer_changes
from tableside.ui.gm.people.hero_form import HeroForm
from tableside.ui.gm.people.initiative_list import InitiativeList
from tableside.ui.gm.people.names import how_they_stand
from tableside.ui.gm.people.order_commands import ask_for_initiatives
from tableside.ui.widgets.popups.picker import pick, pick_many

_TIPS = {
    "sheet": N_("Opens the character sheet"),
    "counter": N_("Gives or takes coins, experience or anything else that you count"),
    "call_on": N_("Lets them act now. The order and the turn stay as they are"),
    "condition": N_("Notes something that holds for a while, such as drunk"),
    "hide": N_("The players learn nothing of someone hidden"),
    "away": N_("Whoever is away takes no turns, and leaves the players' screen"),
    "alias": N_("The name that the players get instead"),
    "leave": N_("Takes them off the table, and keeps their wounds and all else for when they come back"),
    "remove": N_("Takes them off the table for good"),
    "copy": N_("Adds a look-alike with the same sheet"),
}


def _tip(state: State, id: str) -> str:
    if id == "call_on" and not has_numbers(state):
        return _("Ends the turn under way, and begins theirs")
    return _(_TIPS[id]) if id in _TIPS else ""


def _add_foes(desk: Desk) -> None:
    from tableside.ui.gm.preparation.foe_form import FoeForm

    FoeForm(desk)


class CombatantCommands:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        desk.commands.add(
            Command(
                "add_foes",
                _("Add foes…"),
                partial(_add_foes, desk),
                tip=_("Adds foes from the library, or ones that you make up"),
            ),
            Command("add_hero", _("Add heroes…"), partial(HeroForm, desk), tip=_("Adds heroes by name")),
            Command(
                "sample_party",
                _("Add a sample party"),
                lambda: desk.do(add_sample_party),
                enabled=lambda: not party(desk.state),
            ),
            Command(
                "select_party",
                _("Select the whole party"),
                lambda: desk.select(*(one.id for one in in_order(desk.state) if one.hero and not one.away)),
                enabled=lambda: bool(party(desk.state)),
            ),
        )
        add, do = self._add, desk.do
        add("sheet", _("Character sheet"), ("F2",), lambda one: open_sheet(desk, one.id))
        add("counter", _("Change a counter…"), (), lambda one: questions.ask_for_count(desk))
        numbered = has_numbers(desk.state)
        add(
            "call_on",
            _("Call on") if numbered else _("Give the turn"),
            (),
            lambda one: do(giving.call, one.id),
        )
        add("condition", _("Add a condition…"), (), lambda one: ConditionForm(desk))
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
            lambda one: is_down(desk.state, one.id) and not is_dead(desk.state, one.id),
        )
        self._toggle("dead", _("Dead"), death.set_dead, lambda one: is_dead(desk.state, one.id))
        self._toggle("hide", _("Hidden"), lineup.set_hidden, lambda one: one.hidden, whole_rows=True)
        self._toggle("away", _("Away"), lineup.set_away, lambda one: one.away)
        add("alias", _("Alias…"), (), self._ask_for_alias)
        add(
            "clear_marks",
            _("Reset the count of reactions"),
            (),
            lambda one: do(turns.clear_marks, one.id),
            lambda one: bool(marks(desk.state, one.id)),
        )
        add("initiative", _("Set initiative…"), ("Ctrl+I",), self._ask_for_initiative, lambda one: numbered)
        add("move_up", _("Move up the order"), ("Ctrl+Shift+Up",), partial(self._move, -1))
        add("move_down", _("Move down the order"), ("Ctrl+Shift+Down",), partial(self._move, 1))
        add(
            "copy",
            _("Add another like this"),
            ("Ctrl+D",),
            self._copy,
        )
        add("leave", _("Leaves, and can come back"), (), lambda one: do(departures.leave, desk.selection))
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
                "clear_fallen",
                _("Clear the fallen away"),
                partial(do, departures.clear_fallen),
                enabled=lambda: bool(departures.fallen(desk.state)),
                tip=_("Removes every foe who is dead or unconscious"),
            ),
            Command(
                "bring_back",
                _("Bring someone back…"),
                lambda: self._offer_departed(_("Who comes back?"), self._bring_back),
                enabled=self._has_departed,
                tip=_("Brings back someone who has left, as they were"),
            ),
            Command(
                "forget",
                _("Forget someone who left…"),
                lambda: self._offer_departed(_("Who is gone for good?"), self._forget),
                enabled=self._has_departed,
            ),
            Command(
                "select_by_name",
                _("Select by name…"),
                self._select_by_name,
                enabled=lambda: bool(desk.selection),
            ),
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
                tip=_tip(desk.state, id),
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
            return bool(desk.selection) and all(
                holds(desk.state.get(Combatant, who)) for who in desk.selection
            )

        self._add(
            id,
            title,
            (),
            lambda one: desk.do(action, self._rows() if whole_rows else desk.selection, not checked()),
            checked=checked,
        )

    def _has_departed(self) -> bool:
        return self.desk.state.count(Combatant) > len(self.desk.state.one(Order).ids)

    def _offer_departed(self, title: str, take: Callable[[str], object]) -> None:
        state = self.desk.state
        options = [option_for(one, how_they_stand(state, one)) for one in departures.departed(state)]
        pick(self.desk.window, title, options, take, width=460)

    def _bring_back(self, who: str) -> None:
        self.desk.do(departures.bring_back, who, self.desk.state.get(Combatant, who).hidden)
        if who in self.desk.state.one(Order).ids:
            self.desk.select(who)

    def _forget(self, who: str) -> None:
        self.desk.do(lineup.remove_combatants, [who])

    def _has_conditions(self, combatant: Combatant) -> bool:
        return bool(self.desk.state.of(Condition, combatant.id))

    def _rows(self) -> list[str]:
        """The selection, with everyone who is folded into a row with it."""
        desk, shown = self.desk, self.desk.window.findChild(InitiativeList)
        rows = (
            (who,) if shown and shown.is_unfolded(who) else sharing(desk.state, who) for who in desk.selection
        )
        return list(dict.fromkeys(who for row in rows for who in row))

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
        self.desk.do(move, combatant.id, ids_in(places(self.desk.state)).index(combatant.id) + by)

    def _ask_for_initiative(self, combatant: Combatant) -> None:
        desk = self.desk
        if is_typed(desk.state) and not desk.state.find(Initiative, combatant.id):
            ask_for_initiatives(desk, combatant.id)
            return

        def set_it(values: dict[str, Any]) -> str:
            try:
                value = whole_number(values["value"], -999, 999) if values["value"] else None
            except FieldError as error:
                return error.message
            return desk.attempt(set_initiative, combatant.id, value)

        field = Words("value", N_("Initiative"), hint=N_("Leave it empty for the game's own value."))
        desk.ask(desk.window, combatant.label, [field], set_it)

    def _copy(self, combatant: Combatant) -> None:
        self.desk.do(lineup.copy_combatant, combatant.id)
        self.desk.select(self.desk.state.all(Combatant)[-1].id)

    def _ask_for_alias(self, combatant: Combatant) -> None:
        desk, people = self.desk, self._rows()
        field = Words(
            "alias", N_("Alias"), default=combatant.alias, hint=N_("Leave it empty for their own name.")
        )
        desk.ask(
            desk.window,
            _("What the players call {name}").format(name=questions.names(desk, people)),
            [field],
            lambda values: desk.attempt(lineup.set_alias, people, values["alias"]),
        )

    def _offer_conditions(self, combatant: Combatant) -> None:
        offer_changes(self.desk, [[one] for one in conditions_of(self.desk.state, combatant.id)])
