"""Attack: a check with victims."""

from msgspec import structs
from PySide6.QtWidgets import QHBoxLayout, QWidget

from tableside.i18n import _, ngettext
from tableside.key_names import key_of
from tableside.systems.machines_and_sorcery.records import Attempt, Difficulty, LastAttack, Strike
from tableside.systems.machines_and_sorcery.rules import EASY
from tableside.table.core.combatants import Combatant, is_down
from tableside.table.core.messages import joined, say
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
    saved_as = None

    def who_row(self, *between: QWidget) -> QHBoxLayout:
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
        if len(names) > _LONGEST_NAMES and (count := len(strike.victims)) > 1:
            names = ngettext("{n} victim", "{n} victims", count).format(n=count)
        self.victims.set(names or _("whom?"), "" if names else key_of("roll_attack", "T"))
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

        def unlikely(id: str) -> tuple[bool, bool, bool]:
            one = state.get(Combatant, id)
            return is_down(state, id), one.hero == roller.hero, one.hidden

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
