"""A save by one person or several."""

from tableside.i18n import NC_, _
from tableside.systems.enchanted_realms.presets import presets
from tableside.systems.enchanted_realms.records import Effort, Preset, Save
from tableside.systems.enchanted_realms.saves import SAVE
from tableside.table.core.combatants import party
from tableside.table.core.messages import say
from tableside.ui.desk.desk import Desk, give_focus
from tableside.ui.desk.forms import TogetherForm
from tableside.ui.systems.enchanted_realms.attempt_form import AttemptForm, letters_for
from tableside.ui.systems.enchanted_realms.degree_words import ask_for_degrees
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, OneOf
from tableside.ui.widgets.lines import caption, column, row

_NONE, _UNKEPT = "none", "unkept"


class SaveForm(AttemptForm, TogetherForm):
    id, title, key = "save", _(NC_("a saving throw", "Save")), "T"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Who saves?"), _("Kind of save"))
        self._held = Save(sides=(Effort(),))
        self.presets = self.named_parts["skills"] = OneOf(_("Presets"))
        self.wording = Button(_("Degrees…"))
        self.setLayout(
            column(
                row(caption(_("Who")), self.who, self.text, self.plain),
                row(caption(_("Preset")), self.presets, self.wording),
                self.effort.attribute_row,
                row(*self.tm.widgets, *self.effort.modifiers),
            )
        )
        self.presets.pressed.connect(self._press_preset)
        self.wording.clicked.connect(self.word_degrees)

    def call_on_party(self) -> None:
        self.wanted.emit()
        self.begin()
        self.set_people([hero.id for hero in party(self.desk.state)])

    def choices(self) -> Save:
        return SAVE.settled(self.desk.state, self.tm.put_into(super().choices()))

    def refresh(self) -> None:
        super().refresh()
        state, preset = self.desk.state, self.choices().wording
        names = {_NONE: _("None")} | {id: say(one.name) for id, one in presets(state).items()}
        on = preset.id or (_NONE if preset == Preset() else _UNKEPT)
        names |= {_UNKEPT: _("As worded")} if on == _UNKEPT else {}
        pairs = zip(names.items(), letters_for(list(names.values()), kept="egknovw"), strict=True)
        self.presets.set_chips([Chip(id, name, id == on) for (id, name), letter in pairs])
        self.presets.set_current(on)

    def begin(self) -> None:
        super().begin()
        give_focus(self.effort.attributes)

    def word_degrees(self) -> None:
        save = self.choices()
        now = save.wording.but(attribute=save.sides[0].attribute, tm=self.tm.target.tm)
        ask_for_degrees(self.desk, self.wording, now, self._use)

    def rolled(self) -> None:
        plain = self._held.plain
        super().rolled()
        self._held = self._held.but(plain=plain)

    def _use(self, preset: Preset) -> None:
        self.whole.change(preset=preset.id, wording=preset)

    def _press_preset(self, id: str) -> None:
        if preset := presets(self.desk.state).get(id):
            self._held = self._held.but(sides=(self._held.sides[0].but(attribute=preset.attribute),))
            self.tm.target = self.tm.target.but(tm=preset.tm, kept="")
        if id != _UNKEPT:
            self._use(preset or Preset())
