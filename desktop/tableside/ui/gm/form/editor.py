"""Holds the roll that is set up, works out its plan, and rolls it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, conditions_of, is_down
from tableside.table.core.log import Visibility
from tableside.table.core.messages import joined, say
from tableside.table.core.state import Refusal, State
from tableside.table.line.context import secrecy_note
from tableside.table.people.chains import react_to_entry
from tableside.table.rolls.choosing import people_of
from tableside.table.rolls.controls import Control, Ladder, Number, Switch
from tableside.table.rolls.forms import Form
from tableside.table.rolls.harm.damage import Harm
from tableside.table.rolls.rolling import Plan, make_roll, plan_of
from tableside.table.rolls.telling import UNTOLD
from tableside.table.rolls.values import Choices
from tableside.table.secrecy.suspicion import name_warning
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk, TypedRoll
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.gm.form.dice_odds import DiceOdds
from tableside.ui.gm.form.die_fields import DieFields
from tableside.ui.gm.form.for_whom_row import ForWhomRow
from tableside.ui.gm.form.kind_rows import KindRows
from tableside.ui.gm.form.tab_order import order_tabs
from tableside.ui.gm.form.visibility_row import VisibilityRow
from tableside.ui.gm.form.who_row import WhoRow
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.keys import has_keyboard, leave
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.text_field import TextField


class RollEditor(QWidget):
    """The parts of the form, and what they do. Each panel lays them out in its own way."""

    edited = Signal()
    """The GM has changed what is set up."""
    displaced = Signal(object)
    """What is set up is about to give way to these choices, which the line had."""
    planned = Signal()

    def __init__(self, desk: Desk, game_ui: GameUi) -> None:
        super().__init__()
        self.desk, self._game_ui = desk, game_ui
        self.held = Choices()
        """What is set up, apart from anything that the line holds."""
        self.typed: TypedRoll | None = None
        self.touched, self.focus = False, 0
        self.plan: Plan | None = None
        self.advice = ""
        """What to do first, while there is no plan."""
        self._holds, self._planned_for = 0, tuple[object, ...]()
        self.dice_odds = DiceOdds(self)
        self.who, self.for_whom = WhoRow(desk), ForWhomRow()
        self.rows = KindRows(self.set_value, self._buttons_for)
        self.text, self.seen, self.dice = TextField(_("Description")), VisibilityRow(), DieFields()
        self.warning = Label("", "bad", 12, wrap=True, icon="warning")
        self.give_up = Button(_("Fail without rolling"), tip=_("No die could succeed."))
        self.button = Button(_("Roll"))
        self.only_saves: Callable[[], object] | None = None
        """What the amber button does in place of rolling, while a check is prepared."""
        self.button.setMinimumWidth(px(64))
        self.text.setObjectName("description")
        self.dice_odds.found.connect(self.plan_afresh)
        self.who.people_picked.connect(self.set_people)
        self.who.side_picked.connect(self.show_side)
        self.for_whom.picked.connect(self.plan_afresh)
        self.rows.toggled.connect(self.plan_afresh)
        self.text.textEdited.connect(lambda text: self.edit(self.choices.but(description=text.strip())))
        self.seen.picked.connect(self._set_visibility)
        self.dice.edited.connect(lambda: self.edit(self.choices))
        self.dice.entered.connect(self.roll)
        self.give_up.clicked.connect(partial(self.mark, "fail"))
        self.button.clicked.connect(lambda: self.roll())
        desk.asker_changed.connect(self._follow_asker)

    @property
    def choices(self) -> Any:
        return self.typed.choices if self.typed else self.held

    @property
    def state(self) -> State:
        return self.typed.state if self.typed else self.desk.state

    @property
    def line_asks(self) -> bool:
        return bool(self.typed and self.typed.is_question)

    @property
    def form(self) -> Form[Any]:
        return self._game_ui.forms[self.choices.kind]

    def set_up(self) -> Choices:
        """Returns all that the GM has set, with any secrecy."""
        self._update_secrecy()
        return self.held.but(visibility=self.seen.chosen)

    def _update_secrecy(self) -> None:
        """Brings it up to date with what is set up, which the line or a change may have kept off show."""
        state, held = self.desk.state, self.held
        if (self.seen.choice or held.description) and self.seen.follows != (state, held):
            self.seen.follow(state, held, _plan_or_advice(state, held, 0)[0])

    def as_shown(self) -> Choices:
        """Returns the roll on show, whether it was clicked together or is in the line."""
        return self.typed.choices if self.typed else self.set_up()

    def start(self, choices: Choices, touched: bool = False, keep_secrecy: bool = False) -> None:
        """Puts other choices in the form. Their visibility, if they have one, counts as the GM's choice."""
        self.held, self.touched = choices.but(visibility=None), touched
        rollers = self._game_ui.forms[choices.kind].kind.rollers(choices)
        self.focus = next((at for at, side in enumerate(choices.sides) if side.who in rollers), 0)
        self.for_whom.who = ""
        self.dice.clear()
        self.rows.start_afresh()
        if not keep_secrecy:
            self.seen.forget()
        if choices.visibility:
            self._work_out()
            self.seen.restore(choices.visibility, self.state.game.hero_visibility)
            if self.plan and self.plan.visibility == choices.visibility:
                return
        self.plan_afresh()

    def preview(self, typed: TypedRoll | None) -> None:
        """Shows the roll that the line holds, or again what was set up before."""
        if typed or self.typed:
            self.typed = typed
            self._work_out()
            self.dice.put(typed.dice if typed else {})

    def edit(self, choices: Choices) -> None:
        """Takes a change that the GM has made. What the line held becomes part of the form."""
        if typed := self.typed:
            self._take_from_the_line(typed)
        self.held, self.touched = choices.but(visibility=None), True
        if typed and typed.in_doubt:
            self._keep_secret()
        self.edited.emit()
        self.desk.ask_at(self)
        self.plan_afresh()

    def _take_from_the_line(self, typed: TypedRoll) -> None:
        self.typed = None
        self.displaced.emit(typed.choices)
        self.desk.line_taken_over.emit()
        if typed.opens_chain_on:
            self.desk.do(react_to_entry, typed.opens_chain_on)
        self.held = typed.choices.but(visibility=None)
        self.seen.forget()
        self._work_out()
        self.seen.restore(typed.choices.visibility, self.state.game.hero_visibility)

    def _keep_secret(self) -> None:
        """Hides a roll whose line was not understood to its end, since the rest may have said to."""
        kind = self.form.kind
        if kind.has_own_secrecy:
            switches = (one for one in kind.controls(self.state, self.held) if isinstance(one, Switch))
            self.held = self.held.but(**{one.key: True for one in switches if one.hides})
        else:
            self.seen.choose("gm_only", self.state.game.hero_visibility)
        self.desk.told.emit(_("Part of the line was not understood, so this is secret for now."), True)

    def set_value(self, control: Control, value: Any) -> None:
        for_one = self.for_whom.with_value(self.choices, control, value)
        self.edit(for_one or self.form.with_value(self.choices, self.focus, control, value))

    def set_people(self, people: Sequence[str]) -> None:
        self.edit(self.choices)
        self.hand_over(people)
        self.edited.emit()
        self.plan_afresh()

    def hand_over(self, people: Sequence[str]) -> None:
        """Hands the roll to these people, with its text and its secrecy."""
        state, held = self.desk.state, self.held
        self._update_secrecy()
        self.held = self._game_ui.forms[held.kind].for_people(state, held, people)
        self.refresh()

    def show_side(self, index: int) -> None:
        self.focus = index
        self.plan_afresh()

    def pick_on_plot(self, value: int) -> None:
        plot, target = (
            self.plan and self.plan.plot,
            self._control(lambda one: getattr(one, "takes", "") == "target"),
        )
        if plot and plot.of_targets and target:
            self.set_value(target, value if isinstance(target, Number) else str(value))
        elif plot and plot.of_sides and value < len(self.choices.sides):
            self.show_side(value)
        elif plot and not plot.names:
            self.dice_odds.at_least = None if value == self.dice_odds.at_least else value
            self.plan_afresh()

    def step(self, by: int) -> None:
        """Goes up or down the roll's ladder, or else moves its target."""
        if isinstance(ladder := self._control(lambda one: isinstance(one, Ladder)), Ladder):
            values = [one.value for one in ladder.options]
            at = values.index(getattr(self.choices, ladder.key)) + by
            self.set_value(ladder, values[min(max(at, 0), len(values) - 1)])
        elif self.plan and (plot := self.plan.plot) and plot.of_targets and plot.marked is not None:
            self.pick_on_plot(plot.marked + by)

    def asking(self) -> str:
        if (plan := self.plan) is None or self.only_saves:
            return _("saves this check") if self.only_saves else ""
        form, does = self.form, self.form.does
        waiting = map(form.place, form.waiting(self.state))
        if form.kind.topic == "roll" and form.kind.shape != "group" and form.place(self.choices) in waiting:
            rollers = people_of(self.state, plan.kind.rollers(plan.roll.choices))
            names = ", ".join(one.label for one in rollers)
            does = _("rolls for {names}").format(names=names) if names else does
        return say(joined([does, secrecy_note(self.seen.of(plan)) if form.kind.topic == "roll" else ""]))

    def takes_dice(self) -> bool:
        return bool(self.plan and (self.plan.fields or self._takes_any_amount()))

    def mark(self, verdict: str) -> None:
        self.edit(self.choices)
        self.dice.fill(verdict)
        self.roll()

    def roll(self, typed: str = "") -> None:
        if self.line_asks:
            self.edit(self.choices)
        if not typed and (self.typed or self.desk.line_goes_first()):
            # The line knows of words that it could not read, and of what it has to ask first.
            self.desk.ask_at(self)
            self.desk.line_entered.emit()
            return
        if self.only_saves:
            self.only_saves()
            return
        if (plan := self.plan) is None:
            self.desk.told.emit(self.advice, True)
            return
        try:
            if typed and not (amount := self._takes_any_amount() and typed.isdecimal()):
                self.dice.put(_dealt_out(plan, typed))
        except Refusal as refusal:
            self.desk.told.emit(str(refusal), True)
            return
        choices, called = plan.roll.choices, typed if typed and amount else "".join(self.dice.typed())
        if self._takes_any_amount() and called.isdecimal():
            choices, throws = choices.but(amount=called), []
        elif (thrown := self.dice.throws(self.state, plan, self.desk.table.rng)) is None:
            return
        else:
            throws = thrown
        self._make(choices.but(visibility=self.seen.of(plan)), throws, typed)

    def _make(self, choices: Choices, throws: Sequence[Any], typed: str) -> None:
        with self.planning_once(), self.desk.repeating(partial(self.roll, typed)):
            if refusal := self.desk.attempt(make_roll, choices, throws):
                self.desk.told.emit(refusal, True)
            elif has_keyboard(self):
                leave(self)

    @contextmanager
    def planning_once(self) -> Iterator[None]:
        """Works the roll out at the end, however often it changes on the way."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self.refresh()

    def refresh(self) -> bool:
        """Follows any change of the campaign or the set-up. Returns whether one brings `planned`."""
        is_due = self._planned_for != self._basis()
        if is_due and not (self._holds or self.desk.unsettled):
            self._work_out()
        return is_due

    def plan_afresh(self) -> None:
        self._planned_for = ()
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.dice_odds.stop()

    def show_plan(self) -> None:
        """Brings the parts that a layout has of its own up to date."""

    def _basis(self) -> tuple[object, ...]:
        return self.state, self.choices, self.desk.selection

    def _work_out(self) -> None:
        if not self.choices.kind:
            return
        state, choices, form = self.state, self.choices, self.form
        self._planned_for, self.focus = self._basis(), min(self.focus, max(len(choices.sides) - 1, 0))
        plan, self.advice = _plan_or_advice(state, choices, self.focus)
        if not (plan or state.all(Combatant) or form.kind.gm_rolls):
            self.advice = _(
                "Add someone in Initiative to roll. You can already set a check up here and save it."
            )
        self.plan = plan = self.dice_odds.added_to(plan)
        on_show = self.for_whom.show_choices(state, form, choices)
        built = self.rows.show_choices(state, form, on_show, self.focus)
        built |= self.dice.show_asks(state, plan.fields if plan else (), form.kind.shape == "rivals")
        self._show_text(state, form, choices)
        self.seen.show_plan(state, choices, plan, self.typed is not None)
        self.warning.set(self._warning(plan) if plan else "")
        self.give_up.setVisible(bool(plan and plan.hopeless and self.seen.select.value != "target_hidden"))
        self._show_button()
        self.show_plan()
        if built:
            order_tabs(self)
        self.planned.emit()

    def _show_text(self, state: State, form: Form[Any], choices: Choices) -> None:
        one = state.find(Combatant, choices.who)
        question = form.question.format(name=one.label if one else _("someone"))
        self.text.setPlaceholderText(_("{question} (optional)").format(question=question))
        if choices.description != self.text.text().strip():
            self.text.set(choices.description)

    def _warning(self, plan: Plan) -> str:
        typed = "" if self.seen.select.value in UNTOLD else self.choices.description
        must_roll = plan.kind.fixed_people or self.choices.owed
        rollers = [] if must_roll else people_of(self.state, (ask.who for ask in plan.asks))
        down = next((one for one in rollers if is_down(self.state, one.id)), None)
        how = say(conditions_of(self.state, down.id)[0].label) if down else ""
        warning = plan.warning or (_("{name} is {state}.").format(name=down.label, state=how) if down else "")
        return name_warning(self.state, f"{typed}\n{plan.also_public}".strip()) or warning

    def _follow_asker(self) -> None:
        if self.desk.asker is self:
            self.desk.held_roll = self
        self._show_button()

    def _show_button(self) -> None:
        if self.choices.kind:
            is_ready = bool(self.plan or self.only_saves)
            asked = self.desk.asker is self and is_ready and not self.line_asks
            self.button.set(self.button_text(), "primary" if asked else "plain")
            self.button.setEnabled(is_ready)

    def button_text(self) -> str:
        return _("Save and attach…") if self.only_saves else self.form.button

    def _set_visibility(self, visibility: Visibility) -> None:
        self.typed = self.typed and replace(self.typed, in_doubt=False)
        self.edit(self.choices)
        self.seen.choose(visibility, self.state.game.hero_visibility)
        self.plan_afresh()

    def _takes_any_amount(self) -> bool:
        """Returns whether a number is the damage itself, as for a hit, even one that the dice cannot show."""
        return isinstance(self.choices, Harm) and not self.choices.amount

    def _control(self, suits: Any) -> Control | None:
        return next((control for control, _value in self.rows.shown.values() if suits(control)), None)

    def _buttons_for(self, key: str) -> Sequence[QWidget]:
        buttons = []
        for id, label in self._game_ui.form_buttons.get(key, ()):
            command = self.desk.commands[id]
            buttons.append(button := Button(label, tip=command.tip or command.title))
            button.clicked.connect(partial(self._run, id))
        return buttons

    def _run(self, id: str) -> None:
        self.edit(self.choices)
        self.desk.commands.run(id)


def _plan_or_advice(state: State, choices: Choices, focus: int) -> tuple[Plan | None, str]:
    try:
        return plan_of(state, choices, focus), ""
    except Refusal as refusal:
        return None, str(refusal)


def _dealt_out(plan: Plan, typed: str) -> Mapping[str, str]:
    """Returns the real dice of a line that holds nothing else, by the keys of their throws."""
    # The line's reader is not loaded before it is needed, which keeps start-up short.
    from tableside.table.line.real_dice import typed_for
    from tableside.table.line.tokens import split

    return typed_for(plan.kind, plan.roll, split(typed).tokens)
