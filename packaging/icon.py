"""The app's icon as PNG files, from the one SVG."""

from pathlib import Path

import recipe

SVG = recipe.RESOURCES / "icons" / "tableside.svg"
SIZES = (16, 24, 32, 48, 64, 128, 256, 512, 1024)
_RENDERER = "resvg_py==0.5.0"
_RENDER = """
import pathlib, sys, resvg_py
for size in map(int, sys.argv[2:]):
    png = resvg_py.svg_to_bytes(svg_path=sys.argv[1], width=size, height=size, skip_system_fonts=True)
    pathlib.Path(f"{size}.png").write_bytes(bytes(png))
"""


def pngs() -> dict[int, Path]:
    """The files by their width."""

    def make(folder: Path) -> None:
        recipe.run(recipe.tool_python("resvg", _RENDERER), "-c", _RENDER, SVG, *map(str, SIZES), cwd=folder)

    folder = recipe.cached("icon", (SVG.read_bytes(), SIZES, _RENDERER), make)
    return {size: folder / f"{size}.png" for size in SIZES}
