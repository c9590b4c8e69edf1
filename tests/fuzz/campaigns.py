"""Damages played campaigns at random, then opens and plays them.

python -m tests.fuzz.campaigns SEED COUNT [EVERY]

Every EVERY-th file that opens is also shown in the real windows.
"""

import json
import os
import shutil
import sqlite3
import sys
import tempfile
import time
import traceback
import zlib
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from tableside import systems
from tableside.dice import DiceError
from tableside.storage import CampaignError, CampaignFile
from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.fields import Choice, Number, Ticks, Toggle
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.view_text import describe
from tableside.table.dispatcher import demo_records
from tableside.table.people import lineup
from tableside.table.people.chains import Chain, Link, depth_first
from tableside.table.people.sheets import sheet_values
from tableside.table.rolls import corrections
from tableside.table.rolls.correction_form import correct, correctable
from tableside.table.rolls.harm.due_rolls import due_choices
from tableside.table.rolls.owed import owed_choices
from tableside.table.rolls.rolling import plan_of
from tableside.table.secrecy.disclosure import card_of
from tableside.table.stage import modes, reveals, scenes
from tableside.table.time import stepping_back, turns
from tests.games import EVERY_GAME
from tests.table import twins
from tests.table.play import Play

NUMBERS = (0, -1, 1, 2, 7, 999, -9999, 10**6, 2**31, -(10**12), 10**12, 2**63, 10**400, 0.5, -3.0, 1e11)
WORDS = ("", "x", "0", "1", "999999", "-1", "٣", "<b>{who}%s", "a\0b", "9" * 5000, "1000d10000", "person")
OTHERS = (None, True, [], {}, [[]], [""], [{}], {"": ""}, {"id": "joined"}, {"id": "person"})
COLUMNS = (("record", "body"), ("record", "body"), ("record", "body"), ("entry", "body"), ("step", "edits"))
KEYS = ("Down", "Return", "N", "Ctrl+Z", "Ctrl+Shift+Z", "E", "Escape", "Ctrl+,", "Escape")


def open_file(path):
    return CampaignFile.open(path, systems.find)


def played(path, game_id, seed, steps=40):
    """A closed campaign with some history to undo, and some to redo."""
    game = systems.game(game_id)
    first = demo_records(game) if seed is None else ()
    play = Play(game, CampaignFile.create(path, game, first), lambda: open_file(path))
    if seed is not None:
        twins.run([play], seed, steps, eyes=[[]])
        for _ in range(3):
            play.table.undo()
    play.table.ledger.close()
    return path


def samples(folder, seed):
    return [played(folder / f"{id}-{seed}.tableside", id, seed) for id in EVERY_GAME]


def damage_bytes(path, rng):
    data = bytearray(path.read_bytes())
    for _ in range(rng.choice((1, 2, 8, 40))):
        at = rng.randrange(rng.choice((100, 8192, len(data), len(data))))
        data[at : at + 1] = rng.choice((bytes([rng.randrange(256)]), b"\xff", b"\0", b"9", b'"'))
    path.write_bytes(data[: rng.randrange(len(data))] if rng.random() < 0.05 else data)


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def damaged_json(text, rng):
    root = json.loads(text)
    everywhere = list(places(root))
    holder, key = rng.choice(everywhere)
    old, luck = holder[key], rng.random()
    if luck < 0.15:
        del holder[key]
    elif luck < 0.3:
        holder[key] = rng.choice((*NUMBERS, *WORDS, *OTHERS))
    elif isinstance(old, bool):
        holder[key] = not old
    elif isinstance(old, int | float) or old is None:
        holder[key] = rng.choice(NUMBERS)
    elif isinstance(old, str):
        nearby = [other[at] for other, at in everywhere if isinstance(other[at], str)]
        holder[key] = rng.choice((rng.choice(WORDS), rng.choice(nearby), str(rng.randrange(200))))
    else:
        holder[key] = old * rng.choice((0, 2, 50)) if isinstance(old, list) else {}
    return json.dumps(root)


def damage_structure(path, rng):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        table, column = rng.choice(COLUMNS)
        newest = "" if table == "record" else f"ORDER BY rowid DESC LIMIT {6 if table == 'step' else 40}"
        rows = connection.execute(f"SELECT rowid, {column}, * FROM {table} {newest}").fetchall()
        if table == "record":  # Rare kinds get as many turns as common ones.
            kind = rng.choice(sorted({row[2] for row in rows}))
            rows = [row for row in rows if row[2] == kind]
        # A bad record refuses the whole file, but a bad entry only itself.
        for id, text, *_ in rng.sample(rows, len(rows) // 2) if table == "entry" else rng.sample(rows, 1):
            if rng.random() < 0.05:
                connection.execute(f"DELETE FROM {table} WHERE rowid = ?", (id,))
            else:
                if rng.random() < 0.03:
                    value = rng.choice((None, 7, b"\xff"))
                elif table == "step":
                    value = zlib.compress(damaged_json(zlib.decompress(text), rng).encode())
                else:
                    value = damaged_json(text, rng)
                connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (value, id))


