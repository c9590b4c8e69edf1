"""Tells the GM where the players' window is, and what to do about displays that are not as they should be."""

from PySide6.QtGui import QGuiApplication

from tableside.i18n import _
from tableside.ui.player.placing.placement import Placement


def status(placement: Placement) -> str:
    if placement.filled:
        return _("on {display}").format(display=placement.filled)
    if placement.showing:
        return _("in a window")
    if placement.mode == "off" or not placement.running or placement.gave_up:
        return _("closed")
    if placement.exposure.shared and placement.can_swap():
        return _("waiting for {display}").format(display=placement.players_display)
    if placement.can_swap():
        return _("moving")
    return _("displays mirrored") if placement.exposure.mirrored else _("no TV or projector")


def _problem_and_remedy(placement: Placement) -> tuple[str, str]:
    exposure = placement.exposure
    if exposure.mirrored:
        return _("The players see a mirror of your screen."), _how_to_extend()
    if exposure.shared and placement.can_swap():
        return _("This is the players' display."), _("Move your window off it, or swap the displays.")
    if exposure.shared:
        return _("Only the players' display is left."), _("Open the lid, or connect your own.")
    if exposure.spill:
        return _("Your window reaches onto the players' display."), _("Move it back, or make it smaller.")
    return "", ""


def warning(placement: Placement) -> str:
    """Returns how the players may be seeing the GM's window and how to end that, if they may."""
    return " ".join(_problem_and_remedy(placement)).strip()


def advice(placement: Placement) -> str:
    """Returns one short line for the panel that shows what the players see."""
    if not placement.running:
        return ""
    if problem := _problem_and_remedy(placement)[0]:
        return problem
    if placement.mirrors.unknown:
        return _("Tableside cannot tell if your screen is mirrored.")
    if placement.mode != "auto" or placement.filled:
        return ""
    if placement.gave_up:
        return _("Choose the display again: the desktop keeps moving the window.")
    return ""


def _how_to_extend() -> str:
    platform = QGuiApplication.platformName()
    if platform == "windows":
        return _("Hold the Windows key, press P, and choose Extend.")
    if platform == "cocoa":
        return _("In System Settings, under Displays, use theirs as an extended display.")
    return _("In your computer's display settings, choose Extend.")
