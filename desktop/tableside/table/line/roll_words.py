"""Reads the words of a line as the choices of one kind of roll."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant, is_dead
from tableside.table.core.state import Refusal, State, derived_from
from tableside.table.line.own_words import OwnWords
from tableside.table.line.scanning import (
    AGAINST,
    Names,
    Scanner,
    Sets,
    control_terms,
    for_names,
    options_of,
    people_terms,
    taking,
)
from tableside.table.line.tokens import Token, words_in
from tableside.table.line.vocabulary import Term, Unclear, find, keywords, unknown
from tableside.table.rolls.choosing import Setting, people_of, with_settings
from tableside.table.rolls.controls import Control, Option, Person, Pick, Switch, implied
from tableside.table.rolls.kind import RollKind
from tableside.table.rolls.values import Choices

EFFECT = Pick(
    "effect",
    _("Effect"),
    options=(
        Option("cancel", _("Dodge"), NC_("typed", "dodge, dodges, cancels")),
        Option("intercept", _("Intercept"), NC_("typed", "intercepts")),
        Option("weaken", _("Weaken"), NC_("typed", "weakens")),
        Option("strengthen", _("Strengthen"), NC_("typed", "strengthens")),
        Option("", _("No effect"), NC_("typed", "no effect")),
    ),
    many=True,
)
EFFECTS = (
    EFFECT,
    Person("to", _("Whom the attack lands on"), NC_("typed", "redirect, redirect to")),
    Switch("everyone", _("For everyone"), NC_("typed", "everyone, for everyone")),
)
_OF_A_LINK = (
    *EFFECTS,
    Person("answers", _("Who is answered"), NC_("typed", "to")),
    Person("victim", _("Victim"), NC_("typed", "for")),
)
VISIBILITY_WORDS = {
    "gm_only": NC_("typed", "secret, secretly, gm only"),
    "dice_only": NC_("typed", "only the dice, dice only"),
    "verdict_only": NC_("typed", "only the outcome, verdict only"),
    "public": NC_("typed", "public"),
}
_GRAMMAR = {
    "vs": AGAINST,
    "and": NC_("typed", "and"),
    "reacts": NC_("typed", "reacts, react"),
    "acts": NC_("typed", "acts, follows through"),
    "without": NC_("typed", "without"),
    "pass": NC_("typed", "pass, passes"),
    "fail": NC_("typed", "fail, fails"),
}
_KIND = "kind"


@derived_from(Combatant)
def _names_first(state: State) -> list[Term]:
    return [term.but(weight=term.weight + 4) for term in people_terms(state)]


@dataclass
class Camp:
    """Those who are named together, before or after `vs`, and the words for them."""

    people: list[str] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)
    without: list[Sets] = field(default_factory=list)
    several: bool = False


@dataclass
class RollWords:
    """What a line says about a roll of one kind."""

    camps: list[Camp] = field(default_factory=lambda: [Camp()])
    values: dict[str, Any] = field(default_factory=dict)
    link: dict[str, Any] = field(default_factory=dict)
    own: OwnWords = field(default_factory=OwnWords)
    dice: list[Token] = field(default_factory=list)
    visibility: str | None = None
    role: str = ""
    """Whether someone "reacts" or "acts" with it."""
    reactor: str = ""
    asked_for: bool = False
    """One of the kind's own words is in the line."""
    against: bool = False
    """`vs` comes before a name."""
    leading: Sets | None = None
    """The word that last stood before an option, which `and` repeats: `support computer and tinker`."""
    before_harm: tuple[str, ...] = ()
    """Those who are named before `damage` or `heal`. It is for them only if nobody is named after."""
    guesses: int = 0

    @property
    def people(self) -> list[str]:
        return [who for camp in self.camps for who in camp.people]

    @property
    def says_something(self) -> bool:
        """Whether there is more to it than names and dice."""
        own = any(camp.values or camp.without for camp in self.camps)
        return bool(self.asked_for or self.role or self.values or self.camps[1:] or own or self.own)


