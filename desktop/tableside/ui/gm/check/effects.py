"""The drop-down in which the GM says what a reaction does."""

from PySide6.QtCore import Signal

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import State
from tableside.table.core.timeline import in_order
from tableside.table.people.chains import Chain, Effect, Link
from tableside.ui.widgets.painting import plain_tooltip
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.select import Select


def name_of(state: State, id: str) -> str:
    combatant = state.find(Combatant, id)
    return combatant.label if combatant else "?"


def effect_words(state: State, link: Link, victims: tuple[str, ...]) -> str:
    parent = state.find(Link, link.parent)
    if link.effect == "redirect":
        to = link.to or link.who
        words = (
            _("Takes the blow") if to == link.who else _("Turns it on {name}").format(name=name_of(state, to))
        )
        if link.steps:
            also = _("{effect}, weakened") if link.steps < 0 else _("{effect}, strengthened")
            words = also.format(effect=words)
    elif link.effect == "cancel" and parent:
        words = _("Stops {name}").format(name=name_of(state, parent.who))
    elif link.effect == "cancel":
        words = (
            _("Avoids the attack")
            if link.who in victims
            else _("Stops the attack")
            if victims
            else _("Stops it")
        )
    else:
        words = {
            "none": _("No effect"),
            "weaken": _("Weakens the hit"),
            "strengthen": _("Strengthens the hit"),
        }[link.effect]
    return _("{effect}, for all").format(effect=words) if link.everyone else words


def _redirects(link: Link, to: str) -> list[tuple[Effect, str, int]]:
    """Returns the ways to turn an attack on someone. To keep the list short, only one name has all three."""
    return [("redirect", to, steps) for steps in ((0, -1, 1) if to == (link.to or link.who) else (0,))]


class EffectSelect(Select):
    chosen = Signal(object)
    """The link as the GM wants it."""

    def __init__(self) -> None:
        super().__init__(_("What the reaction does"))
        self._links: list[Link] = []
        self.setObjectName("effect")
        self.setToolTip(plain_tooltip(_("What the reaction does if it succeeds")))
        self.picked.connect(lambda at: self.chosen.emit(self._links[int(at)]))

    def show_link(self, state: State, link: Link, rolled: bool) -> None:
        chain = state.find(Chain, link.owner)
        victims, link = (
            chain.victims if chain else (),
            link.but(to=link.to or link.who * (link.effect == "redirect")),
        )
        kinds: list[tuple[Effect, str, int]] = [("cancel", "", 0), ("none", "", 0)]
        if victims:
            others = [
                one.id for one in in_order(state) if one.id == link.to or not (one.away or one.id == link.who)
            ]
            kinds[1:1] = [*_redirects(link, link.who), ("weaken", "", 0), ("strengthen", "", 0)]
            kinds += [one for to in others if to != link.who for one in _redirects(link, to)]
        self._links = [link.but(effect=effect, to=to, steps=steps) for effect, to, steps in kinds]
        words = [effect_words(state, one, victims) for one in self._links]
        if victims[1:]:
            self._links.append(link.but(everyone=not link.everyone))
            words.append(_("For this victim only") if link.everyone else _("For all the victims"))
            for victim in (one for one in victims if not (rolled or link.parent or one == link.victim)):
                self._links.append(link.but(victim=victim, everyone=False))
                words.append(_("For {name} instead").format(name=name_of(state, victim)))
        self.set_options([Option(str(at), text) for at, text in enumerate(words)])
        self.set_value(next((str(at) for at, one in enumerate(self._links) if one == link), ""))
