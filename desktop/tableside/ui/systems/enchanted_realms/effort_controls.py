"""The controls of every roll here: sub-attribute, advantage and disadvantage, and any other modifier."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.key_names import key_of
from tableside.systems.enchanted_realms import sheet
from tableside.systems.enchanted_realms.records import Effort
from tableside.table.core.combatants import Combatant, secretly_changed
from tableside.table.core.messages import say, signed
from tableside.table.core.state import State
from tableside.ui.desk.forms import secret_switch
from tableside.ui.widgets.chips import Chip, Chips, OneOf
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption, row
from tableside.ui.widgets.number_field import NumberField

_SHORT_NAMES = (
    *(N_("STR"), N_("AGI"), N_("RES"), N_("LOG"), N_("PER")),
    *(N_("JUD"), N_("WIL"), N_("FAI"), N_("MUS")),
)
# Will is I, which leaves W for picking who rolls.
_LETTERS = "sarlpjifm"


class EffortControls(QObject):
    """Shows an effort, and emits it as the GM would have it."""

    edited = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._effort = Effort()
        self.attributes = OneOf(_("Sub-attribute"))
        self.edge = Chips(_("Advantage and disadvantage"))
        self.other = NumberField(_("Other modifier"), signed=True, width=46)
        self.secret = secret_switch(_("The modifier is secret"))
        self.attribute_row = row(caption(_("Attribute")), self.attributes)
        self.modifiers = (self.edge, Label(_("Other"), "muted", fixed=True), self.other, self.secret)
        self.attributes.pressed.connect(lambda id: self._change(attribute=id))
        self.edge.pressed.connect(self.toggle)
        self.other.value_changed.connect(lambda value: self._change(modifier=value))
        self.secret.clicked.connect(lambda on: self._change(secret_modifier=on))

    def show_effort(self, state: State, effort: Effort, lone: Combatant | None) -> None:
        """Shows an effort, with the modifiers of someone who rolls alone."""
        self._effort, chips = effort, []
        for (id, name), short, letter in zip(sheet.ATTRIBUTES.items(), _SHORT_NAMES, _LETTERS, strict=True):
            text = f"{_(short)} {signed(sheet.modifier(state, lone, id))}" if lone else _(short)
            tone = "secret" if lone and secretly_changed(state, lone.id, id) else "text"
            chips.append(Chip(id, text, id == effort.attribute, tone=tone, letter=letter, tooltip=say(name)))
        self.attributes.set_chips(chips)
        self.attributes.set_current(effort.attribute)
        self.edge.set_chips(
            [
                Chip("advantage", _("Advantage"), effort.advantage, tooltip=key_of("advantage", "Shift+H")),
                Chip(
                    "disadvantage",
                    _("Disadvantage"),
                    effort.disadvantage,
                    tooltip=key_of("disadvantage", "Shift+M"),
                ),
            ]
        )
        self.other.set_value(effort.modifier)
        self.secret.setChecked(effort.secret_modifier)

    def parts(self) -> dict[str, QWidget]:
        return {"attributes": self.attributes, "other": self.other}

    def toggle(self, edge: str) -> None:
        self._change(**{edge: not getattr(self._effort, edge)})

    def _change(self, **changes: object) -> None:
        self.edited.emit(self._effort.but(**changes))
