"""Undoing all the way back and redoing all the way forward, over random play in a real file."""

from functools import partial

import pytest

from tableside import systems
from tableside.storage import CampaignFile
from tests.games import WITH_ONE_FILE
from tests.table.play import Play
from tests.table.twins import run


def undoable(play):
    records = [record for record in play.state.records() if record.UNDOABLE]
    return records, play.table.ledger.entries(None, 9999)


@pytest.mark.parametrize("game_id", WITH_ONE_FILE)
@pytest.mark.parametrize("seed", range(2))
def test_undo_and_redo_pass_through_the_states_that_were_played(path, game_id, seed):
    campaign = CampaignFile.create(path, systems.game(game_id))
    play = Play(systems.game(game_id), campaign, lambda: CampaignFile.open(path, systems.find))
    states, act = {0: undoable(play)}, play.do_choosing

    def place():
        return play.table.ledger._store.head.position

    def act_and_remember(*args, **kwargs):
        change = act(*args, **kwargs)
        states[place()] = undoable(play)
        return change

    play.do_choosing = act_and_remember
    play.do = partial(act_and_remember, None)
    try:
        run([play], seed, 10, eyes=[[]])
        while play.table.redo():
            pass
        end = undoable(play), play.seen
        assert place() > 10
        while play.table.undo():
            assert undoable(play) == states[place()]
        assert place() == 0
        play.reopen()
        while play.table.redo():
            assert undoable(play) == states[place()]
        assert (undoable(play), play.seen) == end
        stored = play.state.records()
        play.reopen()
        assert (undoable(play), play.seen) == end
        assert play.state.records() == stored
    finally:
        play.table.ledger.close()
