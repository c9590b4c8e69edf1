"""The sheet that a game file describes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tableside.i18n import N_, Verbatim, _
from tableside.systems.from_file import format
from tableside.systems.from_file.document import Document, slug
from tableside.systems.from_file.errors import GameFileError, at, check_known
from tableside.systems.from_file.facts import SCORES, Facts, folded
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, State, Text, fields

_HUES: dict[str, table.Hue] = {"red": "body", "blue": "mind", "green": "spirit"}


def _check_bounds(part: format.Bounded) -> None:
    if not part.min <= part.default <= part.max:
        problem = _("The default, {default}, must be from min to max: {low} to {high}.")
        raise GameFileError(part.key, problem.format(default=part.default, low=part.min, high=part.max))


class _Scores(fields.Scores):
    def _check_stored(self, value: object) -> None:
        """Scores that an update of the game has dropped are kept, and held to no range."""
        super()._check_stored(
            {id: value[id] for id in self.names if id in value} if isinstance(value, Mapping) else value
        )


class FileSheet(table.SheetRules):
    """`named` are the GM's own names for resistances: the first renames the file's, and the rest add more."""

    def __init__(self, document: Document, named: Sequence[str]) -> None:
        self.document, self.facts = document, Facts(document)
        game = self.description = document.description
        for part in (
            *game.scores.values(),
            *game.numbers.values(),
            *game.counters.values(),
            *game.lists.values(),
        ):
            _check_bounds(part)
        self.resistances = dict(game.resistances)
        """Those that the GM has added have the `key` of the one that they are modelled on."""
        self.labels = {id: document.word(one.title) for id, one in game.resistances.items()}
        self._add_named(named)
        hues = list(_HUES.values())
        self.tracks: Sequence[table.Track] = tuple(
            table.Track(
                id,
                self.labels[id],
                _HUES.get(one.colour or "", hues[place % len(hues)]),
                counts=one.counts,
                stops=not one.below_zero,
                reports_temporary=one.reports_temporary,
            )
            for place, (id, one) in enumerate(self.resistances.items())
        )
        self.card_numbers = (
            *(id for id, one in game.numbers.items() if one.on_card),
            *(id for id, one in game.counters.items() if not one.hide_at_zero),
        )
        parts: list[Mapping[str, format.OnSheet]] = [game.numbers, game.counters, game.lists, game.texts]
        self.spellings = {
            **{id: document.spelt(one.title, one.short, one.spellings) for id, one in game.scores.items()},
            **{
                id: document.spelt(one.title, one.spellings)
                for each in (*parts, self.resistances)
                for id, one in each.items()
            },
        }
        self.short_names = {id: document.said(one.short) for id, one in game.scores.items()}
        self.kept_by_rules = [id for id, one in game.counters.items() if one.hide_at_zero]
        self._trained = {id: self.facts.formula(one.trained) for id, one in game.lists.items() if one.trained}
        self._maximums = tuple(
            fields.Number(
                id,
                Verbatim(table.say(self.labels[id])),
                low=1,
                high=table.MOST_DAMAGE,
                default=self._fixed_maximum(one) or 10,
                tip=document.said(one.tip),
            )
            for id, one in self.resistances.items()
            if not one.maximum
        )
        self._sections = tuple(one for one in self._all_sections() if one.fields)

    def _add_named(self, named: Sequence[str]) -> None:
        model = next((one for one in self.resistances.values() if one.named_by_gm), None)
        if model is None or not named:
            return
        if named[0].casefold() not in table.names_of(self.labels[model.id]):
            self.labels[model.id] = self.document.word(named[0])
        for name in named[1 : 1 + format.MOST_RESISTANCES - len(self.resistances)]:
            id = slug(name, "_")
            id = (
                id
                if id and self.facts.is_free(id) and id not in self.resistances
                else f"own:{name.casefold()}"
            )
            self.labels[id] = self.document.word(name)
            self.resistances[id] = format.Resistance(
                key=model.key, id=id, name=name, counts=model.counts, below_zero=model.below_zero
            )

    def _fixed_maximum(self, one: format.Resistance) -> int | None:
        """Returns the usual maximum, unless that follows from the sheet."""
        formula = self.facts.formula(one.default) if one.default else None
        if formula and formula.names:
            return None
        return min(max(formula.value(self.facts.tables), 1), table.MOST_DAMAGE) if formula else 10

    def _number(self, one: format.Bounded) -> fields.Number:
        name, tip = self.document.name(one), self.document.said(one.tip)
        return fields.Number(one.id, name, low=one.min, high=one.max, default=one.default, tip=tip)

    def _all_sections(self) -> Iterator[fields.Section]:
        game, document, scores = self.description, self.document, self.description.scores
        row = _Scores(
            SCORES,
            N_("Attributes"),
            names={id: document.name(one) for id, one in scores.items()},
            default={id: one.default for id, one in scores.items()},
            low=min((one.min for one in scores.values()), default=0),
            high=max((one.max for one in scores.values()), default=0),
        )
        lists = [
            fields.Ratings(
                id,
                document.name(one),
                low=one.min,
                high=one.max,
                tip=document.said(one.tip),
                usual_names=tuple(map(document.name, one.entries.values())),
            )
            for id, one in game.lists.items()
        ]
        texts = (
            fields.Words(id, document.name(one), lines=one.lines, tip=document.said(one.tip))
            for id, one in game.texts.items()
        )
        numbers = map(self._number, (*game.numbers.values(), *game.counters.values()))
        yield fields.Section(N_("Skills"), (*[row] * bool(scores), *lists))
        yield fields.Section(N_("In play"), (*self._maximums, *numbers))
        yield fields.Section(N_("Story"), (*texts, table.PORTRAIT, table.NOTES))

    def attributes(self, state: State) -> dict[str, Text]:
        game = self.description
        return {
            one.id: self.document.word(one.title) for one in (*game.scores.values(), *game.numbers.values())
        }

    def sheet(self, state: State) -> Sequence[fields.Section]:
        return self._sections

    def quick_fields(self, state: State) -> Sequence[fields.Field]:
        return (
            *self._maximums,
            *(self._number(one) for one in self.description.numbers.values() if one.on_card),
        )

    def new_sheet(self, state: State, given: dict[str, Any]) -> dict[str, Any]:
        """Returns the sheet with its usual numbers, but for maximums that go on following from the rest."""
        game = self.description
        numbers = {
            one.id: one.default for one in (*game.numbers.values(), *game.counters.values()) if one.default
        }
        fixed = (one for one in self._maximums if self._fixed_maximum(self.resistances[one.key]))
        return {**numbers, **{one.key: one.default for one in fixed}, **given}

    def sheet_values(self, state: State, combatant: Combatant) -> dict[str, Any]:
        scores = {id: one.default for id, one in self.description.scores.items()} | combatant.sheet.get(
            SCORES, {}
        )
        maximums = {one.key: self.maximum(state, combatant, one.key) for one in self._maximums}
        return {**combatant.sheet, **maximums, **({SCORES: scores} if self.description.scores else {})}

    def edited_sheet(self, combatant: Combatant, key: str, value: Any) -> dict[str, Any]:
        # Scores that an update of the game has dropped stay, in case they come back.
        kept = combatant.sheet.get(SCORES, {}) | value if key == SCORES else value
        return combatant.sheet | {key: kept}

    def trained_rating(self, state: State, combatant: Combatant, key: str, name: str) -> int | None:
        entry = self.facts.entry_on_sheet(key, name) if key in self._trained else ""
        if entry not in self.facts.names or any(map(str.isdecimal, name)):
            return None
        untrained = self.facts.of(state, combatant, [entry], plain=True)[entry]
        return untrained + self.facts.value(state, combatant, self._trained[key])

    def maximum(self, state: State, combatant: Combatant, track: str) -> int:
        typed = combatant.sheet.get(track)
        if type(typed) is int and not self.resistances[track].maximum:
            return typed
        return self.facts.maximum(state, combatant, track) if track in self.description.resistances else 10

    def derived(self, state: State, combatant: Combatant) -> Sequence[table.Derived]:
        game, document = self.description, self.document
        modifiers = {f"{id}_modifier": id for id in game.scores if game.score_modifier}
        shown = [one for one in game.derived.values() if one.shown]
        values = self.facts.of(state, combatant, [*modifiers, *(one.id for one in shown)])
        return [
            *(
                table.Derived("", table.signed(values[name]), _("Modifier"), id)
                for name, id in modifiers.items()
            ),
            *(
                table.Derived(
                    document.name(one),
                    (table.signed if one.signed else table.number)(values[one.id]),
                    document.said(one.tip),
                )
                for one in shown
            ),
        ]

    def sheet_from(self, values: Mapping[str, Any], key: str) -> dict[str, Any]:
        """Returns a sheet from what the file says of a figure, or of someone in an example."""
        game, sheet = self.description, dict[str, Any]()
        known = {one.key: one for section in self._sections for one in section.fields}
        known = {
            id: one for id, one in known.items() if id not in (SCORES, table.PORTRAIT.key, table.NOTES.key)
        }
        known |= {id: self._number(one) for id, one in game.scores.items()}
        for id, value in values.items():
            check_known(key, id, known)
            if id in game.lists and isinstance(value, dict):
                value = {self._entry_name(game.lists[id], name): each for name, each in value.items()}
            elif id in game.texts and isinstance(value, str):
                self.document.words.add(value)
                value = self.document.said(value)
            with at(f"{key}.{id}"):
                (sheet.setdefault(SCORES, {}) if id in game.scores else sheet)[id] = known[id].check(value)
        return sheet

    def _entry_name(self, listed: format.NamedList, name: str) -> str:
        entry = next((one for one in listed.entries.values() if folded(one.id) == folded(name)), None)
        return str(self.document.name(entry or format.Named(name=name)))
