import dataclasses
import tomllib
from typing import get_args

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from tableside.paths import resource
from tableside.table.core.player_view import Hue
from tableside.ui.base.initials import FOE_COLOURS, HERO_COLOURS
from tableside.ui.player.appearance import palette
from tableside.ui.player.canvas import DieBody, Stroke, Words
from tableside.ui.player.layout.page import lay_out
from tableside.ui.player.painting import paint_canvas
from tableside.ui.player.picture_store import PictureStore
from tests.ui.player.sample_views import VIEWS


def theme(name):
    return tomllib.loads(resource("themes", f"player-{name}.toml").read_text(encoding="utf-8"))


def luminance(colour):
    channels = QColor(colour).getRgbF()[:3]
    linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
    return sum(weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def contrast(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def test_the_themes_name_the_same_colours():
    dark, light = (
        {group: set(colours) for group, colours in theme(name).items()} for name in ("dark", "light")
    )
    assert dark == light
    assert set(get_args(Hue)) <= dark["inks"]
    assert sum(map(len, dark.values())) == len(set().union(*dark.values()))


@pytest.mark.parametrize("name", ["dark", "light"])
def test_every_ink_stands_out_on_every_ground(name):
    colours = theme(name)
    assert all(QColor(value).isValid() for group in colours.values() for value in group.values())
    weak = [
        (ink, ground)
        for ink, ink_colour in colours["inks"].items()
        for ground, ground_colour in colours["grounds"].items()
        if contrast(ink_colour, ground_colour) < 7
    ]
    assert weak == []


def test_the_letter_stands_out_on_every_badge():
    assert (
        min(contrast(theme("dark")["picture"]["on_badge"], one) for one in (*HERO_COLOURS, *FOE_COLOURS)) >= 7
    )


@pytest.mark.parametrize("name", ["dark", "light"])
@pytest.mark.parametrize("picture", ["white", "black", "yellow"])
def test_all_text_stands_out_over_any_picture(qapp, name, picture):
    """Paints each view without its words, and measures what is behind each of them."""
    image, plain, store = (*(QImage(640, 360, QImage.Format.Format_RGB32) for _ in range(2)), PictureStore())
    plain.fill(QColor(picture))
    for title, view in VIEWS.items():
        store.stock(view := replace(view, picture="plain"), lambda _name: plain)
        canvas, colours = lay_out(view, 16 / 9, 1.2), palette(name)
        marks = [*canvas.marks, *canvas.latest]
        # A dropped die is struck through on purpose, and a large one has lines behind its number.
        grounds = [one._replace(faceted=False) if isinstance(one, DieBody) else one for one in marks]
        bare = dataclasses.replace(
            canvas, marks=[one for one in grounds if not isinstance(one, Words | Stroke)], latest=()
        )
        with QPainter(image) as painter:
            paint_canvas(painter, image.rect(), QRegion(image.rect()), bare, colours, store, 1, 1)
        for words in (one for one in marks if isinstance(one, Words)):
            ground = image.pixelColor(round(words.box.centre / 2), round(words.box.middle / 2))
            assert contrast(colours[words.colour], ground) >= 7, (title, words)
