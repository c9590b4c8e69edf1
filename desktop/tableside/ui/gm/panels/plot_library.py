"""Importing pyqtgraph on a thread, without holding up the windows."""

import gc
import os
import sys
from importlib import import_module
from types import ModuleType

_UNUSED = (
    "imageview",
    *(f"graphicsItems.{name}" for name in ("BoxplotItem", "ColorBarItem", "DateAxisItem", "ROI")),
    *(f"graphicsItems.{name}" for name in ("GradientEditorItem", "GradientLegend", "HistogramLUTItem")),
    *(f"widgets.{name}Widget" for name in ("ColorMap", "DataFilter", "DataTree", "DiffTree", "Gradient")),
    *(f"widgets.{name}Widget" for name in ("HistogramLUT", "RawImage", "ScatterPlot", "Table", "Tree")),
    *(f"widgets.{name}" for name in ("CheckTable", "ColorMapMenu", "RemoteGraphicsView", "SpinBox")),
)
"""pyqtgraph imports all of its tools at once. These are the costly ones that no plot of ours needs."""
_SWITCH_SECONDS = 0.0002


def _blank(name: str) -> ModuleType:
    module = ModuleType(name)
    vars(module).update({"__all__": [], name.rpartition(".")[2]: None})
    return module


def import_pyqtgraph() -> None:
    # Or numpy starts a spinning thread for each core, for algebra that is never done.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    blanks = {name: _blank(name) for name in (f"pyqtgraph.{part}" for part in _UNUSED)}
    collecting, switch = gc.isenabled(), sys.getswitchinterval()
    # A collection on this thread would stall the window, and could delete widgets from the wrong thread.
    gc.disable()
    # Painting gives up the interpreter at many calls, and would wait 5 ms to get it back at each.
    sys.setswitchinterval(_SWITCH_SECONDS)
    sys.modules.update(blanks)
    try:
        import_module("pyqtgraph")
    finally:
        for name in blanks:
            del sys.modules[name]
        sys.setswitchinterval(switch)
        gc.freeze()
        if collecting:
            gc.enable()
