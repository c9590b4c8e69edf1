"""From the command line to the event loop."""

import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QProcess, QTimer
from PySide6.QtWidgets import QWidget

from tableside import systems
from tableside.i18n import _
from tableside.storage import CampaignError, CampaignFile
from tableside.ui.base import campaigns
from tableside.ui.shell.app import App
from tableside.ui.shell.application import qt_application
from tableside.ui.shell.faults import Faults, log_path
from tableside.ui.shell.instance import Instance, Request


class _AfterFirstPaint(QObject):
    def __init__(self, window: QWidget, then: Callable[[], object]) -> None:
        super().__init__(window)
        self._then = then
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self, self._then)
        return False


def _campaign(request: Request, in_a_window: bool = True) -> CampaignFile:
    """Opens the file or the demo that was asked for.

    A window can warn of a read-only file for as long as it is played. A terminal refuses it.
    """
    return (
        campaigns.open_or_create(Path(request.file), in_a_window)
        if request.file
        else campaigns.demo(request.demo)
    )


def _game_file(request: Request) -> Path | None:
    return Path(request.file) if campaigns.is_game_file(Path(request.file)) else None


def _fault_in_opening() -> str:
    wording = _("The campaign could not be shown, because of a fault. The report is in {log}")
    return wording.format(log=log_path())


def open_request(app: App, request: Request) -> str:
    """Opens what was asked for and comes to the front. Returns any refusal, which the GM is told as well."""
    if path := _game_file(request):
        app.games.show_file(path)
        return _come_forward(app, None)
    is_open = bool(request.file) and app.has_open(Path(request.file))
    return _come_forward(app, partial(_campaign, request) if any(request) and not is_open else None)


def open_from_finder(app: App, path: Path) -> None:
    """Opens a file that macOS hands over, and creates none: words of the command line come this way too."""
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for a word too long for a name.
        return
    if campaigns.is_game_file(path):
        open_request(app, Request(str(path)))
    else:
        _come_forward(app, None if app.has_open(path) else partial(campaigns.open_file, path))


def _come_forward(app: App, opening: Callable[[], CampaignFile] | None) -> str:
    problem = app.open(opening) if opening else ""
    app.tell(problem)
    app.come_to_the_front()
    return problem


def run(file: Path | None, demo: str | None, from_desktop: bool) -> str:
    """Runs the app, and returns the refusal for the terminal if there is one.

    An empty `demo` is the lead game's.
    """
    if demo and demo not in systems.ids() and os.path.lexists(demo):
        # An app that is already running has another working folder.
        demo = str(Path(demo).absolute())
    request = Request(str(file.absolute()) if file else "", systems.GAME_IDS[0] if demo == "" else demo or "")
    faults, instance, game_file = Faults(), Instance(), _game_file(request)
    try:
        if not instance.claim():
            qt_application()
            if (refusal := instance.hand_over(request)) is not None:
                return refusal
        campaign: CampaignFile | None = None
        problem: str | CampaignError = ""
        try:
            campaign = _campaign(request, from_desktop) if any(request) and not game_file else None
        except CampaignError as error:
            problem = error
        except Exception as error:
            faults.catch(error)
            problem = _fault_in_opening()
        if problem and not from_desktop:
            return str(problem)
        wants_restart = _play(instance, faults, campaign or game_file, problem)
    finally:
        instance.release()
        faults.stop()
    if wants_restart:
        _start_again()
    return ""


def _start_again() -> None:
    """Starts the app again with no arguments, so that it carries on with the last campaign."""
    program, *options = sys.orig_argv[: len(sys.orig_argv) - len(sys.argv) + 1] or [sys.executable]
    if getattr(sys, "frozen", False):
        program, options = sys.executable, []
    elif options:  # Without any, it is the launcher of the macOS bundle.
        program = sys.executable
    if sys.platform == "linux":
        # The terminal that started the app keeps hold of it.
        os.execv(program, [program, *options])
    else:
        QProcess.startDetached(program, options)


def begin(
    app: App, faults: Faults, opened: CampaignFile | Path | None, problem: str | CampaignError = ""
) -> None:
    """Shows the first window, with the campaign or the game file that was asked for."""
    faults.window = lambda: app.window or app.welcome
    try:
        if isinstance(opened, Path):
            app.start_with_game_file(opened)
        elif opened:
            app.play(opened)
        else:
            app.start(problem)
    except Exception as error:
        # Or else a campaign that cannot be shown would stop every later start, as the last one opened.
        app.close()
        app.start(_fault_in_opening())
        faults.catch(error)


def _play(
    instance: Instance, faults: Faults, opened: CampaignFile | Path | None, problem: str | CampaignError
) -> bool:
    """Runs the event loop, and returns whether to start again."""
    application = qt_application()
    # Every action is already on disk, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = App()
    begin(app, faults, opened, problem)
    application.file_opened.connect(partial(open_from_finder, app))
    if os.environ.get("TABLESIDE_EXIT_WHEN_READY"):  # For timing the start of an installed build.
        _AfterFirstPaint(app.front(), application.exit)
    # After the first painting. A second start keeps knocking until then.
    QTimer.singleShot(600, instance, partial(instance.listen, partial(open_request, app)))
    application.exec()
    app.close()
    # No loop is left to delete the closed windows, and Python's exit would take their parts in any order.
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return app.wants_restart
