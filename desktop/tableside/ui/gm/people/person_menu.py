"""The menu of whoever is selected, for a row of Initiative and for the card in Resistances."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.ui.commands.table import SEPARATOR, Menu
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.game_ui import GameUi


def open_person_menu(desk: Desk, game_ui: GameUi, parent: QWidget, place: QPoint) -> None:
    """Opens the menu, which has at most ten items, at a place on the screen."""
    own = tuple(dict.fromkeys([*game_ui.sheet_commands, *game_ui.person_commands]))
    in_order = ("initiative", "move_up", "move_down", SEPARATOR, "extra_turn", "share_turn", "fold")
    more = ("alias", "counter", "away", "clear_marks", "copy", "keep_in_library", "save_character")
    items = (
        *("call_on", "select_party", SEPARATOR),
        *("hide", "unconscious", "dead"),
        Menu(_(desk.state.game.title), own) if own[1:] else next(iter(own), SEPARATOR),
        SEPARATOR,
        Menu(_("Place in the order"), in_order),
        Menu(_("More"), (*more, "temporary", "remove_temporary")),
        *("leave", "remove"),
    )
    desk.commands.pop_up(parent, items, _("Whoever is selected"), place)
