"""Rolls that damage makes due, such as one to stay conscious."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Literal

from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant, Condition, DueRoll, is_dead, is_down, resistance
from tableside.table.core.log import Entry, PublicEffect, Result, Visibility
from tableside.table.core.messages import Message, Phrase, Text
from tableside.table.core.player_view import Beat
from tableside.table.core.state import Draft, State
from tableside.table.people.death import is_mortal, kill
from tableside.table.people.losses import Loss
from tableside.table.people.resistances import meter_style
from tableside.table.rolls.asks import Ask
from tableside.table.rolls.corrections import correctable_roll, leave_out_target, with_result
from tableside.table.rolls.kind import RollKind, Ruling
from tableside.table.rolls.logged import holding
from tableside.table.rolls.telling import is_marked, row_of
from tableside.table.rolls.values import FIRST, Basis, Choices, Roll, Score, Scores, Side
from tableside.table.secrecy.publishing import rewrite
from tableside.table.time.conditions import knock_out

NOW_AGAINST = Phrase("flag_same", "Damage corrected: against {value} the verdict is the same")
WOULD_CHANGE = Phrase("flag_changed", "Damage corrected: against {value} the verdict would change")
NO_WORSE = Phrase("no_worse", "No worse, but still unconscious")
NOT_DUE = Phrase("flag_not_due", "Damage corrected: this roll was not due")

Sequel = Literal["none", "roll", "out", "dead"]


class Due(Choices, frozen=True, kw_only=True):
    kind: str = "due"
    due: DueRoll | None = None

    @property
    def record(self) -> DueRoll:
        if self.due is None:
            raise LookupError("due")
        return self.due


def due_choices(due: DueRoll) -> Due:
    return Due(sides=(Side(who=due.owner),), due=due)


def _has_secret_damage(state: State, one: Combatant, track: str) -> bool:
    return resistance(state, one, track) != resistance(state, one, track, shown=True)


class DueKind(RollKind[Due]):
    """Its basis has the "target", and "secret_target", "not_due" and "down" as 0 or 1.

    It has two outcomes.
    """

    id, title, choices = "due", _("After damage"), Due
    words = NC_("typed", "due, consciousness")
    saves, fixed_people, rejudges, gm_rolls = False, True, True, True
    target_follows_play = True
    dice: str
    at_most = False
    """The result shows the target as one that must not be exceeded."""
    spares_the_fallen = False
    """Nothing follows from damage to someone who is down already."""

    @abstractmethod
    def sequel(self, state: State, loss: Loss) -> Sequel:
        """Returns what follows from damage of 1 or more."""

    @abstractmethod
    def label(self, track: str) -> Message:
        """Returns what the roll is for."""

    @abstractmethod
    def target(self, state: State, due: DueRoll) -> int: ...

    @abstractmethod
    def passes(self, total: int, target: int) -> bool: ...

    @abstractmethod
    def titled(self, roll: Roll[Due]) -> Message: ...

    def is_secret_cause(self, state: State, loss: Loss) -> bool:
        """Returns whether the roll that public damage calls for is secret all the same."""
        return False

    def remark(self, state: State, roll: Roll[Due]) -> Text:
        """Returns what the GM is told about a failure."""
        return ""

    def fells(self, roll: Roll[Due]) -> bool:
        """Returns whether a failure leaves the roller unconscious."""
        return True

    def fail(self, draft: Draft, entry: Entry, roll: Roll[Due]) -> None:
        """Brings about what a failure means. Its conditions have the entry as their cause."""
        knock_out(draft, roll.choices.who, None, entry.id, roll.choices.record.secret)

    def gives_away(self, entry: Entry, roll: Roll[Due]) -> str:
        return roll.choices.record.cause

    def waiting(self, state: State, people: Sequence[str]) -> Due | None:
        own = [due for who in people for due in state.of(DueRoll, who)]
        return next(map(due_choices, (*own, *state.all(DueRoll))), None)

    def proposed(self, state: State, people: Sequence[str]) -> Due:
        due = self.waiting(state, people)
        return due if due and (not people or due.who in people) else Due()

    def why_not(self, state: State, choices: Due) -> str:
        return (
            "" if choices.due and choices.due.owner == choices.who else _("No damage calls for a roll now.")
        )

    def why_not_now(self, state: State, choices: Due) -> str:
        return (
            ""
            if state.find(DueRoll, choices.record.id) == choices.due
            else _("No damage calls for a roll now.")
        )

    def is_secret(self, state: State, choices: Due, index: int, one: Combatant) -> bool:
        due = choices.record
        return _has_secret_damage(state, one, due.track) if due.secret_value is None else due.secret_value

    def table_basis(self, state: State, choices: Due) -> Basis:
        if (one := state.find(Combatant, choices.who)) is None:
            return Basis()
        # The target follows from the resistance, so it is as secret as that.
        secret = meter_style(state, one) != "numbers" or self.is_secret(state, choices, 0, one)
        numbers = {"target": self.target(state, choices.record), "secret_target": int(secret)}
        return Basis(numbers=numbers | {"down": int(is_down(state, one.id, publicly=True))})

    def asks(self, roll: Roll[Due]) -> Sequence[Ask]:
        return (Ask(FIRST, self.dice, roll.choices.who, verdicts=True),)

    def judge(self, roll: Roll[Due]) -> Scores:
        thrown, target = roll.throw(), roll.basis.number("target")
        passed = self.passes(thrown.total, target) if thrown.ruled is None else thrown.ruled
        failure, success = self.by_dice(roll)
        rolled = success if passed or roll.basis.number("not_due") else failure
        ruled = next((one for one in (failure, success) if one.id == roll.rulings.get(FIRST)), rolled)
        return {FIRST: Score(ruled, thrown.total if thrown.ruled is None else None, target)}

    def tell(self, state: State, roll: Roll[Due], scores: Scores) -> Result:
        row = row_of(roll, FIRST, scores[FIRST], roll.choices.who).but(at_most=self.at_most)
        if scores[FIRST].passes and self.fells(roll) and roll.basis.number("down"):
            row = row.but(verdict=NO_WORSE())
        return Result(
            title=self.titled(roll),
            rolls=(row,),
            secret_target=bool(roll.basis.number("secret_target")),
            secret_dice=roll.person().secret,
            remark="" if scores[FIRST].passes else self.remark(state, roll),
            overridden=is_marked(roll),
            part="after",
            beat="" if scores[FIRST].passes or not self.fells(roll) else "fall",
        )

    def goes_on_with(self, state: State, roll: Roll[Due]) -> tuple[str, PublicEffect]:
        return roll.choices.record.cause, ""

    def may_ask_more(self, roll: Roll[Due]) -> bool:
        return False

    def rulings(self, roll: Roll[Due]) -> Sequence[Ruling]:
        return [Ruling(FIRST, roll.person().person, self.by_dice(roll))]

    def most_open(self, state: State, roll: Roll[Due]) -> Visibility:
        return "gm_only" if roll.choices.record.secret else super().most_open(state, roll)

    def apply(self, draft: Draft, entry: Entry, roll: Roll[Due], before: Roll[Due] | None) -> None:
        if before is None:
            draft.remove(roll.choices.record)
        lift_conditions(draft, roll.choices.who, entry.id)
        if draft.find(Combatant, roll.choices.who) and not self.judge(roll)[FIRST].passes:
            self.fail(draft, entry, roll)


def lift_conditions(draft: Draft, who: str, cause: str) -> None:
    """Removes someone's conditions that the log entry `cause` brought."""
    draft.remove(*(one for one in draft.of(Condition, who) if one.cause == cause))


