"""The computer among terrain: every race, place and option at random, and its choices."""

from random import Random

import pytest
from msgspec.structs import replace

from computer.battle import computer_orders, fight
from computer.battle.appraisal import Appraisal
from computer.battle.ground import chosen_ground
from computer.battle.vantage import vantages
from mailroom.letters.pictures import battle_plot
from rulebook.battle.engine.sight import obstruction
from rulebook.battle.engine.terrain import TERRAIN
from rulebook.battle.machine import step
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.events import Fired, OrderRefused
from rulebook.battle.model.features import Ground
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.model.shapes import disc
from rulebook.battle.phases.ending import QUIET_TURNS
from rulebook.battle.scenario import force_of
from rulebook.battle.terrain.battlezone import PHENOMENA
from rulebook.battle.views.display import display
from rulebook.battle.views.report import as_text, report
from rulebook.battle.views.view import view
from rulebook.dice import KeyedDice
from rulebook.ships.stock import navies, stock_design, stock_task_force
from shipyard.sheets import ship_sheet
from tactical.pictures.motifs import MOTIFS
from tests.rulebook.battle.chaos import random_options
from tests.rulebook.battle.table import FIRECON, beam, ship
from tests.rulebook.battle.terrain.ground import Field

SEEDS = [*range(6), *(pytest.param(seed, marks=pytest.mark.lengthy) for seed in range(6, 50))]


def random_battle(seed):
    chance = Random(seed)
    fleets = chance.choices(list(navies().values()), k=chance.choice([2, 2, 3]))
    forces = tuple(
        force_of(
            tag,
            stock_task_force(navy.race, 600, navy.id)
            + [design for design in navy.designs if design.role == "base" and tag == "BLU"],
        )
        for tag, navy in zip(("RED", "BLU", "GRN"), fleets, strict=False)
    )
    ground = Ground(
        habitable=chance.random() < 0.5,
        close=chance.random() < 0.5,
        phenomena=tuple(chance.sample(sorted(PHENOMENA), chance.choice([0, 3, 8]))),
    )
    place = chance.choice(["space", "world", "giant", "belt"])
    return Engagement(forces, "BLU", place, BattleOptions(**random_options(chance)), ground)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_mix_of_terrain_races_and_options_is_fought_out_and_can_be_shown(seed):
    engagement = random_battle(seed)
    record = fight(engagement, KeyedDice.from_seed(seed))
    assert not [event for event in record.events if isinstance(event, OrderRefused)]
    entered = [each.id for force in engagement.forces for each in force.ships]
    assert sorted(each.id for each in record.outcome.ships) == sorted(entered)
    seen = view(record.state, "RED")
    assert as_text(report(seen, record.events)).startswith("Deployment")
    assert battle_plot(seen).count("data-feature") == len(seen.terrain)
    assert all("<svg" in ship_sheet(display(seen, each.id)) for each in seen.ships if each.neutral)


def test_every_kind_of_terrain_has_a_look_and_a_rule_in_words():
    assert MOTIFS.keys() == TERRAIN.keys()
    assert all(kind.about and kind.rule for kind in TERRAIN.values())


def flown(table, turns):
    state, dice = table.state, KeyedDice.from_seed(0)
    for _ in range(turns):
        if not state.waiting:
            break
        state.quiet_turns = 0
        state, _ = step(state, {"RED": computer_orders(view(state, "RED"))}, dice)
    return state.ship_by_id["RED-1"]


def test_it_goes_round_a_world_that_lies_between_it_and_the_enemy():
    red = ship("RED-1", FIRECON, beam(1), at=(0, -30), speed=8, thrust=4)
    table = Field(red, ship("BLU-1", at=(0, 30), role="base")).put("world", disc((0, 0), 6))
    after = flown(table, 7)
    assert (after.status, after.at[1] > 3) == ("active", True)


def test_it_holds_altitude_against_a_giants_steepest_band():
    red = ship("RED-1", FIRECON, beam(1), at=(0, -30), thrust=4)
    table = Field(red, ship("BLU-1", at=(0, 30), role="base"), place="giant", ground=Ground(band=6))
    assert flown(table, 20).active


