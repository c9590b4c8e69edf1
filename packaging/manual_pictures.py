"""Takes the manual's pictures: each is a scene played in a fresh demo, cut to the part that matters."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtCore import QMargins, QPoint, QRect
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

import manual_steps
from tableside import systems
from tableside.ui.base import campaigns
from tableside.ui.base.theme import colour
from tableside.ui.gm.forecast.view import ForecastView
from tableside.ui.player import Appearance
from tableside.ui.selftest.driver import Driver
from tableside.ui.selftest.scripts import machines_and_sorcery
from tableside.ui.shell.app import App
from tableside.ui.shell.games.editor import GameEditor
from tableside.ui.widgets.popups.popup import close_popups

Scene = Callable[[Driver], QImage]

# At this size the middle column is as wide as a page of the manual, and so is shown unscaled.
_GM_SIZE = (1280, 700)
_PLAYER_SIZE = (960, 540)
_EVENING = datetime(2026, 3, 14, 20).timestamp()
_MILLISECONDS_TO_SETTLE = 600
_ATTACK = ("hound 1 attacks fenn dex 16: Leaps from the stairs", "hadrik reacts intercept 18: Steps in")
_PLAY = ("orla dex climbing hard 12: Climbs the tower", *_ATTACK, "hit hadrik 3", "next")
_ROSTER = """Name\tPlayer\tSTR\tDEX\tPhysical\tSkills
Tamsin Reed\tJo\t2\t9\t16/18\tKnives 4, Sailing 3
Brannock\tSam\t8\t3\t24\tAxes 5
Dock thug\t\t5\t4\t15\tBrawling 2"""


def _cut(*parts: QWidget) -> QImage:
    """Returns these parts of one window, in a frame that sets them apart from a dark page."""
    QTest.qWait(_MILLISECONDS_TO_SETTLE)
    window, area = parts[0].window(), QRect()
    for part in parts:
        area |= QRect(part.mapTo(window, QPoint()), part.size())
    picture = QImage(area.size().grownBy(QMargins(1, 1, 1, 1)), QImage.Format.Format_RGB32)
    picture.fill(colour("muted"))
    with QPainter(picture) as painter:
        painter.drawPixmap(1, 1, window.grab(area))
    return picture


def _docks(driver: Driver, *ids: str) -> QImage:
    return _cut(*(driver.window.docks.by_id[id] for id in ids))


def _popup() -> QImage:
    form = QApplication.activePopupWidget()
    assert form is not None
    return _cut(form)


def _page(driver: Driver, width: int = 960, height: int = 460) -> QWidget:
    driver.settle()
    page = QApplication.activeWindow()
    assert page is not None and page is not driver.window
    page.resize(width, height)
    return page


def _lines(driver: Driver, *lines: str) -> None:
    for line in lines:
        driver.line(line)


def _first_roll(game: str, driver: Driver) -> QImage:
    manual_steps.set_up(driver, game)
    return _docks(driver, "check")


def _first_result(game: str, driver: Driver) -> QImage:
    manual_steps.click(driver, manual_steps.set_up(driver, game))
    check = driver.window.check
    return _cut(check.result if check.result.isVisible() else check.last)


def _gm(driver: Driver) -> QImage:
    driver.window.resize(1366, 700)
    driver.window.docks.reset()
    taken: list[QImage] = []
    machines_and_sorcery.play(driver, lambda: taken.append(_cut(driver.window)))
    return taken[0]


def _player(driver: Driver) -> QImage:
    _lines(driver, "open fight", *_ATTACK, "hit hadrik 3")
    return _cut(driver.app.players)


def _people(driver: Driver) -> QImage:
    driver.command("add_foes")
    driver.type("3 dock thugs")
    return _popup()


def _rolling(driver: Driver) -> QImage:
    for name in ("Climbing", "Hard"):
        manual_steps.click(driver, name)
    driver.type_into(driver.editor.text, "Climbs the tower")
    return _docks(driver, "check")


def _fights(driver: Driver) -> QImage:
    _lines(driver, "open fight", "share turn hound 1", "extra turn oun", "reminder: The bell tolls", "next")
    driver.window.resize(_GM_SIZE[0], 610)
    return _docks(driver, "initiative")


def _damage(driver: Driver) -> QImage:
    driver.click_person("Fenn")
    driver.click_on("Amount of damage or healing", driver.window.resistances)
    driver.type("5")
    return _docks(driver, "resistances")


def _reactions(driver: Driver) -> QImage:
    _lines(driver, *_ATTACK)
    driver.window.resize(_GM_SIZE[0], 540)
    return _docks(driver, "check", "chain")


def _log(driver: Driver) -> QImage:
    _lines(driver, *_PLAY)
    rows = driver.window.log.list
    driver.click(rows.viewport(), rows.rect_of(rows.ids[0]))
    return _docks(driver, "log")


def _rewards(driver: Driver) -> QImage:
    driver.click_on("Give…", driver.window.docks.by_id["resistances"])
    driver.type("25")
    return _popup()


def _dice(driver: Driver) -> QImage:
    driver.press("Ctrl+K")
    driver.type("4d6kh3")
    return _docks(driver, "check")


def _typing(driver: Driver) -> QImage:
    driver.press("Ctrl+K")
    driver.type("orla dex climbing hard")
    return _cut(driver.window.line.field)


def _screens(driver: Driver) -> QImage:
    _lines(driver, "frozen", _PLAY[0])
    return _docks(driver, "players")


def _displays(driver: Driver) -> QImage:
    driver.click(driver.window.players.displays.where)
    return _popup()


def _secrets(driver: Driver) -> QImage:
    driver.click_person("Magister Oun")
    return _docks(driver, "check")


def _preparing(driver: Driver) -> QImage:
    driver.command("preparation")
    page = _page(driver, 1240, 660)
    driver.wait_for_forecast(page.findChild(ForecastView))
    return _cut(page)


def _forecast(driver: Driver) -> QImage:
    driver.line("start ambush at the quay")
    driver.command("dock_forecast")
    driver.wait_for_forecast()
    return _docks(driver, "forecast")


def _attacks(driver: Driver) -> QImage:
    for name in ("Rapier", "Brass hound 2"):
        manual_steps.click(driver, name)
    return _docks(driver, "resistances", "check")


def _random_tables(driver: Driver) -> QImage:
    driver.line("keep table Forest: 1-3 Nothing but wind; 4-5 2d4 wolves; 6 A pedlar called [Names]")
    driver.command("random_tables")
    return _cut(_page(driver))


def _import(driver: Driver) -> QImage:
    QGuiApplication.clipboard().setText(_ROSTER)
    driver.command("paste_roster")
    return _cut(_page(driver))


def _journal(driver: Driver) -> QImage:
    _lines(driver, *_PLAY, "evening: The clock tower", "journal: Oun owes Fenn twelve coins.")
    driver.command("journal")
    return _cut(_page(driver))


def _export(driver: Driver) -> QImage:
    _lines(driver, *_PLAY)
    driver.command("export_record")
    return _popup()


def _own_game(driver: Driver) -> QImage:
    driver.command("edit_game")
    (editor,) = _page(driver, height=560).findChildren(GameEditor)
    # Its heading would show the path of the scratch folder.
    return _cut(editor.text, editor.verdict)


_TASKS: dict[str, Scene] = {
    "gm": _gm,
    "player": _player,
    "people": _people,
    "rolling": _rolling,
    "fights": _fights,
    "damage": _damage,
    "reactions": _reactions,
    "log": _log,
    "rewards": _rewards,
    "dice": _dice,
    "lines": _typing,
    "screens": _screens,
    "displays": _displays,
    "secrets": _secrets,
    "preparing": _preparing,
    "forecast": _forecast,
    "attacks": _attacks,
    "random-tables": _random_tables,
    "import": _import,
    "journal": _journal,
    "export": _export,
}


def scenes() -> Iterator[tuple[str, str, Scene]]:
    """Yields the name of each picture, the game whose demo it is played in, and its scene."""
    yield from ((name, systems.GAME_IDS[0], scene) for name, scene in _TASKS.items())
    yield "own-game", "moves", _own_game
    for game in (*systems.GAME_IDS, *systems.FILE_IDS):
        yield game, game, partial(_first_roll, game)
        yield f"{game}-result", game, partial(_first_result, game)


def take_all(folder: Path) -> None:
    for number, (name, game, scene) in enumerate(scenes()):
        app = App(Random(1))
        app.now = lambda: _EVENING
        app.players.set_appearance(Appearance(animate=False))
        app.play(campaigns.demo(game))
        driver = Driver(app)
        driver.window.showNormal()
        driver.window.resize(*_GM_SIZE)
        driver.window.placement.set_mode("window")
        app.players.resize(*_PLAYER_SIZE)
        driver.take_the_keyboard()
        driver.window.docks.reset()
        driver.settle()
        # The hints are dismissed for all the demos at once.
        if not number:
            driver.click_on("Dismiss the hints")
        scene(driver).save(str(folder / f"{name}.png"))
        close_popups()
        app.close()
        app.players.deleteLater()
        driver.settle()
