"""Enchanted Realms, as the table sees it."""

from collections.abc import Sequence

from tableside.i18n import N_
from tableside.systems.enchanted_realms import demo, released, sheet, tasks
from tableside.systems.enchanted_realms.checks import CHECK
from tableside.systems.enchanted_realms.competitions import COMPETITION
from tableside.systems.enchanted_realms.forms import FORMS
from tableside.systems.enchanted_realms.house_rules import SECTIONS
from tableside.systems.enchanted_realms.records import KeptTm, Preset, Task, Tie
from tableside.systems.enchanted_realms.saves import SAVE
from tableside.systems.enchanted_realms.verbs import ADVICE, VERBS
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, Phrase, State

IS_DONE = Phrase("er.is_done", "done")


class EnchantedRealms(sheet.Sheet, table.Game):
    id = "enchanted-realms"
    title = N_("Enchanted Realms")
    known_as = N_("For classic fantasy")
    summary = N_("Classic fantasy, where secret rolls tell you how well a task goes and how long it takes.")
    tracks = sheet.TRACKS
    initiative_dice = "d12"
    initiative_tag = ""
    card_numbers = ("speed",)
    record_types = (KeptTm, Preset, Task, Tie)
    house_rules = SECTIONS
    # A tie that was left alone must not hold up the next round.
    rolls = (
        CHECK,
        SAVE,
        table.INITIATIVE,
        COMPETITION,
        table.DAMAGE,
        table.HEALING,
        table.TEMPORARY,
        table.FREE_DICE,
    )
    forms, verbs, advice = FORMS, VERBS, ADVICE
    demo, hints = staticmethod(demo.build), staticmethod(demo.steps)
    released_rolls, released_checks = released.ROLLS, released.CHECKS
    hero_visibility = "gm_only"

    in_view = staticmethod(tasks.with_labels)
    visibility_changed = staticmethod(tasks.follow_visibility)
    reactions_changed = staticmethod(tasks.follow_reactions)
    clock_moved = staticmethod(tasks.report_all)

    def initiative_bonus(self, state: State, combatant: Combatant) -> int:
        return sheet.modifier(state, combatant, "agility") + int(combatant.sheet.get("speed", 0))

    def initiative(self, state: State, combatant: Combatant) -> tuple[int, ...]:
        rolled, bonus = table.initiative_of(state, combatant.id), self.initiative_bonus(state, combatant)
        return bonus if rolled is None else rolled, bonus

    def badges(self, state: State, combatant: Combatant) -> Sequence[table.Badge]:
        own = [task for task in tasks.tasks_of(state, combatant.id) if not task.stopped]
        done, unseen = (
            {not tasks.seconds_left(state, task) for task in own},
            not any(task.shown for task in own),
        )
        return [
            table.Badge(IS_DONE(), secret=True) if one else table.Badge(tasks.AT_WORK(), secret=unseen)
            for one in sorted(done)
        ]

    def text_corrected(self, draft: Draft, entry: Entry, before: str) -> None:
        tasks.follow_text(draft, entry)

    def scene_started(self, draft: Draft) -> None:
        draft.remove(Tie())
        tasks.forget_finished(draft, draft.all(Task))


GAME = EnchantedRealms()
