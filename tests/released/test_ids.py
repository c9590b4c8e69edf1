"""Campaigns and settings store ids, so none that has been released may go."""

import pytest
from PySide6.QtCore import QEvent

from tableside import systems
from tableside.table.core import messages
from tableside.table.dispatcher import record_types
from tableside.ui.base import campaigns
from tableside.ui.gm.retired_ids import RETIRED
from tableside.ui.shell.app import App
from tests.games import EVERY_GAME
from tests.released.samples import GAMES, ever_listed, listed_for, load_every_module, open_sample


@pytest.fixture(scope="module")
def wordings():
    """Gives the wordings of every phrase that any module declares, by id."""
    load_every_module()
    return messages._WORDINGS


def test_no_phrase_id_has_gone(wordings):
    assert [id for id, *_arguments in ever_listed("phrases") if id not in wordings] == []


def test_no_phrase_needs_an_argument_that_stored_messages_lack(wordings):
    for id, *arguments in ever_listed("phrases"):
        needed = messages._PLACEHOLDER.findall(" ".join(wordings.get(id, ())))
        assert set(needed) <= set(arguments), id


def test_no_kind_of_record_has_gone_or_lost_a_version():
    now = {
        (game, each.KIND): each.VERSION
        for game in (*GAMES, systems.EMBEDDED)
        for each in record_types(systems.find(game))
    }
    released = ever_listed("record-kinds")
    assert [(game, kind) for game, kind, version in released if now.get((game, kind), 0) < int(version)] == []


def known(app):
    return {command.id for command in app.window.desk.commands} | RETIRED.keys()


@pytest.mark.parametrize("game", EVERY_GAME)
def test_the_window_opens_a_sample_and_no_command_id_has_gone(game, qapp, tmp_path):
    app = App()
    try:
        if game in GAMES:
            app.play(open_sample(game, tmp_path))
            qapp.processEvents()
            assert listed_for(game, "commands") - known(app) == set()
        app.play(campaigns.demo(game))
        assert {id for owner, id in ever_listed("commands") if owner == game} - known(app) == set()
    finally:
        app.close()
        app.players.deleteLater()
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
