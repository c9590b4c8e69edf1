"""Spoils game files by bytes, lines, keys and values, and plays a little of whatever still loads.

python -m tests.fuzz.game_files SEED COUNT
"""

import json
import re
import sys
import tempfile
import tomllib
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from tableside.dice import DiceError
from tableside.systems import GAME_SUFFIX
from tableside.systems.from_file import format
from tableside.systems.from_file.document import text_of
from tableside.systems.from_file.errors import GameFileError
from tableside.systems.from_file.examples import check_game
from tableside.systems.from_file.game import game_from
from tableside.systems.from_file.shapes import Part, keys_of
from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.state import Refusal
from tableside.table.core.view_text import describe
from tableside.table.people.sheets import sheet_values
from tableside.table.rolls.correction_form import choice_fields, correct, correctable, with_field_values
from tableside.table.rolls.owed import owed_choices
from tableside.table.rolls.rolling import make_roll, plan_of, throws_for
from tableside.table.time import turns
from tests.formulas.small_files import SHIPPED, UNSHIPPED, table_for, text_of_game
from tests.fuzz import campaigns, formulas
from tests.fuzz.runs import run

SHAPES = [one for one in vars(format).values() if isinstance(one, type) and issubclass(one, Part)]
KEYS = sorted({key for shape in SHAPES for key in keys_of(shape)})
WORDS = (
    "",
    " ",
    ",",
    "<b>x</b>",
    "{who}",
    "{",
    "%s %(n)d",
    "&amp;",
    "=1+1",
    "a\u202eb",
    "a\0\x1b[2J",
    "x" * 59,
)
DICE = ("d1", "d2!", "100d100", "1000d10000", "4dF", "d6-9", "0", "d20 adv", "3#d6", "d6/0", "10d10!!kh3")
NUMBERS = (0, 1, -1, 2, 7, 99, 101, 999, 1001, -9999, 10**9, 2**63, 0.5)
OTHERS = (True, False, [], {}, [[]], [{}], [1], [[1, 2]], {"x": {}}, {"": 1})
BYTES = (
    b"\xff",
    b"\0",
    b'"',
    b"[",
    b"{",
    b"\n",
    b"=",
    b".",
    b"\xef\xbb\xbf",
    b"0x" + b"f" * 9000,
    b"[" * 3000,
)


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {as_toml(one)}" for key, one in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def other_value(old, everywhere, rng):
    """Returns mostly a value of the same type, since few others get past the first check."""
    alike = [holder[key] for holder, key in everywhere if type(holder[key]) is type(old)]
    if rng.random() < 0.1:
        return rng.choice((*WORDS, *NUMBERS, *OTHERS))
    if isinstance(old, bool):
        return not old
    if isinstance(old, int):
        return rng.choice(NUMBERS)
    if not isinstance(old, str):
        return json.loads(json.dumps(rng.choice(alike)))
    names = re.findall("[a-z_0-9]+", " ".join(rng.sample(alike, min(len(alike), 3))) + old) or ["0"]
    swapped = re.sub("[a-z_0-9]+", lambda found: rng.choice(names) if rng.random() < 0.3 else found[0], old)
    changed = f"({old}) {rng.choice('+-*/')} {rng.choice((*NUMBERS, 'd4'))}"
    return rng.choice((*map(rng.choice, (alike, WORDS, DICE)), swapped, changed, formulas.formula(rng)))


def spoil_keys(text, rng):
    root = tomllib.loads(text)
    # Translations would refuse every change of a name.
    if rng.random() < 0.9:
        root.pop("translations", None)
    if rng.random() < 0.7:
        root.pop("examples", None)
    for _ in range(rng.choice((1, 1, 2, 3))):
        everywhere = list(campaigns.places(root))
        (holder, key), luck = rng.choice(everywhere), rng.random()
        if luck < 0.2:
            del holder[key]
        elif luck < 0.3 and isinstance(holder, dict):
            holder[rng.choice((*KEYS, *WORDS, key.upper(), key[1:]))] = holder.pop(key)
        elif luck < 0.5 and isinstance(holder, dict):
            fitting = (keys_of(one) for one in SHAPES if holder.keys() <= keys_of(one).keys())
            added = rng.choice([each for keys in fitting for each in keys] or KEYS)
            seen = [other[at] for other, at in everywhere if at == added] or (True, *NUMBERS[:4], *DICE[:3])
            holder[added] = json.loads(json.dumps(rng.choice(seen)))
        else:
            holder[key] = other_value(holder[key], everywhere, rng)
    return "".join(f"{json.dumps(key)} = {as_toml(value)}\n" for key, value in root.items())


