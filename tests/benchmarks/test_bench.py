import json
import subprocess
import sys

from tableside.systems import FILE_IDS, GAME_IDS


def test_a_tiny_run_gives_every_row(request):
    command = [sys.executable, "-m", "tests.benchmarks", "--tiny", "--json"]
    done = subprocess.run(command, cwd=request.config.rootpath, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    rows = json.loads(done.stdout)["rows"]
    keys = ("next turn", "roll", "a letter in the line", "damage", "undo")
    stalls = (
        "loading the plot",
        "slow odds",
        "backup, large",
        "import to the library",
        "import to the table",
        "undoing that import",
    )
    assert [row["measure"] for row in rows] == [
        *(f"start: {until}" for until in ("usable window", "first plot", "large campaign")),
        *(f"key press, {size}: {key}" for size in ("usual", "large") for key in keys),
        *(f"a letter to the new plot: {game}" for game in GAME_IDS),
        *(
            f"{what}: {game}"
            for game in (GAME_IDS[0], FILE_IDS[1])
            for what in ("forecast", "fights a second")
        ),
        "search the log for an absent word",
        *(f"slowest odds: {game}" for game in FILE_IDS),
        *("odds that are too costly", "check the largest game file", "a roll in the largest game file"),
        "SAMSARA contest",
        *(f"longest stall: {case}" for case in stalls),
        *("memory", "idle processor use", "memory after further actions"),
        *(f"file for each action, {size}" for size in ("usual", "large")),
    ]
    assert all(row["value"] > 0 and row["baseline"] > 0 for row in rows if row["unit"] != "%")
