"""200 campaigns whose turns fall due together, with one worker and with two; and their memory."""

import os
import re
import time
from pathlib import Path

from django.db.models import Count, Max, Min

from benchmarks.rig import Rig, wait_until
from benchmarks.speed import positions, staging
from benchmarks.speed.caller import Caller, by_session
from benchmarks.speed.tables import print_table
from campaign.models import Campaign, Report, Step
from mailroom.models import Letter
from players.models import OutboxEntry

CAMPAIGNS = 200


def measure(site: Rig) -> None:
    position = positions.at_peace(positions.position(positions.MID_GAME))
    rows = []
    for workers in (1, 2):
        campaigns = [staging.staged(position) for _ in range(CAMPAIGNS)]
        site.forget_tasks()
        os.environ["BENCHMARK_CORES"] = str(workers)
        site.serve_with_jobs(workers)
        times = _rush(campaigns, position)
        _visit_all(site, campaigns)
        rows.append((workers, *times, _peak_megabytes(site)))
        site.clear()
    headings = "Until a sweep, s", "Turns, s", "With letters, s", "Peak of `serve`, MB"
    print_table(("Workers", *headings), rows)
    print(f"\nEach turn ran exactly once. Speed-up: {rows[0][2] / rows[1][2]:.2f}")


def _rush(campaigns: list[Campaign], position: positions.Position) -> tuple[float, float, float]:
    """Seconds until the first turn is stored; and from then, the last turn and the last letter."""
    reports = len(campaigns) * sum(not faction.out for faction in position.state.factions.values())
    due = time.time()
    staging.close_orders(*campaigns)
    letters = Letter.objects.filter(entry__kind="report", state=Letter.State.KEPT)
    wait_until(lambda: letters.count() >= reports, "the letters", seconds=600, rest=1)

    [played] = positions.play(position)
    steps = Step.objects.filter(number__gt=0)
    assert sorted(steps.values_list("campaign", flat=True)) == [each.pk for each in campaigns]
    assert steps.values("digest").annotate(Count("pk")).order_by().count() == 1
    assert steps.first().state == played.state
    stored = Report.objects.filter(turn=played.state.turn).count()
    assert stored == len(campaigns) * len(position.state.factions)  # those that are out too
    assert OutboxEntry.objects.filter(kind="report").count() == letters.count() == reports

    first, last = steps.aggregate(Min("played_at"), Max("played_at")).values()
    written = letters.aggregate(last=Max("written_at"))["last"]
    return first.timestamp() - due, *((end - first).total_seconds() for end in (last, written))


def _visit_all(site: Rig, campaigns: list[Campaign]) -> None:
    browser = Caller(site, by_session(staging.seated()[0]))
    for campaign in campaigns:
        browser.call(campaign.get_absolute_url())


def _peak_megabytes(site: Rig) -> float:
    status = Path(f"/proc/{site.processes['serve'].pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024 / 1e6
