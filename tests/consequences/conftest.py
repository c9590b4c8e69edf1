import pytest

from tableside import systems
from tableside.storage import CampaignFile
from tests.consequences.skirmish import Skirmish, game


@pytest.fixture
def play(tmp_path):
    """Gives a campaign of the small game in a real file, with two heroes and two foes."""
    path = tmp_path / "skirmish.tableside"
    play = Skirmish(game(), CampaignFile.create(path, game()), lambda: CampaignFile.open(path, systems.find))
    play.cast()
    yield play
    play.table.ledger.close()
