"""All that a GM would once have written down is there a week later, in every game."""

import pytest

from tableside import systems
from tableside.exchange.export import export, find_evening
from tableside.exchange.export.recap import recap_at_once
from tableside.table.journal.evenings import evenings
from tableside.table.journal.notes import CampaignNotes
from tableside.table.preparation.random_tables.kept import RandomTable
from tableside.table.preparation.random_tables.rolling import problems_of
from tableside.table.stage.rewards import known_items
from tests.table import two_evenings


def record(play, number, players):
    evening = find_evening(play.state, play.table.ledger, number, players=players)
    return "".join(export(play.state, play.table.ledger, "markdown", players=players, evenings=[evening]))


@pytest.mark.parametrize("game", systems.ids())
def test_the_villain_and_the_notes_are_there_next_week(on_disk, game):
    play = on_disk(systems.game(game))
    fled = two_evenings.play_first(play)["people"]["Vex"]
    play.reopen()
    report = two_evenings.play_second(play)
    assert (fled["state"], report["people"]["Vex"]) == ("away", fled | {"state": "up"})
    assert "Turn back" in report["players"] and "The ritual: 2 of 6" in report["players"]
    assert [one.name for one in evenings(play.state)] == ["The drain", ""]
    assert play.state.one(CampaignNotes).text == "Vex owes the smugglers"
    first, second, own = record(play, 1, True), record(play, 2, True), record(play, 1, False)
    assert "a brass key" in first and "Bars the door" not in first and "Bars the door" in second
    assert "PREVIOUSLY" in second and "Stranger leaves the scene" in second
    for secret in ("Vex", "cursed ring", "Guards wake", "Weather", "by the drain", "cellar floods"):
        assert secret in own and secret not in first + second + report["players"]


def test_the_recap_tells_of_the_villain_and_the_belongings_of_what_the_players_know(play):
    two_evenings.play_first(play)
    play.say("bring back vex", "give ann use alias: Vex's glove")
    assert known_items(play.table.ledger) == {
        "a brass key": "a brass key",
        "a cursed ring": "",
        "Vex's glove": "Stranger's glove",
    }
    assert {"Stranger is wounded.", "Stranger leaves the scene."} <= {*recap_at_once(play.table).splitlines()}


def test_a_table_is_rolled_on_with_one_word_and_a_row_that_names_another_gets_advice(play):
    play.say("keep table Loot: Gold", "keep table Road: 1 Rain; 2 Roll on the Loot table")
    assert "Rain" in play.say("roll road 1")["did"]
    [advice] = problems_of(play.state, play.state.all(RandomTable)[-1])
    assert (advice.line, advice.blocks, "[Loot]" in advice.words) == (2, False, True)
