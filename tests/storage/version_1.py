"""The sample files of format version 1: python -m tests.storage.version_1 [GAME ...]"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from tableside import systems
from tableside.storage import CampaignFile
from tableside.systems.enchanted_realms.plans import competition_plan
from tableside.systems.enchanted_realms.records import Effort as EnchantedEffort
from tableside.systems.machines_and_sorcery.plans import compete_plan
from tableside.systems.machines_and_sorcery.records import Effort as SorceryEffort
from tableside.table.combatants import Combatant
from tableside.table.sheets import edit_sheet
from tests.storage.samples import run_sql
from tests.systems.ms_play import check_plan
from tests.table.play import Play
from tests.table.twins import run

FOLDER = Path(__file__).with_name("version_1_files")
_SEEDS = 2


def all_kinds(game_id):
    return {record_type.KIND for record_type in systems.record_types(game_id)}


def kinds_in(campaign):
    """In the state or the history. It leaves the campaign undone to its start."""
    records = [*campaign.records(), *campaign.entries(None, 1)]
    while change := campaign.undo():
        records += [edit.record for edit in change.edits]
    return {record.KIND for record in records}


def _portrait():
    image, buffer = QImage(8, 8, QImage.Format.Format_RGB32), QBuffer()
    image.fill(0x336699)
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())


def _sorcery_rarities(play, twins):
    play.roll(check_plan(play, twins[0], description="Pick the lock"), 12)
    play.roll(compete_plan(play.state, [SorceryEffort(who=who) for who in twins], ""), 9, 9)


def _enchanted_rarities(play, twins):
    play.roll(competition_plan(play.state, [EnchantedEffort(who=who) for who in twins]), 7, 7)


RARITIES = {"machines-and-sorcery": _sorcery_rarities, "enchanted-realms": _enchanted_rarities}
"""What random play seldom or never comes to."""


def _play(path, game_id, seed):
    with CampaignFile.create(path, game_id, systems.record_types) as campaign:
        play = Play(systems.game(game_id), campaign)
        run([play], seed, steps=None, eyes=[[]])
        if game_id in RARITIES:
            RARITIES[game_id](play, play.heroes("Castor", "Pollux"))
        play.do(edit_sheet, play.state.all(Combatant)[0].id, "portrait", campaign.add_image(_portrait()))
        kinds = kinds_in(campaign)
        while campaign.redo():
            pass
    return kinds


def _kinds_in_sample(game_id, scratch):
    copy = shutil.copy(FOLDER / f"{game_id}.tableside", scratch)
    with CampaignFile.open(copy, systems.record_types) as campaign:
        return kinds_in(campaign)


def regenerate(scratch, game_ids):
    """A game's sample is its first random play with its own kinds and all that no sample has yet."""
    FOLDER.mkdir(exist_ok=True)
    covered = {
        kind for id in systems.GAME_IDS if id not in game_ids for kind in _kinds_in_sample(id, scratch)
    }
    shared = set.intersection(*map(all_kinds, systems.GAME_IDS))
    for game_id in game_ids:
        wanted, tries = all_kinds(game_id) - (covered & shared), []
        for seed in range(_SEEDS):
            path = scratch / f"{game_id} {seed}.tableside"
            kinds = _play(path, game_id, seed)
            tries.append((len(wanted - kinds - shared), len(wanted - kinds), seed, path, kinds))
            if wanted <= kinds:
                break
        *_rank, path, kinds = min(tries)
        covered |= kinds
        run_sql(path, "VACUUM")
        shutil.copyfile(path, FOLDER / f"{game_id}.tableside")
        print(game_id, "lacks", sorted(wanted - kinds) or "nothing", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help="all of them, if none is named")
    named = parser.parse_args().games
    if unknown := set(named) - set(systems.GAME_IDS):
        parser.error(f"there is no game {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TABLESIDE_HOME"] = folder
        regenerate(Path(folder), named or systems.GAME_IDS)
