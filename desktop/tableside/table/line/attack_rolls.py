"""Reads a line that names one of someone's prepared rolls: `tamsin knife thug 2`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import Refusal, State
from tableside.table.line.context import Context
from tableside.table.line.roll_words import Camp, RollReader, RollWords
from tableside.table.line.scanning import Names, Scanner, for_names, people_terms
from tableside.table.line.tokens import Token, words_in
from tableside.table.line.vocabulary import Term, Unclear, keywords, name
from tableside.table.people.prepared_rolls import PreparedRoll, prepared_on
from tableside.table.preparation.attacks import can_be_aimed, set_up_for
from tableside.table.rolls.controls import Control, Person
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.values import Choices

_WITH = NC_("typed", "with, with the")
_AIMED_AT = Person("aimed_at", _("Victim"))


class AttackReader(RollReader):
    """Whoever is named after the owner is a victim. The line's words change what was prepared."""

    def __init__(self, state: State, owner: Combatant, roll: PreparedRoll, after_owner: int) -> None:
        """`after_owner` is the token that follows the owner's name, if the line begins with that."""
        super().__init__(state, kind_of(state, roll.form), self._set_up, name(roll.name, None))
        self._owner, self._roll, self._after_owner = owner, roll, after_owner

    def may_be_meant(self, tokens: Sequence[Token]) -> bool:
        typed = {word for token in tokens for word in words_in(token.text)[:1] or [token.text.casefold()]}
        return any(own.startswith(word) for term in self._own for own in term.words for word in typed)

    def closeness(self, tokens: Sequence[Token]) -> int:
        """Returns how many words the name has if the tokens have them all, and otherwise -1."""
        typed, own = {word for token in tokens for word in words_in(token.text)}, words_in(self._roll.name)
        return len(own) if typed.issuperset(own) else -1

    def read(self, tokens: Sequence[Token], at: int = 0) -> RollWords:
        words = super().read(tokens, at)
        words.reactor = self._owner.id if words.role else ""
        return words

    def _set_up(self, words: RollWords) -> Choices:
        others = words.people if self.kind.shape == "group" else [*filter(self._is_other, words.people)]
        others += [words.link[_AIMED_AT.key]] if _AIMED_AT.key in words.link else []
        return set_up_for(self.state, self._owner, self._roll, others)

    def choices(self, words: RollWords, choices: Choices) -> Choices:
        if words.link.get(_AIMED_AT.key) == self._owner.id:
            raise Refusal(_("Nobody can be the victim of their own attack."))
        if self.kind.is_forced_on_others and not words.people:
            raise Refusal(_("Say who rolls."))
        return super().choices(words, choices)

    def _is_other(self, who: str) -> bool:
        return who != self._owner.id

    def _terms(self, controls: Sequence[Control]) -> list[Term]:
        """Adds the words that may stand around the name, as in `thug 1 attacks ysolde with the boathook`."""
        terms = super()._terms(controls)
        taken = {term.words for term in terms}
        idle = (*keywords(self.kind.words, "idle"), *keywords(_WITH, "idle"))
        return [*terms, *(term for term in idle if term.words not in taken)]

    def _add_names(self, scanner: Scanner, words: RollWords, whole: Sequence[Control], names: Names) -> None:
        if scanner.at == self._after_owner:
            words.camps[0].people += [self._owner.id] * (self.kind.shape != "group")
        elif victims := for_names(whole):
            scanner.set_names(victims[0], names, words.values)
        elif self.kind.shape == "one":
            if not can_be_aimed(self.kind):
                raise Unclear(_("This roll is not made against someone."), scanner.at - 1)
            scanner.set_names(_AIMED_AT, names, words.link)
        else:
            if self.kind.shape == "rivals" and not words.against:
                words.camps.append(Camp())
                words.against = True
            words.camps[-1].people += [who for who in names.ids if who not in words.people]

    def _add_rivals(self, scanner: Scanner, words: RollWords, whole: Sequence[Control]) -> None:
        names = scanner.need(people_terms(self.state), _("a target or a rival"))
        self._add_names(scanner, words, whole, names)


def attack_readers(context: Context, tokens: Sequence[Token], at: int) -> Iterator[AttackReader]:
    """Yields a reader for each prepared roll of whoever the line begins with, or else is selected."""
    state, scanner, names = context.state, Scanner(context.state, tokens, at), None
    with suppress(Unclear):
        names = scanner.take(people_terms(state))
    owners = [(who, -1) for who in context.selected[-1:] if not names or scanner.guesses]
    if names and len(names.ids) == 1:
        owners.insert(0, (names.ids[0], scanner.at))
    kinds = {kind.id for kind in state.game.rolls}
    for who, after in owners:
        if owner := state.find(Combatant, who):
            rolls = (one for one in prepared_on(owner.sheet) if one.form in kinds)
            readers = [AttackReader(state, owner, one, after) for one in rolls]
            # "rifle" is never part of "Rifle damage" where it is a whole name too.
            yield from [one for one in readers if one.closeness(tokens[at:]) > 0] or readers
