"""Each kind of roll as the GM sees it beforehand: the sum, the die needed, the chance and a plot."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod

from tableside.dice import format_chance
from tableside.dice.competitions import winning_chances
from tableside.i18n import _, ngettext
from tableside.key_names import keyed
from tableside.systems.machines_and_sorcery import checks, consciousness, reactions, rules
from tableside.systems.machines_and_sorcery.efforts import (
    D20,
    bonus_of,
    is_secretly_modified,
    rollers,
    sum_in_words,
    target_of,
)
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.records import Attempt, Difficulty, Effort
from tableside.systems.machines_and_sorcery.sheet import MENTAL
from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.messages import number, say, signed
from tableside.table.core.plans import Ask, Plan, Plot
from tableside.table.core.state import Refusal, State
from tableside.table.people.chains import barred
from tableside.table.people.due_rolls import has_secret_damage
from tableside.table.rolls.competitions import winners_plot
from tableside.table.secrecy.disclosure import allowed_visibilities, default_visibility


def _ask(state: State, effort: Effort, verdicts: bool = True) -> Ask:
    return Ask(D20, state.get(Combatant, effort.who), bonus_of(state, effort), verdicts)


def _needs(bonus: int, target: int) -> str:
    if target - bonus > rules.SIDES:
        return _("even a 20 falls short")
    if target - bonus <= 1:
        return _("any roll succeeds")
    return _("needs {face} or more on the d20").format(face=target - bonus)


def _anyone(bonuses: Sequence[int], target: int) -> Fraction:
    return 1 - prod((1 - rules.chance(bonus, target) for bonus in bonuses), start=Fraction(1))


@lru_cache(maxsize=64)
def _chances_by_target(bonuses: tuple[int, ...]) -> tuple[int, tuple[float, ...]]:
    """Also the first target."""
    first = max(min(bonuses) + 1, max(bonuses) - 19)
    targets = range(first, max(bonuses) + rules.SIDES + 2)
    return first, tuple(float(_anyone(bonuses, each)) for each in targets)


def _target_plot(bonuses: Sequence[int], target: int) -> Plot:
    first, chances = _chances_by_target(tuple(bonuses))
    return Plot(_("chance at each target"), first, chances, target)


def attempt_plan(state: State, attempt: Attempt) -> Plan:
    effort, hidden = attempt.effort, attempt.difficulty.hidden
    ask, target = _ask(state, effort), target_of(state, attempt.difficulty)
    people = rollers(state, [effort])
    if attempt.strike and not attempt.strike.victims:
        raise Refusal(_("Choose who is attacked."))
    check = _("{who}, action check, d20") if attempt.link else _("{who}, check, d20")
    repeated = not attempt.strike and not attempt.link and checks.was_tried(state, attempt)
    return Plan(
        name=(_("{who}, attack, d20") if attempt.strike else check).format(who=people[0].label),
        asks=(ask,),
        result=lambda throws: checks.attempt_result(state, attempt, throws[0]),
        resolve=lambda draft, throws, visibility: checks.make_attempt(draft, attempt, throws[0], visibility),
        visibility=default_visibility(state, people, is_secretly_modified(state, effort), hidden),
        allowed=allowed_visibilities(people, hidden),
        chance=rules.chance(ask.bonus, target),
        needs=_needs(ask.bonus, target),
        sum=sum_in_words(state, effort),
        plot=_target_plot([ask.bonus], target),
        warning=_("{name} has already tried this in this scene.").format(name=people[0].label)
        if repeated
        else "",
        hopeless=not hidden and not rules.chance(ask.bonus, target),
    )


def reaction_chance(state: State, reaction: reactions.Reaction) -> Fraction:
    if reaction.waived:
        return Fraction(1)
    return rules.chance(bonus_of(state, reaction.effort), reactions.reaction_target(state, reaction))


def reaction_plan(state: State, reaction: reactions.Reaction) -> Plan:
    effort, hidden, waived = reaction.effort, reaction.hidden_target, reaction.waived
    if reason := barred(state, reaction.chain, reaction.parent, effort.who):
        raise Refusal(reason)
    ask, target = _ask(state, effort), reactions.reaction_target(state, reaction)
    people, chance = rollers(state, [effort]), reaction_chance(state, reaction)
    earlier = reactions.earlier_reactions(state, effort.who)
    count = ngettext("{n} earlier reaction: target {rise}", "{n} earlier reactions: target {rise}", earlier)
    count = count.format(n=earlier, rise=signed(earlier * settings(state).each_earlier))
    return Plan(
        name=(_("{who}, reaction, no check") if waived else _("{who}, reaction, d20")).format(
            who=people[0].label
        ),
        asks=() if waived else (ask,),
        result=lambda throws: reactions.reaction_result(state, reaction, next(iter(throws), None)),
        resolve=lambda draft, throws, seen: reactions.react(draft, reaction, next(iter(throws), None), seen),
        visibility=default_visibility(state, people, is_secretly_modified(state, effort), hidden),
        allowed=allowed_visibilities(people, hidden),
        chance=chance,
        needs=_("the check is waived") if waived else _needs(ask.bonus, target),
        sum="" if waived else sum_in_words(state, effort) + (f" · {count}" if earlier else ""),
        plot=None if waived else _target_plot([ask.bonus], target),
        hopeless=not hidden and not chance,
    )


def party_plan(state: State, efforts: Sequence[Effort], difficulty: Difficulty, description: str) -> Plan:
    if not efforts:
        raise Refusal(
            keyed(
                _("Nobody is in this check. Add a hero with {add_hero}, or pick who rolls."),
                add_hero="Shift+A",
            )
        )
    asks, target = tuple(_ask(state, effort) for effort in efforts), target_of(state, difficulty)
    people, bonuses = rollers(state, efforts), [ask.bonus for ask in asks]
    each = (
        f"{one.label} {signed(bonus)}: {format_chance(rules.chance(bonus, target))}"
        for one, bonus in zip(people, bonuses, strict=True)
    )
    return Plan(
        name=_("The party, a d20 each"),
        asks=asks,
        result=lambda throws: checks.party_result(state, efforts, difficulty, description, throws),
        resolve=lambda draft, throws, seen: checks.check_party(
            draft, efforts, difficulty, description, throws, seen
        ),
        visibility=default_visibility(state, people, hidden_target=difficulty.hidden),
        allowed=allowed_visibilities(people, difficulty.hidden),
        chance=_anyone(bonuses, target),
        needs=_("that at least one succeeds"),
        sum=" · ".join(each),
        plot=_target_plot(bonuses, target),
        hopeless=not difficulty.hidden and not _anyone(bonuses, target),
    )


def compete_plan(state: State, sides: Sequence[Effort], description: str, focus: int = 0) -> Plan:
    """The chance and the sum are those of the side in `focus`."""
    if len(sides) < 2:
        raise Refusal(_("Pick two or more to compete."))
    asks, people = tuple(_ask(state, side, verdicts=False) for side in sides), rollers(state, sides)
    chances, tie = winning_chances(rules.SIDES, [ask.bonus for ask in asks])
    return Plan(
        name=_("Compete check, a d20 each"),
        asks=asks,
        result=lambda throws: checks.compete_result(state, sides, description, throws)[0],
        resolve=lambda draft, throws, seen: checks.compete(draft, sides, description, throws, seen),
        visibility=default_visibility(state, people),
        allowed=allowed_visibilities(people),
        chance=chances[focus],
        needs=_("that {name} wins; tie {tie}").format(name=people[focus].label, tie=format_chance(tie)),
        sum=sum_in_words(state, sides[focus]),
        plot=winners_plot(people, chances, tie, focus),
    )


def due_plan(state: State, due: DueRoll) -> Plan:
    roller = state.get(Combatant, due.owner)
    unseen = has_secret_damage(state, roller, due.track)
    risk = _("that the mind lies open") if due.track == MENTAL.id else _("to fall unconscious")
    safe = (
        _("safe on {value} or less").format(value=number(due.value))
        if due.value > 0
        else _("no roll is safe")
    )
    chances = tuple(float(rules.fall_chance(left)) for left in range(rules.SIDES + 1))
    return Plan(
        name=_("{who}, {roll}, d20").format(who=roller.label, roll=say(due.label)),
        asks=(Ask(D20, roller, verdicts=True),),
        result=lambda throws: consciousness.due_result(state, due, throws[0]),
        resolve=lambda draft, throws, visibility: consciousness.roll_due(
            draft, due.id, throws[0], visibility
        ),
        visibility="gm_only" if due.secret else default_visibility(state, [roller], unseen),
        allowed=allowed_visibilities([roller]),
        chance=rules.fall_chance(due.value),
        needs=risk,
        sum=safe,
        plot=Plot(_("chance at each resistance"), 0, chances, due.value),
    )
