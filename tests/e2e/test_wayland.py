"""Plays on sway with two outputs. TABLESIDE_TEST_SWAY names the program: .venv/bin/tableside, or a build."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.e2e.sway_desktop import LAPTOP, PROJECTOR, sway_desktop, until
from tests.e2e.x_desktop import running

PROGRAM = os.environ.get("TABLESIDE_TEST_SWAY")
GM, PLAYERS = "Evening – Tableside", "Tableside: players"
pytestmark = pytest.mark.skipif(not PROGRAM, reason="set TABLESIDE_TEST_SWAY; needs sway, grim and wtype")


@pytest.fixture
def sway():
    with sway_desktop() as sway:
        yield sway


@contextmanager
def playing(sway, home):
    command = [Path(PROGRAM).absolute(), home / "Evening.tableside"]
    with running(command, env=sway.env | {"TABLESIDE_HOME": str(home)}, stderr=subprocess.PIPE) as app:
        until(lambda: GM in sway.windows())
        yield
        sway.press("q", "ctrl")
        assert (app.wait(30), app.stderr.read()) == (0, "")


def outputs(sway):
    return {title: window["output"] for title, window in sway.windows().items()}


def shows_panels(sway, output):
    """Returns whether the menus are to be seen. The cover is of one colour there."""
    picture = sway.picture(output)
    return len({picture.pixel(x, y) for x in range(0, 600, 3) for y in range(0, 60, 3)}) > 1


def lift_the_cover(sway, output):
    assert not shows_panels(sway, output)
    sway.press("F8")
    until(lambda: shows_panels(sway, output))


def test_swap_covers_and_waits_for_the_gm_to_move(sway, user_home):
    with playing(sway, user_home):
        until(lambda: outputs(sway) == {GM: LAPTOP, PLAYERS: PROJECTOR})
        assert (sway.windows()[GM]["shell"], sway.windows()[PLAYERS]["fullscreen_mode"]) == ("xdg_shell", 1)
        lift_the_cover(sway, LAPTOP)
        sway.press("F9", "shift")
        until(lambda: outputs(sway) == {GM: LAPTOP} and not shows_panels(sway, LAPTOP))
        sway.tell(f'[title="{GM}"] move container to output {PROJECTOR}')
        until(lambda: outputs(sway) == {GM: PROJECTOR, PLAYERS: LAPTOP})
        lift_the_cover(sway, PROJECTOR)


def test_a_window_that_opens_on_the_players_display_is_never_seen_uncovered(sway, user_home):
    (user_home / "settings.ini").write_text(f"[players]\ndisplay={PROJECTOR}\n")
    sway.tell(f"focus output {PROJECTOR}")
    with playing(sway, user_home):
        for _frame in range(30):
            assert not shows_panels(sway, PROJECTOR) and outputs(sway) == {GM: PROJECTOR}
        sway.tell(f'[title="{GM}"] move container to output {LAPTOP}')
        until(lambda: outputs(sway) == {GM: LAPTOP, PLAYERS: PROJECTOR})


def test_each_output_gets_its_sign_and_keys_work_from_the_players_window(sway, user_home):
    def signs():
        """Looks for the amber of each sign's upper edge."""
        edges = ((LAPTOP, 683, 235), (PROJECTOR, 640, 211))
        pictures = ((sway.picture(name), x, y) for name, x, y in edges)
        return [all(one.pixelColor(x + by, y).red() > 200 for by in range(-90, 90)) for one, x, y in pictures]

    def middle():
        return sway.picture(LAPTOP).copy(400, 24, 480, 320)

    with playing(sway, user_home):
        until(lambda: PLAYERS in sway.windows())
        lift_the_cover(sway, LAPTOP)
        sway.press("k", "ctrl")
        sway.run("wtype", "-s", "500", "-d", "30", "Identify", "-k", "Return")
        until(lambda: signs() == [True, True])
        until(lambda: signs() == [False, False])
        sway.tell(f'[title="{PLAYERS}"] focus')
        before = middle()
        sway.press("x")
        until(lambda: middle() != before)
        # sway opens a dialog where the keyboard is, behind the players' window.
        before = sway.picture(LAPTOP).copy(0, 740, 700, 28)
        sway.press("o", "ctrl")
        until(lambda: sway.picture(LAPTOP).copy(0, 740, 700, 28) != before)
        until(lambda: outputs(sway) == {GM: LAPTOP, PLAYERS: PROJECTOR})
