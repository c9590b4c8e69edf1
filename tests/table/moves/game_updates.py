"""Updates of a campaign's game file."""

import pytest

from tableside import systems
from tableside.systems.from_file.updating import update_game
from tableside.table.core.state import Refusal

_OURS = "\n# Added in play\n"


def _as_shipped(side):
    return side.state.game.text.partition(_OURS)[0]


def the_game_gains_a_resistance_and_loses_it(side):
    if side.state.game.stored_as != systems.EMBEDDED:
        with pytest.raises(Refusal, match="built in"):
            side.play.do(update_game, "")
        return
    text = _as_shipped(side)
    side.public(update_game, f"{text}{_OURS}[resistances.grit]\ndefault = {side.open.randrange(3, 9)}\n")
    side.public(update_game, text)


def the_game_gains_a_field_that_only_the_gm_sees(side):
    if side.state.game.stored_as == systems.EMBEDDED:
        side.secret(update_game, f"{_as_shipped(side)}{_OURS}[texts.plot_{side.private.randrange(3)}]\n")


PUBLIC = [the_game_gains_a_resistance_and_loses_it]
SECRET = [the_game_gains_a_field_that_only_the_gm_sees]
