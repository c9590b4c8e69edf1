"""This game's kinds of roll: one in a full contest, a simple contest, and a decided contest's end."""

from collections.abc import Mapping, Sequence
from typing import cast

from msgspec import structs

from tableside.i18n import NC_, _
from tableside.systems.samsara import controls, forecasts, rules
from tableside.systems.samsara.contest import actors, aftermath, contests, counting, exchanges
from tableside.systems.samsara.house_rules import settings
from tableside.systems.samsara.records import Actor, Contest, Exchange
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, Phrase, Roll, State

IS_OVER = Phrase("samsara.flag_over", "The contest had ended: see to its severe checks by hand")
_CHOICE_WAITS = _("The duel waits for a choice: take the checks, or let the opponent shed them.")


def _kept_to(roll: Roll[Exchange], seen: table.Visibility) -> table.Visibility | None:
    """Returns the secrecy that a roll hands on to the rest of its contest, if it has more than the usual."""
    usual = ("public", "target_hidden" if roll.choices.hidden else exchanges.usual_visibility(roll))
    return None if seen in usual and seen not in table.UNTOLD else seen


class _Exchange(table.RollKind[Exchange]):
    """One side rolls a d12, and adds its modifier less the other's."""

    choices, side, shape, outcomes = Exchange, Actor, "rivals", exchanges.DEGREES
    house_keys = (
        "band",
        "farthest",
        "resisting_checks_count",
        "level_size",
        "lowest_limit",
        "severe_lowers_limit",
    )

    def side_controls(
        self, state: State, choices: Exchange, people: Sequence[Combatant]
    ) -> Sequence[table.Control]:
        return controls.of_a_side(state, people)

    def proposed(self, state: State, people: Sequence[str]) -> Exchange:
        sides = tuple(Actor(who=who) for who in people)
        return contests.proposed(state, Actor(), Actor()).next_roll(self.id).but(sides=sides)

    def answering(self, state: State, choices: Exchange) -> Exchange:
        """Returns a roll against whoever is answered, in the sphere that they are contending in."""
        place = choices.link
        link, chain = (
            (state.find(table.Link, place.parent), state.find(table.Chain, place.chain))
            if place
            else (None, None)
        )
        author = link.who if link else chain.actor if chain else ""
        if choices.sides[1:] or author == choices.who or not state.find(Combatant, author):
            return choices
        running = contests.latest(state, author)
        choices = contests.in_sphere(choices, running.sphere) if running else choices
        return choices.but(sides=(*choices.sides, Actor(who=author)))

    def settled(self, state: State, choices: Exchange) -> Exchange:
        """Returns the choices with a side for a bare obstacle, and with a hidden target as its secret."""
        if not choices.sides:
            return choices
        other = choices.sides[1] if choices.sides[1:] else Actor()
        if choices.rating is not None:
            other = (Actor() if other.who else other).but(other=choices.rating)
        return choices.with_side(1, other.but(secret=other.secret or choices.hidden)).but(rating=None)

    def for_later(self, state: State, choices: Exchange) -> Exchange:
        resists = choices.resists and not choices.contest
        return _Exchange.settled(self, state, choices).but(contest="", resists=resists)

    def why_not(self, state: State, choices: Exchange) -> str:
        if not choices.people:
            return _("Say who rolls.")
        if len(choices.sides) != 2:
            return _("A contest takes two: choose one rival, or an obstacle with a rating.")
        return _("A side uses two attributes at most.") * any(side.attributes[2:] for side in choices.sides)

    def numbers(self, state: State, choices: Exchange, index: int, one: Combatant) -> Mapping[str, int]:
        return actors.numbers(state, choices.sides[index], choices.sphere)

    def is_secret(self, state: State, choices: Exchange, index: int, one: Combatant) -> bool:
        return actors.has_secret(state, choices.sides[index])

    def asks(self, roll: Roll[Exchange]) -> Sequence[table.Ask]:
        who = roll.choices.sides[roll.choices.roller].who
        return [table.Ask(table.FIRST, rules.DIE, who, exchanges.bonus_of(roll), verdicts=True)]

    def judge(self, roll: Roll[Exchange]) -> table.Scores:
        return {table.FIRST: exchanges.score_of(roll)}

    def corrected(
        self, draft: Draft, entry: Entry, roll: Roll[Exchange], before: Roll[Exchange]
    ) -> Roll[Exchange]:
        return roll.but(choices=self.settled(draft, roll.choices))

    def rulings(self, roll: Roll[Exchange]) -> Sequence[table.Ruling]:
        return [table.Ruling(table.FIRST, exchanges.person(roll, roll.choices.roller), self.outcomes)]

    def rollers(self, choices: Exchange) -> Sequence[str]:
        return [side.who for side in choices.sides[choices.roller :][:1] if side.who]

    def subject(self, choices: Exchange) -> str:
        return next(iter((*self.rollers(choices), *choices.people)), "")

    def in_company(self, roll: Roll[Exchange]) -> bool:
        return False

    def most_open(self, state: State, roll: Roll[Exchange]) -> table.Visibility:
        most = exchanges.usual_visibility(roll)
        if roll.choices.hidden and most != "gm_only":
            most = "gm_only" if exchanges.is_secret(roll, roll.choices.roller) else "target_hidden"
        return table.narrowed(cast(table.Visibility, roll.basis.word("kept_to") or "public"), most)


