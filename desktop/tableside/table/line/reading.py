"""Reads a whole line, as a command or as a roll, and carries it out."""

import re
from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from functools import lru_cache, partial
from textwrap import shorten
from typing import Literal

from tableside.dice import DiceError
from tableside.i18n import NC_, _, language
from tableside.table.core.combatants import Combatant
from tableside.table.core.game import Game
from tableside.table.core.messages import Message
from tableside.table.core.records import Change
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.core.timeline import DAY, HOUR, MINUTE, Clock
from tableside.table.line import slips
from tableside.table.line.arguments import named_in, read_verb
from tableside.table.line.commands import (
    attacks,
    journal,
    new_names,
    prepared,
    progress,
    recovery,
    results,
    rewards,
    screen_words,
    settings,
    statements,
    table_verbs,
    turn_verbs,
)
from tableside.table.line.context import Context, Reading
from tableside.table.line.rolls import read_roll
from tableside.table.line.scanning import Names, people_terms
from tableside.table.line.tokens import Line, as_typed, split, words_in
from tableside.table.line.vocabulary import Term, Unclear, ambiguous, find, phrases, unknown
from tableside.table.secrecy.wordings import Held
from tableside.table.stage.scenes import move_clock
from tableside.table.time.durations import read_seconds

Reader = Callable[[Context, Line, int], Reading]
"""Reads a line from the token after its command."""

_ANSWERS: tuple[tuple[Literal["alias", "keep", "omit"], str], ...] = (
    ("alias", NC_("typed", "use alias")),
    ("omit", NC_("typed", "leave out")),
    ("keep", NC_("typed", "anyway")),
)
_TIME_OF_DAY = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")


def _read_clock(context: Context, line: Line, at: int) -> Reading:
    """Reads a length of time, or the time of day to which the clock goes on."""
    typed = as_typed(line.tokens[at:]) + (f":{line.text}" if line.text else "")
    if found := _TIME_OF_DAY.fullmatch(typed):
        seconds = (int(found[1]) * HOUR + int(found[2]) * MINUTE - context.state.one(Clock).seconds) % DAY
        if not seconds:
            raise Refusal(_("The clock shows that time already."))
    else:
        seconds = read_seconds(typed)
    return Reading(lambda draft: move_clock(draft, seconds))


def _read_history(way: int, context: Context, line: Line, at: int) -> Reading:
    if line.tokens[at:]:
        raise unknown([], line.tokens, at)
    if line.text:
        raise Unclear(_("This command takes no text after a colon."), at)
    return Reading(history=way)


_READERS: tuple[tuple[str, Reader], ...] = (
    (NC_("typed", "undo"), partial(_read_history, -1)),
    (NC_("typed", "redo"), partial(_read_history, 1)),
    (NC_("typed", "clock"), _read_clock),
    (recovery.REST, recovery.read_rest),
    (NC_("typed", "add"), new_names.read_add),
    (NC_("typed", "alias"), new_names.read_alias),
    (NC_("typed", "rename"), new_names.read_rename),
    (NC_("typed", "correct"), results.read_correct),
    (NC_("typed", "rule, ruling"), results.read_ruling),
    (NC_("typed", "reveal"), results.read_reveal),
    (NC_("typed", "judge again"), results.read_rejudge),
    (NC_("typed", "leave as it is"), results.read_unflag),
    (NC_("typed", "open chain"), results.read_open_chain),
    (NC_("typed", "save as"), results.read_save),
    (NC_("typed", "start"), prepared.read_playing),
    (NC_("typed", "show"), prepared.read_playing),
    (NC_("typed", "keep"), prepared.read_keeping),
    *prepared.READERS,
    (screen_words.ASK, screen_words.read_ask),
    (NC_("typed", "ask reactions, ask for reactions"), screen_words.read_ask_for_reactions),
    (NC_("typed", "clear, clear screen"), screen_words.read_clear),
    *rewards.READERS,
    *journal.READERS,
)


