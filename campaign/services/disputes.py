"""Settling a disputed tabletop result: by an uninvolved moderator, or else by a vote (C26)."""

from datetime import datetime

from django.db import transaction
from django.urls import reverse
from msgspec import Struct

from backbone.errors import Conflict, NotFound
from backbone.live import announce
from campaign.models import Campaign, CampaignBattle, Faction, Vote
from campaign.services.access import campaign_for, factions_of
from campaign.services.notices import tell
from campaign.services.outbox_records import JudgeNeeded
from players import notices
from players.models import User
from players.notices import Notice
from rulebook.battle.tabletop.report import changes
from rulebook.battle.tabletop.set_up import entrants
from rulebook.terms import ShipId, Tag
from tactical.models import Battle, TabletopStage
from tactical.services import tabletop
from tactical.services.access import sides_of
from tactical.services.rulings import hand_to_computer


class Ballot(Struct):
    """All that a voter is shown: no place, no design, and no ship that came through untouched."""

    battle: str
    version: int
    entered_by: Tag
    disputed_by: Tag
    reason: str
    holders: tuple[Tag, ...]
    ships: dict[ShipId, list[str]]
    deadline: datetime | None
    your_vote: bool | None  # true is for the result


def referee_of(campaign: Campaign, battle: Battle) -> User | None:
    fighting = [person for side in sides_of(battle) for person in side.people]
    return None if campaign.blind or campaign.moderator in fighting else campaign.moderator


def voters(campaign: Campaign, battle: Battle) -> list[Faction]:
    """The people still in the game who are not a side, a side's proxy or on a side's team."""
    sides, factions = sides_of(battle), factions_of(campaign)
    tags, people = [side.tag for side in sides], [p for side in sides for p in side.people]
    teams = {faction.team for faction in factions if faction.tag in tags} - {""}
    return [
        faction
        for faction in factions
        if faction.is_human and faction.seat.user and faction.seat.user not in people
        if faction.team not in teams
    ]


def hear(battle: Battle) -> None:
    """A result has been disputed. The caller holds the battle's lock, as for `close`."""
    campaign = _campaign_of(battle)
    if campaign and (referee := referee_of(campaign, battle)):
        _ask(campaign, referee, battle)
    else:
        _open_vote(battle)


def close(battle: Battle) -> None:
    """Time is up. A moderator's silence passes the question to the players."""
    if battle.stage == TabletopStage.DISPUTE:
        _open_vote(battle)
        return
    campaign = _campaign_of(battle)
    electorate = voters(campaign, battle) if campaign else []
    cast = Vote.objects.filter(claim=battle.claim, faction__in=electorate)
    votes = list(cast.values_list("upholds", flat=True))
    if 2 * sum(votes) > len(votes):
        tabletop.let_stand(battle, Battle.Settled.VOTE)
    else:
        hand_to_computer(battle.pk)


def close_hearing(campaign: Campaign, battle: Battle) -> None:
    """Nobody is asked any longer to judge the result as it stood."""
    notices.settle(campaign.slug, _matter(battle))


def disputes_for(user: User, slug: str) -> list[Battle]:
    """Those that wait for this person's ruling."""
    campaign = campaign_for(user, slug)
    links = campaign.battles.filter(battle__stage=TabletopStage.DISPUTE).select_related("battle")
    return [
        link.battle for link in links.order_by("pk") if referee_of(campaign, link.battle) == user
    ]


def recount(campaign: Campaign) -> None:
    """A seat has changed, or the moderator has gone. The caller holds the campaign's lock."""
    heard = Battle.objects.filter(
        pk__in=campaign.battles.values("battle"),
        stage__in=[TabletopStage.DISPUTE, TabletopStage.VOTE],
    )
    for battle in heard.select_for_update():
        if battle.stage == TabletopStage.DISPUTE:
            if referee_of(campaign, battle) is None:
                _open_vote(battle)
        elif not _yet_to_vote(campaign, battle):
            close(battle)


