"""Runs the worked examples of a game file, which are its own tests."""

from fractions import Fraction
from random import Random
from typing import Any

from tableside.dice import format_chance
from tableside.formulas import Budget, TooCostly
from tableside.i18n import _
from tableside.systems.from_file import format
from tableside.systems.from_file.errors import GameFileError, at, check_known
from tableside.systems.from_file.facts import VICTIM, rule_key
from tableside.systems.from_file.game import FileGame
from tableside.systems.from_file.rolls.judging import Judging
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Roll, State, demos

_COSTLIEST_ROLLS = 8


def check_game(game: FileGame) -> int:
    """Sets the demo up and runs every example. Returns how many there are, or raises GameFileError."""
    with at("demo"):
        game.demo(Draft(State(game)))
    steps = 0
    for example in game.description.examples:
        with at(example.key):
            _run(game, example, budget := Budget())
        steps += Budget().left - budget.left
        if steps > _COSTLIEST_ROLLS * Budget().left:
            raise GameFileError(example.key, _("The examples up to here take too long together. Keep fewer."))
    return len(game.description.examples)


def _expect(key: str, wanted: object, found: object) -> None:
    if wanted != found:
        raise GameFileError(
            key,
            _("The example says {wanted}, but the rules give {found}.").format(wanted=wanted, found=found),
        )


def _add(draft: Draft, game: FileGame, name: str, values: dict[str, Any], key: str, hero: bool) -> str:
    """Adds someone. Besides a sheet, the values can hold `hero` and conditions."""
    conditions = game.facts.conditions
    sheet = {id: value for id, value in values.items() if id != "hero" and id not in conditions}
    who = demos.add(draft, name, game.sheet_from(sheet, key), hero=bool(values.get("hero", hero)))
    for id in (one for one in conditions if values.get(one)):
        table.bring_about(draft, who, conditions[id], "", "", secret=False)
    return who


def _run(game: FileGame, example: format.Example, budget: Budget) -> None:
    key, draft = example.key, Draft(State(game))
    check_known(f"{key}.roll", example.roll, [id for id, one in game.kinds.items() if one.way == "plain"])
    kind = game.kinds[example.roll]
    for id, value in example.house_rules.items():
        check_known(f"{key}.house_rules", id, game.description.house_rules)
        table.set_house_rule(draft, rule_key(id), value)
    roller = _add(draft, game, "A", example.sheet, f"{key}.sheet", hero=True)
    victim = _add(draft, game, "B", example.victim, f"{key}.victim", hero=False)
    choices = kind.proposed(draft, [roller]).but(victims=(victim,) * kind.mechanic.spec.victim)
    # An example may make a roll that is not due.
    choices = kind.mechanic.choices.given(choices, example.choices, f"{key}.choices").but(owed="-")
    roll = table.set_up(draft, choices)[1]
    if not (example.chances or example.dice):
        raise GameFileError(key, _("An example needs “chances” or “dice”."))
    if example.chances:
        _check_chances(example, kind.judging(roll), budget)
    if not example.dice:
        return
    with at(f"{key}.dice"):
        asks = kind.might_ask(table.with_sample_dice(kind, roll))
        if len(parts := example.dice.split(",")) > len(asks):
            raise table.Refusal(_("These are more dice than the roll calls for."))
        typed = {ask.key: part.strip() for ask, part in zip(asks, parts, strict=False)}
        throws = table.throws_for(draft, kind, roll, typed, _NoDice())
        table.make_roll(draft, choices, throws)
    _check_result(game, example, draft, _thrown(kind, roll, throws), (roller, victim))


class _NoDice(Random):
    def randint(self, a: int, b: int) -> int:
        raise table.Refusal(_("The roll calls for more dice."))


def _thrown(kind: Any, roll: Roll[Any], throws: list[Any]) -> Roll[Any]:
    for thrown in throws:
        roll = table.with_throw(roll, ask, thrown) if (ask := table.next_ask(kind, roll)) else roll
    return roll


def _check_chances(example: format.Example, judging: Judging, budget: Budget) -> None:
    mechanic = judging.mechanic
    try:
        odds = mechanic.odds(judging.inputs(0), mechanic.place, budget)
    except TooCostly:
        raise GameFileError(f"{example.key}.chances", _("This roll is too costly for exact odds.")) from None
    chances = {one.id: odds.get(place, Fraction()) for place, one in enumerate(mechanic.outcomes)}
    for id, written in example.chances.items():
        check_known(f"{example.key}.chances", id, chances)
        text = str(written)[:40].replace(" ", "")
        try:
            wanted = Fraction(text.removesuffix("%").replace("e", "?").replace("E", "?")) / (
                100 if "%" in text else 1
            )
        except (ValueError, ZeroDivisionError):
            raise GameFileError(
                f"{example.key}.chances.{id}", _('Write a chance as "9/20" or "45%".')
            ) from None
        _expect(
            f"{example.key}.chances.{id}", *(f"{one} ({format_chance(one)})" for one in (wanted, chances[id]))
        )


def _check_result(
    game: FileGame, example: format.Example, state: State, roll: Roll[Any], people: tuple[str, str]
) -> None:
    kind, key = game.kinds[example.roll], example.key
    score = kind.judge(roll)[table.FIRST]
    if example.outcome:
        check_known(f"{key}.outcome", example.outcome, kind.mechanic.spec.outcomes)
        _expect(f"{key}.outcome", example.outcome, score.outcome and score.outcome.id)
    if example.total is not None:
        _expect(f"{key}.total", example.total, score.total)
    if example.then:
        formula = game.facts.formula(example.then, [VICTIM + name for name in game.facts.names])
        values = {}
        for name in sorted(formula.names):
            one, own = state.get(Combatant, people[name.startswith(VICTIM)]), name.removeprefix(VICTIM)
            values[name] = game.facts.of(state, one, [own])[own]
        if not formula.value(game.facts.tables | values):
            found = ", ".join(f"{name} = {value}" for name, value in values.items())
            _expect(example.then.key, example.then.text, found)
