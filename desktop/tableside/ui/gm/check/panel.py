"""Check: the tabs of the kinds of roll, the form, and the last result."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from tableside.dice import format_chance
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.log import Entry, Visibility, added_entries, removed_entries
from tableside.table.core.messages import joined, say
from tableside.table.core.records import Change
from tableside.table.core.state import State
from tableside.table.rolls.choosing import people_of
from tableside.table.rolls.controls import Switch
from tableside.table.rolls.forms import Form
from tableside.table.rolls.logged import roll_of
from tableside.table.rolls.telling import UNTOLD
from tableside.table.rolls.values import Choices
from tableside.table.stage.scenes import begins_a_scene
from tableside.ui.base.settings import Settings
from tableside.ui.base.theme import px
from tableside.ui.desk.carrying import carried
from tableside.ui.desk.desk import Desk, TypedRoll, bring_forward
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.gm.check.chain import ChainPanel
from tableside.ui.gm.check.kind_tabs import KindTabs
from tableside.ui.gm.check.next_roll import NextRoll
from tableside.ui.gm.check.result_card import ResultCard, in_words
from tableside.ui.gm.check.waiting_row import WaitingRow
from tableside.ui.gm.form.editor import RollEditor
from tableside.ui.gm.form.layouts import WholeEditor
from tableside.ui.gm.form.odds_view import chance_of
from tableside.ui.widgets.announcing import announce
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.lines import boxed, column

_LOOK_BACK, _MOSTLY_ENOUGH = 20, 3
_FOR_THE_HEADING = 76


def _is_result(entry: Entry) -> bool:
    return entry.topic in ("roll", "resistance")


def _weight(entry: Entry) -> tuple[bool, bool, int]:
    """Ranks the results of one action: a roll first, and then damage or healing that did something."""
    return entry.topic == "roll", bool(entry.result.title.args.get("amount")), int(entry.id)


def _hides(state: State, form: Form[Any], choices: Choices) -> bool:
    """Returns whether one of a roll's switches keeps something from the players, such as its target."""
    people = people_of(state, choices.people)
    controls = (*form.kind.controls(state, choices), *form.kind.side_controls(state, choices, people))
    keys = [one.key for one in controls if isinstance(one, Switch) and one.hides]
    return any(getattr(owner, key, False) for owner in (choices, *choices.sides) for key in keys)


