"""The preparation window: encounters, the library and random tables, over the GM's window."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QStackedLayout

from tableside.i18n import N_, _
from tableside.table.core.records import Change
from tableside.table.core.timeline import in_open_combat
from tableside.ui.base.flags import without
from tableside.ui.base.plain_text import window_title
from tableside.ui.base.theme import px, text_font
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.overlay import Overlay
from tableside.ui.gm.preparation.attachment_editor import Makers
from tableside.ui.gm.preparation.encounter_page import EncounterPage
from tableside.ui.gm.preparation.library_page import LibraryPage
from tableside.ui.gm.preparation.list_page import ListPage
from tableside.ui.gm.preparation.table_page import TablePage
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.fields.field_form import FieldForm
from tableside.ui.widgets.keys import Key, Modifier
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.popups.picker import Option, pick
from tableside.ui.widgets.tabs import Tabs

_OTHER_PREPARATIONS = ("handouts",)
_IMPORTS = {
    "import_roster": (N_("From a spreadsheet file…"), N_("xlsx, ods or CSV")),
    "paste_roster": (N_("From copied cells"), N_("copy them in a spreadsheet first, with their headers")),
    "open_character": (N_("From a character file…"), N_("as Tableside saves it")),
    "roster_template": (N_("Save a blank spreadsheet…"), N_("with this game’s columns, to fill in")),
}
_TABS = {
    "encounters": N_("Encounters"),
    "library": N_("Library of characters"),
    "tables": N_("Random tables"),
}
_TAB_KEYS = {"Ctrl+1": "encounters", "Ctrl+2": "library", "Ctrl+3": "tables"}
_FIND_KEY = "Ctrl+F"


class PreparationWindow(Overlay):
    def __init__(
        self, desk: Desk, start: Callable[[str], object], places: dict[str, str], makers: Makers
    ) -> None:
        """Builds the window. `places` keeps what is chosen on each page from one opening to the next."""
        super().__init__(desk)
        self._start, self._places, self._makers = start, places, makers
        self.pages: dict[str, ListPage] = {}
        self._stack = QStackedLayout()
        self.tabs = Tabs(_("Preparation"))
        self.tabs.setFont(text_font(15))
        self.tabs.picked.connect(self.turn_to)
        self.back_button = Button()
        self.back_button.clicked.connect(lambda: self.turn_to("encounters"))
        others = [self._other(id) for id in _OTHER_PREPARATIONS if id in desk.commands]
        self.news = Label("", "muted", 12, wrap=True)
        undo = desk.commands.button("undo", icon="undo")
        undo.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        undo.pressed.connect(self.commit)
        self.done_button.set(_("Done"), kind="plain")
        foot = row(self.news, undo, self.done_button)
        top = row(self.tabs, self.back_button, None, self._import_button(), *others)
        layout = column(top, self._stack, foot)
        layout.setStretch(1, 1)
        layout.setContentsMargins(px(12), px(10), px(12), px(12))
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
        # On a small laptop, this leaves the Cover button in sight.
        self.show_over(QSize(px(1220), px(690)))

    def turn_to(self, id: str) -> None:
        self.commit()
        if id not in self.pages:
            self.pages[id] = {
                "encounters": self._encounters,
                "library": self._library,
                "tables": self._tables,
            }[id]()
            self.watch(self.pages[id].form)
            self._stack.addWidget(self.pages[id])
        self.pages[id].refresh()
        self._stack.setCurrentWidget(self.pages[id])
        self.tabs.set_tabs({each: _(title) for each, title in _TABS.items()}, id)
        self.back_button.hide()
        self.forget_warning()
        self._find()

    def reopening(self) -> Callable[[Desk], object]:
        command = {"encounters": "preparation", "tables": "random_tables"}.get(self.tabs.current, "library")
        return lambda desk: desk.commands.run(command)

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
        if pressed in _TAB_KEYS:
            return lambda: self.turn_to(_TAB_KEYS[pressed])
        if button := self.page.keys.get(pressed):
            return button.click if button.isVisible() else lambda: None
        return self._find if pressed == _FIND_KEY else None

    def _find(self) -> None:
        self.page.search.setFocus()
        self.page.search.selectAll()

    def _encounters(self) -> EncounterPage:
        browse = Button(_("Browse the library"))
        browse.clicked.connect(lambda: self.turn_to("library"))
        page = EncounterPage(
            self.desk, self._places.get("encounters", ""), self._start, [browse], self._makers
        )
        page.cast.mended.connect(self.forget_warning)
        page.cast.sheet_wanted.connect(lambda id: self._show_sheet(id, page))
        return page

    def _library(self) -> LibraryPage:
        return LibraryPage(self.desk, self._places.get("library", ""), [self._import_button(_("Import…"))])

    def _tables(self) -> TablePage:
        return TablePage(self.desk, self._places.get("tables", ""))

    def _show_sheet(self, id: str, coming_from: EncounterPage) -> None:
        self.turn_to("library")
        self.page.search.clear()
        self.page.choose(id)
        self.page.refresh()
        self.back_button.set(_("Back to “{encounter}”").format(encounter=coming_from.encounter.name))
        self.back_button.show()

    def _import_button(self, text: str = "") -> Button:
        options = [Option(id, _(title), _(detail)) for id, (title, detail) in _IMPORTS.items()]
        button = Button(
            text or _("Import characters…"), tip=_("Brings characters in from a spreadsheet or a file.")
        )
        button.clicked.connect(lambda: pick(button, _("Import characters"), options, self._import, width=520))
        return button

    def keeps_foes_back(self) -> bool:
        return self.tabs.current == "library" or in_open_combat(self.desk.state)

    def _import(self, command: str) -> None:
        """Runs the command from here. A roster's preview takes this window's place once there is one."""
        self.commit()
        self.desk.afterwards(lambda: self.desk.commands.run(command))

    def _other(self, id: str) -> Button:
        def run() -> None:
            self.leave()
            self.desk.afterwards(lambda: commands.run(id))

        commands = self.desk.commands
        button = Button(commands[id].title, tip=commands[id].tip)
        button.setEnabled(commands[id].enabled())
        button.clicked.connect(run)
        return button

    def _follow(self, change: Change) -> None:
        self._tell()
        for page in self.pages.values():
            page.follow(change)

    def _tell(self, news: str = "", refusal: bool = False) -> None:
        """Shows news in this window, since the status bar is behind it."""
        usual = _("Changes are saved as you go. The players see nothing of this.")
        tone = "bad" if refusal else "text" if news else "muted"
        self.news.set(news or usual, tone, "warning" if refusal else "")
