"""Finding, making and opening campaign files."""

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


def _numbered(folder: Path, name: str) -> Iterator[Path]:
    """Yields the paths of "Demo", "Demo 2" and so on."""
    return (folder / f"{name}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in count(1))


def create(name: str, game_id: str) -> CampaignFile:
    """Makes a campaign. With no name it gets the first free one of ours."""
    if not name.strip():
        name = next(path for path in _numbered(_made(home()), _("My campaign")) if not path.exists()).stem
    stem = NOT_IN_FILE_NAMES.sub("-", name.removesuffix(SUFFIX)).strip(" .")
    if not stem:
        raise CampaignError(_("Give the campaign a name."))
    short = stem[:_LONGEST_NAME].rstrip(" .")
    campaign = CampaignFile.create(_made(home()) / f"{unreserved(short)}{SUFFIX}", systems.game(game_id))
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
    return campaign.path.parent == absolute(user_folder(_DEMOS, campaign.game.id))


def demo(game_id: str) -> CampaignFile:
    """Opens a game's demo at its start.

    One that has been played is a campaign like any other, and is left alone.
    """
    if game_id not in systems.ids():
        known = ", ".join(systems.ids())
        raise CampaignError(
            _("There is no game “{game}”. Choose from: {known}.").format(game=game_id, known=known)
        )
    paths = _numbered(_made(user_folder(_DEMOS, game_id)), _("Demo"))
    while (path := next(paths)).exists():
        with suppress(CampaignError):
            earlier = open_file(path)
            if earlier.undo_name() is None and earlier.redo_name() is None:
                return earlier
            earlier.close()
    game = systems.game(game_id)
    return CampaignFile.create(path, game, demo_records(game))
