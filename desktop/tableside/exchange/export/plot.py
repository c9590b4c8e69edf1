"""A chart of resistances as part of a page: a table with a small SVG for each person and resistance."""

from collections.abc import Iterator
from html import escape

from tableside.exchange.export.parts import Plot
from tableside.i18n import _
from tableside.table.charts.resistance_chart import Chart, Row, Span

_ROOM = 520
"""The width of all the columns together, in pixels."""
_HEIGHT, _TOP = 40, 14
_LETTER = 6
_MOST_ROWS = 16


def plot_html(plot: Plot) -> str:
    chart, rows = plot.chart, plot.chart.party_first()
    if len(rows) > _MOST_ROWS:
        rows = [row for row in rows if row.hero or row.moved]
    columns = [name for name in chart.columns if any(name in row.lines for row in rows)]
    width = _ROOM // len(columns) - 60
    heads = "".join(
        f'<th scope="col">{escape(name)}{_rounds(chart, width)}</th><td></td>' for name in columns
    )
    body = "".join(_row(chart, row, columns, width) for row in rows)
    corner = f"<small>{escape(_('Round'))}</small>" if chart.rounds else ""
    key = _("Time runs to the right, a step for each change. The last value stands at the end.")
    return (
        f"<figure><figcaption>{escape(plot.title)}</figcaption>\n"
        f"<table><thead><tr><td>{corner}</td>{heads}</tr></thead>\n<tbody>\n{body}</tbody></table>\n"
        f"<p>{escape(key)}</p></figure>\n"
    )


def _rounds(chart: Chart, width: int) -> str:
    marks = "".join(
        f'<text x="{place * width + 2:.1f}" y="11">{escape(label)}</text>'
        for place, label in chart.round_labels(lambda label: (len(label) + 1) * _LETTER / width)
    )
    return f'<svg viewBox="0 0 {width} 14" width="{width}">{marks}</svg>' if marks else ""


def _row(chart: Chart, row: Row, columns: list[str], width: int) -> str:
    hidden = f' <small class="secret">{escape(_("hidden"))}</small>' if row.hidden else ""
    cells = "".join(
        f'<td class="line bar{index % 3}">{"".join(_line(chart, row, name, width))}</td>'
        f'<td class="last">{escape(row.last_label(name))}</td>'
        for index, name in enumerate(columns)
    )
    return f'<tr><th scope="row"><bdi>{escape(row.name)}</bdi>{hidden}</th>{cells}</tr>\n'


def _line(chart: Chart, row: Row, column: str, width: int) -> Iterator[str]:
    if column not in row.lines:
        return
    runs = list(chart.runs(row, column))
    values = " → ".join([span.label for run in runs for span in run if span.label][-20:])
    size = f'viewBox="0 0 {width} {_HEIGHT + 1}" width="{width}"'
    yield f'<svg {size} role="img" aria-label="{escape(values)}">'
    yield f'<rect y="{_TOP}" width="{width}" height="{_HEIGHT - _TOP}"/>'
    for run in runs:
        steps = "".join(f"V{_y(span):.1f}H{span.end * width:.1f}" for span in run)
        start = f"M{run[0].start * width:.1f} "
        yield f'<path class="area" d="{start}{_HEIGHT}{steps}V{_HEIGHT}z"/>'
        yield f'<path class="edge" d="{start}{_y(run[0]):.1f}{steps}"/>'
        for span in run:
            if len(span.brief) * _LETTER + 2 <= (span.end - span.start) * width and span.brief:
                place = f'x="{span.start * width + 2:.1f}" y="{_y(span) - 3:.1f}"'
                yield f"<text {place}>{escape(span.brief)}</text>"
    if ticks := "".join(f"M{place * width:.1f} {_TOP}V{_HEIGHT}" for place in chart.round_places()):
        yield f'<path class="round" d="{ticks}"/>'
    yield "</svg>"


def _y(span: Span) -> float:
    return _HEIGHT - span.height * (_HEIGHT - _TOP)
