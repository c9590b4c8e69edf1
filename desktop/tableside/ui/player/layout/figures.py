"""A combatant's name and state, as the party strip and the order both show them."""

from tableside.i18n import _
from tableside.table.core.player_view import Figure
from tableside.table.core.view_text import plain
from tableside.ui.player.canvas import Box, Stroke
from tableside.ui.player.layout.sheet import Sheet
from tableside.ui.player.lettering import fit_name


def state_of(figure: Figure) -> str:
    conditions = ", ".join(map(plain, figure.conditions))
    said = any(meter.hue == "down" for meter in figure.meters)
    return conditions or (_("down") if figure.down and not said else "")


def state_ink(figure: Figure) -> str:
    return "bad" if figure.down else "hurt"


def draw_name(sheet: Sheet, box: Box, figure: Figure, size: int) -> Box:
    """Draws the name, and returns the part of the box that is still free."""
    name = fit_name(figure.name, box.width, size, bold=not figure.down)
    sheet.write(name, box, "accent" if figure.active else "quiet" if figure.down else "text")
    if figure.down:
        level = box.middle + name.size * 0.07
        sheet.marks.append(Stroke(((box.left, level), (box.left + name.width, level)), "quiet", 1.5))
    return box.without(left=name.width + 10)
