"""The macOS bundle's checks, on a miniature bundle that is then spoiled in one way at a time."""

import plistlib
import struct
import sys

import pytest
from PySide6.QtGui import QImage

import recipe
from macos import archive, bundle, inspection, macho, signature

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="A bundle needs Unix modes and links")

INTEL = 0x01000007
LIBRARY = f"{bundle.PYTHON_HOME}/lib/libpython.dylib"
PAGE = f"{bundle.SITE}/tableside/resources/docs/dice.md"


def command(kind, body):
    body += bytes(-len(body) % 8)
    return struct.pack("<2I", kind, 8 + len(body)) + body


def code(*loads, rpath="@loader_path", kind=macho.EXECUTABLE, oldest=bundle.OLDEST_MACOS[0]):
    """A signed Mach-O file whose last page is not full."""
    commands = [
        command(macho.SEGMENT, struct.pack("<16s4Q16x", b"__TEXT", 0, 0x4000, 0, 0x4000)),
        command(macho.SEGMENT, struct.pack("<16s4Q16x", b"__LINKEDIT", 0x4000, 0x4000, 0x4000, 0x100)),
        command(macho.BUILD_VERSION, struct.pack("<4I", 1, oldest << 16, 0, 0)),
        command(macho.RPATH, struct.pack("<I", 12) + rpath.encode() + b"\0"),
        *(command(macho.LOAD, struct.pack("<I12x", 24) + name.encode() + b"\0") for name in loads),
        command(macho.CODE_SIGNATURE, struct.pack("<2I", 0x4100, 0)),
    ]
    body = b"".join(commands)
    header = struct.pack("<8I", 0xFEEDFACF, macho.ARM64, 0, kind, len(commands), len(body), 0, 0)
    return signature.signed(macho.MachO((header + body).ljust(0x4100, b"\1")), "part", b"", b"")


def universal(arm):
    slices = struct.pack(">10I", INTEL, 3, 48, 5, 0, macho.ARM64, 0, 53, len(arm), 0)
    return struct.pack(">2I", 0xCAFEBABE, 2) + slices + b"intel" + arm


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


@pytest.fixture(scope="module")
def icns(tmp_path_factory):
    folder = tmp_path_factory.mktemp("icon")
    pngs = {width: folder / f"{width}.png" for width in bundle.ICON_WIDTHS.values()}
    for width, path in pngs.items():
        image = QImage(width, width, QImage.Format_ARGB32)
        image.fill(0)
        image.save(str(path))
    return bundle.icns(pngs)


@pytest.fixture
def contents(tmp_path, monkeypatch, icns):
    write(tmp_path, {"source/cli.py": b"", "resources/docs/dice.md": b"", "pins": b"Dice_Box==1.0"})
    write(tmp_path, {"resources/docs/developing/testing.md": b""})
    for constant, name in {"SOURCE": "source", "RESOURCES": "resources", "PINNED": "pins"}.items():
        monkeypatch.setattr(recipe, constant, tmp_path / name)
    contents = tmp_path / bundle.APP / "Contents"
    bytecode = f"cpython-{recipe.PYTHON.replace('.', '')}.pyc"
    plugins = ["platforms/libqcocoa", "imageformats/libqsvg", "iconengines/libqsvgicon"]
    launcher = code("@rpath/libpython.dylib", rpath=f"@executable_path/../{bundle.PYTHON_HOME}/lib")
    files = {
        "Info.plist": plistlib.dumps(bundle.info()),
        bundle.EXECUTABLE: launcher,
        bundle.INTERPRETER: code("/usr/lib/libSystem.B.dylib"),
        bundle.ICON: icns,
        LIBRARY: code(kind=6),
        PAGE: b"Dice",
        f"{bundle.STANDARD_LIBRARY}/os.py": b"",
        f"{bundle.STANDARD_LIBRARY}/__pycache__/os.{bytecode}": b"",
        f"{bundle.SITE}/tableside/cli.py": b"import json\nfrom dice_box import roll",
        f"{bundle.SITE}/tableside/__pycache__/cli.{bytecode}": b"",
        f"{bundle.SITE}/dice_box.abi3.so": code(kind=8),
        f"{bundle.SITE}/dice_box-1.0.dist-info/METADATA": b"Name: dice-box\nVersion: 1.0",
        **{f"{bundle.NOTICES}/{name}.txt": b"" for name in ("README", "LGPL-3.0", "GPL-3.0")},
        **{f"{bundle.SITE}/PySide6/Qt/plugins/{name}.dylib": code(kind=8) for name in plugins},
    }
    write(contents, files)
    (contents / LIBRARY).with_name("current").symlink_to("libpython.dylib")
    for program in (bundle.EXECUTABLE, bundle.INTERPRETER):
        (contents / program).chmod(0o700)
    signature.sign_bundle(contents)
    archive.pack(contents.parent, tmp_path / "app.zip")
    archive.unpack(tmp_path / "app.zip", tmp_path / "Größere Runde")
    return tmp_path / "Größere Runde" / bundle.APP / "Contents"


