"""Large text is put together from pictures of its letters, and must read as if Qt had drawn the line."""

from string import ascii_lowercase

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmapCache

from tableside.ui.base.plain_text import in_reading_order
from tableside.ui.player import large_letters
from tableside.ui.player.large_letters import draw_large
from tableside.ui.player.lettering import typeface

pytestmark = pytest.mark.usefixtures("qapp")
START, SIZE = QPointF(20, 90), 72


def by_qt(painter, start, text, size, bold, ink):
    painter.setFont(typeface(size, bold))
    painter.setPen(ink)
    painter.drawText(start, text)


def ink_of(draw, text, ratio=1, colour="white"):
    """Its red, at an eighth of the size, which evens out the rounding of each letter to a pixel."""
    image = QImage(1600 * ratio, 200 * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(1.5, 1.5)
        draw(painter, START, in_reading_order(text), SIZE, True, QColor(colour))
    small = image.scaled(200, 25, mode=Qt.TransformationMode.SmoothTransformation)
    return bytes(small.constBits())[2::4]


@pytest.mark.parametrize("ratio", [1, 2])
@pytest.mark.parametrize("text", ["AVA takes −14", "Größe → Ĳ, e\u0301", "Orla: שלום 12", "مرحبا 3"])
def test_it_looks_like_the_line(text, ratio):
    ours, theirs = ink_of(draw_large, text, ratio), ink_of(by_qt, text, ratio)
    assert max(theirs) > 100
    assert max(abs(one - other) for one, other in zip(ours, theirs, strict=True)) < 48


def test_a_kept_letter_is_not_shown_in_another_colour():
    assert max(ink_of(draw_large, "20", colour="red")) > 200
    assert max(ink_of(draw_large, "20", colour="blue")) == 0


def test_a_fine_display_has_room_for_all_of_its_letters(monkeypatch):
    QPixmapCache.setCacheLimit(1024)
    ink_of(draw_large, ascii_lowercase, ratio=2)
    monkeypatch.setattr(large_letters, "_picture", lambda *_: pytest.fail("a letter was drawn again"))
    assert max(ink_of(draw_large, ascii_lowercase, ratio=2)) > 100
