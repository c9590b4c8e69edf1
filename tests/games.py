"""The games that a test is run for, by how slow it is."""

from tableside.systems import FILE_IDS, GAME_IDS

EVERY_GAME = (*GAME_IDS, *FILE_IDS)
WITH_TWO_FILES = (*GAME_IDS, "fifth-edition", "fate-dice")
"""Between them, these two files use most of the format."""
WITH_ONE_FILE = (*GAME_IDS, "fifth-edition")
