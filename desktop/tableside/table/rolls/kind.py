"""The one description of a kind of roll. Rolling, Correct, Ruling, saving and the line all read it."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, Literal, TypeVar

from tableside.dice import Throw, distribution, parse
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.house_rules import house_rules
from tableside.table.core.log import VISIBILITIES, Entry, PublicEffect, Result, Topic, Visibility
from tableside.table.core.messages import Text
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.rolls.asks import Ask
from tableside.table.rolls.controls import Control
from tableside.table.rolls.values import (
    FIRST,
    Basis,
    Choices,
    Outcome,
    PersonBasis,
    Roll,
    Scores,
    Side,
    Thrown,
)

C = TypeVar("C", bound=Choices)
Shape = Literal["one", "group", "rivals"]


@dataclass(frozen=True)
class Plot:
    caption: str
    first: int
    """Where the first bar stands; the others follow in steps of one."""
    chances: tuple[float, ...]
    marked: int | None = None
    names: tuple[str, ...] = ()
    """Labels for the bars, in place of their numbers."""
    top: float = 1.0
    of_targets: bool = False
    """A click on a bar sets the target."""
    of_sides: bool = False
    """A click on a bar shows that side."""
    first_passing: int | None = None
    """Where the bars are a roll's outcomes, from the worst, the first that is a success."""


@dataclass(frozen=True, kw_only=True)
class Forecast:
    """What the GM is told before a roll."""

    name: str
    """Names the roll while it is asked for: "Ysolde, consciousness, d20"."""
    chance: Fraction | None = None
    headline: str = ""
    """Stands where the chance would, if there is no single one."""
    needs: str = ""
    sum: str = ""
    plot: Plot | None = None
    also_public: str = ""
    """Words that the players get whatever the visibility, such as a condition that is plain to see."""
    public_effect: str = ""
    """What the roll may do that the players see, even if they do not see the roll."""
    hint: str = ""
    warning: str = ""
    hopeless: bool = False
    """No die can succeed, so the GM is offered a failure without rolling."""


@dataclass(frozen=True)
class Ruling:
    """Something in a roll on which the GM can have the last word."""

    key: str
    label: Text
    options: Sequence[Outcome]


