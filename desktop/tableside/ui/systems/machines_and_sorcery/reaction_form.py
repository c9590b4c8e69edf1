"""Reaction: the check that comes before anything that a reactor does."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.key_names import key_of
from tableside.systems.machines_and_sorcery import rules
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.reactions import REACTION, Reaction
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import number, signed
from tableside.table.rolls.kind import basis_of
from tableside.table.rolls.links import is_there
from tableside.table.rolls.values import Answer, Choices, Roll
from tableside.ui.desk.desk import Desk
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
    passing = answers = True

    def __init__(self, desk: Desk, link: Callable[[], Answer | None]) -> None:
        super().__init__(desk, _("How they react"))
        self._reaction: Reaction | None = None
        self._link = link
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
        self.text.textEdited.connect(lambda text: self.change(description=text.strip()))
        self.effort.edited.connect(lambda effort: self.change(sides=(effort,)))
        self.terms.pressed.connect(self.toggle)
        self.penalty.value_changed.connect(lambda value: self.change(penalty=value, target=None))
        self.target.value_changed.connect(self.pick_on_plot)
        self.hidden.clicked.connect(self.toggle_hidden_target)

    def choices(self) -> Reaction:
        return self._reaction or Reaction()

    def take(self, choices: Reaction) -> None:
        self._reaction, self.effort.fresh = choices.but(visibility=None), False

    def choices_for(self, who: str) -> Choices:
        return REACTION.proposed(self.desk.state, [who])

    def people_for_saved(self) -> Sequence[str]:
        return self.choices().people or super().people_for_saved()

    def begin(self) -> None:
        if self.is_stale():
            self.desk.commands.run("react")
        else:
            leave(self)

    def is_stale(self) -> bool:
        """Returns whether nothing is set up, or undo has taken away what the reaction needs."""
        state, link = self.desk.state, self._link()
        return not state.find(Combatant, self.choices().who) or bool(link and not is_there(state, link))

    def change(self, **changes: object) -> None:
        self._reaction = self.choices().but(**changes)
        self.edited.emit()

    def toggle(self, term: str) -> None:
        self.change(**{term: not getattr(self.choices(), term)}, target=None)

    def refresh(self) -> None:
        state, reaction = self.desk.state, self.choices()
        self.who.set_options(self.desk.people())
        self.who.set_value(reaction.who)
        if self.is_stale():
            return
        house = settings(state)
        if reaction.description != self.text.text().strip():
            self.text.set(reaction.description)
        self.effort.show_effort(state, reaction.sides[0], [state.get(Combatant, reaction.who)])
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
        self.target.set_value(
            REACTION.target(Roll(choices=reaction, basis=basis_of(state, REACTION, reaction)))
        )
        self.hidden.setChecked(reaction.hidden)

    def parts(self) -> dict[str, QWidget]:
        return {
            "who": self.who,
            "text": self.text,
            "target": self.target,
            "against": self.terms,
        } | self.effort.parts()

    def pick_on_plot(self, value: int) -> None:
        self.change(target=value)

    def step(self, by: int) -> None:
        self.change(penalty=self.choices().penalty + by, target=None)

    def toggle_hidden_target(self) -> None:
        self.change(hidden=not self.choices().hidden)

    def rolled(self) -> None:
        self._reaction = None
