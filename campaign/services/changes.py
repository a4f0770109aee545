"""Checking a change to a campaign under way, and putting it in words (C44, C45).

A moderator who plays may ask for any of these, so no check here looks at a secret.
"""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.text import capfirst

from backbone.errors import Conflict, Refused
from campaign.banners import free_banner
from campaign.models import Campaign, Faction, Step
from campaign.services.access import faction_tagged, factions_of
from campaign.services.newcomers import check_outsider, find_newcomer
from campaign.services.setups import clean_name
from players.models import User
from rulebook.errors import BadInput
from rulebook.orders.names import Refusal, find_name, matches
from rulebook.orders.proposals import (
    Change,
    ProposeHandicap,
    ProposeLength,
    ProposeNewcomer,
    ProposeRollback,
    Rejoin,
)
from rulebook.ships.roll import navies, usual_navy
from rulebook.strategy.amendments import LARGEST_HANDICAP, check_length
from rulebook.strategy.founding import Founder, check_tag
from rulebook.strategy.galaxy import MAX_FACTIONS
from rulebook.strategy.modes import mode_of
from rulebook.strategy.wording import sentence
from rulebook.terms import Tag


def checked_words(campaign: Campaign, by: User, change: Change) -> str:
    """What it would do, to follow "proposes to". Raises a `ServiceError` if it cannot be done."""
    if campaign.phase not in Campaign.UNDER_WAY:
        raise Conflict("The campaign is not under way.")
    try:
        return _words(campaign, by, change)
    except Refusal as refusal:
        raise Refused(capfirst(sentence(str(refusal)))) from None
    except BadInput as error:
        raise Refused(capfirst(sentence(error.problems[0]))) from None


def _words(campaign: Campaign, by: User, change: Change) -> str:
    match change:
        case ProposeNewcomer(who=who, faction=tag):
            newcomer = newcomer_named(campaign, who)
            whom = newcomer.username if newcomer else "a new player who is invited by mail"
            if tag and (change.name or change.tag or change.navy):
                raise Refused(f"{tag} has its name, tag and navy already.")
            if tag:
                return f"give {whom} the seat of {vacant_faction(campaign, tag).tag}"
            founder = founder_for(campaign, change)
            navy = navies()[str(founder.navy)]
            faction = (
                f"a new faction, {founder.name} ({founder.tag}),"
                if change.name
                else "a new faction"
            )
            return f"seat {whom} with {faction} in free space, and the ships of {navy.name}"
        case Rejoin(faction=tag):
            own = fallen_faction(campaign, by)
            if tag:
                return f"come back as {vacant_faction(campaign, tag).tag}, since {own.tag} is out"
            return f"bring {own.tag}, which is out, back in free space"
        case ProposeLength(turn=turn):
            check_length(campaign.turn, turn)
            if turn == campaign.options.max_turns:
                raise Refused(f"Turn {turn} is the last already.")
            return f"make turn {turn} the last, in place of turn {campaign.options.max_turns}"
        case ProposeHandicap(points=points, faction=tag):
            if not 1 <= points <= LARGEST_HANDICAP:
                raise Refused(f"A handicap is from 1 to {LARGEST_HANDICAP:,}.")
            unit = "RP" if mode_of(campaign.options).has_economy else "points of reinforcements"
            return f"give {faction_tagged(campaign, tag).tag} a handicap of {points} {unit}"
        case ProposeRollback(turn=turn):
            rollback_target(campaign, turn)
            return f"roll back to turn {turn}, undoing all that has happened in later turns"


def rollback_target(campaign: Campaign, turn: int) -> Step:
    fits = -1 < turn <= campaign.turn
    target = campaign.steps.filter(turn=turn, phase="orders").last() if fits else None
    if target is None or (turn, "orders") == (campaign.turn, campaign.phase):
        raise Refused(f"Turn {turn} is not an earlier turn of this campaign.")
    return target


def newcomer_named(campaign: Campaign, who: str) -> User | None:
    """None for an e-mail address that may be invited."""
    if "@" not in who:
        return find_newcomer(campaign, who)
    check_address(campaign, who)
    if not settings.MAIL_IS_SET_UP:
        raise Refused("This server sends no mail, so name the newcomer by their username.")
    return None


def check_address(campaign: Campaign, address: str) -> None:
    try:
        validate_email(address)
    except ValidationError:
        raise Refused(f'"{address[:60]}" is not an e-mail address.') from None
    owners = User.objects.filter(addresses__address=address.lower(), addresses__verified=True)
    try:
        for owner in owners:
            check_outsider(campaign, owner)
    except Refused:
        raise Refused("That address is of someone who is in this campaign already.") from None


def founder_for(campaign: Campaign, change: ProposeNewcomer) -> Founder:
    """Raises `Refusal` or `BadInput` too."""
    factions = factions_of(campaign)
    if len(factions) >= MAX_FACTIONS:
        raise Refused(f"A campaign has at most {MAX_FACTIONS} factions.")
    tags, names = [each.tag for each in factions], [each.name for each in factions]
    tag, name = free_banner(tags, names)
    tag, name = Tag((change.tag or tag).upper()), clean_name(change.name or name, "faction")
    check_tag(tag)
    if tag in tags:
        raise Refused(f"Another faction has the tag {tag}.")
    if taken := matches(name, names):
        raise Refused(f'Another faction is called "{taken[0]}".')
    ids = {key: navy.id for navy in navies().values() for key in (navy.name, navy.id)}
    navy = ids[find_name(change.navy, ids, "stock navy")] if change.navy else None
    return Founder(tag, name, navy or usual_navy(len(factions)).id)


def vacant_faction(campaign: Campaign, tag: Tag) -> Faction:
    faction = faction_tagged(campaign, tag)
    if not (faction.seat.is_computer or faction.seat.is_open):
        raise Refused(f"{faction.tag} has a player. Only a computer's seat can be handed over.")
    return faction


def fallen_faction(campaign: Campaign, player: User) -> Faction:
    own = next((f for f in factions_of(campaign) if f.seat.user_id == player.pk), None)
    if own is None or not own.out or own.has_stand_in:
        raise Refused("Only a player whose faction is out can ask to come back.")
    return own
