"""How this game's rolls are laid out in the GM's window."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tableside.i18n import N_, _
from tableside.systems.enchanted_realms import rules, sheet, targets
from tableside.systems.enchanted_realms.checks import CHECK, standard_of
from tableside.systems.enchanted_realms.competitions import COMPETITION
from tableside.systems.enchanted_realms.efforts import bonus_of, rank_of
from tableside.systems.enchanted_realms.records import Attempt, Check, Efforts, KeptTm, Preset, Save
from tableside.systems.enchanted_realms.saves import SAVE
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Control, Option, Pick, Roll, State

_SHORT_NAMES = {
    "strength": N_("STR"),
    "agility": N_("AGI"),
    "resilience": N_("RES"),
    "logic": N_("LOG"),
    "perception": N_("PER"),
    "judgment": N_("JUD"),
    "will": N_("WIL"),
    "faith": N_("FAI"),
    "muse": N_("MUS"),
}
_ATTRIBUTE = (_("Attribute"), "attribute")
_UNUSED = (_("Leave out"), "unused")
_TM, _EDGE = _("Target (TM)"), _("Situation")
_TIPS = {
    "skill": _("The numeral is the rank. A higher rank rolls more dice, and the best one counts."),
    "rank": _("A higher rank rolls more dice, and the best one counts."),
    "seconds": _("How long the task usually takes, such as 12 s or 10 min"),
    "unused": _("A tool, skill or spell that does not help this time"),
    "advantage": _("Rolls one die more. Advantage and disadvantage cancel each other."),
    "disadvantage": _("Rolls one die fewer, or takes the worse of two."),
    "plain": _("Only asks whether it works, with no time taken and no degrees."),
    "preset": _("A kind of save, with its attribute, its TM and what each degree does"),
    "kept": _("A Target Mark that was rolled earlier, such as a lock's"),
    "tm": _(
        "The Target Mark, which the roll has to reach. "
        "Dice, such as 12+d4, are rolled once in secret and kept for the next try."
    ),
}
_KEPT_IN_SIGHT = 2


def _attribute(state: State, one: Combatant | None, option: Option) -> Option:
    short = _(_SHORT_NAMES[option.value])
    label = f"{short} {table.signed(sheet.modifier(state, one, option.value))}" if one else short
    secret = bool(one and table.secretly_changed(state, one.id, option.value))
    return replace(option, label=label, tip=option.label, secret=secret)


def _skills(one: Combatant, control: Pick) -> Pick:
    """Returns the skills with their ranks, and "Unskilled" last."""
    ranks = {name: f" {rules.NUMERALS[skill.rank - 1]}" for name, skill in sheet.skills(one).items()}
    unskilled, *skills = (
        replace(each, label=each.label + ranks.get(each.value, ""), also={**each.also, "rank": None})
        for each in control.options
    )
    return replace(control, options=[*skills, unskilled])


def _kept_tms(state: State) -> list[Option]:
    """Returns the kept TMs, the newest first."""
    return [
        Option(
            one.id,
            _("{name}: TM {value}").format(name=one.name, value=table.number(one.value)),
            also={"tm": one.dice},
            secret=True,
            rare=at >= _KEPT_IN_SIGHT,
        )
        for at, one in enumerate(reversed(state.all(KeptTm)))
    ]


def _is_always_secret(state: State, choices: Attempt) -> bool:
    try:
        return bool(state.find(KeptTm, choices.kept)) or targets.read_tm(choices.tm).has_dice
    except table.Refusal:
        return False


class _EffortForm(table.Form[Any]):
    def shown(self, state: State, choices: Any, index: int, control: Control) -> Control | None:
        one, effort = table.person_at(state, choices, index), choices.sides[index]
        control = replace(control, tip=_TIPS.get(control.key, control.tip))
        match control:
            case Pick(key="skill") if one:
                return _skills(one, control)
            case Pick(key="attribute"):
                return replace(control, options=[_attribute(state, one, each) for each in control.options])
            case Pick(key="unused") if one:
                aids = sheet.aids(one, effort.skill, effort.attribute)
                options = [Option(aid.name, f"{aid.name} {table.signed(aid.bonus)}") for aid in aids]
                return replace(control, options=options)
            case table.Typed(key="tm") if kept := state.find(KeptTm, choices.kept):
                return replace(control, in_effect=str(kept.value))
            case table.Switch(key="hidden") if _is_always_secret(state, choices):
                return replace(control, in_effect=True, tip=_("The players never see a TM that is rolled."))
            case Pick(key="kept"):
                return replace(control, options=_kept_tms(state))
        return control

    def roll_of(self, state: State, choices: Efforts) -> Roll[Any]:
        return Roll(choices=choices, basis=table.basis_of(state, self.kind, choices))


class _CheckForm(_EffortForm):
    rows = (
        (_("Skill"), "skill seconds"),
        _ATTRIBUTE,
        (_TM, "tm hidden kept"),
        (_EDGE, "advantage disadvantage plain modifier secret_modifier"),
    )
    more = ((_("Skill"), "rank"), _UNUSED)

    def opening(self, state: State, selected: Sequence[str]) -> Check:
        """Returns a check of someone's first skill."""
        check: Check = super().opening(state, selected)
        one = state.find(Combatant, check.who)
        if one and (first := next(iter(sheet.skills(one).values()), None)):
            return check.with_side(0, check.sides[0].but(skill=first.name, attribute=first.attribute))
        return check

    def for_people(self, state: State, choices: Check, people: Sequence[str]) -> Check:
        return CHECK.settled(state, super().for_people(state, choices, people))

    def shown(self, state: State, choices: Check, index: int, control: Control) -> Control | None:
        match shown := super().shown(state, choices, index, control):
            case table.Number(key="rank"):
                return replace(shown, in_effect=rank_of(self.roll_of(state, choices)))
            case table.Number(key="seconds") if choices.plain:
                return None
            case table.Number(key="seconds"):
                usual = standard_of(self.roll_of(state, choices))
                return replace(shown, label=_("Usual time"), in_effect=usual, is_time=True)
        return shown


