from random import Random

import pytest

from tableside.ui.base import campaigns
from tableside.ui.shell.app import App
from tableside.ui.widgets.popups.popup import close_popups
from tests.e2e.gm import Gm


@pytest.fixture
def start(qapp):
    """Starts the app on a campaign, at the size of a small laptop."""
    started = []

    def start(campaign=None):
        gm = Gm(App(Random(7)))
        started.append(gm)
        if campaign is None:
            gm.app.start()
        else:
            gm.app.play(campaign)
        if gm.app.window:
            gm.sit_down()
        return gm

    yield start
    close_popups()
    for gm in started:
        gm.app.close()
        gm.app.players.deleteLater()
        gm.settle()


@pytest.fixture
def gm(start):
    return start(campaigns.create("Evening", "machines-and-sorcery"))


@pytest.fixture
def demo(start):
    return start(campaigns.demo("machines-and-sorcery"))
