"""python -m tests.soak [KILLS [SEED]]"""

import os
import sys
import tempfile
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = os.environ.get("TABLESIDE_TEST_PLATFORM", "offscreen")

from tests.soak.kills import soak

with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    for tally in soak(Path(folder), *map(int, sys.argv[1:])):
        print(", ".join(f"{count} {what}" for what, count in tally.items()), flush=True)
