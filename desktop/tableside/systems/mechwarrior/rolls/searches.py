"""A quick look, and the thorough search that finds hiding places too."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tableside.dice import format_chance
from tableside.i18n import NC_, _
from tableside.systems.mechwarrior import rules
from tableside.systems.mechwarrior.records import Effort, Search
from tableside.systems.mechwarrior.rolls import efforts
from tableside.systems.mechwarrior.rolls.efforts import Trial
from tableside.systems.mechwarrior.rolls.skill_rolls import margins
from tableside.systems.mechwarrior.rolls.solo_rolls import SoloRoll, chance_at
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Message, Phrase, Roll, State, Text

QUICK_LOOK = Phrase("mw.quick_look", "{who} takes a quick look")
THOROUGH = Phrase("mw.thorough_search", "{who} searches thoroughly")

STEALTH = "stealth"
"""The key of a thorough search's second throw."""
STEALTH_SHIFT = "stealth_shift"
"""In a search of release 1, whose Correct moved one target alone: how far the other stayed behind."""

# A basis names these skills in English, since a campaign can change its language.
_SKILLS = {table.FIRST: "Perception", STEALTH: "Stealth"}
_LABELS = {table.FIRST: Phrase("mw.perception", "Perception")(), STEALTH: Phrase("mw.stealth", "Stealth")()}


class _Search(SoloRoll[Search]):
    id, title, choices = "search", _("Search"), Search
    words = NC_("typed", "search, searches")

    def controls(self, state: State, choices: Search) -> Sequence[table.Control]:
        words, off = NC_("typed", "thorough, thoroughly"), NC_("typed", "quick, quick look")
        thorough = table.Switch("thorough", _("Thorough: hiding places too"), words, off_words=off)
        return (thorough, *super().controls(state, choices))

    def side_controls(
        self, state: State, choices: Search, people: Sequence[Combatant]
    ) -> Sequence[table.Control]:
        return efforts.controls(state, choices.sides, people)

    def why_not_in_a_fight(self, choices: Search) -> str:
        return _("No thorough search in a fight: it takes 2 hours.") if choices.thorough else ""

    def efforts(self, choices: Search) -> Mapping[str, Effort]:
        keys = (table.FIRST, STEALTH) if choices.thorough else (table.FIRST,)
        return {key: choices.sides[0].but(skill=_SKILLS[key]) for key in keys}

    def trials(self, roll: Roll[Search]) -> dict[str, Trial]:
        trials = {key: replace(one, label=_LABELS[key]) for key, one in super().trials(roll).items()}
        if stealth := trials.get(STEALTH):
            # A typed target is Perception's, and Stealth's moves with it, as on the plot.
            shift = (
                trials[table.FIRST].target - trials[table.FIRST].computed + roll.basis.number(STEALTH_SHIFT)
            )
            trials[STEALTH] = replace(stealth, effort=stealth.effort.but(target=stealth.computed + shift))
        return trials

    def judge(self, roll: Roll[Search]) -> table.Scores:
        """Returns the scores, of which the first has the worse outcome: a search succeeds as a whole."""
        scores = self.each_score(roll)
        worse = min(scores.values(), key=lambda score: score.outcome.rank if score.outcome else 0)
        return scores | {table.FIRST: replace(scores[table.FIRST], outcome=worse.outcome)}

    def seconds(self, roll: Roll[Search]) -> int:
        if roll.choices.thorough:
            return len(_SKILLS) * rules.SEARCH_HOURS * table.HOUR
        return 0 if roll.basis.number("fight") else roll.basis.number("quick_look_minutes") * table.MINUTE

    def titled(self, roll: Roll[Search]) -> Message:
        return (THOROUGH if roll.choices.thorough else QUICK_LOOK)(who=roll.person().person)

    def remarks(self, roll: Roll[Search], scores: table.Scores) -> Iterator[Text]:
        if roll.choices.thorough:
            yield margins(_LABELS, scores)
        yield from super().remarks(roll, scores)

    def forecast(self, state: State, roll: Roll[Search], focus: int) -> table.Forecast:
        whole, trials = super().forecast(state, roll, focus), self.trials(roll).values()
        each = ", ".join(
            f"{table.say(one.label)} {format_chance(chance_at(one, one.target))}" for one in trials
        )
        return (
            replace(whole, needs=_("for both: {each}").format(each=each)) if roll.choices.thorough else whole
        )


SEARCH = _Search()
