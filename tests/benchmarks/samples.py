"""The usual campaign and the large one, made by playing."""

import sqlite3
from contextlib import closing
from itertools import islice
from random import Random

from tableside import systems
from tableside.storage import CampaignFile
from tableside.table.core.combatants import Combatant, Condition, DueRoll, resistance
from tableside.table.core.state import Serial
from tableside.table.dispatcher import Table, demo_records
from tableside.table.people import lineup
from tableside.table.stage import scenes
from tableside.table.time import conditions, turns
from tests.systems.ms_play import check_plan, due_plan
from tests.table.play import Play, harm

GAME = systems.game("machines-and-sorcery")
_ACTIONS_IN_A_FIGHT = 140
_PLAYED_LAST = 100


def evening(table):
    """Takes one action a step, for ever: turns, checks, attacks, wounds, healing, conditions and scenes."""
    rng, play = Random(1), Play(GAME)
    play.table = table

    def roll(plan):
        return table.do(
            plan.resolve, [ask.thrown(table.state, "", rng) for ask in plan.asks], plan.visibility
        )

    def act():
        state = table.state
        people = state.all(Combatant)
        who, other, luck = play.turn.active or people[0].id, rng.choice(people), rng.random()
        if due := state.all(DueRoll):
            return roll(due_plan(play, due[0].owner))
        if luck < 0.35:
            return table.do(turns.next_turn)
        if luck < 0.7:
            strike = {"victims": (other.id,)} if luck < 0.5 and other.id != who else {}
            words = "Leaps from the gallery to the pendulum"
            return roll(check_plan(play, who, rng.randint(8, 20), luck > 0.65, description=words, **strike))
        if luck < 0.9:
            heals = resistance(state, other, "physical") < 8
            return table.do(harm, [other.id], "physical", rng.randint(1, 6), heals)
        if len(held := state.all(Condition)) > 3:
            return table.do(conditions.end_condition, held[0].id)
        return table.do(conditions.add_condition, [other.id], "shaken", "3 rounds")

    while True:
        for _ in range(_ACTIONS_IN_A_FIGHT):
            if act():
                yield
        for action, *arguments in (
            (turns.end_fight,),
            (scenes.start_scene, "The belfry"),
            (turns.start_fight,),
            (turns.next_turn,),
        ):
            table.do(action, *arguments)
            yield


def play_on(table, actions):
    for _ in islice(evening(table), actions):
        pass


def make(path, combatants, actions, most_played):
    """Beyond `most_played`, the rows of the actions that were played are repeated."""
    with CampaignFile.create(path, GAME, demo_records(GAME)) as campaign:
        table = Table(GAME, campaign)
        while missing := combatants - table.state.count(Combatant):
            table.do(lineup.add_combatants, "Guard", min(missing, 20), sheet={"bonus": 3, "physical": 14})
        play_on(table, min(actions, most_played))
    if actions > most_played:
        _repeat(path, -(-actions // most_played) - 1)
        with CampaignFile.open(path, systems.find) as campaign:
            play_on(Table(GAME, campaign), min(_PLAYED_LAST, most_played))


def _repeat(path, times):
    counting = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {times})"
    serial = f"record WHERE kind = '{Serial.KIND}'"
    with closing(sqlite3.connect(path)) as file:
        ids, steps = file.execute(
            f"SELECT json_extract(body, '$.last'), position FROM campaign, {serial}"
        ).fetchone()
        file.executescript(f"""
            {counting} INSERT INTO entry SELECT id + i * {ids}, subject, version,
                json_set(body, '$.id', CAST(id + i * {ids} AS TEXT)) FROM n CROSS JOIN entry;
            {counting} INSERT INTO step SELECT number + i * {steps}, name, edits FROM n CROSS JOIN step;
            UPDATE record SET body = json_set(body, '$.last', {ids * (times + 1)})
                WHERE kind = '{Serial.KIND}';
            UPDATE campaign SET revision = revision + {steps * times}, position = {steps * (times + 1)};
        """)


def roster_text(characters):
    rng = Random(1)
    header = "Name,Strength,Dexterity,Body,Intelligence,Intuition,Perception,Charisma,Skills\n"
    return header + "".join(
        f'Extra no. {number}a,{",".join(str(rng.randint(0, 9)) for _ in range(7))},"Knives 4, Sailing 3"\n'
        for number in range(characters)
    )
