"""The full contest and the simple contest in Check."""

from fractions import Fraction
from functools import partial
from typing import Annotated, cast

from msgspec import Meta, Struct
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from tableside.i18n import _
from tableside.key_names import key_of, keyed
from tableside.systems.samsara import actors, contests, exchanges, plans, rules
from tableside.systems.samsara.house_rules import NARRATIONS, VARIATIONS
from tableside.systems.samsara.records import Contest, Pace, Side
from tableside.systems.samsara.rules import Narration, Sphere, Variation
from tableside.systems.samsara.sheet import ATTRIBUTES, SPHERES
from tableside.table.combatants import Combatant
from tableside.table.messages import joined, say
from tableside.table.plans import Plan
from tableside.table.records import one_of
from tableside.table.state import Refusal
from tableside.ui.gm.desk import Desk
from tableside.ui.gm.forms import PersonForm, with_stand_in
from tableside.ui.systems.samsara.side_row import SideRow
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, OneOf
from tableside.ui.widgets.keys import leave
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.number_field import NumberField
from tableside.ui.widgets.options import Option
from tableside.ui.widgets.select import Select

_OBSTACLE = "obstacle"


_Rating = Annotated[int, Meta(ge=-99, le=99)]
_TERMS = ("sphere", "variation", "dueling", "narration", "severe")


class SetUp(Struct, frozen=True, kw_only=True):
    """A contest against an obstacle. Abilities and motives are the roller's own, and so are left out."""

    sphere: Sphere
    variation: Variation
    dueling: bool
    narration: Narration
    severe: bool
    attributes: Annotated[tuple[Annotated[str, one_of(ATTRIBUTES)], ...], Meta(max_length=2)] = ()
    modifier: _Rating = 0
    secret_modifier: bool = False
    rating: _Rating = 0
    secret_rating: bool = False


class TwoSidesForm(PersonForm):
    """What is set up is kept for each person, so that looking at someone else loses nothing."""

    shown = Signal()
    """Its controls have been brought up to date."""

    simple = False
    remembered: tuple[str, ...] = ("_drafts",)
    saved_as = SetUp

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What happens"))
        self._drafts: dict[str, Contest] = {}
        self.opponent = Select(_("Against whom"), bold=True)
        self.opponent.picked.connect(lambda id: self.face("" if id == _OBSTACLE else id))
        self.spheres = OneOf(_("Sphere"), fixed=True)
        self.spheres.pressed.connect(self.set_sphere)
        self.rows = (SideRow(), SideRow())
        for index, side_row in enumerate(self.rows):
            side_row.edited.connect(partial(self._set_side, index))
        against = Label(_("against"), "muted", fixed=True)
        self.setLayout(column(self.who_row(against, self.opponent), *self.rows, self.terms_row()))

    def terms_row(self) -> QHBoxLayout:
        return row(caption(f"{_('Sphere')}  {key_of('sphere', 'M')}"), self.spheres, None)

    def contest_for(self, who: str) -> Contest:
        state, draft = self.desk.state, self._drafts.get(who)
        if draft and all(not side.who or actors.actor(state, side) for side in draft.sides):
            return draft
        return actors.proposed(state, Side(who=who), Side(), state.one(Pace).sphere, self.simple)

    def contest(self) -> Contest | None:
        return self.contest_for(one.id) if (one := self.roller()) else None

    def on_the_form(self) -> Contest:
        """Also while nobody is here."""
        return self.contest_for(self.roller_id())

    def to_save(self) -> SetUp:
        contest = self.on_the_form()
        own, theirs = contest.sides
        if theirs.who:
            raise Refusal(_("Only a contest against an obstacle can be saved."))
        return SetUp(
            attributes=tuple(id for id in own.attributes if id in ATTRIBUTES),
            modifier=own.other,
            secret_modifier=own.secret,
            rating=theirs.other,
            secret_rating=theirs.secret,
            **{name: getattr(contest, name) for name in _TERMS},
        )

    def take_saved(self, set_up: SetUp, description: str) -> None:
        who = self.roller_id()
        sides = (
            Side(who=who, attributes=set_up.attributes, other=set_up.modifier, secret=set_up.secret_modifier),
            Side(other=set_up.rating, secret=set_up.secret_rating),
        )
        terms = {name: getattr(set_up, name) for name in _TERMS}
        self._drafts[who] = Contest(sides=sides, simple=self.simple, **terms)
        self.text.set(description)

    def change(self, contest: Contest) -> None:
        self._drafts[contest.sides[0].who] = contest
        self.edited.emit()

    def face(self, opponent: str) -> None:
        if (contest := self.contest()) and contest.sides[1].who != opponent:
            self.change(contest.with_side(1, Side(who=opponent)))

    def set_sphere(self, sphere: str) -> None:
        self.change(actors.in_sphere(self.on_the_form(), cast(Sphere, sphere)))

    def next_sphere(self) -> None:
        ids = list(SPHERES)
        self.set_sphere(ids[(ids.index(self.on_the_form().sphere) + 1) % len(ids)])

    def _set_side(self, index: int, side: Side) -> None:
        self.change(self.on_the_form().with_side(index, side))

    def _their_index(self, contest: Contest) -> int:
        return int(contest.sides[1].who not in self.desk.selection[-1:])

    def opponents(self, one: Combatant) -> list[Option]:
        people = self.desk.people(but=one.id)
        people.sort(key=lambda option: self.desk.state.get(Combatant, option.id).hero == one.hero)
        return [*people, Option(_OBSTACLE, say(actors.OBSTACLE()), _("just a number"))]

    def refresh(self) -> None:
        super().refresh()
        state, one = self.desk.state, self.roller()
        contest = self.on_the_form()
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
        contest = self.on_the_form()
        own, theirs = self.rows[contest.roller], self.rows[1 - contest.roller]
        lists = {"attributes": own.attributes, "skills": own.abilities}
        filled = {part: chips for part, chips in lists.items() if chips.chips}
        return super().parts() | {
            "against": self.opponent,
            "other": own.other,
            "target": theirs.other,
            **filled,
        }

    def toggle_hidden_target(self) -> None:
        contest = self.on_the_form()
        index = self._their_index(contest)
        self._set_side(index, contest.sides[index].but(secret=not contest.sides[index].secret))

    def rolled(self) -> None:
        self.text.set("")


