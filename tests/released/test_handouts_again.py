"""The handouts that were shown in release 1 can be shown again."""

from tableside.table.stage.handouts import Handout, show_handout, shown_before
from tableside.table.stage.modes import set_mode
from tests.released.samples import open_sample
from tests.table.play import Play


def test_each_comes_again_with_its_picture_after_unused_pictures_are_cleared(tmp_path):
    with open_sample("random_play/machines-and-sorcery", tmp_path) as campaign:
        play = Play(campaign.game, campaign)
        cards = [one.card for one in campaign.entries(None, 10_000) if one.card and one.card.handout]
        assert cards
        pasted, unused = (campaign.add_image(data) for data in (b"pasted", b"unused"))
        play.do_aliased(set_mode, "live")
        play.do(show_handout, Handout(picture=pasted))
        play.say("take down")
        campaign.clear_out_images(forget_undone_play=True)
        assert (campaign.image(pasted), campaign.image(unused)) == (b"pasted", None)
        again = set()
        for handout in shown_before(play.state, campaign):
            play.do_choosing(lambda held: held.typed, show_handout, handout)
            again.add((play.view.handout.subtitle, play.view.handout.picture))
        assert again == {("", pasted), *((one.subtitle, one.picture) for one in cards)}
