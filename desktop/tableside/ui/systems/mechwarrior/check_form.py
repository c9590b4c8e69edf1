"""Check: one skill, with any that support it."""

from collections.abc import Sequence
from typing import Any

from tableside.dice import format_chance
from tableside.i18n import _
from tableside.systems.mechwarrior import efforts, rules, sheet
from tableside.systems.mechwarrior.checks import why_no_supports
from tableside.systems.mechwarrior.efforts import Trial
from tableside.systems.mechwarrior.records import Effort
from tableside.systems.mechwarrior.skill_names import family, identity
from tableside.ui.desk.binding import toggled
from tableside.ui.desk.desk import Desk
from tableside.ui.systems.mechwarrior.forms import EffortForm
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick_many


class CheckForm(EffortForm):
    id, title, key = "check", _("Check"), "C"
    answers = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What they do"))
        self.supports = Chips(_("Supporting skills"))
        self.supports.pressed.connect(self._press_support)
        self.more = Button(_("Pick"), name=_("Pick supporting skills"))
        self.more.clicked.connect(self.pick_supports)
        last = row(caption(_("Supports")), self.supports, self.more, self.behind)
        self.setLayout(column(self.who_row(), self.rows, last))

    def choices(self) -> Any:
        check = super().choices()
        return check.but(supports=()) if why_no_supports(self.desk.state) else check

    def keep_side(self, side: Effort) -> None:
        kept = self._chosen() if side.skill == self.shown_side().skill else ()
        self.whole.change(sides=(side,), supports=kept)

    def _chosen(self) -> tuple[str, ...]:
        return tuple(self.choices().supports)

    def _support(self, name: str) -> Trial:
        return efforts.trial_now(self.desk.state, Effort(who=self.roller_id(), skill=name))

    def begin(self) -> None:
        if self.roller():
            self.rows.skill.open()

    def refresh(self) -> None:
        super().refresh()
        barred = why_no_supports(self.desk.state)
        self.supports.placeholder = barred or _("Related skills are rolled first, at 2 hours each")
        self.more.setEnabled(possible := self.roller() is not None and not barred)
        self.supports.set_chips(self._support_chips() if possible else [])

    def _support_chips(self) -> list[Chip]:
        chosen = self._chosen()
        usual = (name for name, is_usual in self._candidates().items() if is_usual)
        trials = {name: self._support(name) for name in (*usual, *chosen)}
        return [
            Chip(name, f"{name}: {_gain(trial)}", name in chosen, tooltip=efforts.sum_in_words(trial))
            for name, trial in trials.items()
        ]

    def _candidates(self) -> dict[str, bool]:
        """Returns the skills that could give a bonus, and whether each is usual. Those come first."""
        state, skill = self.desk.state, self.choices().sides[0].skill
        usual = sheet.usual_supports(skill)
        found = [
            (one.name, family(one.name) in usual)
            for one in sheet.skills_to_try(state, self.required_roller())
            if one.level and identity(one.name) != identity(skill)
        ]
        return dict(sorted(found, key=lambda each: not each[1]))

    def pick_supports(self) -> None:
        if reason := why_no_supports(self.desk.state):
            self.desk.told.emit(reason, True)
            return
        if options := [self._support_option(*each) for each in self._candidates().items()]:
            pick_many(
                self.more, _("Supporting skills"), options, self._chosen(), self._set_supports, adding=True
            )
        else:
            self.desk.told.emit(_("There is no other skill on the sheet to support it."), True)

    def _support_option(self, name: str, usual: bool) -> Option:
        trial = self._support(name)
        gain = _("{gain}, usual").format(gain=_gain(trial)) if usual else _gain(trial)
        return Option(name, name, gain, format_chance(rules.chance(trial.target)))

    def _set_supports(self, names: Sequence[str]) -> None:
        self.whole.change(supports=tuple(names))

    def _press_support(self, name: str) -> None:
        self._set_supports(toggled(self._chosen(), name))


def _gain(support: Trial) -> str:
    return _("bonus {n}").format(n=rules.support_bonus(support.level))
