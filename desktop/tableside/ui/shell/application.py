"""Qt's one application object."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QLibraryInfo, QTranslator, Signal
from PySide6.QtGui import QFileOpenEvent, QPixmapCache
from PySide6.QtWidgets import QApplication

from tableside.i18n import language
from tableside.ui.base import theme

_PICTURE_KILOBYTES = 1024
"""The size of Qt's picture cache, until the players' large letters need more."""


class Application(QApplication):
    file_opened = Signal(Path)
    """Tells of a file that was double-clicked in Finder, which passes it as an event, not as an argument."""

    def __init__(self, arguments: list[str]) -> None:
        super().__init__(arguments)
        self.setApplicationName("Tableside")
        self.setDesktopFileName("tableside")
        QPixmapCache.setCacheLimit(_PICTURE_KILOBYTES)
        self.setWindowIcon(theme.app_icon())
        if language() != "en":
            # For Qt's own dialogs, context menus and key names.
            words = QTranslator(self)
            if words.load(
                f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
            ):
                self.installTranslator(words)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def qt_application() -> Application:
    existing = QApplication.instance()
    return existing if isinstance(existing, Application) else Application(sys.argv[:1])
