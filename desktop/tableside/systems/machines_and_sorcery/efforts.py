"""What every d20 roll of this game shares: the attributes, skills and modifier that make up a bonus."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from tableside.i18n import NC_, _
from tableside.systems.machines_and_sorcery import rules, sheet
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.records import Effort, Efforts
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Message, Phrase, Roll, State, Text

D20 = "d20"
CHECKS = Phrase("ms.checks", "{who}: {attributes}")
CHECKS_PLAINLY = Phrase("ms.checks_plainly", "{who} makes a check")
SINCE = "since"
"""In a roll of release 1, which kept only the whole bonus: how far the sheet has moved from it."""

_GRANTS = (
    table.Option("full", _("in full"), NC_("typed", "full")),
    table.Option("half_down", _("half, rounded down"), NC_("typed", "half"), mark="½↓"),
    table.Option("half_up", _("half, rounded up"), NC_("typed", "half up"), mark="½↑"),
)
_ROUNDINGS = (
    table.Option("down", _("round down"), NC_("typed", "round down")),
    table.Option("up", _("round up"), NC_("typed", "round up")),
)

E = TypeVar("E", bound=Efforts)


def _parts(roll: Roll[Efforts], index: int) -> tuple[list[int], Mapping[str, tuple[int, rules.Use]]]:
    """Returns a side's attribute values, and the level and use of each skill that it is granted."""
    effort, numbers = roll.choices.sides[index], roll.person(index).numbers
    granted = ((name, use) for name, use in effort.skills.items() if use != "refused")
    skills = {name: (numbers[key], use) for name, use in granted if (key := f"skill:{name}") in numbers}
    return [numbers.get(id, 0) for id in effort.attributes], skills


def bonus_of(roll: Roll[Efforts], index: int = 0) -> int:
    effort, (values, skills) = roll.choices.sides[index], _parts(roll, index)
    more = effort.modifier + roll.person(index).number(SINCE)
    return rules.bonus(values, effort.rounding, skills.values(), more)


def attribute_labels(state: State, effort: Effort) -> list[Text]:
    names = sheet.attribute_names(state)
    return [names[id] for id in effort.attributes if id in names]


def check_title(state: State, roll: Roll[Efforts], index: int = 0) -> Message:
    who, labels = roll.person(index).person, attribute_labels(state, roll.choices.sides[index])
    return CHECKS(who=who, attributes=table.joined(labels)) if labels else CHECKS_PLAINLY(who=who)


def sum_in_words(state: State, roll: Roll[Efforts], index: int = 0) -> str:
    effort, (values, skills), items = roll.choices.sides[index], _parts(roll, index), []
    if values:
        mean = table.number(rules.attribute_bonus(values, effort.rounding))
        names = sheet.attribute_names(state)
        pairs = zip(effort.attributes, values, strict=True)
        each = [f"{table.say(names.get(id, id))} {table.number(value)}" for id, value in pairs]
        average = _("average {mean} ({attributes})").format(mean=mean, attributes=", ".join(each))
        items.append(each[0] if len(values) == 1 else average)
    for name, (level, use) in skills.items():
        items.append(f"{'' if use == 'full' else '½ '}{name} {table.number(rules.skill_bonus(level, use))}")
    if effort.modifier:
        items.append(_("modifier {modifier}").format(modifier=table.number(effort.modifier)))
    terms = " + ".join(items) or _("no bonus")
    return f"{terms} = {table.signed(bonus_of(roll, index))}" if items[1:] else terms


def rows(state: State, roll: Roll[Efforts], scores: table.Scores) -> tuple[table.ResultRow, ...]:
    """Returns a row for each side."""

    def row(index: int, effort: Effort) -> table.ResultRow:
        score = scores[str(index)]
        # A foe's skills are part of its sheet, which the players never see.
        skills = list(_parts(roll, index)[1]) if roll.person(index).hero else []
        label = "" if score.total is None else table.joined([*attribute_labels(state, effort), *skills])
        return table.row_of(roll, str(index), score, effort.who).but(bonus_label=label)

    return tuple(row(*side) for side in enumerate(roll.choices.sides))


class EffortRoll(table.RollKind[E]):
    side = Effort
    usual_attributes: tuple[str, ...] = ("dexterity",)
    takes_verdicts = True

    def side_controls(self, state: State, choices: E, people: Sequence[Combatant]) -> Sequence[table.Control]:
        names = sheet.attribute_names(state)
        attributes = [
            table.Option(id, table.say(name), sheet.SPELLINGS.get(id, "")) for id, name in names.items()
        ]
        skills = table.sheet_options(name for one in people for name in sheet.skills(state, one))
        halves = _("Click a skill again to grant half of it.")
        return (
            table.Pick(
                "attributes", _("Attributes"), options=attributes, many=True, lasts="person", mirrored=True
            ),
            table.Pick("skills", _("Skills"), options=skills, grades=_GRANTS, hint=halves),
            table.modifier(),
            table.secret_modifier(),
            table.Pick(
                "rounding", _("Combined attributes"), options=_ROUNDINGS, lasts="person", mirrored=True
            ),
        )

    def proposed(self, state: State, people: Sequence[str]) -> E:
        effort = Effort(attributes=self.usual_attributes, rounding=settings(state).rounding)
        return self.choices(kind=self.id, sides=tuple(effort.but(who=who) for who in people))

    def settled(self, state: State, choices: E) -> E:
        """Returns the choices without attributes that House rules has dropped since."""
        names = sheet.attribute_names(state)
        sides = (
            one.but(attributes=tuple(id for id in one.attributes if id in names)) for one in choices.sides
        )
        return choices.but(sides=tuple(sides))

    def numbers(self, state: State, choices: E, index: int, one: Combatant) -> Mapping[str, int]:
        effort, levels = choices.sides[index], sheet.skills(state, one)
        skills = {f"skill:{name}": levels[name] for name in effort.skills if name in levels}
        return {id: sheet.attribute(state, one, id) for id in effort.attributes} | skills

    def is_secret(self, state: State, choices: E, index: int, one: Combatant) -> bool:
        effort = choices.sides[index]
        changed = any(table.secretly_changed(state, one.id, id) for id in effort.attributes)
        return changed or bool(effort.secret_modifier and effort.modifier)

    def may_ask_more(self, roll: Roll[E]) -> bool:
        return self.shape == "group" or not roll.throws

    def asks(self, roll: Roll[E]) -> Sequence[table.Ask]:
        sides = enumerate(roll.choices.sides)
        return [
            table.Ask(str(at), D20, side.who, bonus_of(roll, at), self.takes_verdicts) for at, side in sides
        ]
