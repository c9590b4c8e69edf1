"""Random lines, full of canaries. This GM never keeps a held text as typed."""

from contextlib import suppress
from random import Random

import pytest

from tableside.table.core.state import Refusal
from tests.games import EVERY_GAME
from tests.secrets.canaries import CAST, NUMBER, SCALE, Canaries

LINES = 150
SHARED = (
    *["{anyone} 2d6: Looks at {name}", "{hero} 2d6 secret: {fresh}", "zqhidden 2d6: {fresh}"] * 2,
    *("{anyone} 2d6 dice only: {fresh}", "correct {anyone}", "correct earlier 2 {anyone}", "correct 3"),
    *("correct: Mutters of {name}", "rule success: {name} laughs", "rule failure", "open chain"),
    *("scene: Where {name} lives", "show: Beware of {name}", "event public: {name} lands", "event: {fresh}"),
    *('{anyone} is "marked by {name}"', '{anyone} is "{fresh}" secret', "note: {fresh}"),
    *("house rule curtain title: {name} waits", "alias zqhidden as Shade", "copy zqtrue 1", "hide zqtrue 2"),
    *("reveal zqtrue 2", "remove zqtrue 2", "away wynn", "here wynn", "call {anyone}", "initiative"),
    *("fight", "end fight", "open combat", "unannounced combat", "clock +10 min", "{anyone} reacts"),
    *["next", "", "undo", "undo", "redo", "reveal", "live", "live", "release 2", "withhold 1"] * 2,
    *("frozen", "curtain", "withhold", "release"),
)
HARM = ("damage {anyone} 2", "damage {hero} {number} secret", "heal {hero} 3", "damage zqhidden 2: {fresh}")
OWN = {
    "machines-and-sorcery": (
        *HARM,
        *("{hero} dex vs {number} hidden", "{hero} dex +{number} secret modifier", "party dex: Seeks {name}"),
        *(
            "{anyone} attacks {anyone} 20",
            "zqhidden attacks {hero} 20: {fresh}",
            "{hero} str vs {anyone} str",
        ),
        *("hit 2 part {name}", "hit very", "tactical: held by {name}", "narrate {hero}: {name} flees"),
        *("zqhidden attacks {hero} mental 20", "effect redirect {anyone}", "{anyone} reacts intercept 20"),
        *("{anyone} ripostes 20", 'hit 2 tactical "held by {name}"', "effect intercept weaken"),
    ),
    "mechwarrior": (
        *HARM,
        *("{hero} stealth vs {number} hidden", "{hero} stealth +{number} secret modifier"),
        *("{anyone} stealth vs party perception", "{hero} stealth vs {anyone} perception: Avoids {name}"),
        *("{hero} perception behind: {fresh}", "{anyone} search quick: For {name}"),
        *("party zqhidden perception +{number} secret modifier", "{anyone} later margin 1: {fresh}"),
    ),
    "samsara": (
        *("{hero} vs {anyone} duel", "zqhidden vs {hero}: {fresh}", "{hero} simple vs {number} hidden"),
        *(
            "{hero} +{number} secret modifier vs {anyone}",
            "goal {hero}: Catch {name}",
            "goal zqtrue 1: {fresh}",
        ),
        *("shed", "take checks", "end contest", "give up {anyone}", "ignore ilka 1", "sphere social"),
        "{hero} +{number} once secret modifier vs {anyone}",
    ),
    "enchanted-realms": (
        *HARM,
        *("{anyone} check: {fresh}", "{hero} check vs {number}", "{hero} vs {anyone}: {fresh}"),
        *("{hero} check verdict only: Follows {name}", "party save tremor", "wait anyway", "done"),
        *("give up", "party save public {hero} adv +{number} secret modifier"),
    ),
}


def lines_from_file(game):
    """Returns lines for each roll that a game file declares, and for what can be done afterwards."""
    lines = [*HARM, *(f"{{anyone}} {one.title}" for one in game.description.afterwards.values())]
    for kind in game.kinds.values():
        spec = kind.mechanic.spec
        named = spec.verb or spec.title
        rest = " {anyone}" if spec.victim else " vs {anyone}" * (kind.way == "opposed")
        who = "party zqhidden" if kind.shape == "group" else "{anyone}"
        lines += [f"{who} {named}{rest}{end}" for end in ("", ": Near {name}", " secret: {fresh}")]
        lines += [f"zqhidden {named}{rest}: {{fresh}}", f"ask {{hero}} {named}{rest}"]
        lines += [f"{{hero}} {named}{rest} +{{number}} secret modifier"]
        lines += [f"{{hero}} {named} vs {{number}} hidden"] * (not rest)
    return [*lines, *["3", "skip"] * 2]


def play_at_random(play, seed):
    """Returns how many lines were carried out."""
    rng, canaries, done = Random(seed), Canaries(play.table), 0
    heroes = [name.lower() for name in ("Wynn", *(one.name for one in play.view.party[:2]))]
    game = play.state.game
    own = OWN.get(game.id) or lines_from_file(game)
    for _line in range(LINES):
        line = rng.choice(rng.choice((SHARED, SHARED, own)))
        while "{anyone}" in line:
            line = line.replace("{anyone}", rng.choice([*heroes, "zqhidden", "zqtrue 1", "zqtrue 2"]), 1)
        name = rng.choice(["Zqhidden", "Zqtrue", "zqtrues", "ZQHIDDEN"])
        line = line.format(hero=rng.choice(heroes), name=name, fresh=canaries.fresh(), number=NUMBER)
        start, colon, text = line.partition(":")
        with suppress(Refusal):
            play.say(f"{start} {rng.choice(['use alias', 'leave out'])}{colon}{text}" if line else "")
            done += 1
        try:
            canaries.check()
        except AssertionError as error:
            error.add_note(f"{canaries.leaks} after the line: {line}")
            raise
    canaries.check(play.exports["markdown"], play.exports["csv"])
    return done


@pytest.mark.parametrize("game", EVERY_GAME)
@pytest.mark.parametrize("seed", range(SCALE))
def test_no_canary_reaches_the_players(demo, game, seed):
    assert play_at_random(demo(*CAST, game=game), f"{game} {seed}") > LINES / 3
