"""Every key on one sheet, in columns by menu."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from tableside.i18n import _
from tableside.ui.base.theme import px, text_font
from tableside.ui.commands.table import Commands
from tableside.ui.widgets.keys import is_enter, key_hint
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.painting import CENTRE, draw_box, draw_text, heading_font, text_width
from tableside.ui.widgets.popups.popup import Popup
from tableside.ui.widgets.scrolling import Scroller

_Line = tuple[tuple[str, ...], str]
"""Keys and what they do. Without keys it is a heading, or with no words either, a gap."""

_GAP: _Line = ((), "")
_GUTTER, _LINE = 16, 20


def open_shortcut_sheet(
    window: QWidget, commands: Commands, extra: Sequence[tuple[str, str]] = ()
) -> "ShortcutSheet":
    """Opens the sheet of keys. `extra` adds keys that are not commands, as translated (key, what it does)."""
    groups: dict[str, list[_Line]] = {}
    for menu, members in commands.by_menu().items():
        keyed = ((tuple(commands.key_texts(each.id)), each.title) for each in members)
        if lines := [line for line in keyed if line[0]]:
            groups[menu] = lines
    if others := groups.pop("", []) + [((key,), meaning) for key, meaning in extra]:
        groups.setdefault(_("Other keys"), []).extend(others)
    sheet = ShortcutSheet(window.window(), groups)
    sheet.show()
    sheet.setFocus()
    return sheet


class ShortcutSheet(Popup):
    def __init__(self, window: QWidget, groups: dict[str, list[_Line]]) -> None:
        super().__init__(window, _("Keyboard shortcuts"))
        self.column.setContentsMargins(px(18), px(14), px(18), px(14))
        self.column.setSpacing(px(10))
        top = QHBoxLayout()
        top.addWidget(Label(self.accessibleName(), size=15, bold=True))
        top.addWidget(Label(_("Esc closes"), "muted", 12, fixed=True))
        self.column.addLayout(top)
        frame = QSize(px(48), px(64))
        room = self.screen_area.size() - frame - QSize(px(16), px(40))
        self.table = _Table(groups, room)
        self.scroller = Scroller(self.table)
        self.column.addWidget(self.scroller)
        self.place(self.table.minimumSize().boundedTo(room) + frame)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            bar = self.scroller.verticalScrollBar()
            bar.setValue(bar.value() + px(60 if event.key() == Qt.Key.Key_Down else -60))
        elif is_enter(event) or (event.text() == "?" and not event.isAutoRepeat()):
            self.close()
        else:
            super().keyPressEvent(event)


class _Table(QWidget):
    def __init__(self, groups: dict[str, list[_Line]], room: QSize) -> None:
        super().__init__()
        lines = [line for title, keyed in groups.items() for line in (((), title), *keyed, _GAP)]
        self.setAccessibleName("\n".join(f"{meaning}: {', '.join(keys)}" for keys, meaning in lines if keys))
        # Three columns read best; a fourth comes only when the height runs out.
        wanted = max(min(3, math.ceil(len(lines) / 14)), math.ceil(len(lines) * px(_LINE) / room.height()))
        count = max(1, min(wanted, room.width() // px(240)))
        self._pitch = min(px(360), room.width() // count)
        fitted = {
            title: [part for line in keyed for part in _fitted(line, self._pitch - px(_GUTTER))]
            for title, keyed in groups.items()
        }
        self._columns = _in_columns(fitted, count, room.height() // px(_LINE))
        tallest = max(map(len, self._columns))
        self.setMinimumSize(self._pitch * len(self._columns) - px(_GUTTER), tallest * px(_LINE))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for across, column in enumerate(self._columns):
                for down, line in enumerate(column):
                    rect = QRect(across * self._pitch, down * px(_LINE), self._pitch - px(_GUTTER), px(_LINE))
                    _paint_line(painter, rect, line)


def _cap_width(key: str) -> int:
    return max(px(20), text_width(key, text_font(11)) + px(12))


def _fitted(line: _Line, width: int) -> list[_Line]:
    """Fits a line into `width`. Words that find no room go on a second line, whose one key is empty."""
    keys = tuple(key.replace(key_hint("Shift+A")[:-1], "⇧") for key in line[0])
    room = width - sum(_cap_width(key) + px(5) for key in keys)
    words = line[1].split()
    kept = max(1, sum(text_width(" ".join(words[: end + 1])) <= room for end in range(len(words))))
    rest = " ".join(words[kept:])
    return [(keys, " ".join(words[:kept])), *([(("",), rest)] if rest else [])]


def _in_columns(groups: dict[str, list[_Line]], count: int, most_lines: int) -> list[list[_Line]]:
    """Returns the shortest columns that keep each menu whole, or failing that, that break menus."""
    total = sum(len(lines) + 2 for lines in groups.values())
    attempts = [(height, True) for height in range(2, most_lines + 1)]
    attempts += [(height, False) for height in range(3, total + 3)]
    columns: list[list[_Line]] = [[]]
    for height, whole in attempts:
        columns = [[]]
        for title, lines in groups.items():
            if columns[-1] and len(columns[-1]) + 2 + (len(lines) if whole else 1) > height:
                columns.append([])
            columns[-1] += [_GAP, ((), title)] if columns[-1] else [((), title)]
            for line in lines:
                if not whole and len(columns[-1]) >= height:
                    columns.append([((), title)])
                columns[-1].append(line)
        if len(columns) <= count and max(map(len, columns)) <= height:
            break
    return columns


def _paint_line(painter: QPainter, rect: QRect, line: _Line) -> None:
    keys, meaning = line
    if not keys:
        draw_text(painter, rect, meaning.upper(), "accent", heading_font())
        return
    if keys == ("",):
        rect.setLeft(rect.left() + px(12))
    draw_text(painter, draw_key_caps(painter, rect, keys), meaning)


def draw_key_caps(painter: QPainter, rect: QRect, keys: Sequence[str]) -> QRect:
    """Draws the keys at the right end of `rect`, and returns the room that is left."""
    rect = QRect(rect)
    for key in filter(None, reversed(keys)):
        width = _cap_width(key)
        cap = QRect(rect.right() + 1 - width, rect.y() + px(1), width, rect.height() - px(2))
        draw_box(painter, cap, "raised", "border", radius=4)
        draw_text(painter, cap, key, "text", text_font(11), CENTRE)
        rect.setRight(cap.left() - px(5))
    return rect
