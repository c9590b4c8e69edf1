"""Check: a form for each kind of roll, over the odds, the dice and Roll, which they all share."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QStackedLayout, QWidget

from tableside.dice import format_chance
from tableside.i18n import _
from tableside.table.combatants import DueRoll
from tableside.table.disclosure import secrecy_warning
from tableside.table.log import VISIBILITIES, Visibility
from tableside.table.messages import joined, say
from tableside.table.plans import Plan
from tableside.table.records import Change
from tableside.table.state import Refusal
from tableside.ui.commands import Command
from tableside.ui.gm.desk import Desk, Menu, bring_forward, give_focus
from tableside.ui.gm.game_ui import GameUi, RollForm
from tableside.ui.gm.panels.die_fields import DieFields
from tableside.ui.gm.panels.odds_plot import OddsPlot
from tableside.ui.gm.panels.shared_forms import DueForm, FreeDiceForm
from tableside.ui.settings import Settings
from tableside.ui.theme import px
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.keys import has_keyboard, leave
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, caption, column, row
from tableside.ui.widgets.options import Option
from tableside.ui.widgets.select import Select

_PARTS = {
    "who": (_("Who rolls"), "W"),
    "against": (_("Victims, sides, or terms of a reaction"), "Shift+T"),
    "text": (_("Describe the roll"), "E"),
    "attributes": (_("Attributes"), "Shift+K"),
    "skills": (_("Skills"), "K"),
    "other": (_("Other modifier"), "O"),
    "target": (_("Type the target"), "G"),
}


class CheckPanel(QWidget):
    planned = Signal()

    def __init__(self, desk: Desk, game_ui: GameUi, settings: Settings) -> None:
        super().__init__()
        self.desk, self._game_ui, self._settings = desk, game_ui, settings
        self.due_form = DueForm(desk)
        self.forms: dict[str, RollForm] = {
            form.id: form for form in (*game_ui.forms, FreeDiceForm(desk), self.due_form)
        }
        self.form = self._usual = game_ui.forms[0]
        self.plan: Plan | None = None
        self._plot_wanted = settings.flag("gm/plot", True)
        self._chosen: tuple[tuple[str, Visibility], Visibility] | None = None
        desk.usual_asker = self
        self._add_commands()
        self._build()
        for form in self.forms.values():
            form.edited.connect(self._form_edited)
            form.wanted.connect(partial(self.show_form, form))
        desk.changed.connect(self._follow)
        desk.selection_changed.connect(self.refresh)
        desk.turn_began.connect(self._follow_turn)
        desk.asker_changed.connect(self._show_whether_asked)
        self.show_form(self.due_form if desk.state.all(DueRoll) else self.form, forward=False)

    def _build(self) -> None:
        commands = self.desk.commands
        self.modes = Chips(_("Kind of roll"))
        self.modes.pressed.connect(self._press_mode)
        self._stack = QStackedLayout()
        for form in self.forms.values():
            self._stack.addWidget(form)
        self.chance, self.needs = Label("", size=36, bold=True), Label("")
        self.sum = Label("", "muted", 12, wrap=True)
        readout = column(None, self.chance, self.needs, self.sum, None)
        readout.setSpacing(0)
        self._readout = boxed(readout)
        self.plot = OddsPlot()
        self.plot.picked.connect(lambda value: self.form.pick_on_plot(value))
        self.advice = Label("", "muted", wrap=True, align="centre")
        odds = row(self._readout, self.plot, self.advice)
        odds.setStretch(0, 2)
        odds.setStretch(1, 3)
        self.visibility = Select(_("What the players see"))
        self.visibility.picked.connect(self._choose_visibility)
        self.public_line, self.warning = Label("", "muted", 12), Label("", "bad", 12, icon="warning")
        self.name = Label("", "muted")
        self.dice = DieFields()
        self.dice.entered.connect(self.roll)
        self._real = Label("", "muted", fixed=True)
        self.give_up = commands.button("mark_failed", _("Fail without rolling"))
        self.roll_button = Button(_("Roll"), _("Enter"), "primary")
        self.roll_button.setMinimumWidth(px(92))
        self.roll_button.clicked.connect(self.roll)
        self.fold = Button(kind="link")
        self.fold.clicked.connect(self._toggle_plot)
        self.header = (self.fold,)
        seen = row(caption(_("Players see")), self.visibility, self.public_line)
        throwing = row(self.name, self.warning, self.give_up, self._real, self.dice, self.roll_button)
        layout = column(self.modes, self._stack, odds, seen, throwing)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def _add_commands(self) -> None:
        add, desk = self.desk.commands.add, self.desk

        def any_due() -> bool:
            return bool(desk.state.all(DueRoll))

        for form in self.forms.values():
            if form is self.due_form:
                add(
                    Command(
                        "roll_due", _("Next roll that waits"), self._next_waiting, ("J",), Menu.ROLL, "kind"
                    )
                )
            elif form.listed:
                keys = (form.key,) if form.key else ()
                add(
                    Command(
                        f"roll_{form.id}", form.title, partial(self._begin, form), keys, Menu.ROLL, "kind"
                    )
                )
        for part, (title, key) in _PARTS.items():
            there = partial(lambda part: part in self.form.parts(), part)
            add(Command(f"go_{part}", title, partial(self._go_to, part), (key,), Menu.ROLL, "part", there))

        def command(
            id: str,
            title: str,
            run: Callable[[], object],
            keys: tuple[str, ...],
            group: str,
            enabled: Callable[[], bool],
        ) -> None:
            add(Command(id, title, run, keys, Menu.ROLL, group, enabled))

        def ready() -> bool:
            return self.plan is not None

        def takes_verdicts() -> bool:
            return (
                desk.asker is self and self.plan is not None and any(ask.verdicts for ask in self.plan.asks)
            )

        def asked() -> bool:
            return bool(desk.asker and desk.asker.asking())

        command(
            "hide_target",
            _("Hide the target"),
            lambda: self.form.toggle_hidden_target(),
            ("Shift+G",),
            "part",
            ready,
        )
        command(
            "easier",
            _("Easier, or a worse hit"),
            lambda: (desk.asker or self).step(-1),
            ("Left", ","),
            "part",
            asked,
        )
        command(
            "harder",
            _("Harder, or a better hit"),
            lambda: (desk.asker or self).step(1),
            ("Right", "."),
            "part",
            asked,
        )
        command("visibility", _("What the players see"), self._open_visibility, ("V",), "part", ready)
        command(
            "roll",
            _("Roll what is asked for"),
            lambda: (desk.asker or self).roll(),
            ("Return",),
            "roll",
            asked,
        )
        command(
            "mark_passed", _("Mark as passed"), lambda: self._mark("pass"), ("+",), "roll", takes_verdicts
        )
        command(
            "mark_failed", _("Mark as failed"), lambda: self._mark("fail"), ("-",), "roll", takes_verdicts
        )
        command(
            "spare",
            _("Spare the roll that is due"),
            self.due_form.spare_current,
            ("Shift+J",),
            "roll",
            any_due,
        )
        add(
            Command(
                "plot",
                _("Plot of the odds"),
                self._toggle_plot,
                (),
                Menu.VIEW,
                "plot",
                checked=lambda: self._plot_wanted,
            )
        )

    def asking(self) -> str:
        return self.plan.name if self.plan else ""

    def type_die(self, typed: str) -> None:
        self.dice.type_in(typed)

    def step(self, by: int) -> None:
        self.form.step(by)

    def roll(self) -> None:
        plan, form = self.plan, self.form
        if plan is None or (throws := self.dice.throws(self.desk.table.rng)) is None:
            return
        if refusal := self.desk.attempt(plan.resolve, throws, self._visibility(plan)):
            self.desk.told.emit(refusal, True)
            return
        if has_keyboard(self):
            leave(self)
        self._chosen = None
        self.dice.clear()
        form.rolled()
        self.ask_for_next()

    def ask_for_next(self) -> None:
        """A hit comes first, then a roll that is due, then whatever was on show before."""
        due = self.desk.state.all(DueRoll)
        stay = self.form is self.due_form and due
        self.show_form(self.due_form if stay else self._usual, forward=False)
        self._game_ui.ask_for_hit()

    def show_form(self, form: RollForm, forward: bool = True) -> None:
        if form is not self.form:
            # Qt would hand the focus on to a field of the next form, which would then eat commands.
            if has_keyboard(self.form):
                leave(self)
            self._chosen = None
            self.dice.clear()
        self.form.on_show, form.on_show = False, True
        self.form = form
        if not form.passing:
            self._usual = form
        self._stack.setCurrentWidget(form)
        if forward:
            bring_forward(self)
        self.desk.ask_at(self)
        self.refresh()

    def refresh(self) -> None:
        waiting = len(self.desk.state.all(DueRoll))
        titles = {
            id: form.title
            for id, form in self.forms.items()
            if form is not self.due_form and (form.listed or form.on_show)
        }
        if waiting:
            titles[self.due_form.id] = _("Due: {n}").format(n=waiting)
        self.modes.set_chips([Chip(id, title, id == self.form.id, mark="") for id, title in titles.items()])
        self.form.refresh()
        try:
            self.plan, advice = self.form.plan(), ""
        except Refusal as refusal:
            self.plan, advice = None, str(refusal)
        self.advice.set(advice)
        self._show_plan(self.plan)
        self._show_whether_asked()
        self.planned.emit()

    def _show_plan(self, plan: Plan | None) -> None:
        self.advice.setVisible(plan is None)
        self._readout.setVisible(plan is not None)
        self.plot.setVisible(plan is not None and self._plot_wanted)
        self.fold.set(_("Fold the plot") if self._plot_wanted else _("Show the plot"))
        self.roll_button.setEnabled(plan is not None)
        self.visibility.setEnabled(plan is not None)
        self.give_up.setVisible(bool(plan and plan.hopeless and self._visibility(plan) != "target_hidden"))
        self.dice.show_asks(plan.asks if plan else ())
        self._real.set(
            "" if not plan or not plan.asks else _("Real dice") if len(plan.asks) > 1 else _("Real die")
        )
        warning = ""
        if plan:
            visibility, state = self._visibility(plan), self.desk.state
            self.chance.set(plan.headline if plan.chance is None else format_chance(plan.chance))
            self.needs.set(plan.needs)
            self.sum.set(plan.sum)
            self.plot.show_plot(plan.plot)
            options = [
                Option(id, _(VISIBILITIES[id]), tone="text" if id == "public" else "secret")
                for id in plan.allowed
            ]
            self.visibility.set_options(options)
            self.visibility.set_value(visibility)
            told = visibility not in ("gm_only", "dice_only")
            warning = (told and secrecy_warning(state, self.form.typed_text())) or plan.warning
        self.public_line.set(plan.public_line(self.desk.state, self._visibility(plan)) if plan else "")
        self.name.set(say(joined([self.asking(), plan.hint if plan else ""])))
        self.warning.set(warning)
        self.warning.setVisible(bool(warning))
        self.name.setVisible(not warning)

    def _show_whether_asked(self) -> None:
        asked = self.desk.asker is self
        text = _("Roll") if not self.plan or self.plan.asks else _("Go on")
        self.roll_button.set(text, _("Enter") if asked else "", "primary" if asked else "plain")
        self.name.set(self.name.text(), "accent" if asked else "muted")

    def _visibility(self, plan: Plan) -> Visibility:
        """The GM's choice holds while it is the same roll with the same secrets."""
        if (
            self._chosen
            and self._chosen[0] == (plan.name, plan.visibility)
            and self._chosen[1] in plan.allowed
        ):
            return self._chosen[1]
        return plan.visibility

    def _choose_visibility(self, id: str) -> None:
        if self.plan:
            self._chosen = ((self.plan.name, self.plan.visibility), cast(Visibility, id))
            self._form_edited()

    def _open_visibility(self) -> None:
        bring_forward(self)
        self.visibility.open()

    def _form_edited(self) -> None:
        self.desk.ask_at(self)
        self.refresh()

    def _press_mode(self, id: str) -> None:
        if self.forms[id] is not self.form:
            self.desk.commands.run(f"roll_{id}")

    def _begin(self, form: RollForm) -> None:
        if form.is_stale():
            form.begin()
            return
        again = form is self.form
        self.show_form(form)
        (form.again if again else form.begin)()
        self.refresh()

    def _go_to(self, part: str) -> None:
        control = self.form.parts()[part]
        self.desk.ask_at(self)
        bring_forward(self)
        if isinstance(control, Button):
            control.click()
            return
        give_focus(control)
        if isinstance(control, QLineEdit):
            control.selectAll()

    def _mark(self, verdict: str) -> None:
        self.dice.fill(verdict)
        self.roll()

    def _next_waiting(self) -> None:
        if self.form is self.due_form and self.desk.asker is self:
            self.due_form.next_in_line()
            if self.due_form.due() is self.desk.state.all(DueRoll)[0]:
                self._game_ui.ask_for_hit()
        elif self.desk.state.all(DueRoll):
            self.show_form(self.due_form)
        elif not self._game_ui.ask_for_hit():
            self.desk.told.emit(_("No roll is waiting."), False)

    def _follow(self, change: Change) -> None:
        fresh = [edit.after for edit in change.edits if isinstance(edit.after, DueRoll) and not edit.before]
        if fresh:
            self.due_form.current = min(fresh, key=lambda due: int(due.id)).id
            self.show_form(self.due_form, forward=False)
        elif self.form.is_stale():
            self.show_form(self._usual, forward=False)
        else:
            self.refresh()

    def _follow_turn(self) -> None:
        """Whoever is up is ready to roll, in the kind of roll that one person makes."""
        self.show_form(self._usual if self._usual.follows_turn else self._game_ui.forms[0], forward=False)

    def _toggle_plot(self) -> None:
        self._plot_wanted = not self._plot_wanted
        self._settings.set("gm/plot", self._plot_wanted)
        self.refresh()
