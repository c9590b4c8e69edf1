"""The commands of the line for turns, people, chains and the players' screen, in every game."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant, Condition, DueRoll
from tableside.table.core.house_rules import LONGEST_TIMER, set_house_rule
from tableside.table.core.messages import Message, Phrase, say
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.core.timeline import Order, Scene, Turn, has_turn, waiting_longest
from tableside.table.line import reactions
from tableside.table.line.roll_words import EFFECTS
from tableside.table.line.verbs import EVERYONE, WHO, Values, Verb, free_text
from tableside.table.people import chains, lineup, resistances, sheets
from tableside.table.rolls.controls import Control, Number, Option, People, Person, Pick, Switch
from tableside.table.secrecy.publishing import queue
from tableside.table.stage import handouts, modes, scenes, waiting
from tableside.table.time import conditions, order, shared_turns, turns
from tableside.table.time.initiative import set_initiative

OPEN_COMBAT = Phrase("open_combat", "The players are shown fights")
UNANNOUNCED_COMBAT = Phrase("unannounced_combat", "The players are not told of fights")
_NAMED = Person("who", _("Name"))
_AFTER = Person("after", _("After"), NC_("typed", "after"))
_BEFORE = Person("before", _("Before"), NC_("typed", "before"))


def _plain(words: str, action: Callable[..., Message], *arguments: object) -> Verb:
    return Verb(words, lambda draft, values: action(draft, *arguments))


def _on_one(words: str, action: Callable[..., Message], *arguments: object) -> Verb:
    return Verb(words, lambda draft, values: action(draft, values["who"], *arguments), [WHO])


def _on_all(words: str, action: Callable[..., Message], *arguments: object) -> Verb:
    return Verb(words, lambda draft, values: action(draft, values["people"], *arguments), [EVERYONE])


def _text(values: Values) -> str:
    return str(values.get("text", ""))


def _fight(draft: Draft, starts: bool) -> Message:
    if draft.one(Turn).fight == starts:
        raise Refusal(_("A fight is running already.") if starts else _("No fight is running."))
    if starts and not turns.can_go_on(draft):
        raise Refusal(_("Nobody is here to take a turn."))
    return turns.start_fight(draft) if starts else turns.end_fight(draft)


def _announce_combat(draft: Draft, open_combat: bool) -> Message:
    set_house_rule(draft, "open_combat", open_combat)
    return (OPEN_COMBAT if open_combat else UNANNOUNCED_COMBAT)()


def _move(draft: Draft, values: Values) -> Message:
    if ("after" in values) == ("before" in values):
        raise Refusal(_("Say “after” or “before”, and a name."))
    ids, who = draft.one(Order).ids, values["who"]
    others = [id for id in ids if id != who]
    if (neighbour := values.get("after") or values["before"]) == who:
        raise Refusal(_("Nobody can take two parts in one roll."))
    return order.move(draft, who, others.index(neighbour) + ("after" in values))


def _delay(draft: Draft, values: Values) -> Message:
    ids, who = draft.one(Order).ids, values["who"]
    if ids.index(values["after"]) <= ids.index(who):
        raise Refusal(_("Name someone who comes later in the order."))
    if has_turn(draft, who):
        turns.pass_turn(draft)
    return _move(draft, values)


def _set_initiative(draft: Draft, values: Values) -> Message:
    return set_initiative(draft, values["who"], values.get("value"))


def _call_longest(draft: Draft) -> Message:
    if (hero := waiting_longest(draft)) is None:
        raise Refusal(_("Nobody is here to take a turn."))
    return turns.call_on(draft, hero.id)


def _share_turn(draft: Draft, values: Values) -> Message:
    alike = shared_turns.look_alikes(draft, draft.get(Combatant, values["people"][0]))
    if not set(values["people"]) <= {one.id for one in alike}:
        raise Refusal(_("Only look-alikes can share a turn."))
    return shared_turns.share_turn(
        draft, values["people"] if values["people"][1:] else [one.id for one in alike]
    )


def _remove_foes(draft: Draft) -> Message:
    if not (foes := [one.id for one in draft.all(Combatant) if not one.hero]):
        raise Refusal(_("There are no foes."))
    return lineup.remove_combatants(draft, foes)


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


def _set_effect(draft: Draft, values: Values) -> Message:
    link = reactions.latest_link(draft, values.get("who", ""), values.chain)
    effect, to = reactions.effect_of(draft, values, link.owner, link.effect)
    return chains.set_effect(
        draft, link.id, effect, to or ("" if "effect" in values else link.to), "everyone" in values
    )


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
_PLACE = [Number("place", _("Which"), takes="bare", low=1)]
_INITIATIVE = Number("value", _("Initiative"), takes="bare", required=True)
_PUBLIC = Switch("public", _("Show the players"), NC_("typed", "public"))

VERBS = (
    _plain(NC_("typed", "next, next turn"), turns.next_turn),
    _plain(NC_("typed", "back, previous turn"), turns.previous_turn),
    _plain(NC_("typed", "fight, start fight"), _fight, True),
    _plain(NC_("typed", "end fight"), _fight, False),
    _plain(NC_("typed", "open fight, open combat"), _announce_combat, True),
    _plain(NC_("typed", "secret fight, unannounced combat, secret combat"), _announce_combat, False),
    _plain(NC_("typed", "sort"), order.sort_order),
    Verb(NC_("typed", "move"), _move, [WHO, _AFTER, _BEFORE]),
    Verb(NC_("typed", "delay"), _delay, [WHO, replace(_AFTER, required=True)]),
    Verb(NC_("typed", "initiative"), _set_initiative, [WHO, _INITIATIVE]),
    Verb(NC_("typed", "clear initiative"), _set_initiative, [WHO]),
    _on_one(NC_("typed", "call, call on"), turns.call_on),
    _plain(NC_("typed", "call nobody, call on nobody"), turns.call_on_nobody),
    _plain(NC_("typed", "call longest"), _call_longest),
    _on_one(NC_("typed", "clear reactions"), turns.clear_marks),
    Verb(NC_("typed", "share turn"), _share_turn, [EVERYONE]),
    _on_one(NC_("typed", "split turn"), shared_turns.split_turn),
    Verb(
        NC_("typed", "timer"),
        lambda draft, values: set_house_rule(draft, "timer_seconds", values["seconds"]),
        [Number("seconds", _("Turn timer"), takes="bare", low=0, high=LONGEST_TIMER, required=True)],
    ),
    _on_one(NC_("typed", "copy"), lineup.copy_combatant),
    _on_all(NC_("typed", "remove"), lineup.remove_combatants),
    _plain(NC_("typed", "remove foes, remove all foes"), _remove_foes),
    _on_all(NC_("typed", "hide"), lineup.set_hidden, True),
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
    _on_all(NC_("typed", "unmask"), lineup.set_alias, ""),
    replace(_on_all(_AWAY, lineup.set_away, True), makes=_AWAY, ends=_HERE),
    replace(_on_all(_HERE, lineup.set_away, False), makes=_HERE, ends=_AWAY),
    replace(_on_all(NC_("typed", "wake"), conditions.set_unconscious, False), makes=NC_("typed", "awake")),
    Verb(NC_("typed", "count"), _count, _counters),
    Verb(NC_("typed", "set"), _set_resistance, _tracks),
    _plain(NC_("typed", "restore, restore party, restore the party"), resistances.restore_party),
    Verb(NC_("typed", "spare"), _spare, [_NAMED]),
    Verb(
        NC_("typed", "event"),
        lambda draft, values: chains.start_event(draft, values["text"], "public" in values),
        [_PUBLIC, free_text(_("What happens"), required=True, limit=5_000)],
    ),
    Verb(NC_("typed", "effect"), _set_effect, [_NAMED, *EFFECTS]),
    Verb(NC_("typed", "close chain"), _close_chain),
    _plain(NC_("typed", "next day"), scenes.next_day),
    Verb(NC_("typed", "note"), _add_note, [free_text(_("Note"), required=True, limit=5_000)]),
    Verb(
        NC_("typed", "show"),
        lambda draft, values: handouts.show_handout(draft, handouts.Handout(text=values["text"])),
        [free_text(_("Text"), required=True, limit=handouts.LONGEST_TEXT)],
    ),
    _plain(NC_("typed", "take down"), handouts.take_down),
    _plain(NC_("typed", "live"), modes.set_mode, "live"),
    _plain(NC_("typed", "frozen, freeze"), modes.set_mode, "frozen"),
    _plain(NC_("typed", "curtain"), modes.set_mode, "curtain"),
    Verb(NC_("typed", "release"), _waiting(waiting.release), _PLACE),
    Verb(NC_("typed", "withhold"), _waiting(waiting.withhold), _PLACE),
)
