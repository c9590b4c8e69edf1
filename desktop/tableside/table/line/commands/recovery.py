"""The commands for rests, for counters that refill, and for taking temporary points away."""

from collections.abc import Sequence

from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Message, say
from tableside.table.core.state import Draft, State
from tableside.table.line.commands.new_names import is_word, no_text
from tableside.table.line.context import Context, Reading
from tableside.table.line.scanning import Scanner, people_terms
from tableside.table.line.slips import ENDS
from tableside.table.line.tokens import Line, Token, as_typed
from tableside.table.line.verbs import EVERYONE, Values, Verb, free_text
from tableside.table.people import refills
from tableside.table.people.sheets import counts
from tableside.table.rolls.controls import Control, Number, Option, Pick, Switch, sheet_options
from tableside.table.rolls.harm.temporary_points import remove_temporary
from tableside.table.stage.rests import rest
from tableside.table.time.durations import read_seconds

REST = NC_("typed", "rest")
_WHEN = (
    Option(refills.EACH_ROUND, _("Each round"), NC_("typed", "each round, every round")),
    Option(refills.AFTER_A_REST, _("After a rest"), NC_("typed", "after a rest, after rest")),
    Option(refills.NEVER, _("Never")),
)


def _begins_a_time(token: Token) -> bool:
    return is_word(token, ENDS["for"]) or token.typed[0] in "+0123456789"


def read_rest(context: Context, line: Line, at: int) -> Reading:
    """Reads "rest", "rest 8 h" or "rest orla fenn for 1 h secret"."""
    no_text(line)
    secret = any(is_word(one, ENDS[end]) for one in line.tokens[at:][-1:] for end in ("secret", "hidden"))
    tokens = line.tokens[: len(line.tokens) - secret]
    scanner, people = Scanner(context.state, tokens, at), list[str]()
    while scanner.token and not _begins_a_time(scanner.token):
        people += scanner.need(people_terms(context.state), "").ids
    time = [one for one in tokens[scanner.at :] if not is_word(one, ENDS["for"])]
    seconds = read_seconds(as_typed(time)) if scanner.token else 0
    return Reading(
        lambda draft: rest(draft, list(dict.fromkeys(people)), seconds, secret),
        remark=_("secret") * secret,
        guesses=scanner.guesses,
    )


def _refill_controls(state: State, people: Sequence[Combatant]) -> Sequence[Control]:
    names = sheet_options(name for one in people for name in counts(state, one))
    return [
        EVERYONE,
        Pick("counter", _("Counter"), options=names),
        Number("full", _("Refills to"), NC_("typed", "to"), takes="bare", low=1, high=refills.MOST),
        Pick("when", _("“each round”, “after a rest” or “never”"), options=_WHEN, required=True),
        free_text(_("Counter")),
    ]


def _refill(draft: Draft, values: Values) -> Message:
    counter = values.get("counter") or values.get("text", "")
    return refills.set_refill(draft, values["people"], counter, values["when"], values.get("full"))


def _removal_controls(state: State, people: Sequence[Combatant]) -> Sequence[Control]:
    return [
        EVERYONE,
        Pick("track", _("Resistance"), options=[Option(one.id, say(one.label)) for one in state.game.tracks]),
        Switch("secret", _("Secret"), NC_("typed", "secret, secretly"), hides=True),
    ]


def _remove_temporary(draft: Draft, values: Values) -> Message:
    return remove_temporary(draft, values["people"], values.get("track", ""), "secret" in values)


VERBS = (
    Verb(NC_("typed", "refill"), _refill, _refill_controls),
    Verb(
        NC_("typed", "remove temporary, remove temporary points, remove temp"),
        _remove_temporary,
        _removal_controls,
    ),
)
