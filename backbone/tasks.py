from backbone import lanes
from backbone.jobs import run_sweepers, sweeper, task
from backbone.sendings import forget_expired

sweeper(forget_expired)


@task(lanes.CLOCK)
def sweep() -> None:
    run_sweepers()
