"""What is left of each resistance, and how much of it the players get to see."""

from tableside.i18n import _
from tableside.table.core.combatants import (
    Combatant,
    Condition,
    DueRoll,
    is_dead,
    is_down,
    maximum,
    resistance,
    wounds,
)
from tableside.table.core.game import Bar, Track
from tableside.table.core.house_rules import house_rules
from tableside.table.core.log import Result
from tableside.table.core.messages import Message, Phrase, Plural, Text, joined
from tableside.table.core.player_view import Hue, Meter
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

MOST_DAMAGE = 9999
METER_STYLES = ("none", "words", "numbers")


def track_named(state: State, id: str) -> Track:
    return next(track for track in state.game.tracks if track.id == id)


def meter_style(state: State, combatant: Combatant) -> str:
    return str(house_rules(state)["party_meters" if combatant.hero else "other_meters"])


def points(state: State, combatant: Combatant, track: str, shown: bool = False) -> Points:
    """Returns what is left of a resistance with its temporary points, truly or as the players know it."""
    hurt = wounds(state, combatant.id)
    temporary = (hurt.shown_temporary if shown else hurt.temporary).get(track, 0)
    return Points(resistance(state, combatant, track, shown), temporary)


def _meter(state: State, track: Track, style: str, now: Points, most: int, down: bool) -> tuple[Meter, ...]:
    if style == "none":
        return ()
    left = now.left
    if style == "numbers":
        return (Meter(track.label, now.text, min(max(left / max(most, 1), 0.0), 1.0), track.hue),)
    hue: Hue
    if left <= 0 or (track is state.game.tracks[0] and down):
        word, fill, hue = DOWN, 0.0, "down"
    elif left >= most:
        word, fill, hue = UNHURT, 1.0, "well"
    elif left * 2 > most:
        word, fill, hue = HURT, 2 / 3, "hurt"
    else:
        word, fill, hue = BADLY_HURT, 1 / 3, "grave"
    return (Meter(track.label, word(), fill, hue),)


def public_meters(state: State, combatant: Combatant) -> tuple[Meter, ...]:
    style, down = meter_style(state, combatant), is_down(state, combatant.id, publicly=True)
    tracked: list[Meter] = []
    for track in state.game.tracks:
        most = maximum(state, combatant, track.id, shown=True)
        tracked += _meter(state, track, style, points(state, combatant, track.id, True), most, down)
    return (*tracked, *state.game.public_meters(state, combatant))


def bars(state: State, combatant: Combatant) -> tuple[Bar, ...]:
    def bar(track: Track) -> Bar:
        now, shown = (points(state, combatant, track.id, shown) for shown in (False, True))
        most = maximum(state, combatant, track.id)
        unseen = _("the players see {value}").format(value=shown.text) if shown != now else ""
        return Bar(f"{now.text} / {most}", now.left / max(most, 1), track.hue, track.rows, unseen)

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
    left = LEFT(track=track.label, left=now.text if now.temporary else now.left, maximum=loss.maximum)
    is_outdone = loss.gives_temporary and now.temporary > loss.amount
    return joined([left, OFF_TEMPORARY(amount=taken) if taken else "", HIGHER_STAYS() if is_outdone else ""])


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
        was=loss.shown_start.text if style == "numbers" and loss.shown_change else "",
        part="harm",
        remark=_remark(loss, track),
    )


@action
def set_resistance(draft: Draft, who: str, track: str, value: int) -> Message:
    """Sets a resistance by hand. No roll is due. Secret damage stays so, and is taken back first."""
    combatant = draft.get(Combatant, who)
    if value > (most := maximum(draft, combatant, track)):
        raise Refusal(_("That is above the maximum, {maximum}.").format(maximum=most))
    name = SET(who=combatant.person, track=track_named(draft, track).label, value=value)
    if lost := resistance(draft, combatant, track) - value:
        secret_raise = most - maximum(draft, combatant, track, shown=True)
        seen = resistance(draft, combatant, track, shown=True) + secret_raise
        shift_points(draft, who, track, Points(-lost), Points(-lost if lost > 0 else max(0, value - seen)))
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
