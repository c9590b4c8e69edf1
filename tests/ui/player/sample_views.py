"""Views of every kind, from the empty to the absurd."""

from msgspec.structs import replace

from tableside.table.core.player_view import Card, Dial, Face, Figure, Line, Meter, PlayerView, ShownDie
from tableside.table.stage.exchanges import Told
from tableside.table.stage.progress import FULL
from tableside.table.stage.rewards import RECEIVE
from tableside.table.stage.stories import story_of

NAMES = ["Tamsin", "Ysolde", "Pike", "Brannock", "Odile", "Corvin", "Wren", "Halloran", "Isaura", "Fenn"]
NAMES += ["Marguerite of the Salt Marsh", "Dov"]
LONG = "The tide turns and the ferry drifts on. " * 125
ODD = "🎲🐉 שלום עולם مرحبا بالعالم <b>bold</b> &amp; 骰子\n\tZ" + "\u0301" * 40


def dice(sides, *faces):
    return tuple(ShownDie(sides, abs(face), face > 0) for face in faces)


def numbers(body, mind):
    return Meter("Physical", str(body), body / 24, "body"), Meter("Mental", str(mind), mind / 24, "mind")


def words(index):
    value, fill, hue = [("unhurt", 1, "well"), ("hurt", 0.6, "hurt"), ("badly hurt", 0.3, "grave")][index % 3]
    return Meter("Physical", value, fill, hue), Meter("Mental", "unhurt", 1, "well")


def party(count, meters=lambda index: numbers(22 - index, 9 + index)):
    conditions = {2: ("drunk",), 4: ("unconscious", "bleeding")}
    return tuple(
        Figure(
            name=name,
            meters=meters(index),
            hero=True,
            active=index == 1,
            down=index == 4,
            conditions=conditions.get(index, ()),
        )
        for index, name in enumerate(NAMES[:count])
    )


def order(count, active):
    foes = [
        Figure(name=f"Dock thug {index + 1}", meters=words(index)[: index % 2], down=index == 2)
        for index in range(count - 4)
    ]
    everyone = enumerate([*party(4), *foes])
    return tuple(replace(one, active=index == active, next=index == active + 1) for index, one in everyone)


def check(who, face, bonus=3):
    verdict, tone = ("Success", "good") if face + bonus >= 10 else ("Failure", "bad")
    return Line(
        who=who,
        dice=dice(20, face),
        bonus=bonus,
        bonus_label="Dexterity · Intuition",
        total=face + bonus,
        target="needs 10",
        verdict=verdict,
        tone=tone,
    )


def faces(*names):
    return tuple(Face(name, name in NAMES) for name in names)


def card(title, *names, part="roll", **fields):
    return Card(title=title, cast=faces(*names), part=part, **fields)


def rolled(title, line, *others, **fields):
    return card(title, line.who, *others, lines=(line,), verdict=line.verdict, tone=line.tone, **fields)


def group(count):
    lines = tuple(check(NAMES[index % 12], index * 7 % 20 + 1, index % 5 - 1) for index in range(count))
    fields = {"subtitle": "Perception", "lines": lines, "verdict": "Most hear it", "tone": "good"}
    return card("Everyone listens", *NAMES[:count], **fields)


def harm(name, **fields):
    return card(
        f"{name} takes 5", name, part="harm", tone="bad", meters=numbers(7, 24)[:1], was="12", **fields
    )


def story(*cards):
    """Each is a card, or a card with the number of its parent and its effect."""
    told = (one if isinstance(one, tuple) else (one, "", "") for one in cards)
    return story_of(
        [Told(str(at), one, str(parent), effect) for at, (one, parent, effect) in enumerate(told)]
    )


