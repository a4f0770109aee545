import pytest

from rulebook.ships.designfile import read_designs
from rulebook.ships.doctrine_check import racial_breaches
from rulebook.ships.pricing import bill, npv, snug_mass
from rulebook.ships.races import thrust_rating
from rulebook.ships.races.savasku import generators, thrust_cost
from rulebook.ships.regulations import design_breaches
from rulebook.ships.stock import navies
from rulebook.ships.track import crew_boxes
from rulebook.ships.writing import as_json, as_toml
from tests.rulebook.ships.yard import FORWARD, beam, part, problems_of, published_ships, ship

ORIGINAL = {"race": "splaarg", "splaarg_rules": "original"}


def cost(entry, **keys):
    return bill(ship(entry, **keys))[-1][1:]


@pytest.mark.parametrize(
    ("entry", "amended", "original"),
    [
        (part("acid_cloud"), (1, 3), (2, 6)),
        (part("alkaline_cloud"), (1, 4), (2, 8)),
        (part("electro_leeches"), (6, 18), (7, 17)),
        (part("nova_disc"), (15, 60), (12, 50)),
        (part("electromagnomine"), (4, 10), (4, 10)),
        (part("infraball"), (6, 18), (5, 20)),
        (beam(1), (1, 3), (1, 3)),
        (beam(2), (2, 6), (2, 6)),
        (beam(3), (6, 18), (5, 15)),
    ],
)
def test_z1_splaarg_weapons_have_a_price_in_each_edition(entry, amended, original):
    assert (cost(entry, race="splaarg"), cost(entry, **ORIGINAL)) == (amended, original)


def test_z1_only_the_amended_retro_rocket_comes_in_sizes():
    assert cost(part("retro_rocket", mass=5), race="splaarg") == (5, 10)
    assert cost(part("retro_rocket"), **ORIGINAL) == (3, 6)


@pytest.mark.parametrize(
    ("mass", "amended", "original"), [(40, 32, 80), (50, 40, 200), (100, 80, 800)]
)
def test_z1_the_splaarg_drive(mass, amended, original):
    def drive(**keys):
        return bill(ship(mass=mass, hull=10, thrust=4, **keys))[2].points

    assert (drive(race="splaarg"), drive(**ORIGINAL)) == (amended, original)


@pytest.mark.parametrize(
    ("systems", "keys", "cause"),
    [
        ([], {"race": "splaarg", "thrust": 9}, "from 0 to 8"),
        ([beam(2, FORWARD)], {"race": "splaarg"}, "covers 6 arcs"),
        ([part("hangar")], {"race": "splaarg"}, "not a type of Splaarg system"),
        ([part("pds")], {"race": "kravak"}, "not a type of Kra'Vak system"),
        ([part("hangar")], {"race": "kravak", "fighters": ["torpedo"]}, "standard, heavy"),
        ([], {"race": "savasku", "power": 9, "thrust": 4}, "Sa'Vasku ships have no thrust"),
        ([], {"race": "kravak", "streamlining": "full"}, "Kra'Vak ships have no streamlining"),
        ([], {"race": "savasku", "power": 9, "fighters": ["heavy"]}, "carry no fighters"),
        ([], {"race": "phalon", "armour": [4, 0]}, "layers each must be from 1"),
        ([], {"armour": [4, 2]}, "whole number, not a list"),
    ],
)
def test_d17_a_race_builds_only_its_own_way(systems, keys, cause):
    [problem] = problems_of(*systems, **keys)
    assert cause in problem


def test_a20_a22_a_savasku_ship_has_power_in_place_of_thrust_and_crew():
    living = ship(race="savasku", mass=80, power=22)
    assert generators(living) == (5, 5, 6, 6)
    assert (thrust_cost(living, 6), thrust_rating(living), crew_boxes(living)) == (10, 7, ())
    assert generators(ship(race="savasku", mass=10, hull=2, power=3)) == (1, 2)


def test_a35_to_a37_every_published_warship_keeps_its_races_doctrine():
    assert [breach for design, _ in published_ships() for breach in racial_breaches(design)] == []


@pytest.mark.parametrize(
    ("keys", "mends"),
    [
        ({"race": "kravak", "hull": 20, "armour": 2}, ["add 5", "remove 2", "add 3", "add 1"]),
        ({"race": "phalon", "armour": 3}, ["remove 5", "add 2", "add 1", "add 1"]),
        ({"race": "savasku", "power": 9, "armour": 12}, ["add 6", "remove 2", "add 1", "add 1"]),
    ],
)
def test_a35_to_a37_a_breach_gives_the_figure_that_mends_it(keys, mends):
    assert [breach.split(": ")[-1][:-6] for breach in racial_breaches(ship(**keys))] == mends


def test_a38_a_cortex_is_a_fire_control_and_a_spicule_a_pds():
    organs = part("cortex", count=3), part("spicule", count=5), part("drone_womb")
    breaches = " ".join(design_breaches(ship(*organs, race="savasku", power=9, **{"class": "CH"})))
    assert breaches.count("remove 1") == 3


def test_b55_a_warhead_is_free():
    assert npv(ship(part("mt_missile", warhead="emp"))) == npv(ship(part("mt_missile"))) == 186


def test_d3_the_snug_mass_is_the_least_that_holds_the_parts():
    # 30 hull boxes and 30 % of drives: 43 holds 30 + 9 + 4, and 42 just holds 30 + 8 + 4.
    assert snug_mass(ship(thrust=4)) == 42


@pytest.mark.parametrize("write", [as_toml, as_json])
def test_d20_what_is_written_reads_back_the_same(write):
    odd = ship(part("retro_rocket"), name='É "x" \\ 🚀', notes="a\n\tb\x7f\x01", **ORIGINAL)
    designs = [odd, *(design for navy in navies().values() for design in navy.designs)]
    assert read_designs(write([odd]).encode()) == [odd]
    assert read_designs(write(designs).encode()) == designs
    published = [design for design, _ in published_ships()]
    assert read_designs(write(published).encode()) == published


def test_d20_any_race_may_say_that_it_has_no_streamlining():
    assert ship(race="phalon", streamlining="none") == ship(race="phalon")
