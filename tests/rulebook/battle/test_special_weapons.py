import pytest

from rulebook.battle.model.events import Fired, Noted
from tests.rulebook.battle.table import FIRECON, Table, beam, fit, screen, ship

NOVA = fit("nova_cannon")
WAVE = fit("wave_gun")


def test_b72_a_nova_sweeps_for_three_turns_past_screens_and_armour_hitting_friends_too():
    victims = [
        ship("BLU-1", screen(2), at=(1, 24), armour=(9,)),
        ship("BLU-2", at=(1.1, 20)),
        ship("RED-2", at=(2, 40)),
        ship("BLU-3", at=(3, 72), fighters=["heavy"]),
    ]
    table = Table(ship("RED-1", NOVA), *victims, nova_cannon=True).fly("BLU-3A", (0, 10))
    table.turn(*[2] * 6, RED="USE RED-1 nova", BLU="FLY ALL TO 0, 10")
    assert (table.lost("BLU-1"), table["BLU-3A"].status) == ((0, 12), "lost")
    table["BLU-1"].at = (50, 0)
    assert table.turn(*[2] * 4).lost("RED-2") == (0, 8)
    assert table.turn(2, 2).lost("BLU-3") == (0, 4)
    assert (table.lost("BLU-2"), table.state.markers) == ((0, 0), [])


def test_b72_an_armed_ship_has_no_thrust_screens_or_other_weapons():
    gunner = ship("RED-1", NOVA, screen(2), FIRECON, beam(1), thrust=2)
    table = Table(gunner, ship("BLU-1", FIRECON, beam(1), at=(5, 0)), nova_cannon=True)
    assert "arming its nova cannon" in table.refusal("PLOT RED-1 +1; USE RED-1 nova")
    assert table.turn(4, RED="USE RED-1 nova").lost("RED-1") == (0, 1)


def test_b73_a_wave_gun_charges_to_6_and_firing_empties_it():
    victims = [
        ship(f"BLU-{n}", at=at) for n, at in enumerate([(1, 12), (1.5, 24), (2, 36), (2, 9)], 1)
    ]
    table = Table(ship("RED-1", WAVE), *victims, wave_gun=True).turn(5, RED="USE RED-1 wave CHARGE")
    assert table.refusal("USE RED-1 wave FIRE") == "firing needs a charge of 6; RED-1 has 5"
    table.turn(1, RED="USE RED-1 wave CHARGE").turn(*[1] * 9, RED="USE RED-1 wave FIRE")
    assert [table.lost(victim.id)[1] for victim in victims] == [4, 3, 2, 0]
    assert "has 0" in table.refusal("USE RED-1 wave FIRE")


@pytest.mark.parametrize(("at", "damage"), [((3, 9), 1), ((9, 3), 0)])
def test_b73_a_firing_ship_has_no_screens_to_its_front(at, damage):
    table = Table(
        ship("RED-1", WAVE, screen(1)), ship("BLU-1", FIRECON, beam(1), at=at), wave_gun=True
    )
    table["RED-1"].fitting("wave").charge = 6
    assert table.turn(4, RED="USE RED-1 wave FIRE").lost("RED-1") == (0, damage)


def test_b73_a_gun_knocked_out_puts_its_charge_into_the_hull():
    needler = ship("BLU-1", FIRECON, fit("needle_beam", arcs="all"), at=(5, 0))
    table = Table(ship("RED-1", WAVE, armour=(9,)), needler, wave_gun=True)
    table["RED-1"].fitting("wave").charge = 5
    assert table.turn(6, BLU="USE BLU-1 needle AT RED-1 wave").lost("RED-1") == (0, 6)


def minefield(*ships):
    """A mine at (0, 4), live from the coming turn."""
    layer = ship("RED-1", fit("minelayer", mines=1), speed=10)
    return Table(layer, *ships, mines=True).turn(RED="USE RED-1 minelayer 4")


def test_b74_a_mine_attacks_the_enemy_that_passes_it_earliest_with_two_beam_dice():
    table = minefield(
        ship("BLU-1", at=(-38, 4), course=3, speed=20),
        ship("BLU-2", screen(1), at=(-25, 7), course=3, speed=20),
    )
    assert table.state.markers[0].at == (0, 4)
    assert table.turn(4, 5).lost("BLU-2") == (0, 1)
    assert (table.lost("BLU-1"), table.state.markers) == ((0, 0), [])
    assert "ready" in table.refusal("USE RED-1 minelayer")


def test_b74_a_mine_is_not_live_on_the_turn_it_is_laid():
    assert not minefield(ship("BLU-1", at=(1, 4))).told(Fired)


@pytest.mark.parametrize(
    ("dice", "left", "damage"), [((1, 4, 4), 0, 2), ((2,), 1, 0), ((3,), 0, 0)]
)
def test_b75_sweeping(dice, left, damage):
    table = minefield(ship("BLU-1", fit("minesweeper"), at=(1, 4)))
    table.turn(*dice, BLU="USE BLU-1 minesweeper")
    assert (len(table.state.markers), table.lost("BLU-1")[1]) == (left, damage)


@pytest.mark.parametrize(
    ("face", "taken", "returned"),
    [(1, 5, 0), (2, 3, 0), (3, 0, 0), (4, 0, 0), (5, 0, 3), (6, 0, 5)],
)
def test_x34_a_reflex_field_shares_out_beam_damage_armour_first(face, taken, returned):
    mirror = ship("BLU-1", fit("reflex_field"), FIRECON, beam(1), at=(0, 5), armour=(9,))
    table = Table(
        ship("RED-1", FIRECON, beam(3), screen(2), armour=(9,)), mirror, reflex_fields=True
    )
    table.turn(4, 5, 6, 4, face, BLU="USE BLU-1 reflex")
    assert (table.lost("BLU-1"), table.lost("RED-1")) == ((taken, 0), (returned, 0))


def ramming(gap=2, **design):
    rammer = ship("RED-1", hull=10, thrust=4, **design)
    return Table(rammer, ship("BLU-1", at=(0, gap), hull=200, armour=(5,), thrust=2), ramming=True)


@pytest.mark.parametrize(("gap", "dice"), [(2.1, ()), (2, (5,)), (2, (6, 2, 4))])
def test_x12_a_ram_needs_2_mu_a_6_and_the_better_roll(gap, dice):
    assert ramming(gap).turn(*dice, RED="RAM RED-1 TARGET BLU-1").lost("BLU-1") == (0, 0)


def test_x12_each_ship_deals_a_die_times_its_hull():
    table = ramming().turn(6, 3, 4, 3, 1, RED="RAM RED-1 TARGET BLU-1")
    assert (table.lost("BLU-1"), table["RED-1"].status) == ((5, 25), "destroyed")


def test_x7_merchants_never_ram():
    assert "never ram" in ramming(role="merchant").refusal("RAM RED-1 TARGET BLU-1")


def test_x12_a_ram_that_falls_short_is_explained_to_its_own_side_alone():
    (note,) = ramming(3).turn(RED="RAM RED-1 TARGET BLU-1").told(Noted)
    assert (note.rule, note.audience) == ("X12", ("RED",))


def test_a_weapon_ordered_to_fire_under_cease_draws_a_warning():
    table = Table(ship("RED-1", NOVA, WAVE), nova_cannon=True, wave_gun=True).turn(RED="CEASE ALL")
    assert table.check("USE RED-1 wave CHARGE").warnings == []
    assert table.check("USE RED-1 nova").warnings == [
        "RED-1 is under CEASE, so its nova will not fire"
    ]
