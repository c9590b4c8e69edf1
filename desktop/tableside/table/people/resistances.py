"""What is left of each resistance, and how much of it the players get to see."""

from tableside.i18n import _
from tableside.table.core.combatants import (
    Combatant,
    Condition,
    DueRoll,
    Wounds,
    is_dead,
    is_down,
    maximum,
    resistance,
    wounds,
)
from tableside.table.core.game import Bar, Track
from tableside.table.core.house_rules import HouseRules, house_rules
from tableside.table.core.log import Result
from tableside.table.core.messages import Message, Phrase, Plural, Text, joined, number
from tableside.table.core.player_view import MOST_BOXES, Hue, Meter
from tableside.table.core.records import Attached
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.people.losses import Loss, Points
from tableside.table.secrecy.publishing import log

TAKES = Phrase("takes", "{who} takes {amount}")
IS_HIT = Phrase("is_hit", "{who} is hit")
UNHARMED = Phrase("unharmed", "{who} is unharmed")
RECOVERS = Phrase("recovers", "{who} recovers {amount}")
IS_HEALED = Phrase("is_healed", "{who} recovers")
GETS_TEMPORARY = Plural("gets_temporary", "{who} gets {n} temporary point", "{who} gets {n} temporary points")
GETS_SOME_TEMPORARY = Phrase("gets_some_temporary", "{who} gets temporary points")
NO_TEMPORARY = Plural("no_temporary", "{who} has no temporary points", "{who} have no temporary points")
OFF_TEMPORARY = Phrase("off_temporary", "{amount} off temporary points")
HIGHER_STAYS = Phrase("higher_stays", "the higher number stays")
LEFT = Phrase("left", "{track} {left} / {maximum}")
SET = Phrase("resistance_set", "{who}: {track} set to {value}")
RESTORED = Phrase("party_restored", "The party is restored")
SPARED = Phrase("spared", "{who} is spared the roll")
UNHURT = Phrase("unhurt", "unhurt")
HURT = Phrase("hurt", "hurt")
BADLY_HURT = Phrase("badly_hurt", "badly hurt")
DOWN = Phrase("down", "down")
USED_UP = Phrase("used_up", "used up")
UNMARKED = Phrase("unmarked", "unmarked")
LOW = Phrase("marked_low", "low")
HIGH = Phrase("marked_high", "high")
FULL = Phrase("marked_fully", "filled up")
LEFT_OVER = Phrase("left_over", "{amount} left over")

MOST_DAMAGE = 9999
METER_STYLES = ("none", "words", "numbers")

_WORDS = {
    "down": (DOWN, BADLY_HURT, HURT, UNHURT),
    "boxes": (USED_UP, BADLY_HURT, HURT, UNHURT),
    "up": (FULL, HIGH, LOW, UNMARKED),
}
"""By how a resistance counts, its words from nothing left to everything."""
_HUES: tuple[Hue, ...] = ("grave", "grave", "hurt", "well")


def track_named(state: State, id: str) -> Track:
    return next(track for track in state.game.tracks if track.id == id)


def meter_style(state: State, combatant: Combatant) -> str:
    return str(house_rules(state)["party_meters" if combatant.hero else "other_meters"])


def points(state: State, combatant: Combatant, track: str, shown: bool = False) -> Points:
    """Returns what is left of a resistance with its temporary points, truly or as the players know it."""
    hurt = wounds(state, combatant.id)
    temporary = (hurt.shown_temporary if shown else hurt.temporary).get(track, 0)
    return Points(resistance(state, combatant, track, shown), temporary)


def reading(state: State, combatant: Combatant, track: Track) -> int:
    """Returns the number that people say for a resistance: what is left, or marked if it counts up."""
    return track.reading(resistance(state, combatant, track.id), maximum(state, combatant, track.id))


def _text(track: Track, now: Points, most: int) -> str:
    if track.counts != "up":
        return now.text
    # "2+3" would read as five marked.
    return number(most - now.left) + f" (+{now.temporary})" * bool(now.temporary)


