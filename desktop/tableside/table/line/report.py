"""Plays a line with no window, and tells what came of it. Its keys are those of `tableside do --json`."""

from collections.abc import Callable, Sequence
from typing import Any

from tableside.dice.words import listed_faces
from tableside.i18n import _
from tableside.table.core.combatants import Combatant, conditions_of, is_dead, is_down, wounds
from tableside.table.core.log import VISIBILITIES, Entry, ResultRow
from tableside.table.core.messages import Text, joined, number, say, signed
from tableside.table.core.records import Change
from tableside.table.core.state import State
from tableside.table.core.timeline import Turn
from tableside.table.core.view_text import describe
from tableside.table.dispatcher import Table
from tableside.table.line.context import Context, Reading
from tableside.table.line.reading import carry_out, read
from tableside.table.people.chains import EFFECTS, Link, answered_by
from tableside.table.people.resistances import reading as resistance_reading
from tableside.table.preparation.library import Character
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.logged import roll_of
from tableside.table.rolls.values import FIRST, Score
from tableside.table.stage.players_screen import player_view
from tableside.table.stage.unseen import going_live_shows


def _row_in_words(row: ResultRow, named: bool) -> Text:
    faces = listed_faces(row.dice)
    summed = " ".join(filter(None, [faces, signed(row.bonus, " ") if row.bonus and faces else ""]))
    total = "" if row.total is None else number(row.total)
    figures = f"{summed} = {total}" if summed and total and summed != total else total or summed
    target = "" if row.target is None else _("vs {target}").format(target=number(row.target))
    return joined([joined([row.who or "" if named else "", figures, target], " "), row.verdict], ", ")


def _as_link(state: State, entry: Entry) -> str:
    """Returns what a reaction answers and does, if the entry is one."""
    link = next((one for one in state.all(Link) if one.entry == entry.id), None)
    if link is None:
        return ""
    answered = state.find(Combatant, answered_by(state, link))
    answers = _("answers {name}").format(name=answered.label) if answered else ""
    effects = ", ".join(_(EFFECTS[one]) for one in link.effects)
    return say(joined([answers, effects if link.reacted else ""], ": "))


def _in_words(state: State, entry: Entry) -> str:
    """Returns all that the GM's log has of an entry, in one line."""
    result = entry.result
    rows = [_row_in_words(row, len(result.rolls) > 1) for row in result.rolls]
    verdicts = [row.verdict for row in result.rolls]
    parts = [result.verdict, *result.figures, *result.notes, result.remark]
    marks = [
        _as_link(state, entry),
        _("overridden") * result.overridden,
        _(VISIBILITIES[entry.visibility]) * entry.is_secret,
    ]
    return say(
        joined(
            [result.title, result.description, *rows, *(one for one in parts if one not in verdicts), *marks]
        )
    )


def _written(change: Change | None) -> list[Entry]:
    """Returns the entries that a change has added to the log, or given other words."""
    pairs = ((edit.before, edit.after) for edit in (change.edits if change else ()))
    return [
        new
        for old, new in pairs
        if isinstance(new, Entry) and not (isinstance(old, Entry) and old.result == new.result)
    ]


def _did(state: State, reading: Reading, change: Change | None) -> str:
    if change is None:
        return _("Nothing changed.")
    if reading.history:
        wording = _("Undone: {action}") if reading.history < 0 else _("Redone: {action}")
        frozen = _("The players' screen is frozen. Going live would show: {what}")
        news = frozen.format(what="; ".join(shown)) if (shown := going_live_shows(state)) else ""
        return say(joined([wording.format(action=say(change.name)), news]))
    # News repeats what the action's own name says.
    entries = [one for one in _written(change) if one.result.part != "news"]
    titled = (reading.roll and entries) or any(one.result.title == change.name for one in entries)
    told = "; ".join([*([] if titled else [say(change.name)]), *(_in_words(state, one) for one in entries)])
    return say(joined([told, reading.remark]))


def _standing(state: State, who: str) -> str:
    return "dead" if is_dead(state, who) else "down" if is_down(state, who) else "up"


def _resistances(state: State, one: Combatant) -> dict[str, int]:
    listed = {}
    for track in state.game.tracks:
        if track.reports_temporary:
            listed["temporary"] = wounds(state, one.id).temporary.get(track.id, 0)
        listed[track.id] = resistance_reading(state, one, track)
    return listed


def _person(state: State, one: Combatant) -> dict[str, Any]:
    return {
        "resistances": _resistances(state, one),
        "state": "away" if one.away else _standing(state, one.id),
        "conditions": [say(each.label) for each in conditions_of(state, one.id) if not each.down],
    }


def _score(state: State, reading: Reading, results: Sequence[Entry]) -> Score:
    """Returns what the line's roll came to, as it was logged, if it was a roll by one person."""
    kind = kind_of(state, reading.roll.choices.kind) if reading.roll else None
    logged = [roll for one in results if kind and one.procedure == kind.id and (roll := roll_of(state, one))]
    if kind is None or len(logged) != 1 or len(kind.rollers(logged[0].choices)) > 1:
        return Score()
    return kind.judge(logged[0])[FIRST]


def play_line(
    table: Table, typed: str, stock: Sequence[Character] = (), recap: Callable[[Table], str] | None = None
) -> dict[str, Any]:
    """Carries a line out for whoever has the turn. Raises Refusal, and then nothing has changed."""
    context = Context(table, tuple(filter(None, [table.state.one(Turn).active])), stock, recap=recap)
    reading = read(context, typed)
    chances = kind_of(table.state, reading.roll.choices.kind).chances(reading.roll) if reading.roll else None
    change, state = carry_out(context, reading), table.state
    score, turn = _score(state, reading, _written(change)), state.one(Turn)
    active = state.find(Combatant, turn.active)
    return {
        "did": _did(state, reading, change),
        "chances": chances and {id: str(chance) for id, chance in chances.items()},
        "total": score.total,
        "outcome": score.outcome and score.outcome.id,
        "turn": active and active.label,
        "round": turn.round if turn.fight else None,
        "people": {
            one.label: _person(state, one)
            for one in sorted(state.all(Combatant), key=lambda one: not one.left)
        },
        "players": describe(player_view(state)),
    }
