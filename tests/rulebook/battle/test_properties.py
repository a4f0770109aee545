"""Seeded battles of random legal and illegal orders, under random options."""

from functools import cache
from random import Random

import msgspec
import pytest

from computer.battle import computer_orders, expand_orders
from mailroom.letters import battle_ships
from rulebook.battle.aftermath import outcome
from rulebook.battle.engine.effects import EFFECTS
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.engine.knowledge import knowledge
from rulebook.battle.engine.order_rules import declared
from rulebook.battle.machine import as_text, digest, start, step
from rulebook.battle.model.engagement import Tactics
from rulebook.battle.model.events import Damaged, Event, FightersLost, Moved, OrderRefused
from rulebook.battle.model.pieces import Known
from rulebook.battle.model.state import BattleState
from rulebook.battle.orders.check import check, needs_input
from rulebook.battle.orders.vetting import Vetting
from rulebook.battle.views import queries
from rulebook.battle.views.display import display
from rulebook.battle.views.report import as_text as report_text
from rulebook.battle.views.report import report
from rulebook.battle.views.roster import roster
from rulebook.battle.views.summary import summary
from rulebook.battle.views.view import events_for, view
from rulebook.dice import KeyedDice
from rulebook.orders.battle import Cease
from tests.rulebook.battle import table
from tests.rulebook.battle.chaos import alien_engagement, random_engagement, random_line
from tests.rulebook.battle.table import orders

SEEDS = [*range(40), *(f"aliens {n}" for n in range(8))]


def stored(value, shape):
    """As a database gives it back, with its keys in another order."""
    return msgspec.json.decode(msgspec.json.encode(value, order="sorted"), type=shape)


@cache
def played(seed):
    """The engagement, each state in turn, each step's orders, and each step's events."""
    chance, dice = Random(seed), KeyedDice.from_seed(seed)
    engagement = (alien_engagement if isinstance(seed, str) else random_engagement)(chance)
    state, events = start(engagement, dice)
    states, inputs, happenings = [state], [], [events]
    while state.waiting:
        given, problems = {}, 0
        for tag in state.waiting.sides:
            seen = view(state, tag)
            text = "\n".join(random_line(chance, seen) for _ in range(chance.choice([0, 4, 12])))
            checked = check(seen, text)
            if chance.random() < 0.3:
                given[tag], problems = orders(text), problems + len(checked.problems)
            else:
                given[tag] = chance.choice([computer_orders, expand_orders])(
                    seen, given=checked.orders
                )
        before = msgspec.json.encode(state)
        after, events = step(state, given, dice)
        assert msgspec.json.encode(state) == before, "step changed its argument"
        refused = [event for event in events if isinstance(event, OrderRefused)]
        assert len(refused) == problems, f"the check and the step disagree: {refused}"
        state = after
        states.append(state)
        inputs.append(as_text(given))
        happenings.append(events)
    return engagement, states, inputs, happenings


@pytest.mark.parametrize("seed", SEEDS)
def test_invariants_hold_at_every_pause(seed):
    _, states, _, _ = played(seed)
    for state in states:
        assert state.turn <= state.options.battle_turns
        for ship in state.ships:
            assert 0 <= ship.hull <= ship.design.hull
            assert (ship.hull == 0) == (ship.status == "destroyed")
            assert ship.speed >= 0 and min(ship.armour, default=0) >= 0  # noqa: PT018
            if state.table and ship.active and not ship.neutral:  # An edge does not stop a raider.
                assert state.table.holds(ship.at)
            for fitting in ship.systems:
                kind = KINDS[fitting.type]
                assert 0 <= fitting.lasting_hits <= fitting.hits <= kind.endures
                assert all(ship.spent.get(key, 0) <= n for key, n in kind.loads(fitting).items())
        berths = [(g.carrier, g.bay) for g in state.groups if g.status == "aboard"]
        assert len(berths) == len(set(berths))
        for group in state.groups:
            assert (group.strength == 0) == (group.status == "lost")
            assert 0 <= group.endurance <= 9
            assert all(group.id in state.group_by_id[other].dogfight for other in group.dogfight)


@pytest.mark.parametrize("seed", SEEDS)
def test_events_account_for_every_loss_and_the_outcome_for_every_fighter(seed):
    _, states, _, happenings = played(seed)
    events, last = [event for batch in happenings for event in batch], states[-1]
    for ship in last.ships:
        lost = sum(e.hull for e in events if isinstance(e, Damaged) and e.ship == ship.id)
        assert ship.status == "destroyed" or lost == ship.design.hull - ship.hull - ship.consumed
    kept = sum(g.strength for ship in outcome(last).ships for g in ship.condition.fighters)
    built = {group.id for group in last.groups if group.kind != "drone"}
    killed = sum(e.lost for e in events if isinstance(e, FightersLost) and e.group in built)
    assert kept + killed == sum(group.strength for group in states[0].groups if group.id in built)
    assert stored(events, list[Event]) == events
    for tag in last.tags:
        assert tag in report_text(report(view(last, tag), events_for(events, tag)))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_logged_text_replays_to_the_same_digest_through_stored_states(seed):
    engagement, states, inputs, _ = played(seed)
    dice = KeyedDice.from_seed(seed)
    state, _ = start(engagement, dice)
    for texts in inputs:
        state, _ = step(stored(state, BattleState), {t: orders(x) for t, x in texts.items()}, dice)
    assert digest(state, b"key") == digest(states[-1], b"key") != digest(state, b"other key")


