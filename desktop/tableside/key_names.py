"""Keys as hints name them, following the GM's choices. Usable without Qt, since refusals name keys too."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from tableside.i18n import _


@dataclass
class _Naming:
    moved: Mapping[str, str] = field(default_factory=dict)
    write: Callable[[str], str] = str


_naming = _Naming()


def name_keys(moved: Mapping[str, str], write: Callable[[str], str]) -> None:
    """`moved` has the first key of each command that has not its usual ones. `write` words a key."""
    _naming.moved, _naming.write = moved, write


def key_of(command: str, usual: str) -> str:
    """Empty if it has none. `usual` is given because a control may be built before its command."""
    key = _naming.moved.get(command, usual)
    return key and _naming.write(key)


def keyed(sentence: str, **usual: str) -> str:
    """Fills placeholders that are command ids: `keyed(_("{heal} heals."), heal="H")`."""
    return sentence.format_map({id: key_of(id, key) or _("(no key)") for id, key in usual.items()})
