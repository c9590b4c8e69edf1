"""How this game's rolls are laid out in the GM's window."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tableside.i18n import N_, NC_, _
from tableside.systems.samsara import actors, contests, sheet
from tableside.systems.samsara.records import Actor, Contest, Exchange
from tableside.systems.samsara.rolls import CONTEST, ENDING, SIMPLE
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, State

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
    (_("Attributes"), "attributes"),
    (_("Adds"), "abilities motives other secret hidden"),
    (_("Sphere"), "sphere resists effect"),
)


def _attributes(
    state: State, one: Combatant, choices: Exchange, index: int, control: table.Pick
) -> table.Pick:
    """Returns the control with the sphere's own attributes in sight, and the two that count picked."""
    side, own = choices.sides[index], sheet.IN_SPHERE[choices.sphere]
    options = [
        table.Option(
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


class _ExchangeForm(table.Form[Exchange]):
    question, most_people, bare_rival = _("What happens"), 2, table.say(actors.OBSTACLE())

    def opening(self, state: State, selected: Sequence[str]) -> Exchange:
        return self.kind.settled(state, super().opening(state, selected[-2:]))

    def side_note(self, state: State, choices: Exchange, index: int) -> str:
        side = choices.sides[index]
        items = actors.items(actors.numbers(state, side, choices.sphere), side, choices.sphere)
        return table.signed(sum(value for _name, value in items))

    def shown(
        self, state: State, choices: Exchange, index: int, control: table.Control
    ) -> table.Control | None:
        one = table.person_at(state, choices, index)
        match control:
            case table.Pick(key="attributes"):
                return _attributes(state, one, choices, index, control) if one else None
            case table.Pick(key="abilities") if one:
                levels = sheet.abilities(one)
                return table.relabelled(control, (f"{name} {table.number(n)}" for name, n in levels.items()))
            case table.Pick(key="motives") if one:
                labels = (f"{name} ±{level}" for name, level in sheet.motives(one).items())
                tip = _("A motive adds if they follow it, and takes away if they act against it.")
                return replace(table.relabelled(control, labels), tip=tip)
            case table.Number(key="other") if index and not one:
                return replace(control, label=_("Rating"), tip=_("How hard the obstacle is to overcome"))
            case table.Number(key="effect"):
                return replace(control, tip=_("Multiplies the checks that this roll deals."))
            case table.Switch(key="resists"):
                if not choices.sides[1:]:
                    return None
                name = table.say(actors.person(state, choices.sides[1]))
                tip = _("The sides take turns to roll. This hands the die to the second side, or back.")
                return replace(control, label=_("{name} rolls").format(name=name), tip=tip)
            case table.Switch(key="hidden" | "shed") | table.Number(key="rating"):
                # The line's words for what the form sets on the obstacle's side, or asks after the roll.
                return control if getattr(choices, control.key) else None
        return control


class _SimpleForm(_ExchangeForm):
    rows, more = _ROWS, ((_("Narration"), "narration"),)
    does = _("rolls this contest")


class _ContestForm(_ExchangeForm):
    rows = _ROWS
    more = (
        (_("Goal"), "goal"),
        (_("Terms"), "variation dueling severe"),
        (_("Narration"), "narration"),
    )
    does = _("rolls in this contest")

    def opening(self, state: State, selected: Sequence[str]) -> Exchange:
        """Returns the next roll of the contest that someone is in, whichever side's it is."""
        running = contests.latest(state, *selected[-2:]) if selected else None
        return running.next_roll() if running else super().opening(state, selected)

    def waiting(self, state: State) -> Sequence[Exchange]:
        latest_first = sorted(state.all(Contest), key=lambda one: -int(one.last or one.id))
        return [one.next_roll() for one in latest_first]

    def for_people(self, state: State, choices: Exchange, people: Sequence[str]) -> Exchange:
        """Returns the choices in the contest that these two are in, or would join or begin."""
        known = people[1:] and (
            contests.latest(state, *people) or contests.joining(state, Actor(), people[1])
        )
        if not (known or choices.contest):
            return super().for_people(state, choices, people)
        fresh = self.kind.proposed(state, people) if people[1:] else self.opening(state, people)
        return fresh.but(description=choices.description)


class _EndingForm(table.Form[Exchange]):
    has_tab, question, button, does = False, "", _("End the contest"), _("ends the contest")


FORMS: tuple[table.Form[Any], ...] = (_ContestForm(CONTEST), _SimpleForm(SIMPLE), _EndingForm(ENDING))
