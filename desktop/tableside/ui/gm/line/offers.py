"""The box under the line, with what is wrong and what can be picked."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from tableside.i18n import _
from tableside.ui.base.plain_text import in_reading_order
from tableside.ui.base.theme import colour, px
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column

_MOST_IN_SIGHT, _ROW = 8, 26


class Offer(Struct, frozen=True):
    label: str
    take: Callable[[], object]
    detail: str = ""
    line: str = ""
    """What it puts into the line, which is all that Tab does with it."""


class Offers(QFrame):
    """It is part of the window, so that it never takes the keyboard and the cover hides it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.offers: Sequence[Offer] = ()
        self.setObjectName("offers")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.problem = Label("", wrap=True)
        self.list = QTreeWidget()
        self.list.setAccessibleName(_("What the line could mean"))
        self.list.setColumnCount(2)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setCursor(Qt.CursorShape.PointingHandCursor)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.list.clicked.connect(lambda index: self.offers[index.row()].take())
        self._column = column(self.problem, self.list)
        self._column.setContentsMargins(px(6), px(6), px(6), px(6))
        self.setLayout(self._column)
        self.hide()

    @property
    def picked(self) -> Offer | None:
        """The one that the GM has moved to with the arrow keys."""
        rows = self.list.selectionModel().selectedRows() if self.isVisible() else []
        return self.offers[rows[0].row()] if rows else None

    def step(self, by: int) -> None:
        """Moves to the next offer or the one before. Past either end, none is picked."""
        now = self.list.currentIndex().row() if self.picked else -1
        row = (now + 1 + by) % (len(self.offers) + 1) - 1
        self.list.setCurrentIndex(self.list.model().index(row, 0))

    def show_under(self, field: QWidget, problem: str, tone: str, offers: Sequence[Offer]) -> None:
        self.list.clear()
        self.offers = offers
        if not (problem or offers):  # Any change to its layout has Qt lay out the whole window.
            self.hide()
            return
        for offer in offers:
            item = QTreeWidgetItem(self.list, [in_reading_order(offer.label), offer.detail])
            item.setForeground(1, colour("muted"))
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.problem.set(problem, tone, "warning" if problem else "")
        self.problem.setVisible(bool(problem))
        self.list.setVisible(bool(offers))
        self.list.setFixedHeight(min(len(offers), _MOST_IN_SIGHT) * px(_ROW))
        width = field.width()
        self._column.activate()
        height = self._column.totalHeightForWidth(width) if problem else self._column.sizeHint().height()
        self.move(field.mapTo(self.window(), QPoint(0, field.height() + px(3))))
        self.resize(width, height)
        self.show()
        self.raise_()
