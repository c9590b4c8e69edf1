"""A circle of segments that the GM fills as something draws near. It has nothing to do with the time."""

from typing import Annotated, ClassVar

from msgspec import Meta

from tableside.i18n import _
from tableside.table.core.player_view import FEWEST_SEGMENTS, MOST_SEGMENTS
from tableside.table.core.records import Record
from tableside.table.core.state import State

LONGEST_NAME = 60


class ProgressClock(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "progress_clock"
    MOST: ClassVar[int] = 30
    NUMBERED: ClassVar[bool] = True

    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    segments: Annotated[int, Meta(ge=FEWEST_SEGMENTS, le=MOST_SEGMENTS)]
    filled: Annotated[int, Meta(ge=0)] = 0
    shown_at: Annotated[int, Meta(ge=0)] = 0
    """When it went onto the players' screen, in the sequence of ids. It is 0 while the clock is secret."""
    unseen: int = 0
    """How many more segments are filled than the players were told, since the GM withheld that."""

    @property
    def shown_filled(self) -> int:
        return min(max(self.filled - self.unseen, 0), self.segments)

    @property
    def is_full(self) -> bool:
        return self.filled == self.segments

    def fault(self, state: State) -> str:
        return _("it is more than full") if self.filled > self.segments else ""


def public_clocks(state: State) -> list[ProgressClock]:
    """Returns the clocks in the order in which they were shown, since their age would tell of their past."""
    return sorted((one for one in state.all(ProgressClock) if one.shown_at), key=lambda one: one.shown_at)
