"""The campaign's settings: the game's own, and what the players' screen shows."""

from functools import lru_cache
from typing import Any, ClassVar

from tableside.i18n import N_
from tableside.table.core.fields import (
    Choice,
    Field,
    FieldError,
    Number,
    QuickDice,
    Section,
    Toggle,
    Words,
    defaults,
)
from tableside.table.core.game import Game
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.records import Record
from tableside.table.core.state import Draft, Refusal, State, action

CHANGED = Phrase("house_rule", "House rules changed")
LONGEST_TIMER = 3600

_METERS = {"numbers": N_("Numbers"), "words": N_("A word"), "none": N_("Not at all")}


class HouseRules(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "house_rules"

    values: dict[str, Any] = {}


@lru_cache(maxsize=32)
def sections(game: Game) -> tuple[Section, ...]:
    screen = (
        Toggle(
            "open_combat",
            N_("Open fight"),
            default=game.open_combat,
            caption=N_("Fights are open"),
            hint=N_("The players see the order and the round. Otherwise nobody is told of a fight."),
        ),
        Choice(
            "party_meters",
            N_("Party's resistances"),
            options=_METERS,
            default="numbers",
            caption=N_("They see the heroes’ resistances as"),
        ),
        Choice(
            "other_meters",
            N_("Others' resistances"),
            options=_METERS,
            default=game.other_meters,
            caption=N_("They see others’ resistances as"),
        ),
        Number(
            "result_seconds",
            N_("A result stays"),
            low=0,
            high=LONGEST_TIMER,
            default=20,
            caption=N_("Seconds that a result stays in front"),
            hint=N_("With 0 it stays until you clear it."),
        ),
        Number(
            "timer_seconds",
            N_("Turn timer"),
            low=0,
            high=LONGEST_TIMER,
            caption=N_("Seconds on the turn timer"),
            hint=N_("With 0 there is no timer."),
        ),
        Words(
            "curtain_title",
            N_("Curtain title"),
            limit=200,
            caption=N_("Title on the curtain"),
            hint=N_("Leave it empty to show the scene’s title."),
        ),
    )
    each_round = Toggle(
        "fresh_initiative",
        N_("Roll it each round"),
        default=game.initiative_way == "each_round",
        caption=N_("Initiative is rolled anew each round"),
        tag=game.initiative_tag,
    )
    dice = QuickDice(
        "initiative_dice",
        N_("Dice"),
        default=game.initiative_dice,
        caption=N_("Dice for initiative"),
        hint="" if game.initiative_dice else N_("Such as d20. Left empty, you type each number."),
        tag=game.initiative_tag,
    )
    way = game.initiative_way
    has_dice = way == "typed" or (game.initiative_dice and way not in ("score", "none"))
    initiative = [Section(N_("Initiative"), (dice, each_round))] if has_dice else []
    deadly = Toggle(
        "foes_die",
        N_("Foes die"),
        default=True,
        caption=N_("A foe dies at minus its maximum"),
        tip=N_("A foe with 15 dies at −15 or less. Heroes die only when you say so."),
        tag="ours",
    )
    death = [Section(N_("Death"), (deadly,))] if game.tracks and not game.rules_on_death else []
    return (*game.house_rules, *death, *initiative, Section(N_("The players' screen"), screen))


def rule_fields(game: Game) -> dict[str, Field]:
    return {field.key: field for section in sections(game) for field in section.fields}


@lru_cache(maxsize=32)
def _defaults(game: Game) -> dict[str, Any]:
    return dict(defaults(sections(game)))


def house_rules(state: State) -> dict[str, Any]:
    return _defaults(state.game) | state.one(HouseRules).values


@action
def set_house_rule(draft: Draft, key: str, value: object) -> Message:
    try:
        value = rule_fields(draft.game)[key].check(value)
    except FieldError as error:
        raise Refusal(error.message) from error
    if house_rules(draft)[key] != value:
        earlier = draft.game
        draft.put(HouseRules(values=draft.one(HouseRules).values | {key: value}))
        if draft.game is not earlier:
            draft.game.took_over(draft, earlier)
    return CHANGED()
