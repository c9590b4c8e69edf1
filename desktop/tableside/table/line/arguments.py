"""Reads the rest of a line as the arguments of a declared command."""

from collections.abc import Sequence
from typing import Any

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.line.context import Context, Reading
from tableside.table.line.scanning import (
    AGAINST,
    Names,
    Scanner,
    Sets,
    control_terms,
    for_names,
    people_terms,
    taking,
)
from tableside.table.line.tokens import Line, as_typed
from tableside.table.line.verbs import EVERYONE, WHO, Values, Verb
from tableside.table.line.vocabulary import Unclear, keywords, unknown
from tableside.table.rolls.choosing import people_of
from tableside.table.rolls.controls import Control, People, Typed


def named_in(context: Context, line: Line, at: int) -> list[str]:
    """Returns everyone who seems to be named in the line."""
    scanner, ids = Scanner(context.state, line.tokens, at), list[str]()
    while scanner.token:
        try:
            names = scanner.take(people_terms(context.state))
        except Unclear:
            names = None
        scanner.at += names is None
        ids += names.ids if names else ()
    return ids


def _step(scanner: Scanner, controls: Sequence[Control], values: dict[str, Any], names: bool) -> None:
    bare = for_names(controls) if names else ()
    open_names = [one for one in bare if isinstance(one, People) or one.key not in values]
    terms = [*control_terms(controls), *(people_terms(scanner.state) if open_names else ())]
    terms += keywords(AGAINST, "vs") if open_names or taking(controls, "target") else ()
    meaning = scanner.take(terms)
    if isinstance(meaning, Names):
        scanner.set_names(open_names[0], meaning, values)
    elif isinstance(meaning, Sets):
        scanner.apply(meaning, values)
    elif (token := scanner.token) is None:
        raise scanner.lacks(_("a target or a rival"))
    elif token.form in ("number", "signed", "dice"):
        takers = taking(controls, "modifier") if token.form == "signed" and not meaning else []
        takers += [one for one in taking(controls, "target" if meaning else "bare") if one.key not in values]
        takers = [one for one in takers if token.form != "dice" or isinstance(one, Typed)]
        if not takers:
            raise unknown(terms, scanner.tokens, scanner.at)
        scanner.set_number(takers[0], scanner.next_token(""), values)
    elif not meaning:
        new = [
            one
            for one in taking(controls, "bare")
            if isinstance(one, Typed) and not one.dice and one.key not in values
        ]
        if not (new or terms) and (free := taking(controls, "free")):
            raise _lacking(scanner, free[0])
        if not new:
            raise unknown(terms, scanner.tokens, scanner.at)
        scanner.set_text(new[0], scanner.new_name(""), values)


def _lacking(scanner: Scanner, missing: Control) -> Unclear:
    """Returns the refusal of a line without something that it needs, with how to type that."""
    someone = next((one for one in scanner.state.all(Combatant) if one.hero), None)
    if someone and missing in for_names([missing]):
        example = f"{as_typed(scanner.tokens)} {someone.label}"
        return Unclear(_("The line needs a name, as in “{example}”.").format(example=example), scanner.at)
    if taking([missing], "free"):
        reason = _("The line needs more: {what}. Type that after a colon.")
        return Unclear(reason.format(what=missing.label), scanner.at)
    return scanner.lacks(missing.label)


def read_verb(verb: Verb, context: Context, line: Line, at: int, subject: Sequence[str] = ()) -> Reading:
    """Reads what follows a command. After a `subject`, who was named before it, no bare name may follow."""
    state, controls, values = context.state, verb.controls, dict[str, Any]()
    if callable(controls):
        controls = controls(
            state, people_of(state, subject or named_in(context, line, at) or context.selected)
        )
    scanner = Scanner(state, line.tokens, at)
    if subject:
        if not (takers := for_names(controls)):
            raise unknown([], line.tokens, at - 1)
        scanner.set_names(takers[0], Names(tuple(subject)), values)
    while scanner.token:
        _step(scanner, controls, values, names=not subject)
    if line.text:
        free = [one for one in taking(controls, "free") if isinstance(one, Typed)]
        if not free:
            raise Unclear(_("This command takes no text after a colon."), scanner.at)
        scanner.set_text(free[0], line.text, values)
    if context.selected:
        usual = ((WHO, context.selected[-1]), (EVERYONE, tuple(context.selected)))
        values = {one.key: value for one, value in usual if one in controls} | values
    if missing := next((one for one in controls if one.required and values.get(one.key) in (None, ())), None):
        raise _lacking(scanner, missing)
    given = Values(values, state, context.table.rng, context.chain)
    return Reading(
        lambda draft: verb.run(draft, given), warning=verb.warning(state, given), guesses=scanner.guesses
    )
