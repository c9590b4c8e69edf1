"""The icon and the setup's pictures, in the formats that Windows wants."""

from pathlib import Path

import icon
import recipe

_SIZES = (16, 24, 32, 48, 64, 128, 256)
# The bitmaps are twice the size that NSIS shows, for screens that scale.
_DRAW = """
import sys
from PIL import Image
*smaller, largest = [Image.open(name).convert("RGBA") for name in sys.argv[1:]]
largest.save("tableside.ico", sizes=[one.size for one in (*smaller, largest)], append_images=smaller)
for name, size, colour, width, corner in [
    ("side.bmp", (328, 628), "#191E27", 240, (44, 70)),
    ("header.bmp", (300, 114), "white", 88, (196, 13)),
]:
    page, die = Image.new("RGB", size, colour), largest.resize((width, width), Image.Resampling.LANCZOS)
    page.paste(die, corner, die)
    page.save(name)
"""


def folder() -> Path:
    """Holds tableside.ico, side.bmp and header.bmp."""
    pngs = [icon.pngs()[size] for size in _SIZES]

    def make(target: Path) -> None:
        recipe.run(recipe.tool_python("pillow", "pillow==13.0.0"), "-c", _DRAW, *pngs, cwd=target)

    return recipe.cached("windows/artwork", (icon.SVG.read_bytes(), _SIZES, _DRAW), make)
