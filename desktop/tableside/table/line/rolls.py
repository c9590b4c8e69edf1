"""Reads a line as a roll: finds its kind, its choices and its real dice."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

from tableside.i18n import _
from tableside.table.core.combatants import DueRoll, party
from tableside.table.core.log import PLAYERS_SEE, Visibility
from tableside.table.core.messages import Message
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.line import reactions
from tableside.table.line.attack_rolls import AttackReader, attack_readers
from tableside.table.line.context import Context, Reading, Sketch, secrecy_note
from tableside.table.line.real_dice import typed_for
from tableside.table.line.roll_words import RollReader, RollWords
from tableside.table.line.scanning import taking
from tableside.table.line.tokens import Line, Token, words_in
from tableside.table.line.vocabulary import Term, Unclear
from tableside.table.people.chains import Chain, open_chain
from tableside.table.rolls import saved_checks
from tableside.table.rolls.competitions import Competition
from tableside.table.rolls.forms import forms_of
from tableside.table.rolls.harm.damage import DAMAGE, HEALING, Harm, misses_the_wound
from tableside.table.rolls.harm.due_rolls import DueKind
from tableside.table.rolls.kind import RollKind, kind_of
from tableside.table.rolls.owed import owed_rolls
from tableside.table.rolls.rolling import make_roll, set_up, throws_for
from tableside.table.rolls.saved_checks import SavedCheck
from tableside.table.rolls.telling import narrowed, usual_visibility
from tableside.table.rolls.values import Answer, Choices


@dataclass(frozen=True)
class Fit:
    """A line's words, read as one kind of roll."""

    reader: RollReader
    words: RollWords
    saved: SavedCheck | None = None
    waited: bool = False
    """The roll was set up before the line, so a name only says whose dice are typed."""
    goes_on: bool = False
    """The words finish what is set up in the form."""


def _people(context: Context, kind: RollKind[Any], words: RollWords) -> list[str]:
    if words.camps[0].people or words.camps[0].several or kind.gm_rolls:
        return words.people
    selected = [who for who in context.selected if who not in words.people]
    return [*(selected if kind.shape == "group" else selected[-1:]), *words.people]


def _in_chain_on_show(context: Context, kind: RollKind[Any], named: Sequence[str]) -> Choices | None:
    """Returns the roll of this kind that waits in the chain on show, for those named if any are."""
    if not context.chain:
        return None
    waiting = forms_of(context.state.game)[kind.id].waiting_in(context.state, context.chain)
    return next((one for one in waiting if set(named) <= {*kind.named(one), *one.people}), None)


def _fresh(context: Context, kind: RollKind[Any], words: RollWords) -> Choices:
    if step := _in_chain_on_show(context, kind, words.people):
        return step
    state, people = context.state, _people(context, kind, words)
    if kind.shape == "rivals" and len(people) == 1:
        # A target stands for the rival, where a game has bare obstacles.
        targets = taking(kind.controls(state, kind.proposed(state, people)), "target")
        people += [""] * any(one.key in words.values for one in targets)
    # What someone did last time stands in only where the line says nothing about how they do it.
    habit = None if any(camp.values for camp in words.camps) else kind.habit(state, people)
    start: Choices = habit.but(description="", prepared_as=None) if habit else kind.proposed(state, people)
    return start


def _saved(context: Context, saved: SavedCheck, words: RollWords) -> Choices:
    kind = kind_of(context.state, saved.form)
    people = _people(context, kind, words)
    if kind.shape == "group" and kind.usual and not (words.people or people[1:]):
        # It is the usual check made by several, so it was saved for the party.
        people = [one.id for one in party(context.state)]
    return saved_checks.choices_of(context.state, saved, people)


def _readers(
    context: Context, tokens: Sequence[Token], at: int
) -> Iterator[tuple[RollReader, SavedCheck | None]]:
    state, kinds = context.state, {kind.id: kind for kind in context.state.game.rolls}
    for kind in kinds.values():
        yield RollReader(state, kind, partial(_fresh, context, kind)), None
    for saved in state.all(SavedCheck):
        if saved.form in kinds and (words := words_in(saved.name)):
            own = [Term(words, None, saved.name, quotable=True)]
            yield RollReader(state, kinds[saved.form], partial(_saved, context, saved), own), saved
    yield from ((reader, None) for reader in attack_readers(context, tokens, at))


