"""The measures and their targets."""

import math
import time
from dataclasses import dataclass
from statistics import median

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


def start(bench):
    usual, large = bench.campaign("usual"), bench.campaign("large")

    def timed(*arguments, home=None):
        began = time.time()
        return (bench.run("stopwatch", *arguments, home=home) - began) * 1000

    def one_of_each():
        return (
            timed(f"{__package__}.bare", "window"),
            timed("tableside.cli", "window", usual, home=usual.parent),
            timed("tableside.cli", "window", large, home=large.parent),
            timed(f"{__package__}.bare", "plot", "plot"),
            timed("tableside.cli", "plot", usual, home=usual.parent),
        )

    if bench.scale.starts > 1:
        one_of_each()  # The very first start compiles, and makes the recovery copy and a backup.
    runs = [one_of_each() for _ in range(bench.scale.starts)]
    bare, window, with_large, bare_plot, plot = map(median, zip(*runs, strict=True))
    yield _within_times(3, "start: usable window", window, "ms", bare, "bare window")
    yield _within_times(1.5, "start: first plot", plot, "ms", bare_plot, "bare plot")
    yield _within_times(1.25, "start: large campaign", with_large, "ms", window, "usual")


def keys(bench):
    presses = bench.scale.presses
    bare = _percentile_95(bench.probe("keys.bare_presses", str(bench.home() / "bare"), presses))
    usual, large = (
        {key: _percentile_95(times) for key, times in bench.in_campaign(size, "keys.play", presses).items()}
        for size in ("usual", "large")
    )
    for key, taken in usual.items():
        yield _within_times(3, f"key press, usual: {key}", taken, "ms", bare, "bare save and paint")
    for key, taken in large.items():
        yield _within_times(1.25, f"key press, large: {key}", taken, "ms", usual[key], "usual")


def edits(bench):
    presses = bench.scale.presses
    bare = _percentile_95(bench.probe("keys.bare_edits", presses))
    for game in systems.GAME_IDS:
        taken = _percentile_95(bench.probe("keys.edit", game, presses))
        yield _within_times(3, f"a letter to the new plot: {game}", taken, "ms", bare, "bare plot")


def forecasts(bench):
    for game in ("machines-and-sorcery", "fifth-edition"):
        runs = [bench.probe("forecasts.both", game) for _ in range(bench.scale.starts)]
        taken, fights, by_loop, loops = map(median, zip(*runs, strict=True))
        yield _within(1000, f"forecast: {game}", taken * 1000, "ms", by_loop * 1000, "a loop, one tactic")
        ours, plain = fights / taken, loops / by_loop
        target = f"0.5 x or more (is {ours / plain:.2f})"
        yield Row(f"fights a second: {game}", ours, "/s", plain, "a plain loop", target, 2 * ours >= plain)


def search(bench):
    taken, reading = bench.in_campaign("long", "search.absent_word", bench.scale.starts)
    yield _within(200, "search the log for an absent word", taken, "ms", reading, "reading its rows")


def file_odds(bench):
    found = bench.probe("game_files.slowest_forecasts", bench.scale.starts)
    for game, (slowest, usual) in found.items():
        yield _within(16, f"slowest odds: {game}", slowest, "ms", usual, "its median roll")


def file_limits(bench):
    found = bench.probe("game_files.at_the_limits")
    yield _within(150, "odds that are too costly", found["refusing"], "ms", found["forecast"], "a plain roll")
    yield _within(
        2_000, "check the largest game file", found["largest"], "ms", found["shipped"], "fifth edition"
    )
    yield _within(
        100, "a roll in the largest game file", found["roll"], "ms", found["forecast"], "a plain roll"
    )


def contest(bench):
    ours, theirs = map(median, bench.probe("contest.both", bench.scale.ratings, bench.scale.starts))
    target = f"100 x faster (is {theirs / ours:.0f})"
    yield Row("SAMSARA contest", ours, "ms", theirs, "icepool", target, ours * 100 <= theirs)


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
    for name, function in (("import to the table", "importing"), ("undoing that import", "undoing_import")):
        yield _stall(name, *bench.probe(f"stalls.{function}", str(bench.home() / "new"), count, True))


def rest(bench):
    bare_memory, bare_use = bench.probe("footprint.bare_at_rest", bench.scale.idle_seconds)
    memory, use = bench.in_campaign("usual", "footprint.at_rest", bench.scale.idle_seconds)
    yield _within_times(1.4, "memory", memory, "MB", bare_memory, "bare plot")
    yield _within(0.5, "idle processor use", use, "%", bare_use, "bare plot")


def growth(bench):
    before, after = bench.in_campaign("usual", "footprint.growth", bench.scale.further_actions)
    yield _within_times(1.05, "memory after further actions", after, "MB", before, "before them")


def disk(bench):
    for size in ("usual", "large"):
        whole, log = bench.in_campaign(size, "footprint.bytes_on_disk")
        each, logged = (octets / 1000 / getattr(bench.scale, size)[1] for octets in (whole, log))
        yield _within(2.3, f"file for each action, {size}", each, "kB", logged, "its log entry")


MEASURES = {
    "start": start,
    "keys": keys,
    "edits": edits,
    "forecast": forecasts,
    "search": search,
    "file-odds": file_odds,
    "file-limits": file_limits,
    "contest": contest,
    "stall-plot": plot_stall,
    "stall-odds": odds_stall,
    "stall-backup": backup_stall,
    "stall-import": import_stall,
    "rest": rest,
    "growth": growth,
    "disk": disk,
}
