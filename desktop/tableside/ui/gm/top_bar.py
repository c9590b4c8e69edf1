"""The top bar: the scene and the clock, the line over the middle column, and Undo, Redo and Cover."""

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QDockWidget, QSizePolicy, QWidget

from tableside.i18n import _
from tableside.table.core.messages import joined, say
from tableside.table.core.timeline import DAY, HOUR, Clock, Scene, Turn
from tableside.table.time.durations import time_of_day
from tableside.ui.base.theme import px, text_font
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.button import Button, show_as_typed
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.painting import elided, line_height, plain_tooltip, text_width

_HEIGHT, _GAP = 44, 6
_NARROWEST_SIDE, _WIDEST_SIDE, _NARROWEST_LINE = 240, 420, 240
_MOST_WORDS = 30
_PLACED = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide)


class _Caption(Button):
    """Words that say how things stand, and run a command when they are clicked."""

    def __init__(self, desk: Desk, id: str, font: QFont, tip: str) -> None:
        self._own_font = font
        super().__init__(kind="link", tip=tip)
        self.setObjectName(id)
        self.setProperty("caption", True)
        self.setAccessibleDescription(tip)
        self.setFont(font)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(line_height(font) + 2)
        self.clicked.connect(lambda: desk.commands.run(id))

    def _font(self) -> QFont:
        return self._own_font


class _Undo(Button):
    """Says what it would take back, in two small lines where one is too short for that."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(icon="undo")
        self._desk = desk
        self.setObjectName("undo")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(px(34))
        self.setFont(text_font(12))
        self.clicked.connect(lambda: desk.commands.run("undo"))

    def refresh(self) -> None:
        commands, name = self._desk.commands, self._desk.table.ledger.undo_name()
        words = _("Undo: {name}").format(name=say(name)) if name else _("Undo")
        if not name and self.hasFocus():
            self.window().setFocus()
        self.setEnabled(name is not None)
        self.setText(words)
        key = commands.key_text("undo")
        self.setToolTip(plain_tooltip(f"{words} ({key})" if key else words))

    def _fit_text(self) -> None:
        font, room, words = text_font(12), self.width() - px(30), self.text().split()[:_MOST_WORDS]
        fitting = (n for n in range(len(words), 1, -1) if text_width(" ".join(words[:n]), font) <= room)
        count = next(fitting, 1)
        lines = (elided(" ".join(part), font, room) for part in (words[:count], words[count:]) if part)
        show_as_typed(self, *(f" {one}" for one in lines))


class TopBar(QWidget):
    def __init__(self, desk: Desk, line: QWidget) -> None:
        super().__init__()
        self._desk, self._line, button = desk, line, desk.commands.button
        self._middle: QDockWidget | None = None
        self._for_the_scene = 0
        self.title = _Caption(desk, "scene", text_font(15, bold=True), _("Start a new scene"))
        self.time = _Caption(desk, "clock", text_font(12), _("Move the clock"))
        scene = column(None, self.title, self.time, None)
        scene.setSpacing(0)
        left = row(scene, button("preparation", _("Prepare")), button("journal"))
        left.setStretch(0, 1)
        left.setContentsMargins(px(4), 0, 0, 0)
        self.undo = _Undo(desk)
        right = row(self.undo, button("redo", "", icon="redo"), button("cover", _("Cover")))
        right.setStretch(0, 1)
        right.setContentsMargins(0, 0, px(6), 0)
        self._left, self._right = boxed(left), boxed(right)
        for part in (self._left, line, self._right):
            part.setParent(self)
        self.setFixedHeight(px(_HEIGHT))

    def line_up_with(self, middle: QDockWidget) -> None:
        self._middle = middle
        middle.installEventFilter(self)

    def refresh(self, campaign: str) -> None:
        self.undo.refresh()
        state = self._desk.state
        turn = state.one(Turn)
        self.title.setText(state.one(Scene).title or campaign)
        round_number = _("Round {n}").format(n=turn.round) if turn.fight else ""
        self.time.setText(say(joined([round_number, time_of_day(state.one(Clock).seconds)])))
        # With room for any round and time, only a new title moves the line.
        latest = say(joined([_("Round {n}").format(n=88), time_of_day(88 * DAY - 4 * HOUR)]))
        wanted = max(text_width(self.title.text(), self.title.font()), text_width(latest, self.time.font()))
        if wanted != self._for_the_scene:
            self._for_the_scene = wanted
            self._arrange()

    def sizeHint(self) -> QSize:
        return QSize(px(2 * _NARROWEST_SIDE + _NARROWEST_LINE), px(_HEIGHT))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _PLACED:
            self._arrange()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Puts the line over the middle column, as far as the scene and the buttons beside it have room."""
        middle, whole, height, gap = self._middle, self.width(), self.height(), px(_GAP)
        left = right = 0
        if middle is not None and middle.isVisible() and not middle.isFloating():
            left = middle.x() - self.mapTo(self.window(), self.rect().topLeft()).x()
            right = whole - left - middle.width()
        left = max(left, self._for_the_scene + self._left.sizeHint().width() + 2 * gap)
        widest = min(px(_WIDEST_SIDE), (whole - px(_NARROWEST_LINE)) // 2)
        left, right = (min(max(side, px(_NARROWEST_SIDE)), widest) for side in (left, right))
        self._left.setGeometry(0, 0, left - gap, height)
        line_top = (height - self._line.height()) // 2
        self._line.setGeometry(left, line_top, whole - left - right, self._line.height())
        self._right.setGeometry(whole - right + gap, 0, right - gap, height)
