"""A game file's own way of writing an attack in a roster: `Club +4 1d6+2`."""

import re
from typing import Any

from tableside.dice import parse
from tableside.systems.from_file import format
from tableside.systems.from_file.errors import check_known
from tableside.systems.from_file.facts import folded
from tableside.systems.from_file.rolls.choices import field_of
from tableside.systems.from_file.rolls.kinds import FileRoll
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, State

_NAME = re.compile(r'([^;:"]+?)(?:\s*[:(]\s*|\s+)(?=[-+−–]?\d|[dw]\d)', re.IGNORECASE)
_NUMBER = re.compile(r"[\s,(]*([-+−–]?\d{1,4})%?(?![\ddw])(?:\s*to hit)?[\s,)]*", re.IGNORECASE)
_TERM = r"(?:\d{0,3}[dw]\d{1,4}|\d{1,4})"
_DICE = re.compile(rf"[\s,(]*(?:\d+\s*\((?=\d*[dw]))?({_TERM}(?:\s*[-+−–]\s*{_TERM})*)\)?", re.IGNORECASE)
_MORE_DAMAGE = re.compile(r"(?:\s+[^\W\d]{3,20}){0,2}?\s*(?:\+|\bplus\b|\band\b|\bund\b)", re.IGNORECASE)
_KIND_OF_DAMAGE = re.compile(r"[\s,.)]*(?:\(?[^\W\d]+[\s,.)]*){0,2}")


def check_cell(spec: format.Roll) -> None:
    fitting = [id for id, one in spec.choices.items() if one.kind in ("number", "modifier", "dice")]
    for id in spec.attack_cell:
        check_known(f"{spec.key}.attack_cell", id, fitting)


def _bare(state: State, kind: FileRoll, one: Combatant, name: str) -> Any:
    """Returns the usual choices, with whatever on the sheet is called as the attack is."""
    choices, declared = kind.proposed(state, [one.id]), kind.mechanic.choices
    for choice in (each for each in declared.of_a_side if each.kind == "sheet"):
        for option in declared.sheet_options(choice, [one]):
            if folded(option.label) == folded(name):
                choices = choices.with_side(0, choices.sides[0].but(**{field_of(choice): option.value}))
    return choices


def read_attack(state: State, kind: FileRoll, one: Combatant, text: str) -> tuple[str, table.Choices] | None:
    """Reads a name and then the figures that the file lists, of which any may be left out."""
    spec = kind.mechanic.spec
    if not (spec.attack_cell and (named := _NAME.match(text))):
        return None
    choices, at, values = _bare(state, kind, one, named[1]), named.end(), dict[str, Any]()
    for choice in (spec.choices[id] for id in spec.attack_cell):
        if found := (_DICE if choice.kind == "dice" else _NUMBER).match(text, at):
            is_dice, at, typed = choice.kind == "dice", found.end(), found[1]
            # Kinds of damage add up, as in "1d8+3 slashing plus 1d6 fire".
            while (
                is_dice and (plus := _MORE_DAMAGE.match(text, at)) and (more := _DICE.match(text, plus.end()))
            ):
                at, typed = more.end(), f"{typed}+{more[1]}"
            try:
                value = (
                    parse(typed).text if is_dice else table.fields.whole_number(typed, choice.min, choice.max)
                )
            except table.fields.FieldError as error:
                raise table.Refusal(error.message) from error
            values[field_of(choice)] = value
    # With a colon, further words are those of a line.
    if not values or not (at == len(text) or (":" not in text and _KIND_OF_DAMAGE.fullmatch(text, at))):
        return None
    return named[1].strip(), choices.with_side(0, choices.sides[0].but(**values))


def written_attack(state: State, kind: FileRoll, one: Combatant, name: str, choices: table.Choices) -> str:
    """Returns the text that reads as exactly this attack, or else nothing."""
    if choices.kind != kind.id:
        return ""
    values = (
        getattr(choices.sides[0], field_of(kind.mechanic.spec.choices[id]))
        for id in kind.mechanic.spec.attack_cell
    )
    text = " ".join([name, *(value if isinstance(value, str) else f"{value:+}" for value in values)]).strip()
    return text if read_attack(state, kind, one, text) == (name, choices) else ""
