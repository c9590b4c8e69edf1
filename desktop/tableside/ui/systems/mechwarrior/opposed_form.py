"""Opposed: the selected combatant acts, and any number of others may notice."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.key_names import key_of
from tableside.systems.mechwarrior import efforts, sheet
from tableside.systems.mechwarrior.records import Effort, Efforts
from tableside.table.core.combatants import Combatant, is_down, party
from tableside.table.core.messages import number
from tableside.ui.desk.desk import Desk
from tableside.ui.systems.mechwarrior.forms import EffortForm
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, OneOf
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.popups.picker import pick_many


class OpposedForm(EffortForm):
    id, title, key = "opposed", _("Opposed"), "Z"
    follows_turn = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What they hide"))
        self._drafts: dict[str, Effort] = {}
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
        """Returns the actor and the observers. Until others are picked, the party watches."""
        state, actor = self.desk.state, self.roller()
        if actor is None:
            return []
        if self._observers is None:
            others = [one for one in party(state) if not is_down(state, one.id)]
        else:
            others = [one for id in self._observers if (one := state.find(Combatant, id)) and not one.away]
        return [actor, *(one for one in others if one.id != actor.id)]

    def focus(self) -> int:
        return next((place for place, one in enumerate(self._people()) if one.id == self._focus), 0)

    def choices(self) -> Efforts:
        """Returns what is set up. Observers who were given nothing follow the first one's skill."""
        actor, *others = [one.id for one in self._people()] or [""]
        drafts = self._drafts if actor == self._actor else {}
        first = drafts.get(others[0]) if others else None
        usual = Effort(skill=first.skill if first else sheet.PERCEPTION)
        observers = [drafts.get(who) or usual.but(who=who) for who in others] or [usual]
        own = drafts.get(actor) or Effort(who=actor, skill=sheet.STEALTH)
        return Efforts(sides=(own, *observers), description=self.description())

    def take(self, choices: Efforts) -> None:
        self._actor, self._focus = choices.who, ""
        self._drafts = {side.who: side for side in reversed(choices.sides)}
        self._observers = list(choices.people[1:]) or self._observers
        self.text.set(choices.description)

    def people_for_saved(self) -> Sequence[str]:
        return [one.id for one in self._people()]

    def set_effort(self, effort: Effort) -> None:
        self._drafts[effort.who] = effort
        self.edited.emit()

    def refresh(self) -> None:
        super().refresh()
        people = self._people()
        self.observers.set(_("Observers: {n}").format(n=len(people[1:])), key_of("go_against", "Shift+T"))
        if not people:
            return
        if people[0].id != self._actor:
            self._actor, self._focus, self._drafts = people[0].id, "", {}
        place, sides = self.focus(), {side.who: side for side in self.choices().sides}

        def chip(one: Combatant) -> Chip:
            target = number(efforts.trial_now(self.desk.state, sides[one.id]).target)
            return Chip(
                one.id,
                f"{one.label} {target}+",
                one is people[place],
                tone="secret" if one.hidden else "text",
            )

        self.side.set_chips([chip(one) for one in people])
        self.rows.show_effort(sides[people[place].id])

    def parts(self) -> dict[str, QWidget]:
        return (parts := super().parts()) and parts | {"against": self.observers}

    def again(self) -> None:
        self.pick_on_plot(self.focus() + 1)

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
