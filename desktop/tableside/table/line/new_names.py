"""The commands that take a name which the campaign does not know yet: `add`, `as` and `is`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from tableside.dice import parse, throw
from tableside.i18n import NC_, _
from tableside.table.core.combatants import Condition, persons
from tableside.table.core.fields import FieldError, Ratings
from tableside.table.core.messages import Message, names_of
from tableside.table.core.state import Draft, Refusal
from tableside.table.line.context import Context, Reading
from tableside.table.line.scanning import Names, Scanner, people_terms
from tableside.table.line.tokens import Line, Token, as_typed, words_in
from tableside.table.line.vocabulary import Unclear, ambiguous, find, keywords, name, phrases, unknown
from tableside.table.people import lineup
from tableside.table.preparation.library import Character, add_copies, characters
from tableside.table.preparation.library_search import is_named
from tableside.table.preparation.singulars import singular
from tableside.table.time import conditions

_ENDS = {
    "hidden": NC_("typed", "hidden"),
    "secret": NC_("typed", "secret, secretly"),
    "as": NC_("typed", "as"),
    "for": NC_("typed", "for"),
}
_HERO, _IS, _NOT = NC_("typed", "hero"), NC_("typed", "is, are"), NC_("typed", "not, no longer")
_UNTIL = NC_("typed", "until")
_COUNT = r"(\d{1,9}|\d*[dw]\d+(?:[-+]\d+)?)"
_COUNT_BEFORE, _COUNT_AFTER = (re.compile(one, re.IGNORECASE) for one in (f"{_COUNT}[x×]", f"[x×] ?{_COUNT}"))
_LIKE = 0.75
_LONGEST_NAME = 200


def _is(token: Token, listed: str) -> bool:
    return token.form == "word" and words_in(token.typed) in map(words_in, phrases(listed))


def hides(word: str) -> bool:
    """Returns whether a word is one of those that keep something from the players."""
    return any(
        words_in(word) == words_in(each) for end in ("hidden", "secret") for each in phrases(_ENDS[end])
    )


def _near_miss(token: Token, following: Token | None) -> str:
    """Returns the word that ends a name which this one seems to be a slip for, if any."""
    for end, listed in _ENDS.items():
        for word in phrases(listed) if token.form == "word" else ():
            (plain,) = words_in(word)[:1]
            if end in ("hidden", "secret"):
                slip = SequenceMatcher(None, token.text, plain).ratio() >= _LIKE or (
                    len(token.text) > 2 and plain.startswith(token.text)
                )
            else:
                # These are so short that most slips are real words, so only a likely one counts.
                counted = (
                    end == "for"
                    and following
                    and following.form == "number"
                    and len(set(token.text) & set(plain)) > 1
                )
                slip = bool(
                    following and (set(token.text) == set(plain) or (counted and len(token.text) < 5))
                )
            if slip:
                return word
    return ""


@dataclass
class _Parts:
    """The rest of a line, split at the words that end a new name."""

    first: list[Token] = field(default_factory=list)
    after: dict[str, list[Token]] = field(default_factory=dict)
    warning: str = ""

    @property
    def hides(self) -> bool:
        return "hidden" in self.after or "secret" in self.after

    def name(self, end: str = "") -> str:
        typed = as_typed(self.after.get(end, []) if end else self.first)
        if len(typed) > _LONGEST_NAME:
            raise Refusal(_("Keep this to {limit} characters.").format(limit=_LONGEST_NAME))
        return typed


def _parts(line: Line, at: int, ends: Sequence[str]) -> _Parts:
    parts, tokens = _Parts(), line.tokens
    part: list[Token] | None = parts.first
    for index, token in enumerate(tokens[at:], at):
        end = next((end for end, listed in _ENDS.items() if _is(token, listed)), "")
        if (end and (end not in ends or end in parts.after)) or (part is None and not end):
            reason = _("“{word}” does not fit here. Put a name that holds it in quotes.")
            raise Unclear(reason.format(word=token.typed), index)
        if end:
            parts.after[end] = []
            part = parts.after[end] if end in ("as", "for") else None
        elif part is not None:
            part.append(token)
            if word := _near_miss(token, next(iter(tokens[index + 1 :]), None)):
                parts.warning = _("Did you mean “{word}” where you typed “{typed}”?").format(
                    word=word, typed=token.typed
                )
    for end in ("as", "for"):
        if parts.after.get(end) == []:
            raise Unclear(
                _("Something must follow “{word}”.").format(word=phrases(_ENDS[end])[-1]), len(tokens)
            )
    return parts


@dataclass(frozen=True, kw_only=True)
class Newcomers:
    """Who is meant by "3 bandits hidden" or "Vampire as Old man"."""

    count: str = "1"
    """A number, or dice."""
    typed: str = ""
    """The name as it was typed."""
    name: str = ""
    """What each is called, unless the library has them."""
    quoted: bool = False
    at: int = 0
    """The token with which the name begins."""
    hero: bool = False
    hidden: bool = False
    alias: str = ""
    warning: str = ""


def _from_library(context: Context, line: Line, wanted: Newcomers) -> Character | None:
    """Returns the character with that name, or else the only one with those words in its name."""
    typed, known = wanted.typed, characters(context.state, context.stock)
    exact = next((one for one in known if is_named(one, typed)), None)
    if exact or wanted.quoted:
        return exact
    count = len(words_in(typed))
    runs = (
        (one, words_in(one.name)[at : at + count]) for one in known for at in range(len(words_in(one.name)))
    )
    fitting = list(
        {one.id: one for one, run in runs if is_named(one.but(name=" ".join(run)), typed)}.values()
    )
    if fitting[1:]:
        raise ambiguous(line.tokens, wanted.at, [one.name for one in fitting])
    return next(iter(fitting), None)


def _no_text(line: Line) -> None:
    if line.text:
        raise Unclear(_("This command takes no text after a colon."), len(line.tokens))


def _count_before(tokens: Sequence[Token], at: int) -> tuple[str, int]:
    """Reads "3", "1d4", "3x" or "3 x". Returns the count, if there is one, and where the name begins."""
    if tokens[at:] and (found := _COUNT_BEFORE.fullmatch(tokens[at].typed)):
        return found[1], at + 1
    if not tokens[at:] or tokens[at].form not in ("number", "dice"):
        return "", at
    return tokens[at].text, at + 1 + bool(tokens[at + 2 :] and tokens[at + 1].typed in ("x", "×"))


def _count_after(name: list[Token]) -> str:
    """Takes "x3" or "x 3" off the end of a name, and returns the count, if there is one."""
    for length in (1, 2):
        last = name[-length:]
        if name[:-length] and (found := _COUNT_AFTER.fullmatch(" ".join(one.typed for one in last))):
            del name[-length:]
            return found[1]
    return ""


def read_newcomers(line: Line, at: int = 0) -> Newcomers:
    """Reads what follows `add`. The name of several is put into the singular, unless it is in quotes."""
    _no_text(line)
    tokens = line.tokens
    count, at = _count_before(tokens, at)
    hero = bool(tokens[at:]) and _is(tokens[at], _HERO)
    parts = _parts(line, at + hero, ("hidden", "secret", "as"))
    if not parts.first:
        raise Unclear(_("Type a name."), len(tokens))
    count = count or _count_after(parts.first) or "1"
    typed, quoted = parts.name(), parts.first[0].form == "quoted"
    return Newcomers(
        count=count,
        typed=typed,
        name=typed if count == "1" or quoted else singular(typed),
        quoted=quoted,
        at=at + hero,
        hero=hero,
        hidden=parts.hides,
        alias=parts.name("as"),
        warning=parts.warning,
    )


def read_add(context: Context, line: Line, at: int) -> Reading:
    new = read_newcomers(line, at)
    character = None if new.hero else _from_library(context, line, new)

    def add(draft: Draft) -> Message:
        many = throw(parse(new.count), "", context.table.rng).total
        if character:
            return add_copies(draft, character, many, hidden=new.hidden, alias=new.alias)
        return lineup.add_combatants(draft, new.name, many, hero=new.hero, hidden=new.hidden, alias=new.alias)

    return Reading(add, warning=new.warning, remark=_("hidden") * new.hidden)


def _people(context: Context, scanner: Scanner) -> list[str]:
    ids: list[str] = []
    while scanner.token and not any(_is(scanner.token, listed) for listed in (_IS, _ENDS["as"])):
        names: Names = scanner.need(people_terms(context.state), "")
        ids += names.ids
    if not (ids := list(dict.fromkeys(ids or context.selected))):
        raise scanner.lacks(_("Who"))
    return ids


def _renaming(context: Context, line: Line, at: int) -> tuple[list[str], _Parts]:
    _no_text(line)
    scanner = Scanner(context.state, line.tokens, at)
    people, parts = _people(context, scanner), _parts(line, scanner.at, ("as",))
    if "as" not in parts.after or parts.first:
        raise scanner.lacks(_("“as” and the new name"))
    return people, parts


def read_alias(context: Context, line: Line, at: int) -> Reading:
    people, parts = _renaming(context, line, at)
    return Reading(lambda draft: lineup.set_alias(draft, people, parts.name("as")), warning=parts.warning)


def read_rename(context: Context, line: Line, at: int) -> Reading:
    people, parts = _renaming(context, line, at)
    if people[1:]:
        raise Unclear(_("Name just one person for: {what}.").format(what=_("Name")), at)
    return Reading(lambda draft: lineup.rename(draft, people[0], parts.name("as")), warning=parts.warning)


def says_is(context: Context, line: Line) -> bool:
    """Returns whether the line has the form "someone is something", and not "hit part arm is lost"."""
    ends = next((at for at, token in enumerate(line.tokens) if _is(token, _IS)), None)
    kinds = {words_in(phrase)[0] for kind in context.state.game.rolls for phrase in phrases(kind.words)}
    return ends is not None and not any(token.text in kinds for token in line.tokens[:ends])


def _same(condition: Condition, typed: str) -> bool:
    return words_in(typed) in map(words_in, names_of(condition.label))


def _read_ending(context: Context, line: Line, at: int, people: Sequence[str]) -> Reading:
    _no_text(line)
    if line.tokens[at:] and not line.tokens[at + 1 :] and _is(line.tokens[at], _ENDS["hidden"]):
        return Reading(lambda draft: lineup.set_hidden(draft, people, False))
    own = [one for who in people for one in context.state.of(Condition, who)]
    terms = [term for one in own for label in names_of(one.label) for term in name(label, words_in(label))]
    scanner = Scanner(context.state, line.tokens, at)
    words = scanner.need(terms, _("Condition"))
    if scanner.token:
        raise unknown(terms, line.tokens, scanner.at)
    ending = [one.id for one in own if _same(one, " ".join(words))]
    return Reading(lambda draft: [conditions.end_condition(draft, id) for id in ending][-1])


def _lasting(context: Context, tokens: Sequence[Token]) -> tuple[str, str]:
    """Returns how long a condition lasts, and on whose turn it ends: `3 rounds`, `2 rounds until pike`."""
    for at in range(len(tokens)):
        found = find(people_terms(context.state), tokens, at + 1) if _is(tokens[at], _UNTIL) else None
        if found and isinstance(names := found.term.meaning, Names) and at + 1 + found.length == len(tokens):
            return as_typed(tokens[:at]), names.ids[0]
    return as_typed(tokens), ""


def read_condition(context: Context, line: Line) -> Reading:
    """Reads "pike is drunk for 3 rounds secret: Dex -5", or "pike is not drunk"."""
    scanner = Scanner(context.state, line.tokens)
    people = _people(context, scanner)
    scanner.need(keywords(_IS, "is"), _("Condition"))
    if (ended := find(keywords(_NOT, "not"), line.tokens, scanner.at)) and ended.whole:
        return _read_ending(context, line, scanner.at + ended.length, people)
    parts = _parts(line, scanner.at, ("hidden", "secret", "for"))
    if not parts.first and set(parts.after) == {"hidden"}:
        return Reading(lambda draft: lineup.set_hidden(draft, people, True))
    label, (lasts, anchor) = parts.name(), _lasting(context, parts.after.get("for", []))
    try:
        changes = Ratings("", "").check(line.text or "")
    except FieldError as error:
        raise Refusal(error.message) from error
    down = words_in(label) in map(words_in, names_of(conditions.UNCONSCIOUS()))

    def give(draft: Draft, who: str) -> Message:
        held = next((one for one in draft.of(Condition, who) if _same(one, label)), None)
        if down and not held:
            conditions.knock_out(draft, who, None, secret=parts.hides)
            held = draft.of(Condition, who)[-1]
        if held and not changes:
            return conditions.set_duration(draft, held.id, lasts, anchor)
        draft.remove(*[held] if held else [])
        secret = parts.hides or bool(held and held.secret)
        return conditions.add_condition(draft, [who], label, lasts, anchor, changes, secret)

    def action(draft: Draft) -> Message:
        names = [give(draft, who) for who in people]
        return conditions.GAINED(who=persons(draft, people), condition=label) if names[1:] else names[0]

    return Reading(
        action,
        warning=parts.warning,
        remark=_("secret") * parts.hides,
        guesses=scanner.guesses,
    )
