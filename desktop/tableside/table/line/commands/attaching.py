"""The lines that attach a handout or a saved check to an encounter, and take it off again."""

from collections.abc import Sequence

from tableside.i18n import NC_, _
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal, State
from tableside.table.line.commands.new_names import is_word
from tableside.table.line.context import Context, Reading
from tableside.table.line.scanning import Scanner
from tableside.table.line.tokens import Line, Token, as_typed
from tableside.table.line.vocabulary import Unclear, name, unknown
from tableside.table.preparation import attachments
from tableside.table.preparation.attachments import Attachment, label_of
from tableside.table.preparation.encounters import Encounter
from tableside.table.rolls.saved_checks import SavedCheck
from tableside.table.stage.handouts import LONGEST_NAME, LONGEST_TEXT, Handout

_TO, _FROM = NC_("typed", "to, for"), NC_("typed", "from, off")


def _encounter_after(state: State, tokens: Sequence[Token], at: int) -> Encounter:
    scanner = Scanner(state, tokens, at)
    terms = [term for one in state.all(Encounter) for term in name(one.name, one)]
    found: Encounter = scanner.need(terms, _("an encounter"))
    if scanner.token:
        raise unknown([], tokens, scanner.at)
    return found


def _split(state: State, line: Line, at: int, word: str) -> tuple[Sequence[Token], Encounter]:
    """Returns the tokens before the encounter's name, and that encounter or else the one that runs.

    A name may have the dividing word in it too, as "Map to the crypt" does.
    """
    tokens, refusal = line.tokens, None
    for place in (place for place in range(at, len(tokens)) if is_word(tokens[place], word)):
        try:
            return tokens[:place], _encounter_after(state, tokens, place + 1)
        except Unclear as error:
            refusal = error
    running = attachments.running_encounter(state)
    # A mistyped encounter must not become part of a new handout's name.
    if running is None or (refusal and line.text):
        raise refusal or Scanner(state, tokens, len(tokens)).lacks(_("an encounter"))
    return tokens, running


def _one_of(state: State, among: Sequence[Attachment], tokens: Sequence[Token], at: int, line: Line) -> str:
    scanner = Scanner(state, tokens, at)
    terms = [term for one in among for term in name(say(label_of(one)), one.id)]
    id: str = scanner.need(terms, _("a handout or a saved check"))
    if scanner.token:
        raise unknown([], line.tokens, min(scanner.at + 1, len(tokens) - 1))
    return id


def read_attach(context: Context, line: Line, at: int) -> Reading:
    """Reads `attach letter to ambush`. With text after a colon, that is a new handout."""
    state = context.state
    tokens, encounter = _split(state, line, at, _TO)
    if line.text:
        handout = Handout(name=as_typed(tokens[at:]), text=line.text)
        for typed, limit in ((handout.name, LONGEST_NAME), (handout.text, LONGEST_TEXT)):
            if len(typed) > limit:
                raise Refusal(_("Keep this to {limit} characters.").format(limit=limit))
        return Reading(lambda draft: attachments.attach_new_handout(draft, encounter.id, handout))
    id = _one_of(state, [*state.all(Handout), *state.all(SavedCheck)], tokens, at, line)
    return Reading(lambda draft: attachments.attach(draft, encounter.id, id))


def read_detach(context: Context, line: Line, at: int) -> Reading:
    state = context.state
    if line.text:
        raise Unclear(_("This command takes no text after a colon."), len(line.tokens))
    tokens, encounter = _split(state, line, at, _FROM)
    id = _one_of(state, attachments.attached_to(state, encounter), tokens, at, line)
    return Reading(lambda draft: attachments.detach(draft, encounter.id, id))
