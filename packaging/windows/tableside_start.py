"""What the Windows launcher runs."""

import os
import sys
from importlib import import_module

# Anaconda and others set these for their own Qt, whose plugins would stop ours from starting.
_FOREIGN = ("QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH", "PYQTGRAPH_QT_LIB")


def main() -> None:
    for name in _FOREIGN:
        os.environ.pop(name, None)
    # PYTHONEXECUTABLE is obeyed even in isolated mode.
    launcher = sys.argv[0] = import_module("_winapi").GetModuleFileName(0)
    # Being frozen makes multiprocessing start its worker through the launcher.
    vars(sys).update(executable=launcher, _base_executable=launcher, frozen=True)
    try:
        from tableside import cli

        status = cli.main()
    except Exception:
        if sys.stderr or "--multiprocessing-fork" in sys.argv:
            raise
        import traceback

        # With no console, the app would otherwise vanish without a word.
        user32, error_icon = import_module("ctypes").windll.user32, 0x10
        user32.MessageBoxW(None, traceback.format_exc(limit=-5), "Tableside", error_icon)
        status = 1
    sys.exit(status)
