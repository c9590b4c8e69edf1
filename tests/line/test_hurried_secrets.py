"""Ways of saying "keep this from the players" that are not the manual's, and promises about secrecy."""

import pytest

from tableside import i18n
from tableside.table.core.state import Refusal
from tests.line.test_commands import demo
from tests.line.test_plain_words import seen


@pytest.mark.parametrize("words", ["gm only", "in secret"])
def test_a_newcomer_is_hidden_by_any_of_these(ferry, words):
    ferry.say("open combat", "fight")
    report = ferry.say(f"add Ghoul {words}")
    assert "Ghoul" in report["people"] and "Ghoul" not in report["players"]


@pytest.mark.parametrize("words", ["hexed gm only", "hexed in secret", "hexed in secret for 2 rounds"])
def test_a_condition_is_secret_by_any_of_these(ferry, words):
    report = ferry.say(f"pike is {words}")
    assert report["people"]["Pike"]["conditions"] == ["hexed"]
    assert "hexed" not in report["players"]


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("add Lurkerhidden", "add Lurker hidden"),
        ("pike is cursedsecret", "pike is cursed secret"),
        ("pike per: secret - is lied to", "pike per secret: is lied to"),
    ],
)
def test_a_word_that_has_slipped_out_of_place_is_asked_about(ferry, typed, mended):
    with pytest.raises(Refusal, match="anyway"):
        ferry.say(typed)
    assert [one.line for one in seen(ferry, typed).candidates] == [mended]


def test_a_secret_door_is_only_text(ferry):
    assert "secret door" in ferry.say("pike per: secret door in the hold")["players"]


def test_damage_is_called_secret_only_if_all_of_it_is(ferry):
    ferry.say("add Lurker hidden")
    lines = ("damage lurker 2", "damage lurker pike 2")
    assert [seen(ferry, line).reading.secrecy for line in lines] == ["in secret", ""]


def test_healing_that_would_miss_the_wound_is_asked_about():
    play = demo("enchanted-realms")
    play.say("damage sedge 4 mind")
    with pytest.raises(Refusal, match="Body is full already, and Mind is not"):
        play.say("heal sedge 2")
    assert play.say("heal sedge 2 mind")["people"]["Sedge"]["resistances"]["mind"] == 10


@pytest.mark.parametrize(
    ("game", "line", "advice"),
    [
        ("machines-and-sorcery", "note Oun is the traitor", "after a colon"),
        ("machines-and-sorcery", "orla is cursed: secret", "counts only before the colon"),
        ("machines-and-sorcery", "add hidden Ghost", "“hidden” goes after the name"),
        ("samsara", "checks bram 3", "checks Bram physical 0"),
        ("samsara", "heal bram 1", "checks Bram physical 0"),
    ],
)
def test_a_refusal_says_what_would_work(game, line, advice):
    assert advice in seen(demo(game), line).problem


@pytest.mark.parametrize("word", ["versteckt", "verdeckt", "nur sl"])
def test_german_has_several_words_for_hidden(ferry, word):
    ferry.say("open combat", "fight")
    i18n.speak("de")
    try:
        report = ferry.say(f"neuer Ghul {word}")
        attack = ferry.say("pike greift tamsin an 9")
    finally:
        i18n.speak("en")
    assert "Ghul" in report["people"] and "Ghul" not in report["players"]
    assert "Pike greift Tamsin an" in attack["did"]