class RollReader:
    """`start` gives the choices that the words change, for the people named in each camp."""

    def __init__(
        self,
        state: State,
        kind: RollKind[Any],
        start: Callable[[RollWords], Choices],
        own_terms: Sequence[Term] | None = None,
    ) -> None:
        self.state, self.kind, self.start = state, kind, start
        own = keywords(kind.words, _KIND) if own_terms is None else own_terms
        self._needs_no_word = own_terms is None and (kind.usual or kind.reacts)
        self._own = [one.but(meaning=_KIND, weight=2) for one in own]
        self._own += keywords(kind.acting_words, "acts with it") if own_terms is None else []

    def may_be_meant(self, tokens: Sequence[Token]) -> bool:
        """Returns whether the kind needs none of its own words, or one of the tokens may begin one."""
        firsts = {word for token in tokens for word in words_in(token.text)[:1]}
        return self._needs_no_word or any(
            term.words[0].startswith(word) for term in self._own for word in firsts
        )

    def read(self, tokens: Sequence[Token], at: int = 0) -> RollWords:
        """Reads the names first, since the sheets of those named give the words for the rest."""
        words = self._scan(Scanner(self.state, tokens, at), RollWords(), skim=True)
        for _try in range(2):
            named, words = words, self._scan(Scanner(self.state, tokens, at), words)
            if words.people == named.people:
                return words
        raise Unclear(_("It is not clear who rolls. Put the names in quotes."), at, ambiguous=True)

    def choices(self, words: RollWords, choices: Choices) -> Choices:
        """Returns the choices with what the words say."""
        settings = [
            Setting(
                one, _added(one, getattr(choices, one.key), words.values[one.key], words.camps[0].without)
            )
            for one in self.kind.controls(self.state, choices)
            if one.key in words.values
        ]
        for camp in words.camps:
            for index in self._sides(words, camp, choices):
                side = choices.sides[index]
                for one in self._side_controls(choices, self._sides(words, camp, choices)):
                    values = (
                        words.camps[0].values if one.mirrored and one.key not in camp.values else camp.values
                    )
                    if one.key in values:
                        value = _added(one, getattr(side, one.key), values[one.key], camp.without)
                        settings.append(Setting(one, value, [index]))
        settings += words.own.settings(choices, self._side_controls(choices, ())) if words.own else ()
        _refuse_two_targets(settings)
        _refuse_contradictions(settings)
        choices = with_settings(choices, settings)
        _refuse_idle_words(choices, settings)
        return choices

    def _sides(self, words: RollWords, camp: Camp, choices: Choices) -> list[int]:
        own = [at for at, side in enumerate(choices.sides) if side.who in camp.people]
        if own or camp is not words.camps[0]:
            return own
        rivals = words.people
        rest = [at for at, side in enumerate(choices.sides) if side.who not in rivals]
        return rest if self.kind.shape == "group" else rest[:1]

    def _side_controls(self, choices: Choices, sides: Sequence[int]) -> Sequence[Control]:
        """Returns the controls of these sides. A roll for anyone has the words of every sheet."""
        for_anyone = sides and not choices.people
        people = people_of(self.state, (choices.sides[at].who for at in sides))
        return self.kind.side_controls(
            self.state, choices, self.state.all(Combatant) if for_anyone else people
        )

    def _scan(self, scanner: Scanner, named: RollWords, skim: bool = False) -> RollWords:
        """Reads every token, with the sheets of those in `named`. A `skim` passes over what is unclear."""
        words, choices = RollWords(), self.start(named)
        whole = self.kind.controls(self.state, choices)

        @cache
        def vocabulary(place: int | None, reacts: bool) -> tuple[Sequence[Control], list[Term]]:
            sides = [] if place is None else self._sides(named, named.camps[place], choices)
            own = self._side_controls(choices, sides)
            return own, self._terms([*own, *whole, *(_OF_A_LINK if reacts else ())])

        while scanner.token:
            place, at = len(words.camps) - 1, scanner.at
            known = None if skim or place >= len(named.camps) else place
            try:
                self._step(scanner, words, whole, *vocabulary(known, words.role == "reacts"))
            except Unclear:
                if not skim:
                    raise
                scanner.at = max(scanner.at, at + 1)
        words.guesses = scanner.guesses
        return words

    def _terms(self, controls: Sequence[Control]) -> list[Term]:
        """Returns every term but the names of people."""
        declared = [*self._own, *control_terms(controls)]
        shared = [term for meaning, listed in _GRAMMAR.items() for term in keywords(listed, meaning)]
        if not self.kind.has_own_secrecy:
            for seen, listed in VISIBILITY_WORDS.items():
                shared += keywords(listed, ("visibility", seen), hides=seen != "public")
        taken = {term.words for term in declared if not term.is_name}
        return [*declared, *(term for term in shared if term.words not in taken)]

    def _step(
        self,
        scanner: Scanner,
        words: RollWords,
        whole: Sequence[Control],
        own: Sequence[Control],
        declared: Sequence[Term],
    ) -> None:
        camp, controls = words.camps[-1], [*own, *whole]

        def values_of(control: Control) -> dict[str, Any]:
            if control.personal and self.kind.shape == "group":
                return words.own.values
            return camp.values if control in own else words.values if control in whole else words.link

        # Where a name is expected, it goes before a word of the sheet.
        name_expected = not (camp.people or camp.values)
        terms = [*declared, *(_names_first if name_expected else people_terms)(self.state)]
        match scanner.take(terms):
            case None:
                token = scanner.tokens[scanner.at]
                takers = taking(controls, "modifier" if token.form == "signed" else "bare")
                if token.form in ("number", "called", "signs"):
                    words.dice.append(scanner.next_token(""))
                elif token.form in ("signed", "dice") and takers:
                    scanner.at += 1
                    if token.form == "dice" and not taking(controls, "modifier"):
                        token = scanner.whole_dice(token, terms)
                    taker = scanner.named_next(takers[1:], terms) or takers[0]
                    scanner.set_number(taker, token, values_of(taker))
                else:
                    raise unknown(terms, scanner.tokens, scanner.at)
            case Names() as names:
                self._add_names(scanner, words, whole, names)
            case Sets() as sets:
                scanner.apply(sets, values_of(sets.control))
                words.leading = (
                    sets if sets.leads and isinstance(sets.control, Pick) and sets.control.many else None
                )
            case "and" if (lead := words.leading) and find(
                options_of(lead.control), scanner.tokens, scanner.at
            ):
                scanner.apply(lead, values_of(lead.control))
            case ("visibility", seen):
                if words.visibility not in (None, seen):
                    raise Unclear(
                        _("The line says two things for: {what}.").format(what=_("Players see")),
                        scanner.at - 1,
                    )
                words.visibility = seen
            case "vs" if scanner.token and scanner.token.form in ("number", "signed", "dice"):
                if not (targets := taking(controls, "target")):
                    raise Unclear(_("This roll has no target."), scanner.at)
                scanner.set_number(targets[0], scanner.next_token(""), values_of(targets[0]))
            case "vs":
                self._add_rivals(scanner, words, whole)
            case "without":
                lists = [one for one in controls if isinstance(one, Pick) and (one.many or one.grades)]
                options = [term for one in lists for term in options_of(one)]
                sets = scanner.need(options, _("what to leave out"))
                values_of(sets.control).setdefault(sets.control.key, {} if sets.control.grades else ())
                (camp if sets.control in own else words.camps[0]).without.append(sets)
            case "pass" | "fail" as verdict:
                words.dice.append(Token("word", verdict, verdict, 0))
            case "reacts" | "acts" as role:
                words.role, words.reactor = role, next(iter(words.people), "")
                if self.kind.topic == "resistance":
                    camp.people.clear()
            case "acts with it":
                words.role, words.reactor, words.asked_for = "acts", next(iter(words.people), ""), True
            case "kind":
                is_harm = self.kind.topic == "resistance" and self.kind.shape == "group"
                words.asked_for, words.before_harm = True, tuple(camp.people) if is_harm else ()

    def _add_names(self, scanner: Scanner, words: RollWords, whole: Sequence[Control], names: Names) -> None:
        camp = words.camps[-1]
        if (others := for_names(whole)) and (camp.people or words.asked_for):
            scanner.set_names(others[0], names, words.values)
            return
        if self.kind.shape == "one" and (names.several or set(camp.people) - set(names.ids)):
            raise Unclear(_("Only one person makes this roll."), scanner.at - 1)
        if self.kind.shape == "rivals" and camp.people and camp.values:
            words.camps.append(camp := Camp())
        # In `cade heal elowen`, the first name acts.
        camp.people, words.before_harm = [who for who in camp.people if who not in words.before_harm], ()
        words.own.follow(names, camp.people)
        living = [who for who in names.ids if not is_dead(self.state, who, publicly=True)]
        ids = living if names.several and living else names.ids
        camp.people += [
            who for who in ids if not (who in camp.people or (names.several and who in words.people))
        ]
        camp.several |= names.several

    def _add_rivals(self, scanner: Scanner, words: RollWords, whole: Sequence[Control]) -> None:
        names: Names = scanner.need(people_terms(self.state), _("a target or a rival"))
        if others := for_names(whole):
            scanner.set_names(others[0], names, words.values)
        elif self.kind.shape == "rivals":
            words.camps.append(Camp())
            words.against = True
            self._add_names(scanner, words, whole, names)
        else:
            raise Unclear(_("This roll is not made against someone."), scanner.at - 1)


