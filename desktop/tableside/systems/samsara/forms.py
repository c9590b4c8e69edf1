"""How this game's rolls are laid out in the GM's window."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from msgspec import Struct, structs

from tableside.i18n import N_, NC_, _
from tableside.systems.samsara import forecasts, sheet
from tableside.systems.samsara.contest import actors, contests
from tableside.systems.samsara.records import Actor, Contest, Exchange
from tableside.systems.samsara.rolls import CONTEST, ENDING, SIMPLE
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Control, Option, Pick, State

_SHORT_NAMES = {
    "strength": N_("STR"),
    "dexterity": N_("DEX"),
    "stamina": N_("STA"),
    "quickness": N_("QUI"),
    "intelligence": N_("INT"),
    "perception": N_("PER"),
    "willpower": N_("WIL"),
    "acuteness": N_("ACU"),
    "presence": N_("PRE"),
    "manipulation": N_("MAN"),
    "resolve": NC_("short for Resolve", "RES"),
    "wit": N_("WIT"),
}
_ROWS = (
    (_("Attributes"), "attributes rating hidden"),
    (_("Bonuses"), "abilities motives other secret"),
    (_("Sphere"), "sphere resists once effect"),
)
_NARRATION = (_("Narration"), "narration")
_TIPS = {
    "abilities": _("An ability adds its level where it helps."),
    "motives": _("A motive adds if they follow it, and takes away if they act against it."),
    "rating": _("How hard the obstacle is to overcome"),
    "resists": _("Which side throws the die. In a contest they take turns."),
    "effect": _("Raises the stakes: this roll deals more checks, to whichever side loses it."),
    "goal": _("What this side wants. The players see a hero's goal, but not a foe's."),
    "variation": _("What checks take off a modifier: 1 each, nothing (hit points), or 1 a wound level."),
    "dueling": _("After a failed roll, the opponent can lose checks in place of the roller gaining them."),
    "severe": _("Some checks stay after the contest, until they heal."),
    "narration": _("Who tells what happened after each roll"),
}


def _attributes(state: State, one: Combatant, choices: Exchange, index: int, control: Pick) -> Pick:
    """Returns the control with the sphere's own attributes in sight, and the two that count picked."""
    side, own = choices.sides[index], sheet.IN_SPHERE[choices.sphere]
    options = [
        Option(
            id,
            f"{_(_SHORT_NAMES[id])} {table.number(sheet.attribute(state, one, id))}",
            tip=table.say(sheet.ATTRIBUTES[id]),
            secret=table.secretly_changed(state, one.id, id),
            rare=id not in own,
        )
        for id in (() if sheet.is_minor(one) else dict.fromkeys([*own, *sheet.ATTRIBUTES]))
    ]
    counting = actors.attributes_of(actors.numbers(state, side, choices.sphere), side, choices.sphere)
    return replace(control, options=options, in_effect=counting, most=2)


def _motives(one: Combatant, side: Actor, control: Pick) -> Pick:
    def label(name: str, level: int) -> str:
        way = side.motives.get(name)
        return f"{name} {table.signed(level * way)}" if way else f"{name} ±{level}"

    return table.relabelled(control, (label(*each) for each in sheet.motives(one).items()))


def _rollers(state: State, choices: Exchange, control: Control) -> Pick:
    names = (table.say(actors.person(state, side)) for side in choices.sides)
    options = [Option(bool(at), _("{name} rolls").format(name=name)) for at, name in enumerate(names)]
    return Pick(control.key, _("Who throws the die"), options=options, drop_down=True, tip=control.tip)


def _obstacle(choices: Exchange) -> Actor | None:
    """Returns the second side, if it is only a number."""
    return next((side for side in choices.sides[1:] if not side.who), None)


def _changed(before: Struct, after: Struct) -> dict[str, Any]:
    return {name: value for name, value in structs.asdict(after).items() if value != getattr(before, name)}


