"""Damage and healing, which are rolls like any other."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeVar, cast

from msgspec import structs

from tableside.dice import DiceError, describe, parse, written
from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant, is_dead, is_down, maximum, resistance
from tableside.table.core.log import Entry, PublicEffect, Result, ResultRow, Visibility
from tableside.table.core.messages import Message, Phrase, Text, number, say
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.core.timeline import Spotlight, Turn, in_open_combat
from tableside.table.people.death import is_mortal
from tableside.table.people.losses import Loss, Points
from tableside.table.people.resistances import (
    METER_STYLES,
    MOST_DAMAGE,
    loss_result,
    meter_style,
    points,
    shift_points,
    track_named,
)
from tableside.table.rolls.asks import Ask
from tableside.table.rolls.choosing import people_of
from tableside.table.rolls.controls import Control, Option, Pick, Switch, Typed
from tableside.table.rolls.corrections import correctable_roll, with_result
from tableside.table.rolls.harm import due_rolls
from tableside.table.rolls.kind import Forecast, RollKind, Shape, kind_of
from tableside.table.rolls.telling import USES_ON, shown_dice
from tableside.table.rolls.values import FIRST, Choices, Roll, Score, Scores, Side
from tableside.table.secrecy.publishing import Screen, Shown, logged, rewrite

FALLS_UNCONSCIOUS = Phrase("falls_unconscious", "falls unconscious")
DIES = Phrase("dies", "dies")
TOLD_LATE = "late"
"""In a basis, it says that the result was revealed after its numbers had moved on."""


class Harm(Choices, frozen=True, kw_only=True):
    """Its sides are those who are hurt or healed."""

    kind: str = "damage"
    track: str = ""
    amount: str = ""
    """A number or dice."""
    each: bool = False
    """The dice are rolled for each side."""
    secret: bool = False
    source: str = ""
    """Who deals it."""
    thrower: str = ""
    """Who throws its dice, where that is not the GM."""
    notes: tuple[Text, ...] = ()
    """What else the card says."""


H = TypeVar("H", bound=Harm)


def _as_numbers(track: str, true: Points, shown: Points) -> dict[str, int]:
    return {
        track: true.left,
        f"{track}:shown": shown.left,
        f"{track}:temporary": true.temporary,
        f"{track}:temporary:shown": shown.temporary,
    }


def standing(state: State, one: Combatant, track: str) -> dict[str, int]:
    """Returns how one resistance stands, as numbers of a basis."""
    return {
        **_as_numbers(track, points(state, one, track), points(state, one, track, shown=True)),
        f"{track}:most": maximum(state, one, track),
        f"{track}:secret_raise": maximum(state, one, track) - maximum(state, one, track, shown=True),
        **({f"{track}:stops": 1} if track_named(state, track).stops else {}),
        "style": METER_STYLES.index(meter_style(state, one)),
        "down": int(is_down(state, one.id, publicly=True)),
        "away": int(one.away),
        **({"mortal": 1} if is_mortal(state, one, track) and not is_dead(state, one.id, True) else {}),
    }


class Damage(RollKind[H]):
    """One log entry for each side, public for whoever is in sight unless it is secret."""

    shape: Shape = "group"
    topic, has_own_secrecy = "resistance", True
    heals = False

    def dice(self, roll: Roll[H]) -> str:
        return roll.choices.amount

    def controls(self, state: State, choices: H) -> Sequence[Control]:
        tracks = [Option(one.id, say(one.label)) for one in state.game.tracks]
        return (
            Typed("amount", _("Amount"), takes="bare", dice=True),
            Pick("track", _("Resistance"), options=tracks, corrects=len(tracks) > 1, segments=True),
            Switch("each", _("Rolled for each"), NC_("typed", "each"), corrects=False),
            Switch(
                "secret",
                _("Secret"),
                NC_("typed", "secret, secretly"),
                off_words=NC_("typed", "public"),
                hides=True,
            ),
        )

    def proposed(self, state: State, people: Sequence[str]) -> H:
        return super().proposed(state, people).but(track=state.game.tracks[0].id)

    def settled(self, state: State, choices: H) -> H:
        """Returns the choices with whoever has the turn as the source. In a fight they throw the dice too."""
        turn = state.one(Turn)
        if self.heals or choices.source or choices.people == (turn.active,):
            return choices
        return choices.but(source=turn.active, thrower=turn.active if turn.fight else "")

    def for_later(self, state: State, choices: H) -> H:
        return choices.but(source="", thrower="")

    def corrected(self, draft: Draft, entry: Entry, roll: Roll[H], before: Roll[H]) -> Roll[H]:
        """Returns the roll with a new victim as they stood before whatever has hurt or healed them since.

        What the players did not see stays secret, whomever it is corrected to.
        """
        if entry.visibility == "gm_only" and self.most_open(draft, roll) != "gm_only":
            roll = roll.but(choices=roll.choices.but(secret=True))
        loss, old = self.loss(roll), self.loss(before)
        if (loss.who, loss.track) == (old.who, old.track):
            # A roll from before there were temporary points or raised maximums must not be given today's.
            basis = roll.basis.with_numbers(loss.who, {f"{loss.track}:secret_raise": old.secret_raise})
            return with_loss(roll.but(basis=basis), loss.starting_at(old.start, old.shown_start))
        for later in draft.entries_about(loss.who, entry.id):
            if (found := harm_of(draft, later)) and found[1].track == loss.track:
                return with_loss(roll, loss.starting_at(found[1].start, found[1].shown_start))
        return roll

    def why_not(self, state: State, choices: H) -> str:
        if all(track.id != choices.track for track in state.game.tracks):
            return _("This game has no such resistance.")
        return amount_problem(choices.amount)

    def numbers(self, state: State, choices: H, index: int, one: Combatant) -> Mapping[str, int]:
        return standing(state, one, choices.track)

    def rollers(self, choices: H) -> Sequence[str]:
        return [choices.thrower] if choices.thrower else []

    def asks(self, roll: Roll[H]) -> Sequence[Ask]:
        choices, dice = roll.choices, self.dice(roll)
        if not parse(dice).has_dice:
            return ()
        people = choices.people if choices.each else choices.people[:1]
        labels = [roll.basis.of(who).person if people[1:] else "" for who in people]
        return [
            Ask(str(at), dice, choices.thrower, label=label, is_amount=True)
            for at, label in enumerate(labels)
        ]

    def goes_on_with(self, state: State, roll: Roll[H]) -> tuple[str, PublicEffect]:
        """Returns the roll that this damage follows from, by what the players saw in this turn of a fight.

        That is the latest result, if it is a success of the other side, or a failure of the victim's own.
        """
        latest = max(state.all(Shown), key=lambda shown: shown.arrival, default=None)
        if self.heals or not (latest and in_open_combat(state) and state.one(Screen).mode == "live"):
            return "", ""
        card = latest.card
        is_of_one = len(card.cast) == 1 or (isinstance(card.title, Message) and card.title.id == USES_ON.id)
        if card.part != "roll" or not is_of_one or int(latest.id) < state.one(Spotlight).since:
            return "", ""
        victims = [one for one in people_of(state, roll.choices.people) if not one.hidden]
        strikes = card.tone == "good" and all(one.hero != card.cast[0].hero for one in victims)
        suffers = card.tone == "bad" and [one.public_label for one in victims] == [card.cast[0].name]
        return latest.id if victims and (strikes or suffers) else "", ""

    def parts(self, roll: Roll[H]) -> Sequence[Roll[H]]:
        def part(at: int, side: Side) -> Roll[H]:
            thrown = roll.throws.get(str(at) if roll.choices.each else FIRST)
            return roll.but(
                choices=roll.choices.but(sides=(side,), each=False),
                basis=roll.basis.but(people={side.who: roll.basis.of(side.who)}),
                throws={FIRST: thrown} if thrown else {},
            )

        return [part(at, side) for at, side in enumerate(roll.choices.sides)]

    def judge(self, roll: Roll[H]) -> Scores:
        total = roll.throw().total if roll.throws else parse(self.dice(roll)).low
        # Dice that come to less than nothing do nothing.
        return {FIRST: Score(total=total, amount=max(total, 0))}

    def loss(self, roll: Roll[H]) -> Loss:
        choices, one = roll.choices, roll.person()
        return Loss(
            who=choices.who,
            track=choices.track,
            amount=self.judge(roll)[FIRST].amount or 0,
            heals=self.heals,
            secret=choices.secret,
            source=choices.source if choices.source != choices.who else "",
            before=one.number(choices.track),
            shown_before=one.number(f"{choices.track}:shown"),
            maximum=one.number(f"{choices.track}:most"),
            secret_raise=one.number(f"{choices.track}:secret_raise"),
            temporary=one.number(f"{choices.track}:temporary"),
            shown_temporary=one.number(f"{choices.track}:temporary:shown"),
            stops=bool(one.number(f"{choices.track}:stops")),
        )

    def notes(self, roll: Roll[H]) -> Sequence[Text]:
        """Returns what else the card says."""
        return roll.choices.notes

    def tell(self, state: State, roll: Roll[H], scores: Scores) -> Result:
        one, thrown = roll.person(), roll.throw() if roll.throws else None
        style = METER_STYLES[one.number("style") % len(METER_STYLES)]
        loss, down = self.loss(roll), bool(one.number("down"))
        result = loss_result(state, loss, one.person, style, one.hero, down)
        beat = due_rolls.outright(state, loss, bool(one.number("mortal")), down)
        notes = (*self.notes(roll), *[DIES() if beat == "death" else FALLS_UNCONSCIOUS()] * bool(beat))
        result = structs.replace(result, notes=notes, beat=beat)
        if thrown is None or not thrown.dice:
            return result
        # The dice are veiled: they would tell what kind of blow it was.
        row = ResultRow(dice=shown_dice(thrown), total=thrown.total, typed=thrown.typed, veiled=True)
        return structs.replace(result, rolls=(row,))

    def forecast(self, state: State, roll: Roll[H], focus: int) -> Forecast:
        dice, names = (
            parse(self.dice(roll)),
            say(tuple(roll.basis.of(who).person for who in roll.choices.people)),
        )
        return Forecast(
            name=f"{names}, {self.title}, {written(dice.text)}",
            headline=f"{number(dice.low)}…{number(dice.high)}" if dice.has_dice else number(dice.low),
            sum=describe(dice),
        )

    def most_open(self, state: State, roll: Roll[H]) -> Visibility:
        unseen = roll.choices.secret or roll.person().hidden or roll.person().number("away")
        return "gm_only" if unseen else "public"

    def apply(self, draft: Draft, entry: Entry, roll: Roll[H], before: Roll[H] | None) -> None:
        new = self.loss(roll)
        if new.amount > MOST_DAMAGE:
            raise Refusal(_("The amount must be from 0 to {most}.").format(most=MOST_DAMAGE))
        if before is None:
            shift_points(draft, new.who, new.track, new.change, new.shown_change)
            self.follow_loss(draft, entry.id, roll)
        elif ((old := self.loss(before)).who, old.track) != (new.who, new.track):
            _follow_correction(draft, self, entry.id, before, None)
            _follow_correction(draft, self, entry.id, None, roll)
        elif old != new:
            _follow_correction(draft, self, entry.id, before, roll)

    def follow_loss(self, draft: Draft, id: str, roll: Roll[H]) -> None:
        """Brings about what follows from a new entry, such as a fall."""
        due_rolls.follow_damage(draft, id, self.loss(roll))

    def follow_change(
        self, draft: Draft, id: str, old: Roll[H] | None, new: Roll[H] | None, direct: bool
    ) -> None:
        """Brings what followed from an entry into line. It is `direct` if it was the one corrected."""
        was, now = (self.loss(one) if one else None for one in (old, new))
        due_rolls.follow_correction(draft, id, was, now, direct)


class _Damage(Damage[Harm]):
    id, title, choices = "damage", _("Damage"), Harm
    words = NC_("typed", "damage")


class _Healing(Damage[Harm]):
    id, title, choices = "healing", _("Healing"), Harm
    words = NC_("typed", "heal, healing")
    heals = True


DAMAGE, HEALING = _Damage(), _Healing()


def amount_problem(amount: str) -> str:
    """Says what is wrong with an amount of damage or healing, if anything."""
    if not amount.strip():
        return _("Type a number, or dice such as 1d4+2.")
    try:
        dice = parse(amount)
    except DiceError as error:
        return error.message
    if dice.high < 0 or dice.low > MOST_DAMAGE:
        return _("The amount must be from 0 to {most}.").format(most=MOST_DAMAGE)
    return ""


def misses_the_wound(state: State, healing: Harm) -> str:
    """Warns of healing for a resistance that is full, while another one is not."""

    def is_full(track: str) -> bool:
        people = (state.get(Combatant, who) for who in healing.people)
        return all(resistance(state, one, track) >= maximum(state, one, track) for one in people)

    names = {one.id: say(one.label) for one in state.game.tracks}
    hurt = [name for track, name in names.items() if not is_full(track)]
    if not hurt or not is_full(healing.track):
        return ""
    warning = _("{full} is full already, and {hurt} is not. To heal that, add “{hurt}” to the line.")
    if track_named(state, healing.track).counts == "up":
        warning = _("{full} is at 0 already, and {hurt} needs healing. For that, add “{hurt}” to the line.")
    return warning.format(full=names[healing.track], hurt=hurt[0])


def harm_of(state: State, entry: Entry) -> tuple[Roll[Any], Loss] | None:
    """Returns the roll of an entry of damage, healing or temporary points, and what it did."""
    roll = correctable_roll(state, entry) if entry.topic == "resistance" else None
    kind = kind_of(state, roll.choices.kind) if roll else None
    return (roll, kind.loss(roll)) if roll and isinstance(kind, Damage) else None


def with_loss(roll: Roll[H], loss: Loss) -> Roll[H]:
    """Returns the roll with the secrecy of `loss`, and with its values from before it."""
    numbers = _as_numbers(loss.track, loss.start, loss.shown_start)
    return roll.but(
        choices=roll.choices.but(secret=loss.secret), basis=roll.basis.with_numbers(loss.who, numbers)
    )


def _follow_correction(
    draft: Draft, kind: Damage[H], id: str, before: Roll[H] | None, after: Roll[H] | None
) -> None:
    """Applies the difference to one resistance, through every later entry that moved it."""
    old, new = (kind.loss(one) if one else None for one in (before, after))
    first = new or old
    if first is None or (one := draft.find(Combatant, first.who)) is None:
        return
    higher = (new.change if new else Points()) - (old.change if old else Points())
    shown = (new.shown_change if new else Points()) - (old.shown_change if old else Points())
    changes = [partial(kind.follow_change, draft, id, before, after, direct=True)]
    cause = logged(draft, id)
    withdrawn, is_out_of_order = cause.shown_at and not cause.card, False
    for later in draft.entries_about(first.who, id):
        found = harm_of(draft, later)
        if found is None or (was := found[1]).track != first.track or not (higher or shown):
            continue
        # A card that the players got first did not count this one.
        seen_first = later.card and not (cause.card and cause.shown_at < later.shown_at) and not withdrawn
        now = was.moved(higher, Points() if seen_first else shown)
        is_out_of_order |= bool(seen_first and cause.card and (was.temporary or now.change.temporary))
        retold = with_result(draft, later, found[0], moved := with_loss(found[0], now))
        if now.shown_start != was.shown_start:
            rewrite(draft, retold)
        else:
            draft.put(retold)
        higher, shown = higher + now.change - was.change, shown + now.shown_change - was.shown_change
        its_kind = cast(Damage[Any], kind_of(draft, found[0].choices.kind))
        changes.append(partial(its_kind.follow_change, draft, later.id, found[0], moved, direct=False))
    # With temporary points the order counts, so players who know everything by now get the true outcome.
    if is_out_of_order and points(draft, one, first.track) == points(draft, one, first.track, shown=True):
        shown = higher
    shift_points(draft, first.who, first.track, higher, shown)
    for follow in changes:
        follow()
