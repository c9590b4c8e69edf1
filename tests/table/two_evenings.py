"""Two evenings a week apart, with a villain who flees in the first and comes back in the second."""

from tableside.table.core.timeline import DAY
from tableside.table.preparation import encounters, library
from tableside.table.preparation.encounters import Encounter
from tableside.table.preparation.library import Character

BEGINNING = 1_800_000_000

FIRST = (
    *(
        "add heroes Ann, Bob",
        "keep table Weather: 1-3 Drizzle; 4 Fog for 1d4 hours",
        "start cellar",
        "open fight",
    ),
    *("attach Warning to cellar: Turn back", "show warning", "prepare attack vex as Sting 1d4"),
    *(
        "prepare tactics vex: Bolts when hurt",
        "fight",
        "extra turn vex",
        "reminder: The cellar floods",
        "next",
    ),
    *(
        "progress 4 secret: Guards wake",
        "tick guards",
        "progress 6: The ritual",
        "tick ritual",
        "roll on weather",
    ),
    *("refill ann 3 after a rest: Spells", "count ann spells -1", "vex is lame", "count vex +2: Potions"),
    *("ann 2d6: Kicks the lamp over", "dead newt 1", "clear fallen", "vex flees", "end fight"),
    *("give party 25 experience", "give ann: a brass key", "give bob secret: a cursed ring"),
    *("note: He left by the drain", "journal: Vex owes the smugglers", "evening: The drain"),
)
SECOND = (
    "previously",
    "rest 8 h",
    "start tower",
    "bob 2d6 public: Bars the door",
    "show again turn back",
    "tick ritual",
)


def prepare(play):
    play.do(library.keep_character, Character(name="Vex"))
    vex = play.state.all(Character)[-1]
    for name, title in (("Cellar", "Under the inn"), ("Tower", "The old tower")):
        play.do(encounters.add_encounter, Encounter(name=name, title=title))
        id = play.state.all(Encounter)[-1].id
        play.do(encounters.add_to_cast, id, vex, alias="Stranger")
        play.do(encounters.add_to_cast, id, Character(name="Newt"), 2)


def play_first(play):
    play.time = BEGINNING
    prepare(play)
    wounds = ("damage vex 3", "temporary ann 4") if play.state.game.tracks else ()
    return play.say(*FIRST[:3], *wounds, *FIRST[3:])


def play_second(play):
    play.time = BEGINNING + 7 * DAY
    return play.say(*SECOND)
