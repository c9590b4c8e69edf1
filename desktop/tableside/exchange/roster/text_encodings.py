"""The encodings in which a roster's text can be saved."""

from tableside.exchange.roster.grid import RosterError
from tableside.i18n import N_, _

ENCODINGS = {
    "utf_8": ("UTF-8", N_("All languages")),
    "utf_16": ("UTF-16", N_("All languages")),
    "utf_32": ("UTF-32", N_("All languages")),
    "cp1252": ("Windows-1252", N_("Western European")),
    "cp1250": ("Windows-1250", N_("Central European")),
    "cp1251": ("Windows-1251", N_("Cyrillic")),
    "cp1253": ("Windows-1253", N_("Greek")),
    "cp1254": ("Windows-1254", N_("Turkish")),
    "cp1255": ("Windows-1255", N_("Hebrew")),
    "cp1256": ("Windows-1256", N_("Arabic")),
    "cp1257": ("Windows-1257", N_("Baltic")),
    "cp1258": ("Windows-1258", N_("Vietnamese")),
    "cp874": ("Windows-874", N_("Thai")),
    "cp932": ("Shift JIS", N_("Japanese")),
    "cp949": ("Windows-949", N_("Korean")),
    "gb18030": ("GB18030", N_("Simplified Chinese")),
    "cp950": ("Big5", N_("Traditional Chinese")),
    "mac_roman": ("Mac Roman", N_("Western European")),
    "cp850": ("CP850", N_("Western European")),
    "latin_1": ("ISO-8859-1", N_("Western European")),
    "iso8859_2": ("ISO-8859-2", N_("Central European")),
    "koi8_r": ("KOI8-R", N_("Cyrillic")),
}
"""The name of each encoding that the preview offers, and what it is for."""

# Among all code pages, a few names are too little to go by. Latin-1 takes any bytes, so the preview opens.
_USUAL = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


def decoded(data: bytes, encoding: str = "") -> tuple[str, str]:
    """Returns a file's text and its encoding, which is the one given, or else the first usual one to fit."""
    from charset_normalizer import from_bytes

    # No sample is judged for its looks: names from two scripts would count against UTF-8.
    allowed = [encoding] if encoding else _USUAL
    text = from_bytes(data, steps=1, chunk_size=0, cp_isolation=allowed, preemptive_behaviour=False).best()
    if text is None:
        wording = _("It cannot be read as “{encoding}”. Choose another encoding.")
        raise RosterError(wording.format(encoding=_name(encoding)))
    return str(text), text.encoding


def _name(encoding: str) -> str:
    return ENCODINGS[encoding][0] if encoding in ENCODINGS else encoding


def encoding_notice(encoding: str) -> str:
    """Returns the sentence that names an encoding, unless there is none or it is Unicode."""
    if not encoding or encoding.startswith("utf"):
        return ""
    return _("The text was read as {encoding}.").format(encoding=_name(encoding))
