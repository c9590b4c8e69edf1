"""Rolls against a Target Mark: a number, or dice that are rolled once, in secret, and kept."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import TypeVar

from tableside.dice import DiceError, Expression, distribution, is_quick, parse, throw, written
from tableside.i18n import NC_, _
from tableside.systems.enchanted_realms import rules, sheet
from tableside.systems.enchanted_realms.efforts import EffortRoll
from tableside.systems.enchanted_realms.records import Attempt, KeptTm
from tableside.systems.enchanted_realms.rules import Hand, Marks, Pool
from tableside.table import for_games as table
from tableside.table.for_games import Draft, Entry, Message, Phrase, Roll, State

KEPT = Phrase("er.tm_kept", "TM kept: {name}")
FORGOTTEN = Phrase("er.tm_forgotten", "TM forgotten: {name}")

HIGHEST = 99
TM = "tm"
"""The key of the TM's own dice."""
KEPT_AS = "kept_as"
"""In a roll's basis, the id of the `KeptTm` that was rolled along with it."""

A = TypeVar("A", bound=Attempt)


def read_tm(typed: str) -> Expression:
    if not typed.strip():
        raise table.Refusal(_("Type the TM: a number, or dice such as 12+d4."))
    try:
        dice = parse(typed)
    except DiceError as error:
        raise table.Refusal(_("TM: {problem}").format(problem=error.message)) from error
    if not is_quick(dice) or dice.low < -HIGHEST or dice.high > HIGHEST:
        raise table.Refusal(_("A TM must stay between −{most} and {most}.").format(most=HIGHEST))
    return dice


def _known(roll: Roll[Attempt]) -> int | None:
    """Returns the TM, unless it has dice of its own in this roll."""
    if (kept := roll.basis.numbers.get(f"tm:{roll.choices.kept}")) is not None:
        return kept
    return None if (dice := parse(roll.choices.tm)).has_dice else int(dice.low)


def tm_of(roll: Roll[Attempt]) -> int:
    return roll.throw(TM).total if (known := _known(roll)) is None else known


def marks_of(roll: Roll[Attempt]) -> Marks:
    return distribution(parse(roll.choices.tm)) if (known := _known(roll)) is None else {known: Fraction(1)}


def is_secret_tm(roll: Roll[Attempt]) -> bool:
    return bool(roll.choices.hidden or roll.choices.kept) or _known(roll) is None


def rolled_before(state: State, roll: Roll[Attempt]) -> str:
    """Warns where a roll would throw the dice of a kept TM again."""
    if _known(roll) is not None:
        return ""
    same = [one for one in state.all(KeptTm) if parse(one.dice).text == parse(roll.choices.tm).text]
    wording = _("This rolls a new TM. For another try at “{name}”, pick that one beside the TM.")
    return wording.format(name=same[-1].name) if same else ""


def dice_in_words(pool: Pool) -> str:
    if pool.count == 1:
        return written(pool.notation)
    wording = _("worse of {n}d{sides}") if pool.worst else _("best of {n}d{sides}")
    return wording.format(n=pool.count, sides=pool.sides)


def needs(pool: Pool, bonus: int, marks: Marks) -> str:
    low, high = min(marks) - bonus, max(marks) - bonus
    if low > pool.sides:
        return _("even a 20 falls short")
    if high <= 1:
        return _("any roll meets the TM")
    face = (
        table.number(low)
        if low == high
        else _("{low} to {high}").format(low=table.number(low), high=table.number(high))
    )
    return _("needs {face} or more on the {dice}").format(face=face, dice=dice_in_words(pool))


def tm_plot(hands: Sequence[Hand], marks: Marks) -> table.Plot:
    first = min(bonus for _pool, bonus in hands) + 1
    chances = (rules.chance_of_all(hands, {first + more: Fraction(1)}) for more in range(rules.D20 + 1))
    marked = min(marks) if len(marks) == 1 else None
    return table.Plot(_("chance at each TM"), first, tuple(map(float, chances)), marked, of_targets=True)


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold()))


def kept_options(state: State, skills: Iterable[str] = ()) -> list[table.Option]:
    """Returns the newest kept TM of each name. One that shares a word with a skill is known only whole."""
    kept, taken, last = state.all(KeptTm), _words(" ".join(skills)), NC_("typed", "last, last tm")
    return [
        table.Option(
            one.id,
            one.name,
            last * (one is kept[-1]),
            on_sheet=not taken & _words(one.name),
            also={"tm": one.dice},
        )
        for one in {one.name.casefold(): one for one in kept}.values()
    ]


