"""The rounded panel that each part of the GM's window lives in."""

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QEnterEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QHBoxLayout, QVBoxLayout, QWidget

from tableside.i18n import _
from tableside.ui.base.theme import px
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Heading
from tableside.ui.widgets.painting import control_height
from tableside.ui.widgets.popups.popup import PopupMenu
from tableside.ui.widgets.style import restyle

_SETTLING_MILLISECONDS = 150
_BELOW = 7


class Dock(QDockWidget):
    """A panel with a title. Widgets in `header` follow the title, which shows if it is `headed`.

    The dock keeps a margin around `content`, whose own layout therefore needs none.
    """

    dismissed = Signal()
    """The user has closed it from its menu."""

    is_settling = False
    """It has just begun to float, so a place of 0, 0 is not to be believed."""

    def __init__(
        self, id: str, title: str, content: QWidget, headed: bool = True, window: QWidget | None = None
    ) -> None:
        super().__init__(title, window)
        self.content = content
        self.setObjectName(id)
        self.setAccessibleName(title)
        self.menu_button = _title_button(_("Float or close {panel}").format(panel=title))
        self.menu_button.clicked.connect(self._open_menu)
        self.header = QHBoxLayout()
        self.header.setSpacing(px(6))
        self.setTitleBarWidget(self._title_bar(title if headed else ""))
        body = PanelBox(self, "bottom")
        margins = QVBoxLayout(body)
        margins.setContentsMargins(px(12), 0, px(12), px(_BELOW))
        margins.addWidget(content)
        self.setWidget(body)
        self.topLevelChanged.connect(self._keep_the_keyboard)
        self.topLevelChanged.connect(self._show_border)

    def frame_height(self) -> int:
        """Returns what the title and the margins add to the height of the content."""
        return self.titleBarWidget().sizeHint().height() + px(_BELOW)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.menu_button.show()

    def leaveEvent(self, event: QEvent) -> None:
        self.menu_button.setVisible(self.isFloating())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A floating dock is a window, and keys stop bubbling at a window.
        if self.isFloating() and (main := self.parentWidget()) is not None:
            QApplication.sendEvent(main, event)
        else:
            event.ignore()

    def _title_bar(self, title: str) -> QWidget:
        bar = PanelBox(self, "top")
        row = QHBoxLayout(bar)
        row.setContentsMargins(px(12), px(6), 0, px(3))
        row.setSpacing(0)
        row.addStrut(control_height())
        if title:
            row.addWidget(Heading(title, fixed=True))
            row.addSpacing(px(10))
        row.addLayout(self.header, 1)
        # In the margin, where it neither covers the header nor shifts it when it appears.
        row.addWidget(self.menu_button)
        self.menu_button.hide()
        return bar

    def _open_menu(self) -> None:
        menu = PopupMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setAccessibleName(self.windowTitle())
        moving = _("Put the panel back in the window") if self.isFloating() else _("Float the panel")
        menu.addAction(moving, self.toggle_floating)
        menu.addAction(_("Close the panel"), self._dismiss)
        menu.popup(self.menu_button.mapToGlobal(self.menu_button.rect().bottomLeft()))

    def _dismiss(self) -> None:
        self.close()
        self.dismissed.emit()

    def _show_border(self, floating: bool) -> None:
        self.menu_button.setVisible(floating)
        for part in (self.titleBarWidget(), self.widget()):
            restyle(part, afloat=floating)

    def _keep_the_keyboard(self, floating: bool) -> None:
        """Takes the focus when the dock floats.

        A click would give it to the first field, which eats commands.
        """
        if floating:
            self.setFocus()

    def toggle_floating(self) -> None:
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


def _title_button(name: str) -> Button:
    button = Button(kind="link", icon="more", name=name)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.setFixedWidth(px(16))
    policy = button.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    button.setSizePolicy(policy)
    return button
