"""tableside games."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tableside import systems
from tableside.cli.console import Refusal
from tableside.dice.errors import one_line
from tableside.i18n import _, ngettext
from tableside.systems.from_file.errors import GameFileError
from tableside.table.core.game import Game


def run(parser: ArgumentParser, arguments: list[str]) -> str:
    parser.add_argument(
        "--check", type=Path, metavar="FILE", help=_("check a game file and run its examples")
    )
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
    options = parser.parse_args(arguments)
    if options.check is not None:
        return _check(options.check, options.json)
    games = [_described(systems.game(id)) for id in systems.ids()]
    if options.json:
        return json.dumps(games, indent=1)
    width = max(len(one["id"]) for one in games)
    return "\n".join(f"{one['id']:<{width}}  {one['name']}" for one in games)


def _described(game: Game) -> dict[str, Any]:
    return {
        "id": game.id,
        "name": _(game.title),
        "summary": _(game.summary) if game.summary else "",
        "built_in": game.stored_as != systems.EMBEDDED,
    }


def _check(path: Path, as_json: bool) -> str:
    try:
        game = systems.load_file(path)
    except GameFileError as error:
        raise Refusal(_("{name}: {problem}").format(name=path, problem=error)) from error
    count = len(game.description.examples)
    if as_json:
        return json.dumps(_described(game) | {"examples": count}, indent=1)
    wording = ngettext(
        "{game} is in order, and {n} example holds.",
        "{game} is in order, and {n} examples hold.",
        count,
    )
    return one_line(
        (wording if count else _("{game} is in order. It has no examples.")).format(game=game.title, n=count)
    )
