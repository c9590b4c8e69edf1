"""Observers who roll later, against the margin that the actor of an earlier roll got."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from tableside.dice import format_chance
from tableside.i18n import NC_, _
from tableside.systems.mechwarrior import concealments, rules
from tableside.systems.mechwarrior.records import Concealment, Late
from tableside.systems.mechwarrior.rolls.group_rolls import GroupRoll
from tableside.systems.mechwarrior.rolls.opposed import FINDINGS, OPPOSED, as_finding
from tableside.table import for_games as table
from tableside.table.for_games import Draft, Entry, Phrase, Roll, State, Text

TITLE = Phrase("mw.looks_later", "A later look: {skill}")
TITLE_ALONE = Phrase("mw.looks_later_alone", "{who}: {skill}, a later look")
TO_BEAT = Phrase("mw.margin_to_beat", "Margin to beat: {margin}")
ACTOR_FAILED = Phrase("mw.actor_failed", "The actor failed, so any success finds it out")


def margin_of(roll: Roll[Late]) -> int | None:
    """Returns the actor's margin, or None if they failed."""
    if roll.choices.margin is not None:
        return roll.choices.margin
    margin = roll.basis.number(f"margin:{roll.choices.against}")
    return None if margin < 0 else margin


def _to_beat(roll: Roll[Late]) -> Text:
    return ACTOR_FAILED() if (margin := margin_of(roll)) is None else TO_BEAT(margin=margin)


def _options(state: State) -> list[table.Option]:
    """Returns what has been hidden, the latest first, and of two with the same name only the later."""
    options: dict[str, table.Option] = {}
    for one in concealments.latest_first(state):
        name = table.say(concealments.name_of(one))
        options.setdefault(name, table.Option(one.id, name, on_sheet=True, also={"margin": None}))
    return list(options.values())


class _LateLook(GroupRoll[Late]):
    id, title, choices = "late", _("Later look"), Late
    words, outcomes = NC_("typed", "later, looks later, look later"), tuple(FINDINGS.values())
    saves, why_secret = False, OPPOSED.why_secret

    def controls(self, state: State, choices: Late) -> Sequence[table.Control]:
        margin = _("The actor’s margin")
        return (
            table.Pick("against", _("What is hidden"), NC_("typed", "for"), options=_options(state)),
            table.Number("margin", margin, NC_("typed", "margin"), low=0, high=99, optional=True),
        )

    def proposed(self, state: State, people: Sequence[str]) -> Late:
        latest = next((one.id for one in concealments.latest_first(state)), "")
        return super().proposed(state, people).but(against=latest)

    def why_not(self, state: State, choices: Late) -> str:
        if not choices.against and choices.margin is None:
            return _("Nobody has rolled to hide anything. Give the margin to beat, as in “margin 3”.")
        return super().why_not(state, choices)

    def why_not_now(self, state: State, choices: Late) -> str:
        is_known = choices.margin is not None or state.find(Concealment, choices.against)
        return "" if is_known else _("The roll that hid it is no longer there.")

    def table_basis(self, state: State, choices: Late) -> table.Basis:
        basis, hidden = super().table_basis(state, choices), state.find(Concealment, choices.against)
        return basis.keeping(concealments.basis_of(hidden)) if hidden else basis

    def ruled(self, roll: Roll[Late], key: str = table.FIRST) -> None:
        """Returns nothing, since a ruling here is on what someone finds, and not on their success."""

    def judge(self, roll: Roll[Late]) -> table.Scores:
        return {
            key: as_finding(self.score(roll, key, trial), margin_of(roll), roll.rulings.get(key, ""))
            for key, trial in self.trials(roll).items()
        }

    def tell(self, state: State, roll: Roll[Late], scores: table.Scores) -> table.Result:
        late, skill = roll.choices, self.skill_of(roll)
        name = roll.basis.words.get(f"name:{late.against}", "") if late.margin is None else ""
        rows = self.rows(roll, scores)
        return table.Result(
            title=TITLE(skill=skill)
            if late.sides[1:]
            else TITLE_ALONE(who=roll.person().person, skill=skill),
            rolls=rows,
            # The log marks a lone roll as passed or failed, which would not tell a suspicion.
            verdict="" if rows[1:] else rows[0].verdict,
            tone="neutral" if rows[1:] else rows[0].tone,
            remark=table.joined(
                [name, _to_beat(roll), *self.remarks(roll, scores), *self.points_in_words(roll)]
            ),
            overridden=self.is_overridden(roll),
        )

    def forecast(self, state: State, roll: Roll[Late], focus: int) -> table.Forecast:
        actor = {margin_of(roll): Fraction(1)}
        observers = [
            rules.margins(one.target, one.is_impossible(one.target), one.gifted)
            for one in self.trials(roll).values()
        ]
        chances = [rules.finding_chance(actor, [one], "finds") for one in observers]
        whole = self.forecast_of(roll, _("A later look, 2d6"), chances, _("chance of each to find it out"))
        notices = rules.finding_chance(actor, observers, "finds", "suspects")
        if not observers[1:]:
            parts = tuple(float(part) for part in (1 - notices, notices - chances[0], chances[0]))
            names = (_("nothing"), _("suspects"), _("finds it"))
            whole = replace(whole, plot=table.Plot(_("what they may learn"), 0, parts, 2, names))
        return replace(
            whole,
            needs=_("that someone finds it out") if observers[1:] else _("to find it out"),
            hint=_("{chance} to at least suspect something").format(chance=format_chance(notices))
            if margin_of(roll) is not None
            else table.say(ACTOR_FAILED()),
        )

    def most_open(self, state: State, roll: Roll[Late]) -> table.Visibility:
        return "gm_only"

    def allowed(self, state: State, roll: Roll[Late]) -> tuple[table.Visibility, ...]:
        return ("dice_only", "gm_only")

    def apply(self, draft: Draft, entry: Entry, roll: Roll[Late], before: Roll[Late] | None) -> None:
        super().apply(draft, entry, roll, before)
        concealments.note_observer(draft, roll.choices.against, entry)


LATE_LOOK = _LateLook()
