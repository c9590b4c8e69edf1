"""The Journal: the list of evenings, the evening or scene that is chosen, and the campaign's notes."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence

from tableside.i18n import _
from tableside.table.core.log import Entry
from tableside.table.core.messages import joined, say
from tableside.table.core.records import Change
from tableside.table.core.timeline import Scene
from tableside.table.journal.evenings import (
    LONGEST_NAME,
    Evening,
    date_of,
    evenings,
    join_evening,
    latest_played,
    name_evening,
    number_of,
    split_evening,
    title_of,
)
from tableside.table.journal.outline import LoggedScene
from tableside.ui.base.plain_text import window_title
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.journal import paragraphs
from tableside.ui.gm.journal.contents import Contents
from tableside.ui.gm.journal.notes import CampaignNotesEditor, SceneNotesEditor
from tableside.ui.gm.journal.paragraphs import Place
from tableside.ui.gm.journal.reader import Reader
from tableside.ui.gm.journal.stepping import Stepper
from tableside.ui.gm.overlay import Overlay
from tableside.ui.gm.preparation.list_page import Card
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.keys import LIST_STEPS, has_keyboard, is_enter
from tableside.ui.widgets.label import Heading, Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.text_field import TextField

_MOST_WORDS = 20


class JournalWindow(Overlay):
    def __init__(self, desk: Desk, export: Callable[[Evening], object]) -> None:
        super().__init__(desk)
        self.place = Place(latest_played(desk.state, Evening).id)
        self._export = export
        self._scenes: list[LoggedScene] = []
        self._evening_count = len(evenings(desk.state))
        self.outline = Stepper(self, self._add_scenes)
        self._reload = QTimer(self, singleShot=True, interval=0)
        self._reload.timeout.connect(self._catch_up)
        self.search = TextField(_("Search the Journal"), _("Search notes, scenes and events"))
        self.search.in_form = True
        self.search.textEdited.connect(self._show_page)
        self.contents = Contents(self.go_to)
        self.notes = CampaignNotesEditor(desk)
        self.news = Label("", "muted", 12, wrap=True)
        self._assemble(self._page())
        self.setWindowTitle(window_title(_("Journal")))
        self.setAccessibleName(_("Journal"))
        self._tell()
        desk.changed.connect(self._follow)
        desk.told.connect(self._tell)

    def reopening(self) -> Callable[[Desk], object]:
        return lambda desk: desk.commands.run("journal")

    def _page(self) -> Card:
        self.title, self.subtitle = Label("", size=20, bold=True), Label("", "muted", 12)
        self.join_button = self._button(
            _("Join with the one before"), self._join, _("Makes one evening of the two, for the players too.")
        )
        self.export_button = self._button(
            _("Export…"), lambda: self._export(self.evening), _("Saves this evening by itself as a file.")
        )
        self.split_button = self._button(
            _("Begin a new evening here"),
            lambda: self.desk.do(split_evening, self.place.scene),
            _("Splits the evening at the start of this scene, for the players too."),
        )
        self.name = TextField(_("Name of the evening"), _("Give this evening a name. Only you see it."))
        self.name.in_form, self.name.most_characters = True, LONGEST_NAME
        self.name.blurred.connect(self._save_name)
        self.scene_notes = SceneNotesEditor(self.desk)
        self.scene_notes.setFixedHeight(px(170))
        self.reader = Reader()
        self.reader.place_wanted.connect(self.go_to)
        self.reader.rested.connect(self._end_search)
        titles = column(self.title, self.subtitle)
        titles.setSpacing(0)
        heading = row(boxed(titles), self.join_button, self.export_button, self.split_button)
        heading.setStretch(0, 1)
        lines = column(heading, self.name, self.scene_notes, self.reader)
        page = Card(lines)
        lines.setContentsMargins(px(18), px(12), px(14), px(12))
        lines.setSpacing(px(10))
        return page

    def _assemble(self, page: Card) -> None:
        commands = self.desk.commands
        new, recap = (self._command_button(id) for id in ("new_evening", "previously"))
        side = Card(column(self.search, self.contents, row(new, None)))
        side.setFixedWidth(px(260))
        only_you = Label(_("only you"), "secret", 12, fixed=True, icon="secret")
        notes = Card(column(row(Heading(_("Campaign notes")), only_you), self.notes))
        middle = row(side, page, notes)
        middle.setSpacing(px(8))
        middle.setStretch(1, 2)
        middle.setStretch(2, 1)
        undo = commands.button("undo", icon="undo")
        undo.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        undo.pressed.connect(self.commit)
        self.done_button.set(_("Done"), kind="plain")
        top = row(Label(_("Journal"), size=15, bold=True), recap)
        layout = column(top, middle, row(self.news, undo, self.done_button))
        layout.setStretch(1, 1)
        layout.setContentsMargins(px(12), px(10), px(12), px(12))
        layout.setSpacing(px(8))
        self.setLayout(layout)

    def _button(self, text: str, run: Callable[[], object], tip: str) -> Button:
        """Makes a button that saves whatever is being typed before it acts."""
        button = Button(text, tip=tip)
        button.clicked.connect(lambda: self.commit() and run())
        return button

    def _command_button(self, id: str) -> Button:
        commands = self.desk.commands
        return self._button(commands[id].title, lambda: commands.run(id), commands[id].tip)

    @property
    def evening(self) -> Evening:
        return evenings(self.desk.state)[self._number - 1]

    @property
    def _number(self) -> int:
        return number_of(self.desk.state, self.place.evening)

    @property
    def _words(self) -> list[str]:
        return self.search.text().casefold().split()[:_MOST_WORDS]

    def open_up(self) -> None:
        self._read_outline()
        self.show_over(QSize(px(1220), px(690)))
        self.search.setFocus()

    def go_to(self, place: Place) -> None:
        if not self.commit():
            return
        is_open, self.place = place.evening == self.place.evening, place
        self.search.clear()
        self.search.setFocus()
        if is_open:
            self._show_page()
        else:
            self._read_outline()

    def commit(self) -> bool:
        self._save_name()
        return all([self.notes.commit(), self.scene_notes.commit()])

    def done(self, result: int) -> None:
        # The campaign may be closed before this window is deleted.
        self.outline.stop()
        self.reader.stepper.stop()
        self._reload.stop()
        super().done(result)

    def event(self, event: QEvent) -> bool:
        # In play this key searches the log, and is a shortcut of the whole application.
        is_offer = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_offer and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Find):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Find):
            self.search.setFocus()
            self.search.selectAll()
        elif event.key() in LIST_STEPS and has_keyboard(self.search) and not self._words:
            self.contents.step(LIST_STEPS[event.key()])
        elif is_enter(event):
            self._save_name()

    def _read_outline(self) -> None:
        self._scenes = []
        self._show_page()
        self.outline.start(paragraphs.scenes_of(self.desk.table, self.evening))

    def _add_scenes(self, scenes: list[LoggedScene], has_ended: bool) -> None:
        self._scenes += scenes
        if has_ended and self.place.scene and not self._scene():
            self.place = Place(self.place.evening)
            self._show_page()
        elif self._scene() in scenes:
            self._show_page()
        elif scenes:
            self._show_contents()

    def _scene(self) -> LoggedScene | None:
        return next((one for one in self._scenes if one.start == self.place.scene), None)

    def _show_contents(self) -> None:
        chosen = None if self._words else self.place
        self.contents.show_evenings(self.desk.state, self.place.evening, self._scenes, chosen)

    def _show_page(self) -> None:
        table, words, evening = self.desk.table, self._words, self.evening
        scene, is_evening = None if words else self._scene(), not (words or self.place.scene)
        self._show_contents()
        self.scene_notes.show_scene(scene)
        self.name.set(evening.name)
        for widget in (self.name, self.export_button):
            widget.setVisible(is_evening)
        self.join_button.setVisible(is_evening and self._number > 1)
        self.split_button.setVisible(scene is not None and scene is not self._scenes[0])
        if words:
            self.title.set(_("Search"))
            self.subtitle.set(_("Searching…"))
            self.reader.read(paragraphs.found(table, words), _("Nothing matches."), words)
        elif is_evening:
            self.title.set(_("Evening {number}").format(number=self._number))
            self.subtitle.set(date_of(evening))
            self.reader.read(paragraphs.whole_evening(table, evening), _("Nothing has happened yet."))
        else:
            self.title.set(paragraphs.scene_title(scene) if scene else "")
            self.subtitle.set(say(joined([title_of(self._number, evening), date_of(evening)])))
            events = paragraphs.events_of(table, scene) if scene else iter(())
            self.reader.read(events, _("Nothing was played in this scene.") if scene else _("Reading…"))

    def _end_search(self) -> None:
        if self._words:
            self.subtitle.set(_("The latest evening comes first. Click a title to read all of it."))

    def _save_name(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            self.desk.do(name_evening, self._number, self.name.text())

    def _join(self) -> None:
        self.desk.do(join_evening, self._number)

    def _follow(self, change: Change) -> None:
        self._tell()
        records = [edit.record for edit in change.edits]
        tells = any(isinstance(one, Entry) and one.topic != "setup" for one in records)
        if (
            tells or any(isinstance(one, Evening | Scene) for one in records)
        ) and not self.scene_notes.is_saving:
            self._reload.start()

    def _catch_up(self) -> None:
        """Reads the page again after a change. An evening that is new is chosen."""
        self.commit()
        self._reload.stop()
        every = evenings(self.desk.state)
        if len(every) > self._evening_count:
            self.place = Place(
                str(self.place.scene) if self.place.scene in {one.start for one in every} else every[-1].id
            )
        self._evening_count = len(every)
        self.place = self.place._replace(evening=self.evening.id)
        self._read_outline()

    def _tell(self, news: str = "", refusal: bool = False) -> None:
        """Shows news in this window, since the status bar is behind it."""
        usual = _("Changes are saved as you go. The players see nothing of this.")
        tone = "bad" if refusal else "text" if news else "muted"
        self.news.set(news or usual, tone, "warning" if refusal else "")
