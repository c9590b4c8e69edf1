"""What one row of Initiative holds, where its parts lie, and how it is drawn."""

from itertools import pairwise
from math import ceil
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor, QPainter, QPixmap

from tableside.table.core.combatants import Combatant
from tableside.table.core.game import Bar
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.gm.people.names import Name, StateWord
from tableside.ui.widgets.painting import CENTRE, RIGHT, draw_box, draw_text, text_width

Part = Literal["tick", "score", "fold", "eye", ""]

HEIGHT, BADGE = 42, 26
_NARROW = 240
"""In a row that is narrower, the bars give way to the name."""
_FADED = 0.5
_MOST_STACKED = 4
_NO_VALUE = "–"


class InitiativeRow(Struct, frozen=True, kw_only=True):
    who: Combatant | None
    """Of several who share the row, the one whom its badge shows. A reminder has nobody."""
    score: str
    shows_score: bool
    name: Name
    states: tuple[StateWord, ...]
    bars: tuple[Bar, ...]
    active: bool
    selected: bool
    ticks: bool
    """It shows a tick box, as all rows do while several are selected."""
    unfolded: bool | None = None
    """None unless it is a group's row."""
    member: bool = False
    acted: bool = False
    """Its turn in this round is over."""
    extra: bool = False
    """It is a reminder or an extra turn, and has a cross in place of the eye."""
    offers_turn: bool = False
    """In place of the score, it has a button that gives it the turn."""


class Places(Struct, frozen=True):
    mark: QRect
    """For the sign of whose turn it is, or the tick box."""
    score: QRect
    badge: QRect
    fold: QRect
    words: QRect
    bars: QRect
    eye: QRect

    @classmethod
    def of(cls, rect: QRect, row: InitiativeRow) -> "Places":
        def strip(left: int, width: int) -> QRect:
            return QRect(left, rect.y(), width, rect.height())

        mark = strip(rect.x(), px(22))
        score = strip(mark.right() + 1 - px(4) * row.shows_score, px(24) * row.shows_score)
        badge = strip(score.right() + 1 + px(10) * row.member, px(BADGE))
        eye = strip(rect.right() + 1 - px(26), px(26))
        usual = px(46 if rect.width() >= px(_NARROW) else 28)
        wide = min(max(text_width(_figure(shown_bars(row)), text_font(12)) + 1, usual), px(66))
        bars = strip(eye.x() - wide, wide)
        fold = strip(badge.right() + 1, px(22) * (row.unfolded is not None))
        start = max(fold.right() + 1, badge.right() + px(8))
        end = bars.x() - px(4) if shown_bars(row) else eye.x()
        return cls(mark, score, badge, fold, strip(start, end - start), bars, eye)

    def part_at(self, point: QPoint) -> Part:
        parts: dict[Part, QRect] = {
            "tick": self.mark,
            "score": self.score,
            "fold": self.fold,
            "eye": self.eye,
        }
        return next((part for part, place in parts.items() if place.contains(point)), "")


def shown_bars(row: InitiativeRow) -> list[Bar]:
    return [bar for bar in row.bars if bar.text != _NO_VALUE]


def _figure(bars: list[Bar]) -> str:
    return bars[0].text.partition(" / ")[0] if bars else ""


def draw_row(
    painter: QPainter, rect: QRect, row: InitiativeRow, badge: QPixmap | None, hovered: bool
) -> None:
    places, box = Places.of(rect, row), rect.adjusted(0, px(1), 0, -px(1))
    if row.active or row.selected or hovered:
        outlined = row.selected and not row.active
        fill = "accent_fill" if row.active else "raised" if row.selected else "inset"
        draw_box(painter, box, fill, "muted" if outlined else None, radius=6)
    if row.active:
        draw_box(painter, QRect(box.x(), box.y(), px(3), box.height()), "amber", radius=1.5)
    if (row.ticks or hovered) and not row.extra:
        _draw_tick_box(painter, _middle(places.mark, 14).translated(px(1), 0), row.selected)
    elif row.active:
        draw_icon(painter, "right", _middle(places.mark, 12), colour("accent"))
    elif row.acted:
        draw_icon(painter, "tick", _middle(places.mark, 12), colour("muted"))
    if row.offers_turn and not row.active:
        draw_box(painter, _middle(places.score, 18), "track", radius=9)
        draw_icon(painter, "right", _middle(places.score, 12), colour("text" if hovered else "muted"))
    elif row.shows_score:
        draw_text(painter, places.score, row.score, "muted", text_font(12), CENTRE)
    if row.unfolded is not None:
        draw_box(painter, _middle(places.fold, 16), "track", radius=4)
        draw_icon(painter, "down" if row.unfolded else "right", _middle(places.fold, 12), colour("text"))
    _draw_words(painter, places.words, row)
    if row.extra:
        draw_icon(painter, "cross", _middle(places.eye, 14), colour("text" if hovered else "muted"))
    elif row.name.hidden:
        draw_icon(painter, "secret", _middle(places.eye, 16), colour("secret"))
    elif hovered or not row.name.hero:
        draw_icon(painter, "eye", _middle(places.eye, 16), colour("muted"))
    painter.setOpacity(_FADED if row.name.out else 1)
    if badge is None:
        draw_icon(painter, "bell", _middle(places.badge, 20), colour("secret"))
    else:
        painter.drawPixmap(_middle(places.badge, BADGE).topLeft(), badge)
    _draw_bars(painter, places.bars, shown_bars(row))


