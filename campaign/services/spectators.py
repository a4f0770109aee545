"""The link for spectators, which opens when every player agrees. Any of them can close it."""

import secrets

from django.db import transaction
from django.urls import reverse
from msgspec import Struct

from backbone.links import absolute_url
from campaign.models import Campaign, CampaignBattle, Spectating
from campaign.services.access import factions_of
from campaign.services.log import note
from campaign.services.notices import tell
from campaign.services.readers import reader_for
from players.models import User
from players.notices import Notice, settle
from rulebook.strategy.wording import listed
from rulebook.terms import Tag

_MATTER = "spectators"
WHAT_THEY_SEE = (
    "Spectators need no account. They see the gazette and the standings, with the players'"
    " usernames, and the review once the war is over."
)


class SpectatorLink(Struct):
    url: str | None  # while it is open
    agreed: list[Tag]
    awaited: list[Tag]
    you_agree: bool
    is_asked: bool  # someone wants it

    def in_words(self) -> str:
        if self.url:
            return f"The spectators' link is open: {self.url}"
        if self.you_agree:
            return f"You agree to spectators. Yet to agree: {listed(self.awaited)}."
        return "There is no link for spectators."


def link_of(campaign: Campaign, user: User) -> SpectatorLink:
    link = Spectating.objects.filter(campaign=campaign).first()
    agreed = set(link.agreed.all()) if link else set()
    is_open = link is not None and bool(link.token)
    has_agreed = {tag: people <= agreed for tag, people in _players(campaign).items()}
    return SpectatorLink(
        url=absolute_url(reverse("campaign:watch", args=[link.token]))
        if link and is_open
        else None,
        agreed=[tag for tag, has in has_agreed.items() if has],
        awaited=[tag for tag, has in has_agreed.items() if not (has or is_open)],
        you_agree=user in agreed,
        is_asked=link is not None,
    )


@transaction.atomic
def answer(user: User, slug: str, agree: bool) -> SpectatorLink:
    """Any player, or the moderator, may ask. A no closes the link, and clears every yes."""
    reader = reader_for(user, slug, lock=True)
    campaign = reader.campaign
    tags = (tag for tag, people in _players(campaign).items() if user in people)
    who = next(tags, reader.tag) or "The moderator"
    if agree:
        _agree(campaign, user, who)
    elif link := Spectating.objects.filter(campaign=campaign).first():
        link.delete()
        settle(campaign.slug, _MATTER)
        if link.token:
            note(campaign, user, "closed the spectators' link")
        did = "has closed the spectators' link" if link.token else "does not want spectators"
        _tell(campaign, user, f"{who} {did}.")
    return link_of(campaign, user)


def recount(campaign: Campaign, by: User | None = None) -> None:
    """After each yes, and whenever a seat changes. The caller holds the campaign's lock."""
    link = Spectating.objects.filter(campaign=campaign, token="").first()
    if link and _everyone_in(campaign) <= set(link.agreed.all()):
        link.token = secrets.token_urlsafe(18)
        link.save()
        settle(campaign.slug, _MATTER)
        _tell(campaign, by, "Every player agrees, so the spectators' link is open.", WHAT_THEY_SEE)


def is_open(campaign: Campaign) -> bool:
    return Spectating.objects.filter(campaign=campaign).exclude(token="").exists()


def warning_for_newcomers(campaign: Campaign) -> list[str]:
    words = "This campaign is open to spectators, who can see your username."
    return [f"{words} SPECTATORS NO closes it."] if is_open(campaign) else []


def shows_battle(battle_id: int) -> bool:
    """The review's replays are open to its spectators."""
    link = CampaignBattle.objects.filter(battle=battle_id).select_related("campaign").first()
    return link is not None and link.campaign.is_closed and is_open(link.campaign)


def _agree(campaign: Campaign, user: User, who: str) -> None:
    link, is_new = Spectating.objects.get_or_create(campaign=campaign)
    link.agreed.add(user)
    settle(campaign.slug, _MATTER, reader=user)
    recount(campaign, user)
    if is_new and not is_open(campaign):
        how = "The link opens when every player agrees. To answer, send SPECTATORS YES or NO."
        _tell(campaign, user, f"{who} would let spectators in.", WHAT_THEY_SEE, how)


def _players(campaign: Campaign) -> dict[Tag, set[User]]:
    """With any who are on leave. Those who are out count, or the list would show which they are."""
    return {
        faction.tag: {faction.seat.user, faction.absentee or faction.seat.user}
        for faction in factions_of(campaign)
        if faction.seat.user and not faction.seat.is_computer
    }


def _everyone_in(campaign: Campaign) -> set[User]:
    return set().union(*_players(campaign).values())


def _tell(campaign: Campaign, but: User | None, headline: str, *lines: str) -> None:
    path = reverse("campaign:spectators", args=[campaign.slug])
    notice = Notice(
        topic="vote", headline=headline, lines=lines, path=path, about=_MATTER, public=True
    )
    people = [campaign.moderator, *_everyone_in(campaign)]
    tell(campaign, notice, [person for person in people if person != but])
