"""How this game's rolls are laid out in the GM's window."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tableside.i18n import _
from tableside.systems.mechwarrior import efforts, sheet
from tableside.systems.mechwarrior.checks import CHECK
from tableside.systems.mechwarrior.opposed import OPPOSED
from tableside.systems.mechwarrior.records import Effort, Efforts, Term
from tableside.systems.mechwarrior.searches import SEARCH
from tableside.systems.mechwarrior.skill_rolls import SkillRoll
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, State

_SKILL = (_("Skill"), "skill")
_APPLIES = (_("Bonuses"), "specialisations items situations modifier secret_modifier")
_TARGET = (_("Based on"), "characteristic range behind aim target hidden")
_IMPOSSIBLE = (_("Possible?"), "impossible")
_WITH_A_NEW_SKILL = {"characteristic": "", "specialisations": (), "items": (), "range": "", "aim": 0}


def _term(value: object, term: Term, rare: bool = False) -> table.Option:
    return table.Option(value, efforts.term_in_words(term), secret=term.secret, rare=rare)


class _SkillForm(table.Form[Any]):
    kind: SkillRoll[Any]

    def shown(
        self, state: State, choices: Efforts, index: int, control: table.Control
    ) -> table.Control | None:
        one, effort = table.person_at(state, choices, index), choices.sides[index]
        match control:
            case table.Pick(key="skill" | "supports"):
                return self._skills(state, one, control)
            case table.Pick(key="characteristic") if one:
                options = [
                    replace(
                        each,
                        label=f"{each.label} {table.number(sheet.characteristic(state, one, each.value))}",
                    )
                    for each in control.options[1:]
                ]
                tip = _("The characteristic that the target number starts from")
                under = (
                    effort.characteristic
                    or sheet.skill(state, one, self._own(choices, index)[0].skill).characteristic
                )
                return replace(
                    control, options=options, in_effect=under, drop_down=True, yields_to="target", tip=tip
                )
            case table.Pick(key="specialisations" | "items") if one:
                return replace(
                    control,
                    options=self._bonuses(state, one, choices, index, control.key),
                    yields_to="target",
                )
            case table.Pick(key="situations"):
                return replace(
                    control, options=[_term(each.value, each.value, True) for each in control.options]
                )
            case table.Pick(key="range"):
                penalties = efforts.range_penalties(state)
                tips = (
                    efforts.in_words(penalties[each.value]) if each.value else "" for each in control.options
                )
                options = [replace(each, tip=tip) for each, tip in zip(control.options, tips, strict=True)]
                return replace(control, options=options, drop_down=True)
            case table.Pick(key="characteristic"):
                return replace(control, drop_down=True)
            case table.Number(key="aim"):
                return replace(control, label=_("Aiming"), tip=_("Each round spent aiming is a bonus of 1."))
            case table.Number(key="modifier"):
                return replace(control, tip=_("Raises the target number. For a bonus, type a minus first."))
            case table.Number(key="target") if one:
                return replace(
                    control, in_effect=efforts.trial_now(state, self._own(choices, index)[0]).target
                )
        return control

    def _own(self, choices: Efforts, index: int) -> list[Effort]:
        """Returns what a side's own throws are for. A search has no skill to choose."""
        return list(SEARCH.efforts(choices).values()) if self.kind is SEARCH else [choices.sides[index]]  # type: ignore[arg-type]

    def _skills(self, state: State, one: Combatant | None, control: table.Pick) -> table.Pick:
        def labelled(option: table.Option) -> table.Option:
            level = f" {sheet.skill(state, one, option.value).level}" if one and option.on_sheet else ""
            also = {} if control.many else _WITH_A_NEW_SKILL
            return replace(option, label=option.label + level, rare=not option.on_sheet, also=also)

        options = list(map(labelled, control.options))
        if control.many:
            return replace(control, options=options, tip=_("Each is rolled first, and takes 2 hours."))
        return replace(control, options=options, yields_to="target", mirrored=True)

    def _bonuses(
        self, state: State, one: Combatant, choices: Efforts, index: int, key: str
    ) -> list[table.Option]:
        bonuses: dict[str, int] = dict.fromkeys(getattr(choices.sides[index], key), 0)
        for skill in (effort.skill for effort in self._own(choices, index)):
            bonuses |= (
                sheet.items_for(one, skill)
                if key == "items"
                else sheet.skill(state, one, skill).specialisations
            )
        return [_term(name, Term(name, -bonus)) for name, bonus in bonuses.items()]


class _CheckForm(_SkillForm):
    rows, more = (_SKILL, _APPLIES, _TARGET), ((_("Supports"), "supports"), _IMPOSSIBLE)


class _SearchForm(_SkillForm):
    rows, more = ((_("Search"), "thorough"), _APPLIES, _TARGET), (_IMPOSSIBLE,)
    question, does = _("What {name} searches"), _("rolls this search")


class _OpposedForm(_SkillForm):
    rows, more, question = (_SKILL, _APPLIES, _TARGET), (_IMPOSSIBLE,), _("What {name} hides")

    def opening(self, state: State, selected: Sequence[str]) -> Efforts:
        """Returns a check that the party watches, unless several are selected."""
        watching = (
            [] if selected[1:] else [who for who in table.standing_heroes(state) if who not in selected]
        )
        return OPPOSED.proposed(state, [*selected, *watching] or [""])

    def side_note(self, state: State, choices: Efforts, index: int) -> str:
        return f"{table.number(efforts.trial_now(state, choices.sides[index]).target)}+"


FORMS: tuple[table.Form[Any], ...] = (_CheckForm(CHECK), _OpposedForm(OPPOSED), _SearchForm(SEARCH))
