"""Painting just what differs must leave nothing of the view before: it may be a secret by now."""

from itertools import pairwise

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage, QPainter, QRegion

from tableside.ui.player.appearance import palette
from tableside.ui.player.layout.page import lay_out
from tableside.ui.player.painting import changed_pixels, paint_canvas
from tableside.ui.player.picture_store import PictureStore
from tests.ui.player.sample_views import PLAY, VIEWS, order

pytestmark = pytest.mark.usefixtures("qapp")


def paint(image, canvas, stale, arrival=1.0):
    with QPainter(image) as painter:
        # Qt 6.9 rounds small letters differently under a clip that is one rectangle, so none is.
        painter.setClipRegion(stale + QRegion(0, 0, 1, 1) - QRegion(1, 0, 1, 1))
        paint_canvas(painter, image.rect(), stale, canvas, palette("dark"), PictureStore(), arrival, 1.0)
    return image


def whole(size, canvas, arrival=1.0):
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(0)
    return paint(image, canvas, QRegion(image.rect()), arrival)


def largest_difference(one, other):
    lines = ((one.constScanLine(y), other.constScanLine(y)) for y in range(one.height()))
    differing = (zip(a, b, strict=True) for a, b in lines if bytes(a) != bytes(b))
    return max((abs(a - b) for line in differing for a, b in line), default=0)


@pytest.mark.parametrize(("size", "arrival"), [((1280, 720), 1.0), ((288, 162), 1.0), ((288, 162), 0.3)])
def test_painting_the_difference_gives_the_whole_picture(size, arrival):
    canvases = [(name, lay_out(view, 16 / 9, 1)) for name, view in VIEWS.items()]
    for (_name, before), (name, after) in pairwise(canvases):
        image = whole(size, before, arrival)
        paint(image, after, changed_pixels(before, after, image.rect(), arrival < 1))
        # Qt smooths the edges of very large letters a shade differently under a clip.
        assert largest_difference(image, whole(size, after)) <= (16 if size[1] >= 720 else 0), name


def test_the_next_turn_leaves_most_of_the_screen_alone():
    before, after = (lay_out(replace(PLAY, order=order(12, turn)), 16 / 9, 1) for turn in (2, 3))
    screen = QImage(1920, 1080, QImage.Format.Format_RGB32).rect()
    changed = changed_pixels(before, after, screen, False).boundingRect()
    assert 0 < changed.width() * changed.height() < 1920 * 1080 / 10