class CheckPanel(QWidget):
    planned = Signal()

    def __init__(self, desk: Desk, game_ui: GameUi, chain: ChainPanel, settings: Settings) -> None:
        super().__init__()
        self.desk, self.chain, self._game_ui, self._settings = desk, chain, game_ui, settings
        self.forms = game_ui.forms
        self.tabs, self.saved = (
            KindTabs(),
            Button(_("Saved"), "link", "down", name=_("Saved checks")),
        )
        self.result, self.last = ResultCard(desk, True), ResultCard(desk, False)
        self.waiting = WaitingRow(desk)
        self._own, self.root = boxed(column(*filter(None, [game_ui.panel]))), ResultCard(desk, False)
        self.editor = WholeEditor(desk, game_ui, self.waiting, self.result, (self.last, self._own))
        self.editor.odds.plot_wanted = settings.flag("gm/plot", True)
        self.header = (self.tabs, self.tabs.more, None, self.saved)
        self._column = column(self.editor, self.root)
        self._column.setStretch(0, 1)
        self.setLayout(self._column)
        self._room_changed = QTimer(self, singleShot=True, interval=0)
        self._room_changed.timeout.connect(self._refresh)
        self._latest, self._is_news = self._find_latest(), False
        self._harms = self._find_harms()
        desk.held_roll, desk.set_up = self.editor, self._set_up_for_the_line
        desk.secrecy, desk.set_up_by_undo = self._secrecy_for_the_line, self._is_as_undone
        self._undone: Choices | None = None
        self._undone_secrecy: Visibility | None = None
        self._before_the_line: RollEditor | None = None
        desk.ask_at(self.editor)
        self.next = NextRoll(desk, self.forms, self.editor)
        self.tabs.picked.connect(lambda id: self.go_to(self.forms[id]))
        self.waiting.picked.connect(self.next.show)
        self.editor.edited.connect(self._begin_anew)
        self.editor.planned.connect(self._show)
        self.editor.rows.toggled.connect(self._begin_anew)
        chain.planned.connect(self.planned)
        chain.folded_or_opened.connect(self._follow_chain)
        desk.changed.connect(self._follow)
        desk.selection_changed.connect(self._follow_selection)
        desk.settled.connect(self._refresh)
        desk.typed_roll.connect(self._preview)
        desk.roll_wanted.connect(self.take)
        desk.roll_asked.connect(self._follow_question)
        self._follow_chain()

    @property
    def is_compact(self) -> bool:
        """Whether it has folded to its result, and leaves the room to the chain."""
        return self.chain.is_open

    @property
    def in_use(self) -> RollEditor:
        """The form that the GM is working in, which may be one of the chain's."""
        return asker if isinstance(asker := self.desk.asker, RollEditor) else self.editor

    def showEvent(self, event: QShowEvent) -> None:
        if view := self.parentWidget():
            view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Shares the room out again when the dock around the panel has changed its size."""
        if event.type() == QEvent.Type.Resize:
            self._room_changed.start()
        return False

    def planning_once(self) -> AbstractContextManager[None]:
        return self.editor.planning_once()

    def take_over(self, earlier: "CheckPanel") -> None:
        """Goes on with all that was set up in a window that has been built again."""
        self.desk.select(*earlier.desk.selection)
        self.next.take_over(earlier.next)
        for choices in earlier.chain.unrolled():
            if found := carried(choices, earlier.desk.state, self.desk.state):
                self.take(found)

    def set_up(self, choices: Choices, selection: Sequence[str]) -> None:
        """Selects these people, and sets a roll up again if it can still be made."""
        if all(self.desk.state.find(Combatant, who) for who in (*choices.people, *selection)):
            if tuple(selection) != self.desk.selection:
                self.next.set_aside(unless=choices.description)
                self.desk.select(*selection)
            if choices.kind in self.forms and not self.forms[choices.kind].kind.fixed_people:
                self.take(choices)

    def take(self, choices: Choices, choose: bool = False) -> None:
        if self.chain.takes(choices):
            self.chain.take(choices)
        else:
            self._come_forward()
            self.next.take(choices, choose)

    def go_to(self, form: Form[Any]) -> None:
        self._come_forward()
        self.next.go_to(form)
        self._show()

    def set_aside(self) -> None:
        if self.chain.is_open:
            self.chain.set_aside()
        elif self.desk.choosing:
            self.next.stop_choosing()
        elif self.editor.touched or not self.editor.form.kind.fixed_people:
            # One Esc too many must not hand the die that is called next to another roll.
            self.next.abandon()

    def toggle_plot(self) -> None:
        self.editor.odds.plot_wanted = wanted = not self.editor.odds.plot_wanted
        self._settings.set("gm/plot", wanted)
        self.editor.plan_afresh()

    def follow_undo(self, change: Change) -> None:
        """Sets a roll or a hit that has been undone up again, as secret as it was."""
        state, gone = self.desk.state, removed_entries(change.edits)
        hits = (one for one in gone if one.procedure in self.forms and self.forms[one.procedure].in_chain)
        entry = next((one for one in gone if one.topic == "roll"), None) or next(hits, None)
        if entry is None or (roll := roll_of(state, entry)) is None:
            return
        form = self.forms[roll.choices.kind]
        choices: Choices = form.undone(state, roll.choices)
        if entry.visibility in UNTOLD and not form.kind.has_own_secrecy:
            choices = choices.but(visibility=choices.visibility or entry.visibility)
        self._await_dice(form, choices)
        self._keep_for_the_line(form, choices, entry.visibility)

    def _follow_question(self, choices: Choices) -> None:
        form = self.forms[choices.kind]
        self._await_dice(form, choices)
        if plan := self.in_use.plan:
            self._keep_for_the_line(form, choices, self.in_use.seen.of(plan))

    def _await_dice(self, form: Form[Any], choices: Choices) -> None:
        if form.in_chain:
            self.take(choices)
        elif form.kind.fixed_people:
            self._wait_again(form, choices)
        else:
            alone = form.kind.shape == "one" and choices.people and not choices.link
            self.set_up(choices, choices.people if alone else self.desk.selection)

    def _keep_for_the_line(self, form: Form[Any], choices: Choices, seen: Visibility) -> None:
        """Has a line that says who rolls and how start afresh, with only the secrecy of what is set up."""
        self._undone, chosen = self.in_use.held, self.in_use.seen.choice
        is_chosen = chosen and chosen.visibility != chosen.instead_of
        is_secret = seen != "public" and (is_chosen or _hides(self.desk.state, form, choices))
        self._undone_secrecy = seen if is_secret else None

    def _wait_again(self, form: Form[Any], undone: Choices) -> None:
        """Shows the roll that waits in the place of one that was undone."""
        same = (one for one in form.waiting(self.desk.state) if form.place(one) == form.place(undone))
        if waiting := next(same, None):
            waiting = waiting.but(visibility=undone.visibility)
            self.chain.take(waiting) if self.chain.takes(waiting) else self.next.show(waiting)

    def _come_forward(self) -> None:
        self._is_news = False
        self.chain.fold()
        bring_forward(self)

    def _begin_anew(self) -> None:
        self._is_news = False
        self.chain.fold()
        self._refresh()

    def _behind_the_line(self) -> RollEditor:
        """Returns the form that the line goes on from, although a half-typed word may show in another."""
        return self._before_the_line or self.in_use

    def _set_up_for_the_line(self) -> Choices | None:
        editor = self._behind_the_line()
        counts = editor.touched or editor.seen.chosen or (editor is self.editor and self.next.is_wanted)
        return editor.set_up() if counts else None

    def _is_as_undone(self) -> bool:
        return self._behind_the_line().held is self._undone

    def _secrecy_for_the_line(self) -> Visibility | None:
        """Returns the secrecy that was asked for, in the form or for the roll that Undo has put there."""
        return self._undone_secrecy if self._is_as_undone() else self._behind_the_line().seen.asked_for

    def _preview(self, typed: TypedRoll | None) -> None:
        self._before_the_line = self._behind_the_line() if typed else None
        in_chain = typed is not None and self.chain.takes(typed.choices, typed.state)
        self.chain.preview(typed if in_chain else None, gives_way=typed is not None and not in_chain)
        shown = None if in_chain else typed
        if shown or self.editor.typed:
            self.editor.preview(shown)
        else:
            self._show()

    def _find_latest(self) -> Entry | None:
        """Returns the last result of this scene."""
        for count in (_MOSTLY_ENOUGH, _LOOK_BACK):
            for entry in self.desk.table.ledger.entries(None, count):
                if begins_a_scene(entry) or _is_result(entry):
                    return None if begins_a_scene(entry) else entry
        return None

    def _find_harms(self) -> list[Entry]:
        """Returns the damage and healing that have followed from the last result."""
        if (latest := self._latest) is None or latest.topic != "roll":
            return []
        later = self.desk.table.ledger.entries_after(latest.id, _LOOK_BACK)
        return [one for one in later if one.topic == "resistance"]

    def _follow(self, change: Change) -> None:
        self._before_the_line = None
        added = list(filter(_is_result, added_entries(change.edits)))
        if added:
            self._latest = max(added, key=_weight)
            self._is_news = self._latest.topic == "roll" or not self.editor.touched
            announce(self, " ".join(map(in_words, added)))
        elif any(
            isinstance(one := edit.record, Entry) and (_is_result(one) or begins_a_scene(one))
            for edit in change.edits
        ):
            before, self._latest = self._latest, self._find_latest()
            self._is_news &= bool(before and self._latest and before.id == self._latest.id)
        if any(isinstance(edit.record, Entry) for edit in change.edits):
            self._harms = self._find_harms()
        kind = self.editor.held.kind
        self.next.follow(change, self.chain.is_open)
        self._is_news &= bool(added) or self.editor.held.kind == kind

    def _follow_selection(self) -> None:
        self._is_news = False
        self.next.follow_selection()

    def _follow_chain(self) -> None:
        if self.chain.is_open:
            self.next.stop_choosing()
        else:
            self.desk.ask_at(self.editor)
        self._refresh()

    def _refresh(self) -> None:
        """Shows the panel anew, unless the form's `planned` sees to that."""
        if not self.desk.unsettled and (self.chain.is_open or not self.editor.refresh()):
            self._show()

    def _show(self) -> None:
        editor, folded = self.editor, self.chain.is_open
        entry = self.chain.root() if folded else self._latest
        waiting = self.next.waiting.get(editor.choices.kind, ())
        # A roll that waits needs its odds more than the last result needs the room.
        large = bool(
            entry and self._is_news and not (folded or editor.typed or editor.form.kind.fixed_people)
        )
        editor.setVisible(not folded)
        editor.odds.setVisible(not large)
        for card, on_show in ((self.result, large), (self.last, not (large or folded)), (self.root, folded)):
            card.setVisible(on_show and entry is not None)
            if on_show and entry:
                card.show_entry(entry, () if folded else self._harms)
        plan = editor.plan if large else None
        chance = format_chance(plan.chance) if plan and plan.chance is not None else ""
        editor.brief.set(
            _("Next roll: {odds}").format(odds=say(joined([chance, plan.needs]))) if plan and chance else ""
        )
        self.waiting.show_waiting(() if editor.typed else waiting, editor.choices)
        self._game_ui.follow_form()
        self._own.setVisible(not folded and bool(self._game_ui.panel and not self._game_ui.panel.isHidden()))
        current = (
            entry.procedure
            if folded and entry and entry.procedure in self._titles("")
            else editor.choices.kind
        )
        room = self.width() - self.saved.sizeHint().width() - px(_FOR_THE_HEADING)
        self.tabs.show_kinds(self._titles(current), current, room)
        self._make_room()
        self.planned.emit()

    def _make_room(self) -> None:
        """Shrinks a new result, drops the last one and then the plot, where the panel would scroll."""
        if not self.isVisible() or self.chain.is_open:
            return
        if self.result.entry and not self.result.isHidden() and self._is_too_tall():
            self.result.hide()
            self.last.show_entry(self.result.entry, self._harms)
            self.last.show()
        elif not (self.last.isHidden() or self.editor.odds.isHidden()) and self._is_too_tall():
            self.last.hide()
        if self.editor.plan and not self.editor.odds.isHidden() and self._is_too_tall():
            self.editor.odds.hide()
            self.editor.brief.set(say(joined([chance_of(self.editor.plan), self.editor.plan.needs])))

    def _is_too_tall(self) -> bool:
        view = self.parentWidget()
        # Qt would tell the outer layouts of what was shown or hidden only after this event.
        for part in (self.result, self.last, self.editor.odds, self._own, self.editor):
            part.updateGeometry()
        return bool(view and self._column.heightForWidth(view.width()) > view.height())

    def _titles(self, current: str) -> dict[str, str]:
        """Returns the tabs: the usual ones, and one for each other kind of roll that waits or is on show."""
        titles = {id: form.kind.title for id, form in self.forms.items() if form.has_tab}
        for id, form in self.forms.items():
            count = len(self.next.waiting.get(id, ()))
            if not form.has_tab and (count or id == current):
                titles[id] = f"{form.kind.title} ({count})" if count else form.kind.title
        return titles
