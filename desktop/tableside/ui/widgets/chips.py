"""A row of small switches that is one stop for the keyboard."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.widgets.keys import Key, is_plain, leaves_on_escape
from tableside.ui.widgets.painting import (
    DISABLED_OPACITY,
    RIGHT,
    control_height,
    draw_box,
    draw_focus_ring,
    draw_text,
    hovered,
    plain_tooltip,
    text_width,
)
from tableside.ui.widgets.popups.picker import Option, Picker, pick

_MORE = -1
"""Stands for the "…" at the end, among the indexes of chips."""


@dataclass(frozen=True)
class Chip:
    """One switch in a row of `Chips`.

    `mark` is drawn before the text while the chip is on. `letter` presses it while the row has focus. `key`
    is only drawn, as a hint.
    """

    id: str
    text: str
    on: bool = False
    mark: str = "✓"
    tone: str = "text"
    letter: str = ""
    tooltip: str = ""
    key: str = ""

    @property
    def caption(self) -> str:
        return f"{self.mark} {self.text}" if self.on and self.mark else self.text


class Chips(QWidget):
    """Shows `chips` and reports `pressed(id)`; the owner decides what that changes and calls `set_chips`.

    Left and Right move, Space presses, Esc leaves. The row takes the room left over in its layout, or with
    `fixed` just what it needs. Chips that do not fit wait behind "…", which a click or Down opens; the
    focused chip and those that are on are the last to go there.
    """

    pressed = Signal(str)
    blurred = Signal()

    def __init__(self, name: str, placeholder: str = "", *, fixed: bool = False) -> None:
        super().__init__()
        self.chips: tuple[Chip, ...] = ()
        self._placeholder, self._fixed = placeholder, fixed
        self._current = 0
        self._hovered: int | None = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseTracking(True)
        across = QSizePolicy.Policy.Maximum if fixed else QSizePolicy.Policy.Expanding
        policy = QSizePolicy(across, QSizePolicy.Policy.Fixed)
        policy.setHorizontalStretch(0 if fixed else 1)
        self.setSizePolicy(policy)

    @property
    def placeholder(self) -> str:
        return self._placeholder

    @placeholder.setter
    def placeholder(self, text: str) -> None:
        if text != self._placeholder:
            self._placeholder = text
            self._reshape()

    @property
    def current(self) -> str | None:
        """Returns the id of the chip that Space presses."""
        return self.chips[self._current].id if self.chips else None

    def set_chips(self, chips: Sequence[Chip]) -> None:
        if (chips := tuple(chips)) == self.chips:
            return
        current, ids = self.current, [chip.id for chip in chips]
        self._current = ids.index(current) if current in ids else 0
        self.chips = chips
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if chips else Qt.FocusPolicy.NoFocus)
        self._describe()
        self._reshape()

    def set_current(self, id: str) -> None:
        self._move_to([chip.id for chip in self.chips].index(id))

    def chip_rect(self, id: str) -> QRect:
        """Returns where a chip is. The rectangle is empty for one that is behind "…"."""
        return self._places().get([chip.id for chip in self.chips].index(id), QRect())

    def more_rect(self) -> QRect:
        return self._places().get(_MORE, QRect())

    def open_rest(self) -> Picker:
        places = self._places()
        rest = [chip for index, chip in enumerate(self.chips) if index not in places]
        options = [Option(chip.id, chip.caption, tone=chip.tone) for chip in rest]
        return pick(self, self.accessibleName(), options, self._press_hidden)

    def sizeHint(self) -> QSize:
        if not self.chips:
            return QSize(text_width(self._placeholder), control_height())
        width = sum(_width(chip) + 2 * px(9) + px(5) for chip in self.chips) - px(5)
        return QSize(min(width, px(640)), control_height())

    def minimumSizeHint(self) -> QSize:
        return QSize(min(px(90), self.sizeHint().width()) if self._fixed else px(90), control_height())

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        index, text = self._index_at(event.pos()), ""
        if index is not None and index != _MORE:
            chip = self.chips[index]
            is_cut = text_width(chip.caption) > self._places()[index].width() - 2 * px(4)
            text = chip.tooltip or (chip.text if is_cut else "")
        QToolTip.showText(event.globalPos(), plain_tooltip(text), self)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if leaves_on_escape(self, event):
            return
        key, typed = event.key(), event.text().casefold()
        lettered = [index for index, chip in enumerate(self.chips) if chip.letter.casefold() == typed]
        if not self.chips or not is_plain(event):
            event.ignore()
        elif key in (Key.Key_Left, Key.Key_Right):
            self._step(1 if key == Key.Key_Right else -1)
        elif key in (Key.Key_Home, Key.Key_End):
            self._move_to(0 if key == Key.Key_Home else len(self.chips) - 1)
        elif key == Key.Key_Space:
            self._press(self._current)
        elif key == Key.Key_Down and _MORE in self._places():
            self.open_rest()
        elif typed and lettered and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._press(lettered[0])
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._index_at(event.position().toPoint())
        if index is None or event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif index == _MORE:
            self.open_rest()
        else:
            self._press(index)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._index_at(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.blurred.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self.isEnabled():
                painter.setOpacity(DISABLED_OPACITY)
            if not self.chips:
                draw_text(painter, self.rect(), self._placeholder, "muted")
            for index, rect in self._places().items():
                if index == _MORE:
                    self._paint_more(painter, rect)
                else:
                    self._paint_chip(painter, rect, index)

    def _paint_chip(self, painter: QPainter, rect: QRect, index: int) -> None:
        chip = self.chips[index]
        fill, border, ink = "raised", "border", chip.tone
        if chip.on:
            border = ink = "secret" if chip.tone == "secret" else "accent"
            fill = f"{ink}_fill"
        draw_box(painter, rect, hovered(fill) if index == self._hovered else fill, border)
        width = min(_width(chip), rect.width() - 2 * px(4))
        line = QRect(rect.x() + (rect.width() - width) // 2, rect.y(), width, rect.height())
        if hint := _hint_width(chip):
            draw_text(painter, line, _hint(chip), "muted", text_font(11), RIGHT)
            line.setWidth(width - hint)
        draw_text(painter, line, chip.caption, ink)
        if not self.hasFocus():
            return
        if (place := _letter_place(chip)) is not None:
            left, right = text_width(chip.caption[:place]), text_width(chip.caption[: place + 1])
            if right <= line.width():
                painter.fillRect(line.x() + left, rect.center().y() + px(7), right - left, 1, colour(ink))
        if index == self._current:
            draw_focus_ring(painter, rect)

    def _paint_more(self, painter: QPainter, rect: QRect) -> None:
        draw_box(painter, rect, hovered("field") if self._hovered == _MORE else "field", "border")
        # A count such as "+3" would read as a modifier.
        draw_text(painter, rect.adjusted(px(6), 0, 0, 0), "…")
        draw_icon(painter, "down", QRect(rect.right() - px(16), 0, px(12), rect.height()), colour("muted"))

    def _places(self) -> dict[int, QRect]:
        """Returns where each chip on show is, by its index."""
        widths = [_width(chip) for chip in self.chips]
        for padding, gap in ((px(9), px(5)), (px(7), px(4)), (px(5), px(3))):
            shown = {index: width + 2 * padding for index, width in enumerate(widths)}
            if sum(shown.values()) + gap * (len(shown) - 1) <= self.width():
                break
        else:
            shown = self._fitting(shown, gap)
        places, left = {}, 0
        for index, width in shown.items():
            places[index] = QRect(left, 0, width, self.height())
            left += width + gap
        return places

    def _fitting(self, widths: dict[int, int], gap: int) -> dict[int, int]:
        if len(widths) == 1:
            return {0: self.width()}
        more = text_width("…") + px(25)
        room = self.width() - more
        focused = [self._current] if self.hasFocus() else []
        kept: dict[int, int] = {}
        for index in dict.fromkeys([*focused, *(at for at in widths if self.chips[at].on), *widths]):
            if kept and widths[index] + gap > room:
                break
            kept[index] = max(0, min(widths[index], room - gap))
            room -= kept[index] + gap
        return dict(sorted(kept.items())) | {_MORE: more}

    def _index_at(self, point: QPoint) -> int | None:
        return next((index for index, rect in self._places().items() if rect.contains(point)), None)

    def _step(self, step: int) -> None:
        self._move_to((self._current + step) % len(self.chips))

    def _move_to(self, index: int) -> None:
        if index != self._current:
            self._current = index
            self._describe()
            self.update()

    def _press(self, index: int) -> None:
        self._move_to(index)
        self.pressed.emit(self.chips[index].id)

    def _press_hidden(self, id: str) -> None:
        # The chips may have changed while the list was open.
        if id in (ids := [chip.id for chip in self.chips]):
            self._press(ids.index(id))

    def _hover(self, index: int | None) -> None:
        if index != self._hovered:
            self._hovered = index
            self.update()

    def _describe(self) -> None:
        self.setAccessibleDescription(self.chips[self._current].caption if self.chips else self._placeholder)

    def _reshape(self) -> None:
        if self._fixed:
            self.updateGeometry()
        self.update()


class OneOf(Chips):
    """Chips of which exactly one is on. Left and Right choose at once, as radio buttons do."""

    def _step(self, step: int) -> None:
        self._press((self._current + step) % len(self.chips))


def _width(chip: Chip) -> int:
    return min(text_width(chip.caption), px(200)) + _hint_width(chip)


@lru_cache(maxsize=256)
def _letter_place(chip: Chip) -> int | None:
    """Returns where in the caption to underline the chip's letter, at the start of a word if possible."""
    if not chip.letter.isalpha():
        return None
    letter = re.escape(chip.letter)
    found = re.search(rf"\b{letter}", chip.text[:24], re.I) or re.search(letter, chip.text[:24], re.I)
    return found.start() + len(chip.caption) - len(chip.text) if found else None


def _hint(chip: Chip) -> str:
    """Returns the hint after the text: the chip's letter if the text lacks it, or else its key.

    It shows with or without focus, so that focus moves nothing.
    """
    return chip.letter.upper() if chip.letter and _letter_place(chip) is None else chip.key


def _hint_width(chip: Chip) -> int:
    return text_width(hint, text_font(11)) + px(5) if (hint := _hint(chip)) else 0
