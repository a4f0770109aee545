import pytest

from rulebook.ships.classes import (
    class_for_points,
    class_name,
    class_of,
    is_auxiliary,
    sensor_class,
    size_group,
)
from rulebook.ships.summary import armament, defences
from tests.rulebook.ships.yard import FORWARD, beam, part, ship


@pytest.mark.parametrize(
    ("points", "code"),
    [(8, "SC"), (35, "SC"), (36, "CT"), (205, "CL"), (400, "BB"), (476, "BDN"), (1500, "SDN")],
)
def test_c12_points_give_the_first_class_that_holds_them_or_the_nearest(points, code):
    assert class_for_points(points) == code


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, ("CL", "CL", "cruiser", "light cruiser")),
        ({"class": "DDH"}, ("DDH", "DDH", "escort", "heavy destroyer")),
        ({"class": "CVE"}, ("CVE", "CVE", "capital", "escort carrier")),
        ({"class": "AOE"}, ("CL", "CL", "cruiser", "light cruiser")),
        ({"role": "merchant", "class": "BB"}, ("MER", "MER", "civilian", "merchant")),
        ({"role": "merchant", "class": "AOE"}, ("AOE", "MER", "civilian", "fleet auxiliary")),
        ({"role": "base"}, ("BASE", "BASE", "base", "base")),
        ({"role": "mothership"}, ("MS", "MS", "mothership", "mothership")),
    ],
)
def test_c12_what_a_design_counts_as(keys, expected):
    design = ship(**keys)
    found = (class_of(design), sensor_class(design), size_group(design), class_name(design))
    assert found == expected


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        (beam(1, count=5), "MER"),
        (beam(1, count=6), "CL"),
        (part("hangar"), "CE"),
        (part("pds", count=6), "MER"),
    ],
)
def test_c12_a_merchant_with_over_a_twentieth_in_arms_is_a_warship(entry, code):
    assert sensor_class(ship(entry, role="merchant")) == code


@pytest.mark.parametrize(
    ("race", "entry", "civilian"),
    [
        ("human", beam(1), True),
        ("human", beam(2), False),
        ("human", part("adfc"), False),
        ("human", part("submunition", arcs=["F"]), False),
        ("splaarg", beam(1), True),
        ("splaarg", beam(2), False),
        ("splaarg", part("acid_cloud"), False),
        ("kravak", part("kgun", arcs="all", **{"class": 1}), True),
        ("kravak", part("kgun", arcs=["F"], **{"class": 2}), False),
        ("kravak", part("mkp", arcs=["F"]), False),
        ("phalon", part("pulser", arcs=["F"]), True),
        ("phalon", part("plasma_bolt", arcs=["FP", "F", "FS"], **{"class": 1}), False),
        ("phalon", part("adfc"), False),
        ("savasku", part("stinger", arcs=["FP", "F", "FS"]), True),
        ("savasku", part("pod_launcher", arcs=["F"]), False),
    ],
)
def test_c12_a_civilian_has_no_adfc_and_no_weapon_but_its_races_lightest_gun(race, entry, civilian):
    power = {"power": 10} if race == "savasku" else {}
    design = ship(entry, role="merchant", race=race, **power)
    assert (size_group(design) == "civilian") == civilian


def test_d14_an_auxiliary_needs_fifty_mass_of_cargo():
    aoe = {"role": "merchant", "class": "AOE"}
    assert is_auxiliary(ship(part("hold", mass=50), **aoe))
    assert not is_auxiliary(ship(part("hold", mass=49), **aoe))
    assert not is_auxiliary(ship(part("hold", mass=50, kind="troop"), **aoe))
    assert not is_auxiliary(ship(part("hold", mass=50), role="merchant"))


def test_the_summary_counts_like_weapons_together():
    design = ship(
        beam(2, FORWARD),
        beam(2),
        part("hangar"),
        part("salvo_launcher", arcs=FORWARD),
        part("magazine", salvos=2, er_salvos=1),
        part("pds", count=2),
        armour=3,
    )
    assert armament(design) == "2× class-2 beam, salvo launcher (3 salvos), fighter bay"
    assert defences(design) == "hull 30, armour 3, 2× PDS"
    assert armament(ship(part("pds"))) == "unarmed"
