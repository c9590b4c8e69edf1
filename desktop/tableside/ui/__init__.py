"""Everything that uses Qt."""

import os

# pyqtgraph obeys this, and Anaconda and others set it to a binding of their own.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
# Or the numpy that pyqtgraph brings starts a spinning thread for each core, for algebra that is never done.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
