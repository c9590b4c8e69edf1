import pytest

from tableside import systems
from tableside.storage import CampaignFile
from tests.table.play import Play


@pytest.fixture
def on_disk(tmp_path):
    """Starts a game in a real campaign file."""
    opened = []

    def start(game):
        path = tmp_path / f"{len(opened)}.tableside"
        ledger = CampaignFile.create(path, game)
        opened.append(Play(game, ledger, lambda: CampaignFile.open(path, {game.stored_as: game}.get)))
        return opened[-1]

    yield start
    for each in opened:
        each.table.ledger.close()


@pytest.fixture
def play(on_disk):
    return on_disk(systems.game("machines-and-sorcery"))
