import subprocess
import sys

import pytest

PLANTED = """
import sys
from pathlib import Path
from tableside.storage.database import Database
from tests.soak import kills

def forgetful(*arguments):
    Database.write = lambda database, transaction: None
    kills.play(*arguments)

kills.kill_campaign(Path(sys.argv[1]), 0, 5, 0, forgetful)
"""


def python(request, *arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=request.config.rootpath, capture_output=True, text=True, timeout=600)


def test_twenty_kills_lose_nothing_that_was_shown(request):
    result = python(request, "-m", "tests.soak", 20)
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines()[-1].startswith("20 kills, ")


@pytest.mark.skipif(sys.platform != "linux", reason="The fault is handed on by forking")
def test_a_planted_loss_is_found(request, tmp_path):
    assert "an action that was shown is lost" in python(request, "-c", PLANTED, tmp_path).stderr
