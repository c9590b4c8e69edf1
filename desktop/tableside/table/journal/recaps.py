"""The handout that tells the players what happened last time."""

from tableside.i18n import _
from tableside.table.stage.handouts import LONGEST_TEXT, Handout

LONGEST_RECAP = LONGEST_TEXT - 100


def recap_handout(text: str) -> Handout:
    """Returns the text under its heading. The players' screen sets lines in capitals apart."""
    heading = _("Previously…").upper()
    return Handout(name=_("Recap"), text=f"{heading}\n\n{text}")
