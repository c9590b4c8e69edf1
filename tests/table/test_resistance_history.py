import pytest

from tableside import systems
from tableside.table.charts.latest_chart import LatestChart
from tableside.table.charts.resistance_chart import bar_names
from tableside.table.core.combatants import Combatant
from tableside.table.people import lineup, resistances
from tableside.table.rolls.correction_form import correct
from tableside.table.time import turns
from tests.games import EVERY_GAME
from tests.table.play import Play
from tests.table.twins import run


def lines(latest):
    chart = latest.chart
    return {
        row.name: [(point.step, point.label.split(" ")[0]) for point in row.lines[chart.columns[0]]]
        for row in chart.rows.values()
    }


@pytest.fixture
def fight(play):
    people = play.add("Ann", hero=True, physical=20), play.add("Thug", physical=10)
    play.fight()
    latest = LatestChart(play.state, play.table.ledger)
    play.table.listeners.append(lambda change: latest.follow(play.state, change))
    return latest, *people


def test_it_follows_damage_rounds_and_undo(play, fight):
    latest, ann, thug = fight
    play.hurt(ann, 3, secret=True)
    play.next(2)
    play.hurt(thug, 4)
    assert lines(latest) == {"Ann": [(0, "20"), (1, "17")], "Thug": [(0, "10"), (2, "6")]}
    assert latest.chart.rounds == [(1, 1), (2, 2)]
    play.table.undo()
    assert lines(latest)["Thug"] == [(0, "10")]


def test_a_correction_redraws_the_line_from_its_entry(play, fight):
    latest, ann, thug = fight
    typo = play.hurt(ann, 15)
    play.hurt(ann, 2)
    play.do(correct, typo, {"amount": "5"})
    assert lines(latest)["Ann"] == [(0, "20"), (1, "15"), (2, "13")]
    play.do(correct, typo, {"who": thug})
    assert lines(latest) == {"Ann": [(0, "20"), (1, "20"), (2, "18")], "Thug": [(0, "10"), (1, "5")]}
    assert lines(LatestChart(play.state, play.table.ledger)) == lines(latest)


def test_a_fight_stays_until_something_changes_and_keeps_those_who_left(play, fight):
    latest, ann, thug = fight
    play.hurt(thug, 4)
    play.do(lineup.remove_combatants, [thug])
    play.do(turns.end_fight)
    assert (latest.is_over, lines(latest)["Thug"]) == (True, [(0, "10"), (1, "6"), (2, "")])
    play.hurt(ann, 1)
    assert (latest.is_over, lines(latest)) == (False, {"Ann": [(0, "20"), (1, "19")]})


def test_an_action_notes_only_those_whom_it_changed(play):
    thugs = play.add("Thug", 50)
    play.fight()
    assert play.last.snapshots == ()
    (snapshot,) = play.entry(play.hurt(thugs[7], 1)).snapshots
    assert ([reading.who for reading in snapshot.readings], snapshot.public) == ([thugs[7]], None)


@pytest.mark.parametrize("game_id", EVERY_GAME)
def test_in_any_play_each_line_ends_at_the_true_value(game_id):
    play = Play(systems.game(game_id))

    def check(play):
        rows = LatestChart(play.state, play.table.ledger)._now.rows
        for one in play.state.all(Combatant):
            if not one.away:
                ends = [rows[one.id].lines[name][-1].fill for name in bar_names(play.state.game)]
                assert ends == [bar.fill for bar in resistances.bars(play.state, one)]

    run([play], 2, 8, [[check]])
    assert any(entry.snapshots for entry in play.table.ledger.entries(None, None))