@pytest.mark.parametrize(("thrust", "dives"), [(2, False), (4, True)])
def test_p12_it_flees_by_a_giants_edge_only_with_the_thrust_to_survive_it(thrust, dives):
    hunter = ship("BLU-1", FIRECON, beam(1), at=(0, 30), role="base")
    red = ship("RED-1", at=(0, -30), course=2, speed=2, thrust=thrust)
    table = Field(red, hunter, place="giant", ground=Ground(band=3))
    table["RED-1"].at = (18, 30)
    after = flown(table, 5)
    assert after.status != "destroyed"
    assert table.one("giant").shape.holds(after.at) == dives


def test_a_ship_on_auto_is_not_plotted_out_of_its_players_slingshot():
    red = ship("RED-1", FIRECON, beam(1), at=(2, -3), speed=6, thrust=2)
    table = Field(red, slingshot=True).put("asteroid", disc((0, 0), 0.25))
    given = table.check("SLINGSHOT RED-1 TO 6").orders
    assert "PLOT" not in [order.verb() for order in computer_orders(table.view(), given=given)]


def test_a_ship_with_no_drive_takes_to_orbit():
    table = Field(ship("RED-1", FIRECON, beam(1), at=(0, -6))).put("world", disc((0, 0), 4))
    assert flown(table, 6).orbit


def on_offer(own, enemy):
    forces = tuple(
        force_of(tag, [stock_design(name) for name in names])
        for tag, names in (("RED", enemy), ("BLU", own))
    )
    return {
        place: Engagement(forces, "BLU", place) for place in ("space", "world", "giant", "belt")
    }


def test_a_weak_defender_keeps_its_way_out_and_a_strong_one_bars_the_enemys():
    assert chosen_ground(on_offer(["Lancer"], ["Lancer"] * 4)).place == "space"
    assert chosen_ground(on_offer(["Lancer"] * 4, ["Lancer"])).place == "giant"


def test_a_defender_stands_close_by_its_bases():
    offered = on_offer(["Lancer"], ["Lancer"] * 4)
    forces = on_offer(["Lancer", "Barbican"], ["Lancer"] * 4)["world"].forces
    chosen = chosen_ground(offered | {"world": replace(offered["world"], forces=forces)})
    assert (chosen.place, chosen.ground.close) == ("world", True)


def first_shot(table, turns):
    """The turn on which either side first fires, with the computer playing both."""
    state, dice = table.state, KeyedDice.from_seed(0)
    while state.waiting and state.turn <= turns:
        given = {tag: computer_orders(view(state, tag)) for tag in state.waiting.sides}
        turn, (state, events) = state.turn, step(state, given, dice)
        if any(isinstance(event, Fired) for event in events):
            return turn
    return None


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
@pytest.mark.parametrize(("planets", "apart"), [("compact", 6), ("true-scale", 15)])
def test_c30_fleets_that_a_world_parts_meet_before_a_stalemate(movement, planets, apart):
    ships = [
        ship(f"{tag}-{x + 1}", FIRECON, beam(2, 3), at=(x, y), course=course, thrust=2, hull=30)
        for tag, y, course in (("RED", -apart, 12), ("BLU", apart, 6))
        for x in (0, 1)
    ]
    table = Field(*ships, movement=movement, planets=planets).put("world", disc((0, 0), 6))
    assert first_shot(table, QUIET_TURNS)


def test_it_does_not_hang_back_at_the_edge_of_gun_range_from_an_enemy_in_cover():
    red = [ship(f"RED-{x + 1}", FIRECON, beam(2, 3), at=(x, -34), thrust=4) for x in (0, 1)]
    base = ship("BLU-1", FIRECON, beam(2, 3), at=(0, 4), role="base")
    table = Field(*red, base, movement="vector", planets="true-scale")
    assert first_shot(table.put("world", disc((0, 0), 6)), 10)


def test_p5_a_flanking_place_is_neither_inside_a_world_nor_behind_it():
    red = ship("RED-1", FIRECON, beam(2, 3), at=(0, -30), thrust=4)
    base = ship("BLU-1", FIRECON, beam(2, 3), at=(0, 12), role="base")
    seen = Field(red, base).put("world", disc((0, 0), 6)).view()
    appraisal = Appraisal(seen, OrderBook())
    places = [each.at for each in vantages(appraisal, (0, -30), appraisal.enemies, 24)]
    assert len(places) == 2
    assert not any(obstruction(seen, at, (0, 12)) for at in places)
