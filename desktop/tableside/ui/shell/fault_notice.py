"""The card that tells of a fault. It lies inside the GM's window, and takes no keys from play."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.ui.base.theme import px
from tableside.ui.commands.table import Command
from tableside.ui.gm.window import GmWindow
from tableside.ui.widgets.boxes import NoticeBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row


class FaultNotice(NoticeBox):
    def __init__(self, window: QWidget, log: Path | None) -> None:
        super().__init__(window)
        self.report = ""
        self._window = window
        title = _("Tableside ran into a fault")
        self.setAccessibleName(title)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        advice = _("Your campaign is safe, and the players saw none of this. The log shows what was done.")
        if isinstance(window, GmWindow):
            commands = window.desk.commands
            commands.add(Command("copy_report", _("Copy the fault report"), self._copy, ("F12",)))
        self.copy_button, self.close_button = Button(_("Copy the report")), Button(_("Close"))
        self.copy_button.clicked.connect(self._copy)
        self.close_button.clicked.connect(self.hide)
        lines = column(Label(title, "bad", bold=True, icon="warning"), Label(advice, size=13, wrap=True))
        if log:
            lines.addWidget(Label(_("The report is also in {path}").format(path=log), "muted", 12, wrap=True))
        lines.addLayout(row(None, self.close_button, self.copy_button))
        lines.setContentsMargins(px(12), px(10), px(12), px(10))
        self.setLayout(lines)
        window.installEventFilter(self)

    def place(self) -> None:
        width = min(px(340), self._window.width())
        self.resize(width, self.heightForWidth(width))
        self.move(self._window.width() - width - px(8), self._window.height() - self.height() - px(30))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.place()
        return False

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.report)
        self.hide()
        if isinstance(self._window, GmWindow):
            self._window.status.tell(_("The report is copied. It may name characters, hidden ones too."))


def show_fault(window: QWidget, report: str, log: Path | None) -> None:
    notice = window.findChild(FaultNotice) or FaultNotice(window, log)
    # The first fault is most often the cause of those that follow.
    if notice.isHidden():
        notice.report = report
        notice.place()
        notice.show()
        notice.raise_()
        if isinstance(window, GmWindow) and window.cover.covering:
            window.cover.raise_()
