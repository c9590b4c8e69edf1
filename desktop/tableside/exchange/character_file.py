"""One character as a file, to take to another campaign. What is read is untrusted."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any, TypeVar

from msgspec import DecodeError, Meta, Struct, ValidationError, json, structs

from tableside import systems
from tableside.i18n import N_, _
from tableside.table.core.fields import Field, FieldError, Picture, Ratings, Rows, Scores
from tableside.table.core.state import Refusal, State
from tableside.table.people.prepared_rolls import ATTACKS, PreparedRoll, prepared_on
from tableside.table.people.sheets import IN_EVERY_GAME, PLAYER
from tableside.table.preparation.attacks import choices_for
from tableside.table.preparation.library import Character

SUFFIX = ".tableside-character"
FORMAT, VERSION = "tableside-character", 2
MOST_MEGABYTES = 8

_PICTURE_SIGNATURES = (b"\x89PNG", b"\xff\xd8")
_Name = Annotated[str, Meta(max_length=5000)]
_Shape = TypeVar("_Shape")

_NOT_ONE = N_("“{file}” is not a Tableside character. Choose a file that was saved as one.")
_DAMAGED = N_("“{file}” is damaged: {fault}. Save it again from the campaign that it came from.")
_OTHER_VERSION = N_(
    "“{file}” does not fit this campaign’s version of the game: {fault}. "
    "Give both campaigns the same game file and the same resistances."
)
_TOO_LARGE = N_("“{file}” is too large: a character file holds at most {most} MB.")


class CharacterFileError(ValueError):
    """The refusal of a character file. Its text is translated, and says what to do."""


class _Heading(Struct):
    """What every version begins with."""

    format: object = None
    version: object = None


class CharacterFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: str
    version: Annotated[int, Meta(ge=1)]
    game: str
    name: _Name
    hero: bool = False
    real_dice: bool = False
    alias: _Name = ""
    counters: dict[str, int] = {}
    sheet: dict[str, Any]
    portrait: bytes = b""

    def character(self, state: State, add_image: Callable[[bytes], str]) -> Character:
        sheet, key = dict(self.sheet), _portrait_key(state)
        if key and self.portrait:
            sheet[key] = add_image(self.portrait)
        name, alias = (" ".join(text.split()) for text in (self.name, self.alias))
        return Character(name=name, alias=alias, counters=self.counters, sheet=sheet)


def write_character(
    path: Path,
    state: State,
    character: Character,
    image: Callable[[str], bytes | None],
    *,
    hero: bool = False,
    real_dice: bool = False,
) -> None:
    fields, portrait, sheet = _fields(state), _portrait_key(state), dict(character.sheet)
    if ATTACKS.key in sheet:
        # An update of the game can leave an attack without its roll, for which the file would be refused.
        sheet[ATTACKS.key] = ATTACKS.check([one for one in prepared_on(sheet) if not _fault_of(state, one)])
    contents = CharacterFile(
        format=FORMAT,
        version=VERSION,
        game=state.game.id,
        name=character.name,
        hero=hero,
        real_dice=real_dice,
        alias=character.alias,
        counters=character.counters,
        sheet={key: value for key, value in sheet.items() if key in fields and key != portrait},
        portrait=image(character.sheet.get(portrait, "")) or b"",
    )
    data = json.format(json.encode(contents), indent=2) + b"\n"
    if len(data) > MOST_MEGABYTES * 10**6:
        raise _refusal(_TOO_LARGE, path, most=MOST_MEGABYTES)
    try:
        path.write_bytes(data)
    except OSError as error:
        raise _refusal(N_("“{file}” cannot be written: {reason}."), path, reason=error.strerror) from error


def read_character(path: Path, state: State) -> CharacterFile:
    text = _text(path)
    heading = _decoded(path, text, _Heading)
    if heading.format != FORMAT:
        raise _refusal(_NOT_ONE, path)
    if isinstance(heading.version, int) and heading.version > VERSION:
        raise _refusal(N_("“{file}” was saved by a newer version. Update Tableside to open it."), path)
    contents = _decoded(path, text, CharacterFile)
    if contents.game != state.game.id:
        wording = N_("“{file}” is a character for {game}. Open it in a campaign of that game.")
        title = systems.game(contents.game).title if contents.game in systems.ids() else ""
        raise _refusal(wording, path, game=_(title) if title else f"“{contents.game[:40]}”")
    try:
        _check(state, contents)
    except FieldError as error:
        wording = _OTHER_VERSION if state.game.stored_as == systems.EMBEDDED else _DAMAGED
        raise _refusal(wording, path, fault=error.message.rstrip(".")) from error
    # A picture's name means nothing in another campaign.
    portrait = _portrait_key(state)
    sheet = {key: value for key, value in contents.sheet.items() if key != portrait}
    return structs.replace(contents, sheet=sheet)


def unused_scores(state: State, contents: CharacterFile) -> Iterator[str]:
    """Yields the attributes that this campaign's house rules lack. They are kept, but nothing rolls them."""
    for key, field in _fields(state).items():
        if isinstance(field, Scores):
            yield from (id for id in contents.sheet.get(key, ()) if id not in field.names)


