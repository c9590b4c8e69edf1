"""The GM's choices for a roll: where they are stored, their controls, and their values in formulas."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, defstruct

from tableside.dice import parse
from tableside.formulas import Scope
from tableside.i18n import _
from tableside.systems.from_file import format
from tableside.systems.from_file.document import Document
from tableside.systems.from_file.errors import GameFileError, at, check_known
from tableside.systems.from_file.facts import SCORES, Facts, entry_name, folded
from tableside.systems.from_file.records import FileChoices, FileHarm, FileSide
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Text

_LONGEST_TEXT, _MOST_IN_SIGHT, _MOST_SEGMENTS = 300, 8, 4
_TEXT = Annotated[str, Meta(max_length=_LONGEST_TEXT)]
_STORED: dict[str, tuple[Any, object]] = {
    "switch": (bool, False),
    **dict.fromkeys(("number", "modifier"), (table.Modifier, 0)),
    **dict.fromkeys(("option", "sheet", "dice"), (_TEXT, "")),
}


class Structs(NamedTuple):
    side: type[FileSide]
    choices: type[FileChoices]
    harm: type[FileHarm]


def field_of(choice: format.Choice) -> str:
    """Returns a choice's field. Its kind is part of that, so that no update misreads a stored one."""
    return "target" if choice.kind == "target" else f"{choice.kind}_{choice.id}"


def text_key(choice: str) -> str:
    """Returns where a scope has the notation of chosen dice."""
    return f"{choice} dice"


def structs_for(game: format.Description) -> Structs:
    """Returns the classes that hold the choices of all the rolls of a game."""
    owners: list[format.Roll | format.Resistance] = [*game.rolls.values(), *game.resistances.values()]
    choices = (one for owner in owners for one in owner.choices.values() if one.kind != "target")
    fields = {field_of(one): (field_of(one), *_STORED[one.kind]) for one in choices}
    side: Any = defstruct("Side", fields.values(), bases=(FileSide,), frozen=True, kw_only=True)
    sides: Any = [("sides", Annotated[tuple[side, ...], Meta(max_length=1_000)], ())]
    whole: list[Any] = [
        defstruct(base.__name__, sides, bases=(base,), frozen=True, kw_only=True)
        for base in (FileChoices, FileHarm)
    ]
    return Structs(side, *whole)


class Trait(NamedTuple):
    """Something on a sheet that a choice can pick."""

    name: str
    """Its name among the facts."""
    title: str
    words: str
    signed: bool = False
    short: str = ""
    listed: str = ""


def _traits(game: format.Description, source: str) -> Iterator[Trait]:
    has_modifiers = game.score_modifier is not None
    for score in (one for one in game.scores.values() if source in (SCORES, one.id)):
        name = f"{score.id}_modifier" if has_modifiers else score.id
        yield Trait(name, score.title, score.spellings, has_modifiers, score.short)
    if listed := game.lists.get(source):
        for entry in listed.entries.values():
            yield Trait(
                entry_name(source, entry.id), entry.title, entry.spellings, listed.signed, listed=source
            )
    if derived := game.derived.get(source):
        yield Trait(source, derived.title, "", derived.signed)
    if one := game.numbers.get(source) or game.counters.get(source) or game.resistances.get(source):
        yield Trait(source, one.title, one.spellings)


