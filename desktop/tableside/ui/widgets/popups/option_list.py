"""The list in a picker."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.widgets.painting import DISABLED_OPACITY, RIGHT, draw_box, draw_text, one_line, text_width
from tableside.ui.widgets.popups.options import Option

_Index = QModelIndex | QPersistentModelIndex
_Role, _Flag = Qt.ItemDataRole, Qt.ItemFlag
_ROOT = QModelIndex()


def row_height() -> int:
    return px(28)


class OptionList(QListView):
    """Shows options, with a tick on those whose id is in `ticked`. The picker's field keeps the keyboard."""

    def __init__(self, name: str, ticked: set[str], has_boxes: bool) -> None:
        super().__init__()
        self._options = _Options(self, ticked, has_boxes)
        self.setObjectName("options")
        self.setAccessibleName(name)
        self.setModel(self._options)
        self.setItemDelegate(_Rows(self._options))
        self.setUniformItemSizes(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)

    def show_options(self, options: Sequence[Option]) -> None:
        self._options.beginResetModel()
        self._options.shown = options
        self._options.endResetModel()

    def toggle(self, index: QModelIndex) -> None:
        self._options.ticked ^= {self._options.shown[index.row()].id}
        self._options.dataChanged.emit(index, index, [_Role.CheckStateRole])


class _Options(QAbstractListModel):
    def __init__(self, view: QListView, ticked: set[str], has_boxes: bool) -> None:
        super().__init__(view)
        self.shown: Sequence[Option] = ()
        self.ticked, self.has_boxes = ticked, has_boxes

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def flags(self, index: _Index) -> Qt.ItemFlag:
        if not index.isValid() or not self.shown[index.row()].enabled:
            return _Flag.NoItemFlags
        usable = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable
        return usable | _Flag.ItemIsUserCheckable if self.has_boxes else usable

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        option = self.shown[index.row()]
        if role == _Role.DisplayRole:
            return one_line(option.text)
        if role == _Role.AccessibleDescriptionRole:
            return " · ".join(filter(None, (option.detail, option.key)))
        if role == _Role.CheckStateRole and (self.has_boxes or self.ticked):
            return (Qt.CheckState.Checked if option.id in self.ticked else Qt.CheckState.Unchecked).value
        return None


class _Rows(QStyledItemDelegate):
    def __init__(self, options: _Options) -> None:
        super().__init__(options)
        self._options = options

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(px(40), row_height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        row, rect = self._options.shown[index.row()], option.rect
        painter.save()
        if not row.enabled:
            painter.setOpacity(DISABLED_OPACITY)
        elif option.state & QStyle.StateFlag.State_Selected:
            draw_box(painter, rect, "accent_fill", radius=5)
            draw_box(painter, QRect(rect.x(), rect.y(), px(3), rect.height()), "accent", radius=1)
        line = rect.adjusted(px(10), 0, -px(8), 0)
        if self._options.has_boxes or self._options.ticked:
            box = QRect(line.x(), rect.y() + (rect.height() - px(16)) // 2, px(16), px(16))
            self._paint_tick(painter, box, row.id in self._options.ticked)
            line.setLeft(box.right() + px(8))
        if row.key:
            draw_text(painter, line, row.key, "muted", text_font(12), RIGHT)
            line.setRight(line.right() - text_width(row.key, text_font(12)) - px(8))
        draw_text(painter, line, row.text, row.tone)
        line.setLeft(line.x() + text_width(row.text) + px(8))
        if line.width() > px(20):
            draw_text(painter, line, row.detail, "muted", text_font(12))
        painter.restore()

    def _paint_tick(self, painter: QPainter, box: QRect, ticked: bool) -> None:
        boxed = self._options.has_boxes
        if boxed:
            draw_box(painter, box, "amber" if ticked else "field", None if ticked else "muted", radius=4)
        if ticked:
            draw_icon(painter, "tick", box.adjusted(1, 1, -1, -1), colour("on_amber" if boxed else "accent"))
