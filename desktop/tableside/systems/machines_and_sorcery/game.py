"""Machines and Sorcery, as the table sees it."""

from collections.abc import Sequence

from tableside.i18n import N_
from tableside.systems.machines_and_sorcery import demo, released, sheet
from tableside.systems.machines_and_sorcery.attacks import ATTACK
from tableside.systems.machines_and_sorcery.checks import CHECK, PARTY_CHECK
from tableside.systems.machines_and_sorcery.compete import COMPETE
from tableside.systems.machines_and_sorcery.consciousness import DUE
from tableside.systems.machines_and_sorcery.hits import HIT
from tableside.systems.machines_and_sorcery.house_rules import SECTIONS
from tableside.systems.machines_and_sorcery.reactions import REACTION
from tableside.systems.machines_and_sorcery.records import PREPARED, REACTIONS, Blow, LastAttack, Tie, Tried
from tableside.systems.machines_and_sorcery.verbs import VERBS
from tableside.table.core.combatants import Combatant, marks
from tableside.table.core.game import Badge, Game
from tableside.table.core.messages import Phrase
from tableside.table.core.state import Draft, State
from tableside.table.rolls.damage import DAMAGE, HEALING
from tableside.table.rolls.free_dice import FREE_DICE

IS_PREPARED = Phrase("ms.is_prepared", "prepared")
HAS_REACTED = Phrase("ms.has_reacted", "reacted {n}")


class MachinesAndSorcery(sheet.Sheet, Game):
    id = "machines-and-sorcery"
    title = N_("Machines and Sorcery")
    tracks = (sheet.PHYSICAL, sheet.MENTAL)
    record_types = (LastAttack, Tried, Blow, Tie)
    house_rules = SECTIONS
    rolls = (CHECK, ATTACK, REACTION, PARTY_CHECK, HIT, DUE, COMPETE, DAMAGE, HEALING, FREE_DICE)
    verbs = VERBS
    demo = staticmethod(demo.build)
    released_rolls, released_checks = released.ROLLS, released.CHECKS
    open_combat = False

    def initiative(self, state: State, combatant: Combatant) -> tuple[int, ...]:
        dexterity, intuition = (sheet.attribute(state, combatant, id) for id in sheet.REFLEXES)
        return dexterity + intuition, dexterity

    def badges(self, state: State, combatant: Combatant) -> Sequence[Badge]:
        counts = marks(state, combatant.id)
        words = {PREPARED: IS_PREPARED(), REACTIONS: HAS_REACTED(n=counts.get(REACTIONS, 0))}
        return [Badge(text) for mark, text in words.items() if mark in counts]

    def scene_started(self, draft: Draft) -> None:
        draft.remove(*draft.all(Tried), Tie())


GAME = MachinesAndSorcery()
