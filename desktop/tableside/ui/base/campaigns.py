"""Finding, making and opening campaign files."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from tableside import systems
from tableside.i18n import _
from tableside.paths import chosen_home, unreserved, user_folder
from tableside.storage import Backup, CampaignError, CampaignFile, backups, errors
from tableside.storage.store import absolute
from tableside.systems import GAME_SUFFIX
from tableside.table.core.game import Game
from tableside.table.dispatcher import demo_records

SUFFIX = ".tableside"
NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_LONGEST_NAME = 100
_DEMOS = "demos"


def home() -> Path:
    """Returns the folder where new campaigns go."""
    from platformdirs import user_documents_path

    return user_folder("campaigns") if chosen_home() else user_documents_path() / "Tableside"


def _made(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        wording = _("The folder {folder} cannot be made: {reason}.")
        raise CampaignError(wording.format(folder=folder, reason=error.strerror)) from error
    return folder


def _numbered(folder: Path, name: str, suffix: str = SUFFIX) -> Iterator[Path]:
    """Yields the paths of "Demo", "Demo 2" and so on."""
    return (folder / f"{name}{f' {number}' if number > 1 else ''}{suffix}" for number in count(1))


def free_path(folder: Path, name: str, suffix: str) -> Path:
    return next(path for path in _numbered(folder, name, suffix) if not os.path.lexists(path))


def free_game_path(name: str) -> Path:
    """Returns the path for a new game file, beside the campaigns."""
    stem = NOT_IN_FILE_NAMES.sub("-", name).strip(" .") or "-"
    return free_path(_made(home()).absolute(), unreserved(stem), GAME_SUFFIX)


def is_game_file(path: Path) -> bool:
    """Returns whether this is named as a game file is, or as Notepad and TextEdit then save it."""
    return path.name.lower().endswith((GAME_SUFFIX, f"{GAME_SUFFIX}.txt", f"{GAME_SUFFIX}.rtf"))


def create(name: str, source: str) -> CampaignFile:
    """Makes a campaign of a shipped game, or of the one at a path. With no name it gets a free one."""
    if not name.strip():
        name = free_path(_made(home()), _("My campaign"), SUFFIX).stem
    stem = NOT_IN_FILE_NAMES.sub("-", name.removesuffix(SUFFIX)).strip(" .")
    if not stem:
        raise CampaignError(_("Give the campaign a name."))
    short = stem[:_LONGEST_NAME].rstrip(" .")
    campaign = CampaignFile.create(_made(home()) / f"{unreserved(short)}{SUFFIX}", _game(source))
    if short != stem:
        wording = _("The name was too long for a file, so only its first {limit} characters are used.")
        campaign.notice = f"{wording.format(limit=_LONGEST_NAME)} {campaign.notice}".strip()
    return campaign


def open_file(path: Path) -> CampaignFile:
    return CampaignFile.open(path, systems.find)


def restore(backup: Backup) -> CampaignFile:
    return CampaignFile.restore(backup, _made(home()), systems.find)


def open_or_create(path: Path, read_only_too: bool = False) -> CampaignFile:
    with suppress(OSError):
        # An empty file that has backups is a campaign that was cut short.
        is_blank = path.is_file() and not path.stat().st_size and not backups.of_refused(absolute(path))
        if is_blank or not path.exists():
            return CampaignFile.create(path, systems.game(systems.GAME_IDS[0]))
    campaign = open_file(path)
    if campaign.is_read_only and not read_only_too:
        campaign.close()
        raise errors.refusal(errors.NOT_WRITABLE, campaign.path)
    return campaign


def is_demo(campaign: CampaignFile) -> bool:
    return campaign.path.parent.parent == absolute(user_folder(_DEMOS))


def demo(source: str) -> CampaignFile:
    """Opens the demo of a shipped game, or of the one at a path, at its start.

    One that has been played is a campaign like any other, and is left alone.
    """
    game = _game(source)
    paths = _numbered(_made(user_folder(_DEMOS, game.id)), _("Demo"))
    while (path := next(paths)).exists():
        with suppress(CampaignError):
            earlier = open_file(path)
            is_unplayed = earlier.undo_name() is None and earlier.redo_name() is None
            # A game's file may have been edited since.
            if is_unplayed and all(one in earlier.records() for one in game.first_records()):
                return earlier
            earlier.close()
    return CampaignFile.create(path, game, demo_records(game))


def _game(source: str) -> Game:
    if source in systems.ids():
        return systems.game(source)
    from tableside.systems.from_file.errors import GameFileError

    try:
        return systems.named(source)
    except GameFileError as error:
        raise CampaignError(f"{Path(source).name}: {error}" if error.key else str(error)) from error