def commands(state: State) -> list[tuple[str, Reader]]:
    """Returns the words and the reader of every command of the line, the game's own first."""
    verbs = (
        *turn_verbs.VERBS,
        *table_verbs.VERBS,
        *screen_words.VERBS,
        *settings.VERBS,
        *prepared.VERBS,
        *progress.VERBS,
        *recovery.VERBS,
    )
    own, shared = (
        [(verb.words, partial(read_verb, verb)) for verb in each] for each in (state.game.verbs, verbs)
    )
    return [*own, *_READERS, *shared, *attacks.READERS]


def _command_terms(state: State) -> Sequence[Term]:
    """Returns each phrase once, with the readers of all the commands that have it."""
    return _commands_in(state.game, language())


@lru_cache(maxsize=2)
def _commands_in(game: Game, _language: str) -> Sequence[Term]:
    readers: dict[tuple[str, ...], tuple[str, list[Reader]]] = {}
    for listed, reader in commands(State(game)):
        for phrase in phrases(listed):
            readers.setdefault(words_in(phrase), (phrase, []))[1].append(reader)
    return [Term(words, tuple(own), phrase) for words, (phrase, own) in readers.items()]


def _first_that_fits(tries: list[Callable[[], Reading]]) -> Reading:
    """Returns the first reading that works, or raises the refusal of the one that got furthest."""
    refusals: list[Refusal] = []
    for attempt in tries:
        try:
            return attempt()
        except Refusal as refusal:
            refusals.append(refusal)
    raise max(refusals, key=lambda one: one.at if isinstance(one, Unclear) else 0.5)


def _misplaced_command(state: State, line: Line, error: Unclear) -> Unclear | None:
    """Returns a better refusal where the word that does not fit is a command: "sedge done"."""
    word = line.tokens[error.at].text if 0 < error.at < len(line.tokens) and not error.ambiguous else ""
    term = next(
        (one for one in _command_terms(state) if one.words[0] in (word, word.removesuffix("s"))), None
    )
    reason = _("“{word}” is a command, so it goes first in the line.")
    return Unclear(reason.format(word=term.label), error.at) if term else None


def _advice(context: Context, line: Line, error: Unclear) -> Unclear | None:
    """Returns what to type instead, where the line has stopped at a word that this game does without."""
    everyone = {one.id: one.label for one in context.state.all(Combatant)}
    for at in (at for at in (0, error.at) if at < len(line.tokens)):
        for listed, advice in context.state.game.advice.items():
            if new_names.is_word(line.tokens[at], listed):
                names = [everyone[who] for who in dict.fromkeys([*named_in(context, line, 0), *everyone])]
                name, other, *_more = *names, "Miri", "Tom"
                return Unclear(_(advice).format(name=name, other=other), at)
    return None


def may_be_a_roll(context: Context, line: Line) -> bool:
    """Returns whether a line neither begins with a whole command nor says that someone is something."""
    try:
        first = find(_command_terms(context.state), line.tokens, 0)
    except Unclear:
        first = None
    return not ((first and first.whole) or statements.says_is(context, line))


