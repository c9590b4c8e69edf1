"""Where the app's own files and the user's data live."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def resource(*parts: str) -> Path:
    """A wheel carries `resources/` inside the package; a checkout keeps it at the top level."""
    packaged = _PACKAGE / "resources"
    root = packaged if packaged.is_dir() else _PACKAGE.parent.parent / "resources"
    return root.joinpath(*parts)


def user_folder(*parts: str) -> Path:
    """A folder for per-user data. It may not exist yet."""
    if home := os.environ.get("TABLESIDE_HOME"):
        return Path(home).expanduser().joinpath(*parts)
    from platformdirs import user_data_path

    return user_data_path("Tableside", appauthor=False).joinpath(*parts)
