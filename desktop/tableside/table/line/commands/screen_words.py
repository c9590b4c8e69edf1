"""The lines that ask the players for something on their screen, clear it, and change its backdrop."""

from dataclasses import replace

from tableside.i18n import NC_, _
from tableside.table.core.messages import Message
from tableside.table.core.player_view import BACKDROPS
from tableside.table.core.state import Draft, Refusal
from tableside.table.core.timeline import Question
from tableside.table.line.arguments import read_verb
from tableside.table.line.commands.new_names import is_word
from tableside.table.line.context import Context, Reading
from tableside.table.line.rolls import read_roll
from tableside.table.line.tokens import Line
from tableside.table.line.verbs import Values, Verb, free_text
from tableside.table.line.vocabulary import Unclear
from tableside.table.people.chains import react_to_entry
from tableside.table.rolls.controls import Option, Pick
from tableside.table.stage import questions, scenes
from tableside.table.stage.modes import delay_note
from tableside.table.stage.players_screen import player_view

ASK = NC_("typed", "ask")
SCENE = NC_("typed", "scene, new scene")

_PICTURES = {name.partition(":")[2]: name for name in BACKDROPS}
_BACKDROP = Pick(
    "backdrop",
    _("Backdrop"),
    options=[
        *(
            Option(word, _(BACKDROPS[name]), f"{word}, {BACKDROPS[name]}", on_sheet=True)
            for word, name in _PICTURES.items()
        ),
        Option("none", _("No backdrop"), NC_("typed", "none")),
    ],
    required=True,
)


def roll_after_ask(line: Line) -> Line | None:
    """Returns the rest of a line that begins with the word for asking."""
    return Line(line.tokens[1:], line.text) if line.tokens and is_word(line.tokens[0], ASK) else None


def read_ask(context: Context, line: Line, at: int) -> Reading:
    """Reads a roll to ask for. With no more words, it is the one that is set up or that waits."""
    try:
        reading = read_roll(context, Line(line.tokens[at:], line.text))
    except Unclear as error:
        error.at += at
        raise
    except Refusal:
        if line.tokens[at:]:
            raise
        raise Unclear(_("Say what is rolled."), at) from None
    assert reading.sketch is not None
    sketch = replace(reading.sketch, is_question=True)
    if sketch.dice:
        raise Refusal(_("Leave the dice out while you ask. Type them once they have been rolled."))
    question = questions.question_for(sketch.state, sketch.choices)

    def action(draft: Draft) -> Message:
        if sketch.opens_chain_on:
            react_to_entry(draft, sketch.opens_chain_on)
        return questions.ask_for_roll(draft, sketch.choices)

    return Reading(
        action,
        sketch=sketch,
        shows=questions.in_words(context.state, question),
        remark=delay_note(context.state),
        guesses=reading.guesses,
    )


def read_ask_for_reactions(context: Context, line: Line, at: int) -> Reading:
    reading = read_verb(Verb("", lambda draft, values: questions.ask_for_reactions(draft)), context, line, at)
    return replace(
        reading,
        shows=questions.in_words(context.state, Question()),
        remark=delay_note(context.state),
    )


def read_clear(context: Context, line: Line, at: int) -> Reading:
    handout = questions.clears_handout(context.state, context.on_show or player_view(context.state))
    verb = Verb("", lambda draft, values: questions.clear_screen(draft, handout))
    return replace(read_verb(verb, context, line, at), remark=delay_note(context.state) * handout)


def _picture(values: Values) -> str:
    return _PICTURES.get(values.get("backdrop", ""), "")


def _start_scene(draft: Draft, values: Values) -> Message:
    return scenes.start_scene(draft, values.get("text", ""), _picture(values))


VERBS = (
    # It stands twice so that a title without its colon is told so, and is not taken for a backdrop.
    Verb(SCENE, _start_scene, [free_text(_("Title"))]),
    Verb(SCENE, _start_scene, [_BACKDROP, free_text(_("Title"))]),
    Verb(
        NC_("typed", "backdrop"),
        lambda draft, values: scenes.set_scene_picture(draft, _picture(values)),
        [_BACKDROP],
    ),
)