def look(play):
    state = play.state
    describe(play.view)
    for one in state.all(Combatant):
        sheet_values(state, one), state.game.bars(state, one), state.game.badges(state, one)
    for chain in state.all(Chain):
        list(depth_first(state.of(Link, chain.id)))
    for due in state.all(DueRoll):
        if not due.set_up:
            plan_of(state, due_choices(due))
            continue
        # Damage can wait for an amount that the GM has yet to type.
        with suppress(Refusal):
            plan_of(state, owed_choices(state.game, due))


def other_value(field, rng):
    if isinstance(field, Choice):
        return rng.choice(list(field.options))
    if isinstance(field, Ticks):
        return {id: next(iter(field.grades), "") for id in field.options if rng.random() < 0.5}
    if isinstance(field, Toggle):
        return not field.default
    return rng.randrange(1, 9) if isinstance(field, Number) else rng.choice(("3", "3 4"))


def exercise(play, rng):
    def attempt(action, *args):
        with suppress(Refusal, DiceError):
            play.do(action, *args)

    look(play)
    assert isinstance(play.record, str)
    for step in (*[play.table.redo] * 3, *[play.table.undo] * 6, *[play.table.redo] * 3):
        step()
        say(play.table.ledger.undo_name() or "")
        look(play)
    for entry in play.table.ledger.entries(None, 40):
        say(entry.result.title), card_of(play.state, entry.result, "public")
        reveals.revealed_card(play.state, entry)
        if entry.procedure and (entry := play.entry(entry.id)):
            field = rng.choice(correctable(play.state, entry) or [None])
            attempt(correct, entry.id, {field.key: other_value(field, rng)} if field else {})
            attempt(rng.choice((reveals.reveal, corrections.rejudge)), entry.id)
    attempt(modes.set_mode, "live")
    for action in (
        stepping_back.previous_turn,
        turns.next_turn,
        turns.start_fight,
        turns.next_turn,
        scenes.next_day,
    ):
        attempt(action)
    attempt(lineup.add_combatants, "Rat")
    attempt(lineup.remove_combatants, [one.id for one in play.state.all(Combatant)[:1]])
    look(play)


def show(path, rng):
    """An exception in a slot or a painter does not reach the caller, so it is caught at the hook."""
    from tableside.ui.shell.app import App
    from tableside.ui.widgets.popups.popup import close_popups
    from tests.e2e.gm import Gm

    gm, caught, hook = Gm(App(Random(0))), [], sys.excepthook
    sys.excepthook = lambda kind, error, snapshot: caught.append(error)
    try:
        gm.app.play(open_file(path))
        gm.sit_down()
        for key in KEYS:
            gm.press(key)
        gm.window.grab(), gm.app.players.grab()
    finally:
        close_popups()
        gm.app.close()
        gm.app.players.deleteLater()
        gm.settle()
        sys.excepthook = hook
    if caught:
        raise caught[0]


def try_one(originals, folder, seed, in_window=False):
    """Says how the file fared. Any exception is a finding."""
    rng = Random(seed)
    path = shutil.copy(rng.choice(originals), folder / f"damaged {seed}.tableside")
    (damage_bytes if rng.random() < 0.2 else damage_structure)(path, rng)
    before = path.read_bytes()
    try:
        campaign = open_file(path)
    except CampaignError as error:
        assert str(path) in str(error) and str(error).isprintable()
        assert path.read_bytes() == before
        return "refused"
    with campaign:
        exercise(Play(campaign.game, campaign), rng)
        trouble, in_file = campaign.trouble, "not being saved" not in campaign.trouble
    if in_file:
        open_file(path).close()
    if in_window:
        path.write_bytes(before)
        show(path, rng)
    return f"{'played under a warning' if trouble else 'played'}{' and shown' * in_window}"


def main(seed, count, every=10):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import qInstallMessageHandler

    from tableside.ui.shell.application import Application

    # The offscreen platform says this of every floating window.
    qInstallMessageHandler(lambda kind, context, text: "propagateSizeHints" in text or print(text))
    application, outcomes, slowest = Application([]), Counter(), 0.0
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLESIDE_HOME"] = home
        originals = samples(Path(home), seed)
        for number in range(count):
            with tempfile.TemporaryDirectory() as folder:
                os.environ["TABLESIDE_HOME"], began = folder, time.monotonic()
                try:
                    outcome = try_one(originals, Path(folder), f"{seed}-{number}", number % every == 0)
                except Exception as error:
                    where = [
                        f"{Path(at.filename).name}:{at.lineno}"
                        for at in traceback.extract_tb(error.__traceback__)
                    ]
                    print(f"{seed}-{number}: {error!r:.120} at {' '.join(where[-5:])}", flush=True)
                    outcome = "FAILED"
                outcomes[outcome] += 1
                slowest = max(slowest, time.monotonic() - began)
    application.quit()
    print(dict(outcomes), f"slowest {slowest:.1f} s")
    return bool(outcomes["FAILED"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
