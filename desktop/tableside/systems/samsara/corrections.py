"""Changing a roll after the die has fallen: Correct, the GM's ruling, and the duel's option."""

from random import Random

from msgspec import structs, to_builtins

from tableside.dice import parse, throw
from tableside.i18n import N_, Verbatim, _
from tableside.systems.samsara import actors, contests, exchanges, rules
from tableside.systems.samsara.records import Contest, Exchange
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Choice, Field, Number
from tableside.table.core.log import Entry
from tableside.table.core.messages import Message, Phrase, say
from tableside.table.core.plans import Procedure, Values
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.people.chains import follow_verdict
from tableside.table.rolls.corrections import (
    faces_field,
    moved_to,
    person_field,
    typed_faces,
)
from tableside.table.secrecy.publishing import logged, publish, retold, rewrite

RULED = Phrase("samsara.ruled", "Ruling on {title}")
WOULD_DIFFER = Phrase("samsara.flag_differs", "With the checks as corrected, this would be: {degree}")
ALREADY_OUT = Phrase("samsara.flag_out", "With the checks as corrected, someone was out before this roll")
IS_OVER = Phrase("samsara.flag_over", "The contest had ended: see to its severe checks by hand")


def can_be_changed(state: State, entry: Entry) -> bool:
    if entry.procedure != exchanges.ROLL:
        return False
    return all(not side.who or actors.actor(state, side) for side in exchanges.of_entry(entry).contest.sides)


def ruling_field(entry: Entry) -> Choice:
    exchange = exchanges.of_entry(entry)
    options = {"0": N_("As rolled")} if exchange.face else {}
    options |= {str(degree): say(name) for degree, name in exchanges.DEGREES.items()}
    return Choice("ruling", N_("Degree"), options=options, default=str(exchange.ruling))


def _fields(state: State, entry: Entry) -> list[Field]:
    if not can_be_changed(state, entry):
        return []
    exchange = exchanges.of_entry(entry)
    contest, die = exchange.contest, faces_field("face", N_("Die"), entry.result.rolls[0])
    if contest.simple:
        return [die, *person_field(state, entry)]
    names = {
        str(index): Verbatim(say(actors.person(state, side))) for index, side in enumerate(contest.sides)
    }
    return [
        die,
        Number("effect", N_("Effect"), low=1, high=rules.MOST_EFFECT, default=exchange.effect),
        Choice("roller", N_("Person"), options=names, default=str(contest.roller)),
    ]


def _pass_on(draft: Draft, entry: Entry, old: Exchange, new: Exchange) -> None:
    """Later rolls keep their dice and verdicts, and are flagged where those no longer follow."""
    more = dict.fromkeys(map(old.contest.holder, actors.BOTH), 0)
    more[old.contest.holder(old.to)] -= old.dealt
    more[new.contest.holder(new.to)] += new.dealt
    for later in contests.rolls_after(draft, set(more), entry.id):
        was = exchanges.of_entry(later)
        changes = [more.get(was.contest.holder(index), 0) for index in actors.BOTH]
        if not any(changes):
            continue
        pairs = zip(was.stances, changes, strict=True)
        now = was.but(
            stances=tuple(structs.replace(one, checks=max(0, one.checks + by)) for one, by in pairs)
        )
        if entry.visibility in contests.TELLING:
            now = now.but(shown=tuple(max(0, one + by) for one, by in zip(was.shown, changes, strict=True)))
        again, degree = exchanges.judged(draft, now), exchanges.outcome_of(draft, now).degree
        differs = (again.dealt, again.to) != (was.dealt, was.to)
        differs |= exchanges.DEGREES[degree] != later.result.rolls[0].verdict
        flag = WOULD_DIFFER(degree=exchanges.DEGREES[degree]) if differs else ""
        out = any(one.is_out for one in now.stances)
        draft.put(later.but(inputs=to_builtins(now), flag=ALREADY_OUT() if out else flag))


