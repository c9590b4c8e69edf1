"""The bundled typeface, so that layouts measure the same on every machine."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from tableside.paths import resource


@cache
def _family() -> str:
    for path in sorted(resource("fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(path))
    return "Inter"


def font(pixels: int, bold: bool = False) -> QFont:
    made = QFont(_family())
    made.setPixelSize(max(1, pixels))
    made.setBold(bold)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made
