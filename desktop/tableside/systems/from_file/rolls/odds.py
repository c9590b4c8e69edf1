"""The exact odds of a roll of a game file, and how the GM is told of them."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from math import prod

from tableside.dice import format_chance
from tableside.formulas import Budget, Scope, TooCostly
from tableside.i18n import _
from tableside.systems.from_file.rolls.judging import Judging
from tableside.systems.from_file.rolls.mechanic import TARGET, TOTAL, Inputs, Mechanic
from tableside.table import for_games as table

_MOST_TARGETS, _MOST_NAMED, _MOST_UNLIKE, _MOST_TOTALS = 45, 12, 24, 120
_STEPS_FOR_A_PLOT, _STEPS_FOR_A_RIVAL = 40_000, 700_000


@lru_cache(maxsize=512)
def _falls(mechanic: Mechanic, inputs: Inputs) -> Mapping[tuple[int, int], Fraction] | None:
    """Returns the chance of each outcome's place with each total of the first pool, unless too costly."""
    first = next((name for name in mechanic.procedure.pools if name in mechanic.procedure.summed), "")
    try:
        return mechanic.odds(inputs, lambda scope: (mechanic.place(scope), scope.get(first, 0)), Budget())
    except TooCostly:
        return None


@lru_cache(maxsize=64)
def _of_a_group(mechanic: Mechanic, sides: tuple[Inputs, ...]) -> Mapping[Inputs, Mapping[int, Fraction]]:
    """Returns the chance of each outcome's place for each side, unless all together are too costly."""
    budget = Budget()
    try:
        return {inputs: mechanic.odds(inputs, mechanic.place, budget) for inputs in sides}
    except TooCostly:
        return {}


@lru_cache(maxsize=64)
def _standings(mechanic: Mechanic, inputs: Inputs) -> Mapping[tuple[int, ...], Fraction] | None:
    try:
        return mechanic.odds(inputs, mechanic.standing, Budget(_STEPS_FOR_A_RIVAL))
    except TooCostly:
        return None


@lru_cache(maxsize=64)
def _totals(mechanic: Mechanic, inputs: Inputs) -> Mapping[int, Fraction] | None:
    try:
        return mechanic.odds(inputs, lambda scope: int(scope[TOTAL]), Budget())
    except TooCostly:
        return None


@lru_cache(maxsize=64)
def _by_target(mechanic: Mechanic, inputs: Inputs) -> tuple[int, tuple[float, ...]] | None:
    """Returns the first target of a plot and the chance at each, if there are few enough."""
    chosen, budget = mechanic.choices.target, Budget(_STEPS_FOR_A_PLOT)
    assert chosen

    def passes(scope: Scope) -> bool:
        return mechanic.outcomes[mechanic.place(scope)].passes

    try:
        totals = mechanic.odds(inputs, lambda scope: int(scope[TOTAL]), budget)
        targets = range(max(min(totals) - 1, chosen.min), min(max(totals) + 1, chosen.max) + 1)
        if not 0 < len(targets) <= _MOST_TARGETS:
            return None
        each = (mechanic.odds((*inputs, (chosen.id, target)), passes, budget) for target in targets)
        return targets[0], tuple(float(one.get(True, 0)) for one in each)
    except TooCostly:
        return None


@lru_cache(maxsize=64)
def _against(
    mechanic: Mechanic, inputs: Inputs, totals: tuple[tuple[int, Fraction], ...]
) -> list[Fraction] | None:
    odds, budget = [Fraction()] * len(mechanic.outcomes), Budget(_STEPS_FOR_A_RIVAL)
    try:
        for total, part in totals:
            for place, chance in mechanic.odds((*inputs, (TARGET, total)), mechanic.place, budget).items():
                odds[place] += part * chance
    except TooCostly:
        return None
    return odds


def own_odds(judging: Judging, index: int) -> list[Fraction] | None:
    """Returns the chance of each outcome of one side, the worst first, or None if that is too costly."""
    mechanic, played = judging.mechanic, judging.played[index]
    if played.is_complete:
        return [Fraction(one == mechanic.outcome(played)) for one in mechanic.outcomes]
    if judging.sides[1:]:
        found = _of_a_group(mechanic, judging.unlike_sides).get(judging.inputs(index))
        return [found.get(place, Fraction()) for place in range(len(mechanic.outcomes))] if found else None
    if (falls := _falls(mechanic, judging.inputs(index))) is None:
        return None
    odds = [Fraction()] * len(mechanic.outcomes)
    for (place, _total), chance in falls.items():
        odds[place] += chance
    return odds


def _standings_of(judging: Judging, index: int) -> Mapping[tuple[int, ...], Fraction] | None:
    if (played := judging.played[index]).is_complete:
        return {judging.mechanic.standing(played.scope): Fraction(1)}
    return _standings(judging.mechanic, judging.inputs(index))


def rivals_odds(judging: Judging) -> list[Fraction] | None:
    """Returns the chance of each of the first side's outcomes, or else that it loses, ties and wins."""
    mechanic, rival = judging.mechanic, _standings_of(judging, 1)
    if rival is None:
        return None
    if not judging.compares and not judging.played[0].is_complete:
        return _against(mechanic, judging.inputs(0), tuple((total, part) for (total,), part in rival.items()))
    odds = defaultdict[int, Fraction](Fraction)
    if not judging.compares:
        for (total,), part in rival.items():
            odds[mechanic.place(judging.play(0, total).scope)] += part
        return [odds[place] for place in range(len(mechanic.outcomes))]
    if (own := _standings_of(judging, 0)) is None:
        return None
    below = Fraction()
    for standing in sorted({*own, *rival}):
        chance, equal = own.get(standing, Fraction()), rival.get(standing, Fraction())
        odds[1] += chance * below
        odds[judging.beats(standing, standing)] += chance * equal
        below += equal
    return [1 - odds[0] - odds[1], odds[0], odds[1]]


