"""The commands for game files. What they open is imported on first use."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QTimer

from tableside import systems
from tableside.i18n import N_, _
from tableside.table.core.fields import Choice, Words
from tableside.ui.base import campaigns
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.shell.file_commands import FileCommands, RunningApp
from tableside.ui.widgets.fields.ask import ask
from tableside.ui.widgets.popups.file_chooser import choose_file

if TYPE_CHECKING:
    from tableside.systems.from_file.game import FileGame
    from tableside.ui.shell.games.verdict import Starts


@cache
def _shipped_text(game_id: str) -> str:
    from tableside.systems.from_file.document import text_of

    return text_of(systems.shipped_file(game_id)).replace("\r\n", "\n")


class GameCommands:
    def __init__(self, app: RunningApp, files: FileCommands) -> None:
        self._app, self._files = app, files

    def commands(self) -> list[Command]:
        def is_from_a_file() -> bool:
            return self._game is not None

        return [
            Command(
                "edit_game",
                _("Edit this game…"),
                self._edit_this_game,
                enabled=is_from_a_file,
                tip=_("Opens the file that holds the game’s rules, and updates the campaign from it."),
            ),
            Command(
                "game_from_file",
                _("Update from a file…"),
                partial(self._choose, partial(self.show_file, updates=True)),
                enabled=is_from_a_file,
                tip=_("Shows what another version of the game would change, and then updates the campaign."),
            ),
            Command(
                "game_as_shipped",
                _("Update to the version in Tableside…"),
                self._offer_shipped,
                enabled=self._differs_from_shipped,
                tip=_("The game that comes with Tableside differs from the one in this campaign."),
            ),
            Command("make_game", _("Make my own game…"), self.ask_for_a_copy),
            Command("open_game", _("Open a game file…"), self.browse),
        ]

    @property
    def _desk(self) -> Desk | None:
        return self._app.window.desk if self._app.window else None

    @property
    def _game(self) -> "FileGame | None":
        """The campaign's game, if a file describes it."""
        game = self._desk.state.game if self._desk else None
        return cast("FileGame", game) if game and game.stored_as == systems.EMBEDDED else None

    def _starts(self) -> "Starts":
        from tableside.ui.shell.games.verdict import Starts

        return Starts(self._files.start_campaign, self._files.open_demo)

    def _choose(self, then: Callable[[Path], object]) -> None:
        kinds = _("Game files (*.tableside-game);;All files (*)")
        choose_file(self._app.front(), _("Open a game file"), kinds, then, str(campaigns.home()))

    def browse(self) -> None:
        self._choose(self.show_file)

    def show_file(self, path: Path, updates: bool = False) -> None:
        """Checks a game file and shows it. It can update a campaign of the same game, or with `updates`."""
        from tableside.ui.shell.games.listing import listed_file
        from tableside.ui.shell.games.windows import GameFilePage

        self._app.settings.remember(path := path.absolute(), "games")
        if self._app.welcome:
            self._app.welcome.show_game_file(path)
        elif (desk := self._desk) and desk.is_covered():
            self._app.tell(_("The game file was not opened, because your screen was covered."))
        elif desk:
            starts = None if updates else self._starts()
            updates = updates or bool(self._game and self._game.id == listed_file(path).id)
            edit = partial(self.edit, path, updates, checks=True)
            # By then the file dialog has gone, and cannot take the keyboard back to the window.
            desk.afterwards(partial(GameFilePage, desk, path, starts, updates, edit))

    def _differs_from_shipped(self) -> bool:
        game = self._game
        return game is not None and game.id in systems.FILE_IDS and game.text != _shipped_text(game.id)

    def _offer_shipped(self) -> None:
        from tableside.ui.shell.games.windows import GameFilePage

        if self._desk and self._game:
            GameFilePage(self._desk, systems.shipped_file(self._game.id), None, True, None)

    def ask_for_a_copy(self) -> None:
        from tableside.ui.shell.games.listing import shipped_files

        games = {one.id: one.title for one in shipped_files()}
        playing = self._game.id if self._game else ""
        fields = [
            Words("name", N_("Name")),
            Choice("game", N_("Start from"), options=games, default=playing if playing in games else "any"),
        ]
        note = _("You get a copy of that game to change as you like. It is kept in {folder}.")
        note = note.format(folder=campaigns.home())
        ask(self._app.front(), _("Make my own game"), fields, self._make, submit=_("Make it"), note=note)

    def _make(self, values: dict[str, Any]) -> str:
        from tableside.systems.from_file.errors import GameFileError
        from tableside.ui.shell.games.own_files import make_game

        try:
            path = make_game(values["name"].strip(), values["game"])
        except GameFileError as error:
            return error.problem
        QTimer.singleShot(0, self._app.front(), partial(self.edit, path))
        return ""

    def _edit_this_game(self) -> None:
        from tableside.systems.from_file.errors import GameFileError
        from tableside.ui.shell.games.own_files import file_of

        try:
            if self._game and self._app.campaign:
                self.edit(file_of(self._game, self._app.campaign.path, self._app.settings), updates=True)
        except GameFileError as error:
            self._app.tell(str(error))

    def edit(self, path: Path, updates: bool = False, checks: bool = False) -> None:
        """Opens the editor. With `updates` it is for the campaign's game, and `checks` checks it at once."""
        from tableside.systems.from_file.errors import GameFileError
        from tableside.ui.shell.games.windows import open_editor

        try:
            editor = open_editor(self._app.front(), self._desk, path, self._starts(), updates)
        except GameFileError as error:
            self._app.tell(f"{path.name}: {error}")
            return
        self._app.settings.remember(path, "games")
        if updates and self._app.campaign:
            self._app.settings.note_edited_file(self._app.campaign.path, path)
        if self._app.welcome:
            self._app.welcome.follow(editor.window(), path)
        if checks:
            editor.verdict.check()
