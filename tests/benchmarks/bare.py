"""The least that PySide6 and pyqtgraph can do, to compare with."""

from PySide6.QtWidgets import QApplication, QLabel, QMainWindow


def window(size=(1366, 740), content=None):
    made = QMainWindow()
    made.setCentralWidget(content or QLabel("Bare"))
    made.resize(*size)
    made.show()
    return made


def window_with_plot():
    import pyqtgraph

    plot = pyqtgraph.PlotWidget()
    plot.addItem(bars := pyqtgraph.BarGraphItem(x=list(range(20)), height=list(range(20)), width=0.8))
    return window(content=plot), bars


def main(arguments):
    application = QApplication([])
    _shown = window_with_plot() if arguments == ["plot"] else window()
    application.exec()
