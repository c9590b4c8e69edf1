"""The few cards before the latest, small."""

from tableside.table.core.messages import joined, number
from tableside.table.core.player_view import Card, Line
from tableside.table.core.view_text import plain
from tableside.ui.player.canvas import Box
from tableside.ui.player.layout.sheet import GAP, TONE_INK, TONE_SIGN, Sheet, remembered
from tableside.ui.player.lettering import LEADING, fit, wrap

_NARROWEST = 270


def earlier_height(sheet: Sheet) -> float:
    return (sheet.sized(24) + sheet.sized(20)) * LEADING + 26


def draw_earlier_column(sheet: Sheet, box: Box, cards: tuple[Card, ...]) -> None:
    room = int((box.height + GAP) / (earlier_height(sheet) - 6 + GAP))
    for index, card in enumerate(cards[: max(0, room)]):
        pitch = min((box.height + GAP) / room, earlier_height(sheet) + GAP + 20)
        _draw_small_card(sheet, box.row(box.top + index * pitch, pitch - GAP), card)


def draw_earlier_row(sheet: Sheet, box: Box, cards: tuple[Card, ...]) -> None:
    count = max(1, min(len(cards), int(box.width / (_NARROWEST * sheet.size))))
    for place, card in zip(box.columns(count, GAP), cards, strict=False):
        _draw_small_card(sheet, place, card)


def _score(line: Line) -> str:
    if line.total is not None:
        return number(line.total)
    return " ".join(number(die.face) for die in line.dice if die.kept)


def _details(card: Card) -> str:
    if len(card.lines) > 1:
        people = joined((joined((line.who, _score(line) or line.verdict), " ") for line in card.lines), ", ")
        return plain(joined((card.verdict, people)))
    line = card.lines[0] if card.lines else Line()
    # The verdict comes last: if it is cut off, its tick or cross still tells.
    said = joined((card.subtitle, line.target, card.verdict or line.verdict))
    meters = joined(joined((meter.label, meter.value), " ") for meter in card.meters)
    return plain(said or meters or joined(card.notes))


@remembered
def _draw_small_card(sheet: Sheet, box: Box, card: Card) -> None:
    sheet.plate(box)
    inner, size = box.inset(18), sheet.sized(24)
    line = card.lines[0] if len(card.lines) == 1 else Line()
    tone = line.tone if card.tone == "neutral" else card.tone
    details = wrap(_details(card), inner.width, sheet.sized(20), 1)
    top = inner.row(inner.middle - (size * LEADING + details.height) / 2, size * LEADING)
    score = fit(_score(line), inner.width * 0.35, size, True)
    sheet.write(score, top, TONE_INK[tone], "right")
    taken = score.width + 8 if score.lines else 0
    if (card.verdict or card.lines) and (sign := TONE_SIGN.get(tone)):
        sheet.sign(sign, top.right - taken - size * 0.36, top.middle, size * 0.72, TONE_INK[tone])
        taken += size * 0.72 + 8
    title = fit(card.title or line.who, top.width - taken, size, True)
    if not details.lines and not taken:
        # With nothing else to say, a long title takes both lines.
        title, top = wrap(card.title or line.who, inner.width, sheet.sized(22), 2, True), inner
    sheet.write(title, top)
    sheet.write(details, inner.row(top.bottom, details.height), "quiet")
