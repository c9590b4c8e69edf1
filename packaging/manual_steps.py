"""Plays the numbered steps at the top of a game's page in the real window, as a reader would."""

import re

from PySide6.QtWidgets import QAbstractButton, QLineEdit, QWidget

from tableside.table.core.combatants import Combatant
from tableside.ui.manual import book
from tableside.ui.selftest.driver import Driver, Unexpected

_STEP = re.compile(r"^\d+\. (.+)$", re.MULTILINE)
_DEED = re.compile(r"`(?P<typed>[^`]+)` into (?:\*\*(?P<field>.+?)\*\*)?|\*\*(?P<clicked>.+?)\*\*")


def opening(page: str) -> str:
    """Returns all that comes before a page's first section."""
    return book.source(page).partition("\n## ")[0]


def set_up(driver: Driver, page: str) -> str:
    """Plays the steps up to their last click, which makes the roll, and returns the name of that button.

    A name in bold is clicked. "`12` into" types into the field in bold that follows, or else real dice.
    """
    *deeds, last = _DEED.finditer(" ".join(_STEP.findall(opening(page))))
    for deed in deeds:
        if deed["clicked"]:
            click(driver, deed["clicked"])
        else:
            field = _field(driver.editor, deed["field"]) if deed["field"] else driver.editor.dice.fields[0]
            driver.type_into(field, deed["typed"])
    return last["clicked"]


def click(driver: Driver, name: str) -> None:
    """Clicks someone in Initiative, or the button in Check or on the card that begins with this name."""
    if any(one.label == name for one in driver.state.all(Combatant)):
        driver.click_person(name)
        return
    panels = (driver.window.check, driver.window.resistances)
    buttons = (one for panel in panels for one in panel.findChildren(QAbstractButton) if one.isVisible())
    for button in buttons:
        if re.match(rf"(✓ )?{re.escape(name)}\b", button.text()):
            driver.click(button)
            return
    raise Unexpected(f"no button in sight is called {name}")


def _field(form: QWidget, name: str) -> QLineEdit:
    (field,) = (
        one for one in form.findChildren(QLineEdit) if one.isVisible() and one.accessibleName() == name
    )
    return field