class _Simple(_Exchange):
    id, title = "simple", _("Simple contest")
    words, reacts = NC_("typed", "simple, simple contest"), True

    def controls(self, state: State, choices: Exchange) -> Sequence[table.Control]:
        return controls.of_a_simple_roll()

    def tell(self, state: State, roll: Roll[Exchange], scores: table.Scores) -> table.Result:
        result = exchanges.result_of(roll, scores[table.FIRST])
        result = structs.replace(result, notes=(exchanges.narration(roll, scores[table.FIRST].passes),))
        if result.overridden or roll.rulings:
            return result
        # The log gives a roll's total but not its verdict, and the degree is all that this one yields.
        return structs.replace(result, verdict=result.rolls[0].verdict, tone=result.rolls[0].tone)

    def forecast(self, state: State, roll: Roll[Exchange], focus: int) -> table.Forecast:
        return forecasts.of_simple(state, roll)


class _Contest(_Exchange):
    """Its first roll begins a contest, and what a later one chooses holds for the rest of that contest."""

    id, title = "contest", _("Contest")
    words, usual, rejudges = NC_("typed", "contest"), True, True

    def controls(self, state: State, choices: Exchange) -> Sequence[table.Control]:
        return controls.of_a_full_roll()

    def side_controls(
        self, state: State, choices: Exchange, people: Sequence[Combatant]
    ) -> Sequence[table.Control]:
        return [*controls.of_a_side(state, people), controls.once(), controls.goal()]

    def proposed(self, state: State, people: Sequence[str]) -> Exchange:
        """Returns the first one's roll against the second, or else in the contest that they are in."""
        if len(people) == 2:
            contest = contests.between(state, *people)
        elif len(people) == 1 and people[0] and (running := contests.latest(state, *people)):
            contest = running
        else:
            return super().proposed(state, people)
        return contest.next_roll_of(people[0]).but(resists=False)

    def waiting(self, state: State, people: Sequence[str]) -> Exchange | None:
        """Returns the next roll of the contest that is being played, whoever's turn it is."""
        if (contest := contests.latest(state)) is None:
            return None
        roller, other = (contest.sides[index].who for index in (contest.roller, 1 - contest.roller))
        return self.proposed(state, [roller, other]) if roller else contest.next_roll()

    def settled(self, state: State, choices: Exchange) -> Exchange:
        """Returns the choices, without an obstacle that nobody asked for."""
        if choices.sides[1:] or choices.rating is not None:
            choices = super().settled(state, choices)
        return contests.with_known(choices, state.find(Contest, choices.contest))

    def why_not_now(self, state: State, choices: Exchange) -> str:
        running = contests.latest(state, *(side.who for side in choices.sides))
        if choices.contest != (running.id if running else ""):
            return _("End the contest that is under way first.") if running else _("That contest is over.")
        if running and running.choosing:
            return _CHOICE_WAITS
        out = actors.who_is_out(state, contests.as_chosen(state, choices)) is not None
        return _("Someone is out, so the contest is decided.") * out

    def table_basis(self, state: State, choices: Exchange) -> table.Basis:
        numbers, contest = super().table_basis(state, choices).numbers, state.find(Contest, choices.contest)
        for index, side in enumerate(choices.sides):
            checks = actors.checks_of(state, choices.holder(index))
            numbers |= {f"checks:{side.who}": checks.held, f"shown:{side.who}": checks.shown}
        # Every card gives the counts in the contest's order, whoever is named first.
        numbers["turned"] = contest.index(choices.who) if contest else 0
        numbers["handed_over"] = int(settings(state).alternate)
        return table.Basis(numbers=numbers, words={"kept_to": (contest and contest.kept_to) or ""})

    def tell(self, state: State, roll: Roll[Exchange], scores: table.Scores) -> table.Result:
        counts = exchanges.counts_told(state, roll, exchanges.due(roll))
        return structs.replace(exchanges.result_of(roll, scores[table.FIRST]), part="bout", **counts)

    def forecast(self, state: State, roll: Roll[Exchange], focus: int) -> table.Forecast:
        return forecasts.of_contest(state, roll)

    def begin(self, draft: Draft, roll: Roll[Exchange], visibility: table.Visibility) -> Roll[Exchange]:
        contest = contests.as_chosen(draft, roll.choices)
        if visibility != "gm_only" or exchanges.usual_visibility(roll) != "gm_only":
            contest = contest.but(kept_to=_kept_to(roll, visibility))
        contest = draft.put(contest.but(id=contest.id or draft.new_id()))
        roll = roll.with_numbers({"choosing": 1}) if exchanges.calls_for_choice(roll) else roll
        # A hero's card goes ahead of the roll, which so is the result that Correct and Ruling go to.
        return counting.with_dealt(draft, roll.but(choices=roll.choices.but(contest=contest.id)))

    def corrected(
        self, draft: Draft, entry: Entry, roll: Roll[Exchange], before: Roll[Exchange]
    ) -> Roll[Exchange]:
        roll = super().corrected(draft, entry, roll, before)
        new, old, contest = roll.choices, before.choices, draft.find(Contest, roll.choices.contest)
        if contest and new.people != old.people:
            rolls = counting.rolls_after(draft, contest.actors, contest.id)
            if sum(one.choices.contest == contest.id for _entry, one in rolls) > 1:
                raise table.Refusal(
                    _("Who takes part can be corrected only while a contest has had one roll.")
                )
            if contests.latest(draft, *(side.who for side in new.sides)):
                raise table.Refusal(_("End the contest that is under way first."))
        for index, side in enumerate(new.sides):
            if side.who != old.sides[index].who and not before.person(index).hero:
                # A foe's goal would be shown as a hero's.
                roll = roll.but(choices=roll.choices.with_side(index, side.but(goal="")))
        if contest and contest.last == entry.id and exchanges.due(roll) != exchanges.due(before):
            roll = roll.with_numbers({"choosing": int(exchanges.calls_for_choice(roll))})
        return counting.with_dealt(draft, roll)

    def apply(self, draft: Draft, entry: Entry, roll: Roll[Exchange], before: Roll[Exchange] | None) -> None:
        contest = draft.find(Contest, roll.choices.contest)
        if contest and before:
            self._apply_difference(draft, contest, entry, roll, before)
        elif contest:
            chance = actors.winning_chance(draft, contest)
            contest = contest.but(
                roller=contest.roller ^ settings(draft).alternate,
                swing=contest.swing if chance is None else (*contest.swing, float(chance)),
                last=entry.id,
                choosing=exchanges.is_choosing(roll),
            )
            draft.put(contest)
            counting.deal(draft, entry, roll, None)
            if entry.visibility in table.TOLD and not entry.result.undecided:
                contests.tell(draft, contest)
        elif before and (exchanges.dealt(roll), roll.choices.people) != (
            exchanges.dealt(before),
            before.choices.people,
        ):
            table.flag(draft, entry.id, IS_OVER())

    def _apply_difference(
        self, draft: Draft, contest: Contest, entry: Entry, roll: Roll[Exchange], before: Roll[Exchange]
    ) -> None:
        new, old = roll.choices, before.choices
        contest = contests.as_corrected(contest, old, new)
        if contest.last == entry.id and new.resists != old.resists:
            contest = contest.but(roller=1 - contest.roller)
        if contest.last == entry.id:
            contest = contest.but(choosing=exchanges.is_choosing(roll))
        contests.change(draft, contest, since=entry.id)
        counting.deal(draft, entry, roll, before)
        decided = exchanges.is_choosing(before) and not exchanges.is_choosing(roll)
        if decided or new.people != old.people or new.visibility != old.visibility:
            contests.follow_visibility(draft, contest, entry)

    def visibility_changed(self, draft: Draft, entry: Entry, roll: Roll[Exchange]) -> None:
        if contest := draft.find(Contest, roll.choices.contest):
            if contest.last == entry.id:
                contest = draft.put(contest.but(kept_to=_kept_to(roll, entry.visibility)))
            counting.deal(draft, entry, roll, roll)
            contests.follow_visibility(draft, contest, entry)


