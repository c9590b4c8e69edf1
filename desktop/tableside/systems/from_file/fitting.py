"""Fits what a campaign holds to the game that has just come into force."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from tableside.i18n import _
from tableside.systems.from_file import format
from tableside.systems.from_file.facts import SCORES
from tableside.systems.from_file.records import LastRoll
from tableside.systems.from_file.rolls.choices import ChoiceSet, field_of
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, State, fields

if TYPE_CHECKING:
    from tableside.systems.from_file.game import FileGame


def fit(draft: Draft, old: "FileGame", new: "FileGame") -> None:
    """Drops whatever needs a rule that is gone. Raises Refusal for a sheet value that does not fit."""
    for name, sheet in sheets(draft):
        _check_sheet(old.description, new, name, sheet)
    rules, known = draft.one(table.HouseRules), table.rule_fields(new)
    values = {key: value for key, value in rules.values.items() if key in known and _takes(known[key], value)}
    if values != rules.values:
        draft.put(rules.but(values=values))
    for one in draft.all(table.Condition):
        raises = {id: by for id, by in one.raises.items() if id in new.resistances}
        deals = {"damage": "", "track": ""} if one.damage and one.track not in new.resistances else {}
        draft.put(one.but(raises=raises, **deals))
    for due in draft.all(table.DueRoll):
        if not (new.makes_due(due) and still_works(old, new, due.set_up)):
            draft.remove(due)
    changed = rolls_changed(old, new)
    draft.remove(*(one for one in draft.all(LastRoll) if one.set_up.get("of") in changed))


def sheets(state: State) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Yields every stored sheet with its owner's name: those at the table, and then the library's."""
    yield from ((one.label, one.sheet) for one in state.all(Combatant))
    for character in state.all(table.Character):
        yield _("{name} (library)").format(name=character.name), character.sheet


def rolls_changed(old: "FileGame", new: "FileGame") -> list[str]:
    """Returns the kinds of roll of which the new game cannot judge all that the old one logged."""
    return [id for id, stamps in old.stamps.items() if not stamps <= new.stamps.get(id, set())]


def still_works(old: "FileGame", new: "FileGame", set_up: Mapping[str, Any]) -> bool:
    """Returns whether the new game has the kind of a stored roll, and all that was chosen for it."""
    id, track = set_up.get("kind"), set_up.get("track")
    if not any(one.id == id for one in new.rolls) or track not in (None, *new.resistances):
        return False
    if id not in old.kinds or id not in new.kinds:
        return True
    before, now = (game.kinds[id].mechanic.choices for game in (old, new))
    sides = set_up.get("sides")
    chosen = [set_up, *(one for one in sides if isinstance(one, dict))] if isinstance(sides, list) else []
    return all(
        _offers(now, key, value)
        for one in chosen
        for key, value in one.items()
        if _offers(before, key, value)
    )


def _offers(choices: ChoiceSet, key: str, value: object) -> bool:
    if key == "step":
        return bool(choices.target) and value in list(choices.target.options if choices.target else ())
    choice = next((one for one in choices.all.values() if field_of(one) == key), None)
    if choice and choice.kind == "sheet" and isinstance(value, str):
        return value in choices.traits[choice.id] or value.partition(":")[0] in choice.from_
    return choice is not None and (choice.kind != "option" or value in list(choice.options))


def _takes(field: fields.Field, value: object) -> bool:
    try:
        field.check_stored(value)
    except fields.FieldError:
        return False
    return True


def _check_sheet(old: format.Description, new: "FileGame", name: str, sheet: Mapping[str, Any]) -> None:
    game, scores = new.description, sheet.get(SCORES)
    # The sheet lets a score go beyond its own range, so only a new range is held against it.
    ranges = {id: (one.min, one.max) for id, one in old.scores.items()}
    held: list[tuple[str, fields.Field, object]] = [
        (one.key, fields.Number(id, new.document.name(one), low=one.min, high=one.max), scores[id])
        for id, one in game.scores.items()
        if isinstance(scores, dict) and id in scores and ranges.get(id) != (one.min, one.max)
    ]
    parts = {**game.numbers, **game.counters, **game.lists, **game.texts, **new.resistances}
    for field in (one for section in new.sheet(State(new)) for one in section.fields if one.key in sheet):
        held.append((parts[field.key].key if field.key in parts else field.key, field, sheet[field.key]))
    for key, field, value in held:
        try:
            field.check_stored(value)
        except fields.FieldError as error:
            problem = _(
                "{key}: what {name} has on the sheet does not fit. {reason} "
                "Change that value, or give the field a wider range or another id."
            )
            raise table.Refusal(problem.format(key=key, name=name, reason=error.message)) from error
