"""How this game's rolls are laid out in the GM's window."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tableside.dice import format_chance
from tableside.i18n import _
from tableside.systems.mechwarrior import rules, sheet
from tableside.systems.mechwarrior.records import (
    Check,
    Concealment,
    Effort,
    Efforts,
    Late,
    Opposed,
    Search,
    Solo,
    Term,
)
from tableside.systems.mechwarrior.rolls import efforts
from tableside.systems.mechwarrior.rolls.checks import CHECK
from tableside.systems.mechwarrior.rolls.late_observers import LATE_LOOK
from tableside.systems.mechwarrior.rolls.opposed import OPPOSED
from tableside.systems.mechwarrior.rolls.party_checks import PARTY_CHECK
from tableside.systems.mechwarrior.rolls.searches import SEARCH
from tableside.systems.mechwarrior.skill_names import family, identity
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Control, Option, Pick, State

_SKILL = (_("Skill"), "skill")
_BONUSES = (_("Bonuses"), "specialisations items")
_SITUATION = (_("Situation"), "situations modifier secret_modifier")
_IMPOSSIBLE = (_("Possible?"), "impossible")
_BASED_ON = _("Based on")
_WITH_A_NEW_SKILL = {"characteristic": "", "specialisations": (), "items": (), "range": "", "aim": 0}
_SITUATIONS_IN_SIGHT = 2
_TIPS = {
    "skill": _("Its level is taken off the target number."),
    "specialisations": _("A specialisation counts only where it fits what they do."),
    "items": _("A master-crafted item counts only while they use it."),
    "situations": _("A bonus or a penalty that is kept in House rules"),
    "characteristic": _("The characteristic that the target number starts from"),
    "range": _("How far away the victim of a shot is"),
    "aim": _("Each round spent aiming is a bonus of 1."),
    "modifier": _("Raises the target number. For a bonus, type a minus first."),
    "target": _("The number that 2d6 must reach. Type your own to overrule the sum."),
    "supports": _("A related skill is rolled first, and takes 2 hours. Its success gives a bonus."),
    "observers": _("Raises the target number of every observer. For a bonus, type a minus first."),
    "against": _("The earlier roll whose margin they have to beat"),
    "margin": _("They find it out with a higher margin than this. Type your own to overrule it."),
    "impossible": _("An impossible task succeeds only on a 12, with a specialisation or a natural aptitude."),
}


def _term(value: object, term: Term) -> Option:
    return Option(value, efforts.term_in_words(term), secret=term.secret)


def _skill(state: State, one: Combatant | None, option: Option) -> Option:
    """Returns a skill with its level and its target number. One that is not on the sheet waits in a list."""
    option = replace(option, rare=not option.on_sheet, also=_WITH_A_NEW_SKILL)
    if one is None or not option.value:
        return option
    skill = sheet.skill(state, one, option.value)
    target = sheet.characteristic(state, one, skill.characteristic) - skill.level
    needs = _("needs {target}").format(target=table.number(target))
    return replace(
        option,
        label=f"{option.label} {skill.level}" if option.on_sheet or skill.level else option.label,
        tip=table.say(table.joined([needs, _("natural aptitude") if skill.aptitude else ""])),
    )


def _characteristics(state: State, one: Combatant, effort: Effort, control: Pick) -> Pick:
    options = [
        Option(id, f"{table.say(name)} {table.number(sheet.characteristic(state, one, id))}")
        for id, name in sheet.CHARACTERISTICS.items()
    ]
    under = effort.characteristic or sheet.skill(state, one, effort.skill).characteristic
    return replace(control, options=options, in_effect=under, drop_down=True, yields_to="target")


def _bonuses(state: State, one: Combatant, throws: Sequence[Effort], control: Pick) -> Pick:
    """Returns the specialisations or the items that suit these throws, and any that are picked."""
    bonuses: dict[str, int] = dict.fromkeys(getattr(throws[0], control.key), 0)
    for effort in throws:
        if control.key == "items":
            bonuses |= sheet.items_for(one, effort.skill)
        else:
            bonuses |= sheet.skill(state, one, effort.skill).specialisations
    options = [_term(name, Term(name, -bonus)) for name, bonus in bonuses.items()]
    return replace(control, options=options, yields_to="target")


def _situations(control: Pick) -> Pick:
    options = [
        replace(_term(each.value, each.value), rare=at >= _SITUATIONS_IN_SIGHT)
        for at, each in enumerate(control.options)
    ]
    return replace(control, options=options)


def _ranges(state: State, control: Pick) -> Pick:
    tips = {id: efforts.in_words(penalty) for id, penalty in efforts.range_penalties(state).items()}
    options = [replace(each, tip=tips.get(each.value, "")) for each in control.options]
    return replace(control, options=options, drop_down=True)


def _supports(state: State, one: Combatant, check: Check, control: Pick) -> Pick:
    """Returns the other skills that could give a bonus, with the usual ones in sight."""
    supported, options = check.sides[0].skill, []
    usual = sheet.usual_supports(supported)
    for skill in sheet.skills_to_try(state, one):
        if skill.name in check.supports or (skill.level and identity(skill.name) != identity(supported)):
            gain = efforts.term_in_words(Term(skill.name, -rules.support_bonus(skill.level)))
            chance = rules.chance(sheet.characteristic(state, one, skill.characteristic) - skill.level)
            label = f"{gain} ({format_chance(chance)})"
            options.append(Option(skill.name, label, rare=family(skill.name) not in usual))
    return replace(control, options=options)


class _SkillForm(table.Form[Any]):
    def throws(self, choices: Any, index: int) -> Sequence[Effort]:
        """Returns what a side's own throws are for."""
        return [choices.sides[index]]

    def shown(self, state: State, choices: Any, index: int, control: Control) -> Control | None:
        one, throws = table.person_at(state, choices, index), self.throws(choices, index)
        control = replace(control, tip=_TIPS.get(control.key, control.tip))
        match control:
            case Pick(key="skill"):
                options = [_skill(state, one, each) for each in control.options]
                # Observers go along with each other, but not with the actor.
                return replace(control, options=options, yields_to="target", mirrored=index > 0)
            case Pick(key="situations"):
                return _situations(control)
            case Pick(key="range"):
                return _ranges(state, control)
            case Pick(key="characteristic"):
                return _characteristics(state, one, throws[0], control) if one else None
            case Pick(key="specialisations" | "items") if one:
                return _bonuses(state, one, throws, control)
            case Pick(key="supports"):
                return _supports(state, one, choices, control) if one else None
            case table.Number(key="aim"):
                return replace(control, label=_("Aiming"))
            case table.Number(key="target") if one:
                return replace(control, in_effect=efforts.trial_now(state, throws[0]).target)
        return control


