"""A game that a file describes, as the table sees it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from tableside.i18n import N_, Verbatim, _, language
from tableside.systems import EMBEDDED
from tableside.systems.from_file import attack_cells, format
from tableside.systems.from_file.combat import FileCombat
from tableside.systems.from_file.document import Document, read_document
from tableside.systems.from_file.errors import GameFileError, at, check_known
from tableside.systems.from_file.facts import rule_key
from tableside.systems.from_file.figures import Figures, attack_kind
from tableside.systems.from_file.fitting import fit
from tableside.systems.from_file.records import GameFile, LastAttack, LastRoll
from tableside.systems.from_file.rolls import owed
from tableside.systems.from_file.rolls.afterwards import Afterwards
from tableside.systems.from_file.rolls.choices import ChoiceSet, structs_for
from tableside.systems.from_file.rolls.conditions import EndedCondition
from tableside.systems.from_file.rolls.consequences import Consequences
from tableside.systems.from_file.rolls.forms import AfterwardsForm, HarmForm, RollForm
from tableside.systems.from_file.rolls.harm import STAMP, FileDamage, HarmRules
from tableside.systems.from_file.rolls.kinds import AT_ONCE, FileRoll, Shared, Way
from tableside.systems.from_file.rolls.mechanic import Mechanic
from tableside.systems.from_file.sheet import FileSheet
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, State, fields

NAMED_RESISTANCES = "resistances"
"""The house rule in which the GM names them."""
_SHARED_ROLLS = ("damage", "healing", "temporary", "dice", "initiative", "due")
_ROLLED_INITIATIVE = ("once", "each_round", "sides")


def game_from(text: str, named: Sequence[str] = ()) -> "FileGame":
    """Returns the game that a file's text describes, the same one each time. Raises GameFileError."""
    return _loaded(text, tuple(named), language())


def game_in(state: State, text: str) -> "FileGame":
    """Returns the game of a text, with the resistances that a campaign's house rule names."""
    named = state.one(table.HouseRules).values.get(NAMED_RESISTANCES)
    names = named[: format.MOST_RESISTANCES] if isinstance(named, list | tuple) else ()
    game = game_from(text, [str(one)[:60] for one in names])
    game.declare_words()
    return game


@lru_cache(maxsize=32)
def _loaded(text: str, named: tuple[str, ...], code: str) -> "FileGame":
    document = read_document(text)
    return FileGame(document, named) if document.text == text else _loaded(document.text, named, code)


def _ways(spec: format.Roll) -> Iterator[Way]:
    if spec.victim and (spec.several or spec.party):
        raise GameFileError(f"{spec.key}.victim", _("A roll with a victim is made by one person."))
    if spec.opposed and spec.opposed.only and (spec.several or spec.party or spec.due_when):
        raise GameFileError(f"{spec.opposed.key}.only", _("This roll takes exactly two."))
    if spec.victim and spec.due_when:
        raise GameFileError(
            spec.key, _("Give either “{one}” or “{other}”.").format(one="victim", other="due_when")
        )
    if not (spec.opposed and spec.opposed.only):
        yield "plain"
    if spec.opposed:
        yield "opposed"
    if spec.party and not spec.several:
        yield "party"


