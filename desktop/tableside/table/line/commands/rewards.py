"""The commands that give rewards, and that take belongings away or hand them on."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from msgspec import structs

from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Message
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.line import slips
from tableside.table.line.arguments import read_verb
from tableside.table.line.commands.new_names import is_word
from tableside.table.line.context import Context, Reading
from tableside.table.line.scanning import Scanner, people_terms
from tableside.table.line.tokens import Line, Token, split, words_in
from tableside.table.line.verbs import EVERYONE, Values, Verb, free_text
from tableside.table.line.vocabulary import Unclear, name, unknown
from tableside.table.rolls.controls import Control, Number, Option, People, Pick, Switch, Typed
from tableside.table.stage import rewards

_TO, _FROM = NC_("typed", "to, for"), NC_("typed", "from")


def _amount_controls(state: State, towards: str) -> Sequence[Control]:
    counters = rewards.counters_to_give(state).items()
    return [
        EVERYONE,
        People("named", _("Who"), towards),
        Number("amount", _("Amount"), takes="bare", low=1, high=rewards.MOST_GIVEN),
        Pick(
            "counter",
            _("Counter"),
            options=[Option(one, one, ",".join(words), on_sheet=True) for one, words in counters],
        ),
        Typed("new", _("Counter"), takes="bare", limit=200),
        Switch("each", _("Each"), NC_("typed", "each")),
        Switch("secret", _("Secret"), slips.ENDS["secret"], hides=True),
        free_text(_("Item")),
    ]


def _new_counter(values: Values) -> str:
    """Returns the word that begins a new counter, unless it looks like a slip for a word that is known."""
    typed = str(values.get("new", ""))
    known = {one.casefold(): one for one in rewards.counters_to_give(values.state)}
    alike = [known[one] for one in get_close_matches(typed.casefold(), known, 1, 0.8)]
    if slips.hiding_end(typed.casefold()):
        alike = [_(slips.ENDS["secret"]).split(",")[0]]
    if alike:
        raise Refusal(
            _("Did you mean “{word}” where you typed “{typed}”?").format(word=alike[0], typed=typed)
        )
    if typed and "counter" in values:
        raise Refusal(_("“{word}” is not a word that fits here.").format(word=typed))
    return typed


def _people(values: Values) -> Sequence[str]:
    people: Sequence[str] = values.get("named") or values.get("people", ())
    return people


def _give(draft: Draft, values: Values) -> Message:
    counter, text = _new_counter(values) or values.get("counter", ""), values.get("text", "")
    if "amount" not in values and counter:
        raise Refusal(_("The line needs more: {what}.").format(what=_("Amount")))
    # After a bare amount, the text names the counter.
    counter, item = (text, "") if "amount" in values and not counter else (counter, text)
    return rewards.give(draft, _people(values), values.get("amount", 0), counter, item, "secret" in values)


def _take_amount(draft: Draft, values: Values) -> Message:
    counter = _new_counter(values) or values.get("counter", "")
    if "amount" not in values or not counter or "text" in values:
        raise Refusal(_("Name an amount and a counter, or one of their belongings."))
    return rewards.take_amount(draft, _people(values), values["amount"], counter)


def _read_amount(verb: Verb, towards: str, context: Context, line: Line, at: int) -> Reading:
    """Reads a line whose people stand first, or follow the word `towards`, or else are those selected."""
    controls = _amount_controls(context.state, towards)
    if any(is_word(token, towards) for token in line.tokens[at:]):
        controls = [one for one in controls if one is not EVERYONE]
    return read_verb(replace(verb, controls=controls), context, line, at)


def read_give(context: Context, line: Line, at: int) -> Reading:
    if not line.text and not any(token.form in ("number", "signed") for token in line.tokens[at:]):
        advice = _("Say what is given: an amount, as in “25 coins”, or an item after a colon.")
        raise Unclear(advice, len(line.tokens))
    reading = _read_amount(Verb("", _give), _TO, context, line, at)
    is_secret = any(slips.hides(token.text) for token in line.tokens[at:] if token.form == "word")
    return replace(reading, secrecy=_("in secret") * is_secret)


def _person(state: State, tokens: Sequence[Token], at: int) -> tuple[Sequence[str], int]:
    """Returns those who are named at a token, and the place of the token after their name."""
    scanner = Scanner(state, tokens, at)
    return scanner.need(people_terms(state), _("Name")).ids, scanner.at


def _belonging(context: Context, line: Line, at: int, owners: Sequence[str]) -> tuple[str, str, int]:
    """Returns the owner and the item that a line names at a token or after its colon, and the next token.

    With no `owners` named, the item may be anyone's.
    """
    state = context.state
    people = [state.get(Combatant, who) for who in owners] or state.all(Combatant)
    terms = [
        structs.replace(term, label=f"{item} ({one.label})" if people[1:] else item)
        for one in people
        for item in rewards.belongings(one)
        for term in name(item, (one.id, item))
    ]
    if not terms:
        raise Unclear(_("There are no belongings to choose from."), at)
    if not line.text:
        scanner = Scanner(state, line.tokens, at)
        who, item = scanner.need(terms, _("Item"))
        return who, item, scanner.at
    quoted = split('"{}"'.format(line.text.translate(dict.fromkeys(map(ord, '"“”„'), " ")))).tokens
    try:
        who, item = Scanner(state, quoted).need(terms, _("Item"))
    except Unclear as error:
        raise Refusal(str(error)) from None
    return who, item, at


def _named_at_the_end(state: State, tokens: Sequence[Token], listed: str) -> tuple[Sequence[str], int]:
    """Returns those whom the tokens end with, after a word such as "to", and the place of that word."""
    places = [at for at, token in enumerate(tokens) if is_word(token, listed)]
    if not places:
        return (), len(tokens)
    # It may be part of an item's name, as in "the key to the vault".
    ending = " ".join(token.text for token in tokens[places[-1] - 1 :])
    items = (" ".join(words_in(item)) for one in state.all(Combatant) for item in rewards.belongings(one))
    if tokens[places[-1] + 1 :] and any(ending in item for item in items):
        return (), len(tokens)
    people, end = _person(state, tokens, places[-1] + 1)
    return (people, places[-1]) if end == len(tokens) else ((), len(tokens))


def _read_item(context: Context, line: Line, at: int) -> tuple[str, str, str]:
    """Reads "ITEM [from OWNER] [to OTHER]", or the same with the item after a colon and the owner first.

    Returns the owner, the item, and the other person if there is one.
    """
    state = context.state
    others, end = _named_at_the_end(state, line.tokens, _TO)
    owners, end = _named_at_the_end(state, line.tokens[:end], _FROM)
    tokens = line.tokens[:end]
    if line.text and tokens[at:] and not owners:
        owners, at = _person(state, tokens, at)
    who, item, at = _belonging(context, Line(tokens, line.text), at, owners)
    if tokens[at:]:
        raise unknown([], tokens, at)
    if others[1:]:
        raise Refusal(_("Name just one person for: {what}.").format(what=item))
    return who, item, next(iter(others), "")


def read_take_item(context: Context, line: Line, at: int) -> Reading:
    who, item, other = _read_item(context, line, at)
    if other:
        return Reading(lambda draft: rewards.hand_over(draft, who, item, other))
    return Reading(lambda draft: rewards.take_item(draft, who, item))


def read_hand_over(context: Context, line: Line, at: int) -> Reading:
    who, item, other = _read_item(context, line, at)
    if not other:
        raise Unclear(_("Say who gets it, with “to” and a name."), len(line.tokens))
    return Reading(lambda draft: rewards.hand_over(draft, who, item, other))


def read_take(context: Context, line: Line, at: int) -> Reading:
    """Reads a belonging to take away, or else an amount of a counter."""
    try:
        return read_take_item(context, line, at)
    except Unclear:
        if not any(token.form == "number" for token in line.tokens[at:]):
            raise
    return _read_amount(Verb("", _take_amount), _FROM, context, line, at)


READERS = (
    (NC_("typed", "give"), read_give),
    (NC_("typed", "take, take away"), read_take),
    (NC_("typed", "hand, hand over"), read_hand_over),
)
