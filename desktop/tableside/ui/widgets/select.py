"""A drop-down list."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QCursor, QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox, QSizePolicy, QStyledItemDelegate, QStyleOptionViewItem

from tableside.ui.base.plain_text import in_reading_order
from tableside.ui.base.theme import colour, px, text_font, tinted_icon
from tableside.ui.widgets.keys import Key, is_plain, leaves_on_escape
from tableside.ui.widgets.painting import control_height, elided, plain_tooltip, text_width
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.popup import cover_button_at
from tableside.ui.widgets.style import restyle

_DETAIL = Qt.ItemDataRole.AccessibleDescriptionRole
_FLAGS = Qt.ItemDataRole.UserRole - 1
"""Where Qt's standard model keeps an item's flags."""
_WIDEST, _WIDEST_LIST = 240, 560


class Select(QComboBox):
    """Shows the option whose id is `value`, or the placeholder. A click, Space or Down opens the list.

    `picked` is emitted for every choice that the user makes, the current one too. `flat` drops the
    box, for a panel's header.
    """

    picked = Signal(str)
    blurred = Signal()

    def __init__(self, name: str, placeholder: str = "", *, bold: bool = False, flat: bool = False) -> None:
        super().__init__()
        self.options: tuple[Option, ...] = ()
        self.value = ""
        self._flat, self._font = flat, text_font(12 if flat else 13, bold)
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setFont(self._font)
        self.setProperty("flat", flat)
        self.setMaxVisibleItems(16)
        self.setIconSize(QSize(px(15), px(15)))
        self.setItemDelegate(_Rows(self))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.activated.connect(self._pick)

    def text(self) -> str:
        return self.options[self.currentIndex()].text if self.currentIndex() >= 0 else self.placeholderText()

    def set_options(self, options: Sequence[Option]) -> None:
        if (options := tuple(options)) == self.options:
            return
        self.options = options
        self.clear()
        for index, option in enumerate(options):
            self.addItem(in_reading_order(shown := elided(option.text, self._font, px(_WIDEST - 40))))
            self.setItemData(index, option.detail, _DETAIL)
            self.setItemData(index, colour(option.tone), Qt.ItemDataRole.ForegroundRole)
            if shown != option.text:
                self.setItemData(index, plain_tooltip(option.text), Qt.ItemDataRole.ToolTipRole)
            if option.icon:
                self.setItemIcon(
                    index, tinted_icon(option.icon, "muted" if option.tone == "text" else option.tone)
                )
            if not option.enabled:
                # Not through the model's item: PySide 6.9 keeps its wrapper after `clear`, and later crashes.
                self.setItemData(index, Qt.ItemFlag.NoItemFlags.value, _FLAGS)
        self._show_value()

    def set_value(self, id: str | None) -> None:
        if (id or "") != self.value:
            self.value = id or ""
            self._show_value()

    def open(self) -> None:
        self.showPopup()

    def showPopup(self) -> None:
        widest = max((text_width(f"{one.text}  ·  {one.detail}") for one in self.options), default=0)
        self.view().setMinimumWidth(min(widest + px(64), px(_WIDEST_LIST)))
        super().showPopup()

    def hidePopup(self) -> None:
        """Closes the list. A click on the Cover button that closes it also brings the cover down."""
        clicked = self.view().isVisible() and QApplication.mouseButtons() & Qt.MouseButton.LeftButton
        cover = cover_button_at(QCursor.pos()) if clicked else None
        super().hidePopup()
        if cover:
            cover.click()

    def sizeHint(self) -> QSize:
        icon = 0 if self.itemIcon(self.currentIndex()).isNull() else px(20)
        width = icon + text_width(self.text(), self._font) + px(28 if self._flat else 36)
        return QSize(min(width, px(_WIDEST)), control_height())

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), px(64)), control_height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt would choose by the first letter, and by an arrow, with no list open and no Enter.
        if event.key() in (Key.Key_Space, Key.Key_Down) and is_plain(event):
            self.showPopup()
        else:
            event.setAccepted(leaves_on_escape(self, event))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.blurred.emit()

    def _pick(self, index: int) -> None:
        id = self.options[index].id
        self.set_value(id)
        self.picked.emit(id)

    def _show_value(self) -> None:
        index = next((at for at, option in enumerate(self.options) if option.id == self.value), -1)
        self.setCurrentIndex(index)
        restyle(self, tone=self.options[index].tone if index >= 0 else "muted")
        self.updateGeometry()


class _Rows(QStyledItemDelegate):
    """Adds each option's detail in the open list."""

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        if detail := index.data(_DETAIL):
            option.text = f"{option.text}  ·  {in_reading_order(detail)}"
