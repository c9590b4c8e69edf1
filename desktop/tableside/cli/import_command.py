"""tableside import."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tableside import systems
from tableside.cli.console import Refusal, complain
from tableside.dice.errors import one_line
from tableside.exchange.roster.columns import Columns
from tableside.exchange.roster.grid import Grid, RosterError
from tableside.exchange.roster.layout import filled_grids, find_headers, layout_of
from tableside.exchange.roster.reading import Reader
from tableside.exchange.roster.sources import file_grids
from tableside.exchange.roster.values import rated
from tableside.i18n import _
from tableside.table.core import state as actions
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Rows, Scores
from tableside.table.core.messages import say
from tableside.table.core.state import State
from tableside.table.core.story_fields import NOTES
from tableside.table.people.sheets import player_of
from tableside.table.preparation.importing import Character, Sheets, counterparts, import_roster, lack_of_room

if TYPE_CHECKING:
    from tableside.storage import CampaignFile


def run(parser: ArgumentParser, arguments: list[str]) -> str:
    parser.add_argument("file", type=Path, metavar="FILE", help=_("a CSV, TSV, xlsx or ods file"))
    games = ", ".join(systems.ids())
    parser.add_argument("--system", required=True, choices=systems.ids(), metavar="GAME", help=games)
    parser.add_argument("--sheet", metavar="NAME", help=_("the sheet of a workbook to read"))
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
    parser.add_argument(
        "--into", type=Path, metavar="CAMPAIGN", help=_("import into this campaign, creating it if need be")
    )
    options = parser.parse_args(arguments)
    state, outcome = State(systems.game(options.system)), []
    if options.into is None:
        characters = _read(options, state)
    else:
        state, characters = _import(options, state)
        updated = sum(map(bool, counterparts(state, characters)))
        wording = _("{campaign}: {added} added, {updated} updated.")
        outcome = [wording.format(campaign=options.into, added=len(characters) - updated, updated=updated)]
    sheets = Sheets(state)
    described = [_described(state, sheets, character) for character in characters]
    if options.json:
        return json.dumps(described, indent=1)
    return "\n".join([*map(partial(_line, state), characters, described), *outcome])


def _read(options: Namespace, state: State) -> list[Character]:
    columns = Columns(state)
    try:
        grid = _chosen(filled_grids(file_grids(options.file, columns), columns), columns, options.sheet)
        layout = layout_of(grid, columns)
        reader = Reader(layout, columns, columns.meanings(layout.headers))
        if refusal := reader.refusal():
            raise RosterError(refusal)
        lines = list(reader.lines())
        for problem in (*reader.header_problems(), *(problem for line in lines for problem in line.problems)):
            complain(str(problem))
        if characters := [line.character for line in lines if line.character]:
            return characters
        raise RosterError(_("Nobody in it can be imported."))
    except RosterError as error:
        raise Refusal(_("{name}: {problem}").format(name=options.file, problem=error)) from error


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


def _import(options: Namespace, blank: State) -> tuple[State, list[Character]]:
    """Imports the roster, and returns the campaign as it was before and the characters.

    A new campaign is not made until there is something to put in it.
    """
    from tableside.storage import CampaignError, CampaignFile
    from tableside.storage.store import is_present

    try:
        if is_present(options.into) and options.into.stat().st_size:
            with CampaignFile.open(options.into, systems.find) as campaign:
                if campaign.game.id != options.system:
                    wording = _("{campaign} is a campaign of {game}. Give that after --system.")
                    raise Refusal(wording.format(campaign=options.into, game=campaign.game.id))
                state = State(blank.game, campaign.records())
                return state, _save(campaign, _read(options, state))
        characters = _read(options, blank)
        if refusal := lack_of_room(blank, len(characters)):
            raise Refusal(refusal)
        with CampaignFile.create(options.into, systems.game(options.system)) as campaign:
            return blank, _save(campaign, characters)
    except (CampaignError, actions.Refusal, OSError) as error:
        raise Refusal(str(error)) from error


def _save(campaign: CampaignFile, characters: list[Character]) -> list[Character]:
    from tableside.storage import errors
    from tableside.table.dispatcher import Table

    if campaign.is_read_only:
        raise errors.refusal(errors.NOT_WRITABLE, campaign.path)
    if campaign.notice:
        complain(campaign.notice)
    Table(campaign.game, campaign).do(import_roster, characters)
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
    """Returns the sheet's first list of names with numbers."""
    field = next(filter(rated, sheets.fields.values()), None)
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
