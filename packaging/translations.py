"""Bring every catalogue up to date with the source, compile it, and list what is still untranslated."""

import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import recipe


def catalogue_files() -> list[Path]:
    return sorted((recipe.RESOURCES / "translations").glob("*/LC_MESSAGES/tableside.po"))


def read(path: Path) -> Catalog:
    return read_po(BytesIO(path.read_bytes()), locale=None, abort_invalid=True)


def extracted() -> Catalog:
    """The keywords are in pyproject.toml."""
    with TemporaryDirectory() as folder:
        template = Path(folder, "tableside.pot")
        command = [sys.executable, "-m", "babel.messages.frontend", "-q", "extract", "-o", str(template)]
        subprocess.run(command, cwd=recipe.ROOT, check=True)
        return read(template)


def compiled(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def untranslated(catalogue: Catalog) -> list[Message]:
    def is_done(message: Message) -> bool:
        forms = message.string if isinstance(message.string, tuple | list) else [message.string]
        return all(forms) and not message.fuzzy

    return [message for message in catalogue if message.id and not is_done(message)]


def update(path: Path, template: Catalog) -> Catalog:
    catalogue = read(path)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        # Babel takes "10% of" for a placeholder, but the app's are all in braces.
        message.flags &= {"fuzzy"}
    with path.open("wb") as file:
        write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
    catalogue = read(path)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))
    return catalogue


def main() -> int:
    template = extracted()
    gaps = [
        f"{path.parent.parent.name}: {message.id}"
        for path in catalogue_files()
        for message in untranslated(update(path, template))
    ]
    print("\n".join(gaps) or f"All {len(template)} messages are translated.")
    return 1 if gaps else 0


if __name__ == "__main__":
    sys.exit(main())
