"""What a game tells a forecast: the exact chances of each small step of a fight, taken from its own rolls."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, json

from tableside.dice import distribution, parse
from tableside.table.combat.standings import Standing, Standings
from tableside.table.core.combatants import Condition, DueRoll
from tableside.table.core.state import State
from tableside.table.people.losses import Loss
from tableside.table.rolls.harm.damage import DAMAGE, Damage, Harm
from tableside.table.rolls.kind import basis_of, kind_of
from tableside.table.rolls.values import Choices, Roll

K = TypeVar("K", bound=Hashable)
Odds = Mapping[K, float]
Events = tuple[Hashable, ...]
"""What is still to befall one fighter, in order."""
Step = tuple[Standing, Events]


class Pending:
    """A roll that one fighter is to make or suffer. There is one object for each value of the choices."""

    def __init__(self, choices: Any) -> None:
        self.choices = choices


class Harming(Struct, frozen=True):
    """Damage or healing whose dice have not been thrown."""

    harm: Pending
    dice: str


class TurnBegins(Struct, frozen=True):
    is_extra: bool = False


def summed(chances: Iterable[tuple[K, float | Fraction]]) -> Odds[K]:
    """Returns the chance of each result that can happen."""
    odds = defaultdict[K, float](float)
    for result, chance in chances:
        if chance:
            odds[result] += float(chance)
    return odds


@cache
def _amounts(dice: str) -> Odds[int]:
    return summed((max(total, 0), chance) for total, chance in distribution(parse(dice)).items())


class CombatRules(ABC):
    """It is made for one forecast, and keeps what it has worked out. Any method may raise Refusal."""

    def __init__(self, state: State) -> None:
        self.state, self.standings = state, Standings(state)
        self._tracks = {track.id: (at, track) for at, track in enumerate(state.game.tracks)}
        self._pending: dict[bytes, Pending] = {}
        self.roll_of, self._hurt = cache(self._roll_of), cache(self.hurt)

    @abstractmethod
    def assumptions(self) -> Iterator[str]:
        """Yields the choices that this game leaves to the table, as the forecast makes them."""

    @abstractmethod
    def fells(self, track: str) -> bool:
        """Returns whether damage to a resistance can put someone down."""

    @abstractmethod
    def can_fell(self, roll: Roll[Any], victim: str) -> bool:
        """Returns whether a roll is an attack that can put its victim down, now or after others."""

    def reads_wounds(self, choices: Choices) -> tuple[bool, bool]:
        """Returns whether an attack depends on the attacker's wounds, and whether on the victim's."""
        return False, False

    @abstractmethod
    def attack(self, choices: Any, attacker: Standing, victim: Standing) -> Odds[tuple[Events, Events]]:
        """Returns what an attack may bring on the attacker and on the victim."""

    @abstractmethod
    def hurt(self, standing: Standing, harm: Pending, amount: int, in_turn: bool) -> Step:
        """Returns a fighter after an amount of damage or healing, with what follows from it."""

    @abstractmethod
    def own_event(self, standing: Standing, event: Hashable, in_turn: bool) -> Odds[Step]:
        """Returns what may come of an event that only this game knows."""

    @abstractmethod
    def waiting_for(self, due: DueRoll) -> Iterator[tuple[str, Hashable]]:
        """Yields the events of a roll that waits, each with whom it befalls."""

    def waiting(self) -> Iterator[tuple[str, Hashable]]:
        """Yields what has been set going at the table and is not over, each with whom it befalls."""
        for due in self.state.all(DueRoll):
            yield from self.waiting_for(due)

    def due_each_turn(self, standing: Standing) -> Events:
        return ()

    def can_attack(self, standing: Standing) -> bool:
        """Returns whether someone who is up may attack, as far as their conditions go."""
        return True

    def blow(self, choices: Choices, attacker: Standing, victim: Standing) -> Odds[tuple[Events, Events]]:
        """Returns what any prepared roll may bring on the two, be it an attack or plain damage."""
        if isinstance(choices, Harm):
            return {((), (self.harming(choices, victim.who),)): 1}
        return self.attack(choices, attacker, victim)

    def befall(self, standing: Standing, event: Hashable, in_turn: bool) -> Odds[Step]:
        """Returns what may come of one event. It is `in_turn` if the fighter has the turn."""
        if standing.status.is_dead:
            return {(standing, ()): 1}
        if isinstance(event, Harming):
            amounts = _amounts(event.dice).items()
            return summed(
                (self._hurt(standing, event.harm, amount, in_turn), part) for amount, part in amounts
            )
        if not isinstance(event, TurnBegins):
            return self.own_event(standing, event, in_turn)
        standing = self.standings.at_next_turn(standing, event.is_extra)
        if event.is_extra:
            return {(standing, ()): 1}
        lasting = (self.lasting_damage(one) for one in standing.status.conditions if one.damage)
        return {(standing, (*self.due_each_turn(standing), *lasting)): 1}

    def pending(self, choices: Choices) -> Pending:
        return self._pending.setdefault(json.encode(choices), Pending(choices))

    def harming(self, harm: Harm, who: str, dice: str = "") -> Harming:
        """Returns one person's share of damage or healing, without what only the log needs."""
        kind = kind_of(self.state, harm.kind)
        assert isinstance(kind, Damage)
        sides = tuple(side for side in harm.sides if side.who == who)
        bare = type(harm)(kind=harm.kind, track=harm.track, sides=sides, amount="0")
        return Harming(self.pending(bare), dice or kind.dice(Roll(choices=harm)) or "0")

    def lasting_damage(self, condition: Condition) -> Harming:
        harm = kind_of(self.state, DAMAGE.id).proposed(self.state, [condition.owner])
        return self.harming(harm.but(track=condition.track), condition.owner, condition.damage)

    def lose(self, standing: Standing, track: str, amount: int, heals: bool = False) -> tuple[Standing, Loss]:
        """Returns a fighter with one resistance moved, and that loss."""
        (at, declared), (status, lost, temporary) = self._tracks[track], standing
        loss = Loss(
            who=standing.who,
            track=track,
            amount=amount,
            heals=heals,
            secret=False,
            source="",
            before=standing.left(at),
            shown_before=standing.left(at),
            maximum=status.maximums[at],
            temporary=temporary[at],
            stops=declared.stops,
        )
        change = loss.change
        lost = (*lost[:at], lost[at] - change.left, *lost[at + 1 :])
        return Standing(
            status, lost, (*temporary[:at], temporary[at] + change.temporary, *temporary[at + 1 :])
        ), loss

    def roll_among(self, choices: Choices, standings: Sequence[Standing]) -> Roll[Any]:
        """Returns a roll before any die falls, with the numbers of fighters who stand so."""
        scene = self.standings.scene(*standings)
        return Roll(choices=choices, basis=basis_of(scene, kind_of(scene, choices.kind), choices))

    def _roll_of(self, pending: Pending, standing: Standing) -> Roll[Any]:
        return self.roll_among(pending.choices, [standing])
