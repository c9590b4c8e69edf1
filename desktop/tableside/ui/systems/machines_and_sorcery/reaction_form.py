"""Reaction: the check that comes before anything that a reactor does."""

from collections.abc import Callable, Sequence

from tableside.i18n import _
from tableside.systems.machines_and_sorcery import rules
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.reactions import REACTION, Reaction
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import number, signed
from tableside.table.rolls.kind import basis_of
from tableside.table.rolls.links import is_there
from tableside.table.rolls.values import Answer, Choices, Roll
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import BoundForm, aside
from tableside.ui.systems.machines_and_sorcery.effort_rows import EffortRows
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.keys import leave
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.number_field import NumberField
from tableside.ui.widgets.select import Select


class ReactionForm(BoundForm):
    id, title = "reaction", _("Reaction")
    opened_by = "react", "R"
    passing = answers = True
    who: Select

    def __init__(self, desk: Desk, link: Callable[[], Answer | None]) -> None:
        super().__init__(desk, _("How they react"))
        self._reaction = Reaction()
        self._link = link
        self.who = Select(_("Who reacts"), _("Nobody"), bold=True)
        self.effort = EffortRows(self)
        terms = self.whole.switches(Chips(_("What sets the target")), self._term_chips, target=None)
        penalty = NumberField(_("Penalty on the target"), signed=True, width=46)
        self.whole.number("penalty", penalty, target=None)
        self.target = NumberField(_("Target"), width=46)
        self.target.value_changed.connect(self.pick_on_plot)
        self.named_parts |= {"target": self.target, "against": terms}
        heading, hidden = caption(_("Target")), self.whole.hidden_target()
        target = row(heading, terms, aside(_("Penalty")), penalty, aside("="), self.target, hidden)
        self.setLayout(column(self.who_row(), self.effort, target))

    def choices(self) -> Reaction:
        return self._reaction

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

    def keep(self, held: Reaction) -> None:
        self._reaction = held
        self.edited.emit()

    def describe(self, text: str) -> None:
        self.whole.change(description=text.strip())

    def refresh(self) -> None:
        state, reaction = self.desk.state, self.choices()
        self.who.set_options(self.desk.people())
        self.who.set_value(reaction.who)
        if self.is_stale():
            return
        super().refresh()
        self.show_description(reaction.description)
        roll = Roll(choices=reaction, basis=basis_of(state, REACTION, reaction))
        self.target.set_value(REACTION.target(roll))

    def _term_chips(self) -> list[Chip]:
        house = settings(self.desk.state)
        easy = number(rules.ladder_target(house, rules.EASY))
        return [
            Chip("attacked", _("Attacked: {target}").format(target=easy)),
            Chip("swift", _("Swift foe {change}").format(change=signed(house.swift))),
            Chip("prepared", _("Prepared {change}").format(change=signed(house.prepared))),
            Chip("waived", _("No check"), tooltip=_("For someone who spent their turn preparing")),
        ]

    def pick_on_plot(self, value: int) -> None:
        self.whole.change(target=value)

    def step(self, by: int) -> None:
        self.whole.change(penalty=self.choices().penalty + by, target=None)

    def toggle_hidden_target(self) -> None:
        self.whole.toggle("hidden")

    def rolled(self) -> None:
        self._reaction = Reaction()
