"""What must hold in every step of resource-free campaigns played at random."""

from collections import Counter
from random import Random

import pytest

from rulebook.orders.parser import parse
from rulebook.strategy import events as happened
from rulebook.strategy.fleets import at_full_strength, ships_of
from rulebook.strategy.planning.forecast import check
from rulebook.strategy.view import view
from tests.rulebook.strategy.chaos import random_orders, random_steps
from tests.rulebook.strategy.test_properties import those, with_secrets_changed


@pytest.fixture(scope="module")
def steps():
    runs = (random_steps(seed, seed % 2 == 0, mode="resource-free") for seed in range(6))
    return [each for run in runs for each in run]


def test_random_play_brings_about_this_modes_events_and_no_money(steps):
    seen = {type(event).__name__ for *_, events, _ in steps for event in events}
    assert seen >= {"Summoned", "Joined", "Merged", "Replenished", "Retreated"}
    assert seen.isdisjoint({"Refused", "Income", "Built", "YardBuilt", "Scrapped"})


def test_ships_balance_from_the_events(steps):
    for before, _, _, after, events, _ in steps:
        for tag in before.factions:
            old, new = ([s.id for s in ships_of(x.factions[tag].fleets)] for x in (before, after))
            joined = [id for event in those(happened.Joined, tag, events) for id in event.ships]
            joined += [event.ship for event in those(happened.Captured, tag, events)]
            lost = [id for event in those(happened.ShipsLost, tag, events) for id in event.ships]
            assert sorted(old + joined) == sorted(new + lost)


def test_c34_every_fleet_is_legal_and_no_order_crowds_a_hex(steps):
    for before, _, _, after, _, answers in steps:
        for tag in answers:
            old, new = before.factions[tag].fleets, after.factions[tag].fleets
            for fleet in new:
                load = at_full_strength(fleet.ships, after.designs_of(tag))
                assert after.options.caps.breaches(load, fleet.size) == []
                if sum(other.hex == fleet.hex for other in new) > 1:
                    assert {s.id for s in fleet.ships} <= {s.id for s in ships_of(old, fleet.hex)}


def test_the_forecast_is_what_the_turn_does(steps):
    for before, _, _, after, events, answers in steps:
        for tag, answer in answers.items():
            if not before.turn or those(happened.ShipsLost, tag, events):
                continue
            designs = {ship.id: ship.design for ship in ships_of(before.factions[tag].fleets)}
            forecast, faction = answer.forecast, after.factions[tag]
            foreseen = Counter((f.ends, designs[id]) for f in forecast.fleets for id in f.ships)
            for landing in forecast.landings:
                foreseen.update({(landing.hex, name): n for name, n in landing.ships.items()})
            assert Counter((f.hex, s.design) for f in faction.fleets for s in f.ships) == foreseen
            names = {f.name for f in forecast.fleets if not f.joins}
            assert names <= {fleet.name for fleet in faction.fleets}
            new = len(those(happened.Summoned, tag, events))
            assert tuple(faction.reinforcements[new:]) == forecast.unlanded


def test_c4_nothing_hidden_changes_a_view_or_the_answer_to_any_orders(steps):
    random = Random(1)
    for before, *_ in steps[::3]:
        tag = random.choice(list(before.factions))
        other = with_secrets_changed(before, tag, in_sight=before.factions[tag].sightings)
        for rival in other.factions.values():
            rival.reinforcements = rival.reinforcements if rival.tag == tag else []
        typed = parse(random_orders(view(before, tag), random))
        assert view(before, tag) == view(other, tag)
        assert check(view(before, tag), typed) == check(view(other, tag), typed)
