"""A roster gives a resistance that counts up by what is marked."""

from tableside.exchange.roster.writing import roster
from tableside.table.preparation.importing import import_roster
from tests.exchange.test_roster_round_trip import characters
from tests.table.play import Play
from tests.table.small_games import STRESS, small_game


def test_two_of_nine_is_two_marked_on_the_way_in_and_out():
    play = Play(small_game(tracks=(STRESS,)))
    play.do(import_roster, characters(play.state, "Name,Player,Stress\nMara,Jo,2/9\n"))
    assert play.say("damage mara 1")["people"]["Mara"]["resistances"] == {"stress": 3}
    assert [one.lost for one in characters(play.state, roster(play.state))] == [{"stress": 3}]
