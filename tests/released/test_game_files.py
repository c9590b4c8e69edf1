"""A game file of format 1 still reads, and a campaign that holds it opens whole."""

import shutil

import pytest

from tableside import systems
from tableside.storage import CampaignFile
from tableside.table.core.combatants import Combatant
from tableside.table.rolls.correction_form import correct, correctable
from tests.released.samples import GAME_CAMPAIGN, GAME_FILE
from tests.released.test_samples import whole
from tests.storage.samples import run_sql
from tests.table.play import Play


@pytest.fixture
def play(tmp_path):
    with CampaignFile.open(shutil.copyfile(GAME_CAMPAIGN, tmp_path / "copy"), systems.find) as campaign:
        yield Play(campaign.game, campaign)


def test_the_game_file_passes_its_check_and_is_the_one_in_the_campaign(play):
    assert systems.load_file(GAME_FILE).text == play.state.game.text


def test_the_campaign_opens_whole_and_undoes_past_its_update(play):
    campaign = play.table.ledger
    records, log, _view = opened = whole(campaign)
    counted = "SELECT (SELECT count(*) FROM record), (SELECT count(*) FROM entry)"
    assert [(len(records), len(log))] == run_sql(campaign.path, counted)
    while play.table.undo():
        pass
    assert "debts" in play.state.game.description.counters
    while play.table.redo():
        pass
    assert (whole(campaign), campaign.trouble) == (opened, "")


def test_every_logged_roll_is_still_judged_as_it_was(play):
    rolls = [one for one in play.table.ledger.entries(None, 99) if one.procedure]
    kinds = {"initiative", "test", "test-opposed", "push", "strike", "damage", "healing", "temporary"}
    assert {one.procedure for one in rolls if play.state.game.can_judge(one)} == kinds
    scores = [play.scores(one)["0"] for one in rolls if one.procedure in ("test", "push", "strike")]
    assert [(one.total, one.outcome.id) for one in reversed(scores)] == [
        *((12, "success"), (14, "hit"), (5, "failure"), (14, "success"), (13, "hit"), (7, "failure"))
    ]


def test_a_hit_from_before_the_update_is_corrected_to_a_miss(play):
    raider = play.state.all(Combatant)[1].id
    hit = next(one for one in play.table.ledger.entries_after(None, 99) if one.procedure == "strike")
    dice = next(one for one in correctable(play.state, hit) if one.default == "6 5")
    assert play.left(raider, "body") == 6
    play.do(correct, hit.id, {dice.key: "1 1"})
    assert play.left(raider, "body") == 9


def test_what_was_waiting_can_still_be_rolled(play):
    assert play.say("push 6 6")["outcome"] == "success"
    assert play.say("raider 3")["people"]["Mara"]["resistances"]["body"] == 11
