import pytest
from msgspec.structs import replace

from rulebook.ships.construction import design_warnings
from rulebook.ships.parts import pct
from rulebook.ships.pricing import (
    bill,
    fighter_cost,
    fighter_types,
    npv,
    points_with_fighters,
    spare_mass,
)
from rulebook.ships.races import fitted_parts
from tests.rulebook.ships.yard import FORWARD, beam, part, published_ships, ship


def optional_systems(design):
    return [part.name for _, part in fitted_parts(design) if part.optional]


def test_d1_every_published_ship_costs_its_printed_points():
    ships = published_ships()
    assert len(ships) >= 70
    priced = {design.name: (npv(design), spare_mass(design)) for design, _ in ships}
    assert priced == {design.name: (points, 0) for design, points in ships}


def test_d1_the_bill_lists_each_part_and_adds_up_to_the_npv():
    design = ship(beam(2, FORWARD, count=2), armour=5, thrust=4)
    assert bill(design) == [
        ("bare hull, mass 100", 0, 100),
        ("hull boxes", 30, 60),
        ("armour", 5, 10),
        ("main drive, thrust 4", 20, 40),
        ("FTL drive", 10, 20),
        ("2× class-2 beam (FP F FS)", 4, 12),
    ]
    assert npv(design) == 242


def test_d1_a_changed_copy_is_priced_afresh():
    design = ship()
    assert npv(design) == 180
    assert npv(replace(design, hull=31)) == 182


@pytest.mark.parametrize(
    ("mass", "percent", "expected"), [(25, 10, 3), (24, 10, 2), (45, 10, 5), (4, 5, 1)]
)
def test_d2_percentages_round_halves_up_and_never_to_nothing(mass, percent, expected):
    assert pct(mass, percent) == expected


def test_d2_a_drive_is_rounded_once():
    assert ("main drive, thrust 6", 9, 18) in bill(ship(mass=30, hull=9, thrust=6))


def test_d3_spare_mass_earns_a_warning_and_a_full_ship_none():
    assert design_warnings(ship()) == ["60 of its 100 mass is unused but still paid for (D3)"]
    assert design_warnings(ship(part("hold", mass=60))) == []


def test_weapons_without_fire_control_and_ships_without_ftl_earn_warnings():
    no_ftl, blind = design_warnings(ship(beam(1), hull=99, ftl=False))
    assert "no FTL drive" in no_ftl
    assert "no fire control" in blind


@pytest.mark.parametrize(("grade", "points"), [("none", 180), ("partial", 200), ("full", 220)])
def test_d4_streamlining(grade, points):
    assert npv(ship(streamlining=grade)) == points


@pytest.mark.parametrize(
    ("entry", "mass", "points"),
    [
        (part("fire_control"), 1, 4),
        (part("adfc"), 2, 8),
        (part("pds"), 1, 3),
        (beam(1), 1, 3),
        (beam(2, FORWARD), 2, 6),
        (beam(2), 3, 9),
        (beam(3, ["F"]), 4, 12),
        (beam(3), 9, 27),
        (beam(4, FORWARD), 12, 36),
        (part("pulse_torpedo", arcs=["F"]), 4, 12),
        (part("pulse_torpedo", arcs=FORWARD), 6, 18),
        (part("needle_beam", arcs=["F"]), 2, 6),
        (part("submunition", arcs=["F"]), 1, 3),
        (part("magazine", salvos=2, er_salvos=1), 7, 21),
        (part("salvo_rack", arcs=FORWARD), 4, 12),
        (part("salvo_rack", arcs=FORWARD, er=True), 5, 15),
        (part("screen", level=1), 5, 15),
        (part("screen", level=2, backups=1), 15, 45),
        (part("hangar"), 9, 27),
        (part("tender_bay", capacity=7), 11, 33),
        (part("hold", mass=12, kind="troop"), 12, 0),
        (part("tug", tow=63), 13, 26),
    ],
)
def test_d8_systems(entry, mass, points):
    design = ship(entry)
    assert bill(design)[-1][1:] == (mass, points)
    assert optional_systems(design) == []


@pytest.mark.parametrize(("level", "mass"), [(1, 3), (2, 6)])
def test_d8_screens_have_a_least_mass(level, mass):
    assert bill(ship(part("screen", level=level), mass=20, hull=6))[-1].mass == mass


@pytest.mark.parametrize(
    ("entry", "name", "mass", "points"),
    [
        (part("nova_cannon"), "nova cannon", 20, 60),
        (part("wave_gun"), "wave gun", 12, 36),
        (part("mt_missile"), "heavy missile", 2, 6),
        (part("minelayer", mines=3), "minelayer", 5, 12),
        (part("minesweeper"), "minesweeper", 5, 15),
        (part("ortillery"), "ortillery", 3, 9),
        (part("cloak"), "cloak", 10, 100),
        (part("reflex_field"), "reflex field", 10, 60),
        (part("sensors", grade="enhanced"), "sensors", 2, 8),
        (part("sensors", grade="superior"), "sensors", 4, 16),
        (part("ecm"), "ECM", 4, 16),
        (part("ecm", area=True), "ECM", 6, 24),
        (part("weasel", mimics="cruiser"), "weasel emitter", 2, 8),
        (part("weasel", mimics="capital"), "weasel emitter", 4, 16),
    ],
)
def test_d9_optional_systems_are_priced_and_named(entry, name, mass, points):
    design = ship(entry)
    assert bill(design)[-1][1:] == (mass, points)
    assert optional_systems(design) == [name]


def test_d13_humans_buy_any_fighter_and_pay_apart_from_the_npv():
    carrier = ship(part("hangar", count=2), fighters=["heavy", "torpedo"])
    assert {kind: fighter_cost(kind) for kind in fighter_types(carrier)} == {
        "standard": 18,
        "interceptor": 18,
        "attack": 24,
        "fast": 24,
        "long_range": 24,
        "heavy": 30,
        "torpedo": 36,
    }
    assert (npv(carrier), points_with_fighters(carrier)) == (234, 300)


@pytest.mark.parametrize(
    ("bays", "groups", "said"),
    [
        (1, 0, ["its fighter bay is empty"]),
        (3, 0, ["its 3 fighter bays are empty"]),
        (3, 2, ["1 of its 3 fighter bays is empty"]),
        (3, 3, []),
    ],
)
def test_d13_empty_bays_are_warned_of(bays, groups, said):
    warnings = design_warnings(ship(part("hangar", count=bays), fighters=["standard"] * groups))
    assert [each.partition(",")[0] for each in warnings if "D13" in each] == said