def _is_meant(fit: Fit) -> bool:
    kind, words = fit.reader.kind, fit.words
    if words.asked_for or fit.saved or isinstance(fit.reader, AttackReader):
        return words.asked_for
    # Several names with no `vs` between them do something together, and not against each other.
    if kind.shape == "rivals" and words.people[1:] and not words.against:
        return False
    if kind.shape == "rivals" and words.camps[0].people[1:] and not isinstance(kind, Competition):
        return False
    controls = kind.controls(fit.reader.state, fit.reader.start(words))
    has_its_dice = all(one.key in words.values for one in taking(controls, "bare"))
    return (kind.usual and has_its_dice) or (kind.reacts and words.role == "reacts")


def best_fit(context: Context, tokens: Sequence[Token], at: int = 0) -> Fit:
    """Returns the kind of roll that the words fit best. Raises Unclear if they fit none."""
    fits: list[Fit] = []
    errors: list[Unclear] = []
    for reader, saved in _readers(context, tokens, at):
        if not reader.may_be_meant(tokens[at:]):
            continue
        try:
            fit = Fit(reader, reader.read(tokens, at), saved)
        except Unclear as error:
            errors.append(error)
            continue
        fits += [fit] * _is_meant(fit)
    if not fits:
        raise max(
            errors,
            key=lambda one: (one.at, one.ambiguous, bool(one.candidates)),
            default=Unclear(_("Say what is rolled."), at),
        )

    def rank(fit: Fit) -> tuple[int, bool, bool, bool, int]:
        exact = fit.words.asked_for and not fit.words.guesses
        named = fit.reader.closeness(tokens[at:]) if isinstance(fit.reader, AttackReader) else 0
        # Part of an attack's name never takes a word from the sheet or from a kind of roll.
        exact = exact and named >= 0
        # A skill called Healing is rolled, unless the line begins with that word.
        is_harm = fit.reader.kind.topic == "resistance" and not (
            fit.saved or isinstance(fit.reader, AttackReader)
        )
        yields = is_harm and not (fit.words.role or fit.reader.may_be_meant(tokens[at : at + 1]))
        return (
            fit.words.guesses,
            yields,
            not exact,
            fit.reader.kind.reacts != (fit.words.role == "reacts"),
            -named,
        )

    best = min(fits, key=rank)
    if best.words.guesses and (doubt := next((one for one in errors if one.ambiguous), None)):
        raise doubt
    return best


def with_amount(fit: Fit, choices: Choices) -> tuple[Choices, list[Token]]:
    """Returns the choices and the real dice. Where a roll has an amount, one bare number is that."""
    words, state = fit.words, fit.reader.state
    amounts = [
        one for one in taking(fit.reader.kind.controls(state, choices), "bare") if one.key not in words.values
    ]
    if amounts and fit.reader.kind.topic == "resistance" and [one.form for one in words.dice] == ["number"]:
        return choices.but(**{amounts[0].key: words.dice[0].text}), []
    return choices, words.dice


def _linked(state: State, fit: Fit, choices: Choices, reactor: str, chain: str) -> Choices:
    kind, words = fit.reader.kind, fit.words
    own = "" if reactor in kind.rollers(choices) else reactor
    if words.role == "acts":
        link = Answer(who=own, action_of=reactions.latest_link(state, reactor, chain).id)
        return cast(Choices, kind.acting(state, choices.but(link=link)))
    linked: Choices = kind.answering(state, choices.but(link=reactions.place_of(state, words.link, chain)))
    return linked.but(link=reactions.with_words(state, linked.link or Answer(), words.link).but(who=own))


