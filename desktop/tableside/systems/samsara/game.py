"""SAMSARA, as the table sees it."""

from collections.abc import Mapping
from typing import Any

from tableside.i18n import N_
from tableside.systems.samsara import demo, meters, released, sheet
from tableside.systems.samsara.contest import aftermath, points
from tableside.systems.samsara.forms import FORMS
from tableside.systems.samsara.house_rules import SECTIONS, settings
from tableside.systems.samsara.records import Checks, Contest, Pace, Severe
from tableside.systems.samsara.rolls import CONTEST, ENDING, SIMPLE
from tableside.systems.samsara.verbs import ADVICE, VERBS
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, State


class Samsara(sheet.Sheet, table.Game):
    id = "samsara"
    title = N_("SAMSARA")
    known_as = N_("For any setting")
    summary = N_(
        "A game for any setting, in which every conflict is a contest that a d12 swings back and forth."
    )
    own_bars = (meters.CHECKS(), meters.SEVERE())
    card_numbers = ("points",)
    record_types = (Contest, Checks, Severe, Pace)
    house_rules = SECTIONS
    wound_fields = (sheet.SEVERE,)
    rolls = (ENDING, CONTEST, SIMPLE, table.FREE_DICE)
    forms, verbs, advice = FORMS, VERBS, ADVICE
    demo, hints = staticmethod(demo.build), staticmethod(demo.steps)
    released_rolls, released_checks = released.ROLLS, released.CHECKS
    other_meters = "numbers"

    bars = staticmethod(meters.bars)
    public_meters = staticmethod(meters.public_meters)
    badges = staticmethod(meters.badges)
    in_view = staticmethod(meters.with_contests)
    visibility_changed = staticmethod(points.follow_visibility)
    clock_moved = staticmethod(aftermath.follow_clock)
    combatant_removed = staticmethod(aftermath.drop_actor)
    combatant_out = staticmethod(aftermath.call_off_for)
    scene_started = staticmethod(aftermath.call_off_all)

    def wound_values(self, state: State, who: str) -> dict[str, Any]:
        severe = state.find(Severe, who)
        return {sheet.SEVERE.key: ", ".join(severe.spheres)} if severe else {}

    def arrives_wounded(self, draft: Draft, who: str, values: Mapping[str, Any]) -> None:
        if spheres := values.get(sheet.SEVERE.key):
            draft.put(Severe(id=who, owner=who, spheres=tuple(spheres.split(", "))))

    def initiative(self, state: State, combatant: Combatant) -> tuple[int, ...]:
        if (typed := table.initiative_of(state, combatant.id)) is not None:
            return (typed,)
        by_speed = settings(state).initiative == "speed"
        return (sheet.speed(state, combatant, state.one(Pace).sphere) if by_speed else 0,)


GAME = Samsara()
