"""Typed text in the colour of secrets."""

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QWidget

from tableside.ui.base.theme import colour


def write_in_secret(field: QWidget) -> None:
    palette = field.palette()
    palette.setColor(QPalette.ColorRole.Text, colour("secret"))
    palette.setColor(QPalette.ColorRole.PlaceholderText, colour("muted"))
    field.setPalette(palette)
