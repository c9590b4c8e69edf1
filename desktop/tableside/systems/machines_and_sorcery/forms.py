"""How this game's rolls are laid out in the GM's window."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tableside.i18n import N_, _
from tableside.systems.machines_and_sorcery import rules, sheet
from tableside.systems.machines_and_sorcery.attacks import ATTACK
from tableside.systems.machines_and_sorcery.checks import CHECK, PARTY_CHECK, TargetRoll
from tableside.systems.machines_and_sorcery.compete import COMPETE
from tableside.systems.machines_and_sorcery.efforts import bonus_of
from tableside.systems.machines_and_sorcery.hits import HIT, Hit, open_hits
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.reactions import REACTION, Reaction
from tableside.systems.machines_and_sorcery.records import Attack, Check, Efforts
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Roll, State

_SHORT_NAMES = {
    "strength": N_("STR"),
    "dexterity": N_("DEX"),
    "body": N_("BOD"),
    "intelligence": N_("INT"),
    "intuition": N_("ITU"),
    "perception": N_("PER"),
    "charisma": N_("CHA"),
}
_STEP_TIPS = (
    _("Almost anyone can do this."),
    _("This is a challenge for a beginner."),
    _("This is an everyday task for an experienced hero, of about level 20."),
    _("This is a challenge for an experienced hero, of about level 20."),
    _("This is a challenge even for the greatest heroes."),
)
_ATTRIBUTES = (_("Attribute"), "attributes rounding")
_SKILLS = (_("Skills"), "skills modifier secret_modifier")
_OF_A_CHECK = (
    _ATTRIBUTES,
    (_("Skills"), "skills no_skill modifier secret_modifier"),
    (_("Difficulty"), "step target hidden"),
)


def _attribute(state: State, one: Combatant | None, option: table.Option) -> table.Option:
    short = _(_SHORT_NAMES[option.value]) if option.value in _SHORT_NAMES else option.label
    if one is None:
        return replace(option, label=short, tip=option.label)
    label = f"{short} {table.number(sheet.attribute(state, one, option.value))}"
    secret = table.secretly_changed(state, one.id, option.value)
    return replace(option, label=label, tip=option.label, secret=secret)


class _EffortForm(table.Form[Any]):
    def is_idle(self, choices: Any, index: int, key: str) -> bool:
        return key == "rounding" and not choices.sides[index].attributes[1:]

    def shown(self, state: State, choices: Any, index: int, control: table.Control) -> table.Control | None:
        one = table.person_at(state, choices, index)
        match control:
            case table.Pick(key="attributes"):
                options = [_attribute(state, one, option) for option in control.options]
                return replace(control, options=options, one_more=_("+ Combine"))
            case table.Pick(key="skills") if one:
                levels = sheet.skills(state, one)
                labels = (f"{each.label} {table.number(levels[each.value])}" for each in control.options)
                return table.relabelled(control, labels)
            case table.Pick(key="rounding"):
                tip = _("Combined attributes count as their mean, which is rounded this way.")
                is_idle = self.is_idle(choices, index, control.key)
                return None if is_idle else replace(control, drop_down=True, tip=tip)
            case table.Number(key="target") if isinstance(self.kind, TargetRoll):
                roll = Roll(choices=choices, basis=table.basis_of(state, self.kind, choices))
                return replace(control, in_effect=self.kind.target(roll))
        return control


class _CheckForm(_EffortForm):
    rows: Sequence[table.Row] = _OF_A_CHECK

    def shown(self, state: State, choices: Check, index: int, control: table.Control) -> table.Control | None:
        if isinstance(control, table.Ladder):
            house = settings(state)
            targets = (rules.ladder_target(house, one.value, choices.no_skill) for one in control.options)
            steps = zip(control.options, targets, _STEP_TIPS, strict=True)
            options = [replace(one, label=f"{one.label} {table.number(n)}", tip=tip) for one, n, tip in steps]
            return replace(control, options=options)
        if isinstance(control, table.Switch) and control.key == "no_skill":
            tip = _("Where nobody could bring a skill to the task, each difficulty changes by {change}.")
            tip = tip.format(change=table.signed(settings(state).no_skill))
            return replace(control, tip=tip, yields_to="target", also={"skills": {}})
        return super().shown(state, choices, index, control)


class _AttackForm(_CheckForm):
    rows = ((_("Victim"), "victims"), *_OF_A_CHECK)
    more = ((_("Kind"), "mental swift"),)
    question, button, does = _("How {name} attacks"), _("Roll attack"), _("rolls this attack")

    def opening(self, state: State, selected: Sequence[str]) -> Attack:
        """Returns the last attack again, but for victims who are down, since those are seldom attacked."""
        attack: Attack = super().opening(state, selected)
        return attack.but(victims=tuple(who for who in attack.victims if not table.is_down(state, who)))

    def for_people(self, state: State, choices: Attack, people: Sequence[str]) -> Attack:
        attack: Attack = super().for_people(state, choices, people)
        return attack.but(victims=tuple(who for who in attack.victims if who not in people))


class _PartyForm(_CheckForm):
    question = _("What it is about")

    def opening(self, state: State, selected: Sequence[str]) -> Check:
        """Returns a roll to learn something, in which no skill applies."""
        people = selected if selected[1:] else table.standing_heroes(state)
        return PARTY_CHECK.proposed(state, people or [""]).but(no_skill=True)


class _CompeteForm(_EffortForm):
    rows, question = (_ATTRIBUTES, _SKILLS), _("What it is about")

    def side_note(self, state: State, choices: Efforts, index: int) -> str:
        return table.signed(
            bonus_of(Roll(choices=choices, basis=table.basis_of(state, COMPETE, choices)), index)
        )


class _ReactionForm(_EffortForm):
    rows = (_SKILLS, (_("Situation"), "attacked swift prepared waived target hidden"))
    more = (_ATTRIBUTES, (_("Penalty"), "penalty"))
    has_tab, question = False, _("How {name} reacts")

    def shown(
        self, state: State, choices: Reaction, index: int, control: table.Control
    ) -> table.Control | None:
        house = settings(state)
        easier = rules.ladder_target(house, rules.EASY) - rules.ladder_target(house, rules.MEDIUM)
        words = {
            "attacked": (
                _("Attacked {change}").format(change=table.signed(easier)),
                _("Whoever is attacked has an easier target."),
            ),
            "swift": (
                _("Swift foe {change}").format(change=table.signed(house.swift)),
                _("An especially swift attack is harder to react to."),
            ),
            "prepared": (
                _("On guard {change}").format(change=table.signed(house.prepared)),
                _("They spent their turn getting ready to react."),
            ),
            "waived": (_("No roll needed"), _("Lets them react without a roll, as someone on guard may.")),
        }
        if control.key in words:
            return replace(
                control, label=words[control.key][0], tip=words[control.key][1], yields_to="target"
            )
        return super().shown(state, choices, index, control)


class _HitForm(table.Form[Hit]):
    rows = (("", "rating"),)
    more = ((_("Body part"), "part part_state"), (_("Effect"), "result"), (_("Hurts"), "track secret"))
    has_tab, in_chain, question, button, does = False, True, "", _("Apply hit"), _("applies the hit")

    def waiting_in(self, state: State, chain: str) -> Sequence[Hit]:
        return [hit for hit in open_hits(state) if hit.chain == chain]

    def place(self, choices: Hit) -> tuple[str, str]:
        return choices.chain, choices.victim

    def undone(self, state: State, choices: Hit) -> Hit:
        """Drops a number that was called in place of the dice, so that another can be."""
        return choices.but(amount="") if choices.amount.isdecimal() else choices

    def shown(self, state: State, choices: Hit, index: int, control: table.Control) -> table.Control | None:
        match control:
            case table.Ladder():
                tip = _(
                    "Rate the hit by how it was made, where it landed, "
                    "the attacker's strengths and the defender's weaknesses."
                )
                labels = [
                    _("Very effective") if one.value == "very" else one.label for one in control.options
                ]
                return replace(table.relabelled(control, labels), tip=tip)
            case table.Typed(key="amount"):
                return control if choices.amount else None
        return control


FORMS: tuple[table.Form[Any], ...] = (
    _CheckForm(CHECK),
    _AttackForm(ATTACK),
    _CompeteForm(COMPETE),
    _PartyForm(PARTY_CHECK),
    _ReactionForm(REACTION),
    _HitForm(HIT),
)