def _boxes(track: Track, most: int) -> int:
    return most if track.counts == "boxes" and 0 < most <= MOST_BOXES else 0


def _meter(state: State, track: Track, style: str, now: Points, most: int, down: bool) -> tuple[Meter, ...]:
    if style == "none":
        return ()
    tracks, left, rises = state.game.tracks, now.left, track.counts == "up"
    if style == "numbers":
        text = _text(track, now, most) + f" / {most}" * rises
        fill = min(max(track.reading(left, most) / max(most, 1), 0.0), 1.0)
        named = len({one.hue for one in tracks if one.counts != "up"}) < len(tracks)
        return (Meter(track.label, text, fill, track.hue, _boxes(track, most), named),)
    if (track is tracks[0] and down) or (left <= 0 and track.counts == "down"):
        return (Meter(track.label, DOWN(), float(rises), "down"),)
    thirds = 0 if left <= 0 else 3 if left >= most else 2 if left * 2 > most else 1
    return (Meter(track.label, _WORDS[track.counts][thirds](), track.reading(thirds, 3) / 3, _HUES[thirds]),)


def public_meters(state: State, combatant: Combatant) -> tuple[Meter, ...]:
    style, down = meter_style(state, combatant), is_down(state, combatant.id, publicly=True)
    tracked: list[Meter] = []
    for track in state.game.tracks:
        most = maximum(state, combatant, track.id, shown=True)
        tracked += _meter(state, track, style, points(state, combatant, track.id, True), most, down)
    return (*tracked, *state.game.public_meters(state, combatant))


def bars(state: State, combatant: Combatant) -> tuple[Bar, ...]:
    def bar(track: Track) -> Bar:
        now, most = points(state, combatant, track.id), maximum(state, combatant, track.id)
        known = maximum(state, combatant, track.id, shown=True) if track.counts == "up" else most
        text, shown = _text(track, now, most), _text(track, points(state, combatant, track.id, True), known)
        unseen = _("the players see {value}").format(value=shown) if shown != text else ""
        fill = track.reading(now.left, most) / max(most, 1)
        return Bar(f"{text} / {most}", fill, track.hue, track.rows, unseen, _boxes(track, most))

    return (*map(bar, state.game.tracks), *state.game.bars(state, combatant))


def shift_points(draft: Draft, who: str, track: str, by: Points, shown_by: Points) -> None:
    """Moves a resistance and its temporary points, truly and as the players know them."""

    def raised(values: dict[str, int], more: int) -> dict[str, int]:
        return values | {track: max(0, values.get(track, 0) + more)}

    def temporary(values: dict[str, int], more: int) -> dict[str, int]:
        return {key: value for key, value in raised(values, more).items() if value}

    hurt = wounds(draft, who)
    draft.put(
        hurt.but(
            lost=raised(hurt.lost, -by.left),
            shown=raised(hurt.shown, -shown_by.left),
            temporary=temporary(hurt.temporary, by.temporary),
            shown_temporary=temporary(hurt.shown_temporary, shown_by.temporary),
        )
    )


def stop_at_zero(draft: Draft) -> None:
    """Lifts each resistance that stops at 0 back to it, if a lower maximum or a correction took it below."""
    if not (stopping := [track.id for track in draft.game.tracks if track.stops]):
        return
    records = [edit.record for edit in draft.edits()]
    touched = {one.owner if isinstance(one, Attached) else one.id for one in records}
    moves_all = any(isinstance(one, (HouseRules, *draft.game.record_types)) for one in records)
    for who in [hurt.owner for hurt in draft.all(Wounds) if moves_all or hurt.owner in touched]:
        one = draft.get(Combatant, who)
        for track in stopping:
            true, shown = (Points(max(0, -resistance(draft, one, track, each))) for each in (False, True))
            if true or shown:
                shift_points(draft, who, track, true, shown)


