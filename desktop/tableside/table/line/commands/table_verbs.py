"""The commands of the line for people, chains and the players' screen, in every game."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant, Condition, DueRoll
from tableside.table.core.messages import Message, say
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.core.timeline import Scene, in_order
from tableside.table.line import reactions
from tableside.table.line.roll_words import EFFECTS
from tableside.table.line.verbs import EVERYONE, WHO, Values, Verb, free_text, on_all, on_one, plain
from tableside.table.people import chains, death, departures, lineup, resistances, sheets
from tableside.table.rolls.controls import Control, Number, Option, People, Person, Pick, Switch
from tableside.table.rolls.harm.app_rolls import due_for_foes, make_due_rolls
from tableside.table.secrecy.publishing import queue
from tableside.table.stage import handouts, modes, scenes, waiting
from tableside.table.time import conditions

_NAMED = Person("who", _("Name"))


def _text(values: Values) -> str:
    return str(values.get("text", ""))


def _remove_foes(draft: Draft) -> Message:
    if not (foes := [one.id for one in in_order(draft) if not one.hero]):
        raise Refusal(_("There are no foes."))
    return lineup.remove_combatants(draft, foes)


def _departed(state: State, people: Sequence[Combatant]) -> Sequence[Control]:
    if not (gone := departures.departed(state)):
        raise Refusal(_("Nobody has left who could come back."))
    return [
        Pick(
            "gone",
            _("Name"),
            options=[Option(one.id, one.label, on_sheet=True) for one in gone],
            required=True,
        ),
        Switch("hidden", _("Hidden"), NC_("typed", "hidden"), hides=True),
    ]


def _bring_back(draft: Draft, values: Values) -> Message:
    hidden = "hidden" in values or draft.get(Combatant, values["gone"]).hidden
    return departures.bring_back(draft, values["gone"], hidden)


def _secret_conditions(state: State, people: Sequence[Combatant]) -> Sequence[Control]:
    own = [
        Option(one.id, say(one.label), on_sheet=True)
        for each in people[:1]
        for one in state.of(Condition, each.id)
        if conditions.is_unseen(state, one)
    ]
    return [WHO, Pick("condition", _("Condition"), options=own, required=True)]


def _counters(state: State, people: Sequence[Combatant]) -> Sequence[Control]:
    names = dict.fromkeys(name for one in people for name in sheets.counts(state, one))
    return [
        EVERYONE,
        Pick("counter", _("Counter"), options=[Option(name, name, on_sheet=True) for name in names]),
        Number("change", _("Change by"), takes="modifier", low=-999_999, high=999_999, required=True),
        free_text(_("Counter")),
    ]


def _count(draft: Draft, values: Values) -> Message:
    counter = values.get("counter") or _text(values)
    return sheets.count_for_all(draft, values["people"], counter, values["change"])


def _tracks(state: State, people: Sequence[Combatant]) -> Sequence[Control]:
    tracks = [Option(one.id, say(one.label)) for one in state.game.tracks]
    return [
        WHO,
        Pick("track", _("Resistance"), options=tracks),
        Number("value", _("Amount"), takes="bare", low=-9999, high=9999, required=True),
    ]


def _set_resistance(draft: Draft, values: Values) -> Message:
    if not draft.game.tracks:
        raise Refusal(_("This game has no such resistance."))
    return resistances.set_resistance(
        draft, values["who"], values.get("track", draft.game.tracks[0].id), values["value"]
    )


def _spare(draft: Draft, values: Values) -> Message:
    if not (due := draft.of(DueRoll, values["who"]) if "who" in values else draft.all(DueRoll)):
        raise Refusal(_("No damage calls for a roll now."))
    return resistances.spare(draft, due[0].id)


def _close_chain(draft: Draft, values: Values) -> Message:
    if (chain := reactions.open_chain_of(draft, values.chain)) is None:
        raise Refusal(_("No chain is open."))
    return chains.close_chain(draft, chain.id)


def _add_note(draft: Draft, values: Values) -> Message:
    return scenes.set_scene_notes(draft, f"{draft.one(Scene).notes.rstrip()}\n{values['text']}".lstrip("\n"))


def _waiting(action: Callable[[Draft, Sequence[str]], Message]) -> Callable[[Draft, Values], Message]:
    """Returns a command for all the results that wait, or for the one with the number that is typed."""

    def run(draft: Draft, values: Values) -> Message:
        ids = [one.id for one in queue(draft)]
        if not (ids := ids[values["place"] - 1 : values["place"]] if "place" in values else ids):
            raise Refusal(_("No such result is waiting."))
        return action(draft, ids)

    return run


_AWAY, _HERE = NC_("typed", "away"), NC_("typed", "here, present")
_ALIVE = NC_("typed", "alive")
_PLACE = [Number("place", _("Which"), takes="bare", low=1)]
_PUBLIC = Switch("public", _("Show the players"), NC_("typed", "public"))

VERBS = (
    on_one(NC_("typed", "copy"), lineup.copy_combatant),
    on_all(NC_("typed", "remove"), lineup.remove_combatants),
    plain(NC_("typed", "remove foes, remove all foes"), _remove_foes),
    on_all(NC_("typed", "hide"), lineup.set_hidden, True),
    Verb(
        NC_("typed", "reveal"),
        lambda draft, values: lineup.set_hidden(draft, values["people"], False),
        [People("people", _("Name"), required=True)],
    ),
    Verb(
        NC_("typed", "reveal"),
        lambda draft, values: conditions.reveal_condition(draft, values["condition"]),
        _secret_conditions,
    ),
    on_all(NC_("typed", "unmask"), lineup.set_alias, ""),
    replace(on_all(_AWAY, lineup.set_away, True), makes=_AWAY, ends=_HERE),
    replace(on_all(_HERE, lineup.set_away, False), makes=_HERE, ends=_AWAY),
    replace(on_all(NC_("typed", "wake"), conditions.set_unconscious, False), makes=NC_("typed", "awake")),
    Verb(
        NC_("typed", "dead, dies"),
        lambda draft, values: death.set_dead(draft, values["people"], True, "secret" in values),
        [EVERYONE, Switch("secret", _("Secret"), NC_("typed", "secret, secretly"), hides=True)],
    ),
    replace(on_all(_ALIVE, death.set_dead, False), makes=_ALIVE, ends=NC_("typed", "dead")),
    plain(NC_("typed", "clear fallen, clear the fallen"), departures.clear_fallen),
    on_all(NC_("typed", "leave, leaves, flee, flees"), departures.leave),
    Verb(NC_("typed", "bring back, return"), _bring_back, _departed),
    Verb(
        NC_("typed", "forget"),
        lambda draft, values: lineup.remove_combatants(draft, [values["gone"]]),
        lambda state, people: _departed(state, people)[:1],
    ),
    Verb(NC_("typed", "count"), _count, _counters),
    Verb(NC_("typed", "set"), _set_resistance, _tracks),
    plain(NC_("typed", "restore, restore party, restore the party"), resistances.restore_party),
    Verb(
        NC_("typed", "roll for foes, roll for all foes"),
        lambda draft, values: make_due_rolls(draft, due_for_foes(draft), values.rng),
    ),
    Verb(NC_("typed", "spare"), _spare, [_NAMED]),
    Verb(
        NC_("typed", "event"),
        lambda draft, values: chains.start_event(draft, values["text"], "public" in values),
        [_PUBLIC, free_text(_("What happens"), required=True, limit=5_000)],
    ),
    Verb(NC_("typed", "effect"), reactions.change_effect, [_NAMED, *EFFECTS]),
    Verb(NC_("typed", "close chain"), _close_chain),
    plain(NC_("typed", "next day"), scenes.next_day),
    Verb(NC_("typed", "note"), _add_note, [free_text(_("Note"), required=True, limit=5_000)]),
    Verb(
        NC_("typed", "show, text"),
        lambda draft, values: handouts.show_handout(draft, handouts.Handout(text=values["text"])),
        [free_text(_("Text"), required=True, limit=handouts.LONGEST_TEXT)],
    ),
    plain(NC_("typed", "take down"), handouts.take_down),
    plain(NC_("typed", "live"), modes.set_mode, "live"),
    plain(NC_("typed", "frozen, freeze"), modes.set_mode, "frozen"),
    plain(NC_("typed", "curtain"), modes.set_mode, "curtain"),
    Verb(NC_("typed", "release"), _waiting(waiting.release), _PLACE),
    Verb(NC_("typed", "withhold"), _waiting(waiting.withhold), _PLACE),
)
