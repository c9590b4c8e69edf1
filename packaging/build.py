"""Build Tableside's installers into dist/. Needs only Python 3.11 or newer and the network."""

import shutil
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import recipe


def main(arguments: list[str]) -> int:
    parser = ArgumentParser("python3 packaging/build.py", description=__doc__)
    parser.add_argument("target", choices=list(recipe.MEGABYTES_ALLOWED))
    parser.add_argument("--verify", action="store_true", help="then install and exercise the result")
    parser.add_argument(
        "--over",
        type=Path,
        metavar="FOLDER",
        help="also upgrade from the earlier packages in FOLDER",
    )
    options = parser.parse_args(arguments)
    if options.over and not options.verify:
        parser.error("--over is a part of --verify")
    if options.over and (not options.over.is_dir() or options.over.resolve() == recipe.DIST):
        parser.error("--over needs a folder other than dist/, where a build replaces earlier packages")
    target = import_module(f"{options.target}.build")
    try:
        recipe.DIST.mkdir(exist_ok=True)
        # Whoever gets the folder on a stick needs these steps before the app will open.
        shutil.copyfile(recipe.RESOURCES / "docs" / "installing.md", recipe.DIST / recipe.INSTALL_STEPS)
        try:
            packages = target.build()
        finally:  # A build that fails half-way may have replaced a package already.
            recipe.write_checksums(recipe.DIST)
        for package in packages:
            recipe.say(f"{package.name}: {recipe.checked_megabytes(package, options.target):.1f} MB")
        if options.verify:
            target.verify(packages, options.over)
            recipe.say("Verified")
    except (recipe.BuildError, OSError) as error:
        print(f"build.py: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