class FileGame(FileSheet, table.Game):
    record_types = (GameFile, LastRoll, LastAttack, EndedCondition)
    follows = (GameFile, table.HouseRules)
    needs = (GameFile,)
    rules_on_death = True

    def __init__(self, document: Document, named: tuple[str, ...]) -> None:
        super().__init__(document, named)
        game = document.description
        self.id, self.text = document.id, document.text
        self.title, self.summary = document.said(game.name), document.said(game.summary)
        self.credits = document.said(game.credits)
        self.named_conditions = tuple(
            table.NamedCondition(self.facts.conditions[id], document.said(one.tip))
            for id, one in game.conditions.items()
        )
        self._set_initiative(game.initiative)
        self._set_rolls(game)
        self.house_rules = [
            one for one in [fields.Section(N_("Rules"), list(self._rule_fields(game)))] if one.fields
        ]
        self._figures = Figures(self, self.kinds)
        self.stock = self._figures.stock
        for part in (
            *game.derived.values(),
            *(pool for one in game.rolls.values() for pool in one.pools.values()),
        ):
            document.name(part)
        for listed in game.lists.values():
            document.words.update(one.title for one in listed.entries.values())
        document.check_translations()
        table.declare_words(self.id, game.translations)

    def _set_initiative(self, spec: format.Initiative) -> None:
        self.initiative_way, self.initiative_dice, self.initiative_tag = spec.kind, spec.dice, ""
        wanted = "dice" if spec.kind in _ROLLED_INITIATIVE else "score" * (spec.kind == "score")
        if wanted and not getattr(spec, wanted):
            raise GameFileError(f"initiative.{wanted}", _("This key is missing."))
        for key in ("dice", "score"):
            if getattr(spec, key) and key != wanted and (key, spec.kind) != ("score", "typed"):
                raise GameFileError(
                    f"initiative.{key}", _("This kind of initiative has no use for this key.")
                )
        with at("initiative.dice"):
            fields.QuickDice("", "").check(spec.dice) if spec.dice else None
        self._bonus, self._score, self._ties = (
            one and self.facts.formula(one) for one in (spec.bonus, spec.score, spec.ties)
        )

    def _set_rolls(self, game: format.Description) -> None:
        for part in (*game.rolls.values(), *game.afterwards.values()):
            if part.id in _SHARED_ROLLS or (part.id in game.rolls and part.id in game.afterwards):
                raise GameFileError(
                    part.key, _("The id “{name}” is taken. Choose another.").format(name=part.id)
                )
        for step in game.afterwards.values():
            for id in step.rolls:
                check_known(f"{step.key}.rolls", id, game.rolls)
        harm = {id: HarmRules(self, one) for id, one in self.resistances.items()}
        mechanics = {id: Mechanic(self.document, self.facts, one) for id, one in game.rolls.items()}
        of_damage, of_rolls = (self._choices(each) for each in (harm, mechanics))
        shared = Shared(self.document, structs_for(game), Consequences(self, of_damage, of_rolls))
        kinds = [FileRoll(shared, one, way) for one in mechanics.values() for way in _ways(one.spec)]
        kinds.sort(
            key=lambda one: (one.id not in mechanics, one.way == "opposed" and one.id not in mechanics)
        )
        if kinds[0].due_when or not kinds[0].mechanic.spec.tab:
            raise GameFileError(
                kinds[0].mechanic.spec.key, _("The first roll is the usual one, so it needs its tab.")
            )
        for spec in game.rolls.values():
            attack_cells.check_cell(spec)
        self.kinds, self._harm = {one.id: one for one in kinds}, harm
        self.attack_id = next((one.id for one in kinds if one.mechanic.spec.victim), "")
        steps = [
            Afterwards(shared, step, {one.id: one for one in kinds if one.mechanic.spec.id in step.rolls})
            for step in game.afterwards.values()
        ]
        models = (table.DAMAGE, table.HEALING) * bool(harm)
        harms = [FileDamage(model, self, harm, shared.structs, shared.consequences) for model in models]
        initiative = [table.INITIATIVE] * (game.initiative.kind not in ("score", "none"))
        # Damage that is owed goes before all else, and bare dice are free dice even where a roll takes any.
        self.rolls = (*harms, *initiative, table.FREE_DICE, *kinds, *steps, *[table.TEMPORARY] * bool(harm))
        self.forms = (*map(RollForm, kinds), *map(HarmForm, harms), *map(AfterwardsForm, steps))
        self.stamps = {one.id: {each.stamp for each in harm.values()} for one in harms}
        """By each kind of roll, the stamps of the logged ones that this game can judge."""
        self.stamps |= {one.id: {one.mechanic.stamp} for one in kinds}
        self.stamps |= {
            one.id: {mechanics[id].stamp for id in game.afterwards[one.id].rolls} for one in steps
        }
        self._due_each_turn = [one for one in kinds if one.due_when and one.way == "plain"]
        self._rolls_damage = any(
            effects.harms for one in mechanics.values() for effects in one.effects.values()
        )

    def _choices(self, owners: dict[str, Any]) -> dict[str, ChoiceSet]:
        return {id: one.choices for id, one in owners.items()}

    def _rule_fields(self, game: format.Description) -> Iterator[fields.Field]:
        for one in game.house_rules.values():
            key, name, tip = rule_key(one.id), self.document.name(one), self.document.said(one.tip)
            if isinstance(one.default, bool):
                yield fields.Toggle(key, name, default=one.default, hint=tip)
                continue
            with at(f"{one.key}.default"):
                default = fields.whole_number(one.default, one.min, one.max)
            yield fields.Number(key, name, default=default, low=one.min, high=one.max, hint=tip)
        if model := next((one for one in game.resistances.values() if one.named_by_gm), None):
            hint = N_("Such as HP and Mana. The first is the one that damage goes to.")
            yield _Resistances(
                NAMED_RESISTANCES, N_("Resistances"), default=[self.document.name(model)], hint=hint
            )
        if self._rolls_damage:
            caption = N_("The app’s dice roll the damage along with the hit")
            hint = N_("Otherwise the damage waits, so that someone can react first.")
            yield fields.Toggle(AT_ONCE, N_("Damage at once"), default=True, caption=caption, hint=hint)

    @property
    def stored_as(self) -> str:
        return EMBEDDED

    def first_records(self) -> Sequence[table.Record]:
        return (GameFile.of(self.text),)

    def in_force(self, state: State) -> "FileGame":
        return game_in(state, embedded.text if (embedded := state.find(GameFile, "")) else self.text)

    def took_over(self, draft: Draft, earlier: table.Game) -> None:
        assert isinstance(earlier, FileGame)
        fit(draft, earlier, self)

    def declare_words(self) -> None:
        """Has saved words read by this file's translations, and not by those of another with its id."""
        table.declare_words(self.id, self.description.translations, replacing=True)

    def can_judge(self, entry: Entry) -> bool:
        basis, choices = (entry.inputs.get(key) for key in ("basis", "choices"))
        if entry.procedure in self.stamps:
            numbers = basis.get("numbers") if isinstance(basis, dict) else None
            stamp = numbers.get(STAMP) if isinstance(numbers, dict) else None
            return isinstance(stamp, int) and stamp in self.stamps[entry.procedure]
        if entry.procedure == table.TEMPORARY.id and isinstance(choices, dict):
            return any(one.id == choices.get("track") for one in self.tracks)
        return any(one.id == entry.procedure for one in self.rolls)

    def makes_due(self, due: table.DueRoll) -> bool:
        choices = table.owed_choices(self, due)
        return choices is not None and getattr(choices, "track", None) in (None, *self.resistances)

    def round_seconds(self, state: State) -> int:
        return self.description.round_seconds

    def initiative(self, state: State, combatant: Combatant) -> tuple[int, ...]:
        typed, value = table.initiative_of(state, combatant.id), self.facts.value
        first = value(state, combatant, self._score) if typed is None else typed
        return first, value(state, combatant, self._ties or self._bonus)

    def initiative_bonus(self, state: State, combatant: Combatant) -> int:
        return self.facts.value(state, combatant, self._bonus)

    def badges(self, state: State, combatant: Combatant) -> Sequence[table.Badge]:
        counters = (one for one in self.description.counters.values() if one.hide_at_zero)
        marked = ((one, value) for one in counters if (value := combatant.sheet.get(one.id, 0)))
        return [
            table.Badge(Verbatim(f"{self.document.name(one)} {table.number(value)}")) for one, value in marked
        ]

    def read_attack(self, state: State, combatant: Combatant, text: str) -> tuple[str, table.Choices] | None:
        return attack_cells.read_attack(state, attack_kind(self.kinds), combatant, text)

    def written_attack(self, state: State, combatant: Combatant, name: str, choices: table.Choices) -> str:
        return attack_cells.written_attack(state, attack_kind(self.kinds), combatant, name, choices)

    def demo(self, draft: Draft) -> None:
        self._figures.demo(draft)

    def hints(self) -> Sequence[table.Hint]:
        return self._figures.hints()

    def combat(self, state: State) -> FileCombat | None:
        return FileCombat(state, self.kinds, self._harm) if self.attack_id else None

    def has_turn_while_down(self, state: State, one: Combatant) -> bool:
        return any(kind.is_due(state, one, shown=True) for kind in self._due_each_turn)

    def turn_began(self, draft: Draft, who: str) -> None:
        one = draft.get(Combatant, who)
        for kind in self._due_each_turn:
            is_owed = any(due.set_up.get("kind") == kind.id for due in draft.of(table.DueRoll, who))
            if kind.is_due(draft, one) and not (is_owed or one.away):
                label, secret = (
                    self.document.word(kind.mechanic.spec.title),
                    not kind.is_due(draft, one, shown=True),
                )
                table.owe(draft, who, label, kind.proposed(draft, [who]), secret=secret)

    def action_taken(self, draft: Draft) -> None:
        owed.follow_action(draft, self.kinds)

    def scene_started(self, draft: Draft) -> None:
        draft.remove(*draft.all(LastRoll))


class _Resistances(fields.Names):
    def check(self, value: object) -> list[str]:
        names = super().check(value)
        if not 1 <= len(names) <= format.MOST_RESISTANCES or any(len(one) > 60 for one in names):
            problem = _("Name from 1 to {most} resistances, each in a few words.")
            raise fields.FieldError(problem.format(most=format.MOST_RESISTANCES))
        return [str(one) for one in names]
