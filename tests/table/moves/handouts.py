"""Handouts and portraits, for twins.py."""

from tableside.table.people import sheets
from tableside.table.stage import handouts
from tableside.table.stage.handouts import Handout


def _secret_name(side):
    return side.private.choice(["traitor.png", "lair.jpg", ""])


def a_handout_is_shown(side):
    disguised = next((one.name for one in side.foes() if one.alias == "Old man"), "Old man")
    picture = side.open.choice(["", "map", "letter"])
    side.public(
        handouts.show_handout, Handout(name=_secret_name(side), text=f"Ask {disguised}", picture=picture)
    )
    if side.open.random() < 0.4:
        side.public(handouts.take_down)


def a_portrait_is_chosen(side):
    one = side.open.choice(side.in_sight())
    if not one.alias:
        side.public(sheets.edit_sheet, one.id, "portrait", side.open.choice(["smile", "scar"]))


def handouts_are_prepared(side):
    for _ in range(2):
        side.secret(handouts.keep_handout, Handout(name=_secret_name(side), text="It was the cook."))
    side.secret(handouts.delete_handout, side.private.choice(side.state.all(Handout)).id)


def someone_hidden_gets_a_portrait(side):
    side.secret(sheets.edit_sheet, side.lurker().id, "portrait", side.private.choice(["hood", "fangs"]))


PUBLIC = [a_handout_is_shown, a_portrait_is_chosen]
SECRET = [handouts_are_prepared, someone_hidden_gets_a_portrait]
