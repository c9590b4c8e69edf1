"""A plain check that several people make in one step."""

from collections.abc import Sequence
from dataclasses import replace

from tableside.i18n import NC_, _
from tableside.systems.mechwarrior.records import Party
from tableside.systems.mechwarrior.rolls.efforts import Trial
from tableside.systems.mechwarrior.rolls.group_rolls import GroupRoll
from tableside.systems.mechwarrior.rolls.skill_rolls import FAILURE, GLIMMER, POINTS, SUCCESS
from tableside.systems.mechwarrior.rolls.solo_rolls import chance_at, secrecy_controls
from tableside.table import for_games as table
from tableside.table.for_games import Phrase, Roll, State, Text

TITLE = Phrase("mw.party_checks", "The party: {skill}")


class _PartyCheck(GroupRoll[Party]):
    id, title, choices = "party", _("Party"), Party
    words, usual = NC_("typed", "check"), True

    def controls(self, state: State, choices: Party) -> Sequence[table.Control]:
        return secrecy_controls()

    def subject(self, choices: Party) -> str:
        return ""

    def trials(self, roll: Roll[Party]) -> dict[str, Trial]:
        threshold = roll.basis.number("impossible_from")
        return {key: replace(one, impossible_from=threshold) for key, one in super().trials(roll).items()}

    def asks(self, roll: Roll[Party]) -> Sequence[table.Ask]:
        """Returns a throw for each. Behind the screen the GM rolls, even for those with dice of their own."""
        asks = super().asks(roll)
        if not roll.choices.behind:
            return asks
        return [replace(ask, who="", label=roll.basis.of(ask.who).person) for ask in asks]

    def judge(self, roll: Roll[Party]) -> table.Scores:
        return {key: self.score(roll, key, trial) for key, trial in self.trials(roll).items()}

    def by_dice(self, roll: Roll[Party]) -> Sequence[table.Outcome]:
        glimmers = any(one.is_impossible(one.target) and not one.gifted for one in self.trials(roll).values())
        return (FAILURE, GLIMMER, SUCCESS) if glimmers else (FAILURE, SUCCESS)

    def tell(self, state: State, roll: Roll[Party], scores: table.Scores) -> table.Result:
        told: list[Text] = []
        untold: list[Text] = []
        for who, n in self.points(roll).items():
            # A skill point tells how the dice fell.
            one = roll.basis.of(who)
            is_open = one.hero and not (one.hidden or one.secret)
            (told if is_open else untold).append(POINTS(who=one.person, n=n))
        return table.Result(
            title=TITLE(skill=self.skill_of(roll)),
            rolls=self.rows(roll, scores),
            figures=tuple(told),
            remark=table.joined([*self.remarks(roll, scores), *untold]),
            overridden=self.is_overridden(roll),
        )

    def forecast(self, state: State, roll: Roll[Party], focus: int) -> table.Forecast:
        chances = [chance_at(one, one.target) for one in self.trials(roll).values()]
        whole = self.forecast_of(roll, _("The party, 2d6 each"), chances, _("chance of each to succeed"))
        return replace(whole, needs=_("that at least one succeeds"))

    def most_open(self, state: State, roll: Roll[Party]) -> table.Visibility:
        most = super().most_open(state, roll)
        return "dice_only" if roll.choices.behind and self._is_anyone_seen(roll) else most

    def _is_anyone_seen(self, roll: Roll[Party]) -> bool:
        return any(not roll.basis.of(who).hidden for who in roll.choices.people)


PARTY_CHECK = _PartyCheck()