class _SoloForm(_SkillForm):
    def for_people(self, state: State, choices: Solo, people: Sequence[str]) -> Solo:
        """Returns the roll for someone else. Even the dice behind the screen would tell of someone hidden."""
        is_hidden = any(one.hidden for one in table.people_of(state, people))
        handed: Solo = super().for_people(state, choices, people)
        return handed.but(behind=False) if is_hidden else handed


class _CheckForm(_SoloForm):
    rows = (_SKILL, _BONUSES, _SITUATION, (_BASED_ON, "characteristic range behind aim target hidden"))
    more = ((_("Supports"), "supports"), _IMPOSSIBLE)

    def with_value(self, choices: Check, index: int, control: Control, value: Any) -> Check:
        """Returns the check with the control set. Another skill has no supports yet."""
        if control.key == "skill" and value != choices.sides[0].skill:
            choices = choices.but(supports=())
        changed: Check = super().with_value(choices, index, control, value)
        return changed


class _SearchForm(_SoloForm):
    rows = (
        (_("Search"), "thorough"),
        _BONUSES,
        _SITUATION,
        (_BASED_ON, "characteristic behind target hidden"),
    )
    more = ((_("Range"), "range"), _IMPOSSIBLE)
    question, does = _("What {name} looks for"), _("rolls this search")

    def throws(self, choices: Search, index: int) -> Sequence[Effort]:
        return list(SEARCH.efforts(choices).values())

    def shown(self, state: State, choices: Search, index: int, control: Control) -> Control | None:
        if control.key != "thorough":
            return super().shown(state, choices, index, control)
        quick = Option(False, _("A quick look"), tip=_("One roll of Perception"))
        thorough = Option(True, control.label, tip=_("Perception, then Stealth to find hiding places"))
        return Pick(control.key, _("Kind of search"), options=[quick, thorough], segments=True)


