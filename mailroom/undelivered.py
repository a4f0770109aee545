"""For the post book: whose letters have not arrived, and why. Never what they say."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from campaign.models import Campaign
from campaign.services.outbox_records import CampaignEnded, TurnOpened
from mailroom.models import Letter
from players.models import User

_SHOWN_FOR = timedelta(days=30)
_FATES: dict[str, str] = {
    Letter.State.QUEUED: "to be tried again",
    Letter.State.STOPPED: "held",
    Letter.State.FAILED: "given up",
}
# Any other letter would tell a moderator who plays that a rival is fighting, or in talks.
_TO_EVERYONE = (TurnOpened.kind, CampaignEnded.kind)


class Pile(NamedTuple):
    reader: str
    letters: int
    fate: str
    reason: str
    host_at_fault: bool


def undelivered_for(moderator: User, campaign: Campaign) -> list[Pile]:
    untried = Q(state=Letter.State.QUEUED, refusal="", attempts=0)
    letters = campaign.letters.filter(state__in=_FATES, written_at__gt=timezone.now() - _SHOWN_FOR)
    if campaign.factions.filter(seat__user=moderator).exists():
        letters = letters.filter(entry__kind__in=_TO_EVERYONE)
    facts = ("entry__recipient__username", "state", "refusal", "host_at_fault")
    piles: dict[tuple[str, str], Pile] = {}
    for reader, state, reason, ours in letters.exclude(untried).order_by("pk").values_list(*facts):
        earlier = piles.get((reader, state), Pile(reader, 0, _FATES[state], "", False))
        piles[reader, state] = earlier._replace(
            letters=earlier.letters + 1, reason=reason or earlier.reason, host_at_fault=ours
        )
    return sorted(piles.values())
