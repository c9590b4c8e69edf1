"""Damage and healing, and how much of a resistance the players get to see."""

from collections.abc import Sequence

from msgspec import Struct, convert, to_builtins

from tableside.dice import Throw
from tableside.i18n import _
from tableside.table.core.combatants import (
    Combatant,
    Condition,
    DueRoll,
    is_down,
    persons,
    resistance,
    wounds,
)
from tableside.table.core.game import Bar, Track
from tableside.table.core.house_rules import house_rules
from tableside.table.core.log import Entry, Result, ResultRow
from tableside.table.core.messages import Message, Phrase, Text, joined, number
from tableside.table.core.plans import shown_dice
from tableside.table.core.player_view import Hue, Meter
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.secrecy.publishing import log

TAKES = Phrase("takes", "{who} takes {amount}")
IS_HIT = Phrase("is_hit", "{who} is hit")
UNHARMED = Phrase("unharmed", "{who} is unharmed")
RECOVERS = Phrase("recovers", "{who} recovers {amount}")
IS_HEALED = Phrase("is_healed", "{who} recovers")
LEFT = Phrase("left", "{track} {left} / {maximum}")
SET = Phrase("resistance_set", "{who}: {track} set to {value}")
RESTORED = Phrase("party_restored", "The party is restored")
SPARED = Phrase("spared", "{who} is spared the roll")
UNHURT = Phrase("unhurt", "unhurt")
HURT = Phrase("hurt", "hurt")
BADLY_HURT = Phrase("badly_hurt", "badly hurt")
DOWN = Phrase("down", "down")

HARM = "harm"
MOST_DAMAGE = 9999


class Harm(Struct, frozen=True, kw_only=True):
    """What a log entry of damage or healing keeps, for Correct and Reveal."""

    track: str
    amount: int
    heals: bool = False
    secret: bool = False
    source: str = ""
    """The attacker."""
    before: int = 0
    shown_before: int = 0

    @classmethod
    def of(cls, entry: Entry) -> "Harm":
        return convert(entry.inputs, cls)

    def loss(self, maximum: int, shown: bool = False) -> int:
        """Negative for healing, which stops at the maximum."""
        if shown and self.secret:
            return 0
        room = max(0, maximum - (self.shown_before if shown else self.before))
        return -min(self.amount, room) if self.heals else self.amount


def track_named(state: State, id: str) -> Track:
    return next(track for track in state.game.tracks if track.id == id)


def meter_style(state: State, combatant: Combatant) -> str:
    return str(house_rules(state)["party_meters" if combatant.hero else "other_meters"])


def _meter(state: State, combatant: Combatant, track: Track, left: int) -> tuple[Meter, ...]:
    style, maximum = meter_style(state, combatant), state.game.maximum(state, combatant, track.id)
    if style == "none":
        return ()
    if style == "numbers":
        return (Meter(track.label, number(left), min(max(left / max(maximum, 1), 0.0), 1.0), track.hue),)
    hue: Hue
    if left <= 0 or (track is state.game.tracks[0] and is_down(state, combatant.id, publicly=True)):
        word, fill, hue = DOWN, 0.0, "down"
    elif left >= maximum:
        word, fill, hue = UNHURT, 1.0, "well"
    elif left * 2 > maximum:
        word, fill, hue = HURT, 2 / 3, "hurt"
    else:
        word, fill, hue = BADLY_HURT, 1 / 3, "grave"
    return (Meter(track.label, word(), fill, hue),)


def public_meters(state: State, combatant: Combatant) -> tuple[Meter, ...]:
    lefts = ((track, resistance(state, combatant, track.id, shown=True)) for track in state.game.tracks)
    tracked = (meter for track, left in lefts for meter in _meter(state, combatant, track, left))
    return (*tracked, *state.game.public_meters(state, combatant))


def bars(state: State, combatant: Combatant) -> tuple[Bar, ...]:
    def bar(track: Track) -> Bar:
        left, shown = (resistance(state, combatant, track.id, shown) for shown in (False, True))
        maximum = state.game.maximum(state, combatant, track.id)
        unseen = _("the players see {value}").format(value=number(shown)) if shown != left else ""
        return Bar(f"{number(left)} / {maximum}", left / max(maximum, 1), track.hue, track.rows, unseen)

    return (*map(bar, state.game.tracks), *state.game.bars(state, combatant))


