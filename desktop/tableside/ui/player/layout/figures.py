"""Someone's badge and state, as the cards, the party's tiles and the order all show them."""

from tableside.i18n import _
from tableside.table.core.player_view import Face, Figure
from tableside.table.core.view_text import plain
from tableside.ui.base.initials import colours_of, initials
from tableside.ui.player.canvas import Box, Image, square
from tableside.ui.player.layout.sheet import Sheet
from tableside.ui.player.lettering import Block, legible, width_of

SMALLEST_BADGE = 30


def draw_badge(sheet: Sheet, left: float, middle: float, side: float, face: Face, down: bool = False) -> Box:
    """Draws a portrait or a coloured initial, and returns its place. A hero's is round, a foe's square."""
    box, name = square(left + side / 2, middle, side), plain(face.name)
    radius = side / 2 if face.hero else side / 5
    if face.portrait:
        sheet.marks.append(Image(box, face.portrait, radius, crop=1))
    else:
        key, others = (name, sheet.names.heroes) if face.hero else (without_number(name), sheet.names.foes)
        colour = colours_of((*others, key), face.hero)[key]
        sheet.plate(box, "inset" if down else colour, radius)
        sheet.write(_letters(name, side), box, "quiet" if down else "on_badge", "centre")
    if down:
        corner = square(box.right - side * 0.14, box.bottom - side * 0.14, side * 0.4)
        sheet.plate(corner, "panel", corner.width / 2)
        sheet.sign("cross", corner.centre, corner.middle, corner.width * 0.68, "bad" if face.hero else "good")
    return box


def without_number(name: str) -> str:
    """Returns a look-alike's name without its number."""
    return name.rstrip("0123456789").strip() or name


def _letters(name: str, side: float) -> Block:
    stem, _space, last = name.rpartition(" ")
    letters = initials(name, int(last) if stem and last.isdecimal() and len(last) < 4 else 0)
    size = legible(side * min(0.46, 1.1 / len(letters)))
    return Block((letters if width_of(letters, size, True) <= side - 2 else letters[0],), size, True)


def state_of(figure: Figure) -> str:
    conditions = ", ".join(map(plain, figure.conditions))
    said = any(meter.hue == "down" for meter in figure.meters)
    return conditions or (_("down") if figure.down and not said else "")


def state_ink(figure: Figure) -> str:
    return ("bad" if figure.hero else "good") if figure.down else "hurt"
