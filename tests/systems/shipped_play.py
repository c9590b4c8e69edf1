"""A demo of a game that ships as a file, played by lines."""

from tableside import systems
from tableside.table.dispatcher import demo_records
from tests.table.examples import in_memory


def demo(game_id):
    game = systems.game(game_id)
    return in_memory(game, demo_records(game))


def stands(report, name):
    """Returns someone's resistances, state and conditions from the report of a line."""
    one = report["people"][name]
    return *one["resistances"].values(), one["state"], *one["conditions"]
