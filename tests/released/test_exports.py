"""A campaign of release 1 exports as it did then."""

import subprocess
import sys
from contextlib import closing

import pytest

from tableside import systems
from tableside.exchange.export import record
from tableside.storage.campaign_reader import CampaignReader
from tableside.table.core.state import State
from tests.released.samples import FORMAT_1, GAMES, copy_sample, load_every_module

SUFFIXES = {"html": ".html", "markdown": ".md", "csv": ".csv"}
PRINTS_IDS = ("machines-and-sorcery", "samsara")
"""These games export phrase ids in place of words, because loading the game leaves some phrases out."""


def kept_lines(game, reader, format):
    """Returns the lines of the export that release 1 made."""
    return (FORMAT_1 / f"{game}.{reader}{SUFFIXES[format]}").read_bytes().decode().splitlines(keepends=True)


def exports():
    """Yields each export of each sample, marked where it is known to fail."""
    known = pytest.mark.xfail(strict=True, raises=AssertionError, reason="Phrase ids are printed, not words.")
    for game in GAMES:
        for reader in ("gm", "players"):
            for format in SUFFIXES:
                yield pytest.param(game, reader, format, marks=[known] * (game in PRINTS_IDS))


@pytest.mark.parametrize(("game", "reader", "format"), list(exports()))
def test_a_fresh_process_exports_what_release_1_did(game, reader, format, tmp_path):
    command = [sys.executable, "-m", "tableside", "export", copy_sample(game, tmp_path), "--format", format]
    done = subprocess.run(
        command + ["--players"] * (reader == "players"), capture_output=True, check=True, timeout=60
    )
    assert done.stderr == b""
    assert done.stdout.decode().splitlines(keepends=True) == kept_lines(game, reader, format)


@pytest.mark.parametrize("game", GAMES)
def test_the_whole_app_exports_what_release_1_did(game, tmp_path):
    load_every_module()
    with closing(CampaignReader(copy_sample(game, tmp_path), systems.record_types)) as campaign:
        state = State(systems.game(game), campaign.records)
        for reader in ("gm", "players"):
            for format in SUFFIXES:
                text = "".join(record(state, campaign, format, players=reader == "players", name=game))
                assert text.splitlines(keepends=True) == kept_lines(game, reader, format), (reader, format)
