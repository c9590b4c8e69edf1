"""Asking the players something on their screen, and clearing that screen."""

from collections.abc import Iterator

from tableside.dice import parse
from tableside.i18n import _
from tableside.table.core.combatants import Combatant, persons
from tableside.table.core.log import Result, Visibility
from tableside.table.core.messages import Message, Phrase, Text, joined, signed
from tableside.table.core.player_view import Line
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.timeline import Question, Spotlight
from tableside.table.rolls.rolling import set_up, with_sample_dice
from tableside.table.rolls.telling import UNTOLD, result_of, visibility_of
from tableside.table.rolls.values import Choices
from tableside.table.secrecy.disclosure import card_of
from tableside.table.secrecy.publishing import Screen, Stage, last_arrival
from tableside.table.stage.handouts import take_down

ASKED = Phrase("asked_to_roll", "{who} asked to roll")
REACTIONS_ASKED = Phrase("asked_for_reactions", "Reactions asked for")
CLEARED = Phrase("screen_cleared", "The players' screen cleared")
_DICE = Phrase("asked_dice", "{dice}")


def _what(result: Result) -> Text:
    """Returns the name of the skill or the attribute that is rolled, if a result has one."""
    args = result.title.args
    named = (*(row.bonus_label for row in result.rolls[:1]), args.get("skill"), args.get("roll"))
    return next((one for one in named if one and isinstance(one, str | Message)), "")


def _throw(dice: str, lines: tuple[Line, ...]) -> Iterator[Text]:
    """Yields the dice with the bonus and the target, as far as the roll's own card would tell those."""
    bonuses, targets = {one.bonus for one in lines}, {one.target for one in lines}
    bonus = bonuses.pop() if len(bonuses) == 1 else None
    yield joined([_DICE(dice=parse(dice).text), signed(bonus, " ") if bonus else ""], " ")
    yield targets.pop() if len(targets) == 1 else ""


def question_for(state: State, choices: Choices) -> Question:
    """Returns what asking for a roll would put on the screen. Raises Refusal if it cannot be asked for."""
    kind, roll = set_up(state, choices)
    throwers = [(ask, one) for ask in kind.asks(roll) if (one := state.find(Combatant, ask.who))]
    asks = [ask for ask, one in throwers if one.hero and one.visible]
    if not asks:
        raise Refusal(_("Only a hero in plain sight can be asked to roll."))
    visibility: Visibility = visibility_of(state, kind, roll)
    if visibility in UNTOLD:
        raise Refusal(_("The players are not to know of this roll, so it cannot be asked for."))
    people = tuple(dict.fromkeys(ask.who for ask in asks))
    result = result_of(state, kind, with_sample_dice(kind, roll))
    own = tuple(row for row in result.rolls if row.who and row.who.args.get("id") in people)
    names = {state.get(Combatant, who).public_label for who in people}
    card = card_of(state, result, visibility)
    lines = tuple(line for line in card.lines if line.who in names) if card else ()
    labels = {row.bonus_label for row in own}
    what = _what(Result(title=result.title, rolls=own)) if len(labels) < 2 else ""
    alike = len({ask.dice for ask in asks}) == 1
    return Question(people=people, roll=what, dice=joined(_throw(asks[0].dice, lines)) if alike else "")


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
