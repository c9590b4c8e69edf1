"""What the windows that open over the GM's share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from tableside.i18n import _
from tableside.ui.desk.desk import Desk
from tableside.ui.player import Placement
from tableside.ui.player.placing.displays import screen_of
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.fields.field_form import FieldForm

MOST_OF_THE_WINDOW = 0.97


class Overlay(QDialog):
    """A window over the GM's, with no Save. Esc and quitting close it, and the cover hides it for a while."""

    is_of_campaign = True
    """Otherwise it opens again over another campaign too."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window)
        self.desk = desk
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.done_button = Button(_("Done"), "primary")
        self.done_button.clicked.connect(self.reject)
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self, self.reject)
        self._warned = False

    def commit(self) -> bool:
        """Save what is being typed. False if a field is left with an error."""
        return True

    def keeps_foes_back(self) -> bool:
        """Returns whether foes that are imported from here are for later, and so stay off the table."""
        return False

    def reopening(self) -> Callable[[Desk], object] | None:
        """Returns what opens this page again, once the GM's window has been built anew."""
        return None

    def watch(self, form: FieldForm) -> None:
        """Has the GM told of what a form could not save, and takes the warning back once it is mended."""
        form.dropped.connect(self._tell_what_is_dropped)
        form.mended.connect(self.forget_warning)

    def forget_warning(self) -> None:
        self.set_warned(False)

    def _tell_what_is_dropped(self, words: str) -> None:
        desk = self.desk
        # Under the cover the form only waits, with all that was typed.
        if not desk.is_covered():
            desk.afterwards(lambda: desk.told.emit(words, True))

    def show_over(self, size: QSize) -> None:
        """Shows it over that part of the GM's window which is on the GM's display."""
        home = self.desk.window.geometry()
        placement = self.desk.window.findChild(Placement)
        if placement and placement.exposure.spill:
            room = screen_of(self.desk.window).availableGeometry()
            home = home.intersected(room) or room
        place = QRect(home.topLeft(), size.boundedTo(home.size() * MOST_OF_THE_WINDOW))
        place.moveCenter(home.center())
        self.setGeometry(place)
        self.show()
        self.activateWindow()

    def show_again(self) -> None:
        """Shows a page that was hidden, over the place where the GM's window is now."""
        with cursor_kept(self):
            self.show_over(self.size())

    def reject(self) -> None:
        # A field with an error keeps the page open once, so that nothing typed is dropped unnoticed.
        if not self.commit() and not self._warned:
            self.set_warned(True)
            return
        super().reject()
        self.desk.window.activateWindow()

    def set_warned(self, warned: bool) -> None:
        if warned == self._warned:
            return
        self._warned = warned
        self.done_button.set(_("Close and lose what is marked in red") if warned else _("Done"))

    def leave(self) -> None:
        self._warned = True
        self.reject()


@contextmanager
def cursor_kept(dialog: QDialog) -> Iterator[None]:
    """Puts the cursor back after a dialog is shown, which selects its line so that a letter replaces it."""
    field = dialog.focusWidget()
    cursor = field.cursorPosition() if isinstance(field, QLineEdit) else 0
    yield
    if isinstance(field, QLineEdit):
        field.setCursorPosition(cursor)


def close_pages(window: QWidget) -> None:
    for page in window.findChildren(Overlay):
        if page.isVisible():
            page.commit()
            page.done(0)
