"""The rows that every roll of this game has: attributes and skills."""

from collections.abc import Sequence

from msgspec import structs
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.key_names import key_of
from tableside.systems.machines_and_sorcery import rules, sheet
from tableside.systems.machines_and_sorcery.records import Effort
from tableside.table.core.combatants import Combatant, secretly_changed
from tableside.table.core.messages import number, say
from tableside.table.core.state import State
from tableside.ui.desk.desk import give_focus
from tableside.ui.desk.forms import secret_switch
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.number_field import NumberField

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
    """Shows an effort, and emits it as the GM would have it."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.fresh = True
        """The next attribute that is picked replaces the others; further ones make a combo."""
        self._effort = Effort(who="")
        self.attributes = Chips(_("Attributes"))
        self.skills = Chips(_("Skills"), _("none on the sheet"))
        self.other = NumberField(_("Other modifier"), signed=True, width=46)
        self.secret = secret_switch(_("The modifier is secret"))
        other = Label(f"{_('Other')}  {key_of('go_other', 'O')}", "muted", fixed=True)
        self.setLayout(
            column(
                row(caption(_("Attributes")), self.attributes),
                row(
                    caption(_("Skills"), key_of("go_skills", "K")),
                    self.skills,
                    other,
                    self.other,
                    self.secret,
                ),
            )
        )
        self.attributes.pressed.connect(self._press_attribute)
        self.skills.pressed.connect(self._press_skill)
        self.other.value_changed.connect(lambda value: self._change(modifier=value))
        self.secret.clicked.connect(lambda on: self._change(secret_modifier=on))

    def parts(self) -> dict[str, QWidget]:
        return {"attributes": self.attributes, "skills": self.skills, "other": self.other}

    def ask_for_attributes(self) -> None:
        self.fresh = True
        give_focus(self.attributes)

    def show_effort(self, state: State, effort: Effort, people: Sequence[Combatant]) -> None:
        """Shows an effort. With several `people`, the chips name what is rolled and leave out the values."""
        self._effort = effort
        lone = people[0] if len(people) == 1 else None
        chips = []
        for id, label in sheet.attribute_names(state).items():
            short, letter = _SHORT_NAMES.get(id, ("", ""))
            text = _(short) or say(label)
            secret = lone and secretly_changed(state, lone.id, id)
            text = f"{text} {number(sheet.attribute(state, lone, id))}" if lone else text
            tone = "secret" if secret else "text"
            chips.append(
                Chip(id, text, id in effort.attributes, tone=tone, letter=letter, tooltip=say(label))
            )
        if len(effort.attributes) > 1:
            chips.append(
                Chip(
                    _ROUNDING,
                    _("round up") if effort.rounding == "up" else _("round down"),
                    tone="muted",
                    letter="r",
                )
            )
        self.attributes.set_chips(chips)
        levels = {name: level for one in people for name, level in sheet.skills(state, one).items()}
        uses = {name: effort.skills.get(name, "refused") for name in levels}
        tip = _("Each press: in full, half rounded down, half rounded up, not at all")
        self.skills.set_chips(
            [
                Chip(
                    name,
                    f"{name} {number(level)}" if lone else name,
                    uses[name] != "refused",
                    _MARKS[uses[name]],
                    tooltip=tip,
                )
                for name, level in levels.items()
            ]
        )
        self.other.set_value(effort.modifier)
        self.secret.setChecked(effort.secret_modifier)

    def _change(self, **changes: object) -> None:
        self.edited.emit(structs.replace(self._effort, **changes))

    def _press_attribute(self, id: str) -> None:
        chosen = self._effort.attributes
        if id == _ROUNDING:
            self._change(rounding="up" if self._effort.rounding == "down" else "down")
        elif self.fresh:
            self.fresh = False
            self._change(attributes=(id,))
        else:
            self._change(
                attributes=tuple(one for one in chosen if one != id) if id in chosen else (*chosen, id)
            )

    def _press_skill(self, name: str) -> None:
        use = _USES[(_USES.index(self._effort.skills.get(name, "refused")) + 1) % len(_USES)]
        self._change(skills=self._effort.skills | {name: use})
