"""Notes that save themselves, and among them the scene's. They are for the GM alone."""

from pathlib import Path

from PySide6.QtCore import QEvent, QLocale, QObject, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QWidget

from tableside.i18n import _, language
from tableside.table.core.limits import MOST_CHARACTERS
from tableside.table.core.timeline import Scene
from tableside.table.stage.scenes import set_scene_notes
from tableside.ui.base.theme import px
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk, give_focus
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column
from tableside.ui.widgets.secret_ink import write_in_secret
from tableside.ui.widgets.text_field import TextArea

PAUSE_MILLISECONDS = 2000


class NotesEditor(QWidget):
    """Saves after a pause in the typing, and whenever the keyboard or the pointer leaves."""

    problem_changed = Signal()

    def __init__(self, desk: Desk, name: str, advice: str) -> None:
        super().__init__()
        self.desk = desk
        self.area = _Area(name, placeholder=advice)
        self.area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.area.setMinimumHeight(px(48))
        self.area.setMaximumHeight(px(10_000))
        write_in_secret(self.area)
        self.problem = Label("", "bad", 12, wrap=True, icon="warning")
        # Above the notes, where a low panel cannot scroll it out of sight.
        self.setLayout(column(self.problem, self.area))
        self.problem.hide()
        self._saved = self._written_out = ""
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.save)
        self.area.textChanged.connect(self._save_soon)
        self.area.blurred.connect(self.save)
        desk.changed.connect(self._follow)

    def stored(self) -> str:
        raise NotImplementedError

    def store(self, text: str) -> str:
        """Saves the notes in the campaign, and returns why that was refused, if it was."""
        raise NotImplementedError

    def start_afresh(self) -> None:
        """Shows what is stored, in place of whatever the field has."""
        self.area.blockSignals(True)
        self.area.setPlainText(self.stored())
        self.area.blockSignals(False)
        self._saved = self.area.text()

    def save(self) -> None:
        self._pause.stop()
        if (typed := self.area.text()) == self._saved:
            self._show_problem("")
            return
        if len(typed) > MOST_CHARACTERS:
            wording = _("Not saved: the notes have {count} characters, and {limit} is the most.")
            written = QLocale(language()).toString
            self._show_problem(wording.format(count=written(len(typed)), limit=written(MOST_CHARACTERS)))
            return
        before, self._saved = self._saved, typed
        self._show_problem(refusal := self.store(typed))
        if refusal:
            self._saved = before

    def unsaved(self) -> str:
        """Returns the notes if the campaign has refused them, and otherwise nothing."""
        return self.area.text() if self.problem.text() else ""

    def would_be_lost(self) -> bool:
        return self.unsaved() not in ("", self._written_out)

    def write_to(self, path: Path) -> None:
        """Writes the notes to a text file. Raises OSError."""
        path.write_text(text := self.area.text(), encoding="utf-8", errors="replace")
        self._written_out = text

    def take_over(self, unsaved: str) -> None:
        """Shows the notes that an earlier window could not save."""
        self.area.set(unsaved)
        self.save()

    def showEvent(self, event: QShowEvent) -> None:
        self.desk.window.installEventFilter(self)
        self._follow()

    def leaveEvent(self, event: QEvent) -> None:
        # Buttons take no focus, and the next click may be on Undo.
        self.save()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:
            self.save()
        return False

    def _follow(self) -> None:
        if not self.isVisible():
            return
        notes = self.stored()
        if notes != self._saved and self.area.text() == self._saved:
            self.area.set(notes)
            self._pause.stop()
            # As the field has it, which turns some spaces and line ends into plain ones.
            self._saved = self.area.text()

    def _save_soon(self) -> None:
        # The warning about their length must come and go with the typing.
        if self.problem.text() or len(self.area.text()) > MOST_CHARACTERS:
            self.save()
        else:
            self._pause.start()

    def _show_problem(self, problem: str) -> None:
        if problem != self.problem.text():
            self.problem.set(problem)
            self.problem.setVisible(bool(problem))
            self.problem_changed.emit()


class NotesPanel(NotesEditor):
    """The notes of the present scene."""

    def __init__(self, desk: Desk) -> None:
        advice = _("Write down what you want to remember in this scene. It is saved as you type.")
        super().__init__(desk, _("Scene notes"), advice)
        desk.commands.add(Command("write_notes", _("Write in the scene notes"), self._write, ("Ctrl+J",)))

    def stored(self) -> str:
        return self.desk.state.one(Scene).notes

    def store(self, text: str) -> str:
        return self.desk.attempt(set_scene_notes, text)

    def _write(self) -> None:
        give_focus(self.area)
        self._follow()
        self.area.moveCursor(QTextCursor.MoveOperation.End)


class _Area(TextArea):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        # Up on the first line must not run a command under the typist.
        event.accept()