class ChoiceSet:
    """The choices of one roll or resistance. Raises GameFileError."""

    def __init__(self, document: Document, facts: Facts, declared: Mapping[str, format.Choice]) -> None:
        self._document, self._facts, self.all = document, facts, declared
        game, targets = document.description, [one for one in declared.values() if one.kind == "target"]
        if targets[1:]:
            raise GameFileError(targets[1].key, _("A roll has only one choice of the kind “target”."))
        self.target = targets[0] if targets else None
        self.of_a_side = [one for one in declared.values() if one.kind != "target"]
        self.dice = [id for id, one in declared.items() if one.kind == "dice"]
        self.traits: dict[str, dict[str, Trait]] = {}
        sources = [*[SCORES] * bool(game.scores), *game.lists, *game.scores, *game.numbers, *game.counters]
        for one in declared.values():
            for part in (one, *one.options.values()):
                document.name(part)
            for source in one.from_:
                check_known(f"{one.key}.from", source, [*sources, *game.derived, *game.resistances])
            if missing := {"sheet": "from" * (not one.from_), "option": "options" * (not one.options)}.get(
                one.kind
            ):
                raise GameFileError(f"{one.key}.{missing}", _("This key is missing."))
            if one.min > one.max:
                raise GameFileError(f"{one.key}.min", _("This must not be above max."))
            for offer in one.offers:
                with at(f"{one.key}.offers"):
                    parse(offer)
            self.traits[one.id] = {each.name: each for source in one.from_ for each in _traits(game, source)}
        given = {id: one.default for id, one in declared.items() if one.default is not None}
        self._usual: dict[str, Any] = {
            **{field_of(one): next(iter(one.options)) for one in self.of_a_side if one.kind == "option"},
            **{
                field_of(one): min(max(0, one.min), one.max) for one in self.of_a_side if one.kind == "number"
            },
            **({"step": next(iter(self.target.options))} if self.target and self.target.options else {}),
        }
        for id, value in given.items():
            self._usual |= self._stored(declared[id], value, f"{declared[id].key}.default")

    def usual(self, choices: Any, people: Sequence[Combatant]) -> Any:
        """Returns the choices with every default. What is picked from the sheet starts at the first there."""
        for one in (each for each in self.of_a_side if each.kind == "sheet" and not each.optional):
            options = sorted(self.sheet_options(one, people[:1]), key=lambda option: option.rare)
            choices = _with(choices, {field_of(one): options[0].value if options else ""})
        return _with(choices, self._usual)

    def given(self, choices: Any, values: Mapping[str, Any], key: str) -> Any:
        """Returns the choices with what the file says of them, by their ids."""
        for id, value in values.items():
            check_known(key, id, self.all)
            choices = _with(choices, self._stored(self.all[id], value, f"{key}.{id}"))
        return choices

    def with_numbers(self, choices: Any, numbers: Sequence[tuple[str, int]]) -> Any:
        """Returns the choices with what formulas have given to switches and numbers."""
        for one, value in ((self.all[id], value) for id, value in numbers):
            bounded = bool(value) if one.kind == "switch" else min(max(value, one.min), one.max)
            choices = _with(choices, {field_of(one): bounded})
        return choices

    def _stored(self, one: format.Choice, value: Any, key: str) -> dict[str, Any]:
        with at(key):
            if one.kind == "switch":
                return {field_of(one): table.fields.Toggle("", "").check(value)}
            if one.kind == "option" or (one.options and isinstance(value, str)):
                check_known(key, str(value)[:80], one.options)
                return {"step": value, "target": None} if one.kind == "target" else {field_of(one): value}
            if one.kind == "dice":
                return {field_of(one): table.fields.Dice("", "").check(str(value)[:_LONGEST_TEXT])}
            if one.kind == "sheet":
                return {field_of(one): self._trait_called(one, str(value)[:80], key)}
            return {field_of(one): table.fields.whole_number(value, one.min, one.max)}

    def _trait_called(self, one: format.Choice, name: str, key: str) -> str:
        game = self._document.description
        for trait in self.traits[one.id].values():
            ids = (
                trait.name.removesuffix("_modifier").removeprefix(f"{trait.listed}_"),
                trait.title,
                trait.short,
            )
            if folded(name) in map(folded, ids):
                return trait.name
        if (listed := next((source for source in one.from_ if source in game.lists), None)) is None:
            check_known(key, name, [each.removesuffix("_modifier") for each in self.traits[one.id]])
        self._document.words.add(name)
        return f"{listed}:{self._document.said(name)}"

    def sheet_options(self, one: format.Choice, people: Sequence[Combatant]) -> list[table.Option]:
        """Returns the file's own entries, and then whatever else these people have on their sheets."""
        document, lists = self._document, self._document.description.lists
        own = {
            self._facts.entry_on_sheet(source, typed): typed
            for source in one.from_
            for person in (people if source in lists else ())
            for typed in person.sheet.get(source, {})
        }
        fixed = [
            table.Option(
                name,
                document.said(trait.title),
                document.typed(trait.title, trait.short, trait.words),
                on_sheet=bool(trait.listed),
                rare=bool(trait.listed)
                and name not in own
                and len(lists[trait.listed].entries) > _MOST_IN_SIGHT,
            )
            for name, trait in self.traits[one.id].items()
        ]
        free = (table.Option(name, typed, on_sheet=True) for name, typed in own.items() if ":" in name)
        return [*fixed, *free]

    def side_controls(self, people: Sequence[Combatant], rivals: bool) -> Iterator[table.Control]:
        document = self._document
        for one in self.of_a_side:
            key, label = field_of(one), document.name(one)
            tip: str = document.said(one.tip)
            words: str = document.typed(one.words or one.title)
            if one.kind == "switch":
                yield table.Switch(key, label, words, tip=tip, personal=True)
            elif one.kind == "number":
                yield table.Number(key, label, words, low=one.min, high=one.max, tip=tip, lasts="person")
            elif one.kind == "modifier":
                tip = tip or table.modifier().tip
                words = document.typed(one.words)
                yield table.Number(
                    key, label, words, low=one.min, high=one.max, takes="modifier", tip=tip, personal=True
                )
            elif one.kind == "dice":
                takes: Any = "bare" * (one.id == self.dice[0])
                words = document.typed(one.words) if takes else words
                yield table.Typed(
                    key,
                    label,
                    words,
                    takes=takes,
                    dice=True,
                    offers=one.offers,
                    tip=tip,
                    mirrored=rivals,
                    lasts="person",
                )
            elif one.kind == "option":
                joined = len(one.options) <= _MOST_SEGMENTS
                yield table.Pick(
                    key,
                    label,
                    document.typed(one.words),
                    options=self._options(one),
                    segments=joined,
                    tip=tip,
                )
            else:
                options = self.sheet_options(one, people)
                options = [table.Option("", _("None")), *options] if one.optional and options else options
                # Scores can fill a line by themselves, and must not push the sheet's skills out of sight.
                lines = min(len(one.from_), 2)
                yield table.Pick(
                    key,
                    label,
                    document.typed(one.words),
                    options=options,
                    tip=tip,
                    mirrored=True,
                    lines=lines,
                    lasts="person",
                )
        if any(one.kind == "modifier" for one in self.of_a_side):
            yield table.secret_modifier()

    def target_controls(self) -> Iterator[table.Control]:
        if one := self.target:
            if one.options:
                yield table.Ladder("step", self._document.name(one), options=self._options(one, target=None))
            tip = self._document.said(one.tip)
            yield table.Number(
                "target",
                _("Target"),
                self._document.typed(one.words),
                takes="target",
                low=one.min,
                high=one.max,
                optional=True,
                tip=tip,
            )
            yield table.hidden_target()

    def _options(self, one: format.Choice, **also: Any) -> list[table.Option]:
        document = self._document
        return [
            table.Option(
                id,
                document.name(each),
                document.typed(each.title, each.words),
                tip=document.said(each.tip),
                also=also,
            )
            for id, each in one.options.items()
        ]

    def target_of(self, choices: FileChoices) -> int:
        if choices.target is not None or self.target is None:
            return choices.target or 0
        return (
            option_value(self.target, choices.step)
            if self.target.options
            else int(self._usual.get("target", 0))
        )

    def picked(self, side: FileSide) -> list[str]:
        """Returns the names of what a side has picked from its sheet."""
        return [
            name for one in self.of_a_side if one.kind == "sheet" and (name := getattr(side, field_of(one)))
        ]

    def values(self, side: FileSide, numbers: Mapping[str, int]) -> Scope:
        """Returns a side's choices as formulas read them. `numbers` has whatever it has picked."""
        scope: Scope = {}
        for one in self.of_a_side:
            value = getattr(side, field_of(one))
            if one.kind == "dice":
                scope[text_key(one.id)] = parse(value).text if value.strip() else ""
            elif one.kind == "option":
                scope[one.id] = option_value(one, value)
            else:
                scope[one.id] = numbers.get(value, 0) if one.kind == "sheet" else int(value)
        return scope

    def trait_label(self, name: str) -> Text:
        """Returns the file's word for something picked, or else the GM's."""
        trait = next((traits[name] for traits in self.traits.values() if name in traits), None)
        return self._document.word(trait.title) if trait else name.partition(":")[2]

    def is_signed(self, name: str) -> bool:
        listed = self._document.description.lists.get(name.partition(":")[0]) if ":" in name else None
        return (
            listed.signed
            if listed
            else any(name in each and each[name].signed for each in self.traits.values())
        )

    def shown(self, side: FileSide) -> Iterator[Text]:
        """Yields the choices that the players read with the roll."""
        for one in (each for each in self.of_a_side if each.shown):
            value = getattr(side, field_of(one))
            if one.kind == "option" and value in one.options:
                yield self._document.word(one.options[value].title)
            elif one.kind == "switch" and value:
                yield self._document.word(one.title)


def option_value(choice: format.Choice, id: str) -> int:
    """Returns an option's value, or without one its place from 0."""
    place = list(choice.options).index(id) if id in choice.options else 0
    value = list(choice.options.values())[place].value
    return place if value is None else value


def _with(choices: Any, values: Mapping[str, Any]) -> Any:
    """Returns the choices with these fields, for the whole roll or for every side."""
    whole = {key: value for key, value in values.items() if key in ("step", "target")}
    own = {key: value for key, value in values.items() if key not in whole}
    return choices.but(sides=tuple(side.but(**own) for side in choices.sides), **whole)
