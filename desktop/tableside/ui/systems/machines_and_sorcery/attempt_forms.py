"""Check and Attack: one person against a target."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct, structs
from PySide6.QtWidgets import QHBoxLayout, QWidget

from tableside.i18n import _
from tableside.key_names import key_of
from tableside.systems.machines_and_sorcery import sheet
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.plans import attempt_plan
from tableside.systems.machines_and_sorcery.records import Attempt, Difficulty, Effort, LastAttack, Strike
from tableside.systems.machines_and_sorcery.rules import EASY, MEDIUM, Rounding, Use
from tableside.table.chains import Link
from tableside.table.combatants import Combatant, is_down
from tableside.table.messages import joined, say
from tableside.table.plans import Plan
from tableside.table.saved_checks import Modifier
from tableside.ui.gm.desk import Desk, give_focus
from tableside.ui.gm.forms import PersonForm
from tableside.ui.systems.machines_and_sorcery.effort_rows import EffortRows, TargetRow
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.keys import leave
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.picker import pick_many


def known_attributes(desk: Desk, effort: Effort) -> Effort:
    """House rules may have dropped an attribute since it was chosen."""
    names = sheet.attribute_names(desk.state)
    return structs.replace(effort, attributes=tuple(id for id in effort.attributes if id in names))


class SetUp(Struct, frozen=True, kw_only=True):
    attributes: tuple[str, ...] = ()
    rounding: Rounding = "down"
    skills: dict[str, Use] = {}
    modifier: Modifier = 0
    secret_modifier: bool = False
    step: Annotated[int, Meta(ge=0, le=4)] = MEDIUM
    no_skill: bool = False
    typed: Modifier | None = None
    hidden: bool = False


class CheckForm(PersonForm):
    id, title, key = "check", _("Check"), "C"
    remembered: tuple[str, ...] = ("_drafts",)
    saved_as: type[Struct] | None = SetUp

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What they do"))
        self._drafts: dict[str, Attempt] = {}
        self._shown = ""
        self.effort, self.target = EffortRows(), TargetRow()
        self.setLayout(column(self._who_row(), self.effort, self.target))
        self.effort.edited.connect(lambda effort: self.change(effort=effort))
        self.target.edited.connect(lambda difficulty: self.change(difficulty=difficulty))

    def _who_row(self) -> QHBoxLayout:
        return self.who_row()

    def describe(self, text: str) -> None:
        self.change(description=text.strip())

    def starting_point(self, who: str) -> Attempt:
        return Attempt(
            effort=Effort(who=who, attributes=("dexterity",), rounding=settings(self.desk.state).rounding)
        )

    def attempt(self) -> Attempt | None:
        """What is set up is kept for each person, so that looking at someone else loses nothing."""
        if not self.is_usable():
            return None
        draft = self._drafts.get(self.roller_id()) or self.starting_point(self.roller_id())
        return structs.replace(draft, effort=known_attributes(self.desk, draft.effort))

    def change(self, **changes: object) -> None:
        if attempt := self.attempt():
            self._drafts[attempt.effort.who] = structs.replace(attempt, **changes)
            self.edited.emit()

    def plan(self) -> Plan:
        roller = self.required_roller()
        plan = attempt_plan(self.desk.state, self.attempt() or self.starting_point(roller.id))
        return replace(plan, hint=self.target.hint())

    def to_save(self) -> SetUp:
        attempt = self.attempt() or self.starting_point("")
        effort = structs.asdict(attempt.effort)
        del effort["who"]
        return SetUp(**effort, **structs.asdict(attempt.difficulty))

    def take_saved(self, set_up: SetUp, description: str) -> None:
        effort = structs.asdict(set_up)
        difficulty = Difficulty(**{name: effort.pop(name) for name in Difficulty.__struct_fields__})
        self.effort.fresh = True
        self._drafts[self.roller_id()] = Attempt(
            effort=Effort(who=self.roller_id(), **effort), difficulty=difficulty, description=description
        )

    def refresh(self) -> None:
        state, roller, attempt = self.desk.state, self.roller(), self.attempt()
        super().refresh()
        attempt = attempt or self.starting_point("")
        if attempt.effort.who != self._shown:
            self._shown, self.effort.fresh = attempt.effort.who, True
        if attempt.description != self.text.text().strip():
            self.text.set(attempt.description)
        self.effort.show_effort(state, attempt.effort, [roller] if roller else [])
        self.target.show_difficulty(state, attempt.difficulty)

    def begin(self) -> None:
        self.effort.fresh = True
        if self.is_usable():
            give_focus(self.effort.attributes)

    def parts(self) -> dict[str, QWidget]:
        effort = self.effort
        own = {"attributes": effort.attributes, "skills": effort.skills, "other": effort.other}
        return (
            {"who": self.who, "text": self.text, "target": self.target.typed, **own}
            if self.is_usable()
            else {}
        )

    def pick_on_plot(self, value: int) -> None:
        self.target.set_target(value)

    def step(self, by: int) -> None:
        self.target.step(by)

    def toggle_hidden_target(self) -> None:
        self.target.toggle_hidden()

    def rolled(self) -> None:
        """Grants and modifiers were for that check alone; the attributes and the step are likely to recur."""
        self.effort.fresh = True
        if attempt := self.attempt():
            effort = structs.replace(attempt.effort, skills={}, modifier=0, secret_modifier=False)
            self._drafts[effort.who] = Attempt(
                effort=effort, difficulty=structs.replace(attempt.difficulty, typed=None)
            )


class ActionForm(CheckForm):
    """The check that a reactor's action needs. It is reached from the chain."""

    id, title, key = "action", _("Action check"), ""
    passing, follows_turn, listed = True, False, False
    remembered = ("_drafts", "_link")
    saved_as = None

    def __init__(self, desk: Desk) -> None:
        self._link = ""
        super().__init__(desk)
        self.who.setEnabled(False)

    def open_for(self, link: str) -> None:
        self._link, self._drafts = link, {}
        self.wanted.emit()
        self.begin()

    def roller(self) -> Combatant | None:
        link = self.desk.state.find(Link, self._link)
        return self.desk.state.find(Combatant, link.who) if link and not link.action_entry else None

    def starting_point(self, who: str) -> Attempt:
        return structs.replace(super().starting_point(who), link=self._link)

    def is_stale(self) -> bool:
        return self.roller() is None


