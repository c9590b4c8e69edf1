"""Party: several people make the same check."""

from tableside.i18n import _
from tableside.systems.machines_and_sorcery.records import Effort
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import TogetherForm
from tableside.ui.systems.machines_and_sorcery.ladder_form import LadderForm


class PartyForm(LadderForm, TogetherForm):
    id, title, key = "party", _("Party"), "Y"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Who rolls?"))
        self._held = self._held.but(no_skill=True)

    def usual_people(self) -> list[str]:
        return self.standing_heroes()

    def people_for_saved(self) -> list[str]:
        self._chosen = None
        return self.usual_people()

    def call_for(self, attribute: str, who: list[str] | None) -> None:
        """Sets up a roll to learn what a character does not know yet, in which no skill applies."""
        self._chosen = who
        self._held = self._held.but(sides=(Effort(attributes=(attribute,)),), no_skill=True)
        self.wanted.emit()

    def names(self) -> str:
        return _("The whole party") if self._chosen is None else super().names()

    def keep_side(self, side: Effort) -> None:
        unskilled = all(use == "refused" for use in side.skills.values())
        granted = side.skills != self.shown_side().skills
        self.whole.change(sides=(side,), no_skill=unskilled if granted else self._held.no_skill)
