"""Saucers for the test table, and the two forms of their rules."""

import pytest
from msgspec.structs import replace

from rulebook.battle.engine.step import Step
from rulebook.battle.races.splaarg.docking import join
from rulebook.battle.races.splaarg.pairs import pool_drives
from tests.rulebook.battle.table import Table, ship

both_forms = pytest.mark.parametrize("form", ["amended", "original"])


def saucer(ship_id, *systems, **more):
    return ship(ship_id, *systems, **({"race": "splaarg", "ship_class": "DD"} | more))


def table_of(form, *ships, **options):
    return Table(*ships, splaarg_rules=form, **options)


def docked(form, *ships, **options):
    """With RED-1 and RED-2 already a pair."""
    table = table_of(form, *ships, **options)
    join(table["RED-1"], table["RED-2"])
    pool_drives(Step(table.state, None))
    return table


def markers(table):
    return [marker.kind for marker in table.state.markers]


def built_by_the_original(combatant):
    return replace(combatant, design=replace(combatant.design, edition="original"))
