"""SAMSARA's campaign of release 1 plays on from where it was left."""

import pytest

from tableside import systems
from tableside.systems.samsara.contest import actors
from tableside.systems.samsara.records import Contest
from tableside.table.core.combatants import Combatant
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tableside.table.people import lineup
from tableside.table.people.chains import Link
from tableside.table.rolls import saved_checks
from tableside.table.rolls.correction_form import correct
from tableside.table.rolls.logged import roll_of
from tableside.table.rolls.telling import result_of
from tableside.table.rolls.values import Answer
from tests.released.samples import open_sample
from tests.table.play import Play


@pytest.fixture
def play(tmp_path):
    with open_sample("samsara", tmp_path) as campaign:
        yield Play(systems.game("samsara"), campaign)


def named(play, name):
    return next(one.id for one in play.state.all(Combatant) if one.name == name)


def rolls(play):
    return [one for one in play.table.ledger.entries(None, 9999) if one.procedure == "samsara.roll"]


def checks(play):
    return [actors.checks_of(play.state, who).held for who in play.state.all(Contest)[0].actors]


def test_every_roll_reads_back_with_the_words_that_it_has(play):
    kinds = {kind.id: kind for kind in play.state.game.rolls}
    for entry in rolls(play):
        roll = roll_of(play.state, entry)
        again = result_of(play.state, kinds[roll.choices.kind], roll)
        rows = tuple(row.but(critical=False) for row in again.rolls)  # Release 1 did not mark that.
        assert (again.title, rows, again.notes) == (
            entry.result.title,
            entry.result.rolls,
            entry.result.notes,
        )


@pytest.mark.parametrize("left", [True, False])
def test_a_corrected_die_keeps_its_bonus_and_target(play, left):
    play.do(set_house_rule, "resisting_checks_count", False)
    if left:
        play.do(lineup.remove_combatants, [one.id for one in play.state.all(Combatant)])
    for entry in rolls(play):
        if (row := entry.result.rolls[0]).dice:
            play.do(correct, entry.id, {"dice": str(row.dice[0].face % 12 + 1)})
            (after,) = play.entry(entry.id).result.rolls
            assert (after.who, after.bonus, after.target) == (row.who, row.bonus, row.target)
            play.table.undo()


def test_its_duel_goes_on_to_its_end(play):
    assert checks(play) == [1, 1]
    play.say("shed")
    assert checks(play) == [0, 0]
    play.say("1")
    assert (say(play.last.result.title), checks(play)) == ("Reeve Oskarn against Ilka", [0, 3])
    play.do(correct, rolls(play)[0].id, {"dice": "12"})
    assert checks(play) == [0, 5]
    assert [say(meter.value) for meter in play.view.cards[0].meters] == ["0 / 17", "5"]
    play.say("give up reeve")
    assert play.state.all(Contest) == ()


def test_its_chain_takes_another_link(play):
    last = play.state.all(Link)[-1]
    (simple,) = (kind for kind in play.state.game.rolls if kind.reacts)
    choices = simple.proposed(play.state, [named(play, "Bram")]).but(
        link=Answer(chain=last.owner, parent=last.id)
    )
    entry = play.roll(play.plan(simple.answering(play.state, choices)), 12)
    assert (say(entry.result.title), entry.parent) == ("Bram against Toll guards", last.entry)


@pytest.mark.parametrize(
    ("name", "total", "visibility", "terms"),
    [
        ("The flooded culvert", 3, "verdict_only", [("mental", "wound_levels", True, "checks", False)]),
        ("The ferryman's price", 7, "gm_only", []),
        ("Plain wall", 9, None, []),
    ],
)
def test_each_saved_check_is_rolled(play, name, total, visibility, terms):
    choices = saved_checks.choices_of(
        play.state, saved_checks.named(play.state, name), [named(play, "Tovin")]
    )
    assert (play.roll(play.plan(choices), 9).result.rolls[0].total, choices.visibility) == (total, visibility)
    begun = play.state.all(Contest)[1:]
    assert [(one.sphere, one.variation, one.dueling, one.narration, one.severe) for one in begun] == terms
