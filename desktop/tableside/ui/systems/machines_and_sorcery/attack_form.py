"""Attack: a check with victims."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from tableside.i18n import _, ngettext
from tableside.key_names import key_of
from tableside.systems.machines_and_sorcery.records import Attack
from tableside.table.core.combatants import Combatant, is_down
from tableside.table.core.messages import joined, say
from tableside.table.rolls.choosing import people_of
from tableside.ui.systems.machines_and_sorcery.check_form import CheckForm
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.keys import leave
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption, row
from tableside.ui.widgets.popups.picker import pick_many

_LONGEST_NAMES = 30


class AttackForm(CheckForm):
    id, title, key = "attack", _("Attack"), "T"

    def who_row(self, *between: QWidget) -> QHBoxLayout:
        self.victims = Button("", name=_("Who is attacked"))
        self.victims.clicked.connect(self.pick_victims)
        self.traits = Chips(_("Kind of attack"), fixed=True)
        self.traits.pressed.connect(self.toggle)
        at = Label(_("attacks"), "muted", fixed=True)
        return row(caption(_("Who")), self.who, at, self.victims, self.text, self.traits)

    def choices(self) -> Attack:
        attack: Attack = super().choices()
        return attack.but(
            victims=tuple(one.id for one in people_of(self.desk.state, attack.victims) if not one.away)
        )

    def refresh(self) -> None:
        super().refresh()
        attack, state = self.choices(), self.desk.state
        names = say(joined((state.get(Combatant, id).label for id in attack.victims), ", "))
        if len(names) > _LONGEST_NAMES and (count := len(attack.victims)) > 1:
            names = ngettext("{n} victim", "{n} victims", count).format(n=count)
        self.victims.set(names or _("whom?"), "" if names else key_of("roll_attack", "T"))
        swift = _("Especially swift: every reaction to it is harder")
        self.traits.set_chips(
            [
                Chip("mental", _("Mental"), attack.mental),
                Chip("swift", _("Swift"), attack.swift, tooltip=swift),
            ]
        )

    def begin(self) -> None:
        """Asks for a victim if the last ones are all down, since those are seldom attacked again."""
        self.effort.fresh = True
        leave(self)
        if self.roller() and all(is_down(self.desk.state, id) for id in self.choices().victims):
            self.pick_victims()

    def ask_what_is_missing(self) -> None:
        self.pick_victims()

    def parts(self) -> dict[str, QWidget]:
        return (parts := super().parts()) and parts | {"against": self.victims}

    def pick_victims(self) -> None:
        state, roller = self.desk.state, self.roller()
        if roller is None:
            return

        def unlikely(id: str) -> tuple[bool, bool, bool]:
            one = state.get(Combatant, id)
            return is_down(state, id), one.hero == roller.hero, one.hidden

        def picked(ids: list[str]) -> None:
            self.change(victims=tuple(ids))

        options = sorted(self.desk.people(but=roller.id), key=lambda option: unlikely(option.id))
        chosen = [id for id in self.choices().victims if not is_down(state, id)]
        pick_many(self.victims, _("Who is attacked?"), options, chosen, picked)

    def toggle(self, kind: str) -> None:
        self.change(**{kind: not getattr(self.choices(), kind)})

    def rolled(self) -> None:
        self.effort.fresh = True
        self._drafts.pop(self._shown, None)
