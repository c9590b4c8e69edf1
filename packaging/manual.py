"""Write the manual's tables of shortcuts from the command table, and take its screenshots afresh."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import recipe

DOCS = recipe.RESOURCES / "docs"
SHORTCUTS = DOCS / "shortcuts.md"
_TABLES_START = "## In every game\n"

Row = tuple[str, str, tuple[str, ...], str]
"""Menu, title, keys and id."""


def _rows_by_game() -> dict[str, list[Row]]:
    # The app settles its language as it is imported.
    from tableside import systems
    from tableside.ui.base import campaigns
    from tableside.ui.shell.app import App

    app, games = App(), {}
    for game, title in systems.titles().items():
        app.play(campaigns.create(game, game))
        assert app.window is not None
        menus = app.window.desk.commands.by_menu().items()
        games[title] = [
            (menu, one.title, one.keys, one.id) for menu, listed in menus for one in listed if one.keys
        ]
    app.close()
    app.players.deleteLater()
    return games


def _table(heading: str, rows: list[Row]) -> str:
    lines = (
        f"| {menu} | {title.removesuffix('…')} | {' or '.join(f'`{key}`' for key in keys)} | {id} |\n"
        for menu, title, keys, id in rows
    )
    return f"## {heading}\n\n| Menu | Command | Key | Id |\n|---|---|---|---|\n" + "".join(lines)


def shortcuts_page() -> str:
    """The page's own words, then the tables."""
    games = _rows_by_game()
    shared = [row for row in next(iter(games.values())) if all(row in rows for rows in games.values())]
    own = (_table(title, [row for row in rows if row not in shared]) for title, rows in games.items())
    words = SHORTCUTS.read_text(encoding="utf-8").partition(_TABLES_START)[0]
    return words + "\n".join([_table("In every game", shared), *own]).replace("`Return`", "`Enter`")


def main() -> None:
    with TemporaryDirectory() as scratch:
        os.environ.update(TABLESIDE_HOME=scratch, LANGUAGE="en", QT_QPA_PLATFORM="offscreen")
        from tableside.ui.shell.application import qt_application

        qt_application()
        SHORTCUTS.write_text(shortcuts_page(), encoding="utf-8", newline="\n")
        subprocess.run([sys.executable, "-m", "tableside", "--self-test", scratch], check=True)
        for picture in ("gm.png", "player.png"):
            shutil.copyfile(Path(scratch, picture), DOCS / picture)


if __name__ == "__main__":
    main()
