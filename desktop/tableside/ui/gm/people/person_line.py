"""One person on the card in Resistances: badge, name and large bars."""

from functools import partial
from math import ceil

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QProgressBar, QRadioButton, QSizePolicy, QWidget

from tableside.i18n import _
from tableside.table.charts.resistance_chart import bar_names
from tableside.table.core.combatants import Combatant
from tableside.table.core.game import Bar, Game
from tableside.table.core.messages import joined, say
from tableside.table.people.refills import count_in_words, refills
from tableside.table.people.resistances import bars
from tableside.table.people.sheets import counts
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.desk.badges import badge
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.people.initiative_row import bright, side_by_side
from tableside.ui.gm.people.names import Name, state_words
from tableside.ui.widgets.button import keeps_key
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.painting import (
    RIGHT,
    control_height,
    draw_box,
    draw_text,
    plain_tooltip,
    text_width,
)

HEIGHT = 32
_BAR_WIDTHS = {1: (150, 220), 2: (126, 150), 3: (108, 118)}
"""The least and the usual width of a bar, by how many there are."""
_MANY_BARS, _WORDY_BARS, _LEAST_NAME = (126, 160), (126, 220), 80
_NARROWEST_BOX, _WIDEST_BOX = 10, 15
_MOST_IN_A_ROW, _GAP = 3, 3
_NOTHING = Bar("", 0, "body")


def _draw_boxes(painter: QPainter, rect: QRect, bar: Bar) -> None:
    for at, box in enumerate(side_by_side(rect, bar.boxes, px(3))):
        is_left = at < round(bar.fill * bar.boxes)
        draw_box(painter, box, bright(bar.hue) if is_left else None, None if is_left else "muted", radius=2)