def _text(path: Path) -> str:
    most = MOST_MEGABYTES * 10**6
    try:
        # Opening a pipe would wait for ever.
        if path.exists() and not path.is_file():
            raise _refusal(_NOT_ONE, path)
        with path.open("rb") as file:
            data = file.read(most + 1)
        if len(data) > most:
            raise _refusal(_TOO_LARGE, path, most=MOST_MEGABYTES)
        return data.decode("utf-8-sig")
    except OSError as error:
        raise _refusal(N_("“{file}” cannot be opened: {reason}."), path, reason=error.strerror) from error
    except UnicodeDecodeError as error:
        wording = N_("“{file}” is not UTF-8 text. Choose a character file, or save this one as UTF-8.")
        raise _refusal(wording, path) from error


def _decoded(path: Path, text: str, shape: type[_Shape]) -> _Shape:
    try:
        return json.decode(text, type=shape)
    except (DecodeError, ValidationError, RecursionError) as error:
        raise _refusal(_DAMAGED if FORMAT in text else _NOT_ONE, path, fault=str(error)[:200]) from error


def _check(state: State, contents: CharacterFile) -> None:
    if not contents.name.strip():
        raise FieldError(_("it has no name"))
    if contents.portrait and not contents.portrait.startswith(_PICTURE_SIGNATURES):
        raise FieldError(_("its portrait is neither PNG nor JPEG"))
    Ratings("counters", N_("Counters"), low=-(10**9), high=10**9).check_stored(contents.counters)
    fields = _fields(state)
    unknown = contents.sheet.keys() - fields.keys()
    for key, field in fields.items():
        if key in contents.sheet:
            field.check_stored(contents.sheet[key])
        if isinstance(field, Rows):
            used = {column for row in contents.sheet.get(key, ()) for column in row}
            unknown |= used - {column.key for column in field.columns}
    for roll in prepared_on(contents.sheet):
        if fault := _fault_of(state, roll):
            raise FieldError(fault)
    if unknown:
        raise FieldError(_("this game's sheet has no field “{name}”").format(name=min(unknown)[:40]))


def _fault_of(state: State, roll: PreparedRoll) -> str:
    try:
        choices_for(state, roll, "")
    except Refusal as refusal:
        return str(refusal)
    return ""


def _fields(state: State) -> dict[str, Field]:
    shown = (field for section in state.game.sheet(state) for field in section.fields)
    shared = (PLAYER, *IN_EVERY_GAME)
    return {field.key: field for field in (*shown, *state.game.unlisted_fields, *shared)}


def _portrait_key(state: State) -> str:
    return next((key for key, field in _fields(state).items() if isinstance(field, Picture)), "")


def _refusal(wording: str, path: Path, **details: object) -> CharacterFileError:
    return CharacterFileError(_(wording).format(file=path.name, **details))
