"""The rows that every roll of this game has: attributes and skills."""

from collections.abc import Iterator, Sequence

from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.key_names import key_of
from tableside.systems.machines_and_sorcery import rules, sheet
from tableside.systems.machines_and_sorcery.records import Effort
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import number, say
from tableside.table.core.state import State
from tableside.ui.desk.binding import Binding, toggled
from tableside.ui.desk.desk import give_focus
from tableside.ui.desk.forms import BoundForm, aside, attribute_tone
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.lines import caption, column, row

_SHORT_NAMES = {
    "strength": (N_("STR"), "s"),
    "dexterity": (N_("DEX"), "d"),
    "body": (N_("BOD"), "b"),
    "intelligence": (N_("INT"), "i"),
    "intuition": (N_("ITU"), "u"),
    "perception": (N_("PER"), "p"),
    "charisma": (N_("CHA"), "c"),
}
_USES: tuple[rules.Use, ...] = ("refused", "full", "half_down", "half_up")
_MARKS = {"refused": "", "full": "✓", "half_down": "½↓", "half_up": "½↑"}
_ROUNDING = "rounding"


class EffortRows(QWidget):
    """Shows and edits the side that a form has on show."""

    def __init__(self, form: BoundForm) -> None:
        super().__init__()
        self.fresh = True
        """The next attribute that is picked replaces the others; further ones make a combo."""
        self._form = form
        self._side: Binding[Effort] = form.side
        self.attributes = Chips(_("Attributes"))
        self.skills = Chips(_("Skills"))
        other, secret = form.side.modifier()
        skills = caption(_("Skills"))
        self.setLayout(
            column(
                row(caption(_("Attributes")), self.attributes),
                row(skills, self.skills, aside(_("Other"), key_of("go_other", "O")), other, secret),
            )
        )
        self.attributes.pressed.connect(self._press_attribute)
        self.skills.pressed.connect(self._press_skill)
        form.side.follow(self._show)
        form.named_parts |= {"attributes": self.attributes, "skills": self.skills, "other": other}

    def ask_for_attributes(self) -> None:
        self.fresh = True
        give_focus(self.attributes)

    def _show(self, effort: Effort) -> None:
        """Shows an effort. For several people, the chips name what is rolled and leave out the values."""
        state, people = self._form.desk.state, self._form.shown_people()
        lone = people[0] if len(people) == 1 else None
        self.attributes.set_chips(list(_attribute_chips(state, effort, lone)))
        self.skills.set_chips(list(_skill_chips(state, effort, people)))

    def _press_attribute(self, id: str) -> None:
        effort = self._side.read()
        if id == _ROUNDING:
            self._side.change(rounding="up" if effort.rounding == "down" else "down")
        else:
            others, self.fresh = () if self.fresh else effort.attributes, False
            self._side.change(attributes=toggled(others, id))

    def _press_skill(self, name: str) -> None:
        skills = self._side.read().skills
        use = _USES[(_USES.index(skills.get(name, "refused")) + 1) % len(_USES)]
        self._side.change(skills=skills | {name: use})


def _attribute_chips(state: State, effort: Effort, lone: Combatant | None) -> Iterator[Chip]:
    for id, label in sheet.attribute_names(state).items():
        short, letter = _SHORT_NAMES.get(id, ("", ""))
        text, tone = _(short) or say(label), attribute_tone(state, lone, id)
        text = f"{text} {number(sheet.attribute(state, lone, id))}" if lone else text
        yield Chip(id, text, id in effort.attributes, tone=tone, tooltip=say(label))
    if len(effort.attributes) > 1:
        rounding = _("round up") if effort.rounding == "up" else _("round down")
        yield Chip(_ROUNDING, rounding, tone="muted")


def _skill_chips(state: State, effort: Effort, people: Sequence[Combatant]) -> Iterator[Chip]:
    tip = _("Each press: in full, half rounded down, half rounded up, not at all")
    levels = {name: level for one in people for name, level in sheet.skills(state, one).items()}
    for name, level in levels.items():
        text = f"{name} {number(level)}" if len(people) == 1 else name
        use = effort.skills.get(name, "refused")
        yield Chip(name, text, use != "refused", _MARKS[use], tooltip=tip)
