"""The opposed check: one person hides something, and any number of others may notice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tableside.dice import format_chance
from tableside.i18n import NC_, _
from tableside.systems.mechwarrior import concealments, rules, sheet
from tableside.systems.mechwarrior.records import Effort, Opposed, Term
from tableside.systems.mechwarrior.rolls import efforts
from tableside.systems.mechwarrior.rolls.skill_rolls import (
    IMPOSSIBLE,
    ONE_OF_SEVERAL,
    SkillRoll,
    failed_as_impossible,
    margins,
)
from tableside.table import for_games as table
from tableside.table.for_games import Draft, Entry, Phrase, Roll, State, Text

TITLE = Phrase("mw.opposed", "{who}: {skill}, opposed")
ALL_OBSERVERS = Phrase("mw.all_observers", "all observers")
FINDINGS = {
    "nothing": table.Outcome("nothing", Phrase("mw.notices_nothing", "Notices nothing")(), -1),
    "suspects": table.Outcome("suspects", Phrase("mw.suspects", "Knows something is up")(), 0),
    "finds": table.Outcome("finds", Phrase("mw.finds", "Finds it out")(), 1),
}


def as_finding(score: table.Score, actors_margin: int | None, ruling: str) -> table.Score:
    """Returns an observer's score with what they find for its outcome."""
    found = FINDINGS.get(ruling) or FINDINGS[rules.finding(actors_margin, score.amount)]
    return replace(score, outcome=found, amount=None if found.rank < 0 else score.amount or 0)


class _Opposed(SkillRoll[Opposed]):
    id, title, choices = "opposed", _("Opposed"), Opposed
    words, shape, usual = NC_("typed", "opposed"), "rivals", True
    why_secret = _(
        "What an observer learns is theirs to tell, so the players never get an opposed check’s results. "
        "“Players see” can only be: {ways}."
    )

    def controls(self, state: State, choices: Opposed) -> Sequence[table.Control]:
        words = NC_("typed", "observers, all observers")
        return (table.Number("observers", _("Penalty for all observers"), words, takes="modifier"),)

    def proposed(self, state: State, people: Sequence[str]) -> Opposed:
        sides = (
            Effort(who=who, skill=sheet.PERCEPTION if at else sheet.STEALTH) for at, who in enumerate(people)
        )
        return Opposed(sides=tuple(sides))

    def settled(self, state: State, choices: Opposed) -> Opposed:
        """Returns the choices without the places that a saved check has for further observers."""
        return super().settled(state, choices.but(sides=tuple(side for side in choices.sides if side.who)))

    def why_not(self, state: State, choices: Opposed) -> str:
        return "" if choices.sides[1:] else _("Choose who might notice.")

    def efforts(self, choices: Opposed) -> Mapping[str, Effort]:
        shared = (Term(ALL_OBSERVERS(), choices.observers),)
        return {
            str(at): side.but(situations=side.situations + shared) if at else side
            for at, side in enumerate(choices.sides)
        }

    def asks(self, roll: Roll[Opposed]) -> Sequence[table.Ask]:
        return [
            table.Ask(key, rules.DICE, one.who, verdicts=True)
            for key, one in self.efforts(roll.choices).items()
        ]

    def may_ask_more(self, roll: Roll[Opposed]) -> bool:
        return False

    def judge(self, roll: Roll[Opposed]) -> table.Scores:
        scores = {key: self.score(roll, key, trial) for key, trial in self.trials(roll).items()}
        for key, score in list(scores.items())[1:]:
            scores[key] = as_finding(score, scores[table.FIRST].amount, roll.rulings.get(key, ""))
        return scores

    def rulings(self, roll: Roll[Opposed]) -> Sequence[table.Ruling]:
        actor, *observers = super().rulings(roll)
        return [actor, *(replace(one, options=tuple(FINDINGS.values())) for one in observers)]

    def remarks(self, roll: Roll[Opposed], scores: table.Scores) -> Iterator[Text]:
        trials = self.trials(roll)
        people = {key: roll.person(int(key)).person for key in scores}
        yield margins(people, scores)
        for key, score in scores.items():
            if failed_as_impossible(trials[key], score):
                yield ONE_OF_SEVERAL(who=people[key], verdict=IMPOSSIBLE())
        yield from self.points_in_words(roll)
        # An observer's glimmer is lost in their finding.
        yield from super().remarks(roll, {key: self.score(roll, key, one) for key, one in trials.items()})

    def tell(self, state: State, roll: Roll[Opposed], scores: table.Scores) -> table.Result:
        return table.Result(
            title=TITLE(who=roll.person().person, skill=self.trials(roll)[table.FIRST].label),
            rolls=tuple(
                table.row_of(roll, key, scores[key], one.who)
                for key, one in self.efforts(roll.choices).items()
            ),
            remark=table.joined(self.remarks(roll, scores)),
            overridden=self.is_overridden(roll),
        )

    def forecast(self, state: State, roll: Roll[Opposed], focus: int) -> table.Forecast:
        """Returns an observer's chance to find it out, or the actor's that nobody does."""
        trials = list(self.trials(roll).values())
        actor, *observers = (
            rules.margins(one.target, one.is_impossible(one.target), one.gifted) for one in trials
        )
        finds = [rules.finding_chance(actor, [one], "finds") for one in observers]
        chances = [1 - rules.finding_chance(actor, observers, "finds"), *finds]
        names = [table.say(roll.person(at).person) for at in range(len(trials))]
        bars = tuple(f"{name} · {format_chance(chance)}" for name, chance in zip(names, chances, strict=True))
        if focus:
            other = rules.finding_chance(actor, [observers[focus - 1]], "suspects")
            needs, hint = _("to find it out"), _("{chance} that they only suspect something")
        else:
            other = 1 - rules.finding_chance(actor, observers, "finds", "suspects")
            needs, hint = _("that nobody finds out"), _("{chance} that nobody even suspects anything")
        return table.Forecast(
            name=_("Opposed, 2d6"),
            chance=chances[focus],
            needs=needs,
            hint=hint.format(chance=format_chance(other)),
            sum=f"{names[focus]}: {efforts.sum_in_words(trials[focus])}",
            plot=table.Plot(
                _("chance to keep it hidden, or to find it"),
                0,
                tuple(map(float, chances)),
                focus,
                bars,
                of_sides=True,
            ),
        )

    def subject(self, choices: Opposed) -> str:
        return choices.who

    def most_open(self, state: State, roll: Roll[Opposed]) -> table.Visibility:
        """Returns "gm_only", since what an observer learns is theirs to tell."""
        return "gm_only"

    def allowed(self, state: State, roll: Roll[Opposed]) -> tuple[table.Visibility, ...]:
        return ("dice_only", "gm_only")

    def apply(self, draft: Draft, entry: Entry, roll: Roll[Opposed], before: Roll[Opposed] | None) -> None:
        super().apply(draft, entry, roll, before)
        label, margin = self.trials(roll)[table.FIRST].label, self.judge(roll)[table.FIRST].amount
        concealments.keep(draft, entry, roll.person().person, label, margin, is_new=before is None)


OPPOSED = _Opposed()
