"""A campaign of release 1 exports as it did then."""

import subprocess
import sys

import pytest

from tests.released.samples import FORMAT_1, GAMES, copy_sample

SUFFIXES = {"html": ".html", "markdown": ".md", "csv": ".csv"}


def kept_lines(game, reader, format):
    """Returns the lines of the export that release 1 made."""
    return (FORMAT_1 / f"{game}.{reader}{SUFFIXES[format]}").read_bytes().decode().splitlines(keepends=True)


@pytest.mark.parametrize("format", SUFFIXES)
@pytest.mark.parametrize("reader", ["gm", "players"])
@pytest.mark.parametrize("game", GAMES)
def test_a_fresh_process_exports_what_release_1_did(game, reader, format, tmp_path):
    path = copy_sample(game, tmp_path)
    command = [sys.executable, "-m", "tableside", "export", path, "--format", format]
    done = subprocess.run(
        command + ["--players"] * (reader == "players"), capture_output=True, check=True, timeout=60
    )
    assert done.stderr == b""
    assert done.stdout.decode().splitlines(keepends=True) == kept_lines(game, reader, format)
    assert path.read_bytes() == (FORMAT_1 / path.name).read_bytes()
