"""MechWarrior's campaigns of release 1 can be played on."""

import pytest

from tableside import systems
from tableside.systems.mechwarrior import sheet
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import say
from tableside.table.core.timeline import Turn
from tableside.table.people.chains import Chain, Link
from tableside.table.people.sheets import edit_sheet
from tableside.table.rolls import saved_checks
from tableside.table.rolls.correction_form import correct, correctable
from tableside.table.rolls.logged import roll_of
from tableside.table.rolls.saved_checks import SavedCheck
from tableside.table.time import turns
from tests.released.samples import open_sample
from tests.table.play import Play


@pytest.fixture
def mw(tmp_path):
    with open_sample("mechwarrior", tmp_path) as campaign:
        yield Play(systems.game("mechwarrior"), campaign)
        assert campaign.trouble == ""


def worded(result):
    return say(result.title), [row.but(who=say(row.who)) for row in result.rolls]


def figures(entry):
    return [(row.total, row.target, row.verdict) for row in entry.result.rolls]


@pytest.mark.parametrize("name", ["mechwarrior", "random_play/mechwarrior"])
@pytest.mark.parametrize("since", ["sheets have changed", "everyone has left"])
def test_correcting_one_throw_changes_nothing_else(name, since, tmp_path):
    with open_sample(name, tmp_path) as campaign:
        play = Play(systems.game("mechwarrior"), campaign)
        for one in play.state.all(Combatant):
            if since == "everyone has left":
                play.say(f'remove "{one.label}"')
            else:
                play.do(edit_sheet, one.id, "skills", [])
                play.do(edit_sheet, one.id, "overrides", dict.fromkeys(sheet.CHARACTERISTICS, 1))
        entries = [entry for entry in campaign.entries(None, 9999) if entry.procedure == "mw.task"]
        assert entries
        for entry in entries:
            last = [field for field in correctable(play.state, entry) if field.key.startswith("dice")][-1]
            play.do(correct, entry.id, {last.key: "=8"})
            after = play.entry(entry.id)
            assert figures(after)[:-1] == figures(entry)[:-1], entry.id
            assert figures(after)[-1][:2] == (8, entry.result.rolls[-1].target), entry.id
            assert after.visibility == entry.visibility, entry.id


def test_every_old_roll_is_judged_as_it_was(mw):
    for entry in mw.table.ledger.entries(None, 9999):
        if entry.procedure == "mw.task":
            roll = roll_of(mw.state, entry)
            (kind,) = (one for one in mw.state.game.rolls if one.id == roll.choices.kind)
            assert worded(kind.tell(mw.state, roll, kind.judge(roll))) == worded(entry.result), entry.id


def test_the_open_chain_goes_on(mw):
    chain = mw.state.all(Chain)[-1]
    link = next(one for one in mw.state.of(Link, chain.id) if one.reacted)
    mw.say(f'dov reacts to "{mw.who(link.who).label}" tinker 11')
    assert (mw.state.all(Link)[-1].parent, mw.state.all(Link)[-1].reacted) == (link.id, True)


def test_each_saved_check_is_rolled(mw):
    if mw.state.one(Turn).fight:
        mw.do(turns.end_fight)
    dov, found = next(one.id for one in mw.state.all(Combatant) if one.name == "Dov"), {}
    for saved in mw.state.all(SavedCheck):
        plan = mw.plan(saved_checks.choices_of(mw.state, saved, [dov]))
        entry = mw.roll(plan, *["11"] * len(plan.asks))
        found[saved.name] = [(row.target, row.tone) for row in entry.result.rolls], entry.visibility
    assert found["Vault keypad"] == ([(11, "bad")], "dice_only")
    assert found["False floor"] == ([(10, "good"), (10, "good")], "dice_only")
