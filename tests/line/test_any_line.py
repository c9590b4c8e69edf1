"""Whatever is typed, in any game, a line is carried out as one step of undo or refused with a reason."""

from random import Random

import pytest

from tableside import systems
from tableside.storage import CampaignFile
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import Refusal
from tableside.table.dispatcher import demo_records
from tableside.table.line.reading import commands
from tableside.table.line.scanning import control_terms
from tableside.table.line.vocabulary import phrases
from tests.games import WITH_ONE_FILE
from tests.table.play import Play

NUMBERS = ["1", "2", "3", "6", "12", "20", "0", "+2", "-1", "=9", "2d6", "d20", "1d0", "999999999", "23:50"]
GRAMMAR = [
    "vs",
    "party",
    "reacts",
    "acts",
    "to",
    "is",
    "not",
    "for",
    "as",
    "secret",
    "hidden",
    "pass",
    "without",
]
NOISE = ['"', '""', ":", ": Text", "é", "吸血鬼", "\x00", "{who}", "²", "٣", "-", "="]


def random_line(play, rng):
    state = play.state
    people = [rng.choice(state.all(Combatant)) for _ in range(2)] if state.all(Combatant) else []
    kind, names = rng.choice(state.game.rolls), [one.label for one in people] or ["party"]
    choices = kind.proposed(state, [one.id for one in people[:1]])
    controls = (*kind.controls(state, choices), *kind.side_controls(state, choices, people[:1]))
    own = [term.label for term in control_terms(controls)] or NUMBERS
    pools = [
        own,
        own,
        own,
        NUMBERS,
        NUMBERS,
        names,
        GRAMMAR,
        [f"vs {names[-1]}"],
        *[NOISE] * (rng.random() < 0.1),
    ]
    heads = [
        [rng.choice(phrases(rng.choice(commands(state))[0]))],
        [names[0], *phrases(kind.words)[:1]],
        [names[0], rng.choice(["", "reacts"])],
        [rng.choice(["correct", "rule", ""])],
    ]
    return " ".join([*rng.choice(heads), *(rng.choice(rng.choice(pools)) for _ in range(rng.randrange(4)))])


def play_at_random(game_id, seed, count, path):
    """Returns how many lines were carried out."""
    game, rng, played = systems.game(game_id), Random(seed), 0
    with CampaignFile.create(path, game, demo_records(game)) as campaign:
        play = Play(game, campaign)
        for _ in range(count):
            line, before = random_line(play, rng), play.state
            try:
                assert play.say(line)["did"], line
                played += 1
            except Refusal as refusal:
                assert str(refusal) and "cannot be saved:" not in str(refusal), line
                assert play.state is before, line
            except Exception as error:
                error.add_note(f"The line was {line!r}")
                raise
        assert campaign.trouble == ""
    return played


@pytest.mark.parametrize("game_id", WITH_ONE_FILE)
def test_a_random_line_is_played_or_refused(game_id, tmp_path):
    assert play_at_random(game_id, 0, 300, tmp_path / "lines.tableside") > 30
