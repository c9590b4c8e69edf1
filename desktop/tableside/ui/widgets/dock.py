"""The rounded panel that each part of the GM's window lives in."""

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QEnterEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QHBoxLayout, QVBoxLayout, QWidget

from tableside.i18n import _
from tableside.ui.base.theme import px
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Heading
from tableside.ui.widgets.painting import control_height

_SETTLING_MILLISECONDS = 150
_BELOW = 7


class Dock(QDockWidget):
    """A panel with a title. Widgets in `header` follow the title, which shows if it is `headed`.

    The dock keeps a margin around `content`, whose own layout therefore needs none.
    """

    is_settling = False
    """It has just begun to float, so a place of 0, 0 is not to be believed."""

    def __init__(self, id: str, title: str, content: QWidget, headed: bool = True) -> None:
        super().__init__(title)
        self.content = content
        self.setObjectName(id)
        self.setAccessibleName(title)
        self.float_button = _title_button("float", _("Float or dock {panel}").format(panel=title))
        self.float_button.clicked.connect(self._toggle_floating)
        self.close_button = _title_button("cross", _("Close {panel}").format(panel=title))
        self.close_button.clicked.connect(self.close)
        self.header = QHBoxLayout()
        self.header.setSpacing(px(6))
        self.setTitleBarWidget(self._title_bar(title if headed else ""))
        body = PanelBox(box="bottom")
        margins = QVBoxLayout(body)
        margins.setContentsMargins(px(12), 0, px(12), px(_BELOW))
        margins.addWidget(content)
        self.setWidget(body)
        self.topLevelChanged.connect(self._keep_the_keyboard)

    def frame_height(self) -> int:
        """Returns what the title and the margins add to the height of the content."""
        return self.titleBarWidget().sizeHint().height() + px(_BELOW)

    def enterEvent(self, event: QEnterEvent) -> None:
        self._show_buttons(True)

    def leaveEvent(self, event: QEvent) -> None:
        self._show_buttons(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A floating dock is a window, and keys stop bubbling at a window.
        if self.isFloating() and (main := self.parentWidget()) is not None:
            QApplication.sendEvent(main, event)
        else:
            event.ignore()

    def _title_bar(self, title: str) -> QWidget:
        bar = PanelBox(box="top")
        row = QHBoxLayout(bar)
        row.setContentsMargins(px(12), px(6), px(12), px(3))
        row.setSpacing(0)
        row.addStrut(control_height())
        if title:
            row.addWidget(Heading(title, fixed=True))
            row.addSpacing(px(2))
        # Beside the title, where they neither cover the header nor shift it when they appear.
        row.addWidget(self.float_button)
        row.addWidget(self.close_button)
        row.insertLayout(-1 if title else 0, self.header, 1)
        self._show_buttons(False)
        return bar

    def _show_buttons(self, shown: bool) -> None:
        self.float_button.setVisible(shown)
        self.close_button.setVisible(shown)

    def _keep_the_keyboard(self, floating: bool) -> None:
        """Takes the focus when the dock floats.

        A click would give it to the first field, which eats commands.
        """
        if floating:
            self.setFocus()

    def _toggle_floating(self) -> None:
        corner, home = self.mapToGlobal(QPoint()), self.window().geometry().center()
        inwards = home - self.mapToGlobal(self.rect().center())
        self.setFloating(not self.isFloating())
        if self.isFloating():
            # A step aside shows that it floats. It also settles its place, which X11 may report as 0, 0.
            step = QPoint(*(px(16) if way > 0 else -px(16) for way in (inwards.x(), inwards.y())))
            self.is_settling = True
            QTimer.singleShot(_SETTLING_MILLISECONDS, self, lambda: self._step_to(corner + step))

    def _step_to(self, place: QPoint) -> None:
        self.is_settling = False
        if self.isFloating():
            self.move(place)


def _title_button(icon: str, name: str) -> Button:
    button = Button(kind="link", icon=icon, name=name)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.setFixedWidth(px(18))
    policy = button.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    button.setSizePolicy(policy)
    return button
