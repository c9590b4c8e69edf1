"""The lines for evenings, the campaign's notes and the recap."""

from functools import partial

from tableside.i18n import NC_, _
from tableside.table.core.messages import Message
from tableside.table.core.state import Draft, Refusal
from tableside.table.core.steps import finish
from tableside.table.journal import evenings
from tableside.table.journal.notes import add_campaign_note
from tableside.table.journal.outline import opening_before
from tableside.table.journal.recaps import LONGEST_RECAP, recap_handout
from tableside.table.line.arguments import read_verb
from tableside.table.line.context import Context, Reading
from tableside.table.line.tokens import Line
from tableside.table.line.verbs import Values, Verb, free_text
from tableside.table.rolls.controls import Number
from tableside.table.stage.handouts import show_handout

_NUMBER = Number("number", _("Evening"), takes="bare", low=1, high=evenings.Evening.MOST)


def _read_name(context: Context, line: Line, at: int) -> Reading:
    def run(draft: Draft, values: Values) -> Message:
        if "number" in values:
            return evenings.name_evening(draft, values["number"], values["text"])
        return evenings.name_tonight(draft, values["text"], context.table.now())

    name = free_text(_("Name"), required=True, limit=evenings.LONGEST_NAME)
    return read_verb(Verb("", run, [_NUMBER, name]), context, line, at)


def _begin(draft: Draft, values: Values) -> Message:
    begun = evenings.begin_evening(draft)
    if "text" in values:
        evenings.name_evening(draft, len(evenings.evenings(draft)), values["text"])
    return begun


def _read_split(context: Context, line: Line, at: int) -> Reading:
    def run(draft: Draft, values: Values) -> Message:
        opening = finish(opening_before(context.table.ledger, None))
        if opening is None or int(opening.id) < evenings.evenings(draft)[-1].start:
            raise Refusal(_("No scene has begun in this evening. Type “new evening” to split it here."))
        return evenings.split_evening(draft, int(opening.id))

    return read_verb(Verb("", run), context, line, at)


def _join(draft: Draft, values: Values) -> Message:
    return evenings.join_evening(draft, values.get("number", len(evenings.evenings(draft))))


def _read_recap(context: Context, line: Line, at: int) -> Reading:
    """Reads the GM's own recap, or else takes ours. A window has a command that lets ours be edited first."""

    def run(draft: Draft, values: Values) -> Message:
        text = context.recap(context.table) if context.recap and "text" not in values else values["text"]
        return show_handout(draft, recap_handout(text))

    own = free_text(_("Text"), required=context.recap is None, limit=LONGEST_RECAP)
    return read_verb(Verb("", run, [own]), context, line, at)


_BEGIN = Verb("", _begin, [free_text(_("Name"), limit=evenings.LONGEST_NAME)])
_NOTE = Verb(
    "",
    lambda draft, values: add_campaign_note(draft, values["text"]),
    [free_text(_("Note"), required=True, limit=5_000)],
)

READERS = (
    (NC_("typed", "evening"), _read_name),
    (NC_("typed", "new evening"), partial(read_verb, _BEGIN)),
    (NC_("typed", "split evening"), _read_split),
    (NC_("typed", "join evening"), partial(read_verb, Verb("", _join, [_NUMBER]))),
    (NC_("typed", "journal"), partial(read_verb, _NOTE)),
    (NC_("typed", "previously"), _read_recap),
)
