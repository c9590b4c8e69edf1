"""Machines and Sorcery, as the table sees it."""

from collections.abc import Sequence
from typing import Any

from tableside.i18n import N_
from tableside.systems.machines_and_sorcery import consciousness, demo, plans, sheet
from tableside.systems.machines_and_sorcery.corrections import PROCEDURES
from tableside.systems.machines_and_sorcery.house_rules import SECTIONS, settings
from tableside.systems.machines_and_sorcery.records import PREPARED, REACTIONS, Blow, LastAttack, Tie, Tried
from tableside.table.core.combatants import Combatant, DueRoll, marks
from tableside.table.core.fields import Field, Section
from tableside.table.core.game import Badge, Game
from tableside.table.core.log import Entry
from tableside.table.core.messages import Phrase, Text
from tableside.table.core.plans import Plan
from tableside.table.core.state import Draft, State

IS_PREPARED = Phrase("ms.is_prepared", "prepared")
HAS_REACTED = Phrase("ms.has_reacted", "reacted {n}")


class MachinesAndSorcery(Game):
    id = "machines-and-sorcery"
    title = N_("Machines and Sorcery")
    tracks = (sheet.PHYSICAL, sheet.MENTAL)
    record_types = (LastAttack, Tried, Blow, Tie)
    house_rules = SECTIONS
    spellings = sheet.SPELLINGS
    procedures = PROCEDURES
    open_combat = False

    def round_seconds(self, state: State) -> int:
        return settings(state).round_seconds

    def attributes(self, state: State) -> dict[str, Text]:
        return sheet.attribute_names(state)

    def sheet(self, state: State) -> Sequence[Section]:
        return sheet.sections(state)

    def quick_fields(self, state: State) -> Sequence[Field]:
        return sheet.quick_fields(state)

    def new_sheet(self, state: State, given: dict[str, Any]) -> dict[str, Any]:
        return sheet.new_sheet(state, given)

    def sheet_values(self, state: State, combatant: Combatant) -> dict[str, Any]:
        return sheet.values(state, combatant)

    def edited_sheet(self, combatant: Combatant, key: str, value: Any) -> dict[str, Any]:
        return sheet.edited(combatant, key, value)

    def initiative(self, state: State, combatant: Combatant) -> tuple[int, ...]:
        dexterity, intuition = (sheet.attribute(state, combatant, id) for id in sheet.REFLEXES)
        return dexterity + intuition, dexterity

    def badges(self, state: State, combatant: Combatant) -> Sequence[Badge]:
        counts = marks(state, combatant.id)
        words = {PREPARED: IS_PREPARED(), REACTIONS: HAS_REACTED(n=counts.get(REACTIONS, 0))}
        return [Badge(text) for mark, text in words.items() if mark in counts]

    def due_plan(self, state: State, due: DueRoll) -> Plan:
        return plans.due_plan(state, due)

    def damage_taken(self, draft: Draft, entry: Entry) -> None:
        consciousness.make_due(draft, entry)

    def damage_corrected(self, draft: Draft, entry: Entry, who: str, more: int) -> None:
        consciousness.reconsider(draft, entry, who, more)

    def scene_started(self, draft: Draft) -> None:
        draft.remove(*draft.all(Tried), Tie())

    def demo(self, draft: Draft) -> None:
        demo.build(draft)


GAME = MachinesAndSorcery()
