"""Rolls that are set up before play."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from msgspec import Meta, ValidationError, convert, json

from tableside.i18n import _
from tableside.table.core.log import Visibility
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.records import Record
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.rolls.choosing import cleared, with_people
from tableside.table.rolls.kind import RollKind, kind_of
from tableside.table.rolls.values import Choices

SAVED = Phrase("check_saved", "Check saved: {name}")
RENAMED = Phrase("saved_check_renamed", "Saved check {old} is now {name}")
DELETED = Phrase("saved_check_deleted", "Saved check deleted: {name}")

MOST_SAVED = 500
LONGEST_NAME = 100
LONGEST_DESCRIPTION = 1_000
_SET_UP_BYTES = 4_000


class SavedCheck(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "saved_check"
    NUMBERED: ClassVar[bool] = True
    MOST: ClassVar[int] = MOST_SAVED

    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    """For the GM alone."""
    form: Annotated[str, Meta(max_length=40)]
    """The id of its kind of roll."""
    set_up: dict[str, Any]
    """Its choices, which name nobody, and are checked again before each use."""
    description: Annotated[str, Meta(max_length=LONGEST_DESCRIPTION)] = ""
    visibility: Visibility | None = None
    """None for whatever is usual for the one who rolls."""

    def fault(self, state: State) -> str:
        return _("its set-up is too large") if len(json.encode(self.set_up)) > _SET_UP_BYTES else ""


RECORDS: tuple[type[Record], ...] = (SavedCheck,)


def by_name(state: State) -> list[SavedCheck]:
    return sorted(state.all(SavedCheck), key=lambda saved: saved.name.casefold())


def named(state: State, name: str) -> SavedCheck | None:
    wanted = " ".join(name.split()).casefold()
    return next((saved for saved in state.all(SavedCheck) if saved.name.casefold() == wanted), None)


def _clean_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(_("Type a name of at most {most} characters.").format(most=LONGEST_NAME))
    return name


def _for_anyone(state: State, choices: Choices) -> Choices:
    kind: RollKind[Choices] = kind_of(state, choices.kind)
    choices = cleared(state, kind.for_later(state, choices), lambda control: control.own)
    sides = choices.sides or kind.proposed(state, [""]).sides
    sides = tuple(side.but(who="") for side in (sides[:1] if kind.shape == "group" else sides))
    return choices.but(sides=sides, description="", visibility=None, link=None, prepared_as=None, owed="")


def choices_of(state: State, saved: SavedCheck, people: Sequence[str]) -> Choices:
    """Returns a saved check's choices for these people. Sides that are left over stay nobody's."""
    try:
        read = None if "sides" in saved.set_up else state.game.released_checks.get(saved.form)
        choices: Choices = (
            read(saved.set_up) if read else convert(saved.set_up, kind_of(state, saved.form).choices)
        )
        if not choices.sides or choices.people or choices.link or choices.kind != saved.form:
            raise ValidationError(_("this game has no such roll"))
    except (ValidationError, Refusal) as error:
        reason = _("The saved check “{name}” is damaged: {fault}")
        raise Refusal(reason.format(name=saved.name, fault=error)) from error
    sides = (*with_people(choices, people).sides, *choices.sides[len(people) :])
    return choices.but(sides=sides, description=saved.description, visibility=saved.visibility)


@action
def save_check(draft: Draft, name: str, choices: Choices) -> Message:
    """Saves a roll's choices for anyone to use, in place of any check of the same name."""
    kind, description = kind_of(draft, choices.kind), choices.description
    if not kind.saves:
        raise Refusal(_("This roll follows from what has just happened, so it cannot be saved."))
    name, former, written = _clean_name(name), named(draft, name), json.encode(_for_anyone(draft, choices))
    if not former and draft.count(SavedCheck) >= MOST_SAVED:
        raise Refusal(_("A campaign holds at most {most} saved checks.").format(most=MOST_SAVED))
    if len(description) > LONGEST_DESCRIPTION:
        reason = _("A saved check's description has at most {most} characters.")
        raise Refusal(reason.format(most=LONGEST_DESCRIPTION))
    if len(written) > _SET_UP_BYTES:
        raise Refusal(_("This check has too many skills or modifiers to be saved."))
    draft.put(
        SavedCheck(
            id=former.id if former else draft.new_id(),
            name=name,
            form=kind.id,
            set_up=json.decode(written),
            description=description,
            visibility=choices.visibility,
        )
    )
    return SAVED(name=name)


@action
def rename_check(draft: Draft, id: str, name: str) -> Message:
    saved, name = draft.get(SavedCheck, id), _clean_name(name)
    if named(draft, name) not in (None, saved):
        raise Refusal(_("Another saved check has that name."))
    draft.put(saved.but(name=name))
    return RENAMED(old=saved.name, name=name)


@action
def delete_check(draft: Draft, id: str) -> Message:
    saved = draft.get(SavedCheck, id)
    draft.remove(saved)
    return DELETED(name=saved.name)
