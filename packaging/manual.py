"""Write the manual's tables of shortcuts from the command table, and take its pictures afresh.

The pictures need the program pngquant.
"""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import recipe

DOCS = recipe.RESOURCES / "docs"
SHORTCUTS, PICTURES = DOCS / "shortcuts.md", DOCS / "pictures"
_TABLES_START = "## In every game\n"

Row = tuple[str, str, tuple[str, ...]]
"""Menu, title, keys and id."""


def _rows() -> list[Row]:
    """Returns the commands that have a key, in whichever game."""
    # The app settles its language as it is imported.
    from tableside import systems
    from tableside.ui.base import campaigns
    from tableside.ui.shell.app import App

    app, rows = App(), dict[str, Row]()
    for game in systems.GAME_IDS:
        app.play(campaigns.create(game, game))
        assert app.window is not None
        for menu, listed in app.window.desk.commands.by_menu().items():
            rows |= {one.id: (menu, one.title, one.keys) for one in listed if one.keys}
    app.close()
    app.players.deleteLater()
    return list(rows.values())


def _table(heading: str, rows: list[Row]) -> str:
    lines = (
        f"| {menu} | {title.removesuffix('…')} | {' or '.join(f'`{key}`' for key in keys)} |\n"
        for menu, title, keys in rows
    )
    return f"## {heading}\n\n| Menu | Command | Key |\n|---|---|---|\n" + "".join(lines)


def shortcuts_page() -> str:
    """Returns the page's own words, and then the table of keys."""
    words = SHORTCUTS.read_text(encoding="utf-8").partition(_TABLES_START)[0]
    return words + _table("In every game", _rows()).replace("`Return`", "`Enter`")


def _take_pictures(scratch: Path) -> None:
    import manual_pictures

    manual_pictures.take_all(scratch)
    # A palette makes them a third of the size, which the installers need.
    recipe.run(
        "pngquant", "--force", "--ext=.png", "--strip", "--speed=1", "--quality=0-95", *scratch.iterdir()
    )
    recipe.remove(PICTURES)
    shutil.copytree(scratch, PICTURES)


def main() -> None:
    with TemporaryDirectory() as scratch:
        os.environ.update(TABLESIDE_HOME=scratch, LANGUAGE="en", QT_QPA_PLATFORM="offscreen")
        from tableside.ui.shell.application import qt_application

        qt_application()
        SHORTCUTS.write_text(shortcuts_page(), encoding="utf-8", newline="\n")
        _take_pictures(recipe.fresh(Path(scratch, "pictures")))


if __name__ == "__main__":
    main()
