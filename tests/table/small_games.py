"""Small games that declare one thing each, for testing what the table makes of it."""

from tableside.table import for_games as table
from tableside.table.for_games import Phrase, demos, fields
from tests.fifth_game.rules.coin_toss.game import Toss


def _track(name, hue, **how):
    return table.Track(name.lower(), Phrase(f"small.{name.lower()}", name)(), hue, **how)


HP = _track("HP", "body", stops=True, reports_temporary=True)
STRESS = _track("Stress", "mind", counts="up", stops=True)
GRIT = _track("Grit", "spirit", counts="boxes", stops=True)
MORE = (_track("Sanity", "mind"), _track("Luck", "spirit", counts="boxes"), _track("Armour", "body"))
NAMED = tuple(
    table.NamedCondition(Phrase(f"small.{name}", name)(), f"What being {name} does")
    for name in ("poisoned", "restrained", "restless", "unconscious", "taken out")
)
_MAXIMUMS = {"hp": 10, "stress": 9, "grit": 4, "sanity": 50, "luck": 12, "armour": 3}


class SmallGame(table.Game):
    id, title = "small", "Small"
    tracks = (HP,)
    rolls = (Toss(), table.DAMAGE, table.HEALING, table.TEMPORARY, table.INITIATIVE, table.FREE_DICE)

    def round_seconds(self, state):
        return 6

    def attributes(self, state):
        return {}

    def sheet(self, state):
        maximums = [fields.Number(one.id, table.say(one.label), low=1) for one in self.tracks]
        own = [fields.Number("pluck", "Pluck", low=1), fields.Number("speed", "Speed"), *maximums]
        return [fields.Section("Numbers", own), fields.Section("Story", [table.PORTRAIT, table.NOTES])]

    def new_sheet(self, state, given):
        return {"pluck": 1, "speed": 0, **{one.id: _MAXIMUMS[one.id] for one in self.tracks}} | given

    def initiative(self, state, combatant):
        own = table.initiative_of(state, combatant.id)
        return (combatant.sheet["speed"] if own is None else own,)

    def initiative_bonus(self, state, combatant):
        return combatant.sheet["speed"]

    def demo(self, draft):
        demos.add(draft, "Troll", {})
        for name in ("Mara", "Pike"):
            demos.add(draft, name, {}, hero=True)


def small_game(**declared):
    return type("Declared", (SmallGame,), declared)()
