import pytest

from tableside import systems
from tests.table.play import Play

FERRY = (
    "add hero Tamsin",
    "sheet tamsin str 2 dex 9 itu 6 per 6 physical 18 skills: Knives 4, Climbing 4, Sailing 3",
    "add hero Ysolde",
    "sheet ysolde dex 5 itu 7 int 9 physical 12 skills: Sorcery 6, Spot Hidden 2, Fight 1",
    "add hero Pike",
    "sheet pike str 7 dex 3 physical 20",
    "add hero Brannock",
    "sheet brannock dex 2 itu 4 armour 1 physical 14 skills: Shield 4",
    'add 3 "Harbour thug"',
    "sheet thug 1 bonus 4",
    'add "Captain Vess" as Old ferryman',
    'add "Sniper" hidden',
)


@pytest.fixture
def ferry():
    """Returns a table of Machines and Sorcery that lines alone have set up."""
    play = Play(systems.game("machines-and-sorcery"))
    play.say(*FERRY)
    return play
