"""The Linux packages: a .deb, and a portable .tar.gz."""

import gzip
import platform
import shutil
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from pathlib import Path

import icon
import recipe
import upgrading
from linux import frozen, trial

HOME = "opt/tableside"
_ROOT = recipe.WORK / "linux" / "root"
_PACKAGES = ("tableside_*_amd64.deb", "*-linux-x86_64.tar.gz")
# The project has no address, and Debian's format wants one.
_MAINTAINER = "The Tableside project <tableside@example.org>"
_SYNOPSIS = "companion for a tabletop game master, with a screen for the players"
_LONG_DESCRIPTION = "Tracks turns and wounds, rolls checks with exact odds, and works offline."


def build() -> list[Path]:
    if sys.platform != "linux" or platform.machine() != "x86_64":
        raise recipe.BuildError("The Linux packages are built on Debian or Ubuntu, on x86-64.")
    root = recipe.fresh(_ROOT)
    program = frozen.assemble(root / HOME)
    lay_out_deb(root, icon.pngs())
    for old in [file for pattern in _PACKAGES for file in recipe.DIST.glob(pattern)]:
        old.unlink()
    deb = recipe.DIST / f"tableside_{recipe.VERSION}_amd64.deb"
    portable = recipe.DIST / f"{recipe.NAME}-{recipe.VERSION}-linux-x86_64.tar.gz"
    recipe.say("Compressing")
    with ThreadPoolExecutor() as pool:
        packing = pool.submit(pack_portable, program, portable)
        pack_deb(root, deb)
        packing.result()
    return [deb, portable]


def verify(packages: list[Path], over: Path | None) -> None:
    released = [upgrading.package_in(over, pattern) for pattern in _PACKAGES] if over else []
    trial.run(packages, released, _ROOT / HOME)


def lay_out_deb(root: Path, icons: dict[int, Path]) -> None:
    """Around the program under HOME. dpkg's triggers refresh the desktop's menus, icons and file types."""
    files = {
        "doc/tableside/copyright": frozen.HERE / "copyright",
        "lintian/overrides/tableside": frozen.HERE / "lintian-overrides",
        "applications/tableside.desktop": frozen.HERE / "tableside.desktop",
        "mime/packages/tableside.xml": frozen.HERE / "tableside.xml",
        "icons/hicolor/scalable/apps/tableside.svg": icon.SVG,
        **{f"icons/hicolor/{n}x{n}/apps/tableside.png": png for n, png in icons.items() if n <= 512},
    }
    for name, source in files.items():
        shutil.copyfile(source, _with_parents(root / "usr/share" / name))
    _with_parents(root / "usr/bin/tableside").symlink_to(f"/{HOME}/tableside")
    for name in ("manual", "licences"):
        _with_parents(root / "usr/share/doc/tableside" / name).symlink_to(f"/{HOME}/{name}")
    (root / "usr/share/doc/tableside/changelog.gz").write_bytes(gzip.compress(_changelog().encode(), mtime=0))
    real = [path for path in (root, *root.rglob("*")) if not path.is_symlink()]
    control = {
        "Package": "tableside",
        "Version": recipe.VERSION,
        "Architecture": "amd64",
        "Maintainer": _MAINTAINER,
        "Installed-Size": sum(path.stat().st_size for path in real) // 1024,
        "Depends": f"libc6 (>= {frozen.GLIBC[0]}.{frozen.GLIBC[1]}), libstdc++6",
        "Section": "misc",
        "Priority": "optional",
        "Description": f"{_SYNOPSIS}\n {_LONG_DESCRIPTION}",
    }
    lines = [f"{field}: {value}\n" for field, value in control.items()]
    _with_parents(root / "DEBIAN/control").write_text("".join(lines), "utf-8")
    # Whatever the builder's umask, every user may read it.
    for path in [*real, root / "DEBIAN", root / "DEBIAN/control"]:
        path.chmod(0o755 if path.is_dir() or path == root / HOME / "tableside" else 0o644)


def _changelog() -> str:
    return (
        f"tableside ({recipe.VERSION}) unstable; urgency=medium\n\n  * Release {recipe.VERSION}.\n\n"
        f" -- {_MAINTAINER}  {formatdate()}\n"
    )


def _with_parents(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file


def pack_deb(root: Path, deb: Path) -> None:
    # Ubuntu's default, zstd, is unknown to the dpkg of Debian 11.
    recipe.run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, deb)


def pack_portable(program: Path, package: Path) -> None:
    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        member.mtime = int(member.mtime)
        return member

    # Links are followed, since a USB stick's file system has none.
    with tarfile.open(package, "w:gz", compresslevel=6, dereference=True) as archive:
        archive.add(program, recipe.NAME, filter=anonymous)
        archive.add(frozen.HERE / "portable.txt", f"{recipe.NAME}/portable.txt", filter=anonymous)
