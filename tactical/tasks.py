from backbone import lanes
from backbone.jobs import sweeper, task
from backbone.leases import unleased
from tactical.services import clock, play


@task(lanes.BATTLES)
def advance(battle_id: int) -> None:
    play.advance(battle_id)


@task(lanes.HEAVY_GAMES)
def advance_heavy(battle_id: int) -> None:
    play.advance(battle_id)


@sweeper
def queue_due_battles() -> None:
    for battle in play.due_battles().filter(unleased()).only("due_at", "is_heavy"):
        clock.queue_if_due(battle)
