"""MechWarrior, as the table sees it."""

from collections.abc import Sequence
from typing import Any

from tableside.i18n import N_
from tableside.systems.mechwarrior import demo, monitor, released, rules, sheet
from tableside.systems.mechwarrior.checks import CHECK
from tableside.systems.mechwarrior.house_rules import SECTIONS, settings
from tableside.systems.mechwarrior.opposed import OPPOSED
from tableside.systems.mechwarrior.records import LastCheck
from tableside.systems.mechwarrior.searches import SEARCH
from tableside.systems.mechwarrior.verbs import VERBS
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Field, Ratings, Section
from tableside.table.core.game import Badge, Game
from tableside.table.core.messages import Plural, Text
from tableside.table.core.state import Draft, State
from tableside.table.rolls.damage import DAMAGE, HEALING
from tableside.table.rolls.free_dice import FREE_DICE
from tableside.table.rolls.initiative import INITIATIVE
from tableside.table.time.initiative import initiative_of

POINTS = Plural("mw.points", "{n} skill point", "{n} skill points")


class MechWarrior(Game):
    id = "mechwarrior"
    title = N_("MechWarrior")
    tracks = (sheet.MONITOR,)
    initiative_dice = rules.DICE
    takes_typed_initiative = True
    record_types = (LastCheck,)
    house_rules = SECTIONS
    unlisted_fields = (Ratings("overrides", N_("Characteristics")),)
    spellings = sheet.SPELLINGS
    rolls = (CHECK, OPPOSED, SEARCH, monitor.DUE, DAMAGE, HEALING, INITIATIVE, FREE_DICE)
    verbs = VERBS
    released_rolls, released_checks = released.ROLLS, released.CHECKS

    def round_seconds(self, state: State) -> int:
        return settings(state).round_seconds

    def attributes(self, state: State) -> dict[str, Text]:
        return sheet.ATTRIBUTES

    def sheet(self, state: State) -> Sequence[Section]:
        return sheet.sections()

    def quick_fields(self, state: State) -> Sequence[Field]:
        return sheet.quick_fields()

    def stored_fields(self, state: State) -> Sequence[Field]:
        return sheet.stored_fields()

    def sheet_values(self, state: State, combatant: Combatant) -> dict[str, Any]:
        return sheet.values(state, combatant)

    def edited_sheet(self, combatant: Combatant, key: str, value: Any) -> dict[str, Any]:
        return sheet.edited(combatant, key, value)

    def maximum(self, state: State, combatant: Combatant, track: str) -> int:
        return monitor.boxes(state, combatant)

    def initiative_bonus(self, state: State, combatant: Combatant) -> int:
        return sheet.attribute(state, combatant, settings(state).initiative_attribute)

    def initiative(self, state: State, combatant: Combatant) -> tuple[int, ...]:
        rolled = initiative_of(state, combatant.id)
        value = self.initiative_bonus(state, combatant) if rolled is None else rolled
        return value, sheet.attribute(state, combatant, "intuition")

    def badges(self, state: State, combatant: Combatant) -> Sequence[Badge]:
        points = sheet.skill_points(combatant)
        return [Badge(POINTS(n=points))] if combatant.hero and points else []

    def demo(self, draft: Draft) -> None:
        demo.build(draft)


GAME = MechWarrior()
