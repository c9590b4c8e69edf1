"""The opposed check: one person hides something, and any number of others may notice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tableside.dice import format_chance
from tableside.i18n import NC_, _
from tableside.systems.mechwarrior import efforts, rules, sheet
from tableside.systems.mechwarrior.records import Effort, Efforts
from tableside.systems.mechwarrior.skill_rolls import (
    IMPOSSIBLE,
    ONE_OF_SEVERAL,
    SkillRoll,
    failed_as_impossible,
    margins,
)
from tableside.table import for_games as table
from tableside.table.for_games import Phrase, Roll, State, Text

TITLE = Phrase("mw.opposed", "{who}: {skill}, opposed")
FINDINGS = {
    "nothing": table.Outcome("nothing", Phrase("mw.notices_nothing", "Notices nothing")(), -1),
    "suspects": table.Outcome("suspects", Phrase("mw.suspects", "Knows something is up")(), 0),
    "finds": table.Outcome("finds", Phrase("mw.finds", "Finds it out")(), 1),
}


class _Opposed(SkillRoll[Efforts]):
    id, title, choices = "opposed", _("Opposed"), Efforts
    words, shape, usual = NC_("typed", "opposed"), "rivals", True

    def proposed(self, state: State, people: Sequence[str]) -> Efforts:
        sides = (
            Effort(who=who, skill=sheet.PERCEPTION if at else sheet.STEALTH) for at, who in enumerate(people)
        )
        return Efforts(sides=tuple(sides))

    def settled(self, state: State, choices: Efforts) -> Efforts:
        """Returns the choices without the places that a saved check has for further observers."""
        return super().settled(state, choices.but(sides=tuple(side for side in choices.sides if side.who)))

    def why_not(self, state: State, choices: Efforts) -> str:
        return "" if choices.sides[1:] else _("Choose who might notice.")

    def efforts(self, choices: Efforts) -> Mapping[str, Effort]:
        return {str(at): side for at, side in enumerate(choices.sides)}

    def asks(self, roll: Roll[Efforts]) -> Sequence[table.Ask]:
        return [
            table.Ask(key, rules.DICE, one.who, verdicts=True)
            for key, one in self.efforts(roll.choices).items()
        ]

    def may_ask_more(self, roll: Roll[Efforts]) -> bool:
        return False

    def judge(self, roll: Roll[Efforts]) -> table.Scores:
        scores = {key: self.score(roll, key, trial) for key, trial in self.trials(roll).items()}
        for key, score in list(scores.items())[1:]:
            rolled = FINDINGS[rules.finding(scores[table.FIRST].amount, score.amount)]
            found = FINDINGS.get(roll.rulings.get(key, ""), rolled)
            scores[key] = replace(score, outcome=found, amount=None if found.rank < 0 else score.amount or 0)
        return scores

    def rulings(self, roll: Roll[Efforts]) -> Sequence[table.Ruling]:
        actor, *observers = super().rulings(roll)
        return [actor, *(replace(one, options=tuple(FINDINGS.values())) for one in observers)]

    def remarks(self, roll: Roll[Efforts], scores: table.Scores) -> Iterator[Text]:
        trials = self.trials(roll)
        people = {key: roll.person(int(key)).person for key in scores}
        yield margins(people, scores)
        for key, score in scores.items():
            if failed_as_impossible(trials[key], score):
                yield ONE_OF_SEVERAL(who=people[key], verdict=IMPOSSIBLE())
        yield from self.points_in_words(roll)
        # An observer's glimmer is lost in their finding.
        yield from super().remarks(roll, {key: self.score(roll, key, one) for key, one in trials.items()})

    def tell(self, state: State, roll: Roll[Efforts], scores: table.Scores) -> table.Result:
        return table.Result(
            title=TITLE(who=roll.person().person, skill=self.trials(roll)[table.FIRST].label),
            rolls=tuple(
                table.row_of(roll, key, scores[key], one.who)
                for key, one in self.efforts(roll.choices).items()
            ),
            remark=table.joined(self.remarks(roll, scores)),
            overridden=self.is_overridden(roll),
        )

    def forecast(self, state: State, roll: Roll[Efforts], focus: int) -> table.Forecast:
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

    def subject(self, choices: Efforts) -> str:
        return choices.who

    def most_open(self, state: State, roll: Roll[Efforts]) -> table.Visibility:
        """Returns "gm_only", since what an observer learns is theirs to tell."""
        return "gm_only"

    def allowed(self, state: State, roll: Roll[Efforts]) -> tuple[table.Visibility, ...]:
        return ("dice_only", "gm_only")


OPPOSED = _Opposed()
