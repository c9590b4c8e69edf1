"""The choices of a prepared roll as the words of a line, and back: `strength Brawling medium`.

Every state here is one that `attacks.alone` has made.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, cast

from tableside.dice import DiceError
from tableside.i18n import _
from tableside.table.core.log import Visibility
from tableside.table.core.state import Refusal, State
from tableside.table.line.roll_words import VISIBILITY_WORDS, RollReader, RollWords
from tableside.table.line.scanning import taking
from tableside.table.line.tokens import Token, split
from tableside.table.line.vocabulary import Unclear, phrases
from tableside.table.people.prepared_rolls import PreparedRoll
from tableside.table.preparation import attacks
from tableside.table.preparation.attacks import STAND_IN
from tableside.table.rolls.choosing import Setting, with_settings
from tableside.table.rolls.controls import Control, Number, Option, Pick, Switch, Typed
from tableside.table.rolls.harm.damage import DAMAGE
from tableside.table.rolls.kind import RollKind, kind_of
from tableside.table.rolls.values import Choices


def _reader(state: State, start: Choices) -> RollReader:
    return RollReader(state, kind_of(state, start.kind), lambda words: start)


def _chosen(reader: RollReader, words: RollWords, tokens: Sequence[Token]) -> Choices:
    if words.role or words.people:
        raise Refusal(_("This roll follows from what has just happened, so it cannot be saved."))
    choices, dice = reader.choices(words, reader.start(words)), words.dice
    amounts = taking(reader.kind.controls(reader.state, choices), "bare")
    if amounts and amounts[0].key not in words.values and [one.form for one in dice] == ["number"]:
        choices, dice = choices.but(**{amounts[0].key: dice[0].text}), []
    if dice:
        reason = _("An attack is prepared without its dice. For a target, put “vs” before the number.")
        raise Unclear(reason, tokens.index(dice[0]) if dice[0] in tokens else len(tokens))
    return choices.but(visibility=cast("Visibility | None", words.visibility) or choices.visibility)


def changed_by(state: State, choices: Choices, tokens: Sequence[Token], at: int) -> Choices:
    """Returns the choices with what the tokens from `at` on say."""
    reader = _reader(state, choices)
    return _chosen(reader, reader.read(tokens, at), tokens)


def read_choices(state: State, tokens: Sequence[Token], at: int = 0) -> Choices:
    """Reads the words of a roll. With no word for its kind it is an attack, and bare dice are damage."""
    usual, fits, errors = attacks.usual_kind(state), [], []
    for kind in dict.fromkeys([usual, *(one for one in state.game.rolls if one.saves)]):
        reader, needs_no_word = (
            _reader(state, kind.proposed(state, [STAND_IN])),
            kind.id in (usual.id, DAMAGE.id),
        )
        if not (needs_no_word or reader.may_be_meant(tokens[at:])):
            continue
        try:
            words = reader.read(tokens, at)
        except Unclear as error:
            errors.append(error)
            continue
        if words.asked_for or needs_no_word or kind.usual:
            fits.append((reader, words))
            if not words.guesses:
                break
    if not fits:
        raise max(errors, key=lambda one: (one.at, one.ambiguous))
    return _chosen(*min(fits, key=lambda fit: fit[1].guesses), tokens)


def _word(listed: str) -> str:
    """Returns the first English phrase, which a campaign in any language reads."""
    return next(iter(phrases(listed)), "")


def _option_word(option: Option, quotes: bool) -> str:
    if option.on_sheet:
        return f'"{option.label}"' if quotes else option.label
    is_word = isinstance(option.value, str) and option.value.replace("_", "").isalpha()
    return option.value.replace("_", " ") if is_word else _word(option.words) or option.label


def _pick_words(control: Pick, value: Any, quotes: bool) -> Iterator[str]:
    for picked in value if control.many or control.grades else [value]:
        option = next((one for one in control.options if one.value == picked), None)
        grade = next((one for one in control.grades[1:] if one.value == value[picked]), None)
        if option:
            yield from (_word(control.words), _word(grade.words) if grade else "")
            yield _option_word(option, quotes)


def _control_words(control: Control, value: Any, quotes: bool) -> Iterator[str]:
    match control:
        case Pick():
            yield from _pick_words(control, value, quotes)
        case Switch():
            yield _word(control.words if value else control.off_words)
        case Number(takes="modifier"):
            yield f"{value:+}"
        case Number() | Typed() if value not in (None, ""):
            yield "vs" if control.takes == "target" else _word(control.words)
            is_text = isinstance(control, Typed) and not control.dice
            yield f'"{value}"' if is_text else str(value).replace(" ", "")


def _words(state: State, choices: Choices, quotes: bool) -> Iterator[str]:
    kind: RollKind[Choices] = kind_of(state, choices.kind)
    if kind is not attacks.usual_kind(state):
        yield _word(kind.words)
    so_far, said = kind.proposed(state, [STAND_IN]), set()
    for control, values in attacks.controls_of(state, choices):
        is_whole, value = values is choices, getattr(values, control.key)
        unsaid = (so_far, kind.choices()) if is_whole else (so_far.sides[0], kind.side())
        # What a game proposes may change with the sheet, so a pick is said even where it is proposed.
        differs = [getattr(one, control.key) != value for one in unsaid[: 1 + isinstance(control, Pick)]]
        if any(differs) and control.key not in said and not attacks.is_overridden(control, values):
            said.add(control.key)
            so_far = with_settings(so_far, [Setting(control, value, None if is_whole else [0])])
            yield from _control_words(control, value, quotes)
    yield _word(VISIBILITY_WORDS.get(choices.visibility or "", ""))


def in_words(state: State, roll: PreparedRoll) -> str | None:
    """Returns words that read back as exactly this roll, or None if the line has no words for some of it."""
    for quotes in (False, True):
        with suppress(Refusal, DiceError):
            words = " ".join(filter(None, _words(state, attacks.choices_for(state, roll, STAND_IN), quotes)))
            words = words or _word(kind_of(state, roll.form).words)
            line = split(words)
            if attacks.prepared_from(state, roll.name, read_choices(state, line.tokens)) == roll:
                return words
    return None
