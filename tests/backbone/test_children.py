import logging
import os
import signal
import subprocess
import sys
from copy import copy

import pytest
from msgspec import json

from admiralty.logs import TextLines
from backbone.children import Child, ChildLost, in_child
from rulebook.battle.model.engagement import Combatant
from rulebook.battle.scenario import read_scenario
from rulebook.errors import BadInput
from rulebook.ships.stock import stock_design
from tests.support.server import ROOT


@pytest.fixture
def child():
    with Child(niceness=3).serving_this_thread():
        yield


def test_work_is_done_here_by_a_thread_that_has_no_child():
    assert in_child(os.getpid) == os.getpid()


def test_one_child_does_all_of_a_thread_s_work_and_gives_way_to_its_parent(child):
    assert in_child(os.getpid) == in_child(os.getpid) != os.getpid()
    assert in_child(os.nice, 0) == min(19, os.nice(0) + 3)


def test_a_struct_comes_back_with_the_same_stored_text_and_so_the_same_digest(child):
    ship = Combatant("RED-1", "Ajax", stock_design("Lancer"))
    assert json.encode(in_child(copy, [ship])) == json.encode([ship])


def test_what_the_work_prints_does_not_spoil_its_answer(child):
    assert in_child(os.write, 1, b"noise") == 5


def test_a_fault_comes_back_with_its_place_and_the_log_leaves_out_its_words(child):
    with pytest.raises(BadInput) as raised:
        in_child(read_scenario, b"secret_plan = 1")
    assert "secret_plan" in "; ".join(raised.value.problems)
    fault = (raised.type, raised.value, raised.tb)
    line = TextLines().format(logging.makeLogRecord({"msg": "Failed", "exc_info": fault}))
    assert "rulebook/battle/scenario.py" in line
    assert "secret_plan" not in line.replace('b"secret_plan = 1"', "")


def test_a_child_that_is_killed_at_work_is_no_fault_of_the_work_and_is_replaced(child):
    first = in_child(os.getpid)
    with pytest.raises(ChildLost):
        in_child(signal.raise_signal, signal.SIGKILL)
    assert in_child(os.getpid) not in (first, os.getpid())


def test_a_child_ends_with_a_parent_that_is_killed():
    code = (
        "import os; from backbone.children import *\n"
        "with Child().serving_this_thread(): in_child(os.getpid); os.kill(os.getpid(), 9)"
    )
    # The child shares this pipe, which reaches its end only once both have gone.
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, stderr=subprocess.PIPE, timeout=60
    )
    assert (done.returncode, done.stderr) == (-signal.SIGKILL, b"")


@pytest.mark.parametrize("module", ["campaign.resolution", "tactical.instalments"])
def test_the_work_of_turns_and_battles_needs_no_django(module, child):
    loaded = in_child(eval, f"__import__('{module}') and list(__import__('sys').modules)")
    assert module in loaded
    assert "django" not in loaded
