"""The licence notices of everything that an installer carries."""

import json
import re
import shutil
from collections.abc import Mapping, Sequence
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import Any

import recipe

_TEXTS = Path(__file__).with_name("licences")
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
# These wheels hold only the notice of the commercial licence. We take them under the LGPL.
_UNDER_THE_LGPL = {"pyside6-essentials", "shiboken6"}
_BUILT_IN = """--- Libraries built into it ---

As its bill of materials lists them. Each is the copyright of its authors, and its own notice
is with its source, at the address given. Where there is a choice of licences, Tableside takes
the Apache licence (Apache-2.0.txt), or else the MIT licence. The terms of the MIT, BSD, zlib
and Unicode licences stand in Qt-third-party.txt.
"""


def write(folder: Path, site: Path, others: Mapping[str, Sequence[Path]]) -> Path:
    """Fill `folder` for the packages in `site`, and for `others`: the licence files of each further part."""
    folder.mkdir(parents=True, exist_ok=True)
    parts = {"Inter (font)": [recipe.RESOURCES / "fonts" / "OFL.txt"], **others}
    qt_version, built_in = "", {}
    for package in distributions(path=[str(site)]):
        if package.name.lower().replace("_", "-") in _UNDER_THE_LGPL:
            qt_version = package.version
        else:
            part = f"{package.name} {package.version}"
            parts[part], built_in[part] = _licence_files(package), _built_in(package)
    for part, files in parts.items():
        if not files:
            raise recipe.BuildError(f"{part} comes with no licence file, so it cannot be shipped.")
        texts = [f"--- {file.name} ---\n\n".encode() + file.read_bytes() for file in files]
        if libraries := built_in.get(part):
            texts.append("\n".join([_BUILT_IN, *libraries]).encode())
        (folder / f"{_file_name(part)}.txt").write_bytes(b"\n\n".join(texts))
    for text in _TEXTS.glob("*.txt"):
        shutil.copyfile(text, folder / text.name)
    listed = "\n".join(f"  {part}: {_file_name(part)}.txt" for part in sorted(parts, key=str.lower))
    introduction = (_TEXTS / "README.template").read_text("utf-8")
    readme = introduction.format(version=recipe.VERSION, qt_version=qt_version, parts=listed)
    (folder / "README.txt").write_text(readme, "utf-8")
    return folder


def _file_name(part: str) -> str:
    return re.sub(r"[^\w.+]+", "-", part).strip("-")


def _built_in(package: Distribution) -> list[str]:
    """A compiled wheel names them in a CycloneDX file, and holds no licence file of theirs."""
    bills = [file for file in package.files or [] if file.match("sboms/*.cyclonedx.json")]
    libraries = [one for bill in bills for one in json.loads(bill.read_text("utf-8"))["components"]]
    return [_credit(library) for library in libraries if library.get("scope") != "excluded"]


def _credit(library: Mapping[str, Any]) -> str:
    licences = " AND ".join(licence["expression"] for licence in library["licenses"])
    sources = [link["url"] for link in library.get("externalReferences", ()) if link["type"] == "vcs"]
    lines = [f"{library['name']} {library['version']}: {licences}", library.get("author"), *sources]
    return "\n  ".join(filter(None, lines)) + "\n"


def _licence_files(package: Distribution) -> list[Path]:
    named = [file for file in package.files or [] if _LICENCE_FILE.search(str(file)) and file.suffix != ".py"]
    return [path for file in named if (path := Path(str(file.locate()))).is_file()]
