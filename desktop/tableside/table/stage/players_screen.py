"""Builds what the players see from what is named as public."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from tableside.table.core.combatants import Combatant, DueRoll, conditions_of, is_down, party
from tableside.table.core.house_rules import house_rules
from tableside.table.core.messages import Phrase, Text
from tableside.table.core.player_view import Dial, Ending, Figure, Foreground, Meter, PlayerView, Story
from tableside.table.core.progress_clocks import public_clocks
from tableside.table.core.state import State, derived_from
from tableside.table.core.timeline import (
    Question,
    Scene,
    Spotlight,
    Turn,
    group_of,
    in_open_combat,
    rolls_each_round,
    seems_able,
)
from tableside.table.people.resistances import public_meters
from tableside.table.rolls.choosing import people_of
from tableside.table.secrecy.disclosure import in_public, public_portrait
from tableside.table.secrecy.publishing import CARDS_KEPT, Board, Screen, Shown, Stage
from tableside.table.stage.crowds import with_crowds
from tableside.table.stage.exchanges import Told, exchanges
from tableside.table.stage.stories import story_of
from tableside.table.time.calls import public_turn
from tableside.table.time.round import members, places, to_come

WHAT_DO_YOU_DO = Phrase("what_do_you_do", "{who}, what do you do?")
PLEASE_ROLL = Phrase("please_roll", "{who}, roll for {roll}")
ROLL_THIS = Phrase("roll_this", "{who}, roll {roll}")
ROLL = Phrase("roll_plainly", "{who}, roll")
EVERYONE = Phrase("everyone_asked", "Everyone")
ANY_REACTIONS = Phrase("any_reactions", "Does anyone react?")
ROUND = Phrase("round", "Round {round}")

_STORIES_KEPT = 8


class _Prompt(NamedTuple):
    people: Sequence[str] = ()
    words: Text = ""
    dice: Text = ""
    waits: bool = False


def _figure(state: State, combatant: Combatant, active: bool) -> Figure:
    public = conditions_of(state, combatant.id, publicly=True)
    labels = [in_public(state, one.public_label or one.label) for one in public]
    return Figure(
        name=combatant.public_label,
        conditions=tuple(label for index, label in enumerate(labels) if label not in ("", *labels[:index])),
        meters=public_meters(state, combatant),
        active=active,
        down=is_down(state, combatant.id, publicly=True),
        portrait=public_portrait(combatant),
        hero=combatant.hero,
    )


def _next_in_sight(state: State, now: set[str]) -> str:
    """Returns an id of the place that the players expect to be next, after the one with those of `now`."""
    rest = to_come(state) if state.one(Spotlight).round == state.one(Turn).round else ()
    for place in (*rest, *(() if rolls_each_round(state) else places(state))):
        able = [one for one in members(state, place) if seems_able(state, one)]
        if able and now.isdisjoint(place.ids):
            return place.extra or able[0].id
    return ""


def _order(state: State) -> tuple[Figure, ...]:
    """Returns those in sight. Who is next follows from them alone, so a hidden turn does not show."""
    spotlight = state.one(Spotlight)
    now = {spotlight.extra} if spotlight.extra else {spotlight.turn, *spotlight.alongside}
    turns = [(place.extra, one) for place in places(state) for one in members(state, place) if one.visible]
    ids = [extra or one.id for extra, one in turns]
    looks = [(extra or group_of(state, one.id) or one.id, one.public_name, one.hero) for extra, one in turns]
    upcoming = "" if now.isdisjoint(ids) else _next_in_sight(state, now)
    following = looks[ids.index(upcoming)] if upcoming else None
    return tuple(
        structs.replace(
            _figure(state, one, ids[at] in now),
            joined=at > 0 and looks[at] == looks[at - 1],
            next=looks[at] == following,
        )
        for at, (_extra, one) in enumerate(turns)
    )


def _asked(state: State, question: Question) -> _Prompt | None:
    if not question.people:
        return _Prompt((), ANY_REACTIONS(), waits=True)
    people = [one for one in people_of(state, question.people) if one.visible]
    if not people:
        return None
    everyone = len(people) > 2 and len(people) == sum(not one.hidden for one in party(state))
    who, roll = (
        EVERYONE() if everyone else tuple(one.public_label for one in people),
        in_public(state, question.roll),
    )
    words = ROLL_THIS(who=who, roll=roll) if roll else ROLL(who=who)
    return _Prompt([one.id for one in people], words, question.dice, waits=True)


def _prompt(state: State) -> _Prompt:
    """Returns the latest of the question, a roll that is due, and the call.

    A roll that waits does not hold up play: a later call takes its place.
    """
    spotlight, stage, question = state.one(Spotlight), state.one(Stage), state.one(Question)
    since = max(spotlight.since, stage.hushed, question.asked)
    owed = [(due, state.get(Combatant, due.owner)) for due in state.all(DueRoll) if int(due.id) > since]
    if owed := [(due, one) for due, one in owed if one.hero and one.visible and not due.secret]:
        # The GM's window starts with the latest of those that hold a roll of their own.
        label = owed[-1 if owed[-1][0].set_up else 0][0].label
        rollers = {one.id: one.public_label for due, one in owed if due.label == label}
        return _Prompt([*rollers], PLEASE_ROLL(who=tuple(rollers.values()), roll=label), waits=True)
    if question.asked > spotlight.since and (asked := _asked(state, question)):
        return asked
    called = state.find(Combatant, spotlight.called)
    if not (called and seems_able(state, called)):
        return _Prompt()
    if stage.answered == spotlight.calls or is_down(state, called.id, publicly=True):
        return _Prompt([called.id])
    if called.hero:
        return _Prompt([called.id], WHAT_DO_YOU_DO(who=called.public_label))
    return _Prompt([called.id], public_turn(state, called)) if in_open_combat(state) else _Prompt()


def _latest_first(state: State) -> list[Shown]:
    return sorted(state.all(Shown), key=lambda shown: -shown.arrival)


def _stories(shown: Sequence[Shown]) -> tuple[Story, ...]:
    """Returns the latest stories that these cards make. Both come with the latest first."""
    arrivals = {one.id: one.arrival for one in shown}
    groups = exchanges(Told(one.id, one.card, one.parent, one.effect) for one in reversed(shown))
    return tuple(
        structs.replace(with_crowds(story_of(group)), arrival=arrivals[group[-1].id])
        for group in reversed(groups[-_STORIES_KEPT:])
    )


@derived_from(Shown, Stage)
def _stories_of_the_scene(state: State) -> tuple[Story, ...]:
    return _stories([one for one in _latest_first(state) if one.arrival > state.one(Stage).forgotten])


def _agreeing(view: PlayerView) -> PlayerView:
    """Returns the view with no number on a card that has moved since, and so differs from a tile's."""
    tiles = {one.name: one.meters for one in (*view.order, *view.party)}

    def agreeing(ending: Ending) -> Ending:
        meters = tiles.get(ending.face.name) if ending.face else None
        stale = meters is not None and not all(one in meters for one in ending.meters)
        return structs.replace(ending, meters=(), was="") if stale else ending

    def present(track: Meter) -> Meter:
        meters = tiles.get(track.label)
        return structs.replace(meters[0], label=track.label) if meters else track

    stories = (
        structs.replace(
            one, endings=tuple(map(agreeing, one.endings)), tracks=tuple(map(present, one.tracks))
        )
        for one in view.stories
    )
    return structs.replace(view, stories=tuple(stories))


