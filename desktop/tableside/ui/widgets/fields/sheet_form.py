"""A character sheet: the portrait, the name and the attributes at its head, and the sections under that."""

from collections.abc import Sequence

from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from tableside.table.core.fields import Field, Scores, Section
from tableside.table.core.game import Derived
from tableside.table.core.story_fields import PORTRAIT
from tableside.ui.base.theme import px, text_font
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.fields.editors import caption_of
from tableside.ui.widgets.fields.field_form import FieldForm
from tableside.ui.widgets.fields.field_row import CaptionPlace, caption_width
from tableside.ui.widgets.fields.scores_editor import ScoresEditor
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.painting import plain_tooltip, text_width
from tableside.ui.widgets.pictures import Images

_AT_THE_HEAD: dict[str, CaptionPlace] = {
    PORTRAIT.key: "none",
    "name": "none",
    "alias": "beside",
    "player": "beside",
    "hero": "beside",
    "real_dice": "beside",
    "current": "above",
}


class SheetForm(FieldForm):
    """The first set of scores that a game declares is taken for its attributes."""

    def __init__(self, sections: Sequence[Section], images: Images) -> None:
        fields = [field for section in sections for field in section.fields]
        self._top_fields: dict[str, Field] = {one.key: one for one in fields if one.key in _AT_THE_HEAD}
        scores = [one for one in fields if isinstance(one, Scores) and one.key not in _AT_THE_HEAD]
        self._attributes = scores[0] if scores else None
        self._derived: Sequence[Derived] = ()
        self.derived_labels: list[Label] = []
        rest = [
            Section(
                one.title,
                [
                    each
                    for each in one.fields
                    if each.key not in _AT_THE_HEAD and each is not self._attributes
                ],
            )
            for one in sections
        ]
        super().__init__([section for section in rest if section.fields], images)

    @property
    def first_to_fill(self) -> str:
        """The key of the field that gets the keyboard first."""
        return self._attributes.key if self._attributes else "name"

    def put_before(self, key: str, widget: QWidget) -> None:
        """Puts something that is no field into a section, above the field with this key."""
        card = self.rows[key].parentWidget()
        lines = card.layout() if card else None
        assert isinstance(lines, QBoxLayout)
        lines.insertWidget(lines.indexOf(self.rows[key]), widget)

    def show_derived(self, derived: Sequence[Derived]) -> None:
        if derived == self._derived:
            return
        self._derived = derived
        alone = [one for one in derived if not one.under]
        for _more in alone[len(self.derived_labels) :]:
            self.derived_labels.append(Label(bold=True, fixed=True))
            self._derived_line.insertWidget(self._derived_line.count() - 1, self.derived_labels[-1])
        for label, one in zip(
            self.derived_labels, [*alone, *[None] * len(self.derived_labels)], strict=False
        ):
            _show(label, one)
        if self._attributes and isinstance(editor := self.rows[self._attributes.key].editor, ScoresEditor):
            under = {one.under: one for one in derived if one.under}
            for id, note in editor.notes.items():
                _show(note, under.get(id))
                note.setVisible(bool(under))

    def _head(self, page: QWidget) -> QWidget:
        head = PanelBox(page)
        lines = column(self._identity(head))
        lines.setContentsMargins(px(12), px(10), px(12), px(10))
        lines.setSpacing(px(8))
        head.setLayout(lines)
        if self._attributes:
            scores = self._row(self._attributes, "none")
            lines.addWidget(scores)
            assert isinstance(scores.editor, ScoresEditor)
            for cell in scores.editor.cells.values():
                _enlarge(cell.widget)
        self._derived_line = row(None)
        self._derived_line.setSpacing(px(24))
        lines.addLayout(self._derived_line)
        return head

    def _identity(self, head: QWidget) -> QLayout:
        """Returns the portrait, the name over the other words and switches, and the resistances."""
        rows = {}
        for key in filter(self._top_fields.__contains__, _AT_THE_HEAD):
            field = self._top_fields[key]
            rows[key] = self._row(field, _AT_THE_HEAD[key], caption_width([field], px(180)))
            # Tab goes by the order in which widgets get their parent.
            rows[key].setParent(head)
        _enlarge(rows["name"].editor.widget)
        details = row()
        details.setSpacing(px(14))
        for key in ("alias", "player", "hero", "real_dice"):
            if key in rows:
                details.addWidget(rows[key], {"alias": 5, "player": 4}.get(key, 0))
                if key in ("hero", "real_dice"):
                    box = rows[key].editor.widget.sizeHint().width()
                    rows[key].setFixedWidth(box + text_width(caption_of(rows[key].field)) + px(10))
        line = row()
        line.setSpacing(px(14))
        if portrait := rows.get(PORTRAIT.key):
            portrait.setFixedWidth(portrait.editor.stop().width())
            line.addWidget(portrait)
        line.addLayout(column(None, rows["name"], details, None), 1)
        if current := rows.get("current"):
            current.setFixedWidth(max(current.editor.widget.sizeHint().width(), px(130)))
            line.addLayout(column(None, current, None))
        return line


def _enlarge(field: QWidget) -> None:
    field.setFont(text_font(18, bold=True))
    field.setFixedHeight(px(36))


def _show(label: Label, derived: Derived | None) -> None:
    label.set(f"{derived.label} {derived.value}".strip() if derived else "")
    label.setToolTip(plain_tooltip(derived.tip if derived else ""))
