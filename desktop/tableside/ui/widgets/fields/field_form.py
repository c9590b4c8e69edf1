"""A whole page of fields, such as a character sheet or a game's house rules."""

from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from itertools import combinations, pairwise

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tableside.i18n import _, ngettext
from tableside.table.core.fields import Field, Number, Picture, Rows, Section, Words
from tableside.ui.base.theme import px
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.fields.editors import caption_of
from tableside.ui.widgets.fields.field_row import CaptionPlace, FieldRow, caption_width
from tableside.ui.widgets.fields.valid_parts import ValidParts
from tableside.ui.widgets.keys import has_keyboard, is_enter
from tableside.ui.widgets.label import Heading
from tableside.ui.widgets.painting import plain_tooltip
from tableside.ui.widgets.pictures import Images
from tableside.ui.widgets.scrolling import Scroller

_MOST_COLUMNS = 3
_NARROWEST_COLUMN = 370


class FieldForm(Scroller):
    """Scrolls by itself, and sets its sections in more columns as it widens. Tab or Enter goes on.

    `edited(key, value)` is emitted when a field is left with a valid value that differs from the last known.
    Of a list or a table with a mistake in it, the valid parts are emitted, and the rest is pointed out.
    """

    edited = Signal(str, object)
    dropped = Signal(str)
    """Says what was typed and never saved, as the form is closed or turns to something else."""
    mended = Signal()
    """A field's error has gone."""

    def __init__(
        self, sections: Sequence[Section], images: Images | None = None, below: QWidget | None = None
    ) -> None:
        """`below` scrolls with the sections, at the full width."""
        page = QWidget()
        super().__init__(page)
        self.rows: dict[str, _TrackedRow] = {}
        self.column_count = 0
        self._images = images
        self._top = self._head(page)
        self._cards = [self._card(page, section) for section in sections]
        self._columns = [QVBoxLayout() for _column in range(_MOST_COLUMNS)]
        across, down = QHBoxLayout(), QVBoxLayout(page)
        down.setContentsMargins(0, 0, 0, 0)
        down.setSpacing(px(6))
        if self._top is not None:
            down.addWidget(self._top)
        down.addLayout(across, int(below is None))
        if below is not None:
            down.addWidget(below, 1)
        across.setSpacing(px(6))
        for column in self._columns:
            column.setSpacing(px(6))
            across.addLayout(column)
        self._across = across
        self.load({})
        self._arrange(1)

    def set_values(self, values: Mapping[str, object]) -> None:
        """Show what changed, with defaults for missing keys, but leave alone what is being typed."""
        for key, row in self.rows.items():
            row.follow(values[key] if key in values else row.field.initial())

    def load(self, values: Mapping[str, object]) -> None:
        """Start afresh, as for another character: unfinished typing and its errors are dropped."""
        self._tell_what_is_dropped()
        for key, row in self.rows.items():
            row.replace(values[key] if key in values else row.field.initial())

    def values(self) -> dict[str, object]:
        """The last valid value of every field."""
        return {key: deepcopy(row.known) for key, row in self.rows.items()}

    def commit(self) -> bool:
        """Flush the field that is being edited. False if any field is left with an error."""
        wrong = [row for row in self.rows.values() if not row.commit()]
        if wrong:
            self.ensureWidgetVisible(wrong[0])
        return not wrong

    def editor(self, key: str) -> QWidget:
        """The field's control, or the widget that holds its controls."""
        return self.rows[key].editor.widget

    def error(self, key: str) -> str:
        return self.rows[key].error

    def show_error(self, key: str, message: str) -> None:
        self.rows[key].show_error(message)

    def focus(self, key: str) -> None:
        self.rows[key].editor.focus()
        self.ensureWidgetVisible(self.rows[key])

    def show_only(self, keys: Collection[str]) -> None:
        """Hides the other fields, and the sections that are then empty."""
        for key, row in self.rows.items():
            row.setVisible(key in keys)
        for card in self._cards:
            card.setVisible(any(not row.isHidden() for row in card.findChildren(FieldRow)))

    def height_in(self, columns: int) -> int:
        """About the height that needs no scrolling."""
        for row in self.rows.values():
            # Until it is shown, a layout does not hear that a table in it has grown.
            row.editor.widget.updateGeometry()
            row.updateGeometry()
        top = self._top.sizeHint().height() + px(6) if self._top else 0
        return top + _heights(self._shared_out(max(1, min(columns, len(self._cards)))))[0]

    def sizeHint(self) -> QSize:
        return QSize(px(860 if len(self._cards) > 1 else 460), px(520))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(340), px(120))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = next((row for row in self.rows.values() if has_keyboard(row)), None)
        if row is None or not is_enter(event):
            event.ignore()
            return
        if row.editor.takes_enter():
            return
        if not row.commit():
            row.editor.focus()
        else:
            row.editor.skip_the_rest()
            self.focusNextPrevChild(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(max(1, min(self.width() // px(_NARROWEST_COLUMN), len(self._cards), _MOST_COLUMNS)))
        super().resizeEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._tell_what_is_dropped()

    def _tell_what_is_dropped(self) -> None:
        if wrong := [row for row in self.rows.values() if row.error]:
            self.dropped.emit(_what_is_dropped(wrong))

    def _head(self, page: QWidget) -> QWidget | None:
        """Returns what a subclass puts above the sections, at the full width."""
        return None

    def _row(self, field: Field, place: CaptionPlace, captions: int = 0) -> FieldRow:
        row = self.rows[field.key] = _TrackedRow(field, captions, self._images, place)
        row.edited.connect(self.edited)
        row.mended.connect(self.mended)
        return row

    def _card(self, page: QWidget, section: Section) -> "_Card":
        card = _Card(page)
        if any(isinstance(field, Rows) and len(field.columns) > 3 for field in section.fields):
            card.share = 7
        column = QVBoxLayout(card)
        column.setContentsMargins(px(12), px(10), px(12), px(12))
        column.setSpacing(px(6))
        heading = Heading(_(section.title) if section.title else "")
        column.addWidget(heading)
        heading.setVisible(bool(section.title))
        captions = caption_width([one for one in section.fields if isinstance(one, Words | Picture)], px(170))
        for field in section.fields:
            # A caption that only repeats the heading is left out.
            repeats = field.label == section.title and not isinstance(field, Number)
            column.addWidget(self._row(field, "none" if repeats else "apart", captions))
            if repeats and field.tip:
                heading.setToolTip(plain_tooltip(_(field.tip)))
        column.addStretch()
        return card

    def _shared_out(self, count: int) -> list[list["_Card"]]:
        """Sections keep their order, down one column and then the next, as Tab goes."""
        cards = self._cards
        ways = (
            [cards[start:end] for start, end in pairwise((0, *breaks, len(cards)))]
            for breaks in combinations(range(1, len(cards)), count - 1)
        )
        return min(ways, key=_heights, default=[cards])

    def _arrange(self, count: int) -> None:
        if count == self.column_count:
            return
        self.column_count = count
        shares = self._shared_out(count) + [[]] * (_MOST_COLUMNS - count)
        for column in self._columns:
            for card in self._cards:
                column.removeWidget(card)
        for index, cards in enumerate(shares):
            for card in cards:
                # The last one grows, so that the columns end level.
                self._columns[index].addWidget(card, int(card is cards[-1]))
            self._across.setStretch(index, max((card.share for card in cards), default=0))


class _TrackedRow(FieldRow):
    """Remembers the value that the owner knows of, to tell an edit from a mere visit."""

    edited = Signal(str, object)

    def __init__(self, field: Field, captions: int, images: Images | None, place: CaptionPlace) -> None:
        super().__init__(field, captions, px(230), images, place)
        self.known: object = None
        self._as_shown: object = None
        self.is_partly_saved = False
        """Some of an edit that has a mistake in it was taken."""
        self._replacing = self._emitting = False
        self.editor.finished.connect(self.commit)

    def is_dirty(self) -> bool:
        return self.editor.typed() != self._as_shown

    def replace(self, value: object) -> None:
        self.known = deepcopy(value)
        # Showing a value can move the focus, and that is not the user leaving a field.
        self._replacing = True
        self.editor.show(value)
        self._replacing = False
        self._as_shown, self.is_partly_saved = self.editor.typed(), False
        self.show_error("")

    def follow(self, value: object) -> None:
        if _same(value, self.known):
            return
        if (has_keyboard(self) or self._emitting) and self.is_dirty():
            self.known = deepcopy(value)
        else:
            self.replace(value)

    def commit(self) -> bool:
        """Emits as much of an edit as is valid. Returns whether all of it was taken."""
        if self._replacing or not self.is_dirty():
            return True
        if self.editor.problem():
            parts = ValidParts(self.field, self.editor.typed(), self.known)
            self.show_error(parts.problem)
            # Even the text that was shown at first is now an edit, since part of another is saved.
            self._as_shown = None
            before = self.known
            self._emit(parts.value)
            self.is_partly_saved |= not _same(self.known, before)
            return False
        self.show_error("")
        self._as_shown, self.is_partly_saved = self.editor.typed(), False
        self._emit(self.editor.value())
        return not self.error

    def _emit(self, value: object) -> None:
        if not _same(value, self.known):
            self.known = deepcopy(value)
            # The owner may answer with a tidied value, which must not wipe a wrong part that is on show.
            self._emitting = True
            self.edited.emit(self.field.key, value)
            self._emitting = False


class _Card(PanelBox):
    share = 4
    """How much of the width its column gets."""

    def sizeHint(self) -> QSize:
        # Equal, so that the columns are.
        return QSize(px(300), super().sizeHint().height())


def _what_is_dropped(wrong: Sequence[_TrackedRow]) -> str:
    """Names the fields first and their problems last, since the line may be cut short."""

    def named(rows: Sequence[_TrackedRow]) -> str:
        return ", ".join(_("“{text}”").format(text=caption_of(row.field)) for row in rows)

    sentences = []
    if refused := [row for row in wrong if not row.is_partly_saved]:
        wording = ngettext(
            "Your change to {fields} was not saved.", "Your changes to {fields} were not saved.", len(refused)
        )
        sentences.append(wording.format(fields=named(refused)))
    if partly := [row for row in wrong if row.is_partly_saved]:
        sentences.append(_("Not all of {fields} was saved.").format(fields=named(partly)))
    problems = [f"{caption_of(row.field)}: {row.error}" if wrong[1:] else row.error for row in wrong]
    return " ".join(sentences + problems)


def _heights(columns: Sequence[Sequence[QWidget]]) -> list[int]:
    """Returns the heights of the columns, the tallest first."""

    def height(card: QWidget) -> int:
        return card.heightForWidth(px(420)) if card.hasHeightForWidth() else card.sizeHint().height()

    return sorted((sum(height(card) + px(6) for card in cards) for cards in columns), reverse=True)


def _same(one: object, other: object) -> bool:
    """Like ==, but the order of a mapping counts: skills keep the order they were typed in."""
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        return list(one.items()) == list(other.items())
    return one == other
