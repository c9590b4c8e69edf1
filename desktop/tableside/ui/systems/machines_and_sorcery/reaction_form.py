"""Reaction: the check that comes before anything that a reactor does."""

from msgspec import structs
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.key_names import key_of, keyed
from tableside.systems.machines_and_sorcery import rules
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.plans import reaction_plan
from tableside.systems.machines_and_sorcery.reactions import Reaction, proposed, reaction_target
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import number, signed
from tableside.table.core.plans import Plan
from tableside.table.core.state import Refusal
from tableside.table.people.chains import Chain, Link
from tableside.ui.desk.desk import ChainPlace, Desk
from tableside.ui.desk.forms import secret_switch
from tableside.ui.desk.game_ui import RollForm
from tableside.ui.systems.machines_and_sorcery.effort_rows import EffortRows
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.keys import leave
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.number_field import NumberField
from tableside.ui.widgets.select import Select


class ReactionForm(RollForm):
    id, title = "reaction", _("Reaction")
    opened_by = "react", "R"
    passing = True
    remembered = ("_reaction",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("How they react"))
        self._reaction: Reaction | None = None
        self.who = Select(_("Who reacts"), _("Nobody"), bold=True)
        self.effort = EffortRows()
        self.terms = Chips(_("What sets the target"))
        self.penalty = NumberField(_("Penalty on the target"), signed=True, width=46)
        self.target = NumberField(_("Target"), width=46)
        self.hidden = secret_switch(_("Hide the target from the players"))
        penalty, equals = Label(_("Penalty"), "muted", fixed=True), Label("=", "muted", fixed=True)
        target = row(
            caption(_("Target"), key_of("go_target", "G")),
            self.terms,
            penalty,
            self.penalty,
            equals,
            self.target,
            self.hidden,
        )
        self.setLayout(column(row(caption(_("Who")), self.who, self.text), self.effort, target))
        self.who.picked.connect(self._hand_to)
        self.text.textEdited.connect(lambda text: self.change(description=text.strip()))
        self.effort.edited.connect(lambda effort: self.change(effort=effort))
        self.terms.pressed.connect(self.toggle)
        self.penalty.value_changed.connect(lambda value: self.change(penalty=value, typed_target=None))
        self.target.value_changed.connect(self.pick_on_plot)
        self.hidden.clicked.connect(self.toggle_hidden_target)

    def reaction(self) -> Reaction | None:
        """None once undo has taken away what it needs."""
        state, reaction = self.desk.state, self._reaction
        if reaction is None:
            return None
        needs = (
            (Combatant, reaction.effort.who),
            (Combatant, reaction.to),
            (Chain, reaction.chain),
            (Link, reaction.parent),
        )
        return reaction if all(not id or state.find(kind, id) for kind, id in needs) else None

    def open_for(self, who: str, place: ChainPlace) -> None:
        self._reaction = proposed(self.desk.state, who, place.chain, place.link, place.victim)
        self.effort.fresh = False
        self.wanted.emit()
        leave(self)

    def begin(self) -> None:
        if self.reaction() is None:
            self.desk.commands.run("react")

    def is_stale(self) -> bool:
        return self.reaction() is None

    def change(self, **changes: object) -> None:
        if reaction := self.reaction():
            self._reaction = structs.replace(reaction, **changes)
            self.edited.emit()

    def toggle(self, term: str) -> None:
        if reaction := self.reaction():
            self.change(**{term: not getattr(reaction, term)}, typed_target=None)

    def plan(self) -> Plan:
        if reaction := self.reaction():
            return reaction_plan(self.desk.state, reaction)
        raise Refusal(keyed(_("{react} picks who reacts."), react="R"))

    def refresh(self) -> None:
        state, reaction = self.desk.state, self.reaction()
        self.who.set_options(self.desk.people())
        self.who.set_value(reaction.effort.who if reaction else "")
        if reaction is None:
            return
        house = settings(state)
        if reaction.description != self.text.text().strip():
            self.text.set(reaction.description)
        self.effort.show_effort(state, reaction.effort, [state.get(Combatant, reaction.effort.who)])
        easy = number(rules.ladder_target(house, rules.EASY))
        self.terms.set_chips(
            [
                Chip("attacked", _("Attacked: {target}").format(target=easy), reaction.attacked),
                Chip("swift", _("Swift foe {change}").format(change=signed(house.swift)), reaction.swift),
                Chip(
                    "prepared",
                    _("Prepared {change}").format(change=signed(house.prepared)),
                    reaction.prepared,
                ),
                Chip(
                    "waived",
                    _("No check"),
                    reaction.waived,
                    tooltip=_("For someone who spent their turn preparing"),
                ),
            ]
        )
        self.penalty.set_value(reaction.penalty)
        self.target.set_value(reaction_target(state, reaction))
        self.hidden.setChecked(reaction.hidden_target)

    def parts(self) -> dict[str, QWidget]:
        return {
            "who": self.who,
            "text": self.text,
            "target": self.target,
            "against": self.terms,
        } | self.effort.parts()

    def pick_on_plot(self, value: int) -> None:
        self.change(typed_target=value)

    def step(self, by: int) -> None:
        if reaction := self.reaction():
            self.change(penalty=reaction.penalty + by, typed_target=None)

    def toggle_hidden_target(self) -> None:
        if reaction := self.reaction():
            self.change(hidden_target=not reaction.hidden_target)

    def rolled(self) -> None:
        self._reaction = None

    def _hand_to(self, who: str) -> None:
        was = self.reaction()
        self.open_for(who, ChainPlace(was.chain, was.parent, was.victim) if was else ChainPlace())
        self.change(description=was.description if was else "")