class AttackForm(CheckForm):
    id, title, key = "attack", _("Attack"), "T"
    saved_as = None

    def _who_row(self) -> QHBoxLayout:
        self.victims = Button("", name=_("Who is attacked"))
        self.victims.clicked.connect(self.pick_victims)
        self.kind = Chips(_("Kind of attack"), fixed=True)
        self.kind.pressed.connect(self.toggle)
        at = Label(_("attacks"), "muted", fixed=True)
        return row(caption(_("Who")), self.who, at, self.victims, self.text, self.kind)

    def starting_point(self, who: str) -> Attempt:
        last = self.desk.state.find(LastAttack, who)
        plain = structs.replace(
            super().starting_point(who), difficulty=Difficulty(step=EASY), strike=Strike()
        )
        return last.attempt if last else plain

    def attempt(self) -> Attempt | None:
        if (attempt := super().attempt()) is None:
            return None
        strike = attempt.strike or Strike()
        here = tuple(
            id for id in strike.victims if (one := self.desk.state.find(Combatant, id)) and not one.away
        )
        return structs.replace(attempt, strike=structs.replace(strike, victims=here))

    def _strike(self) -> Strike:
        attempt = self.attempt()
        return attempt.strike if attempt and attempt.strike else Strike()

    def refresh(self) -> None:
        super().refresh()
        strike, state = self._strike(), self.desk.state
        names = say(joined((state.get(Combatant, id).label for id in strike.victims), ", "))
        self.victims.set(names[:40] or _("whom?"), "" if names else key_of("roll_attack", "T"))
        swift = _("Especially swift: every reaction to it is harder")
        self.kind.set_chips(
            [
                Chip("mental", _("Mental"), strike.mental),
                Chip("swift", _("Swift"), strike.swift, tooltip=swift),
            ]
        )

    def begin(self) -> None:
        """A victim who is down is seldom attacked again, so the GM is asked."""
        self.effort.fresh = True
        leave(self)
        if self.roller() and all(is_down(self.desk.state, id) for id in self._strike().victims):
            self.pick_victims()

    def parts(self) -> dict[str, QWidget]:
        return (parts := super().parts()) and parts | {"against": self.victims}

    def pick_victims(self) -> None:
        state, roller = self.desk.state, self.roller()
        if roller is None:
            return

        def unlikely(id: str) -> tuple[bool, bool]:
            return is_down(state, id), state.get(Combatant, id).hero == roller.hero

        def picked(ids: list[str]) -> None:
            self.change(strike=structs.replace(self._strike(), victims=tuple(ids)))

        options = sorted(self.desk.people(but=roller.id), key=lambda option: unlikely(option.id))
        chosen = [id for id in self._strike().victims if not is_down(state, id)]
        pick_many(self.victims, _("Who is attacked?"), options, chosen, picked)

    def toggle(self, kind: str) -> None:
        strike = self._strike()
        self.change(strike=structs.replace(strike, **{kind: not getattr(strike, kind)}))

    def rolled(self) -> None:
        self.effort.fresh = True
        self._drafts.pop(self._shown, None)
