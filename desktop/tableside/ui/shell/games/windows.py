"""The windows for a game file: its editor, over a campaign or over the welcome, and its page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QWidget

from tableside.i18n import _
from tableside.systems.from_file.document import text_of
from tableside.ui.base.plain_text import window_title
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.manual_window import OWN_GAME, open_before_play, open_manual
from tableside.ui.gm.overlay import Overlay, close_pages
from tableside.ui.shell.games.cards import titled
from tableside.ui.shell.games.editor import GameEditor
from tableside.ui.shell.games.listing import listed_file
from tableside.ui.shell.games.verdict import Starts, Verdict
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row

_EDITOR_SIZE = QSize(1180, 600)


def _hold(window: QDialog, editor: GameEditor, done: Button) -> None:
    window.setWindowTitle(window_title(_("Edit {game}").format(game=editor.path.stem)))
    window.setLayout(column(editor))
    # The amber button is the one that checks.
    done.set(done.text(), "plain")
    editor.foot.addWidget(done)
    editor.text.setFocus()


class EditorWindow(Overlay):
    def __init__(self, desk: Desk, editor: GameEditor, updates: bool) -> None:
        """With `updates`, the file is that of the campaign's game."""
        super().__init__(desk)
        self.editor, self._updates = editor, updates
        if updates:
            editor.verdict.offer_updates_to(desk)
        _hold(self, editor, self.done_button)
        editor.manual_wanted.connect(self._open_manual)
        editor.saved.connect(self.forget_warning)

    def commit(self) -> bool:
        return self.editor.save()

    def reopening(self) -> Callable[[Desk], object]:
        """Moves the editor itself over, with its cursor, its own undo and any text that is not saved."""
        size = self.size()

        def reopen(desk: Desk) -> None:
            self.done_button.setParent(self)
            EditorWindow(desk, self.editor, self._updates).show_over(size)

        return reopen

    def _open_manual(self) -> None:
        open_manual(self.desk, OWN_GAME)


class WelcomeEditor(QDialog):
    """The editor before there is a campaign, and so anything to cover."""

    def __init__(self, welcome: QWidget, editor: GameEditor) -> None:
        super().__init__(welcome)
        self.editor, self._warned = editor, False
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.done_button = Button(_("Done"))
        self.done_button.clicked.connect(self.reject)
        _hold(self, editor, self.done_button)
        editor.manual_wanted.connect(self._open_manual)
        editor.saved.connect(self._forget_warning)
        QShortcut(QKeySequence(Qt.Key.Key_F1), self, self._open_manual)
        self.resize((_EDITOR_SIZE * (px(100) / 100)).boundedTo(welcome.screen().availableSize() * 0.9))
        self.show()
        self.activateWindow()

    def reject(self) -> None:
        if self.editor.save() or self._warned:
            super().reject()
        else:
            self._warned = True
            self.done_button.set(_("Close and lose what is not saved"))
            self.activateWindow()

    def _forget_warning(self) -> None:
        self._warned = False
        self.done_button.set(_("Done"))

    def _open_manual(self) -> None:
        open_before_play(self, OWN_GAME)


def open_editor(front: QWidget, desk: Desk | None, path: Path, starts: Starts, updates: bool) -> GameEditor:
    """Opens a file in the editor, or brings that forward. Raises GameFileError."""
    windows: list[EditorWindow | WelcomeEditor]
    windows = [*front.findChildren(EditorWindow), *front.findChildren(WelcomeEditor)]
    if window := next((one for one in windows if one.isVisible() and one.editor.path == path), None):
        window.activateWindow()
        return window.editor
    editor = GameEditor(path, None if updates else starts)
    if desk:
        close_pages(desk.window)
        EditorWindow(desk, editor, updates).show_over(_EDITOR_SIZE * (px(100) / 100))
    else:
        WelcomeEditor(front, editor)
    editor.verdict.wait()
    return editor


class GameFilePage(Overlay):
    """Shows a game file that was opened or dropped during play, checked."""

    def __init__(
        self, desk: Desk, path: Path, starts: Starts | None, updates: bool, edit: Callable[[], object] | None
    ) -> None:
        close_pages(desk.window)
        super().__init__(desk)
        self._again = partial(GameFilePage, path=path, starts=starts, updates=updates, edit=edit)
        game = listed_file(path)
        self.setWindowTitle(window_title(game.title))
        self.verdict = Verdict(path, partial(text_of, path), starts)
        if updates:
            self.verdict.offer_updates_to(desk)
        self.verdict.updated.connect(self.leave)
        self.done_button.set(_("Close"), "plain")
        foot = row(None, self.done_button)
        if edit:
            foot.insertWidget(0, button := Button(_("Edit the file…")))
            button.clicked.connect(lambda: edit())
        about = [Label(one, "muted", wrap=True) for one in (game.summary, game.credits) if one and game.id]
        lines = column(titled("game-own", game.title, game.known_as), *about, self.verdict, foot)
        lines.setStretchFactor(self.verdict, 1)
        lines.setSpacing(px(10))
        lines.setContentsMargins(px(16), px(14), px(16), px(14))
        self.setLayout(lines)
        self.verdict.check()
        # Space, which is the next turn's key, must not update the campaign.
        self.done_button.setFocus()
        self.show_over(QSize(px(600), px(480 if updates else 340)))

    def reopening(self) -> Callable[[Desk], object]:
        return self._again
