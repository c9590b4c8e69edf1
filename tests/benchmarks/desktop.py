"""Where the windows are shown."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from tests.e2e.x_desktop import x_desktop

_MONITORS = (("GM", "1366/300x768/170+0+0", "screen"), ("PLAYERS", "1920/500x1080/280+1366+0", "none"))


@contextmanager
def desktop(folder):
    """Gives its description, and the environment that leads to it."""
    if sys.platform == "linux" and all(map(shutil.which, ("Xvfb", "openbox", "xrandr"))):
        with x_desktop(folder) as env:
            for monitor in _MONITORS:
                subprocess.run(["xrandr", "--setmonitor", *monitor], env=env, check=True, capture_output=True)
            yield "Xvfb, with monitors of 1366x768 and 1920x1080", env
    elif os.environ.get("QT_QPA_PLATFORM") == "offscreen" or (
        sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    ):
        yield "offscreen", {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    else:
        yield "your own display", dict(os.environ)
