"""Brings about what a roll or a loss does, and takes it back when that is corrected."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from tableside.systems.from_file.rolls.choices import ChoiceSet
from tableside.systems.from_file.rolls.effects import Act
from tableside.systems.from_file.sheet import FileSheet
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, Phrase, Text

DAMAGE = Phrase("file.damage", "damage")
HEALING = Phrase("file.healing", "healing")
_KINDS = {"damage": table.DAMAGE.id, "heal": table.HEALING.id}


@dataclass(frozen=True)
class Cause:
    """The log entry that acts follow from."""

    entry: str
    source: str = ""
    """Who deals its damage, and throws the dice for that."""
    secret_for: frozenset[str] = field(default_factory=frozenset)
    """Those for whom the players do not see what follows."""
    is_told: bool = False
    """The players know how it came out, and so can be asked for the damage."""
    waits: bool = False
    """The result can still change, so no harm is done yet."""


def handfuls(acts: Sequence[Act]) -> list[list[Act]]:
    """Returns the damage and healing, with those together that share one throw, and fixed amounts last."""
    groups: list[list[Act]] = []
    for act in (one for one in acts if one.harms):
        alike = (
            one
            for one in groups
            if (one[0].verb, one[0].what, one[0].amount) == (act.verb, act.what, act.amount)
        )
        group = next((one for one in alike if all(each.who != act.who for each in one)), None)
        group.append(act) if group else groups.append([act])
    return sorted(groups, key=lambda one: one[0].is_fixed)


class Consequences:
    def __init__(
        self, sheet: FileSheet, of_damage: dict[str, ChoiceSet], of_rolls: dict[str, ChoiceSet]
    ) -> None:
        self._sheet, self._of_damage, self._of_rolls = sheet, of_damage, of_rolls

    def words(self, act: Act) -> Text:
        """Returns an act as its result tells it. Harm, waking and a condition's end tell of themselves."""
        sheet = self._sheet
        if act.verb == "counter":
            counter = sheet.description.counters[act.what]
            if int(act.amount) > 0 or not counter.hide_at_zero:
                return table.joined([sheet.document.word(counter.title), table.signed(int(act.amount))], " ")
        if act.verb == "condition":
            return sheet.facts.conditions[act.what]
        states = {"down": table.FALLS_UNCONSCIOUS(), "dead": table.DIES()}
        return states.get(act.what, "") if act.verb == "state" else ""

    def follow(self, draft: Draft, cause: Cause, old: Sequence[Act], new: Sequence[Act]) -> None:
        """Puts the new acts in the place of the old ones."""
        old, new = ([one for one in acts if draft.find(Combatant, one.who)] for acts in (old, new))
        others = [[one for one in acts if not one.harms] for acts in (old, new)]
        if others[0] != others[1]:
            for act in reversed(others[0]):
                self._take_back(draft, cause, act)
            for act in others[1]:
                self._do(draft, cause, act)
        harms = [[one for one in acts if one.harms] for acts in (old, new)]
        if harms[0] != harms[1]:
            self._owe(draft, cause, self._corrected(draft, cause, *harms) if harms[0] else harms[1])

    def _do(self, draft: Draft, cause: Cause, act: Act) -> None:
        secret, who = act.who in cause.secret_for, act.who
        if act.verb == "counter":
            self._count(draft, act, 1)
        elif act.verb == "condition":
            table.bring_about(
                draft, who, self._sheet.facts.conditions[act.what], act.amount, cause.entry, secret
            )
        elif act.verb == "ends":
            draft.remove(*self._sheet.facts.held(draft, who, act.what))
        elif act.verb == "roll":
            choices = self._of_rolls[act.what].with_numbers(_proposed(draft, act.what, [who]), act.numbers)
            label = self._sheet.document.word(self._sheet.description.rolls[act.what].title)
            if not table.is_dead(draft, who):
                table.owe(
                    draft,
                    who,
                    label,
                    choices.but(visibility="gm_only" if secret else None),
                    cause.entry,
                    secret,
                )
        elif act.what == "dead":
            table.kill(draft, who, cause.entry, secret)
        elif act.what == "up":
            draft.remove(*(one for one in draft.of(table.Condition, who) if one.down and not one.dead))
        elif not table.is_down(draft, who, publicly=not secret):
            table.knock_out(draft, who, None, cause.entry, secret)

    def _take_back(self, draft: Draft, cause: Cause, act: Act) -> None:
        secret, who = act.who in cause.secret_for, act.who
        table.lift_conditions(draft, who, cause.entry)
        if act.verb == "counter":
            self._count(draft, act, -1)
        elif act.verb == "roll":
            owed = (one for one in draft.of(table.DueRoll, who) if one.cause == cause.entry)
            draft.remove(*(one for one in owed if one.set_up.get("kind") == act.what))
        elif act.verb == "ends" and not self._sheet.facts.held(draft, who, act.what):
            table.bring_about(draft, who, self._sheet.facts.conditions[act.what], "", "", secret)
        elif (act.verb, act.what) == ("state", "up") and not table.is_down(draft, who):
            table.knock_out(draft, who, None, "", secret)

    def _count(self, draft: Draft, act: Act, sign: int) -> None:
        one, counter = draft.get(Combatant, act.who), self._sheet.description.counters[act.what]
        value = one.sheet.get(act.what, counter.default) + sign * int(act.amount)
        draft.put(one.but(sheet=one.sheet | {act.what: min(max(value, counter.min), counter.max)}))

    def _harm(self, draft: Draft, cause: Cause, acts: Sequence[Act]) -> Any:
        first, sides = acts[0], []
        for act in acts:
            harm = _proposed(draft, _KINDS[act.verb], [act.who])
            sides += self._of_damage[act.what].with_numbers(harm, act.numbers).sides
        return harm.but(
            sides=tuple(sides),
            track=first.what,
            amount=first.amount * first.is_fixed,
            dice=first.amount * (not first.is_fixed),
            secret=any(act.who in cause.secret_for for act in acts),
            # As their own source, a victim keeps whoever has the turn out of it.
            source=cause.source or first.who,
            thrower=cause.source * (not first.is_fixed),
            cause=cause.entry,
        )

    def _owe(self, draft: Draft, cause: Cause, acts: Sequence[Act]) -> None:
        for group in handfuls(acts):
            harm, owner = self._harm(draft, cause, group), draft.find(Combatant, cause.source)
            if group[0].is_fixed and not cause.waits:
                table.make_roll(draft, harm, [])
                continue
            is_asked = bool(owner and cause.is_told and harm.dice and not (harm.secret or cause.waits))
            label = DAMAGE() if group[0].verb == "damage" else HEALING()
            table.owe(draft, owner.id if owner else group[0].who, label, harm, cause.entry, not is_asked)

    def _corrected(self, draft: Draft, cause: Cause, old: Sequence[Act], new: Sequence[Act]) -> list[Act]:
        """Corrects the harm that has been done already, and returns what is still to be done."""
        owed = (one for one in draft.all(table.DueRoll) if one.cause == cause.entry)
        draft.remove(*(one for one in owed if one.set_up.get("kind") in _KINDS.values()))
        rest = list(new)
        for entry, done in list(_done(draft, cause.entry, old)):
            alike = [one for one in rest if (_KINDS[one.verb], one.what) == (done.kind, done.track)]
            alike = [one for one in alike if one.is_fixed or one.amount == done.dice]
            others = (one for one in alike if all(each.who != one.who for each in old))
            act = next((one for one in alike if one.who == done.who), None) or next(others, None)
            if act is None:
                now = done.but(amount="0", dice="0")
            else:
                rest.remove(act)
                harm = self._harm(draft, cause, [act])
                now = done.but(sides=harm.sides, dice=harm.dice, amount=harm.amount or done.amount)
            if now != done:
                table.correct_roll(draft, entry.id, now)
        return rest


def _proposed(draft: Draft, kind: str, people: Sequence[str]) -> Any:
    return table.kind_of(draft, kind).proposed(draft, people).but(owed="")


def _done(draft: Draft, cause: str, acts: Sequence[Act]) -> Iterator[tuple[Entry, Any]]:
    """Yields the entries of the damage and healing that have followed from an entry, with their choices."""
    for who in dict.fromkeys(one.who for one in acts):
        for entry in draft.entries_about(who, cause):
            roll = table.correctable_roll(draft, entry) if entry.topic == "resistance" else None
            if (
                roll
                and getattr(roll.choices, "cause", "") == cause
                and getattr(roll.choices, "dice", "") != "0"
            ):
                yield entry, roll.choices
