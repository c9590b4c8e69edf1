"""Lets one number stand for every score of a sheet that is not typed in, as for a throwaway foe."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from tableside.table.core.combatants import Combatant


class OneBonus(Struct, frozen=True):
    scores: str
    """The key of the sheet's scores."""
    key: str
    """The key of the one number."""
    default: int = 0

    def written(self, combatant: Combatant, id: str) -> int:
        """Returns a score as it is on paper."""
        usual = combatant.sheet.get(self.key, self.default)
        return int(combatant.sheet.get(self.scores, {}).get(id, usual))

    def shown(self, combatant: Combatant, ids: Iterable[str]) -> dict[str, Any]:
        """Returns the sheet with all these scores filled in."""
        return combatant.sheet | {self.scores: {id: self.written(combatant, id) for id in ids}}

    def edited(self, combatant: Combatant, key: str, value: Any) -> dict[str, Any]:
        """Returns the sheet with a new value. Scores that were not touched go on following the one number."""
        if key == self.scores:
            typed = {id: score for id, score in value.items() if score != self.written(combatant, id)}
            value = combatant.sheet.get(key, {}) | typed
        return combatant.sheet | {key: value}
