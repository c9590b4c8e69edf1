"""Walks through a line, and sets declared controls from its words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from msgspec import Struct

from tableside.dice import parse, parse_repeated
from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant, party
from tableside.table.core.fields import FieldError, whole_number
from tableside.table.core.state import Refusal, State, derived_from
from tableside.table.line.dice_words import goes_on
from tableside.table.line.tokens import Token, as_typed
from tableside.table.line.vocabulary import Term, Unclear, find, keywords, name, spellings, unknown
from tableside.table.rolls.controls import Control, Number, Option, People, Person, Pick, Switch, Takes, Typed

AGAINST = NC_("typed", "vs, against")
_PARTY = NC_("typed", "party, the party")
_ON_SHEET = 1


@dataclass(frozen=True)
class Names:
    ids: tuple[str, ...]
    several: bool = False
    """It stands for a group, however many are in it."""


class Sets(Struct, frozen=True):
    """A word for a control: its value, or the sign, grade or nothing that comes before its value."""

    control: Control
    value: Any = None
    leads: bool = False


@derived_from(Combatant)
def people_terms(state: State) -> list[Term]:
    """Returns everyone's names and aliases, the plural for all look-alikes, and the word for the party."""
    terms: list[Term] = keywords(_PARTY, Names(tuple(one.id for one in party(state)), several=True))
    namesakes: dict[str, list[str]] = {}
    for one in (one for one in state.all(Combatant) if not one.left):
        terms += name(one.label, Names((one.id,)))
        if one.alias:
            terms += name(one.public_label, Names((one.id,)), weight=-1)
        if one.number and not one.away:
            namesakes.setdefault(one.name, []).append(one.id)
    for common, ids in namesakes.items():
        # Only the last word has the plural, so that "dock" does not mean all the dock thugs.
        for plural in {f"{common}s", f"{common.split()[-1]}s"}:
            terms += [Term(words, Names(tuple(ids), True), plural, weight=-2) for words in spellings(plural)]
    return terms


def option_terms(option: Option, meaning: object) -> list[Term]:
    if option.on_sheet:
        return [*name(option.label, meaning, _ON_SHEET), *keywords(option.words, meaning)]
    english = (
        option.value if isinstance(option.value, str) and option.value.replace("_", "").isalpha() else ""
    )
    own = [
        Term(words, meaning, option.label)
        for each in (option.label, english)
        if each
        for words in spellings(each)
    ]
    return [*own, *keywords(option.words, meaning)]


def options_of(control: Control) -> list[Term]:
    options = control.options if isinstance(control, Pick) else ()
    return [term for option in options for term in option_terms(option, Sets(control, option.value))]


def control_terms(controls: Iterable[Control]) -> list[Term]:
    terms: list[Term] = []
    for control in controls:
        if isinstance(control, Switch):
            terms += keywords(control.words, Sets(control, True), control.hides)
            terms += keywords(control.off_words, Sets(control, False))
            continue
        terms += keywords(control.words, Sets(control, leads=True))
        if isinstance(control, Number):
            terms += keywords(control.less_words, Sets(control, -1, leads=True))
        elif isinstance(control, Pick):
            for grade in control.grades:
                terms += keywords(grade.words, Sets(control, grade.value, leads=True))
            terms += () if control.words else options_of(control)
    return terms


def taking(controls: Iterable[Control], takes: Takes) -> list[Number | Typed]:
    return [one for one in controls if isinstance(one, Number | Typed) and one.takes == takes]


def for_names(controls: Iterable[Control]) -> list[Person | People]:
    """Returns the controls that a name sets with no word before it."""
    return [one for one in controls if isinstance(one, Person | People) and not one.words]


