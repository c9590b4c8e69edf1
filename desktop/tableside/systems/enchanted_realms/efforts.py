"""From who rolls and how, to their dice, their bonus and their line in a result."""

from collections.abc import Sequence

from tableside.dice import Throw
from tableside.i18n import _
from tableside.systems.enchanted_realms import rules, sheet
from tableside.systems.enchanted_realms.house_rules import settings
from tableside.systems.enchanted_realms.records import Effort, Part
from tableside.table.core.combatants import Combatant, secretly_changed
from tableside.table.core.log import ResultRow
from tableside.table.core.messages import say, signed
from tableside.table.core.plans import shown_dice
from tableside.table.core.state import State


def skill_of(state: State, effort: Effort) -> sheet.Skill:
    """Without one, a single die is rolled."""
    skill = sheet.skills(state.get(Combatant, effort.who)).get(effort.skill)
    return skill or sheet.Skill("")


def rank_of(state: State, effort: Effort) -> int:
    return effort.rank or skill_of(state, effort).rank


def pool_of(state: State, effort: Effort, sides: int = rules.D20) -> rules.Pool:
    return rules.pool(settings(state), sides, rank_of(state, effort), effort.advantage, effort.disadvantage)


def _items(state: State, effort: Effort) -> list[tuple[str, int]]:
    roller = state.get(Combatant, effort.who)
    aids = sheet.aids(roller, effort.skill, effort.attribute)
    return [
        (say(sheet.ATTRIBUTES[effort.attribute]), sheet.modifier(state, roller, effort.attribute)),
        *((aid.name, aid.bonus) for aid in aids if aid.name not in effort.unused),
        *([(_("other"), effort.modifier)] if effort.modifier else []),
    ]


def bonus_of(state: State, effort: Effort) -> int:
    return sum(value for _name, value in _items(state, effort))


def sum_in_words(state: State, effort: Effort) -> str:
    items = _items(state, effort)
    words = ", ".join(f"{name} {signed(value)}" for name, value in items)
    return f"{words} = {signed(bonus_of(state, effort))}" if len(items) > 1 else words


def part_of(
    state: State, effort: Effort, thrown: Throw, sides: int = rules.D20, in_company: bool = False
) -> Part:
    """Total minus die would give away a secret modifier, or among several a foe's sheet."""
    roller = state.get(Combatant, effort.who)
    secret = effort.secret_modifier or secretly_changed(state, roller.id, effort.attribute)
    return Part(
        effort=effort,
        person=roller.person,
        pool=pool_of(state, effort, sides),
        bonus=bonus_of(state, effort),
        thrown=thrown,
        veiled=secret or (in_company and not roller.hero),
        ruling="" if thrown.ruled is None else "resisted" if thrown.ruled else "failed",
    )


def rollers(state: State, efforts: Sequence[Effort]) -> list[Combatant]:
    return [state.get(Combatant, effort.who) for effort in efforts]


def score_of(part: Part) -> int:
    return part.thrown.total + part.bonus


def line_of(part: Part, tm: int | None = None) -> ResultRow:
    if part.thrown.ruled is not None:
        return ResultRow(who=part.person, target=tm, typed=True, veiled=part.veiled)
    return ResultRow(
        who=part.person,
        dice=shown_dice(part.thrown),
        bonus=part.bonus,
        bonus_label=part.effort.skill or sheet.ATTRIBUTES[part.effort.attribute],
        total=score_of(part),
        target=tm,
        typed=part.thrown.typed,
        veiled=part.veiled,
    )
