"""Rows and columns with the window's spacing."""

from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QVBoxLayout, QWidget

from tableside.i18n import _
from tableside.ui.base.theme import px
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.painting import text_width

Part = QWidget | QLayout | None
"""None is a stretch."""


def _filled(layout: QBoxLayout, parts: tuple[Part, ...]) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(px(6))
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def row(*parts: Part) -> QHBoxLayout:
    _filled(layout := QHBoxLayout(), parts)
    return layout


def column(*parts: Part) -> QVBoxLayout:
    _filled(layout := QVBoxLayout(), parts)
    return layout


def boxed(layout: QLayout) -> QWidget:
    """Wraps a layout in a widget, so that it can be hidden."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def caption(text: str) -> Label:
    """Returns the label that starts a row. All have one width, so that the controls line up."""
    label = Label(text, "muted", fixed=True)
    label.setMinimumWidth(max(px(76), text_width(_("Players see")) + px(4)))
    return label
