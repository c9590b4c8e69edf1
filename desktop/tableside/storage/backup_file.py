"""One dated backup, and where backups are kept."""

import os
import time
from pathlib import Path
from typing import NamedTuple

from tableside.paths import user_folder


class Backup(NamedTuple):
    taken: float
    path: Path

    @property
    def date(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.taken))

    @property
    def campaign_name(self) -> str:
        named = self.path.parent if holds(self.path) else self.path
        return named.name.partition(".")[0]


def folder() -> Path:
    return Path(os.path.realpath(user_folder("backups")))


def holds(path: Path) -> bool:
    return path.parent.parent == folder()
