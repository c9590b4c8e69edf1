"""The view in words, for screen readers."""

from collections.abc import Iterable

from tableside.i18n import _
from tableside.table.core.messages import Text, number, signed
from tableside.table.core.player_view import Card, Figure, Line, Meter, PlayerView
from tableside.ui.player.lettering import plain


def describe(view: PlayerView) -> str:
    if view.curtain:
        return plain(view.title)
    parts = [view.title, view.prompt, _card(view.handout) if view.handout else "", *map(_card, view.cards)]
    parts += [_listed((branch.title, branch.subtitle)) for branch in view.tree]
    parts += [view.round, *map(_figure, view.order), *map(_figure, view.party)]
    return _listed(parts, ". ")


def _listed(parts: Iterable[Text], separator: str = ", ") -> str:
    return separator.join(plain(part) for part in parts if part)


def _card(card: Card) -> str:
    lines, meters = map(_line, card.lines), map(_meter, card.meters)
    return _listed((card.title, card.subtitle, *lines, card.verdict, *card.notes, *meters))


def _line(line: Line) -> str:
    faces = " ".join(number(die.face) for die in line.dice if die.kept)
    bonus = "" if line.bonus is None else _listed((signed(line.bonus), line.bonus_label), " ")
    total = "" if line.total is None else f"= {number(line.total)}"
    return _listed((line.who, _listed((faces, bonus, total), " "), line.target, line.verdict))


def _meter(meter: Meter) -> str:
    return _listed((meter.label, meter.value), " ")


def _figure(figure: Figure) -> str:
    down = _("down") if figure.down else ""
    return _listed((figure.name, down, *figure.conditions, *map(_meter, figure.meters)))
