"""The controls of every roll here: sub-attribute, advantage and disadvantage, and any other modifier."""

from tableside.i18n import N_, _
from tableside.key_names import key_of
from tableside.systems.enchanted_realms import sheet
from tableside.systems.enchanted_realms.records import Effort
from tableside.table.core.messages import say, signed
from tableside.ui.desk.forms import BoundForm, aside, attribute_tone
from tableside.ui.widgets.chips import Chip, Chips, OneOf
from tableside.ui.widgets.lines import caption, row

_SHORT_NAMES = (
    *(N_("STR"), N_("AGI"), N_("RES"), N_("LOG"), N_("PER")),
    *(N_("JUD"), N_("WIL"), N_("FAI"), N_("MUS")),
)
# Will is I, which leaves W for picking who rolls.
_LETTERS = "sarlpjifm"


class EffortControls:
    """Shows and edits the side that a form has on show."""

    def __init__(self, form: BoundForm) -> None:
        self._form = form
        self.attributes = OneOf(_("Sub-attribute"))
        self.attributes.pressed.connect(lambda id: form.side.change(attribute=id))
        edges = [
            Chip("advantage", _("Advantage"), tooltip=key_of("advantage", "Shift+H")),
            Chip("disadvantage", _("Disadvantage"), tooltip=key_of("disadvantage", "Shift+M")),
        ]
        edge = form.side.switches(Chips(_("Advantage and disadvantage")), lambda: edges)
        other, secret = form.side.modifier()
        self.attribute_row = row(caption(_("Attribute")), self.attributes)
        self.modifiers = (edge, aside(_("Other")), other, secret)
        form.side.follow(self._show)
        form.named_parts |= {"attributes": self.attributes, "other": other}

    def _show(self, effort: Effort) -> None:
        """Shows the sub-attributes, with the modifiers of someone who rolls alone."""
        state, people, chips = self._form.desk.state, self._form.shown_people(), []
        lone = people[0] if len(people) == 1 else None
        for (id, name), short, letter in zip(sheet.ATTRIBUTES.items(), _SHORT_NAMES, _LETTERS, strict=True):
            text = f"{_(short)} {signed(sheet.modifier(state, lone, id))}" if lone else _(short)
            tone = attribute_tone(state, lone, id)
            chips.append(Chip(id, text, id == effort.attribute, tone=tone, tooltip=say(name)))
        self.attributes.set_chips(chips)
        self.attributes.set_current(effort.attribute)
