"""Machines and Sorcery, as the table sees it."""

from collections.abc import Sequence

from tableside.i18n import N_
from tableside.systems.machines_and_sorcery import demo, released, sheet
from tableside.systems.machines_and_sorcery.attacks import ATTACK
from tableside.systems.machines_and_sorcery.checks import CHECK, PARTY_CHECK
from tableside.systems.machines_and_sorcery.combat import Combat
from tableside.systems.machines_and_sorcery.compete import COMPETE
from tableside.systems.machines_and_sorcery.consciousness import DUE
from tableside.systems.machines_and_sorcery.forms import FORMS
from tableside.systems.machines_and_sorcery.hits import HIT, injuries
from tableside.systems.machines_and_sorcery.house_rules import SECTIONS
from tableside.systems.machines_and_sorcery.reactions import REACTION, earlier_reactions
from tableside.systems.machines_and_sorcery.records import PREPARED, Blow, LastAttack, Tie, Tried
from tableside.systems.machines_and_sorcery.verbs import VERBS
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Phrase, State

IS_PREPARED = Phrase("ms.is_prepared", "on guard")
HAS_REACTED = table.Plural("ms.has_reacted", "reacted once", "reacted {n} times")


class MachinesAndSorcery(sheet.Sheet, table.Game):
    id = "machines-and-sorcery"
    title = N_("Machines and Sorcery")
    known_as = N_("For magic and machines")
    summary = N_("Fantasy with machines and magic, where a d20 decides and anyone may react to an attack.")
    tracks = (sheet.PHYSICAL, sheet.MENTAL)
    record_types = (LastAttack, Tried, Blow, Tie)
    house_rules = SECTIONS
    rolls = (
        CHECK,
        ATTACK,
        REACTION,
        PARTY_CHECK,
        HIT,
        DUE,
        COMPETE,
        table.DAMAGE,
        table.HEALING,
        table.TEMPORARY,
        table.FREE_DICE,
    )
    forms, verbs = FORMS, VERBS
    demo, hints = staticmethod(demo.build), staticmethod(demo.steps)
    released_rolls, released_checks = released.ROLLS, released.CHECKS
    attack_id = ATTACK.id
    open_combat = shows_initiative = False
    card_numbers = ("armour", "experience")

    def initiative(self, state: State, combatant: Combatant) -> tuple[int, ...]:
        dexterity, intuition = (sheet.attribute(state, combatant, id) for id in sheet.REFLEXES)
        typed = table.initiative_of(state, combatant.id)
        return dexterity + intuition if typed is None else typed, dexterity

    def badges(self, state: State, combatant: Combatant) -> Sequence[table.Badge]:
        counts = table.marks(state, combatant.id)
        earlier = earlier_reactions(state, combatant)
        words = [IS_PREPARED()] * (PREPARED in counts) + [HAS_REACTED(n=earlier)] * bool(earlier)
        return [table.Badge(text) for text in (*injuries(combatant), *words)]

    def combat(self, state: State) -> Combat:
        return Combat(state)

    def scene_started(self, draft: Draft) -> None:
        draft.remove(*draft.all(Tried), Tie())


GAME = MachinesAndSorcery()
