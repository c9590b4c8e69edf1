"""A .zip that keeps Unix modes and symbolic links, as Finder unpacks them."""

import stat
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNIX = 3


def pack(app: Path, package: Path) -> None:
    with ZipFile(package, "w") as archive:
        for path in [app, *sorted(app.rglob("*"))]:
            name = path.relative_to(app.parent).as_posix()
            if path.is_symlink():
                mode, data = stat.S_IFLNK | 0o755, path.readlink().as_posix().encode()
            elif path.is_dir():
                name, mode, data = f"{name}/", stat.S_IFDIR | 0o755, b""
            else:
                # Not the builder's own modes: every account on the Mac must be able to read the app.
                permissions = 0o755 if path.stat().st_mode & stat.S_IXUSR else 0o644
                mode, data = stat.S_IFREG | permissions, path.read_bytes()
            entry = ZipInfo.from_file(app, name, strict_timestamps=False)
            entry.filename, entry.create_system, entry.external_attr = name, _UNIX, mode << 16
            archive.writestr(entry, data, ZIP_DEFLATED if stat.S_ISREG(mode) else None)


def unpack(package: Path, folder: Path) -> None:
    with ZipFile(package) as archive:
        for entry in archive.infolist():
            path, mode = Path(archive.extract(entry, folder)), entry.external_attr >> 16
            if stat.S_ISLNK(mode):
                path.unlink()
                path.symlink_to(archive.read(entry).decode())
            else:
                path.chmod(stat.S_IMODE(mode))
