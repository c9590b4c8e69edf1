"""How the trials of the installers wait for something, and fail."""

import time
from collections.abc import Callable

import recipe

PATIENCE = 120


def expect(what: str, found: object, wanted: object = True) -> None:
    if found != wanted:
        raise recipe.BuildError(f"{what}: found {found!r}, wanted {wanted!r}")


def wait_for(what: str, has_come: Callable[[], object], pause: float = 0.2) -> None:
    deadline = time.monotonic() + PATIENCE
    while not has_come():
        if time.monotonic() > deadline:
            raise recipe.BuildError(f"Waited in vain for {what}.")
        time.sleep(pause)