def with_secrets_changed(state, tag):
    state = stored(state, BattleState)
    for ship in state.ships:
        if not state.hostile(tag, ship.side) or ship.side not in state.sides:
            continue
        side, known = state.sides[ship.side], knowledge(state, tag, ship)
        side.orders = [Cease((ship.id,))]
        side.tactics[ship.id], side.scanned, side.sealed_plots = Tactics("evade", 10), {}, {}
        side.arrivals = dict.fromkeys(side.arrivals, 9)
        ship.effects = {name: n for name, n in ship.effects.items() if not EFFECTS[name].secret}
        ship.effects["charged"] = 0
        if known < Known.EVERYTHING:
            ship.hull, ship.armour, ship.spent = 1, [0], {"rack": 1}
            for fitting in ship.systems:
                fitting.hits, fitting.charge = 1, 5
        if known < Known.SYSTEMS:
            ship.design = msgspec.structs.replace(ship.design, hull=77, systems=(), name="Other")
        if known < Known.REVEALED:
            ship.name = "Other"
        # A base is put in its orbit with the world, for all to see (P4).
        if known == Known.NOTHING or (ship.status == "undeployed" and not ship.orbit):
            ship.at, ship.speed = (123.0, 45.0), 17
    for marker in state.markers:
        marker.secrets = {"quarry": "?"} if state.hostile(tag, marker.side) else marker.secrets
    return state


def answers(state, tag, seed):
    seen, chance = view(state, tag), Random(seed)
    text = "\n".join(random_line(chance, seen) for _ in range(8))
    own = [ship.id for ship in seen.ships if ship.side == tag]
    found = [seen, check(seen, text), needs_input(seen), computer_orders(seen)]
    found += [display(seen, ship.id) for ship in seen.ships]
    found += [queries.fire_forecasts(seen, own[0]), queries.salvo_reach(seen, own[0])]
    found += [summary(seen), roster(seen)]
    found += [battle_ships.fleet(seen, each) for each in seen.tags]
    found += [battle_ships.survivors(seen), battle_ships.markers(seen)]
    return msgspec.json.encode(found, order="sorted")


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_hidden_changes_a_sides_view_or_its_answers(seed):
    for state in played(seed)[1][::3]:
        if not any(ship.side == "RED" for ship in state.ships):  # all were taken as prizes
            break
        assert answers(state, "RED", seed) == answers(
            with_secrets_changed(state, "RED"), "RED", seed
        )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_side_hears_of_no_move_that_it_could_not_see(seed):
    _, states, _, happenings = played(seed)
    for before, after, events in zip(states, states[1:], happenings[1:], strict=False):
        moved = {event.ship for event in events_for(events, "RED") if isinstance(event, Moved)}
        cloaked = {
            ship.id
            for ship in after.enemies_of("RED")
            if "cloaked" in ship.effects and before.waiting.stage == "orders"
        }
        assert not moved & cloaked


@pytest.mark.parametrize("seed", SEEDS)
def test_c30_a_ceasefire_bears_out_every_forecast_of_the_field(seed):
    for state in played(seed)[1][1::2]:
        if state.waiting and state.waiting.stage == "orders":
            agreed = dict.fromkeys(state.waiting.sides, orders("OFFER CEASEFIRE"))
            result = step(state, agreed, KeyedDice.from_seed(seed))[0].result
            forecasts = {view(state, tag).field.holders for tag in state.tags}
            assert forecasts <= {None, result.holders}


@pytest.mark.parametrize("seed", SEEDS[::4])
def test_an_activity_is_hindered_by_every_declared_effect_that_bars_it(seed):
    """So no declaration gives an effect that it was not registered with."""
    _, states, inputs, _ = played(seed)
    for state, texts in zip(states, inputs, strict=False):
        for tag, text in texts.items() if state.waiting.stage == "orders" else ():
            draft = Vetting(view(state, tag), orders(text)).draft
            for ship in draft.view.ships_of(tag):
                effects = [*ship.effects, *declared(draft.view, ship, draft.book)]
                barred = {bar for name in effects for bar in EFFECTS[name].bars}
                assert [each for each in barred if not draft.hindrance(ship, each)] == []


def test_a_design_that_spells_out_a_default_gives_the_digests_of_a_battle_that_is_stored():
    as_read_from_a_file = "".join(["war", "ship"])  # Not the default's own object.
    dice = KeyedDice.from_seed(0)
    state, _ = start(table.engagement(table.ship("RED-1", role=as_read_from_a_file)), dice)
    in_memory, reloaded = (step(each, {}, dice)[0] for each in (state, stored(state, BattleState)))
    assert digest(in_memory, b"key") == digest(reloaded, b"key")
