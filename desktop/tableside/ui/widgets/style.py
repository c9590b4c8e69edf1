"""Dresses Qt's own controls in Tableside's look, from `resources/themes/gm.qss`."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from tableside.paths import resource
from tableside.ui.base import theme
from tableside.ui.base.theme import colour, px


def _style_sheet() -> str:
    """Returns the sheet with the theme's colours for `$name`, and lengths at the chosen text size."""
    sheet = resource("themes", "gm.qss").read_text(encoding="utf-8")
    sheet = re.sub(r"\b(\d+)px", lambda found: f"{px(int(found[1])) if found[1] != '1' else 1}px", sheet)
    sheet = re.sub(r"\$(\w+)", lambda found: colour(found[1]).name(), sheet)
    return re.sub(r"url\((.+?)\)", lambda found: f'url("{resource("icons", found[1]).as_posix()}")', sheet)


def dress(app: QApplication, name: str, text_scale: float = 1.0) -> None:
    """Gives the application its look, in the theme "dark" or "light"."""
    if not app.styleSheet():
        app.setStyle("Fusion")
    theme.apply(app, name, text_scale)
    if (sheet := _style_sheet()) != app.styleSheet():
        app.setStyleSheet(sheet)


def restyle(widget: QWidget, **properties: str | bool) -> None:
    """Sets properties that the style sheet selects by."""
    changed = {name: value for name, value in properties.items() if widget.property(name) != value}
    for name, value in changed.items():
        widget.setProperty(name, value)
    if changed and widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()