def choices_in(context: Context, state: State, fit: Fit, text: str | None) -> tuple[Choices, list[Token]]:
    """Returns the choices and the real dice of a line, in a state where any chain that it needs is open."""
    words, choices = fit.words, fit.reader.start(fit.words)
    if words.role:
        if not (reactor := words.reactor or next(iter(context.selected[-1:]), "")):
            raise Refusal(_("Say who rolls."))
        choices = _linked(state, fit, choices, reactor, context.chain)
    choices, dice = with_amount(fit, fit.reader.choices(words, choices))
    seen = cast("Visibility | None", words.visibility) or choices.visibility
    if context.secrecy and not (words.visibility or fit.reader.kind.has_own_secrecy):
        seen = narrowed(context.secrecy, seen or "public")
    if context.harm_is_secret and isinstance(choices, Harm) and not (fit.goes_on or "secret" in words.values):
        choices = choices.but(secret=True)
    return choices.but(description=choices.description if text is None else text, visibility=seen), dice


def _waiting(context: Context, tokens: Sequence[Token], fit: Fit | None) -> Fit:
    """Returns the words as they fit the roll that waits for dice, which is one of those named if any are."""
    named = fit.words.people if fit else []
    # A roll that has come due since the latest chain opened is the one that both screens ask for.
    opened = max((int(one.id) for one in context.state.all(Chain)), default=0)
    owed = any(int(due.id) > opened for who in named for due in context.state.of(DueRoll, who))
    for kind in sorted(context.state.game.rolls, key=lambda one: not (owed and isinstance(one, DueKind))):
        choices = _in_chain_on_show(context, kind, named) or kind.waiting(
            context.state, named or context.selected
        )
        if choices and fit and kind is fit.reader.kind and kind.shape == "rivals" and len(named) == 1:
            # Whoever is named rolls against the rival that they have, even out of turn.
            return fit
        if choices and set(named) <= {*kind.named(choices), *kind.rollers(choices)}:
            break
    else:
        raise Refusal(_("Say what is rolled.") if named else _("No roll is waiting."))
    reader = RollReader(context.state, kind, lambda words: choices)
    return Fit(reader, reader.read(tokens), waited=True)


def _with_rivals(state: State, choices: Choices, words: RollWords) -> Choices:
    """Returns the form's choices with those named after `vs`, unless the line sets up a whole new roll."""
    first = tuple(words.camps[0].people)
    if not (words.against and choices.people) or (first and first != tuple(choices.people)):
        return choices
    people = list(dict.fromkeys([choices.people[0], *words.people]))
    finished: Choices = forms_of(state.game)[choices.kind].for_people(state, choices, people)
    return finished


def _going_on(context: Context, tokens: Sequence[Token]) -> Fit | None:
    """Returns the words as they fit the form, unless they name another person or kind of roll.

    A line that says who rolls and how replaces a roll that was undone, and takes only its secrecy.
    """
    if (choices := context.set_up) is None:
        return None
    reader = RollReader(
        context.state, kind_of(context.state, choices.kind), partial(_with_rivals, context.state, choices)
    )
    try:
        words = reader.read(tokens)
    except Unclear:
        return None
    if context.was_undone and words.camps[0].people and words.says_something:
        return None
    named, people = words.people, list(reader.start(words).people)
    same = named == (people[1:] if words.against and not words.camps[0].people else people[: len(named)])
    return Fit(reader, words, goes_on=True) if same and not words.role else None


def _on_waiting_harm(context: Context, tokens: Sequence[Token]) -> Fit | None:
    """Returns the words as they fit damage that waits after a hit, if they set one of its choices."""
    for choices in owed_rolls(context.state, DAMAGE.id):
        fit = _going_on(replace(context, set_up=choices, was_undone=False), tokens)
        if fit and not fit.words.guesses and fit.words.says_something:
            return fit
    return None


def _fit(context: Context, tokens: Sequence[Token]) -> Fit | None:
    going_on = _going_on(context, tokens)
    if going_on and not going_on.words.guesses:
        return going_on
    try:
        fit = best_fit(context, tokens) if tokens else None
    except Unclear:
        if (found := going_on or _on_waiting_harm(context, tokens)) is None:
            raise
        return found
    if fit and fit.reader.kind.id == DAMAGE.id and not (fit.words.dice or "amount" in fit.words.values):
        fit = _on_waiting_harm(context, tokens) or fit
    is_other = going_on and fit and fit.words.asked_for and not going_on.words.asked_for
    return fit if is_other else going_on or fit


