"""The campaign file, its history and its recovery copy."""

from tableside.storage.campaign_file import CampaignFile
from tableside.storage.errors import CampaignError

__all__ = ["CampaignError", "CampaignFile"]
