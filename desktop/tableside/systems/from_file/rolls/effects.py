"""What an outcome or a rule does, worked out from the numbers of the moment."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from tableside.dice import DiceError, parse
from tableside.formulas import Amount, Formula, Scope
from tableside.i18n import _
from tableside.systems.from_file import format
from tableside.systems.from_file.errors import GameFileError, at, check_known
from tableside.systems.from_file.facts import VICTIM, Facts
from tableside.systems.from_file.rolls.choices import text_key
from tableside.systems.from_file.shapes import Written
from tableside.table import for_games as table

Verb = Literal["damage", "heal", "counter", "condition", "ends", "state", "roll"]
_VERBS: tuple[Verb, ...] = ("damage", "heal", "counter", "condition", "ends", "state", "roll")
_GOES_WITH = {
    "resistance": ("damage", "heal"),
    "each": ("damage", "heal"),
    "add": ("counter",),
    "set": ("counter",),
    "lasts": ("condition",),
    "with_": ("damage", "roll"),
}
_LONGEST_AMOUNT = 200


@dataclass(frozen=True)
class Act:
    """One thing that befalls one person. It holds all that it takes to undo it."""

    who: str
    verb: Verb
    what: str
    """The id of a resistance, counter, condition or roll, or a state."""
    amount: str = ""
    """Dice or a number. For damage it is empty where the GM is to type it, and for a condition its length."""
    numbers: tuple[tuple[str, int], ...] = ()
    """What it sets of the choices of its damage or its roll."""
    each: bool = False
    """Its dice are not shared with others whom the same roll hurts or heals."""
    called: str = ""
    """The file's word for being down."""
    added: int | None = None
    """What the rule adds to a counter. The amount is less where the counter stops at a limit."""
    now: int = 0
    """What a counter then stands at, if it is set or has stopped."""

    @property
    def harms(self) -> bool:
        return self.verb in ("damage", "heal")

    @property
    def is_fixed(self) -> bool:
        return self.amount.isdecimal()


class _Effect:
    def __init__(
        self, spec: format.Effect, game: format.Description, chosen: Mapping[str, format.Choice]
    ) -> None:
        verbs = [verb for verb in _VERBS if getattr(spec, verb)]
        if len(verbs) != 1:
            raise GameFileError(
                spec.key, _("An effect does exactly one of: {verbs}.").format(verbs=", ".join(_VERBS))
            )
        self.spec, self.verb, self.formulas = spec, verbs[0], list[tuple[str, Formula]]()
        for key, fitting in _GOES_WITH.items():
            if getattr(spec, key) and self.verb not in fitting:
                problem = _("This key goes only with: {verbs}.").format(verbs=", ".join(fitting))
                raise GameFileError(f"{spec.key}.{key.rstrip('_')}", problem)
        self.when, self.change = self._formula(spec.when), self._formula(spec.add or spec.set)
        self.numbers = {id: self._formula(one) for id, one in spec.with_.items()}
        self.amount, self.what = None, str(getattr(spec, self.verb))
        if written := spec.damage or spec.heal:
            self.what = spec.resistance or next(iter(game.resistances), "")
            with at(written.key):
                self.amount = Amount(written.text, chosen)
                for dice in self.amount.dice:
                    parse(dice)
            self.formulas += [(written.key, one) for one in self.amount.formulas]
        self._check(game)

    def _formula(self, written: Written | None) -> Formula | None:
        if written is None:
            return None
        with at(written.key):
            self.formulas.append((written.key, formula := Formula(written.text)))
        return formula

    def _check(self, game: format.Description) -> None:
        spec = self.spec
        if self.amount and not game.resistances:
            raise GameFileError(spec.key, _("This game has no such resistance."))
        callable_rolls = [
            id for id, one in game.rolls.items() if not (one.victim or (one.opposed and one.opposed.only))
        ]
        known: dict[str, Collection[str]] = {
            "counter": game.counters,
            **dict.fromkeys(("condition", "ends"), game.conditions),
            "state": [self.what],
            "roll": callable_rolls,
        }
        key = f"{spec.key}.{'resistance' if self.amount else self.verb}"
        check_known(key, self.what, known.get(self.verb, game.resistances))
        if self.verb == "counter" and bool(spec.add) == bool(spec.set):
            raise GameFileError(
                spec.key, _("Give either “{one}” or “{other}”.").format(one="add", other="set")
            )
        for id in spec.with_:
            choices = (game.rolls if self.verb == "roll" else game.resistances)[self.what].choices
            numeric = [
                each
                for each, one in choices.items()
                if one.kind in ("switch", "number", "modifier", "target")
            ]
            if id in choices and id not in numeric:
                raise GameFileError(
                    f"{spec.key}.with.{id}", _("“with” sets only switches, numbers, modifiers and targets.")
                )
            check_known(f"{spec.key}.with", id, numeric)
        with at(f"{spec.key}.lasts"):
            if spec.lasts and not table.read_rounds(spec.lasts):
                table.read_seconds(spec.lasts)

    @property
    def reads(self) -> str:
        """The fact about its subject that it needs."""
        return self.what if self.verb in ("counter", "ends") else "down" if self.spec.state == "up" else ""


