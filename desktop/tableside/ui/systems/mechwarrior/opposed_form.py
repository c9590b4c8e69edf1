"""Opposed: the selected combatant acts, and any number of others may notice."""

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.key_names import key_of
from tableside.systems.mechwarrior import plans, sheet, tasks
from tableside.systems.mechwarrior.records import Effort
from tableside.table.core.combatants import Combatant, is_down, party
from tableside.table.core.messages import number
from tableside.table.core.plans import Plan
from tableside.ui.desk.desk import Desk
from tableside.ui.systems.mechwarrior.forms import EffortForm
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, OneOf
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.popups.picker import pick_many


class OpposedForm(EffortForm):
    id, title, key = "opposed", _("Opposed"), "Z"
    follows_turn = False
    remembered = ("_drafts", "_observers", "_actor")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What they hide"))
        self._observers: list[str] | None = None
        self._actor = self._focus = ""
        self.observers = Button("", key_of("go_against", "Shift+T"), name=_("Who might notice"))
        self.observers.clicked.connect(self._pick_observers)
        self.side = OneOf(_("Whose target number is shown"))
        self.side.pressed.connect(self._show_side)
        self.rows.hidden.hide()
        self.setLayout(
            column(
                self.who_row(self.observers),
                row(caption(_("Side"), key_of("roll_opposed", "Z")), self.side),
                self.rows,
            )
        )

    def _people(self) -> list[Combatant]:
        """The actor first. Until others are picked, the party watches."""
        state, actor = self.desk.state, self.roller()
        if actor is None:
            return []
        if self._observers is None:
            others = [one for one in party(state) if not is_down(state, one.id)]
        else:
            others = [one for id in self._observers if (one := state.find(Combatant, id)) and not one.away]
        return [actor, *(one for one in others if one.id != actor.id)]

    def _place(self) -> int:
        return next((place for place, one in enumerate(self._people()) if one.id == self._focus), 0)

    def starting_point(self, who: str) -> Effort:
        """Observers who were not set up follow the first one's skill."""
        actor, *others = self._people()
        first = self._drafts.get(others[0].id) if others else None
        return Effort(
            who=who, skill=sheet.STEALTH if who == actor.id else first.skill if first else sheet.PERCEPTION
        )

    def plan(self) -> Plan:
        self.required_roller()
        state, efforts = self.desk.state, [self.effort_of(one.id) for one in self._people()]
        return plans.opposed_plan(
            state, tasks.opposed_task(state, efforts, self.description()), self._place()
        )

    def refresh(self) -> None:
        super().refresh()
        people = self._people()
        self.observers.set(_("Observers: {n}").format(n=len(people[1:])), key_of("go_against", "Shift+T"))
        if not people:
            return
        if people[0].id != self._actor:
            self._actor, self._focus, self._drafts = people[0].id, "", {}
        place = self._place()

        def chip(one: Combatant) -> Chip:
            target = number(tasks.trial_of(self.desk.state, self.effort_of(one.id)).target)
            return Chip(
                one.id,
                f"{one.label} {target}+",
                one is people[place],
                tone="secret" if one.hidden else "text",
            )

        self.side.set_chips([chip(one) for one in people])
        self.rows.show_effort(self.effort_of(people[place].id))

    def parts(self) -> dict[str, QWidget]:
        return (parts := super().parts()) and parts | {"against": self.observers}

    def again(self) -> None:
        self.pick_on_plot(self._place() + 1)

    def pick_on_plot(self, value: int) -> None:
        if people := self._people():
            self._show_side(people[value % len(people)].id)

    def toggle_hidden_target(self) -> None:
        self.desk.told.emit(_("The players never see the targets of an opposed check."), False)

    def rolled(self) -> None:
        self.text.set("")
        self._drafts, self._focus = {}, ""

    def _show_side(self, who: str) -> None:
        self._focus = who
        self.edited.emit()

    def _pick_observers(self) -> None:
        def picked(ids: list[str]) -> None:
            self._observers = ids
            self.edited.emit()

        chosen = [one.id for one in self._people()[1:]]
        pick_many(self.observers, _("Who might notice?"), self.desk.people(but=self._actor), chosen, picked)
