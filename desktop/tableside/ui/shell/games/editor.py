"""The editor of a game file. It saves as the GM types, and follows what another program writes."""

from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QHideEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from tableside.i18n import _
from tableside.systems.from_file.errors import GameFileError
from tableside.ui.base.theme import px
from tableside.ui.shell.games.cards import titled
from tableside.ui.shell.games.fault_lines import line_of
from tableside.ui.shell.games.own_files import EditedFile
from tableside.ui.shell.games.text_view import GameText
from tableside.ui.shell.games.verdict import Starts, Verdict
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.popups.file_chooser import choose_file
from tableside.ui.widgets.text_field import TextField

_SAVE_MILLISECONDS = 400
_WATCH_MILLISECONDS = 1000


class GameEditor(QWidget):
    manual_wanted = Signal()
    saved = Signal()

    def __init__(self, path: Path, starts: Starts | None) -> None:
        """Raises GameFileError if the file cannot be read as text."""
        file = EditedFile(path)
        text = file.read()
        super().__init__()
        self.path, self._file = path, file
        self.text = GameText(text)
        self._saved = self.text.toPlainText()
        self._copied: str | None = None
        """The text that was saved elsewhere, because the file would not take it."""
        self.verdict = Verdict(path, self._text_to_check, starts)
        self.verdict.setFixedWidth(px(330))
        self.verdict.faulted.connect(self._go_to_fault)
        self.news = Label(_("Changes are saved as you go."), "muted", 12)
        self.copy_button = Button(_("Save a copy…"))
        self.copy_button.clicked.connect(self._offer_a_copy)
        self.foot = row(self.news, self.copy_button)
        """The window that holds the editor adds its own button here."""
        body = row(self.text, self.verdict)
        body.setSpacing(px(10))
        lines = column(self._head(), body, self.foot)
        lines.setStretch(1, 1)
        lines.setSpacing(px(10))
        lines.setContentsMargins(px(14), px(12), px(14), px(12))
        self.setLayout(lines)
        self.copy_button.hide()
        self._saving = QTimer(self, singleShot=True, interval=_SAVE_MILLISECONDS)
        self._saving.timeout.connect(self.save)
        self._watching = QTimer(self, interval=_WATCH_MILLISECONDS)
        self._watching.timeout.connect(self._follow_file)
        self.text.textChanged.connect(self._follow_edit)
        self.text.installEventFilter(self)

    def _head(self) -> QLayout:
        self.search = TextField(_("Find in the file"), _("Find in the file"), leave_on_enter=False)
        self.search.setFixedWidth(px(180))
        self.search.entered.connect(self._find)
        show = Button(_("Show the file"), tip=_("Opens the folder that holds it"))
        show.clicked.connect(self._show_folder)
        manual = Button(_("How to write a game"), tip=_("Opens that page of the manual"))
        manual.clicked.connect(self.manual_wanted)
        return titled("game-own", self.path.stem, str(self.path), self.search, show, manual)

    def save(self) -> bool:
        """Writes what is not in the file yet, and returns whether it all is."""
        self._saving.stop()
        if (text := self.text.toPlainText()) == self._saved and not self._file.is_gone:
            return True
        try:
            aside = self._file.write(text)
        except GameFileError as error:
            self.news.set(str(error), "bad", "warning")
            self.copy_button.show()
            return text == self._copied
        wording = _("Another program changed the file too. Its version is kept as {file}.")
        self._note_saved(wording.format(file=aside.name) if aside else "")
        return True

    def _note_saved(self, news: str) -> None:
        self._saved = self.text.toPlainText()
        self.copy_button.hide()
        if news or self.news.tone != "accent":
            self.news.set(news or _("✓ Saved"), "accent" if news else "muted", "")
        self.saved.emit()

    def _follow_edit(self) -> None:
        if not self._saving.isActive():
            self._saving.start()
        self.verdict.wait()

    def _follow_file(self) -> None:
        if not self._file.has_changed or self.text.toPlainText() != self._saved:
            return
        try:
            self.text.replace_all(self._file.read())
        except GameFileError as error:
            self.news.set(str(error), "bad", "warning")
        else:
            self._note_saved(_("Another program changed the file, and this is its new text."))

    def _text_to_check(self) -> str:
        self._follow_file()
        self.save()
        return self.text.toPlainText()

    def _go_to_fault(self, fault: GameFileError) -> None:
        if number := line_of(fault, self.text.toPlainText()):
            self.text.mark(number)

    def _find(self) -> None:
        words = self.search.text()
        self.search.show_error("" if not words or self.text.go_to_next(words) else _("Nothing matches."))

    def _show_folder(self) -> None:
        self.save()
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(self.path.parent)):
            self.news.set(_("The file is {path}").format(path=self.path), "text", "")

    def _offer_a_copy(self) -> None:
        kinds = _("Game files (*.tableside-game)")
        choose_file(self, _("Save a copy"), kinds, self._save_copy, name=self.path.name)

    def _save_copy(self, path: Path) -> None:
        try:
            EditedFile(path).write(self.text.toPlainText())
        except GameFileError as error:
            self.news.set(str(error), "bad", "warning")
        else:
            self._copied = self.text.toPlainText()
            self.news.set(_("A copy was saved as {path}").format(path=path), "text", "")
            self.saved.emit()

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        """Takes the keys for finding, which would otherwise search the log."""
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Find):
            if event.type() == QEvent.Type.KeyPress:
                self.search.setFocus()
                self.search.selectAll()
            event.accept()
            return True
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self._watching.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._watching.stop()
