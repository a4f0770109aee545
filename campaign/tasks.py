from backbone import lanes
from backbone.jobs import enqueue, sweeper, task
from backbone.leases import unleased
from campaign.services import ending, seats, turns


@task(lanes.TURNS)
def advance(campaign_id: int) -> None:
    turns.advance(campaign_id)


@task(lanes.HEAVY_GAMES)
def advance_heavy(campaign_id: int) -> None:
    turns.advance(campaign_id)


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
