"""The commands that act on a result in the log, or on a roll that is saved for later."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from tableside.i18n import NC_, _
from tableside.table.core.log import Entry, Visibility
from tableside.table.core.messages import Message, say
from tableside.table.core.state import Draft, Refusal
from tableside.table.line import rolls
from tableside.table.line.context import Context, Reading
from tableside.table.line.real_dice import typed_for
from tableside.table.line.roll_words import RollReader, RollWords
from tableside.table.line.scanning import Scanner, option_terms
from tableside.table.line.slips import hiding_end
from tableside.table.line.tokens import Line, as_typed
from tableside.table.line.vocabulary import Term, Unclear, find, keywords, name, unknown
from tableside.table.people.chains import react_to_entry
from tableside.table.rolls import corrections, saved_checks
from tableside.table.rolls.choosing import with_people
from tableside.table.rolls.controls import Option
from tableside.table.rolls.corrections import AS_ROLLED, correctable_roll
from tableside.table.rolls.kind import RollKind, Ruling, basis_of, kind_of
from tableside.table.rolls.rolling import with_sample_dice
from tableside.table.rolls.values import FIRST, Choices, Roll
from tableside.table.stage.reveals import reveal, reveal_warning

_EARLIER, _AS_ROLLED = NC_("typed", "earlier"), NC_("typed", "as rolled")
_MOST_WORDS_OF_A_TITLE = 8


def _result(context: Context, line: Line, at: int) -> tuple[Entry, Scanner]:
    """Returns the latest result, or after `earlier 2` the second before it, and the rest of the line."""
    scanner, found = Scanner(context.state, line.tokens, at), find(keywords(_EARLIER, ""), line.tokens, at)
    if not (found and found.whole):
        return context.required_result(), scanner
    scanner.at += found.length
    if (count := scanner.next_token(_("how many results earlier"))).form != "number":
        raise scanner.lacks(_("how many results earlier"))
    return context.required_result(int(count.text)), scanner


def _on_result(action: Callable[[Draft, str], Message]) -> Callable[[Context, Line, int], Reading]:
    def read(context: Context, line: Line, at: int) -> Reading:
        entry, scanner = _result(context, line, at)
        if scanner.token:
            raise unknown([], line.tokens, scanner.at)
        if line.text:
            raise Unclear(_("This command takes no text after a colon."), scanner.at)
        warning = reveal_warning(context.state, entry) if action is reveal else ""
        return Reading(lambda draft: action(draft, entry.id), warning=warning)

    return read


read_reveal, read_rejudge = _on_result(reveal), _on_result(corrections.rejudge)
read_unflag, read_open_chain = _on_result(corrections.clear_flag), _on_result(react_to_entry)


def _with_named(kind: RollKind[Any], old: Choices, words: RollWords) -> Choices:
    """Returns the old choices for whoever is named, unless those named are in the roll already."""
    if set(words.people) <= set(old.people):
        return old
    if kind.fixed_people:
        raise Refusal(_("Who makes this roll follows from what happened before."))
    if kind.shape != "rivals":
        return with_people(old, words.people)
    first, rivals = words.camps[0].people, [who for camp in words.camps[1:] for who in camp.people]
    return with_people(old, [*(first or [old.who]), *(rivals or [side.who for side in old.sides[1:]])])


def read_correct(context: Context, line: Line, at: int) -> Reading:
    """Reads the words of a roll, and changes the result by them: `correct half sailing vs 15 12`."""
    state, (entry, scanner) = context.state, _result(context, line, at)
    text = entry.result.description if line.text is None else line.text
    if not scanner.token:
        if line.text is None:
            raise scanner.lacks(_("what to correct"))
        return Reading(lambda draft: corrections.correct_text(draft, entry.id, text))
    if (old := correctable_roll(state, entry)) is None:
        raise Refusal(_("That entry is not a roll that can be changed."))
    kind = kind_of(state, old.choices.kind)
    reader = RollReader(state, kind, lambda words: _with_named(kind, old.choices, words))
    words = reader.read(line.tokens, scanner.at)
    if words.role or words.visibility == "public":
        raise Refusal(_("Correct cannot do that. Use “reveal” to show more, or undo the roll."))
    choices, dice = rolls.with_amount(rolls.Fit(reader, words), reader.choices(words, reader.start(words)))
    choices = choices.but(description=text, visibility=cast(Visibility, words.visibility) or entry.visibility)
    new = Roll(choices=choices, basis=basis_of(state, kind, choices).keeping(old.basis))
    typed = typed_for(kind, new, dice, words.people)
    if not typed.keys() <= {
        ask.key for ask in kind.might_ask(with_sample_dice(kind, new)) if not (ask.is_amount and ask.is_later)
    }:
        raise Refusal(_("These are more dice than the roll calls for."))
    return Reading(
        lambda draft: corrections.correct_roll(draft, entry.id, choices, typed, context.table.rng),
    )


def _outcomes(ruling: Ruling) -> list[Term]:
    terms = keywords(_AS_ROLLED, (ruling.key, AS_ROLLED))
    for one in ruling.options:
        label = say(one.name)
        terms += option_terms(Option(one.id, label, one.words), (ruling.key, one.id)) + name(
            label, (ruling.key, one.id)
        )
    return terms


def read_ruling(context: Context, line: Line, at: int) -> Reading:
    """Reads an outcome, after whom or what it is for where a roll has several: `rule pike success: note`."""
    state, (entry, scanner) = context.state, _result(context, line, at)
    roll = correctable_roll(state, entry)
    if not (rulings := kind_of(state, roll.choices.kind).rulings(roll) if roll else ()):
        raise Refusal(_("That entry takes no ruling."))
    ruling, given = next((one for one in rulings if one.key == FIRST), rulings[0]), {}
    parts = [term for one in rulings if rulings[1:] for term in name(say(one.label), one)]
    while scanner.token:
        meaning = scanner.need([*parts, *_outcomes(ruling)], _("Outcome"))
        if isinstance(meaning, Ruling):
            ruling, meaning = meaning, scanner.need(_outcomes(meaning), _("Outcome"))
        given[meaning[0]] = meaning[1]
    if not given and line.text is None:
        raise scanner.lacks(_("Outcome"))
    return Reading(lambda draft: corrections.rule(draft, entry.id, given, line.text))


def _begins_the_roll(context: Context, line: Line, at: int) -> bool:
    token = line.tokens[at]
    if token.form != "word" or hiding_end(token.text):
        return True
    with suppress(Unclear):
        rolls.best_fit(context, line.tokens, at)
    return True in token.whole


def _title(context: Context, line: Line, scanner: Scanner) -> str:
    """Moves past what is in quotes, or else past all before the first whole word of a roll."""
    start, tokens = scanner.at, line.tokens
    title = scanner.new_name(_("Name"))
    if tokens[start].form == "quoted":
        return title
    places = range(scanner.at, min(len(tokens), start + _MOST_WORDS_OF_A_TITLE + 1))
    starts = (at for at in places if tokens[at].start != tokens[at - 1].start)
    scanner.at = next((at for at in starts if _begins_the_roll(context, line, at)), scanner.at)
    return as_typed(tokens[start : scanner.at])


def read_save(context: Context, line: Line, at: int) -> Reading:
    """Reads a name and then the words of a roll: `save as The chest dex lockpicking vs 15 hidden`."""
    context, scanner = replace(context, selected=[""]), Scanner(context.state, line.tokens, at)
    title = _title(context, line, scanner)
    if not scanner.token:
        raise scanner.lacks(_("the roll to save"))
    fit = rolls.best_fit(context, line.tokens, scanner.at)
    if fit.words.role:
        raise Refusal(_("This roll follows from what has just happened, so it cannot be saved."))
    choices, dice = rolls.choices_in(context, context.state, fit, line.text)
    if dice:
        raise Refusal(_("A saved check has no dice yet. For a target, put “vs” before the number."))
    replaced = saved_checks.named(context.state, title)
    warning = _("A saved check has that name already.") if replaced else ""
    return Reading(lambda draft: saved_checks.save_check(draft, title, choices), warning=warning)
