"""Live, Frozen and Curtain, and whether the players are told of fights."""

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.house_rules import house_rules, set_house_rule
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.player_view import PlayerView
from tableside.table.core.state import Draft, State, action
from tableside.table.core.timeline import in_open_combat
from tableside.table.secrecy.numbering import mark_seen
from tableside.table.secrecy.publishing import Mode, Screen, Waiting
from tableside.table.stage.players_screen import live_view, player_view
from tableside.table.stage.waiting import release

MODE_SET = {
    "live": Phrase("screen_live", "The players' screen is live"),
    "frozen": Phrase("screen_frozen", "The players' screen is frozen"),
    "curtain": Phrase("screen_curtain", "The curtain is down"),
}
OPEN_COMBAT = Phrase("open_combat", "The players are shown fights")
UNANNOUNCED_COMBAT = Phrase("unannounced_combat", "The players are not told of fights")


def announce_combat(draft: Draft, open_combat: bool) -> Message:
    set_house_rule(draft, "open_combat", open_combat)
    return (OPEN_COMBAT if open_combat else UNANNOUNCED_COMBAT)()


def mark_order_seen(draft: Draft) -> None:
    if in_open_combat(draft) and draft.one(Screen).mode == "live":
        mark_seen(draft, (one for one in draft.all(Combatant) if one.visible))


@action
def set_mode(draft: Draft, mode: Mode, titled: bool = True) -> Message:
    """Sets the screen to Live, Frozen or Curtain. A curtain that is not `titled` keeps the title it has.

    Only the results that going live releases are a step of undo; the mode is not.
    """
    screen = draft.one(Screen)
    if mode == "live":
        draft.put(Screen(pause=screen.pause))
        mark_order_seen(draft)
        waiting = [one.id for one in draft.all(Waiting)]
        return release(draft, waiting) if waiting else MODE_SET[mode]()
    if screen.mode == "live":
        screen = screen.but(held=live_view(draft), pause=screen.pause + 1)
    if titled or mode != "curtain":
        screen = screen.but(curtain_title=house_rules(draft)["curtain_title"] if mode == "curtain" else "")
    draft.put(screen.but(mode=mode, frozen_by="earlier" if screen.frozen_by else ""))
    return MODE_SET[mode]()


def delay_note(state: State) -> str:
    """Says so if the players do not get a change to their screen at once."""
    return (
        "" if state.one(Screen).mode == "live" else _("The players get it when their screen is live again.")
    )


def view_if_live(state: State) -> PlayerView:
    draft = Draft(state)
    set_mode(draft, "live")
    return player_view(draft)
