from tests.table.conftest import on_disk, play

__all__ = ["on_disk", "play"]
