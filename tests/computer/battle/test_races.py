"""The computer, commanding the stock navies of the three Fleet Book races."""

import re

import pytest

from computer.battle import expand_orders, fight
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.events import OrderRefused
from rulebook.battle.scenario import force_of
from rulebook.dice import KeyedDice
from rulebook.ships.stock import stock_task_force
from tests.rulebook.battle.races.aliens import (
    CORTEX,
    STINGER,
    launcher,
    phalon,
    pulser,
    savasku,
    target,
)
from tests.rulebook.battle.table import FIRECON, Table, orders, ship

# What the log or the orders say when each system is used.
USES = {
    "kravak": [
        *(f"attacks .* with {weapon}" for weapon in ("class-3 K-gun", "MKP pack", "scattergun")),
        *(f"engages .* × {weapon}" for weapon in ("class-1 K-gun", "scattergun")),
        "PLOT RED-[0-9]+ [PS][4-6]",
        "RED-[0-9]+[A-C] attacks",
    ],
    "phalon": [
        *(f"attacks .* with mode-{mode} pulser" for mode in "LMC"),
        "engages .* × mode-. pulser",
        "attacks .* with plasma bolt",
        "USE RED-[0-9]+ SHROUD",
    ],
    "savasku": [
        *(f"attacks .* with {weapon}" for weapon in ("stinger", "lance pod", "leech pod")),
        *(f"engages .* × {weapon}" for weapon in ("spicule", "pod launcher")),
        "POWER RED-[0-9]+ D[1-9]",
        "GROW RED",
        "RED-[0-9]+[AB] attacks",
        "regrows its",
        "reabsorbs",
    ],
}


@pytest.mark.parametrize(
    "race", ["phalon", *(pytest.param(r, marks=pytest.mark.lengthy) for r in ("kravak", "savasku"))]
)
def test_over_a_few_seeded_battles_the_computer_uses_every_system(race):
    unused = USES[race]
    for seed in range(30):
        humans = stock_task_force("human", 2500, ("windward", "aldermark")[seed % 2])
        forces = force_of("RED", stock_task_force(race, 2500)), force_of("BLU", humans)
        record = fight(Engagement(forces), KeyedDice.from_seed(seed))
        assert not [event for event in record.events if isinstance(event, OrderRefused)]
        said = [event.words(str) for event in record.events]
        text = "\n".join(said + [step.get("RED", "") for step in record.inputs])
        if not (unused := [use for use in unused if not re.search(use, text)]):
            break
    assert unused == []


def on_auto(table, text=""):
    given = expand_orders(table.view(), orders(f"AUTO RED-1;{text}"))
    assert not table.check(";".join(map(str, given))).problems
    return [str(order) for order in given]


def test_a16_it_holds_a_bolt_that_would_catch_a_friend():
    ships = phalon("RED-1", FIRECON, launcher(3)), target(20)
    assert "USE RED-1 BOLT3 AT 0, 20" in on_auto(Table(*ships))
    assert on_auto(Table(*ships, ship("RED-2", at=(3, 20)))) == ["AUTO RED-1"]


def test_a14_it_retunes_a_ship_too_slow_to_close():
    ships = phalon("RED-1", FIRECON, pulser("C"), thrust=2), target(50, thrust=6)
    assert "TUNE RED-1 TO M ONLY PULSER" in on_auto(Table(*ships))


def test_a21_it_steers_within_the_power_that_its_player_has_left_it():
    table = Table(savasku("RED-1", CORTEX, STINGER), target(60))
    assert "PLOT RED-1 +2 ONCE" in on_auto(table, "POWER RED-1 A19")
