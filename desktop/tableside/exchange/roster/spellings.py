"""The words that a roster may use, in English and German, whatever language the app is in."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

SHARED = {
    "name": "Character, Character name, Charakter, Charaktername, Figur, Held",
    "player": "Player name, Played by, Spieler, Spielerin, Spieler/in, Spielername, Gespielt von",
    "hero": "PC, PC/NPC, NPC/PC, PC or NPC, Is PC, Is player, Spielercharakter, Spielerfigur, SC, SC/NSC",
    "alias": "Deckname, Tarnname",
    "number": "Doppelgänger-Nummer",
    "hidden": "Verborgen, Versteckt",
    "away": "Absent, Abwesend",
    "real_dice": "Echte Würfel, Würfelt selbst, Würfelt mit echten Würfeln",
    "counters": "Zähler",
    "notes": "Note, Comment, Comments, Remarks, Notizen, Notiz, Anmerkungen, Bemerkungen",
    "attacks": "Angriffe, Attacken",
    "tactics": "Taktik, Taktiken",
    "skills": "Fähigkeiten, Fähigkeit, Fertigkeiten, Fertigkeit",
}

HEALTH = (
    "HP, Hit points, Hit point, Health, Health points, Life, Life points, "
    "LP, LeP, TP, Lebenspunkte, Trefferpunkte, Lebensenergie, Gesundheit"
)
SYNONYMS = (
    "AC, Armor class, Armour class, RK, Rüstungsklasse",
    "Initiative, Init, Ini, Initiative bonus, Init bonus, Initiative modifier, Init mod",
    "Saves, Saving throws, Rettungswürfe",
    "Proficiency, Proficiency bonus, Prof, Prof bonus, PB, Übungsbonus",
    "Sanity, SAN, Stabilität",
    "Attacks, Attack, Actions, Weapons, Weapon, Angriff, Aktionen, Waffen",
)
"""Where a game knows a column by one word of a set, the others probably mean it too."""

_LONGEST = 250
_UMLAUT = re.compile(r"(?<=[aou])e")


def spelt(spellings: Mapping[str, str], key: str) -> list[str]:
    return listed(spellings.get(key, ""))


def listed(words: str) -> list[str]:
    return [word.strip() for word in words.split(",") if word]


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Returns the text without case, spacing, signs or accents.

    So Stärke, STAERKE and "stärke:" all give the same.
    """
    letters = unicodedata.normalize("NFKD", text[:_LONGEST]).casefold()
    return _UMLAUT.sub("", "".join(filter(str.isalnum, letters)))


def _words(words: str) -> frozenset[str]:
    return frozenset(folded(word) or word for word in listed(words))


NOW = ("now", "current", "left", "jetzt", "aktuell", "aktueller")
MAXIMUM = ("max", "maximum", "maximal", "maximaler")
PLAIN_VALUE = ("score", "value", "total", "avg", "average", "wert")
"""What a header may add to the name of a number, and still mean that number."""
YES = _words("yes, y, true, 1, x, ✓, ✔, ja, j, wahr")
NO = _words("no, n, false, 0, -, –, nein, falsch")
NONE = _words("none, n/a, null, keine, keiner, niemand")
TOTALS = _words("total, totals, sum, average, summe, gesamt, durchschnitt")

HERO = _words(
    "pc, pcs, player, players, player character, character, hero, heroes, party, "
    "sc, spieler, spielerin, spielercharakter, spielerfigur, charakter, held, heldin, helden, gruppe"
)
NPC = _words("npc, npcs, is npc, non-player, non-player character, nsc, nichtspielercharakter")
_NEVER_A_PLAYER = NPC | _words(
    "gm, dm, sl, gmpc, dmpc, gamemaster, dungeonmaster, spielleiter, spielleiterin, spielleitung, "
    "monster, monsters, enemy, enemies, foe, foes, gegner, feind, feinde"
)
NO_HERO = _NEVER_A_PLAYER | _words(
    "game master, dungeon master, master, keeper, referee, ref, narrator, storyteller, judge, warden, mc, "
    "meister, meisterin, spielmeister, erzähler, erzählerin, creature, beast, boss, minion, mob, villain, "
    "adversary, opponent, hostile, neutral, friendly, ally, allies, "
    "kreatur, bösewicht, scherge, verbündeter, verbündete"
)
"""The words for the GM, and for whoever the GM plays."""
NAME_HEADERS = NPC | _words(
    "names, monster, monsters, creature, creatures, enemy, enemies, foe, foes, beast, adversary, combatant, "
    "characters, char, pc, hero, investigator, pilot, unit, "
    "namen, kreatur, wesen, gegner, feind, sc, heldin, nom, nombre, nome, naam, imię, имя"
)
"""What heads the names in a roster that has no column called Name."""
DESCRIPTIONS = _words("class, race, species, ancestry, background, role, type, klasse, volk, rolle, typ")


def is_player(cell: str) -> bool:
    """Returns whether a Player cell names a player, and not nobody, the GM ("Sam (DM)") or a foe."""
    word = folded(cell).removeprefix("the")
    is_nobody = not folded(cell) or folded(cell) in NONE or (folded(cell) in NO and cell.lower() != "n")
    parts = map(folded, re.findall(r"[^\W\d_]+", cell))
    return not (is_nobody or word in NO_HERO or _NEVER_A_PLAYER.intersection(parts))
