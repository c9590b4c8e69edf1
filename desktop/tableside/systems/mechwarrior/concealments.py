"""Keeps the margin of whoever hides something, for observers who roll later."""

from tableside.systems.mechwarrior.records import MOST_LATE_ROLLS, Concealment, Late
from tableside.table import for_games as table
from tableside.table.for_games import Draft, Entry, Message, Phrase, State, Text

HIDES = Phrase("mw.hides", "{who}: {what}")


def latest_first(state: State) -> list[Concealment]:
    return sorted(state.all(Concealment), key=lambda one: -int(one.id))


def name_of(one: Concealment) -> Message:
    return HIDES(who=one.actor, what=one.what)


def basis_of(one: Concealment) -> table.Basis:
    """Returns what a late roll takes from it. A failure has the margin -1 there."""
    margin = -1 if one.margin is None else one.margin
    return table.Basis(numbers={f"margin:{one.id}": margin}, words={f"name:{one.id}": name_of(one)})


def keep(draft: Draft, entry: Entry, actor: Message, skill: Text, margin: int | None, is_new: bool) -> None:
    """Keeps the margin of a roll. After a correction, the rolls that were made against it follow."""
    before = draft.find(Concealment, entry.id)
    if not (before or is_new):
        return
    if before is None:
        draft.remove(*latest_first(draft)[Concealment.MOST - 1 :])
    kept = draft.put(
        Concealment(
            id=entry.id,
            actor=actor,
            what=entry.result.description or skill,
            margin=margin,
            observed_in=before.observed_in if before else (),
        )
    )
    for later in map(draft.entry, kept.observed_in if kept != before else ()):
        roll = table.correctable_roll(draft, later) if later else None
        if later and roll and isinstance(roll.choices, Late) and roll.choices.against == kept.id:
            table.amend(draft, later, roll.but(basis=roll.basis.keeping(basis_of(kept))))


def follow_text(draft: Draft, entry: Entry) -> None:
    """Makes the corrected description of a roll the name of what it hides."""
    if (one := draft.find(Concealment, entry.id)) and entry.result.description:
        draft.put(one.but(what=entry.result.description))


def note_observer(draft: Draft, id: str, entry: Entry) -> None:
    if (one := draft.find(Concealment, id)) and entry.id not in one.observed_in:
        draft.put(one.but(observed_in=(*one.observed_in, entry.id)[-MOST_LATE_ROLLS:]))