REACTION = rolled("Brannock reacts", check("Brannock", 9), subtitle="Steps in with the shield")
HITS = Line(who="Dock thug 1", verdict="Success", tone="good")
ATTACK = rolled("Dock thug 1 attacks Ysolde", HITS, "Ysolde", subtitle="Swings a boathook", part="attack")
COUNTER = rolled(
    "Dock thug 1 reacts", replace(HITS, verdict="Failure", tone="bad"), subtitle="Hooks the shield aside"
)
FACES = Card(title="Behind the screen", lines=(Line(dice=dice(20, 17)),))
NOTES = (
    "The lantern must go out before anyone reaches the far bank.",
    "Nobody dies, but someone loses a thing that they will miss on the road north.",
    "The ferryman remembers your face.",
)
CHAIN = (ATTACK, (REACTION, 0, "redirect"), (COUNTER, 1, "cancel"))
EXCHANGE = story(*CHAIN, (harm("Brannock", notes=("barely effective",)), 0, ""))
FALL = story(
    *CHAIN,
    (harm("Brannock"), 0, ""),
    (rolled("Brannock rolls", check("Brannock", 2), part="after", beat="fall"), 3, ""),
)
BOUT = rolled(
    "Tamsin against Dock thug 1",
    replace(check("Tamsin", 20), critical=True),
    "Dock thug 1",
    part="bout",
    notes=("Dock thug 1 takes 3 checks", "Tamsin tells what happened"),
    meters=(Meter("Tamsin", "1 / 4", 0.25, "body"), Meter("Dock thug 1", "3", None, "body")),
    next_up="Dock thug 1 rolls next",
)
PLAY = PlayerView(
    title="The night ferry", prompt="Ysolde, what do you do?", stories=(story(REACTION),), party=party(4)
)


def showing(*cards, **changes):
    return replace(PLAY, stories=(story(*cards),), **changes)


def roll(thrown, **line):
    return showing(rolled("Pike rolls", Line(who="Pike", dice=thrown, **line)))


def filled_with(text, part="attack"):
    meters = (Meter(text, text, 0.5, "body"), Meter(text, text, None, "spirit"))
    line = Line(
        who=text, dice=dice(6, 3), bonus=1, bonus_label=text, total=4, target=text, verdict=text, tone="bad"
    )
    one = rolled(
        text, line, subtitle=text, notes=(text, text), meters=meters, part=part, next_up=text, was=text
    )
    more = [(one, 0, "cancel"), (replace(one, part="harm"), 0, "")] * (part == "attack")
    figures = (Figure(name=text, conditions=(text,), meters=meters, active=True),) * 3
    return PlayerView(
        title=text,
        prompt=text,
        prompt_dice=text,
        prompt_waits=True,
        stories=(story(one, *more),) * 3,
        party=figures,
        order=figures,
        round=text,
    )


EVERY_DIE = (*(ShownDie(sides, sides) for sides in (4, 6, 8, 10, 12, 20, 100)), ShownDie(20, 3, False))
THREE_METERS = (
    Meter("Body", "12/14", 0.8, "body"),
    Meter("Mind", "9/9", 1, "mind"),
    Meter("Spirit", "3", None, "spirit"),
)

LETTER = Card(title="Handout", subtitle="Come alone.\n\nBring the key to the third pier.", handout=True)
MAP = Card(title="Picture", subtitle="The harbour at low tide", handout=True, picture="map")


def with_portraits(view):
    heroes = tuple(replace(one, portrait="" if one.name == "Pike" else "face") for one in view.party)
    casts = [tuple(replace(face, portrait="face") for face in one.cast) for one in view.stories]
    stories = tuple(replace(one, cast=cast) for one, cast in zip(view.stories, casts, strict=True))
    return replace(view, party=heroes, stories=stories)


def news(title, *names, beat, tone="neutral"):
    return card(title, *names, part="news", beat=beat, tone=tone)


