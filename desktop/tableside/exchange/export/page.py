"""The export as one HTML page, with no script and nothing outside it."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from html import escape

from tableside.dice import FATE, Die
from tableside.dice.expression import die_name
from tableside.dice.words import marked_face
from tableside.exchange.export.parts import (
    Chapter,
    Heading,
    Part,
    Passage,
    Plot,
    notes_in_words,
    sum_in_words,
)
from tableside.exchange.export.plot import plot_html
from tableside.i18n import _, language
from tableside.paths import resource
from tableside.table.core.messages import Text, say
from tableside.table.core.player_view import Card, Line

Images = Callable[[str], bytes | None]

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_MARKS = {"good": "✓ ", "bad": "✗ ", "neutral": ""}
_DEEPEST = 4


def page(parts: Iterable[Part], title: str, game: str, warning: str, images: Images) -> Iterator[str]:
    style = resource("record.css").read_text(encoding="utf-8")
    banner = f'<p class="warning">{escape(warning)}</p>' if warning else ""
    yield (
        f'<!DOCTYPE html>\n<html lang="{language()}"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\n{style}</style></head>\n"
        f"<body><header><p>{escape(game)}</p><h1>{escape(title)}</h1>{banner}</header>\n<main>\n"
    )
    time, is_empty, album = "", True, _Album(images)
    # It comes with the first exchange, so that a campaign of release 1 exports as it did then.
    more_style = f"<style>\n{resource('record-exchange.css').read_text(encoding='utf-8')}</style>\n"
    evening_style = f"<style>\n{resource('record-evening.css').read_text(encoding='utf-8')}</style>\n"
    for part in parts:
        text = ""
        if isinstance(part, Chapter):
            heading = f'<h1 class="evening">{_words(part.title)} <small>{escape(part.date)}</small></h1>\n'
            text, evening_style, time = evening_style + heading, "", ""
        elif isinstance(part, Heading):
            text, time = f"<h2>{_words(part.title or _('New scene'))}</h2>\n", ""
        elif isinstance(part, Plot):
            text = plot_html(part)
        elif isinstance(part, Passage):
            text = "" if part.time == time else f"<h3>{escape(part.time)}</h3>\n"
            if part.following:
                text, more_style = more_style + text, ""
            text, time, is_empty = text + _passage(part, album), part.time, False
        yield text
    if is_empty:
        nothing = _("Nothing has happened yet.")
        yield f'<p class="minor">{escape(nothing)}</p>\n'
    yield "</main></body></html>\n"


class _Album:
    """The page's images. Each portrait goes into the page once, however often it is shown."""

    def __init__(self, images: Images) -> None:
        self._images = images
        self._ids: dict[str, str] = {}

    def portrait(self, name: str) -> str:
        drawing = f'<use href="#{self._ids[name]}"/>' if name in self._ids else ""
        if not drawing and (address := self._address(name)):
            id = self._ids[name] = f"portrait{len(self._ids)}"
            crop = 'width="1" height="1" preserveAspectRatio="xMidYMin slice"'
            drawing = f'<image id="{id}" {crop} href="{address}"/>'
        return (
            f'<svg class="portrait" viewBox="0 0 1 1" aria-hidden="true">{drawing}</svg>' if drawing else ""
        )

    def picture(self, name: str) -> str:
        address = self._address(name)
        return f'<img alt="{escape(_("Picture"))}" src="{address}">' if address else ""

    def _address(self, name: str) -> str:
        data = self._images(name) if name else None
        if not data:
            return ""
        kind = "png" if data.startswith(b"\x89PNG") else "jpeg"
        return f"data:image/{kind};base64,{b64encode(data).decode()}"


def _words(text: Text) -> str:
    return f"<bdi>{escape(say(text))}</bdi>"


def _verdict(told: Card | Line, own: Card | Line) -> str:
    """Returns a verdict in the party's colour. One that the story leaves as it is gets a tick or a cross."""
    mark = _MARKS[told.tone] if (told.verdict, told.tone) == (own.verdict, own.tone) else ""
    return f'<b class="verdict {told.tone}">{mark}{_words(told.verdict)}</b>' if told.verdict else ""


def _face(die: Die) -> str:
    return "\u00a0" if die.sides == FATE and not die.face else marked_face(die)


def _roll(line: Line, own: Line, several: bool) -> str:
    dice = (
        f'<{tag} class="die" title="{die_name(die.sides)}">{_face(die)}</{tag}>'
        for die in line.dice
        for tag in ["span" if die.kept else "s"]
    )
    target = f"<small>{_words(line.target)}</small>" if line.target else ""
    parts = [*dice, sum_in_words(line), target]
    if several:
        parts = [f'<span class="who">{_words(line.who)}</span>', *parts, _verdict(line, own)]
    return f'<p class="roll">{" ".join(filter(None, parts))}</p>' if any(parts) else ""


def _entry(passage: Passage, album: _Album, time: str = "") -> str:
    card, own = passage.card, passage.told.card
    notes = " · ".join(map(_words, filter(None, [*notes_in_words(passage), time])))
    # Where nothing is judged, as with damage or a fall, the title is the news.
    tone = f' class="{card.tone}"' if card.part and not card.verdict and card.tone != "neutral" else ""
    body = [
        f"<h4{tone}>{_words(card.title)}</h4>",
        album.picture(card.picture),
        f'<p class="told">{_words(card.subtitle)}</p>' if card.subtitle else "",
        *(_roll(*both, len(card.lines) > 1) for both in zip(card.lines, own.lines, strict=True)),
        f'<p class="notes">{notes}</p>' if notes else "",
        f'<p class="secret">{_words(passage.mark)}</p>' if passage.mark else "",
    ]
    return f"<div>{''.join(body)}</div>{_verdict(card, own)}"


def _exchange(first: Passage, album: _Album) -> str:
    portrait, time, entries = album.portrait(first.card.portrait), first.time, []
    for one in (first, *first.following):
        kind = f"entry depth{min(one.depth, _DEEPEST)}{' kept' if one.mark else ''}"
        entry = _entry(one, album, "" if one.time == time else one.time)
        entries.append(f'<div class="{kind}">{entry}</div>')
        time = one.time
    return f'<article class="exchange">{portrait}<div>{"".join(entries)}</div></article>\n'


def _passage(passage: Passage, album: _Album) -> str:
    if passage.following:
        return _exchange(passage, album)
    if passage.minor:
        words = [*map(_words, [passage.card.title, *notes_in_words(passage)])]
        words += [f'<span class="secret">⊘ {_words(passage.mark)}</span>'] if passage.mark else []
        return f'<p class="minor">{" · ".join(words)}</p>\n'
    kept = ' class="kept"' if passage.mark else ""
    return f"<article{kept}>{album.portrait(passage.card.portrait)}{_entry(passage, album)}</article>\n"
