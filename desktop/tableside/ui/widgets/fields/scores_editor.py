"""The editor of a fixed set of numbers, such as attributes: a row of tiles that wraps where it must."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from tableside.table.core.fields import Number, Scores
from tableside.ui.base.theme import px, text_font
from tableside.ui.widgets.fields.editors import Editor, NumberEditor
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column
from tableside.ui.widgets.painting import text_width

_GAP = 6


class _Tiles(QWidget):
    """Holds tiles of one width, in as few lines as fit."""

    def __init__(self, tiles: Sequence[QWidget], tile_width: int, group: int) -> None:
        """A line that wraps holds a multiple of `group` tiles."""
        super().__init__()
        self._tiles, self._step, self._group, self._across = tiles, tile_width + px(_GAP), group, 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(px(_GAP))
        self._arrange(len(tiles))

    def sizeHint(self) -> QSize:
        return QSize(len(self._tiles) * self._step - px(_GAP), self._grid.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(self._step - px(_GAP), self._grid.minimumSize().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        count, fitting = len(self._tiles), max(1, (self.width() + px(_GAP)) // self._step)
        lines = max(1, -(-count // fitting))
        even = -(-count // lines)
        self._arrange(self._group if lines > 1 and 0 < self._group <= fitting else even)

    def _arrange(self, across: int) -> None:
        if across != self._across:
            self._across = across
            for index, tile in enumerate(self._tiles):
                self._grid.removeWidget(tile)
                self._grid.addWidget(tile, *divmod(index, across))
                self._grid.setColumnStretch(index, int(index < across))


class ScoresEditor(Editor[QWidget]):
    """`cells` has an editor for each score's id, and `notes` a label under it, which is hidden at first."""

    stands_alone = True

    def __init__(self, field: Scores, name: str) -> None:
        cells, notes, tiles = dict[str, NumberEditor](), dict[str, Label](), list[QWidget]()
        for id, label in field.names.items():
            cells[id] = NumberEditor(
                Number(id, label, low=field.low, high=field.high, amount=field.amount), label
            )
            cells[id].widget.setMinimumWidth(px(40))
            cells[id].widget.setMaximumWidth(px(400))
            notes[id] = Label("", "accent", 12, align="centre")
            parts = column(Label(label, "muted", 12, align="centre"), cells[id].widget, notes[id])
            parts.setSpacing(px(3))
            tiles.append(boxed(parts))
            notes[id].hide()
        widest = max((text_width(label, text_font(12)) for label in field.names.values()), default=0)
        # Groups of a few would make a tall block of a sheet that is only a little too narrow.
        group = field.columns if len(tiles) <= 9 else 0
        super().__init__(field, _Tiles(tiles, min(max(widest, px(52)), px(110)), group))
        self.cells, self.notes, self._starts = cells, notes, field.initial()
        self.widget.setAccessibleName(name)
        for cell in cells.values():
            cell.touched.connect(self.touched)
            cell.finished.connect(self.finished)

    def typed(self) -> object:
        return {id: cell.typed() for id, cell in self.cells.items()}

    def show(self, value: object) -> None:
        scores = value if isinstance(value, Mapping) else {}
        for id, cell in self.cells.items():
            cell.show(scores.get(id, self._starts[id]))

    def stop(self) -> QWidget:
        cells = list(self.cells.values())
        return next((cell.widget for cell in [*filter(Editor.problem, cells), *cells]), self.widget)

    def mark(self, error: str) -> None:
        for cell in self.cells.values():
            cell.mark(error and cell.problem())
