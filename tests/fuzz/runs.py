"""A long run of one fuzzer."""

import time
import traceback
from collections import Counter


def run(try_one, seed, count):
    """Prints each finding and then the tally, and returns whether there was any."""
    outcomes, slowest = Counter(), (0.0, "")
    for case in (f"{seed}-{number}" for number in range(count)):
        began = time.process_time()
        try:
            outcomes[try_one(case)] += 1
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            print(f"{case}: {error!r:.160} in {place.filename}:{place.lineno}", flush=True)
            outcomes["FAILED"] += 1
        slowest = max(slowest, (time.process_time() - began, case))
    print(dict(outcomes), "slowest {:.2f} s ({})".format(*slowest))
    return bool(outcomes["FAILED"])