class TargetRoll(EffortRoll[A]):
    """A check or a save. Its TM can stay secret while the verdict is public."""

    usual = True

    def controls(self, state: State, choices: A) -> Sequence[table.Control]:
        words, kept = NC_("typed", "tm"), _("Kept TM")
        skills = (name for one in table.people_of(state, choices.people) for name in sheet.skills(one))
        return (
            table.Typed("tm", _("TM"), words, takes="target", dice=True, also={"kept": ""}, lasts="person"),
            table.Pick("kept", kept, options=kept_options(state, skills), lasts="person"),
            table.Pick(
                "kept",
                kept,
                NC_("typed", "kept"),
                options=kept_options(state),
                lasts="person",
                corrects=False,
            ),
            table.Switch(
                "hidden",
                _("Secret TM"),
                NC_("typed", "hidden, hidden tm"),
                hides=True,
                lasts="person",
                tip=_("Keeps the TM secret even in a public roll."),
            ),
            table.Switch(
                "plain", _("Pass or fail"), NC_("typed", "plain"), off_words=NC_("typed", "timed, graded")
            ),
        )

    def settled(self, state: State, choices: A) -> A:
        return choices.but(tm=kept.dice) if (kept := state.find(KeptTm, choices.kept)) else choices

    def for_later(self, state: State, choices: A) -> A:
        """Returns the choices with a kept TM's dice, which stand in for it should it be forgotten."""
        if kept := state.find(KeptTm, choices.kept):
            return choices.but(tm=kept.dice, hidden=True)
        read_tm(choices.tm)
        return choices

    def why_not(self, state: State, choices: A) -> str:
        try:
            read_tm(choices.tm)
        except table.Refusal as refusal:
            return str(refusal)
        return "" if all(side.who for side in choices.sides) else _("Say who rolls.")

    def table_basis(self, state: State, choices: A) -> table.Basis:
        house, kept = super().table_basis(state, choices), state.find(KeptTm, choices.kept)
        return house.but(numbers=house.numbers | {f"tm:{kept.id}": kept.value}) if kept else house

    def asks(self, roll: Roll[A]) -> Sequence[table.Ask]:
        own = [table.Ask(TM, roll.choices.tm, label=_("TM's dice"))] if _known(roll) is None else []
        return (*super().asks(roll), *own)

    def most_open(self, state: State, roll: Roll[A]) -> table.Visibility:
        return super().most_open(state, roll.but(choices=roll.choices.but(hidden=False)))

    def allowed(self, state: State, roll: Roll[A]) -> tuple[table.Visibility, ...]:
        return super().allowed(state, roll.but(choices=roll.choices.but(hidden=False)))

    def begin(self, draft: Draft, roll: Roll[A], visibility: table.Visibility) -> Roll[A]:
        """Keeps a TM that has just been rolled."""
        if _known(roll) is not None:
            return roll
        choices = roll.choices
        name = choices.description or choices.sides[0].skill or choices.tm
        kept = draft.put(KeptTm(id=draft.new_id(), name=name, dice=choices.tm, value=tm_of(roll)))
        return roll.with_word(KEPT_AS, kept.id)

    def corrected(self, draft: Draft, entry: Entry, roll: Roll[A], before: Roll[A]) -> Roll[A]:
        """Carries a corrected TM over to the one that was kept from this roll."""
        if not (id := roll.basis.word(KEPT_AS)):
            return TargetRoll.begin(self, draft, roll, entry.visibility)
        if (kept := draft.find(KeptTm, id)) and not roll.choices.kept:
            draft.put(kept.but(dice=roll.choices.tm if TM in roll.throws else kept.dice, value=tm_of(roll)))
        return roll


@table.action
def keep_tm(draft: Draft, name: str, dice: str, faces: str, rng: Random) -> Message:
    """Keeps a TM ahead of any roll. With no `faces` the app rolls."""
    if not name.strip():
        raise table.Refusal(_("Name what the TM belongs to."))
    value = throw(read_tm(dice), faces, rng).total
    draft.put(KeptTm(id=draft.new_id(), name=name.strip(), dice=dice, value=value))
    return KEPT(name=name.strip())


@table.action
def forget_tm(draft: Draft, id: str) -> Message:
    kept = draft.get(KeptTm, id)
    draft.remove(kept)
    return FORGOTTEN(name=kept.name)
