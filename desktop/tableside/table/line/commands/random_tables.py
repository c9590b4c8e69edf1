"""The lines that roll on a random table, and keep one."""

import re

from tableside.i18n import _
from tableside.table.core.state import Refusal
from tableside.table.line.context import Context, Reading, secrecy_note
from tableside.table.line.scanning import Scanner
from tableside.table.line.slips import hiding_end
from tableside.table.line.tokens import Line, as_typed
from tableside.table.line.vocabulary import Unclear, name, unknown
from tableside.table.preparation.random_tables import kept
from tableside.table.preparation.random_tables.kept import RandomTable
from tableside.table.preparation.random_tables.reading import read_table
from tableside.table.preparation.random_tables.rolling import roll_on_table


def read_roll_on(context: Context, line: Line, at: int) -> Reading:
    """Reads the name of a table, and any real dice: `roll on weather 7`."""
    scanner = Scanner(context.state, line.tokens, at)
    terms = [
        term
        for one in kept.tables(context.state)
        for each in kept.names_of(one)
        for term in name(each, one, weight=-one.is_ready_made)
    ]
    table: RandomTable = scanner.need(terms, _("a random table"))
    dice = []
    for place, token in enumerate(line.tokens[scanner.at :], scanner.at):
        if token.form in ("number", "called"):
            dice.append(token.text)
        elif hiding_end(token.text) != "secret":  # It is secret anyway.
            raise unknown([], line.tokens, place)
    if line.text:
        raise Unclear(_("This command takes no text after a colon."), len(line.tokens))
    return Reading(
        lambda draft: roll_on_table(draft, table, context.table.rng, " ".join(dice)),
        secrecy=secrecy_note("gm_only"),
        note=table.name,
    )


def read_keep_table(context: Context, line: Line, at: int) -> Reading:
    """Reads a name, and rows with semicolons between them: `keep table Weather: 1-3 Sun; 4 Fog`."""
    if not (title := as_typed(line.tokens[at:])):
        raise Scanner(context.state, line.tokens, at).lacks(_("Name"))
    if not line.text:
        reason = _("The line needs more: {what}. Type that after a colon.")
        raise Unclear(reason.format(what=_("the rows, with semicolons between them")), len(line.tokens))
    text = "\n".join(row.strip() for row in re.split("[;\n]", line.text))
    if problem := next((one for one in read_table(text).problems if one.blocks), None):
        raise Refusal(str(problem))
    former = kept.own_named(context.state, title)
    return Reading(
        lambda draft: kept.keep_table(draft, title, text, former.id if former else ""),
        warning=_("A table has that name already, and would be replaced.") if former else "",
    )
