"""A player with no confirmed address gets no mail, and must not be left to wonder why."""

from django.urls import reverse

from campaign.models import Campaign, Faction
from campaign.services.outbox_records import TurnOpened
from campaign.services.records import tell_players
from players import notices, outbox
from players.models import User
from players.notices import Notice

_MATTER = "address"


def warn(user: User, key: str = "") -> None:
    if user.email and not user.addresses.filter(verified=True).exists():
        notice = Notice(
            topic="address",
            headline=f"Confirm {user.email}, or you will get no reports by mail.",
            lines=("Use the link in the letter that was sent there, or ask for another.",),
            path=reverse("mailroom:settings"),
            about=_MATTER,
            weight="site",
        )
        notices.post([notices.entry(user, notice, key=key)])


def confirmed(user: User) -> None:
    """It is their first confirmed address, so the reports that they have missed follow."""
    notices.settle("", _MATTER, reader=user)
    playing = Faction.objects.filter(seat__user=user, campaign__phase=Campaign.Phase.ORDERS)
    missed = user.outbox.filter(kind=TurnOpened.kind, letter__state="kept", letter__address="")
    unsent = outbox.records(missed, TurnOpened)
    for faction in playing.select_related("campaign", "seat__user"):
        if TurnOpened(faction.pk, faction.campaign.turn) in unsent:
            tell_players([faction], TurnOpened, copy="confirmed")
