"""The campaign file, its history, its recovery copy and its backups."""

from tableside.storage.backup_file import Backup
from tableside.storage.campaign_file import CampaignFile
from tableside.storage.errors import CampaignError

__all__ = ["Backup", "CampaignError", "CampaignFile"]
