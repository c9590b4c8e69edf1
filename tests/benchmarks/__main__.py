"""The benchmark. resources/docs/developing/performance.md tells its method."""

import json
import os
import platform
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.bench import TINY, Bench, Scale
from tests.benchmarks.desktop import desktop
from tests.benchmarks.measures import MEASURES

_LINE = "{:<40} {:>10}  {:<32} {:<22} {}"


def _line(row):
    value, baseline = (f"{figure:.{1 + (figure < 1)}f} {row.unit}" for figure in (row.value, row.baseline))
    return _LINE.format(
        row.measure, value, f"{baseline}, {row.baseline_is}", row.target, "met" if row.met else "NOT MET"
    )


def main():
    parser = ArgumentParser("bootstrap.py bench", description="Measures speed and memory.")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES), help="these alone")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the campaigns here for the next run")
    parser.add_argument("--tiny", action="store_true", help="only try that it runs; the figures mean nothing")
    options = parser.parse_args()
    machine = f"{platform.system()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    with TemporaryDirectory(prefix="tableside-") as scratch, desktop(Path(scratch)) as (display, env):
        samples = (options.keep or Path(scratch)).absolute()
        samples.mkdir(parents=True, exist_ok=True)
        bench = Bench(TINY if options.tiny else Scale(), samples, scratch, env)
        rows = (row for name in options.only for row in MEASURES[name](bench))
        if options.json:
            report = {"version": 1, "machine": machine, "display": display, "rows": list(map(asdict, rows))}
            print(json.dumps(report, indent=2))
        else:
            print(f"{machine}. Display: {display}.\n")
            print(_LINE.format("measure", "value", "baseline", "target", "").rstrip(), flush=True)
            for row in rows:
                print(_line(row), flush=True)


main()
