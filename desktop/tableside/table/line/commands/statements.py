"""Reads the lines that begin with a name and are no roll: "pike is drunk", or "pike on guard"."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tableside.i18n import NC_, _
from tableside.table.core.combatants import Condition, persons
from tableside.table.core.fields import FieldError
from tableside.table.core.messages import Message, names_of
from tableside.table.core.state import Draft, Refusal
from tableside.table.line.arguments import read_verb
from tableside.table.line.commands import table_verbs, turn_verbs
from tableside.table.line.commands.condition_words import (
    named_condition,
    read_effects,
    read_lasting,
    split_off_until,
)
from tableside.table.line.commands.new_names import (
    IS,
    is_word,
    name_parts,
    no_text,
    read_people,
    typed_length,
)
from tableside.table.line.context import Context, Reading
from tableside.table.line.scanning import Scanner, people_terms
from tableside.table.line.slips import ENDS, text_warning
from tableside.table.line.tokens import Line, Token, as_typed, words_in
from tableside.table.line.verbs import Verb
from tableside.table.line.vocabulary import Unclear, find, keywords, name, phrases, unknown
from tableside.table.people import death, lineup
from tableside.table.time import conditions

_NOT = NC_("typed", "not, no longer")


def _verbs(context: Context) -> Sequence[Verb]:
    return (*context.state.game.verbs, *turn_verbs.VERBS, *table_verbs.VERBS)


def read_name_first(context: Context, line: Line) -> Reading | None:
    """Reads names and then a command that takes them, or returns None if the line is not like that."""
    scanner, people = Scanner(context.state, line.tokens), list[str]()
    while True:
        lengths = [(typed_length(line.tokens[scanner.at :], one.words), one) for one in _verbs(context)]
        longest = max(length for length, _verb in lengths)
        if people and longest:
            break
        try:
            people += scanner.need(people_terms(context.state), "").ids
        except Unclear:
            return None
    for verb in (one for length, one in lengths if length == longest):
        with suppress(Unclear):
            reading = read_verb(verb, context, line, scanner.at + longest, people)
            return replace(reading, guesses=reading.guesses + scanner.guesses)
    return None


def _verb_for(context: Context, tokens: Sequence[Token], ends: bool = False) -> Verb | None:
    """Returns the command that makes someone what these tokens say, or that `ends` it."""
    lengths = ((typed_length(tokens, one.ends if ends else one.makes), one) for one in _verbs(context))
    return next((verb for length, verb in lengths if tokens and length == len(tokens)), None)


def says_is(context: Context, line: Line) -> bool:
    """Returns whether the line has the form "someone is something", and not "hit part arm is lost"."""
    ends = next((at for at, token in enumerate(line.tokens) if is_word(token, IS)), None)
    kinds = {words_in(phrase)[0] for kind in context.state.game.rolls for phrase in phrases(kind.words)}
    return ends is not None and not any(token.text in kinds for token in line.tokens[:ends])


def _same(condition: Condition, typed: str) -> bool:
    return words_in(typed) in map(words_in, names_of(condition.label))


def _read_ending(context: Context, line: Line, at: int, people: Sequence[str]) -> Reading:
    no_text(line)
    if line.tokens[at:] and not line.tokens[at + 1 :] and is_word(line.tokens[at], ENDS["hidden"]):
        return Reading(lambda draft: lineup.set_hidden(draft, people, False))
    own = [one for who in people for one in context.state.of(Condition, who)]
    if (verb := _verb_for(context, line.tokens[at:], ends=True)) and not any(
        _same(one, as_typed(line.tokens[at:])) and not one.dead for one in own
    ):
        return read_verb(verb, context, line, len(line.tokens), people)
    terms = [term for one in own for label in names_of(one.label) for term in name(label, words_in(label))]
    scanner = Scanner(context.state, line.tokens, at)
    words = scanner.need(terms, _("Condition"))
    if scanner.token:
        raise unknown(terms, line.tokens, scanner.at)
    ending = {(one.owner, one.shown_as): one.id for one in own if _same(one, " ".join(words))}.values()
    return Reading(lambda draft: [conditions.end_condition(draft, id) for id in ending][-1])


def read_condition(context: Context, line: Line) -> Reading:
    """Reads "pike is drunk for 3 rounds secret: Dex -5", or "pike is not drunk"."""
    scanner = Scanner(context.state, line.tokens)
    people = read_people(context, scanner)
    scanner.need(keywords(IS, "is"), _("Condition"))
    if (ended := find(keywords(_NOT, "not"), line.tokens, scanner.at)) and ended.whole:
        return _read_ending(context, line, scanner.at + ended.length, people)
    parts = name_parts(line, scanner.at, ("hidden", "secret", "for"))
    if not parts.first and set(parts.after) == {"hidden"}:
        return Reading(lambda draft: lineup.set_hidden(draft, people, True))
    verb = _verb_for(context, parts.first)
    if words_in(parts.name()) in map(words_in, names_of(death.DEAD())):
        if "for" in parts.after or line.text:
            raise Refusal(_("Being dead has no length and no effects."))
        return Reading(lambda draft: death.set_dead(draft, people, True, parts.hides), slip=parts.slip)
    if verb and not (parts.after or line.text):
        return read_verb(verb, context, line, len(line.tokens), people)
    until = [] if "for" in parts.after else split_off_until(context.state, parts.first)
    label, (lasts, anchor, at_end) = parts.name(), read_lasting(context.state, parts.after.get("for", until))
    label = named_condition(context.state, parts.first, line.tokens[: scanner.at]) or label
    try:
        changes, effects = read_effects(context.state, line.text or "")
    except FieldError as error:
        raise Refusal(text_warning(line) or error.message) from error
    down = words_in(label) in map(words_in, names_of(conditions.UNCONSCIOUS()))

    def give(draft: Draft, who: str) -> Message:
        held = next((one for one in draft.of(Condition, who) if _same(one, label)), None)
        if down and not held:
            conditions.knock_out(draft, who, None, secret=parts.hides)
            held = draft.of(Condition, who)[-1]
        if held and not line.text:
            return conditions.set_duration(draft, held.id, lasts, anchor, at_end)
        secret = parts.hides or bool(held and held.secret)
        return conditions.add_condition(
            draft, [who], label, lasts, anchor, changes, secret, at_end=at_end, effects=effects
        )

    def action(draft: Draft) -> Message:
        names = [give(draft, who) for who in people]
        stored = conditions.label_for(draft, label)
        return conditions.GAINED(who=persons(draft, people), condition=stored) if names[1:] else names[0]

    return Reading(
        action,
        slip=parts.slip,
        note=_("only a label, with no effect of its own") if verb else "",
        remark=_("secret") * parts.hides,
        guesses=scanner.guesses,
    )
