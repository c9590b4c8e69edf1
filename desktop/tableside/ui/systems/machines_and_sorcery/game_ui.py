"""Machines and Sorcery in the GM's window."""

from functools import partial

from tableside.i18n import N_, _
from tableside.key_names import keyed
from tableside.systems.machines_and_sorcery import sheet
from tableside.systems.machines_and_sorcery.checks import hand_over_narration
from tableside.systems.machines_and_sorcery.reactions import prepare
from tableside.systems.machines_and_sorcery.records import PREPARED
from tableside.table.core.combatants import Combatant, marks
from tableside.table.core.fields import Words
from tableside.table.core.messages import say
from tableside.table.people.chains import Link
from tableside.table.rolls.values import Answer
from tableside.ui.desk.desk import ChainPlace, Desk, give_focus
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.systems.machines_and_sorcery.attack_form import AttackForm
from tableside.ui.systems.machines_and_sorcery.check_form import ActionForm, CheckForm
from tableside.ui.systems.machines_and_sorcery.compete_form import CompeteForm
from tableside.ui.systems.machines_and_sorcery.hit_bar import HitBar
from tableside.ui.systems.machines_and_sorcery.party_form import PartyForm
from tableside.ui.systems.machines_and_sorcery.reaction_form import ReactionForm

_TO_LEARN = ("perception", "intuition", "intelligence")


class Ui(GameUi):
    initiative_buttons = (("prepare", _("On guard")),)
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
        self.reaction = ReactionForm(desk, lambda: self.answer)
        self.compete, self.party = CompeteForm(desk), PartyForm(desk)
        self.forms = (self.check, self.attack, self.reaction, self.compete, self.party, self.action)
        self.reaction.who.picked.connect(self._hand_reaction_to)
        self.hit = HitBar(desk)
        self.footers = {"chain": self.hit}

    def add_commands(self) -> None:
        desk, hit, attack = self.desk, self.hit, self.attack
        self.command_on_selected("prepare", _("On guard: prepare to react"), self._toggle_prepared, "P")
        self.command_on_selected("narrate", _("Hand over the narration…"), self._hand_over, "Shift+H")
        on_attack = partial(self.command, when=lambda: attack.on_show)
        on_attack(
            "mental",
            _("Mental attack"),
            self._toggle_mental,
            "Shift+M",
            when=lambda: attack.on_show or desk.asker is hit,
        )
        on_attack("swift", _("Swift attack"), partial(attack.whole.toggle, "swift"), "Shift+F")
        on_hit = partial(self.command, when=lambda: hit.hit)
        waive = partial(self.reaction.whole.toggle, "waived", target=None)
        on_hit("waive", _("React with no check"), waive, "Shift+P", when=lambda: self.reaction.on_show)
        on_hit("body_part", _("The hit names a body part"), partial(give_focus, hit.part), "Shift+Y")
        on_hit("tactical", _("A tactical result instead…"), hit.ask_for_tactical_result)
        on_hit(
            "hit_secretly", _("Apply the hit secretly"), hit.secretly.toggle, checked=hit.secretly.isChecked
        )
        learn = partial(self.command, when=lambda: desk.selection)
        everyone, one = _("The party rolls {attribute}"), _("The selected rolls {attribute}")
        for id in _TO_LEARN:
            name = say(sheet.attribute_names(desk.state)[id])
            learn(f"party_{id}", everyone.format(attribute=name), partial(self._call_for, id, True))
            learn(f"one_{id}", one.format(attribute=name), partial(self._call_for, id, False))

    def begin_action_check(self, link: str) -> None:
        self.answer = Answer(who=self.desk.state.get(Link, link).who, action_of=link)
        self.action.open_for(link)

    def _hand_reaction_to(self, who: str) -> None:
        link, description = self.answer or Answer(), self.reaction.choices().description
        self.begin_reaction(who, ChainPlace(link.chain, link.parent, link.victim))
        self.reaction.whole.change(description=description)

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
            self.attack.whole.toggle("mental")

    def _hand_over(self, one: Combatant) -> None:
        field = Words("terms", N_("The scene must meet"), hint=N_("the lamp breaks; nobody dies"), limit=1000)
        self.desk.ask(
            self.desk.window,
            _("{name} narrates").format(name=one.label),
            [field],
            lambda values: self.desk.attempt(hand_over_narration, one.id, values["terms"]),
            submit=_("Show the players"),
        )

    def _toggle_prepared(self, one: Combatant) -> None:
        self.desk.do(prepare, one.id, PREPARED not in marks(self.desk.state, one.id))
