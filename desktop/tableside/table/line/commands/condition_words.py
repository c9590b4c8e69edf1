"""Reads how long a condition lasts and what it does: "until the end of pike's next turn: 1d6 damage"."""

import re
from collections.abc import Sequence

from tableside.i18n import NC_, _
from tableside.table.core.fields import FieldError, Ratings, whole_number
from tableside.table.core.messages import names_of, say
from tableside.table.core.state import State
from tableside.table.line.commands.new_names import is_word
from tableside.table.line.scanning import Names, people_terms
from tableside.table.line.tokens import Token, as_typed, split, words_in
from tableside.table.line.vocabulary import Term, find, phrases
from tableside.table.time.conditions import Effects
from tableside.table.time.durations import read_named_round
from tableside.table.time.lasting import OWNER, THIS_TURN

_UNTIL, _END, _NEXT = NC_("typed", "until"), NC_("typed", "end, ends"), NC_("typed", "next")
_TURN, _ROUND = NC_("typed", "turn"), NC_("typed", "round")
_FILLERS = NC_("typed", "the, of, this, s, his, her, its, their, each, every, per, a, to, by")
_DAMAGE, _MAXIMUM = NC_("typed", "damage"), NC_("typed", "maximum, max")
_SHORTEST_BEGINNING = 3


def _has(tokens: Sequence[Token], listed: str) -> bool:
    return any(is_word(token, listed) for token in tokens)


def _without(tokens: Sequence[Token], *listed: str) -> list[Token]:
    left_out = {word for each in listed for phrase in phrases(each) for word in words_in(phrase)}
    return [token for token in tokens if token.form != "word" or token.text not in left_out]


def _person(state: State, tokens: Sequence[Token]) -> str:
    """Returns whom these tokens name, if they are all of one name."""
    found = find(people_terms(state), tokens, 0) if tokens else None
    if found and found.length == len(tokens) and isinstance(names := found.term.meaning, Names):
        return next(iter(names.ids), "")
    return ""


def _turn(state: State, tokens: Sequence[Token]) -> tuple[str, str, bool] | None:
    """Reads what follows "until", if it is a turn. Returns a length, whose turn it is, and if its end."""
    at_end, rest = _has(tokens, _END), _without(tokens, _END, _NEXT, _TURN, _FILLERS)
    if rest:
        who = _person(state, rest) or _person(state, tokens)
        return ("", who, at_end) if who else None
    if not _has(tokens, _TURN):
        return None
    return THIS_TURN if at_end and not _has(tokens, _NEXT) else "", OWNER, at_end


def named_condition(state: State, tokens: Sequence[Token], before: Sequence[Token]) -> str:
    """Returns the name of the game's own condition that these tokens are, or are the beginning of.

    `before` is the rest of the line up to them, from which a refusal counts its place.
    """
    if not tokens or len(as_typed(tokens)) < _SHORTEST_BEGINNING or tokens[0].form != "word":
        return ""
    labels = [one.label for one in state.game.named_conditions]
    terms = [Term(words_in(each), label, say(label)) for label in labels for each in sorted(names_of(label))]
    found = find([one for one in terms if len(one.words) == len(tokens)], [*before, *tokens], len(before))
    return found.term.label if found else ""


def split_off_until(state: State, name: list[Token]) -> list[Token]:
    """Takes "until" with a turn or a round off the end of a name, and returns those tokens."""
    for at in range(1, len(name)):
        rest = name[at:]
        if is_word(rest[0], _UNTIL) and (read_named_round(as_typed(rest)) or _turn(state, rest[1:])):
            del name[at:]
            return rest
    return []


def read_lasting(state: State, tokens: Sequence[Token]) -> tuple[str, str, bool]:
    """Returns how long a condition lasts, on whose turn it ends, and whether at its end."""
    for at, token in enumerate(tokens):
        if is_word(token, _UNTIL) and (turn := _turn(state, tokens[at + 1 :])):
            return as_typed(tokens[:at]) or turn[0], *turn[1:]
    return as_typed(tokens), "", False


def _amount_and_track(state: State, tokens: Sequence[Token]) -> tuple[str, str]:
    """Reads a number or dice, with the name of a resistance if it is not the first."""
    if not state.game.tracks:
        raise FieldError(_("This game has no such resistance."))
    amounts = [one for one in tokens if one.form in ("number", "signed", "dice")]
    named = tuple(one.text for one in _without(tokens, _TURN, _ROUND, _FILLERS) if one not in amounts)
    fitting = (one.id for one in state.game.tracks for each in names_of(one.label) if words_in(each) == named)
    track = next(fitting, "") if named else state.game.tracks[0].id
    if len(amounts) != 1 or not track:
        raise FieldError(
            _("Type an effect such as “1d6 damage” or “maximum +5”, and a comma before the next.")
        )
    return amounts[0].text, track


def read_effects(state: State, text: str) -> tuple[dict[str, int], Effects]:
    """Reads "Dex -2, 1d6 damage, maximum +5" as changes of attributes, and effects. Raises FieldError."""
    others, damage, track, raises = [], "", "", {}
    for part in re.split("[,;]", text):
        tokens = split(part).tokens
        if _has(tokens, _DAMAGE):
            damage, track = _amount_and_track(state, _without(tokens, _DAMAGE))
        elif _has(tokens, _MAXIMUM):
            amount, raised = _amount_and_track(state, _without(tokens, _MAXIMUM))
            raises[raised] = whole_number(amount, -999, 999)
        else:
            others.append(part)
    return Ratings("", "").check(",".join(others)), Effects(damage, raises, track)
