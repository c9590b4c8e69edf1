"""Importing as much of pyqtgraph as the plot needs, on a thread, without holding up the windows."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

from PySide6 import QtCore, QtGui, QtWidgets

_TOOLBOXES = ("graphicsItems", "widgets")
_NEEDED = {"BarGraphItem", "GraphicsItem", "GraphicsObject", "GraphicsView", "GraphicsWidget"}
_NEEDED |= {"ItemGroup", "ViewBox"}  # For its tidying up at exit.
_SWITCH_SECONDS = 0.0002


class _Blanks(Loader):
    """pyqtgraph imports all of its tools at once. It gets an empty module for each that we never use."""

    def __init__(self) -> None:
        self.given: list[str] = []

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        match name.split("."):
            case ["pyqtgraph", "imageview"]:
                return ModuleSpec(name, self)
            case ["pyqtgraph", toolbox, tool] if toolbox in _TOOLBOXES and tool not in _NEEDED:
                return ModuleSpec(name, self)
        return None

    def exec_module(self, module: ModuleType) -> None:
        self.given.append(module.__name__)
        vars(module).update({"__all__": [], module.__name__.rpartition(".")[2]: None})


@contextmanager
def _without_unused_tools() -> Iterator[None]:
    sys.meta_path.insert(0, blanks := _Blanks())
    try:
        yield
    finally:
        sys.meta_path.remove(blanks)
        for name in blanks.given:
            del sys.modules[name]


@contextmanager
def _without_copying_qt() -> Iterator[None]:
    """pyqtgraph copies every name of Qt into modules of its own, which makes PySide build every class.

    That is half of the import. It gets no names to copy, and modules that look each up when it is used.
    """
    listings = {real: vars(real).pop("__dir__", None) for real in (QtCore, QtGui, QtWidgets)}
    for real in listings:
        mirror = ModuleType(real.__name__.replace("PySide6", "pyqtgraph.Qt"))
        vars(mirror)["__getattr__"] = partial(_borrow, real, mirror)
        sys.modules[mirror.__name__] = mirror
        vars(real)["__dir__"] = list
    try:
        yield
    finally:
        for real, listing in listings.items():
            del vars(real)["__dir__"]
            vars(real).update({"__dir__": listing} if listing else {})


def _borrow(real: ModuleType, mirror: ModuleType, name: str) -> object:
    vars(mirror)[name] = found = getattr(real, name)
    return found


def import_pyqtgraph() -> None:
    # Or numpy starts a spinning thread for each core, for algebra that is never done.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collecting, switch = gc.isenabled(), sys.getswitchinterval()
    # A collection on this thread would stall the window, and could delete widgets from the wrong thread.
    gc.disable()
    # Painting gives up the interpreter at many calls, and would wait 5 ms to get it back at each.
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        with _without_unused_tools(), _without_copying_qt():
            import_module("pyqtgraph")
    finally:
        sys.setswitchinterval(switch)
        gc.freeze()
        if collecting:
            gc.enable()
