from pathlib import Path


def run(folder: Path) -> int:
    return 1
