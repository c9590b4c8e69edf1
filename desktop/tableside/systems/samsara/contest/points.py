"""The three things that Samsara points buy."""

from collections.abc import Sequence

from tableside.i18n import _
from tableside.systems.samsara import rules, sheet
from tableside.systems.samsara.contest import actors
from tableside.systems.samsara.contest.contests import begin, change, in_sphere, running, settle_choice
from tableside.systems.samsara.contest.counting import shift_checks
from tableside.systems.samsara.records import Actor, Checks, Contest
from tableside.systems.samsara.rules import Sphere
from tableside.table import for_games as table
from tableside.table.for_games import Draft, Entry, Message, Phrase, Text

SEIZES = Phrase("samsara.seizes", "{who} buys the first roll")
SHIFTS = Phrase("samsara.shifts", "{who} changes the sphere to {sphere}")
IGNORES = table.Plural("samsara.ignores", "{who} ignores {n} check", "{who} ignores {n} checks")
PAYS = table.Plural("samsara.pays", "{who} pays {n} Samsara point", "{who} pays {n} Samsara points")


def _afford(draft: Draft, side: Actor, cost: int) -> None:
    held = sheet.points(one) if (one := actors.actor(draft, side)) else 0
    if cost > held:
        wording = _("Samsara points: {name} has {held}, and that takes {cost}.")
        raise table.Refusal(wording.format(name=table.say(actors.person(draft, side)), held=held, cost=cost))


def _pay(draft: Draft, side: Actor, cost: int) -> Text:
    _afford(draft, side, cost)
    if not cost or (one := actors.actor(draft, side)) is None:
        return ""
    draft.put(one.but(sheet=one.sheet | {"points": sheet.points(one) - cost}))
    return PAYS(who=one.person, n=cost)


def _announce(draft: Draft, buyer: Actor, known: bool, title: Message, paid: Sequence[Text]) -> Entry:
    """Logs a purchase. Who paid what is for the GM, as a foe's points are part of its sheet."""
    public = known and not actors.is_hidden(draft, buyer)
    result = table.Result(title=title, remark=table.joined(paid))
    return table.log(draft, "resistance", result, "public" if public else "gm_only", subject=buyer.who)


@table.action
def bid(draft: Draft, contest: Contest, bids: Sequence[int]) -> Message:
    """Sells the first roll. `bids` holds each side's last bid, or 0."""
    if contest.last:
        raise table.Refusal(_("The first roll has been made."))
    if bids[0] == bids[1] or min(bids) < 0:
        raise table.Refusal(_("One bid must be higher than the other."))
    winner = list(bids).index(max(bids))
    for side, offered in zip(contest.sides, bids, strict=True):
        _afford(draft, side, offered)
    paid = [_pay(draft, side, cost) for side, cost in zip(contest.sides, rules.bid_costs(bids), strict=True)]
    buyer = begin(draft, contest.but(roller=winner)).sides[winner]
    return _announce(draft, buyer, True, SEIZES(who=actors.person(draft, buyer)), paid).result.title


@table.action
def change_sphere(draft: Draft, id: str, sphere: Sphere) -> Message:
    """Changes the sphere, for a point from whoever has the roll."""
    contest = running(draft, id)
    if sphere == contest.sphere:
        raise table.Refusal(_("The contest is in that sphere already."))
    buyer = contest.sides[contest.roller]
    paid = _pay(draft, buyer, 1)
    change(draft, in_sphere(contest, sphere))
    title = SHIFTS(who=actors.person(draft, buyer), sphere=sheet.SPHERES[sphere])
    _announce(draft, buyer, contest.told, title, [paid])
    return title


@table.action
def ignore_checks(draft: Draft, id: str, index: int, count: int = 1) -> Message:
    contest = settle_choice(draft, running(draft, id))
    buyer, checks = contest.sides[index], actors.checks_of(draft, contest.holder(index))
    if not 1 <= count <= checks.held:
        raise table.Refusal(_("There are not that many checks to ignore."))
    paid = _pay(draft, buyer, count)
    draft.put(checks.but(ignored=checks.ignored + count))
    title = IGNORES(who=actors.person(draft, buyer), n=count)
    entry = _announce(draft, buyer, checks.shown >= count, title, [paid])
    shift_checks(draft, buyer.who, -count, entry.id, entry.visibility == "public")
    return title


def follow_visibility(draft: Draft, entry: Entry) -> None:
    """Keeps the players' count in step with ignored checks that have been revealed or withheld."""
    title = entry.result.title
    if title.id == IGNORES.id and (checks := draft.find(Checks, entry.subject)):
        untold = {id: part for id, part in checks.untold.items() if id != entry.id}
        withheld = {entry.id: -int(str(title.args["n"]))} if entry.visibility == "gm_only" else {}
        draft.put(checks.but(untold=untold | withheld))