def due_kind(state: State) -> DueKind | None:
    return next((kind for kind in state.game.rolls if isinstance(kind, DueKind)), None)


def _sequel(state: State, loss: Loss | None, mortal: bool) -> Sequel:
    if not (loss and loss.lost > 0):
        return "none"
    if mortal and loss.left <= -loss.maximum:
        return "dead"
    return kind.sequel(state, loss) if (kind := due_kind(state)) else "none"


def sequel_of(state: State, loss: Loss | None) -> Sequel:
    """Returns what follows from a loss to someone who is at the table."""
    return _sequel(state, loss, bool(loss and is_mortal(state, state.get(Combatant, loss.who), loss.track)))


def outright(state: State, loss: Loss, mortal: bool, down: bool) -> Beat:
    """Returns whether a loss kills its victim or knocks them out, with no roll."""
    sequel = _sequel(state, loss, mortal)
    return "death" if sequel == "dead" else "fall" if sequel == "out" and not down else ""


def follow_damage(draft: Draft, cause: str, loss: Loss) -> None:
    """Makes a roll due, or knocks the victim out or kills them, where the game says so."""
    kind, sequel = due_kind(draft), sequel_of(draft, loss)
    if sequel == "dead":
        kill(draft, loss.who, cause, loss.secret)
    if kind is None or is_dead(draft, loss.who, publicly=True):
        return
    if kind.spares_the_fallen and is_down(draft, loss.who, publicly=True):
        return
    if sequel == "out":
        knock_out(draft, loss.who, None, cause, loss.secret)
    elif sequel == "roll":
        draft.put(
            DueRoll(
                id=draft.new_id(),
                owner=loss.who,
                label=kind.label(loss.track),
                track=loss.track,
                value=loss.left,
                cause=cause,
                source=loss.source,
                secret=loss.secret or kind.is_secret_cause(draft, loss),
                secret_value=loss.left != loss.shown_left,
            )
        )