def _titles(loss: Loss, who: Message, tells_amount: bool) -> tuple[Message, Message]:
    """Returns the title of a loss for the GM, and for the players."""
    if loss.ends_temporary:
        return (NO_TEMPORARY(who=who, n=1),) * 2
    if loss.gives_temporary:
        title = GETS_TEMPORARY(who=who, n=loss.amount)
        return title, title if tells_amount else GETS_SOME_TEMPORARY(who=who)
    if loss.heals:
        shown = loss.change_from(loss.shown_start).left
        public = RECOVERS(who=who, amount=shown) if shown and tells_amount else IS_HEALED(who=who)
        return RECOVERS(who=who, amount=loss.change.left), public
    title = TAKES(who=who, amount=loss.amount)
    return title, title if loss.amount and tells_amount else (IS_HIT if loss.amount else UNHARMED)(who=who)


def _remark(loss: Loss, track: Track) -> Text:
    now, taken = loss.start + loss.change, 0 if loss.heals else -loss.change.temporary
    reads = _text(track, now, loss.maximum) if now.temporary else track.reading(now.left, loss.maximum)
    is_outdone = loss.gives_temporary and now.temporary > loss.amount
    return joined(
        [
            LEFT(track=track.label, left=reads, maximum=loss.maximum),
            OFF_TEMPORARY(amount=taken) if taken else "",
            HIGHER_STAYS() if is_outdone else "",
            LEFT_OVER(amount=loss.excess) if loss.stops and loss.excess else "",
        ]
    )


def loss_result(state: State, loss: Loss, who: Message, style: str, hero: bool, down: bool) -> Result:
    """Returns a loss in words. The players get the numbers that follow from what they have seen."""
    track = track_named(state, loss.track)
    title, public = _titles(loss, who, hero or style == "numbers")
    does_nothing = loss.ends_temporary or not (loss.heals or loss.amount)
    return Result(
        title=title,
        public_title=None if public == title else public,
        tone="neutral" if does_nothing else "good" if loss.heals else "bad",
        meters=_meter(state, track, style, loss.shown_start + loss.shown_change, loss.shown_maximum, down),
        was=_text(track, loss.shown_start, loss.shown_maximum)
        * bool(style == "numbers" and loss.shown_change),
        part="harm",
        remark=_remark(loss, track),
    )


@action
def set_resistance(draft: Draft, who: str, track: str, value: int) -> Message:
    """Sets a resistance by hand to what it is to read, which is what is marked if it counts up.

    No roll is due. Secret damage stays so, and is taken back first.
    """
    combatant, declared = draft.get(Combatant, who), track_named(draft, track)
    most, rises = maximum(draft, combatant, track), declared.counts == "up"
    if value > most and (declared.stops or not rises):
        raise Refusal(_("That is above the maximum, {maximum}.").format(maximum=most))
    if value < 0 and (declared.stops or rises):
        raise Refusal(_("It cannot be below 0."))
    name, left = SET(who=combatant.person, track=declared.label, value=value), declared.reading(value, most)
    if lost := resistance(draft, combatant, track) - left:
        secret_raise = most - maximum(draft, combatant, track, shown=True)
        seen = resistance(draft, combatant, track, shown=True) + secret_raise
        shift_points(draft, who, track, Points(-lost), Points(-lost if lost > 0 else max(0, left - seen)))
        log(draft, "setup", Result(title=name, overridden=True), subject=who)
    return name


@action
def restore_party(draft: Draft) -> Message:
    """Heals and wakes every hero. Counters and temporary points stay as they are."""
    for hero in draft.all(Combatant):
        if hero.hero and not is_dead(draft, hero.id, publicly=True):
            down = [one for one in draft.of(Condition, hero.id) if one.down and not one.dead]
            hurt = wounds(draft, hero.id)
            draft.remove(hurt, *draft.of(DueRoll, hero.id), *down)
            if hurt.temporary or hurt.shown_temporary:
                draft.put(hurt.but(lost={}, shown={}))
    log(draft, "story", Result(title=RESTORED(), tone="good"), "public")
    return RESTORED()


@action
def spare(draft: Draft, due: str) -> Message:
    roll = draft.get(DueRoll, due)
    draft.remove(roll)
    name = SPARED(who=draft.get(Combatant, roll.owner).person)
    log(draft, "setup", Result(title=name, overridden=True), subject=roll.owner)
    return name
