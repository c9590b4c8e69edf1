"""The measures and their targets."""

import math
from dataclasses import dataclass

from tableside import systems


@dataclass(frozen=True)
class Row:
    measure: str
    value: float
    unit: str
    baseline: float
    baseline_is: str
    target: str
    met: bool


def _within(most, measure, value, unit, baseline, baseline_is):
    return Row(measure, value, unit, baseline, baseline_is, f"{most} {unit}", value <= most)


def _within_times(factor, measure, value, unit, baseline, baseline_is):
    target = f"{factor} x (is {value / baseline:.2f})"
    return Row(measure, value, unit, baseline, baseline_is, target, value <= factor * baseline)


def _percentile_95(times):
    return sorted(times)[math.ceil(len(times) * 0.95) - 1]


def keys(bench):
    presses = bench.scale.presses
    bare = _percentile_95(bench.probe("keys.bare_presses", str(bench.home() / "bare"), presses))
    usual, large = (
        {key: _percentile_95(times) for key, times in bench.in_campaign(size, "keys.play", presses).items()}
        for size in ("usual", "large")
    )
    for key, time in usual.items():
        yield _within(25, f"key press, usual: {key}", time, "ms", bare, "bare save and paint")
    for key, time in large.items():
        yield _within_times(2, f"key press, large: {key}", time, "ms", usual[key], "usual")


def edits(bench):
    presses = bench.scale.presses
    bare = _percentile_95(bench.probe("keys.bare_edits", presses))
    for game in systems.GAME_IDS:
        time = _percentile_95(bench.probe("keys.edit", game, presses))
        yield _within(16, f"edit in Check: {game}", time, "ms", bare, "bare plot")


def _stall(name, busy, calm):
    return _within(50, f"longest stall: {name}", busy, "ms", calm, "repainting alone")


def plot_stall(bench):
    yield _stall("loading the plot", *bench.in_campaign("usual", "stalls.first_plot"))


def odds_stall(bench):
    yield _stall("slow odds", *bench.in_campaign("usual", "stalls.slow_odds"))


def backup_stall(bench):
    yield _stall("backup, large", *bench.in_campaign("large", "stalls.backup"))


def import_stall(bench):
    count = bench.scale.characters
    yield _stall("import to the library", *bench.in_campaign("usual", "stalls.importing", count, False))
    # Only an empty table has room for them all.
    yield _stall("import to the table", *bench.probe("stalls.importing", str(bench.home() / "new"), count, True))


MEASURES = {
    "keys": keys,
    "edits": edits,
    "stall-plot": plot_stall,
    "stall-odds": odds_stall,
    "stall-backup": backup_stall,
    "stall-import": import_stall,
}
