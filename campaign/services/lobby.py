"""Setting a campaign up: its options, its seats, and the start."""

import secrets
from collections.abc import Mapping

from django.db import transaction
from django.db.models import Q
from django.utils.text import slugify
from msgspec.structs import asdict, replace

from backbone.errors import Conflict, Forbidden, NotFound, Refused
from backbone.live import announce
from campaign.banners import free_banner
from campaign.models import Campaign, Faction
from campaign.services import navies
from campaign.services.access import campaign_for, factions_of, moderated_by
from campaign.services.notices import everyone, tell, tell_leaver
from campaign.services.records import record_step
from campaign.services.setups import Setup, clean_name, clean_text
from computer.battle import Level
from players.models import Seat, User
from players.notices import Notice, settle_all
from players.seats import make_seat
from rulebook.orders.lines import tidy
from rulebook.orders.names import matches
from rulebook.ships.roll import usual_navy
from rulebook.strategy.founding import (
    Endowment,
    Founder,
    Founding,
    begin,
    check_tag,
)
from rulebook.strategy.galaxy import MAX_FACTIONS
from rulebook.strategy.keys import founding_dice
from rulebook.strategy.options import CampaignOptions
from rulebook.terms import Tag

COMPUTERS: dict[str, Level] = {"computer": "admiral", "cadet": "cadet"}
MAX_CAMPAIGNS = 20  # that one player has founded, and that have not ended


@transaction.atomic
def create_campaign(
    moderator: User,
    name: str,
    options: CampaignOptions,
    *,
    play: bool = True,
    description: str = "",
    house_rules: str = "",
    schedule: str = "",
    time_zone: str = "UTC",
) -> Campaign:
    name = clean_name(name, "campaign")
    setup = Setup(options, description, house_rules, schedule, time_zone).checked()
    _require_room_for_another(moderator)
    # The random part keeps a slug from telling strangers which names are in use.
    slug = f"{slugify(name)[:40].strip('-_') or 'campaign'}-{secrets.token_hex(4)}"
    campaign = Campaign.objects.create(
        slug=slug, name=name, moderator=moderator, founder=moderator, **asdict(setup)
    )
    if play:
        add_seat(moderator, slug, player=moderator)
    return campaign


def _require_room_for_another(founder: User) -> None:
    User.objects.select_for_update().get(pk=founder.pk)  # so that two at once are both counted
    # Those from before founders were recorded have only their moderators.
    own = Campaign.objects.filter(Q(founder=founder) | Q(moderator=founder))
    if own.exclude(phase=Campaign.Phase.ENDED).count() >= MAX_CAMPAIGNS:
        raise Refused(
            f"You have {MAX_CAMPAIGNS} campaigns of your own that have not ended, which is the"
            " limit. Delete one that has not started, or finish one, and then try again."
        )


@transaction.atomic
def change_campaign(moderator: User, slug: str, name: str, options: CampaignOptions) -> None:
    campaign = in_lobby(moderated_by(moderator, slug))
    before = campaign.options
    campaign.name, campaign.options = clean_name(name, "campaign"), options
    campaign.save()
    navies.options_changed(campaign, before)
    Seat.objects.filter(group=campaign.group).update(title=_seat_title(campaign))
    lobby_changed(campaign)


@transaction.atomic
def change_texts(moderator: User, slug: str, *, description: str, house_rules: str) -> None:
    """Players took their seats under the old house rules, so they are sent the new ones."""
    campaign = in_lobby(moderated_by(moderator, slug))
    before = campaign.house_rules
    campaign.description = clean_text("description", description)
    campaign.house_rules = clean_text("house_rules", house_rules)
    campaign.save()
    if campaign.house_rules != before:
        done = "changed" if campaign.house_rules else "withdrawn"
        lines = filter(None, campaign.house_rules.split("\n"))
        news = _news(f"The moderator has {done} the house rules.", *lines)
        news = replace(news, about="house rules", public=True)
        tell(campaign, news, everyone(campaign, but=moderator))
    lobby_changed(campaign)


