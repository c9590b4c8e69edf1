import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The tests open real windows, but never on the developer's desktop unless that is asked for.
os.environ["QT_QPA_PLATFORM"] = os.environ.get("TABLESIDE_TEST_PLATFORM", "offscreen")
# Nor do they reach the developer's session bus.
os.environ["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
# The language is settled on import, before any fixture. The developer's own must not count.
os.environ["LANGUAGE"] = "en"
os.environ["TABLESIDE_HOME"] = str(Path(__file__).with_name("no-such-home"))
if windows_folder := os.environ.get("WINDIR"):
    # There, the offscreen platform does not find the system's fonts by itself, and warns.
    os.environ.setdefault("QT_QPA_FONTDIR", f"{windows_folder}/Fonts")

pytest_plugins = ["tests.leaks"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Each dependency at work, the displays, and a whole evening through the windows.
SHORT_SET = (
    "dice",
    "exchange",
    "storage/test_formats.py",
    "ui/widgets",
    "ui/player/test_window.py",
    "ui/player/test_placement.py",
    "e2e/test_displays.py",
    "e2e/test_evening.py",
    "e2e/test_odds_plot.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    short = {Path(__file__).parent / name for name in SHORT_SET}
    for item in items:
        if not short.isdisjoint((item.path, *item.path.parents)):
            item.add_marker("short")


@pytest.fixture(autouse=True)
def user_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TABLESIDE_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def qapp_cls():
    from tableside.ui.shell.application import Application

    return Application
