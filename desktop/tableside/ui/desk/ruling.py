"""Asking the GM to overrule a result."""

from collections.abc import Callable, Sequence
from typing import Any

from tableside.i18n import N_, _
from tableside.table.core.fields import Field, Words
from tableside.table.core.log import Entry
from tableside.table.core.messages import say
from tableside.ui.desk.desk import Desk


def ruling_title(entry: Entry) -> str:
    return _("Ruling on {title}").format(title=say(entry.result.title))


def ask_for_noted_ruling(
    desk: Desk,
    entry: Entry,
    choices: Sequence[Field],
    submit: Callable[[dict[str, Any]], str],
    note: str = "",
) -> None:
    """`submit` gets the choices, and "note"."""
    told = entry.visibility in ("public", "verdict_only")
    desk.ask(
        desk.window,
        ruling_title(entry),
        [*choices, Words("note", N_("Note"), limit=1000, default=note)],
        submit,
        public=lambda values: values["note"] * told,
        note=_("The players see the ruling and its note.")
        if told
        else _("The players do not see this verdict."),
    )