@transaction.atomic
def add_seat(
    moderator: User, slug: str, *, player: User | None = None, computer: Level | None = None
) -> Faction:
    """A faction for the player, or for the computer, or else for whoever takes its invitation."""
    campaign = in_lobby(moderated_by(moderator, slug))
    faction = new_faction(campaign, player, computer)
    navies.ask_approval(campaign)
    return faction


def new_faction(
    campaign: Campaign, player: User | None = None, computer: Level | None = None
) -> Faction:
    tags = list(campaign.factions.values_list("tag", flat=True))
    if len(tags) >= MAX_FACTIONS:
        raise Refused(f"A campaign has at most {MAX_FACTIONS} factions.")
    seat = make_seat(
        group=campaign.group,
        title=_seat_title(campaign),
        url=campaign.get_absolute_url(),
        user=player,
        computer=computer or "",
    )
    tag, name = free_banner(tags, list(campaign.factions.values_list("name", flat=True)))
    navy = usual_navy(len(tags)).id
    lobby_changed(campaign)
    return campaign.factions.create(seat=seat, tag=tag, name=name, navy=navy)


@transaction.atomic
def change_faction(user: User, slug: str, tag: Tag, wanted: Founder) -> None:
    faction = choosing_for(user, slug, tag)
    campaign, new_tag = faction.campaign, wanted.tag.strip().upper()
    check_tag(new_tag)
    if campaign.factions.filter(tag=new_tag).exclude(pk=faction.pk).exists():
        raise Refused(f"Another faction has the tag {new_tag}.")
    name = clean_name(wanted.name, "faction")
    others = campaign.factions.exclude(pk=faction.pk).values_list("name", flat=True)
    if taken := matches(name, others):
        raise Refused(f'Another faction is called "{taken[0]}".')
    faction.tag, faction.name = new_tag, name
    if isinstance(wanted.navy, str):
        navies.take_navy(faction, user, wanted.navy)
    else:
        navies.give_navy(faction, wanted.navy)
    faction.save()
    lobby_changed(campaign)


def choosing_for(user: User, slug: str, tag: Tag, *, lock: bool = True) -> Faction:
    return faction_to_change(in_lobby(campaign_for(user, slug, lock=lock)), user, tag)


def faction_to_change(campaign: Campaign, user: User, tag: Tag) -> Faction:
    """A player chooses for their own faction, and the moderator for those that no player has."""
    faction = _faction(campaign, tag)
    if user.pk != (faction.seat.user_id or campaign.moderator_id):
        raise Forbidden("That faction is not yours to change.")
    return faction


@transaction.atomic
def set_teams(moderator: User, slug: str, teams: Mapping[Tag, str]) -> None:
    """Factions with the same team, whatever its case, are allies throughout (C25)."""
    campaign = in_lobby(moderated_by(moderator, slug))
    known = list(campaign.factions.exclude(tag__in=teams).values_list("team", flat=True))
    for tag, typed in teams.items():
        faction, team = _faction(campaign, tag), tidy(typed)
        faction.team = team and next(iter(matches(team, known)), clean_name(team, "team"))
        faction.save()
        known.append(faction.team)
    lobby_changed(campaign)


@transaction.atomic
def remove_seat(user: User, slug: str, tag: Tag) -> None:
    """The moderator takes a seat away, or its player leaves."""
    campaign = in_lobby(campaign_for(user, slug, lock=True))
    faction = _faction(campaign, tag)
    if user.pk not in (faction.seat.user_id, campaign.moderator_id):
        raise Forbidden("Only its player or the moderator can give up a seat.")
    player = faction.seat.user
    navies.back_to_stock(faction)
    faction.delete()
    faction.seat.delete()
    navies.ask_approval(campaign)
    if player:
        if player != user:
            tell_leaver(campaign, _news("The moderator has taken your seat away."), player)
        _tell_of(campaign, player, f"{player.username} has left the lobby.", by=user)
    lobby_changed(campaign)


