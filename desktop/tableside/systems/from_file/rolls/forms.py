"""How the rolls of a game file are laid out in the GM's window."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tableside.i18n import _
from tableside.systems.from_file import format
from tableside.systems.from_file.rolls.afterwards import Afterwards
from tableside.systems.from_file.rolls.choices import field_of, option_value
from tableside.systems.from_file.rolls.harm import FileDamage
from tableside.systems.from_file.rolls.kinds import FileRoll
from tableside.systems.from_file.rolls.mechanic import TARGET
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Roll, State


def _rows(kind: FileRoll, choices: Sequence[format.Choice]) -> Iterator[table.Row]:
    """Yields a row for each pick and each choice of dice. The numbers stand at the right of the last rows."""
    name = kind.shared.document.name
    rows = [[name(one), field_of(one)] for one in choices if one.kind in ("sheet", "option", "dice")]
    if switches := [field_of(one) for one in choices if one.kind == "switch"]:
        rows.append([_("Situation"), *switches])
    numbers = sorted((one for one in choices if one.kind in ("number", "modifier")), key=lambda one: one.kind)
    for place, one in enumerate(numbers):
        if not rows:
            rows.append([_("Situation")])
        is_first_modifier = one.kind == "modifier" and not place
        rows[max(len(rows) - 1 - place, 0)] += [field_of(one), *["secret_modifier"] * is_first_modifier]
    yield from ((caption, " ".join(keys)) for caption, *keys in rows)


class _OwedForm(table.Form[Any]):
    """The form of a roll that can wait because of something that has happened."""

    def waiting(self, state: State) -> Sequence[Any]:
        return table.owed_rolls(state, self.kind.id)

    def place(self, choices: Any) -> tuple[str, str]:
        return super().place(choices)[0], choices.owed or choices.who


class RollForm(_OwedForm):
    kind: FileRoll

    def __init__(self, kind: FileRoll) -> None:
        super().__init__(kind)
        spec, choices = kind.mechanic.spec, kind.mechanic.choices
        self.has_tab = spec.tab and kind.due_when is None
        self.most_people = 2 if kind.way == "opposed" else None
        if not self.has_tab:
            self.question = ""
        elif kind.shape != "one":
            self.question = _("What it is about")
        if spec.victim:
            self.button, self.does = _("Roll attack"), _("rolls this attack")
        ladder = "step " * bool(choices.target and choices.target.options)
        self.rows = (
            *[(_("Victim"), "victims")] * spec.victim,
            *_rows(kind, [one for one in choices.of_a_side if not one.more]),
            *(
                [(kind.shared.document.name(choices.target), f"{ladder}target hidden")]
                if choices.target
                else ()
            ),
        )
        self.more = tuple(_rows(kind, [one for one in choices.of_a_side if one.more]))

    def opening(self, state: State, selected: Sequence[str]) -> Any:
        if self.kind.way == "party" and not selected[1:]:
            selected = table.standing_heroes(state)
        return super().opening(state, selected)

    def for_people(self, state: State, choices: Any, people: Sequence[str]) -> Any:
        """Returns the choices without a pick that the new sheet lacks, or an attack on oneself."""
        handed, declared = super().for_people(state, choices, people), self.kind.mechanic.choices
        for index, side in enumerate(handed.sides if self.kind.shape != "group" else ()):
            usual = self.kind.proposed(state, [side.who]).sides[0]
            for one in (each for each in declared.of_a_side if each.kind == "sheet"):
                offered = [
                    each.value for each in declared.sheet_options(one, table.people_of(state, [side.who]))
                ]
                if getattr(side, field_of(one)) not in offered:
                    handed = handed.with_side(
                        index, side := side.but(**{field_of(one): getattr(usual, field_of(one))})
                    )
        owed = handed.owed * (handed.people == choices.people)
        return handed.but(victims=tuple(who for who in handed.victims if who not in people), owed=owed)

    def side_note(self, state: State, choices: Any, index: int) -> str:
        alone = choices.but(sides=(choices.sides[index],) * 2)
        if self.kind.why_not(state, alone.but(sides=alone.sides[:1])) and self.kind.way != "opposed":
            return ""
        try:
            bonus = self.kind.judging(
                Roll(choices=alone, basis=table.basis_of(state, self.kind, alone))
            ).bonus(0)
        except ValueError:
            return ""
        return table.signed(bonus) if bonus else ""

    def figure(self, state: State, choices: Any) -> str:
        """Returns the number to stay under, if the roll has one that the sheet settles."""
        mechanic = self.kind.mechanic
        if not (mechanic.spec.at_most and mechanic.has_target) or mechanic.target_is_victims:
            return ""
        roll = Roll(choices=choices, basis=table.basis_of(state, self.kind, choices))
        scope = self.kind.judging(table.with_sample_dice(self.kind, roll)).played[0].scope
        return f"≤{table.number(scope[TARGET])}" if mechanic.is_at_most(scope) else ""

    def shown(self, state: State, choices: Any, index: int, control: table.Control) -> table.Control | None:
        declared, one = self.kind.mechanic.choices, table.person_at(state, choices, index)
        if isinstance(control, table.Ladder) and (target := declared.target):
            labels = (
                f"{each.label} {table.number(option_value(target, each.value))}" for each in control.options
            )
            return table.relabelled(control, labels)
        if control.key == "target":
            return replace(control, in_effect=declared.target_of(choices))
        if isinstance(control, table.Pick) and control.key.startswith("sheet_"):
            return replace(control, options=self._with_numbers(state, one, control))
        return control

    def _with_numbers(self, state: State, one: Combatant | None, pick: table.Pick) -> list[table.Option]:
        mechanic, document = self.kind.mechanic, self.kind.shared.document
        traits, names = (
            mechanic.choices.traits[pick.key.removeprefix("sheet_")],
            [each.value for each in pick.options],
        )
        true, shown = (
            mechanic.facts.of(state, one, filter(None, names), shown) if one else {}
            for shown in (False, True)
        )

        def labelled(option: table.Option) -> table.Option:
            trait, value = traits.get(option.value), true.get(option.value)
            label = document.said(trait.short) if trait and trait.short else option.label
            if value is not None:
                label += (
                    f" {(table.signed if mechanic.choices.is_signed(option.value) else table.number)(value)}"
                )
            return replace(option, label=label, tip=option.label, secret=value != shown.get(option.value))

        return [labelled(option) for option in pick.options]


class AfterwardsForm(table.Form[Any]):
    kind: Afterwards
    rows, has_tab, question = (), False, ""

    def __init__(self, kind: Afterwards) -> None:
        super().__init__(kind)
        self.button, self.does = kind.title, _("makes this roll")

    def opening(self, state: State, selected: Sequence[str]) -> Any:
        return self.kind.proposed(state, ())

    def after(self, state: State, entry: str) -> Sequence[tuple[str, str, Any]]:
        offers = [one for one in self.kind.offers(state) if one.follows == entry]
        names = (state.get(Combatant, one.by).label * bool(one.sides[1:]) for one in offers)
        return [(name, self.kind.title, one) for name, one in zip(names, offers, strict=True)]


class HarmForm(_OwedForm):
    kind: FileDamage
    question, can_react, button, does = "", False, _("Apply"), _("applies this")

    def __init__(self, kind: FileDamage) -> None:
        super().__init__(kind)
        own = () if kind.heals else [one for rules in kind.rules.values() for one in rules.choices.of_a_side]
        # The card has the switches, so only other choices need a tab.
        self.has_tab = any(one.kind != "switch" for one in own)
        keys = " ".join(dict.fromkeys(map(field_of, own)))
        self.rows = ((_("Amount"), "amount track each"), (_("Situation"), f"{keys} secret"))
        if not keys:
            self.rows = ((_("Amount"), "amount track each secret"),)

    def is_idle(self, choices: Any, index: int, key: str) -> bool:
        own = self.kind.rules[choices.track].choices.of_a_side if choices.track in self.kind.rules else ()
        return key.startswith(("switch_", "number_", "option_")) and key not in map(field_of, own)

    def shown(self, state: State, choices: Any, index: int, control: table.Control) -> table.Control | None:
        if control.key == "amount" and not choices.amount:
            return replace(control, in_effect=choices.dice)
        is_idle = {"track": len(self.kind.rules) < 2, "each": not choices.sides[1:]}
        return None if is_idle.get(control.key) or self.is_idle(choices, index, control.key) else control
