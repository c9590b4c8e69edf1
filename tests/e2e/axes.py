from itertools import combinations

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPicture


def written_on(axis):
    """Returns the labels that a pyqtgraph axis draws, and fails if any is cut off or touches another."""
    with QPainter(picture := QPicture()) as painter:
        _line, _ticks, texts = axis.generateDrawSpecs(painter)
    del picture
    rects = [axis.mapRectToScene(rect) for rect, _flags, _text in texts]
    assert all(QRectF(axis.getViewWidget().rect()).contains(rect) for rect in rects)
    assert not any(one.intersects(other) for one, other in combinations(rects, 2))
    return [text for _rect, _flags, text in texts]
