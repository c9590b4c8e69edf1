"""A game's demo with no window, and what its tests read of it."""

from tableside import systems
from tableside.exchange.export import export
from tableside.table.core.messages import say
from tableside.table.dispatcher import demo_records
from tests.table.examples import in_memory


def demo_of(game_id):
    game = systems.game(game_id)
    return in_memory(game, demo_records(game))


def gm_export(play):
    return "".join(export(play.state, play.table.ledger, "markdown", players=False))


def rows_of(story):
    """Returns each row of a card on the players' screen: its depth, who, what and the verdict."""
    return [(one.depth, say(one.line.who), say(one.words), say(one.line.verdict)) for one in story.steps]
