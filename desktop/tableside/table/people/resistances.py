"""What is left of each resistance, and how much of it the players get to see."""

from dataclasses import dataclass, replace

from tableside.i18n import _
from tableside.table.core.combatants import (
    Combatant,
    Condition,
    DueRoll,
    is_dead,
    is_down,
    resistance,
    wounds,
)
from tableside.table.core.game import Bar, Track
from tableside.table.core.house_rules import house_rules
from tableside.table.core.log import Result
from tableside.table.core.messages import Message, Phrase, number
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

MOST_DAMAGE = 9999
METER_STYLES = ("none", "words", "numbers")


@dataclass(frozen=True, kw_only=True)
class Loss:
    """What some damage or healing does to one resistance, truly and as the players know it."""

    who: str
    track: str
    amount: int
    heals: bool
    secret: bool
    source: str
    before: int
    shown_before: int
    maximum: int

    @property
    def lost(self) -> int:
        """Negative for healing, which stops at the maximum."""
        return self._off(self.before)

    @property
    def shown_lost(self) -> int:
        return 0 if self.secret else self._off(self.shown_before)

    @property
    def left(self) -> int:
        return self.before - self.lost

    @property
    def shown_left(self) -> int:
        return self.shown_before - self.shown_lost

    def undone(self) -> "Loss":
        return replace(self, amount=0)

    def _off(self, value: int) -> int:
        return -min(self.amount, max(0, self.maximum - value)) if self.heals else self.amount


def track_named(state: State, id: str) -> Track:
    return next(track for track in state.game.tracks if track.id == id)


def meter_style(state: State, combatant: Combatant) -> str:
    return str(house_rules(state)["party_meters" if combatant.hero else "other_meters"])


def _meter(state: State, track: Track, style: str, left: int, maximum: int, down: bool) -> tuple[Meter, ...]:
    if style == "none":
        return ()
    if style == "numbers":
        return (Meter(track.label, number(left), min(max(left / max(maximum, 1), 0.0), 1.0), track.hue),)
    hue: Hue
    if left <= 0 or (track is state.game.tracks[0] and down):
        word, fill, hue = DOWN, 0.0, "down"
    elif left >= maximum:
        word, fill, hue = UNHURT, 1.0, "well"
    elif left * 2 > maximum:
        word, fill, hue = HURT, 2 / 3, "hurt"
    else:
        word, fill, hue = BADLY_HURT, 1 / 3, "grave"
    return (Meter(track.label, word(), fill, hue),)


def public_meters(state: State, combatant: Combatant) -> tuple[Meter, ...]:
    style, down = meter_style(state, combatant), is_down(state, combatant.id, publicly=True)
    tracked: list[Meter] = []
    for track in state.game.tracks:
        left, maximum = (
            resistance(state, combatant, track.id, True),
            state.game.maximum(state, combatant, track.id),
        )
        tracked += _meter(state, track, style, left, maximum, down)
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


def loss_result(state: State, loss: Loss, who: Message, style: str, hero: bool, down: bool) -> Result:
    """Returns a loss in words. The players get the numbers that follow from what they have seen."""
    track, phrase = track_named(state, loss.track), RECOVERS if loss.heals else TAKES
    title, shown = phrase(who=who, amount=abs(loss.lost)), abs(replace(loss, secret=False).shown_lost)
    vague = (IS_HEALED if loss.heals else IS_HIT if loss.amount else UNHARMED)(who=who)
    public = phrase(who=who, amount=shown) if shown and (hero or style == "numbers") else vague
    return Result(
        title=title,
        public_title=None if public == title else public,
        tone="good" if loss.heals else "bad" if loss.amount else "neutral",
        meters=_meter(state, track, style, loss.shown_left, loss.maximum, down),
        was=number(loss.shown_before) if style == "numbers" and loss.shown_lost else "",
        part="harm",
        remark=LEFT(track=track.label, left=loss.left, maximum=loss.maximum),
    )


@action
def set_resistance(draft: Draft, who: str, track: str, value: int) -> Message:
    """Sets a resistance by hand. No roll is due. Secret damage stays so, and is taken back first."""
    combatant = draft.get(Combatant, who)
    if value > (maximum := draft.game.maximum(draft, combatant, track)):
        raise Refusal(_("That is above the maximum, {maximum}.").format(maximum=maximum))
    name = SET(who=combatant.person, track=track_named(draft, track).label, value=value)
    if lost := resistance(draft, combatant, track) - value:
        seen = resistance(draft, combatant, track, shown=True)
        shift_wounds(draft, who, track, lost, lost if lost > 0 else min(0, seen - value))
        log(draft, "setup", Result(title=name, overridden=True), subject=who)
    return name


@action
def restore_party(draft: Draft) -> Message:
    for hero in draft.all(Combatant):
        if hero.hero and not is_dead(draft, hero.id, publicly=True):
            down = [one for one in draft.of(Condition, hero.id) if one.down and not one.dead]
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
