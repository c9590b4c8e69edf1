from tableside.exchange import record
from tests.systems.ms_play import check_plan


def test_the_record_holds_every_public_result_in_order_across_pages(play, monkeypatch):
    monkeypatch.setattr(record, "_PAGE", 3)
    (ann,) = play.heroes("Ann")
    for face in range(1, 21):
        play.roll(check_plan(play, ann, hidden=True), face, visibility=None if face % 4 else "gm_only")
    assert play.record.splitlines() == [f"Ann makes a check · {face}" for face in range(1, 21) if face % 4]
