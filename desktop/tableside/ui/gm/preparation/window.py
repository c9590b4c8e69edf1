"""The preparation window: encounters and the library, over the GM's window."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QStackedLayout

from tableside.i18n import _
from tableside.table.core.records import Change
from tableside.ui.base.flags import without
from tableside.ui.base.plain_text import window_title
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.overlay import Overlay
from tableside.ui.gm.preparation.encounter_page import EncounterPage
from tableside.ui.gm.preparation.library_page import LibraryPage
from tableside.ui.gm.preparation.list_page import ListPage
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.fields.field_form import FieldForm
from tableside.ui.widgets.keys import Key, Modifier
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row

_OTHER_PREPARATIONS = ("import_roster", "saved_checks", "handouts")
_TAB_KEYS = {"encounters": "Ctrl+1", "library": "Ctrl+2"}
_FIND_KEY = "Ctrl+F"


class PreparationWindow(Overlay):
    def __init__(self, desk: Desk, start: Callable[[str], object], places: dict[str, str]) -> None:
        """Builds the window. `places` keeps what is chosen on each page from one opening to the next."""
        super().__init__(desk)
        self._start, self._places = start, places
        self.pages: dict[str, ListPage] = {}
        self._stack = QStackedLayout()
        self.tabs = {"encounters": self._tab("encounters", _("Encounters"))}
        self.tabs["library"] = self._tab("library", _("Library"))
        others = [self._other(id) for id in _OTHER_PREPARATIONS if id in desk.commands]
        self.news = Label("", "muted", 12, wrap=True)
        undo = desk.commands.button("undo", icon="undo", show_key=False)
        undo.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        undo.pressed.connect(self.commit)
        self.done_button.set(_("Done"), kind="plain")
        foot = row(self.news, undo, self.done_button)
        layout = column(row(*self.tabs.values(), None, *others), self._stack, foot)
        layout.setStretch(1, 1)
        layout.setContentsMargins(px(10), px(10), px(10), px(10))
        layout.setSpacing(px(8))
        self.setLayout(layout)
        self.setWindowTitle(window_title(_("Preparation")))
        self.setAccessibleName(_("Preparation"))
        self.setAcceptDrops(True)
        self._tell()
        desk.changed.connect(self._follow)
        desk.told.connect(self._tell)

    @property
    def page(self) -> ListPage:
        page = self._stack.currentWidget()
        assert isinstance(page, ListPage)
        return page

    @property
    def form(self) -> FieldForm:
        return self.page.form

    def open_on(self, page: str) -> None:
        self.turn_to(page)
        self.show_over(QSize(px(1220), px(690)))

    def turn_to(self, id: str) -> None:
        self.commit()
        if id not in self.pages:
            chosen = self._places.get(id, "")
            self.pages[id] = (
                LibraryPage(self.desk, chosen)
                if id == "library"
                else EncounterPage(self.desk, chosen, self._start)
            )
            self._stack.addWidget(self.pages[id])
        self.pages[id].refresh()
        self._stack.setCurrentWidget(self.pages[id])
        for each, tab in self.tabs.items():
            tab.setChecked(each == id)
        self._find()

    def commit(self) -> bool:
        return not self.pages or self.page.commit()

    def done(self, result: int) -> None:
        self._places.update({id: page.chosen for id, page in self.pages.items()})
        super().done(result)

    def event(self, event: QEvent) -> bool:
        # These keys mean something else in play, and are shortcuts of the whole application.
        offered = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if offered and isinstance(event, QKeyEvent) and self._action_for(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (action := self._action_for(event)) and not event.isAutoRepeat():
            action()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.desk.window.dragEnterEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.commit()
        self.desk.window.dropEvent(event)

    def _action_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        key = Key.Key_Return if event.key() == Key.Key_Enter else event.key()
        held = without(event.modifiers(), Modifier.KeypadModifier)
        pressed = QKeySequence(held.value | key).toString()
        buttons = {_TAB_KEYS[id]: tab for id, tab in self.tabs.items()} | self.page.keys
        if button := buttons.get(pressed):
            return button.click if button.isVisible() else lambda: None
        return self._find if pressed == _FIND_KEY else None

    def _find(self) -> None:
        self.page.search.setFocus()
        self.page.search.selectAll()

    def _tab(self, id: str, title: str) -> Button:
        tab = Button(title)
        tab.setCheckable(True)
        tab.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        tab.clicked.connect(lambda: self.turn_to(id))
        return tab

    def _other(self, id: str) -> Button:
        def run() -> None:
            self.leave()
            self.desk.afterwards(lambda: commands.run(id))

        commands = self.desk.commands
        button = Button(commands[id].title)
        button.setEnabled(commands[id].enabled())
        button.clicked.connect(run)
        return button

    def _follow(self, change: Change) -> None:
        self._tell()
        for page in self.pages.values():
            page.follow(change)

    def _tell(self, news: str = "", refusal: bool = False) -> None:
        """Shows news in this window, since the status bar is behind it."""
        usual = _("Each field is saved as you leave it. The players see nothing of this.")
        tone = "bad" if refusal else "text" if news else "muted"
        self.news.set(news or usual, tone, "warning" if refusal else "")
