"""MechWarrior in the GM's window."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QApplication

from tableside.i18n import N_, Verbatim, _
from tableside.systems.mechwarrior import corrections, rules, sheet
from tableside.systems.mechwarrior.actions import TASK, buy_specialisation
from tableside.table.fields import Choice, Words
from tableside.table.log import Entry
from tableside.table.messages import joined, say
from tableside.ui.commands import Command
from tableside.ui.gm.desk import Desk, Menu, give_focus
from tableside.ui.gm.game_ui import GameUi
from tableside.ui.systems.mechwarrior.effort_rows import EffortRows
from tableside.ui.systems.mechwarrior.forms import CheckForm, SearchForm
from tableside.ui.systems.mechwarrior.opposed_form import OpposedForm
from tableside.ui.widgets.label import Label

_LOOK_BACK = 8


class Ui(GameUi):
    entry_commands = ("ruling",)
    sheet_commands = ("specialise",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.check, self.opposed, self.search = CheckForm(desk), OpposedForm(desk), SearchForm(desk)
        self.forms = (self.check, self.opposed, self.search)
        self.outcome = Label("", "secret", 12, wrap=True, icon="secret")
        self.outcome.setAccessibleName(_("For the GM, about the latest roll"))
        self.outcome.hide()
        self.footers = {"chain": self.outcome}
        desk.changed.connect(self._show_outcome)

    def add_commands(self, current_entry: Callable[[], Entry | None]) -> None:
        desk = self.desk

        def on_rows(id: str, title: str, run: Callable[[EffortRows], object], key: str) -> Command:
            def go() -> object:
                return (rows := self._rows()) and run(rows)

            return Command(id, title, go, (key,), Menu.ROLL, "game", lambda: self._rows() is not None)

        def can_be_behind() -> bool:
            return desk.selected is not None and (self.check.on_show or self.search.on_show)

        def can_be_supported() -> bool:
            return desk.selected is not None and self.check.on_show

        def can_be_ruled() -> bool:
            return bool((entry := current_entry()) and entry.procedure == TASK)

        def toggle_behind() -> None:
            (self.search if self.search.on_show else self.check).toggle_behind()

        def rule() -> None:
            if entry := current_entry():
                self._ask_for_ruling(entry)

        on_roll = partial(Command, menu=Menu.ROLL, group="game")
        desk.commands.add(
            on_rows("applies", _("Specialisation, item or preset…"), EffortRows.pick_what_applies, "Shift+P"),
            on_rows("aim", _("Rounds spent aiming"), lambda rows: give_focus(rows.aim), "Shift+H"),
            on_rows(
                "impossible", _("Impossible, or merely hard"), lambda rows: rows.impossible.open(), "Shift+M"
            ),
            on_roll(
                "supports",
                _("Supporting skills…"),
                self.check.pick_supports,
                ("Y",),
                enabled=can_be_supported,
            ),
            on_roll("behind", _("Behind the screen"), toggle_behind, ("P",), enabled=can_be_behind),
            Command(
                "ruling", _("Ruling: catastrophe, glimmer…"), rule, ("!",), Menu.EDIT, "ruling", can_be_ruled
            ),
            Command(
                "specialise",
                _("Buy a specialisation…"),
                self._ask_for_specialisation,
                ("Shift+Y",),
                Menu.COMBATANT,
                "game",
                lambda: desk.selected is not None,
            ),
        )

    def _rows(self) -> EffortRows | None:
        forms = (self.check, self.opposed, self.search)
        return next((form.rows for form in forms if form.on_show and form.is_usable()), None)

    def _show_outcome(self) -> None:
        """A line of the log is too short for what several observers learn."""
        rolls = (one for one in self.desk.table.ledger.entries(None, _LOOK_BACK) if one.topic == "roll")
        latest = next(rolls, None)
        told = latest and latest.procedure == TASK and latest.result.remark
        self.outcome.set(say(joined([latest.result.title, told], " — ")) if latest and told else "")
        self.outcome.setVisible(bool(told))

    def _ask_for_specialisation(self) -> None:
        desk = self.desk
        if (buyer := desk.selected) is None:
            return
        if not (skills := sheet.skills(desk.state, buyer)):
            desk.told.emit(_("Put the skill on the sheet first."), True)
            return
        names, usual = {one.name: one.name for one in skills}, self.check.effort_of(buyer.id).skill
        owned = ", ".join(f"{name} {level}" for one in skills for name, level in one.specialisations.items())
        price = _("A level costs {cost} of their {points} skill points.")
        desk.ask(
            QApplication.activeWindow() or desk.window,
            _("{name} buys a specialisation").format(name=buyer.label),
            [
                Words("name", N_("Specialisation"), limit=60, hint=owned),
                Choice("skill", N_("In"), options=names, default=usual if usual in names else ""),
            ],
            lambda values: desk.attempt(buy_specialisation, buyer.id, values["skill"], values["name"]),
            submit=_("Buy"),
            note=price.format(cost=rules.SPECIALISATION_COST, points=sheet.skill_points(buyer)),
        )

    def _ask_for_ruling(self, entry: Entry) -> None:
        desk, played = self.desk, corrections.played_in(entry)
        told, options = (
            entry.visibility in ("public", "verdict_only"),
            corrections.ruling_options(played),
        )
        standing = {place: word for place, word in played.rulings.items() if word in options[place]}
        choices = [
            Choice(
                place, Verbatim(say(roll.who or "")), options=options[place], default=standing.get(place, "")
            )
            for place, roll in zip(options, entry.result.rolls, strict=True)
        ]

        def submit(values: dict[str, Any]) -> str:
            return desk.attempt(
                corrections.rule, entry.id, {place: values[place] for place in options}, values["note"]
            )

        desk.ask(
            desk.window,
            _("Ruling on {title}").format(title=say(entry.result.title)),
            [*choices, Words("note", N_("Note"), limit=1000, default=played.note)],
            submit,
            public=lambda values: values["note"] * told,
            note=_("The players see the ruling and its note.")
            if told
            else _("The players do not see this verdict."),
        )