def _passing(outcomes: Sequence[table.Outcome], odds: Sequence[Fraction]) -> Fraction:
    return sum((part for one, part in zip(outcomes, odds, strict=True) if one.passes), Fraction())


def _bars(caption: str, labels: Sequence[str], odds: Sequence[Fraction]) -> table.Plot:
    names = tuple(f"{label} · {format_chance(part)}" for label, part in zip(labels, odds, strict=True))
    return table.Plot(caption, 0, tuple(map(float, odds)), names=names, top=float(max(odds)) or 1.0)


def _needs(judging: Judging) -> str:
    """Says what the dice must show, if they are one pool of which more, or less, is always better."""
    mechanic, played = judging.mechanic, judging.played[0]
    falls = None if played.is_complete else _falls(mechanic, judging.inputs(0))
    if not falls or len(played.pools) != 1 or not mechanic.procedure.summed >= played.pools.keys():
        return ""
    passing, failing = (
        {total for place, total in falls if mechanic.outcomes[place].passes == side} for side in (True, False)
    )
    if not (passing and failing):
        return _("any roll succeeds") if passing else _("no roll succeeds")
    if min(passing) > max(failing):
        return _("needs {total} or more on the dice").format(total=table.number(min(passing)))
    if max(passing) < min(failing):
        return _("needs {total} or less on the dice").format(total=table.number(max(passing)))
    return ""


def _in_words(notation: str) -> str:
    return table.say(table.spoken_dice(notation))


def _sum(judging: Judging, index: int) -> str:
    """Returns the dice, the bonus and the target of one side."""
    scope = judging.played[index].scope
    own = (one for one in judging.might_ask() if one.key.partition("/")[0] == str(index))
    dice, bonus = " · ".join(_in_words(one.dice) for one in own), judging.bonus(index)
    words = " ".join(filter(None, [dice, table.signed(bonus, " ") if bonus and dice else ""]))
    if judging.has_target and TARGET in scope:
        return _("{dice} against {target}").format(dice=words, target=table.number(scope[TARGET])).strip()
    return words


def _amount(judging: Judging, told: Callable[..., table.Forecast]) -> table.Forecast:
    """Returns the forecast of a roll with one outcome, where only the total is open."""
    totals = _totals(judging.mechanic, judging.inputs(0)) if judging.mechanic.has_total else None
    if not totals:
        return told()
    low, high = min(totals), max(totals)
    chances = tuple(float(totals.get(one, 0)) for one in range(low, min(high, low + _MOST_TOTALS) + 1))
    plot = table.Plot(_("chance of each total"), low, chances, top=max(chances))
    headline = "…".join(map(table.number, sorted({low, high})))
    return told(headline=headline, plot=plot if high - low <= _MOST_TOTALS else None)


def forecast(judging: Judging, name: str, focus: int) -> table.Forecast:
    roll, mechanic, outcomes = judging.roll, judging.mechanic, judging.mechanic.outcomes
    names = [table.say(roll.person(index).person) for index in judging.sides]
    summed = _sum(judging, focus if focus in judging.sides else 0)
    if judging.opposed and not judging.compares and (rival := _sum(judging, 1)):
        summed = _("{dice} against {target}").format(dice=_sum(judging, 0), target=rival)
    told = partial(table.Forecast, name=name, sum=summed)
    too_costly = told(headline="?", needs=_("too costly for exact odds, but it can be rolled"))
    labels = [table.say(one.name) for one in outcomes]
    if len(names) > 1 and not judging.opposed:
        if len(judging.unlike_sides) > _MOST_UNLIKE:
            return too_costly
        each = [_passing(outcomes, odds) for index in judging.sides if (odds := own_odds(judging, index))]
        if len(each) < len(names):
            return too_costly
        plot = replace(_bars(_("chance to succeed"), names[:_MOST_NAMED], each[:_MOST_NAMED]), top=1.0)
        anyone = 1 - prod((1 - one for one in each), start=Fraction(1))
        return told(chance=anyone, needs=_("that at least one succeeds"), plot=plot)
    if (odds := rivals_odds(judging) if judging.opposed else own_odds(judging, 0)) is None:
        return too_costly
    if judging.compares:
        plot = _bars(_("chance to win"), [*names, _("tie")], (odds[2], odds[0], odds[1]))
        needs = _("that {name} wins; tie {tie}").format(name=names[focus], tie=format_chance(odds[1]))
        return told(
            chance=odds[0 if focus else 2], needs=needs, plot=replace(plot, marked=focus, of_sides=True)
        )
    worst = next((label for one, label in zip(outcomes, labels, strict=True) if one.passes), labels[-1])
    needs = (
        _("for “{outcome}” or better") if outcomes[-2:][0].passes and outcomes[1:] else _("for “{outcome}”")
    )
    failing, chosen = sum(not one.passes for one in outcomes), mechanic.choices.target
    plot = replace(_bars(_("chance of each outcome"), labels, odds), first_passing=failing)
    if (
        len(outcomes) == 2
        and chosen
        and mechanic.has_total
        and not (judging.opposed or judging.played[0].is_complete)
    ):
        inputs = tuple((name, 0 if name == chosen.id else value) for name, value in judging.inputs(0))
        if found := _by_target(mechanic, inputs):
            target = mechanic.choices.target_of(roll.choices)
            plot = table.Plot(_("chance at each target"), *found, target, of_targets=True)
    if len(outcomes) == 1:
        return _amount(judging, told)
    needs = (not judging.opposed and _needs(judging)) or needs.format(outcome=worst)
    return told(chance=_passing(outcomes, odds), needs=needs, plot=plot)
