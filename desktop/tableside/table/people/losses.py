"""The arithmetic of damage, healing and temporary points, done once truly and once as the players know it."""

from dataclasses import dataclass, replace

from tableside.table.core.messages import number


@dataclass(frozen=True)
class Points:
    """How one resistance stands, or by how much it moves."""

    left: int = 0
    temporary: int = 0

    def __add__(self, other: "Points") -> "Points":
        return Points(self.left + other.left, self.temporary + other.temporary)

    def __sub__(self, other: "Points") -> "Points":
        return self + -other

    def __neg__(self) -> "Points":
        return Points(-self.left, -self.temporary)

    def __bool__(self) -> bool:
        return bool(self.left or self.temporary)

    @property
    def text(self) -> str:
        """Reads "18", or "18+5" with temporary points."""
        return f"{number(self.left)}+{self.temporary}" if self.temporary else number(self.left)


@dataclass(frozen=True, kw_only=True)
class Loss:
    """What damage, healing or temporary points do to one resistance, truly and as the players know it."""

    who: str
    track: str
    amount: int
    heals: bool
    secret: bool
    source: str
    before: int
    shown_before: int
    maximum: int
    temporary: int = 0
    """The temporary points that there were before it."""
    shown_temporary: int = 0
    secret_raise: int = 0
    """How much of the maximum comes from conditions that the players do not know of."""
    gives_temporary: bool = False
    ends_temporary: bool = False
    stops: bool = False
    """The resistance does not go below 0."""

    @property
    def shown_maximum(self) -> int:
        return self.maximum - self.secret_raise

    @property
    def start(self) -> Points:
        return Points(self.before, self.temporary)

    @property
    def shown_start(self) -> Points:
        return Points(self.shown_before, self.shown_temporary)

    @property
    def change(self) -> Points:
        return self._change(self.start, self.maximum)

    @property
    def shown_change(self) -> Points:
        return Points() if self.secret else self.change_from(self.shown_start)

    @property
    def lost(self) -> int:
        """What comes off the resistance itself. It is negative for healing, which stops at the maximum."""
        return -self.change.left

    @property
    def left(self) -> int:
        return self.before - self.lost

    @property
    def excess(self) -> int:
        """The damage that is left over once the temporary points and the resistance are used up."""
        return 0 if self.heals else max(0, self.amount - self.temporary - max(self.before, 0))

    @property
    def shown_left(self) -> int:
        return self.shown_before + self.shown_change.left

    def change_from(self, shown: Points) -> Points:
        """Returns how far it would move a resistance that the players know to stand at `shown`."""
        return self._change(shown, self.shown_maximum)

    def _change(self, start: Points, maximum: int) -> Points:
        if self.ends_temporary:
            return Points(temporary=-start.temporary)
        if self.gives_temporary:
            return Points(temporary=max(0, self.amount - start.temporary))
        if self.heals:
            return Points(min(self.amount, max(0, maximum - start.left)))
        taken = min(self.amount, start.temporary)
        rest = self.amount - taken
        return Points(-min(rest, max(start.left, 0)) if self.stops else -rest, -taken)

    def starting_at(self, start: Points, shown: Points) -> "Loss":
        return replace(
            self,
            before=start.left,
            temporary=start.temporary,
            shown_before=shown.left,
            shown_temporary=shown.temporary,
        )

    def moved(self, by: Points, shown_by: Points) -> "Loss":
        """Returns it as it would have been, had the resistance stood so much higher before it."""

        def possible(points: Points, maximum: int) -> Points:
            left = max(points.left, 0) if self.stops else points.left
            return Points(min(left, maximum), max(points.temporary, 0))

        return self.starting_at(
            possible(self.start + by, self.maximum), possible(self.shown_start + shown_by, self.shown_maximum)
        )

    def undone(self) -> "Loss":
        return replace(self, amount=0)


def _towards(gap: int, most: int) -> int:
    return sorted((0, most, gap))[1]


def _caught_up(loss: Loss, gap: Points) -> Points:
    """Returns how much of the `gap` from the shown points to the true ones a secret loss accounts for."""
    if loss.ends_temporary:
        return Points(temporary=min(gap.temporary, 0))
    whole = loss.amount if loss.heals else -loss.amount
    if loss.heals and not loss.gives_temporary:
        return Points(_towards(gap.left, whole))
    # What befell the temporary points then may be owed to the resistance by now, and the other way round.
    first = _towards(gap.temporary, loss.change.temporary)
    left = _towards(gap.left, whole - first)
    return Points(left, _towards(gap.temporary, whole - left))


def revealed(loss: Loss, true: Points, shown: Points, follows_truth: bool) -> tuple[Loss, Points]:
    """Returns a secret loss as it is told late, and how far that moves what the players see.

    With `follows_truth`, it never goes past the true points, which may have moved since.
    """
    told = replace(loss, secret=False)
    change = (
        _caught_up(loss, true - shown - Points(loss.secret_raise))
        if follows_truth
        else told.change_from(shown)
    )
    if loss.stops:
        change = replace(change, left=max(change.left, -shown.left))
    start = shown
    if not loss.heals:
        taken = loss.amount if (shown + change).temporary else -change.temporary
        start = shown + change + Points(loss.amount - taken, taken)
    elif follows_truth and not loss.gives_temporary:
        start = shown + change - Points(loss.amount)
    if loss.stops:
        # What was left over never came off it, so it cannot be counted back.
        is_emptied = not loss.heals and not shown + change
        start = shown if is_emptied else replace(start, left=min(max(start.left, 0), loss.shown_maximum))
    return told.starting_at(loss.start, start), change
