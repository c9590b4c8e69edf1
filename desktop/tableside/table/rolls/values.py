"""A roll as a value: what the GM chose, the numbers of the moment, the dice, and any ruling.

Log entries store these without their defaults, so a default can never change once it is released.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Self, TypeVar

from msgspec import Meta, Struct, convert, structs

from tableside.dice import Throw
from tableside.table.core.limits import MOST_COMBATANTS
from tableside.table.core.log import Visibility
from tableside.table.core.messages import Message, Text
from tableside.table.people.chains import Effect, Steps
from tableside.table.secrecy.disclosure import SOMEONE

Modifier = Annotated[int, Meta(ge=-9999, le=9999)]
FIRST = "0"
"""The key of the first side's dice and score. The other sides' keys count on from it."""

S = TypeVar("S", bound=Struct)


class Value(Struct, frozen=True, kw_only=True, omit_defaults=True):
    def but(self, **changes: Any) -> Self:
        """Returns a copy with these fields changed."""
        return structs.replace(self, **changes)


class Side(Value, frozen=True, kw_only=True):
    """One person's part in a roll. A game adds what can be set for each, such as skills."""

    who: str = ""
    """Empty for the GM, for a bare obstacle, and in a saved check."""


class Answer(Value, frozen=True, kw_only=True):
    """Makes a roll a link of a reaction chain."""

    who: str = ""
    """Who reacts, if not the first who rolls."""
    chain: str = ""
    """Empty for a reaction to something that is not in the log."""
    parent: str = ""
    victim: str = ""
    everyone: bool = False
    effect: Effect = "none"
    to: str = ""
    steps: Steps = 0
    action_of: str = ""
    """A link that is there already, whose action this roll decides."""


class PreparedAs(Value, frozen=True, kw_only=True):
    """Makes a roll one of those that are prepared on someone's sheet."""

    name: str
    owner: str
    unseen: bool = False
    """Its owner was out of sight, so the players do not get its name."""
    victim: Message | None = None
    """Whom it is aimed at, for a roll with no victims or rivals of its own. It only goes into the title."""


class Choices(Value, frozen=True, kw_only=True):
    """All that the GM sets for a roll. Each kind of roll adds its own fields."""

    kind: str = ""
    sides: Annotated[tuple[Side, ...], Meta(max_length=MOST_COMBATANTS)] = ()
    description: str = ""
    hidden: bool = False
    """The target is kept from the players."""
    visibility: Visibility | None = None
    """None for whatever is usual for those who roll."""
    link: Answer | None = None
    prepared_as: PreparedAs | None = None
    owed: str = ""
    """The `DueRoll` that it settles, where that holds a roll of its own."""

    @property
    def who(self) -> str:
        """The first side, who acts."""
        return self.sides[0].who if self.sides else ""

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(side.who for side in self.sides if side.who)

    def with_side(self, index: int, side: Side) -> Self:
        return self.but(sides=(*self.sides[:index], side, *self.sides[index + 1 :]))


class PersonBasis(Value, frozen=True, kw_only=True):
    """One person as a roll found them."""

    person: Message = SOMEONE()
    hero: bool = False
    secret: bool = False
    """A number that counts in this roll is one that the players must not learn."""
    numbers: dict[str, int] = {}

    @property
    def hidden(self) -> bool:
        return self.person.args.get("public") == ""

    def number(self, key: str) -> int:
        return self.numbers.get(key, 0)


class Basis(Value, frozen=True, kw_only=True):
    """What a roll took from the sheets, the house rules and the table, as it was at that moment.

    A key names one fact, such as "skill:Climbing", and never a sum that depends on the choices.
    Correct can then keep the facts that the roll had, and look up only those that it newly needs.
    """

    people: dict[str, PersonBasis] = {}
    numbers: dict[str, int] = {}
    words: dict[str, Text] = {}

    def of(self, who: str) -> PersonBasis:
        return self.people.get(who, _NOBODY)

    def number(self, key: str) -> int:
        return self.numbers.get(key, 0)

    def word(self, key: str) -> str:
        found = self.words.get(key, "")
        return found if isinstance(found, str) else ""

    def house(self, settings: type[S]) -> S:
        """Returns the house rules as they were. Those that the roll did not keep have their defaults."""
        return convert(self.numbers, settings, strict=False)

    def with_person(self, who: str, one: PersonBasis) -> Self:
        return self.but(people=self.people | {who: one})

    def with_numbers(self, who: str, numbers: Mapping[str, int]) -> Self:
        one = self.of(who)
        return self.with_person(who, one.but(numbers={**one.numbers, **numbers}))

    def keeping(self, earlier: "Basis") -> Self:
        """Returns this basis with every fact that `earlier` holds in place of its own."""
        people = dict(self.people)
        for who, then in earlier.people.items():
            now = people.get(who, then)
            people[who] = then.but(secret=then.secret or now.secret, numbers=now.numbers | then.numbers)
        return self.but(
            people=people, numbers=self.numbers | earlier.numbers, words=self.words | earlier.words
        )


_NOBODY = PersonBasis()


class Thrown(Struct, frozen=True):
    """The dice that were asked for, and how they fell."""

    dice: str
    throw: Throw


C = TypeVar("C", bound=Choices, covariant=True)


class Roll(Value, Generic[C], frozen=True, kw_only=True):
    """Everything that a result follows from. A log entry keeps it, so that it can be judged again."""

    choices: C
    basis: Basis = Basis()
    throws: dict[str, Thrown] = {}
    """By the key of the `Ask`."""
    rulings: dict[str, str] = {}
    """The GM's word in place of the dice's, by the key of the `Ruling`."""
    note: str = ""
    """Goes with a ruling, and is as public as the verdict."""

    def throw(self, key: str = FIRST) -> Throw:
        return self.throws[key].throw

    def person(self, index: int = 0) -> PersonBasis:
        """Returns the basis of one side."""
        return self.basis.of(self.choices.sides[index].who)

    def with_numbers(self, numbers: Mapping[str, int]) -> Self:
        """Returns the roll with these facts, which belong to nobody, in its basis."""
        return self.but(basis=self.basis.but(numbers={**self.basis.numbers, **numbers}))

    def with_word(self, key: str, word: Text) -> Self:
        return self.but(basis=self.basis.but(words=self.basis.words | {key: word}))


@dataclass(frozen=True)
class Outcome:
    """One of the ways in which a roll can end. Its id is stored, and printed by `tableside do`."""

    id: str
    name: Text
    rank: int
    """Higher is better for whoever rolls, and above 0 the roll has passed."""
    words: str = ""
    """What else the line calls it, as for a control."""
    critical: bool = False
    """It is so good or so bad that it gets a moment of its own on the players' screen."""

    @property
    def passes(self) -> bool:
        return self.rank > 0


@dataclass(frozen=True)
class Score:
    """What one throw of a roll came to."""

    outcome: Outcome | None = None
    """None where a roll gives only a number."""
    total: int | None = None
    """None where it was settled without dice."""
    target: int | None = None
    bonus: int | None = None
    amount: int | None = None
    """What else the game reads off it, such as a margin, a number of checks or a time."""

    @property
    def passes(self) -> bool:
        return self.outcome is None or self.outcome.passes


Scores = Mapping[str, Score]
"""By key. `FIRST` is the one that stands for the whole roll."""
