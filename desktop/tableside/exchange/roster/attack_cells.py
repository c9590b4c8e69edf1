"""The Attacks cell of a roster: `Boathook: strength Brawling; Knife +3; Bite 1d6+1`.

A game may read and write each part in its own way. See `SheetRules.read_attack`.
"""

import re
from contextlib import suppress
from typing import Any

from msgspec import DecodeError, ValidationError, json

from tableside.dice import DiceError
from tableside.exchange.roster.values import pieces, quoted, unquoted
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import FieldError
from tableside.table.core.state import Refusal, State
from tableside.table.line.attack_words import changed_by, in_words, read_choices
from tableside.table.line.scanning import taking
from tableside.table.line.tokens import Token, split
from tableside.table.people.prepared_rolls import ATTACKS, MOST_PREPARED, PreparedRoll, prepared_on
from tableside.table.preparation import attacks
from tableside.table.preparation.attacks import STAND_IN
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.values import Choices

_PLAIN_NAME = re.compile(r'[^;:"]*')
_NAME_AND_WORDS = re.compile(r'("(?:[^"]|"")*+"|[^:"]*+)\s*:(.*)', re.DOTALL)
_NAME_AND_FIGURE = re.compile(r"(.*?)((?:\s+(?:[-+−–]\d+|\d*[dw][\d%]\S*))*)", re.IGNORECASE | re.DOTALL)
_BONUS = r"[+\-−–][0-9]{1,2}"
_DAMAGE = r"[0-9]{1,3}[dw][0-9]{1,3}(?: ?[+\-−–] ?[0-9]{1,3}(?:[dw][0-9]{1,3})?){0,3}"
_IN_PROSE = re.compile(
    rf"([^\W\d_][^.:;/|\n]{{0,60}})[.:]\s*(?:melee|ranged)[a-z ]{{0,30}}attack(?: roll)?:?\s*({_BONUS})"
    rf"[^:]{{0,200}}hit:\s*(?:(?:[0-9]+ ?\()?({_DAMAGE})|([0-9]+))?",
    re.IGNORECASE,
)
_IN_BRIEF = re.compile(
    rf"(?:^|[,;/\n]) *([^\W\d_][^,;:.()+\n]{{0,60}}?)[ :(]+({_BONUS})(?: to hit)?[ ,/(:]+({_DAMAGE})()",
    re.IGNORECASE,
)
_LONGEST_STAT_BLOCK = 20_000
_LONGEST_PART = 5_000
_LONGEST_WITHOUT_COLON = 200


def read(state: State, one: Combatant, cell: str) -> list[dict[str, Any]]:
    """Reads the attacks of someone with this sheet. Raises FieldError."""
    if cell.count('"') % 2:
        raise FieldError(_("A quotation mark is not closed."))
    parts = [part for part in pieces(cell, ";\n") if part]
    if len(parts) > MOST_PREPARED:
        raise FieldError(_("A sheet holds at most {most} attacks.").format(most=MOST_PREPARED))
    state, one = attacks.alone(state, one)
    rolls = []
    for part in parts:
        try:
            rolls.append(_read_part(state, one, part))
        except (Refusal, DiceError) as error:
            problem = error.message if isinstance(error, DiceError) else str(error)
            raise FieldError(_("{name}: {problem}").format(name=part[:40], problem=problem)) from error
    return ATTACKS.check(rolls)


def from_stat_block(cell: str) -> str:
    """Returns the attacks that a stat block describes as a plain cell: `Bite +4 2d4+2; Claw +4 1d4`.

    It is empty if there are none.
    """
    text = cell[:_LONGEST_STAT_BLOCK].replace("*", "").replace('"', "")
    found = _IN_PROSE.findall(text) if "hit:" in text.lower() else _IN_BRIEF.findall(text)
    parts = (f"{name.strip()} {bonus} {dice.replace(' ', '') or fixed}" for name, bonus, dice, fixed in found)
    return re.sub("[−–]", "-", "; ".join(part.strip() for part in parts))


