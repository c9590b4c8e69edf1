"""Rows of small buttons that are one stop for the keyboard: pills, and the joined segments of one choice."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from tableside.i18n import _
from tableside.ui.base.theme import px, text_font
from tableside.ui.widgets.button import keeps_key, show_as_typed
from tableside.ui.widgets.keys import Key, has_keyboard, is_plain
from tableside.ui.widgets.painting import control_height, elided, plain_tooltip, text_width
from tableside.ui.widgets.popups.picker import Option, Picker, pick
from tableside.ui.widgets.style import restyle

_MORE = -1
"""Stands for the button "Other…" at the end, among the indexes of chips."""
_STEPS: dict[int, int] = {Key.Key_Left: -1, Key.Key_Right: 1}
_LONGEST = 220


class Chip(Struct, frozen=True):
    """One button in a row of `Chips`. `mark` stands before the text while it is on."""

    id: str
    text: str
    on: bool = False
    mark: str = "✓"
    tone: str = "text"
    tooltip: str = ""
    acts: bool = False
    """It does something rather than being on or off, and so looks like a button."""
    rare: bool = False
    """It waits behind "Other…" while it is off."""
    pinned: bool = False
    """It never waits there."""
    opens: bool = False
    """A click opens a menu, which an arrow shows."""
    name: str = ""
    """For a screen reader, where the text has signs or figures too."""


class _ChipButton(QPushButton):
    def __init__(self, row: "Chips") -> None:
        super().__init__(row)
        self._row = row
        self.shown: tuple[Chip, int] | None = None
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def nextCheckState(self) -> None:
        """Leaves the state to the row's owner."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keeps_key(self, event):
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if not has_keyboard(self._row):
            self._row.blurred.emit()