def test_a_bundle_comes_out_of_its_archive_sound_and_open_to_every_account(contents):
    assert list(inspection.problems(contents)) == []
    assert (contents / LIBRARY).with_name("current").readlink().name == "libpython.dylib"
    modes = [(contents / name).stat().st_mode & 0o777 for name in (bundle.EXECUTABLE, PAGE, "Resources")]
    assert modes == [0o755, 0o644, 0o755]


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        (LIBRARY, universal(code()), "not code for arm64 alone"),
        (LIBRARY, code().replace(b"\1" * 9, b"\2" * 9, 1), "signature does not match its code"),
        (LIBRARY, code()[:0x4100], "signature cannot be read"),
        (LIBRARY, code("/opt/local/lib/libz.dylib"), "loads /opt/local/lib/libz.dylib"),
        (LIBRARY, code("@rpath/libz.dylib"), "loads @rpath/libz.dylib"),
        (LIBRARY, code(oldest=99), "needs macOS 99.0"),
        (LIBRARY, None, "loads @rpath/libpython.dylib"),
        ("Info.plist", plistlib.dumps({}), "Info.plist is not this version's"),
        ("Info.plist", plistlib.dumps(bundle.info()) + b"\n", "signature does not match the bundle"),
        (signature.SEAL, plistlib.dumps({"files2": {}}), "signature does not match the bundle"),
        (bundle.ICON, b"icns\0\0\0\x08", "lacks a size"),
        (PAGE, b"Other dice", "dice.md is not as it was sealed"),
        (PAGE, None, "tableside/resources/docs/dice.md is missing"),
        ("MacOS/python", b"", "MacOS/python lies outside the seal"),
        (f"{bundle.NOTICES}/LGPL-3.0.txt", None, "LGPL-3.0.txt is missing"),
        (f"{bundle.SITE}/late.py", b"", "late.py has no bytecode"),
        (f"{bundle.SITE}/dice_box.abi3.so", None, "imports dice_box, which is missing"),
        (f"{bundle.SITE}/dice_box-1.0.dist-info/METADATA", b"Name: dice-box\nVersion: 2", "1.0 is missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_spoiled_file_is_named(contents, name, data, words):
    if data is None:
        (contents / name).unlink()
    else:
        write(contents, {name: data})
    assert words in "\n".join(inspection.problems(contents))


def test_a_lost_mode_and_a_link_out_of_the_bundle_are_named(contents, tmp_path):
    (contents / bundle.INTERPRETER).chmod(0o644)
    (contents / "Resources" / "away").symlink_to(tmp_path / "pins")
    assert list(inspection.file_problems(contents)) == [
        f"{bundle.INTERPRETER} is not executable",
        "Resources/away is a link that leads nowhere in the bundle",
    ]


def test_thinning_keeps_the_arm64_slice_byte_for_byte():
    assert macho.thinned(universal(code())) == macho.thinned(code()) == code()


def test_the_new_signature_ends_the_last_segment_and_the_file():
    program = macho.MachO(code())
    start, size = struct.unpack_from("<2Q", program.data, program.segment("__LINKEDIT") + 40)
    signature_size = struct.unpack_from("<I", program.data, program.places(macho.CODE_SIGNATURE)[0] + 12)[0]
    assert start + size == program.signature_start() + signature_size == len(program.data)


def test_finder_is_told_that_campaigns_are_ours():
    (document,), (exported,) = (
        bundle.info()[key] for key in ("CFBundleDocumentTypes", "UTExportedTypeDeclarations")
    )
    assert document["LSItemContentTypes"] == [exported["UTTypeIdentifier"]]
    assert exported["UTTypeTagSpecification"]["public.filename-extension"] == ["tableside"]


def test_the_launcher_looks_for_python_where_it_is_put():
    source = (recipe.ROOT / "packaging" / "macos" / "launcher.c").read_text("utf-8")
    assert f'"{bundle.PYTHON_HOME}"' in source
    assert f'"{bundle.INTERPRETER}"' in source
