import pytest

from rulebook.ships.doctrine import Doctrine
from rulebook.ships.doctrine_check import doctrine_breaches, hull_range
from rulebook.ships.regulations import design_breaches, navy_breaches
from rulebook.ships.stock import navies, stock_design
from tests.rulebook.ships.yard import FORWARD, beam, part, ship

PLAIN = Doctrine("average", screens=False, armour=False, primary=("beams",))
SIZES = {"DDH": (60, 18), "CE": (100, 30), "BB": (200, 60), "BDN": (250, 75), "CVE": (170, 50)}


def of_class(code, *systems, **keys):
    mass, hull = SIZES[code]
    return ship(*systems, mass=mass, hull=hull, **{"class": code}, **keys)


@pytest.mark.parametrize(("code", "mend"), [("DDH", "save 30"), ("CH", "add 20")])
def test_c23_points_lie_in_the_range_of_the_class(code, mend):
    [breach] = design_breaches(ship(**{"class": code}))
    assert f"it costs 180: {mend}" in breach


@pytest.mark.parametrize(
    ("code", "entry", "limit"),
    [
        ("BB", part("hangar"), 0),
        ("BDN", part("hangar"), 1),
        ("CVE", part("hangar"), 3),
        ("DDH", part("fire_control"), 1),
        ("CE", part("fire_control"), 2),
        ("BB", beam(2, FORWARD), 5),
        ("BB", beam(1), 4),
        ("DDH", part("pds"), 2),
        ("CE", part("pds"), 4),
        ("BB", part("pds"), 6),
    ],
)
def test_c23_systems_are_limited_by_class(code, entry, limit):
    assert design_breaches(of_class(code, *[entry] * limit)) == []
    [breach] = design_breaches(of_class(code, *[entry] * (limit + 1)))
    carrier = {"BB": "CVE", "BDN": "CVL", "CVE": "CVL"}[code] if entry == part("hangar") else None
    mend = f"remove 1, or make its class {carrier}" if carrier else "remove 1"
    assert breach.endswith(f"is {limit}, and it has {limit + 1}: {mend} (C23)")


def test_c23_capital_ships_may_have_any_number_of_fire_controls():
    assert design_breaches(of_class("BB", part("fire_control", count=9))) == []


def test_c23_one_design_a_class():
    twins = [of_class("CE", name="A"), of_class("CE", name="B")]
    assert navy_breaches(twins) == ["A, B: class CE may have one design: drop 1 (C23)"]


def test_c23_twelve_designs_at_most():
    designs = [*navies()["aldermark"].designs, stock_design("Albatross")]
    assert "13 warship designs, and the limit is 12: drop 1 (C23)" in navy_breaches(designs)


def test_c23_no_warship_is_slower_than_a_heavier_one():
    light, heavy = of_class("CE", name="Light", thrust=2), of_class("BB", name="Heavy", thrust=3)
    assert navy_breaches([light, heavy]) == [
        "Light: thrust 2 is less than that of the heavier Heavy: raise it to 3 (C23)"
    ]
    assert navy_breaches([light, of_class("BB", thrust=3, role="mothership")]) == []


@pytest.mark.parametrize(
    ("mass", "grade", "boxes"),
    [(100, "average", (25, 35)), (50, "weak", (8, 12)), (10, "average", (2, 4))],
)
def test_c24_hulls_lie_within_five_points_or_one_box(mass, grade, boxes):
    assert hull_range(mass, grade) == boxes


@pytest.mark.parametrize(
    ("systems", "keys", "mend"),
    [
        ([], {"hull": 23}, "25 to 35 boxes, and it has 23: add 2"),
        ([], {"hull": 36}, "remove 1"),
        ([], {"armour": 4}, "no armour: remove all 4"),
        ([part("screen", level=1)], {}, "no screens"),
        ([beam(2), part("pulse_torpedo", arcs=["F"])], {}, "3 of its 7 weapon mass, under half"),
    ],
)
def test_c24_each_departure_comes_with_its_mend(systems, keys, mend):
    [breach] = doctrine_breaches(ship(*systems, **keys), PLAIN)
    assert mend in breach
    assert doctrine_breaches(ship(*systems, **keys, role="mothership"), PLAIN) == []


def test_c24_exactly_half_is_enough_and_hangars_are_not_weapons():
    design = ship(beam(3, ["F"]), part("pulse_torpedo", arcs=["F"]), part("hangar"))
    assert doctrine_breaches(design, PLAIN) == []


@pytest.mark.parametrize("primary", [(), ("beams", "beams"), ("beams", "needles", "missiles")])
def test_c24_a_doctrine_has_one_or_two_families(primary):
    with pytest.raises(ValueError, match="one or two"):
        Doctrine("weak", screens=True, armour=True, primary=primary)