def _open_chain(context: Context, draft: Draft, words: RollWords) -> str:
    """Opens a chain on the latest result if the words react to that, and returns that entry's id."""
    if words.role != "reacts" or draft.find(Chain, context.chain):
        return ""
    if entry := reactions.entry_to_answer(draft, context.result(), words.link.get("answers", "")):
        open_chain(draft, entry)
        return entry.id
    return ""


def sketch_roll(context: Context, line: Line) -> Sketch | None:
    """Returns the roll that a line has begun, though it cannot be made yet."""
    if (fit := _fit(context, line.tokens)) is None:
        return None
    state = Draft(context.state, context.table.ledger)
    root = _open_chain(context, state, fit.words)
    return Sketch(choices_in(context, state, fit, line.text)[0], {}, state, root)


def _most_open(state: State, choices: Choices | None) -> Visibility | None:
    if choices:
        with suppress(Refusal):
            kind, roll = set_up(state, choices)
            return kind.most_open(state, roll)
    return None


def read_roll(context: Context, line: Line) -> Reading:
    fit = _fit(context, line.tokens)
    if fit is None or not (fit.words.says_something or fit.goes_on):
        try:
            fit = _waiting(context, line.tokens, fit)
        except Refusal:
            # With no roll waiting, `secret` alone is about the usual one of whoever is selected.
            if fit is None or fit.words.people or not fit.words.visibility:
                raise
    state, words = Draft(context.state, context.table.ledger), fit.words
    root = _open_chain(context, state, words)
    choices, dice = choices_in(context, state, fit, line.text)
    kind, roll = set_up(state, choices)
    clicked = (
        fit.goes_on
        and choices.visibility in kind.allowed(state, roll)
        and kind.most_open(state, roll) == _most_open(state, context.set_up)
    )
    if choices.visibility and not words.visibility and not clicked:
        # One that was saved, or clicked before the line added a secret, never gives that secret away.
        # One that is left from an undone roll never shows more than the line would by itself.
        is_left = context.was_undone and not fit.goes_on
        most = usual_visibility(state, kind, roll) if is_left else kind.most_open(state, roll)
        choices = choices.but(visibility=narrowed(choices.visibility, most))
    elif words.visibility and words.visibility not in kind.allowed(state, roll):
        allowed = ", ".join(_(PLAYERS_SEE[one]) for one in kind.allowed(state, roll))
        reason = kind.why_secret or _("This roll has a secret, so “Players see” can only be: {ways}.")
        raise Refusal(reason.format(ways=allowed))
    roll = roll.but(choices=roll.choices.but(visibility=choices.visibility))
    typed = typed_for(kind, roll, dice, words.people if fit.waited else ())

    def action(draft: Draft) -> Message:
        _open_chain(context, draft, words)
        return make_roll(draft, choices, throws_for(context.state, kind, roll, typed, context.table.rng))

    anyhow = kind.forecast(state, roll, 0).also_public
    shown = _("Although the roll is secret, the players will see: {line}.").format(line=anyhow)
    warning = shown if anyhow and words.visibility == "gm_only" else ""
    if isinstance(choices, Harm) and kind.id == HEALING.id and "track" not in words.values:
        warning = misses_the_wound(state, choices)
    sketch = Sketch(choices, typed, state, root)
    seen = choices.visibility or usual_visibility(state, kind, roll)
    # Damage to several is called secret only if nobody's share of it is seen.
    is_noted = kind.topic == "roll" or all(
        kind.most_open(state, one) == "gm_only" for one in kind.parts(roll)
    )
    return Reading(
        action,
        roll=roll,
        sketch=sketch,
        warning=warning,
        secrecy=secrecy_note(seen) if is_noted else "",
        note=_("saved as “{name}”").format(name=fit.saved.name) if fit.saved else "",
        guesses=words.guesses,
    )
