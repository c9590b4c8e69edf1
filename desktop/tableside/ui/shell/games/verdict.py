"""Checks a game file, says what was found, and offers what can then be done with it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel

from tableside.i18n import _, ngettext
from tableside.systems.from_file.errors import GameFileError
from tableside.systems.from_file.examples import check_game
from tableside.systems.from_file.game import FileGame, game_from
from tableside.systems.from_file.updating import changes, update_game
from tableside.table.core.state import Refusal
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.shell.games.cards import starting_buttons
from tableside.ui.widgets.announcing import announce
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.scrolling import Scroller


class Starts(NamedTuple):
    """What begins a new campaign or a demo of the game at a path."""

    campaign: Callable[[str], object]
    demo: Callable[[str], object]


class Verdict(PanelBox):
    """Its amber button checks, and then updates the campaign if that would change anything."""

    faulted = Signal(object)
    updated = Signal()

    def __init__(self, path: Path, read: Callable[[], str], starts: Starts | None) -> None:
        """`read` returns the text to check, or raises GameFileError. A new game is offered by `starts`."""
        super().__init__()
        self.desk: Desk | None = None
        self._playing = ""
        """The text of the campaign's game, as the verdict on show takes it to be."""
        self._read, self._starts = read, starts
        self._update: FileGame | None = None
        self.heading = Label("", size=15, bold=True)
        self.words = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.words.setMinimumWidth(1)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.button = Button(kind="primary")
        self.button.clicked.connect(self._go_on)
        self.create_button, self.demo_button = starting_buttons(path.stem)
        self.create_button.clicked.connect(lambda: starts and starts.campaign(str(path)))
        self.demo_button.clicked.connect(lambda: starts and starts.demo(str(path)))
        self._starting = boxed(row(self.create_button, self.demo_button, None))
        lines = column(self.heading, Scroller(self.words), row(self.button, None), self._starting)
        lines.setSpacing(px(10))
        lines.setContentsMargins(px(14), px(12), px(14), px(14))
        self.setLayout(lines)

    def offer_updates_to(self, desk: Desk) -> None:
        """Has the check compare the file with this campaign's game."""
        self.desk, game = desk, desk.state.game
        if isinstance(game, FileGame) and game.text != self._playing:
            self._playing = game.text
            self.wait()

    def wait(self) -> None:
        """Drops a verdict that is out of date. A fault stays on show while it is being mended."""
        if self.heading.tone != "bad":
            words = _("The check tries every formula, sets up the demo and runs the examples.")
            if self.desk:
                words += "\n\n" + _("You then see what would change, before the campaign is updated.")
            self._show(_("Not checked yet"), "text", words, _("Check the game"))

    def check(self) -> None:
        try:
            game = game_from(self._read())
            count = check_game(game)
        except GameFileError as fault:
            words = f"{fault.key}\n\n{fault.problem}".strip()
            self._show(_("The file has a fault"), "bad", words, _("Check again"))
            announce(self.heading, str(fault))
            self.faulted.emit(fault)
            return
        words = ngettext("Its example comes out right.", "All {n} examples come out right.", count)
        self._pass(game, words.format(n=count) if count else _("It has no examples to run."))
        announce(self.heading, f"{self.heading.text()}. {self.words.text()}")

    def _pass(self, game: FileGame, words: str) -> None:
        state, heading = self.desk and self.desk.state, _("The game is in order")
        playing = state.game if state else None
        if state and isinstance(playing, FileGame) and playing.text != game.text:
            try:
                listed = "\n".join(f"• {one}" for one in changes(state, game))
            except Refusal as refusal:
                self._show(heading, "good", f"{words}\n\n{refusal}", _("Check again"))
            else:
                lead = _("This would change in the campaign:")
                words = "\n\n".join([words, f"{lead}\n{listed}", _("Undo takes the update back.")])
                self._show(heading, "good", words, _("Update the campaign"), game)
        else:
            same = _("The campaign plays this very version.") if state else ""
            self._show(heading, "good", f"{words}\n\n{same}".strip(), _("Check again"))
        self._starting.setVisible(bool(self._starts))
        if self._starts and not self._update:
            self.button.hide()
            self.create_button.set(self.create_button.text(), "primary")

    def _show(self, heading: str, tone: str, words: str, button: str, update: FileGame | None = None) -> None:
        self._update = update
        self.heading.set(heading, tone, {"good": "tick", "bad": "warning"}.get(tone, ""))
        self.words.setText(words)
        self.button.set(button)
        self.button.show()
        self.create_button.set(self.create_button.text(), "plain")
        self._starting.hide()

    def _go_on(self) -> None:
        if not (self.desk and self._update):
            self.check()
            return
        with self.desk.repeating(self._go_on):
            refusal = self.desk.attempt(update_game, self._update.text)
        if refusal:
            self.words.setText(refusal)
        else:
            self._playing = self._update.text
            self._show(
                _("The campaign is updated"), "good", _("Undo takes the update back."), _("Check again")
            )
            self.updated.emit()
