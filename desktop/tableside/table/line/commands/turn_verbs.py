"""The commands of the line for turns, the order and fights."""

from collections.abc import Sequence

from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.house_rules import LONGEST_TIMER, set_house_rule
from tableside.table.core.messages import Message
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.core.timeline import LONGEST_REMINDER, ExtraTurn, Turn, waiting_longest
from tableside.table.line.verbs import EVERYONE, WHO, Values, Verb, free_text, on_one, plain
from tableside.table.rolls.controls import Control, Number, Option, Person, Pick
from tableside.table.stage.modes import announce_combat
from tableside.table.time import calls, extra_turns, giving, moving, order, shared_turns, stepping_back, turns
from tableside.table.time.initiative import set_initiative
from tableside.table.time.round import let_in

_AFTER = Person("after", _("After"), NC_("typed", "after"))
_BEFORE = Person("before", _("Before"), NC_("typed", "before"))
_INITIATIVE = Number("value", _("Initiative"), takes="bare", required=True)
_AT_INITIATIVE = Number("value", _("Initiative"), takes="bare")


def _fight(draft: Draft, starts: bool) -> Message:
    if draft.one(Turn).fight == starts:
        raise Refusal(_("A fight is running already.") if starts else _("No fight is running."))
    if starts and not turns.can_go_on(draft):
        raise Refusal(_("Nobody is here to take a turn."))
    return turns.start_fight(draft) if starts else turns.end_fight(draft)


def _move_beside(draft: Draft, id: str, values: Values) -> Message:
    if ("after" in values) == ("before" in values):
        raise Refusal(_("Say “after” or “before”, and a name."))
    return moving.move_beside(draft, id, values.get("after") or values["before"], "after" in values)


def _move(draft: Draft, values: Values) -> Message:
    return _move_beside(draft, values["who"], values)


def _delay(draft: Draft, values: Values) -> Message:
    return moving.delay(draft, values["who"], values.get("after", ""))


def _set_initiative(draft: Draft, values: Values) -> Message:
    return set_initiative(draft, values["who"], values.get("value"))


def _call_longest(draft: Draft) -> Message:
    if (hero := waiting_longest(draft)) is None:
        raise Refusal(_("Nobody is here to take a turn."))
    return giving.call(draft, hero.id)


def _share_turn(draft: Draft, values: Values) -> Message:
    alike = shared_turns.look_alikes(draft, draft.get(Combatant, values["people"][0]))
    if not set(values["people"]) <= {one.id for one in alike}:
        raise Refusal(_("Only look-alikes can share a turn."))
    return shared_turns.share_turn(
        draft, values["people"] if values["people"][1:] else [one.id for one in alike]
    )


def _place_extra(draft: Draft, values: Values, name: Message) -> Message:
    """Moves the extra turn that was just added to where the line says, if it does."""
    if "after" in values or "before" in values:
        id = draft.all(ExtraTurn)[-1].id
        _move_beside(draft, id, values)
        let_in(draft, [id])
    return name


def _add_extra_turn(draft: Draft, values: Values) -> Message:
    return _place_extra(draft, values, extra_turns.add_extra_turn(draft, values["who"], values.get("value")))


def _add_reminder(draft: Draft, values: Values) -> Message:
    return _place_extra(draft, values, extra_turns.add_reminder(draft, values["text"], values.get("value")))


def _remove_extra_turn(draft: Draft, values: Values) -> Message:
    if not (own := [one for one in draft.all(ExtraTurn) if one.who == values["who"]]):
        raise Refusal(_("{name} has only one turn.").format(name=draft.get(Combatant, values["who"]).label))
    return extra_turns.remove_extra_turn(draft, own[-1].id)


def _reminders(state: State, people: Sequence[Combatant]) -> Sequence[Control]:
    options = [Option(one.id, one.text, on_sheet=True) for one in state.all(ExtraTurn) if not one.who]
    if not options:
        raise Refusal(_("There is no reminder."))
    return [Pick("id", _("Reminder"), options=options, required=bool(options[1:]))]


def _remove_reminder(draft: Draft, values: Values) -> Message:
    only = next(one.id for one in draft.all(ExtraTurn) if not one.who)
    return extra_turns.remove_extra_turn(draft, values.get("id", only))


VERBS = (
    plain(NC_("typed", "next, next turn"), turns.next_turn),
    plain(NC_("typed", "back, previous turn"), stepping_back.previous_turn),
    plain(NC_("typed", "fight, start fight"), _fight, True),
    plain(NC_("typed", "end fight"), _fight, False),
    plain(NC_("typed", "open fight, open combat"), announce_combat, True),
    plain(NC_("typed", "secret fight, unannounced combat, secret combat"), announce_combat, False),
    plain(NC_("typed", "sort"), order.sort_order),
    Verb(NC_("typed", "move"), _move, [WHO, _AFTER, _BEFORE]),
    Verb(NC_("typed", "delay"), _delay, [WHO, _AFTER]),
    Verb(NC_("typed", "initiative"), _set_initiative, [WHO, _INITIATIVE]),
    Verb(NC_("typed", "clear initiative"), _set_initiative, [WHO]),
    on_one(NC_("typed", "call, call on"), giving.call),
    plain(NC_("typed", "call nobody, call on nobody"), calls.call_on_nobody),
    plain(NC_("typed", "call longest"), _call_longest),
    on_one(NC_("typed", "clear reactions"), turns.clear_marks),
    Verb(NC_("typed", "share turn"), _share_turn, [EVERYONE]),
    on_one(NC_("typed", "split turn"), shared_turns.split_turn),
    Verb(
        NC_("typed", "timer"),
        lambda draft, values: set_house_rule(draft, "timer_seconds", values["seconds"]),
        [Number("seconds", _("Turn timer"), takes="bare", low=0, high=LONGEST_TIMER, required=True)],
    ),
    plain(NC_("typed", "next round"), turns.next_round),
    Verb(NC_("typed", "extra turn, second turn"), _add_extra_turn, [WHO, _AT_INITIATIVE, _AFTER, _BEFORE]),
    Verb(NC_("typed", "remove extra turn"), _remove_extra_turn, [WHO]),
    Verb(
        NC_("typed", "reminder"),
        _add_reminder,
        [_AT_INITIATIVE, _AFTER, _BEFORE, free_text(_("Reminder"), True, LONGEST_REMINDER)],
    ),
    Verb(NC_("typed", "remove reminder"), _remove_reminder, _reminders),
)
