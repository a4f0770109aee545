"""Telling the people of a campaign what concerns them. See `players.notices`."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from campaign.models import Campaign
from campaign.services.access import factions_of
from players import notices
from players.models import User
from players.notices import Notice
from players.outbox import Record


def tell(
    campaign: Campaign,
    notice: Notice | Callable[[User], Notice],
    people: Iterable[User | None],
    *,
    letter: Record | None = None,
) -> None:
    """Within the caller's transaction. A function gives each reader words of their own.

    With no `path`, the notice leads to the campaign. Give "/" to one who can no longer open it.
    """
    readers = dict.fromkeys(person for person in people if person)
    notices.post(
        notices.entry(
            reader,
            of_campaign(campaign, notice if isinstance(notice, Notice) else notice(reader)),
            letter=letter,
        )
        for reader in readers
    )


def of_campaign(campaign: Campaign, notice: Notice) -> Notice:
    # One who has left has no page or card of the campaign, so every page flags it.
    game = "" if notice.path == "/" else campaign.slug
    path = notice.path or campaign.get_absolute_url()
    return replace(notice, game=game, game_name=campaign.name, path=path)


def everyone(campaign: Campaign, but: User | None = None) -> list[User]:
    """The moderator, and whoever plays a faction that is still in the game."""
    players = [faction.seat.user for faction in factions_of(campaign) if faction.is_human]
    people = dict.fromkeys([*players, campaign.moderator])
    return [person for person in people if person and person != but]


def tell_leaver(
    campaign: Campaign, notice: Notice, leaver: User, *, letter: Record | None = None
) -> None:
    """For one who is losing their place. Their other flags would lead nowhere, so come down."""
    if leaver.pk != campaign.moderator_id:
        notices.settle_all(campaign.slug, leaver)
    tell(
        campaign, replace(notice, path="/", weight="report", public=False), [leaver], letter=letter
    )
