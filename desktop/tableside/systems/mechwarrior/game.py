"""MechWarrior, as the table sees it."""

from collections.abc import Sequence

from tableside.i18n import N_
from tableside.systems.mechwarrior import demo, monitor, released, rules, sheet
from tableside.systems.mechwarrior.checks import CHECK
from tableside.systems.mechwarrior.house_rules import SECTIONS, settings
from tableside.systems.mechwarrior.opposed import OPPOSED
from tableside.systems.mechwarrior.records import LastCheck
from tableside.systems.mechwarrior.searches import SEARCH
from tableside.systems.mechwarrior.verbs import VERBS
from tableside.table.core.combatants import Combatant
from tableside.table.core.game import Badge, Game
from tableside.table.core.messages import Plural
from tableside.table.core.state import State
from tableside.table.rolls.damage import DAMAGE, HEALING
from tableside.table.rolls.free_dice import FREE_DICE
from tableside.table.rolls.initiative import INITIATIVE
from tableside.table.time.initiative import initiative_of

POINTS = Plural("mw.points", "{n} skill point", "{n} skill points")


class MechWarrior(sheet.Sheet, Game):
    id = "mechwarrior"
    title = N_("MechWarrior")
    tracks = (sheet.MONITOR,)
    initiative_dice = rules.DICE
    takes_typed_initiative = True
    record_types = (LastCheck,)
    house_rules = SECTIONS
    rolls = (CHECK, OPPOSED, SEARCH, monitor.DUE, DAMAGE, HEALING, INITIATIVE, FREE_DICE)
    verbs = VERBS
    demo = staticmethod(demo.build)
    released_rolls, released_checks = released.ROLLS, released.CHECKS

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


GAME = MechWarrior()
