"""Brings about what a roll or a loss does, and takes it back when that is corrected."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tableside.systems.from_file.rolls import conditions
from tableside.systems.from_file.rolls.choices import ChoiceSet
from tableside.systems.from_file.rolls.effects import Act
from tableside.systems.from_file.sheet import FileSheet
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, Phrase, Roll, State, Text

DAMAGE = Phrase("file.damage", "damage")
HEALING = Phrase("file.healing", "healing")
COUNTER_SET = Phrase("file.counter_set", "{counter} now {value}")
COUNTER_STOPS = Phrase("file.counter_stops", "{counter} stops at {value}")
ROLL_WAS_MADE = Phrase(
    "file.flag_roll_made", "The roll that this called for no longer waits: check what followed"
)
_KINDS = {"damage": table.DAMAGE.id, "heal": table.HEALING.id}


@dataclass(frozen=True)
class Cause:
    """The log entry that acts follow from."""

    entry: str
    source: str = ""
    """Who deals its damage, and throws the dice for that."""
    secret_for: frozenset[str] = frozenset()
    """Those for whom the players do not see what follows."""
    price: frozenset[Act] = frozenset()
    """What was paid for something done afterwards. It never waits."""
    hides_price: bool = False
    unseen: frozenset[str] = frozenset()
    """Those of whose part in it they know nothing."""
    is_told: bool = False
    """They know how it came out and cannot change that, and so can be asked for the damage."""
    is_open: bool = False
    """They know its numbers, and so may know those that it gives to another roll."""
    waits: bool = False
    """The result can still change, so no harm is done yet."""

    def hides(self, act: Act) -> bool:
        return act.who in self.secret_for or (self.hides_price and act in self.price)

    def asks_for(self, harm: Any) -> bool:
        """Returns whether the players' screen may ask for the dice of this damage or healing."""
        is_seen = self.is_told and not harm.secret and not self.unseen.issuperset(harm.people)
        return bool(is_seen and self.source and harm.dice)


