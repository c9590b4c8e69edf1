"""The GM's notes on the whole campaign, and on scenes that are over."""

from typing import Annotated, ClassVar

from msgspec import Meta, structs

from tableside.i18n import _
from tableside.table.core.limits import MOST_CHARACTERS
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.records import Record
from tableside.table.core.state import Draft, Refusal, action
from tableside.table.secrecy.publishing import logged

CAMPAIGN_NOTES = Phrase("campaign_notes", "Campaign notes")
EDITED = Phrase("campaign_notes_edited", "Campaign notes edited")
EARLIER_EDITED = Phrase("earlier_notes_edited", "Notes of an earlier scene edited")


class CampaignNotes(Record, frozen=True, kw_only=True):
    """What the GM keeps from scene to scene. The players never get it."""

    KIND: ClassVar[str] = "campaign_notes"

    text: Annotated[str, Meta(max_length=MOST_CHARACTERS)] = ""


@action
def set_campaign_notes(draft: Draft, text: str) -> Message:
    if len(text) > MOST_CHARACTERS:
        wording = _("The campaign notes hold at most {limit} characters. Shorten them in the Journal.")
        raise Refusal(wording.format(limit=MOST_CHARACTERS))
    draft.put(CampaignNotes(text=text))
    return EDITED()


def add_campaign_note(draft: Draft, line: str) -> Message:
    return set_campaign_notes(draft, f"{draft.one(CampaignNotes).text.rstrip()}\n{line}".lstrip("\n"))


@action
def set_earlier_notes(draft: Draft, id: str, notes: str) -> Message:
    """Rewrites the notes of a scene that is over, which are the remark of this entry."""
    entry = logged(draft, id)
    draft.put(entry.but(result=structs.replace(entry.result, remark=notes)))
    return EARLIER_EDITED()
