"""How this game's rolls are laid out in the GM's window."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tableside.i18n import N_, _
from tableside.systems.enchanted_realms import rules, sheet
from tableside.systems.enchanted_realms.checks import CHECK, standard_of
from tableside.systems.enchanted_realms.competitions import COMPETITION
from tableside.systems.enchanted_realms.efforts import bonus_of, rank_of
from tableside.systems.enchanted_realms.records import Check, Efforts, KeptTm, Preset
from tableside.systems.enchanted_realms.saves import SAVE
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Roll, State

_SHORT_NAMES = dict(
    zip(
        sheet.ATTRIBUTES,
        (
            *(N_("STR"), N_("AGI"), N_("RES"), N_("LOG"), N_("PER")),
            *(N_("JUD"), N_("WIL"), N_("FAI"), N_("MUS")),
        ),
        strict=True,
    )
)
_ATTRIBUTE = (_("Attribute"), "attribute")
_TM = (_("TM"), "tm hidden kept advantage disadvantage modifier secret_modifier")
_UNUSED = (_("Leave out"), "unused")


def _attribute(state: State, one: Combatant | None, option: table.Option) -> table.Option:
    short = _(_SHORT_NAMES[option.value])
    label = f"{short} {table.signed(sheet.modifier(state, one, option.value))}" if one else short
    secret = bool(one and table.secretly_changed(state, one.id, option.value))
    return replace(option, label=label, tip=option.label, secret=secret)


def _kept_tms(state: State) -> list[table.Option]:
    kept = [
        table.Option(one.id, one.name, tip=f"{one.dice} = {table.number(one.value)}", secret=True)
        for one in reversed(state.all(KeptTm))
    ]
    return [table.Option("", _("No kept TM")), *kept] if kept else []


class _EffortForm(table.Form[Any]):
    def shown(self, state: State, choices: Any, index: int, control: table.Control) -> table.Control | None:
        one, effort = table.person_at(state, choices, index), choices.sides[index]
        match control:
            case table.Pick(key="attribute"):
                return replace(control, options=[_attribute(state, one, each) for each in control.options])
            case table.Pick(key="unused") if one:
                aids = sheet.aids(one, effort.skill, effort.attribute)
                options = [table.Option(aid.name, f"{aid.name} {table.signed(aid.bonus)}") for aid in aids]
                return replace(
                    control, options=options, tip=_("A tool, skill or spell that does not help this time")
                )
            case table.Typed(key="tm"):
                kept = state.find(KeptTm, choices.kept)
                tip = _(
                    "The Target Mark, which the roll has to reach. "
                    "Dice, such as 12+d4, are rolled once in secret and kept for the next try."
                )
                return replace(control, in_effect=str(kept.value) if kept else None, tip=tip)
            case table.Pick(key="kept"):
                tip = _("A Target Mark that was rolled earlier, such as a lock's")
                return replace(control, options=_kept_tms(state), drop_down=True, tip=tip)
            case table.Switch(key="plain"):
                return replace(
                    control, tip=_("Only asks whether it works, with no time taken and no degrees.")
                )
        return control

    def roll_of(self, state: State, choices: Efforts) -> Roll[Any]:
        return Roll(choices=choices, basis=table.basis_of(state, self.kind, choices))


class _CheckForm(_EffortForm):
    rows = ((_("Skill"), "skill plain seconds"), _ATTRIBUTE, _TM)
    more = ((_("Rank"), "rank"), _UNUSED)

    def opening(self, state: State, selected: Sequence[str]) -> Check:
        """Returns a check of someone's first skill."""
        check: Check = super().opening(state, selected)
        one = state.find(Combatant, check.who)
        if first := next(iter(sheet.skills(one).values()), None) if one else None:
            return check.with_side(0, check.sides[0].but(skill=first.name, attribute=first.attribute))
        return check

    def for_people(self, state: State, choices: Check, people: Sequence[str]) -> Check:
        return CHECK.settled(state, super().for_people(state, choices, people))

    def shown(self, state: State, choices: Check, index: int, control: table.Control) -> table.Control | None:
        match control:
            case table.Pick(key="skill") if one := table.person_at(state, choices, index):
                ranks = {name: rules.NUMERALS[skill.rank - 1] for name, skill in sheet.skills(one).items()}
                options = [
                    replace(
                        each,
                        label=f"{each.label} {ranks.get(each.value, '')}".strip(),
                        also={**each.also, "rank": None},
                    )
                    for each in control.options
                ]
                return replace(control, options=[*options[1:], options[0]])
            case table.Number(key="rank"):
                tip = _("A higher rank rolls more dice, and the best one counts.")
                return replace(control, in_effect=rank_of(self.roll_of(state, choices)), tip=tip)
            case table.Number(key="seconds"):
                tip = _("How long the task usually takes, such as 12 s or 10 min")
                usual = standard_of(self.roll_of(state, choices))
                return (
                    None
                    if choices.plain
                    else replace(control, label=_("Takes"), in_effect=usual, is_time=True, tip=tip)
                )
        return super().shown(state, choices, index, control)


class _SaveForm(_EffortForm):
    rows, more = ((_("Against"), "preset plain"), _ATTRIBUTE, _TM), (_UNUSED,)
    question, does = _("What it is about"), _("rolls this save")

    def shown(self, state: State, choices: Any, index: int, control: table.Control) -> table.Control | None:
        if isinstance(control, table.Pick) and control.key == "preset":
            none, *presets = control.options
            worded = not choices.preset and choices.wording != Preset()
            none = replace(
                none, label=_("As worded") if worded else _("Anything"), also={"wording": Preset()}
            )
            return replace(control, options=[none, *presets])
        return super().shown(state, choices, index, control)


class _CompetitionForm(_EffortForm):
    rows = (_ATTRIBUTE, (_("Edge"), "advantage disadvantage modifier secret_modifier"))
    more, question, does = (_UNUSED,), _("What it is about"), _("rolls this competition")

    def side_note(self, state: State, choices: Efforts, index: int) -> str:
        return table.signed(bonus_of(self.roll_of(state, choices), index))


FORMS: tuple[table.Form[Any], ...] = (_CheckForm(CHECK), _SaveForm(SAVE), _CompetitionForm(COMPETITION))
