"""The strip of heroes along the bottom."""

from math import ceil
from typing import NamedTuple

from tableside.table.core.player_view import Figure
from tableside.table.core.view_text import plain
from tableside.ui.player.canvas import Box, Image
from tableside.ui.player.layout.figures import draw_name, state_ink, state_of
from tableside.ui.player.layout.meters import (
    draw_meter_briefly,
    draw_meter_in_line,
    draw_meter_words,
    widest_label,
    widest_value,
)
from tableside.ui.player.layout.sheet import Sheet, around, more, remembered
from tableside.ui.player.lettering import LEADING, fit, legible, width_of

_MOST_HEROES = 12
_MOST_METERS = 4
_TALLEST = 230
_GAP = 10
_BAR = 5
_WIDTH_TO_KEEP = 150


class _Tile(NamedTuple):
    """The measures that all tiles share, so that they line up."""

    name_size: int
    size: int
    padding: float
    state_line: bool
    label_width: float
    value_width: float
    in_line: bool
    meters_across: int
    meter_rows: int
    portrait_width: float
    """Of a portrait beside the whole tile. With 0, it stands small before the name."""

    @property
    def meter_height(self) -> float:
        return self.size * 1.45 if self.in_line else self.size * LEADING + _BAR + 1

    @property
    def height(self) -> float:
        state = self.size * LEADING if self.state_line else 0
        return self.padding * 1.4 + self.name_size * LEADING + state + self.meter_rows * self.meter_height


def draw_party(sheet: Sheet, page: Box, party: tuple[Figure, ...]) -> float:
    """Draws the party along the bottom of the page, and returns the height taken."""
    active = next((index for index, hero in enumerate(party) if hero.active), 0)
    room = _MOST_HEROES - (len(party) > _MOST_HEROES)
    heroes = [party[index] for index in around(active, len(party), room)]
    count = min(len(party), _MOST_HEROES)
    rows = 1 if count <= 6 or page.width / count >= 165 else 2
    across = ceil(count / rows)
    width = min(380 * sheet.size, (page.width - _GAP * (across - 1)) / across)
    scale = sheet.size if rows == 1 else sheet.size * 0.82
    while (tile := _measure(heroes, width, scale, rows > 1)).height * rows > _TALLEST and scale > 0.75:
        scale *= 0.92
    height = rows * (tile.height + _GAP) - _GAP
    left = page.centre - (across * (width + _GAP) - _GAP) / 2
    for index in range(count):
        row, column = divmod(index, across)
        top = page.bottom - height + row * (tile.height + _GAP)
        box = Box(left + column * (width + _GAP), top, width, tile.height)
        if index < len(heroes):
            _draw_hero(sheet, box, heroes[index], tile)
        else:
            sheet.write(fit(more(len(party) - len(heroes)), width, tile.size), box, "quiet", "centre")
    return height


def _measure(heroes: list[Figure], width: float, scale: float, crowded: bool) -> _Tile:
    name_size, size = legible(25 * scale), legible(19 * scale)
    padding = 16 if width > 220 and not crowded else 9
    meters = [meter for hero in heroes for meter in hero.meters[:_MOST_METERS]]
    most = min(_MOST_METERS, max(len(hero.meters) for hero in heroes))
    label, value = widest_label(meters, size), widest_value(meters, size)
    portrait, badge = 0.0, 0.0
    if any(hero.portrait for hero in heroes):
        padding = 9 if crowded else 11
        words = max(_WIDTH_TO_KEEP * max(1, scale), min(label, 90) + min(value, 110) + 6)
        portrait = min(84 * scale, width - 3 * padding - words)
        if portrait < 44 or crowded:
            portrait, badge = 0, name_size * LEADING + 5
    inner = width - 2 * padding - (portrait + padding if portrait else 0)
    state_line = any(
        width_of(plain(hero.name), name_size, True) + 10 + width_of(state_of(hero), size) > inner - badge
        for hero in heroes
        if state_of(hero)
    )
    across = 1
    if crowded or most > 3:
        across = max(1, min(most, int((inner + 8) / (value + 8 + (size if most < 3 else 0)))))
        if crowded and most > 2:
            across = max(across, 2)
    in_line = across == 1 and (inner - label - value >= 70 or all(meter.fill is None for meter in meters))
    in_line = in_line and label + value + 5 <= inner
    return _Tile(
        name_size, size, padding, state_line, label, value, in_line, across, ceil(most / across), portrait
    )


@remembered
def _draw_hero(sheet: Sheet, box: Box, hero: Figure, tile: _Tile) -> None:
    if hero.active:
        sheet.plate(box.inset(1.5, 1.5), "accent_wash", 13, "accent")
    else:
        sheet.plate(box)
    inner = box.inset(tile.padding, tile.padding * 0.65)
    if hero.portrait and tile.portrait_width:
        place = inner.column(inner.left - 3, min(tile.portrait_width + 3, inner.height))
        sheet.marks.append(Image(place, hero.portrait, 9, crop=1))
        inner = inner.without(left=place.width - 3 + tile.padding)
    line = name = inner.row(inner.top, tile.name_size * LEADING)
    if hero.portrait and not tile.portrait_width and line.width >= 110:
        sheet.marks.append(Image(line.column(line.left, line.height), hero.portrait, 6, crop=1))
        name = line.without(left=line.height + 5)
    beside = draw_name(sheet, name, hero, tile.name_size)
    if tile.state_line:
        line = beside = inner.row(line.bottom, tile.size * LEADING)
    state = fit(state_of(hero), beside.width, tile.size)
    sheet.write(state, beside, state_ink(hero), "left" if tile.state_line else "right")
    for index, meter in enumerate(hero.meters[:_MOST_METERS]):
        row, column = divmod(index, tile.meters_across)
        cells = inner.row(line.bottom + row * tile.meter_height, tile.meter_height).columns(
            tile.meters_across, 8
        )
        cell = cells[column]
        if tile.in_line:
            draw_meter_in_line(sheet, cell, meter, tile.size, tile.label_width, tile.value_width)
            continue
        roomy = cell.width >= min(tile.label_width, 90) + min(tile.value_width, 110) + 5
        draw = draw_meter_words if roomy else draw_meter_briefly
        draw(sheet, cell.without(bottom=_BAR + 1), meter, tile.size)
        if meter.fill is not None:
            sheet.bar(cell.row(cell.bottom - _BAR - 1, _BAR), meter.fill, meter.hue)
