import json
import random

import pytest

from rulebook.files.documents import read_document
from rulebook.ships.classes import class_of
from rulebook.ships.designfile import read_each
from rulebook.ships.pricing import npv, points_with_fighters, spare_mass
from rulebook.ships.regulations import design_breaches
from tests.support.needs import read_sample


def sample(name):
    return read_document(read_sample(f"shipbuilder/{name}.json"))


def built(*systems, **keys):
    """A roomy ship in the builder's format."""
    return {"name": "Trial", "mass": 100, "hull": {"points": 30}, "systems": list(systems), **keys}


def read(document, race=None):
    [reading] = read_each(document, race)
    return reading


@pytest.mark.parametrize(
    ("name", "code", "race", "points", "fighters", "warning"),
    [
        ("victoria", "BB", "human", 406, 0, None),
        ("majestic", "BC", "human", 358, 0, None),
        ("athena", "CT", "human", 48, 0, "allow it only one, so it now fires only forward"),
        ("ark-royal", "CVA", "human", 690, 108, None),
        ("komarov", "SDN", "human", 751, 18, None),
        ("foch", "SDN", "human", 855, 54, None),
        ("starliner", "MER", "human", 205, 0, None),
        ("ka-tak", "FF", "kravak", 79, 0, None),
        ("to-rok", "CL", "kravak", 196, 0, "says 178 points"),
        ("ptath", "BDN", "phalon", 522, 0, None),
    ],
)
def test_d23_each_sample_imports_at_the_books_price(name, code, race, points, fighters, warning):
    reading = read(sample(name))
    design = reading.design
    assert read(sample(name), race) == reading
    assert (design.race, npv(design), spare_mass(design)) == (race, points, 0)
    assert class_of(design) == code
    assert points_with_fighters(design) == points + fighters
    assert [warning in each for each in reading.warnings] == [True] * bool(warning)


def test_d24_entries_are_gathered_as_ours_are_written():
    def fields(name, kind):
        return [system.fields for system in read(sample(name)).design.fitted(kind)]

    assert fields("ark-royal", "screen") == [{"level": 2, "backups": 0}]
    assert fields("starliner", "hold") == [{"mass": 80, "kind": "passenger"}]
    assert [magazine["salvos"] for magazine in fields("majestic", "magazine")] == [3]
    assert (
        fields("foch", "salvo_launcher") == [{"magazine": fields("foch", "magazine")[0]["id"]}] * 3
    )
    assert fields("ptath", "pulser") == [{"mode": "M"}] * 7
    assert read(sample("ptath")).design.armour == (8, 4, 4)
    assert read(sample("starliner")).design.role == "merchant"
    assert {mkp.arcs for mkp in read(sample("ka-tak")).design.fitted("mkp")} == {("F",)}


@pytest.mark.parametrize(
    ("name", "race", "named"),
    [
        ("ka-tak", "human", ["advanced drive", "kgun", "mkp", "scatterGun", "D17"]),
        ("ptath", "human", ["layered armour", "pulser", "pbl", "shroud", "D17"]),
        ("komarov", "kravak", ["standard drive", "beam", "pds", "screen", "D17"]),
        ("victoria", "savasku", ["cannot describe a Sa'Vasku ship (D23)"]),
    ],
)
def test_d17_another_races_ship_is_refused_part_by_part(name, race, named):
    reading = read(sample(name), race)
    assert reading.design is None
    assert [word for word in named if word not in " ".join(reading.problems)] == []


def test_d18_the_foch_has_a_price_but_too_many_bays_for_a_player():
    breaches = design_breaches(read(sample("foch") | {"class": "SDN"}).design)
    assert any("fighter bays for class SDN is 2, and it has 3" in breach for breach in breaches)


@pytest.mark.parametrize(
    ("ship", "named"),
    [
        (built(weapons=[{"name": "graser", "class": 1}]), ["weapons 1 (graser)"]),
        (built({"name": "holofield"}, ordnance=[{"name": "amt"}]), ["holofield", "amt"]),
        (built({"name": "screen", "advanced": True}), ["advanced screen"]),
        (built({"name": "screen", "level": 0}), ["level must be 1 or more"]),
        (built(hull={"points": 30, "rows": 3}), ["3 rows"]),
        (built(armour=[[3, 2]]), ["regenerative armour"]),
        (built(hull={"points": 30, "stealth": "1"}, flawed=True), ["stealth", "flawed"]),
        (built({"name": "drive"}, {"name": "drive"}), ["only one drive"]),
        (built({"name": "salvo", "modifier": "twostage"}), ["twostage"]),
        (built({"name": "beam", "class": 2, "leftArc": "F", "numArcs": 2}), ["(beam): a class-2"]),
        (built(fighters=[{"type": "attack", "mods": ["fast"]}]), ['"attack" with "fast"']),
        (built(extras=[{"name": "turret"}]), ["turret"]),
    ],
)
def test_d26_what_the_fleet_books_lack_is_refused_by_name(ship, named):
    problems = read(ship).problems
    assert [word in problem for word, problem in zip(named, problems, strict=True)] == [True] * len(
        named
    )


def test_d24_parts_that_no_sample_has():
    design = read(
        built(
            {"name": "ftl", "transferMass": 20},
            {"name": "needle", "class": 1, "leftArc": "FP", "numArcs": 2},
            {"name": "salvo", "modifier": "er"},
            {"name": "bay", "type": "troop", "capacity": 9, "ratio": 1 / 3},
            {"name": "hangar"},
            fighters=[{"type": "standard", "mods": ["longRange"]}],
        )
    ).design
    assert [(system.type, system.arcs, system.fields) for system in design.systems] == [
        ("tug", (), {"tow": 20}),
        ("needle_beam", ("F",), {}),
        ("salvo_rack", ("FP", "F", "FS"), {"er": True}),
        ("hangar", (), {}),
        ("hold", (), {"mass": 3, "kind": "troop"}),
    ]
    assert design.fighters == ("long_range",)


def test_d22_a_mangled_file_gives_a_design_or_problems_and_never_a_crash():
    chance, junk = random.Random(5), [None, True, -1, 2.5, "", "F", [], [[]], {}, {"name": 1}]
    originals = [json.dumps(sample(name)) for name in ("foch", "ptath", "to-rok", "athena")]
    for _ in range(400):
        ship = json.loads(chance.choice(originals))
        holder = chance.choice(
            [ship, ship["hull"], *ship["systems"], *ship["weapons"], *ship["fighters"]]
        )
        holder[chance.choice(list(holder))] = chance.choice(junk)
        reading = read(ship)
        assert (reading.design is None) == bool(reading.problems)