def follow_shown(draft: Draft, who: str, track: str, withheld: str = "") -> None:
    """Notes whether the players can work out the rolls that wait, once damage is revealed or `withheld`."""
    secret = _has_secret_damage(draft, draft.get(Combatant, who), track)
    for due in draft.of(DueRoll, who):
        if due.track == track and (int(due.cause) >= int(withheld) if withheld else not secret):
            draft.put(due.but(secret_value=bool(withheld)))


def _made_for(draft: Draft, cause: str, loss: Loss) -> tuple[Entry, Roll[Due]] | None:
    for entry in draft.entries_about(loss.who, cause):
        roll = correctable_roll(draft, entry)
        if roll and isinstance(roll.choices, Due):
            due = roll.choices.record
            if (due.cause, due.track) == (cause, loss.track):
                return entry, roll
    return None


def _reconsider_made(
    draft: Draft, kind: DueKind, made: tuple[Entry, Roll[Due]], loss: Loss, still_due: bool, direct: bool
) -> None:
    """Gives a roll that has been made its new target. It keeps its verdict, and is flagged."""
    entry, old = made
    due = old.choices.record.but(value=loss.left)
    target, seen = kind.target(draft, due), loss.left == loss.shown_left
    numbers = {"target": target, "not_due": int(not still_due), **({} if seen else {"secret_target": 1})}
    new = old.but(choices=old.choices.but(due=due)).with_numbers(numbers)
    same = kind.judge(new)[FIRST].passes == entry.result.passed
    why: Text = WOULD_CHANGE(value=target) if still_due else NOT_DUE()
    if same:
        why = (NOW_AGAINST(value=target) if still_due else why) if direct else ""
    if same and still_due and seen and not due.secret:
        rewrite(draft, with_result(draft, entry, old, new).but(flag=why))
    else:
        entry = draft.put(holding(entry, new).but(flag=why))
        if not seen:
            leave_out_target(draft, entry)


def follow_correction(draft: Draft, cause: str, old: Loss | None, new: Loss | None, direct: bool) -> None:
    """Brings what followed one loss into line with it. It is `direct` if it was the one corrected."""
    kind, loss = due_kind(draft), new or (old and old.undone())
    if loss is None:
        return
    was, now = sequel_of(draft, old), sequel_of(draft, new)
    for due in draft.of(DueRoll, loss.who):
        if (due.cause, due.track) == (cause, loss.track):
            draft.remove(due)
            if now == "roll":
                due = due.but(value=loss.left, secret_value=loss.left != loss.shown_left)
                draft.put(due.but(secret=due.secret or loss.secret))
    if (made := _made_for(draft, cause, loss)) and kind:
        _reconsider_made(draft, kind, made, loss, now == "roll", direct)
    if now != was or now not in ("out", "dead"):
        draft.remove(*(one for one in draft.of(Condition, loss.who) if one.cause == cause and one.down))
    # Where a roll was due before and is gone, the GM has spared it.
    if now not in (was, "none") and not (made and now == "roll"):
        follow_damage(draft, cause, loss)
