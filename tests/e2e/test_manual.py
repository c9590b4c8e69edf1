import re

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QTextTable
from PySide6.QtWidgets import QApplication, QLineEdit

import manual
import recipe
from tableside import i18n, systems
from tableside.ui.base import campaigns
from tableside.ui.gm.manual_window import PLACES, ManualWindow
from tableside.ui.manual import book
from tests.game_file_pages import blocks, chapters

pytestmark = pytest.mark.qt_log_ignore("^This plugin does not support", extend=True)

LINK = re.compile(r"\]\(([^)]+)\)")
DEVELOPERS_PAGES = sorted((manual.DOCS / recipe.DEVELOPING).glob("*.md"))


def test_the_tables_of_shortcuts_are_fresh(qapp):
    assert manual.SHORTCUTS.read_text(encoding="utf-8") == manual.shortcuts_page(), "run packaging/manual.py"


def test_every_link_of_the_manual_stays_in_the_manual():
    links = [(page, link) for page in book.pages() for link in LINK.findall(book.source(page))]
    games = (*systems.GAME_IDS, *systems.FILE_IDS)
    links += [("", place.format(game=game)) for place in PLACES.values() for game in games]
    assert [
        (page, link) for page, link in links if not (book.follow(link, page) or book.picture_at(link))
    ] == []


def links_in(path):
    """Returns the file and the anchor of each link."""
    parts = (link.partition("#") for link in LINK.findall(path.read_text(encoding="utf-8")))
    return [((path.parent / name).resolve() if name else path, anchor) for name, _sign, anchor in parts]


def anchors_in(path):
    return map(book.anchor_of, re.findall(r"^#+ (.+)$", path.read_text(encoding="utf-8"), re.MULTILINE))


def test_the_contents_have_every_page():
    assert set(book.pages()) == {path.stem for path in manual.DOCS.glob("*.md")}


def test_the_contents_are_grouped_and_arrows_and_clicks_pass_over_a_heading(demo):
    view = opened(demo, "languages#type-in-german")
    rows = view.contents
    assert rows.ids[:3] == ["Getting started", book.FIRST_PAGE, "installing"]
    demo.press("Down")
    assert rows.ids[rows.ids.index(view.place) - 1 :][:2] == ["At the table", "people"]
    demo.press("Up")
    assert view.place == "languages"
    demo.press("Up", "Up", "Up")
    assert view.place == book.FIRST_PAGE
    demo.click(rows.viewport(), rows.rect_of("At the table"))
    assert view.place == "people"
    view.go("samsara")
    assert rows.viewport().rect().contains(rows.rect_of("samsara#type-it-in-the-line"))


def test_a_picture_never_makes_a_page_scroll_sideways(demo):
    view = opened(demo, book.FIRST_PAGE)
    view.window().resize(760, 600)
    demo.settle()
    assert view.reader.viewport().width() < view.reader.loadResource(2, QUrl("pictures/gm.png")).width()
    assert view.reader.horizontalScrollBar().maximum() == 0


def test_the_readme_lists_every_page_and_its_links_and_the_developers_lead_somewhere():
    readme = recipe.ROOT / "README.md"
    assert set(manual.DOCS.rglob("*.md")) - {target for target, _anchor in links_in(readme)} == set()
    assert [
        (path.name, target.name, anchor)
        for path in (readme, *DEVELOPERS_PAGES)
        for target, anchor in links_in(path)
        if not target.exists() or (anchor and anchor not in anchors_in(target))
    ] == []


def test_f1_neither_lists_nor_finds_nor_opens_the_developers_pages(demo):
    view = opened(demo, book.FIRST_PAGE)
    assert {path.stem for path in DEVELOPERS_PAGES} & set(view.contents.ids) == set()
    view.reader.anchorClicked.emit(QUrl("developing/testing.md"))
    assert view.place == book.FIRST_PAGE
    for word in ("SQLite", "pytest", "fuzzer", "benchmark", "packaging/", "Xvfb"):
        assert any(word in path.read_text(encoding="utf-8") for path in DEVELOPERS_PAGES)
        demo.press("Ctrl+F")
        demo.type(word)
        assert view.contents.ids == [], word


