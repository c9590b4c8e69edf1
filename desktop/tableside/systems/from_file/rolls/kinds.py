"""The kinds of roll that a game file's rolls become: by one, by several, and against a rival."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from msgspec import ValidationError, convert

from tableside.dice import DiceError, parse, written
from tableside.formulas import Formula
from tableside.i18n import NC_, _
from tableside.systems.from_file.document import Document
from tableside.systems.from_file.records import FileChoices, LastAttack, LastRoll
from tableside.systems.from_file.rolls import odds, secrecy, telling
from tableside.systems.from_file.rolls.causes import can_change, cause_of, source_of
from tableside.systems.from_file.rolls.choices import Structs, field_of
from tableside.systems.from_file.rolls.consequences import Cause, Consequences, handfuls
from tableside.systems.from_file.rolls.effects import Act
from tableside.systems.from_file.rolls.harm import STAMP
from tableside.systems.from_file.rolls.judging import REPLACED, Judging, victim_key
from tableside.systems.from_file.rolls.mechanic import Mechanic
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, Phrase, Roll, State

Way = Literal["plain", "party", "opposed"]
AT_ONCE = "damage_at_once"
"""The house rule by which the app's dice roll the damage along with the roll."""
AMOUNTS = {"damage": Phrase("file.damage_field", "Damage"), "heal": Phrase("file.healing_field", "Healing")}


@dataclass(frozen=True)
class Shared:
    """What all the kinds of one game have in common."""

    document: Document
    structs: Structs
    consequences: Consequences