class Chips(QWidget):
    """Shows `chips` and reports `pressed(id)`; the owner decides what that changes and calls `set_chips`.

    Left and Right move, Space presses, Esc leaves. The row takes the room left over in its layout, or with
    `fixed` just what it needs. Chips that do not fit in `lines` lines wait behind "Other…"; those that are on
    are the last to go there. With `spread`, chips that fit are made equally wide and fill the row.
    """

    pressed = Signal(str)
    blurred = Signal()

    _exclusive = False

    def __init__(self, name: str, *, fixed: bool = False, lines: int = 1, spread: bool = False) -> None:
        super().__init__()
        self.chips: tuple[Chip, ...] = ()
        self._fixed, self._lines, self._spread = fixed, lines, spread
        self._buttons: dict[int, _ChipButton] = {}
        self._places: dict[int, QRect] = {}
        self._current, self._passing = 0, False
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        across = QSizePolicy.Policy.Maximum if fixed else QSizePolicy.Policy.Ignored
        policy = QSizePolicy(across, QSizePolicy.Policy.Preferred if lines > 1 else QSizePolicy.Policy.Fixed)
        policy.setHorizontalStretch(0 if fixed else 1)
        policy.setHeightForWidth(lines > 1)
        self.setSizePolicy(policy)

    @property
    def current(self) -> str | None:
        """The id of the chip that the keyboard comes to."""
        return self.chips[self._current].id if self.chips else None

    def set_chips(self, chips: Sequence[Chip]) -> None:
        if (chips := tuple(chips)) == self.chips:
            return
        current, ids = self.current, [chip.id for chip in chips]
        self._current = ids.index(current) if current in ids else 0
        self.chips = chips
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if chips else Qt.FocusPolicy.NoFocus)
        self._arrange()
        if self._fixed or (self._lines > 1 and self.heightForWidth(self.width()) != self.height()):
            self.updateGeometry()

    def set_current(self, id: str) -> None:
        self._current = self._index(id)

    def button(self, id: str) -> QPushButton | None:
        """Returns a chip's button, unless it waits behind "Other…"."""
        return self._buttons[index] if (index := self._index(id)) in self._places else None

    def chip_rect(self, id: str) -> QRect:
        return self._places.get(self._index(id), QRect())

    def more_rect(self) -> QRect:
        return self._places.get(_MORE, QRect())

    def open_rest(self) -> Picker:
        rest = [chip for index, chip in enumerate(self.chips) if index not in self._places]
        options = [
            Option(chip.id, self._caption(chip), chip.tooltip * (len(chip.tooltip) < 24), tone=chip.tone)
            for chip in rest
        ]
        return pick(self._buttons[_MORE], self.accessibleName(), options, self._press_hidden)

    def sizeHint(self) -> QSize:
        width = (
            sum(self._width(chip, px(12)) + self._gap() for chip in map(self._chip_at, self._offered()))
            - self._gap()
        )
        return QSize(min(max(width, 0), px(680)), control_height())

    def minimumSizeHint(self) -> QSize:
        return QSize(min(px(90), self.sizeHint().width()), control_height())

    def heightForWidth(self, width: int) -> int:
        return max(
            (place.bottom() + 1 for place in self._places_in(width).values()), default=control_height()
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self._places and not self._passing:
            self._buttons[self._current if self._current in self._places else _MORE].setFocus(event.reason())

    def focusNextPrevChild(self, next: bool) -> bool:
        """Moves on from the row's own place in the order of Tab, since its buttons are made later."""
        self._passing = True
        self.setFocus()
        self._passing = False
        moved = super().focusNextPrevChild(next)
        self.blurred.emit()
        return moved

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _STEPS or not is_plain(event) or not self._places:
            event.ignore()
            return
        order = list(self._places)
        at = next((place for place, index in enumerate(order) if self._buttons[index].hasFocus()), 0)
        index = order[(at + _STEPS[event.key()]) % len(order)]
        self._buttons[index].setFocus(Qt.FocusReason.TabFocusReason)
        if index != _MORE:
            self._current = index
            if self._exclusive:
                self._press(index)

    def _index(self, id: str) -> int:
        return [chip.id for chip in self.chips].index(id)

    def _gap(self) -> int:
        return -1 if self._exclusive else px(6)

    def _caption(self, chip: Chip) -> str:
        return f"{chip.mark} {chip.text}" if chip.on and chip.mark and not self._exclusive else chip.text

    def _width(self, chip: Chip, padding: int) -> int:
        font = text_font(bold=self._exclusive and chip.on)
        return min(text_width(self._caption(chip), font), px(_LONGEST)) + 2 * padding + px(12) * chip.opens

    def _chip_at(self, index: int) -> Chip:
        if index != _MORE:
            return self.chips[index]
        return Chip("", _("Choose…") if self._offered() == [_MORE] else _("Other…"), acts=True)

    def _offered(self) -> list[int]:
        """Returns the indexes of what is on show where there is room for it."""
        usual = [index for index, chip in enumerate(self.chips) if chip.on or not chip.rare]
        return usual if len(usual) == len(self.chips) else [*usual, _MORE]

    def _flowed(self, indexes: Sequence[int], width: int, padding: int, lines: int) -> dict[int, QRect]:
        """Returns the places of these chips, or nothing if they need more lines."""
        places, left, line = {}, 0, 0
        for index in indexes:
            own = min(self._width(self._chip_at(index), padding), width)
            if left and left + own > width:
                left, line = 0, line + 1
            places[index] = QRect(left, line * (control_height() + px(4)), own, control_height())
            left += own + self._gap()
        return places if line < lines else {}

    def _places_in(self, width: int) -> dict[int, QRect]:
        """Returns where each chip on show is, by its index. Chips close up before they wrap."""
        indexes = self._offered()
        step = (width + self._gap()) // max(len(self.chips), 1)
        if self._spread and all(self._width(chip, px(4)) <= step for chip in self.chips):
            return {at: QRect(at * step, 0, step - self._gap(), control_height()) for at in indexes}
        for padding, lines in ((12, 1), (9, 1), (6, 1), (10, self._lines)):
            if places := self._flowed(indexes, width, px(padding), lines):
                return places
        kept: list[int] = []
        for index in sorted(
            {*indexes} - {_MORE}, key=lambda at: (not (self.chips[at].on or self.chips[at].pinned), at)
        ):
            if not self._flowed([*sorted([*kept, index]), _MORE], width, px(8), self._lines):
                break
            kept.append(index)
        return self._flowed([*sorted(kept), _MORE], width, px(8), self._lines) if self.chips else {}

    def _arrange(self) -> None:
        self._places = self._places_in(self.width())
        for index, button in self._buttons.items():
            if index not in self._places:
                if button.hasFocus():
                    self.window().setFocus()
                button.hide()
        order = list(self._places.values())
        for at, (index, place) in enumerate(self._places.items()):
            if index not in self._buttons:
                self._buttons[index] = _ChipButton(self)
                self._buttons[index].clicked.connect(partial(self._press, index))
            ends = at + 1 == len(order) or order[at + 1].y() != place.y()
            joint = ("middle", "last", "first", "only")[2 * (place.x() == 0) + ends]
            self._show_chip(self._buttons[index], self._chip_at(index), place, joint)

    def _show_chip(self, button: _ChipButton, chip: Chip, place: QRect, joint: str) -> None:
        shape = joint if self._exclusive else "button" if chip.acts else "pill"
        restyle(button, shape=shape, tone=chip.tone, opens=chip.opens)
        button.setGeometry(place)
        if button.shown != (chip, place.width()):
            button.shown, caption = (chip, place.width()), self._caption(chip)
            font = text_font(bold=self._exclusive and chip.on)
            shown = elided(caption, font, place.width() - px(8))
            button.setFont(font)
            show_as_typed(button, shown)
            button.setAccessibleName(chip.name or chip.text)
            button.setToolTip(plain_tooltip(chip.tooltip or (chip.text if shown != caption else "")))
            # Qt would not let the last of an exclusive row go off.
            button.setAutoExclusive(False)
            button.setCheckable(not chip.acts)
            button.setChecked(chip.on)
            button.setAutoExclusive(self._exclusive)
            if chip.on:
                button.raise_()
        button.show()

    def _press(self, index: int, _checked: bool = False) -> None:
        if index == _MORE:
            self.open_rest()
        else:
            self._current = index
            self.pressed.emit(self.chips[index].id)

    def _press_hidden(self, id: str) -> None:
        # The chips may have changed while the list was open.
        if any(chip.id == id for chip in self.chips):
            self._press(self._index(id))


class OneOf(Chips):
    """Joined segments of which at most one is on. Left and Right choose at once, as radio buttons do."""

    _exclusive = True
