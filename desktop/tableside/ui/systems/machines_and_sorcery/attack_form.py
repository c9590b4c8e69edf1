"""Attack: a check with victims."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from tableside.i18n import _, ngettext
from tableside.systems.machines_and_sorcery.records import Attack
from tableside.table.core.combatants import Combatant, is_down
from tableside.table.core.messages import joined, say
from tableside.ui.desk.forms import aside
from tableside.ui.systems.machines_and_sorcery.check_form import CheckForm
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.keys import leave
from tableside.ui.widgets.lines import caption, row
from tableside.ui.widgets.popups.picker import pick_many

_LONGEST_NAMES = 30


class AttackForm(CheckForm):
    id, title, key = "attack", _("Attack"), "T"

    def who_row(self, *between: QWidget) -> QHBoxLayout:
        self.victims = self.named_parts["against"] = Button("", name=_("Who is attacked"))
        self.victims.clicked.connect(self.pick_victims)
        swift = _("Especially swift: every reaction to it is harder")
        chips = [Chip("mental", _("Mental")), Chip("swift", _("Swift"), tooltip=swift)]
        traits = self.whole.switches(Chips(_("Kind of attack"), fixed=True), lambda: chips)
        return row(caption(_("Who")), self.who, aside(_("attacks")), self.victims, self.text, traits)

    def held(self) -> Attack:
        attack: Attack = super().held()
        return attack.but(victims=tuple(one.id for one in self.present(attack.victims)))

    def refresh(self) -> None:
        super().refresh()
        attack, state = self.choices(), self.desk.state
        names = say(joined((state.get(Combatant, id).label for id in attack.victims), ", "))
        if len(names) > _LONGEST_NAMES and (count := len(attack.victims)) > 1:
            names = ngettext("{n} victim", "{n} victims", count).format(n=count)
        self.victims.set(names or _("whom?"))

    def begin(self) -> None:
        """Asks for a victim if the last ones are all down, since those are seldom attacked again."""
        self.effort.fresh = True
        leave(self)
        if self.roller() and all(is_down(self.desk.state, id) for id in self.choices().victims):
            self.pick_victims()

    def ask_what_is_missing(self) -> None:
        self.pick_victims()

    def pick_victims(self) -> None:
        state, roller = self.desk.state, self.roller()
        if roller is None:
            return

        def unlikely(id: str) -> tuple[bool, bool, bool]:
            one = state.get(Combatant, id)
            return is_down(state, id), one.hero == roller.hero, one.hidden

        def picked(ids: list[str]) -> None:
            self.whole.change(victims=tuple(ids))

        options = sorted(self.desk.people(but=roller.id), key=lambda option: unlikely(option.id))
        chosen = [id for id in self.choices().victims if not is_down(state, id)]
        pick_many(self.victims, _("Who is attacked?"), options, chosen, picked)

    def rolled(self) -> None:
        self.effort.fresh = True
        self._drafts.pop(self._shown, None)
