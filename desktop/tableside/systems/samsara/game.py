"""SAMSARA, as the table sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from tableside.i18n import N_
from tableside.systems.samsara import aftermath, demo, meters, released, sheet
from tableside.systems.samsara.house_rules import SECTIONS, settings
from tableside.systems.samsara.records import Checks, Contest, Pace, Severe
from tableside.systems.samsara.rolls import CONTEST, ENDING, SIMPLE
from tableside.systems.samsara.verbs import VERBS
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Field, Section
from tableside.table.core.game import Badge, Bar, Game
from tableside.table.core.messages import Text
from tableside.table.core.player_view import Meter, PlayerView
from tableside.table.core.state import Draft, State
from tableside.table.rolls.free_dice import FREE_DICE
from tableside.table.time.initiative import initiative_of


class Samsara(Game):
    id = "samsara"
    title = N_("SAMSARA")
    own_bars = (meters.CHECKS(), meters.SEVERE())
    takes_typed_initiative = True
    record_types = (Contest, Checks, Severe, Pace)
    house_rules = SECTIONS
    spellings = sheet.SPELLINGS
    wound_fields = (sheet.SEVERE,)
    rolls = (ENDING, CONTEST, SIMPLE, FREE_DICE)
    verbs = VERBS
    released_rolls, released_checks = released.ROLLS, released.CHECKS
    other_meters = "numbers"

    def round_seconds(self, state: State) -> int:
        return settings(state).round_seconds

    def attributes(self, state: State) -> dict[str, Text]:
        return sheet.ATTRIBUTES | {sheet.RATING: sheet.RATING_NAME}

    def sheet(self, state: State) -> Sequence[Section]:
        return sheet.sections()

    def quick_fields(self, state: State) -> Sequence[Field]:
        return sheet.QUICK_FIELDS

    def new_sheet(self, state: State, given: dict[str, Any]) -> dict[str, Any]:
        return sheet.new_sheet(given)

    def edited_sheet(self, combatant: Combatant, key: str, value: Any) -> dict[str, Any]:
        return sheet.edited(combatant, key, value)

    def wound_values(self, state: State, who: str) -> dict[str, Any]:
        severe = state.find(Severe, who)
        return {sheet.SEVERE.key: ", ".join(severe.spheres)} if severe else {}

    def arrives_wounded(self, draft: Draft, who: str, values: Mapping[str, Any]) -> None:
        if spheres := values.get(sheet.SEVERE.key):
            draft.put(Severe(id=who, owner=who, spheres=tuple(spheres.split(", "))))

    def initiative(self, state: State, combatant: Combatant) -> tuple[int, ...]:
        if (typed := initiative_of(state, combatant.id)) is not None:
            return (typed,)
        by_speed = settings(state).initiative == "speed"
        return (sheet.speed(state, combatant, state.one(Pace).sphere) if by_speed else 0,)

    def bars(self, state: State, combatant: Combatant) -> Sequence[Bar]:
        return meters.bars(state, combatant)

    def public_meters(self, state: State, combatant: Combatant) -> Sequence[Meter]:
        return meters.public_meters(state, combatant)

    def badges(self, state: State, combatant: Combatant) -> Sequence[Badge]:
        return meters.badges(state, combatant)

    def in_view(self, state: State, view: PlayerView) -> PlayerView:
        return meters.with_contests(state, view)

    def clock_moved(self, draft: Draft, seconds: int) -> None:
        aftermath.follow_clock(draft, seconds)

    def combatant_removed(self, draft: Draft, who: str) -> None:
        aftermath.drop_actor(draft, who)

    def scene_started(self, draft: Draft) -> None:
        aftermath.call_off_all(draft)

    def demo(self, draft: Draft) -> None:
        demo.build(draft)


GAME = Samsara()
