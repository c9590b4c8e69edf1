"""A list that narrows as the GM types, beside the editor of the entry that is chosen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QHBoxLayout, QLayout, QWidget

from tableside.i18n import _
from tableside.table.core.records import Change, Record
from tableside.ui.base.theme import px, text_font
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.button import Button, ButtonKind
from tableside.ui.widgets.fields.field_form import FieldForm
from tableside.ui.widgets.keys import LIST_STEPS, has_keyboard, is_enter, key_hint
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.painting import RIGHT, draw_text, text_width
from tableside.ui.widgets.row_list import RowList, draw_highlight
from tableside.ui.widgets.text_field import TextField


@dataclass(frozen=True)
class Spine:
    """What the list shows of an entry."""

    name: str
    detail: str
    tag: str
    selected: bool


class ListPage(QWidget):
    """A list beside an editor.

    A subclass says what is listed, and shows and saves the chosen entry in `form`.
    """

    kind: type[Record]
    form: FieldForm

    def __init__(self, desk: Desk, name: str, chosen: str) -> None:
        super().__init__()
        self.desk, self.chosen = desk, chosen
        self.keys: dict[str, Button] = {}
        """The buttons that have a key, by that key."""
        self._shown = ""
        self.search = TextField(_("Search: {list}").format(list=name), _("Search"))
        self.search.in_form = True
        self.search.textEdited.connect(self._narrow)
        self.list = _Spines(self, name)

    def listed(self, typed: str) -> list[str]:
        raise NotImplementedError

    def spine(self, id: str) -> Spine:
        raise NotImplementedError

    def show_chosen(self, afresh: bool) -> None:
        raise NotImplementedError

    def save(self, key: str, value: object) -> str:
        raise NotImplementedError

    def commit(self) -> bool:
        """Saves what is being typed. Returns False if a field is left with an error."""
        return self.form.commit()

    def button(
        self, text: str, run: Callable[[], object], key: str = "", kind: ButtonKind = "plain", tip: str = ""
    ) -> Button:
        """Makes a button that saves whatever is being typed before it acts."""
        button = Button(text, kind, tip=f"{tip} ({key_hint(key)})" if key else tip)

        def act() -> None:
            self.commit()
            run()

        button.clicked.connect(act)
        if key:
            self.keys[key] = button
        return button

    def assemble(
        self,
        under_list: QLayout,
        actions: QLayout,
        empty: Sequence[QWidget | QLayout],
        beside: QWidget | None = None,
        below_list: Sequence[QWidget] = (),
    ) -> None:
        side = boxed(column(Card(column(self.search, self.list, under_list)), *below_list))
        side.setFixedWidth(px(280))
        self.editor = boxed(column(actions, row(self.form, beside) if beside else self.form))
        self.empty = Card(column(None, *(row(None, each, None) for each in empty), None))
        if layout := self.empty.layout():
            layout.setSpacing(px(14))
        across = QHBoxLayout(self)
        across.setContentsMargins(0, 0, 0, 0)
        across.setSpacing(px(8))
        for widget in (side, self.editor, self.empty):
            across.addWidget(widget, int(widget is not side))
        self.form.edited.connect(self._edited)
        self.refresh()

    def refresh(self, best: bool = False) -> None:
        before, ids = self.list.ids, self.listed(self.search.text())
        if best or self.chosen not in self.listed(""):
            place = before.index(self.chosen) if self.chosen in before and not best else 0
            self.chosen = ids[min(place, len(ids) - 1)] if ids else ""
        self.list.show_rows(ids)
        if not self.chosen and has_keyboard(self.editor):
            self.search.setFocus()
        self.editor.setVisible(bool(self.chosen))
        self.empty.setVisible(not self.chosen)
        afresh, self._shown = self.chosen != self._shown, self.chosen
        if self.chosen:
            self.show_chosen(afresh)

    def follow(self, change: Change) -> None:
        """Refreshes the page after a change.

        An entry that is new, or that undo has brought back, is chosen.
        """
        arrived = [
            edit.record.id for edit in change.edits if not edit.before and type(edit.after) is self.kind
        ]
        if arrived and arrived[-1] != self.chosen:
            self.chosen = arrived[-1]
            self.search.clear()
        self.refresh()
        self.list.bring_into_view(self.chosen)

    def choose(self, id: str) -> None:
        if id and id != self.chosen:
            self.commit()
            self.chosen = id
            self.refresh()
            self.list.bring_into_view(id)

    def name_for_new(self, usual: str) -> str:
        """Returns a name for a new entry: what was searched for in vain, or else the usual one."""
        return (not self.list.ids and self.search.text().strip()) or usual

    def created(self, refusal: str) -> None:
        if refusal:
            self.desk.told.emit(refusal, True)
        else:
            self.form.focus("name")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not has_keyboard(self.search):
            event.ignore()
        elif event.key() in LIST_STEPS:
            self.choose(self.list.neighbour(self.chosen, LIST_STEPS[event.key()]))
        elif is_enter(event) and self.chosen:
            self.form.focus("name")
        elif is_enter(event):
            self.keys["Ctrl+N"].click()
        else:
            event.ignore()

    def _narrow(self) -> None:
        self.refresh(best=True)
        self.list.bring_into_view(self.chosen)

    def _edited(self, key: str, value: object) -> None:
        if self.chosen and (refusal := self.save(key, value)):
            self.show_chosen(False)
            self.form.show_error(key, refusal)


class Card(PanelBox):
    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        layout.setContentsMargins(px(12), px(10), px(12), px(12))
        layout.setSpacing(px(6))
        self.setLayout(layout)


def advice(text: str) -> Label:
    """Makes a label for the middle of an empty editor."""
    label = Label(text, "muted", wrap=True, align="centre")
    label.setFixedWidth(px(460))
    return label


class _Spines(RowList[Spine]):
    def __init__(self, page: ListPage, name: str) -> None:
        super().__init__(name)
        self._page = page

    def row_for(self, id: str) -> Spine:
        return self._page.spine(id)

    def words(self, row: Spine) -> str:
        return " · ".join(filter(None, (row.name, row.tag, row.detail)))

    def height_of(self, id: str) -> int:
        return px(46)

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        self._page.search.setFocus(Qt.FocusReason.MouseFocusReason)
        self._page.choose(id)

    def paint_row(self, painter: QPainter, rect: QRect, row: Spine) -> None:
        draw_highlight(painter, rect, row.selected, False)
        line = QRect(rect.x() + px(10), rect.y() + px(4), rect.width() - px(18), px(19))
        draw_text(painter, line, row.tag, "muted", text_font(11), RIGHT)
        tag = text_width(row.tag, text_font(11)) + px(6)
        draw_text(painter, line.adjusted(0, 0, -tag, 0), row.name, "text", text_font(bold=True))
        draw_text(painter, line.translated(0, px(18)), row.detail, "muted", text_font(12))
