"""tableside export."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from tableside import systems
from tableside.cli.console import Refusal, complain
from tableside.exchange.export import SUFFIXES, export, find_evening
from tableside.i18n import _
from tableside.storage import CampaignError
from tableside.storage.campaign_reader import CampaignReader
from tableside.table.core import state as table

_LAST = "last"


def _evening(typed: str) -> str:
    if typed == _LAST or (typed.isascii() and typed.isdecimal() and len(typed) < 10):
        return typed
    raise ArgumentTypeError(_("give an evening’s number, or “last”"))


def run(parser: ArgumentParser, arguments: list[str]) -> Iterator[str]:
    parser.add_argument(
        "campaign", type=Path, metavar="CAMPAIGN", help=_("the campaign file, which is only read")
    )
    parser.add_argument("--format", required=True, choices=sorted(SUFFIXES), help=_("what to print it as"))
    parser.add_argument("--players", action="store_true", help=_("only what the players were shown"))
    parser.add_argument(
        "--evening", type=_evening, metavar="N", help=_("only the evening with this number, or “last”")
    )
    options = parser.parse_args(arguments)
    try:
        with closing(CampaignReader(options.campaign, systems.find)) as campaign:
            state, evenings = table.State(campaign.game, campaign.records), None
            if options.evening:
                number = None if options.evening == _LAST else int(options.evening)
                evenings = [find_evening(state, campaign, number, players=options.players)]
            yield from export(
                state,
                campaign,
                options.format,
                players=options.players,
                name=campaign.path.stem,
                evenings=evenings,
            )
    except (CampaignError, table.Refusal) as error:
        raise Refusal(str(error)) from None
    if campaign.has_bad_rows:
        complain(_("Some of the log or its pictures are damaged, and were left out."))
