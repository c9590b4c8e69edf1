import re

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication

import manual
import recipe
from tableside import systems
from tableside.ui.manual import book
from tableside.ui.manual.window import PLACES, ManualWindow

pytestmark = pytest.mark.qt_log_ignore("^This plugin does not support", extend=True)

LINK = re.compile(r"\]\(([^)]+)\)")


def test_the_tables_of_shortcuts_are_fresh(qapp):
    assert manual.SHORTCUTS.read_text(encoding="utf-8") == manual.shortcuts_page(), "run packaging/manual.py"


def test_every_link_leads_somewhere():
    links = [(page, link) for page in book.pages() for link in LINK.findall(book.source(page))]
    readme = LINK.findall((recipe.ROOT / "README.md").read_text(encoding="utf-8"))
    listed = [link.removeprefix("resources/docs/") for link in readme if ".md" in link]
    links += [("", link) for link in listed]
    links += [("", place.format(game=game)) for place in PLACES.values() for game in systems.GAME_IDS]
    assert [
        (page, link) for page, link in links if not (book.follow(link, page) or book.file_named(link))
    ] == []
    assert {f"{page}.md" for page in book.pages()} <= set(listed)


def test_f1_opens_the_page_of_the_panel_and_the_cover_closes_it(demo):
    demo.press("E", "F1")
    view = QApplication.activeWindow().view
    assert view.place == "machines-and-sorcery"
    view.reader.anchorClicked.emit(QUrl("secrets.md#fights"))
    assert view.place == "secrets#fights" and view.reader.verticalScrollBar().value() > 0
    view.reader.anchorClicked.emit(QUrl("../../README.md"))
    assert view.place == "secrets#fights"
    assert view.reader.loadResource(2, QUrl("../docs/gm.png")).width() == 1
    assert view.reader.loadResource(2, QUrl("gm.png")).width() > 1
    demo.press("Alt+Left")
    assert view.place == "machines-and-sorcery"
    demo.type("exploding")
    assert view.place == "dice#notation"
    demo.press("F8")
    assert demo.window.cover.covering and not demo.window.findChildren(ManualWindow)


def test_the_first_screen_has_the_manual(start):
    gm = start()
    gm.app.welcome.activateWindow()
    gm.settle()
    gm.press("F1")
    assert QApplication.activeWindow().windowTitle() == "Manual"
    gm.press("Escape")
    assert not any(each.windowTitle() == "Manual" for each in QApplication.topLevelWidgets())
