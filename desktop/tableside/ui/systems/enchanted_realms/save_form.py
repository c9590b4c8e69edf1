"""A save by one person or several."""

from fractions import Fraction

from msgspec import structs
from PySide6.QtWidgets import QWidget

from tableside.i18n import NC_, _
from tableside.key_names import key_of, keyed
from tableside.systems.enchanted_realms.plans import chance_of, save_plan
from tableside.systems.enchanted_realms.presets import presets
from tableside.systems.enchanted_realms.records import Effort, Preset, Save
from tableside.table.core.combatants import Combatant, party
from tableside.table.core.messages import say
from tableside.table.core.plans import Plan
from tableside.table.core.state import Refusal
from tableside.ui.desk.desk import Desk, give_focus
from tableside.ui.desk.forms import GroupForm
from tableside.ui.systems.enchanted_realms.chips import letters_for, plain_chip
from tableside.ui.systems.enchanted_realms.degree_words import ask_for_degrees
from tableside.ui.systems.enchanted_realms.effort_controls import EffortControls, spent
from tableside.ui.systems.enchanted_realms.set_up import SetUp
from tableside.ui.systems.enchanted_realms.target_controls import TargetControls
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips, OneOf
from tableside.ui.widgets.lines import caption, column, row

_NONE, _UNKEPT = "none", "unkept"


class SaveForm(GroupForm):
    id, title, key = "save", _(NC_("a saving throw", "Save")), "T"
    answers = True
    remembered = ("_chosen", "_effort", "_preset", "_plain", "tm.target")
    saved_as = SetUp

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Who saves?"))
        self._chosen: list[str] | None = None
        """None for whoever is selected."""
        self._effort, self._preset, self._plain = Effort(), Preset(), False
        self.effort, self.tm = EffortControls(self), TargetControls(self, desk, self._preset.tm)
        self.presets = OneOf(_("Presets"))
        self.plain = Chips(_("Kind of save"), fixed=True)
        self.wording = Button(_("Degrees…"), key_of("degrees", "Shift+Y"))
        self.setLayout(
            column(
                row(caption(_("Who")), self.who, self.text, self.plain),
                row(caption(_("Preset")), self.presets, self.wording),
                self.effort.attribute_row,
                row(*self.tm.widgets, *self.effort.modifiers),
            )
        )
        self.effort.edited.connect(self._set_effort)
        self.tm.edited.connect(self.edited)
        self.presets.pressed.connect(self._press_preset)
        self.plain.pressed.connect(self.toggle_plain)
        self.wording.clicked.connect(self.word_degrees)

    def preset(self) -> Preset:
        """A kept one is read afresh, since undo may have changed it."""
        return presets(self.desk.state).get(self._preset.id, Preset()) if self._preset.id else self._preset

    def people(self) -> list[Combatant]:
        return self.present(list(self.desk.selection) if self._chosen is None else self._chosen)

    def set_people(self, ids: list[str]) -> None:
        self._chosen = ids
        self.edited.emit()

    def call_on_party(self) -> None:
        self.wanted.emit()
        self.begin()
        self.set_people([hero.id for hero in party(self.desk.state)])

    def plan(self) -> Plan:
        save = Save(
            efforts=tuple(structs.replace(self._effort, who=one.id) for one in self.people()),
            target=self.tm.target,
            preset=self.preset(),
            description=self.text.text().strip(),
            plain=self._plain,
        )
        return save_plan(self.desk.state, save)

    def to_save(self) -> SetUp:
        preset = self.preset()
        if not preset.id and preset != Preset():
            raise Refusal(keyed(_("Keep these degrees as a preset first ({degrees})."), degrees="Shift+Y"))
        return SetUp.of(self._effort, target=self.tm.to_save(), plain=self._plain, preset=preset.id)

    def take_saved(self, set_up: SetUp, description: str) -> None:
        self._chosen, self._effort, self._plain = None, set_up.effort(), set_up.plain
        self._preset, self.tm.target = presets(self.desk.state).get(set_up.preset, Preset()), set_up.target
        self.text.set(description)

    def chance_for(self, who: Combatant) -> Fraction | None:
        return chance_of(self.desk.state, structs.replace(self._effort, who=who.id), self.tm.target)

    def refresh(self) -> None:
        state, people, preset = self.desk.state, self.people(), self.preset()
        self.who.set(self.names())
        self.tm.refresh()
        self.effort.show_effort(state, self._effort, people[0] if len(people) == 1 else None)
        self.plain.set_chips([plain_chip(self._plain)])
        names = {_NONE: _("None")} | {id: say(one.name) for id, one in presets(state).items()}
        on = preset.id or (_NONE if preset == Preset() else _UNKEPT)
        names |= {_UNKEPT: _("As worded")} if on == _UNKEPT else {}
        pairs = zip(names.items(), letters_for(list(names.values()), kept="egknovw"), strict=True)
        self.presets.set_chips([Chip(id, name, id == on, letter=letter) for (id, name), letter in pairs])
        self.presets.set_current(on)

    def begin(self) -> None:
        self._chosen = None
        give_focus(self.effort.attributes)

    def parts(self) -> dict[str, QWidget]:
        return super().parts() | {"skills": self.presets} | self.effort.parts() | self.tm.parts()

    def pick_on_plot(self, value: int) -> None:
        if self._plain or len(self.people()) > 1:
            self.tm.set_typed(str(value))

    def step(self, by: int) -> None:
        self.tm.step(by)

    def toggle_hidden_target(self) -> None:
        self.tm.toggle_hidden()

    def toggle_plain(self) -> None:
        self._plain = not self._plain
        self.edited.emit()

    def word_degrees(self) -> None:
        now = self.preset().but(attribute=self._effort.attribute, tm=self.tm.target.typed)
        ask_for_degrees(self.desk, self.wording, now, self._use)

    def rolled(self) -> None:
        self.tm.rolled()
        self._effort = spent(self._effort)
        self.text.set("")

    def _use(self, preset: Preset) -> None:
        self._preset = preset
        self.edited.emit()

    def _press_preset(self, id: str) -> None:
        if preset := presets(self.desk.state).get(id):
            self._effort = structs.replace(self._effort, attribute=preset.attribute)
            self.tm.target = structs.replace(self.tm.target, typed=preset.tm, kept="")
        if id != _UNKEPT:
            self._use(preset or Preset())

    def _set_effort(self, effort: Effort) -> None:
        self._effort = effort
        self.edited.emit()
