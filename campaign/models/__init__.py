from campaign.models.campaigns import (
    MAX_DESCRIPTION,
    MAX_HOUSE_RULES,
    Campaign,
    CampaignBattle,
    CampaignNavy,
    Faction,
    FormerChart,
    LogEntry,
    Message,
    OrderSet,
    Report,
    Step,
    Vote,
    new_secret,
)
from campaign.models.history import Edition, Fleet, HistoryEntry, Ship, System
from campaign.models.proposals import Assent, Proposal
from campaign.models.readership import Note, Press, Spectating
from campaign.models.saved_presets import SavedPreset

__all__ = [
    "MAX_DESCRIPTION",
    "MAX_HOUSE_RULES",
    "Assent",
    "Campaign",
    "CampaignBattle",
    "CampaignNavy",
    "Edition",
    "Faction",
    "Fleet",
    "FormerChart",
    "HistoryEntry",
    "LogEntry",
    "Message",
    "Note",
    "OrderSet",
    "Press",
    "Proposal",
    "Report",
    "SavedPreset",
    "Ship",
    "Spectating",
    "Step",
    "System",
    "Vote",
    "new_secret",
]
