"""Saves, for one or for many, and the conditions that they bring."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tableside.dice import format_chance
from tableside.i18n import NC_, _
from tableside.systems.enchanted_realms import efforts, rules, targets
from tableside.systems.enchanted_realms.presets import presets
from tableside.systems.enchanted_realms.records import Consequence, Preset, Save
from tableside.systems.enchanted_realms.rules import DEGREES, Degree
from tableside.systems.enchanted_realms.sheet import ATTRIBUTES
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, Phrase, Roll, State, Text

SAVES = Phrase("er.saves", "{attribute} save")
SAVES_AGAINST = Phrase("er.saves_against", "{preset}: {attribute} save")
SAVES_ALONE = Phrase("er.saves_alone", "{who} · {save}")
OUTCOMES: dict[Degree, table.Outcome] = {
    "resisted": table.Outcome("resisted", Phrase("er.resisted", "Resisted")(), 1),
    "near_miss": table.Outcome("near_miss", Phrase("er.near_miss", "Near miss")(), -1),
    "failed": table.Outcome("failed", Phrase("er.failed", "Failed")(), -2),
    "severe": table.Outcome("severe", Phrase("er.severe", "Severe")(), -3, critical=True),
}

_MOST_LISTED = 6
_PERSONAL = ("advantage", "disadvantage", "modifier", "secret_modifier")


def _degrees(scores: table.Scores) -> list[Degree]:
    """Returns each side's degree."""
    return [degree for score in scores.values() for degree in DEGREES if score.outcome == OUTCOMES[degree]]


def _worded(preset: Preset, degree: Degree) -> Text:
    return table.joined([OUTCOMES[degree].name, preset.degrees.get(degree, Consequence()).words], ": ")


