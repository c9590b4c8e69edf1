"""All that the players can be shown. It holds no campaign ids and no log positions."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tableside.dice import Die
from tableside.i18n import N_
from tableside.table.core.messages import Text

Tone = Literal["good", "bad", "neutral"]
Hue = Literal["body", "mind", "spirit", "well", "hurt", "grave", "down"]
Foreground = Literal["result", "handout", "scene"]
Part = Literal["", "roll", "attack", "harm", "after", "bout", "end", "task", "news"]
"""What a card is in its exchange.

`after` is a roll that harm calls for, and `bout` one roll of a contest, which `end` closes.
`news` is a change that no roll tells of, such as a waking. What release 1 logged has no part.
"""
Beat = Literal["", "critical", "fall", "death", "waking", "arrival", "departure", "fight", "reward", "full"]
"""A big moment. The title of a `reward` or of a `full` progress clock names its subject as `what`."""

FEWEST_SEGMENTS, MOST_SEGMENTS = 2, 12
MOST_DIALS = 6
MOST_BOXES = 12

BACKDROPS = {
    "backdrop:town": N_("Town at night"),
    "backdrop:forest": N_("Forest"),
    "backdrop:hall": N_("Hall"),
    "backdrop:ruin": N_("Ruin"),
    "backdrop:hangar": N_("Hangar"),
    "backdrop:road": N_("Open road"),
}
"""Our own pictures, by what a scene stores in place of an image's hash."""
USUAL_BACKDROP = "backdrop:road"


class ShownDie(Die, frozen=True):
    """A die on a card."""


class Meter(Struct, frozen=True, omit_defaults=True):
    label: Text
    value: Text
    """A number or a word."""
    fill: float | None
    """From 0 to 1, or None for no bar."""
    hue: Hue
    boxes: Annotated[int, Meta(ge=0, le=MOST_BOXES)] = 0
    """Its bar is drawn as this many boxes."""
    named: bool = False
    """A sign would not do for each of its game's resistances, so its label is always written."""


class Face(Struct, frozen=True, omit_defaults=True):
    """Someone whom a card names."""

    name: Text
    hero: bool = False
    portrait: str = ""