def _refuse_two_targets(settings: Sequence[Setting]) -> None:
    """Raises Refusal if a typed target and another of the line's words would undo each other."""
    for target in (one for one in settings if taking([one.control], "target")):
        for other in (one for one in settings if one.sides == target.sides and one is not target):
            one_way = other.control.key in implied(target.control, target.value)
            other_way = implied(other.control, other.value).get(target.control.key, True) is None
            if one_way or other_way:
                raise Refusal(_("The line says two things for: {what}.").format(what=target.control.label))


def _refuse_contradictions(settings: Sequence[Setting]) -> None:
    """Raises Refusal if the line picks from a list, and also sets what any such pick rules out."""
    for one in settings:
        is_list = isinstance(one.control, Pick) and (one.control.many or one.control.grades)
        follows = implied(one.control, one.value) if is_list else {}
        for other in settings:
            if follows.get(other.control.key, other.value) != other.value:
                reason = _("“{one}” and “{other}” do not go together. Leave one of them out.")
                raise Refusal(reason.format(one=one.control.label, other=other.control.label))


def _refuse_idle_words(choices: Choices, settings: Sequence[Setting]) -> None:
    """Raises Refusal if the line sets something that a typed target leaves with no effect."""
    for one in settings:
        owners = [choices] if one.sides is None else [choices.sides[at] for at in one.sides]
        key = one.control.yields_to
        if key and one.value and any(getattr(owner, key) is not None for owner in owners):
            reason = _("“{what}” has no effect on a typed target. Put the whole target after “vs”.")
            raise Refusal(reason.format(what=one.control.label))


def _added(control: Control, before: Any, typed: Any, without: Sequence[Sets]) -> Any:
    """Returns a control's new value. Words from a sheet join those there, and others replace them."""
    if not (isinstance(control, Pick) and (control.many or control.grades)):
        return typed
    gone = [one.value for one in without if one.control.key == control.key]
    if control.grades:
        return {value: grade for value, grade in (before | typed).items() if value not in gone}
    kept = before if not typed or any(one.on_sheet for one in control.options) else ()
    return tuple(value for value in (*(one for one in kept if one not in typed), *typed) if value not in gone)
