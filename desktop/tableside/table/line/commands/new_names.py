"""The commands that take a name which the campaign does not know yet: `add`, `alias` and `rename`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from tableside.dice import parse, throw
from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant, persons
from tableside.table.core.messages import Message
from tableside.table.core.state import Draft, Refusal
from tableside.table.line.commands.health_words import without_health
from tableside.table.line.context import Context, Reading, Slip
from tableside.table.line.scanning import Names, Scanner, people_terms
from tableside.table.line.slips import ENDS, near_miss
from tableside.table.line.tokens import Line, Token, as_typed, words_in
from tableside.table.line.vocabulary import Unclear, ambiguous, phrases
from tableside.table.people import lineup
from tableside.table.preparation.library import (
    Character,
    add_copies,
    characters,
    with_known_foes,
    with_values,
)
from tableside.table.preparation.library_search import is_named
from tableside.table.preparation.singulars import singular

IS = NC_("typed", "is, are")
_HERO, _HEROES = NC_("typed", "hero"), NC_("typed", "heroes")
_FOE, _FOES = NC_("typed", "foe"), NC_("typed", "foes")
_AND, _ALSO_SECRET = NC_("typed", "and"), NC_("typed", "gm only, in secret")
_COUNT = r"(\d{1,9}|\d*[dw]\d+(?:[-+]\d+)?)"
_COUNT_BEFORE, _COUNT_AFTER = (re.compile(one, re.IGNORECASE) for one in (f"{_COUNT}[x×]", f"[x×] ?{_COUNT}"))
_LONGEST_NAME = 200


def is_word(token: Token, listed: str) -> bool:
    return token.form == "word" and words_in(token.typed) in map(words_in, phrases(listed))


def typed_length(tokens: Sequence[Token], listed: str) -> int:
    """Returns the length of the longest of these phrases with which the tokens begin, word for word."""
    typed = tuple(one.text if one.form == "word" else "" for one in tokens)
    return max((len(one) for one in map(words_in, phrases(listed)) if typed[: len(one)] == one), default=0)


@dataclass
class NameParts:
    """The rest of a line, split at the words that end a new name."""

    first: list[Token] = field(default_factory=list)
    after: dict[str, list[Token]] = field(default_factory=dict)
    slip: Slip | None = None

    @property
    def hides(self) -> bool:
        return "hidden" in self.after or "secret" in self.after

    def name(self, end: str = "") -> str:
        typed = as_typed(self.after.get(end, []) if end else self.first)
        if len(typed) > _LONGEST_NAME:
            raise Refusal(_("Keep this to {limit} characters.").format(limit=_LONGEST_NAME))
        return typed


def _ending(tokens: Sequence[Token]) -> tuple[str, int]:
    """Returns the end of a name with which the tokens begin, if any, and how many of them to go on by."""
    if length := typed_length(tokens, _ALSO_SECRET):
        return "secret", length
    return next((end for end, listed in ENDS.items() if is_word(tokens[0], listed)), ""), 1


def name_parts(line: Line, at: int, ends: Sequence[str]) -> NameParts:
    parts, tokens = NameParts(), line.tokens
    part: list[Token] | None = parts.first
    while at < len(tokens):
        token, (end, length) = tokens[at], _ending(tokens[at:])
        if part is None and not (end or parts.first):
            reason = _("“{word}” goes after the name. Put a name that holds it in quotes.")
            raise Unclear(reason.format(word=tokens[at - 1].typed), at - 1)
        if (end and (end not in ends or end in parts.after)) or (part is None and not end):
            reason = _("“{word}” does not fit here. Put a name that holds it in quotes.")
            raise Unclear(reason.format(word=token.typed), at)
        if end:
            parts.after[end] = []
            part = parts.after[end] if end in ("as", "for") else None
        elif part is not None:
            part.append(token)
            if word := near_miss(token, next(iter(tokens[at + 1 :]), None)):
                parts.slip = Slip(token, word)
        at += length
    for end in ("as", "for"):
        if parts.after.get(end) == []:
            raise Unclear(
                _("Something must follow “{word}”.").format(word=phrases(ENDS[end])[-1]), len(tokens)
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
    slip: Slip | None = None
    health: Mapping[str, str] = field(default_factory=dict)
    """A number or dice for each one's maximum, by resistance."""


