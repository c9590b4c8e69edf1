"""The words that a roster may use, in English and German, whatever language the app is in."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

SHARED = {
    "name": "Character, Character name, Charakter, Charaktername, Figur, Held",
    "player": "Player name, Played by, Spieler, Spielerin, Spieler/in, Spielername, Gespielt von",
    "hero": "PC, Spielercharakter, Spielerfigur, SC",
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

_LONGEST = 250
_UMLAUT = re.compile(r"(?<=[aou])e")


def spelt(spellings: Mapping[str, str], key: str) -> list[str]:
    return [word.strip() for word in spellings.get(key, "").split(",") if word]


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Returns the text without case, spacing, signs or accents.

    So Stärke, STAERKE and "stärke:" all give the same.
    """
    letters = unicodedata.normalize("NFKD", text[:_LONGEST]).casefold()
    return _UMLAUT.sub("", "".join(filter(str.isalnum, letters)))


def _words(*words: str) -> frozenset[str]:
    return frozenset(folded(word) or word for word in words)


NOW = ("now", "current", "left", "jetzt", "aktuell", "aktueller")
MAXIMUM = ("max", "maximum", "maximal", "maximaler")
YES = _words("yes", "y", "true", "1", "x", "✓", "✔", "ja", "j", "wahr")
NO = _words("no", "n", "false", "0", "-", "–", "nein", "falsch")
NO_PLAYER = _words("", "npc", "nsc", "gm", "sl", "none", "na", "null", "keiner", "niemand")
TOTALS = _words("total", "totals", "sum", "average", "summe", "gesamt", "durchschnitt")
