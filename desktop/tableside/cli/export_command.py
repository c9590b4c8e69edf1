"""tableside export."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from tableside import systems
from tableside.cli.console import Refusal, complain
from tableside.exchange.export import SUFFIXES, export
from tableside.i18n import _
from tableside.storage import CampaignError
from tableside.storage.campaign_reader import CampaignReader
from tableside.table.core.state import State


def run(parser: ArgumentParser, arguments: list[str]) -> Iterator[str]:
    parser.add_argument(
        "campaign", type=Path, metavar="CAMPAIGN", help=_("the campaign file, which is only read")
    )
    parser.add_argument("--format", required=True, choices=sorted(SUFFIXES), help=_("what to print it as"))
    parser.add_argument("--players", action="store_true", help=_("only what the players were shown"))
    options = parser.parse_args(arguments)
    try:
        with closing(CampaignReader(options.campaign, systems.find)) as campaign:
            state = State(campaign.game, campaign.records)
            yield from export(
                state, campaign, options.format, players=options.players, name=campaign.path.stem
            )
    except CampaignError as error:
        raise Refusal(str(error)) from None
    if campaign.has_bad_rows:
        complain(_("Some of the log or its pictures are damaged, and were left out."))
