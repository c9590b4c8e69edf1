from functools import cache

import pytest

from tableside import systems
from tableside.storage import CampaignFile
from tableside.table.dispatcher import demo_records
from tests.games import WITH_TWO_FILES
from tests.table.examples import in_memory
from tests.table.play import Play

_demo_records = cache(demo_records)


@pytest.fixture
def demo(tmp_path):
    """Starts a game's demo, in memory or in a real campaign file, and plays any lines in it."""
    opened = []

    def start(*lines, game="machines-and-sorcery", on_file=False):
        path, game = tmp_path / f"{len(opened)}.tableside", systems.game(game)
        if on_file:
            ledger = CampaignFile.create(path, game, _demo_records(game))
            opened.append(play := Play(game, ledger, lambda: CampaignFile.open(path, systems.find)))
        else:
            play = in_memory(game, _demo_records(game))
        if lines:
            play.say(*lines)
        return play

    yield start
    for each in opened:
        each.table.ledger.close()


@pytest.fixture(params=WITH_TWO_FILES)
def any_demo(demo, request):
    """Gives each game's demo in turn, with one more hero, called Wynn."""
    return demo("add hero Wynn", game=request.param, on_file=bool(request.node.get_closest_marker("on_file")))