class RollKind(ABC, Generic[C]):
    """A game lists one of these for each kind of roll that it has. None holds any state.

    `asks`, `judge` and `chances` are pure. The other methods may meet people who have since left.
    """

    id: str
    """Stored in log entries and saved checks, and equal to the `kind` of its choices."""
    title: str
    """Translated."""
    choices: type[C]
    side: type[Side] = Side
    words: str = ""
    """What asks for it in the line, as for a control."""
    acting_words: str = ""
    """What asks for it as the action of someone's latest reaction, such as a riposte."""
    shape: Shape = "one"
    """Whether one person rolls, several do the same thing, or several each do their own."""
    usual: bool = False
    """The line takes it with none of its `words`, if the rest fits. The first such kind wins."""
    reacts: bool = False
    """It is what a reaction is, unless the GM names another kind."""
    outcomes: Sequence[Outcome] = ()
    """The worst first, with those that only a ruling gives."""
    house_keys: Sequence[str] = ()
    """The house rules that its basis keeps for `Basis.house`. Each is a number or a toggle."""
    topic: Topic = "roll"
    saves: bool = True
    """It makes sense ahead of play, and so as a saved check."""
    corrects: bool = True
    rejudges: bool = False
    """Correcting an earlier roll can change its basis, after which the GM can have it judged again."""
    target_follows_play: bool = False
    """Its target follows from earlier results about the roller, and so is as secret as any of those."""
    fixed_people: bool = False
    """Who rolls follows from what happened before, so Correct does not offer it."""
    is_forced_on_others: bool = False
    """Prepared on a sheet, it is made by its victims, such as a save against a spell."""
    gm_rolls: bool = False
    """Where the line names nobody, `proposed` is given nobody rather than whoever is selected."""
    has_own_secrecy: bool = False
    """Its choices settle what the players see, so the GM is offered no visibility."""
    why_secret: str = ""
    """Says why the rules never show it in full, with `{ways}` for what can be shown. Translated."""

    # The choices

    def controls(self, state: State, choices: C) -> Sequence[Control]:
        """Declares the choices that hold for the whole roll, but for those that every roll has."""
        return ()

    def side_controls(self, state: State, choices: C, people: Sequence[Combatant]) -> Sequence[Control]:
        """Declares the choices of a side, with options from the sheets of `people`, who may be none."""
        return ()

    def proposed(self, state: State, people: Sequence[str]) -> C:
        """Returns the clean choices that a roll by these people starts from."""
        return self.choices(kind=self.id, sides=tuple(self.side(who=who) for who in people))

    def habit(self, state: State, people: Sequence[str]) -> C | None:
        """Returns what these people did last time, where that is a better start than `proposed`."""
        return None

    def waiting(self, state: State, people: Sequence[str]) -> C | None:
        """Returns the roll of this kind that waits to be made, one of `people`'s if there are several."""
        return None

    def answering(self, state: State, choices: C) -> C:
        """Returns proposed choices that have just been given a link, adjusted to what they answer."""
        return choices

    def acting(self, state: State, choices: C) -> C:
        """Returns proposed choices that have just been made the action of a link, adjusted to that."""
        return choices

    def settled(self, state: State, choices: C) -> C:
        """Returns the choices with whatever the GM left open filled in, so that it stays as it was."""
        return choices

    def for_later(self, state: State, choices: C) -> C:
        """Returns the choices without what ties them to this moment, beyond the controls marked `own`."""
        return choices

    def why_not(self, state: State, choices: C) -> str:
        """Says why these choices make no sense, if so. Correct asks this too."""
        return ""

    def why_not_now(self, state: State, choices: C) -> str:
        """Says why they cannot be rolled at this moment, if so."""
        return ""

    # The basis

    def named(self, choices: C) -> Sequence[str]:
        """Returns everyone whom the result may name."""
        return choices.people

    def numbers(self, state: State, choices: C, index: int, one: Combatant) -> Mapping[str, int]:
        """Returns the facts that a side takes from its sheet. See `Basis` for their keys."""
        return {}

    def is_secret(self, state: State, choices: C, index: int, one: Combatant) -> bool:
        """Returns whether a secret has moved one of those numbers."""
        return False

    def table_basis(self, state: State, choices: C) -> Basis:
        """Returns the facts that belong to nobody, such as house rules."""
        house = house_rules(state)
        return Basis(numbers={key: int(house[key]) for key in self.house_keys})

    # The roll

    @abstractmethod
    def asks(self, roll: Roll[C]) -> Sequence[Ask]:
        """Returns the dice that the roll has called for so far. Those with no throw yet come next."""

    def might_ask(self, roll: Roll[C]) -> Sequence[Ask]:
        """Returns all the dice that can be typed ahead, given the roll with sample dice."""
        return self.asks(roll)

    def asks_after(self, roll: Roll[C]) -> Sequence[Ask]:
        """Returns the amounts of the damage and healing that a complete roll will leave owed, in order."""
        return ()

    @abstractmethod
    def judge(self, roll: Roll[C]) -> Scores:
        """Returns what the dice and the rulings of a complete roll come to."""

    @abstractmethod
    def tell(self, state: State, roll: Roll[C], scores: Scores) -> Result:
        """Returns the result in words. The description and a ruling's note are added to it."""

    @abstractmethod
    def forecast(self, state: State, roll: Roll[C], focus: int) -> Forecast:
        """Returns the odds in words and as a plot, for the side in `focus` where sides differ."""

    def chances(self, roll: Roll[C]) -> Mapping[str, Fraction] | None:
        """Returns the exact chance of each outcome's id before any die falls, or None for several people.

        This tries every total, so a kind that reads single dice, or has many throws, overrides it.
        """
        if len(self.rollers(roll.choices)) > 1 or not self.outcomes:
            return None
        odds = defaultdict[str, Fraction](Fraction)
        for complete, part in self._every_way(roll, Fraction(1)):
            if outcome := self.judge(complete)[FIRST].outcome:
                odds[outcome.id] += part
        return {one.id: odds[one.id] for one in self.by_dice(roll)}

    def may_ask_more(self, roll: Roll[C]) -> bool:
        """Returns whether a correction could call for dice that this roll has not thrown."""
        return True

    def by_dice(self, roll: Roll[C]) -> Sequence[Outcome]:
        """Returns the outcomes that such a roll can have without a ruling."""
        return self.outcomes

    def rulings(self, roll: Roll[C]) -> Sequence[Ruling]:
        """Declares what the GM can rule on. `judge` finds the answers in `roll.rulings`."""
        people = [roll.basis.of(who).person for who in self.rollers(roll.choices)] if self.outcomes else []
        return [Ruling(str(index), person, self.outcomes) for index, person in enumerate(people)]

    # What the players may see

    def rollers(self, choices: C) -> Sequence[str]:
        """Returns the people who throw dice."""
        return choices.people

    def subject(self, choices: C) -> str:
        """Returns the one person whom the log entry is about, if there is one."""
        return choices.who if len(choices.sides) == 1 else ""

    def in_company(self, roll: Roll[C]) -> bool:
        """Returns whether several people share the card, so that each keeps their own secrets on it."""
        return self.shape == "rivals" or sum(not one.hidden for one in self._rolling(roll)) > 1

    def most_open(self, state: State, roll: Roll[C]) -> Visibility:
        """Returns the most that the players see of this roll unless the GM shows them more."""
        rollers = self._rolling(roll)
        in_sight = [one for one in rollers if not one.hidden]
        if rollers and not in_sight:
            return "gm_only"
        secret = not self.in_company(roll) and any(one.secret for one in in_sight)
        # Total minus die would give the bonus away.
        if secret or (in_sight and not any(one.hero for one in in_sight)):
            return "gm_only" if roll.choices.hidden else "verdict_only"
        return "target_hidden" if roll.choices.hidden else "public"

    def carried_on(self, state: State, roll: Roll[C]) -> Visibility | None:
        """Returns the visibility of the exchange that this roll goes on with, such as a tie."""
        return None

    def allowed(self, state: State, roll: Roll[C]) -> tuple[Visibility, ...]:
        """Returns what the GM can choose to show."""
        if (rollers := self._rolling(roll)) and all(one.hidden for one in rollers):
            return ("dice_only", "gm_only")
        return ("target_hidden", "dice_only", "gm_only") if roll.choices.hidden else tuple(VISIBILITIES)

    def has_secret_dice(self, roll: Roll[C]) -> bool:
        """Returns whether a secret has gone into which dice are thrown, so that asking leaves them out."""
        return False

    def gives_away(self, entry: Entry, roll: Roll[C]) -> str:
        """Returns the earlier log entry that this one would tell of, and so is withheld along with."""
        return ""

    # The consequences

    def goes_on_with(self, state: State, roll: Roll[C]) -> tuple[str, PublicEffect]:
        """Returns the log entry whose exchange this roll continues, if any, and how it bears on that."""
        return "", ""

    def parts(self, roll: Roll[C]) -> Sequence[Roll[C]]:
        """Returns a roll for each log entry."""
        return (roll,)

    def begin(self, draft: Draft, roll: Roll[C], visibility: Visibility) -> Roll[C]:
        """Does what comes before the entry in the log, and returns the roll as that entry keeps it."""
        return roll

    def corrected(self, draft: Draft, entry: Entry, roll: Roll[C], before: Roll[C]) -> Roll[C]:
        """Returns a changed roll as its entry is to keep it. It stands in for `begin` in a correction."""
        return roll

    def apply(self, draft: Draft, entry: Entry, roll: Roll[C], before: Roll[C] | None) -> None:
        """Brings about what follows from a logged roll. After a correction, `before` is the old one."""
        return

    def visibility_changed(self, draft: Draft, entry: Entry, roll: Roll[C]) -> None:
        """Follows an entry that has been revealed, withheld, or corrected to be more secret."""
        return

    def outcome(self, id: str | None) -> Outcome | None:
        return next((one for one in self.outcomes if one.id == id), None)

    def ruled(self, roll: Roll[C], key: str = FIRST) -> Outcome | None:
        """Returns the outcome that the GM has given one throw in place of the dice's, if any."""
        return self.outcome(roll.rulings.get(key))

    def _rolling(self, roll: Roll[C]) -> list[PersonBasis]:
        return [roll.basis.of(who) for who in self.rollers(roll.choices)]

    def _every_way(self, roll: Roll[C], part: Fraction) -> Iterator[tuple[Roll[C], Fraction]]:
        if (ask := next_ask(self, roll)) is None:
            yield roll, part
            return
        for total, chance in distribution(parse(ask.dice)).items():
            yield from self._every_way(with_throw(roll, ask, Throw(total, (), False)), part * chance)