class SimpleForm(TwoSidesForm):
    id, title, key = "simple", _("Simple contest"), "Y"
    simple = answers = True

    def plan(self) -> Plan:
        contest = self.contest_for(self.required_roller().id)
        return plans.roll_plan(self.desk.state, contest, 1, self.text.text().strip())

    def chance_for(self, who: Combatant) -> Fraction:
        return self.chance_in(self.contest_for(who.id))

    def chance_in(self, contest: Contest) -> Fraction:
        state = self.desk.state
        return rules.success_chance(exchanges.bonus_of(state, exchanges.before_the_die(state, contest)))

    def step(self, by: int) -> None:
        theirs = self.on_the_form().sides[1]
        self._set_side(1, theirs.but(other=min(max(theirs.other + by, -99), 99)))

    def rolled(self) -> None:
        """Abilities and motives were for that roll alone; the sphere and the opponent are likely to recur."""
        super().rolled()
        if contest := self.contest():
            own = contest.sides[0]
            self._drafts[own.who] = contest.with_side(0, Side(who=own.who, attributes=own.attributes))


class ContestForm(TwoSidesForm):
    id, title, key = "contest", _("Contest"), "C"
    remembered = ("_drafts", "_facing", "_effect")

    def __init__(self, desk: Desk) -> None:
        self._facing: dict[str, str] = {}
        self._effect = 1
        super().__init__(desk)
        desk.turn_began.connect(self._face_whoever_waits)

    def terms_row(self) -> QHBoxLayout:
        self.effect = NumberField(_("Effect"), 1, rules.MOST_EFFECT, width=36)
        self.effect.value_changed.connect(self._set_effect)
        self.terms = Button("", key_of("terms", "T"), name=_("Goals and terms"))
        self.terms.clicked.connect(lambda: self.desk.commands.run("terms"))
        effect = Label(_("Effect"), "muted", fixed=True)
        return row(
            caption(f"{_('Sphere')}  {key_of('sphere', 'M')}"),
            self.spheres,
            effect,
            self.effect,
            self.terms,
            None,
        )

    def _running(self, who: str) -> dict[str, Contest]:
        """By opponent."""
        return {
            one.sides[one.sides[0].who == who].who: one for one in actors.contests_of(self.desk.state, who)
        }

    def contest_for(self, who: str) -> Contest:
        running, draft = self._running(who), super().contest_for(who)
        if (facing := self._facing.get(who)) in running:
            return running[facing]
        wants_new = who in self._drafts and facing == draft.sides[1].who
        return draft if wants_new or not running else list(running.values())[-1]

    def change(self, contest: Contest) -> None:
        if contest.id:
            self.desk.do(contests.amend, contest)
            self.edited.emit()
        else:
            self._facing[contest.sides[0].who] = contest.sides[1].who
            super().change(contest)

    def face(self, opponent: str) -> None:
        """Joining in against someone who is in a contest takes over its sphere, its terms and their side."""
        state, one, shown = self.desk.state, self.roller(), self.contest()
        if one is None or shown is None:
            return
        self._facing[one.id] = opponent
        own = Side(who=one.id) if shown.id else shown.sides[0]
        if opponent in self._running(one.id):
            self.edited.emit()
        elif not shown.id and shown.sides[1].who == opponent:
            self.change(shown)
        elif alongside := actors.contests_of(state, opponent):
            model = alongside[-1]
            sides = (own, model.sides[model.sides[0].who != opponent])
            self.change(model.but(id="", sides=sides, roller=0, told=False, swing=(), last=""))
        else:
            fresh = actors.proposed(state, own, Side(), shown.sphere) if shown.id else shown
            self.change(fresh.with_side(1, Side(who=opponent)))

    def take_saved(self, set_up: SetUp, description: str) -> None:
        if "" in self._running(self.roller_id()):
            raise Refusal(_("End the contest against an obstacle that is under way first."))
        super().take_saved(set_up, description)
        self._facing[self.roller_id()] = ""

    def _face_whoever_waits(self) -> None:
        if one := self.roller():
            for opponent, contest in self._running(one.id).items():
                if contest.sides[contest.roller].who == one.id:
                    self._facing[one.id] = opponent
                    self.edited.emit()
                    return

    def opponents(self, one: Combatant) -> list[Option]:
        running = self._running(one.id)
        return [
            Option(each.id, each.text, _("contest under way"), tone=each.tone) if each.id in running else each
            for each in super().opponents(one)
        ]

    def plan(self) -> Plan:
        contest = self.contest_for(self.required_roller().id)
        if self._is_untouched(contest):
            # One Enter too many at the end of a contest must not begin another.
            raise Refusal(
                keyed(
                    _("{roll_contest} picks an opponent for a contest. {roll_simple} is for a single roll."),
                    roll_contest="C",
                    roll_simple="Y",
                )
            )
        return plans.contest_plan(self.desk.state, contest, self._effect, self.text.text().strip())

    def refresh(self) -> None:
        self.drop_begun()
        super().refresh()
        self.effect.set_value(self._effect)
        contest = self.on_the_form()
        self.terms.setEnabled(self.roller() is not None)
        words = [
            _(VARIATIONS[contest.variation]),
            _("duel") if contest.dueling else "",
            "" if contest.severe else _("no severe checks"),
        ]
        self.terms.set(_("Terms: {terms}").format(terms=say(joined(words, ", "))), key_of("terms", "T"))
        self.terms.setAccessibleDescription(_(NARRATIONS[contest.narration]))

    def drop_begun(self) -> None:
        """A set-up that has become a contest must not come back when that ends."""
        self._drafts = {
            who: draft for who, draft in self._drafts.items() if draft.sides[1].who not in self._running(who)
        }

    def begin(self) -> None:
        leave(self)
        if (contest := self.contest()) and self._is_untouched(contest):
            self.opponent.open()

    def _is_untouched(self, contest: Contest) -> bool:
        return not contest.id and contest.sides[0].who not in self._drafts

    def _set_effect(self, effect: int) -> None:
        self._effect = min(max(effect, 1), rules.MOST_EFFECT)
        self.edited.emit()

    def step(self, by: int) -> None:
        self._set_effect(self._effect + by)

    def pass_the_roll(self) -> None:
        if contest := self.contest():
            self.change(contest.but(roller=1 - contest.roller))

    def rolled(self) -> None:
        super().rolled()
        self._effect = 1
