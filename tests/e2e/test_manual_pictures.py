"""The manual's pictures, and the roll that each game's page begins with."""

import re

import pytest

import manual
import manual_pictures
import manual_steps
from tableside.table.core.messages import say
from tableside.ui.base import campaigns
from tableside.ui.gm.check.result_card import in_words
from tableside.ui.manual import book
from tests.games import EVERY_GAME


def test_every_picture_has_a_scene_and_a_page_and_all_fit_the_installers():
    files = {path.stem: path.stat().st_size for path in manual.PICTURES.glob("*.png")}
    shown = re.findall(r"!\[.+\]\(pictures/(.+)\.png\)", "".join(map(book.source, book.pages())))
    assert set(files) == set(shown) == {name for name, _game, _scene in manual_pictures.scenes()}
    assert sum(files.values()) < 900_000


@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_games_page_begins_with_a_roll_that_its_demo_plays_as_told(start, game):
    gm, page = start(campaigns.demo(game)), manual_steps.opening(game)
    steps, outcome, _by_line = re.split(r"!\[.+\)", page)
    button = manual_steps.set_up(gm, game)
    assert re.findall(r"\d+%", steps) == [gm.window.check.editor.odds.chance.text()]
    manual_steps.click(gm, button)
    clicked = gm.latest()
    (roll,) = clicked.result.rolls
    assert re.search(r"\*\*(.+?)\*\*", outcome)[1].lower() == say(roll.verdict).lower()
    assert str(roll.total) in re.findall(r"\d+", outcome)

    gm.app.play(campaigns.demo(game))
    gm.sit_down()
    gm.line(re.search(r"\(lines.md\) is `(.+?)`", page)[1])
    assert in_words(gm.latest()) == in_words(clicked)