def _middle(rect: QRect, side: int) -> QRect:
    side = px(side)
    return QRect(rect.x() + (rect.width() - side) // 2, rect.y() + (rect.height() - side) // 2, side, side)


def _draw_tick_box(painter: QPainter, box: QRect, ticked: bool) -> None:
    draw_box(painter, box, "amber" if ticked else "field", None if ticked else "muted", radius=4)
    if ticked:
        draw_icon(painter, "tick", box.adjusted(1, 1, -1, -1), colour("on_amber"))


def _draw_words(painter: QPainter, rect: QRect, row: InitiativeRow) -> None:
    states = [*row.states, *([StateWord(row.name.known_as, "secret")] if row.name.known_as else [])]
    states.sort(key=lambda one: one.quiet)
    if not states:
        row.name.draw(painter, rect, marked=False)
        return
    row.name.draw(painter, QRect(rect.x(), rect.y() + px(4), rect.width(), px(18)), marked=False)
    line, font = QRect(rect.x(), rect.y() + px(21), rect.width(), px(16)), text_font(11)
    for at, state in enumerate(states):
        if at and line.width() < min(text_width(state.brief or state.text, font), px(48)):
            draw_text(painter, line, f"+{len(states) - at}", "muted", font)
            return
        if state.secret:
            draw_icon(painter, "secret", QRect(line.x(), line.y(), px(11), line.height()), colour("secret"))
            line.setLeft(line.x() + px(14))
        # Room is kept to say how many more there are.
        room = line.width() - px(18) * (at + 1 < len(states))
        text = state.brief if state.brief and text_width(state.text, font) > room else state.text
        draw_text(painter, QRect(line.x(), line.y(), room, line.height()), text, state.tone, font)
        line.setLeft(line.x() + min(text_width(text, font), room) + px(4))
        if at + 1 < len(states) and line.width() >= px(32):
            draw_text(painter, line, "·", "muted", font)
            line.setLeft(line.x() + px(7))


def side_by_side(rect: QRect, count: int, gap: int) -> list[QRect]:
    """Divides a rectangle into equal parts with gaps between them."""
    edges = [rect.x() + (rect.width() + gap) * at // count for at in range(count + 1)]
    return [
        QRect(left, rect.y(), max(right - left - gap, 1), rect.height()) for left, right in pairwise(edges)
    ]


def bright(hue: str) -> QColor:
    """Returns a hue for a small shape. The theme's own is made to lie behind text, and would be dull."""
    return QColor.fromHslF(colour(hue).hslHueF(), 0.66, 0.6 if colour("panel").lightnessF() < 0.5 else 0.47)


def _draw_bars(painter: QPainter, rect: QRect, bars: list[Bar]) -> None:
    if not bars:
        return
    across = 1 + (len(bars) > _MOST_STACKED)
    top = rect.y() + (rect.height() - px(15) - px(6) * ceil(len(bars) / across)) // 2
    draw_text(
        painter, QRect(rect.x(), top, rect.width(), px(15)), _figure(bars), "text", text_font(12), RIGHT
    )
    is_dark = colour("panel").lightnessF() < 0.5
    for at, bar in enumerate(bars):
        line = QRect(rect.x(), top + px(16) + at // across * px(6), rect.width(), px(4))
        place = side_by_side(line, across, px(4))[at % across]
        ink, empty = bright(bar.hue), "border" if is_dark else "track"
        if bar.boxes:
            for count, box in enumerate(
                side_by_side(place, bar.boxes, px(2 if bar.boxes * across < 7 else 1))
            ):
                draw_box(painter, box, ink if count < round(bar.fill * bar.boxes) else empty, radius=1)
            continue
        draw_box(painter, place, empty, radius=2)
        place.setWidth(round(place.width() * min(max(bar.fill, 0), 1)))
        if place.width():
            draw_box(painter, place, ink, radius=2)
