"""Set up .venv, then start Tableside or its tests. `--help` tells how."""

import sys

# This file holds nothing else, so that a Python of any age gets as far as the message.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Tableside needs Python 3.11 or newer, but this is Python "
        + sys.version.split()[0]
        + ". Install a newer one and run this command with it."
    )

if __name__ == "__main__":
    from launch import main

    sys.exit(main(sys.argv[1:]))
