"""An attack with its reaction, its hit and the roll to stay conscious, as a forecast plays them."""

from collections.abc import Hashable, Iterator
from functools import cache, partial
from typing import Any

from msgspec import Struct

from tableside.dice import distribution, parse, written
from tableside.i18n import _
from tableside.systems.machines_and_sorcery import rules, sheet
from tableside.systems.machines_and_sorcery.checks import SUCCESS
from tableside.systems.machines_and_sorcery.consciousness import DUE
from tableside.systems.machines_and_sorcery.hits import HIT, Hit, open_hits
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.reactions import REACTION, with_circumstances
from tableside.systems.machines_and_sorcery.records import REACTIONS, Attack, Blow
from tableside.table import for_games as table
from tableside.table.for_games import Draft, Roll, State


class _Dodges(Struct, frozen=True):
    """The victim's reaction, and the hit that lands if it fails."""

    swift: bool
    hit: table.Harming


class _StaysConscious(Struct, frozen=True):
    left: int


class Combat(table.CombatRules):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._settings = settings(state)
        self._passes, self._dodges = cache(self._chance_to_pass), cache(self._chance_to_dodge)
        self._rounds_out = cache(self._chances_of_rounds_out)

    def assumptions(self) -> Iterator[str]:
        yield _("Every hit is rated “Normally” ({dice}), before armour.").format(
            dice=written(self._settings.damage("normally"))
        )
        yield _("The victim always reacts to avoid the attack. Nobody else reacts, and nobody strikes back.")
        yield _("Those who wake up fight on. A mental attack fells nobody.")

    def fells(self, track: str) -> bool:
        return track == sheet.PHYSICAL.id

    def can_fell(self, roll: Roll[Any], victim: str) -> bool:
        return isinstance(roll.choices, Attack) and not roll.choices.mental

    def attack(
        self, choices: Attack, attacker: table.Standing, victim: table.Standing
    ) -> table.Odds[tuple[table.Events, table.Events]]:
        hits = self._passes(self.pending(choices.but(victims=())), attacker)
        hit = Hit(sides=(table.Side(who=victim.who),), track=sheet.PHYSICAL.id)
        dodges = _Dodges(choices.swift, self._landing(hit, self.roll_of(self.pending(hit), victim)))
        return table.summed([(((), (dodges,)), hits), (((), ()), 1 - hits)])

    def hurt(self, standing: table.Standing, harm: table.Pending, amount: int, in_turn: bool) -> table.Step:
        standing, loss = self.lose(standing, harm.choices.track, amount)
        sequel = table.sequel_of(self.state, loss) if self.fells(loss.track) else "none"
        if sequel == "dead":
            standing, _dues = self.standings.changed(
                standing, sequel, False, partial(table.kill, who=loss.who)
            )
        return standing, (_StaysConscious(loss.left),) * (sequel == "roll")

    def own_event(self, standing: table.Standing, event: Hashable, in_turn: bool) -> table.Odds[table.Step]:
        if isinstance(event, _StaysConscious):
            lengths = self._rounds_out(event.left).items()
            return table.summed(((self._out_for(standing, n, in_turn), ()), part) for n, part in lengths)
        assert isinstance(event, _Dodges)
        dodges = self._dodges(standing.seen(False), event.swift)
        reacted, _dues = self.standings.changed(standing, REACTIONS, False, partial(_count, standing.who))
        return table.summed([((reacted, ()), dodges), ((reacted, (event.hit,)), 1 - dodges)])

    def waiting_for(self, due: table.DueRoll) -> Iterator[tuple[str, Hashable]]:
        if self.fells(due.track):
            yield due.owner, _StaysConscious(due.value)

    def waiting(self) -> Iterator[tuple[str, Hashable]]:
        """Yields the hits that wait too. Their victims dodge, unless someone has reacted already."""
        state = self.state
        yield from super().waiting()
        for hit in open_hits(state):
            landing = self._landing(hit, Roll(choices=hit, basis=table.basis_of(state, HIT, hit)))
            is_settled = state.of(table.Link, hit.chain) or table.is_down(state, hit.who)
            yield hit.who, landing if is_settled else _Dodges(state.get(Blow, hit.chain).swift, landing)

    def _landing(self, hit: Hit, roll: Roll[Hit]) -> table.Harming:
        return self.harming(table.Harm(sides=hit.sides, track=hit.track), hit.who, HIT.dice(roll))

    def _chance_to_pass(self, pending: table.Pending, standing: table.Standing) -> float:
        kind = table.kind_of(self.state, pending.choices.kind)
        return float((kind.chances(self.roll_of(pending, standing)) or {})[SUCCESS.id])

    def _chance_to_dodge(self, standing: table.Standing, swift: bool) -> float:
        scene = self.standings.scene(standing)
        reaction = with_circumstances(scene, REACTION.proposed(scene, [standing.who]), True, swift)
        return self._passes(self.pending(reaction), standing)

    def _chances_of_rounds_out(self, left: int) -> table.Odds[int | None]:
        faces = distribution(parse(DUE.dice)).items()
        return table.summed((rules.rounds_out(self._settings, left, face), part) for face, part in faces)

    def _out_for(self, standing: table.Standing, rounds: int | None, in_turn: bool) -> table.Standing:
        if rounds is None:
            return standing
        falling = partial(table.knock_out, who=standing.who, rounds=rounds)
        return self.standings.changed(standing, rounds, in_turn, falling)[0]


def _count(who: str, draft: Draft) -> None:
    table.set_mark(draft, who, REACTIONS, table.marks(draft, who).get(REACTIONS, 0) + 1)
