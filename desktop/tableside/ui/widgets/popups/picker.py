"""A popup list that narrows as the GM types: pick one row, or tick several."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.ui.base.theme import px
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.keys import LIST_STEPS, Key, is_enter, is_plain
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import row
from tableside.ui.widgets.painting import text_width
from tableside.ui.widgets.popups.option_list import OptionList, row_height
from tableside.ui.widgets.popups.options import Option, matching
from tableside.ui.widgets.popups.popup import Popup
from tableside.ui.widgets.text_field import TextField

__all__ = ["ManyPicker", "Option", "Picker", "pick", "pick_many"]

_MOST_ROWS = 14


def pick(
    anchor: QWidget,
    title: str,
    options: Sequence[Option],
    on_pick: Callable[[str], object],
    current: str | None = None,
    *,
    width: int = 0,
) -> "Picker":
    """Opens a list to pick one option from. `on_pick` gets its id once the list has closed, unless by Esc."""
    picker = Picker(anchor, title, options, () if current is None else (current,), on_pick)
    picker.open(width)
    return picker


def pick_many(
    anchor: QWidget,
    title: str,
    options: Sequence[Option],
    chosen: Iterable[str],
    on_done: Callable[[list[str]], object],
    adding: bool = False,
) -> "ManyPicker":
    """Opens a list to tick options in, by Space or a click. `on_done` gets their ids in the options' order.

    Enter with nothing toggled takes just the highlighted row, unless it is the very first key: then it
    confirms `chosen`. With `adding`, or after ticking others, Enter adds a row that was typed for.
    """
    picker = ManyPicker(anchor, title, options, chosen, on_done)
    picker.adding = adding
    picker.open()
    return picker


class Picker(Popup):
    """A list to pick from. `shown` holds what matches `search`, and `highlighted` the option Enter takes."""

    has_boxes = False
    takes_typed: Callable[[str], bool] | None = None
    """Is offered the typed text on Enter, before any row, and says whether it took it."""

    def __init__(
        self,
        anchor: QWidget,
        title: str,
        options: Sequence[Option],
        ticked: Iterable[str],
        on_pick: Callable[[str], object],
    ) -> None:
        super().__init__(anchor, title)
        self.options = tuple(options)
        self.shown: list[Option] = []
        self.ticked = set(ticked) & {option.id for option in options}
        self._on_pick = on_pick
        self._width = 0
        self.search = _Search(title, _("Type to find"))
        self.search.in_form = True
        self.search.textEdited.connect(self._narrow)
        self.rows = OptionList(title, self.ticked, self.has_boxes)
        self.rows.entered.connect(self._hover)
        self.rows.clicked.connect(self._click)
        self._nothing = Label(_("Nothing matches.") if options else _("Nothing to choose from."), "muted")
        self._nothing.setFixedHeight(row_height())
        self.column.setContentsMargins(px(10), px(8), px(10), px(10))
        self._heading = Label(title, bold=True)
        self.cancel_button = self._cancel_button()
        self.cancel_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.cancel_button.clicked.connect(self.close)
        self.column.addLayout(
            row(self._heading) if self.has_boxes else row(self._heading, self.cancel_button)
        )
        for widget in (self.search, self.rows, self._nothing):
            self.column.addWidget(widget)

    @property
    def highlighted(self) -> Option | None:
        row = self.rows.currentIndex().row()
        return self.shown[row] if 0 <= row < len(self.shown) else None

    def open(self, width: int = 0) -> None:
        self._width = max(px(width) or self._natural_width(), self.width_for(self._heading) + px(36))
        self._narrow("")
        self.search.setFocus()
        self.show()
        ticked = (row for row, each in enumerate(self.shown) if each.enabled and each.id in self.ticked)
        self._highlight(next(ticked, self.rows.currentIndex().row()))

    def matches(self, typed: str) -> list[Option]:
        return matching(self.options, typed)

    def row_rect(self, id: str) -> QRect:
        """Returns where an option is, in `rows.viewport()`."""
        return self.rows.visualRect(
            self.rows.model().index([option.id for option in self.shown].index(id), 0)
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in LIST_STEPS:
            self._move(LIST_STEPS[event.key()])
        elif is_enter(event):
            # An Enter that opened the picker and is still held down must not also answer it.
            if not event.isAutoRepeat():
                self._enter()
        elif event.key() == Key.Key_Backspace:
            self.search.backspace()
        elif is_plain(event) and event.text() and event.text().isprintable():
            self.search.insert(event.text())
        else:
            super().keyPressEvent(event)

    def _cancel_button(self) -> Button:
        return Button(_("Cancel")) if self.has_boxes else Button(kind="link", icon="cross", name=_("Cancel"))

    def _natural_width(self) -> int:
        widest = max(
            (text_width(f"{option.text} {option.detail} {option.key}") for option in self.options), default=0
        )
        return min(max(widest + px(84), px(270 if self.has_boxes else 220)), px(460))

    def _narrow(self, typed: str) -> None:
        self.shown = self.matches(typed)
        self.rows.show_options(self.shown)
        fitting = max(1, (self.screen_area.height() - px(140)) // row_height())
        self.rows.setFixedHeight(min(len(self.shown), _MOST_ROWS, fitting) * row_height())
        self.rows.setVisible(bool(self.shown))
        self._nothing.setVisible(not self.shown)
        self._highlight(next((row for row, option in enumerate(self.shown) if option.enabled), -1))
        self.place(QSize(self._width, self.column.sizeHint().height()))

    def _highlight(self, row: int) -> None:
        self.rows.setCurrentIndex(self.rows.model().index(row, 0))

    def _move(self, step: int) -> None:
        if usable := [row for row, option in enumerate(self.shown) if option.enabled]:
            row = self.rows.currentIndex().row()
            place = (usable.index(row) if row in usable else 0) + step
            wraps = abs(step) == 1
            self._highlight(usable[place % len(usable) if wraps else min(max(place, 0), len(usable) - 1)])

    def _hover(self, index: QModelIndex) -> None:
        if self.shown[index.row()].enabled:
            self._highlight(index.row())

    def _click(self, index: QModelIndex) -> None:
        if self.shown[index.row()].enabled:
            self._highlight(index.row())
            self._take_highlighted()

    def _enter(self) -> None:
        self._take_highlighted()

    def _take_highlighted(self) -> None:
        if self.takes_typed and self.takes_typed(self.search.text()):
            self.close()
        elif (option := self.highlighted) and option.enabled:
            self.close()
            self._on_pick(option.id)


class ManyPicker(Picker):
    has_boxes = True
    adding = False

    def __init__(
        self,
        anchor: QWidget,
        title: str,
        options: Sequence[Option],
        chosen: Iterable[str],
        on_done: Callable[[list[str]], object],
    ) -> None:
        super().__init__(anchor, title, options, chosen, lambda id: on_done([id]))
        self._on_done = on_done
        self._toggled = self._moved = False
        self.search.passes_space = True
        self.done = Button(_("Done"), "primary")
        self.done.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.done.clicked.connect(self._finish)
        self.column.addLayout(row(None, self.cancel_button, self.done))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._moved |= event.key() in LIST_STEPS
        if event.key() != Key.Key_Space:
            super().keyPressEvent(event)
        elif self._is_mid_name():
            self.search.insert(" ")
        else:
            self._toggle()

    def _is_mid_name(self) -> bool:
        """Returns whether a space typed now would be part of a name, as in "Goblin 2"."""
        typed = f"{self.search.text().casefold()} "
        if typed == " " or self.search.hasSelectedText():
            return False
        return any(typed in option.text.casefold() for option in self.options)

    def _click(self, index: QModelIndex) -> None:
        if self.shown[index.row()].enabled:
            self._highlight(index.row())
            self._toggle()

    def _toggle(self) -> None:
        if (option := self.highlighted) and option.enabled:
            self.rows.toggle(self.rows.currentIndex())
            self._toggled = True
            # The next name can be typed straight over this one.
            self.search.selectAll()

    def _enter(self) -> None:
        typed_for = self.search.text() and not self.search.hasSelectedText()
        if (self._toggled and typed_for) or (self.adding and not self._toggled):
            self.ticked |= {self.highlighted.id} if self.highlighted else set()
        if self._toggled or self.adding or (self.ticked and not self._moved and not self.search.text()):
            self._finish()
        else:
            self._take_highlighted()

    def _finish(self) -> None:
        self.close()
        self._on_done([option.id for option in self.options if option.id in self.ticked])


class _Search(TextField):
    passes_space = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in LIST_STEPS or (self.passes_space and event.key() == Key.Key_Space):
            event.ignore()
        else:
            super().keyPressEvent(event)
