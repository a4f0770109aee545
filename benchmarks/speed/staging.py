"""Putting positions and histories into the database, as the server would have stored them."""

from django.db import transaction
from django.utils import timezone

from benchmarks import seeding
from benchmarks.speed.positions import FACTIONS, SEED, Played, Position, history
from campaign.models import Campaign, Faction, OrderSet
from campaign.services.messages import deliver
from campaign.services.records import record_step
from players.models import OutboxEntry, User
from rulebook.strategy.turn import BattlesFought, OrdersClosed
from tactical.models import Battle


def seated() -> list[User]:
    return seeding.players(FACTIONS)


@transaction.atomic
def staged(position: Position, players: list[User] | None = None) -> Campaign:
    """A campaign with no past, whose players have saved their orders and are not yet ready."""
    campaign = seeding.unstarted(players or seated(), SEED)
    record_step(campaign, None, history(0)[0].input, position.state, [])
    save_orders(campaign, position.orders)
    OutboxEntry.objects.filter(letter=None).delete()
    return campaign


@transaction.atomic
def replayed(steps: list[Played], players: list[User]) -> Campaign:
    """A campaign with all that these steps leave behind, and a message from each seat a turn."""
    campaign, previous = seeding.unstarted(players, SEED), None
    for played in steps:
        if isinstance(played.input, OrdersClosed):
            save_orders(campaign, played.input.orders)
            for tag in played.input.orders:
                deliver(campaign, tag, "ALL", "Our intentions are peaceful.")
        elif isinstance(played.input, BattlesFought):
            end_battles(campaign, played.input)
        record_step(campaign, previous, *played)
        previous = campaign.steps.only("number", "digest").last()
    OutboxEntry.objects.all().delete()
    return campaign


def save_orders(campaign: Campaign, orders: dict[str, str]) -> None:
    OrderSet.objects.bulk_create(
        OrderSet(faction=faction, turn=campaign.turn, text=orders[faction.tag])
        for faction in campaign.factions.all()
    )


def end_battles(campaign: Campaign, fought: BattlesFought) -> None:
    for key, outcome in fought.outcomes.items():
        battle = Battle.objects.filter(campaign_battle__campaign=campaign, campaign_battle__key=key)
        battle.update(phase=Battle.Phase.ENDED, outcome=outcome, due_at=None, deadline=None)


def close_orders(*campaigns: Campaign) -> None:
    """Everyone is ready. Nothing is queued, so it is for a sweep to find them."""
    Faction.objects.filter(campaign__in=campaigns).update(ready=True)
    Campaign.objects.filter(pk__in=[each.pk for each in campaigns]).update(due_at=timezone.now())
