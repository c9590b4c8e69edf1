"""Damage and healing in a game from a file: what comes off, and the rules that follow."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from msgspec import structs

from tableside.formulas import Formula, Scope
from tableside.i18n import _
from tableside.systems.from_file import format
from tableside.systems.from_file.errors import GameFileError, check_known
from tableside.systems.from_file.facts import check_free
from tableside.systems.from_file.records import FileHarm
from tableside.systems.from_file.rolls.choices import ChoiceSet, Structs, field_of
from tableside.systems.from_file.rolls.consequences import Cause, Consequences
from tableside.systems.from_file.rolls.effects import Act, Effects, Verb
from tableside.systems.from_file.sheet import FileSheet
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, Phrase, Roll, State

BEFORE_RULES = Phrase("file.before_rules", "({amount} at first)")
STAMP = "rules"
"""In a basis, it tells which rules the roll was made by."""
_OF_A_LOSS = ("amount", "before", "left", "excess", "maximum")
_FACT, _DEAD = "of:", "dead"


class HarmRules:
    """What the file says of one resistance. Raises GameFileError."""

    def __init__(self, sheet: FileSheet, spec: format.Resistance) -> None:
        self.spec, self._facts, game = spec, sheet.facts, sheet.description
        self.stamp = sheet.document.stamp("resistances", spec.key.partition(".")[2], spec.id)
        self.choices = ChoiceSet(sheet.document, sheet.facts, spec.choices)
        for one in spec.choices.values():
            check_free(one.key, one.id, {*sheet.facts.taken, *_OF_A_LOSS})
            check_known(f"{one.key}.kind", one.kind, ("switch", "number", "option"))
        self._amount = spec.damage and sheet.facts.formula(spec.damage, ["amount", *spec.choices])
        self._later = list(game.resistances)[list(sheet.resistances).index(spec.id) + 1 :]
        if spec.overflow:
            self._check_later(f"{spec.key}.overflow", spec.overflow)
        self.names = set(self._amount.names if self._amount else ())
        self._rule_names = set[str]()
        self._rules = {
            heals: [self._rule(one, game, heals) for one in rules]
            for heals, rules in ((False, spec.after_damage), (True, spec.after_healing))
        }
        read = (one for one in spec.choices.values() if one.id in self._rule_names)
        self.priced_switches = [one for one in read if one.kind == "switch"]
        """Those that the rules after damage read, and so may exact a price for."""
        self.names = (self.names | self._rule_names) & sheet.facts.names

    def _check_later(self, key: str, resistance: str) -> None:
        if resistance not in self._later:
            raise GameFileError(
                key, _("Damage can pass on only to a resistance that comes later in the file.")
            )

    def _rule(
        self, spec: format.Rule, game: format.Description, heals: bool
    ) -> tuple[Formula | None, Effects]:
        more, effects = [*_OF_A_LOSS, *self.spec.choices], Effects(spec.effects, game)
        effects.check(self._facts, {*self._facts.names, *more}, (), has_victim=False)
        for place, (effect, resistance) in enumerate(effects.harms):
            if heals or place:
                problem = _("Only one damage or healing can follow from damage, and none from healing.")
                raise GameFileError(effect.key, problem)
            if effect.damage:
                self._check_later(f"{effect.key}.resistance", resistance)
        when = spec.when and self._facts.formula(spec.when, more)
        self._rule_names |= {*effects.names, *(when.names if when else ())}
        return when, effects

    def after_damage(self, verb: Verb) -> set[str]:
        """Returns what the effects with this verb that may follow damage are about. Overflow is damage."""
        overflow = {self.spec.overflow} if self.spec.overflow and verb == "damage" else set()
        return overflow.union(*(effects.of_verb(verb) for _when, effects in self._rules[False]))

    def _scope(self, roll: Roll[Any], **more: int) -> Scope:
        facts = {name: roll.person().number(_FACT + name) for name in self.names}
        return self._facts.tables | facts | self.choices.values(roll.choices.sides[0], {}) | more

    def taken(self, roll: Roll[Any], amount: int) -> int:
        """Returns what comes off, once armour and the GM's choices have counted."""
        if not (self._amount and amount):
            return amount
        return min(max(self._amount.value(self._scope(roll, amount=amount)), 0), table.MOST_DAMAGE)

    def acts(self, roll: Roll[Any], loss: table.Loss) -> list[Act]:
        """Returns what follows from a loss: what the first rule that fits says, and any overflow."""
        # A switch may take up all the damage, and the rules must still exact its price.
        is_switched = any(getattr(roll.choices.sides[0], field_of(one)) for one in self.priced_switches)
        if not (loss.amount or is_switched) or roll.person().number(_DEAD):
            return []
        excess = loss.excess
        values = (loss.amount, loss.before, loss.left, excess, loss.maximum)
        scope = self._scope(roll, **dict(zip(_OF_A_LOSS, values, strict=True)))
        fitting = (effects for when, effects in self._rules[loss.heals] if not when or when.value(scope))
        acts = [*effects.acts(scope, loss.who)] if (effects := next(fitting, None)) else []
        return acts + [Act(loss.who, "damage", self.spec.overflow, str(excess))] * bool(
            excess and self.spec.overflow
        )


