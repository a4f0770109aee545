"""A short, seeded run of `python -m benchmarks.fuzz`, and of `python -m benchmarks.limits`."""

import logging
import subprocess
import sys

import pytest

from benchmarks.fuzz import running
from benchmarks.fuzz.running import Target, fuzz
from benchmarks.fuzz.targets import TARGETS
from rulebook.errors import BadInput
from tests.support.server import ROOT

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.skipif(sys.platform == "win32", reason="a hang is caught by a POSIX timer"),
]

NEED_A_GAME = ("-orders", "mails", "exports-")
READERS = [
    pytest.param(name, marks=[pytest.mark.lengthy] * any(word in name for word in NEED_A_GAME))
    for name in TARGETS
]


@pytest.mark.parametrize("reader", READERS)
def test_a_spoilt_input_is_refused_or_played(reader, settings):
    settings.MAIL_IS_SET_UP = reader == "mails"
    make, usual = TARGETS[reader]
    tally = fuzz(make(), "tests", max(20, usual // 50))
    assert not tally.faults, tally.faults[0]
    assert tally.refusals


def spin(_):
    while True:
        pass


def refuse_in_silence(_):
    raise BadInput("")


@pytest.mark.parametrize(
    "feed", [lambda _: 1 / 0, lambda _: logging.error("swallowed"), spin, refuse_in_silence]
)
def test_the_fuzzer_notices_each_kind_of_fault(feed, monkeypatch):
    monkeypatch.setattr(running, "PATIENCE", 0.05 if feed is spin else 10)
    assert len(fuzz(Target(lambda _: b"", feed), "tests", 1).faults) == 1


@pytest.mark.lengthy
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_every_limit_is_named_by_each_way_in_under_a_memory_cap():
    command = [sys.executable, "-m", "benchmarks.limits", "--quick"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert "| export: over 200 MB | verify" in done.stdout
