"""The welcome, the hints of a demo, and the theme that follows the system."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QStyleHints
from PySide6.QtWidgets import QAbstractButton, QApplication

from tableside import systems
from tableside.ui.base import campaigns, theme
from tableside.ui.base.settings import Settings
from tableside.ui.gm.log.hints import HintCard
from tableside.ui.widgets.select import Select
from tableside.ui.widgets.style import dress

LEAD = "machines-and-sorcery"


def hints(gm):
    return gm.window.findChild(HintCard)


def test_one_click_starts_a_campaign_of_any_game_and_needs_no_name(start):
    for number, game in enumerate(systems.GAME_IDS[2:]):
        gm = start()
        gm.app.close()
        gm.app.start("No campaign was opened.")
        card = gm.app.welcome.cards[game]
        gm.settle()
        assert card.summary.text() == systems.game(game).summary
        gm.click_on("New campaign", card)
        assert (gm.state.game.id, gm.app.campaign.path.stem) == (
            game,
            ("My campaign", "My campaign 2")[number],
        )
        assert hints(gm) is None
        gm.app.close()


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_typing_what_each_hint_says_leads_through_the_demo(start, game):
    gm = start()
    gm.click_on("Try the demo", gm.app.welcome.cards[game])
    gm.sit_down()
    card = hints(gm)
    assert card.title.text().startswith("1 of") and card.height() < 120
    for _line in range(12):
        if card.line.isVisible():
            assert card.visibleRegion().boundingRect() == card.rect()
            gm.line(card.line.text())
    assert card.title.text() == "That is all you need"


CLICKS = {
    LEAD: "Climbing, Hard, Roll | tab attack, row Brass hound 1, Roll | Brass hound 1, Roll | Apply hit"
    " | Roll | tab check, Nothing, Roll | Undo",
    "mechwarrior": "Perception, Roll | row Sentry 1, tab opposed, Roll | React to the last, Ketta, Roll"
    " | tab check, Nothing, Roll | row Sentry 1, amount 4, Damage | Undo",
    "samsara": "Roll | row Bram, tab simple, row Rusted sluice, Roll | React to the last, Toll guards, Roll"
    " | row Tovin, tab simple, Nothing, Roll | Undo",
    "enchanted-realms": "Roll | Reveal, Reveal | row Torvane, tab competition, row Salt wight 1, Roll"
    " | React to the last, Sedge, Roll | row Salt wight 1, amount 4, Damage | Undo",
}
"""What each hint says to click, with a bar between hints."""


def click(gm, words):
    what, _space, which = words.partition(" ")
    if what in ("tab", "row"):
        (gm.tab if what == "tab" else gm.click_person)(which)
    elif what == "amount":
        gm.click_on("Amount of damage or healing")
        gm.type(which)
    elif words == "Nothing":
        gm.pick(next(one for one in gm.editor.findChildren(Select) if one.findText(words) >= 0), words)
        gm.take_the_keyboard()
    else:
        if words == "Roll":
            assert gm.editor.plan.chance not in (0, 1) and not gm.editor.warning.text()
        buttons = (QApplication.activePopupWidget() or gm.window).findChildren(QAbstractButton)
        named = [one for one in buttons if one.isVisible() and one.accessibleName().startswith(words)]
        gm.click(max(named, key=lambda one: one.property("kind") == "primary"))


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_clicking_what_each_hint_says_leads_through_the_demo(start, game):
    gm = start(campaigns.demo(game))
    card, clicks = hints(gm), CLICKS[game].split(" | ")
    for _try in range(10):
        for words in clicks[card.step].split(", ") if card.step < len(clicks) else ():
            click(gm, words)
    assert card.title.text() == "That is all you need"


def test_a_hint_waits_for_its_own_deed_and_hints_can_be_dismissed_for_good(demo, start):
    demo.line("2d6")
    assert hints(demo).title.text() == "1 of 7: Roll a check"
    demo.line("orla dex")
    demo.restart()
    assert hints(demo).title.text() == "2 of 7: Attack"
    demo.click_on("Skip", hints(demo))
    demo.click_on("Skip", hints(demo))
    assert hints(demo).title.text() == "6 of 7: Keep a secret"
    demo.click_on("Dismiss the hints")
    demo.app.play(campaigns.demo("samsara"))
    demo.sit_down()
    assert not hints(demo).isVisible()
    demo.command("demo_hints")
    assert hints(demo).isVisible() and hints(demo).step == 0


@pytest.fixture
def system_theme(qapp, monkeypatch):
    """Returns what switches the system's theme, which the offscreen platform does not have."""

    def switch(name):
        scheme = Qt.ColorScheme[name]
        monkeypatch.setattr(QStyleHints, "colorScheme", lambda hints: scheme)
        qapp.styleHints().colorSchemeChanged.emit(scheme)

    yield switch
    dress(qapp, "dark")


def theme_on_show():
    return next(name for name in ("dark", "light") if theme.colour("window") == theme.colours(name)["window"])


def test_the_theme_follows_the_system_once_no_form_is_open_and_keeps_what_is_typed(gm, system_theme, qtbot):
    gm.type("add hero Mi")
    gm.command("show_text")
    first = gm.window
    system_theme("Light")
    gm.settle()
    assert (theme_on_show(), gm.window) == ("dark", first)
    gm.press("Escape")
    gm.take_the_keyboard()
    qtbot.waitUntil(lambda: gm.window is not first)
    assert (theme_on_show(), gm.window.line.text) == ("light", "add hero Mi")


def test_a_stored_theme_outranks_the_system_until_the_gm_gives_it_up(start, system_theme):
    Settings().set("gm/theme", "dark")
    system_theme("Light")
    gm = start(campaigns.demo(LEAD))
    assert theme_on_show() == "dark"
    for command, name in (("theme_system", "light"), ("gm/theme", "dark")):
        gm.command(command)
        gm.take_the_keyboard()
        assert theme_on_show() == name
    assert Settings().text("gm/theme") == "dark"
