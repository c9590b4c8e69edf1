"""Holds typed text that seems to name a secret, at the moment when it would reach the players.

Every action passes through here, so no action, form or line has to say which of its text is public.
"""

from msgspec import structs

from tableside.table.core.combatants import Combatant
from tableside.table.core.house_rules import house_rules
from tableside.table.core.log import Entry
from tableside.table.core.messages import Message
from tableside.table.core.player_view import PlayerView
from tableside.table.core.state import Draft, Serial, State
from tableside.table.secrecy.former_aliases import FormerAlias
from tableside.table.secrecy.publishing import Screen, rewrite
from tableside.table.secrecy.suspicion import Secret, mentions, own_secret, secrets
from tableside.table.secrecy.wordings import Held, Wordings, texts_in, texts_in_use
from tableside.table.stage.players_screen import live_view

_MOST_KEPT = 100


def hold_text(before: State, draft: Draft) -> None:
    """Raises Held for the first text that the GM has to be asked about, and applies the answers given."""
    if secrets(draft) or any(one.alias for one in draft.all(Combatant)):
        for edit in draft.edits():
            if isinstance(entry := edit.after, Entry) and entry.card:
                _hold_card(draft, entry, edit.before if isinstance(edit.before, Entry) else None)
        _hold_standing(before, draft)
    _hold_curtain(before, draft)
    if (wordings := draft.one(Wordings)).altered and any(edit.record.UNDOABLE for edit in draft.edits()):
        in_use = texts_in_use(draft)
        altered = {typed: public for typed, public in wordings.altered.items() if typed in in_use}
        draft.put(wordings.but(altered=altered))


def _secrets(state: State, entry: Entry | None) -> list[Secret]:
    about = state.find(Combatant, entry.subject) if entry else None
    own = [own_secret(about)] if about and about.alias and not about.hidden else []
    return own + [
        one
        for one in secrets(state)
        if not (one.former and one.former.heard) or (entry and int(entry.id) < one.former.heard)
    ]


def _answer(
    draft: Draft, typed: str, entry: Entry | None = None, once: bool = False, optional: bool = True
) -> str:
    """Returns what the players are to read for a typed text. With `once`, a kept text stays kept."""
    wordings = draft.one(Wordings)
    if (once and typed in wordings.kept) or not (found := mentions(typed, _secrets(draft, entry))):
        return typed
    if typed not in draft.answers or not (optional or draft.answers[typed]):
        raise Held(typed, found, optional)
    if draft.answers[typed] == typed:
        if once:
            draft.put(wordings.but(kept=(*wordings.kept, typed)[-_MOST_KEPT:]))
        names = {one.secret.name for one in found}
        for former in draft.all(FormerAlias):
            if former.wearer.name in names and not former.heard:
                draft.put(former.but(heard=draft.one(Serial).last))
    return draft.answers[typed]


def _altered(
    draft: Draft, texts: set[str], entry: Entry | None = None, optional: bool = True
) -> dict[str, str]:
    answers = {
        typed: _answer(
            draft, typed, entry, once=bool(entry and typed != entry.result.description), optional=optional
        )
        for typed in sorted(texts)
    }
    return {typed: public for typed, public in answers.items() if public != typed}


def _hold_card(draft: Draft, entry: Entry, before: Entry | None) -> None:
    if before and before.card == entry.card:
        return
    fresh = {*texts_in(entry.card)} & {*texts_in(entry.result)} - {*texts_in(before and before.card)}
    # Leaving out all of a new handout would show nothing. One that has waited must not block going live.
    is_all = before is None and entry.card and entry.card.handout and not entry.card.picture
    if altered := _altered(draft, fresh, entry, optional=not is_all):
        rewrite(draft, entry.but(wordings=entry.wordings | altered))


def _standing(view: PlayerView) -> set[str]:
    """Returns the typed text of a view that is on no card."""
    figures = [structs.replace(one, name="", meters=()) for one in (*view.party, *view.order)]
    asked = view.prompt.args.get("roll") if isinstance(view.prompt, Message) else ""
    return {*texts_in([view.title, asked, figures, view.clocks])} - {""}


def _hold_standing(before: State, draft: Draft) -> None:
    if draft.one(Screen).mode != "live":
        return
    fresh = _standing(live_view(draft)) - {*draft.one(Wordings).altered.values()}
    among = _secrets(draft, None)
    if suspect := {typed for typed in fresh if mentions(typed, among)}:
        seen = _standing(before.one(Screen).held or live_view(before))
        if altered := _altered(draft, suspect - seen):
            wordings = draft.one(Wordings)
            draft.put(wordings.but(altered=wordings.altered | altered))


def _hold_curtain(before: State, draft: Draft) -> None:
    screen, typed = draft.one(Screen), house_rules(draft)["curtain_title"]
    retitled = typed != house_rules(before)["curtain_title"]
    if screen.mode == "curtain" and (retitled or screen.curtain_title != before.one(Screen).curtain_title):
        draft.put(screen.but(curtain_title=_answer(draft, typed, once=True)))