class FileRoll(table.RollKind[FileChoices]):
    def __init__(self, shared: Shared, mechanic: Mechanic, way: Way) -> None:
        document, spec = shared.document, mechanic.spec
        self.shared, self.mechanic, self.way = shared, mechanic, way
        self.side, self.choices = shared.structs.side, shared.structs.choices
        is_main = way == "plain" or bool(spec.opposed and spec.opposed.only and way == "opposed")
        self.id = spec.id if is_main else f"{spec.id}-{way}"
        self.title = document.name(spec)
        self.usual = spec.id == next(iter(document.description.rolls))
        if way == "opposed" and spec.opposed and not is_main:
            usual = _("Opposed") if self.usual else _("{roll}, opposed").format(roll=self.title)
            self.title = document.name(spec.opposed) if spec.opposed.name else usual
        elif way == "party":
            self.title = _("Party") if self.usual else _("{roll}, party").format(roll=self.title)
        self.words = document.typed(spec.words, spec.title, spec.verb)
        self.shape = "rivals" if way == "opposed" else "group" if way == "party" or spec.several else "one"
        is_compared = way == "opposed" and mechanic.compare
        self.outcomes = (table.LOSES, table.TIES, table.WON) if is_compared else mechanic.outcomes
        self.due_when: Formula | None = spec.due_when and mechanic.facts.formula(spec.due_when)
        self.saves = self.due_when is None
        self.is_forced_on_others = way == "plain" and spec.several
        self.acting_words = NC_("typed", "ripostes, riposte, strikes back") * (spec.victim and way == "plain")

    def first_kind(self, choices: FileChoices) -> "FileRoll":
        """Returns the kind whose rules these choices are judged by."""
        return self

    def judging(self, roll: Roll[FileChoices]) -> Judging:
        kind = self.first_kind(roll.choices)
        return Judging(self.shared.document, kind.mechanic, roll, kind.way == "opposed")

    def controls(self, state: State, choices: FileChoices) -> Sequence[table.Control]:
        mechanic = self.mechanic
        if self.way == "opposed":
            return list(mechanic.choices.target_controls()) if mechanic.compares_outcomes else ()
        victims = [table.People("victims", _("Victim"), own=True, several=False)] * mechanic.spec.victim
        return (*victims, *mechanic.choices.target_controls())

    def side_controls(
        self, state: State, choices: FileChoices, people: Sequence[Combatant]
    ) -> Sequence[table.Control]:
        return list(self.mechanic.choices.side_controls(people, self.way == "opposed"))

    def proposed(self, state: State, people: Sequence[str]) -> FileChoices:
        owed = [one for one in table.owed_rolls(state, self.id, people) if one.people == tuple(people)]
        if owed and not self.mechanic.spec.tab:
            return self._own(owed[0])
        usual = self.mechanic.choices.usual(super().proposed(state, people), table.people_of(state, people))
        return self._own(usual.but(owed=owed[0].owed if owed else ""))

    def habit(self, state: State, people: Sequence[str]) -> FileChoices | None:
        """Returns someone's last attack, with its weapon and its victim, but without its circumstances."""
        last = state.find(LastAttack, people[0]) if people else None
        if last is None or last.set_up.get("kind") != self.id:
            return None
        try:
            made = convert(last.set_up, self.choices)
        except ValidationError:
            return None
        usual, controls = self.proposed(state, people[:1]), self.side_controls(state, made, ())
        kept = {
            one.key: getattr(side, one.key)
            for one in controls
            for side in made.sides
            if one.lasts == "person"
        }
        standing = (
            one
            for one in table.people_of(state, made.victims)
            if not (one.away or table.is_down(state, one.id))
        )
        return usual.with_side(0, usual.sides[0].but(**kept)).but(victims=tuple(one.id for one in standing))

    def _own(self, choices: Any) -> FileChoices:
        assert isinstance(choices, FileChoices)
        return choices

    def waiting(self, state: State, people: Sequence[str]) -> FileChoices | None:
        return next(map(self._own, table.owed_rolls(state, self.id, people)), None)

    def acting(self, state: State, choices: FileChoices) -> FileChoices:
        """Returns an attack on whoever the reaction answers."""
        reaction = state.find(table.Link, choices.link.action_of) if choices.link else None
        answered = table.people_of(state, [table.answered_by(state, reaction)] if reaction else [])
        victims = tuple(one.id for one in answered if one.id != choices.who)
        return choices.but(victims=victims) if self.acting_words else choices

    def why_not(self, state: State, choices: FileChoices) -> str:
        kind = self.first_kind(choices)
        mechanic, has_victim = kind.mechanic, kind.mechanic.spec.victim and kind.way != "opposed"
        if kind.way == "opposed" and (len(choices.people) != 2 or choices.sides[2:]):
            return _("This roll takes exactly two.")
        if has_victim and choices.who in choices.victims:
            return _("Nobody can be the victim of their own attack.")
        if len(choices.victims) != has_victim:
            return (
                _("This roll has one victim at a time.") if choices.victims else _("Choose who is attacked.")
            )
        for side, id in ((side, id) for side in choices.sides for id in mechanic.choices.dice):
            choice = mechanic.spec.choices[id]
            typed = getattr(side, field_of(choice))
            try:
                if typed.strip() or (choice in mechanic.thrown_choices and not choice.optional):
                    parse(typed)
            except DiceError as error:
                return f"{self.shared.document.name(choice)}: {error.message}"
        return ""

    def why_not_now(self, state: State, choices: FileChoices) -> str:
        if not all(state.find(Combatant, who) for who in choices.victims):
            return _("Someone in this roll has left.")
        for one in table.people_of(state, choices.people if self.due_when and not choices.owed else ()):
            if not self.is_due(state, one):
                return _("{name} does not have to make this roll now.").format(name=one.label)
        return ""

    def is_due(self, state: State, one: Combatant, shown: bool = False) -> bool:
        """Returns whether someone has to make this roll each turn, truly or as far as the players know."""
        is_alive = not table.is_dead(state, one.id, publicly=shown)
        return bool(
            self.due_when and is_alive and self.mechanic.facts.value(state, one, self.due_when, shown)
        )

    def named(self, choices: FileChoices) -> Sequence[str]:
        return (*choices.people, *choices.victims)

    def numbers(self, state: State, choices: FileChoices, index: int, one: Combatant) -> Mapping[str, int]:
        mechanic = self.first_kind(choices).mechanic
        side: Any = choices.sides[index]
        return mechanic.facts.of(state, one, [*mechanic.own_names, *mechanic.choices.picked(side)])

    def is_secret(self, state: State, choices: FileChoices, index: int, one: Combatant) -> bool:
        mechanic = self.first_kind(choices).mechanic
        return secrecy.is_secret(state, mechanic, choices.sides[index], one, bool(choices.owed))

    def table_basis(self, state: State, choices: FileChoices) -> table.Basis:
        kind = self.first_kind(choices)
        mechanic, names = kind.mechanic, kind.mechanic.victim_names
        numbers = {
            STAMP: mechanic.stamp,
            **({} if table.house_rules(state).get(AT_ONCE, True) else {"waits": 1}),
        }
        for one in table.people_of(
            state, (choices.people if kind.way == "opposed" else choices.victims) if names else ()
        ):
            facts = mechanic.facts.of(state, one, names) | secrecy.victim_marks(state, mechanic, one)
            numbers |= {victim_key(one.id, name): value for name, value in facts.items()}
        return table.Basis(numbers=numbers)

    def asks(self, roll: Roll[FileChoices]) -> Sequence[table.Ask]:
        return list(self.judging(roll).asks())

    def might_ask(self, roll: Roll[FileChoices]) -> Sequence[table.Ask]:
        judging = self.judging(roll)
        each = (judging.acts_of(0, one, won=True) for one in judging.mechanic.outcomes)
        # Of the outcomes with the most dice to follow, the one nearest to an ordinary success is shown.
        amounts = max((self._amounts(judging, acts) for acts in each), key=len)
        return [*judging.might_ask(), *amounts]

    def asks_after(self, roll: Roll[FileChoices]) -> Sequence[table.Ask]:
        return self._amounts(judging := self.judging(roll), judging.acts)

    def _amounts(self, judging: Judging, acts: Sequence[Act]) -> list[table.Ask]:
        typed = any(one.typed for one in judging.throws.values())
        waits = typed or bool(judging.roll.basis.number("waits")) or can_change(judging)
        return [
            table.Ask(
                f"then{place}",
                first.amount or "0",
                source_of(judging, self._is_group(judging)),
                label=AMOUNTS[first.verb](),
                is_amount=True,
                is_later=True,
                waits=waits or not first.amount,
            )
            for place, (first, *_others) in enumerate(handfuls(acts))
            if not first.is_fixed
        ]

    def _is_group(self, judging: Judging) -> bool:
        return self.first_kind(judging.roll.choices).shape == "group"

    def judge(self, roll: Roll[FileChoices]) -> table.Scores:
        return self.judging(roll).scores()

    def tell(self, state: State, roll: Roll[FileChoices], scores: table.Scores) -> table.Result:
        return telling.result_of(self.shared.document, self.judging(roll), scores, self.shared.consequences)

    def forecast(self, state: State, roll: Roll[FileChoices], focus: int) -> table.Forecast:
        judging = self.judging(roll)
        who = tuple(roll.person(index).person for index in judging.sides[:4])
        dice = (written(one.dice) for one in list(judging.asks())[:1])
        name = table.say(table.joined([table.say(who), self.title, *dice], ", "))
        return replace(
            odds.forecast(judging, name, focus),
            hint=telling.at_work(self.shared.document, state, judging, focus),
        )

    def chances(self, roll: Roll[FileChoices]) -> Mapping[str, Fraction] | None:
        judging = self.judging(roll)
        found = odds.own_odds(judging, 0) if len(judging.sides) == 1 else None
        outcomes = judging.mechanic.outcomes
        return {one.id: part for one, part in zip(outcomes, found, strict=True)} if found else None

    def by_dice(self, roll: Roll[FileChoices]) -> Sequence[table.Outcome]:
        return self.first_kind(roll.choices).outcomes

    def rulings(self, roll: Roll[FileChoices]) -> Sequence[table.Ruling]:
        judging = self.judging(roll)
        if judging.compares:
            sides = [table.Outcome(who, roll.basis.of(who).person, 1) for who in roll.choices.people]
            return [table.Ruling(table.WINNER.id, table.WINNER(), sides)]
        ruled, outcomes = judging.sides[: 1 if judging.opposed else None], judging.mechanic.outcomes
        return [
            table.Ruling(str(index), roll.person(index).person, outcomes) for index in ruled if outcomes[1:]
        ]

    def in_company(self, roll: Roll[FileChoices]) -> bool:
        return self.first_kind(roll.choices).way == "opposed" or super().in_company(roll)

    def goes_on_with(self, state: State, roll: Roll[FileChoices]) -> tuple[str, table.PublicEffect]:
        due = state.find(table.DueRoll, roll.choices.owed)
        return due.cause if due else "", ""

    def gives_away(self, entry: Entry, roll: Roll[FileChoices]) -> str:
        return "" if roll.choices.link else entry.parent

    def has_secret_dice(self, roll: Roll[FileChoices]) -> bool:
        judging = self.judging(roll)
        pools = judging.mechanic.procedure.pools
        return any(secrecy.has_secret_pool(judging, at, pool) for at in judging.sides for pool in pools)

    def carried_on(self, state: State, roll: Roll[FileChoices]) -> table.Visibility | None:
        due = state.find(table.DueRoll, roll.choices.owed)
        # That someone has to make it would tell of the secret state that they are in.
        people = table.people_of(state, roll.choices.people if self.due_when else ())
        is_unexpected = any(self.is_due(state, one) > self.is_due(state, one, shown=True) for one in people)
        return "gm_only" if is_unexpected or (due and due.secret) else None

    def apply(
        self, draft: Draft, entry: Entry, roll: Roll[FileChoices], before: Roll[FileChoices] | None
    ) -> None:
        judging = self.judging(roll)
        self.follow(draft, entry, judging, self.judging(before).acts if before else ())
        if before is None and roll.choices.victims and not roll.choices.follows:
            attack = self.choices(kind=self.id, sides=roll.choices.sides, victims=roll.choices.victims)
            draft.put(LastAttack(id=attack.who, owner=attack.who, set_up=table.stored(attack)))
        if roll.choices.owed:
            # The roll that called for this one has had its consequences, and so is final.
            draft.remove(*(one for one in draft.all(LastRoll) if one.entry == entry.parent))
        for index in judging.sides:
            who = roll.choices.sides[index].who
            last = draft.find(LastRoll, who)
            if before and not (last.entry == entry.id if last else _is_latest(draft, entry, who)):
                continue
            draft.remove(*filter(None, [last]))
            if (
                draft.find(Combatant, who)
                and not roll.basis.number(REPLACED)
                and (steps := judging.open_steps(index))
            ):
                kept = roll.choices.but(
                    of=self.first_kind(roll.choices).id,
                    kept=roll.choices.kept | roll.throws,
                    follows=entry.id,
                ).but(visibility=None, link=None, owed="")
                last = LastRoll(
                    owner=who,
                    entry=entry.id,
                    open=tuple(steps),
                    set_up=table.stored(kept),
                    visibility=entry.visibility,
                )
                draft.put(last.but(id=who))
        gone = (
            one
            for one in draft.all(LastRoll)
            if one.entry == entry.id and one.owner not in roll.choices.people
        )
        draft.remove(*gone)

    def follow(self, draft: Draft, entry: Entry, judging: Judging, old: Sequence[Act]) -> None:
        """Brings about what a logged roll does, in the place of what it did."""
        self.shared.consequences.follow(draft, self._cause(entry, judging), old, judging.acts)

    def _cause(self, entry: Entry, judging: Judging) -> Cause:
        without_outcome = self.judging(judging.roll.with_numbers({REPLACED: 1}))
        return cause_of(entry, judging, without_outcome, self._is_group(judging))

    def visibility_changed(self, draft: Draft, entry: Entry, roll: Roll[FileChoices]) -> None:
        draft.put_all(
            one.but(visibility=entry.visibility) for one in draft.all(LastRoll) if one.entry == entry.id
        )
        judging = self.judging(roll)
        self.shared.consequences.follow_secrecy(draft, self._cause(entry, judging), judging.acts)


def _is_latest(draft: Draft, entry: Entry, who: str) -> bool:
    return not any(one.topic == "roll" for one in draft.entries_about(who, entry.id))
