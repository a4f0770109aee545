from campaign.models.campaigns import (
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
from campaign.models.readership import Note, Press, Spectating

__all__ = [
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
    "Report",
    "Ship",
    "Spectating",
    "Step",
    "System",
    "Vote",
    "new_secret",
]
