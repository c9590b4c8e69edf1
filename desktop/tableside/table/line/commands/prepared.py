"""The commands for what the GM has prepared: encounters, handouts, checks, tables and the library."""

from collections.abc import Callable, Sequence

from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Message, say
from tableside.table.core.records import Record
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.line.arguments import read_verb
from tableside.table.line.commands import attaching, random_tables
from tableside.table.line.context import Context, Reading
from tableside.table.line.scanning import Scanner
from tableside.table.line.tokens import Line
from tableside.table.line.verbs import WHO, Values, Verb, free_text
from tableside.table.line.vocabulary import Term, Unclear, name, unknown
from tableside.table.preparation import encounters, library
from tableside.table.preparation.encounters import Encounter
from tableside.table.preparation.library import Character
from tableside.table.preparation.random_tables.kept import RandomTable, delete_table
from tableside.table.rolls import saved_checks
from tableside.table.rolls.controls import Control, Option, Pick, Typed
from tableside.table.rolls.saved_checks import SavedCheck
from tableside.table.stage import handouts
from tableside.table.stage.handouts import Handout


def playable_terms(state: State) -> list[Term]:
    """Returns the names of the encounters and the handouts."""
    named = (
        *((one, one.name) for one in state.all(Encounter)),
        *((one, say(one.label)) for one in state.all(Handout)),
    )
    return [term for one, label in named for term in name(label, one, weight=-3)]


def read_playing(context: Context, line: Line, at: int) -> Reading:
    """Reads the name of an encounter to start, or of a handout to show."""
    scanner, terms = Scanner(context.state, line.tokens, at), playable_terms(context.state)
    found = scanner.need(terms, _("an encounter or a handout"))
    if scanner.token:
        raise unknown([], line.tokens, scanner.at)
    if line.text:
        raise Unclear(_("This command takes no text after a colon."), scanner.at)
    if isinstance(found, Handout):
        return Reading(lambda draft: handouts.show_handout(draft, found))
    return Reading(lambda draft: encounters.start_encounter(draft, found.id))


def read_showing_again(context: Context, line: Line, at: int) -> Reading:
    """Reads the name or some words of a handout that was shown, or how far back it is, or nothing."""
    shown = handouts.shown_before(context.state, context.table.ledger)
    scanner = Scanner(context.state, line.tokens, at)
    if not shown:
        raise Refusal(_("No handout has been shown yet."))
    if (token := scanner.token) is None:
        found = shown[0]
    elif token.form == "number":
        if not 0 < int(scanner.next_token("").text) <= len(shown):
            raise Refusal(_("Type a number from 1 to {sides}.").format(sides=len(shown)))
        found = shown[int(token.text) - 1]
    else:
        # Of those with the same name, the latest is meant.
        labelled = {say(one.label): one for one in reversed(shown)}
        terms = [term for label, one in labelled.items() for term in name(label, one)]
        for label, one in labelled.items():
            terms += [term.but(label=label, weight=-1) for term in name(one.text or label, one)]
        found = scanner.need(terms, "")
    if scanner.token:
        raise unknown([], line.tokens, scanner.at)
    if line.text:
        raise Unclear(_("This command takes no text after a colon."), scanner.at)
    return Reading(lambda draft: handouts.show_handout(draft, found))


def read_keeping(context: Context, line: Line, at: int) -> Reading:
    keep = Verb("", lambda draft, values: library.keep_combatant(draft, values["who"], context.stock), [WHO])
    return read_verb(keep, context, line, at)


def _kept(state: State, people: Sequence[Combatant]) -> Sequence[Control]:
    kept: list[SavedCheck | Encounter | Character | RandomTable] = [
        *state.all(SavedCheck),
        *state.all(Encounter),
        *state.all(Character),
        *state.all(RandomTable),
    ]
    named: list[tuple[Record, str]] = [
        *((one, one.name) for one in kept),
        *((one, say(one.label)) for one in state.all(Handout)),
    ]
    return [
        Pick(
            "record",
            _("Name"),
            options=[Option(one, label, on_sheet=True) for one, label in named],
            required=True,
        )
    ]


def _delete(draft: Draft, values: Values) -> Message:
    actions: dict[type, Callable[[Draft, str], Message]] = {
        SavedCheck: saved_checks.delete_check,
        Encounter: encounters.delete_encounter,
        Character: encounters.delete_character,
        Handout: handouts.delete_handout,
        RandomTable: delete_table,
    }
    return actions[type(values["record"])](draft, values["record"].id)


def _renamed(state: State, people: Sequence[Combatant]) -> Sequence[Control]:
    options = [Option(one.id, one.name, on_sheet=True) for one in state.all(SavedCheck)]
    return [Pick("id", _("Saved check"), options=options, required=True), free_text(_("Name"), required=True)]


READERS = (
    (NC_("typed", "show again"), read_showing_again),
    (NC_("typed", "attach"), attaching.read_attach),
    (NC_("typed", "detach"), attaching.read_detach),
    (NC_("typed", "roll on, roll"), random_tables.read_roll_on),
    (NC_("typed", "keep table"), random_tables.read_keep_table),
)
VERBS = (
    Verb(NC_("typed", "delete"), _delete, _kept),
    Verb(
        NC_("typed", "rename check"),
        lambda draft, values: saved_checks.rename_check(draft, values["id"], values["text"]),
        _renamed,
    ),
    Verb(
        NC_("typed", "keep handout"),
        lambda draft, values: handouts.keep_handout(
            draft, Handout(name=values.get("name", ""), text=values["text"])
        ),
        [
            Typed("name", _("Name"), takes="bare", limit=handouts.LONGEST_NAME),
            free_text(_("Text"), True, handouts.LONGEST_TEXT),
        ],
    ),
)
