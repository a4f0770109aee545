"""The order of a battle turn is the one that `sequence` gives, and no other."""

import sys

import pytest

from rulebook.battle import sequence
from rulebook.battle.engine.damage import DESTRUCTION
from rulebook.battle.engine.hooks import Hook, Pool
from rulebook.battle.engine.step import RULES
from rulebook.battle.sequence import PHASES, FirePhase, LockingOn, Phase


def first():
    pass


def second():
    pass


def third():
    pass


def test_phases_are_played_in_the_order_in_which_they_are_written():
    assert list(PHASES) == Phase.__subclasses__()


def test_b5_the_phases_of_a_turn():
    assert [phase.label() for phase in (*sequence.MOVING, *sequence.FIGHTING)] == [
        *("orders", "initiative", "fighters", "ordnance", "movement"),
        *("allocation", "defence", "strikes", "fire", "boarding"),
    ]


def test_every_slot_is_filled():
    modules = [module for name, module in sys.modules.items() if name.startswith("rulebook.battle")]
    hooks = {each for module in modules for each in vars(module).values() if isinstance(each, Hook)}
    assert DESTRUCTION in hooks
    assert [slot for hook in (*RULES.values(), *hooks) for slot in hook.vacant()] == []


def test_functions_run_by_slot_whatever_their_names_or_the_order_of_import():
    hook = Hook(LockingOn)
    hook.add(LockingOn.AGAINST_THE_SUN)(first)
    hook.add(LockingOn.THROUGH_DUST, after=True)(second)
    hook.add(LockingOn.THROUGH_DUST)(third)
    assert list(hook) == [third, second, first]


@pytest.mark.parametrize("after", [False, True])
def test_a_tie_is_an_error_that_names_both(after):
    hook = Hook(LockingOn)
    hook.add(LockingOn.THROUGH_DUST, after=after)(first)
    with pytest.raises(ValueError, match=r"first and .*second both claim .*THROUGH_DUST"):
        hook.add(LockingOn.THROUGH_DUST, after=after)(second)


def test_a_hook_without_slots_takes_no_second_function():
    hook = Hook()
    hook.add()(first)
    with pytest.raises(ValueError, match="both claim"):
        hook.add()(second)


def test_a_hook_takes_only_its_own_slots():
    with pytest.raises(TypeError, match="not a slot of LockingOn"):
        Hook(LockingOn).add(FirePhase.SHIPS_FIRE)


def test_a_pool_lists_by_name_behind_any_that_are_first():
    pool = Pool()
    pool.add()(second)
    pool.add()(first)
    pool.add(first=True)(third)
    assert list(pool) == [third, first, second]
