"""The players' window follows the table, whatever becomes of the GM's docks."""

from tableside.table.stage.modes import set_mode
from tableside.table.stage.players_screen import player_view
from tableside.ui.base import campaigns
from tableside.ui.gm.screen.panel import PlayersPanel


def test_the_players_window_needs_no_dock(start, monkeypatch):
    monkeypatch.setattr(PlayersPanel, "refresh", lambda *_arguments: None)
    gm = start(campaigns.demo("machines-and-sorcery"))
    first = gm.view
    assert first.party and first == player_view(gm.state)
    gm.press("Space")
    assert first != gm.view == player_view(gm.state)
    gm.press("Ctrl+Z")
    assert gm.view == player_view(gm.state)


def test_it_follows_only_the_campaign_that_is_open(demo):
    earlier = demo.window.desk.table
    demo.app.play(campaigns.demo("samsara"))
    demo.sit_down()
    assert earlier.listeners == []
    assert demo.view == player_view(demo.state)
    demo.window.desk.do(set_mode, "curtain")
    assert demo.view.curtain
