"""Typed text in the colour of secrets."""

from PySide6.QtWidgets import QWidget

from tableside.ui.widgets.style import restyle


def write_in_secret(field: QWidget) -> None:
    restyle(field, tone="secret")
