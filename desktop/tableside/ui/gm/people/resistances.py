"""The card of whoever is selected: resistances, harm, attacks, conditions, counters and tactics."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, Condition, conditions_of
from tableside.table.core.messages import say
from tableside.table.core.story_fields import NOTES
from tableside.table.people.prepared_rolls import TACTICS
from tableside.table.people.refills import count_in_words
from tableside.table.people.sheets import counts
from tableside.table.time.conditions import tip_for
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.gm.attacks.card_row import AttackChips
from tableside.ui.gm.people import questions
from tableside.ui.gm.people.condition_form import offer_changes
from tableside.ui.gm.people.harm_entry import HarmEntry
from tableside.ui.gm.people.names import condition_word
from tableside.ui.gm.people.person_line import HEIGHT, PersonLine, line_height
from tableside.ui.gm.people.person_menu import open_person_menu
from tableside.ui.gm.rewards.buttons import RewardButtons
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.painting import control_height, text_width
from tableside.ui.widgets.scrolling import Scroller

_MOST_LINES = 4
"""Of more people than this, the last line in sight is cut in half, to show that the card scrolls."""
_MOST_COUNTS = 5
_GAP = 3
_TITLE_AND_EYE = 130


def _width(buttons: Sequence[QWidget]) -> int:
    return sum(one.sizeHint().width() + px(6) for one in buttons if not one.isHidden())


class ResistancesPanel(QWidget):
    def __init__(self, desk: Desk, game_ui: GameUi) -> None:
        super().__init__()
        self.desk, self._game_ui = desk, game_ui
        self.lines: list[PersonLine] = []
        self.entry = HarmEntry(desk) if desk.state.game.tracks else None
        self._held: dict[str, list[str]] = {}
        """The ids of the conditions that each chip stands for."""
        self._counted: list[str] = []
        self.counts = [Button(tip=_("Click to give or take")) for _each in range(_MOST_COUNTS)]
        for at, button in enumerate(self.counts):
            button.clicked.connect(partial(self._ask_for_count, at))
        self.notes, rewards = Label("", "secret"), RewardButtons(desk)
        self._in_header = [*self.counts, rewards.belongings, rewards.give]
        self.header = (self.notes, None, boxed(row(*self.counts, rewards)))
        self._stack = column()
        self._stack.setSpacing(px(_GAP))
        self._people = Scroller(boxed(self._stack))
        self.conditions = Chips(_("Conditions"), fixed=True)
        self.conditions.pressed.connect(self._offer_condition)
        self.attacks = AttackChips()
        self._own = [desk.commands.button(id, text) for id, text in game_ui.card_buttons]
        self.tactics = Label("", "secret", wrap=True, icon="secret")
        self._remark, self._is_tactics = "", False
        self._third = row(self.tactics, None)
        self._third_row = boxed(self._third)
        self._card = boxed(column(self._upper_row(), self._lower_row(), self._third_row))
        self._advice = Label(_("Whoever you select in Initiative is shown here."), "muted", align="centre")
        self._advice.setFixedHeight(px(HEIGHT + 6) + control_height())
        whole = column(self._card, self._advice, None)
        whole.setSpacing(0)
        whole.setStretch(2, 1)
        self.setLayout(whole)
        if self.entry:
            self.entry.changed.connect(self._follow_entry)
        desk.settled.connect(self.refresh)
        self.refresh()

    def _upper_row(self) -> QWidget:
        """Beside the bars stands what changes them: the amount, or else the game's own buttons."""
        self._upper = line = row(self._people)
        self._beside = self.entry or boxed(row(*self._own))
        self._beside.setFixedHeight(px(HEIGHT))
        line.addWidget(self._beside, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        line.setStretch(0, 1)
        return boxed(line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()
        self._make_room()

    def _wrap(self) -> None:
        """Puts the amount under the bars where it would leave no room for the name."""
        person = self.lines[0].minimumSizeHint().width() if self.lines else 0
        fits = person + self._upper.spacing() + self._beside.sizeHint().width() <= self.width()
        self._upper.setDirection(
            QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom
        )

    def _make_room(self) -> None:
        """Gives the conditions and the tactics a third row, where their usual places are too narrow."""
        chips = [one.sizeHint().width() + px(6) for one in (self.attacks, self.conditions) if one.chips]
        spills = bool(chips[1:]) and sum(chips) > self.width() - _width(self._buttons)
        if spills != (self._third.indexOf(self.conditions) >= 0):
            (self._third if spills else self._lower).insertWidget(int(not spills), self.conditions)
        self.conditions.setVisible(bool(self.conditions.chips))
        beside_title = self.width() - px(_TITLE_AND_EYE) - _width(self._in_header)
        is_long = self._is_tactics and text_width(self._remark) > beside_title
        self.notes.set("" if is_long else self._remark)
        self.tactics.set(self._remark if is_long else "")
        self._third_row.setVisible(spills or is_long)

    def _lower_row(self) -> QWidget:
        button = self.desk.commands.button
        self.more = Button(
            icon="more", name=_("More for whoever is selected"), tip=_("Hide, alias, remove and more")
        )
        self.more.clicked.connect(self._open_menu)
        own = self._own if self.entry else []
        self._sheet = button("sheet", _("Sheet"))
        details = [self.entry.details] if self.entry else []
        self._condition = button("condition", _("+ Condition"))
        self._buttons = [*own, self._condition, self._sheet, self.more]
        for one in self._buttons:
            one.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._lower = line = row(self.attacks, self.conditions, None, *details, *self._buttons)
        for widget in details:
            line.setStretchFactor(widget, 1)
        return boxed(line)

    def refresh(self) -> None:
        state = self.desk.state
        people = [state.get(Combatant, who) for who in self.desk.selection]
        self._card.setVisible(bool(people))
        self._advice.setVisible(not people)
        self._show_lines(people)
        self._wrap()
        self._show_counts(people)
        self._show_conditions(people)
        self.attacks.show_people(state, people)
        sheet = people[0].sheet if len(people) == 1 else {}
        self._is_tactics = bool(tactics := " ".join(sheet.get(TACTICS.key, "").split()))
        self._remark = (
            _("Changes go to everyone selected.") if people[1:] else tactics or str(sheet.get(NOTES.key, ""))
        )
        self.notes.set(self.notes.text(), *(("muted", "") if people[1:] else ("secret", "secret")))
        self._make_room()
        self._follow_entry()

    def _show_lines(self, people: list[Combatant]) -> None:
        while len(self.lines) < len(people):
            self.lines.append(line := PersonLine(self.desk))
            self._stack.addWidget(line)
            if self.entry:
                line.track_chosen.connect(self.entry.choose_track)
        while len(self.lines) > max(len(people), 1):
            self._stack.removeWidget(line := self.lines.pop())
            line.hide()
            line.deleteLater()
        for line, one in zip(self.lines, people, strict=False):
            line.show_person(one, among_others=len(people) > 1)
        height = line_height(self.desk.state.game)
        most = max(_MOST_LINES * px(HEIGHT) // height, 2)
        in_sight = max(len(people), 1) if len(people) <= most else most - 0.5
        self._people.setFixedHeight(round(in_sight * (height + px(_GAP))) - px(_GAP))

    def _show_counts(self, people: list[Combatant]) -> None:
        held = ((one, *count) for one in people for count in counts(self.desk.state, one).items())
        values = {name: value for one, name, value in held if value or one.hero or name in one.counters}
        self._counted = list(values)
        for at, button in enumerate(self.counts):
            name = self._counted[at] if at < len(values) else ""
            button.setText(
                count_in_words(people[0], name, values[name])
                if name and not people[1:]
                else name or _("Counter")
            )
            button.setVisible(bool(name))

    def _show_conditions(self, people: list[Combatant]) -> None:
        """Shows a chip for each condition. For several people, it stands for all of that name."""
        state, chips = self.desk.state, {}
        self._held = {}
        for condition in (each for one in people for each in conditions_of(state, one.id)):
            word = condition_word(state, condition)
            id = f"{word.secret} {say(condition.label)}" if people[1:] else condition.id
            self._held.setdefault(id, []).append(condition.id)
            text = say(condition.label) if people[1:] else word.text
            text = _("secret: {state}").format(state=text) if word.secret else text
            tip = _("{condition}: click to end or change it").format(condition=text)
            tip = "\n".join(filter(None, [tip, tip_for(state, condition.label)]))
            chips[id] = Chip(id, text, tone=word.tone, tooltip=tip, acts=True, opens=True)
        self.conditions.set_chips(list(chips.values()))

    def _follow_entry(self) -> None:
        self.attacks.setVisible(bool(self.attacks.chips) and not (self.entry and self.entry.is_busy))
        has_room = not (self.entry and self.entry.is_crowded)
        self._condition.setVisible(has_room)
        self._sheet.setVisible(has_room and len(self.desk.selection) == 1)
        if self.entry:
            self.entry.details.setVisible(self.entry.is_busy)
            for line in self.lines:
                line.show_track(self.entry.track)

    def _ask_for_count(self, at: int, _checked: bool = False) -> None:
        questions.ask_for_count(self.desk, self._counted[at], self.counts[at])

    def _offer_condition(self, id: str) -> None:
        held = [self.desk.state.get(Condition, each) for each in self._held[id]]
        offer_changes(self.desk, [held], self.conditions)

    def _open_menu(self) -> None:
        corner = self.more.mapToGlobal(QPoint(0, self.more.height()))
        open_person_menu(self.desk, self._game_ui, self.more, corner)
