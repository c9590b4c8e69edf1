"""The commands for progress clocks. None begins with "clock", which moves the game's time."""

from collections.abc import Callable, Sequence

from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Message
from tableside.table.core.player_view import FEWEST_SEGMENTS, MOST_SEGMENTS
from tableside.table.core.progress_clocks import LONGEST_NAME, ProgressClock
from tableside.table.core.state import Draft, State
from tableside.table.line.slips import ENDS
from tableside.table.line.verbs import Values, Verb, free_text
from tableside.table.rolls.controls import Control, Number, Option, Pick, Switch
from tableside.table.stage import progress

_NAME = free_text(_("Name"), required=True, limit=LONGEST_NAME)
_HOW_MANY = Number("by", _("Segments"), takes="bare", low=1, high=MOST_SEGMENTS)


def _on_clock(words: str, run: Callable[[Draft, str, Values], Message], *more: Control) -> Verb:
    def controls(state: State, people: Sequence[Combatant]) -> Sequence[Control]:
        options = [Option(one.id, one.name, on_sheet=True) for one in state.all(ProgressClock)]
        return [Pick("id", _("Progress clock"), options=options, required=True), *more]

    return Verb(words, lambda draft, values: run(draft, values["id"], values), controls)


VERBS = (
    Verb(
        NC_("typed", "progress, progress clock, add progress, add progress clock"),
        lambda draft, values: progress.add_clock(
            draft, values["text"], values["segments"], "secret" in values or "hidden" in values
        ),
        [
            Number(
                "segments",
                _("Segments"),
                takes="bare",
                low=FEWEST_SEGMENTS,
                high=MOST_SEGMENTS,
                required=True,
            ),
            *(Switch(end, _("Secret"), ENDS[end], hides=True) for end in ("secret", "hidden")),
            _NAME,
        ],
    ),
    _on_clock(
        NC_("typed", "tick"),
        lambda draft, id, values: progress.tick_clock(draft, id, values.get("by", 1)),
        _HOW_MANY,
    ),
    _on_clock(
        NC_("typed", "untick"),
        lambda draft, id, values: progress.tick_clock(draft, id, -values.get("by", 1)),
        _HOW_MANY,
    ),
    _on_clock(
        NC_("typed", "hide progress"), lambda draft, id, values: progress.set_clock_secret(draft, id, True)
    ),
    _on_clock(
        NC_("typed", "show progress, reveal progress"),
        lambda draft, id, values: progress.set_clock_secret(draft, id, False),
    ),
    _on_clock(
        NC_("typed", "rename progress"),
        lambda draft, id, values: progress.rename_clock(draft, id, values["text"]),
        _NAME,
    ),
    _on_clock(NC_("typed", "remove progress"), lambda draft, id, values: progress.remove_clock(draft, id)),
)
