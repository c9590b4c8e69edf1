"""Views of every kind, from the empty to the absurd."""

from msgspec.structs import replace

from tableside.table.core.player_view import Branch, Card, Figure, Line, Meter, PlayerView, ShownDie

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
    return tuple(replace(figure, active=index == active) for index, figure in enumerate([*party(4), *foes]))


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


def group(count):
    lines = tuple(check(NAMES[index % 12], index * 7 % 20 + 1, index % 5 - 1) for index in range(count))
    return Card(
        title="Everyone listens", subtitle="Perception", lines=lines, verdict="Most hear it", tone="good"
    )


REACTION = Card(title="Brannock reacts", subtitle="Steps in with the shield", lines=(check("Brannock", 9),))
VERDICT = Card(
    title="Dock thug 1", subtitle="Swings a boathook at Ysolde", lines=(Line(verdict="Hits", tone="good"),)
)
FACES = Card(title="Behind the screen", lines=(Line(dice=dice(20, 17)),))
DAMAGE = Card(title="Ysolde takes 5", tone="bad", meters=numbers(7, 24))
NOTES = (
    "The lantern must go out before anyone reaches the far bank.",
    "Nobody dies, but someone loses a thing that they will miss on the road north.",
    "The ferryman remembers your face.",
)
TREE = (
    Branch(0, "Dock thug 1 attacks Ysolde", "Swings a boathook", "good"),
    Branch(1, "Brannock", "Steps in with the shield", "good"),
    Branch(2, "Dock thug 1", "Hooks the shield aside", "bad"),
    Branch(1, "Ysolde", "Ducks behind the capstan", "neutral", latest=True),
)
EARLIER = (
    VERDICT,
    FACES,
    DAMAGE,
    Card(title="Tamsin", subtitle="Leaps the gap", lines=(check("", 2),)),
    group(3),
)
PLAY = PlayerView(
    title="The night ferry", prompt="Ysolde, what do you do?", cards=(REACTION, *EARLIER), party=party(4)
)


def showing(card, **changes):
    return replace(PLAY, cards=(card, *EARLIER), **changes)


def roll(rolled, **line):
    return showing(Card(title="Pike rolls", lines=(Line(dice=rolled, **line),)))


def filled_with(text):
    meters = (Meter(text, text, 0.5, "body"), Meter(text, text, None, "spirit"))
    line = Line(
        who=text, dice=dice(6, 3), bonus=1, bonus_label=text, total=4, target=text, verdict=text, tone="bad"
    )
    card = Card(title=text, subtitle=text, lines=(line,), verdict=text, notes=(text, text), meters=meters)
    figures = (Figure(name=text, conditions=(text,), meters=meters, active=True),) * 3
    tree = (Branch(0, text, text, "good"), Branch(1, text, text, "bad", True))
    return PlayerView(
        title=text, prompt=text, cards=(card,) * 3, tree=tree, party=figures, order=figures, round=text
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
    return replace(view, party=heroes, cards=tuple(replace(card, portrait="face") for card in view.cards))


VIEWS = {
    "play": replace(PLAY, timer_seconds=60),
    "verdict only": showing(VERDICT),
    "dice only": showing(FACES),
    "damage": showing(DAMAGE, party=party(5, words)),
    "title only": showing(Card(title="Odile wakes"), party=party(1)),
    "tone only": showing(Card(title="Odile falls", subtitle="Out for 3 rounds", tone="bad"), party=party(6)),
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
        Card(title="Tamsin narrates", notes=NOTES), party=party(4, lambda index: THREE_METERS)
    ),
    "table of 4": showing(group(4)),
    "table of 12": showing(group(12), party=party(12)),
    "table of 40": showing(group(40), party=party(8, words)),
    "chain": replace(PLAY, tree=TREE),
    "long chain": replace(
        PLAY, tree=tuple(Branch(n, f"Link {n}", "Reacts", "good", n == 29) for n in range(30))
    ),
    "fight": replace(PLAY, order=order(7, 1), round="Round 2", tree=TREE),
    "brawl": replace(PLAY, order=order(14, 9), round="Round 2"),
    "battle": replace(PLAY, order=order(30, 27), round="Round 12", party=party(12), tree=TREE),
    "war": replace(PLAY, order=order(80, 70), round="Round 12", party=party(12, words)),
    "fight begins": replace(PLAY, cards=(), order=order(7, 1), round="Round 1", timer_seconds=30),
    "no cards": replace(PLAY, cards=(), prompt=""),
    "one card": PlayerView(title="The night ferry", cards=(REACTION,)),
    "nothing": PlayerView(),
    "curtain": PlayerView(title="The night ferry", curtain=True),
    "long": filled_with(LONG),
    "odd": filled_with(ODD),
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
