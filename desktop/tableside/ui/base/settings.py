"""What belongs to the user and not to a campaign: looks, layout, displays, keys and recent files."""

import os
from collections.abc import Mapping
from pathlib import Path
from zlib import crc32

from PySide6.QtCore import QByteArray, QSettings

from tableside.paths import user_folder

RECENT_KEPT = 10
TEXT_SIZES = (90, 100, 115, 130, 150, 200)
PLAYER_SIZES = (80, 90, 100, 110, 125, 140)


class Settings:
    """The user's settings file. A value that is missing or makes no sense reads as its default."""

    def __init__(self) -> None:
        self._store = QSettings(str(user_folder("settings.ini")), QSettings.Format.IniFormat)

    def set(self, key: str, value: object) -> None:
        if self._store.value(key) != value:
            self._store.setValue(key, value)
            self._store.sync()

    def text(self, key: str) -> str:
        value = self._store.value(key, "")
        return value if isinstance(value, str) else str(value).lower()

    def flag(self, key: str, default: bool) -> bool:
        return {"true": True, "false": False}.get(self.text(key), default)

    def blob(self, key: str) -> QByteArray:
        value = self._store.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def percent(self, key: str, allowed: tuple[int, ...]) -> int:
        return next((size for size in allowed if str(size) == self.text(key)), 100)

    def chosen_keys(self) -> dict[str, str]:
        """Returns the keys that the GM has chosen, by command id."""
        names = (name for name in self._store.allKeys() if name.startswith("keys/"))
        return {name.removeprefix("keys/"): self.text(name) for name in names}

    def choose_keys(self, keys: Mapping[str, str]) -> None:
        self._store.remove("keys")
        for id, text in keys.items():
            self._store.setValue(f"keys/{id}", text)
        self._store.sync()

    def recent(self, section: str = "recent") -> list[Path]:
        """Returns the latest campaigns, or with "games" the latest game files."""
        names = (self.text(f"{section}/{place}") for place in range(RECENT_KEPT))
        return [user_folder(name).absolute() for name in names if name]

    def remember(self, path: Path, section: str = "recent") -> None:
        if (earlier := self.recent(section))[:1] == [path]:
            return
        for place, each in enumerate([path, *(one for one in earlier if one != path)][:RECENT_KEPT]):
            self._store.setValue(f"{section}/{place}", _portable(each))
        self._store.sync()

    def edited_file(self, campaign: Path) -> Path | None:
        """Returns the file in which a campaign's game was last edited."""
        return user_folder(name).absolute() if (name := self.text(_edited_key(campaign))) else None

    def note_edited_file(self, campaign: Path, path: Path) -> None:
        self.set(_edited_key(campaign), _portable(path))


def _edited_key(campaign: Path) -> str:
    return f"edited/{crc32(os.fsencode(_portable(campaign)))}"


def _portable(path: Path) -> str:
    """Returns a path as relative if it is inside the data folder, since a stick's drive letter changes."""
    home = user_folder().absolute()
    return path.relative_to(home).as_posix() if path.is_relative_to(home) else str(path)
