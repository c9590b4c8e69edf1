"""The quick look at the log's stored text never hides a word that the log has."""

import pytest

from tableside import i18n
from tableside.table.core.messages import say
from tableside.table.dispatcher import Table
from tableside.table.stage.story_words import VERDICTS
from tableside.ui.gm.log import stretch
from tableside.ui.gm.log.stretch import Sieve, Stretch
from tableside.ui.gm.log.traces import Traces
from tests.fuzz.campaigns import open_file, played
from tests.games import WITH_ONE_FILE
from tests.systems.shipped_play import demo


@pytest.fixture(params=["en", "de"])
def language(request):
    i18n.speak(request.param)
    yield request.param
    i18n.speak("en")


def listed(table, *words):
    log = Stretch(table, Sieve(words=words))
    while not log.at_end:
        log.read(150)
    return log.listed


def words_of(table):
    texts = (one.text() for exchange in listed(table).values() for one in exchange.worded.values())
    return set(" ".join(texts).casefold().split())


def has_trace(log, word):
    traces = Traces(log, [word])
    while not (traces.all_found() or traces.at_end):
        pass
    return not traces.at_end


@pytest.fixture(scope="module", params=WITH_ONE_FILE)
def campaign_path(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("log")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLESIDE_HOME", str(folder))
        return played(folder / "played.tableside", request.param, seed=1, steps=25)


def test_every_word_of_a_played_log_has_left_a_trace(campaign_path, language):
    with open_file(campaign_path) as campaign:
        words = words_of(Table(campaign.game, campaign))
        assert len(words) > 100
        assert {word for word in words if not has_trace(campaign, word)} == set()


def test_the_verdicts_that_a_story_adds_are_always_looked_for(language):
    words = " ".join(say(one()) for one in VERDICTS).casefold().split()
    assert Traces(demo("any").table.ledger, words).all_found()


def test_dice_are_found_as_the_language_writes_them(language):
    play = demo("any")
    play.say("4dFkh2")
    assert listed(play.table, {"en": "4dfkh2", "de": "4wfkh2"}[language])


def test_letters_are_found_in_any_case():
    play = demo("any")
    play.say("scene: ÜBER die Straße")
    assert len(listed(play.table, "über", "strasse")) == 1


def test_no_entry_is_worded_for_a_word_that_is_not_there(campaign_path, monkeypatch):
    with open_file(campaign_path) as campaign:
        table = Table(campaign.game, campaign)
        there = max(words_of(table), key=len)
        monkeypatch.setattr(stretch, "whole", lambda *_: pytest.fail("an entry was worded"))
        assert listed(table, there, "wyvern") == {}
