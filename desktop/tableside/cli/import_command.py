"""tableside import."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tableside import systems
from tableside.cli import roster_options
from tableside.cli.console import Refusal, complain
from tableside.dice.errors import one_line
from tableside.exchange.roster.columns import Columns
from tableside.exchange.roster.grid import Grid, RosterError
from tableside.exchange.roster.guessing import Meanings, header_guess
from tableside.exchange.roster.layout import filled_grids, find_headers, layout_of
from tableside.exchange.roster.reading import Reader
from tableside.exchange.roster.sources import file_grids
from tableside.exchange.roster.text_encodings import encoding_notice
from tableside.exchange.roster.values import rated
from tableside.i18n import _
from tableside.table.core import state as actions
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Rows, Scores
from tableside.table.core.game import Game
from tableside.table.core.messages import say
from tableside.table.core.state import State
from tableside.table.core.story_fields import NOTES
from tableside.table.people.sheets import player_of
from tableside.table.preparation.importing import (
    Character,
    Destination,
    Entries,
    Sheets,
    counterparts,
    import_roster,
    is_hero,
    lack_of_room,
    lack_of_room_in_library,
)

if TYPE_CHECKING:
    from tableside.storage import CampaignFile


def run(parser: ArgumentParser, arguments: list[str]) -> str:
    parser.add_argument("file", type=Path, metavar="FILE", help=_("a CSV, TSV, Markdown, xlsx or ods file"))
    games = _("a game file, or one of: {games}").format(games=", ".join(systems.ids()))
    parser.add_argument("--system", required=True, metavar="GAME", help=games)
    parser.add_argument("--sheet", metavar="NAME", help=_("the sheet of a workbook to read"))
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
    parser.add_argument(
        "--into", type=Path, metavar="CAMPAIGN", help=_("import into this campaign, creating it if need be")
    )
    parser.add_argument(
        "--foes-to",
        choices=("both", "library", "table"),
        default="both",
        help=_("where non-player characters go"),
    )
    roster_options.add_options(parser)
    options = parser.parse_args(arguments)
    outcome = []
    if options.into is None:
        state = State(_game(options.system))
        characters = _read(options, state)
    else:
        state, characters = _import(options)
        updated = _updated(state, characters, options.foes_to)
        wording = _("{campaign}: {added} added, {updated} updated.")
        outcome = [wording.format(campaign=options.into, added=len(characters) - updated, updated=updated)]
    sheets = Sheets(state)
    described = [_described(state, sheets, character) for character in characters]
    if options.json:
        return json.dumps(described, indent=1)
    return "\n".join([*map(partial(_line, state), characters, described), *outcome])


def _game(id_or_path: str) -> Game:
    try:
        return systems.named(id_or_path)
    except ValueError as error:  # GameFileError, which a built-in game must not have to import.
        raise Refusal(_("{name}: {problem}").format(name=f"--system {id_or_path}", problem=error)) from error


def _check_game(options: Namespace, own: Game) -> None:
    """Refuses a campaign of another game. One of the same id reads the roster by its own version."""
    if options.system == own.id:
        return
    given = _game(options.system)
    if given.id != own.id:
        wording = _("{campaign} is a campaign of {game}. Give that after --system.")
        raise Refusal(wording.format(campaign=options.into, game=own.id))
    if given.first_records() != own.first_records():
        wording = _("{campaign} holds another version of this game, by which the roster was read.")
        complain(wording.format(campaign=options.into))


def _updated(state: State, characters: list[Character], foes: Destination) -> int:
    """Counts the characters who are there already, in the place that they go to."""
    entries = Entries(state)
    return sum(
        bool(entries.named_like(one) if foes == "library" and not is_hero(one, before) else before)
        for one, before in zip(characters, counterparts(state, characters), strict=True)
    )


def _read(options: Namespace, state: State) -> list[Character]:
    columns, encoding = Columns(state), ""
    try:
        grids = file_grids(options.file, columns, options.encoding)
        encoding = grids[0].encoding if grids else ""
        return _characters(options, _chosen(filled_grids(grids, columns), columns, options.sheet), columns)
    except RosterError as error:
        refusal = _("{name}: {problem}").format(name=options.file, problem=error)
        raise Refusal(f"{refusal} {_on_encoding(error.encoding or encoding)}".strip()) from error


def _on_encoding(encoding: str) -> str:
    advice = _("If letters look wrong, give another encoding after --encoding, such as cp1250 or cp1251.")
    return f"{notice} {advice}" if (notice := encoding_notice(encoding)) else ""


def _characters(options: Namespace, grid: Grid, columns: Columns) -> list[Character]:
    """Reads a grid as the options say, and tells standard error every guess and problem."""
    headers = roster_options.chosen_headers(options, grid)
    layout = layout_of(grid, columns, headers)
    meanings = Meanings(layout, columns)
    roster_options.choose_meanings(options, meanings, layout, columns)
    reader = Reader(layout, columns, meanings.of_places)
    if refusal := reader.refusal():
        advice = (
            "" if "name" in meanings.of_places else _("Say which holds the names, as in --column A=Name.")
        )
        raise RosterError(f"{refusal} {advice}".strip())
    lines = list(reader.lines())
    roster_options.choose_heroes(options, lines)
    if not headers and (guess := header_guess(layout)):
        complain(guess + " " + _("To change that, give --header-row."))
    if guess := meanings.guesses():
        complain(guess + " " + _("To change that, give --column."))
    for problem in reader.problems(lines):
        complain(str(problem))
    if not (characters := [line.character for line in lines if line.character]):
        raise RosterError(_("Nobody in it can be imported."))
    if not options.encoding and (notice := _on_encoding(grid.encoding)):
        complain(notice)
    # The JSON says of each whether they are a hero; the lines do not.
    if not (options.json or options.heroes or options.hero or reader.tells_heroes()):
        complain(_("No column says who is a hero. Name each after --hero, or give --heroes all."))
    return characters


def _chosen(grids: list[Grid], columns: Columns, name: str | None) -> Grid:
    if name is not None:
        if named := [grid for grid in grids if grid.name.casefold() == name.casefold()]:
            return named[0]
        raise RosterError(_("It has no sheet “{sheet}” with anything on it.").format(sheet=name))
    for other in grids[1:]:
        if find_headers(other.rows, columns).known:
            wording = _("Sheet “{read}” was read. For “{other}”, give its name after --sheet.")
            complain(wording.format(read=grids[0].name, other=other.name))
    return grids[0]


def _import(options: Namespace) -> tuple[State, list[Character]]:
    """Imports the roster, and returns the campaign as it was before and the characters.

    A new campaign is not made until there is something to put in it.
    """
    from tableside.storage import CampaignError, CampaignFile
    from tableside.storage.store import is_present

    try:
        if is_present(options.into) and options.into.stat().st_size:
            with CampaignFile.open(options.into, systems.find) as campaign:
                _check_game(options, campaign.game)
                state = State(campaign.game, campaign.records())
                return state, _save(campaign, _read(options, state), options.foes_to)
        blank = State(_game(options.system))
        characters = _read(options, blank)
        seated = [one for one in characters if options.foes_to != "library" or is_hero(one, None)]
        kept = {one.name.casefold() for one in characters if not is_hero(one, None)}
        if refusal := lack_of_room(blank, len(seated)) or lack_of_room_in_library(len(kept)):
            raise Refusal(refusal)
        with CampaignFile.create(options.into, blank.game) as campaign:
            return blank, _save(campaign, characters, options.foes_to)
    except (CampaignError, actions.Refusal, OSError) as error:
        raise Refusal(str(error)) from error


def _save(campaign: CampaignFile, characters: list[Character], foes: Destination) -> list[Character]:
    from tableside.storage import errors
    from tableside.table.dispatcher import Table

    if campaign.is_read_only:
        raise errors.refusal(errors.NOT_WRITABLE, campaign.path)
    if campaign.notice:
        complain(campaign.notice)
    Table(campaign.game, campaign).do(import_roster, characters, foes=foes)
    if campaign.trouble:
        raise Refusal(campaign.trouble)
    return characters


def _described(state: State, sheets: Sheets, character: Character) -> dict[str, Any]:
    game, combatant = state.game, sheets.newcomer(character)
    maximums = [(track, game.maximum(state, combatant, track.id)) for track in game.tracks]
    return {
        "name": combatant.name,
        "player": player_of(combatant) or None,
        "attributes": _attributes(state, sheets, combatant),
        "skills": _skills(sheets, combatant),
        "resistances": {
            track.id: {"current": track.reading(most - character.lost.get(track.id, 0), most), "max": most}
            for track, most in maximums
        },
        "player_character": combatant.hero,
        "alias": combatant.alias or None,
        "notes": combatant.sheet.get(NOTES.key, ""),
    }


def _attributes(state: State, sheets: Sheets, combatant: Combatant) -> dict[str, int]:
    """Returns the sheet's first set of scores.

    Keys stay English, except those that a house rule has named.
    """
    field = next((field for field in sheets.fields.values() if isinstance(field, Scores)), None)
    if field is None:
        return {}
    scores = field.check(state.game.sheet_values(state, combatant).get(field.key, {}))
    return {id.capitalize() if id.isalpha() else field.names[id]: score for id, score in scores.items()}


def _skills(sheets: Sheets, combatant: Combatant) -> dict[str, int]:
    """Returns the sheet's skills, or else its first list of names with numbers."""
    lists = [field for field in sheets.fields.values() if rated(field)]
    field = min(lists, key=lambda field: field.key != "skills", default=None)
    if isinstance(field, Rows):
        name, number = (column.key for column in field.columns[:2])
        return {row[name]: row[number] for row in combatant.sheet.get(field.key, ())}
    return dict(combatant.sheet.get(field.key, {})) if field else {}


def _line(state: State, character: Character, described: dict[str, Any]) -> str:
    name = f"{character.label} ({described['player']})" if described["player"] else character.label
    labels = {id.capitalize(): say(label) for id, label in state.game.attributes(state).items()}
    attributes = {labels.get(key, key): score for key, score in described["attributes"].items()}
    resistances = {
        say(track.label): "{current}/{max}".format(**described["resistances"][track.id])
        for track in state.game.tracks
    }
    groups = (attributes, resistances, described["skills"])
    listed = (", ".join(f"{key} {value}" for key, value in group.items()) for group in groups if group)
    return one_line(f"{name}: {'; '.join(listed)}")