class Scanner:
    """Each `values` that it is handed gets what the line says, by the keys of the controls."""

    def __init__(self, state: State, tokens: Sequence[Token], at: int = 0) -> None:
        self.state, self.tokens, self.at = state, tokens, at
        self.guesses = 0
        """How many terms were found by their beginning alone."""

    @property
    def token(self) -> Token | None:
        return self.tokens[self.at] if self.at < len(self.tokens) else None

    def take(self, terms: Iterable[Term]) -> Any:
        """Moves past the next words and returns their meaning, or returns None if no term fits."""
        if (found := find(terms, self.tokens, self.at)) is None:
            return None
        self.at, self.guesses = self.at + found.length, self.guesses + (not found.whole)
        return found.term.meaning

    def need(self, terms: Sequence[Term], missing: str) -> Any:
        """Moves past the next words and returns their meaning. `missing` says what the line lacks."""
        if self.token is None:
            raise self.lacks(missing)
        if (meaning := self.take(terms)) is None:
            raise unknown(terms, self.tokens, self.at)
        return meaning

    def named_next(self, controls: Sequence[Number | Typed], terms: Sequence[Term]) -> Number | Typed | None:
        """Moves past the word of one of these controls, where it follows its number: `+2 once`."""
        found = find(terms, self.tokens, self.at) if controls else None
        sets = found.term.meaning if found else None
        named = next(
            (one for one in controls if isinstance(sets, Sets) and sets.control.key == one.key), None
        )
        if not (found and named) or any(
            one.form == "signed" for one in self.tokens[self.at + found.length :][:1]
        ):
            return None
        self.take(terms)
        return named

    def lacks(self, what: str) -> Unclear:
        return Unclear(_("The line needs more: {what}.").format(what=what), self.at)

    def next_token(self, missing: str) -> Token:
        if (token := self.token) is None:
            raise self.lacks(missing)
        self.at += 1
        return token

    def new_name(self, missing: str) -> str:
        """Moves past one word, or all that is in quotes, and returns it as it was typed."""
        first = self.next_token(missing)
        while self.token and self.token.start == first.start:
            self.at += 1
        return as_typed([first])

    def whole_dice(self, first: Token, terms: Sequence[Term]) -> Token:
        """Moves past all that belongs to the dice that have just been moved past, and returns them as one."""
        text = first.text
        while (token := self.token) and token.form != "quoted" and not token.after_comma:
            after = self.at + sum(one.start == token.start for one in self.tokens[self.at :])
            piece = token.typed if token.form == "word" else token.text
            if not goes_on(text, piece, "".join(one.text for one in self.tokens[after : after + 1])):
                break
            if (found := find(terms, self.tokens, self.at)) and found.whole:
                break
            text, self.at = f"{text} {piece}", after
        return replace(first, text=text)

    def apply(self, sets: Sets, values: dict[str, Any]) -> None:
        """Sets a control from a word for it, and from what follows that word."""
        control = sets.control
        if isinstance(control, Pick):
            self._pick(control, sets, values)
        elif isinstance(control, Person | People):
            self.set_names(control, self.need(people_terms(self.state), control.label), values)
        elif isinstance(control, Typed) and not control.dice:
            self.set_text(control, self.new_name(control.label), values)
        elif isinstance(control, Number | Typed):
            self.set_number(control, self.next_token(control.label), values, sets.value or 1)
        else:
            self._set_once(control, sets.value, values)

    def set_names(self, control: Person | People, names: Names, values: dict[str, Any]) -> None:
        if isinstance(control, People):
            values[control.key] = tuple(dict.fromkeys([*values.get(control.key, ()), *names.ids]))
        elif len(names.ids) == 1:
            self._set_once(control, names.ids[0], values)
        else:
            raise Unclear(_("Name just one person for: {what}.").format(what=control.label), self.at - 1)

    def set_text(self, control: Typed, text: str, values: dict[str, Any]) -> None:
        if len(text) > control.limit:
            raise Refusal(
                f"{control.label}: {_('Keep this to {limit} characters.').format(limit=control.limit)}"
            )
        self._set_once(control, text, values)

    def set_number(
        self, control: Number | Typed, token: Token, values: dict[str, Any], sign: int = 1
    ) -> None:
        """Sets a control from a token that has been moved past. Modifiers add up."""
        if token.form not in ("number", "signed", *["dice"] * isinstance(control, Typed)):
            raise Unclear(
                _("“{word}” is not a number for: {what}.").format(word=token.typed, what=control.label),
                self.at - 1,
            )
        if isinstance(control, Typed):
            (parse_repeated if control.repeats else parse)(token.text)
            self.set_text(control, token.text, values)
            return
        adds = control.takes == "modifier" or control.less_words
        earlier = values.pop(control.key, 0) if adds else 0
        try:
            value = whole_number(earlier + sign * int(token.text), control.low, control.high)
        except FieldError as error:
            raise Refusal(f"{control.label}: {error.message}") from error
        self._set_once(control, value, values)

    def _pick(self, control: Pick, sets: Sets, values: dict[str, Any]) -> None:
        value, grade = sets.value, control.grades[0].value if control.grades else None
        if sets.leads:
            value = self.need(options_of(control), control.label).value
            grade = grade if sets.value is None else sets.value
        if control.grades:
            values[control.key] = values.get(control.key, {}) | {value: grade}
        elif control.many:
            chosen = values.get(control.key, ())
            values[control.key] = chosen if value in chosen else (*chosen, value)
        else:
            self._set_once(control, value, values)

    def _set_once(self, control: Control, value: Any, values: dict[str, Any]) -> None:
        if values.setdefault(control.key, value) != value:
            raise Unclear(_("The line says two things for: {what}.").format(what=control.label), self.at - 1)