def _foreground(state: State, latest: int, has_handout: bool) -> Foreground:
    """Returns what is in front, given the arrival of the latest result."""
    if latest > max(state.one(Stage).cleared, state.one(Board).after if has_handout else 0):
        return "result"
    return "handout" if has_handout else "scene"


def live_view(state: State) -> PlayerView:
    """Returns what a live screen shows. Results that wait are not in it."""
    spotlight, shown = state.one(Spotlight), _latest_first(state)
    scene, board, house = state.one(Scene), state.one(Board), house_rules(state)
    prompt, open_combat = _prompt(state), in_open_combat(state)
    arrivals, handout = shown[0].arrival if shown else 0, board.card if board.up else None
    view = PlayerView(
        title=in_public(state, scene.title),
        picture=scene.picture,
        handout=handout,
        foreground=_foreground(state, arrivals, handout is not None),
        prompt=prompt.words,
        prompt_dice=prompt.dice,
        prompt_waits=prompt.waits,
        cards=tuple(one.card for one in shown),
        stories=_stories_of_the_scene(state),
        arrivals=arrivals,
        stays_seconds=house["result_seconds"],
        party=tuple(_figure(state, one, one.id in prompt.people) for one in party(state) if not one.hidden),
        order=_order(state) if open_combat else (),
        round=ROUND(round=spotlight.round) if open_combat else "",
        timer_seconds=house["timer_seconds"],
        calls=spotlight.calls,
        clocks=tuple(
            Dial(in_public(state, one.name), one.shown_filled, one.segments) for one in public_clocks(state)
        ),
    )
    return _agreeing(state.game.in_view(state, view))


def _as_released(figure: Figure, released: Sequence[Shown]) -> Figure:
    """Returns a frozen figure with the numbers of the cards that have been shown since, the latest first."""
    meters = list(figure.meters)
    for shown in reversed(released):
        for new in shown.card.meters:
            for at, old in enumerate(meters):
                # A card about one person names the meter, and a card about several names each one's first.
                if (shown.about, new.label) == (figure.name, old.label) or (new.label, at) == (
                    figure.name,
                    0,
                ):
                    meters[at] = structs.replace(new, label=old.label)
    return structs.replace(figure, meters=tuple(meters))


def player_view(state: State) -> PlayerView:
    screen = state.one(Screen)
    if screen.held is None:
        return live_view(state)
    if screen.mode == "curtain":
        return PlayerView(
            title=screen.curtain_title or screen.held.title, picture=screen.held.picture, curtain=True
        )
    view, board, stage = screen.held, state.one(Board), state.one(Stage)
    shown = _latest_first(state)
    if released := [one for one in shown if one.pause == screen.pause]:
        # A card that has been corrected since the screen froze is not the one that the players have.
        had = [one for one in shown if one.pause != screen.pause and one.card in view.cards]
        full = {
            dial.name: dial
            for one in released
            if one.card.beat == "full"
            for dial in [Dial.full(one.card.title)]
        }
        view = structs.replace(
            view,
            cards=(*(one.card for one in released), *view.cards)[: max(CARDS_KEPT, len(shown))],
            stories=_stories([*released, *had]),
            arrivals=released[0].arrival,
            foreground="result",
            party=tuple(_as_released(one, released) for one in view.party),
            order=tuple(_as_released(one, released) for one in view.order),
            clocks=tuple(full.get(one.name, one) for one in view.clocks),
        )
    if board.card and board.pause == screen.pause:
        is_latest = not released or released[0].arrival <= board.after
        view = structs.replace(view, handout=board.card, foreground="handout" if is_latest else "result")
    if stage.cleared_in == screen.pause and view.foreground == "result" and view.arrivals <= stage.cleared:
        view = structs.replace(view, foreground="handout" if view.handout else "scene")
    return _agreeing(view)
