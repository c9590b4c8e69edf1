"""What the GM is told before a roll: the sum, the odds and the plot."""

from dataclasses import replace
from fractions import Fraction

from tableside.i18n import _, ngettext
from tableside.systems.samsara import rules
from tableside.systems.samsara.contest import actors, aftermath, contests, exchanges
from tableside.systems.samsara.contest.actors import name_of
from tableside.systems.samsara.house_rules import settings
from tableside.systems.samsara.records import Contest, Exchange
from tableside.table import for_games as table
from tableside.table.for_games import Roll, State

_FEWEST_BARS = 10
_DEGREE_MARKS = ("✗✗✗", "✗✗", "✗", "✓", "✓✓", "✓✓✓")


def _lost_to_checks(roll: Roll[Exchange], index: int) -> int:
    choices, checks = roll.choices, exchanges.stance(roll, index).checks
    return rules.penalty(exchanges.house(roll), choices.variation, checks, index != choices.roller)


def modifier_of(roll: Roll[Exchange], index: int) -> int:
    """Returns all that a side brings to this roll, less what its checks take off."""
    return exchanges.stance(roll, index).start - _lost_to_checks(roll, index)


def _sum(roll: Roll[Exchange], index: int) -> str:
    choices, lost = roll.choices, _lost_to_checks(roll, index)
    items = actors.items(roll.person(index).numbers, choices.sides[index], choices.sphere)
    if once := choices.sides[index].once:
        items.append((_("this roll"), once))
    if lost:
        items.append((_("checks"), -lost))
    (name, value), rest = items[0], items[1:]
    words = "".join(
        f" {'−' if more < 0 else '+'}\u00a0{table.say(label)}\u00a0{abs(more)}" for label, more in rest
    )
    total = f" =\u00a0{table.signed(modifier_of(roll, index))}" if rest else ""
    who = table.say(exchanges.person(roll, index))[:24]
    return f"{who}: {table.say(name)} {table.number(value)}{words}{total}"


def _needs(bonus: int) -> str:
    face = rules.TARGET - bonus
    if face <= 1:
        return _("with {bonus}, any roll succeeds").format(bonus=table.signed(bonus))
    if face > rules.SIDES:
        return _("with {bonus}, even a 12 fails").format(bonus=table.signed(bonus))
    return _("with {bonus}, needs {face} or more on the d12").format(bonus=table.signed(bonus), face=face)


def _degree_plot(state: State, bonus: int) -> table.Plot:
    chances = [float(one) for one in reversed(rules.degree_chances(settings(state), bonus).values())]
    caption, top = _("chance of each degree, worst to best"), 0.5 if max(chances) < 0.45 else 1
    return table.Plot(caption, 0, tuple(chances), names=_DEGREE_MARKS, top=top)


def _swing_plot(state: State, contest: Contest, now: Fraction | None) -> table.Plot | None:
    if now is None or not contest.swing:
        return None
    chances = (*contest.swing, float(now))
    caption = _("{name}'s chance to win, roll by roll").format(name=name_of(state, contest, 0)[:24])
    return table.Plot(caption, 0, chances + (0.0,) * (_FEWEST_BARS - len(chances)), marked=len(chances) - 1)


def _at_stake(roll: Roll[Exchange], first_wins: Fraction | None) -> str:
    """Says what a raised Effect can deal, or why no chance to win is given."""
    if roll.choices.effect > 1:
        most = rules.most_checks(exchanges.house(roll), exchanges.bonus_of(roll), roll.choices.effect)
        return ngettext("up to {n} check", "up to {n} checks", most).format(n=most)
    return _("too long a contest to work out the chance to win") if first_wins is None else ""


def _checks_stay(state: State, place: table.Answer | None) -> str:
    """Warns where a reaction answers the roll of a contest."""
    chain = state.find(table.Chain, place.chain) if place and not place.parent else None
    if chain and any(one.last == chain.root for one in state.all(Contest)):
        return _("A reaction takes no checks back. To do that, give a ruling on the roll that dealt them.")
    return ""


def of_simple(state: State, roll: Roll[Exchange]) -> table.Forecast:
    bonus, roller = exchanges.bonus_of(roll), roll.choices.roller
    return table.Forecast(
        name=_("{name}, simple contest, d12").format(name=table.say(exchanges.person(roll, roller))),
        chance=rules.success_chance(bonus),
        needs=_needs(bonus),
        sum="\n".join(_sum(roll, index) for index in (roller, 1 - roller)),
        plot=_degree_plot(state, bonus),
        warning=_checks_stay(state, roll.choices.link),
    )


def of_contest(state: State, roll: Roll[Exchange]) -> table.Forecast:
    contest, alone = contests.as_chosen(state, roll.choices), of_simple(state, roll)
    first_wins, before = actors.winning_chance(state, contest), state.find(Contest, contest.id)
    goals = {side.goal for side in contest.sides if roll.basis.of(side.who).hero}
    people = roll.basis.people.values()
    is_ambush = any(one.hidden for one in people) and any(one.hero and not one.hidden for one in people)
    return replace(
        alone,
        name=_("{name}, contest, d12").format(name=name_of(state, contest, contest.roller)),
        plot=_swing_plot(state, contest, first_wins) or alone.plot,
        hint=_at_stake(roll, first_wins),
        public_effect=_("any checks that a hero takes") * is_ambush,
        also_public=table.say(
            table.joined(sorted(goals - {side.goal for side in before.sides} if before else goals))
        ),
    )


def of_ending(state: State, contest: Contest, loser: int | None) -> table.Forecast:
    result = aftermath.ending_result(state, contest, loser, "out", {})
    return table.Forecast(
        name=_("End the contest"),
        headline=_("Decided"),
        needs=table.say(result.title),
        sum=table.say(table.joined([*result.notes, result.remark])),
        plot=_swing_plot(state, contest, actors.winning_chance(state, contest)),
    )
