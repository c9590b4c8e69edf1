from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QRawFont

from tableside.paths import resource
from tableside.ui.base import theme
from tableside.ui.widgets.style import dress

INKS = ("text", "muted", "accent", "secret", "good", "bad")
READABLE = [
    *(
        (ink, ground)
        for ink in INKS
        for ground in ("window", "panel", "field", "raised", "accent_fill", "inset")
    ),
    *(("text", ground) for ground in ("body", "mind", "spirit", "track", "warning_fill", "secret_fill")),
    ("on_accent", "accent"),
    ("on_amber", "amber"),
    ("secret", "secret_fill"),
    ("bad", "warning_fill"),
]


@pytest.fixture(autouse=True)
def usual_theme(qapp):
    yield
    dress(qapp, "dark")


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_both_themes_name_the_same_valid_colours():
    dark, light = theme.colours("dark"), theme.colours("light")
    assert dark.keys() == light.keys()
    assert all(colour.isValid() for colour in [*dark.values(), *light.values()])


@pytest.mark.parametrize("name", ["dark", "light"])
def test_text_is_readable_on_its_ground(qapp, name):
    dress(qapp, name)
    for pair in READABLE:
        darker, lighter = sorted(luminance(theme.colour(each)) for each in pair)
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_applying_sets_palette_sizes_and_style_sheet(qapp):
    dress(qapp, "light", 2.0)
    assert qapp.palette().window().color() == theme.colours("light")["window"]
    assert (theme.px(23), qapp.font().pixelSize(), theme.text_font(11).pixelSize()) == (46, 26, 22)
    sheet = qapp.styleSheet()
    assert theme.colours("light")["panel"].name() in sheet and "$" not in sheet


@pytest.mark.parametrize("name", sorted(path.stem for path in resource("icons").glob("*.svg")))
def test_every_icon_draws_something(name):
    image = QImage(32, 32, QImage.Format_ARGB32)
    image.fill(Qt.transparent)
    blank = image.copy()
    with QPainter(image) as painter:
        theme.draw_icon(painter, name, image.rect(), theme.colour("text"))
    assert image != blank


def test_the_app_has_an_icon():
    assert not theme.app_icon().pixmap(64).isNull()


def test_the_typeface_has_every_sign_that_the_windows_use():
    """Another font may lack it too, and it then shows as a box."""
    package = Path(theme.__file__).parents[1]
    sources = [path for path in package.rglob("*.py") if "exchange" not in path.relative_to(package).parts]
    texts = [*sources, *resource("translations").rglob("*.po"), *resource("docs").rglob("*.md")]
    signs = {sign for path in texts for sign in path.read_text(encoding="utf-8") if not sign.isascii()}
    faces = [QRawFont(str(path), 13) for path in resource("fonts").glob("*.otf")]
    assert len(faces) == 2 and "✓" in signs
    assert {sign for sign in signs for face in faces if not face.supportsCharacter(ord(sign))} == set()
