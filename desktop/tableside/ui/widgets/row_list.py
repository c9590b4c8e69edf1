"""A list that works out only the rows in view, and repaints only those that changed."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
)

from tableside.ui.base.theme import colour, px, text_font
from tableside.ui.widgets.painting import draw_box, plain_tooltip

Row = TypeVar("Row")
Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_WORDED = (
    Qt.ItemDataRole.DisplayRole,
    Qt.ItemDataRole.AccessibleTextRole,
    Qt.ItemDataRole.AccessibleDescriptionRole,
)
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemNeverHasChildren


class RowList(QListView, Generic[Row]):
    """A list view whose rows are known by their ids.

    A subclass turns an id into a row (`row_for`), paints it and words it. Rows that look the same must
    compare equal. Qt's selection, which screen readers get, follows `selected_ids`.
    """

    def __init__(self, name: str) -> None:
        super().__init__()
        self.ids: list[str] = []
        self.advice = ""
        """Shown while the list is empty."""
        self.is_updating = True
        """The list is being built, or is changing its own rows or selection."""
        self._rows: dict[str, Row] = {}
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QListView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setUniformItemSizes(True)
        self.setAutoScroll(False)
        self.viewport().setAutoFillBackground(False)

    def row_for(self, id: str) -> Row:
        raise NotImplementedError

    def paint_row(self, painter: QPainter, rect: QRect, row: Row) -> None:
        raise NotImplementedError

    def words(self, row: Row) -> str:
        """Returns the row in words, for screen readers and the tooltip."""
        raise NotImplementedError

    def details(self, row: Row) -> str:
        """Returns what a screen reader says of the row after its words."""
        return ""

    def tip_at(self, id: str, point: QPoint) -> str:
        """Returns the tooltip for a point in a row."""
        return self.words(self.row(id))

    def selected_ids(self) -> Iterable[str]:
        """Returns the selected rows, the current one last. By default, those in view that say `selected`."""
        in_view = (self.ids[place] for place, _rect in self._in_view())
        return [id for id in in_view if getattr(self.row(id), "selected", False)]

    def advise(self) -> str:
        return self.advice

    def height_of(self, id: str) -> int:
        return px(25)

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        return

    def opened(self, id: str) -> None:
        """Handles a double click on a row."""

    def has_row(self, id: str) -> bool:
        return id in self._model.staying

    def row(self, id: str) -> Row:
        if id not in self._rows:
            self._rows[id] = self.row_for(id)
        return self._rows[id]

    def show_rows(self, ids: Sequence[str]) -> None:
        """Follows a new list of ids, and whatever has changed in the rows."""
        known, self._rows = self._rows, {}
        self.is_updating = True
        if list(ids) != self.ids:
            self._model.splice(list(ids))
        else:
            self._repaint_changed(known)
        self.show_selection()

    def show_selection(self) -> None:
        """Makes Qt's selection that of `selected_ids`."""
        self.is_updating = True
        wanted = [self._model.index(self.ids.index(id)) for id in self.selected_ids() if id in self.ids]
        model = self.selectionModel()
        if {index.row() for index in wanted} != {index.row() for index in model.selectedIndexes()}:
            selection = QItemSelection()
            for index in wanted:
                selection.select(index, index)
            model.select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if wanted:
            model.setCurrentIndex(wanted[-1], QItemSelectionModel.SelectionFlag.NoUpdate)
        self.is_updating = False

    def _repaint_changed(self, known: dict[str, Row]) -> None:
        for place, _rect in self._in_view():
            id = self.ids[place]
            if id not in known or known[id] != self.row(id):
                index = self._model.index(place)
                self._model.dataChanged.emit(index, index)

    def _in_view(self) -> Iterator[tuple[int, QRect]]:
        if not self.ids:
            return
        first, room = max(self.indexAt(QPoint(1, 0)).row(), 0), self.viewport().size()
        top = self.visualRect(self._model.index(first)).top()
        for place in range(first, len(self.ids)):
            if top >= room.height():
                return
            height = self.height_of(self.ids[place])
            yield place, QRect(0, top, room.width(), height)
            top += height

    def id_at(self, point: QPoint) -> str:
        index = self.indexAt(point)
        return self.ids[index.row()] if index.isValid() else ""

    def rect_of(self, id: str) -> QRect:
        rect = self.visualRect(self._model.index(self.ids.index(id)))
        rect.setWidth(self.viewport().width())
        return rect

    def bring_into_view(self, id: str) -> None:
        if id in self.ids:
            self.scrollTo(self._model.index(self.ids.index(id)))
            self.show_selection()

    def neighbour(self, id: str, step: int) -> str:
        if not self.ids:
            return ""
        place = self.ids.index(id) + step if id in self.ids else 0
        return self.ids[min(max(place, 0), len(self.ids) - 1)]

    def minimumSizeHint(self) -> QSize:
        return QSize(px(140), px(50))

    def sizeHint(self) -> QSize:
        return QSize(px(280), px(150))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if id := self.id_at(event.position().toPoint()):
            self.pressed_on(id, event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        return

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        return

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if id := self.id_at(event.position().toPoint()):
            self.opened(id)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            id = self.id_at(event.pos())
            tip = plain_tooltip(self.tip_at(id, event.pos())) if id else ""
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.ids:
            with QPainter(self.viewport()) as painter:
                painter.setFont(text_font())
                painter.setPen(colour("muted"))
                area = self.viewport().rect().adjusted(px(12), 0, -px(12), 0)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.advise())


