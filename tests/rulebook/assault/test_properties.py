import random
import re
from pathlib import Path

import pytest

from computer.assault import deck_orders
from computer.assault.trials import play, summary
from rulebook.assault.deck import BRIDGE, DOOR, FLOOR, RAMP
from rulebook.assault.events import Marched, Volley
from rulebook.assault.machine import start, step
from rulebook.assault.movement import together
from rulebook.assault.plans import Layout, deck_of, layout_of
from rulebook.assault.scenario import read_assault
from rulebook.assault.state import ROLES, Setup, foe
from rulebook.assault.view import events_for, view
from rulebook.dice import KeyedDice
from rulebook.errors import BadInput
from rulebook.ships.design import Design
from rulebook.ships.stock import navies
from tests.rulebook.assault.deck import Fight, orders


def walk_from_bridge(rows):
    """On foot, and by the drawing alone."""
    reached = {(x, y) for y, row in enumerate(rows) for x, kind in enumerate(row) if kind == BRIDGE}
    frontier = list(reached)
    while frontier:
        x, y = frontier.pop()
        for onward in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} - reached:
            if rows[onward[1]][onward[0]] in (FLOOR, DOOR, RAMP):
                reached.add(onward)
                frontier.append(onward)
    return reached


def test_k1_the_bridge_is_reachable_from_every_breach_on_every_generated_deck():
    layouts = {Layout(length, f"plan {n}") for length in range(12, 51) for n in range(2)}
    layouts |= {layout_of(design) for navy in navies().values() for design in navy.designs}
    for layout in layouts:
        deck = deck_of(layout)
        reached = walk_from_bridge(deck.rows)
        assert {landing[:2] for landing in deck.landings.values()} <= reached, layout
        assert {square[:2] for square in deck.ways if not square.aloft} == reached, layout
        assert len(deck.landings) > layout.length
        for end in (deck.catwalk[0], deck.catwalk[-1]):
            assert any(deck.at(way) == RAMP for way in deck.ways[end]), layout


@pytest.mark.parametrize(("mass", "length"), [(8, 12), (80, 20), (200, 50), (400, 50)])
def test_k1_a_designs_deck_is_a_quarter_of_its_mass_long_whatever_it_is_called(mass, length):
    one, other = (layout_of(Design(name=name, mass=mass, hull=4)) for name in "AB")
    assert (one.length, one) == (length, other)


def random_orders(chance, known):
    squares = [str(square) for square in known.deck.ways if not square.aloft]
    goal = chance.choice(["BRIDGE", "BRIDGE", "BREACH", "HOLD", *chance.sample(squares, 2)])
    manner = chance.choice(["", "CATWALK", "WALLS", "PACE 2", "PACE 3 CATWALK WALLS"])
    text = f"GOAL {chance.choice(['ALL', 1, 2, 13])} {goal} {manner}; GOAL 3 WITHDRAW"
    hull = chance.choice(list(known.deck.landings))
    return orders(f"{text}; BREACH {chance.randint(1, 3)} AT {hull} EXPLOSIVES 30")


@pytest.mark.parametrize("seed", range(6))
def test_k2_k3_random_play_keeps_to_the_rules_and_to_what_is_seen(seed):
    chance, dice = random.Random(seed), KeyedDice.from_seed(seed)
    sizes = {"attackers": chance.randint(1, 12), "defenders": chance.choice([1, 4, 12])}
    state = start(Setup(length=chance.randint(12, 32), plan=str(seed), **sizes), dice)
    while not state.result:
        given = {role: random_orders(chance, view(state, role)) for role in ROLES}
        before, (state, events) = state, step(state, given, dice)
        places = [squad.at for squad in state.squads if squad.at]
        assert len(set(places)) == len(places)
        assert set(places) <= set(state.deck.ways)
        fired = any(isinstance(event, Volley) for event in events)
        for role in ROLES:
            assert len(state.squads_of(role)) + state.dead[role] == state.strength[role]
            eyes = state.places_of(role)
            for at in view(state, role).places_of(foe(role)):
                assert any(state.deck.sees(at, eye) for eye in eyes)
            marches = [e for e in events_for(events, role) if isinstance(e, Marched)]
            assert all(march.squad[0] == role[0].upper() for march in marches)
            assert fired or all(sum(map(state.deck.cost, m.path[1:])) <= 4 for m in marches)
            for group in state.commands[role].groups:
                was, now = (
                    [s.at for s in each.squads_of(role, group.number)] for each in (before, state)
                )
                if not fired and group.aim != "withdraw" and all(was + now) and together(was):
                    assert together(now)


def test_the_computer_wins_on_either_side_and_uses_the_catwalk_and_the_walls():
    runs = [summary(*play(Setup(), seed), seed) for seed in range(6)]
    assert {run.winner for run in runs} == set(ROLES)
    assert not [refusal for run in runs for refusal in run.refused_orders]
    assert sum(run.catwalk_moves["attacker"] for run in runs) >= len(runs)
    for role in ROLES:
        assert all(run.wall_shots[role] for run in runs)


def test_an_outnumbered_crew_takes_to_the_catwalk_against_boarders_from_aft():
    def player(known):
        if known.role == "defender":
            return deck_orders(known)
        return [] if known.turn else orders("BREACH 1 AT A32 EXPLOSIVES 0; GOAL ALL BRIDGE CATWALK")

    runs = [summary(*play(Setup(attackers=8), seed, player), seed) for seed in range(2)]
    assert all(run.catwalk_moves["defender"] for run in runs)


def test_a_strong_party_does_not_wait_for_groups_that_it_is_blocking():
    _, turns = play(Setup(length=22, plan="p9", attackers=9, defenders=5), seed=9)
    busy = "".join(".x"[any(isinstance(e, Marched | Volley) for e in turn)] for turn in turns)
    assert "....." not in busy


def test_an_assault_replays_from_its_orders_as_text():
    log = []

    def recording(known):
        log.append(";".join(map(str, given := deck_orders(known))))
        return given

    setup = Setup(length=20, attackers=3, defenders=2)
    played, texts = play(setup, "seed", recording), iter(log)
    assert play(setup, "seed", lambda known: orders(next(texts))) == played


def test_the_guides_orders_are_accepted_and_its_scenario_is_the_stock_one():
    guide = (Path(__file__).parents[3] / "docs" / "boarding.md").read_text("utf-8")
    examples = re.findall(r"`((?:BREACH|GOAL|CONSULT) .*?)`", guide)
    assert len(examples) > 10
    for example in examples:
        Fight().vet(example)
    assert read_assault(re.search("```toml(.*?)```", guide, re.DOTALL)[1].encode()).setup == Setup()


def test_a_scenarios_faults_are_all_named():
    with pytest.raises(BadInput) as refusal:
        read_assault(b'lenght = 3\nattackers = 13\n[defender]\norders = ["READY"]')
    assert refusal.value.problems == [
        "defender: orders for turn 1: line 1: READY is not an order for a deck assault",
        'unknown key "lenght"; did you mean "length"?',
        "attackers must be from 1 to 12, not 13",
    ]


def test_a_plan_s_word_draws_the_same_deck_in_any_case():
    stock, capital, other = (deck_of(Layout(14, word)).rows for word in ("stock", "Stock", "other"))
    assert capital == stock != other
