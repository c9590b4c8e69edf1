"""Every key on one sheet, in columns by menu."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tableside.i18n import _
from tableside.ui.base.theme import px
from tableside.ui.commands.table import Commands
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.keys import is_enter
from tableside.ui.widgets.label import Heading, Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.popups.popup import Popup
from tableside.ui.widgets.scrolling import Scroller

Keyed = tuple[str, str]
"""Keys as the user reads them, and what they do."""

_COLUMN_WIDTH, _MOST_COLUMNS = 350, 3


def open_shortcut_sheet(window: QWidget, commands: Commands, extra: Sequence[Keyed] = ()) -> "ShortcutSheet":
    """Opens the sheet of keys. It begins with `extra`, the keys of the line that are not commands."""
    groups = {_("The line"): list(extra)}
    for menu, members in commands.by_menu().items():
        keyed = ((", ".join(commands.key_texts(each.id)), each.title.removesuffix("…")) for each in members)
        groups[menu or _("Other keys")] = [line for line in keyed if line[0]]
    sheet = ShortcutSheet(window.window(), {title: lines for title, lines in groups.items() if lines})
    sheet.show()
    sheet.setFocus()
    return sheet


class ShortcutSheet(Popup):
    def __init__(self, window: QWidget, groups: dict[str, list[Keyed]]) -> None:
        super().__init__(window, _("Keyboard shortcuts"))
        self.column.setContentsMargins(px(18), px(14), px(18), px(14))
        close = Button(_("Close"))
        close.clicked.connect(self.close)
        self.column.addLayout(row(Label(self.accessibleName(), size=15, bold=True), close))
        count = max(1, min(_MOST_COLUMNS, len(groups), self.screen_area.width() // px(_COLUMN_WIDTH)))
        columns = row(*_in_columns(groups, count))
        columns.setSpacing(px(24))
        self.table = boxed(columns)
        self.scroller = Scroller(self.table)
        self.column.addWidget(self.scroller)
        self.place(QSize(count * px(_COLUMN_WIDTH), self.table.sizeHint().height() + px(70)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            bar = self.scroller.verticalScrollBar()
            bar.setValue(bar.value() + px(60 if event.key() == Qt.Key.Key_Down else -60))
        elif is_enter(event):
            self.close()
        else:
            super().keyPressEvent(event)


def _in_columns(groups: dict[str, list[Keyed]], count: int) -> list[QVBoxLayout]:
    """Puts each group into the column that is the shortest so far."""
    columns = [column() for _place in range(count)]
    for title, lines in groups.items():
        shortest = min(columns, key=QVBoxLayout.count)
        shortest.addSpacing(px(10))
        shortest.addWidget(Heading(title))
        for keys, meaning in lines:
            shortest.addLayout(row(Label(meaning), Label(keys, "accent", 12, fixed=True)))
    for each in columns:
        each.setSpacing(px(3))
        each.addStretch()
    return columns