def spoil_lines(text, rng):
    lines = text.split("\n")
    for _ in range(rng.choice((1, 1, 3))):
        line = lines.pop(rng.randrange(len(lines))) if rng.random() < 0.8 else rng.choice(lines)
        if rng.random() < 0.5:
            lines.insert(rng.randint(0, len(lines)), line)
    return "\n".join(lines)


def spoil_bytes(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 8))):
        at = rng.randrange(len(data))
        data[at : at + rng.randrange(2)] = rng.choice((bytes([rng.randrange(256)]), rng.choice(BYTES)))
    return data[: rng.randrange(len(data))] if rng.random() < 0.1 else data


def spoilt(rng):
    text = text_of_game(rng.choice([*SHIPPED, *UNSHIPPED]))
    spoil = rng.choice((spoil_bytes, spoil_lines, spoil_keys, spoil_keys, spoil_keys, spoil_keys))
    return spoil(text.encode(), rng) if spoil is spoil_bytes else spoil(text, rng).encode(errors="replace")


def make(play, choices, rng):
    plan = plan_of(play.state, choices)
    chances = plan.kind.chances(plan.roll)
    assert not chances or sum(chances.values()) == 1
    play.do(make_roll, choices, throws_for(play.state, plan.kind, plan.roll, {}, rng))


def play_a_little(play, rng):
    refused = partial(suppress, Refusal, DiceError)
    if not play.state.all(Combatant):
        play.add("Latecomer")
    with refused():
        play.do(turns.start_fight)
    for kind in play.state.game.rolls:
        everyone = [one.id for one in play.state.all(Combatant)]
        people = rng.sample(everyone, min(len(everyone), 2))
        with refused():
            choices = kind.proposed(play.state, people[: 1 if kind.shape == "one" else 2])
            if kind.id in play.state.game.kinds and kind.mechanic.spec.victim and kind.shape == "one":
                choices = choices.but(victims=tuple(people[1:]))
            choices = (
                choices.but(amount=rng.choice(("1", "d8", "30"))) if kind.topic == "resistance" else choices
            )
            fields = choice_fields(play.state, choices, lambda control: "victim" not in control.key)
            values = {one.key: campaigns.other_value(one, rng) for one in fields if rng.random() < 0.3}
            make(play, with_field_values(play.state, choices, values), rng)
        for due in play.state.all(DueRoll)[:2]:
            with refused():
                make(play, owed_choices(play.state.game, due), rng)
    for entry in play.table.ledger.entries(None, 8):
        if fields := correctable(play.state, entry := play.entry(entry.id)):
            field = rng.choice(fields)
            with refused():
                play.do(correct, entry.id, {field.key: campaigns.other_value(field, rng)}, rng)
    with refused():
        play.next(2)
    for one in play.state.all(Combatant):
        sheet_values(play.state, one), play.state.game.derived(play.state, one)
    assert not {"\0", "\x1b", "\u202e"} & set(play.record + describe(play.view))


def try_one(folder, seed):
    """Says how the file fared. Any exception is a finding."""
    path, rng = folder / f"spoilt{GAME_SUFFIX}", Random(seed)
    path.write_bytes(spoilt(rng))
    try:
        check_game(game_from(text := text_of(path)))
    except GameFileError as error:
        assert str(error).isprintable() and 0 < len(str(error)) < 1_200
        assert error.key or re.search("file|text", error.problem), error
        return "refused"
    play_a_little(table_for(text), rng)
    return "played"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(run(partial(try_one, Path(scratch)), *map(int, sys.argv[1:])))