class ClickableRows(RowList[Row]):
    """A list whose rows act when clicked. `hovered` is the one under the pointer."""

    def __init__(self, name: str) -> None:
        self.hovered = ""
        super().__init__(name)
        self.setMouseTracking(True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.id_at(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover("")

    def _hover(self, id: str) -> None:
        if id != self.hovered:
            self.hovered = id
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if id else Qt.CursorShape.ArrowCursor)
            self.viewport().update()


def draw_highlight(painter: QPainter, rect: QRect, active: bool, selected: bool) -> None:
    """Draws a bar and a fill behind the active row, and an outline around a selected one."""
    box = rect.adjusted(0, 0, 0, -1)
    if active or selected:
        draw_box(
            painter, box, "accent_fill" if active else "raised", "muted" if selected and not active else None
        )
    if active:
        draw_box(painter, QRect(box.x(), box.y(), px(3), box.height()), "accent", radius=1.5)


class _Model(QAbstractListModel):
    """Tells Qt, and so screen readers, of the list's rows."""

    def __init__(self, view: RowList[Row]) -> None:
        super().__init__(view)
        self._view = view
        self.staying: set[str] = set()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._view.ids)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _READ_ONLY if index.isValid() else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if index.isValid() and role in _WORDED:
            view, id = self._view, self._view.ids[index.row()]
            words = view.details if role == Qt.ItemDataRole.AccessibleDescriptionRole else view.words
            # A row that is being removed stands for something that is already gone.
            return words(view.row(id)) if id in self.staying else ""
        return None

    def splice(self, ids: list[str]) -> None:
        """Replaces the stretch of ids that differs, which keeps the scroll position."""
        old, self.staying = self._view.ids, set(ids)
        shorter = min(len(old), len(ids))
        start = next((place for place in range(shorter) if old[place] != ids[place]), shorter)
        same_end = next((n for n in range(shorter - start) if old[-1 - n] != ids[-1 - n]), shorter - start)
        if len(old) - same_end > start:
            stop = len(old) - same_end
            self.beginRemoveRows(_ROOT, start, stop - 1)
            self._view.ids = old[:start] + old[stop:]
            self.endRemoveRows()
        if len(ids) - same_end > start:
            self.beginInsertRows(_ROOT, start, len(ids) - same_end - 1)
            self._view.ids = ids
            self.endInsertRows()
        self._view.viewport().update()


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: RowList[Row]) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, rect = self._view, QRect(option.rect)
        rect.setWidth(view.viewport().width())
        painter.save()
        view.paint_row(painter, rect, view.row(view.ids[index.row()]))
        painter.restore()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        view, id = self._view, self._view.ids[index.row()]
        # Qt asks about a selected row even as that is being removed.
        return QSize(px(100), view.height_of(id) if view.has_row(id) else 0)
