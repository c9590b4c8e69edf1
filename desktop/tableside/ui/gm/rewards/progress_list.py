"""The GM's list of progress clocks, which takes no room while there are none."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, Verbatim, _
from tableside.table.core.fields import Choice, Toggle, Words
from tableside.table.core.player_view import FEWEST_SEGMENTS, MOST_SEGMENTS
from tableside.table.core.progress_clocks import LONGEST_NAME, ProgressClock
from tableside.table.stage import progress
from tableside.ui.base.theme import colour, px
from tableside.ui.base.wedges import draw_wedges
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.button import Button, SecretEye
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.painting import control_height, plain_tooltip
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick
from tableside.ui.widgets.scrolling import Scroller

_HEIGHT, _GAP = 32, 3
_MOST_ROWS = 4
"""Of more clocks than this, the last row in sight is cut in half, to show that the list scrolls."""


class _Circle(QWidget):
    def __init__(self, clock: ProgressClock) -> None:
        super().__init__()
        self.clock = clock
        self.setFixedSize(px(_HEIGHT - 2), px(_HEIGHT - 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        clock = self.clock
        ink = colour("accent" if clock.shown_at else "secret")
        with QPainter(self) as painter:
            draw_wedges(painter, QRectF(self.rect()), clock.filled, clock.segments, ink, colour("faint"))


class ClockRow(QWidget):
    def __init__(self, desk: Desk, clock: ProgressClock) -> None:
        super().__init__()
        self._desk, self._circle = desk, _Circle(clock)
        self.name, self.standing = Label(bold=True), Label("", "muted", 11)
        self.less, self.more = Button("−", tip=_("Empties a segment")), Button("+", tip=_("Fills a segment"))
        for button, by in ((self.less, -1), (self.more, 1)):
            button.setFixedWidth(control_height())
            button.clicked.connect(partial(self._tick, by))
        self.eye, self.menu = SecretEye(""), Button(kind="link", icon="more", tip=_("Rename or remove it"))
        self.eye.clicked.connect(self._show_or_hide)
        self.menu.clicked.connect(self._offer_more)
        words = column(None, self.name, self.standing, None)
        words.setSpacing(0)
        line = row(self._circle, words, self.less, self.more, self.eye, self.menu)
        line.setSpacing(px(2))
        line.insertSpacing(1, px(4))
        line.setStretchFactor(words, 1)
        self.setLayout(line)
        self.setFixedHeight(px(_HEIGHT))

    @property
    def clock(self) -> ProgressClock:
        return self._circle.clock

    def show_clock(self, clock: ProgressClock) -> None:
        self._circle.clock, secret = clock, not clock.shown_at
        self._circle.update()
        self.name.set(clock.name, "secret" if secret else "text")
        standing = _("{filled} of {segments}").format(filled=clock.filled, segments=clock.segments)
        behind = _("they see {value}").format(value=clock.shown_filled) if clock.unseen else ""
        self.standing.set(f"{standing} · {behind}" if behind else standing, "secret" if behind else "muted")
        self.less.setEnabled(clock.filled > 0)
        self.more.setEnabled(not clock.is_full)
        self.eye.setChecked(secret)
        tip = _("Shows it on the players' screen") if secret else _("Takes it off the players' screen")
        self.eye.setToolTip(plain_tooltip(tip))
        for button, name in (
            (self.less, _("Empty a segment of {name}")),
            (self.more, _("Fill a segment of {name}")),
            (self.eye, _("Keep {name} secret")),
            (self.menu, _("More for {name}")),
        ):
            button.setAccessibleName(name.format(name=clock.name))

    def _tick(self, by: int, _checked: bool = False) -> None:
        self._desk.do(progress.tick_clock, self.clock.id, by)

    def _show_or_hide(self) -> None:
        self._desk.do(progress.set_clock_secret, self.clock.id, bool(self.clock.shown_at))
        # The eye has turned by itself, also where the clock could not be shown.
        self.show_clock(self.clock)

    def _offer_more(self) -> None:
        desk, clock = self._desk, self.clock
        offers: dict[str, Callable[[], object]] = {
            _("Rename…"): partial(self._ask_for_name, clock),
            _("Remove"): partial(desk.do, progress.remove_clock, clock.id),
            _("Add a progress clock…"): partial(desk.commands.run, "add_progress_clock"),
        }
        pick(self.menu, clock.name, [Option(text, text) for text in offers], lambda text: offers[text]())

    def _ask_for_name(self, clock: ProgressClock) -> None:
        desk = self._desk
        desk.ask(
            self,
            _("Rename the progress clock"),
            [Words("name", N_("Name"), default=clock.name, limit=LONGEST_NAME)],
            lambda values: desk.attempt(progress.rename_clock, clock.id, values["name"]),
        )


class ProgressList(Scroller):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        stack = column()
        stack.setSpacing(px(_GAP))
        super().__init__(boxed(stack))
        self.setParent(parent)
        self._desk, self._stack = desk, stack
        self._shown: Sequence[ProgressClock] = ()
        self.rows: list[ClockRow] = []
        self.setAccessibleName(_("Progress clocks"))
        tip = _("A circle that you fill segment by segment as something draws near")
        desk.commands.add(Command("add_progress_clock", _("Add a progress clock…"), self._ask, tip=tip))
        desk.changed.connect(self.refresh)
        self.hide()
        self.refresh()

    def refresh(self) -> None:
        if (clocks := self._desk.state.all(ProgressClock)) == self._shown:
            return
        self._shown = clocks
        for clock in clocks[len(self.rows) :]:
            self.rows.append(ClockRow(self._desk, clock))
            self._stack.addWidget(self.rows[-1])
        while len(self.rows) > len(clocks):
            self._stack.removeWidget(spare := self.rows.pop())
            spare.hide()
            spare.deleteLater()
        for one, clock in zip(self.rows, clocks, strict=True):
            one.show_clock(clock)
        in_sight = max(len(clocks), 1) if len(clocks) <= _MOST_ROWS else _MOST_ROWS - 0.5
        self.setFixedHeight(round(in_sight * (px(_HEIGHT) + px(_GAP))) - px(_GAP))
        self.setVisible(bool(clocks))

    def _ask(self) -> None:
        desk = self._desk
        sizes = {str(count): Verbatim(count) for count in range(FEWEST_SEGMENTS, MOST_SEGMENTS + 1)}
        desk.ask(
            desk.window,
            _("Add a progress clock"),
            [
                Words(
                    "name",
                    N_("Name"),
                    limit=LONGEST_NAME,
                    hint=N_("What draws near, such as “The guards wake”"),
                ),
                Choice("segments", N_("Segments"), options=sizes, default="6"),
                Toggle("secret", N_("Secret: the players' screen does not show it")),
            ],
            lambda values: desk.attempt(
                progress.add_clock, values["name"], int(values["segments"]), values["secret"]
            ),
            submit=_("Add"),
        )
