"""Qt's model tester watches every item model of the app while a GM plays."""

import pkgutil
from importlib import import_module

import pytest
from PySide6.QtCore import QAbstractItemModel
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QApplication

from tableside import systems, ui
from tableside.ui.base import campaigns


def descendants(cls):
    return {each for child in cls.__subclasses__() for each in (child, *descendants(child))}


def model_classes():
    for module in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        import_module(module.name)
    return {cls for cls in descendants(QAbstractItemModel) if cls.__module__.startswith("tableside.")}


@pytest.fixture
def untested(monkeypatch):
    """Gives each new model a tester, and returns the classes of which no model has changed its rows yet.

    The tester's complaints are Qt warnings, which fail the test.
    """
    classes = model_classes()

    def watch(cls):
        build = cls.__init__

        def build_and_attach(model, *args, **kwargs):
            build(model, *args, **kwargs)
            if type(model) is cls:
                QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)
                for signal in (model.rowsInserted, model.modelReset):
                    signal.connect(lambda *_: classes.difference_update(type(model).__mro__))

        monkeypatch.setattr(cls, "__init__", build_and_attach)

    for cls in classes:
        watch(cls)
    return classes


def play(gm):
    """Makes the rows of the window's lists come, change, move and go."""
    gm.add_foes("Rat", count=3)
    gm.press("Space", "Space")
    gm.line("2d6")
    gm.line("event: The roof falls in")
    gm.command("select_by_name")
    gm.enter("Rat 2")
    gm.command("remove")
    assert "Rat 2" not in gm.order
    gm.press(*["Ctrl+Z"] * 5, *["Ctrl+Y"] * 3)
    gm.go_to_entry("Rat")
    gm.press("Escape")


def search_the_pages(gm):
    """Narrows and widens the lists of the library, the manual and the shortcut editor."""
    for id in ("library", "manual", "change_keys"):
        gm.command(id)
        page = QApplication.activeWindow()
        assert page is not gm.window
        gm.type("ro")
        gm.press("Backspace", "Backspace")
        page.close()
        gm.take_the_keyboard()


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_every_model_keeps_qt_s_rules_during_play(untested, start, game):
    gm = start(campaigns.demo(game))
    play(gm)
    if game == systems.GAME_IDS[0]:
        search_the_pages(gm)
        assert untested == set(), "make this test fill a model of each of these classes"
