"""The strip of heroes along the bottom."""

from math import ceil
from typing import NamedTuple

from tableside.table.core.player_view import Figure
from tableside.table.core.view_text import plain
from tableside.ui.player.canvas import Box
from tableside.ui.player.layout.figures import SMALLEST_BADGE, draw_badge, state_ink, state_of
from tableside.ui.player.layout.meters import draw_meter, draw_without_bar, widest_label, widest_value
from tableside.ui.player.layout.sheet import Sheet, around, more, remembered
from tableside.ui.player.lettering import LEADING, fit, fit_name, legible, width_of

_MOST_HEROES = 12
_MOST_METERS = 8
_MOST_WITH_BARS = 3
"""More meters than this stand in two columns, as names and numbers."""
_TALLEST = 215
_NARROWEST = 140
_GAP = 12


class _Tile(NamedTuple):
    """The measures that all tiles share, so that they line up."""

    name_size: int
    size: int
    padding: float
    badge: float
    """The side of a badge beside the whole tile. With 0, it stands small before the name."""
    state_line: bool
    label_width: float
    value_width: float
    meters_across: int
    meter_rows: int

    @property
    def name_height(self) -> float:
        return max(self.name_size * LEADING, 0 if self.badge else SMALLEST_BADGE + 2)

    @property
    def words_height(self) -> float:
        return self.name_height + (self.state_line + self.meter_rows) * self.size * LEADING

    @property
    def height(self) -> float:
        return max(self.words_height + self.padding * 1.6, self.badge + self.padding * 2)


@remembered
def draw_party(sheet: Sheet, page: Box, party: tuple[Figure, ...]) -> float:
    """Draws the party along the bottom of the page, and returns the height taken."""
    active = next((index for index, hero in enumerate(party) if hero.active), 0)
    room = _MOST_HEROES - (len(party) > _MOST_HEROES)
    heroes = [party[index] for index in around(active, len(party), room)]
    count = min(len(party), _MOST_HEROES)
    rows = 1 if page.width / count >= _NARROWEST else 2
    across = ceil(count / rows)
    width = min(340 * sheet.size, (page.width - _GAP * (across - 1)) / across)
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
            sheet.plate(box, radius=16)
            sheet.write(fit(more(len(party) - len(heroes)), width, tile.size), box, "quiet", "centre")
    return height


def _measure(heroes: list[Figure], width: float, scale: float, crowded: bool) -> _Tile:
    name_size, size = legible((25 if width > 200 else 21) * scale), legible(20 * scale)
    padding = 14 if width > 240 and not crowded else 9
    meters = [meter for hero in heroes for meter in hero.meters[:_MOST_METERS]]
    most = min(_MOST_METERS, max(len(hero.meters) for hero in heroes))
    label, value = widest_label(meters, size), widest_value(meters, size)
    names = max(width_of(plain(hero.name)[:30], name_size, True) for hero in heroes)
    words = max(min(names * 0.8, 170 * scale), min(label, 90) + min(value, 130) + 12, 120 * scale)
    badge = min(66 * scale, width - 3 * padding - words)
    badge = 0 if crowded or most > _MOST_WITH_BARS or badge < 44 else badge
    inner = width - 2 * padding - (badge + padding if badge else 0)
    beside = inner - (0 if badge else SMALLEST_BADGE + 6) - 10
    state_line = any(
        width_of(plain(hero.name), name_size, True) + width_of(state_of(hero), size) > beside
        for hero in heroes
        if state_of(hero)
    )
    across = max(1, min(most, int((inner + 6) / (value + size + 6)))) if crowded else 1
    across = max(across, 2) if crowded and most > 2 else across
    across = 2 if most > _MOST_WITH_BARS else across
    return _Tile(name_size, size, padding, badge, state_line, label, value, across, ceil(most / across))


@remembered
def _draw_hero(sheet: Sheet, box: Box, hero: Figure, tile: _Tile) -> None:
    sheet.plate(box, "called" if hero.active else "panel", 16, "accent" if hero.active else "")
    has_line = tile.state_line and bool(state_of(hero))
    inner = box.inset(tile.padding, (box.height - tile.words_height) / 2)
    # The bars line up across the tiles, so a name with no state under it has the room of both.
    spare = tile.size * LEADING * (tile.state_line - has_line)
    if tile.badge:
        draw_badge(sheet, inner.left, inner.middle, tile.badge, hero.face, hero.down)
        inner = inner.without(left=tile.badge + tile.padding)
    line = beside = inner.row(inner.top, tile.name_height + spare)
    if not tile.badge:
        draw_badge(sheet, line.left, line.middle, SMALLEST_BADGE, hero.face, hero.down)
        beside = line.without(left=SMALLEST_BADGE + 6)
    name = fit_name(hero.name, beside.width, tile.name_size)
    sheet.write(name, beside, "quiet" if hero.down else "text")
    beside = beside.without(left=name.width + 10)
    if has_line:
        line = beside = inner.row(line.bottom, tile.size * LEADING)
    state = fit(state_of(hero), beside.width, tile.size)
    sheet.write(state, beside, state_ink(hero), "left" if tile.state_line else "right")
    for index, meter in enumerate(hero.meters[:_MOST_METERS]):
        row, column = divmod(index, tile.meters_across)
        cells = inner.row(line.bottom + row * tile.size * LEADING, tile.size * LEADING)
        if len(hero.meters) > _MOST_WITH_BARS:
            draw_without_bar(sheet, cells.columns(tile.meters_across, 14)[column], meter, tile.size)
        else:
            cell = cells.columns(tile.meters_across, 6)[column]
            draw_meter(sheet, cell, meter, tile.size, tile.label_width, tile.value_width)
