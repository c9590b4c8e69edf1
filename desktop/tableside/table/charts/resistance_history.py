"""Notes in the log how each action moved the resistances. It looks only at those whom the action touched."""

from collections.abc import Iterator, Sequence
from typing import Literal

from tableside.table.core.combatants import Combatant, Condition, Wounds
from tableside.table.core.house_rules import HouseRules
from tableside.table.core.log import Entry, added_entries
from tableside.table.core.records import Attached, Edit
from tableside.table.core.snapshots import PublicSnapshot, Reading, ShownHero, Snapshot
from tableside.table.core.state import Draft, State
from tableside.table.core.steps import Steps
from tableside.table.core.timeline import Scene, Turn
from tableside.table.people.resistances import bars, public_meters
from tableside.table.secrecy.disclosure import in_public
from tableside.table.secrecy.publishing import Screen
from tableside.table.secrecy.wordings import Wordings
from tableside.table.stage.scenes import begins_a_scene


def snapshot_of(before: State, draft: Draft) -> Steps[Snapshot | None]:
    edits = draft.edits()
    touched = sorted(set(_touched(draft, edits)), key=lambda id: (len(id), id))
    opens = _opening(before, draft, edits)
    if opens:
        readings = [reading_of(draft, one) for one in draft.all(Combatant) if not one.away]
    else:
        readings = []
        for id in touched:
            readings += _changed_reading(before, draft, id)
            yield
    public = _public_snapshot(before, draft, touched, edits)
    if not (opens or readings or public):
        return None
    turn = draft.one(Turn)
    return Snapshot(
        readings=tuple(readings),
        tracks=tuple(one.id for one in draft.game.tracks) if readings and draft.game.follows else (),
        opens=opens,
        scene=draft.one(Scene).title if opens == "scene" else "",
        round=turn.round if turn.fight else 0,
        amends=min((int(edit.record.id) for edit in edits if _is_correction(edit)), default=0),
        public=public,
    )


def keep_snapshot(draft: Draft, snapshot: Snapshot, entries: Sequence[Entry]) -> None:
    """Stores a snapshot in one of the action's `entries`: where its stretch begins, or else the last."""
    entry = next(filter(begins_a_scene, entries), entries[0]) if snapshot.opens else entries[-1]
    draft.put(entry.but(snapshots=(*entry.snapshots, snapshot)))


def _touched(state: State, edits: Sequence[Edit]) -> Iterator[str]:
    kinds = {Wounds, Condition, *state.game.record_types}
    for edit in edits:
        if isinstance(edit.record, (HouseRules, *state.game.follows)):
            yield from (one.id for one in state.all(Combatant))
        elif isinstance(edit.record, Combatant):
            yield edit.record.id
        elif type(edit.record) in kinds:
            for record in filter(None, (edit.before, edit.after)):
                if isinstance(record, Attached):
                    yield record.owner
                for field, kind in record.REFERENCES.items():
                    if kind == Combatant.KIND:
                        named = getattr(record, field)
                        yield from [named] if isinstance(named, str) else named


def _opening(before: State, after: State, edits: Sequence[Edit]) -> Literal["", "scene", "fight", "lull"]:
    if before.one(Scene).title != after.one(Scene).title or any(map(begins_a_scene, added_entries(edits))):
        return "scene"
    if before.one(Turn).fight_began == after.one(Turn).fight_began:
        return ""
    return "fight" if after.one(Turn).fight else "lull"


def _is_correction(edit: Edit) -> bool:
    old, new = edit.before, edit.after
    if not (isinstance(old, Entry) and isinstance(new, Entry)):
        return False
    return new.corrected and (old.result, old.subject) != (new.result, new.subject)


def reading_of(state: State, one: Combatant) -> Reading:
    # A bar's text may hold translated words, so only the maximum of "3 / 5" is kept of it.
    levels = ((bar.fill, bar.text.partition(" / ")[2]) for bar in bars(state, one))
    kept = tuple((float(fill), int(full) if full.isdecimal() else 0) for fill, full in levels)
    return Reading(who=one.id, name=one.label, hero=one.hero, hidden=one.hidden, bars=kept)


def _changed_reading(before: State, after: State, id: str) -> Iterator[Reading]:
    old, new = (
        reading_of(state, one) if (one := state.find(Combatant, id)) and not one.away else None
        for state in (before, after)
    )
    if new and new.bars and (new != old or before.game.tracks != after.game.tracks):
        yield new
    elif old and old.bars and not new:
        yield Reading(who=id, name=old.name, hero=old.hero, hidden=old.hidden)


def _party(state: State, ids: Sequence[str]) -> dict[str, ShownHero]:
    heroes = (one for id in ids if (one := state.find(Combatant, id)) and one.hero and one.visible)
    shown = (ShownHero(one.public_label, public_meters(state, one)) for one in heroes)
    return {hero.name: hero for hero in shown if hero.meters}


def _public_snapshot(
    before: State, after: State, touched: Sequence[str], edits: Sequence[Edit]
) -> PublicSnapshot | None:
    old, new = _party(before, touched), _party(after, touched)
    party = [ShownHero(name) for name in old if name not in new]
    party += [hero for name, hero in new.items() if old.get(name) != hero]
    title = None
    if any(isinstance(edit.record, Scene | Wordings) for edit in edits):
        was, now = (in_public(state, state.one(Scene).title) for state in (before, after))
        title = None if was == now else now
    if not party and title is None:
        return None
    # How a title is worded on going live still belongs to the pause.
    screen = before.one(Screen)
    return PublicSnapshot(party=tuple(party), title=title, pause=0 if screen.mode == "live" else screen.pause)
