"""The forms that add a condition to whoever is selected, and that change or end one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, Verbatim, _
from tableside.table.core.combatants import Condition
from tableside.table.core.fields import Choice, Field, Number, Ratings, Toggle, Words
from tableside.table.core.messages import Message, joined, say
from tableside.table.core.state import Draft
from tableside.table.core.timeline import in_order
from tableside.table.people.death import set_dead
from tableside.table.time import conditions
from tableside.table.time.conditions import GAINED, Effects, add_condition
from tableside.table.time.lasting import time_left
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.people.questions import names
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.fields.ask import Question
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick

_USUAL = (N_("poisoned"), N_("stunned"), N_("prone"), N_("frightened"), N_("blinded"), N_("drunk"))
_LOOK_BACK, _MOST_USED = 600, 12
_NOBODY = "nobody"


def _offers(desk: Desk) -> list[str]:
    """Returns the game's own conditions, or else the usual ones, with those that were used lately."""
    named = [say(one.label) for one in desk.state.game.named_conditions]
    titles = (entry.result.title for entry in desk.table.ledger.entries(None, _LOOK_BACK))
    labels = [title.args.get("condition") for title in titles if title.id == GAINED.id]
    labels += [one.label for one in desk.state.all(Condition)]
    used = list(dict.fromkeys(label for label in labels if isinstance(label, str)))[:_MOST_USED]
    by_spelling: dict[str, str] = {}
    for name in (*named, *used, *(() if named else map(_, _USUAL))):
        by_spelling.setdefault(name.casefold(), name)
    return list(by_spelling.values())


def _length_fields(desk: Desk) -> list[Field]:
    anchors = {_NOBODY: N_("Their own"), **{one.id: Verbatim(one.label) for one in in_order(desk.state)}}
    hint = N_("Such as 3 rounds, round 4 or 10 min. Left empty, it lasts until you end it.")
    return [
        Words("lasts", N_("Lasts"), hint=hint),
        Choice("anchor", N_("Ends on the turn of"), options=anchors),
        Toggle(
            "at_end", N_("Until the end of that turn"), tip=N_("With no length, that is their next turn.")
        ),
    ]


def _anchor_in(values: dict[str, Any]) -> str:
    return "" if values["anchor"] == _NOBODY else str(values["anchor"])


def _effect_fields(desk: Desk) -> list[Field]:
    tracks = {one.id: Verbatim(say(one.label)) for one in desk.state.game.tracks}
    if not tracks:
        return []
    return [
        Words("damage", N_("Damage each turn"), hint=N_("A number, or dice such as 1d6"), limit=100),
        Number("raises", N_("Raises the maximum by")),
        *([Choice("track", N_("Resistance"), options=tracks)] if len(tracks) > 1 else []),
    ]


def _effects_in(desk: Desk, values: dict[str, Any]) -> Effects:
    if not (tracks := desk.state.game.tracks):
        return Effects()
    track = values.get("track", tracks[0].id)
    return Effects(values["damage"], {track: values["raises"]}, track)


class ConditionForm(Question):
    """A click on an offer fills in the name."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._people, self._offered = desk, desk.selection, _offers(desk)
        fields = [
            Words("name", N_("Condition"), limit=200),
            *_length_fields(desk),
            Ratings("changes", N_("Changes"), hint=N_("What it adds to an attribute, or takes off it")),
            *_effect_fields(desk),
            Toggle("secret", N_("Secret")),
        ]
        title = _("A condition for {name}").format(name=names(desk, self._people))
        super().__init__(desk.button_of("condition"), title, fields, self._add, _("Add"), "")
        self.offers = Chips(_("Conditions"), lines=6 if desk.state.game.named_conditions else 3)
        self.offers.pressed.connect(self._fill_in)
        self.rows["name"].add_below(self.offers)
        self.rows["name"].editor.touched.connect(self._show_offers)
        self._show_offers()
        self.open({})

    def _show_offers(self) -> None:
        typed, state = self.rows["name"].editor.typed(), self._desk.state
        tips = {say(one.label): conditions.tip_for(state, one.label) for one in state.game.named_conditions}
        self.offers.set_chips(
            [Chip(name, name, name == typed, tooltip=tips.get(name, "")) for name in self._offered]
        )
        # Tab goes from the name to how long it lasts.
        self.offers.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def _fill_in(self, name: str) -> None:
        editor = self.rows["name"].editor
        editor.show(name)
        editor.touched.emit()

    def _add(self, values: dict[str, Any]) -> str:
        name, lasts, changes, secret = (values[key] for key in ("name", "lasts", "changes", "secret"))
        desk, anchor, at_end = self._desk, _anchor_in(values), values["at_end"]
        effects = _effects_in(desk, values)
        with desk.repeating(self.submit):
            return desk.attempt(
                add_condition,
                self._people,
                name,
                lasts,
                anchor,
                changes,
                secret,
                at_end=at_end,
                effects=effects,
            )


def _for_each(
    draft: Draft, action: Callable[..., Message], held: Sequence[Condition], *more: object
) -> Message:
    return [action(draft, one.id, *more) for one in held][-1]


def offer_changes(desk: Desk, groups: Sequence[Sequence[Condition]], anchor: QWidget | None = None) -> None:
    """Offers to end, lengthen or reveal conditions. Those of one group are changed together."""
    state, options, runs = desk.state, [], dict[str, Callable[[], object]]()
    for held in groups:
        first, unseen = held[0], conditions.is_unseen(state, held[0])
        detail = say(joined([time_left(state, first), *conditions.effects_in_words(state, first)]))
        offers: list[tuple[str, Callable[[], object]]] = [
            (_("End {condition}"), partial(desk.do, _for_each, conditions.end_condition, held)),
            (_("How long {condition} lasts…"), partial(_ask_for_length, desk, held)),
        ]
        if first.dead:
            offers = [(_("Alive after all"), partial(desk.do, set_dead, [one.owner for one in held], False))]
        if unseen:
            offers.append(
                (_("Reveal {condition}"), partial(desk.do, _for_each, conditions.reveal_condition, held))
            )
        for wording, run in offers:
            runs[id := str(len(runs))] = run
            text = wording.format(condition=say(first.label))
            options.append(Option(id, text, detail, tone="secret" if unseen else "text"))
    title = names(desk, list(dict.fromkeys(one.owner for held in groups for one in held)))
    pick(anchor or desk.window, title, options, lambda id: runs[id](), width=420)


def _ask_for_length(desk: Desk, held: Sequence[Condition]) -> None:
    desk.ask(
        desk.window,
        _("How long {condition} lasts").format(condition=say(held[0].label)),
        _length_fields(desk),
        lambda values: desk.attempt(
            _for_each, conditions.set_duration, held, values["lasts"], _anchor_in(values), values["at_end"]
        ),
    )
