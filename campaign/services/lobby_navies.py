"""A lobby's navies: offering, bringing, looking at and approving them (C38)."""

import hashlib
from typing import Literal

from django.db import transaction
from msgspec import Struct

from backbone.errors import Conflict, NotFound
from campaign.models import Campaign, CampaignNavy
from campaign.services import navies
from campaign.services.access import campaign_for, factions_of, moderated_by
from campaign.services.designs import clean_reason
from campaign.services.lobby import choosing_for, in_lobby, lobby_changed
from campaign.services.notices import tell
from players import notices
from players.models import User
from players.notices import Notice
from rulebook.ships.navy import Navy
from rulebook.ships.writing import navy_as_json
from rulebook.terms import Tag


class Listing(Struct):
    """One navy, as one person may know it."""

    id: str
    name: str
    race: str
    brought_by: Tag | None  # with none, it is offered to everyone
    taken_by: list[Tag]
    status: Literal["ready", "waiting", "unsuitable"]
    navy: Navy | None  # unless it is a secret from the reader, as then are the next two
    objections: list[str]
    version: str  # changes whenever the navy does
    roll: dict[str, Navy]  # the stock navies, which lend it what it lacks


def listings(user: User, slug: str) -> list[Listing]:
    return listings_in(campaign_for(user, slug), user)


def listings_in(campaign: Campaign, user: User) -> list[Listing]:
    """Those that are offered, and until the start those that were brought."""
    factions = {faction.pk: faction for faction in factions_of(campaign)}
    approving = navies.needs_approval(campaign)
    found, rows = [], list(campaign.navies.all())
    roll = navies.roll_of(campaign) if rows else {}
    for row in rows:
        owner = factions[row.brought_by_id] if row.brought_by_id else None
        is_judge = approving and row.shown and user.pk == campaign.moderator_id
        is_known = owner is None or owner.seat.user_id == user.pk or is_judge
        objections = navies.objections_to(row, campaign.options)
        waiting = owner is not None and approving and not row.approved
        found.append(
            Listing(
                id=row.key,
                name=row.navy.name,
                race=row.navy.race,
                brought_by=owner.tag if owner else None,
                taken_by=[faction.tag for faction in factions.values() if faction.navy == row.key],
                status="unsuitable" if objections else "waiting" if waiting else "ready",
                navy=row.navy if is_known else None,
                objections=objections if is_known else [],
                version=_version(row.navy) if is_known else "",
                roll=roll,
            )
        )
    return found


def listing(user: User, slug: str, key: str) -> Listing:
    for found in listings(user, slug):
        if found.id == key:
            return found
    raise NotFound(_GONE)


@transaction.atomic
def offer(moderator: User, slug: str, navy: Navy) -> str:
    """Gives its id. The campaign keeps its own copy."""
    campaign = in_lobby(moderated_by(moderator, slug))
    row = navies.add_offer(campaign, navy)
    lobby_changed(campaign)
    return row.key


@transaction.atomic
def bring(user: User, slug: str, tag: Tag, navy: Navy) -> str:
    """Gives its id. A player brings their own, and the moderator one for a seat with no player."""
    faction = choosing_for(user, slug, tag)
    navies.give_navy(faction, navy)
    faction.save()
    lobby_changed(faction.campaign)
    return faction.navy


@transaction.atomic
def approve(moderator: User, slug: str, key: str, version: str = "") -> None:
    """With a `version`, it is that one and no other."""
    campaign = in_lobby(moderated_by(moderator, slug))
    row = _row(campaign, key, version)
    if row.brought_by is None or not navies.needs_approval(campaign):
        raise Conflict(f"{row.navy.name} needs no approval.")
    if row.approved:
        return
    row.approved = True
    row.save(update_fields=["approved"])
    notices.settle(campaign.slug, navies.matter(row), reader=moderator)
    news = Notice(topic="lobby", headline=f"The moderator has approved your navy, {row.navy.name}.")
    tell(campaign, news, [row.brought_by.seat.user])
    lobby_changed(campaign)


@transaction.atomic
def remove(moderator: User, slug: str, key: str, reason: str = "", version: str = "") -> None:
    """Withdraw an offer, or send back a navy that was brought. Its seats take a stock navy."""
    campaign = in_lobby(moderated_by(moderator, slug))
    row, reason = _row(campaign, key, version), clean_reason(reason)
    what = "sent back your navy," if row.brought_by_id else "withdrawn the navy"
    remarks = [f"The moderator says: {reason}"] if reason else []
    if row.shown and navies.moderator_plays(campaign):
        remarks.append("The moderator has seen its designs, and now has a seat.")
    notices.settle(campaign.slug, navies.matter(row))
    for faction in factions_of(campaign):
        if faction.navy == key:
            usual = navies.back_to_stock(faction)
            news = Notice(
                topic="lobby",
                headline=f"The moderator has {what} {row.navy.name}.",
                lines=(
                    *remarks,
                    f"You have the {usual.name} until you choose another, in the lobby or by"
                    ' replying JOIN NAVY "its name".',
                ),
                weight="report",
            )
            tell(campaign, news, {faction.seat.user} - {moderator})
    campaign.navies.filter(key=key).delete()
    lobby_changed(campaign)


_GONE = "This campaign has no such navy, or has it no longer."


def _row(campaign: Campaign, key: str, version: str) -> CampaignNavy:
    if (row := campaign.navies.filter(key=key).first()) is None:
        raise NotFound(_GONE)
    if version and version != _version(row.navy):
        raise Conflict(f"{row.navy.name} has changed since you saw it. Look at it again first.")
    return row


def _version(navy: Navy) -> str:
    return hashlib.sha256(navy_as_json(navy).encode()).hexdigest()[:16]