class _SaveForm(_EffortForm):
    rows = (
        (_("Against"), "preset plain"),
        _ATTRIBUTE,
        (_TM, "tm hidden kept advantage disadvantage modifier secret_modifier"),
    )
    more, question, does = (_UNUSED,), _("What it is about"), _("rolls this save")

    def side_note(self, state: State, choices: Save, index: int) -> str:
        """Returns what someone has that the others have not."""
        own, common = choices.sides[index], table.common_side(state, choices)
        words = [
            _("advantage") * (own.advantage and not common.advantage),
            _("disadvantage") * (own.disadvantage and not common.disadvantage),
            table.signed(own.modifier) * (own.modifier != common.modifier),
        ]
        return " ".join(filter(None, words))

    def shown(self, state: State, choices: Save, index: int, control: Control) -> Control | None:
        match shown := super().shown(state, choices, index, control):
            case Pick(key="preset", options=[_none, *presets]):
                worded = not choices.preset and choices.wording != Preset()
                label = _("Your own words") if worded else _("Something else")
                return replace(shown, options=[*presets, Option("", label, also={"wording": Preset()})])
            case Pick(key="kept", options=[_newest, *_older]):
                options = [Option("", _("TM as typed")), *shown.options]
                return replace(shown, options=options, drop_down=True)
        return shown


class _CompetitionForm(_EffortForm):
    rows = (_ATTRIBUTE, (_EDGE, "advantage disadvantage modifier secret_modifier"))
    more, question, does = (_UNUSED,), _("What it is about"), _("rolls this competition")

    def side_note(self, state: State, choices: Efforts, index: int) -> str:
        return table.signed(bonus_of(self.roll_of(state, choices), index))


FORMS: tuple[table.Form[Any], ...] = (_CheckForm(CHECK), _SaveForm(SAVE), _CompetitionForm(COMPETITION))
