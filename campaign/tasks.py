from backbone import lanes
from backbone.jobs import enqueue, sweeper, task
from backbone.leases import unleased
from campaign.moderation import enacting
from campaign.services import ending, seats, turns


@task(lanes.TURNS)
def advance(campaign_id: int) -> None:
    turns.advance(campaign_id)


@task(lanes.HEAVY_GAMES)
def advance_heavy(campaign_id: int) -> None:
    turns.advance(campaign_id)


@task(lanes.TURNS)
def count_proposals(campaign_id: int) -> None:
    enacting.count(campaign_id)


@sweeper
def queue_counts() -> None:
    for campaign_id in set(enacting.uncounted().values_list("campaign", flat=True)):
        enqueue(count_proposals, campaign_id)


@sweeper
def end_leave() -> None:
    seats.end_expired_leave()


@sweeper
def close_draws() -> None:
    ending.close_lapsed_draws()


@sweeper
def queue_due_turns() -> None:
    for campaign in turns.due_campaigns().filter(unleased()).only("is_heavy"):
        enqueue(advance_heavy if campaign.is_heavy else advance, campaign.pk)
