"""A long action that is worked out ahead of its saving."""

from contextlib import ExitStack
from functools import partial

import pytest

from tableside import systems
from tableside.storage import CampaignFile
from tableside.table.core import limits
from tableside.table.core.combatants import Combatant
from tableside.table.core.records import Change, Edit
from tableside.table.core.state import Refusal
from tableside.table.core.steps import finish
from tableside.table.core.timeline import Clock, Scene
from tableside.table.dispatcher import Table, demo_records
from tableside.table.people.lineup import JOINED, add_combatants
from tableside.table.preparation.importing import Character, import_in_steps, import_roster

PEOPLE = [
    Character("Dee", traits={"hero": True}),
    *[Character("Rat")] * 3,
    Character("Bat", remarks={"A: ": "b"}),
]
IMPORT = partial(import_in_steps, characters=PEOPLE, update=True, foes="both")


@pytest.fixture
def new_table(tmp_path):
    with ExitStack() as held:

        def new_table(name, game_id=systems.GAME_IDS[0]):
            game = systems.game(game_id)
            made = CampaignFile.create(tmp_path / name, game, demo_records(game))
            return Table(game, held.enter_context(made))

        yield new_table


def saved(table):
    """What a copy of the file holds when it is opened."""
    path = table.ledger.path.with_suffix(".copy")
    table.ledger.save_copy(path)
    with CampaignFile.open(path, systems.find) as copy:
        held = Table(table.state.game, copy).state.records(), copy.entries(None, 100), copy.undo_name()
    path.unlink()
    return held


@pytest.mark.parametrize("game_id", systems.GAME_IDS)
def test_it_is_the_same_one_step_as_doing_it_at_once(new_table, game_id):
    ahead, at_once = new_table("ahead", game_id), new_table("at once", game_id)
    before = saved(ahead)
    do = finish(ahead.prepare(IMPORT))
    assert saved(ahead) == before and ahead.state.records() == before[0]
    assert do() == at_once.do(import_roster, PEOPLE)
    assert saved(ahead) == saved(at_once) != before
    ahead.undo()
    assert saved(ahead) == before


def test_it_is_worked_out_again_if_the_table_has_moved_on(new_table):
    ahead, at_once = new_table("ahead"), new_table("at once")
    do = finish(ahead.prepare(IMPORT))
    for table in (ahead, at_once):
        table.do(add_combatants, "Rat", 2)
    assert do() == at_once.do(import_roster, PEOPLE)
    assert saved(ahead) == saved(at_once)


def test_it_can_be_dropped_at_any_pause(new_table):
    table = new_table("dropped")
    before = saved(table)
    for _pause in table.prepare(IMPORT):
        assert table.state.records() == before[0] and table.ledger.undo_name() is None
    table.do(add_combatants, "Owl")
    assert "Rat" not in {one.name for one in saved(table)[0] if isinstance(one, Combatant)}


def test_a_prepared_change_never_takes_the_place_of_a_later_step(new_table):
    campaign = new_table("steps").ledger
    first, second = (Change(JOINED(who="Ann"), (Edit(None, one),)) for one in (Clock(seconds=1), Scene()))
    finish(campaign.prepare(second))
    campaign.commit(first)
    campaign.commit(second)
    finish(campaign.prepare(first))
    assert campaign.undo() == second.backwards()
    campaign.commit(first)
    assert [campaign.undo(), campaign.undo(), campaign.undo()] == [first.backwards()] * 2 + [None]


def test_what_the_file_would_refuse_is_refused_ahead(new_table):
    table = new_table("refused")
    long_named = [Character("x" * (limits.MOST_CHARACTERS + 1))]
    with pytest.raises(Refusal, match="longer than"):
        finish(table.prepare(partial(IMPORT, characters=long_named)))
    assert table.ledger.undo_name() is None
