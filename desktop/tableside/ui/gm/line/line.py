"""Reads the line as it is typed, says what Enter will do, and does it.

The reader is imported with the first letter, so that the window opens sooner.
"""

from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from tableside import systems
from tableside.i18n import _
from tableside.table.core.messages import joined, say
from tableside.table.core.records import Change
from tableside.table.core.state import Refusal
from tableside.table.line.context import Candidate, Context
from tableside.table.line.tokens import split
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk, TypedRoll, give_focus
from tableside.ui.desk.held_question import HeldQuestion
from tableside.ui.gm.line.example import placeholders
from tableside.ui.gm.line.field import LineField
from tableside.ui.gm.line.meaning import Meaning, is_only_dice, meaning_of, what_enter_does
from tableside.ui.gm.line.offers import Offer, Offers
from tableside.ui.widgets.keys import has_keyboard, leave
from tableside.ui.widgets.text_field import TextField

_MOST_REMEMBERED = 100


class Line(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window)
        self.desk, self.field, self.box = desk, LineField(), Offers(desk.window)
        self.earlier: list[str] = []
        self._back = 0
        """How many lines back the one in the field was brought from."""
        self._unsent = ""
        """What was being typed when an earlier line was brought back."""
        self._meaning = Meaning()
        self._refusal = ""
        """Why Enter did nothing, until the next edit."""
        self._sent_dice = False
        self._shows_roll = self._busy = False
        self.field.textChanged.connect(self._follow_text)
        self.field.blurred.connect(self._hide_box)
        self.box.list.itemSelectionChanged.connect(self._show_hint)
        desk.settled.connect(self.refresh)
        desk.changed.connect(self._follow_change)
        desk.asker_changed.connect(self.refresh_when_empty)
        desk.line_taken_over.connect(self.put_aside)
        desk.line_entered.connect(self.enter)
        desk.line_goes_first, desk.number_from_the_line = self._goes_first, self._give_up_number
        self.field.clear_button.clicked.connect(self.put_aside)
        desk.commands.add(
            Command(
                "palette",
                _("Type a line, or find a command"),
                self.go_there,
                ("Ctrl+K",),
                tip=_("Type what happens, or the name of any command."),
            ),
            Command("earlier_line", _("Bring back an earlier line"), partial(self._recall, 1), ("Ctrl+Up",)),
            Command("later_line", _("Bring back a later line"), partial(self._recall, -1), ("Ctrl+Down",)),
        )

    @property
    def text(self) -> str:
        return self.field.text()

    def go_there(self, words: str | None = None) -> None:
        """Gives the line the keyboard. `words` begin it, unless something is typed already."""
        give_focus(self.field)
        if words is None:
            self.field.selectAll()
        elif not self.text:
            self.field.setText(words)
        self._show_box()

    def take_over(self, earlier: "Line") -> None:
        """Goes on from the line of a window that has been built again."""
        self.earlier = earlier.earlier
        self.field.setText(earlier.text)

    def put_aside(self) -> None:
        """Clears the line. Ctrl+Up brings it back."""
        self._remember()
        self._clear()
        if has_keyboard(self.field):
            leave(self.field)

    def enter(self) -> None:
        meaning, typed = self._meaning, self.text
        if offer := self.box.picked:
            offer.take()
        elif is_only_dice(typed):
            self._roll_what_is_asked(typed.strip())
        elif meaning.command:
            self._run(meaning.command)
        elif meaning.read.reading is None:
            self._refuse(meaning.read.problem)
        elif meaning.warning:
            self._refuse(meaning.warning)
        else:
            self._carry_out()

    def complete(self) -> bool:
        """Writes the last word out, or takes the first candidate. Returns whether there was one."""
        from tableside.table.line.preview import completed

        offers = [self.box.picked] if self.box.picked else self._offers()
        if offer := next((one for one in offers if one.line), None):
            self._put(offer.line)
        elif line := completed(self._context(), self.text):
            self._put(line)
        elif command := self._meaning.command or (self._meaning.read.wrong and self._first_found()):
            before = self.text
            self._put(command.title.removesuffix("…"))
            return self.text != before
        else:
            return False
        return True

    def refresh(self) -> None:
        """Reads the line again, since it or the table has changed."""
        if self._busy or self.desk.is_outdated:
            return
        is_dice = is_only_dice(self.text)
        self._meaning = Meaning() if is_dice else meaning_of(self._context(), self.desk.commands, self.text)
        self._show_roll()
        self._show()

    def refresh_when_empty(self) -> None:
        """Follows the amber button, which is what an empty line or digits go to."""
        if is_only_dice(self.text):
            self._show()

    def _context(self) -> Context:
        desk = self.desk
        return Context(
            desk.table,
            desk.selection,
            systems.stock_of(desk.state.game),
            desk.set_up(),
            desk.open_chain(),
            desk.secrecy(),
            desk.set_up_by_undo(),
            desk.harm_is_secret(),
            desk.on_show(),
        )

    def _goes_first(self) -> bool:
        return bool(self.text.strip()) and not (self._meaning.command or self._meaning.read.reading)

    def _give_up_number(self) -> str:
        if not (typed := self.text.strip()).isdecimal():
            return ""
        self.put_aside()
        return typed

    def _first_found(self) -> Command | None:
        return next((one.command for one in self._meaning.found), None)

    def _follow_text(self) -> None:
        self._refusal, self._sent_dice, self._back = "", False, 0
        self.refresh()

    def _follow_change(self) -> None:
        self._refusal = ""
        # The roll that these digits were for has been made, perhaps after a question about it.
        if self._sent_dice:
            QTimer.singleShot(0, self, self._drop_sent_dice)

    def _drop_sent_dice(self) -> None:
        if self._sent_dice:
            self._clear()

    def _clear(self) -> None:
        # Unlike `clear`, this leaves the field nothing to undo, so Ctrl+Z is the campaign's again.
        self.field.setText("")

    def _put(self, text: str) -> None:
        self.field.selectAll()
        self.field.insert(text)

    def _take(self, candidate: Candidate) -> None:
        self._put(candidate.line)
        if candidate.is_answer:
            self.enter()

    def _make_way(self) -> None:
        """Selects a line that the GM is asked about, so that typing on replaces it."""
        if isinstance(QApplication.activePopupWidget(), HeldQuestion):
            self._remember()
            self.field.selectAll()

    def _remember(self) -> None:
        if (typed := self.text.strip()) and not is_only_dice(typed):
            self.earlier = [*(one for one in self.earlier if one != typed), typed][-_MOST_REMEMBERED:]

    def _recall(self, by: int) -> None:
        if not 0 <= (back := self._back + by) <= len(self.earlier):
            return
        if not self._back:
            self._unsent = self.text
        give_focus(self.field)
        self._put(self.earlier[-back] if back else self._unsent)
        self._back = back

    def _run(self, command: Command) -> None:
        self.put_aside()
        if command.id in self.desk.commands:
            self.desk.commands.run(command.id)
        else:
            command.run()

    def _roll_what_is_asked(self, dice: str) -> None:
        desk, before = self.desk, self.desk.state
        if not (desk.asker and desk.asker.asking()):
            if dice:
                self._refuse(_("No roll is waiting."))
            return
        if dice and not desk.asker.takes_dice():
            self._refuse(_("No die is asked for now."))
            return
        refusals: list[str] = []
        listening = desk.told.connect(lambda words, refused: refusals.extend([words] * refused))
        try:
            desk.asker.roll(dice)
        finally:
            QObject.disconnect(listening)
        field = QApplication.focusWidget()
        if desk.state is not before or not dice:
            self.put_aside()
        elif isinstance(field, TextField) and field.error:
            # The digits are in the die's own field now, which says what is wrong with them.
            self._clear()
            desk.told.emit(field.error, True)
        else:
            self._refusal, self._sent_dice = "".join(refusals[-1:]), True
            self._show()
            desk.afterwards(self._make_way)

    def _carry_out(self) -> None:
        """Takes the line's action, whatever its warning. The GM is asked about text that is held."""
        from tableside.table.line.reading import carry_out, read_line, without_answers

        desk, context, changes = self.desk, self._context(), list[Change]()
        try:
            reading = read_line(context, *without_answers(split(self.text)))
        except Refusal as refusal:
            self._refuse(str(refusal))
            return
        if reading.action is None:
            self._run(desk.commands["undo" if reading.history < 0 else "redo"])
            return
        self._busy, listening = True, desk.changed.connect(lambda change: changes.append(change))
        try:
            if reading.held_text:
                carry_out(context, reading)
                problem = ""
            else:
                with desk.repeating(self._carry_out):
                    problem = desk.attempt(reading.action)
        except Refusal as refusal:
            problem = str(refusal)
        finally:
            self._busy = False
            QObject.disconnect(listening)
        if problem:
            self._refuse(problem)
            desk.afterwards(self._make_way)
            return
        self.put_aside()
        if reading.sketch and reading.sketch.is_question:
            desk.roll_asked.emit(reading.sketch.choices)
        if not (reading.roll and changes):
            done = say(joined([changes[0].name, reading.remark])) if changes else _("Nothing changed.")
            desk.told.emit(done, False)

    def _refuse(self, reason: str) -> None:
        self._refusal = reason
        if not self.desk.is_covered():
            give_focus(self.field)
        self._show()
        self.desk.told.emit(reason, True)

    def _show_roll(self) -> None:
        roll = None if self._meaning.command else self._meaning.read.roll
        if roll or self._shows_roll:
            self._shows_roll, self._busy = roll is not None, True
            is_open = roll and roll.choices.visibility != "gm_only"
            in_doubt = bool(roll and is_open and (roll.cut_short or self._meaning.warning))
            try:
                self.desk.typed_roll.emit(
                    roll
                    and TypedRoll(
                        roll.choices, roll.dice, roll.state, roll.opens_chain_on, in_doubt, roll.is_question
                    )
                )
            finally:
                self._busy = False

    def _show(self) -> None:
        desk, read = self.desk, self._meaning.read
        if not self.text:
            takes_dice = bool(desk.asker and desk.asker.asking() and desk.asker.takes_dice())
            self.field.examples = placeholders(desk.state, desk.selected, takes_dice)
        if self._meaning.command:
            self.field.mark([(0, len(self.text.rstrip()))], None)
        else:
            self.field.mark(read.known, read.wrong, may_go_on=not self._is_wrong())
        self._show_box()
        self._show_hint()

    def _is_wrong(self) -> bool:
        """Returns whether a word is past mending by more letters, or Enter has been pressed on it."""
        meaning = self._meaning
        may_go_on = meaning.read.half_typed or meaning.found
        return meaning.read.wrong is not None and bool(self._refusal or not may_go_on)

    def _offers(self) -> list[Offer]:
        read, commands = self._meaning.read, self.desk.commands
        offers = [
            Offer(one.label, partial(self._take, one), one.line * one.is_answer, one.line)
            for one in read.candidates
        ]
        if self._meaning.warning:
            offers.append(Offer(_("Go on as typed"), self._carry_out))
        for found in self._meaning.found:
            command = found.command
            key = commands.key_text(command.id) if command.id in commands else ""
            offers.append(Offer(command.title, partial(self._run, command), say(joined([found.menu, key]))))
        return offers

    def _show_box(self) -> None:
        read = self._meaning.read
        if self.desk.is_covered() or not (self.text and has_keyboard(self.field)):
            self.box.hide()
            return
        warning = self._meaning.warning
        problem = warning or self._refusal or (read.problem if self._is_wrong() else "")
        self.box.show_under(self.field, problem, "secret" if warning else "bad", self._offers())

    def _hide_box(self) -> None:
        self.box.hide()
        self._show_hint()

    def _show_hint(self) -> None:
        asker, meaning = self.desk.asker, self._meaning
        reading, tone = meaning.read.reading, "muted"
        if offer := self.box.picked:
            words = _("Enter: {action}").format(action=offer.label)
        elif self._refusal or self._is_wrong():
            words, tone = self._refusal or meaning.read.problem, "bad"
        elif is_only_dice(self.text):
            asking = asker.asking() if asker and (asker.takes_dice() or not self.text.strip()) else ""
            words = (
                _("Enter {does}").format(does=asking)
                if asking
                else _("No die is asked for now.") * bool(self.text)
            )
        elif meaning.command:
            words = _("Enter: {action}").format(action=meaning.command.live_title())
        elif reading is None:
            words = _("Type on, or pick from the list") if meaning.read.wrong else meaning.read.problem
        elif reading.warning:
            words, tone = reading.warning, "secret"
        else:
            words, tone = (
                what_enter_does(self.desk.state, reading, meaning.read.does),
                "secret" if reading.secrecy else tone,
            )
        # The box says it in full.
        self.field.show_hint("" if self.box.isVisible() and words == self.box.problem.text() else words, tone)