def _read_part(state: State, one: Combatant, part: str) -> PreparedRoll:
    if len(part) > (_LONGEST_PART if ":" in part else _LONGEST_WITHOUT_COLON):
        raise Refusal(_("Write each attack as “Name: words”, with semicolons between them."))
    if own := state.game.read_attack(state, one, part):
        return attacks.prepared_from(state, *own)
    if not (found := _NAME_AND_WORDS.fullmatch(part)):
        return attacks.prepared_from(state, *_read_short(state, part))
    name, words = unquoted(found[1].strip()), found[2].strip()
    if words.startswith("{"):
        return _read_exact(state, name, words)
    if (line := split(words)).text is not None:
        raise Refusal(_("Write each attack as “Name: words”, with semicolons between them."))
    return attacks.prepared_from(state, name, read_choices(state, line.tokens))


def _read_short(state: State, part: str) -> tuple[str, Choices]:
    """Reads a name with a whole bonus, with dice, or by itself. A name that is a skill brings that in."""
    found = _NAME_AND_FIGURE.fullmatch(part)
    assert found is not None
    name, figures = unquoted(found[1]), split(found[2]).tokens
    if "," in name or figures[1:]:
        raise Refusal(_("Write each attack as “Name: words”, with semicolons between them."))
    if figures and figures[0].form == "dice":
        return name, read_choices(state, figures)
    choices = read_choices(state, ())
    with suppress(Refusal):
        skill = Token("quoted", name, name, 0)
        with_skill = changed_by(state, choices, [skill], 0)
        choices = with_skill if True in skill.whole else choices
    return name, _with_bonus(state, choices, figures[0]) if figures else choices


def _with_bonus(state: State, choices: Choices, typed: Token) -> Choices:
    """Returns the choices with the modifier that makes up this bonus, where a roll has one of its own."""
    modifiers = taking((control for control, _values in attacks.controls_of(state, choices)), "modifier")
    has_bonus = modifiers and typed.form == "signed" and kind_of(state, choices.kind).shape == "one"
    bonus = attacks.bonus_and_target(state, choices)[0] if has_bonus else None
    rest = typed.text if bonus is None else f"{int(typed.text) - bonus:+}"
    return changed_by(state, choices, split(rest).tokens, 0)


def _read_exact(state: State, name: str, text: str) -> PreparedRoll:
    try:
        fields = json.decode(text, type=dict[str, Any])
        [roll] = prepared_on({ATTACKS.key: [fields | {"name": attacks.clean_name(name)}]})
    except (DecodeError, ValidationError, RecursionError) as error:
        raise Refusal(_("The attack “{name}” is damaged: {fault}").format(name=name, fault=error)) from error
    attacks.choices_for(state, roll, STAND_IN)
    return roll


def written(state: State, one: Combatant) -> str:
    """Returns someone's attacks as a cell that reads back as they are."""
    if not (rolls := prepared_on(one.sheet)):
        return ""
    state, one = attacks.alone(state, one)
    return "; ".join(_written_part(state, one, roll) for roll in rolls)


def _written_part(state: State, one: Combatant, roll: PreparedRoll) -> str:
    with suppress(Refusal):
        if own := state.game.written_attack(state, one, roll.name, attacks.choices_for(state, roll, one.id)):
            return own
    words = in_words(state, roll)
    if (
        words is None
        or pieces(words, ";\n") != [words]
        or words.count('"') % 2
        or split(words).text is not None
    ):
        # The line has no words for it, such as a skill that the sheet has lost.
        fields = {key: value for key, value in ATTACKS.check([roll])[0].items() if key != "name"}
        words = re.sub(r"\\.", lambda pair: pair[0].replace('"', "u0022"), json.encode(fields).decode())
    return f"{quoted(roll.name, _PLAIN_NAME)}: {words}".strip()