class Effects:
    """A list of effects. They befall the victim unless they say otherwise, if `on_victim`."""

    def __init__(
        self,
        specs: Sequence[format.Effect],
        game: format.Description,
        chosen: Mapping[str, format.Choice] | None = None,
        on_victim: bool = False,
    ) -> None:
        self._game, self._chosen = game, chosen or {}
        self._effects = [_Effect(one, game, self._chosen) for one in specs]
        self._prefixes = [VICTIM * (one.to == "victim" if one.to else on_victim) for one in specs]
        self.formulas = [each for one in self._effects for each in one.formulas]
        """Each with its key."""
        pairs = zip(self._prefixes, self._effects, strict=True)
        self.names = {prefix + one.reads for prefix, one in pairs if one.reads}
        self.names.update(name for _key, formula in self.formulas for name in formula.names)

    def check(self, facts: Facts, numbers: Collection[str], pools: Collection[str], has_victim: bool) -> None:
        for key, formula in self.formulas:
            facts.check(key, formula, numbers, pools)
        for one in self._effects:
            if one.spec.to == "victim" and not has_victim:
                raise GameFileError(f"{one.spec.key}.to", _("There is no victim here."))

    @property
    def harms(self) -> list[tuple[format.Effect, str]]:
        """Its damage and healing, each with its resistance."""
        return [(one.spec, one.what) for one in self._effects if one.amount]

    def of_verb(self, verb: Verb) -> set[str]:
        """Returns the resistances, rolls, states or the like that its effects with this verb are about."""
        return {one.what for one in self._effects if one.verb == verb}

    def acts(self, scope: Scope, roller: str, victim: str = "") -> Iterator[Act]:
        """Yields what happens. Every `when` sees the numbers as they were before any of it."""
        counted: dict[str, int] = {}
        for prefix, one in zip(self._prefixes, self._effects, strict=True):
            who = victim if prefix else roller
            if not who or (one.when and not one.when.value(scope)):
                continue
            numbers = tuple((id, formula.value(scope)) for id, formula in one.numbers.items() if formula)
            if one.amount:
                if (amount := self._amount(one.amount, scope)) is not None:
                    yield Act(who, one.verb, one.what, amount, numbers, one.spec.each)
            elif one.change:
                counter, value = self._game.counters[one.what], one.change.value(scope)
                was = counted.get(prefix + one.what, int(scope[prefix + one.what]))
                now = min(max(value + was * bool(one.spec.add), counter.min), counter.max)
                counted[prefix + one.what], added = now, value if one.spec.add else None
                if added != 0:
                    ends_at = now * (added != now - was)
                    yield Act(who, one.verb, one.what, str(now - was), added=added, now=ends_at)
            elif not one.reads or scope[prefix + one.reads]:
                yield Act(who, one.verb, one.what, one.spec.lasts, numbers, called=one.spec.called)

    def _amount(self, amount: Amount, scope: Scope) -> str | None:
        """Returns the notation of an amount, nothing if the GM has to type it, or None if there is none."""
        typed = _Typed({id: scope.get(text_key(id), "") for id in self._chosen})
        try:
            text = amount.notation(scope, typed)
        except DiceError:
            return ""
        if any(not self._chosen[id].optional for id in typed.missed):
            return ""
        if len(text) > _LONGEST_AMOUNT or not _is_dice(text):
            return ""
        dice = parse(text)
        if dice.high <= 0:
            return None
        return dice.text if dice.has_dice else str(min(dice.high, table.MOST_DAMAGE))


class _Typed(dict[str, str]):
    """The GM's dice. It notes those that an amount has asked for in vain."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        super().__init__({id: text for id, text in texts.items() if text})
        self.missed: list[str] = []

    def __missing__(self, id: str) -> str:
        self.missed.append(id)
        return ""


def _is_dice(text: str) -> bool:
    try:
        return parse(text).high <= table.MOST_DAMAGE or not parse(text).has_dice
    except ValueError:
        return False
