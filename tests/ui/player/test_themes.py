import tomllib
from typing import get_args

import pytest
from PySide6.QtGui import QColor

from tableside.paths import resource
from tableside.table.core.player_view import Hue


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