def _draw_bar(widget: QWidget, name: str, bar: Bar, outline: str | None, chosen: bool | None = None) -> None:
    with QPainter(widget) as painter:
        whole = widget.rect()
        draw_box(painter, whole, "track", radius=6)
        if not bar.boxes:
            painter.setClipRect(0, 0, round(whole.width() * min(max(bar.fill, 0), 1)), whole.height())
            draw_box(painter, whole, bar.hue, radius=6)
            painter.setClipping(False)
        for part in range(1, bar.rows):
            left = whole.width() * part // bar.rows
            painter.fillRect(left, whole.bottom() - px(3), px(2), px(4), colour("panel"))
        if outline:
            draw_box(painter, whole, None, outline, radius=6, thickness=1.5 + widget.hasFocus())
        words, bold = whole.adjusted(px(8), 0, -px(8), 0), text_font(bold=True)
        if chosen is not None:
            ring = QRect(px(6), (whole.height() - px(11)) // 2, px(11), px(11))
            draw_box(painter, ring, None, "text", radius=5.5)
            if chosen:
                draw_box(painter, ring.adjusted(px(3), px(3), -px(3), -px(3)), "text", radius=2.5)
            words.adjust(px(13), 0, px(2), 0)
        text, room = bar.text, words.width() - text_width(name) - px(3) - px(15) * bool(bar.unseen)
        if "+" in text and text_width(text, bold) > room:
            # Beside temporary points, the maximum gives way to the name.
            text = text.partition(" / ")[0]
        if bar.boxes and "+" not in bar.text and room >= bar.boxes * px(_NARROWEST_BOX):
            taken = min(room, bar.boxes * px(_WIDEST_BOX)) - px(2)
            _draw_boxes(
                painter, QRect(words.right() + 1 - taken, (whole.height() - px(12)) // 2, taken, px(12)), bar
            )
        else:
            if bar.boxes:
                _draw_boxes(painter, QRect(px(6), whole.bottom() - px(5), whole.width() - px(12), px(4)), bar)
                words.translate(0, -px(2))
            draw_text(painter, words, text, font=bold, align=RIGHT)
            taken = text_width(text, bold)
        words.setRight(words.right() - taken - px(3))
        if bar.unseen:
            draw_icon(
                painter, "secret", QRect(words.right() - px(13), 0, px(13), whole.height()), colour("text")
            )
            words.setRight(words.right() - px(15))
        draw_text(painter, words, name)


class ChoosingBar(QRadioButton):
    """A resistance that a click chooses for the next damage or healing."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.bar = name, _NOTHING
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_bar(self, bar: Bar) -> None:
        self.bar = bar
        self.setAccessibleDescription(say(joined([bar.text, bar.unseen])))
        advice = _("Click to choose it for damage and healing")
        self.setToolTip(plain_tooltip(f"{self.name} {self.accessibleDescription()}\n{advice}"))
        self.update()

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keeps_key(self, event):
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        outline = "text" if self.isChecked() or self.hasFocus() else "muted" if self.underMouse() else None
        _draw_bar(self, self.name, self.bar, outline, self.isChecked())


class PlainBar(QProgressBar):
    """A resistance in a game that leaves nothing to choose."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.bar = name, _NOTHING
        self.setAccessibleName(name)

    def show_bar(self, bar: Bar) -> None:
        self.bar = bar
        self.setValue(round(100 * min(max(bar.fill, 0), 1)))
        self.setAccessibleDescription(say(joined([bar.text, bar.unseen])))
        self.setToolTip(plain_tooltip(f"{self.name} {self.accessibleDescription()}"))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        _draw_bar(self, self.name, self.bar, None)


def _rows_of_bars(game: Game) -> int:
    return max(ceil(len(game.tracks) / _MOST_IN_A_ROW), 1)


def line_height(game: Game) -> int:
    """Returns the height of one person's line, in which more than three resistances take several rows."""
    return px(HEIGHT) + (_rows_of_bars(game) - 1) * (control_height() + px(_GAP))


class PersonLine(QWidget):
    track_chosen = Signal(int)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        game = desk.state.game
        self._badge = QLabel()
        self._badge.setFixedSize(px(HEIGHT), px(HEIGHT))
        self.name, self.states = Label(size=15, bold=True), Label(size=11)
        choices = len(game.tracks) if game.tracks[1:] else 0
        names = bar_names(game)
        self.bars = [ChoosingBar(name) if at < choices else PlainBar(name) for at, name in enumerate(names)]
        least, usual = _BAR_WIDTHS.get(len(names), _MANY_BARS) if game.tracks else _WORDY_BARS
        for at, bar in enumerate(self.bars):
            bar.setMinimumSize(px(least), control_height())
            bar.setMaximumSize(px(usual), control_height())
            bar.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            if isinstance(bar, ChoosingBar):
                bar.clicked.connect(partial(self._choose, at))
        self.name.setMinimumWidth(px(_LEAST_NAME))
        words = column(None, self.name, self.states, None)
        words.setSpacing(0)
        rows = _rows_of_bars(game)
        line = row(self._badge, words, *(self.bars if rows == 1 else ()))
        line.insertSpacing(1, px(3))
        line.setStretchFactor(words, 1)
        if rows == 1:
            for bar in self.bars:
                line.setStretchFactor(bar, 1)
        else:
            grid, across = QGridLayout(), ceil(len(self.bars) / rows)
            grid.setSpacing(px(_GAP))
            for at, bar in enumerate(self.bars):
                grid.addWidget(bar, *divmod(at, across))
            line.addLayout(grid, across)
        self.setLayout(line)
        self.setFixedHeight(line_height(game))

    def show_person(self, one: Combatant, among_others: bool) -> None:
        """Shows someone. Among others, their line also says what the card otherwise has buttons for."""
        state = self._desk.state
        name = Name.of(state, one)
        self.setAccessibleName(name.text)
        picture = badge(self._desk, one, px(HEIGHT))
        if picture.cacheKey() != self._badge.pixmap().cacheKey():
            self._badge.setPixmap(picture)
        self.name.set(name.text, name.tone)
        words = [name.known_as, _("hidden") * one.hidden, _("away") * one.away]
        words += (say(each.text) for each in state.game.badges(state, one) if not each.quiet)
        if among_others:
            counted = (
                (name, value) for name, value in counts(state, one).items() if value or name in refills(one)
            )
            held = [count_in_words(one, name, value) for name, value in counted]
            words = [name.known_as, *(word.text for word in state_words(state, one) if not word.quiet), *held]
        self.states.set(say(joined(words)), "secret" if one.hidden or name.known_as else "muted")
        self.states.setVisible(bool(self.states.text()))
        for widget, bar in zip(self.bars, bars(state, one), strict=True):
            if bar != widget.bar:
                widget.show_bar(bar)

    def show_track(self, index: int) -> None:
        if self.bars and isinstance(bar := self.bars[index], ChoosingBar):
            bar.setChecked(True)

    def _choose(self, index: int, _checked: bool = False) -> None:
        self.track_chosen.emit(index)
