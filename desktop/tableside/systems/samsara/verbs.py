"""This game's own commands for the line. With no name, each goes to the contest that is being played."""

from collections.abc import Sequence
from functools import partial

from tableside.i18n import N_, NC_, _
from tableside.systems.samsara import controls
from tableside.systems.samsara.contest import actors, aftermath, contests, points
from tableside.systems.samsara.controls import SPHERE_WORDS
from tableside.systems.samsara.records import Contest, terms_of
from tableside.systems.samsara.sheet import SPHERES
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Message, State

_RIVAL = table.Person("rival", _("Against whom"))
_OF = [table.Person("actor", _("Who")), _RIVAL]
_BY = [table.Person("actor", _("Who"), required=True), _RIVAL]
_COUNT = table.Number("count", _("How many"), low=0, takes="bare")
_SEVERE = [
    *(table.People(id, table.say(name), SPHERE_WORDS[id]) for id, name in SPHERES.items()),
    table.People("spared", _("Spared"), NC_("typed", "spare, sparing")),
]


def _contest(state: State, values: table.Values, may_begin: bool = False) -> Contest:
    named = [values[key] for key in ("actor", "rival") if key in values]
    if (
        contest := contests.between(state, *named)
        if may_begin and named[1:]
        else contests.latest(state, *named)
    ):
        return contest
    raise table.Refusal(_("No such contest is under way."))


def _bid(draft: Draft, values: table.Values) -> Message:
    contest, bids = _contest(draft, values, may_begin=True), [values.get("count", 1), values.get("outbid", 0)]
    return points.bid(draft, contest, bids[::-1] if contest.index(values["actor"]) else bids)


def _ignore(draft: Draft, values: table.Values) -> Message:
    contest = _contest(draft, values)
    return points.ignore_checks(draft, contest.id, contest.index(values["actor"]), values.get("count", 1))


def _sphere(draft: Draft, values: table.Values) -> Message:
    return points.change_sphere(draft, _contest(draft, values).id, values["sphere"])


def _terms(draft: Draft, values: table.Values) -> Message:
    contest = _contest(draft, values, may_begin=True)
    contest = contests.in_sphere(contest, values.get("sphere", contest.sphere))
    return contests.amend(
        draft, contest.but(**{key: values[key] for key in terms_of(contest) if key in values})
    )


def _side_controls(state: State, people: Sequence[Combatant]) -> list[table.Control]:
    return [*_BY, *controls.of_a_side(state, people[:1])]


def _adjust(draft: Draft, values: table.Values) -> Message:
    contest = _contest(draft, values, may_begin=True)
    index = contest.index(values["actor"])
    given = {"goal" if key == "text" else key: values[key] for key in values.keys() - {"actor", "rival"}}
    if given.get("attributes", ())[2:]:
        raise table.Refusal(_("A side uses two attributes at most."))
    return contests.amend(draft, contest.with_side(index, contest.sides[index].but(**given)))


def _pass_roll(draft: Draft, values: table.Values) -> Message:
    contest = _contest(draft, values)
    return contests.amend(draft, contest.but(roller=1 - contest.roller))


def _end(how: aftermath.How | None, draft: Draft, values: table.Values) -> Message:
    contest = _contest(draft, values)
    picks = {who: id for id in SPHERES for who in values.get(id, ())}
    if how is None:
        loser = actors.who_is_out(draft, contest)
    else:
        loser = None if how == "called_off" else contest.index(values["actor"])
    if how == "gives_up" and actors.who_is_out(draft, contest) not in (None, loser):
        raise table.Refusal(_("The other side is out, so it cannot win. Say “end contest”."))
    how = how or ("called_off" if loser is None else "out")
    return aftermath.end_contest(
        draft, contest.id, loser, how, {**picks, **dict.fromkeys(values.get("spared", ()))}
    )


def _set_checks(draft: Draft, values: table.Values) -> Message:
    if "count" in values and not actors.contests_of(draft, values["who"]):
        reason = _("{name} is in no contest. For severe checks, name the sphere: “checks {name} physical 0”.")
        raise table.Refusal(reason.format(name=draft.get(Combatant, values["who"]).label))
    return aftermath.set_checks(draft, values["who"], values.get("count"), values)


VERBS = (
    table.Verb(
        NC_("typed", "shed"), lambda draft, values: contests.shed(draft, _contest(draft, values).id), _OF
    ),
    table.Verb(
        NC_("typed", "take checks, take the checks"),
        lambda draft, values: contests.take_checks(draft, _contest(draft, values).id),
        _OF,
    ),
    table.Verb(
        NC_("typed", "bid"),
        _bid,
        [*_BY, _COUNT, table.Number("outbid", _("The other bid"), NC_("typed", "over"), low=0)],
    ),
    table.Verb(NC_("typed", "ignore"), _ignore, [*_BY, _COUNT]),
    table.Verb(NC_("typed", "sphere"), _sphere, [*_OF, controls.sphere(required=True)]),
    table.Verb(NC_("typed", "terms"), _terms, [*_OF, controls.sphere(), *controls.terms()]),
    table.Verb(NC_("typed", "adjust"), _adjust, _side_controls),
    table.Verb(NC_("typed", "goal"), _adjust, [*_BY, table.free_text(_("Goal"), True)]),
    table.Verb(NC_("typed", "pass roll, other side"), _pass_roll, _OF),
    table.Verb(NC_("typed", "give up, gives up"), partial(_end, "gives_up"), [*_BY, *_SEVERE]),
    table.Verb(NC_("typed", "defeat"), partial(_end, "out"), [*_BY, *_SEVERE]),
    table.Verb(NC_("typed", "call off"), partial(_end, "called_off"), [*_OF, *_SEVERE]),
    table.Verb(NC_("typed", "end contest"), partial(_end, None), [*_OF, *_SEVERE]),
    table.Verb(
        NC_("typed", "checks, set checks"),
        _set_checks,
        [
            table.WHO,
            _COUNT,
            *(
                table.Number(id, table.say(name), SPHERE_WORDS[id], low=0, high=99)
                for id, name in SPHERES.items()
            ),
        ],
    ),
    table.Verb(
        NC_("typed", "speed"),
        lambda draft, values: contests.set_pace(draft, values["sphere"]),
        [controls.sphere(required=True)],
    ),
)

ADVICE = {
    NC_("typed", "attack, attacks, hit, hits"): N_(
        "A fight is a contest in this game. Type “{name} vs {other}”."
    ),
    NC_("typed", "damage, heal"): N_(
        "Harm is counted in checks in this game. "
        "Roll “{name} vs {other}”, or heal severe ones with “checks {name} physical 0”."
    ),
    NC_("typed", "spend"): N_(
        "Points are spent in a contest, with “bid {name} 2”, “ignore {name}” or “sphere social”."
    ),
}
