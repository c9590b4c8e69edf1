"""The commands that prepare, change, rename and delete the attacks on a sheet, and set the tactics."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import FieldError
from tableside.table.core.state import Refusal, State
from tableside.table.line.attack_words import changed_by, read_choices
from tableside.table.line.commands.new_names import is_word, no_text, typed_length
from tableside.table.line.context import Context, Reading
from tableside.table.line.scanning import Names, Scanner, people_terms
from tableside.table.line.slips import ENDS, hiding_end
from tableside.table.line.tokens import Line, Token, as_typed
from tableside.table.line.vocabulary import Unclear, name, unknown
from tableside.table.people.prepared_rolls import TACTICS, PreparedRoll, prepared_named, prepared_on
from tableside.table.people.sheets import edit_sheet
from tableside.table.preparation import attacks, library
from tableside.table.preparation.attacks import STAND_IN, Holder

_ATTACK, _LIBRARY = NC_("typed", "attack"), NC_("typed", "library")
_MOST_WORDS_OF_A_NAME = 8


def _holder(context: Context, scanner: Scanner) -> Holder:
    """Moves past a name. After `library` it is a character's, and with none it is whoever is selected."""
    state = context.state
    if length := typed_length(scanner.tokens[scanner.at :], _LIBRARY):
        scanner.at += length
        known = library.characters(state, context.stock)
        # A character of the GM's own goes before a stock figure of the same name.
        terms = [term for one in known for term in name(one.name, one, -one.is_stock)]
        character: library.Character = scanner.need(terms, _("Name"))
        return character
    is_unnamed = scanner.token is None or is_word(scanner.token, ENDS["as"])
    names: Names | None = None if is_unnamed else scanner.take(people_terms(state))
    people = [state.get(Combatant, who) for who in (names.ids if names else context.selected[-1:])]
    if not people:
        raise (
            unknown(people_terms(state), scanner.tokens, scanner.at)
            if scanner.token
            else scanner.lacks(_("Who"))
        )
    if len({one.name.casefold() for one in people}) > 1:
        raise Unclear(_("Name just one person for: {what}.").format(what=_("Attacks")), scanner.at - 1)
    return people[0]


def _holder_and_roll(context: Context, scanner: Scanner) -> tuple[Holder, PreparedRoll]:
    holder = _holder(context, scanner)
    if not (rolls := prepared_on(holder.sheet)):
        raise Unclear(_("{who} has no attacks.").format(who=holder.name), scanner.at)
    return holder, scanner.need([term for one in rolls for term in name(one.name, one)], _("Attack"))


def _begins_the_roll(state: State, tokens: Sequence[Token], at: int) -> bool:
    token = tokens[at]
    if token.form != "word" or hiding_end(token.text):
        return True
    fresh = [replace(one, whole=set(), lengths=set(), completions=[]) for one in tokens[at:]]
    with suppress(Refusal):
        read_choices(state, fresh)
    return True in fresh[0].whole


def _new_name(state: State, scanner: Scanner) -> str:
    """Moves past what is in quotes, or else past all before the first whole word of a roll."""
    start, tokens = scanner.at, scanner.tokens
    first = scanner.new_name(_("Name"))
    if tokens[start].form == "quoted":
        return first
    end = min(len(tokens), start + _MOST_WORDS_OF_A_NAME)
    starts = (at for at in range(scanner.at, end) if tokens[at].start != tokens[at - 1].start)
    scanner.at = next((at for at in starts if _begins_the_roll(state, tokens, at)), scanner.at)
    return as_typed(tokens[start : scanner.at])


def read_prepare(context: Context, line: Line, at: int) -> Reading:
    """Reads `prepare attack thug 1 as Boathook strength brawling`. With no words for it, it takes Check's."""
    no_text(line)
    scanner = Scanner(context.state, line.tokens, at)
    holder = _holder(context, scanner)
    if not (scanner.token and is_word(scanner.token, ENDS["as"])):
        raise scanner.lacks(_("“as” and the new name"))
    scanner.at += 1
    state, _stand_in = attacks.alone(context.state, holder)
    title = _new_name(state, scanner)
    if not (choices := read_choices(state, line.tokens, scanner.at) if scanner.token else context.set_up):
        raise scanner.lacks(_("the roll to save"))
    former = prepared_named(holder.sheet, title)
    return Reading(
        lambda draft: attacks.prepare_attack(draft, holder, title, choices, former.name if former else ""),
        warning=_("{who} has another attack of that name.").format(who=holder.name) if former else "",
    )


def read_change(context: Context, line: Line, at: int) -> Reading:
    """Reads `change attack thug 1 boathook hard`."""
    no_text(line)
    scanner = Scanner(context.state, line.tokens, at)
    holder, roll = _holder_and_roll(context, scanner)
    if not scanner.token:
        raise scanner.lacks(_("what to change"))
    state, _stand_in = attacks.alone(context.state, holder)
    choices = changed_by(state, attacks.choices_for(state, roll, STAND_IN), line.tokens, scanner.at)
    return Reading(lambda draft: attacks.prepare_attack(draft, holder, roll.name, choices, roll.name))


def _after_attack(context: Context, line: Line, at: int) -> Scanner:
    """Returns a scanner past the word "attack". Without it, the line is left to the other commands."""
    if length := typed_length(line.tokens[at:], _ATTACK):
        return Scanner(context.state, line.tokens, at + length)
    raise Unclear("", -1)


def read_rename(context: Context, line: Line, at: int) -> Reading:
    """Reads `rename attack thug 1 boathook as Gaff`."""
    scanner = _after_attack(context, line, at)
    holder, roll = _holder_and_roll(context, scanner)
    rest = line.tokens[scanner.at :]
    if rest[1:] and is_word(rest[0], ENDS["as"]):
        no_text(line)
    elif rest or not line.text:
        raise scanner.lacks(_("“as” and the new name"))
    title = line.text or as_typed(rest[1:])
    return Reading(lambda draft: attacks.rename_attack(draft, holder, roll.name, title))


def read_delete(context: Context, line: Line, at: int) -> Reading:
    """Reads `delete attack thug 1 boathook`."""
    scanner = _after_attack(context, line, at)
    holder, roll = _holder_and_roll(context, scanner)
    no_text(line)
    if scanner.token:
        raise unknown([], line.tokens, scanner.at)
    return Reading(lambda draft: attacks.delete_attack(draft, holder, roll.name))


def read_tactics(context: Context, line: Line, at: int) -> Reading:
    """Reads `prepare tactics thug 1: Runs when Vess falls.` Nothing after the colon deletes them."""
    scanner = Scanner(context.state, line.tokens, at)
    holder = _holder(context, scanner)
    if scanner.token:
        raise unknown(people_terms(context.state), line.tokens, scanner.at)
    if line.text is None:
        reason = _("The line needs more: {what}. Type that after a colon.")
        raise Unclear(reason.format(what=_(TACTICS.label)), scanner.at)
    try:
        text = TACTICS.check(line.text)
    except FieldError as error:
        raise Refusal(error.message) from error
    if isinstance(holder, Combatant):
        return Reading(lambda draft: edit_sheet(draft, holder.id, TACTICS.key, text))
    changed = holder.but(sheet=holder.sheet | {TACTICS.key: text})
    return Reading(lambda draft: library.keep_character(draft, changed))


READERS = (
    (NC_("typed", "prepare attack, prepare roll"), read_prepare),
    (NC_("typed", "prepare tactics"), read_tactics),
    (NC_("typed", "change attack"), read_change),
    (NC_("typed", "rename"), read_rename),
    (NC_("typed", "delete"), read_delete),
)
