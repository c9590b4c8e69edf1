"""Scenes, and the GM moving the clock."""

from tableside.table.core.combatants import Condition, DueRoll, Marks
from tableside.table.core.log import Entry
from tableside.table.core.messages import Message, Phrase, joined
from tableside.table.core.state import Draft, action
from tableside.table.core.timeline import DAY, MORNING, Clock, ExtraTurn, Question, Scene, Spotlight
from tableside.table.people.chains import Chain
from tableside.table.secrecy.disclosure import in_public
from tableside.table.secrecy.publishing import Stage, clear_board, last_arrival, note
from tableside.table.secrecy.wordings import ask_again
from tableside.table.time.conditions import ended_notes
from tableside.table.time.durations import length, time_of_day
from tableside.table.time.lasting import ending_by_clock, turns_left
from tableside.table.time.turns import TurnStep, restart_turns

NEW_SCENE = Phrase("new_scene", "New scene: {title}")
UNTITLED_SCENE = Phrase("untitled_scene", "New scene")
TIME_PASSES = Phrase("time_passes", "Clock +{length}: {time}")
PICTURE_SET = Phrase("scene_picture_set", "The scene's picture changed")
NOTES = Phrase("scene_notes", "Scene notes")
NOTES_ON = Phrase("scene_notes_on", "Scene notes: {title}")
NOTES_EDITED = Phrase("scene_notes_edited", "Scene notes edited")


def begins_a_scene(entry: Entry) -> bool:
    return entry.result.title.id in (NEW_SCENE.id, UNTITLED_SCENE.id)


@action
def start_scene(draft: Draft, title: str, picture: str = "", notes: str = "") -> Message:
    title, ending = title.strip(), draft.one(Scene)
    if ending.notes:
        note(draft, "story", NOTES_ON(title=ending.title) if ending.title else NOTES(), ending.notes)
    draft.put(Scene(title=title, picture=picture, notes=notes))
    clear_board(draft)
    restart_turns(draft, fight=False)
    # Under the same title and picture, a call or a result that vanished would give an unannounced fight away.
    if (draft.answers.get(title, in_public(draft, title)), picture) != (
        in_public(draft, ending.title),
        ending.picture,
    ):
        draft.put(draft.one(Spotlight).but(called=""))
        arrival = last_arrival(draft)
        draft.put(draft.one(Stage).but(cleared=arrival, cleared_in=None, forgotten=arrival))
        draft.remove(*draft.all(Question), *draft.all(DueRoll))
    ask_again(draft, title)
    draft.remove(*draft.all(Marks), *(one for one in draft.all(ExtraTurn) if not one.who))
    for chain in draft.all(Chain):
        draft.remove_with_attached(chain)
    draft.game.scene_started(draft)
    name = NEW_SCENE(title=title) if title else UNTITLED_SCENE()
    note(draft, "story", name)
    return name


@action
def set_scene_picture(draft: Draft, picture: str) -> Message:
    """Gives the scene another picture: an image's hash, one of `BACKDROPS`, or none."""
    draft.put(draft.one(Scene).but(picture=picture))
    return PICTURE_SET()


@action
def set_scene_notes(draft: Draft, notes: str) -> Message:
    draft.put(draft.one(Scene).but(notes=notes))
    return NOTES_EDITED()


@action
def move_clock(draft: Draft, seconds: int) -> Message:
    """Moves the clock, for the GM or for a game's actions that take time.

    Conditions that are counted in rounds run down as well.
    """
    clock = draft.put(Clock(seconds=draft.one(Clock).seconds + seconds))
    rounds = seconds // draft.game.round_seconds(draft)
    ended = ending_by_clock(draft)
    for condition in draft.all(Condition):
        if condition.until_lap is not None and rounds:
            draft.put(condition.but(until_lap=condition.until_lap - rounds))
            if turns_left(draft, condition) <= rounds:
                ended.append(condition)
    draft.remove(*ended, *draft.all(TurnStep))
    draft.game.clock_moved(draft, seconds)
    name = TIME_PASSES(length=length(seconds), time=time_of_day(clock.seconds))
    note(draft, "story", name, joined(ended_notes(draft, ended)))
    return name


@action
def next_day(draft: Draft) -> Message:
    """Moves the clock on to the next morning, which after midnight is the same date's."""
    return move_clock(draft, DAY - (draft.one(Clock).seconds - MORNING) % DAY)
