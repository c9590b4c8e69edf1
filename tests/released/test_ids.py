"""Campaigns and settings store ids, so none that has been released may go."""

import pytest
from PySide6.QtCore import QEvent

from tableside import systems
from tableside.table.core import messages
from tableside.table.dispatcher import record_types
from tableside.ui.gm.retired_ids import RETIRED
from tableside.ui.shell.app import App
from tests.released.samples import GAMES, listed, listed_for, load_every_module, open_sample


@pytest.fixture(scope="module")
def wordings():
    """Gives the wordings of every phrase that any module declares, by id."""
    load_every_module()
    return messages._WORDINGS


def test_no_phrase_id_has_gone(wordings):
    assert [id for id, *_arguments in listed("phrases") if id not in wordings] == []


def test_no_phrase_needs_an_argument_that_stored_messages_lack(wordings):
    for id, *arguments in listed("phrases"):
        needed = messages._PLACEHOLDER.findall(" ".join(wordings.get(id, ())))
        assert set(needed) <= set(arguments), id


def test_no_kind_of_record_has_gone_or_lost_a_version():
    now = {
        (game, each.KIND): each.VERSION
        for game in (*GAMES, systems.EMBEDDED)
        for each in record_types(systems.find(game))
    }
    released = listed("record-kinds")
    assert [(game, kind) for game, kind, version in released if now.get((game, kind), 0) < int(version)] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_window_opens_a_sample_and_no_command_id_has_gone(game, qapp, tmp_path):
    app = App()
    try:
        app.play(open_sample(game, tmp_path))
        qapp.processEvents()
        known = {command.id for command in app.window.desk.commands} | RETIRED.keys()
        assert listed_for(game, "commands") - known == set()
    finally:
        app.close()
        app.players.deleteLater()
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
