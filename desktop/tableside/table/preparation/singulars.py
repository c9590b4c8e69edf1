"""Guessing what one of "3 bandits" is called."""

import re

from tableside.i18n import language

_RULES = {
    "en": (
        ("(ss|us|is|os|clops|[^a-z]s)$", r"\1"),
        ("(wol|el|dwar|cal|loa|scar)ves$", r"\1f"),
        ("(kni|wi)ves$", r"\1fe"),
        ("(thie)ves$", r"\1f"),
        ("(zomb|pix|fa[eë]r|brown|kelp|gen|nix|valkyr|rook|magp)ies$", r"\1ie"),
        ("([^aeiou])ies$", r"\1y"),
        ("(ss|sh|ch|x|hero)es$", r"\1"),
        ("(?<!o)men$", "man"),
        ("(wo)men$", r"\1man"),
        ("(child)ren$", r"\1"),
        (r"\b([ml])ice$", r"\1ouse"),
        (r"\b(g)eese$", r"\1oose"),
        ("(?<=...)s$", ""),
    ),
    "de": (
        ("(ss|us|is)$", r"\1"),
        ("(w)ölfe$", r"\1olf"),
        ("(m)änner$", r"\1ann"),
        ("(?<=...)leute$", "mann"),
        ("(m)äuse$", r"\1aus"),
        ("(?<=er)innen$", "in"),
        ("(dit|at|ist|ent|ant|mon|bär|held|frau|mensch|elf|bar)en$", r"\1"),
        ("(bauer)n$", r"\1"),
        ("(?<=..e)n$", ""),
        ("(zwerg|dieb|hund|troll|skelett|bold|pferd|knecht|tier)e$", r"\1"),
        ("(geist|kind)er$", r"\1"),
        ("(?<=...)s$", ""),
    ),
}
"""For each language, endings and what replaces them. The first that fits is taken."""
_AFTER_THE_NOUN = re.compile(r" (?:of|at|in|from|with|on|des|der|von|vom|aus|mit) ", re.IGNORECASE)


def singular(name: str) -> str:
    """Returns a plural name as one of them would bear it: "men at arms" gives "Man at arms"."""
    end = found.start() if (found := _AFTER_THE_NOUN.search(name)) else len(name)
    noun, rest = name[:end], name[end:]
    for ending, replacement in _RULES.get(language(), _RULES["en"]):
        changed, fits = re.subn(ending, replacement, noun, flags=re.IGNORECASE)
        if fits:
            noun = changed
            break
    one = noun + rest
    return one[:1].upper() + one[1:] if one.islower() else one
