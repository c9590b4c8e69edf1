"""The words of three games that ship as files: their German, their hints and their pages in the manual."""

import re

import pytest

from tableside import i18n, systems
from tableside.paths import resource
from tableside.systems.from_file.examples import check_game
from tableside.systems.from_file.game import game_from
from tableside.table.dispatcher import demo_records
from tests.systems.shipped_play import demo
from tests.table.examples import in_memory

each_game = pytest.mark.parametrize("game_id", ["any", "fifth-edition", "percentile"])


@each_game
def test_the_examples_hold_and_every_word_has_its_german(game_id):
    game = systems.game(game_id)
    assert check_game(game) >= 3
    assert game.document.words - {"", *game.description.translations["de"]} == set()
    assert len([one for one in game.stock if {"attacks", "tactics"} <= one.sheet.keys()]) >= 8


@each_game
@pytest.mark.parametrize("language", ["en", "de"])
def test_the_line_of_each_hint_follows_it(game_id, language, monkeypatch):
    text = systems.game(game_id).text
    monkeypatch.setattr(i18n, "_language", language)
    game, changes = game_from(text), []
    play = in_memory(game, demo_records(game))
    play.table.listeners.append(changes.append)
    for hint in game.hints():
        changes.clear()
        play.say(hint.line)
        assert any(map(hint.is_followed, changes)), hint.line


@each_game
def test_every_line_on_the_page_is_taken(game_id):
    page = resource("docs", f"{game_id}.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*?) \|", page.partition("## Type it in the line")[2], re.MULTILINE)
    assert len(rows) >= 8
    for row in rows:
        assert demo(game_id).say(*re.findall("`(.*?)`", row))["did"]


def test_a_files_word_leaves_the_same_word_of_the_app_plain():
    i18n.wordings(i18n.Verbatim("A word of both"))
    assert type(i18n._("A word of both")) is str
