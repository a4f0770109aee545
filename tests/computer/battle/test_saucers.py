import pytest

from computer.battle import computer_orders, expand_orders, fight
from computer.battle.fighting import play_on
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.events import Fired, MarkerPlaced, Noted, OrderRefused
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.scenario import force_of
from rulebook.dice import KeyedDice
from rulebook.ships.stock import stock_design, stock_task_force
from tests.rulebook.battle.splaarg.saucers import both_forms, docked, saucer
from tests.rulebook.battle.table import FIRECON, Table, beam, fit, orders, screen, ship

SAUCERS = ("Tureen", "Salver", "Salver", "Trencher", "Skillet", "Ramekin", "Coaster", "Eggcup")
EVERYTHING = {
    *("nova", "nova disc", "retro rocket", "electromagnomine"),
    *("electro_leeches", "docks with {other}"),
}


def seen_in_battle(form, seed):
    forces = (
        force_of("RED", [stock_design(name) for name in SAUCERS]),
        force_of("BLU", stock_task_force("human", 1700)),
    )
    engagement = Engagement(forces, options=BattleOptions(splaarg_rules=form, battle_turns=12))
    for event in fight(engagement, KeyedDice.from_seed(seed)).events:
        assert not isinstance(event, OrderRefused), event
        match event:
            case MarkerPlaced():
                yield event.kind
            case Fired():
                yield event.weapon
            case Noted():
                yield event.note


@both_forms
def test_the_computer_uses_every_splaarg_system_over_a_set_of_seeded_battles(form):
    unused = set(EVERYTHING)
    for seed in range(40):
        unused -= set(seen_in_battle(form, seed) if unused else ())
    assert not unused


@both_forms
def test_z11_the_admiral_trips_a_charging_enemy_with_its_infraball(form):
    def weapons_that_hit(seed):
        table = Table(
            saucer("RED-1", FIRECON, beam(2), fit("infraball"), thrust=6, speed=4),
            ship("BLU-1", FIRECON, beam(2), at=(3 * seed, 50), course=6, speed=8, thrust=4),
            splaarg_rules=form,
        )
        played = play_on(
            table.state,
            KeyedDice.from_seed(seed),
            lambda view: computer_orders(view, "admiral" if view.tag == "RED" else "cadet"),
            6,
        )
        return {event.weapon for event in played.events if isinstance(event, Fired)}

    assert sum("infraball" in weapons_that_hit(seed) for seed in range(5)) >= 4


def planned(table, tag="RED"):
    return [str(order) for order in computer_orders(table.view(tag))]


@pytest.mark.parametrize(("cloud", "word"), [("acid_cloud", "ACID"), ("alkaline_cloud", "ALKALI")])
def test_z6_the_admiral_drops_a_cloud_in_the_path_of_a_pursuer(cloud, word):
    pursuer = ship("BLU-1", FIRECON, beam(2), at=(0, -14), speed=10)
    table = Table(saucer("RED-1", FIRECON, beam(2), fit(cloud), speed=12), pursuer)
    assert any(order.startswith(f"USE RED-1 {word}") for order in planned(table))


def test_the_computer_docks_an_escort_under_a_screen_but_never_one_that_is_the_players():
    cruiser = saucer("RED-1", FIRECON, beam(2), screen(1), mass=60, thrust=4, speed=4)
    escort = saucer("RED-2", FIRECON, beam(2), thrust=4, speed=4, at=(3, 0))
    table = Table(cruiser, escort, ship("BLU-1", FIRECON, beam(1), at=(0, 80)))
    assert not any("DOCK" in str(o) for o in expand_orders(table.view(), orders("AUTO RED-1")))
    assert table.turn(2, RED=";".join(planned(table)))["RED-1"].partner == "RED-2"


def test_the_computer_passes_a_shot_from_a_failing_ship_to_its_partner():
    ships = (saucer(f"RED-{n}", fit("infraball"), thrust=2) for n in (1, 2))
    table = docked("amended", *ships)
    table["RED-1"].spent, table["RED-2"].hull = {"ball": 1}, 150
    assert "USE RED-2 BALL PASS" in planned(table)


@pytest.mark.parametrize(("beams", "shuts_down"), [(1, True), (6, False)])
def test_a_mined_ship_shuts_down_unless_its_fire_is_worth_more(beams, shuts_down):
    victim = ship("BLU-1", FIRECON, beam(2, beams), at=(0, 5))
    table = Table(saucer("RED-1", fit("electromagnomine")), victim)
    table.turn(RED="USE RED-1 MINE 3", BLU="CEASE BLU-1")
    assert ("SHUTDOWN BLU-1" in planned(table, "BLU")) == shuts_down


def test_a_ship_on_auto_does_not_shut_down_over_its_player_s_order():
    victim = ship("BLU-1", FIRECON, beam(1), at=(0, 5))
    table = Table(saucer("RED-1", fit("electromagnomine")), victim)
    table.turn(RED="USE RED-1 MINE 3", BLU="CEASE BLU-1")

    def expanded(text):
        return map(str, expand_orders(table.view("BLU"), table.check(text, "BLU").orders))

    assert "SHUTDOWN BLU-1" in expanded("AUTO ALL")
    assert "SHUTDOWN BLU-1" not in expanded("AUTO ALL; BOARD BLU-1 TARGET RED-1")


def test_a_saucer_on_auto_does_not_raise_its_disc_over_its_player_s_order():
    gunship = ship("BLU-1", FIRECON, beam(3, 6), at=(0, 5))
    table = Table(saucer("RED-1", fit("nova_disc"), hull=4), gunship)

    def expanded(text):
        return map(str, expand_orders(table.view(), table.check(text).orders))

    assert "USE RED-1 DISC" in expanded("AUTO ALL")
    assert "USE RED-1 DISC" not in expanded("AUTO ALL; BOARD RED-1 TARGET BLU-1")


def test_the_computer_steers_round_a_cloud():
    hunter = ship("BLU-1", FIRECON, beam(1), at=(0, -14), speed=8, thrust=6, hull=8)
    table = Table(saucer("RED-1", fit("acid_cloud"), speed=20), hunter).turn(RED="USE RED-1 ACID")
    assert table.check("", "BLU").warnings
    assert not table.check(";".join(planned(table, "BLU")), "BLU").warnings
