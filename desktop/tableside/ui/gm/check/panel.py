"""Check: a form for each kind of roll, over the odds, the dice and Roll, which they all share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from random import Random

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from tableside.dice import parse, throw
from tableside.i18n import _, ngettext
from tableside.key_names import keyed
from tableside.table.core.combatants import Combatant, DueRoll, is_down
from tableside.table.core.log import Entry
from tableside.table.core.messages import joined, say
from tableside.table.core.records import Change
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import Turn, awaits_initiative
from tableside.table.people.chains import Chain, Link
from tableside.table.rolls import links
from tableside.table.rolls.choosing import people_of
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.logged import roll_of
from tableside.table.rolls.rolling import Plan
from tableside.table.rolls.telling import UNTOLD
from tableside.table.rolls.values import Choices
from tableside.table.secrecy.suspicion import name_warning
from tableside.ui.base.settings import Settings
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk, bring_forward
from tableside.ui.desk.game_ui import GameUi, RollForm
from tableside.ui.gm.check.dice_form import FreeDiceForm
from tableside.ui.gm.check.die_fields import DieFields
from tableside.ui.gm.check.due_form import DueForm
from tableside.ui.gm.check.initiative_form import InitiativeForm
from tableside.ui.gm.check.odds_view import OddsView
from tableside.ui.gm.check.visibility_row import VisibilityRow
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.keys import has_keyboard, leave
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row


@lru_cache(maxsize=64)
def _dice_in(notation: str) -> int:
    return len(throw(parse(notation), "", Random(0)).dice)


class CheckPanel(QWidget):
    planned = Signal()

    def __init__(self, desk: Desk, game_ui: GameUi, settings: Settings) -> None:
        super().__init__()
        self.desk, self._game_ui = desk, game_ui
        self.due_form = DueForm(desk)
        self._initiative = InitiativeForm(desk) if desk.state.game.initiative_dice else None
        forms = (*game_ui.forms, self._initiative, FreeDiceForm(desk), self.due_form)
        self.forms: dict[str, RollForm] = {form.id: form for form in forms if form}
        self.form = self._usual = game_ui.forms[0]
        self.plan: Plan | None = None
        self.odds = OddsView(desk, settings)
        self._holds, self._behind = 0, False
        desk.usual_asker = self
        self._build()
        for form in self.forms.values():
            form.edited.connect(self._form_edited)
            form.wanted.connect(partial(self.show_form, form))
        desk.changed.connect(self._follow)
        desk.selection_changed.connect(self.refresh)
        desk.settled.connect(self._catch_up)
        desk.turn_began.connect(self._follow_turn)
        desk.asker_changed.connect(self._follow_asker)
        self.show_form(self.due_form if desk.state.all(DueRoll) else self._next_up(), forward=False)

    def _build(self) -> None:
        self.modes = Chips(_("Kind of roll"))
        self.modes.pressed.connect(self._press_mode)
        self._stack = QStackedLayout()
        for form in self.forms.values():
            self._stack.addWidget(form)
        self.odds.plot.picked.connect(lambda value: self.form.pick_on_plot(value))
        self.seen = VisibilityRow()
        self.seen.edited.connect(self._form_edited)
        self.warning = Label("", "bad", 12, icon="warning")
        self.name = Label("", "muted")
        self.dice = DieFields()
        self.dice.entered.connect(self.roll)
        self._real = Label("", "muted", fixed=True)
        self.give_up = Button(_("Fail without rolling"))
        self.give_up.clicked.connect(lambda: self.mark("fail"))
        self.roll_button = Button(_("Roll"), "primary")
        self.roll_button.setMinimumWidth(px(92))
        self.roll_button.clicked.connect(self.roll)
        self.header = (self.odds.fold,)
        throwing = row(self.name, self.warning, self.give_up, self._real, self.dice, self.roll_button)
        layout = column(self.modes, self._stack, self.odds, self.seen, throwing)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def asking(self) -> str:
        return self.plan.name if self.plan else ""

    def takes_dice(self) -> bool:
        return bool(self.plan and self.plan.asks)

    def type_die(self, typed: str) -> None:
        self.dice.type_in(typed)

    def step(self, by: int) -> None:
        self.form.step(by)

    @contextmanager
    def planning_once(self) -> Iterator[None]:
        """Works the roll on show out at the end, however often it changes on the way."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self._catch_up()

    def _catch_up(self) -> None:
        if self._behind:
            self.refresh()

    def roll(self, typed: str = "") -> None:
        plan, form, desk = self.plan, self.form, self.desk
        if plan is None:
            return
        if (throws := self.dice.throws(desk.state, desk.table.rng)) is None:
            return
        with self.planning_once(), desk.repeating(self.roll):
            if refusal := desk.attempt(plan.resolve, throws, self.seen.of(plan)):
                desk.told.emit(refusal, True)
                return
            if plan.roll.choices.link:
                self._game_ui.drop_reaction()
            if has_keyboard(self):
                leave(self)
            self.seen.rolled()
            self.dice.clear()
            form.rolled()
            self.ask_for_next()

    def choices(self) -> Choices:
        """Returns all that is set up, for a saved check or for a window that is built again."""
        return self.form.choices().but(visibility=self.seen.chosen, link=self._game_ui.answer)

    def set_up(self, choices: Choices, selection: Sequence[str], forward: bool = False) -> None:
        """Shows choices in the form of their kind, if there is one and they can still be rolled."""
        state, form = self.desk.state, self.forms.get(choices.kind)
        if form is None or not all(state.find(Combatant, who) for who in (*choices.people, *selection)):
            return
        with self.planning_once():
            if tuple(selection) != self.desk.selection:
                self.desk.select(*selection)
            self._game_ui.set_up(form, choices)
            if not form.is_stale():
                self.dice.clear()
                self.show_form(form, forward)
                self._plan_afresh()
                self._behind = self.desk.unsettled
                self.seen.restore(choices.visibility)

    def follow_undo(self, change: Change) -> None:
        """Sets a roll that has been undone up again."""
        gone = (edit.before for edit in change.edits if edit.after is None)
        entry = next((one for one in gone if isinstance(one, Entry) and one.topic == "roll"), None)
        if roll := roll_of(self.desk.state, entry) if entry else None:
            choices, kind = roll.choices, kind_of(self.desk.state, roll.choices.kind)
            actor, form = links.actor(kind, choices), self.forms.get(kind.id)
            alone = actor and (choices.link or kind.subject(choices)) and form and not form.passing
            self.set_up(choices, [actor] if alone else self.desk.selection)
        elif any(isinstance(edit.record, Chain | Link) for edit in change.edits):
            self._game_ui.ask_for_hit()

    def ask_for_next(self) -> None:
        """Asks for a hit first, then a roll that is due, then whatever was on show before."""
        stay = self.form is self.due_form and self.desk.state.all(DueRoll)
        self.show_form(self.due_form if stay else self._usual, forward=False)
        self._game_ui.ask_for_hit()

    def _next_up(self) -> RollForm:
        return self._initiative if self._initiative and awaits_initiative(self.desk.state) else self._usual

    def can_set_aside(self) -> bool:
        return self.form.passing or self._game_ui.answer is not None

    def set_aside(self) -> None:
        self._game_ui.drop_reaction()
        self.show_form(self._usual, forward=False)
        self._game_ui.ask_for_hit()

    def show_form(self, form: RollForm, forward: bool = True) -> None:
        self._put_on_show(form)
        if forward:
            bring_forward(self)
        self.desk.ask_at(self)
        self.refresh()

    def _put_on_show(self, form: RollForm) -> None:
        if form is not self.form:
            # Qt would hand the focus on to a field of the next form, which would then eat commands.
            if has_keyboard(self.form):
                leave(self)
            self.seen.choice = None
            self.dice.clear()
        self.form.on_show, form.on_show = False, True
        self.form = form
        if not form.passing:
            self._usual = form
        self._stack.setCurrentWidget(form)

    def refresh(self) -> None:
        self._behind = bool(self._holds) or self.desk.unsettled
        if not self._behind:
            self._plan_afresh()

    def _plan_afresh(self) -> None:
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
            self.plan, advice = self._game_ui.plan_on(self.form), ""
        except Refusal as refusal:
            self.plan, advice = None, str(refusal)
            if self.form.kind.saves and not self.desk.selection:
                advice += "\n" + keyed(
                    _("A check can be set up now and saved for later with {save_check}."), save_check="Ctrl+B"
                )
        self.odds.show_plan(self.plan, advice)
        self._show_plan(self.plan)
        self._show_whether_asked()
        self.planned.emit()

    def _secrecy_warning(self, plan: Plan) -> str:
        typed = "" if self.seen.of(plan) in UNTOLD else self.form.text.text()
        return name_warning(self.desk.state, f"{typed}\n{plan.also_public}".strip())

    def _unconscious(self, plan: Plan) -> str:
        rollers = (
            [] if self.form is self.due_form else people_of(self.desk.state, (ask.who for ask in plan.asks))
        )
        down = next((one for one in rollers if is_down(self.desk.state, one.id)), None)
        return _("{name} is unconscious.").format(name=down.label) if down else ""

    def _show_plan(self, plan: Plan | None) -> None:
        asks = plan.asks if plan else ()
        self.seen.show_plan(self.desk.state, plan)
        self.roll_button.setEnabled(plan is not None)
        self.give_up.setVisible(bool(plan and plan.hopeless and self.seen.of(plan) != "target_hidden"))
        self.dice.show_asks(self.desk.state, asks)
        count = sum(_dice_in(ask.dice) for ask in asks[:2])
        self._real.set(ngettext("Real die", "Real dice", count) if count else "")
        warning = (self._secrecy_warning(plan) or plan.warning or self._unconscious(plan)) if plan else ""
        # Many fields would squeeze it down to a letter, and the status bar names the roll too.
        self.name.set(
            say(joined([self.asking(), plan.hint if plan else ""])) if count <= 5 and len(asks) <= 3 else ""
        )
        self.warning.set(warning)
        self.warning.setVisible(bool(warning))
        self.name.setVisible(not warning)

    def _follow_asker(self) -> None:
        if self.desk.asker is not self and self.form is self.due_form:
            self._put_on_show(self._usual)
            self.refresh()
        self._show_whether_asked()

    def _show_whether_asked(self) -> None:
        asked = self.desk.asker is self
        text = _("Roll") if not self.plan or self.plan.asks else _("Go on")
        self.roll_button.set(text, "primary" if asked else "plain")
        self.name.set(self.name.text(), "accent" if asked else "muted")

    def _form_edited(self) -> None:
        self.desk.ask_at(self)
        self.refresh()

    def _press_mode(self, id: str) -> None:
        if self.forms[id] is not self.form:
            self.desk.commands.run(f"roll_{id}")

    def begin(self, form: RollForm) -> None:
        if form.is_stale():
            form.begin()
            return
        again = form is self.form
        self.show_form(form)
        (form.again if again else form.begin)()
        self.refresh()

    def mark(self, verdict: str) -> None:
        self.dice.fill(verdict)
        self.roll()

    def next_waiting(self) -> None:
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
        elif (
            any(isinstance(edit.record, Turn) for edit in change.edits)
            and self._next_up() is self._initiative
        ):
            self.show_form(self._next_up(), forward=False)
            self._plan_afresh()  # It begins in fields that must be there.
            self.form.begin()
            self.refresh()
        elif self.form.is_stale():
            self.show_form(self._usual, forward=False)
        else:
            self.refresh()

    def _follow_turn(self) -> None:
        """Gets whoever is up ready to roll, in the kind of roll that one person makes."""
        self.seen.choice = None
        self.show_form(self._usual if self._usual.follows_turn else self._game_ui.forms[0], forward=False)
