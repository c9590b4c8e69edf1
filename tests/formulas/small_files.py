"""Small game files to test with, and a table for each."""

from pathlib import Path

from tableside.paths import resource
from tableside.systems import FILE_IDS, GAME_SUFFIX
from tableside.systems.from_file.game import game_from
from tableside.table.dispatcher import demo_records
from tests.table.examples import in_memory

TOP = 'format = 1\nname = "Trial"\n'
ROLL = '[rolls.check]\ntotal = "d6"\noutcomes.yes = "total > 3"\noutcomes.no = {}\n'
UNSHIPPED = {path.stem: path for path in sorted(Path(__file__).with_name("games").glob(f"*{GAME_SUFFIX}"))}
SHIPPED = {id: resource(f"games/{id}{GAME_SUFFIX}") for id in FILE_IDS}


def text_of_game(id):
    return (SHIPPED | UNSHIPPED)[id].read_text(encoding="utf-8")


def table_for(text):
    """Returns the demo of a file. Where it has no figures, that has a Hero and a Foe."""
    game = game_from(text)
    return in_memory(game, demo_records(game))
