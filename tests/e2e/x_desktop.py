"""An X server of the test's own, with a window manager and monitors that come and go."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def x_desktop(folder):
    """Gives the environment that leads to it, and to nothing of the developer's desktop."""
    quiet = {"stderr": subprocess.DEVNULL}
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "4800x1600x24", "-nolisten", "tcp", "-noreset"]
    with ExitStack() as stack:
        number = stack.enter_context(running(server, stdout=subprocess.PIPE, **quiet)).stdout.readline()
        assert number.strip().isdigit(), "Xvfb did not start"
        folder.chmod(0o700)
        foreign = ("QT_", "XDG_", "WAYLAND_", "SESSION_MANAGER", "AT_SPI_", "DESKTOP_SESSION")
        env = {key: value for key, value in os.environ.items() if not key.startswith(foreign)}
        env |= {"DISPLAY": f":{number.strip()}", "QT_QPA_PLATFORM": "xcb", "HOME": str(folder)}
        env |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "XDG_RUNTIME_DIR": str(folder)}
        ready = folder / "ready"
        manager = ["openbox", "--sm-disable", "--startup", "touch ready"]
        stack.enter_context(running(manager, env=env, cwd=folder, stdout=subprocess.DEVNULL, **quiet))
        for _ in range(600):
            if ready.exists():
                break
            time.sleep(0.05)
        assert ready.exists(), "openbox did not start"
        yield env
