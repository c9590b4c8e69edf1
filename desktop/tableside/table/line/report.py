"""Plays a line with no window, and tells what came of it. Its keys are those of `tableside do --json`."""

from collections.abc import Sequence
from typing import Any

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, Condition, is_down, resistance
from tableside.table.core.log import Entry, Result, ResultRow
from tableside.table.core.messages import Text, joined, number, say, signed
from tableside.table.core.records import Change
from tableside.table.core.state import State
from tableside.table.core.timeline import Turn
from tableside.table.core.view_text import describe
from tableside.table.dispatcher import Table
from tableside.table.line.context import Context, Reading
from tableside.table.line.reading import carry_out, read
from tableside.table.preparation.library import Character
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.logged import roll_of
from tableside.table.rolls.values import FIRST, Score
from tableside.table.stage.players_screen import player_view


def _row_in_words(row: ResultRow, named: bool) -> Text:
    faces = " ".join(number(die.face) if die.kept else f"({die.face})" for die in row.dice)
    summed = " ".join(filter(None, [faces, signed(row.bonus, " ") if row.bonus and faces else ""]))
    total = "" if row.total is None else number(row.total)
    figures = f"{summed} = {total}" if summed and summed != total else total
    target = "" if row.target is None else _("vs {target}").format(target=number(row.target))
    return joined([joined([row.who or "" if named else "", figures, target], " "), row.verdict], ", ")


def _in_words(result: Result) -> str:
    rows = [_row_in_words(row, len(result.rolls) > 1) for row in result.rolls]
    verdict = "" if any(row.verdict == result.verdict for row in result.rolls) else result.verdict
    return say(
        joined(
            [result.title, result.description, *rows, verdict, *result.figures, *result.notes, result.remark]
        )
    )


def _did(reading: Reading, change: Change | None, results: Sequence[Entry]) -> str:
    if change is None:
        return _("Nothing changed.")
    if reading.history:
        return (_("Undone: {action}") if reading.history < 0 else _("Redone: {action}")).format(
            action=say(change.name)
        )
    told = [_in_words(one.result) for one in results]
    titled = reading.roll or any(one.result.title == change.name for one in results)
    return "; ".join([*([] if titled and told else [say(change.name)]), *told])


def _person(state: State, one: Combatant) -> dict[str, Any]:
    return {
        "resistances": {track.id: resistance(state, one, track.id) for track in state.game.tracks},
        "state": "away" if one.away else "down" if is_down(state, one.id) else "up",
        "conditions": [say(each.label) for each in state.of(Condition, one.id) if not each.down],
    }


def _score(state: State, reading: Reading, results: Sequence[Entry]) -> Score:
    """Returns what the line's roll came to, as it was logged, if it was a roll by one person."""
    kind = kind_of(state, reading.roll.choices.kind) if reading.roll else None
    logged = [roll for one in results if kind and one.procedure == kind.id and (roll := roll_of(state, one))]
    if kind is None or len(logged) != 1 or len(kind.rollers(logged[0].choices)) > 1:
        return Score()
    return kind.judge(logged[0])[FIRST]


def play_line(table: Table, typed: str, stock: Sequence[Character] = ()) -> dict[str, Any]:
    """Carries a line out for whoever has the turn. Raises Refusal, and then nothing has changed."""
    context = Context(table, tuple(filter(None, [table.state.one(Turn).active])), stock)
    reading = read(context, typed)
    chances = kind_of(table.state, reading.roll.choices.kind).chances(reading.roll) if reading.roll else None
    change, state = carry_out(context, reading), table.state
    changed = (edit for edit in change.edits if isinstance(edit.after, Entry)) if change else ()
    results = [
        edit.after
        for edit in changed
        if isinstance(edit.after, Entry)
        and not edit.after.is_minor
        and not (isinstance(edit.before, Entry) and edit.before.result == edit.after.result)
    ]
    score, turn = _score(state, reading, results), state.one(Turn)
    active = state.find(Combatant, turn.active)
    return {
        "did": _did(reading, change, results),
        "chances": chances and {id: str(chance) for id, chance in chances.items()},
        "total": score.total,
        "outcome": score.outcome and score.outcome.id,
        "turn": active and active.label,
        "round": turn.round if turn.fight else None,
        "people": {one.label: _person(state, one) for one in state.all(Combatant)},
        "players": describe(player_view(state)),
    }
