"""One side of a contest in Check: attributes, abilities, motives and any other modifier."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, NC_, _
from tableside.systems.samsara import actors, sheet
from tableside.systems.samsara.records import Actor
from tableside.systems.samsara.rules import Sphere
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import number, say, signed
from tableside.table.core.state import State
from tableside.ui.base.theme import px
from tableside.ui.desk.binding import Binding, toggled
from tableside.ui.desk.forms import attribute_tone
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import row
from tableside.ui.widgets.number_field import NumberField
from tableside.ui.widgets.painting import text_width

_SHORT_NAMES = {
    "strength": (N_("STR"), "s"),
    "dexterity": (N_("DEX"), "d"),
    "stamina": (N_("STA"), "a"),
    "quickness": (N_("QUI"), "q"),
    "intelligence": (N_("INT"), "i"),
    "perception": (N_("PER"), "p"),
    "willpower": (N_("WIL"), "w"),
    "acuteness": (N_("ACU"), "c"),
    "presence": (N_("PRE"), "e"),
    "manipulation": (N_("MAN"), "m"),
    "resolve": (NC_("short for Resolve", "RES"), "r"),
    "wit": (N_("WIT"), "t"),
}
_NEXT_WAY = {0: 1, 1: -1, -1: 0}
_IN_A_SPHERE = 4


def _room_for(attributes: Sequence[Chip]) -> int:
    """Returns the width of the sphere's four, two of them ticked, and the overflow, but no stray fifth."""
    own = attributes[:_IN_A_SPHERE]
    # A key that is not in its name stands beside it.
    words = sum(text_width(chip.text) + px(14) for chip in own) + 2 * text_width("✓ ")
    return words + text_width("+12") + px(28)


class SideRow(QWidget):
    """Shows and edits a side."""

    def __init__(self, side: Binding[Actor]) -> None:
        super().__init__()
        self._side = side
        self._chosen: tuple[str, ...] = ()
        self._shown: object = None
        self.name = Label("", "muted")
        self.name.setFixedWidth(px(92))
        self.attributes, self.abilities = Chips(_("Attributes")), Chips(_("Abilities and motives"))
        self.other = NumberField(_("Other modifier, or an obstacle's rating"), -99, 99, signed=True, width=42)
        side.number("other", self.other)
        self.secret = side.secret("secret", _("The modifier is secret"))
        self.setLayout(line := row(self.name, self.attributes, self.abilities, self.other, self.secret))
        line.setStretchFactor(self.attributes, 2)
        self.attributes.pressed.connect(self._press_attribute)
        self.abilities.pressed.connect(self._press_ability)

    def show_side(self, state: State, side: Actor, sphere: Sphere, rolls: bool) -> None:
        self._side.refresh()
        one = actors.actor(state, side)
        self.secret.setEnabled(one is None or one.hero)
        # Stepping a modifier is the commonest edit, and changes none of the chips.
        if (shown := (state, side.but(other=0), sphere, rolls)) != self._shown:
            self._shown = shown
            self._show_choices(state, side, sphere, rolls)

    def _show_choices(self, state: State, side: Actor, sphere: Sphere, rolls: bool) -> None:
        one, name = actors.actor(state, side), say(actors.person(state, side))
        self.name.set(f"→ {name}" if rolls else name, "accent" if rolls else "muted")
        self._chosen = actors.attributes_of(actors.numbers(state, side, sphere), side, sphere) if one else ()
        if one and sheet.is_minor(one):
            rating = _("Rating {n}").format(n=number(sheet.attribute(state, one, sheet.RATING)))
            goons = _(", goons {n}").format(n=sheet.goons(one)) if sheet.goons(one) else ""
            self.attributes.placeholder = rating + goons
        else:
            self.attributes.placeholder = _("Its rating goes in the box at the right")
        chips = self._attributes(state, one, sphere) if one else []
        self.attributes.setMaximumWidth(_room_for(chips) if chips else px(290))
        self.attributes.set_chips(chips)
        self.abilities.set_chips(self._abilities(one, side) if one else [])

    def _attributes(self, state: State, one: Combatant, sphere: Sphere) -> list[Chip]:
        """Returns the attributes' chips: the sphere's own first, and the rest behind the overflow."""
        ids = () if sheet.is_minor(one) else dict.fromkeys([*sheet.IN_SPHERE[sphere], *sheet.ATTRIBUTES])
        return [
            Chip(
                id,
                f"{_(_SHORT_NAMES[id][0])} {number(sheet.attribute(state, one, id))}",
                id in self._chosen,
                tone=attribute_tone(state, one, id),
                tooltip=say(sheet.ATTRIBUTES[id]),
            )
            for id in ids
        ]

    def _abilities(self, one: Combatant, side: Actor) -> list[Chip]:
        tip = _("A motive. Each press: followed, acted against, left out")
        chips = [
            Chip(f"ability:{name}", f"{name} {number(level)}", name in side.abilities)
            for name, level in sheet.abilities(one).items()
        ]
        for name, level in sheet.motives(one).items():
            way = side.motives.get(name, 0)
            text = f"{name} {signed(level * way)}" if way else f"{name} ±{level}"
            chips.append(Chip(f"motive:{name}", text, bool(way), "✗" if way < 0 else "✓", tooltip=tip))
        return chips

    def _press_attribute(self, id: str) -> None:
        """Picks an attribute, in place of the one that was picked first."""
        self._side.change(attributes=(*(one for one in self._chosen if one != id), id)[-2:])

    def _press_ability(self, id: str) -> None:
        side, (kind, _colon, name) = self._side.read(), id.partition(":")
        if kind == "motive":
            self._side.change(motives=side.motives | {name: _NEXT_WAY[side.motives.get(name, 0)]})
        else:
            self._side.change(abilities=toggled(side.abilities, name))
