"""The attacks and other rolls that a sheet holds by name, and the tactics. Look-alikes share both."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta, Struct, ValidationError, convert, json

from tableside.i18n import N_, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Field, FieldError, Words
from tableside.table.core.log import Visibility
from tableside.table.core.state import Draft, State

MOST_PREPARED = 30
LONGEST_NAME = 60
_SET_UP_BYTES = 4_000


class PreparedRoll(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    """The players read it in the result."""
    form: Annotated[str, Meta(max_length=40)]
    """The id of its kind of roll."""
    set_up: dict[str, Any]
    """Its choices, which name nobody, and are checked again before each use."""
    visibility: Visibility | None = None
    """None for whatever is usual for the one who rolls."""


@dataclass(frozen=True, kw_only=True)
class PreparedRolls(Field):
    """A list of prepared rolls, which `check` gives as a sheet stores it."""

    default: Sequence[PreparedRoll] = ()

    def check(self, value: object) -> list[dict[str, Any]]:
        if isinstance(value, list | tuple) and len(value) > MOST_PREPARED:
            raise FieldError(_("A sheet holds at most {most} attacks.").format(most=MOST_PREPARED))
        try:
            rolls = convert(value, list[PreparedRoll])
        except ValidationError as error:
            raise FieldError(str(error)[:200]) from error
        seen = set()
        for roll in rolls:
            if roll.name.casefold() in seen:
                raise FieldError(_("“{name}” is there twice.").format(name=roll.name))
            if len(json.encode(roll.set_up)) > _SET_UP_BYTES:
                raise FieldError(_("This check has too many skills or modifiers to be saved."))
            seen.add(roll.name.casefold())
        return json.decode(json.encode(rolls), type=list[dict[str, Any]])


ATTACKS = PreparedRolls("attacks", N_("Attacks"))
TACTICS = Words(
    "tactics",
    N_("Tactics"),
    lines=2,
    limit=500,
    tip=N_("How they fight. It stands on their card, and the players never see it."),
)
SHARED_FIELDS = (ATTACKS, TACTICS)


def prepared_on(sheet: Mapping[str, Any]) -> list[PreparedRoll]:
    return convert(sheet.get(ATTACKS.key, ()), list[PreparedRoll])


def prepared_named(sheet: Mapping[str, Any], name: str) -> PreparedRoll | None:
    wanted = " ".join(name.split()).casefold()
    return next((one for one in prepared_on(sheet) if one.name.casefold() == wanted), None)


def shared_part(sheet: Mapping[str, Any]) -> dict[str, Any]:
    """Returns what look-alikes share of a sheet."""
    return {field.key: sheet[field.key] for field in SHARED_FIELDS if field.key in sheet}


def namesakes(state: State, name: str) -> list[Combatant]:
    folded = name.casefold()
    return [one for one in state.all(Combatant) if one.name.casefold() == folded]


def share(draft: Draft, people: Iterable[Combatant], values: Mapping[str, Any]) -> None:
    """Writes these values into each one's sheet."""
    if values:
        draft.put_all([one.but(sheet=one.sheet | dict(values)) for one in people])


def join_look_alikes(draft: Draft, name: str, newcomer: str) -> None:
    """Gives everyone of a name the same attacks and tactics. What those who were there have goes first."""
    people, values = namesakes(draft, name), dict[str, Any]()
    for one in sorted(people, key=lambda one: (one.id != newcomer, -int(one.id))):
        values |= shared_part(one.sheet)
    share(draft, people, values)
