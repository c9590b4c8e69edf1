"""A Debian 13 system with wine 10. Under Debian 12's wine 8, Qt opens no window."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

import recipe

_SUITE = "trixie"
_PACKAGES = (
    *("wine", "wine64", "fonts-wine", "fonts-liberation", "python3"),
    *("xvfb", "xdotool", "openbox", "imagemagick"),
)
_ROOT = recipe.WORK / "windows" / "wine"
# The mounts and every process end with the namespaces, however the run ends.
_ENTER = """
set -e
root=$1 source=$2 pictures=$3 user=$4
shift 4
mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
mount -t tmpfs tmpfs "$root/tmp"
mkdir "$root/tmp/source" "$root/tmp/pictures"
mount --bind -o ro "$source" "$root/tmp/source"
mount --bind "$pictures" "$root/tmp/pictures"
chown "$user" "$pictures"
exec chroot --userspec="$user" "$root" env -i -C /tmp/source/packaging \
    PATH=/usr/bin HOME=/tmp/home USER=gm LANG=C.UTF-8 python3 -B -u -m "$@"
"""


def _as_root() -> list[str]:
    return ["sudo"] if os.geteuid() else []


def _provide() -> None:
    """Not through `recipe.cached`, since only root can clear this folder."""
    receipt, wanted = _ROOT.with_suffix(".receipt"), repr((_SUITE, _PACKAGES))
    if _ROOT.is_dir() and receipt.is_file() and receipt.read_text("utf-8") == wanted:
        return
    recipe.system_packages("debootstrap", "debian-archive-keyring")
    recipe.say("Preparing a Debian system with wine")
    recipe.remove(receipt)
    recipe.run(*_as_root(), "rm", "-rf", "--one-file-system", _ROOT)
    # Ubuntu's sources name no Debian mirror, and then debootstrap takes its own default.
    mirror = recipe.run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()[:1]
    apart = [*_as_root(), "unshare", "--mount"]
    recipe.run(*apart, "debootstrap", "--variant=minbase", _SUITE, _ROOT, *mirror)
    install = ["apt-get", "install", "-y", "--no-install-recommends", *_PACKAGES]
    recipe.run(*apart, "chroot", _ROOT, "env", "DEBIAN_FRONTEND=noninteractive", *install)
    receipt.write_text(wanted, "utf-8")


def run_module(module: str, files: Sequence[Path], pictures: Path) -> None:
    """Run a module of packaging/ in there, as an ordinary user with no network."""
    _provide()
    user = f"{os.geteuid()}:{os.getegid()}" if os.geteuid() else "1000:1000"
    inside = [Path("/tmp/source", file.relative_to(recipe.ROOT)) for file in files]
    apart = [*_as_root(), "unshare", "--mount", "--net", "--ipc", "--pid", "--kill-child"]
    arguments = [_ROOT, recipe.ROOT, pictures, user, module, "/tmp/pictures", *inside]
    command = [*apart, "sh", "-c", _ENTER, "sh", *map(str, arguments)]
    if subprocess.call(command, stdin=subprocess.DEVNULL):
        raise recipe.BuildError(f"The trial under wine failed. Its pictures are in {pictures}.")
