"""Keeping count of the checks, and keeping every count that the players see in step with that."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from tableside.systems.samsara.contest import actors, exchanges
from tableside.systems.samsara.contest.actors import BOTH
from tableside.systems.samsara.contest.exchanges import fact, with_facts
from tableside.systems.samsara.meters import CHECKS, count_meter
from tableside.systems.samsara.records import Contest, Exchange
from tableside.table import for_games as table
from tableside.table.for_games import Draft, Entry, Phrase, Roll, Text

WOULD_DIFFER = Phrase("samsara.flag_differs", "With the checks as corrected, this would be: {degree}")
ALREADY_OUT = Phrase("samsara.flag_out", "With the checks as corrected, someone was out before this roll")


def shift_checks(draft: Draft, holder: str, by: int, cause: str, told: bool) -> None:
    """Changes someone's checks. `cause` is the log entry whose Reveal would tell the players."""
    checks = actors.checks_of(draft, holder)
    untold = checks.untold | {cause: 0 if told else by}
    draft.put(checks.but(held=checks.held + by, untold={id: part for id, part in untold.items() if part}))


def rolls_after(draft: Draft, holders: Iterable[str], after: str) -> Iterator[tuple[Entry, Roll[Exchange]]]:
    """Yields the rolls of full contests that these or their opponents have made, the oldest first."""
    subjects = {who for holder in holders for one in actors.contests_of(draft, holder) for who in one.actors}
    entries = {one.id: one for who in subjects for one in draft.entries_about(who, after)}
    for id in sorted(entries, key=int):
        if (roll := table.correctable_roll(draft, entries[id])) and roll.choices.kind == "contest":
            yield entries[id], roll


def told_rolls(draft: Draft, contest: Contest) -> list[tuple[Entry, Roll[Exchange]]]:
    """Returns the rolls of a contest whose verdict the players have."""
    rolls = rolls_after(draft, [contest.holder(0)], contest.id)
    return [
        (one, roll)
        for one, roll in rolls
        if one.visibility in table.TOLD and not one.result.undecided and roll.choices.contest == contest.id
    ]


def _is_felt(roll: Roll[Exchange]) -> bool:
    """Returns whether a hidden actor has rolled checks onto a hero, or off them, which is no secret."""
    other = 1 - roll.choices.roller
    one = roll.person(other)
    return roll.person(1 - other).hidden and one.hero and not one.hidden and bool(fact(roll, "dealt", other))


def _echoed(draft: Draft, roll: Roll[Exchange]) -> Roll[Exchange]:
    """Writes, rewrites or withdraws the card that gives a hero checks with no source."""
    id, index = roll.basis.word("echo"), 1 - roll.choices.roller
    earlier = draft.entry(id) if id else None
    who, checks = roll.choices.holder(index), fact(roll, "dealt", index)
    if _is_felt(roll):
        title, *notes = exchanges.effects(roll, index, checks)
        count, limit = max(0, fact(roll, "shown", index) + checks), actors.checks_of(draft, who).shown_limit
        meters = count_meter(draft, True, CHECKS(), count, limit)
        result = table.Result(
            title=title, tone="good" if checks < 0 else "bad", notes=tuple(notes), meters=meters, part="harm"
        )
        if earlier:
            table.rewrite(draft, earlier.but(result=result, subject=who))
        else:
            id = table.log(draft, "resistance", result, "public", subject=who).id
    elif earlier:
        table.rewrite(draft, earlier.but(visibility="gm_only"))
        id = ""
    return roll.with_word("echo", id)


def with_dealt(draft: Draft, roll: Roll[Exchange]) -> Roll[Exchange]:
    """Returns a roll with the checks that it deals, and tells a hero if their source is hidden."""
    for index, checks in enumerate(exchanges.due(roll)):
        roll = with_facts(roll, index, dealt=checks)
    return _echoed(draft, roll) if draft.find(Contest, roll.choices.contest) else roll


def recount(draft: Draft, entry: Entry, roll: Roll[Exchange]) -> None:
    """Rewrites the counts on a roll's card. Its dice and its verdict stay."""
    result = structs.replace(entry.result, **exchanges.counts_told(draft, roll, exchanges.dealt(roll)))
    result = structs.replace(result, notes=(*result.notes, roll.note)) if roll.note else result
    table.rewrite(draft, table.holding(entry, _echoed(draft, roll)).but(result=result))


def _flag(entry: Entry, roll: Roll[Exchange]) -> Text:
    if any(exchanges.stance(roll, index).is_out for index in BOTH):
        return ALREADY_OUT()
    degree = outcome.name if (outcome := exchanges.score_of(roll).outcome) else ""
    differs = exchanges.due(roll) != exchanges.dealt(roll) or degree != entry.result.rolls[0].verdict
    return WOULD_DIFFER(degree=degree) if differs else ""


def _pass_on(draft: Draft, after: str, held: dict[str, int], shown: dict[str, int]) -> None:
    """Carries these differences through the later rolls, and leaves in them what remains at the end.

    Those rolls keep their dice and verdicts, and are flagged where the verdict no longer follows.
    """
    for entry, was in rolls_after(draft, held, after):
        roll, holders = was, [was.choices.holder(index) for index in BOTH]
        judged, seen = (any(map(more.get, holders)) for more in (held, shown))
        for index, holder in enumerate(holders):
            if holder in held:
                checks, told, dealt = (fact(was, name, index) for name in ("checks", "shown", "dealt"))
                checks_now, told_now = max(0, checks + held[holder]), max(0, told + shown[holder])
                # Nobody sheds more checks than they hold.
                unshed = max(0, -dealt - checks_now)
                _count_shed(draft, holder, -unshed)
                held[holder], shown[holder] = checks_now - checks + unshed, told_now - told + unshed
                roll = with_facts(roll, index, checks=checks_now, shown=told_now, dealt=dealt + unshed)
        entry = entry.but(flag=_flag(entry, roll)) if judged else entry
        if seen:
            recount(draft, entry, roll)
        elif judged:
            draft.put(table.holding(entry, roll))


def _count_shed(draft: Draft, holder: str, more: int) -> None:
    checks = actors.checks_of(draft, holder)
    draft.put(checks.but(shed=max(0, checks.shed + more)))


def deal(draft: Draft, entry: Entry, roll: Roll[Exchange], before: Roll[Exchange] | None) -> None:
    """Gives out a roll's checks, in place of those that it gave `before` it was changed or revealed."""
    new, old = (
        {one.choices.holder(index): fact(one, "dealt", index) for index in BOTH} if one else {}
        for one in (roll, before)
    )
    told = (entry.visibility in table.TOLD or _is_felt(roll)) and not exchanges.is_choosing(roll)
    held, shown = {}, {}
    for holder in new | old:
        now, then = new.get(holder, 0), old.get(holder, 0)
        was_told = entry.id not in actors.checks_of(draft, holder).untold
        held[holder], shown[holder] = now - then, now * told - then * was_told
        _count_shed(draft, holder, min(then, 0) - min(now, 0))
    if before:
        _pass_on(draft, entry.id, held, shown)
    for holder, by in held.items():
        checks = actors.checks_of(draft, holder)
        untold = checks.untold | {entry.id: 0 if told else new.get(holder, 0)}
        draft.put(checks.but(held=max(0, checks.held + by), untold={id: n for id, n in untold.items() if n}))
        if not actors.contests_of(draft, holder):
            draft.remove(checks)
