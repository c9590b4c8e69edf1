"""Keeps undo and redo from showing the players what they have never seen.

While the screen is not live, each action notes what a live one would have shown. A note goes once the players
do see that thing, and a step of history that would bring up any that is left freezes the screen instead.
"""

from collections.abc import Iterator
from hashlib import blake2b
from typing import ClassVar

from msgspec import json, structs

from tableside.i18n import _
from tableside.table.core import view_text
from tableside.table.core.log import Entry
from tableside.table.core.messages import Text, joined, say
from tableside.table.core.player_view import Card, Dial, Figure, PlayerView, Step
from tableside.table.core.records import Change, Record
from tableside.table.core.state import Draft, Serial, State
from tableside.table.secrecy.disclosure import public_line
from tableside.table.secrecy.publishing import Screen, Way, queue
from tableside.table.stage.modes import MODE_SET, set_mode
from tableside.table.stage.players_screen import live_view, player_view

_MOST_NOTES, _MOST_RESUMED = 2000, 500

_Sight = tuple[str, Text | Card | Step | Figure | Dial | tuple[Text, ...]]
"""One thing on the screen, after the name of its place."""


class Unseen(Record, frozen=True, kw_only=True):
    """What history holds and the players have not seen."""

    KIND: ClassVar[str] = "unseen"
    UNDOABLE: ClassVar[bool] = False

    notes: tuple[str, ...] = ()
    """A digest of each such thing."""
    unknown_before: int = 0
    """Nothing was noted before this id was given out, so there all that is not on show counts as unseen."""
    resumed: tuple[tuple[int, int], ...] = ()
    """Pauses that history went back into, each with the pause at the time. To the export they are one."""


def _sights(view: PlayerView) -> Iterator[_Sight]:
    yield from (
        ("figure", structs.replace(one, active=False, next=False)) for one in (*view.party, *view.order)
    )
    yield "party", tuple(one.name for one in view.party)
    yield "order", tuple(one.name for one in view.order)
    texts = {"title": view.title, "picture": view.picture, "round": view.round}
    texts["prompt"] = joined([view.prompt, view.prompt_dice])
    yield from ((place, text) for place, text in texts.items() if text)
    yield from (("turn", one.name) for one in view.order if one.active)
    yield from (("clock", one) for one in view.clocks)
    yield from (("card", card) for card in (view.handout, *view.cards) if card)
    yield from (("branch", step) for story in view.stories for step in story.steps if step.depth)


def _by_digest(view: PlayerView | None) -> dict[str, _Sight]:
    sights = _sights(view) if view else ()
    return {blake2b(json.encode(one, order="sorted"), digest_size=8).hexdigest(): one for one in sights}


def _if_live(state: State) -> dict[str, _Sight]:
    """Returns what going live would show, the results that wait included."""
    view = live_view(state)
    return _by_digest(structs.replace(view, cards=(*view.cards, *(one.card for one in queue(state)))))


def lasting_pauses(state: State) -> set[int]:
    """Returns the pause that is on, if any, and those that history has gone back into during it."""
    screen = state.one(Screen)
    pauses = set() if screen.mode == "live" else {screen.pause}
    for earlier, later in reversed(state.one(Unseen).resumed):
        pauses |= {earlier} if later in pauses else set()
    return pauses


def _on_screen(state: State) -> set[str]:
    return {*_by_digest(player_view(state)), *_by_digest(state.one(Screen).held)}


def follow_action(draft: Draft) -> None:
    """Notes what an action has done behind a pause, and drops the notes of what the players now see."""
    screen, unseen = draft.one(Screen), draft.one(Unseen)
    if screen.frozen_by:
        draft.put(screen.but(frozen_by="earlier"))
    if screen.mode == "live" and not unseen.notes:
        return
    behind = () if screen.mode == "live" else _if_live(draft)
    seen = _on_screen(draft)
    notes = tuple(one for one in dict.fromkeys((*unseen.notes, *behind)) if one not in seen)
    if len(notes) > _MOST_NOTES:
        unseen, notes = unseen.but(unknown_before=draft.one(Serial).last + 1), ()
    if notes != unseen.notes or unseen != draft.one(Unseen):
        draft.put(unseen.but(notes=notes))


def _never_seen(present: State, reached: State) -> list[_Sight]:
    """Returns what a live screen would show of `reached` that the players have not seen."""
    unseen, seen = present.one(Unseen), _on_screen(present)
    notes, unknown = set(unseen.notes), reached.one(Serial).last < unseen.unknown_before
    waiting = [one.card for one in queue(reached)]
    return [
        sight
        for digest, sight in _if_live(reached).items()
        if digest not in seen
        and (digest in notes or (unknown and (sight[0] not in ("card", "branch") or sight[1] in waiting)))
    ]


def ahead_of_step(state: State, step: Change, way: Way) -> Change | None:
    """Returns the freeze that must come before a step of history, if any must."""
    draft = Draft(state)
    if state.one(Screen).mode == "live" and _never_seen(state, state.applied(step.edits)):
        set_mode(draft, "frozen")
        draft.put(draft.one(Screen).but(frozen_by=way))
    screen, unseen = draft.one(Screen), draft.one(Unseen)
    entries = [edit.record for edit in step.edits if isinstance(edit.record, Entry)]
    pauses = {one.public.pause for entry in entries for one in entry.snapshots if one.public}
    pauses |= {entry.changed_in for entry in entries}
    if screen.mode != "live" and (pauses := pauses - {0, screen.pause}):
        resumed = dict.fromkeys((*unseen.resumed, *((pause, screen.pause) for pause in sorted(pauses))))
        draft.put(unseen.but(resumed=tuple(resumed)[-_MOST_RESUMED:]))
    return Change(MODE_SET["frozen"](), edits) if (edits := draft.edits()) else None


def after_step(state: State) -> Change | None:
    """Returns the end of a freeze that history brought about, once there is nothing new to show."""
    screen, draft = state.one(Screen), Draft(state)
    if screen.frozen_by in ("", "earlier") or _never_seen(state, state):
        return None
    draft.put(Screen(pause=screen.pause))
    return Change(MODE_SET["live"](), draft.edits())


def _in_words(sight: _Sight) -> str:
    place, seen = sight
    if isinstance(seen, Card):
        return public_line(seen)
    if isinstance(seen, Figure):
        return view_text.figure_in_words(seen)
    if isinstance(seen, Dial):
        return view_text.dial_in_words(seen)
    if isinstance(seen, Step):
        return view_text.step_in_words(seen)
    wordings = {
        "party": _("The party: {text}"),
        "order": _("The order: {text}") if seen else _("No order of turns"),
        "title": _("The title: {text}"),
        "picture": _("Another picture"),
        "turn": _("Whose turn it is: {text}"),
    }
    return wordings.get(place, "{text}").format(text=say(seen))


def going_live_shows(state: State) -> list[str]:
    """Returns, in words, what the players have never seen of the step that froze their screen."""
    sights = _never_seen(state, state) if state.one(Screen).frozen_by else []
    return list(dict.fromkeys(map(_in_words, sights)))
