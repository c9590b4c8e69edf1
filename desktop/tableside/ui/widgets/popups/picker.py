"""A popup list that narrows as the GM types: pick one row, or tick several."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPalette
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from tableside.i18n import _
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.keys import LIST_STEPS, Key, is_enter, is_plain
from tableside.ui.widgets.label import Heading, Label
from tableside.ui.widgets.painting import (
    DISABLED_OPACITY,
    RIGHT,
    draw_box,
    draw_text,
    one_line,
    text_width,
)
from tableside.ui.widgets.popups.options import Option, matching
from tableside.ui.widgets.popups.popup import Popup
from tableside.ui.widgets.text_field import TextField

__all__ = ["ManyPicker", "Option", "Picker", "pick", "pick_many"]

_MOST_ROWS = 14
_Index = QModelIndex | QPersistentModelIndex


def pick(
    anchor: QWidget,
    title: str,
    options: Sequence[Option],
    on_pick: Callable[[str], object],
    current: str | None = None,
    *,
    width: int = 0,
) -> "Picker":
    """Opens a list to pick one option from. `on_pick` gets its id once the list has closed, unless by Esc."""
    picker = Picker(anchor, title, options, () if current is None else (current,), on_pick)
    picker.open(width)
    return picker


def pick_many(
    anchor: QWidget,
    title: str,
    options: Sequence[Option],
    chosen: Iterable[str],
    on_done: Callable[[list[str]], object],
    adding: bool = False,
) -> "ManyPicker":
    """Opens a list to tick options in, by Space or a click. `on_done` gets their ids in the options' order.

    Enter with nothing toggled takes just the highlighted row, unless it is the very first key: then it
    confirms `chosen`. With `adding`, or after ticking others, Enter adds a row that was typed for.
    """
    picker = ManyPicker(anchor, title, options, chosen, on_done)
    picker.adding = adding
    picker.open()
    return picker


class Picker(Popup):
    """A list to pick from. `shown` holds what matches `search`, and `highlighted` the option Enter takes."""

    has_boxes = False
    takes_typed: Callable[[str], bool] | None = None
    """Is offered the typed text on Enter, before any row, and says whether it took it."""

    def __init__(
        self,
        anchor: QWidget,
        title: str,
        options: Sequence[Option],
        ticked: Iterable[str],
        on_pick: Callable[[str], object],
    ) -> None:
        super().__init__(anchor, title)
        self.options = tuple(options)
        self.shown: list[Option] = []
        self.ticked = set(ticked) & {option.id for option in options}
        self._on_pick = on_pick
        self._width = 0
        self.search = _Search(title, _("Type to find"))
        self.search.in_form = True
        self.search.textEdited.connect(self._narrow)
        self._names = QStringListModel(self)
        self.rows = self._list(title)
        self._nothing = Label(_("Nothing matches.") if options else _("Nothing to choose from."), "muted")
        self._nothing.setFixedHeight(_row_height())
        self.column.setContentsMargins(px(8), px(8), px(8), px(8))
        self._heading = Heading(title)
        for widget in (self._heading, self.search, self.rows, self._nothing):
            self.column.addWidget(widget)

    @property
    def highlighted(self) -> Option | None:
        row = self.rows.currentIndex().row()
        return self.shown[row] if 0 <= row < len(self.shown) else None

    def open(self, width: int = 0) -> None:
        self._width = max(px(width) or self._natural_width(), self.width_for(self._heading))
        self._narrow("")
        self.search.setFocus()
        self.show()
        ticked = (row for row, each in enumerate(self.shown) if each.enabled and each.id in self.ticked)
        self._highlight(next(ticked, self.rows.currentIndex().row()))

    def matches(self, typed: str) -> list[Option]:
        return matching(self.options, typed)

    def row_rect(self, id: str) -> QRect:
        """Returns where an option is, in `rows.viewport()`."""
        return self.rows.visualRect(self._names.index([option.id for option in self.shown].index(id)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in LIST_STEPS:
            self._move(LIST_STEPS[event.key()])
        elif is_enter(event):
            # An Enter that opened the picker and is still held down must not also answer it.
            if not event.isAutoRepeat():
                self._enter()
        elif event.key() == Key.Key_Backspace:
            self.search.backspace()
        elif is_plain(event) and event.text() and event.text().isprintable():
            self.search.insert(event.text())
        else:
            super().keyPressEvent(event)

    def _list(self, title: str) -> QListView:
        rows = QListView()
        rows.setAccessibleName(title)
        rows.setModel(self._names)
        rows.setItemDelegate(_Rows(self))
        rows.setUniformItemSizes(True)
        rows.setFrameShape(QFrame.Shape.NoFrame)
        rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        rows.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        rows.setSelectionMode(QListView.SelectionMode.NoSelection)
        rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        rows.setMouseTracking(True)
        palette = rows.palette()
        for role in (QPalette.ColorRole.Base, QPalette.ColorRole.Window):
            palette.setColor(role, colour("panel"))
        rows.setPalette(palette)
        rows.entered.connect(self._hover)
        rows.clicked.connect(self._click)
        return rows

    def _natural_width(self) -> int:
        widest = max(
            (text_width(f"{option.text} {option.detail} {option.key}") for option in self.options), default=0
        )
        return min(max(widest + px(84), px(270 if self.has_boxes else 220)), px(460))

    def _narrow(self, typed: str) -> None:
        self.shown = self.matches(typed)
        self._names.setStringList([one_line(option.text) for option in self.shown])
        fitting = max(1, (self.screen_area.height() - px(120)) // _row_height())
        self.rows.setFixedHeight(min(len(self.shown), _MOST_ROWS, fitting) * _row_height())
        self.rows.setVisible(bool(self.shown))
        self._nothing.setVisible(not self.shown)
        self._highlight(next((row for row, option in enumerate(self.shown) if option.enabled), -1))
        self.place(QSize(self._width, self.column.sizeHint().height()))

    def _highlight(self, row: int) -> None:
        self.rows.setCurrentIndex(self._names.index(row))

    def _move(self, step: int) -> None:
        if usable := [row for row, option in enumerate(self.shown) if option.enabled]:
            row = self.rows.currentIndex().row()
            place = (usable.index(row) if row in usable else 0) + step
            wraps = abs(step) == 1
            self._highlight(usable[place % len(usable) if wraps else min(max(place, 0), len(usable) - 1)])

    def _hover(self, index: QModelIndex) -> None:
        if self.shown[index.row()].enabled:
            self._highlight(index.row())

    def _click(self, index: QModelIndex) -> None:
        self._highlight(index.row())
        self._take_highlighted()

    def _enter(self) -> None:
        self._take_highlighted()

    def _take_highlighted(self) -> None:
        if self.takes_typed and self.takes_typed(self.search.text()):
            self.close()
        elif (option := self.highlighted) and option.enabled:
            self.close()
            self._on_pick(option.id)


class ManyPicker(Picker):
    has_boxes = True
    adding = False

    def __init__(
        self,
        anchor: QWidget,
        title: str,
        options: Sequence[Option],
        chosen: Iterable[str],
        on_done: Callable[[list[str]], object],
    ) -> None:
        super().__init__(anchor, title, options, chosen, lambda id: on_done([id]))
        self._on_done = on_done
        self._toggled = self._moved = False
        self.search.passes_space = True
        self.done = Button(_("Done"), "primary")
        self.done.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.done.clicked.connect(self._finish)
        footer = QHBoxLayout()
        footer.addWidget(Label(_("Space ticks a row"), "muted", 12))
        footer.addWidget(self.done)
        self.column.addLayout(footer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._moved |= event.key() in LIST_STEPS
        if event.key() != Key.Key_Space:
            super().keyPressEvent(event)
        elif self._is_mid_name():
            self.search.insert(" ")
        else:
            self._toggle()

    def _is_mid_name(self) -> bool:
        """Returns whether a space typed now would be part of a name, as in "Goblin 2"."""
        typed = f"{self.search.text().casefold()} "
        if typed == " " or self.search.hasSelectedText():
            return False
        return any(typed in option.text.casefold() for option in self.options)

    def _click(self, index: QModelIndex) -> None:
        self._highlight(index.row())
        self._toggle()

    def _toggle(self) -> None:
        if (option := self.highlighted) and option.enabled:
            self.ticked ^= {option.id}
            self._toggled = True
            self.rows.viewport().update()
            # The next name can be typed straight over this one.
            self.search.selectAll()

    def _enter(self) -> None:
        typed_for = self.search.text() and not self.search.hasSelectedText()
        if (self._toggled and typed_for) or (self.adding and not self._toggled):
            self.ticked |= {self.highlighted.id} if self.highlighted else set()
        if self._toggled or self.adding or (self.ticked and not self._moved and not self.search.text()):
            self._finish()
        else:
            self._take_highlighted()

    def _finish(self) -> None:
        self.close()
        self._on_done([option.id for option in self.options if option.id in self.ticked])


class _Search(TextField):
    passes_space = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in LIST_STEPS or (self.passes_space and event.key() == Key.Key_Space):
            event.ignore()
        else:
            super().keyPressEvent(event)


class _Rows(QStyledItemDelegate):
    def __init__(self, picker: Picker) -> None:
        super().__init__(picker)
        self._picker = picker

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(px(40), _row_height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        picker = self._picker
        row, rect = picker.shown[index.row()], option.rect
        painter.save()
        if not row.enabled:
            painter.setOpacity(DISABLED_OPACITY)
        elif index == picker.rows.currentIndex():
            draw_box(painter, rect, "accent_fill", radius=4)
            draw_box(painter, QRect(rect.x(), rect.y(), px(3), rect.height()), "accent", radius=1)
        line = rect.adjusted(px(9), 0, -px(8), 0)
        if picker.has_boxes or picker.ticked:
            box = QRect(line.x(), rect.y() + (rect.height() - px(15)) // 2, px(15), px(15))
            self._paint_tick(painter, box, row.id in picker.ticked)
            line.setLeft(box.right() + px(7))
        if row.key:
            draw_text(painter, line, row.key, "muted", text_font(12), RIGHT)
            line.setRight(line.right() - text_width(row.key, text_font(12)) - px(8))
        draw_text(painter, line, row.text, row.tone)
        line.setLeft(line.x() + text_width(row.text) + px(8))
        if line.width() > px(20):
            draw_text(painter, line, row.detail, "muted", text_font(12))
        painter.restore()

    def _paint_tick(self, painter: QPainter, box: QRect, ticked: bool) -> None:
        boxed = self._picker.has_boxes
        if boxed:
            draw_box(painter, box, "accent" if ticked else "field", None if ticked else "muted", radius=3)
        if ticked:
            draw_icon(painter, "tick", box.adjusted(1, 1, -1, -1), colour("on_accent" if boxed else "accent"))


def _row_height() -> int:
    return px(24)
