"""Sets the rows of a popup form in lines: short ones side by side, and rare ones behind "More options"."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from PySide6.QtWidgets import QHBoxLayout, QWidget

from tableside.i18n import _
from tableside.ui.base.theme import px
from tableside.ui.widgets.button import MoreOptions
from tableside.ui.widgets.fields.field_row import FieldRow
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row

_GAP = 10


class QuestionLines(QWidget):
    """`captions` is the width of the column of captions."""

    def __init__(self, captions: int) -> None:
        super().__init__()
        self.is_open = False
        self.toggle = MoreOptions()
        self.toggle.setParent(self)
        self.toggle.clicked.connect(lambda: self.set_open(not self.is_open))
        self._captions, self._room = captions, 0
        self._rows: Sequence[FieldRow] = ()
        self._labels: list[Label] = []
        self._lines = column()
        self.setLayout(self._lines)

    def show_rows(self, rows: Sequence[FieldRow], width: int) -> None:
        self._rows, self._room = rows, width - self._captions
        self._arrange()

    def set_open(self, is_open: bool) -> None:
        if is_open != self.is_open:
            self.is_open = is_open
            self._arrange()

    def bring_out(self, one: FieldRow) -> None:
        self.set_open(self.is_open or one.field.rare)

    def _arrange(self) -> None:
        is_rearranged = self._lines.count() > 0 or any(one.field.rare for one in self._rows)
        self._clear()
        usual, rare = ([one for one in self._rows if one.field.rare == each] for each in (False, True))
        self._add(usual)
        if rare:
            self._lines.addLayout(row(self.toggle, None))
        self._add(rare if self.is_open else [])
        self.toggle.show_open(self.is_open)
        self.toggle.setVisible(bool(rare))
        for one in self._rows:
            if one.parentWidget() is None:
                one.setParent(self)
            one.setVisible(self.is_open or not one.field.rare)
        stops = [*(one.editor.widget for one in usual), self.toggle, *(one.editor.widget for one in rare)]
        for first, second in pairwise(stops if is_rearranged else ()):
            self.setTabOrder(first, second)

    def _clear(self) -> None:
        while item := self._lines.takeAt(0):
            if line := item.layout():
                while line.takeAt(0):
                    pass
                line.deleteLater()
        for label in self._labels:
            label.hide()
            label.deleteLater()
        self._labels = []

    def _add(self, rows: Sequence[FieldRow]) -> None:
        for caption, group in groupby(rows, lambda one: one.field.beside):
            if caption is None:
                for one in group:
                    self._lines.addWidget(one)
            else:
                for at, together in enumerate(self._wrapped(list(group))):
                    self._lines.addLayout(self._line(_(caption) if caption and not at else "", together))

    def _wrapped(self, rows: Sequence[FieldRow]) -> Iterator[Sequence[FieldRow]]:
        start = taken = 0
        for at, one in enumerate(rows):
            width = one.sizeHint().width() + px(6 + _GAP)
            if at > start and taken + width > self._room:
                yield rows[start:at]
                start, taken = at, 0
            taken += width
        yield rows[start:]

    def _line(self, caption: str, rows: Sequence[FieldRow]) -> QHBoxLayout:
        self._labels.append(label := Label(caption, "muted"))
        label.setFixedWidth(self._captions)
        line = row(label)
        for one in rows:
            line.addWidget(one)
            line.addSpacing(px(_GAP))
        line.addStretch(1)
        return line
