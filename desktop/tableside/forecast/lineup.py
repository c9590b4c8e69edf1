"""Who fights, with which attack, and in what order."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from tableside import systems
from tableside.dice import distribution, parse
from tableside.dice.odds import mean_of
from tableside.forecast.attacks import best_attack
from tableside.forecast.question import Question, serial_after
from tableside.i18n import _
from tableside.table.combat.rules import CombatRules, TurnBegins
from tableside.table.core.combatants import is_dead, is_down
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.core.timeline import (
    ExtraTurn,
    Turn,
    foremost,
    in_order,
    initiative_dice,
    rolls_each_round,
    sharing,
)
from tableside.table.people.rolled_health import settle_health
from tableside.table.preparation.encounters import start_encounter
from tableside.table.time.lasting_damage import DueDamage
from tableside.table.time.round import Place, members, places, to_come
from tableside.table.time.turns import end_fight, start_fight
from tableside.table.time.ways import awaits_initiative, has_own_number, speed_of

MOST_FIGHTERS = 60


class FightersTurn(NamedTuple):
    fighter: int
    begins: TurnBegins | None
    """None for a turn that is under way."""
    speed: tuple[int, ...] = (0,)
    """What sorts it. Where initiative is rolled, the first number is the bonus."""
    throw: Hashable = None
    """Turns in which this is the same share a throw for initiative. With None, none is made."""


def scene_of(question: Question) -> State:
    """Returns the table with its fight begun, as it would be after the question's encounter has started."""
    game = systems.find(question.game)
    assert game
    draft = Draft(before := State(game, [*question.records, serial_after(question)]))
    if question.encounter:
        end_fight(draft)
        start_encounter(draft, question.encounter)
        settle_health(before, draft, lambda dice: round(mean_of(distribution(dice))))
    if not draft.one(Turn).fight:
        start_fight(draft)
    return draft


class Lineup:
    """Raises Refusal where there is nothing to forecast."""

    def __init__(self, state: State, have_attacked: frozenset[str] = frozenset()) -> None:
        rules = state.game.combat(state)
        assert rules
        self.state, self._have_attacked = state, have_attacked
        self.rules: CombatRules = rules
        present = (one for one in in_order(state) if not (one.away or is_dead(state, one.id)))
        self.fighters = sorted(present, key=lambda one: not one.hero)
        """The heroes come first."""
        self.heroes = sum(one.hero for one in self.fighters)
        self._check_sides()
        self._index = {one.id: at for at, one in enumerate(self.fighters)}
        sides = self.fighters[: self.heroes], self.fighters[self.heroes :]
        self.attacks = {one.id: best_attack(rules, one, sides[one.hero]) for one in self.fighters}
        if not any(self.attacks.values()):
            raise Refusal(_("Nobody has an attack that can fell anyone. Prepare one on each sheet."))
        is_rolled = initiative_dice(state) and (awaits_initiative(state) or rolls_each_round(state))
        self.dice = parse(initiative_dice(state)) if is_rolled else None
        """What is thrown for initiative, if the order is still open."""

    def _check_sides(self) -> None:
        heroes, foes = self.fighters[: self.heroes], self.fighters[self.heroes :]
        if all(is_down(self.state, one.id) for one in foes):
            raise Refusal(_("No foe is up, so the fight is over."))
        if all(is_down(self.state, one.id) for one in heroes):
            raise Refusal(_("No hero is up, so the fight is over."))
        if len(self.fighters) > MOST_FIGHTERS:
            raise Refusal(_("A forecast takes at most {most} fighters.").format(most=MOST_FIGHTERS))

    def waiting(self) -> Iterator[tuple[int, Hashable]]:
        """Yields what is to befall each fighter before anyone acts."""
        lasting = (due.condition for due in self.state.all(DueDamage))
        events = (*self.rules.waiting(), *((one.owner, self.rules.lasting_damage(one)) for one in lasting))
        return ((self._index[who], event) for who, event in events if who in self._index)

    def rest_of_round(self) -> list[FightersTurn] | None:
        """Returns the turns that are left in the present round, or None if it has not begun."""
        turn = self.state.one(Turn)
        if not turn.under_way:
            return None
        acting = ((turn.active,) if turn.extra else sharing(self.state, turn.active)) if turn.active else ()
        now = (self._index[who] for who in acting if who in self._index and who not in self._have_attacked)
        later = (one for place in to_come(self.state) for one in self._turns(place))
        return [*(FightersTurn(at, None) for at in now), *later]

    def whole_round(self) -> list[FightersTurn]:
        turns: list[FightersTurn] = []
        for place in places(self.state):
            speed, throw = self._initiative(place, turns)
            turns += (one._replace(speed=speed, throw=throw) for one in self._turns(place))
        return turns

    def _turns(self, place: Place) -> Iterator[FightersTurn]:
        begins = TurnBegins(is_extra=bool(place.extra))
        return (FightersTurn(self._index[who], begins) for who in place.people if who in self._index)

    def _initiative(self, place: Place, earlier: list[FightersTurn]) -> tuple[tuple[int, ...], Hashable]:
        state = self.state
        if place.extra and (number := state.get(ExtraTurn, place.extra).initiative) is not None:
            return (number,), None
        if place.extra:
            return (earlier[-1].speed, earlier[-1].throw) if earlier else ((10**6,), None)
        lead = foremost(members(state, place))
        number, *ties = speed_of(state, lead)
        if has_own_number(state, lead) and not rolls_each_round(state):
            return (number, *ties), None
        if state.game.initiative_way == "sides":
            return (0, *ties), lead.hero
        return (state.game.initiative_bonus(state, lead), *ties), lead.id
