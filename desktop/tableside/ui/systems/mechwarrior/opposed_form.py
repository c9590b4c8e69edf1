"""Opposed: the selected combatant acts, and any number of others may notice."""

from collections.abc import Sequence

from tableside.i18n import _
from tableside.systems.mechwarrior import efforts, sheet
from tableside.systems.mechwarrior.records import Effort, Efforts
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import number
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import PersonForm
from tableside.ui.desk.rivals import SidesForm
from tableside.ui.systems.mechwarrior.effort_rows import EffortRows
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.popups.picker import pick_many


class OpposedForm(PersonForm, SidesForm):
    id, title, key = "opposed", _("Opposed"), "Z"
    follows_turn = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What they hide"))
        self._drafts: dict[str, Effort] = {}
        self._observers: list[str] | None = None
        self._actor = ""
        self.observers = Button("", name=_("Who might notice"))
        self.observers.clicked.connect(self._pick_observers)
        self.rows = EffortRows(self)
        self.named_parts["against"] = self.observers
        chips = self.add_side_chips(_("Whose target number is shown"))
        sides = row(caption(_("Side")), chips)
        self.setLayout(column(self.who_row(self.observers), sides, self.rows))

    def people(self) -> list[Combatant]:
        """Returns the actor and the observers. Until others are picked, the party watches."""
        if (actor := self.roller()) is None:
            return []
        others = self.present(self.standing_heroes() if self._observers is None else self._observers)
        return [actor, *(one for one in others if one.id != actor.id)]

    def choices(self) -> Efforts:
        """Returns what is set up. Observers who were given nothing follow the first one's skill."""
        actor, *others = [one.id for one in self.people()] or [""]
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
        return [one.id for one in self.people()]

    def keep_side(self, side: Effort) -> None:
        self._drafts[side.who] = side
        self.edited.emit()

    def side_numbers(self) -> Sequence[str]:
        return [
            f"{number(efforts.trial_now(self.desk.state, side).target)}+"
            for side in self.choices().sides
            if side.who
        ]

    def refresh(self) -> None:
        if self.roller_id() != self._actor:
            self._actor, self._focus, self._drafts = self.roller_id(), "", {}
        super().refresh()
        self.observers.set(_("Observers: {n}").format(n=len(self.people()[1:])))

    def again(self) -> None:
        self.show_next_side()

    def step(self, by: int) -> None:
        self.rows.step(by)

    def toggle_hidden_target(self) -> None:
        self.desk.told.emit(_("The players never see the targets of an opposed check."), False)

    def rolled(self) -> None:
        super().rolled()
        self._drafts, self._focus = {}, ""

    def _pick_observers(self) -> None:
        def picked(ids: list[str]) -> None:
            self._observers = ids
            self.edited.emit()

        chosen = [one.id for one in self.people()[1:]]
        pick_many(self.observers, _("Who might notice?"), self.desk.people(but=self._actor), chosen, picked)
