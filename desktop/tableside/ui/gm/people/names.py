"""A combatant's name and state in words, as Initiative, Resistances and the plot show them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QPainter

from tableside.i18n import _, ngettext
from tableside.table.charts.resistance_chart import bar_names
from tableside.table.core.combatants import Combatant, Condition, conditions_of, is_dead, is_down
from tableside.table.core.game import Badge
from tableside.table.core.messages import joined, say
from tableside.table.core.state import State
from tableside.table.core.timeline import foremost, sharers
from tableside.table.people.resistances import bars
from tableside.table.time.conditions import is_unseen
from tableside.table.time.lasting import time_left
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.widgets.painting import draw_text, elided_name, text_width


@dataclass(frozen=True)
class Name:
    text: str
    known_as: str
    hero: bool
    hidden: bool
    out: bool
    """They are unconscious, dead or away."""

    @classmethod
    def of(cls, state: State, one: Combatant) -> "Name":
        differs = one.alias or (not one.hidden and one.public_label != one.label)
        known_as = _("as {alias}").format(alias=one.public_label) if differs else ""
        return cls(one.label, known_as, one.hero, one.hidden, one.away or is_down(state, one.id))

    @classmethod
    def of_group(cls, state: State, members: Sequence[Combatant]) -> "Name":
        lead = foremost(members)
        known_as = _("as {alias}").format(alias=lead.alias) if lead.alias else ""
        out = all(one.away or is_down(state, one.id) for one in members)
        return cls(f"{lead.name} ×{len(members)}", known_as, lead.hero, lead.hidden, out)

    @classmethod
    def of_member(cls, state: State, one: Combatant) -> "Name":
        """Returns the name of one who shares a turn. The group's row has said what the players call them."""
        name, lead = cls.of(state, one), foremost(sharers(state, one.id))
        if not name.known_as or one.public_name != lead.public_name:
            return name
        return replace(name, known_as=_("as #{n}").format(n=one.public_number) if one.public_number else "")

    @property
    def tone(self) -> str:
        return "secret" if self.hidden else "muted" if self.out else "text"

    def font(self) -> QFont:
        return text_font(bold=self.hero)

    def width(self) -> int:
        return px(17) * self.hidden + text_width(self.text, self.font())

    def draw(self, painter: QPainter, rect: QRect, marked: bool = True) -> None:
        """Draws the name, shortened but for the number that tells look-alikes apart.

        If it is `marked`, a crossed eye stands before a hidden one.
        """
        rect, font = QRect(rect), self.font()
        if self.hidden and marked:
            draw_icon(painter, "secret", QRect(rect.x(), rect.y(), px(13), rect.height()), colour("secret"))
            rect.setLeft(rect.x() + px(17))
        draw_text(painter, rect, elided_name(self.text, font, rect.width()), self.tone, font)


@dataclass(frozen=True)
class StateWord:
    """One thing that holds for someone, such as "drunk, 40 min"."""

    text: str
    tone: str = "accent"
    secret: bool = False
    """The players do not know of it, and the words do not say so."""
    quiet: bool = False
    """It is the first to give way where room is short."""
    brief: str = field(default="", compare=False)
    """Stands for the text where that would be cut: "drunk"."""


def condition_word(state: State, condition: Condition) -> StateWord:
    text = say(joined([condition.label, time_left(state, condition)], ", "))
    if is_unseen(state, condition):
        return StateWord(text, "secret", secret=True, brief=say(condition.label))
    return StateWord(text, "muted" if condition.down else "accent", brief=say(condition.label))


def _badge_word(badge: Badge) -> StateWord:
    tone = "secret" if badge.secret else "muted" if badge.quiet else "accent"
    return StateWord(say(badge.text), tone, badge.secret, badge.quiet)


def state_words(state: State, combatant: Combatant) -> tuple[StateWord, ...]:
    conditions = conditions_of(state, combatant.id)
    return (
        *([StateWord(_("away"), "muted")] if combatant.away else []),
        *(condition_word(state, one) for one in conditions),
        *map(_badge_word, state.game.badges(state, combatant)),
        *([StateWord(_("hidden"), "secret")] if combatant.hidden else []),
    )


def how_they_stand(state: State, one: Combatant) -> str:
    """Returns someone's first resistance, alias and conditions, in one line."""
    named = zip(bar_names(state.game)[:1], bars(state, one), strict=False)
    states = (word.text for word in state_words(state, one.but(away=False)))
    return say(
        joined([*(f"{name} {bar.text}" for name, bar in named), Name.of(state, one).known_as, *states])
    )


def group_words(state: State, members: Sequence[Combatant]) -> tuple[StateWord, ...]:
    dead = sum(is_dead(state, one.id) for one in members)
    down = sum(is_down(state, one.id) for one in members) - dead
    hidden, away = sum(one.hidden for one in members), sum(one.away for one in members)
    counted = (
        (down, ngettext("{n} down", "{n} down", down), "muted"),
        (dead, ngettext("{n} dead", "{n} dead", dead), "muted"),
        (hidden, ngettext("{n} hidden", "{n} hidden", hidden), "secret"),
        (away, ngettext("{n} away", "{n} away", away), "muted"),
    )
    held = Counter(
        label
        for one in members
        for label in dict.fromkeys(
            (say(each.label), is_unseen(state, each))
            for each in conditions_of(state, one.id)
            if not each.down
        )
    )
    return (
        *(StateWord(wording.format(n=count), tone) for count, wording, tone in counted if count),
        *(
            StateWord(f"{text} ×{count}", "secret" if secret else "accent", secret)
            for (text, secret), count in held.items()
        ),
    )