class FileDamage(table.Damage[FileHarm]):
    """Stands in for the table's own damage or healing, which is its `model`."""

    def __init__(
        self,
        model: table.Damage[table.Harm],
        sheet: FileSheet,
        rules: Mapping[str, HarmRules],
        structs: Structs,
        consequences: Consequences,
    ) -> None:
        self.id, self.title, self.words, self.heals = model.id, model.title, model.words, model.heals
        self.side, self.choices = structs.side, structs.harm
        self._sheet, self.rules, self._consequences = sheet, rules, consequences

    def side_controls(
        self, state: State, choices: FileHarm, people: Sequence[Combatant]
    ) -> Sequence[table.Control]:
        sets = () if self.heals else (one.choices for one in self.rules.values())
        return list(
            {one.key: one for each in sets for one in each.side_controls(people, rivals=False)}.values()
        )

    def proposed(self, state: State, people: Sequence[str]) -> FileHarm:
        harm = super().proposed(state, people)
        for rules in self.rules.values():
            harm = rules.choices.usual(harm, ())
        return harm

    def waiting(self, state: State, people: Sequence[str]) -> Any:
        return next(iter(table.owed_rolls(state, self.id, people)), None)

    def for_later(self, state: State, choices: FileHarm) -> FileHarm:
        return super().for_later(state, choices).but(amount=choices.amount or choices.dice, dice="", cause="")

    def why_not(self, state: State, choices: FileHarm) -> str:
        return super().why_not(state, choices.but(amount=choices.amount or choices.dice))

    def numbers(self, state: State, choices: FileHarm, index: int, one: Combatant) -> Mapping[str, int]:
        facts = self._sheet.facts.of(state, one, self.rules[choices.track].names)
        own = {_FACT + name: value for name, value in facts.items()}
        dead = {_DEAD: 1} if table.is_dead(state, one.id, publicly=not choices.secret) else {}
        return {**super().numbers(state, choices, index, one), **own, **dead}

    def table_basis(self, state: State, choices: FileHarm) -> table.Basis:
        return table.Basis(numbers={STAMP: self.rules[choices.track].stamp})

    def corrected(
        self, draft: Draft, entry: Entry, roll: Roll[FileHarm], before: Roll[FileHarm]
    ) -> Roll[FileHarm]:
        return (
            super()
            .corrected(draft, entry, roll, before)
            .with_numbers({STAMP: self.rules[roll.choices.track].stamp})
        )

    def dice(self, roll: Roll[FileHarm]) -> str:
        return roll.choices.amount or roll.choices.dice

    def judge(self, roll: Roll[FileHarm]) -> table.Scores:
        score = super().judge(roll)[table.FIRST]
        taken = score.amount if self.heals else self.rules[roll.choices.track].taken(roll, score.amount or 0)
        return {table.FIRST: replace(score, amount=taken)}

    def goes_on_with(self, state: State, roll: Roll[FileHarm]) -> tuple[str, table.PublicEffect]:
        return (roll.choices.cause, "") if roll.choices.cause else super().goes_on_with(state, roll)

    def gives_away(self, entry: Entry, roll: Roll[FileHarm]) -> str:
        return roll.choices.cause

    def _acts(self, roll: Roll[FileHarm] | None) -> list[Act]:
        return self.rules[roll.choices.track].acts(roll, self.loss(roll)) if roll else []

    def _shown_counts(self, roll: Roll[FileHarm]) -> list[Act]:
        """Returns how a hero's counters move, by the numbers that the players have seen."""
        loss = self.loss(roll)
        shown = replace(loss.starting_at(loss.shown_start, loss.shown_start), maximum=loss.shown_maximum)
        acts = self.rules[roll.choices.track].acts(roll, shown) if roll.person().hero else ()
        return [one for one in acts if one.verb == "counter"]

    def tell(self, state: State, roll: Roll[FileHarm], scores: table.Scores) -> table.Result:
        result, acts, score = super().tell(state, roll, scores), self._acts(roll), scores[table.FIRST]
        if roll.person().number("down") and self.loss(roll).shown_before <= 0:
            acts = [one for one in acts if (one.verb, one.what) != ("state", "down")]
        told = [*self._shown_counts(roll), *(one for one in acts if one.verb != "counter")]
        told.sort(key=lambda one: one.verb == "state")
        untold = [self._consequences.words(one) for one in acts if one not in told]
        untold += map(self._consequences.limit_met, acts)
        states = {one.what for one in acts if one.verb == "state"}
        side, choices = roll.choices.sides[0], self.rules[roll.choices.track].spec.choices.values()
        chosen = [
            self._sheet.document.word(one.title) for one in choices if getattr(side, field_of(one)) is True
        ]
        rolled = BEFORE_RULES(amount=score.total or 0) if score.amount != max(score.total or 0, 0) else ""
        return structs.replace(
            result,
            notes=(*result.notes, *filter(None, map(self._consequences.words, told))),
            beat="death" if "dead" in states else "fall" if "down" in states else "",
            remark=table.joined([result.remark, table.joined([*chosen, rolled], " "), *untold]),
        )

    def follow_loss(self, draft: Draft, id: str, roll: Roll[FileHarm]) -> None:
        self.follow_change(draft, id, None, roll, direct=True)

    def follow_change(
        self, draft: Draft, id: str, old: Roll[FileHarm] | None, new: Roll[FileHarm] | None, direct: bool
    ) -> None:
        if roll := new or old:
            self._consequences.follow(draft, self._cause(id, roll), self._acts(old), self._acts(new))

    def _cause(self, id: str, roll: Roll[FileHarm]) -> Cause:
        loss, secret = self.loss(roll), roll.choices.secret
        is_open = roll.person().hero and loss.start == loss.shown_start and not loss.secret_raise
        return Cause(id, secret_for=frozenset([loss.who] * secret), is_told=True, is_open=is_open)

    def visibility_changed(self, draft: Draft, entry: Entry, roll: Roll[FileHarm]) -> None:
        self._consequences.follow_secrecy(draft, self._cause(entry.id, roll), self._acts(roll))

    def apply(self, draft: Draft, entry: Entry, roll: Roll[FileHarm], before: Roll[FileHarm] | None) -> None:
        if before is None:
            super().apply(draft, entry, roll, before)
            return
        people = dict.fromkeys(one.choices.who for one in (before, roll))
        later = {each.id: one for who in people for each, one in _losses_after(draft, who, entry.id)}
        super().apply(draft, entry, roll, before)
        for who in (one for one in people if draft.find(Combatant, one)):
            old, new = (self._marks(one if one.choices.who == who else None) for one in (before, roll))
            new.subtract(old)
            _follow_marks(draft, who, entry.id, new, later)

    def _marks(self, roll: Roll[FileHarm] | None) -> Counter[str]:
        """Returns by how much a loss moves counters and death, under their keys in a later loss's basis."""
        moved = Counter[str]()
        for act in self._acts(roll):
            if act.verb == "counter":
                moved[_FACT + act.what] += int(act.amount)
            moved[_DEAD] += (act.verb, act.what) == ("state", "dead")
        return moved