def shift_wounds(draft: Draft, who: str, track: str, lost: int, shown: int) -> None:
    hurt = wounds(draft, who)
    draft.put(
        hurt.but(
            lost=hurt.lost | {track: max(0, hurt.lost.get(track, 0) + lost)},
            shown=hurt.shown | {track: max(0, hurt.shown.get(track, 0) + shown)},
        )
    )


def harm_result(
    state: State,
    combatant: Combatant,
    harm: Harm,
    rolls: tuple[ResultRow, ...] = (),
    notes: tuple[Text, ...] = (),
) -> Result:
    track, maximum = track_named(state, harm.track), state.game.maximum(state, combatant, harm.track)
    who = combatant.person
    vague = (IS_HEALED if harm.heals else IS_HIT if harm.amount else UNHARMED)(who=who)
    in_numbers = combatant.hero or meter_style(state, combatant) == "numbers"
    return Result(
        title=(RECOVERS if harm.heals else TAKES)(who=who, amount=harm.amount),
        public_title=None if in_numbers and harm.amount else vague,
        rolls=rolls,
        tone="good" if harm.heals else "bad" if harm.amount else "neutral",
        notes=notes,
        meters=_meter(state, combatant, track, harm.shown_before - harm.loss(maximum, shown=True)),
        remark=LEFT(track=track.label, left=harm.before - harm.loss(maximum), maximum=maximum),
    )


def check_amount(amount: int) -> None:
    if not 0 <= amount <= MOST_DAMAGE:
        raise Refusal(_("The amount must be from 0 to {most}.").format(most=MOST_DAMAGE))


def apply_harm(
    draft: Draft,
    who: str,
    track: str,
    thrown: Throw,
    *,
    heals: bool = False,
    secret: bool = False,
    source: str = "",
    notes: tuple[Text, ...] = (),
) -> Entry:
    """Dice that come to less than nothing do nothing."""
    amount = max(thrown.total, 0)
    check_amount(amount)
    combatant = draft.get(Combatant, who)
    harm = Harm(
        track=track,
        amount=amount,
        heals=heals,
        secret=secret,
        source=source,
        before=resistance(draft, combatant, track),
        shown_before=resistance(draft, combatant, track, shown=True),
    )
    maximum = draft.game.maximum(draft, combatant, track)
    shift_wounds(draft, who, track, harm.loss(maximum), harm.loss(maximum, shown=True))
    # The dice are veiled: they would tell what kind of blow it was.
    dice = shown_dice(thrown)
    rolls = (ResultRow(dice=dice, total=thrown.total, typed=thrown.typed, veiled=True),) if dice else ()
    entry = log(
        draft,
        "resistance",
        harm_result(draft, combatant, harm, rolls, notes),
        "public" if combatant.visible and not secret else "gm_only",
        subject=who,
        procedure=HARM,
        inputs=to_builtins(harm),
    )
    if not heals:
        draft.game.damage_taken(draft, entry)
    return entry


@action
def harm(
    draft: Draft, people: Sequence[str], track: str, thrown: Throw, heals: bool = False, secret: bool = False
) -> Message:
    """One amount for all of `people`."""
    for who in people:
        apply_harm(draft, who, track, thrown, heals=heals, secret=secret)
    return (RECOVERS if heals else TAKES)(
        who=joined(persons(draft, people), " + "), amount=max(thrown.total, 0)
    )


@action
def set_resistance(draft: Draft, who: str, track: str, value: int) -> Message:
    """The GM's last word: no roll is due, and damage that was secret stays so."""
    combatant = draft.get(Combatant, who)
    if value > (maximum := draft.game.maximum(draft, combatant, track)):
        raise Refusal(_("That is above the maximum, {maximum}.").format(maximum=maximum))
    name = SET(who=combatant.person, track=track_named(draft, track).label, value=value)
    if lost := resistance(draft, combatant, track) - value:
        shift_wounds(draft, who, track, lost, lost)
        log(draft, "setup", Result(title=name, overridden=True), subject=who)
    return name


@action
def restore_party(draft: Draft) -> Message:
    for hero in draft.all(Combatant):
        if hero.hero:
            down = [one for one in draft.of(Condition, hero.id) if one.down]
            draft.remove(wounds(draft, hero.id), *draft.of(DueRoll, hero.id), *down)
    log(draft, "story", Result(title=RESTORED(), tone="good"), "public")
    return RESTORED()


@action
def spare(draft: Draft, due: str) -> Message:
    roll = draft.get(DueRoll, due)
    draft.remove(roll)
    name = SPARED(who=draft.get(Combatant, roll.owner).person)
    log(draft, "setup", Result(title=name, overridden=True), subject=roll.owner)
    return name