def handfuls(acts: Sequence[Act]) -> list[list[Act]]:
    """Returns the damage and healing, with those together that share one throw, and fixed amounts last."""
    groups: list[list[Act]] = []
    for act in (one for one in acts if one.harms):
        alike = (
            one
            for one in groups
            if (one[0].verb, one[0].what, one[0].amount) == (act.verb, act.what, act.amount)
        )
        group = next(
            (one for one in alike if not act.each and all(other.who != act.who for other in one)), None
        )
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
            # These are the rule's own numbers, since how far the counter moved can depend on a secret.
            counter = sheet.description.counters[act.what]
            name = sheet.document.word(counter.title)
            if act.added is None and (act.now or not counter.hide_at_zero):
                return COUNTER_SET(counter=name, value=act.now)
            if act.added and (act.added > 0 or not counter.hide_at_zero):
                return table.joined([name, table.signed(act.added)], " ")
        if act.verb == "condition":
            return sheet.facts.conditions[act.what]
        if act.called:
            return sheet.document.word(act.called)
        states = {"down": table.FALLS_UNCONSCIOUS(), "dead": table.DIES()}
        return states.get(act.what, "") if act.verb == "state" else ""

    def limit_met(self, act: Act) -> Text:
        """Returns what the GM alone is told of a counter that could not take all that was added."""
        if act.added is None or act.added == int(act.amount) or not self.words(act):
            return ""
        name = self._sheet.document.word(self._sheet.description.counters[act.what].title)
        return COUNTER_STOPS(counter=name, value=act.now)

    def follow(self, draft: Draft, cause: Cause, old: Sequence[Act], new: Sequence[Act]) -> None:
        """Puts the new acts in the place of the old ones. What is among both stays as it now stands."""
        old, new = ([one for one in acts if draft.find(Combatant, one.who)] for acts in (old, new))
        was, now = (Counter(one for one in acts if not one.harms) for acts in (old, new))
        made = {
            (one.who, one.what)
            for one in was - now
            if one.verb == "roll" and not _owed_for(draft, cause, one)
        }
        for act in reversed([*(was - now).elements()]):
            self._take_back(draft, cause, act)
        for act in (now - was).elements():
            if act.verb != "roll" or (act.who, act.what) not in made:
                self._do(draft, cause, act)
        if made:
            table.flag(draft, cause.entry, ROLL_WAS_MADE())
        harms = [[one for one in acts if one.harms] for acts in (old, new)]
        if harms[0] != harms[1]:
            self._owe(draft, cause, self._corrected(draft, cause, *harms) if harms[0] else harms[1])

    def follow_secrecy(self, draft: Draft, cause: Cause, acts: Sequence[Act]) -> None:
        """Keeps what an entry has ended or left owed in step with what the players now have of it."""
        for act in (one for one in acts if draft.find(Combatant, one.who)):
            conditions.follow_secrecy(draft, self._sheet.facts, cause.entry, act, cause.hides(act))
        for due in (one for one in draft.all(table.DueRoll) if one.cause == cause.entry):
            choices: Any = table.owed_choices(draft.game, due)
            if isinstance(choices, table.Harm):
                own = (one for one in acts if one.harms and one.who in choices.people)
                choices = choices.but(secret=any(map(cause.hides, own)))
                draft.put(due.but(set_up=table.held(choices), secret=not cause.asks_for(choices)))
            elif due.owner in cause.secret_for:
                draft.put(due.but(secret=True))

    def _do(self, draft: Draft, cause: Cause, act: Act) -> None:
        if act.verb == "counter":
            self._count(draft, act, 1)
        elif act.verb != "roll":
            conditions.do(draft, self._sheet, cause.entry, act, cause.hides(act))
        elif not table.is_dead(draft, act.who, publicly=not cause.hides(act)):
            choices = self._of_rolls[act.what].with_numbers(
                _proposed(draft, act.what, [act.who]), act.numbers
            )
            side = choices.sides[0].but(secret_modifier=bool(act.numbers) and not cause.is_open)
            label = self._sheet.document.word(self._sheet.description.rolls[act.what].title)
            table.owe(draft, act.who, label, choices.with_side(0, side), cause.entry, cause.hides(act))

    def _take_back(self, draft: Draft, cause: Cause, act: Act) -> None:
        if act.verb == "counter":
            self._count(draft, act, -1)
        elif act.verb != "roll":
            conditions.take_back(draft, self._sheet.facts, cause.entry, act)
        else:
            draft.remove(*_owed_for(draft, cause, act))

    def _count(self, draft: Draft, act: Act, sign: int) -> None:
        one, counter = draft.get(Combatant, act.who), self._sheet.description.counters[act.what]
        value = one.sheet.get(act.what, counter.default) + sign * int(act.amount)
        draft.put(one.but(sheet=one.sheet | {act.what: min(max(value, counter.min), counter.max)}))

    def harm_of(self, state: State, cause: Cause, acts: Sequence[Act]) -> Any:
        """Returns the choices for damage or healing that shares one throw."""
        first, sides = acts[0], []
        for act in acts:
            harm = _proposed(state, _KINDS[act.verb], [act.who])
            sides += self._of_damage[act.what].with_numbers(harm, act.numbers).sides
        return harm.but(
            sides=tuple(sides),
            track=first.what,
            amount=first.amount * first.is_fixed,
            dice=first.amount * (not first.is_fixed),
            secret=any(map(cause.hides, acts)),
            # As their own source, a victim keeps whoever has the turn out of it.
            source=cause.source or first.who,
            thrower=cause.source * (not first.is_fixed),
            cause=cause.entry,
        )

    def _owe(self, draft: Draft, cause: Cause, acts: Sequence[Act]) -> None:
        for group in handfuls(acts):
            harm, owner = self.harm_of(draft, cause, group), draft.find(Combatant, cause.source)
            if group[0].is_fixed and (group[0] in cause.price or not cause.waits):
                table.make_roll(draft, harm, [])
                continue
            label, is_asked = DAMAGE() if group[0].verb == "damage" else HEALING(), cause.asks_for(harm)
            table.owe(
                draft, owner.id if owner else group[0].who, label, harm, cause.entry, not (owner and is_asked)
            )

    def _corrected(self, draft: Draft, cause: Cause, old: Sequence[Act], new: Sequence[Act]) -> list[Act]:
        """Corrects the harm that has been done already, and returns what is still to be done."""
        owed = (one for one in draft.all(table.DueRoll) if one.cause == cause.entry)
        draft.remove(*(one for one in owed if one.set_up.get("kind") in _KINDS.values()))
        rest, done = list(new), list(_done(draft, cause.entry, old))
        for entry, roll in done:
            was, alike = roll.choices, [one for one in rest if _is_like(one, roll.choices)]
            others = (one for one in alike if all(each.who != one.who for each in old))
            act = next((one for one in alike if one.who == was.who), None) or next(others, None)
            if act is None:
                now = was.but(amount="0", dice="0")
            else:
                rest.remove(act)
                harm = self.harm_of(draft, cause, [act])
                now = was.but(sides=harm.sides, dice=harm.dice, amount=harm.amount or was.amount)
                now = now.but(secret=was.secret or harm.secret)
            if now != was:
                table.correct_roll(draft, entry.id, now)
        # Whoever is now hit as well shares the throw that the others got.
        for act in [one for one in rest if not (one.is_fixed or one.each)]:
            others_rolls = (roll for _entry, roll in done if roll.choices.who != act.who)
            if shared := next((roll for roll in others_rolls if _is_like(act, roll.choices)), None):
                rest.remove(act)
                harm = self.harm_of(draft, cause, [act]).but(amount=shared.choices.amount)
                table.make_roll(draft, harm, [one.throw for one in shared.throws.values()])
        return rest


def _owed_for(draft: Draft, cause: Cause, act: Act) -> list[table.DueRoll]:
    owed = (one for one in draft.of(table.DueRoll, act.who) if one.cause == cause.entry)
    return [one for one in owed if one.set_up.get("kind") == act.what]


def _is_like(act: Act, harm: Any) -> bool:
    is_same_kind = (_KINDS[act.verb], act.what) == (harm.kind, harm.track)
    return is_same_kind and (act.is_fixed or act.amount == harm.dice)


def _proposed(state: State, kind: str, people: Sequence[str]) -> Any:
    return table.kind_of(state, kind).proposed(state, people).but(owed="")


def _done(draft: Draft, cause: str, acts: Sequence[Act]) -> Iterator[tuple[Entry, Roll[Any]]]:
    """Yields the entries of the damage and healing that have followed from an entry, with their rolls."""
    for who in dict.fromkeys(one.who for one in acts):
        for entry in draft.entries_about(who, cause):
            roll = table.correctable_roll(draft, entry) if entry.topic == "resistance" else None
            if (
                roll
                and getattr(roll.choices, "cause", "") == cause
                and getattr(roll.choices, "dice", "") != "0"
            ):
                yield entry, roll
