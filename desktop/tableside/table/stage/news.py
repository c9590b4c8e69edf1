"""Logs what an action has changed and no result tells of: conditions, falls, wakings, arrivals and fights.

Every action passes through here. The players get only what their screen shows anyway, or a big moment.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tableside.table.core.combatants import Combatant, Condition
from tableside.table.core.log import Entry, Result
from tableside.table.core.messages import Message, Phrase, Plural, Text
from tableside.table.core.player_view import Beat, Tone
from tableside.table.core.state import Draft, State
from tableside.table.core.timeline import in_open_combat
from tableside.table.people.death import DEAD
from tableside.table.secrecy.disclosure import in_public
from tableside.table.secrecy.publishing import Waiting, log, logged, publish
from tableside.table.secrecy.wordings import Wordings
from tableside.table.stage.falls import DEATH, FALL
from tableside.table.stage.waiting import withhold
from tableside.table.time.conditions import ENDED, GAINED

WAKE = Plural("news_wake", "{who} comes round", "{who} come round")
APPEAR = Plural("news_appear", "{who} appears", "{who} appear")
FIGHT = Phrase("news_fight", "The fight begins")


class _News(NamedTuple):
    """One change, which several people can share."""

    gained: bool
    label: Text
    """Empty for being unconscious."""
    public: bool


def tell_news(before: State, draft: Draft) -> None:
    appeared = [
        edit.after.person
        for edit in draft.edits()
        if isinstance(edit.before, Combatant) and isinstance(edit.after, Combatant)
        if edit.before.hidden and not edit.before.left and edit.after.visible and not edit.after.hero
    ]
    if appeared:
        _log_moment(draft, APPEAR(who=tuple(appeared), n=len(appeared)), "arrival")
    if in_open_combat(draft) and not in_open_combat(before):
        _log_moment(draft, FIGHT(), "fight")
    elif in_open_combat(before) and not in_open_combat(draft):
        withhold(draft, [one.id for one in draft.all(Waiting) if one.card.beat == "fight"])
    befallen: dict[_News, list[Condition]] = defaultdict(list)
    for news, condition in _changes(before, draft):
        befallen[news].append(condition)
    for news, conditions in befallen.items():
        _log_change(before, draft, news, conditions)


def _log_moment(draft: Draft, title: Message, beat: Beat) -> None:
    log(draft, "story", Result(title=title, part="news", beat=beat), "public")


def _held(state: State, who: str, publicly: bool) -> dict[Text, Condition]:
    """Returns someone's conditions by their labels, under which several of a kind are one."""
    own = (one for one in state.of(Condition, who) if not (publicly and one.secret))
    return {
        "" if one.down and not one.dead else (publicly and one.public_label) or one.label: one for one in own
    }


def _is_watched(state: State, who: str, label: Text) -> bool:
    """Returns whether the players can see this happen to someone."""
    one = state.get(Combatant, who)
    listed = one.hero or in_open_combat(state)
    return one.visible and (
        bool(listed and in_public(state, label)) if label not in ("", DEAD()) else listed or one.seen
    )


def _changes(before: State, draft: Draft) -> Iterator[tuple[_News, Condition]]:
    edits = draft.edits()
    # A result that brings a condition tells of it, and so does the correction that lifts it.
    telling = {edit.record.id for edit in edits if isinstance(edit.record, Entry)}
    for who in dict.fromkeys(edit.record.owner for edit in edits if isinstance(edit.record, Condition)):
        if not (before.find(Combatant, who) and draft.find(Combatant, who)):
            continue
        told = set()
        for publicly in (True, False):
            old, new = (_held(state, who, publicly) for state in (before, draft))
            # Of the dead, nothing else is news.
            labels: list[Text] = [DEAD()] if DEAD() in old | new else [*(old | new)]
            for label in [one for one in labels if (one in old) != (one in new)]:
                condition, gained = (old | new)[label], label in new
                if condition.cause not in telling and condition.id not in told:
                    told.add(condition.id)
                    watched = _is_watched(draft if gained else before, who, label)
                    public = publicly and watched and draft.get(Combatant, who).visible
                    yield _News(gained, label, public), condition


def _log_change(before: State, draft: Draft, news: _News, conditions: list[Condition]) -> None:
    people = tuple(draft.get(Combatant, one.owner).person for one in conditions)
    if news.label == DEAD() and news.gained:
        result = Result(title=DEATH(who=people, n=len(people)), tone="bad", part="news", beat="death")
    elif news.label:
        title = (GAINED if news.gained else ENDED)(who=people, condition=news.label)
        result = Result(title=title, part="news")
    else:
        tone: Tone = "bad" if news.gained else "good"
        title = (FALL if news.gained else WAKE)(who=people, n=len(people))
        result = Result(title=title, tone=tone, part="news", beat="fall" if news.gained else "waking")
    # What came and went behind a frozen screen never happened for the players.
    causes = [] if news.gained else [draft.find(Waiting, one.cause) for one in conditions]
    unseen = [
        one.id for one in causes if one and one.card.part == "news" and len(one.card.cast) == len(people)
    ]
    withhold(draft, unseen)
    entry = log(draft, "story", result, subject=conditions[0].owner if len(people) == 1 else "")
    if news.public and not unseen:
        altered = (draft if news.gained else before).one(Wordings).altered
        wordings = {typed: public for typed, public in altered.items() if typed == news.label}
        publish(draft, logged(draft, entry.id).but(visibility="public", wordings=wordings))
    for one in conditions if news.gained and draft.find(Waiting, entry.id) else ():
        # Withholding the news then makes the condition secret.
        draft.put(one.but(cause=one.cause or entry.id))
