import configparser
import ctypes
import shutil
import struct
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import recipe
from linux import build, frozen, icu, start


def test_the_desktop_entry_and_the_file_type_agree():
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(frozen.HERE / "tableside.desktop", "utf-8")
    [file_type] = ElementTree.parse(frozen.HERE / "tableside.xml").getroot()
    assert entry["Desktop Entry"]["MimeType"] == f"{file_type.get('type')};" == f"{recipe.MIME_TYPE};"
    assert file_type.find("{*}glob").get("pattern") == f"*.{recipe.EXTENSION}"
    assert entry["Desktop Entry"]["Exec"] == "tableside --from-desktop %f"


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="needs dpkg-deb")
def test_the_deb_is_readable_by_all_and_depends_on_the_base_system_alone(tmp_path):
    root, deb = tmp_path / "root", tmp_path / "test.deb"
    (root / build.HOME).mkdir(mode=0o700, parents=True)
    (root / build.HOME / "tableside").touch(mode=0o600)
    (tmp_path / "48.png").touch()
    build.lay_out_deb(root, {48: tmp_path / "48.png"})
    build.pack_deb(root, deb)
    rows = [line.split() for line in recipe.run("dpkg-deb", "--contents", deb).splitlines()]
    modes = {row[5]: row[0] for row in rows}
    assert {row[1] for row in rows} == {"root/root"}
    assert (modes["./opt/tableside/"], modes["./opt/tableside/tableside"]) == ("drwxr-xr-x", "-rwxr-xr-x")
    assert modes["./usr/bin/tableside"].startswith("l")
    assert modes["./usr/share/icons/hicolor/48x48/apps/tableside.png"] == "-rw-r--r--"
    assert recipe.run("dpkg-deb", "--field", deb, "Depends") == "libc6 (>= 2.28), libstdc++6\n"


@pytest.mark.skipif(sys.platform != "linux", reason="loads Linux libraries")
def test_a_library_is_lent_only_where_the_system_has_none(tmp_path):
    ctypes.CDLL("libz.so.1")
    a_library = next(word for word in Path("/proc/self/maps").read_text().split() if "/libz.so" in word)
    shutil.copy(a_library, tmp_path / "libtableside-test.so.1")
    (tmp_path / "libz.so.1").write_text("This would not load.")
    (tmp_path / "order.txt").write_text("libz.so.1\nlibtableside-test.so.1\n")
    assert start.lend_libraries(tmp_path) == {"libtableside-test.so.1"}


def icu_library(items):
    names = b"".join(b"icudt73l/%s\0" % name for name in items)
    first_name = 4 + 8 * len(items)
    table, data = struct.pack("<I", len(items)), b""
    for name, item in items.items():
        table += struct.pack(
            "<II", first_name + names.index(b"icudt73l/" + name), first_name + len(names) + len(data)
        )
        data += item
    return b"\x7fELF" + b"\x10\x00\xda\x27" + bytes(8) + b"CmnD" + table + names + data


def test_icu_keeps_its_sorting_rules_where_they_were_and_forgets_the_rest():
    whole = icu_library({b"brkitr/word.brk": b"WORDS", b"coll/de.res": b"SORT", b"zu.res": b"LAST"})
    trimmed = icu.without_unused_data(whole)
    assert (len(trimmed), trimmed[-13:]) == (len(whole), bytes(5) + b"SORTLAST")
    count, *offsets = struct.unpack_from("<5I", trimmed, 20)
    assert count == 2
    assert [trimmed[20 + at :][:4] for at in offsets[1::2]] == [b"SORT", b"LAST"]
    assert trimmed[20 + offsets[0] :].startswith(b"icudt73l/coll/de.res\0")
    with pytest.raises(recipe.BuildError, match="layout"):
        icu.without_unused_data(b"\x7fELF")
