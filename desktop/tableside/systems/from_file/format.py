"""The keys of a game file, with their limits. Once released, none may go or change its meaning.

The manual's list of keys says what each one does.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal

from tableside.systems.from_file.shapes import Limit, Part, Written

FORMAT = 1
MOST_KILOBYTES = 200
MOST_RESISTANCES = 8

Name = Annotated[str, Limit(60, 1, is_word=True)]
Listed = Annotated[str, Limit(300, is_word=True)]
"""Words with commas between them."""
Sentence = Annotated[str, Limit(600, is_word=True)]
Id = Annotated[str, Limit(80, 1)]
Whole = Annotated[int, Limit(9_999, -9_999)]
Values = Annotated[dict[str, Any], Limit(100)]


def title_of(id: str) -> str:
    return id.replace("_", " ").capitalize()


@dataclass(frozen=True, kw_only=True)
class Named(Part):
    SHORT: ClassVar[dict[type, str]] = {str: "name"}

    name: Name = ""

    @property
    def title(self) -> str:
        """Its name, or else its id written as one."""
        return self.name or title_of(self.id)


@dataclass(frozen=True, kw_only=True)
class OnSheet(Named):
    spellings: Listed = ""
    tip: Sentence = ""


@dataclass(frozen=True, kw_only=True)
class Bounded(OnSheet):
    SHORT: ClassVar[dict[type, str]] = {str: "name", int: "default"}

    default: Whole = 0
    min: Whole = -999
    max: Whole = 999


@dataclass(frozen=True, kw_only=True)
class Score(Bounded):
    short: Name = ""


@dataclass(frozen=True, kw_only=True)
class Number(Bounded):
    on_card: bool = False


@dataclass(frozen=True, kw_only=True)
class Counter(Bounded):
    min: Whole = 0
    max: Whole = 9_999
    hide_at_zero: bool = False


@dataclass(frozen=True, kw_only=True)
class ListEntry(OnSheet):
    SHORT: ClassVar[dict[type, str]] = {str: "default", int: "default"}

    default: Written | None = None


@dataclass(frozen=True, kw_only=True)
class NamedList(Bounded):
    signed: bool = False
    trained: Written | None = None
    entries: Annotated[dict[str, ListEntry], Limit(100)] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class FreeText(OnSheet):
    lines: Annotated[int, Limit(6, 1)] = 1


@dataclass(frozen=True, kw_only=True)
class Derived(Named):
    SHORT: ClassVar[dict[type, str]] = {str: "formula", int: "formula"}

    formula: Written
    tip: Sentence = ""
    signed: bool = False
    shown: bool = True


@dataclass(frozen=True, kw_only=True)
class Option(Named):
    SHORT: ClassVar[dict[type, str]] = {str: "name", int: "value"}

    value: Whole | None = None
    words: Listed = ""
    tip: Sentence = ""


@dataclass(frozen=True, kw_only=True)
class Choice(Named):
    SHORT: ClassVar[dict[type, str]] = {str: "kind"}

    kind: Literal["switch", "number", "modifier", "target", "option", "sheet", "dice"]
    words: Listed = ""
    tip: Sentence = ""
    default: Any = None
    min: Whole = -999
    max: Whole = 999
    options: Annotated[dict[str, Option], Limit(20)] = field(default_factory=dict)
    from_: Annotated[tuple[Id, ...], Limit(20)] = ()
    offers: Annotated[tuple[Annotated[str, Limit(40, 1)], ...], Limit(10)] = ()
    optional: bool = False
    shown: bool = False
    more: bool = False


@dataclass(frozen=True, kw_only=True)
class Effect(Part):
    when: Written | None = None
    to: Literal["roller", "victim"] | None = None
    damage: Written | None = None
    heal: Written | None = None
    resistance: Id = ""
    each: bool = False
    counter: Id = ""
    add: Written | None = None
    set: Written | None = None
    condition: Id = ""
    lasts: Annotated[str, Limit(40)] = ""
    ends: Id = ""
    state: Literal["up", "down", "dead"] | None = None
    called: Name = ""
    roll: Id = ""
    with_: Annotated[dict[str, Written], Limit(8)] = field(default_factory=dict)


Effects = Annotated[tuple[Effect, ...], Limit(10)]


@dataclass(frozen=True, kw_only=True)
class Rule(Part):
    when: Written | None = None
    effects: Effects = ()


@dataclass(frozen=True, kw_only=True)
class Resistance(OnSheet):
    SHORT: ClassVar[dict[type, str]] = {str: "default", int: "default"}

    counts: Literal["down", "up", "boxes"] = "down"
    default: Written | None = None
    maximum: Written | None = None
    colour: Literal["red", "blue", "green"] | None = None
    below_zero: bool = False
    reports_temporary: bool = False
    overflow: Id = ""
    named_by_gm: bool = False
    choices: Annotated[dict[str, Choice], Limit(6)] = field(default_factory=dict)
    damage: Written | None = None
    after_damage: Annotated[tuple[Rule, ...], Limit(10)] = ()
    after_healing: Annotated[tuple[Rule, ...], Limit(10)] = ()


@dataclass(frozen=True, kw_only=True)
class Initiative(Part):
    SHORT: ClassVar[dict[type, str]] = {str: "kind"}

    kind: Literal["once", "each_round", "score", "sides", "typed", "none"] = "none"
    dice: Annotated[str, Limit(40)] = ""
    bonus: Written | None = None
    score: Written | None = None
    ties: Written | None = None


@dataclass(frozen=True, kw_only=True)
class Condition(Named):
    tip: Sentence = ""
    changes: Annotated[dict[str, Whole], Limit(20)] = field(default_factory=dict)
    cannot_act: bool = False


@dataclass(frozen=True, kw_only=True)
class HouseRule(Named):
    SHORT: ClassVar[dict[type, str]] = {bool: "default", int: "default"}

    default: Any = False
    min: Whole = -999
    max: Whole = 999
    tip: Sentence = ""


@dataclass(frozen=True, kw_only=True)
class Pool(Named):
    SHORT: ClassVar[dict[type, str]] = {str: "dice"}

    dice: Annotated[str, Limit(100)] = ""
    count: Written | None = None
    sides: Written | None = None
    faces: Annotated[tuple[Whole, ...], Limit(100)] = ()
    keep_highest: Written | None = None
    keep_lowest: Written | None = None
    explodes: bool = False


@dataclass(frozen=True, kw_only=True)
class Outcome(Named):
    SHORT: ClassVar[dict[type, str]] = {str: "when"}

    when: Written | None = None
    rank: Annotated[int, Limit(99, -99)] | None = None
    words: Listed = ""
    text: Sentence = ""
    critical: bool = False
    effects: Effects = ()


@dataclass(frozen=True, kw_only=True)
class Opposed(Named):
    only: bool = False
    compare: Annotated[tuple[Written, ...], Limit(4)] = ()
    tie: Literal["nobody", "roller", "rival"] = "nobody"
    effects: Effects = ()


@dataclass(frozen=True, kw_only=True)
class Roll(Named):
    SHORT: ClassVar[dict[type, str]] = {}

    words: Listed = ""
    verb: Name = ""
    victim: bool = False
    several: bool = False
    party: bool = False
    tab: bool = True
    due_when: Written | None = None
    choices: Annotated[dict[str, Choice], Limit(16)] = field(default_factory=dict)
    attack_cell: Annotated[tuple[Id, ...], Limit(3)] = ()
    pools: Annotated[dict[str, Pool], Limit(10)] = field(default_factory=dict)
    values: Annotated[dict[str, Written], Limit(30)] = field(default_factory=dict)
    shows: Annotated[tuple[Id, ...], Limit(4)] = ()
    total: Written | None = None
    target: Written | None = None
    at_most: Written | None = None
    shift: Written | None = None
    outcomes: Annotated[dict[str, Outcome], Limit(12, 1)]
    opposed: Opposed | None = None


@dataclass(frozen=True, kw_only=True)
class Afterwards(Named):
    SHORT: ClassVar[dict[type, str]] = {}

    rolls: Annotated[tuple[Id, ...], Limit(20, 1)]
    words: Listed = ""
    when: Written | None = None
    again: bool = False
    effects: Effects = ()


@dataclass(frozen=True, kw_only=True)
class Attack(Part):
    name: Name
    roll: Id = ""
    choices: Values = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Figure(Named):
    hero: bool = False
    tactics: Sentence = ""
    notes: Sentence = ""
    sheet: Values = field(default_factory=dict)
    attacks: Annotated[tuple[Attack, ...], Limit(10)] = ()


@dataclass(frozen=True, kw_only=True)
class CastLine(Part):
    SHORT: ClassVar[dict[type, str]] = {str: "figure"}

    figure: Id
    count: Annotated[int, Limit(12, 1)] = 1
    hidden: bool = False
    alias: Name = ""


@dataclass(frozen=True, kw_only=True)
class Scene(Part):
    scene: Name
    backdrop: Literal["town", "forest", "hall", "ruin", "hangar", "road"] = "road"
    fight: bool = False
    cast: Annotated[tuple[CastLine, ...], Limit(12)] = ()


@dataclass(frozen=True, kw_only=True)
class Encounter(Scene):
    name: Name
    notes: Sentence = ""


@dataclass(frozen=True, kw_only=True)
class Hint(Part):
    name: Name
    clicks: Sentence
    line: Listed
    roll: Id


@dataclass(frozen=True, kw_only=True)
class Demo(Scene):
    encounter: Encounter | None = None
    hints: Annotated[tuple[Hint, ...], Limit(8)] = ()


@dataclass(frozen=True, kw_only=True)
class Example(Part):
    roll: Id
    choices: Values = field(default_factory=dict)
    sheet: Values = field(default_factory=dict)
    victim: Values = field(default_factory=dict)
    house_rules: Values = field(default_factory=dict)
    chances: Values = field(default_factory=dict)
    dice: Annotated[str, Limit(200)] = ""
    outcome: Id = ""
    total: Whole | None = None
    then: Written | None = None


Row = Annotated[tuple[Whole, ...], Limit(2, 2)]
Translations = Annotated[dict[str, Annotated[str, Limit(600, 1)]], Limit(2_000, any_keys=True)]


@dataclass(frozen=True, kw_only=True)
class Description(Part):
    """A whole file."""

    format: Annotated[int, Limit(FORMAT, 1)]
    id_: Annotated[str, Limit(40)] = ""
    name: Name
    summary: Sentence = ""
    credits: Sentence = ""
    round_seconds: Annotated[int, Limit(3_600, 1)] = 6
    score_modifier: Written | None = None
    scores: Annotated[dict[str, Score], Limit(16)] = field(default_factory=dict)
    numbers: Annotated[dict[str, Number], Limit(30)] = field(default_factory=dict)
    counters: Annotated[dict[str, Counter], Limit(12)] = field(default_factory=dict)
    lists: Annotated[dict[str, NamedList], Limit(6)] = field(default_factory=dict)
    texts: Annotated[dict[str, FreeText], Limit(12)] = field(default_factory=dict)
    derived: Annotated[dict[str, Derived], Limit(50)] = field(default_factory=dict)
    tables: Annotated[dict[str, Annotated[tuple[Row, ...], Limit(100, 1)]], Limit(20)] = field(
        default_factory=dict
    )
    resistances: Annotated[dict[str, Resistance], Limit(MOST_RESISTANCES)] = field(default_factory=dict)
    initiative: Initiative = Initiative()
    conditions: Annotated[dict[str, Condition], Limit(40)] = field(default_factory=dict)
    house_rules: Annotated[dict[str, HouseRule], Limit(20)] = field(default_factory=dict)
    rolls: Annotated[dict[str, Roll], Limit(12, 1)]
    afterwards: Annotated[dict[str, Afterwards], Limit(6)] = field(default_factory=dict)
    figures: Annotated[dict[str, Figure], Limit(100)] = field(default_factory=dict)
    demo: Demo | None = None
    examples: Annotated[tuple[Example, ...], Limit(50)] = ()
    translations: Annotated[dict[str, Translations], Limit(10, any_keys=True)] = field(default_factory=dict)
