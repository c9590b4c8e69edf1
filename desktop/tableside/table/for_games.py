"""All that a game may use of the table. Games import nothing else from it.

A game imports this module as `table`, and by name only the modules and the types that it needs all the time:
`Combatant`, `Draft`, `Entry`, `Message`, `Phrase`, `Roll`, `State` and `Text`.
"""

from tableside.table.combat.rules import CombatRules, Events, Harming, Odds, Pending, Step, summed
from tableside.table.combat.standings import Standing
from tableside.table.core import fields
from tableside.table.core.combatants import (
    Combatant,
    Condition,
    DueRoll,
    attribute_change,
    is_dead,
    is_down,
    marks,
    maximum,
    party,
    resistance,
    secretly_changed,
    without_secret_conditions,
)
from tableside.table.core.game import Badge, Bar, Derived, Game, Hint, NamedCondition, SheetRules, Track
from tableside.table.core.house_rules import HouseRules, house_rules, rule_fields, set_house_rule
from tableside.table.core.log import Entry, PublicEffect, Result, ResultRow, Visibility
from tableside.table.core.messages import (
    WORD,
    Message,
    Phrase,
    Plural,
    Text,
    declare_words,
    joined,
    names_of,
    number,
    say,
    signed,
)
from tableside.table.core.our_rules import OurRules
from tableside.table.core.player_view import Figure, Hue, Meter, Part, PlayerView, ShownDie, Tone
from tableside.table.core.records import Attached, Change, Record, is_earlier, one_of
from tableside.table.core.settings import settings_of
from tableside.table.core.state import Draft, Refusal, State, action, derived_from
from tableside.table.core.story_fields import NOTES, PORTRAIT
from tableside.table.core.timeline import DAY, HOUR, MINUTE, Clock, Turn, in_order
from tableside.table.line.verbs import WHO, Values, Verb, free_text
from tableside.table.people.chains import (
    Chain,
    Effect,
    Link,
    answered_by,
    is_cancelled,
    open_chain,
    outcome,
    unsettled,
)
from tableside.table.people.death import kill
from tableside.table.people.losses import Loss
from tableside.table.people.one_bonus import OneBonus
from tableside.table.people.prepared_rolls import prepared_on
from tableside.table.people.resistances import MOST_DAMAGE, meter_style
from tableside.table.people.sheets import IN_EVERY_GAME
from tableside.table.preparation import demos, hints
from tableside.table.preparation.attacks import fighting_style
from tableside.table.preparation.library import Character, stock_figure
from tableside.table.rolls import released
from tableside.table.rolls.asks import Ask
from tableside.table.rolls.choosing import common_side, for_next_roll, people_of
from tableside.table.rolls.competitions import (
    LOSES,
    TIES,
    WINNER,
    WON,
    Competition,
    Tied,
    ahead,
    with_verdict,
)
from tableside.table.rolls.controls import (
    Control,
    Ladder,
    Number,
    Option,
    People,
    Person,
    Pick,
    Switch,
    Typed,
    hidden_target,
    modifier,
    relabelled,
    secret_modifier,
    sheet_options,
)
from tableside.table.rolls.corrections import amend, correct_roll, correctable_roll, with_result
from tableside.table.rolls.forms import Form, Row, person_at, standing_heroes
from tableside.table.rolls.free_dice import FREE_DICE
from tableside.table.rolls.harm.damage import (
    DAMAGE,
    DIES,
    FALLS_UNCONSCIOUS,
    HEALING,
    Damage,
    Harm,
    amount_problem,
)
from tableside.table.rolls.harm.due_rolls import Due, DueKind, Sequel, lift_conditions, sequel_of
from tableside.table.rolls.harm.temporary_points import TEMPORARY
from tableside.table.rolls.initiative import INITIATIVE
from tableside.table.rolls.kind import (
    Forecast,
    Plot,
    RollKind,
    Ruling,
    basis_of,
    kind_of,
    next_ask,
    with_throw,
)
from tableside.table.rolls.links import ANSWERS_FAILURE
from tableside.table.rolls.logged import flag, holding, roll_of, stored
from tableside.table.rolls.owed import held, owe, owed_choices, owed_rolls
from tableside.table.rolls.rolling import make_roll, set_up, throws_for, with_sample_dice
from tableside.table.rolls.saved_checks import SavedCheck
from tableside.table.rolls.telling import TOLD, UNTOLD, is_marked, narrowed, row_of, shown_dice
from tableside.table.rolls.values import (
    FIRST,
    Answer,
    Basis,
    Choices,
    Modifier,
    Outcome,
    Roll,
    Score,
    Scores,
    Side,
    Thrown,
)
from tableside.table.secrecy.disclosure import in_public, public_portrait
from tableside.table.secrecy.publishing import log, logged, note, rewrite
from tableside.table.stage.questions import spoken_dice
from tableside.table.stage.scenes import move_clock
from tableside.table.time.conditions import add_condition, bring_about, knock_out
from tableside.table.time.durations import ROUNDS, length, read_rounds, read_seconds
from tableside.table.time.initiative import initiative_of, set_initiative
from tableside.table.time.lasting import lasting
from tableside.table.time.order import sort_order
from tableside.table.time.turns import next_turn, set_mark, start_fight
