import subprocess
import sys
from pathlib import Path

import pytest

from tests.e2e.x_desktop import needs, x_desktop

pytestmark = needs("Xvfb", "openbox", "xrandr", "xset", "xdotool", "xwininfo")


@pytest.mark.parametrize(
    "evening",
    [
        "a_panel_was_left_on_a_monitor_that_is_gone",
        "the_projector_is_primary_and_leftmost",
        "a_new_dialog_is_not_taken_for_a_stray",
        "a_stray_dialog_always_comes_back",
        "the_laptop_is_at_200_percent",
        "the_projector_is_unplugged_and_comes_back",
        "the_projector_joins_on_the_left",
        "the_lid_closes",
        "one_display_and_then_a_mirror",
        "displays_are_identified_picked_and_swapped",
        "the_x_server_stays_awake",
    ],
)
def test_on_real_displays(tmp_path, evening):
    with x_desktop(tmp_path) as env:
        finished = subprocess.run(
            [sys.executable, "-W", "error", "-m", "tests.e2e.display_evenings", evening],
            env=env,
            cwd=Path(__file__).parents[2],
            capture_output=True,
            text=True,
            timeout=150,
        )
    assert finished.stderr == "", finished.stderr
    assert finished.returncode == 0
