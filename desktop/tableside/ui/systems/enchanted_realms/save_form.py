"""A save by one person or several."""

from PySide6.QtWidgets import QWidget

from tableside.i18n import NC_, _
from tableside.key_names import key_of
from tableside.systems.enchanted_realms.presets import presets
from tableside.systems.enchanted_realms.records import Effort, Preset, Save
from tableside.systems.enchanted_realms.saves import SAVE
from tableside.table.core.combatants import Combatant, party
from tableside.table.core.messages import say
from tableside.table.rolls.choosing import for_next_roll
from tableside.ui.desk.desk import Desk, give_focus
from tableside.ui.desk.forms import GroupForm
from tableside.ui.systems.enchanted_realms.chips import letters_for, plain_chip
from tableside.ui.systems.enchanted_realms.degree_words import ask_for_degrees
from tableside.ui.systems.enchanted_realms.effort_controls import EffortControls
from tableside.ui.systems.enchanted_realms.target_controls import TargetControls
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips, OneOf
from tableside.ui.widgets.lines import caption, column, row

_NONE, _UNKEPT = "none", "unkept"


class SaveForm(GroupForm):
    id, title, key = "save", _(NC_("a saving throw", "Save")), "T"
    answers = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Who saves?"))
        self._chosen: list[str] | None = None
        """None for whoever is selected."""
        self._save = Save(sides=(Effort(),))
        """Its one side, which is nobody's, stands for everyone's."""
        self.effort, self.tm = EffortControls(self), TargetControls(self, desk, self._save.tm)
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
        self.effort.edited.connect(lambda effort: self._change(sides=(effort,)))
        self.tm.edited.connect(self.edited)
        self.presets.pressed.connect(self._press_preset)
        self.plain.pressed.connect(self.toggle_plain)
        self.wording.clicked.connect(self.word_degrees)

    def people(self) -> list[Combatant]:
        return self.present(list(self.desk.selection) if self._chosen is None else self._chosen)

    def set_people(self, ids: list[str]) -> None:
        self._chosen = ids
        self.edited.emit()

    def call_on_party(self) -> None:
        self.wanted.emit()
        self.begin()
        self.set_people([hero.id for hero in party(self.desk.state)])

    def choices(self) -> Save:
        sides = tuple(self._save.sides[0].but(who=one.id) for one in self.people()) or self._save.sides
        save = self._save.but(sides=sides, description=self.text.text().strip())
        return SAVE.settled(self.desk.state, self.tm.put_into(save))

    def take(self, choices: Save) -> None:
        self._chosen = None if choices.people == self.desk.selection else list(choices.people)
        self._save = self.tm.target = choices.but(sides=(choices.sides[0].but(who=""),), visibility=None)
        self.text.set(choices.description)

    def refresh(self) -> None:
        state, people, preset = self.desk.state, self.people(), self.choices().wording
        self.who.set(self.names())
        self.tm.refresh()
        self.effort.show_effort(state, self._save.sides[0], people[0] if len(people) == 1 else None)
        self.plain.set_chips([plain_chip(self._save.plain)])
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
        if self._save.plain or len(self.people()) > 1:
            self.tm.set_typed(str(value))

    def step(self, by: int) -> None:
        self.tm.step(by)

    def toggle_hidden_target(self) -> None:
        self.tm.toggle_hidden()

    def toggle_plain(self) -> None:
        self._change(plain=not self._save.plain)

    def word_degrees(self) -> None:
        save = self.choices()
        now = save.wording.but(attribute=save.sides[0].attribute, tm=self.tm.target.tm)
        ask_for_degrees(self.desk, self.wording, now, self._use)

    def rolled(self) -> None:
        self.tm.rolled()
        self._save = for_next_roll(self.desk.state, self._save).but(plain=self._save.plain)
        self.text.set("")

    def _use(self, preset: Preset) -> None:
        self._change(preset=preset.id, wording=preset)

    def _press_preset(self, id: str) -> None:
        if preset := presets(self.desk.state).get(id):
            self._save = self._save.but(sides=(self._save.sides[0].but(attribute=preset.attribute),))
            self.tm.target = self.tm.target.but(tm=preset.tm, kept="")
        if id != _UNKEPT:
            self._use(preset or Preset())

    def _change(self, **changes: object) -> None:
        self._save = self._save.but(**changes)
        self.edited.emit()
