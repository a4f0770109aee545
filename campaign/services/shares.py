"""Which lane a campaign's turn is played in, so that no player's games can hold up another's."""

from datetime import timedelta

from celery import signature

from backbone.jobs import enqueue
from campaign.models import Campaign, Faction
from campaign.services import clock
from players.allowances import Allowance
from rulebook.strategy.state import State

LARGE_FACTIONS, LARGE_PIECES = 12, 1000
# For all of one founder's campaigns. Further turns still run at once, if the server is idle.
QUICK_TURNS = Allowance("quick turns", 3, timedelta(seconds=10))

# By name, because the tasks call this module.
_ADVANCE = signature("campaign.tasks.advance")
_ADVANCE_HEAVY = signature("campaign.tasks.advance_heavy")


def weigh(campaign: Campaign, factions: list[Faction], state: State) -> None:
    """In memory, after each step. A turn's battles follow it into the same lane."""
    ships = sum(len(fleet.ships) for each in state.factions.values() for fleet in each.fleets)
    campaign.is_heavy = (
        len(factions) > LARGE_FACTIONS
        or len(state.systems) + ships > LARGE_PIECES
        or clock.is_paced(factions)
        or (campaign.is_heavy and state.phase == "battles")
    )


def charge_for_turn(campaign: Campaign) -> None:
    """In memory, as the turn falls due."""
    founder = campaign.founder_id or campaign.moderator_id or campaign.slug
    campaign.is_heavy = campaign.is_heavy or not QUICK_TURNS.spend(str(founder))


def queue_turn(campaign: Campaign) -> None:
    enqueue(_ADVANCE_HEAVY if campaign.is_heavy else _ADVANCE, campaign.pk)