def _from_library(context: Context, line: Line, wanted: Newcomers) -> Character | None:
    """Returns the character with that name, or else the only one with those words in its name."""
    typed, known = wanted.typed, with_known_foes(context.state, characters(context.state, context.stock))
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


def no_text(line: Line) -> None:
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
    no_text(line)
    tokens = line.tokens
    count, at = _count_before(tokens, at)
    hero = bool(tokens[at:]) and is_word(tokens[at], _HERO)
    parts = name_parts(line, at + hero, ("hidden", "secret", "as"))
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
        slip=parts.slip,
    )


def _listed(line: Line, at: int, hero: bool) -> list[Newcomers]:
    """Reads "Brunhild, Tom and Ana". A `hidden` at the end is for all of them."""
    listed, tokens = [], line.tokens
    for end in range(at + 1, len(tokens) + 1):
        joins = end + 1 < len(tokens) and is_word(tokens[end], _AND)
        parted = end < len(tokens) and tokens[end].after_comma and not _ends_a_name(tokens[end])
        if end > at and (joins or parted or end == len(tokens)):
            listed.append(read_newcomers(Line(tokens[:end], line.text), at))
            at = end + joins
    if not listed:
        raise Unclear(_("Type a name."), at)
    return [replace(one, hero=hero or one.hero, hidden=one.hidden or listed[-1].hidden) for one in listed]


def _ends_a_name(token: Token) -> bool:
    return any(is_word(token, listed) for listed in ENDS.values())


def read_add(context: Context, line: Line, at: int) -> Reading:
    line, health = without_health(context.state, line, at)
    rest = line.tokens[at:]
    heroes, foes = (bool(rest) and is_word(rest[0], listed) for listed in (_HEROES, _FOES))
    # By itself, "Foe" is a name.
    foes = foes or (bool(rest[1:]) and is_word(rest[0], _FOE))
    is_list = (heroes or foes) and not any(map(_ends_a_name, rest[1:2]))
    listed = _listed(line, at + 1, heroes) if is_list else [read_newcomers(line, at)]
    known = [None if new.hero else _from_library(context, line, new) for new in listed]

    def add(draft: Draft, new: Newcomers, character: Character | None) -> Message:
        many = throw(parse(new.count), "", context.table.rng).total
        figure = with_values(draft, character or Character(name=new.name), health)
        if new.hero:
            return lineup.add_combatants(
                draft, new.name, many, hero=True, hidden=new.hidden, alias=new.alias, sheet=figure.sheet
            )
        return add_copies(draft, figure, many, hidden=new.hidden, alias=new.alias)

    def add_all(draft: Draft) -> Message:
        before = {one.id for one in draft.all(Combatant)}
        names = [add(draft, new, character) for new, character in zip(listed, known, strict=True)]
        added = [one.id for one in draft.all(Combatant) if one.id not in before]
        return lineup.JOINED(who=persons(draft, added)) if names[1:] else names[0]

    slip = next((new.slip for new in listed if new.slip), None)
    return Reading(add_all, slip=slip, remark=_("hidden") * listed[-1].hidden)


def read_people(context: Context, scanner: Scanner) -> list[str]:
    ids: list[str] = []
    while scanner.token and not any(is_word(scanner.token, listed) for listed in (IS, ENDS["as"])):
        names: Names = scanner.need(people_terms(context.state), "")
        ids += names.ids
    if not (ids := list(dict.fromkeys(ids or context.selected))):
        raise scanner.lacks(_("Who"))
    return ids


def _renaming(context: Context, line: Line, at: int) -> tuple[list[str], NameParts]:
    no_text(line)
    scanner = Scanner(context.state, line.tokens, at)
    people, parts = read_people(context, scanner), name_parts(line, scanner.at, ("as",))
    if "as" not in parts.after or parts.first:
        raise scanner.lacks(_("“as” and the new name"))
    return people, parts


def read_alias(context: Context, line: Line, at: int) -> Reading:
    people, parts = _renaming(context, line, at)
    return Reading(lambda draft: lineup.set_alias(draft, people, parts.name("as")), slip=parts.slip)


def read_rename(context: Context, line: Line, at: int) -> Reading:
    people, parts = _renaming(context, line, at)
    if people[1:]:
        raise Unclear(_("Name just one person for: {what}.").format(what=_("Name")), at)
    return Reading(lambda draft: lineup.rename(draft, people[0], parts.name("as")), slip=parts.slip)
