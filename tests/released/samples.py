"""Finds the campaigns and the lists of ids that releases have left behind.

Nothing in `format_1/` is ever written again, and a test opens only a copy of it. Each game has a campaign
that was played by script, with its exports beside it, and one in `random_play/` for the rarer records.
Each later release has a folder that `keep.py` wrote, with the ids that it added.
"""

import pkgutil
import shutil
from importlib import import_module
from pathlib import Path

import tableside
from tableside import systems
from tableside.storage import CampaignFile

FOLDER = Path(__file__).parent
FORMAT_1 = FOLDER / "format_1"
RELEASES = sorted(FOLDER.glob("release_*"))
GAME_FILE = FOLDER / "game_files" / "format_1.tableside-game"
GAME_CAMPAIGN = GAME_FILE.with_name("salt-road.tableside")
GAMES = ("machines-and-sorcery", "mechwarrior", "samsara", "enchanted-realms")
"""These are the games of release 1."""
RANDOM_PLAY = tuple(f"random_play/{game}" for game in GAMES)


def copy_sample(name, folder):
    """Copies a sample into the folder, and returns the path of the copy."""
    sample = FORMAT_1 / f"{name}.tableside"
    return shutil.copyfile(sample, folder / sample.name)


def open_sample(name, folder):
    """Opens a copy of a sample, made in the folder."""
    return CampaignFile.open(copy_sample(name, folder), systems.find)


def load_every_module():
    """Imports the whole app, so that every phrase is declared."""
    for module in pkgutil.walk_packages(tableside.__path__, "tableside."):
        if not module.name.endswith("__main__"):
            import_module(module.name)


def listed(name, folder=FOLDER):
    """Returns the lines of a list in `ids/`, each split into its words."""
    lines = (folder / "ids" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]


def ever_listed(name):
    """Returns the lines of release 1's list, and those that later releases have added."""
    return [words for folder in (FOLDER, *RELEASES) for words in listed(name, folder)]


def listed_for(game, name):
    """Returns the ids that a list in `ids/` has for one game."""
    return {words[1] for words in listed(name) if words[0] == game}