def ask_newcomer(campaign: Campaign, newcomer: User) -> None:
    for link in campaign.battles.filter(battle__stage=TabletopStage.VOTE).select_related("battle"):
        if newcomer in _yet_to_vote(campaign, link.battle):
            _ask(campaign, newcomer, link.battle)


def _yet_to_vote(campaign: Campaign, battle: Battle) -> list[User]:
    """A player who has vanished may vote, but nobody waits for them."""
    voted = set(Vote.objects.filter(claim=battle.claim).values_list("faction", flat=True))
    awaited = [f for f in voters(campaign, battle) if f.pk not in voted and not f.has_vanished]
    return [faction.seat.user for faction in awaited if faction.seat.user]


def ballots_for(user: User, slug: str) -> list[Ballot]:
    campaign = campaign_for(user, slug)
    links = (
        campaign.battles.filter(battle__stage=TabletopStage.VOTE)
        .select_related("battle")
        .order_by("pk")
    )
    return [
        _ballot(link.battle, faction)
        for link in links
        for faction in voters(campaign, link.battle)
        if faction.seat.user_id == user.pk
    ]


@transaction.atomic
def vote(user: User, slug: str, battle_slug: str, version: int, upholds: bool) -> None:
    """A vote can be changed until the last one is in."""
    campaign = campaign_for(user, slug, lock=True)
    battles = Battle.objects.select_for_update().filter(pk__in=campaign.battles.values("battle"))
    battle = battles.filter(slug=battle_slug, version__gt=0).first()
    electorate = voters(campaign, battle) if battle else []
    own = next((faction for faction in electorate if faction.seat.user_id == user.pk), None)
    if battle is None or own is None:
        raise NotFound("You have no vote on such a battle.")
    if (battle.stage, battle.version) != (TabletopStage.VOTE, version):
        raise Conflict("That vote is not open.")
    Vote.objects.update_or_create(claim=battle.claim, faction=own, defaults={"upholds": upholds})
    notices.settle(campaign.slug, _matter(battle), reader=user)
    if not _yet_to_vote(campaign, battle):
        close(battle)


def _open_vote(battle: Battle) -> None:
    campaign = _campaign_of(battle)
    electorate = voters(campaign, battle) if campaign else []
    if campaign is None or all(faction.has_vanished for faction in electorate):
        hand_to_computer(battle.pk)
        return
    tabletop.wait_for(battle, sides_of(battle), TabletopStage.VOTE)
    for faction in electorate:
        if faction.seat.user:
            _ask(campaign, faction.seat.user, battle)


def _campaign_of(battle: Battle) -> Campaign | None:
    link = CampaignBattle.objects.filter(battle=battle).first()
    return link.campaign if link else None


def _ask(campaign: Campaign, judge: User, battle: Battle) -> None:
    if battle.stage == TabletopStage.DISPUTE:
        task, path = "ruling", reverse("campaign:bench", args=[campaign.slug, battle.slug])
    else:
        task, path = "vote", reverse("campaign:votes", args=[campaign.slug])
    headline = f"A disputed result needs your {task}."
    notice = Notice(topic="dispute", headline=headline, path=path, about=_matter(battle))
    tell(campaign, notice, [judge], letter=JudgeNeeded(battle.slug, battle.version, battle.stage))
    announce(campaign.group_of(judge.pk), {"changed": "status"})


def _matter(battle: Battle) -> str:
    return f"dispute:{battle.slug}"


def _ballot(battle: Battle, voter: Faction) -> Ballot:
    claim, known = battle.claim, entrants(battle.engagement)
    ships = {ship.ship: changes(known[ship.ship], ship) for ship in claim.result.ships}
    cast = Vote.objects.filter(claim=claim, faction=voter).first()
    return Ballot(
        battle=battle.slug,
        version=battle.version,
        entered_by=claim.by,
        disputed_by=claim.disputed_by,
        reason=claim.reason,
        holders=claim.result.holders,
        ships={ship: words for ship, words in ships.items() if words},
        deadline=battle.deadline,
        your_vote=cast.upholds if cast else None,
    )
