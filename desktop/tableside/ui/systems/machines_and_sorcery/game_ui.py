"""Machines and Sorcery's own commands."""

from collections.abc import Mapping
from functools import partial

from tableside.i18n import N_, _
from tableside.systems.machines_and_sorcery import sheet
from tableside.systems.machines_and_sorcery.attacks import ATTACK
from tableside.systems.machines_and_sorcery.checks import CHECK, PARTY_CHECK, hand_over_narration
from tableside.systems.machines_and_sorcery.hits import Hit, apply_tactical_result
from tableside.systems.machines_and_sorcery.reactions import prepare_all
from tableside.systems.machines_and_sorcery.records import PREPARED
from tableside.table.core.combatants import Combatant, marks
from tableside.table.core.fields import Words
from tableside.table.core.messages import say
from tableside.table.rolls.forms import standing_heroes
from tableside.ui.desk.game_ui import Buttons, GameUi

_TO_LEARN = ("perception", "intuition", "intelligence")


class Ui(GameUi):
    card_buttons = (("prepare", _("On guard")),)
    form_buttons: Mapping[str, Buttons] = {"result": (("tactical", _("No damage, but an effect…")),)}
    link_actions = ((CHECK.id, _("Roll a check for what they do")), (ATTACK.id, _("Strike back (a riposte)")))

    def add_commands(self) -> None:
        desk = self.desk
        self.command_on_selected(
            "prepare",
            _("On guard"),
            lambda one: desk.do(prepare_all, desk.selection, not self._is_on_guard()),
            tip=_("They spend their turn getting ready, which makes their reactions easier."),
            checked=self._is_on_guard,
        )
        self.command_on_selected(
            "narrate",
            _("Hand over the narration…"),
            self._hand_over,
            tip=_("Lets a player tell what happens next."),
        )
        self.command(
            "tactical",
            _("An effect in place of damage…"),
            self._ask_for_tactical_result,
            lambda: isinstance(desk.held_roll.choices, Hit),
            tip=_("The hit achieves something else, such as a cut bowstring."),
        )
        for id in _TO_LEARN:
            name = say(sheet.attribute_names(desk.state)[id])
            title = _("The party rolls {attribute}").format(attribute=name)
            self.command(f"party_{id}", title, partial(self._call_for, id), lambda: desk.selection)

    def _is_on_guard(self) -> bool:
        people = self.desk.selection
        return bool(people) and all(PREPARED in marks(self.desk.state, who) for who in people)

    def _call_for(self, attribute: str) -> None:
        """Sets up a roll to learn what the characters do not know yet, in which no skill applies."""
        check = PARTY_CHECK.proposed(self.desk.state, standing_heroes(self.desk.state) or [""])
        sides = tuple(side.but(attributes=(attribute,)) for side in check.sides)
        self.desk.roll_wanted.emit(check.but(sides=sides, no_skill=True))

    def _hand_over(self, one: Combatant) -> None:
        field = Words(
            "terms", N_("The scene must meet"), hint=N_("Such as: the lamp breaks; nobody dies"), limit=1000
        )
        self.desk.ask(
            self.desk.window,
            _("{name} narrates").format(name=one.label),
            [field],
            lambda values: self.desk.attempt(hand_over_narration, one.id, values["terms"]),
            submit=_("Show the players"),
        )

    def _ask_for_tactical_result(self) -> None:
        desk, hit = self.desk, self.desk.held_roll.choices
        desk.ask(
            desk.window,
            _("An effect in place of damage"),
            [Words("result", N_("Effect"), default=hit.result, hint=N_("Such as: bowstring cut"), limit=200)],
            lambda values: desk.attempt(apply_tactical_result, hit, values["result"]),
            submit=_("Apply"),
            note=_("It stays on the victim as a condition."),
        )
