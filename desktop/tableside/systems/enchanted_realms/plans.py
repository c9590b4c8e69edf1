"""Each kind of roll as the GM sees it beforehand: the sum, the die needed, the chance and a plot."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from tableside.dice import format_chance, written
from tableside.i18n import _
from tableside.key_names import keyed
from tableside.systems.enchanted_realms import checks, competitions, rules, saves, targets, tasks
from tableside.systems.enchanted_realms.efforts import bonus_of, pool_of, rollers, sum_in_words
from tableside.systems.enchanted_realms.house_rules import settings
from tableside.systems.enchanted_realms.records import Check, Effort, Save, Target
from tableside.systems.enchanted_realms.rules import Degree, Marks, Pool
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import joined, number, say, signed
from tableside.table.core.plans import Ask, Plan, Plot
from tableside.table.core.state import Refusal, State
from tableside.table.core.timeline import DAY, HOUR, MINUTE
from tableside.table.rolls.competitions import winners_plot
from tableside.table.secrecy.disclosure import allowed_visibilities, default_visibility, in_public

_MOST_LISTED = 6
_MOST_BARS = 12


def _hands(state: State, efforts: Sequence[Effort], sides: int = rules.D20) -> list[tuple[Pool, int]]:
    return [(pool_of(state, effort, sides), bonus_of(state, effort)) for effort in efforts]


def _asks(people: Sequence[Combatant], hands: Sequence[tuple[Pool, int]], verdicts: bool) -> tuple[Ask, ...]:
    pairs = zip(people, hands, strict=True)
    return tuple(Ask(pool.notation, one, bonus, verdicts) for one, (pool, bonus) in pairs)


def _dice_words(pool: Pool) -> str:
    if pool.count == 1:
        return written(pool.notation)
    wording = _("worse of {n}d{sides}") if pool.worst else _("best of {n}d{sides}")
    return wording.format(n=pool.count, sides=pool.sides)


def _needs(pool: Pool, bonus: int, marks: Marks) -> str:
    low, high = min(marks) - bonus, max(marks) - bonus
    if low > pool.sides:
        return _("even a 20 falls short")
    if high <= 1:
        return _("any roll meets the TM")
    face = number(low) if low == high else _("{low} to {high}").format(low=number(low), high=number(high))
    return _("needs {face} on the {dice}").format(face=face, dice=_dice_words(pool))


def _tm_plot(hands: Sequence[tuple[Pool, int]], marks: Marks) -> Plot:
    first = min(bonus for _pool, bonus in hands) + 1
    chances = (rules.chance_of_all(hands, {first + more: Fraction(1)}) for more in range(rules.D20 + 1))
    marked = min(marks) if len(marks) == 1 else None
    return Plot(_("chance at each TM"), first, tuple(map(float, chances)), marked)


def _roughly(seconds: int) -> str:
    """Short enough to stand under a bar."""
    for unit, wording in ((DAY, _("{n}d")), (HOUR, _("{n}h")), (MINUTE, _("{n}m"))):
        if 3 * seconds >= 5 * unit:  # Never three digits.
            return wording.format(n=round(seconds / unit))
    return _("{n}s").format(n=seconds)


def _time_plot(odds: dict[int, Fraction], standard: int) -> Plot:
    times, chances = list(odds), list(odds.values())
    names = [_roughly(seconds) for seconds in times[:_MOST_BARS]]
    if len(times) > _MOST_BARS:
        chances[_MOST_BARS - 1 :] = [sum(chances[_MOST_BARS - 1 :], Fraction())]
        names[-1] += "+"
    marked = times.index(standard) if standard in odds else None
    top = ceil(max(chances) * 5) / 5  # A round scale, which most edits leave alone.
    return Plot(_("time taken"), 0, tuple(map(float, chances)), marked, tuple(names), top)


def chance_of(state: State, effort: Effort, target: Target) -> Fraction | None:
    """For the list of those who could react. None while the TM makes no sense."""
    try:
        return rules.chance_of_all(_hands(state, [effort]), targets.marks_of(state, target))
    except Refusal:
        return None


def check_plan(state: State, check: Check) -> Plan:
    people, hands = rollers(state, [check.effort]), _hands(state, [check.effort])
    (pool, bonus), marks = hands[0], targets.marks_of(state, check.target)
    standard, chance = checks.standard_of(state, check), rules.chance(pool, bonus, marks)
    times = rules.time_odds(settings(state), pool, bonus, marks, standard)
    words, label = sum_in_words(state, check.effort), checks.task_label(check.effort, check.description)
    if not check.plain and min(times) < standard:
        words += _(" · half the time {chance}").format(chance=format_chance(times[min(times)]))
    described = in_public(state, label) if isinstance(label, str) else ""
    task = say(joined([tasks.BEGINS(who=people[0].public_label), described], ": "))
    return Plan(
        name=_("{who}, check, {dice}").format(who=people[0].label, dice=_dice_words(pool)),
        asks=(*_asks(people, hands, True), *targets.tm_asks(state, check.target)),
        result=lambda throws: checks.check_result(state, checks.made_check(state, check, throws)),
        resolve=lambda draft, throws, seen: checks.make_check(draft, check, throws, seen),
        visibility=default_visibility(state, people),
        allowed=allowed_visibilities(people),
        chance=chance,
        needs=_needs(pool, bonus, marks),
        sum=words,
        plot=_tm_plot(hands, marks) if check.plain else _time_plot(times, standard),
        also_public=task if people[0].visible and not check.plain else "",
        hopeless=check.plain and not chance,
    )


def _degree_plot(odds: dict[Degree, Fraction]) -> Plot:
    names = tuple(say(saves.DEGREE_NAMES[one]) for one in odds)
    return Plot(_("chance of each degree"), 0, tuple(map(float, odds.values())), 0, names)


def _degrees_in_words(odds: dict[Degree, Fraction]) -> str:
    """Those that fall short. Under the bars there is no room for a chance beside each name."""
    short = (one for one in odds if one != "resisted")
    return " · ".join(f"{say(saves.DEGREE_NAMES[one])} {format_chance(odds[one])}" for one in short)


def save_plan(state: State, save: Save) -> Plan:
    if not save.efforts:
        raise Refusal(
            keyed(
                _("Nobody makes this save. Add a hero with {add_hero}, or pick who rolls with {go_who}."),
                add_hero="Shift+A",
                go_who="W",
            )
        )
    people, hands = rollers(state, save.efforts), _hands(state, save.efforts)
    marks, alone = targets.marks_of(state, save.target), len(people) == 1
    each = [
        f"{one.label} {signed(bonus)}: {format_chance(rules.chance(pool, bonus, marks))}"
        for one, (pool, bonus) in zip(people[:_MOST_LISTED], hands, strict=False)
    ] + ["…"] * (len(people) > _MOST_LISTED)
    name = _("{who}, save, {dice}") if alone else _("Save, {dice} each")
    words = sum_in_words(state, save.efforts[0]) if alone else " · ".join(each)
    if alone and not save.plain:
        odds = rules.degree_odds(settings(state), *hands[0], marks, save.preset.severe_below)
        words, plot = f"{words}\n{_degrees_in_words(odds)}", _degree_plot(odds)
    else:
        plot = _tm_plot(hands, marks)
    return Plan(
        name=name.format(who=people[0].label, dice=_dice_words(hands[0][0])),
        asks=(*_asks(people, hands, True), *targets.tm_asks(state, save.target)),
        result=lambda throws: saves.save_result(state, saves.made_save(state, save, throws)),
        resolve=lambda draft, throws, seen: saves.make_save(draft, save, throws, seen),
        visibility=default_visibility(state, people),
        allowed=allowed_visibilities(people),
        chance=rules.chance_of_all(hands, marks),
        needs=_needs(*hands[0], marks) if alone else _("that all resist"),
        sum=words,
        plot=plot,
        also_public=_("the conditions that it brings")
        if save.preset.evident and any(one.visible for one in people)
        else "",
    )


def competition_odds(state: State, sides: Sequence[Effort]) -> tuple[list[Fraction], Fraction]:
    return rules.competition_odds(_hands(state, sides, rules.D12))


def competition_plan(state: State, sides: Sequence[Effort], description: str = "", focus: int = 0) -> Plan:
    """The chance and the sum are those of the side in `focus`."""
    if len(sides) < 2:
        raise Refusal(keyed(_("Pick two or more sides with {go_who}."), go_who="W"))
    people, (chances, tie) = rollers(state, sides), competition_odds(state, sides)
    # Nothing but a competition takes a d12 and a sub-attribute, so that card would tell of a rival.
    lone = sum(not one.hidden for one in people) == 1
    why = "\n" + _("Not for the players: a lone d12 would give the hidden rival away.") if lone else ""
    return Plan(
        name=_("Competition, d12 each"),
        asks=_asks(people, _hands(state, sides, rules.D12), False),
        result=lambda throws: competitions.competition_result(
            competitions.made_competition(state, sides, description, throws)
        )[0],
        resolve=lambda draft, throws, seen: competitions.compete(draft, sides, description, throws, seen),
        visibility=default_visibility(state, people),
        allowed=("dice_only", "gm_only") if lone else allowed_visibilities(people),
        chance=chances[focus],
        needs=_("that {name} wins; tie {tie}").format(name=people[focus].label, tie=format_chance(tie)),
        sum=sum_in_words(state, sides[focus]) + why,
        plot=winners_plot(people, chances, tie, focus),
    )