class _OpposedForm(_SkillForm):
    rows = (_SKILL, _BONUSES, _SITUATION, (_BASED_ON, "characteristic target"), (_("Observers"), "observers"))
    more = ((_("Shooting"), "range aim"), _IMPOSSIBLE)
    question, does = _("What {name} hides"), _("rolls this opposed check")

    def throws(self, choices: Opposed, index: int) -> Sequence[Effort]:
        return [OPPOSED.efforts(choices)[str(index)]]

    def shown(self, state: State, choices: Opposed, index: int, control: Control) -> Control | None:
        shown = super().shown(state, choices, index, control)
        return replace(shown, label=_("Penalty for all")) if shown and shown.key == "observers" else shown

    def opening(self, state: State, selected: Sequence[str]) -> Opposed:
        """Returns a check that the other side watches, unless several are selected."""
        observers = [] if selected[1:] else table.standing_heroes(state)
        if not selected[1:] and any(one.hero for one in table.people_of(state, selected)):
            foes = (one for one in state.all(Combatant) if not (one.hero or one.hidden or one.away))
            observers = [one.id for one in foes if not table.is_down(state, one.id)]
        return OPPOSED.proposed(state, list(dict.fromkeys([*selected, *observers])) or [""])

    def side_note(self, state: State, choices: Opposed, index: int) -> str:
        return f"{table.number(efforts.trial_now(state, self.throws(choices, index)[0]).target)}+"


class _GroupForm(_SkillForm):
    more: Sequence[table.Row] = (_BONUSES, (_BASED_ON, "characteristic range target"), _IMPOSSIBLE)
    can_react = False

    def opening(self, state: State, selected: Sequence[str]) -> Efforts:
        people = selected if selected[1:] else table.standing_heroes(state)
        choices: Efforts = self.kind.proposed(state, people or [""])
        return choices

    def shown(self, state: State, choices: Efforts, index: int, control: Control) -> Control | None:
        """Returns the control, but no target number while each has their own."""
        is_shared = choices.sides[index].target is not None or not choices.sides[1:]
        return super().shown(state, choices, index, control) if is_shared or control.key != "target" else None


class _PartyForm(_GroupForm):
    rows = (_SKILL, _SITUATION, (_("Secrecy"), "behind hidden"))
    question = _("What it is about")


class _LateForm(_GroupForm):
    rows = ((_("Looking for"), "against margin"), _SKILL, _SITUATION)
    has_tab, question, does = False, _("What it is about"), _("rolls this later look")

    def opening(self, state: State, selected: Sequence[str]) -> Efforts:
        """Returns a look by whoever is selected, against what was hidden last or else a margin of 0."""
        late = LATE_LOOK.proposed(state, selected or [""])
        return late if late.against else late.but(margin=0)

    def shown(self, state: State, choices: Any, index: int, control: Control) -> Control | None:
        late: Late = choices
        match shown := super().shown(state, late, index, control):
            case Pick(key="against"):
                return replace(shown, drop_down=True)
            case table.Number(key="margin") if late.margin is None:
                hidden = state.find(Concealment, late.against)
                return replace(shown, in_effect=hidden and hidden.margin)
        return shown


FORMS: tuple[table.Form[Any], ...] = (
    _CheckForm(CHECK),
    _OpposedForm(OPPOSED),
    _SearchForm(SEARCH),
    _PartyForm(PARTY_CHECK),
    _LateForm(LATE_LOOK),
)