def welcome(faction: Faction, player: User) -> None:
    """Someone has taken an open seat."""
    campaign = faction.campaign
    _tell_of(campaign, player, f"{player.username} has joined the lobby.", by=player)
    navies.ask_approval(campaign)
    lobby_changed(campaign)


@transaction.atomic
def delete_lobby(moderator: User, slug: str) -> None:
    campaign = moderated_by(moderator, slug)
    if campaign.phase != Campaign.Phase.LOBBY:
        raise Conflict("The campaign has started, so it can be ended but not deleted.")
    discard(campaign, "Its moderator deleted it before it began.")


def discard(campaign: Campaign, why: str) -> None:
    """Delete a lobby, whose lock the caller holds. Its invitations go with its seats."""
    settle_all(campaign.slug)
    for player in everyone(campaign, but=campaign.moderator):
        tell_leaver(campaign, _news("The campaign has been deleted.", why), player)
    lobby_changed(campaign)
    seats = Seat.objects.filter(group=campaign.group)
    campaign.delete()
    seats.delete()


@transaction.atomic
def start_campaign(moderator: User, slug: str) -> Campaign:
    campaign = in_lobby(moderated_by(moderator, slug))
    factions = factions_of(campaign)
    if empty := [faction.tag for faction in factions if faction.seat.is_open]:
        raise Refused(f"Nobody has taken the seat of {', '.join(empty)}. Wait, or remove it.")
    for number, faction in enumerate(factions):
        if matches(faction.name, [other.name for other in factions[:number]]):
            raise Refused(f'Two factions are called "{faction.name}". One must be renamed.')
    campaign.blind = any(faction.seat.user_id == moderator.pk for faction in factions)
    if campaign.blind and campaign.chart:
        raise Refused("You have seen the map, so you cannot play on it. Give up your seat.")
    if campaign.options.late == "wait" and not campaign.moderated:
        raise Refused("With no moderator, a late turn cannot wait for one. Change that option.")
    chosen = navies.starting_navies(campaign, factions)
    if not campaign.moderated:
        campaign.moderator = None
    endowments = {f.tag: Endowment() if campaign.blind else f.endowment for f in factions}
    founding = Founding(
        campaign.options,
        tuple(Founder(f.tag, f.name, chosen[f.tag], f.team, endowments[f.tag]) for f in factions),
        moderated=campaign.moderated and not campaign.blind,
        chart=campaign.chart,
        homes=tuple(faction.home for faction in factions if campaign.chart),
    ).with_stock()
    settle_all(campaign.slug)
    campaign.former_charts.all().delete()
    record_step(campaign, None, founding, *begin(founding, founding_dice(campaign.key)))
    return campaign


def lobby_of(moderator: User, slug: str) -> Campaign:
    with transaction.atomic():
        return in_lobby(moderated_by(moderator, slug))


def lobby_changed(campaign: Campaign) -> None:
    announce(campaign.group, {"changed": "lobby"})


def in_lobby(campaign: Campaign) -> Campaign:
    if campaign.phase != Campaign.Phase.LOBBY:
        raise Conflict("The campaign has already started.")
    return campaign


def _tell_of(campaign: Campaign, player: User, headline: str, by: User) -> None:
    """Only the moderator is mailed, since only they can act on it."""
    news = replace(_news(headline), about=f"lobby place of {player.username}"[:100], public=True)
    tell(
        campaign,
        lambda reader: news if reader == campaign.moderator else replace(news, weight="site"),
        everyone(campaign, but=by),
    )


def _news(headline: str, *lines: str) -> Notice:
    return Notice(topic="lobby", headline=headline, lines=lines)


def _faction(campaign: Campaign, tag: Tag) -> Faction:
    for faction in factions_of(campaign):
        if faction.tag == tag:
            return faction
    raise NotFound("This campaign has no such faction.")


def _seat_title(campaign: Campaign) -> str:
    return f"A faction in the campaign {campaign.name}"
