"""The figures of a game file, and the demo that is made of them."""

from collections.abc import Mapping, Sequence
from typing import Any

from tableside.i18n import _
from tableside.systems.from_file import format
from tableside.systems.from_file.errors import GameFileError, at, check_known
from tableside.systems.from_file.rolls.kinds import FileRoll
from tableside.systems.from_file.sheet import FileSheet
from tableside.table import for_games as table
from tableside.table.for_games import Draft, demos, hints

_EVENING = 19 * table.HOUR


def attack_kind(kinds: Mapping[str, FileRoll]) -> FileRoll:
    """Returns what an attack is unless it says otherwise: the first roll with a victim, or else the first."""
    return next((one for one in kinds.values() if one.mechanic.spec.victim), next(iter(kinds.values())))


class Figures:
    """Raises GameFileError for whatever is wrong with a figure or with the demo."""

    def __init__(self, sheet: FileSheet, kinds: Mapping[str, FileRoll]) -> None:
        self._sheet, self._kinds, self._document = sheet, kinds, sheet.document
        self._specs, self._demo = sheet.description.figures, sheet.description.demo
        self._all = {id: self._figure(one) for id, one in self._specs.items()}
        self.stock = tuple(one for id, one in self._all.items() if not self._specs[id].hero)
        if demo := self._demo:
            for line in demo.cast:
                check_known(f"{line.key}.figure", line.figure, self._all)
            for line in demo.encounter.cast if demo.encounter else ():
                check_known(
                    f"{line.key}.figure", line.figure, [id for id, one in self._specs.items() if not one.hero]
                )
            for hint in demo.hints:
                check_known(
                    f"{hint.key}.roll",
                    hint.roll,
                    [*kinds, *sheet.description.afterwards, "damage", "initiative"],
                )

    def _figure(self, spec: format.Figure) -> table.Character:
        said, attacks = self._document.said, []
        for attack in spec.attacks:
            id = attack.roll or attack_kind(self._kinds).id
            check_known(f"{attack.key}.roll", id, [each for each, kind in self._kinds.items() if kind.saves])
            kind = self._kinds[id]
            usual = kind.mechanic.choices.usual(kind.choices(kind=id, sides=(kind.side(),)), ())
            attacks.append(
                (
                    str(said(attack.name)),
                    kind.mechanic.choices.given(usual, attack.choices, f"{attack.key}.choices"),
                )
            )
        if len({name.casefold() for name, _choices in attacks}) < len(attacks):
            raise GameFileError(
                f"{spec.key}.attacks", _("{who} has another attack of that name.").format(who=spec.title)
            )
        sheet = self._sheet.sheet_from(spec.sheet, f"{spec.key}.sheet")
        with at(f"{spec.key}.attacks"):
            sheet |= table.fighting_style(str(said(spec.tactics)), *attacks)
        sheet |= {table.NOTES.key: str(said(spec.notes))} if spec.notes else {}
        return table.stock_figure(spec.id, str(self._document.name(spec))).but(sheet=sheet)

    def _traits(self, line: format.CastLine) -> dict[str, Any]:
        return {"count": line.count, "hidden": line.hidden, "alias": str(self._document.said(line.alias))}

    def demo(self, draft: Draft) -> None:
        """Sets the demo up. A file without one gets a scene with its heroes and one foe."""
        said, demo = self._document.said, self._demo
        if demo is None:
            demos.open_scene(draft, _("The first scene"), _EVENING, "backdrop:road")
            heroes = [one for id, one in self._all.items() if self._specs[id].hero][:6]
            for hero in heroes or [table.Character(name=_("Hero"))]:
                demos.add(draft, hero.name, hero.sheet, hero=True)
            foe = next(iter(self.stock), table.Character(name=_("Foe")))
            demos.add(draft, foe.name, foe.sheet)
            return
        demos.open_scene(draft, str(said(demo.scene)), _EVENING, f"backdrop:{demo.backdrop}")
        for line in demo.cast:
            figure = self._all[line.figure]
            demos.add(
                draft, figure.name, figure.sheet, hero=self._specs[line.figure].hero, **self._traits(line)
            )
        if demo.fight:
            table.start_fight(draft)
        if encounter := demo.encounter:
            name, title, notes = (
                str(said(one)) for one in (encounter.name, encounter.scene, encounter.notes)
            )
            cast = demos.encounter(
                draft, name, title, notes, encounter.fight, f"backdrop:{encounter.backdrop}"
            )
            for line in encounter.cast:
                cast(self._all[line.figure], **self._traits(line))

    def hints(self) -> Sequence[table.Hint]:
        said, own = self._document.said, self._demo.hints if self._demo else ()
        steps = [
            table.Hint(said(one.name), said(one.clicks), said(one.line), hints.rolled(one.roll))
            for one in own
        ]
        return [*steps, hints.undo()] if steps else ()
