"""Counters that fill up again each round or after a rest.

The rule is part of the sheet, and so goes wherever that does: to copies, the library and character files.
"""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from tableside.i18n import N_, _
from tableside.table.core.combatants import Combatant, persons
from tableside.table.core.fields import Choice, FieldError, Number, Rows, Words
from tableside.table.core.messages import Message, Phrase, Plural, number
from tableside.table.core.records import Attached
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.timeline import Turn

EACH_ROUND, AFTER_A_REST, NEVER = "round", "rest", "never"
WHEN = {AFTER_A_REST: N_("After a rest"), EACH_ROUND: N_("Each round")}
MOST = 999

_SET = {
    EACH_ROUND: Phrase("refills_each_round", "{who}: {counter} refills to {full} each round"),
    AFTER_A_REST: Phrase("refills_after_a_rest", "{who}: {counter} refills to {full} after a rest"),
    NEVER: Phrase("refills_never", "{who}: {counter} no longer refills"),
}
# Declared here since `stage.rests` is loaded on first use, and a reopened log must still be worded.
PARTY_RESTS = Phrase("party_rests", "The party rests")
RESTS = Plural("rests", "{who} rests", "{who} rest")
REFILLED = Phrase("refilled", "{who}: {counter} back to {full}")

REFILLS = Rows(
    "refills",
    N_("Refills"),
    caption=N_("Counters that refill"),
    tip=N_("Such as spells that come back after a rest, or actions that come back each round."),
    columns=(
        Words("counter", N_("Counter"), limit=200),
        Number("full", N_("Refills to"), low=1, high=MOST, default=1),
        Choice("when", N_("When"), options=WHEN),
    ),
)
_ROUNDS_KEPT = 100


class Refill(NamedTuple):
    full: int
    when: str


class CountsByRound(Attached, frozen=True, kw_only=True):
    """Has its owner's id. It keeps what was spent in other rounds, for Previous turn and for going on."""

    KIND: ClassVar[str] = "counts_by_round"
    HAS_OWNERS_ID: ClassVar[bool] = True

    by_lap: dict[str, dict[str, int]] = {}
    """The counters that were not full when a lap was left."""


def _spelt(name: str, known: Mapping[str, object]) -> str:
    return next((one for one in known if one.casefold() == name.casefold()), name)


def refills(one: Combatant) -> dict[str, Refill]:
    """Returns how someone's counters refill, by their names."""
    found: dict[str, Refill] = {}
    for row in one.sheet.get(REFILLS.key, ()):
        name = _spelt(row["counter"], {**one.counters, **found})
        found[name] = Refill(row.get("full", 1), row.get("when", AFTER_A_REST))
    return found


def full_counters(one: Combatant) -> dict[str, int]:
    """Returns the counters that refill, each as full. One that was never counted is full too."""
    return {name: refill.full for name, refill in refills(one).items()}


def count_in_words(one: Combatant, name: str, value: int) -> str:
    """Returns "Coins 12", or "Spells 2 / 3" for a counter that refills."""
    refill = refills(one).get(name)
    return f"{name} {number(value)}" + (f" / {refill.full}" if refill else "")


def is_on_the_sheet(state: State, name: str) -> bool:
    """Returns whether a name means one of the sheet's own numbers, which are only changed like counters."""
    fields = (field for section in state.game.sheet(state) for field in section.fields)
    return any(
        _(one.label).casefold() == name.casefold() for one in fields if one.key in state.game.card_numbers
    )


def _rows(rules: Mapping[str, Refill]) -> list[dict[str, Any]]:
    try:
        return REFILLS.check([{"counter": name, **rule._asdict()} for name, rule in rules.items()])
    except FieldError as error:
        raise Refusal(error.message) from error


@action
def set_refill(draft: Draft, people: Sequence[str], counter: str, when: str, full: int | None) -> Message:
    """Says when a counter refills, and to what. Without a number, that is what it was, or its count now.

    An unknown name begins a new counter, which is full.
    """
    if not (counter := " ".join(counter.split())):
        raise Refusal(_("Name the counter."))
    if is_on_the_sheet(draft, counter) and when != NEVER:
        raise Refusal(
            _("{counter} is a number of the sheet. Only a counter can refill.").format(counter=counter)
        )
    for who in people:
        one = draft.get(Combatant, who)
        rules, counters = refills(one), full_counters(one) | one.counters
        name = _spelt(counter, counters)
        to = full if full is not None else rules[name].full if name in rules else counters.get(name, 0)
        if when == NEVER:
            rules.pop(name, None)
        elif to < 1:
            raise Refusal(_("Say what number {counter} refills to.").format(counter=name))
        else:
            rules[name], counters = Refill(to, when), {name: to} | counters
        if rules != refills(one):
            draft.put(
                one.but(sheet=one.sheet | {REFILLS.key: _rows(rules)}, counters=one.counters | counters)
            )
    return _SET[when](who=persons(draft, people), counter=name, full=to)


def refill_all(draft: Draft, one: Combatant) -> list[Message]:
    """Fills all of someone's counters that refill, and returns a note on each that was not full."""
    spent = {name: full for name, full in full_counters(one).items() if one.counters.get(name, full) < full}
    draft.put(one.but(counters=one.counters | spent))
    draft.remove(*draft.of(CountsByRound, one.id))
    return [REFILLED(who=one.person, counter=name, full=full) for name, full in spent.items()]


def follow_round(before: State, draft: Draft) -> None:
    """Gives the counters that refill each round what they had in the round that play has moved to.

    They are full in a round that is new.
    """
    left, entered = (str(state.one(Turn).lap) for state in (before, draft))
    if left == entered:
        return
    for one in draft.all(Combatant):
        full = {name: rule.full for name, rule in refills(one).items() if rule.when == EACH_ROUND}
        if not full:
            continue
        kept = draft.find(CountsByRound, one.id) or CountsByRound(id=one.id, owner=one.id)
        by_lap = dict(kept.by_lap)
        then = by_lap.pop(entered, {})
        spent = {name: count for name in full if (count := one.counters.get(name, full[name])) < full[name]}
        by_lap |= {left: spent} if spent else {}
        counts = {name: then.get(name, max(to, one.counters.get(name, to))) for name, to in full.items()}
        draft.put(one.but(counters=one.counters | counts))
        if by_lap:
            draft.put(kept.but(by_lap=dict(list(by_lap.items())[-_ROUNDS_KEPT:])))
        else:
            draft.remove(kept)
