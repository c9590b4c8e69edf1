"""Commands for the Journal, for evenings and for the recap."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QMainWindow
from shiboken6 import isValid

from tableside.i18n import _
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.journal.evenings import GAP, Evening, begin_evening, is_between_evenings
from tableside.table.journal.recaps import recap_handout
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.journal.stepping import Stepper
from tableside.ui.gm.overlay import close_pages
from tableside.ui.player import PlayerWindow
from tableside.ui.widgets.text_field import TextArea

if TYPE_CHECKING:
    from tableside.ui.gm.journal.last_time import LastTime
    from tableside.ui.gm.journal.window import JournalWindow

_ENGLISH_WORDS = ("journal", "previously")
"""Each runs the command of that id from the line, whatever the language."""


class JournalCommands:
    def __init__(self, desk: Desk, players: PlayerWindow) -> None:
        self.desk, self._players = desk, players
        self.export: Callable[[Evening], object] = lambda evening: None
        """Asks how to export an evening. The application sets it, since it knows the file."""
        self.last_time: LastTime | None = None
        self.quiet_until = 0.0
        """The GM has put the reminder of last time away, and it does not come back before this."""
        self._window: JournalWindow | None = None
        self.recap = Stepper(desk, self._offer_recap)
        desk.commands.add(
            Command(
                "journal",
                _("Journal"),
                self._toggle,
                ("Ctrl+Shift+J",),
                tip=_("Opens the campaign’s notes, and every evening with its scenes."),
            ),
            Command(
                "previously",
                _("Previously…"),
                lambda: self.recap.start(self._write_recap()),
                tip=_(
                    "Writes a short recap of last time for the players. You can edit it before they see it."
                ),
            ),
            Command(
                "new_evening",
                _("New evening"),
                self._begin_evening,
                tip=_("Ends this evening here. After six hours without play, that happens by itself."),
            ),
        )
        desk.commands.offers.append(self._in_english)

    @property
    def window(self) -> "JournalWindow | None":
        """Returns the Journal while it is open."""
        window = self._window
        return window if window is not None and isValid(window) and window.isVisible() else None

    def remind_if_due(self) -> None:
        """Shows where play left off, once the last evening is over."""
        state, now, window = self.desk.state, self.desk.table.now(), self.desk.window
        if self.last_time is None and now >= self.quiet_until and is_between_evenings(state, now):
            from tableside.ui.gm.journal.last_time import LastTime

            assert isinstance(window, QMainWindow)
            self.last_time = LastTime(self.desk, window)
            self.last_time.ended.connect(self.put_reminder_away)

    def put_reminder_away(self) -> None:
        self.quiet_until = self.desk.table.now() + GAP
        if last_time := self.last_time:
            self.last_time = None
            last_time.take_away()

    def _in_english(self) -> list[Command]:
        commands = self.desk.commands
        foreign = [id for id in _ENGLISH_WORDS if not commands[id].title.lower().startswith(id)]
        return [Command(f"english {id}", id, commands[id].run) for id in foreign]

    def _toggle(self) -> None:
        from tableside.ui.gm.journal.window import JournalWindow

        if (window := self.window) is None:
            close_pages(self.desk.window)
            self._window = JournalWindow(self.desk, self.export)
            self._window.open_up()
        elif window.isActiveWindow():
            window.reject()
        else:
            window.activateWindow()

    def _begin_evening(self) -> None:
        refusal = self.desk.attempt(begin_evening)
        self.desk.told.emit(refusal or say(self.desk.table.ledger.undo_name() or ""), bool(refusal))

    def _write_recap(self) -> Iterator[str | None]:
        from tableside.exchange.export.recap import recap

        try:
            text = yield from recap(self.desk.table)
        except Refusal:
            text = ""  # The GM can still write one.
        yield text

    def _offer_recap(self, texts: list[str], has_ended: bool) -> None:
        if not texts:
            self.desk.told.emit(_("Writing the recap…") * (not has_ended), False)
        elif not self.desk.is_covered():
            self.desk.told.emit("", False)
            close_pages(self.desk.window)
            self.desk.window.activateWindow()
            self.desk.afterwards(lambda: self._edit_recap(texts[0]))

    def _edit_recap(self, text: str) -> None:
        from tableside.ui.gm.screen.handout_form import HandoutForm

        form = HandoutForm(self.desk, self._players, recap_handout(text), b"", None)
        if isinstance(area := form.editor("text"), TextArea):
            area.setFixedHeight(2 * area.height())
            area.moveCursor(QTextCursor.MoveOperation.End)