LOOK_ALIKES = tuple(Figure(name=f"Rat {n}", joined=n > 1, down=n < 4, next=True) for n in range(1, 31))
VIEWS = {
    "play": replace(PLAY, timer_seconds=60),
    "at rest": replace(PLAY, foreground="scene", stories=(EXCHANGE,)),
    "asked": replace(PLAY, foreground="scene", prompt="Tamsin, roll Dexterity", prompt_dice="d20 + 13"),
    "verdict only": showing(ATTACK),
    "dice only": showing(FACES),
    "damage": showing(harm("Ysolde"), party=party(5, words)),
    "damage to all": showing(*((harm(name), "", "") for name in NAMES)),
    "title only": showing(Card(title="Something happens"), party=party(1)),
    "tone only": showing(Card(title="Odile falls", subtitle="Out for 3 rounds", tone="bad"), party=party(6)),
    "waking": showing(news("Odile comes round", "Odile", beat="waking", tone="good")),
    "ambush": showing(news("They appear", *(f"Rat {n}" for n in range(9)), beat="arrival")),
    "every die": roll(EVERY_DIE),
    "dropped": roll(dice(6, -1, 3, 4, 6), total=13),
    "hits": roll(
        dice(10, 9, 2, 8, 10, 4, 7, 1), total=3, target="needs 2 hits", verdict="Success", tone="good"
    ),
    "forty dice": roll(dice(6, *[1, 2, 3, 4, 5] * 8), bonus=-2, total=118),
    "bucket": roll(dice(6, *[1, 2, 3, 4, 5, 6] * 50), total=1050),
    "hundreds": roll(dice(1000, *range(1, 1001, 3)), total=167167),
    "notes": showing(replace(REACTION, verdict="Tamsin narrates", notes=NOTES)),
    "notes only": showing(
        card("Tamsin narrates", "Tamsin", part="", notes=NOTES), party=party(4, lambda index: THREE_METERS)
    ),
    "table of 4": showing(group(4)),
    "table of 12": showing(group(12), party=party(12)),
    "table of 40": showing(group(40), party=party(8, words)),
    "chain": showing(*CHAIN),
    "exchange": replace(PLAY, stories=(EXCHANGE,), prompt=""),
    "fall": replace(PLAY, stories=(FALL,)),
    "contest": showing(BOUT, BOUT),
    "long chain": showing(ATTACK, *((REACTION, n, "cancel") for n in range(30))),
    "fight": replace(PLAY, order=order(7, 1), round="Round 2", stories=(EXCHANGE,)),
    "brawl": replace(PLAY, order=order(14, 9), round="Round 2"),
    "swarm": replace(PLAY, order=(*order(4, 3), *LOOK_ALIKES), round="Round 2", foreground="scene"),
    "battle": replace(PLAY, order=order(30, 27), round="Round 12", party=party(12), stories=(FALL,)),
    "war": replace(PLAY, order=order(80, 70), round="Round 12", party=party(12, words)),
    "fight begins": showing(
        news("The fight begins", beat="fight"), order=order(7, 1), round="Round 1", timer_seconds=30
    ),
    "no cards": replace(PLAY, stories=(), prompt=""),
    "one card": PlayerView(title="The night ferry", stories=PLAY.stories),
    "nothing": PlayerView(),
    "curtain": PlayerView(title="The night ferry", curtain=True),
    "long": filled_with(LONG),
    "long contest": filled_with(LONG, "bout"),
    "long roll": filled_with(LONG, "roll"),
    "odd": filled_with(ODD),
}
CLOCKS = (
    *(
        Dial("The guards wake", 2, 6),
        Dial("Dawn", 4, 4),
        Dial("The ritual under the tower is complete", 7, 12),
    ),
    *(Dial("", 1, 2), Dial(ODD[:60], 0, 3), Dial("W" * 60, 5, 8)),
)
VIEWS |= {
    "reward": showing(
        card(RECEIVE(who="Pike", n=1, what="a brass key"), "Pike", part="", beat="reward", tone="good")
    ),
    "long reward": showing(
        card(RECEIVE(who=tuple(NAMES), n=9, what=LONG[:200]), *NAMES, part="", beat="reward", tone="good")
    ),
    "full clock": showing(news(FULL(what="The guards wake", segments=6), beat="full"), clocks=CLOCKS[:1]),
    "clocks": replace(PLAY, clocks=CLOCKS[:3]),
    "clocks at rest": replace(VIEWS["at rest"], clocks=CLOCKS[:3]),
    "six clocks": replace(VIEWS["exchange"], clocks=CLOCKS),
    "six clocks in a fight": replace(VIEWS["fight"], clocks=CLOCKS),
}
VIEWS |= {
    f"{name} with portraits": with_portraits(VIEWS[name])
    for name in ("play", "damage", "tone only", "notes", "fight", "battle")
}
VIEWS |= {
    "letter": replace(VIEWS["play"], handout=LETTER, foreground="handout"),
    "long letter": replace(PLAY, handout=replace(LETTER, subtitle=LONG[:1500]), foreground="handout"),
    "odd letter": replace(PLAY, handout=replace(LETTER, subtitle=f"{ODD}\n" * 20), foreground="handout"),
    "map": replace(PLAY, handout=MAP, foreground="handout"),
    "result beside map": replace(VIEWS["play with portraits"], handout=MAP),
    "fight beside letter": replace(VIEWS["fight"], handout=LETTER),
    "scene": replace(VIEWS["play with portraits"], picture="map", foreground="scene"),
    "scene in a fight": replace(VIEWS["fight"], picture="map", foreground="scene"),
    "curtain with picture": replace(VIEWS["curtain"], picture="map"),
}