class _Save(targets.TargetRoll[Save]):
    id, title, choices = "save", _(NC_("a saving throw", "Save")), Save
    words, shape, outcomes = NC_("typed", "save, saves"), "group", tuple(reversed(OUTCOMES.values()))

    def controls(self, state: State, choices: Save) -> Sequence[table.Control]:
        options = [
            table.Option(
                id,
                table.say(one.name),
                on_sheet=True,
                also={"attribute": one.attribute, "tm": one.tm, "kept": ""},
            )
            for id, one in presets(state).items()
        ]
        none = table.Option("", _("None"), NC_("typed", "no preset"))
        preset = table.Pick("preset", _("Preset"), options=[none, *options], lasts="person")
        return (*super().controls(state, choices), preset)

    def side_controls(
        self, state: State, choices: Save, people: Sequence[Combatant]
    ) -> Sequence[table.Control]:
        controls = super().side_controls(state, choices, people)
        return [replace(one, personal=one.key in _PERSONAL) for one in controls]

    def settled(self, state: State, choices: Save) -> Save:
        wording = presets(state).get(choices.preset, Preset()) if choices.preset else choices.wording
        return super().settled(state, choices.but(wording=wording))

    def for_later(self, state: State, choices: Save) -> Save:
        choices = super().for_later(state, choices)
        choices = choices.with_side(0, table.common_side(state, choices)) if choices.sides else choices
        return choices.but(wording=Preset()) if choices.preset else choices

    def why_not(self, state: State, choices: Save) -> str:
        return super().why_not(state, choices) if choices.people else _("Choose who rolls.")

    def judge(self, roll: Roll[Save]) -> table.Scores:
        save, tm, scores = roll.choices, targets.tm_of(roll), {}
        for at, (_pool, bonus) in enumerate(self.hands(roll)):
            thrown = roll.throw(str(at))
            total = thrown.total + bonus if thrown.ruled is None else None
            if total is None or save.plain:
                degree: Degree = "resisted" if (thrown.ruled if total is None else total >= tm) else "failed"
            else:
                degree = rules.degree(roll.basis.house(rules.Settings), total, tm, save.wording.severe_below)
            scores[str(at)] = table.Score(self.ruled(roll, str(at)) or OUTCOMES[degree], total, tm, bonus)
        return scores

    def tell(self, state: State, roll: Roll[Save], scores: table.Scores) -> table.Result:
        """Returns the result. A table of several has no room for the degrees' words, which go below it."""
        preset, degrees = roll.choices.wording, _degrees(scores)
        # Someone hidden must not change the card that the others get.
        everyone = range(len(degrees))
        seen = [at for at in everyone if not roll.person(at).hidden] or list(everyone)
        attribute = ATTRIBUTES[roll.choices.sides[seen[0]].attribute]
        title = (
            SAVES_AGAINST(preset=preset.name, attribute=attribute)
            if preset.name
            else SAVES(attribute=attribute)
        )
        rows, words = efforts.rows(roll, scores), [_worded(preset, degree) for degree in degrees]
        reached = (one for one in DEGREES if any(degrees[at] == one for at in seen))
        notes = tuple(_worded(preset, one) for one in reached if _worded(preset, one) != OUTCOMES[one].name)
        return table.Result(
            title=title if seen[1:] else SAVES_ALONE(who=roll.person(seen[0]).person, save=title),
            rolls=rows if seen[1:] else tuple(rows[at].but(verdict=words[at]) for at in everyone),
            notes=notes if seen[1:] else (),
            secret_target=targets.is_secret_tm(roll),
            remark=table.joined(
                table.joined([roll.person(at).person if rows[1:] else "", words[at]], " – ")
                for at in everyone
            ),
            overridden=table.is_marked(roll),
        )

    def by_dice(self, roll: Roll[Save]) -> Sequence[table.Outcome]:
        return (OUTCOMES["failed"], OUTCOMES["resisted"]) if roll.choices.plain else self.outcomes

    def chances(self, roll: Roll[Save]) -> Mapping[str, Fraction] | None:
        (hand, *others), marks = self.hands(roll), targets.marks_of(roll)
        if others:
            return None
        house = roll.basis.house(rules.Settings)
        odds = rules.degree_odds(house, *hand, marks, roll.choices.wording.severe_below)
        if roll.choices.plain:
            return {"resisted": odds["resisted"], "failed": 1 - odds["resisted"]}
        return {str(degree): chance for degree, chance in odds.items()}

    def forecast(self, state: State, roll: Roll[Save], focus: int) -> table.Forecast:
        hands, marks, odds = self.hands(roll), targets.marks_of(roll), self.chances(roll)
        people = table.people_of(state, roll.choices.people)
        each = [
            f"{one.label} {table.signed(bonus)}: {format_chance(rules.chance(pool, bonus, marks))}"
            for one, (pool, bonus) in zip(people[:_MOST_LISTED], hands, strict=False)
        ] + ["…"] * (len(people) > _MOST_LISTED)
        words = efforts.sum_in_words(roll) if odds else " · ".join(each)
        if odds and not roll.choices.plain:
            names, parts = (
                tuple(table.say(OUTCOMES[one].name) for one in DEGREES),
                [odds[one] for one in DEGREES],
            )
            plot = table.Plot(_("chance of each degree"), 0, tuple(map(float, parts)), 0, names)
            # Under the bars there is no room for a chance beside each name.
            words += "\n" + " · ".join(
                f"{names[at]} {format_chance(parts[at])}" for at in range(1, len(names))
            )
        else:
            plot = targets.tm_plot(hands, marks)
        name = _("{who}, save, {dice}") if odds else _("Save, {dice} each")
        evident = roll.choices.wording.evident and any(one.visible for one in people)
        return table.Forecast(
            name=name.format(who=people[0].label, dice=targets.dice_in_words(hands[0][0])),
            chance=rules.chance_of_all(hands, marks),
            needs=targets.needs(*hands[0], marks) if odds else _("that all resist"),
            sum=words,
            plot=plot,
            warning=targets.rolled_before(state, roll),
            also_public=_("the conditions that it brings") if evident else "",
        )

    def corrected(self, draft: Draft, entry: Entry, roll: Roll[Save], before: Roll[Save]) -> Roll[Save]:
        """Returns the roll with the wording that it had, unless the GM has picked another preset."""
        id, was = roll.choices.preset, before.choices
        wording = was.wording if id == was.preset else presets(draft).get(id, Preset())
        return super().corrected(draft, entry, roll.but(choices=roll.choices.but(wording=wording)), before)

    def _effects(
        self, roll: Roll[Save], seen: table.Visibility | None
    ) -> dict[str, tuple[Consequence, bool]]:
        """Returns each one's consequence, and whether it is secret: a condition tells the degree."""
        preset, pairs = roll.choices.wording, zip(roll.choices.sides, _degrees(self.judge(roll)), strict=True)
        secret = not preset.evident and seen not in table.TOLD
        return {side.who: (preset.degrees.get(degree, Consequence()), secret) for side, degree in pairs}

    def apply(self, draft: Draft, entry: Entry, roll: Roll[Save], before: Roll[Save] | None) -> None:
        old = self._effects(before, before.choices.visibility) if before else {}
        new = self._effects(roll, entry.visibility)
        for who in old:
            if old[who] != new.get(who):
                table.lift_conditions(draft, who, entry.id)
        for who, (one, secret) in new.items():
            if one.condition and new[who] != old.get(who) and draft.find(Combatant, who):
                table.bring_about(draft, who, one.condition, one.lasts, entry.id, secret)


SAVE = _Save()
