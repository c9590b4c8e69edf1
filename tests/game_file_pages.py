"""Reads the game files and the played lines out of the manual's pages."""

import re

from tableside.systems.from_file.game import game_from
from tableside.table.dispatcher import demo_records
from tableside.ui.manual import book
from tests.table.examples import in_memory


def chapters(page):
    """Returns the text under each heading of a page."""
    _top, *parts = re.split(r"^#{2,3} (.+)$", book.source(page), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def tutorial_steps():
    """Returns the reader's file after each step. A piece replaces the part that has its heading."""
    parts, steps = {}, {}
    for title, text in chapters("own-game").items():
        if title[0].isdigit():
            for part in re.split(r"^(?=\[)", "".join(blocks(text, "toml")), flags=re.MULTILINE):
                if part:
                    parts[part if part.startswith("[[") else part.partition("\n")[0]] = part.strip()
            steps[title] = "\n\n".join(parts.values()) + "\n"
    return steps


def recipes():
    """Returns each recipe as a whole file."""
    found = {title: "".join(blocks(text, "toml")) for title, text in chapters("game-recipes").items()}
    return {title: f'format = 1\nname = "Recipe"\n{text}' for title, text in found.items()}


def played(text, shown):
    """Plays the lines after ">" in a file's demo, and returns them with the answers, as a page has them."""
    game = game_from(text)
    play = in_memory(game, demo_records(game))
    lines = re.findall(r"^> (.+)$", shown, re.MULTILINE)
    return "".join(f"> {line}\n{play.say(line)['did']}\n" for line in lines)
