"""tableside forecast."""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from tableside import systems
from tableside.cli.console import Refusal
from tableside.dice.errors import one_line
from tableside.forecast.answer import Answer, chance_in_words
from tableside.forecast.forecasting import forecast
from tableside.forecast.question import about_the_table
from tableside.i18n import _
from tableside.storage import CampaignError
from tableside.storage.campaign_reader import CampaignReader
from tableside.table.core import state as table


def _as_json(answer: Answer) -> dict[str, Any]:
    return {
        "party_wins": answer.party_wins._asdict(),
        "fights": answer.fights,
        "heroes": [{"name": one.name, "falls": one.falls._asdict()} for one in answer.heroes],
        "rounds": dict(zip(("low", "median", "high"), answer.rounds, strict=True)),
        "undecided": answer.undecided,
        "tactics": [one._asdict() for one in answer.tactics],
        "assumptions": [*answer.warnings(), *answer.assumptions],
    }


def _as_lines(answer: Answer) -> Iterator[str]:
    yield _("The party wins: {chance}").format(chance=answer.party_wins.text)
    yield from (f"  {one.title}: {chance_in_words(one.party_wins)}" for one in answer.tactics)
    yield answer.length
    yield _("Chance to fall")
    yield from (f"  {one_line(one.name)}: {one.text}" for one in answer.heroes)
    yield from map(one_line, answer.warnings())
    yield _("What is assumed")
    yield from (f"  {one_line(one)}" for one in (*answer.assumptions, answer.attacks_in_words))


def run(parser: ArgumentParser, arguments: list[str]) -> Iterator[str]:
    parser.add_argument(
        "campaign", type=Path, metavar="CAMPAIGN", help=_("the campaign file, which is only read")
    )
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
    options = parser.parse_args(arguments)
    try:
        with closing(CampaignReader(options.campaign, systems.find)) as campaign:
            question = about_the_table(table.State(campaign.game, campaign.records), campaign)
        if isinstance(question, str):
            raise Refusal(question)
        answer = forecast(question)
    except (CampaignError, table.Refusal) as error:
        raise Refusal(str(error)) from None
    yield from (
        f"{line}\n" for line in ([json.dumps(_as_json(answer))] if options.json else _as_lines(answer))
    )