class _ExchangeForm(table.Form[Exchange]):
    question, most_people, bare_rival = _("What happens"), 2, table.say(actors.OBSTACLE())

    def opening(self, state: State, selected: Sequence[str]) -> Exchange:
        """Returns a clean roll. At an empty table it is against an obstacle, so that it can be saved."""
        return self.kind.settled(state, super().opening(state, selected[-2:] or ("", "")))

    def side_note(self, state: State, choices: Exchange, index: int) -> str:
        if len(choices.sides) == 2 and choices.people:
            roll = table.Roll(choices=choices, basis=table.basis_of(state, self.kind, choices))
            return table.signed(forecasts.modifier_of(roll, index))
        side = choices.sides[index]
        items = actors.items(actors.numbers(state, side, choices.sphere), side, choices.sphere)
        return table.signed(sum(value for _name, value in items))

    def shown(self, state: State, choices: Exchange, index: int, control: Control) -> Control | None:
        one, obstacle = table.person_at(state, choices, index), _obstacle(choices)
        control = replace(control, tip=_TIPS.get(control.key, control.tip))
        match control:
            case Pick(key="attributes"):
                return _attributes(state, one, choices, index, control) if one else None
            case Pick(key="abilities") if one:
                levels = sheet.abilities(one)
                return table.relabelled(control, (f"{name} {table.number(n)}" for name, n in levels.items()))
            case Pick(key="motives") if one:
                return _motives(one, choices.sides[index], control)
            case table.Number(key="other") if index and obstacle:
                return replace(control, label=_("Rating"), tip=_TIPS["rating"])
            case table.Number(key="rating") if obstacle and not index:
                return replace(control, label=_("Obstacle's rating"), takes="", in_effect=obstacle.other)
            case table.Switch(key="hidden") if obstacle and not index:
                tip = _("Keeps the rating from the players.")
                return replace(control, tip=tip, in_effect=obstacle.secret)
            case table.Switch(key="resists"):
                return _rollers(state, choices, control) if choices.sides[1:] else None
            case table.Switch(key="hidden" | "shed") | table.Number(key="rating"):
                # Only the line sets these, and the form then offers to take them back.
                return control if getattr(choices, control.key) else None
        return control

    def with_value(self, choices: Exchange, index: int, control: Control, value: Any) -> Exchange:
        """Returns the choices with the control set. An obstacle's rating and secret go to its side."""
        obstacle = _obstacle(choices)
        if obstacle and control.key == "rating":
            return choices.with_side(1, obstacle.but(other=value)).but(rating=None)
        if obstacle and control.key == "hidden":
            return choices.with_side(1, obstacle.but(secret=value)).but(hidden=choices.hidden and value)
        return super().with_value(choices, index, control, value)


class _SimpleForm(_ExchangeForm):
    rows, more, does = _ROWS, (_NARRATION,), _("rolls this simple contest")

    def stands_in(self, state: State) -> bool:
        return not state.all(Contest) and all(one.hero or one.left for one in state.all(Combatant))


class _ContestForm(_ExchangeForm):
    rows, more = _ROWS, ((_("Goal"), "goal"), (_("Terms"), "variation dueling severe"), _NARRATION)
    does = _("rolls in this contest")

    def opening(self, state: State, selected: Sequence[str]) -> Exchange:
        """Returns the next roll of the contest that someone is in, whichever side's it is."""
        running = contests.latest(state, *selected[-2:]) if selected else None
        return running.next_roll() if running else super().opening(state, selected)

    def waiting(self, state: State) -> Sequence[Exchange]:
        latest_first = sorted(state.all(Contest), key=lambda one: -int(one.last or one.id))
        return [one.next_roll() for one in latest_first]

    def shown(self, state: State, choices: Exchange, index: int, control: Control) -> Control | None:
        """Returns no control while a duel waits for its choice, which is then all that there is to do."""
        running = state.find(Contest, choices.contest)
        return None if running and running.choosing else super().shown(state, choices, index, control)

    def undone(self, state: State, choices: Exchange) -> Exchange:
        """Returns the choices without a contest that this roll had begun."""
        return choices if state.find(Contest, choices.contest) else choices.but(contest="")

    def kept_up(self, choices: Exchange, change: table.Change) -> Exchange | None:
        """Returns the roll with what has changed in its contest, such as a sphere that was paid for."""
        for edit in change.edits:
            if isinstance(edit.before, Contest) and edit.before.id == choices.contest:
                if not isinstance(edit.after, Contest):
                    return None
                before, after = (one.next_roll_of(choices.who) for one in (edit.before, edit.after))
                each = zip(choices.sides, before.sides, after.sides, strict=False)
                sides = tuple(side.but(**_changed(old, new)) for side, old, new in each)
                return choices.but(**_changed(before, after) | {"sides": sides})
        return choices

    def for_people(self, state: State, choices: Exchange, people: Sequence[str]) -> Exchange:
        """Returns the choices in the contest that these two are in, or would join or begin."""
        if people[1:]:
            known = contests.latest(state, *people) or contests.joining(state, Actor(), people[1])
            if known or choices.contest:
                return self.kind.proposed(state, people).but(description=choices.description)
        elif choices.contest:
            return self.opening(state, people).but(description=choices.description)
        return super().for_people(state, choices, people)


class _EndingForm(table.Form[Exchange]):
    has_tab, question, button, does = False, "", _("End the contest"), _("ends the contest")


FORMS: tuple[table.Form[Any], ...] = (_ContestForm(CONTEST), _SimpleForm(SIMPLE), _EndingForm(ENDING))