def _replaced(draft: Draft, entry: Entry, new: Exchange) -> Entry:
    """Applies the difference, and gives the entry as it should be."""
    old, new = exchanges.of_entry(entry), exchanges.judged(draft, new)
    if (old.dealt, old.to) != (new.dealt, new.to):
        if draft.find(Contest, old.contest.id):
            contests.deal(draft, old, entry, -1)
            contests.deal(draft, new, entry)
            new = contests.echoed(draft, new)
            _pass_on(draft, entry, old, new)
        else:
            entry = entry.but(flag=IS_OVER())
    result = exchanges.result_of(draft, new, entry.result.description)
    result = structs.replace(result, public_description=entry.result.public_description)
    return entry.but(result=result, inputs=to_builtins(new))


def _correct(draft: Draft, entry: Entry, values: Values) -> Entry:
    if not can_be_changed(draft, entry):
        raise Refusal(_("Someone in that contest has been removed."))
    new = exchanges.of_entry(entry)
    contest = new.contest.but(roller=int(values.get("roller", new.contest.roller)))
    new = new.but(contest=contest, effect=values.get("effect", new.effect))
    if "who" in values:
        if values["who"] == contest.sides[1 - contest.roller].who:
            raise Refusal(_("A contest takes two."))
        side = contest.sides[contest.roller].but(who=values["who"])
        contest = contest.with_side(contest.roller, side)
        own = actors.stance(draft, contest, contest.roller)
        new = new.but(
            contest=contest, stances=(new.stances[0], own) if contest.roller else (own, new.stances[1])
        )
    if roller := draft.find(Combatant, contest.sides[contest.roller].who):
        entry = moved_to(draft, entry, roller) if roller.id != entry.subject else entry
    if "face" in values:
        typed, bonus = typed_faces(values, "face"), exchanges.bonus_of(draft, new)
        new = exchanges.with_die(new, throw(parse(rules.DIE), typed, Random(), bonus=bonus, verdicts=True))
    return _replaced(draft, entry, new)


PROCEDURES = {
    exchanges.ROLL: Procedure(
        _fields, _correct, rejudges=True, inputs=Exchange, fits=lambda state, entry, exchange: True
    )
}


def _announce(draft: Draft, entry: Entry) -> None:
    """A change that the players may know is news, so it arrives like a result."""
    follow_verdict(draft, entry)
    (publish if entry.visibility in contests.TELLING else rewrite)(draft, retold(draft, entry))


@action
def rule(draft: Draft, id: str, degree: int) -> Message:
    """0 gives the die its word back."""
    entry = logged(draft, id)
    if not can_be_changed(draft, entry) or str(degree) not in ("0", *map(str, rules.DEGREES)):
        raise Refusal(_("Only a roll in a contest takes a ruling."))
    exchange = exchanges.of_entry(entry)
    if not degree and exchange.face is None:
        raise Refusal(_("No die was rolled."))
    _announce(draft, _replaced(draft, entry, exchange.but(ruling=degree)))
    return RULED(title=entry.result.title)


def sheddable(state: State, contest: Contest, last: Entry | None) -> int:
    """How many checks the latest roller may let the opponent shed instead."""
    if last is None or (exchange := exchanges.of_entry(last)).shed:
        return 0
    exchange = exchange.but(contest=exchange.contest.but(dueling=contest.dueling))
    holders = contest.holder(1 - exchange.contest.roller), contest.holder(exchange.contest.roller)
    # A point spent since, or a contest alongside, may have moved either count.
    still_held = all(actors.checks_of(state, holder).held >= exchange.dealt for holder in holders)
    return exchange.dealt if still_held and exchanges.can_shed(state, exchange) else 0


@action
def shed(draft: Draft, id: str) -> Message:
    contest = contests.running(draft, id)
    entry = draft.entry(contest.last) if contest.last else None
    if entry is None or not sheddable(draft, contest, entry):
        raise Refusal(_("That takes a duel, a failed roll, and an opponent with as many checks."))
    exchange = exchanges.of_entry(entry)
    entry = _replaced(draft, entry, exchange.but(shed=True, contest=exchange.contest.but(dueling=True)))
    _announce(draft, entry)
    return exchanges.effects(draft, exchanges.of_entry(entry))[0]
