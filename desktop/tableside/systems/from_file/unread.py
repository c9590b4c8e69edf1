"""Stands for a campaign's game until the file that the campaign holds has been read."""

from collections.abc import Sequence

from tableside.systems import EMBEDDED
from tableside.systems.from_file.game import FileGame, game_in
from tableside.systems.from_file.records import GameFile
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, State, fields


class Unread(table.Game):
    id = title = EMBEDDED
    record_types, follows, needs = FileGame.record_types, FileGame.follows, FileGame.needs

    def in_force(self, state: State) -> table.Game:
        embedded = state.find(GameFile, "")
        return game_in(state, embedded.text) if embedded else self

    def attributes(self, state: State) -> dict[str, table.Text]:
        return {}

    def sheet(self, state: State) -> Sequence[fields.Section]:
        return ()

    def initiative(self, state: State, combatant: Combatant) -> tuple[int, ...]:
        return (0,)

    def demo(self, draft: Draft) -> None:
        return
