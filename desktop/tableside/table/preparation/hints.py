"""The hints that several games' demos share, and the ways to tell that the GM has followed one."""

from collections.abc import Callable, Iterator

from tableside.i18n import _
from tableside.table.core.game import Hint
from tableside.table.core.log import Entry, added_entries, removed_entries
from tableside.table.core.records import Change, Record
from tableside.table.people.chains import Link


def added(change: Change) -> Iterator[Record]:
    return (edit.record for edit in change.edits if edit.before is None)


def rolled(*kinds: str) -> Callable[[Change], bool]:
    """Returns a test of whether a change logs a roll of one of these kinds."""
    return lambda change: any(one.procedure in kinds for one in added_entries(change.edits))


def reacted(change: Change) -> bool:
    return any(isinstance(one, Link) for one in added(change))


def revealed(change: Change) -> bool:
    return any(
        isinstance(edit.before, Entry)
        and isinstance(edit.after, Entry)
        and edit.after.card != edit.before.card
        for edit in change.edits
    )


def _rolled_in_secret(change: Change) -> bool:
    return any(one.topic == "roll" and one.visibility == "gm_only" for one in added_entries(change.edits))


def _undone(change: Change) -> bool:
    return bool(removed_entries(change.edits))


def reaction(name: str, line: str) -> Hint:
    """Returns the hint for a game in which any result can be reacted to."""
    clicks = _("Click “React to the last result”, then {name} beside “Who reacts?”, and roll.")
    return Hint(_("React to it"), clicks.format(name=name), line, reacted)


def secret(line: str, clicks: str = "") -> Hint:
    usual = _("Click the Check tab, set “Players see” to Nothing, and roll. The players see no change.")
    return Hint(_("Keep a secret"), clicks or usual, line, _rolled_in_secret)


def damage(name: str, line: str) -> Hint:
    clicks = _("Click {name} in Initiative. In Resistances, type 4 as the amount and click Damage.")
    return Hint(_("Deal damage"), clicks.format(name=name), line, rolled("damage"))


def undo() -> Hint:
    clicks = _("Click Undo, at the top right. Anything can be taken back, and all is saved as you play.")
    return Hint(_("Take it back"), clicks, _("undo"), _undone)