def _losses_after(draft: Draft, who: str, id: str) -> Iterator[tuple[Entry, Roll[FileHarm]]]:
    for entry in draft.entries_about(who, id):
        roll = table.correctable_roll(draft, entry) if entry.topic == "resistance" else None
        if roll and isinstance(table.kind_of(draft, entry.procedure), FileDamage):
            yield entry, roll


def _follow_marks(
    draft: Draft, who: str, id: str, moved: Counter[str], before: Mapping[str, Roll[FileHarm]]
) -> None:
    """Passes on to later losses how a correction has `moved` the counters and the death that they found."""
    for entry, roll in list(_losses_after(draft, who, id)):
        kind, found = table.kind_of(draft, entry.procedure), roll.person().numbers
        if entry.id not in before or not isinstance(kind, FileDamage):
            continue
        numbers = {key: found[key] + by for key, by in moved.items() if by and key in found}
        if moved[_DEAD]:
            numbers[_DEAD] = int(moved[_DEAD] > 0)
        now = roll.but(basis=roll.basis.with_numbers(who, numbers))
        if now != roll:
            table.rewrite(draft, table.with_result(draft, entry, roll, now))
            kind.follow_change(draft, entry.id, roll, now, direct=False)
        moved.update(kind._marks(now))
        moved.subtract(kind._marks(before[entry.id]))
