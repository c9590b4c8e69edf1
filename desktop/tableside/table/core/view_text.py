"""The players' view in words, for screen readers and the command line."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import structs

from tableside.dice.words import listed_faces
from tableside.i18n import _
from tableside.table.core.messages import Text, number, say, signed
from tableside.table.core.player_view import Card, Dial, Figure, Line, Meter, PlayerView, Step, Story
from tableside.typed_text import tamed

_MOST_CHARACTERS = 3000


def describe(view: PlayerView) -> str:
    """Returns what the players' screen says, as one line."""
    if view.curtain:
        return plain(view.title)
    parts = [view.title, view.prompt, view.prompt_dice, _handout(view.handout) if view.handout else ""]
    parts += [*map(story_in_words, view.stories), view.round, *map(dial_in_words, view.clocks)]
    return _listed([*parts, *map(figure_in_words, (*view.order, *view.party))], ". ")


def plain(text: Text) -> str:
    """Words a text on one line, and cuts it short if it is very long."""
    return _plain(say(text))


@lru_cache(maxsize=1024)
def _plain(said: str) -> str:
    worded = " ".join(tamed(said).split())
    return worded if len(worded) <= _MOST_CHARACTERS else worded[:_MOST_CHARACTERS] + "…"


def _listed(parts: Iterable[Text], separator: str = ", ") -> str:
    return separator.join(plain(part) for part in parts if part)


def _handout(card: Card) -> str:
    return _listed((card.title, card.subtitle))


def story_in_words(story: Story) -> str:
    line = story.roll or Line()
    roll = _line(
        structs.replace(line, who="" if plain(line.who) in plain(story.title) else line.who, verdict="")
    )
    steps, tracks = map(step_in_words, story.steps), map(_meter, story.tracks)
    endings = (part for one in story.endings for part in (one.words, *one.details, *map(_meter, one.meters)))
    return _listed(
        (story.title, story.subtitle, roll, *steps, *endings, *tracks, *story.notes, story.next_up)
    )


def step_in_words(step: Step) -> str:
    return _line(structs.replace(step.line, who=_listed((step.line.who, step.words), " ")))


def outcome_of(story: Story) -> str:
    """Returns how an exchange came out, in few words."""
    rows = (_listed((step.line.who, step.line.verdict), ": ") for step in story.steps if step.line.verdict)
    total = number(story.roll.total) if story.roll and story.roll.total is not None else ""
    return _listed(one.words for one in story.endings) or _listed(rows) or total


def _line(line: Line) -> str:
    faces = listed_faces([die for die in line.dice if die.kept])
    bonus = "" if line.bonus is None else _listed((signed(line.bonus), line.bonus_label), " ")
    total = "" if line.total is None else f"= {number(line.total)}"
    return _listed((line.who, _listed((faces, bonus, total), " "), line.target, line.verdict))


def _meter(meter: Meter) -> str:
    return _listed((meter.label, meter.value), " ")


def dial_in_words(dial: Dial) -> str:
    return _listed(
        (dial.name, _("{filled} of {segments}").format(filled=dial.filled, segments=dial.segments)), ": "
    )


def figure_in_words(figure: Figure) -> str:
    down = _("down") if figure.down else ""
    return _listed((figure.name, down, *figure.conditions, *map(_meter, figure.meters)))
