"""The manual: contents and search on the left, a page on the right."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, QUrl
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter
from PySide6.QtWidgets import QScrollBar, QWidget

from tableside.i18n import _, language
from tableside.ui.base.strokes import parsed, pressed
from tableside.ui.base.theme import px, text_font
from tableside.ui.manual import book
from tableside.ui.manual.reader import Reader
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.keys import Key, is_enter, key_hint
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.painting import draw_text
from tableside.ui.widgets.row_list import RowList, draw_highlight
from tableside.ui.widgets.text_field import TextField

_BACK_KEY = "Alt+Left"
_Line = tuple[book.Section, bool, bool] | str
"""A section, whether it is on show, and whether it is a search result; or the heading of a part."""
_Spot = tuple[str, int]
"""A place, and how far its page is scrolled."""


class _Contents(RowList[_Line]):
    def __init__(self, go: Callable[[str], None]) -> None:
        super().__init__(_("Contents"))
        self.advice = _("No page has all of those words.")
        self.place, self.searching = "", False
        self.setUniformItemSizes(False)
        self._go, self._sections = go, book.sections()

    def row_for(self, id: str) -> _Line:
        return _(id) if id in book.PARTS else (self._sections[id], id == self.place, self.searching)

    def selected_ids(self) -> list[str]:
        return [self.place]

    def height_of(self, id: str) -> int:
        return px(40 if self.searching else 34 if id in book.PARTS else 25)

    def words(self, row: _Line) -> str:
        return row if isinstance(row, str) else row[0].title

    def paint_row(self, painter: QPainter, rect: QRect, row: _Line) -> None:
        if isinstance(row, str):
            draw_text(
                painter, rect.adjusted(px(2), px(12), 0, 0), row.upper(), "accent", text_font(11, bold=True)
            )
            return
        section, on_show, found = row
        draw_highlight(painter, rect, on_show, False)
        rect = rect.adjusted(px(10), 0, -px(4), 0)
        if found:
            draw_text(painter, rect.adjusted(0, 0, 0, -px(16)), section.title)
            page = self._sections[section.page].title
            draw_text(painter, rect.adjusted(0, px(16), 0, 0), page, "muted", text_font(11))
        elif section.anchor:
            draw_text(painter, rect.adjusted(px(14), 0, 0, 0), section.title, "text" if on_show else "muted")
        else:
            is_open = section.page == self.place.partition("#")[0]
            draw_text(painter, rect, section.title, font=text_font(bold=is_open))

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        self._go(self.neighbour(id, 1) if id in book.PARTS else id)

    def step_from(self, place: str, by: int) -> str:
        """Returns the place above or below this one, past the heading of a part."""
        beside = self.neighbour(place, by)
        if beside in book.PARTS:
            beside = self.neighbour(beside, by)
        return place if beside in book.PARTS else beside


class ManualView(QWidget):
    def __init__(self, done: Button) -> None:
        super().__init__()
        self.place = ""
        self._trail: list[_Spot] = []
        self._searched_from: _Spot | None = None
        self.search = TextField(_("Search the manual"), _("Search the manual"), leave_on_enter=False)
        self.search.in_form = True
        self.search.most_characters = 200
        self.search.textChanged.connect(self._find)
        self.contents, self.reader = _Contents(self.go), Reader()
        self.reader.anchorClicked.connect(self._follow)
        tip = _("Goes back to where you were reading")
        self.back = Button(_("Back"), icon="undo", tip=f"{tip} ({key_hint(_BACK_KEY)})")
        self.back.clicked.connect(self._go_back)
        self.note = Label("", "muted", 12)
        side = boxed(column(self.search, self.contents))
        side.setFixedWidth(px(270))
        self.in_english = Label(_("This manual is available in English only."), "accent", wrap=True)
        body = row(side, column(self.in_english, self.reader))
        body.setSpacing(px(10))
        layout = column(body, row(self.back, self.note, done))
        layout.setContentsMargins(px(10), px(10), px(10), px(10))
        layout.setSpacing(px(8))
        self.setLayout(layout)
        self.in_english.setVisible(language() != "en")
        self.reader.installEventFilter(self)
        self.search.installEventFilter(self)

    def open_at(self, place: str) -> None:
        self.search.clear()
        self.search.setFocus()
        self.go(place if place in book.sections() else book.FIRST_PAGE)

    def go(self, place: str) -> None:
        if self.place and place != self.place:
            self._trail.append(self._spot())
        self._searched_from = None
        self._show(place)

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and (action := self._action_for(event)):
            if event.type() == QEvent.Type.KeyPress:
                action()
            event.accept()
            return True
        return False

    def _action_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        key, bar = event.key(), self.reader.verticalScrollBar()
        if pressed(event) == parsed(_BACK_KEY):
            return self._go_back
        if event.matches(QKeySequence.StandardKey.Find):
            return self._start_search
        if key in (Key.Key_PageUp, Key.Key_PageDown):
            turns = QScrollBar.SliderAction
            turn = turns.SliderPageStepSub if key == Key.Key_PageUp else turns.SliderPageStepAdd
            return lambda: bar.triggerAction(turn)
        if not self.search.hasFocus():
            return None
        if key in (Key.Key_Up, Key.Key_Down):
            return lambda: self._step(-1 if key == Key.Key_Up else 1)
        return self.reader.setFocus if is_enter(event) else None

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _step(self, by: int) -> None:
        if place := self.contents.step_from(self.place, by):
            self._searched_from = None
            self._show(place)

    def _spot(self) -> _Spot:
        return self.place, self.reader.verticalScrollBar().value()

    def _return_to(self, spot: _Spot) -> None:
        self._searched_from = None
        self._show(spot[0])
        self.reader.verticalScrollBar().setValue(spot[1])

    def _show(self, place: str) -> None:
        self.place = self.contents.place = place
        self.reader.show_place(place)
        self.back.setEnabled(bool(self._trail))
        self.note.set("")
        self._list()

    def _list(self) -> None:
        words = self.search.text().split()
        if self.contents.searching != bool(words):
            self.contents.show_rows([])
            self.contents.searching = bool(words)
        if words:
            self.contents.show_rows([section.place for section in book.search(self.search.text())])
        else:
            self.contents.show_rows(book.contents(self.reader.page))
            self.contents.bring_into_view(book.pages()[self.reader.page][-1].place)
        self.contents.bring_into_view(self.place)
        self.reader.mark([word for word in words if len(word) > 1])

    def _find(self, typed: str) -> None:
        """Searches, and shows the best hit. Without one, the page goes back to where the search began."""
        typed = typed.strip()
        if found := book.search(typed) if len(typed) > 1 else []:
            # One step back undoes the whole search, and not its last letter.
            if not self._searched_from:
                self._searched_from = self._spot()
                self._trail.append(self._searched_from)
            self._show(found[0].place)
        elif typed and self._searched_from:
            self._go_back()
        else:
            self._searched_from = None
            self._list()

    def _follow(self, link: QUrl) -> None:
        if place := book.follow(link.toString(), self.reader.page):
            self.go(place)
        else:
            self.note.set(_("That link leads out of the manual: {address}").format(address=link.toString()))

    def _go_back(self) -> None:
        if self._trail:
            self._return_to(self._trail.pop())
