"""Machines and Sorcery in the GM's window."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from tableside.i18n import _
from tableside.key_names import keyed
from tableside.systems.machines_and_sorcery import corrections, sheet
from tableside.systems.machines_and_sorcery.plans import reaction_chance
from tableside.systems.machines_and_sorcery.reactions import prepare, proposed
from tableside.systems.machines_and_sorcery.records import PREPARED
from tableside.table.core.combatants import marks
from tableside.table.core.log import Entry
from tableside.table.core.messages import say
from tableside.table.people.chains import Effect, Link
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import ChainPlace, Desk, Menu, give_focus
from tableside.ui.desk.game_ui import GameUi, PendingReaction
from tableside.ui.systems.machines_and_sorcery.attack_form import AttackForm
from tableside.ui.systems.machines_and_sorcery.check_form import ActionForm, CheckForm
from tableside.ui.systems.machines_and_sorcery.compete_form import CompeteForm
from tableside.ui.systems.machines_and_sorcery.hit_bar import HitBar
from tableside.ui.systems.machines_and_sorcery.party_form import PartyForm
from tableside.ui.systems.machines_and_sorcery.questions import ask_for_narration, ask_for_ruling
from tableside.ui.systems.machines_and_sorcery.reaction_form import ReactionForm

_TO_LEARN = ("perception", "intuition", "intelligence")


class Ui(GameUi):
    initiative_buttons = (("prepare", _("On guard")),)
    entry_commands = ("ruling",)
    has_action_checks = True

    @property
    def chain_advice(self) -> str:
        advice = _(
            "A successful attack ({roll_attack}) opens a chain here.\n{react} reacts to anything else."
        )
        return keyed(advice, roll_attack="T", react="R")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.check, self.attack, self.action = CheckForm(desk), AttackForm(desk), ActionForm(desk)
        self.reaction, self.compete, self.party = ReactionForm(desk), CompeteForm(desk), PartyForm(desk)
        self.forms = (self.check, self.attack, self.reaction, self.compete, self.party, self.action)
        self.hit = HitBar(desk)
        self.footers = {"chain": self.hit}

    def add_commands(self, current_entry: Callable[[], Entry | None]) -> None:
        desk, hit = self.desk, self.hit
        on_one = partial(
            Command, menu=Menu.COMBATANT, group="game", enabled=lambda: desk.selected is not None
        )
        on_attack = partial(Command, menu=Menu.ROLL, group="game", enabled=lambda: self.attack.on_show)
        on_hit = partial(Command, menu=Menu.CHAIN, group="hit", enabled=lambda: hit.hit is not None)
        desk.commands.add(
            on_one("prepare", _("On guard: prepare to react"), self._toggle_prepared, ("P",)),
            on_one("narrate", _("Hand over the narration…"), self._hand_over_narration, ("Shift+H",)),
            on_attack(
                "mental",
                _("Mental attack"),
                self._toggle_mental,
                ("Shift+M",),
                enabled=lambda: self.attack.on_show or desk.asker is hit,
            ),
            on_attack("swift", _("Swift attack"), partial(self.attack.toggle, "swift"), ("Shift+F",)),
            Command(
                "waive",
                _("React with no check"),
                partial(self.reaction.toggle, "waived"),
                ("Shift+P",),
                Menu.CHAIN,
                "hit",
                lambda: self.pending_reaction() is not None,
            ),
            on_hit("body_part", _("The hit names a body part"), lambda: give_focus(hit.part), ("Shift+Y",)),
            on_hit("tactical", _("A tactical result instead…"), hit.ask_for_tactical_result),
            on_hit(
                "hit_secretly",
                _("Apply the hit secretly"),
                hit.secretly.toggle,
                checked=hit.secretly.isChecked,
            ),
            Command(
                "ruling",
                _("Ruling: consequences, blunder…"),
                lambda: ask_for_ruling(desk, entry) if (entry := current_entry()) else None,
                ("!",),
                Menu.EDIT,
                "ruling",
                lambda: bool((entry := current_entry()) and corrections.can_be_ruled(entry)),
            ),
        )
        for id in _TO_LEARN:
            name = say(sheet.attribute_names(desk.state)[id])
            learn = partial(Command, menu=Menu.ROLL, group="learn", enabled=lambda: bool(desk.selection))
            desk.commands.add(
                learn(
                    f"party_{id}",
                    _("The party rolls {attribute}").format(attribute=name),
                    partial(self._call_for, id, True),
                ),
                learn(
                    f"one_{id}",
                    _("The selected rolls {attribute}").format(attribute=name),
                    partial(self._call_for, id, False),
                ),
            )

    def reactor_chance(self, who: str, place: ChainPlace) -> Fraction:
        state = self.desk.state
        return reaction_chance(state, proposed(state, who, place.chain, place.link, place.victim))

    def begin_reaction(self, who: str, place: ChainPlace) -> None:
        self.reaction.open_for(who, place)

    def begin_action_check(self, link: str) -> None:
        self.action.open_for(link)

    def pending_reaction(self) -> PendingReaction | None:
        if not self.reaction.on_show or (one := self.reaction.reaction()) is None:
            return None
        link = Link(
            owner=one.chain,
            parent=one.parent,
            who=one.effort.who,
            effect=one.effect,
            to=one.to,
            victim=one.victim,
            everyone=one.everyone,
        )
        return PendingReaction(link, one.description, reaction_chance(self.desk.state, one))

    def set_pending_effect(self, effect: Effect, to: str, everyone: bool) -> None:
        self.reaction.change(effect=effect, to=to, everyone=everyone)

    def ask_for_hit(self) -> bool:
        self.hit.refresh()
        if self.hit.hit:
            self.desk.ask_at(self.hit)
        return self.hit.hit is not None

    def _call_for(self, attribute: str, everyone: bool) -> None:
        self.party.call_for(attribute, None if everyone else list(self.desk.selection))

    def _toggle_mental(self) -> None:
        if self.desk.asker is self.hit:
            self.hit.toggle_mental()
        else:
            self.attack.toggle("mental")

    def _hand_over_narration(self) -> None:
        if one := self.desk.selected:
            ask_for_narration(self.desk, one)

    def _toggle_prepared(self) -> None:
        if one := self.desk.selected:
            self.desk.do(prepare, one.id, PREPARED not in marks(self.desk.state, one.id))