def kind_of(state: State, id: str) -> RollKind[Any]:
    for kind in state.game.rolls:
        if kind.id == id:
            return kind
    raise Refusal(_("This game has no such roll."))


def next_ask(kind: RollKind[C], roll: Roll[C]) -> Ask | None:
    """Returns the dice to throw next, or None when the roll is complete."""
    return next((ask for ask in kind.asks(roll) if ask.key not in roll.throws), None)


def shared_out(typed: str, throws: int) -> list[str]:
    """Splits real dice that were typed in one field evenly among several throws, in their order."""
    if throws < 2:
        return [typed]
    words = typed.replace(",", " ").split()
    each = -(-len(words) // throws)
    return [" ".join(words[at * each : (at + 1) * each]) for at in range(throws)]


def with_throw(roll: Roll[C], ask: Ask, thrown: Throw) -> Roll[C]:
    return roll.but(throws=roll.throws | {ask.key: Thrown(ask.dice, thrown)})


def basis_of(state: State, kind: RollKind[C], choices: C) -> Basis:
    """Returns the facts that these choices need, as they are now."""
    present = (one for who in kind.named(choices) if (one := state.find(Combatant, who)))
    people = {one.id: PersonBasis(person=one.person, hero=one.hero) for one in present}
    for index, side in enumerate(choices.sides):
        if one := state.find(Combatant, side.who):
            people[one.id] = people[one.id].but(
                secret=kind.is_secret(state, choices, index, one),
                numbers=dict(kind.numbers(state, choices, index, one)),
            )
    return kind.table_basis(state, choices).but(people=people)
