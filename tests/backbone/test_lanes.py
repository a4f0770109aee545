import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from queue import SimpleQueue

import pytest

from admiralty.celery import app
from backbone import giving_way, lanes

CORES = 2


@pytest.fixture
def release(monkeypatch):
    """The lanes are open. A job that is to be stuck waits for this event."""
    monkeypatch.setattr(lanes, "_queues", {})
    monkeypatch.setattr(lanes, "stopping", threading.Event())
    event = threading.Event()
    with ExitStack() as stack:
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        stack.enter_context(lanes.opened(CORES))
        stack.callback(event.set)
        yield event


def fill(lane, release):
    """Every thread of the lane is stuck once this returns."""
    threads = lane.threads or CORES
    all_in = threading.Barrier(threads + 1)
    for number in range(threads):
        lanes.submit(lane, lambda _: (all_in.wait(60), release.wait()), number)
    all_in.wait(60)


@pytest.mark.parametrize("free", lanes.LANES, ids=lambda lane: lane.name)
def test_a_lane_runs_while_every_other_is_stuck(free, release):
    for lane in set(lanes.LANES) - {free}:
        fill(lane, release)
    done = threading.Event()
    lanes.submit(free, done.set)
    assert done.wait(60)


def test_each_task_is_in_the_lane_for_its_kind_of_work():
    app.loader.import_default_modules()
    ours = {name: task for name, task in app.tasks.items() if not name.startswith("celery.")}
    assert {name: task.lane for name, task in ours.items() if "benchmarks" not in name} == {
        "backbone.tasks.sweep": lanes.CLOCK,
        "campaign.tasks.advance": lanes.TURNS,
        "campaign.tasks.advance_heavy": lanes.HEAVY_GAMES,
        "campaign.tasks.count_proposals": lanes.TURNS,
        "tactical.tasks.advance": lanes.BATTLES,
        "tactical.tasks.advance_heavy": lanes.HEAVY_GAMES,
        "mailroom.tasks.handle_waiting": lanes.READING,
        "mailroom.tasks.write_and_send": lanes.WRITING,
        "mailroom.tasks.poll": lanes.FETCHING,
        "mailroom.tasks.send": lanes.SENDING,
        "webhooks.tasks.call_for": lanes.WEBHOOKS,
    }


def test_a_job_that_is_queued_again_and_again_holds_one_thread_and_runs_once_more(release):
    begun = SimpleQueue()

    def job(name):
        begun.put(name)
        if name == "slow":
            release.wait()

    lanes.submit(lanes.BATTLES, job, "slow")
    assert begun.get(timeout=60) == "slow"
    for _ in range(50):
        lanes.submit(lanes.BATTLES, job, "slow")
    lanes.submit(lanes.BATTLES, job, "other")
    assert begun.get(timeout=60) == "other"
    assert lanes.backlog() == 1
    release.set()
    assert begun.get(timeout=60) == "slow"
    assert lanes.backlog() == 0


def test_a_job_that_raises_is_logged_and_its_lane_goes_on(release, caplog):
    done = threading.Event()
    lanes.submit(lanes.WRITING, lambda: 1 / 0)
    lanes.submit(lanes.WRITING, done.set)
    assert done.wait(60)
    assert "ZeroDivisionError" in caplog.text


def test_stopping_leaves_a_job_that_outlasts_its_grace_to_end_with_the_process(monkeypatch):
    hung, release = replace(lanes.SENDING, grace=0), threading.Event()
    monkeypatch.setattr(lanes, "LANES", (hung,))
    monkeypatch.setattr(lanes, "_queues", {})
    monkeypatch.setattr(lanes, "stopping", threading.Event())
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    with lanes.opened(CORES):
        fill(hung, release)
    [left] = [thread for thread in threading.enumerate() if thread.name == hung.name]
    assert left.daemon
    release.set()
    left.join()


def test_a_caller_who_keeps_the_server_busy_waits_for_a_turn_and_others_do_not(
    release, monkeypatch
):
    def ask(caller):
        with giving_way.giving_way(caller):
            return release.is_set()

    monkeypatch.setattr(giving_way, "PATIENCE_SECONDS", 60)
    with monkeypatch.context() as clock:
        clock.setattr(time, "thread_time", partial(next, iter([0, 10**9])))
        ask("busy")
    fill(lanes.TURNS, release)
    wait, waiting = lanes.wait_until_idle, threading.Event()
    monkeypatch.setattr(lanes, "wait_until_idle", lambda *args: (waiting.set(), wait(*args)))
    assert (ask("quiet"), waiting.is_set()) == (False, False)
    with ThreadPoolExecutor() as pool:
        was_after_the_turn = pool.submit(ask, "busy")
        assert waiting.wait(60)
        release.set()
        assert was_after_the_turn.result()