class Line(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One roll. Whatever is empty was not made public."""

    who: Text = ""
    dice: tuple[ShownDie, ...] = ()
    bonus: int | None = None
    bonus_label: Text = ""
    total: int | None = None
    target: Text = ""
    verdict: Text = ""
    tone: Tone = "neutral"
    critical: bool = False


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One result. Its tones are from the side of whoever rolls or is hurt."""

    title: Text
    subtitle: Text = ""
    lines: tuple[Line, ...] = ()
    verdict: Text = ""
    tone: Tone = "neutral"
    notes: tuple[Text, ...] = ()
    meters: tuple[Meter, ...] = ()
    portrait: str = ""
    """An image's hash, like every portrait and picture here."""
    handout: bool = False
    """It is `picture`, or the text in `subtitle`, or both."""
    picture: str = ""
    cast: tuple[Face, ...] = ()
    """Those whom it names, in that order."""
    part: Part = ""
    beat: Beat = ""
    was: Text = ""
    """What its one meter read before."""
    next_up: Text = ""
    """Says whose roll comes next."""
    waits: bool = False
    """It puts a choice to a player, and so stays in front until that is made."""
    graded: bool = False
    """Its verdict says more than pass or fail, so whatever follows must not take its place."""


class Step(Struct, frozen=True, kw_only=True):
    """One row of a story: a reaction, or one person's roll among several."""

    face: Face | None = None
    line: Line = Line()
    words: Text = ""
    depth: int = 0
    """From 1 for a reaction, and 0 for any other row."""


class Ending(Struct, frozen=True, kw_only=True):
    """How an exchange has come out so far, for one person or for all."""

    words: Text
    tone: Tone = "neutral"
    signed: bool = False
    """It is a hero's own pass or fail, which a tick or a cross goes with."""
    face: Face | None = None
    """Whom it befell."""
    details: tuple[Text, ...] = ()
    meters: tuple[Meter, ...] = ()
    was: Text = ""


class Story(Struct, frozen=True, kw_only=True):
    """One exchange, put together from its cards. Its tones are from the party's side."""

    title: Text = ""
    subtitle: Text = ""
    cast: tuple[Face, ...] = ()
    roll: Line | None = None
    """The roll that it opens with, if that is one person's."""
    steps: tuple[Step, ...] = ()
    tracks: tuple[Meter, ...] = ()
    """How each side of a contest stands."""
    endings: tuple[Ending, ...] = ()
    notes: tuple[Text, ...] = ()
    """What goes with an exchange that has no ending."""
    next_up: Text = ""
    """Says what goes on: whose roll comes next, or that a task runs."""
    waits: bool = False
    tone: Tone = "neutral"
    beat: Beat = ""
    arrival: int = 0
    """What `PlayerView.arrivals` was when it last grew."""


class Figure(Struct, frozen=True, kw_only=True):
    name: Text
    conditions: tuple[Text, ...] = ()
    meters: tuple[Meter, ...] = ()
    active: bool = False
    down: bool = False
    portrait: str = ""
    hero: bool = False
    next: bool = False
    """The next turn is theirs, as far as the players can tell."""
    joined: bool = False
    """They look like the one before them in the order, and share that one's turn."""

    @property
    def face(self) -> Face:
        return Face(self.name, self.hero, self.portrait)


class Dial(Struct, frozen=True):
    """A progress clock."""

    name: Text
    filled: int
    segments: Annotated[int, Meta(ge=FEWEST_SEGMENTS, le=MOST_SEGMENTS)]

    @classmethod
    def full(cls, title: Text) -> "Dial":
        """Returns the clock that the title of a `full` moment tells of."""
        args = {} if isinstance(title, str) else title.args
        name, segments = args.get("what"), args.get("segments")
        count = min(max(segments if isinstance(segments, int) else 0, FEWEST_SEGMENTS), MOST_SEGMENTS)
        return cls(name if isinstance(name, str) else "", count, count)


class PlayerView(Struct, frozen=True, kw_only=True):
    title: Text = ""
    picture: str = ""
    """The scene's: an image's hash, or one of `BACKDROPS`."""
    curtain: bool = False
    """Only the title and the picture are shown, and the other fields are empty."""
    handout: Card | None = None
    foreground: Foreground = "result"
    """What came last and has not been cleared. A result stays in front for `stays_seconds` only."""
    prompt: Text = ""
    """Who is called on, or asked."""
    prompt_dice: Text = ""
    """What they are asked to throw."""
    prompt_waits: bool = False
    """It is a question, which stays until it is answered. A call goes after `stays_seconds`."""
    cards: tuple[Card, ...] = ()
    """The latest public results, which the stories are made of. The latest is first."""
    stories: tuple[Story, ...] = ()
    """The latest exchanges of this scene, the latest first."""
    arrivals: int = 0
    """Counts public results; when it rises, the first story has just grown."""
    stays_seconds: int = 0
    """0 for as long as nothing takes its place."""
    party: tuple[Figure, ...] = ()
    order: tuple[Figure, ...] = ()
    """Open combat only, like `round`."""
    round: Text = ""
    timer_seconds: int = 0
    """The length of the turn timer; 0 for none."""
    calls: int = 0
    """Counts public calls; the timer starts again when it changes."""
    clocks: tuple[Dial, ...] = ()

    def pictures(self) -> set[str]:
        """Every stored image that drawing it can take."""
        faces = (face for story in self.stories for face in story.cast)
        portraits = {one.portrait for one in (*self.party, *self.order)} | {one.portrait for one in faces}
        return {self.picture, self.handout.picture if self.handout else "", *portraits} - {"", *BACKDROPS}
