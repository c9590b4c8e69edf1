"""Asking the players something on their screen, and clearing that screen."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import structs

from tableside.dice import parse
from tableside.dice.expression import Dice, die_name
from tableside.i18n import _
from tableside.table.core.combatants import Combatant, persons
from tableside.table.core.log import ResultRow
from tableside.table.core.messages import Message, Phrase, Text, joined, say, signed
from tableside.table.core.player_view import Line, PlayerView
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.timeline import Question, Spotlight
from tableside.table.rolls.asks import Ask
from tableside.table.rolls.choosing import people_of
from tableside.table.rolls.initiative import TITLE as INITIATIVE_TITLE
from tableside.table.rolls.kind import RollKind
from tableside.table.rolls.rolling import set_up, with_sample_dice
from tableside.table.rolls.telling import UNTOLD, result_of, visibility_of
from tableside.table.rolls.values import Choices
from tableside.table.secrecy.disclosure import card_of
from tableside.table.secrecy.publishing import Board, Screen, Stage, last_arrival
from tableside.table.stage.handouts import take_down
from tableside.table.stage.players_screen import live_view

ASKED = Phrase("asked_to_roll", "{who} asked to roll")
REACTIONS_ASKED = Phrase("asked_for_reactions", "Reactions asked for")
CLEARED = Phrase("screen_cleared", "The players' screen cleared")
_DICE = Phrase("asked_dice", "{dice}")
_BEST_OF = Phrase("asked_best_of", "best of {dice}")
_WORST_OF = Phrase("asked_worst_of", "worst of {dice}")
_EACH = Phrase("asked_each", "{throw} each")


def heroes_among(state: State, kind: RollKind[Any], asks: Iterable[Ask]) -> list[Combatant]:
    """Returns those who can be asked for these dice."""
    throwers = people_of(state, dict.fromkeys(ask.who for ask in asks)) if kind.topic == "roll" else []
    return [one for one in throwers if one.hero and one.visible]


def _either(texts: Iterable[Text]) -> Text:
    """Names each of the things that several people roll, once."""
    return joined(dict.fromkeys(texts), " / ")


def _what(title: Message, rows: Sequence[ResultRow], asks: Sequence[Ask]) -> Text:
    """Returns what is rolled, as the card's title has it if that says."""
    if title.id == INITIATIVE_TITLE.id:
        return title
    named = (title.args.get(key) for key in ("attributes", "skill", "roll"))
    in_title = next((one for one in named if one and isinstance(one, str | Message)), "")
    return in_title or _either(row.bonus_label for row in rows) or _either(ask.label for ask in asks)


def spoken_dice(notation: str) -> Message:
    """Returns dice as a player would say them."""
    term = (expression := parse(notation)).root
    if not isinstance(term, Dice) or term.rerolled or term.explodes or term.is_scored or term.kept > 1:
        return _DICE(dice=expression.text)
    if term.count == 1:
        return _DICE(dice=expression.text.removeprefix("1"))
    return (_WORST_OF if term.keep_lowest else _BEST_OF)(dice=f"{term.count}{die_name(term.sides)}")


def _throw(dice: Text, lines: Sequence[Line]) -> Text:
    """Returns the dice, with the bonus and the target if all these lines have the same."""
    bonuses, targets = {one.bonus for one in lines}, {one.target for one in lines}
    bonus = bonuses.pop() if len(bonuses) == 1 else None
    summed = joined([dice, signed(bonus, " ") if bonus else ""], " ")
    return joined([summed, targets.pop() if len(targets) == 1 else ""])


def question_for(state: State, choices: Choices) -> Question:
    """Returns what asking for a roll would put on the screen. Raises Refusal if it cannot be asked for."""
    kind, roll = set_up(state, choices)
    whole = with_sample_dice(kind, roll)
    if not (heroes := heroes_among(state, kind, kind.asks(whole))):
        raise Refusal(_("Only a hero in plain sight can be asked to roll."))
    if (visibility := visibility_of(state, kind, roll)) in UNTOLD:
        raise Refusal(_("This roll is secret. To ask for it, add “public” or change “Players see”."))
    people = tuple(one.id for one in heroes)
    asks = [ask for ask in kind.asks(whole) if ask.who in people]
    # How the sample dice fall must not decide what is told.
    result = structs.replace(result_of(state, kind, whole), undecided=False)
    rows = [row for row in result.rolls if row.who and row.who.args.get("id") in people]
    if len(asks) > len(people) != len(rows):
        # Each has a target of its own, which the throws before it may move.
        labels = joined((ask.label for ask in asks), ", ")
        return Question(
            people=people, roll=labels, dice=_EACH(throw=_either(spoken_dice(ask.dice) for ask in asks))
        )
    first = ([spoken_dice(ask.dice) for ask in asks if ask.who == who and not ask.is_later] for who in people)
    dice = "" if kind.has_secret_dice(whole) else _either(joined(own, ", ") for own in first)
    card = card_of(state, result, visibility)
    names = {one.public_label for one in heroes}
    # Even where the GM lets the result show numbers that a secret has moved, the question does not.
    opposing = set(choices.people) - set(kind.rollers(choices)) if visibility == "public" else ()
    is_moved = any(roll.basis.of(who).secret for who in (*people, *opposing))
    lines = [line for line in card.lines if line.who in names] if card and not is_moved else []
    title = card.title if card and isinstance(card.title, Message) else result.public_title or result.title
    if (own := rows[0].title_alone if len(rows) == 1 else None) and "roll" in own.args:
        title = own
    return Question(people=people, roll=_what(title, rows, asks), dice=dice and _throw(dice, lines))


def in_words(state: State, question: Question) -> str:
    """Returns a question as the players would read it."""
    asked = Draft(state)
    asked.put(question.but(asked=int(asked.new_id())))
    view = live_view(asked)
    return say(joined([view.prompt, view.prompt_dice]))


def clears_handout(state: State, on_show: PlayerView) -> bool:
    """Returns whether Clear takes the handout down. One that a result covers is only uncovered."""
    return state.one(Board).up and (on_show.curtain or on_show.foreground != "result")


@action
def ask_for_roll(draft: Draft, choices: Choices) -> Message:
    question = draft.put(question_for(draft, choices).but(asked=int(draft.new_id())))
    return ASKED(who=persons(draft, question.people))


@action
def ask_for_reactions(draft: Draft) -> Message:
    draft.put(Question(asked=int(draft.new_id())))
    return REACTIONS_ASKED()


@action
def clear_screen(draft: Draft, handout: bool = True) -> Message:
    """Sends the result back, and takes away the call, the question and, with `handout`, that too."""
    screen = draft.one(Screen)
    draft.put(
        draft.one(Stage).but(
            cleared=last_arrival(draft),
            cleared_in=None if screen.mode == "live" else screen.pause,
            answered=draft.one(Spotlight).calls,
            hushed=int(draft.new_id()),
        )
    )
    draft.remove(*draft.all(Question))
    if handout:
        take_down(draft)
    return CLEARED()
