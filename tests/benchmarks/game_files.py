"""The odds of games from files, from cold caches, and the costliest file within the limits. Milliseconds."""

import gc
from contextlib import suppress
from itertools import count, product
from statistics import median
from time import perf_counter

from tableside.dice import odds as dice_odds
from tableside.systems.from_file.examples import check_game
from tableside.systems.from_file.game import game_from
from tableside.systems.from_file.rolls.choices import field_of
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import Refusal
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.rolling import plan_of
from tests.formulas.small_files import ROLL, SHIPPED, TOP, table_for, text_of_game

_FRESH = count()
_TOO_COSTLY = (("100d6", "highest(p, 20)"), ("12d10", "count(p, highest(p))"), ("d1000", "p * d100 * d6"))


def _timed(work, *arguments):
    gc.collect()
    started = perf_counter()
    work(*arguments)
    return (perf_counter() - started) * 1000


def _cold_state(text):
    """Returns the demo of a game that has worked nothing out yet. The comment makes it another file."""
    dice_odds._cost.cache_clear()
    return table_for(f"{text}\n# {next(_FRESH)}").state


def _largest_values(choice):
    """Returns the values of a choice that can make for the most dice."""
    if choice.kind == "dice":
        return ("d20", "12d6")
    if choice.kind == "option":
        return dict.fromkeys(list(choice.options)[:: max(len(choice.options) - 1, 1)])
    return (0, min(choice.max, 12)) if choice.kind in ("number", "modifier") else ()


def _cases(game):
    """Yields each kind of roll with each mixture of those values."""
    for kind in game.kinds.values():
        tried = {field_of(one): _largest_values(one) for one in kind.mechanic.choices.of_a_side}
        tried = {key: values for key, values in tried.items() if values}
        yield from ((kind.id, dict(zip(tried, values, strict=True))) for values in product(*tried.values()))


def _choices(state, id, values):
    kind, people = kind_of(state, id), [one.id for one in state.all(Combatant)]
    choices = kind.proposed(state, people[: {"one": 1, "rivals": 2, "group": 5}[kind.shape]])
    victims = tuple(people[-1:]) * (kind.mechanic.spec.victim and kind.shape == "one")
    return choices.but(sides=tuple(side.but(**values) for side in choices.sides), victims=victims, owed="-")


def _forecast(text, id="check", values=None):
    state = _cold_state(text)
    return _timed(plan_of, state, _choices(state, id, values or {}))


def slowest_forecasts(times):
    """Returns for each shipped game how long the whole plan of its slowest roll takes, and the median."""
    found = {}
    for game in SHIPPED:
        text, taken = text_of_game(game), []
        for id, values in _cases(game_from(text)):
            with suppress(Refusal):
                taken.append(median(_forecast(text, id, values) for _ in range(times)))
        found[game] = max(taken), median(taken)
    return found


def largest_file():
    """Returns a file with the most formulas, each needed by all the rest, and the costliest examples."""
    derived = "".join(f'd_{at} = "d_{at - 1}{"+a*a/a" * 45}"\n' for at in range(1, 50))
    scores = "".join(f"s_{at} = {{}}\n" for at in range(15))
    entries = ", ".join(f'e_{at} = {{ default = "a" }}' for at in range(100))
    lists = "".join(f"l_{at}.entries = {{ {entries} }}\n" for at in range(6))
    roll = (
        'pools.p = "8d6"\ntotal = "count(p, highest(p)) + d_49"\noutcomes.yes = "total > 3"\noutcomes.no = {}'
    )
    rolls = "".join(f"[rolls.r_{at}]\n{roll}\n" for at in range(11))
    sheet = ", ".join(f"e_{at} = 1" for at in range(100))
    figures = "".join(f"f_{at}.sheet.l_0 = {{ {sheet} }}\n" for at in range(100))
    cast = ", ".join(f'"f_{at}"' for at in range(12))
    examples = "".join(f'[[examples]]\nroll = "r_{at % 11}"\nchances.yes = 1\n' for at in range(50))
    return (
        f'{TOP}[scores]\na.default = 1\n{scores}[derived]\nd_0 = "a"\n{derived}[lists]\n{lists}'
        f'[resistances.hp]\ndefault = "d_49"\n{ROLL}{rolls}[figures]\n{figures}'
        f'[demo]\nscene = "Crowd"\ncast = [{cast}]\n{examples}'
    )


def _check(text):
    with suppress(ValueError):
        check_game(game_from(text))


def at_the_limits():
    plain, largest = _forecast(TOP + ROLL), largest_file()
    costly = (
        f'{TOP}[rolls.check]\npools.p = "{pool}"\noutcomes.yes = "{total} > 3"\noutcomes.no = {{}}'
        for pool, total in _TOO_COSTLY
    )
    return {
        "forecast": plain,
        "refusing": max(map(_forecast, costly)),
        "shipped": _timed(_check, text_of_game("fifth-edition")),
        "largest": _timed(_check, largest),
        "roll": _timed(table_for(largest).say, '"F 1" check'),
    }