def test_f1_opens_the_page_of_the_panel_and_the_cover_closes_it(demo):
    demo.window.check.findChildren(QLineEdit)[0].setFocus()
    demo.press("F1")
    view = QApplication.activeWindow().view
    assert view.place == "machines-and-sorcery"
    view.reader.anchorClicked.emit(QUrl("secrets.md#keep-a-fight-secret"))
    assert view.place == "secrets#keep-a-fight-secret" and view.reader.verticalScrollBar().value() > 0
    view.reader.anchorClicked.emit(QUrl("../../README.md"))
    assert view.place == "secrets#keep-a-fight-secret"
    assert view.reader.loadResource(2, QUrl("../docs/pictures/gm.png")).width() == 1
    assert view.reader.loadResource(2, QUrl("pictures/gm.png")).width() > 1
    demo.press("Alt+Left")
    assert view.place == "machines-and-sorcery"
    demo.type("exploding")
    assert view.place == "dice#write-the-dice"
    demo.press("F8")
    (manual,) = demo.window.findChildren(ManualWindow)
    assert demo.window.cover.covering and not manual.isVisible()
    demo.press("F8")
    assert (manual.isVisible(), view.place) == (True, "dice#write-the-dice")


def opened(gm, place):
    gm.press("F1")
    view = QApplication.activeWindow().view
    view.go(place)
    return view


def test_the_manual_stays_at_its_page_when_a_demo_is_opened_to_play_along(demo):
    opened(demo, "percentile")
    demo.app.play(campaigns.demo("percentile"))
    demo.settle()
    assert [one.view.place for one in demo.window.findChildren(ManualWindow) if one.isVisible()] == [
        "percentile"
    ]


def test_the_manual_finds_a_game_by_the_name_on_the_welcome():
    assert [book.search(name)[0].page for name in ("D&D", "Cthulhu")] == ["fifth-edition", "percentile"]


def test_a_search_with_no_hit_keeps_the_readers_place(demo):
    view = opened(demo, "secrets")
    demo.press("PgDown")
    bar = view.reader.verticalScrollBar()
    reading = view.place, bar.value()
    demo.type("exploding")
    assert view.place == "dice#write-the-dice"
    demo.type("qq")
    assert (view.place, bar.value()) == reading and bar.value() > 0
    demo.press(*["Backspace"] * len("explodingqq"))
    assert (view.search.text(), view.place, bar.value()) == ("", *reading)
    demo.type("exploding")
    demo.press("Ctrl+A", "Backspace")
    assert view.place == "dice#write-the-dice"
    demo.press("Alt+Left")
    assert (view.place, bar.value()) == reading


def test_a_game_file_can_be_copied_out_of_a_page(demo):
    reader = opened(demo, "own-game").reader
    reader.setFocus()
    demo.press("Ctrl+A", "Ctrl+C")
    (whole,) = blocks(chapters("own-game")["The whole file"], "toml")
    assert whole.strip() in QApplication.clipboard().text()


def test_every_heading_opens_at_the_top(demo):
    view = opened(demo, book.FIRST_PAGE)
    for place in (PLACES["plot"], *(page[-1].place for page in book.pages().values())):
        view.go(place)
        demo.settle()
        at_the_top = view.reader.cursorForPosition(QPoint(60, 24)).block().text()
        assert at_the_top == book.sections()[place].title.replace("`", "")


def test_a_table_keeps_its_distance_from_the_paragraph_above(demo):
    document = opened(demo, "installing").reader.document()
    table = next(frame for frame in document.rootFrame().childFrames() if isinstance(frame, QTextTable))
    first = table.firstCursorPosition().block()
    above, below = map(document.documentLayout().blockBoundingRect, (first.previous(), first))
    assert below.top() - above.bottom() >= table.format().cellPadding() + 8


@pytest.mark.parametrize(("language", "is_said"), [("en", False), ("de", True)])
def test_in_another_language_it_says_that_it_is_in_english(demo, monkeypatch, language, is_said):
    monkeypatch.setattr(i18n, "_language", language)
    assert opened(demo, book.FIRST_PAGE).in_english.isVisible() == is_said


def test_the_first_screen_has_the_manual(start):
    gm = start()
    gm.app.welcome.activateWindow()
    gm.settle()
    gm.press("F1")
    assert QApplication.activeWindow().windowTitle() == "Manual"
    gm.press("Escape")
    assert not any(each.windowTitle() == "Manual" for each in QApplication.topLevelWidgets())
