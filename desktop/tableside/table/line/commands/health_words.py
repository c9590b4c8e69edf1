"""Reads the health of newcomers, as in "add 30 rats health 2d6+4" or "add 3 ghosts mental 3d6"."""

from tableside.i18n import NC_, _
from tableside.table.core.fields import FieldError
from tableside.table.core.messages import names_of
from tableside.table.core.state import Refusal, State
from tableside.table.line.tokens import Line, Token, words_in
from tableside.table.line.vocabulary import phrases
from tableside.table.people.rolled_health import Maximum, maximums

_HEALTH, _WITH, _EACH = NC_("typed", "health, hp"), NC_("typed", "with"), NC_("typed", "each")


def _is(token: Token, listed: str) -> bool:
    return token.form == "word" and (token.text,) in map(words_in, phrases(listed))


def _names(state: State, field: Maximum) -> set[tuple[str, ...]]:
    if scored := state.game.health_scores.get(field.key):
        return {words_in(scored[1]), words_in(field.label)}
    track = next(one for one in state.game.tracks if one.id == field.key)
    return {words_in(name) for name in (track.id, *names_of(track.label))}


def _meant(state: State, word: Token, amount: Token) -> Maximum | None:
    """Returns the maximum that two tokens set. Only "health" takes a number: "Dead body 2" is a name."""
    if not _is(word, _HEALTH):
        fields = maximums(state) if word.form == "word" and amount.form == "dice" else []
        return next((one for one in fields if (word.text,) in _names(state, one)), None)
    if not (fields := maximums(state)):
        raise Refusal(_("This game has no such resistance."))
    if fields[0].key in state.game.health_scores:
        advice = _("In this game, health follows from {score}. Type “{score} 1d4+3” to roll that for each.")
        raise Refusal(advice.format(score=fields[0].label))
    return fields[0]


def without_health(state: State, line: Line, at: int) -> tuple[Line, dict[str, str]]:
    """Returns the line without the words about health that follow a name at `at`, and what they set."""
    tokens, health = list(line.tokens), dict[str, str]()
    # From the end, so that taking words out moves none of those that are still to be read.
    for place in reversed(range(at + 1, len(tokens) - 1)):
        if not tokens[place + 1 :]:
            continue
        word, amount = tokens[place : place + 2]
        is_named = any(one.form in ("word", "quoted") for one in tokens[at:place])
        if not (is_named and amount.form in ("number", "dice")):
            continue
        if field := _meant(state, word, amount):
            if field.key in health:
                raise Refusal(_("The line says two things for: {what}.").format(what=_(field.label)))
            try:
                health[field.key] = field.check(amount.text)
            except FieldError as error:
                raise Refusal(f"{_(field.label)}: {error.message}") from error
            end = place + 2 + any(_is(one, _EACH) for one in tokens[place + 2 : place + 3])
            del tokens[place - _is(tokens[place - 1], _WITH) : end]
    return Line(tuple(tokens), line.text), health
