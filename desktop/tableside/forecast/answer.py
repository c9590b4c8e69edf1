"""What a forecast comes to, and how that reads."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Literal, NamedTuple

from tableside.dice import format_chance
from tableside.i18n import _, ngettext

Tactic = Literal["gang_up", "spread"]
TACTICS: tuple[Tactic, ...] = ("gang_up", "spread")
_WORTH_TELLING = 0.005


def chance_in_words(chance: float) -> str:
    """Writes a share of the fights. Even all of them or none is no certainty."""
    return format_chance(Fraction(min(max(chance, 1e-6), 1 - 1e-6)))


def too_involved() -> str:
    return _(
        "This fight can go too many ways for a forecast. Give the largest attacks fewer dice and a bonus."
    )


class Range(NamedTuple):
    """A chance under the worst and the best of the tactics."""

    low: float
    high: float

    @classmethod
    def of(cls, chances: Iterable[float]) -> "Range":
        ordered = sorted(chances)
        return cls(ordered[0], ordered[-1])

    @property
    def text(self) -> str:
        low, high = map(chance_in_words, self)
        return low if low == high else _("{low} to {high}").format(low=low, high=high)


class Hero(NamedTuple):
    name: str
    falls: Range
    is_down: bool

    @property
    def text(self) -> str:
        return _("down now") if self.is_down else self.falls.text


class Played(NamedTuple):
    """How the fights with one pair of tactics went."""

    party: Tactic
    foes: Tactic
    party_wins: float

    @property
    def title(self) -> str:
        return {
            ("gang_up", "gang_up"): _("Both sides gang up"),
            ("gang_up", "spread"): _("Only the party gangs up"),
            ("spread", "gang_up"): _("Only the foes gang up"),
            ("spread", "spread"): _("Neither side gangs up"),
        }[self.party, self.foes]


@dataclass(frozen=True)
class Answer:
    fights: int
    """For each pair of tactics."""
    tactics: tuple[Played, ...]
    heroes: tuple[Hero, ...]
    won: tuple[float, ...]
    """For each round from the present one, the share of all fights that the party wins in it."""
    lost: tuple[float, ...]
    attacks: dict[str, str]
    """By the names of the fighters, what each attacks with, or nothing."""
    mere_words: tuple[str, ...]
    """The conditions that mean nothing to the rules."""
    assumptions: tuple[str, ...]

    @property
    def party_wins(self) -> Range:
        return Range.of(one.party_wins for one in self.tactics)

    @property
    def undecided(self) -> float:
        return max(0.0, round(1 - sum(self.won) - sum(self.lost), 9))

    def rounds_for(self, share: float) -> int:
        """Returns after how many rounds this share of the fights is over, or else all that were played."""
        over = accumulate(map(sum, zip(self.won, self.lost, strict=True)))
        return next((count for count, part in enumerate(over, 1) if part >= share), len(self.won))

    @property
    def rounds(self) -> tuple[int, int, int]:
        """The length of the middle fight, between the bounds that hold eight fights in ten."""
        return self.rounds_for(0.1), self.rounds_for(0.5), self.rounds_for(0.9)

    @property
    def length(self) -> str:
        low, usual, high = self.rounds
        about = ngettext("About {n} round", "About {n} rounds", usual).format(n=usual)
        return (
            about
            if low == high
            else _("{about}, mostly {low} to {high}").format(about=about, low=low, high=high)
        )

    def warnings(self) -> Iterator[str]:
        """Yields what makes the numbers mean less than they seem to."""
        if idle := [name for name, attack in self.attacks.items() if not attack]:
            yield _("Without an attack that can fell anyone: {names}.").format(names=", ".join(idle))
        if self.mere_words:
            yield _("Not counted, since the rules do not know it: {conditions}.").format(
                conditions=", ".join(self.mere_words)
            )
        if self.undecided >= _WORTH_TELLING:
            words = _("{chance} of the fights were not over after {n} rounds, and do not count as won.")
            yield words.format(chance=chance_in_words(self.undecided), n=len(self.won))

    @property
    def attacks_in_words(self) -> str:
        return "; ".join(f"{name}: {attack}" for name, attack in self.attacks.items() if attack)
