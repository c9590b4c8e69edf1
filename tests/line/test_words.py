"""The words of the line, as every game declares them."""

import re
from collections import defaultdict

import pytest

from tableside import i18n, systems
from tableside.paths import resource
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import State
from tableside.table.dispatcher import demo_records
from tableside.table.line.reading import commands
from tableside.table.line.scanning import control_terms
from tableside.table.line.tokens import words_in
from tableside.table.line.vocabulary import phrases
from tableside.table.rolls.controls import Number, People, Person, Pick, Typed

each_game = pytest.mark.parametrize("game_id", systems.GAME_IDS)


def demo(game_id):
    return State(systems.game(game_id), demo_records(systems.game(game_id)))


def controls_by_kind(state):
    hero = next(one for one in state.all(Combatant) if one.hero)
    for kind in state.game.rolls:
        choices = kind.proposed(state, [hero.id])
        yield kind, (*kind.controls(state, choices), *kind.side_controls(state, choices, [hero]))


@each_game
def test_the_manual_shows_every_command_and_every_word_of_a_roll(game_id):
    state = demo(game_id)
    pages = "".join(resource("docs", f"{page}.md").read_text(encoding="utf-8") for page in ("lines", game_id))
    shown = f" {' | '.join(' '.join(words_in(each)) for each in re.findall('`([^`]+)`', pages))} "
    listed = [words for words, _reader in commands(state)]
    listed += [one.words for _kind, controls in controls_by_kind(state) for one in controls if one.words]
    assert [
        words
        for words in listed
        if not any(f" {' '.join(words_in(one))} " in shown for one in phrases(words))
    ] == []


@each_game
def test_every_choice_of_every_roll_can_be_typed(game_id):
    for kind, controls in controls_by_kind(demo(game_id)):
        for one in controls:
            by_form = isinstance(one, Person | People | Pick) or (
                isinstance(one, Number | Typed) and one.takes
            )
            assert one.words or by_form, (kind.id, one.key)


@each_game
@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_no_word_of_a_roll_has_two_meanings(game_id, language, monkeypatch):
    state = demo(game_id)
    monkeypatch.setattr(i18n, "_language", language)
    for kind, controls in controls_by_kind(state):
        meanings = defaultdict(set)
        for term in control_terms(controls):
            if not term.is_name:
                meanings[term.words].add((term.meaning.control.key, repr(term.meaning.value)))
        assert [words for words, each in meanings.items() if len(each) > 1] == [], kind.id
