"""What the full and the simple contest share in Check: who faces whom, in which sphere, with what."""

from collections.abc import Sequence
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.systems.samsara import actors, contests
from tableside.systems.samsara.records import Actor, Contest, Exchange, terms_of
from tableside.systems.samsara.rules import Sphere
from tableside.systems.samsara.sheet import SPHERES
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import say
from tableside.ui.desk.binding import Binding
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import PersonForm, aside, with_stand_in
from tableside.ui.systems.samsara.side_row import SideRow
from tableside.ui.widgets.chips import Chip, OneOf
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.select import Select

_OBSTACLE = "obstacle"


class TwoSidesForm(PersonForm):
    """What is set up is kept for each person, so that looking at someone else loses nothing."""

    shown = Signal()
    """Its controls have been brought up to date."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What happens"))
        self._drafts: dict[str, Contest] = {}
        self.opponent = Select(_("Against whom"), bold=True)
        self.opponent.picked.connect(lambda id: self.face("" if id == _OBSTACLE else id))
        self.spheres = OneOf(_("Sphere"), fixed=True)
        self.spheres.pressed.connect(self.set_sphere)
        self.sides = (self._bind_side(0), self._bind_side(1))
        self.rows = [SideRow(side) for side in self.sides]
        sphere = caption(_("Sphere"))
        terms = row(sphere, self.spheres, *self.terms_controls(), None)
        self.setLayout(column(self.who_row(aside(_("against")), self.opponent), *self.rows, terms))

    def _bind_side(self, index: int) -> Binding[Actor]:
        return Binding(
            lambda: self.held().sides[index], lambda side: self.keep(self.held().with_side(index, side))
        )

    def terms_controls(self) -> Sequence[QWidget]:
        """Builds what stands beside the spheres."""
        return ()

    def contest_for(self, who: str) -> Contest:
        state, draft = self.desk.state, self._drafts.get(who)
        if draft and all(not side.who or actors.actor(state, side) for side in draft.sides):
            return draft
        return contests.proposed(state, Actor(who=who), Actor())

    def contest(self) -> Contest | None:
        return self.contest_for(one.id) if (one := self.roller()) else None

    def held(self) -> Contest:
        """Returns the contest on show, also while nobody is here."""
        return self.contest_for(self.roller_id())

    def choices(self) -> Exchange:
        return self.held().next_roll(self.id).but(description=self.description())

    def take(self, choices: Exchange) -> None:
        own, theirs = self.kind.settled(self.desk.state, choices).sides
        contest = Contest(sides=(own, theirs), roller=choices.roller, **terms_of(choices))
        if choices.resists and theirs.who and theirs.who == self.roller_id():
            contest = contest.but(sides=(theirs, own), roller=0)
        self._drafts[contest.sides[0].who] = contest
        self.text.set(choices.description)

    def people_for_saved(self) -> Sequence[str]:
        return self.desk.selection[-1:]

    def keep(self, held: Contest) -> None:
        self._drafts[held.sides[0].who] = held
        self.edited.emit()

    def face(self, opponent: str) -> None:
        if (contest := self.contest()) and contest.sides[1].who != opponent:
            self.keep(contest.with_side(1, Actor(who=opponent)))

    def set_sphere(self, sphere: str) -> None:
        self.keep(contests.in_sphere(self.held(), cast(Sphere, sphere)))

    def next_sphere(self) -> None:
        ids = list(SPHERES)
        self.set_sphere(ids[(ids.index(self.held().sphere) + 1) % len(ids)])

    def _their_index(self, contest: Contest) -> int:
        return int(contest.sides[1].who not in self.desk.selection[-1:])

    def opponents(self, one: Combatant) -> list[Option]:
        people = self.desk.people(but=one.id)
        people.sort(key=lambda option: self.desk.state.get(Combatant, option.id).hero == one.hero)
        return [*people, Option(_OBSTACLE, say(actors.OBSTACLE()), _("just a number"))]

    def refresh(self) -> None:
        super().refresh()
        state, one = self.desk.state, self.roller()
        contest = self.held()
        theirs = contest.sides[self._their_index(contest)]
        options = self.opponents(one) if one else [Option(_OBSTACLE, say(actors.OBSTACLE()))]
        if (absent := actors.actor(state, theirs)) and absent.away:
            options.append(Option(absent.id, absent.label, _("away")))
        self.opponent.set_options(options)
        self.opponent.set_value(theirs.who or _OBSTACLE)
        self.spheres.set_chips([Chip(id, say(name), id == contest.sphere) for id, name in SPHERES.items()])
        for index, side_row in enumerate(self.rows):
            shown = state if one or index else with_stand_in(state)
            side_row.show_side(shown, contest.sides[index], contest.sphere, index == contest.roller)
        self.shown.emit()

    def again(self) -> None:
        if self.roller():
            self.opponent.open()

    def their_row(self) -> SideRow | None:
        return self.rows[1 - contest.roller] if (contest := self.contest()) else None

    def parts(self) -> dict[str, QWidget]:
        contest = self.held()
        own, theirs = self.rows[contest.roller], self.rows[1 - contest.roller]
        lists = {"attributes": own.attributes, "skills": own.abilities}
        filled = {part: chips for part, chips in lists.items() if chips.chips}
        return (
            super().parts() | filled | {"against": self.opponent, "other": own.other, "target": theirs.other}
        )

    def toggle_hidden_target(self) -> None:
        self.sides[self._their_index(self.held())].toggle("secret")