class _Ending(table.RollKind[Exchange]):
    """It has no dice. It waits once someone is out, so that Enter ends the contest."""

    id, title, choices, side = "ending", _("End the contest"), Exchange, Actor
    shape, topic, saves, corrects, has_own_secrecy = "rivals", "resistance", False, False, True
    fixed_people = True

    def waiting(self, state: State, people: Sequence[str]) -> Exchange | None:
        decided = (
            one
            for one in state.all(Contest)
            if not one.choosing and actors.who_is_out(state, one) is not None
        )
        return next((one.next_roll(self.id) for one in decided), None)

    def _decided(self, state: State, choices: Exchange) -> tuple[Contest, int | None]:
        contest = contests.running(state, choices.contest)
        return contest, actors.who_is_out(state, contest)

    def why_not_now(self, state: State, choices: Exchange) -> str:
        contest = state.find(Contest, choices.contest)
        return _CHOICE_WAITS * contest.choosing if contest else _("That contest is over.")

    def asks(self, roll: Roll[Exchange]) -> Sequence[table.Ask]:
        return ()

    def judge(self, roll: Roll[Exchange]) -> table.Scores:
        return {table.FIRST: table.Score()}

    def tell(self, state: State, roll: Roll[Exchange], scores: table.Scores) -> table.Result:
        return aftermath.ending_result(state, *self._decided(state, roll.choices), "out", {})

    def forecast(self, state: State, roll: Roll[Exchange], focus: int) -> table.Forecast:
        return forecasts.of_ending(state, *self._decided(state, roll.choices))

    def most_open(self, state: State, roll: Roll[Exchange]) -> table.Visibility:
        return aftermath.ending_visibility(state, *self._decided(state, roll.choices))

    def apply(self, draft: Draft, entry: Entry, roll: Roll[Exchange], before: Roll[Exchange] | None) -> None:
        aftermath.wind_up(draft, *self._decided(draft, roll.choices), {})


CONTEST, SIMPLE, ENDING = _Contest(), _Simple(), _Ending()
