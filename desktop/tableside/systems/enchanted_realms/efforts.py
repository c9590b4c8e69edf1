"""What every roll of this game shares: the dice and the bonus that follow from who rolls, and how."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from tableside.i18n import NC_, _
from tableside.systems.enchanted_realms import rules, sheet
from tableside.systems.enchanted_realms.records import Effort, Efforts
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Message, Phrase, Roll, State

CHECKS = Phrase("er.checks", "{who}: {skill}")

E = TypeVar("E", bound=Efforts)


def rank_of(roll: Roll[Efforts], index: int = 0) -> int:
    effort = roll.choices.sides[index]
    return effort.rank or roll.person(index).number(f"rank:{effort.skill}") or 1


def _aids(roll: Roll[Efforts], index: int) -> list[tuple[str, int]]:
    """Returns the name and the bonus of each aid to a side's skill or sub-attribute."""
    effort, numbers = roll.choices.sides[index], roll.person(index).numbers.items()
    starts = (f"aid:skill:{effort.skill}:", f"aid:{effort.attribute}:")
    return [(key[len(start) :], bonus) for start in starts for key, bonus in numbers if key.startswith(start)]


def bonus_of(roll: Roll[Efforts], index: int = 0) -> int:
    effort, one = roll.choices.sides[index], roll.person(index)
    aids = one.number(f"aids:skill:{effort.skill}") + one.number(f"aids:{effort.attribute}")
    unused = sum(bonus for name, bonus in _aids(roll, index) if name in effort.unused)
    return one.number(effort.attribute) + aids - unused + effort.modifier


def sum_in_words(roll: Roll[Efforts], index: int = 0) -> str:
    effort = roll.choices.sides[index]
    items = [
        (table.say(sheet.ATTRIBUTES[effort.attribute]), roll.person(index).number(effort.attribute)),
        *(aid for aid in _aids(roll, index) if aid[0] not in effort.unused),
        *([(_("modifier"), effort.modifier)] if effort.modifier else []),
    ]
    words = ", ".join(f"{name} {table.signed(value)}" for name, value in items)
    return f"{words} = {table.signed(bonus_of(roll, index))}" if len(items) > 1 else words


def title_of(roll: Roll[Efforts], index: int = 0) -> Message:
    effort = roll.choices.sides[index]
    return CHECKS(who=roll.person(index).person, skill=effort.skill or sheet.ATTRIBUTES[effort.attribute])


def rows(roll: Roll[Efforts], scores: table.Scores) -> tuple[table.ResultRow, ...]:
    """Returns a row for each side."""

    def row(key: str, effort: Effort) -> table.ResultRow:
        label = "" if scores[key].total is None else effort.skill or sheet.ATTRIBUTES[effort.attribute]
        return table.row_of(roll, key, scores[key], effort.who).but(bonus_label=label)

    return tuple(row(str(at), effort) for at, effort in enumerate(roll.choices.sides))


def attribute_pick() -> table.Pick:
    options = [
        table.Option(id, table.say(name), sheet.SPELLINGS[id]) for id, name in sheet.ATTRIBUTES.items()
    ]
    return table.Pick("attribute", _("Sub-attribute"), options=options, lasts="person", mirrored=True)


class EffortRoll(table.RollKind[E]):
    side = Effort
    die = rules.D20
    house_keys = rules.Settings.__struct_fields__

    def side_controls(self, state: State, choices: E, people: Sequence[Combatant]) -> Sequence[table.Control]:
        aids = table.sheet_options(aid.name for one in people for aid in sheet.all_aids(one))
        return (
            attribute_pick(),
            table.modifier(),
            table.secret_modifier(),
            table.Switch("advantage", _("Advantage"), NC_("typed", "advantage, adv")),
            table.Switch("disadvantage", _("Disadvantage"), NC_("typed", "disadvantage, dis")),
            table.Pick(
                "unused", _("Bonuses left out"), NC_("typed", "without"), options=aids, many=True, own=True
            ),
        )

    def numbers(self, state: State, choices: E, index: int, one: Combatant) -> Mapping[str, int]:
        effort = choices.sides[index]
        numbers = Counter({effort.attribute: sheet.modifier(state, one, effort.attribute)})
        if skill := sheet.skills(one).get(effort.skill):
            numbers.update({f"rank:{skill.name}": skill.rank, f"seconds:{skill.name}": skill.seconds})
        # The sums are kept too, so that an aid which the sheet gains later stays out of a corrected roll.
        numbers.update({f"aids:skill:{effort.skill}": 0, f"aids:{effort.attribute}": 0})
        general = sheet.aids(one, "", effort.attribute)
        for aid in sheet.aids(one, effort.skill, effort.attribute):
            to = effort.attribute if aid in general else f"skill:{effort.skill}"
            numbers.update({f"aids:{to}": aid.bonus, f"aid:{to}:{aid.name}": aid.bonus})
        return numbers

    def is_secret(self, state: State, choices: E, index: int, one: Combatant) -> bool:
        effort = choices.sides[index]
        return effort.secret_modifier or table.secretly_changed(state, one.id, effort.attribute)

    def hands(self, roll: Roll[E]) -> list[rules.Hand]:
        """Returns each side's dice and bonus."""
        house, hands = roll.basis.house(rules.Settings), []
        for at, side in enumerate(roll.choices.sides):
            pool = rules.pool(house, self.die, rank_of(roll, at), side.advantage, side.disadvantage)
            hands.append((pool, bonus_of(roll, at)))
        return hands

    def asks(self, roll: Roll[E]) -> Sequence[table.Ask]:
        return [
            table.Ask(
                str(at), pool.notation, roll.choices.sides[at].who, bonus, verdicts=self.shape != "rivals"
            )
            for at, (pool, bonus) in enumerate(self.hands(roll))
        ]
