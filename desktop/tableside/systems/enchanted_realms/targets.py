"""Target Marks: a number, or dice that are rolled once, in secret, and kept."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from msgspec import structs

from tableside.dice import DiceError, Expression, Throw, distribution, is_quick, parse, throw
from tableside.i18n import _
from tableside.key_names import keyed
from tableside.systems.enchanted_realms.records import KeptTm, Made, Target
from tableside.systems.enchanted_realms.rules import Marks
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.plans import Ask
from tableside.table.core.state import Draft, Refusal, State, action

KEPT = Phrase("er.tm_kept", "TM kept: {name}")
FORGOTTEN = Phrase("er.tm_forgotten", "TM forgotten: {name}")

HIGHEST = 99


def read_tm(typed: str) -> Expression:
    if not typed.strip():
        raise Refusal(keyed(_("Type the TM ({go_target}): a number, or dice such as 12+d4."), go_target="G"))
    try:
        dice = parse(typed)
    except DiceError as error:
        raise Refusal(_("TM: {problem}").format(problem=error.message)) from error
    if not is_quick(dice) or dice.low < -HIGHEST or dice.high > HIGHEST:
        raise Refusal(_("A TM must stay between −{most} and {most}.").format(most=HIGHEST))
    return dice


def marks_of(state: State, target: Target) -> Marks:
    kept = state.find(KeptTm, target.kept)
    return {kept.value: Fraction(1)} if kept else distribution(read_tm(target.typed))


def tm_asks(state: State, target: Target) -> tuple[Ask, ...]:
    """They come last, after everyone's own dice."""
    if state.find(KeptTm, target.kept) or not read_tm(target.typed).has_dice:
        return ()
    return (Ask(target.typed, label=_("TM's dice")),)


def is_secret(state: State, target: Target) -> bool:
    return bool(target.hidden or state.find(KeptTm, target.kept) or tm_asks(state, target))


def tm_of(state: State, target: Target, throws: Sequence[Throw]) -> int:
    return throws[-1].total if tm_asks(state, target) else next(iter(marks_of(state, target)))


def keep_rolled(draft: Draft, target: Target, made: Made, name: str) -> Made:
    if not tm_asks(draft, target):
        return made
    kept = draft.put(KeptTm(id=draft.new_id(), name=name or target.typed, dice=target.typed, value=made.tm))
    return structs.replace(made, kept=kept.id)


@action
def keep_tm(draft: Draft, name: str, dice: str, faces: str, rng: Random) -> Message:
    """Ahead of any roll. With no `faces` the app rolls."""
    if not name.strip():
        raise Refusal(_("Name what the TM belongs to."))
    value = throw(read_tm(dice), faces, rng).total
    draft.put(KeptTm(id=draft.new_id(), name=name.strip(), dice=dice, value=value))
    return KEPT(name=name.strip())


@action
def forget_tm(draft: Draft, id: str) -> Message:
    kept = draft.get(KeptTm, id)
    draft.remove(kept)
    return FORGOTTEN(name=kept.name)
