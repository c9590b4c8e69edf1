"""MechWarrior, as the table sees it."""

from collections.abc import Sequence

from tableside.i18n import N_
from tableside.systems.mechwarrior import concealments, demo, monitor, released, rules, sheet
from tableside.systems.mechwarrior.forms import FORMS
from tableside.systems.mechwarrior.house_rules import SECTIONS, settings
from tableside.systems.mechwarrior.records import Concealment, LastCheck
from tableside.systems.mechwarrior.rolls.checks import CHECK
from tableside.systems.mechwarrior.rolls.late_observers import LATE_LOOK
from tableside.systems.mechwarrior.rolls.opposed import OPPOSED
from tableside.systems.mechwarrior.rolls.party_checks import PARTY_CHECK
from tableside.systems.mechwarrior.rolls.searches import SEARCH
from tableside.systems.mechwarrior.verbs import ADVICE, VERBS
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, State

POINTS = table.Plural("mw.points", "{n} skill point", "{n} skill points")


class MechWarrior(sheet.Sheet, table.Game):
    id = "mechwarrior"
    title = N_("MechWarrior")
    known_as = N_("For BattleTech")
    summary = N_("The pilots of BattleTech on foot: two six-sided dice and a skill against a target number.")
    tracks = (sheet.MONITOR,)
    health_scores = sheet.HEALTH_SCORES
    initiative_dice = rules.DICE
    card_numbers = ("skill_points",)
    record_types = (LastCheck, Concealment)
    house_rules = SECTIONS
    rolls = (
        CHECK,
        OPPOSED,
        SEARCH,
        PARTY_CHECK,
        LATE_LOOK,
        monitor.DUE,
        table.DAMAGE,
        table.HEALING,
        table.TEMPORARY,
        table.INITIATIVE,
        table.FREE_DICE,
    )
    forms, verbs, advice = FORMS, VERBS, ADVICE
    demo, hints = staticmethod(demo.build), staticmethod(demo.steps)
    released_rolls, released_checks = released.ROLLS, released.CHECKS

    def maximum(self, state: State, combatant: Combatant, track: str) -> int:
        return monitor.boxes(state, combatant)

    def initiative_bonus(self, state: State, combatant: Combatant) -> int:
        return sheet.attribute(state, combatant, settings(state).initiative_attribute)

    def initiative(self, state: State, combatant: Combatant) -> tuple[int, ...]:
        rolled = table.initiative_of(state, combatant.id)
        value = self.initiative_bonus(state, combatant) if rolled is None else rolled
        return value, sheet.attribute(state, combatant, "intuition")

    def badges(self, state: State, combatant: Combatant) -> Sequence[table.Badge]:
        points = sheet.skill_points(combatant)
        return [table.Badge(POINTS(n=points), quiet=True)] if combatant.hero and points else []

    def text_corrected(self, draft: Draft, entry: Entry, before: str) -> None:
        concealments.follow_text(draft, entry)


GAME = MechWarrior()
