"""From a sheet and the GM's grants to a bonus, and from a die to a line in the log."""

from collections.abc import Sequence

from tableside.dice import Throw
from tableside.i18n import _
from tableside.systems.machines_and_sorcery import rules, sheet
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.records import Difficulty, Effort
from tableside.table.core.combatants import Combatant, secretly_changed
from tableside.table.core.log import ResultRow
from tableside.table.core.messages import Phrase, Text, joined, number, say, signed
from tableside.table.core.plans import shown_dice
from tableside.table.core.state import State

D20 = "d20"
SUCCESS = Phrase("ms.success", "Success")
FAILURE = Phrase("ms.failure", "Failure")


def _granted(state: State, effort: Effort) -> dict[str, tuple[int, rules.Use]]:
    levels = sheet.skills(state, state.get(Combatant, effort.who))
    return {
        name: (levels[name], use)
        for name, use in effort.skills.items()
        if name in levels and use != "refused"
    }


def _attribute_values(state: State, effort: Effort) -> list[int]:
    roller = state.get(Combatant, effort.who)
    return [sheet.attribute(state, roller, id) for id in effort.attributes]


def bonus_of(state: State, effort: Effort) -> int:
    skills = _granted(state, effort).values()
    return rules.bonus(_attribute_values(state, effort), effort.rounding, skills, effort.modifier)


def is_secretly_modified(state: State, effort: Effort) -> bool:
    changed = any(secretly_changed(state, effort.who, id) for id in effort.attributes)
    return changed or bool(effort.secret_modifier and effort.modifier)


def attribute_labels(state: State, effort: Effort) -> list[Text]:
    names = sheet.attribute_names(state)
    return [names[id] for id in effort.attributes if id in names]


def sum_in_words(state: State, effort: Effort) -> str:
    items = []
    if values := _attribute_values(state, effort):
        mean = number(rules.attribute_bonus(values, effort.rounding))
        name = say(tuple(attribute_labels(state, effort)))
        combo = _("combo {mean} (mean of {values})").format(mean=mean, values=", ".join(map(number, values)))
        items.append(f"{name} {mean}" if len(values) == 1 else combo)
    for name, (level, use) in _granted(state, effort).items():
        items.append(f"{'' if use == 'full' else '½ '}{name} {number(rules.skill_bonus(level, use))}")
    if effort.modifier:
        items.append(_("other {modifier}").format(modifier=number(effort.modifier)))
    summed = " + ".join(items) or _("no bonus")
    return f"{summed} = {signed(bonus_of(state, effort))}"


def target_of(state: State, difficulty: Difficulty) -> int:
    if difficulty.typed is not None:
        return difficulty.typed
    return rules.ladder_target(settings(state), difficulty.step, difficulty.no_skill)


def bare_roll(state: State, effort: Effort, thrown: Throw) -> ResultRow:
    """The die and the bonus, before any verdict."""
    roller, bonus = state.get(Combatant, effort.who), bonus_of(state, effort)
    if thrown.ruled is not None:
        return ResultRow(who=roller.person, bonus=None)
    # A foe's skills are part of its sheet, which the players never see.
    skills = list(_granted(state, effort)) if roller.hero else []
    return ResultRow(
        who=roller.person,
        dice=shown_dice(thrown),
        bonus=bonus,
        bonus_label=joined([*attribute_labels(state, effort), *skills]),
        total=thrown.total + bonus,
        typed=thrown.typed,
    )


def judged(roll: ResultRow, target: int | None, passed: bool) -> ResultRow:
    return roll.but(
        target=target, verdict=SUCCESS() if passed else FAILURE(), tone="good" if passed else "bad"
    )


def check_roll(state: State, effort: Effort, target: int, thrown: Throw) -> ResultRow:
    passed = (
        rules.check(bonus_of(state, effort), target, thrown.total)[1]
        if thrown.ruled is None
        else thrown.ruled
    )
    return judged(bare_roll(state, effort, thrown), target, passed)


def is_overruled(state: State, effort: Effort, target: int, thrown: Throw) -> bool:
    """Failing a hopeless check unrolled is the rule, not a ruling."""
    return thrown.ruled is not None and (thrown.ruled or rules.chance(bonus_of(state, effort), target) > 0)


def rollers(state: State, efforts: Sequence[Effort]) -> list[Combatant]:
    return [state.get(Combatant, effort.who) for effort in efforts]
