"""What must hold of standing orders (C37), in campaigns played at random."""

from random import Random

import pytest

from campaign.resolution import Intent, closed_orders
from computer.campaign import standing
from rulebook.orders.parser import parse
from rulebook.orders.submission import SavedOrders, reopen
from rulebook.strategy.events import Refused
from rulebook.strategy.fleets import ships_of
from rulebook.strategy.lexicon import lexicon_of
from rulebook.strategy.planning.forecast import check
from rulebook.strategy.standing import in_force, subject, target
from rulebook.strategy.turn import BattlesFought, step
from rulebook.strategy.view import view
from tests.rulebook.strategy.chaos import random_orders, random_outcome, random_steps
from tests.rulebook.strategy.test_properties import with_secrets_changed


def random_standing_orders(known, random):
    pick = random.choice
    fleets = [f'"{fleet.name}"' for fleet in known.fleets] or ["Alpha"]
    ships = fleets * 3 + [ship.id for ship in ships_of(known.fleets)][:4]
    yard, place = pick(known.workshops or ["0101"]), pick(known.systems).hex
    design = f'"{pick(known.faction.catalogue)}"'
    choices = [
        f"RALLY {yard} TO {place}",
        f"RALLY {yard} ON {pick(fleets)}",
        f"ALWAYS BUILD {pick([1, 3])} {design} AT {yard}",
        f"ALWAYS PICKET {pick([*ships, 'ALL'])}",
        "ALWAYS REARM ALL",
        f"UNITE {pick(ships)} WITH {pick(fleets)}",
        f"UNITE {pick(ships)} WITH {pick(fleets)}",
        f"UNITE {pick(ships)} AT {place}",
        f"DELEGATE {pick([*ships, 'ALL'])}",
        "DELEGATE SCOUTING",
        f"BUILD 2 {design} AT {yard}\nMOVE NEW {design} TO {place}",
        pick([each.cancel for each in in_force(known)] or [""]),
    ]
    return random.sample(choices, 3)


def read(state, tag, text):
    known = view(state, tag)
    return known, reopen(SavedOrders(text), lexicon_of(known)).parsed


def play(seed, **options):
    """Each turn of each faction, as (state, tag, text, the answer, the next state, events)."""
    random = Random(seed)
    state, _, dice, *_ = next(random_steps(seed, **options))
    while state.phase != "ended":
        texts = {}
        if state.phase == "orders":
            for tag in (tag for tag, faction in state.factions.items() if not faction.out):
                known = view(state, tag)
                lines = random_orders(known, random).split("\n")[:6]
                lines += random_standing_orders(known, random)
                random.shuffle(lines)
                texts[tag] = "\n".join(lines)
            input = closed_orders(state, {tag: Intent(text, None) for tag, text in texts.items()})
        else:
            input = BattlesFought({b.key: random_outcome(b, random) for b in state.battles})
        after, events = step(state, input, dice.fork(state.turn))
        for tag, text in texts.items():
            yield state, tag, text, standing.checked(*read(state, tag, text)), after, events
        state = after


@pytest.fixture(scope="module")
def turns():
    games = [play(1), play(2, fleet_caps=True), play(3, mode="resource-free")]
    return [turn for game in games for turn in game]


def test_random_play_brings_about_every_kind_of_line(turns):
    verbs = {line.split()[0] for *_, answer, _, _ in turns for line in answer.standing}
    assert verbs >= {"BUILD", "MOVE", "TRANSFER", "UNITE", "STOP"}


def test_they_cause_no_refusal_and_change_no_written_move(turns):
    for state, tag, text, answer, _, events in turns:
        alone = check(*read(state, tag, text))
        assert set(alone.accepted) <= set(answer.accepted), text
        told = [e for e in events if isinstance(e, Refused) and e.audience == tag]
        assert len(told) == len(read(state, tag, text)[1].lines) - len(answer.accepted), text
        if alone.accepted == answer.accepted:
            ends = {fleet.name: fleet.ends for fleet in answer.forecast.fleets}
            for fleet in (f for f in alone.forecast.fleets if f.line and f.name in ends):
                assert ends[fleet.name] == fleet.ends, text


def test_the_forecast_is_what_the_turn_does(turns):
    for state, tag, text, answer, after, _ in turns:
        if state.turn and not state.options.lost_chance and not state.options.resource_free:
            fleets = {(f.name, f.hex, len(f.ships)) for f in after.factions[tag].fleets}
            assert fleets == {
                (f.name, f.ends, len(f.ships) + sum(f.new_ships.values()))
                for f in answer.forecast.fleets
            }, text


def test_every_order_in_force_has_its_fleets_and_is_ended_by_its_cancel(turns):
    for state, tag, *_ in turns[::5]:
        known = view(state, tag)
        names = {None, *(fleet.name for fleet in known.fleets)}
        assert all({subject(each), target(each)} <= names for each in known.faction.standing)
        for each in standing.checked(known, parse("")).in_force:
            answer = standing.checked(known, parse(each.cancel))
            assert answer.problems == [], each
            assert each.order not in [kept.order for kept in answer.in_force]


def test_c4_nothing_hidden_changes_what_they_do(turns):
    for state, tag, text, answer, *_ in turns[::7]:
        other = with_secrets_changed(state, tag, in_sight=state.factions[tag].sightings)
        assert standing.checked(*read(other, tag, text)) == answer
