"""What must hold in every step of campaigns played at random."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest

from computer.advice.needs import agenda
from rulebook.orders.enquiries import AskDesigns, AskMap, AskReport, AskSystem
from rulebook.orders.parser import parse
from rulebook.ships.limits import in_task_force, task_force_breaches
from rulebook.strategy import events as happened
from rulebook.strategy.fleets import priced, ships_of
from rulebook.strategy.planning.forecast import check
from rulebook.strategy.report import enquiries, events_for, sections
from rulebook.strategy.report.battles import BattleEntry, gathered
from rulebook.strategy.report.threats import threats
from rulebook.strategy.turn import OrdersClosed, step
from rulebook.strategy.view import view, views
from tests.rulebook.strategy.chaos import fingerprint, random_orders, random_steps


@pytest.fixture(scope="module")
def steps():
    return [each for seed in range(12) for each in random_steps(seed)]


def those(kind, tag, events):
    return [event for event in events_for(tag, events) if isinstance(event, kind)]


def test_random_play_brings_about_every_kind_of_event_that_orders_can(steps):
    seen = {type(event).__name__ for *_, events, _ in steps for event in events}
    assert seen >= {
        "Built",
        "Scrapped",
        "Rearmed",
        "YardBuilt",
        "Halted",
        "Retreated",
        "Refitted",
        "ShipsLost",
        "SystemLost",
    }


def test_rp_balance_from_the_events(steps):
    for before, _, _, after, events, _ in steps:
        for tag, old in before.factions.items():
            new = after.factions[tag]
            paid = those(happened.Built | happened.YardBuilt | happened.Rearmed, tag, events)
            income = sum(event.income for event in those(happened.Income, tag, events))
            scrap = sum(event.points for event in those(happened.Scrapped, tag, events))
            change = income + scrap - sum(event.cost for event in paid)
            assert new.treasury + new.salvage == old.treasury + old.salvage + change
            assert new.treasury >= 0
            worth = after.options.yields.of
            owned = sum(worth(s.bodies) for s in after.systems.values() if s.owner == tag)
            assert income == (owned if after.phase == "orders" else 0)


def test_ships_balance_from_the_events(steps):
    for before, _, _, after, events, _ in steps:
        for tag in before.factions:
            old, new = (
                [s.id for s in ships_of(state.factions[tag].fleets)] for state in (before, after)
            )
            built = [id for event in those(happened.Built, tag, events) for id in event.ships]
            gone = those(happened.Scrapped | happened.ShipsLost, tag, events)
            assert sorted(old + built) == sorted(new + [id for event in gone for id in event.ships])
            assert len(set(new)) == len(new)


def test_c18_no_order_brings_a_warship_into_a_hex_that_ends_over_the_limits(steps):
    for before, _, _, after, _, answers in steps:
        for tag in answers:
            old, new = before.factions[tag].fleets, after.factions[tag].fleets
            for hex in {fleet.hex for fleet in new}:
                force = [s for s in ships_of(new, hex) if in_task_force(after.designs[s.design])]
                if task_force_breaches(priced(force, after.designs)):
                    assert {ship.id for ship in force} <= {ship.id for ship in ships_of(old, hex)}


def test_the_forecast_is_what_the_turn_does(steps):
    for before, _, _, after, events, answers in steps:
        for tag, answer in answers.items():
            assert those(happened.Refused, tag, events) == []
            bought_nothing = before.turn == 0 and not answer.forecast.spent
            if bought_nothing or those(happened.ShipsLost, tag, events):
                continue
            faction, forecast = after.factions[tag], answer.forecast
            paid = sum(e.income + e.salvage for e in those(happened.Income, tag, events))
            assert faction.treasury - paid == forecast.treasury
            assert all(after.systems[hex].yard for hex in forecast.new_yards)
            for fleet, foreseen in zip(faction.fleets, forecast.fleets, strict=True):
                new = Counter(ship.design for ship in fleet.ships if ship.id not in foreseen.ships)
                points = sum(points for _, points in priced(fleet.ships, after.designs))
                assert (fleet.name, fleet.hex, new, points) == (
                    foreseen.name,
                    foreseen.ends,
                    foreseen.new_ships,
                    foreseen.points,
                )


def events_in(item):
    if not isinstance(item, BattleEntry):
        return 1
    return len(
        [*filter(None, [item.contact, item.fought]), *item.losses, *item.prizes, *item.retreats]
    )


def test_each_turn_opens_with_no_system_shared_and_every_faction_knowing_its_own(steps):
    for _, _, _, after, events, _ in steps:
        for tag in after.factions:
            known = view(after, tag)
            lines = [line for section in sections(known, events) for line in section.lines]
            told = gathered(events_for(tag, events))
            assert len(lines) == len(told)
            assert sum(map(events_in, told)) == len(events_for(tag, events))
            if after.phase == "orders":
                assert [h for h in after.systems if known.holds(h)] == [
                    s.hex for s in after.systems_of(tag)
                ]
                assert all(len(present) == 1 for present in after.presence().values())


def with_secrets_changed(state, tag, in_sight):
    """The state with all that the faction cannot know altered."""
    state = state.copy()
    for hex, system in state.systems.items():
        if hex not in in_sight:
            system.yard = not system.yard
            system.bodies = system.bodies if state.options.charted else ("belt",)
    for rival in (faction for faction in state.factions.values() if faction.tag != tag):
        rival.treasury += 777
        rival.salvage += 5
        rival.numbers_used += range(5000, 5900)
        for fleet in rival.fleets:
            if fleet.hex not in in_sight:
                fleet.ships = fleet.ships[:1]
            for ship in fleet.ships:
                ship.name = "Changed"
    return state


def all_that_is_shown(known, typed):
    asked = [AskReport(), AskMap(), AskDesigns(), AskSystem(known.systems[0].name)]
    details = [enquiries.answer(known, [], [], each) for each in asked]
    return known, check(known, typed), agenda(known), threats(known), details


def test_c4_nothing_hidden_changes_a_view_or_the_answer_to_any_orders(steps):
    random = Random(1)
    for before, *_ in steps[::2]:
        tag = random.choice(list(before.factions))
        other = with_secrets_changed(before, tag, in_sight=before.factions[tag].sightings)
        typed = parse(random_orders(view(before, tag), random))
        first, second = (
            msgspec.json.encode(all_that_is_shown(view(s, tag), typed)) for s in (before, other)
        )
        assert first == second


def test_c4_nothing_hidden_changes_what_a_turn_tells_a_faction(steps):
    random, compared = Random(2), 0
    for before, input, dice, after, events, answers in steps:
        if not answers or not before.turn:
            continue
        tag = random.choice(list(answers))
        in_sight = {*after.factions[tag].sightings}
        alone = OrdersClosed({tag: input.orders[tag]})
        pair = [step(s, alone, dice) for s in (before, with_secrets_changed(before, tag, in_sight))]

        # Rivals' orders touch nothing that its own did, down to its ships' numbers.
        own_work = happened.Built | happened.Moved | happened.ShipsLost
        assert those(own_work, tag, events) == those(own_work, tag, pair[0][1])

        # An old route may bring altered ships into sight, and anyone may know that a battle is on.
        rivals = [f for rival in before.factions.values() if rival.tag != tag for f in rival.fleets]
        arrivals = {hex for fleet in rivals for hex in fleet.route[:1]}
        if in_sight.isdisjoint(arrivals) and pair[0][0].phase == pair[1][0].phase != "ended":
            told = [msgspec.json.encode((view(s, tag), events_for(tag, e))) for s, e in pair]
            assert told[0] == told[1]
            compared += 1
    assert compared > 50


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_the_hash_seed_changes_nothing(hash_seed):
    code = "from tests.rulebook.strategy.chaos import fingerprint; print(fingerprint(3))"
    run = subprocess.run(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        capture_output=True,
        text=True,
        check=True,
    )
    assert run.stdout.strip() == fingerprint(3)


def test_views_taken_together_are_those_taken_one_by_one(steps):
    for _, _, _, after, _, _ in steps:
        assert views(after) == {tag: view(after, tag) for tag in after.factions}
