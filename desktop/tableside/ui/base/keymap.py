"""Which command has which keys: the usual ones, and the GM's own over them."""

import re
from collections.abc import Iterable, Mapping, Sequence

from PySide6.QtCore import Qt

from tableside.i18n import _
from tableside.ui.base.settings import Settings
from tableside.ui.base.strokes import ALT_GR, Stroke, is_global, on_a_mac, parsed, portable, written

Keys = tuple[Stroke, ...]

URGENT = ("cover", "live", "frozen", "curtain")
"""These always have a key, and it works while typing."""
MOST_KEYS = 3

_FIXED = ("Return", "Esc", "Space")
_DICE = tuple("0123456789=")
_CONTROLS = ("Tab", "Shift+Tab", "Backtab", "Shift+Backtab", *_FIXED)
_EDITING = (
    *(f"Ctrl+{key}" for key in "ACVXYZ"),
    "Ctrl+Shift+Z",
    "Ctrl+Ins",
    *(
        f"{held}+{key}"
        for held in ("Ctrl", "Ctrl+Shift")
        for key in ("Left", "Right", "Home", "End", "Backspace", "Del")
    ),
)
_MACS_OWN = ("Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+W", "Ctrl+Space", "Ctrl+Tab", "Ctrl+`", "Ctrl+?")
_DESKTOPS_OWN = ("Alt+F4", "Alt+Tab", "Alt+Space")


def mac_twin(key: str) -> str:
    """Returns a second key for one that a MacBook reaches only with fn, or nothing.

    Qt's Ctrl is ⌘, and ⇧⌘5 takes screenshots.
    """
    if found := re.fullmatch(r"(Shift\+)?F([1-9]|10)", key):
        return f"Ctrl+{'Alt+' if found[1] else ''}{found[2][-1]}"
    return {"Del": "Shift+Backspace", "PgUp": "Alt+Left", "PgDown": "Alt+Right"}.get(key, "")


def is_fixed(stroke: Stroke) -> bool:
    return _among(stroke, _FIXED)


def objection(id: str, stroke: Stroke) -> str:
    """Returns why this command cannot have this key, or nothing. Who has the key now does not count."""
    if not _can_be_stored(stroke):
        return _("That key cannot be a shortcut.")
    if _among(stroke, _DICE):
        reason = _("{key} is for typing real dice.")
    elif _among(stroke, _CONTROLS):
        reason = _("{key} is needed in every form.")
    elif _among(stroke, _MACS_OWN if on_a_mac() else _DESKTOPS_OWN):
        reason = _("{key} belongs to the system.")
    elif stroke[1] & ALT_GR == ALT_GR and stroke[0] < Qt.Key.Key_Escape and not on_a_mac():
        reason = _("{key} types a character on some keyboards.")
    elif id in URGENT and (not is_global(stroke) or _among(stroke, _EDITING)):
        reason = _("This command must work while you type, and {key} would not. Try a function key.")
    else:
        return ""
    return reason.format(key=written(stroke))


class Keymap:
    """The keys of every command.

    A stored choice that makes no sense, or collides with another, is ignored.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.usual: dict[str, Keys] = {}
        self._usual_owners: dict[Stroke, str] = {}
        self.keys: dict[str, Keys] = {}
        self.owners: dict[Stroke, str] = {}
        stored = {id: _read(text) for id, text in settings.chosen_keys().items()}
        self.chosen = {id: keys for id, keys in stored.items() if keys is not None}
        """Also for the commands of other games."""

    def add(self, id: str, keys: Sequence[str]) -> None:
        twins = filter(None, map(mac_twin, keys)) if on_a_mac() else ()
        strokes = tuple(dict.fromkeys(map(parsed, (*keys, *twins))))
        for stroke in strokes:
            if stroke in self._usual_owners:
                raise ValueError(f"{self._usual_owners[stroke]} and {id} both have {portable(stroke)}")
        self._usual_owners |= dict.fromkeys(strokes, id)
        self.usual[id] = strokes
        if id in self.chosen or any(stroke in self.owners for stroke in strokes):
            self._share_out()
        else:
            self._give(id, strokes)

    def with_keys(self, id: str, keys: Iterable[Stroke]) -> dict[str, Keys]:
        """Returns the choices that give the command just these keys, taken from whoever has them."""
        keys = self._with_fixed(id, keys)
        changed = {id: keys}
        for other in {self.owners.get(stroke, id) for stroke in keys} - {id}:
            changed[other] = tuple(stroke for stroke in self.keys[other] if stroke not in keys)
        return {each: own for each, own in (self.chosen | changed).items() if own != self.usual.get(each)}

    def choose(self, chosen: Mapping[str, Keys]) -> None:
        self.chosen = dict(chosen)
        self._settings.choose_keys({id: " ".join(map(portable, keys)) for id, keys in chosen.items()})
        self._share_out()

    def _with_fixed(self, id: str, keys: Iterable[Stroke]) -> Keys:
        return tuple(dict.fromkeys([*keys, *filter(is_fixed, self.usual[id])]))

    def _is_sound(self, id: str) -> bool:
        keys, usual = self.chosen[id], self.usual[id]
        return bool(keys or id not in URGENT) and not any(
            objection(id, stroke) for stroke in keys if stroke not in usual
        )

    def _share_out(self) -> None:
        self.keys, self.owners = {}, {}
        sound = {
            id: self._with_fixed(id, keys)
            for id, keys in self.chosen.items()
            if id in self.usual and self._is_sound(id)
        }
        urgent = {id: sound.get(id, self.usual[id]) for id in URGENT if id in self.usual}
        claimed = [stroke for keys in urgent.values() for stroke in keys]
        for id, keys in urgent.items():
            self._give(id, keys if len(claimed) == len(set(claimed)) else self.usual[id])
        for id, keys in sound.items():
            if id not in self.keys and not any(stroke in self.owners for stroke in keys):
                self._give(id, keys)
        for id, keys in self.usual.items():
            if id not in self.keys:
                self._give(id, tuple(stroke for stroke in keys if stroke not in self.owners))

    def _give(self, id: str, keys: Keys) -> None:
        self.keys[id] = keys
        self.owners |= dict.fromkeys(keys, id)


def _among(stroke: Stroke, keys: Iterable[str]) -> bool:
    return stroke in map(parsed, keys)


def _can_be_stored(stroke: Stroke) -> bool:
    """Returns whether the key survives being written and read back. A dead key or a media key does not."""
    return _read(portable(stroke)) == (stroke,)


def _read(text: str) -> Keys | None:
    words = text.split(maxsplit=MOST_KEYS)
    try:
        return tuple(dict.fromkeys(map(parsed, words))) if len(words) <= MOST_KEYS else None
    except ValueError:
        return None
