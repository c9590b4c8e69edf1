"""tableside do."""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tableside import systems
from tableside.cli.console import Refusal, complain
from tableside.dice.errors import one_line
from tableside.exchange.export.recap import recap_at_once
from tableside.i18n import _
from tableside.storage import CampaignError, CampaignFile
from tableside.table.core import state
from tableside.table.dispatcher import Table
from tableside.table.line.report import play_line


def _play(path: Path, lines: list[str], reports: list[dict[str, Any]]) -> str:
    """Adds a report for each line until one is refused, and returns why it was."""
    try:
        with CampaignFile.open(path, systems.find) as campaign:
            table, stock = Table(campaign.game, campaign), systems.stock_of(campaign.game)
            for place, line in enumerate(lines, 1):
                # Play goes on in a copy when the file fails, but here nobody would see the warning.
                if campaign.trouble:
                    break
                try:
                    reports.append(play_line(table, line, stock, recap_at_once))
                except state.Refusal as refusal:
                    return _("Line {n}: {reason}").format(n=place, reason=refusal)
            if campaign.notice:
                complain(campaign.notice)
            return campaign.trouble
    except CampaignError as error:
        raise Refusal(str(error)) from None


def run(parser: ArgumentParser, arguments: list[str]) -> Iterator[str]:
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN", help=_("a campaign that is not open"))
    parser.add_argument("lines", nargs="+", metavar="LINE", help=_("what happens, such as “orla dex hard”"))
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
    options, reports = parser.parse_intermixed_args(arguments), list[dict[str, Any]]()
    refusal = _play(options.campaign, options.lines, reports)
    if options.json:
        yield json.dumps(reports) + "\n"
    else:
        yield from (f"{one_line(report['did'])}\n" for report in reports)
    if refusal:
        raise Refusal(refusal)
