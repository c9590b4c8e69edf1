"""CPython and libraries for any system from conda-forge, whose builds run on old systems too."""

import json
from pathlib import Path

import recipe

_CLIENT = "py-rattler==0.30.0"
_INSTALL = """
import asyncio, os, sys
from rattler import BuildString, GenericVirtualPackage, PackageName, Version, install, solve
folder, cache, subdir, *specs = sys.argv[1:]
oldest = {"linux": {"__glibc": "2.28", "__linux": "4.18", "__unix": "0"},
          "osx": {"__osx": "12", "__unix": "0"}, "win": {"__win": "10"}}[subdir.partition("-")[0]]
system = [GenericVirtualPackage(PackageName(n), Version(v), BuildString("0")) for n, v in oldest.items()]
async def main():
    records = await solve(["conda-forge"], specs, platforms=[subdir, "noarch"], virtual_packages=system)
    await install(records, folder, cache, show_progress=False)
asyncio.run(main())
os._exit(0)  # Its threads can crash an interpreter that is shutting down.
"""


def environment(subdir: str, *specs: str) -> Path:
    """These packages and their dependencies, installed, which writes the folder's path into some files."""
    script = recipe.WORK / "tools" / "conda_install.py"

    def make(folder: Path) -> None:
        python = recipe.tool_python("rattler", _CLIENT)
        script.write_text(_INSTALL, "utf-8")
        recipe.run(python, script, folder, recipe.WORK / "conda" / f"{subdir}-packages", subdir, *specs)

    return recipe.cached(f"conda/{subdir}", specs, make)


def packages(subdir: str, *specs: str) -> dict[str, Path]:
    """Each package of that environment as it was published, by "name version". Licences are under info/."""
    records = [
        json.loads(file.read_bytes()) for file in environment(subdir, *specs).glob("conda-meta/*.json")
    ]
    return {
        f"{record['name']} {record['version']}": Path(record["extracted_package_dir"]) for record in records
    }