def _read(context: Context, line: Line) -> Reading:
    state, tokens = context.state, line.tokens
    terms = [*_command_terms(state), *people_terms(state), *prepared.playable_terms(state)]
    otherwise = partial(
        statements.read_condition if statements.says_is(context, line) else read_roll, context, line
    )
    try:
        first = find(terms, tokens, 0)
    except Unclear as doubt:
        # Its first word may be the whole word of a roll.
        try:
            if not (reading := otherwise()).guesses:
                return reading
        except Refusal:
            pass
        raise doubt from None
    if first is None or isinstance(first.term.meaning, Names):
        try:
            return otherwise()
        except Unclear as error:
            if error.at == 0 and not error.candidates and first is None and tokens:
                raise unknown(terms, tokens, 0) from None
            if first and (command := statements.read_name_first(context, line)):
                return command
            raise _misplaced_command(state, line, error) or error from None
    readers, at = (
        (first.term.meaning, first.length)
        if isinstance(first.term.meaning, tuple)
        else ((prepared.read_playing,), 0)
    )
    tries: list[Callable[[], Reading]] = [partial(reader, context, line, at) for reader in readers]
    if first.whole and at:
        return _first_that_fits([*tries, otherwise])
    try:
        other = otherwise()
    except Refusal as refusal:
        # A roll that is understood but cannot be made must not turn into a command that begins the same.
        if not isinstance(refusal, Unclear) or refusal.ambiguous:
            raise
        return _first_that_fits([*tries, otherwise])
    if other.guesses:
        try:
            _first_that_fits(tries)
        except Refusal:
            return other
        raise ambiguous(tokens, 0, [first.term.label, _("a roll")])
    return other


def without_answers(line: Line) -> tuple[Line, set[str]]:
    """Returns a line without the words that answer a question about it, and those answers."""
    tokens, said = list(line.tokens), set()
    for answer, listed in _ANSWERS:
        for words in map(words_in, phrases(listed)):
            for at in reversed(range(len(tokens))):
                if [(one.form, one.text) for one in tokens[at : at + len(words)]] == [
                    ("word", one) for one in words
                ]:
                    del tokens[at : at + len(words)]
                    said.add(answer)
    return Line(tuple(tokens), line.text), set(said)


def read_line(context: Context, line: Line, said: Set[str]) -> Reading:
    """Returns what a line would do, with any warning that the answers `said` leave open."""
    try:
        reading = _read(context, line)
    except Unclear as error:
        raise _advice(context, line, error) or error from None
    except DiceError as error:
        raise Refusal(error.message) from error
    warning = slips.text_warning(line) or (reading.slip.question if reading.slip else reading.warning)
    return replace(
        reading,
        warning="" if "keep" in said else warning,
        held_text=next((one for one in ("omit", "alias", "keep") if one in said), ""),
    )


def read(context: Context, typed: str) -> Reading:
    """Returns what a line would do. Raises Refusal if it is unclear, or if the GM must be asked first."""
    line, said = without_answers(split(typed))
    if "keep" in said or not (warning := slips.text_warning(line)):
        reading = read_line(context, line, said)
        if not (warning := reading.warning):
            return reading
    reason = _("{warning} To go on as typed, put “anyway” in the line, before any colon.")
    raise Refusal(reason.format(warning=warning))


def _do(context: Context, action: Callable[[Draft], Message], choice: str) -> Change | None:
    """Takes an action, with the line's choice for each text that is held."""
    answers: dict[str, str] = {}
    while True:
        try:
            return context.table.do_with(answers, action)
        except Held as held:
            public = {"alias": held.aliased, "keep": held.typed}.get(choice, "")
            if not (public or (choice == "omit" and held.optional)):
                raise Refusal(_advice_on(held)) from None
            answers[held.typed] = public


def _advice_on(held: Held) -> str:
    fits = {"alias": held.aliased, "omit": held.optional, "keep": True}
    words = [_("“{text}”").format(text=phrases(listed)[-1]) for answer, listed in _ANSWERS if fits[answer]]
    advice = _("{warning} For “{text}”, put one of these in the line, before any colon: {words}.")
    return advice.format(warning=held, text=shorten(held.typed, 60, placeholder="…"), words=", ".join(words))


def carry_out(context: Context, reading: Reading) -> Change | None:
    """Does what a line says, as one step of undo. Returns None where that changed nothing."""
    table = context.table
    if reading.action is None:
        if change := table.undo() if reading.history < 0 else table.redo():
            return change
        raise Refusal(
            _("There is nothing to undo.") if reading.history < 0 else _("There is nothing to redo.")
        )
    try:
        return _do(context, reading.action, reading.held_text)
    except DiceError as error:
        raise Refusal(error.message) from error
