"""One roll, large: the dice, the bonus and the total."""

from typing import NamedTuple

from tableside.table.core.messages import Text, number, signed
from tableside.table.core.player_view import Line
from tableside.ui.player.canvas import Box
from tableside.ui.player.layout.pool import arrange_pool, draw_pool
from tableside.ui.player.layout.sheet import Sheet
from tableside.ui.player.lettering import Block, fit, fit_rather_one_line


class _Term(NamedTuple):
    figure: Block
    caption: Block
    colour: str = "text"

    @property
    def width(self) -> float:
        return max(self.figure.width, self.caption.width)

    @property
    def depth(self) -> float:
        """Returns how far it reaches below the line through the middle of the figures."""
        return self.figure.size * 0.46 + self.caption.height


def has_numbers(line: Line) -> bool:
    return bool(line.dice) or line.bonus is not None or line.total is not None


def adds_up(line: Line) -> bool:
    """Returns whether the total is the sum of the dice and the bonus.

    It can also be a count of hits or the best die, and then an equals sign would be wrong.
    """
    is_count = any(die.counted for die in line.dice)
    return not is_count and sum(die.adds for die in line.dice) + (line.bonus or 0) == line.total


def draw_roll(sheet: Sheet, box: Box, line: Line) -> None:
    share = 1 if not line.dice else 0.66 if len(line.dice) <= 2 else 0.5
    unit = min(box.height, 210 * sheet.size)
    while True:
        terms, gap = _terms(line, unit, box.width * share), unit * 0.11
        sum_width = sum(term.width + gap for term in terms)
        if sum_width <= box.width * share or unit < 40:
            break
        unit *= 0.92
    largest = unit * 1.05 if terms else box.height
    pool = arrange_pool(line.dice, box.width - sum_width, box.height, largest) if line.dice else None
    left = box.centre - (sum_width + (pool.width if pool else gap)) / 2
    middle = min(box.middle, box.bottom - max((term.depth for term in terms), default=0))
    if pool:
        draw_pool(sheet, pool, left, box.middle)
        left += pool.width
    for term in terms:
        place = Box(left + gap, middle, term.width, 0)
        if term.figure.lines == ("→",):
            sheet.sign("arrow", place.centre, middle, term.width * 0.85, term.colour)
        else:
            sheet.write(term.figure, place, term.colour, "centre")
        below = place.row(middle + term.depth - term.caption.height, term.caption.height)
        sheet.write(term.caption, below, "quiet", "centre")
        left = place.right


def _terms(line: Line, unit: float, room: float) -> list[_Term]:
    def term(figure: str, size: float, caption: Text = "", colour: str = "text") -> _Term:
        width = min(room * 0.46, max(180, unit * 1.1))
        words = fit_rather_one_line(caption, width, unit * 0.125, lines=2 if unit >= 90 else 1)
        return _Term(fit(figure, room * 0.5, unit * size, True), words, colour)

    terms = []
    if line.bonus is not None and (line.bonus or line.bonus_label or not line.dice):
        terms.append(term(signed(line.bonus, " "), 0.34, line.bonus_label))
    repeats_die = len(line.dice) == 1 and not terms and adds_up(line) and not line.target
    if line.total is not None and not repeats_die:
        if line.dice or terms:
            terms.append(term("=" if adds_up(line) else "→", 0.3, colour="quiet"))
        terms.append(term(number(line.total), 0.62, line.target))
    elif line.target:
        terms.append(_Term(fit(line.target, room * 0.45, unit * 0.2, lines=2), fit("", 0, 0), "quiet"))
    return terms
