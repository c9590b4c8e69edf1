"""The attacks of a game file and all that follows from them, as a forecast plays them."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import Any

from tableside.formulas import TooCostly
from tableside.i18n import _
from tableside.systems.from_file.figures import attack_kind
from tableside.systems.from_file.rolls.consequences import Cause
from tableside.systems.from_file.rolls.effects import Act
from tableside.systems.from_file.rolls.harm import HarmRules
from tableside.systems.from_file.rolls.kinds import FileRoll
from tableside.systems.from_file.rolls.prospects import chances_of_acts
from tableside.table import for_games as table
from tableside.table.for_games import Roll, State

_Acts = tuple[Act, ...]
_NO_ENTRY = Cause("")
_MOST_SWITCHES = 4
_FALLS = frozenset({"down", "dead"})


def _is_a_fall(act: Act) -> bool:
    return act.verb == "state" and act.what in _FALLS


class FileCombat(table.CombatRules):
    """Its own events are a `Pending` roll, and the acts that befall one person."""

    def __init__(self, state: State, kinds: Mapping[str, FileRoll], harm: Mapping[str, HarmRules]) -> None:
        super().__init__(state)
        self._kinds, self._harm, self._attack = kinds, harm, attack_kind(kinds)
        self._facts, self._consequences = self._attack.mechanic.facts, self._attack.shared.consequences
        self._each_turn = [one for one in kinds.values() if one.due_when and one.way == "plain"]
        self._reads_wounds = {id: self._facts.read_resistances(one.names) for id, one in harm.items()}
        has_rule = any(map(self._roll_fells, kinds)) or any(
            _FALLS & one.after_damage("state") for one in harm.values()
        )
        self._falls_at_zero = not has_rule
        """The file has no rule for falling, so the end of any resistance puts someone down."""
        conditions = self._attack.shared.document.description.conditions.values()
        self._disabling = [one for one in conditions if one.cannot_act]
        self._harms, self._ways_to_pay = cache(self._as_events), cache(self._cheapest_first)
        self._found: dict[Hashable, table.Odds[_Acts]] = {}
        self._own_roll = cache(self._chances_of_own_roll)

    def assumptions(self) -> Iterator[str]:
        document = self._attack.shared.document
        if self._falls_at_zero:
            yield _("The game has no rule for falling, so someone is down once a resistance is used up.")
        if self._attack.way == "opposed":
            yield _("The victim defends with the skill that the attacker uses.")
        if self._disabling:
            names = ", ".join(document.name(one) for one in self._disabling)
            yield _("Someone with one of these conditions does not attack: {conditions}.").format(
                conditions=names
            )
        switches = (each for one in self._harm.values() for each in one.priced_switches[:_MOST_SWITCHES])
        if priced := ", ".join(dict.fromkeys(document.name(one) for one in switches)):
            yield _("To stay up, heroes soften a hit with {choices}. Foes do not.").format(choices=priced)
        if steps := [document.name(one) for one in self._attack.mechanic.steps.values()]:
            yield _("Nobody uses these after a roll: {choices}.").format(choices=", ".join(steps))
        yield _("Rolls that the rules call for are made, but no reaction chain is played.")

    def fells(self, track: str) -> bool:
        follows = self._harm[track].after_damage
        is_direct = self._falls_at_zero or not _FALLS.isdisjoint(follows("state"))
        return (
            is_direct
            or any(map(self.fells, follows("damage")))
            or any(map(self._roll_fells, follows("roll")))
        )

    def _roll_fells(self, kind: str) -> bool:
        mechanic = self._kinds[kind].mechanic
        lists = (*mechanic.effects.values(), mechanic.opposed_effects)
        return any(not _FALLS.isdisjoint(one.of_verb("state")) for one in lists)

    def can_fell(self, roll: Roll[Any], victim: str) -> bool:
        def counts(act: Act) -> bool:
            if act.verb == "damage":
                return bool(act.amount) and self.fells(act.what)
            # A counter or a condition may lead up to a fall in a later attack.
            return self._roll_fells(act.what if act.verb == "roll" else roll.choices.kind)

        if roll.choices.kind not in self._kinds:
            return False
        return any(act.who == victim and counts(act) for acts in self._chances(roll) for act in acts)

    def can_attack(self, standing: table.Standing) -> bool:
        if not (self._disabling and standing.status.conditions):
            return True
        scene = self.standings.scene(standing)
        return not any(self._facts.held(scene, standing.who, one.id) for one in self._disabling)

    def reads_wounds(self, choices: table.Choices) -> tuple[bool, bool]:
        if (kind := self._kinds.get(choices.kind)) is None:
            return False, False
        mechanic = kind.mechanic
        picked = (name for side in choices.sides for name in mechanic.choices.picked(side))  # type: ignore[arg-type]
        own, victims = map(
            self._facts.read_resistances, ({*mechanic.own_names, *picked}, mechanic.victim_names)
        )
        return (own, victims) if kind.shape == "one" else (own or victims,) * 2

    def attack(
        self, choices: Any, attacker: table.Standing, victim: table.Standing
    ) -> table.Odds[tuple[table.Events, table.Events]]:
        def of(who: str, acts: _Acts) -> table.Events:
            own = tuple(one for one in acts if one.who == who)
            return (own,) if own else ()

        chances = self._chances(self.roll_among(choices, [attacker, victim])).items()
        return table.summed(((of(attacker.who, acts), of(victim.who, acts)), part) for acts, part in chances)

    def hurt(self, standing: table.Standing, harm: table.Pending, amount: int, in_turn: bool) -> table.Step:
        after, acts = self._lost(standing, harm, amount)
        if standing.status.one.hero and any(map(_is_a_fall, acts)):
            for other in self._ways_to_pay(harm, standing.seen(False)):
                spared, price = self._lost(standing, other, amount)
                if price and not any(map(_is_a_fall, price)):
                    return self._done(spared, price, in_turn)
        return self._done(after, acts, in_turn)

    def own_event(self, standing: table.Standing, event: Hashable, in_turn: bool) -> table.Odds[table.Step]:
        if isinstance(event, tuple):
            return {self._done(standing, event, in_turn): 1}
        assert isinstance(event, table.Pending)
        chances = self._own_roll(event, standing.seen(any(self.reads_wounds(event.choices)))).items()
        return table.summed((self._done(standing, acts, in_turn), part) for acts, part in chances)

    def waiting_for(self, due: table.DueRoll) -> Iterator[tuple[str, Hashable]]:
        choices = table.owed_choices(self.state.game, due)
        for side in choices.sides if choices else ():
            if isinstance(choices, table.Harm):
                yield side.who, self.harming(choices, side.who)
            elif choices:
                yield side.who, self.pending(choices.but(owed="", sides=(side,)))

    def due_each_turn(self, standing: table.Standing) -> table.Events:
        if not self._each_turn:
            return ()
        scene, one = self.standings.scene(standing), standing.status.one
        return tuple(
            self.pending(kind.proposed(scene, [one.id]))
            for kind in self._each_turn
            if kind.is_due(scene, one)
        )

    def _chances(self, roll: Roll[Any]) -> table.Odds[_Acts]:
        kind = self._kinds[roll.choices.kind]
        judging = kind.judging(roll)
        # Fighters who differ only in what the roll does not read have the same chances.
        key = kind.id, roll.choices.people, roll.choices.victims, tuple(map(judging.inputs, judging.sides))
        try:
            if key not in self._found:
                self._found[key] = table.summed(
                    (tuple(acts), part) for acts, part in chances_of_acts(judging)
                )
            return self._found[key]
        except TooCostly:
            reason = _("“{roll}” has too many dice for exact odds, so this fight has no forecast.")
            raise table.Refusal(reason.format(roll=kind.title)) from None

    def _chances_of_own_roll(self, pending: table.Pending, standing: table.Standing) -> table.Odds[_Acts]:
        return self._chances(self.roll_of(pending, standing))

    def _lost(
        self, standing: table.Standing, harm: table.Pending, amount: int
    ) -> tuple[table.Standing, _Acts]:
        track, heals = harm.choices.track, harm.choices.kind == table.HEALING.id
        rules, roll = self._harm[track], self.roll_of(harm, standing.seen(self._reads_wounds[track]))
        standing, loss = self.lose(standing, track, amount if heals else rules.taken(roll, amount), heals)
        runs_out = [Act(loss.who, "state", "down")] if self._falls_at_zero and loss.left <= 0 else []
        return standing, (*rules.acts(roll, loss), *runs_out)

    def _cheapest_first(self, harm: table.Pending, standing: table.Standing) -> list[table.Pending]:
        """Returns the damage with each set of the switches that have a price, by how little they take off."""
        rules = self._harm[harm.choices.track]
        switches = [(one.id, 1) for one in rules.priced_switches[:_MOST_SWITCHES]]
        sets = (each for size in range(len(switches)) for each in combinations(switches, size + 1))
        ways = [self.pending(rules.choices.with_numbers(harm.choices, each)) for each in sets]
        return sorted(ways, key=lambda one: -rules.taken(self.roll_of(one, standing), table.MOST_DAMAGE))

    def _done(self, standing: table.Standing, acts: _Acts, in_turn: bool) -> table.Step:
        if not acts:
            return standing, ()
        dues: Sequence[table.DueRoll] = ()
        if others := tuple(one for one in acts if not one.harms):
            standing, dues = self._followed(standing, others, in_turn)
        return standing, (*self._harms(tuple(one for one in acts if one.harms)), *self._events(dues))

    def _followed(
        self, standing: table.Standing, acts: _Acts, in_turn: bool
    ) -> tuple[table.Standing, Sequence[table.DueRoll]]:
        return self.standings.changed(
            standing, acts, in_turn, lambda draft: self._consequences.follow(draft, _NO_ENTRY, (), acts)
        )

    def _as_events(self, harms: _Acts) -> table.Events:
        each = ((act, self._consequences.harm_of(self.state, _NO_ENTRY, [act])) for act in harms)
        return tuple(self.harming(harm, act.who) for act, harm in each)

    def _events(self, dues: Iterable[table.DueRoll]) -> Iterator[Hashable]:
        return (event for due in dues for _who, event in self.waiting_for(due))
