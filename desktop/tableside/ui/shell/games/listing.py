"""Lists the games that a campaign can be started in. Of a file, only the keys are read."""

import os
from pathlib import Path
from typing import NamedTuple

from tableside import systems
from tableside.i18n import N_, Verbatim, _
from tableside.systems.from_file.document import read_document, text_of
from tableside.systems.from_file.errors import GameFileError
from tableside.ui.base import campaigns
from tableside.ui.base.settings import Settings

_KNOWN_AS = {
    "fifth-edition": N_("For D&D 5e"),
    "percentile": N_("For Call of Cthulhu and its kin"),
    "moves": N_("For Dungeon World and its kin"),
    "action-pool": N_("For Blades in the Dark"),
    "fate-dice": N_("For Fate"),
    "any": N_("For every other game"),
}
"""What a GM looks for in the list of the shipped files, and their order."""


class Listed(NamedTuple):
    """A game in a list, with its words in the GM's language."""

    source: str
    """A shipped game's id, or the path of a file."""
    id: str
    """Empty for a file that cannot be read, whose summary says why."""
    title: str
    known_as: str
    summary: str
    credits: str = ""
    path: Path | None = None
    """The GM's own file, if it is one."""


def listed_file(path: Path) -> Listed:
    try:
        document = read_document(text_of(path))
    except GameFileError as error:
        return Listed(str(path), "", Verbatim(path.stem), path.name, str(error), path=path)
    game = document.description
    title, summary, credits = map(document.said, (game.name, game.summary, game.credits))
    return Listed(str(path), document.id, title, path.name, summary, credits, path)


def _shipped(game_id: str) -> Listed:
    if game_id in systems.FILE_IDS:
        found, known_as = listed_file(systems.shipped_file(game_id)), _(_KNOWN_AS.get(game_id, ""))
        # Up to its colon, the summary says what `known_as` does.
        rest = found.summary.split(": ", 1)[-1]
        return found._replace(
            source=game_id, known_as=known_as, summary=rest[:1].upper() + rest[1:], path=None
        )
    game = systems.game(game_id)
    return Listed(game_id, game_id, _(game.title), _(game.known_as), _(game.summary))


def shipped_files() -> list[Listed]:
    return [_shipped(id) for id in _KNOWN_AS]


def own_files(settings: Settings) -> list[Path]:
    """Returns the game files that the GM has opened, the latest first, and those beside the campaigns."""
    beside = sorted(campaigns.home().absolute().glob(f"*{systems.GAME_SUFFIX}"))
    # Path.is_file raises for a folder that may not be read.
    return list(filter(os.path.isfile, dict.fromkeys([*settings.recent("games"), *beside])))


def all_games(settings: Settings) -> list[Listed]:
    ids = dict.fromkeys([systems.GAME_IDS[0], *_KNOWN_AS, *systems.ids()])
    return [*map(_shipped, ids), *map(listed_file, own_files(settings))]
