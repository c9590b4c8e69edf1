"""Text that a GM may well type or paste, and that a careless window would obey or choke on."""

MARKUP = "<b>x</b> <img src=x.png> &amp;"
FORMATS = "%s {0} {name} %1 A&B [*]"
EMOJI = "🐉👩‍👩‍👧 🇳🇴"
HEBREW = "דרקון זקן"
ARABIC = "تنين عجوز"
OVERRIDE = "Bob\u202e\u2067evil"
STACKED = "Z" + "\u0301\u0489\u20dd\u1dc4" * 12 + "algo"
LINES = "one\ntwo\r\nthree\u2028four\tfive"
LONG = ("Long-winded words " * 300)[:4999] + "."
UNBROKEN = "W" * 5000

SHORT = (MARKUP, FORMATS, EMOJI, HEBREW, ARABIC, OVERRIDE, STACKED, LINES)
ALL = (*SHORT, LONG, UNBROKEN)
