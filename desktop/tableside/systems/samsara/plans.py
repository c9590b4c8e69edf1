"""Contests as Check shows them: the sum, the odds and the plot."""

from fractions import Fraction

from tableside.dice import format_chance
from tableside.i18n import _, ngettext
from tableside.key_names import keyed
from tableside.systems.samsara import actors, aftermath, contests, exchanges, rules
from tableside.systems.samsara.house_rules import settings
from tableside.systems.samsara.records import Contest, Exchange
from tableside.table.core.log import Visibility
from tableside.table.core.messages import joined, number, say, signed
from tableside.table.core.plans import Ask, Plan, Plot
from tableside.table.core.state import State
from tableside.table.secrecy.disclosure import allowed_visibilities

_FEWEST_BARS = 10


def name_of(state: State, contest: Contest, index: int) -> str:
    return say(actors.person(state, contest.sides[index]))


def _sum(state: State, exchange: Exchange, index: int) -> str:
    contest, stance = exchange.contest, exchange.stances[index]
    lost = rules.penalty(settings(state), contest.variation, stance.checks, index != contest.roller)
    items = actors.items(state, contest.sides[index], contest.sphere)
    if lost:
        items.append((_("checks"), -lost))
    (name, value), rest = items[0], items[1:]
    words = "".join(f" {'−' if more < 0 else '+'}\u00a0{say(label)}\u00a0{abs(more)}" for label, more in rest)
    total = f" =\u00a0{signed(stance.start - lost)}" if rest else ""
    return f"{name_of(state, contest, index)[:24]}: {say(name)} {number(value)}{words}{total}"


def _needs(bonus: int) -> str:
    face = rules.TARGET - bonus
    if face <= 1:
        return _("d12 {bonus} succeeds on any face").format(bonus=signed(bonus, " "))
    if face > rules.SIDES:
        return _("d12 {bonus} fails on any face").format(bonus=signed(bonus, " "))
    return _("d12 {bonus} needs a face of {face} or more").format(bonus=signed(bonus, " "), face=face)


def _degree_plot(state: State, bonus: int) -> Plot:
    chances = [float(one) for one in reversed(rules.degree_chances(settings(state), bonus).values())]
    names = (_("✗ spect."), _("✗ full"), _("✗ simple"), _("✓ simple"), _("✓ full"), _("✓ spect."))
    return Plot(
        _("chance of each degree"), 0, tuple(chances), names=names, top=0.5 if max(chances) < 0.45 else 1
    )


def _swing_plot(state: State, contest: Contest, now: Fraction | None) -> Plot | None:
    if now is None:
        return None
    chances = (*contest.swing, float(now))
    caption = _("{name}'s chance to win, roll by roll").format(name=name_of(state, contest, 0)[:24])
    return Plot(caption, 0, chances + (0.0,) * (_FEWEST_BARS - len(chances)), marked=len(chances) - 1)


def _at_stake(state: State, exchange: Exchange, first_wins: Fraction | None) -> str:
    """The roller's chance to win. That assumes Effect 1, so a higher one says what it can deal instead."""
    if exchange.effect > 1:
        most = rules.most_checks(settings(state), exchanges.bonus_of(state, exchange), exchange.effect)
        return ngettext("up to {n} check", "up to {n} checks", most).format(n=most)
    if first_wins is None:
        return _("too long a contest to work out the chance to win")
    chance = 1 - first_wins if exchange.contest.roller else first_wins
    return _("{chance} to win").format(chance=format_chance(chance))


def _visibility(state: State, contest: Contest) -> Visibility:
    """Total minus die is one modifier less the other, so either side's secret closes the roll."""
    roller, other = contest.sides[contest.roller], contest.sides[1 - contest.roller]
    if actors.is_hidden(state, roller) or (not roller.who and actors.is_hidden(state, other)):
        return "gm_only"
    return "verdict_only" if any(actors.is_secret(state, side) for side in contest.sides) else "public"


def roll_plan(state: State, contest: Contest, effect: int = 1, description: str = "") -> Plan:
    exchange = exchanges.before_the_die(state, contest, effect)
    bonus, roller = exchanges.bonus_of(state, exchange), actors.actor(state, contest.sides[contest.roller])
    name = _("{name}, simple contest, d12") if contest.simple else _("{name}, contest, d12")
    first_wins = None if contest.simple else actors.winning_chance(state, contest)
    needs = _needs(bonus)
    return Plan(
        name=name.format(name=name_of(state, contest, contest.roller)),
        asks=(Ask(rules.DIE, roller, bonus, verdicts=True),),
        result=lambda throws: exchanges.result_of(
            state, exchanges.judged(state, exchanges.with_die(exchange, throws[0])), description
        ),
        resolve=lambda draft, throws, visibility: contests.roll(
            draft, contest, effect, description, throws[0], visibility
        ),
        visibility=_visibility(state, contest),
        allowed=allowed_visibilities([roller] if roller else []),
        chance=rules.success_chance(bonus),
        needs=needs if contest.simple else _("this roll: {needs}").format(needs=needs),
        sum=" · ".join(_sum(state, exchange, index) for index in (contest.roller, 1 - contest.roller)),
        plot=_swing_plot(state, contest, first_wins) or _degree_plot(state, bonus),
        hint="" if contest.simple else _at_stake(state, exchange, first_wins),
    )


def ending_plan(state: State, contest: Contest, loser: int) -> Plan:
    result = aftermath.ending_result(state, contest, loser, "out", {})
    visibility = aftermath.ending_visibility(state, contest, loser)
    return Plan(
        name=_("End the contest"),
        asks=(),
        result=lambda throws: result,
        resolve=lambda draft, throws, visibility: aftermath.end_contest(draft, contest.id, loser, "out", {}),
        visibility=visibility,
        allowed=(visibility,),
        headline=_("Decided"),
        needs=say(result.title),
        sum=say(joined([*result.notes, result.remark])),
        plot=_swing_plot(state, contest, actors.winning_chance(state, contest)),
        hint=keyed(_("{end_contest} picks the sphere of severe checks"), end_contest="Shift+D"),
    )


def contest_plan(state: State, contest: Contest, effect: int = 1, description: str = "") -> Plan:
    loser = actors.who_is_out(state, contest) if contest.id else None
    return (
        roll_plan(state, contest, effect, description)
        if loser is None
        else ending_plan(state, contest, loser)
    )
