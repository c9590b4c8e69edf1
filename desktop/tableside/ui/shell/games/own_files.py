"""Makes the GM's own game files, finds the file of a campaign's game, and keeps one as it is edited."""

import json
import re
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile

from tableside import systems
from tableside.i18n import _
from tableside.storage import CampaignError
from tableside.systems.from_file.document import read_document, text_of
from tableside.systems.from_file.errors import GameFileError
from tableside.systems.from_file.game import FileGame, game_from
from tableside.ui.base import campaigns
from tableside.ui.base.settings import Settings
from tableside.ui.shell.games.listing import own_files


def _write(path: Path, text: str) -> None:
    """Writes the whole file or leaves it as it was. Raises GameFileError."""
    file = QSaveFile(str(path))
    if file.open(QIODevice.OpenModeFlag.WriteOnly):
        file.write(text.encode(errors="replace"))
        if file.commit():
            return
    wording = _("{file} cannot be written: {reason}.")
    raise GameFileError("", wording.format(file=path, reason=file.errorString()))


def new_file(name: str, text: str) -> Path:
    """Writes a game beside the campaigns, under a name that is free. Raises GameFileError."""
    try:
        path = campaigns.free_game_path(name)
    except CampaignError as error:
        raise GameFileError("", str(error)) from error
    _write(path, text)
    return path


def renamed(text: str, name: str) -> str:
    """Returns a shipped game's text as that of another game. Raises GameFileError."""
    earlier = re.escape(read_document(text).description.name)
    line = f"name = {json.dumps(name, ensure_ascii=False)}"
    text = re.sub(r"(?m)^name *=.*", lambda found: line, text, count=1)
    text = re.sub(r"(?m)^id *=.*\n", "", text, count=1)
    if read_document(text).id in systems.ids():
        raise GameFileError("", _("A game of Tableside has that name. Choose another."))
    try:
        game_from(text)
    except GameFileError:
        # The earlier name has a translation, and nothing else in the file says it.
        text = re.sub(rf'(?m)^"?{earlier}"? *=.*\n?', "", text)
    return text


def make_game(name: str, shipped_id: str) -> Path:
    """Copies a shipped game under a new name. Raises GameFileError."""
    if not name:
        raise GameFileError("", _("Give the game a name."))
    return new_file(name, renamed(text_of(systems.shipped_file(shipped_id)), name))


def file_of(game: FileGame, campaign: Path, settings: Settings) -> Path:
    """Returns the file to edit a campaign's game in, and writes it if there is none. Raises GameFileError."""
    same_id = []
    for path in own_files(settings):
        with suppress(GameFileError):
            document = read_document(text_of(path))
            if document.text == game.text:
                return path
            # Any number of campaigns can each have their own variant of a shipped game.
            same_id += [path] * (document.id == game.id and game.id not in systems.FILE_IDS)
    # A file that is half edited may have a fault, or another name by now.
    edited = settings.edited_file(campaign)
    if edited and edited in own_files(settings):
        return edited
    return same_id[0] if same_id else new_file(game.description.name, game.text)


class EditedFile:
    """A file that another program may change too. What reads or writes it raises GameFileError."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._known = self._stamp()

    def _stamp(self) -> tuple[int, int] | None:
        try:
            found = self.path.stat()
        except OSError:
            return None
        return found.st_mtime_ns, found.st_size

    @property
    def is_gone(self) -> bool:
        return self._stamp() is None

    @property
    def has_changed(self) -> bool:
        """Whether it holds something that was neither read nor written here."""
        return self._stamp() not in (self._known, None)

    def read(self) -> str:
        stamp, text = self._stamp(), text_of(self.path)
        self._known = stamp
        return text

    def write(self, text: str) -> Path | None:
        """Saves the text. A change from outside is moved aside first, and its new path returned."""
        aside = None
        if self.has_changed:
            aside = campaigns.free_path(self.path.parent, self.path.stem, systems.GAME_SUFFIX)
            try:
                self.path.rename(aside)
            except OSError as error:
                wording = _("{file} cannot be written: {reason}.")
                raise GameFileError("", wording.format(file=aside, reason=error.strerror)) from error
        _write(self.path, text)
        self._known = self._stamp()
        return aside
