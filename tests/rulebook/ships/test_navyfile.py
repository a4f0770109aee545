import json
import tomllib

import pytest
from msgspec.structs import replace

from rulebook.errors import BadInput
from rulebook.ships import roll
from rulebook.ships.classes import class_of
from rulebook.ships.classifying import classified
from rulebook.ships.designfile import read_designs
from rulebook.ships.loans import loans
from rulebook.ships.navyfile import inspect_navy, read_navy
from rulebook.ships.pricing import npv
from rulebook.ships.writing import navy_as_json, navy_as_toml
from tests.rulebook.ships.yard import published_human_ships
from tests.support.navies import (
    MARCHES,
    OUTRIDER_POINTS,
    builder_carrier,
    builder_fleet,
    builder_ship,
    marches,
)
from tests.support.needs import read_sample


def fleet(*ships):
    return read_navy(builder_fleet(*ships).encode())


def draft(*ships):
    return inspect_navy(json.loads(builder_fleet(*ships)))


def problems_of(document):
    with pytest.raises(BadInput) as refusal:
        inspect_navy(document).navy()
    return refusal.value.problems


def test_d27_a_navy_file_has_a_name_a_race_designs_and_names_for_ships():
    navy = marches()
    assert (navy.name, navy.race) == ("Outer Marches", "human")
    assert navy.description == "Fast frigates, and not much else."
    assert navy.ship_names == ("Lively", "Sprightly")
    assert [(d.name, class_of(d), navy.quantity(d)) for d in navy.designs] == [
        ("Outrider", "FF", 4),
        ("Warden", "FF", 1),
    ]
    assert npv(navy.designs[0]) == OUTRIDER_POINTS


def test_d27_a_navy_file_is_also_a_design_file():
    assert tuple(read_designs(MARCHES.encode())) == marches().designs


@pytest.mark.parametrize("write", [navy_as_toml, navy_as_json])
def test_d27_a_navy_is_read_as_it_was_written(write):
    odd = replace(marches(), name='"Ours" \\ 龍', description="Two\nlines\x7f", motto="'")
    for navy in (odd, *roll.navies().values()):
        assert read_navy(write(navy).encode()) == replace(navy, id="")


def test_d27_a_file_that_lacks_only_its_name_takes_the_one_that_is_given():
    nameless = MARCHES.replace('name = "Outer Marches"', "").encode()
    assert read_navy(nameless, "Outer Marches") == marches()


def test_c22_a_file_that_is_added_to_the_folder_is_a_stock_navy(tmp_path, monkeypatch):
    (tmp_path / "navies").mkdir()
    (tmp_path / "navies" / "aldermark.toml").write_text(navy_as_toml(roll.navies()["aldermark"]))
    (tmp_path / "navies" / "added.toml").write_text(MARCHES)
    monkeypatch.setattr(roll, "files", lambda package: tmp_path)
    found = roll.navies.__wrapped__()
    assert list(found) == ["aldermark", "added"]
    assert found["added"] == replace(marches(), id="added")


def test_d27_the_builders_own_export_is_a_navy():
    navy = read_navy(read_sample("fleets/builder-fleet.json"))
    assert [(d.name, npv(d)) for d in navy.designs] == [("Picket", 58), ("Sloop", 54)]


def test_d27_a_design_that_stands_twice_is_a_quantity():
    picket = builder_ship("Picket")
    navy = fleet(picket, builder_ship("Sloop", thrust=4), picket | {"uuid": "other"}, picket)
    assert [(d.name, navy.quantity(d)) for d in navy.designs] == [("Picket", 3), ("Sloop", 1)]


def test_d27_different_ships_of_one_name_are_told_apart_in_a_builders_fleet():
    slow, slower = builder_ship("Picket", thrust=4), builder_ship("Picket", thrust=2)
    found = draft(builder_ship("Picket"), slow, builder_ship("Picket Mk 2"), slow, slower)
    assert [(ship.name, ship.design.thrust, ship.quantity) for ship in found.ships] == [
        ("Picket", 6, 1),
        ("Picket Mk 3", 4, 2),
        ("Picket Mk 2", 6, 1),
        ("Picket Mk 4", 2, 1),
    ]
    assert "a different ship is also called Picket" in found.ships[1].warnings[0]


def test_d20_different_designs_of_ours_may_not_share_a_name():
    document = tomllib.loads(MARCHES.replace("Warden", "outrider"))
    assert problems_of(document) == ["outrider: ships 1 and 2 have the same name (D20)"]


def test_d27_a_builders_ship_with_no_name_is_called_after_its_class():
    navy = fleet(builder_ship("", **{"class": "Frigate"}), builder_ship(None, thrust=4))
    assert [design.name for design in navy.designs] == ["Frigate", "Ship 2"]


@pytest.mark.parametrize(
    ("words", "bays", "mass", "code"),
    [
        ("Light Carrier", 5, 140, "CVL"),
        ("light fleet carrier", 4, 140, "CVL"),
        ("Escort Carrier", 3, 140, "CVE"),
        ("Fleet Supercarrier", 6, 200, "CVA"),
        ("Battledreadnought", 0, 160, "BDN"),
        ("Battle-Cruiser", 0, 120, "BC"),
        ("Super Dreadnaught", 1, 200, "SDN"),
        ("Heavy Missile Cruiser", 0, 100, "CH"),
        ("Heavy Destroyer", 0, 40, "DDH"),
        (" cl ", 0, 80, "CL"),
        # Words that leave a choice, say nothing, or are far from the ship's points.
        ("Carrier", 3, 100, "CVE"),
        ("Cruiser", 0, 70, "CL"),
        ("Great Warrior", 5, 140, "CVL"),
        ("", 3, 100, "CVE"),
        ("", 7, 200, "CVA"),
        ("", 1, 190, "BDN"),
        ("", 0, 150, "BC"),
        ("Scout", 0, 150, "BC"),
    ],
)
def test_d24_a_class_comes_from_the_files_words_or_else_bays_and_points(words, bays, mass, code):
    [design] = fleet(builder_carrier("Trial", bays, mass, **{"class": words})).designs
    assert class_of(design) == code


def test_d24_the_name_may_hold_the_words_and_a_ship_with_no_drives_is_a_base():
    fort = builder_ship("Fort") | {"systems": [{"name": "drive", "thrust": 0}]}
    navy = fleet(builder_ship("Hornet Corvette"), fort)
    assert list(map(class_of, navy.designs)) == ["CT", "BASE"]


def test_d24_bays_and_points_alone_give_each_published_ship_with_bays_its_printed_class():
    carriers = [design for design, _ in published_human_ships() if design.fitted("hangar")]
    guessed = [class_of(classified(replace(design, ship_class=None))) for design in carriers]
    assert guessed == [design.ship_class for design in carriers]
    assert len(carriers) == 10


def test_d26_a_ship_with_a_later_part_is_named_and_can_be_left_out():
    lance = builder_ship("Lance", weapon="graser")
    found = draft(builder_ship("Picket"), lance, lance, builder_ship("Veil", {"name": "holofield"}))
    with pytest.raises(BadInput) as refusal:
        found.navy()
    assert [problem.split(": the Fleet Books")[0] for problem in refusal.value.problems] == [
        "Lance: weapons 1 (graser)",
        "Veil: systems 4 (holofield)",
    ]
    without = found.navy(without=["Lance", "veil"])
    assert [design.name for design in without.designs] == ["Picket"]
    assert found.navy(without_faulty=True) == without


def test_classes_can_be_corrected_but_not_to_what_the_ship_cannot_be():
    found = draft(builder_ship("Picket"), builder_ship("Sloop", thrust=4))
    assert list(map(class_of, found.navy(classes={"Picket": "ct"}).designs)) == ["CT", "CT"]
    with pytest.raises(BadInput) as refusal:
        found.navy(classes={"Picket": "BASE", "Sloop": "MER", "Nobody": "DD"})
    said = str(refusal.value)
    assert 'the file has no ship called "Nobody"' in said
    assert "Picket: as a base, a base has no main drive" in said
    assert "Sloop: as a merchant, it is too well armed" in said


def test_d27_most_of_the_ships_decide_the_race_and_the_rest_are_named():
    alien = builder_ship("Fang", weapon="kgun")
    alien["systems"][0]["advanced"] = True
    alien["weapons"][0] |= {"numArcs": 1}
    found = draft(alien, alien | {"name": "Claw"}, builder_ship("Picket"))
    assert found.heading.race == "kravak"
    assert [ship.name for ship in found.faulty] == ["Picket"]


def test_d27_every_problem_is_reported_at_once():
    document = tomllib.loads(MARCHES) | {"name": "", "mottoe": "Hold", "ship_names": ["A", 7]}
    document["doctrine"] = {"hull": "weak", "primary": ["beams", "needles", "missiles"]}
    document["ships"][0]["quantity"] = 0
    document["ships"][1]["hull"] = 1
    said = "\n".join(problems_of(document))
    for fault in (
        'the navy: unknown key "mottoe"; did you mean "motto"?',
        "the navy: name must be 1 to 60 characters long",
        "the navy: ship_names item 2 must be text",
        "the navy: a doctrine names one or two",
        "Outrider: quantity must be from 1 to 200, not 0",
        "Warden: hull 1 is too few boxes",
    ):
        assert fault in said


def test_d27_a_race_that_is_mistyped_is_reported_with_the_other_problems():
    document = tomllib.loads(MARCHES) | {"race": "humane"}
    document["ships"][1]["hull"] = 1
    assert [problem[:25] for problem in problems_of(document)] == [
        "the navy: race must be on",
        "Warden: hull 1 is too few",
    ]


def test_d27_the_limits_on_a_navy_are_named():
    ships = [{"name": f"Hull {number}", "mass": 10, "hull": 3} for number in range(501)]
    [too_many] = problems_of({"name": "Many", "ships": ships[:101]})
    assert "1 to 100 designs, and has 101" in too_many
    [unread] = problems_of({"name": "Many", "ships": ships})
    assert "may list 500 ships" in unread


def test_c38_a_navy_is_lent_its_races_cheapest_for_each_thing_that_it_lacks():
    assert [(loan.lack, loan.design.name) for loan in loans(marches())] == [
        ("a scout", "Vedette"),
        ("an auxiliary", "Sutler"),
        ("a base", "Barbican"),
        ("a mothership", "Great Armoury"),
    ]
    assert [loans(navy) for navy in roll.navies().values()] == [[]] * len(roll.navies())


def test_c38_what_is_lent_takes_no_name_of_the_navys():
    navy = read_navy(MARCHES.replace("Warden", "vedette").encode())
    assert loans(navy)[0].design.name == "Vedette Mk 2"


def test_c38_the_savasku_are_lent_no_auxiliary():
    shoal = roll.navies()["shoal"]
    giant = replace(
        shoal, designs=(max(shoal.designs, key=lambda d: d.role == "warship" and npv(d)),)
    )
    assert [loan.lack for loan in loans(giant)] == ["a scout", "a base", "a mothership"]


@pytest.mark.parametrize("name", ["懒哆讲岛", "龍驤", "Ŧėĸ"])
def test_rare_characters_in_utf_8_are_not_read_as_windows_1252(name):
    written = builder_fleet(builder_ship("Picket"), builder_ship("Sloop")).replace(
        "Home Fleet", name
    )
    assert read_navy(written.encode()).name == name


def test_d27_the_navys_own_problems_are_told_even_if_no_ship_is_sound():
    navy = {"name": "N", "ship_names": [f"Ship {number}" for number in range(501)]}
    with pytest.raises(BadInput) as refusal:
        read_navy(json.dumps(navy | {"ships": [{"name": "A", "mass": 1, "hull": 1}]}).encode())
    assert refusal.value.problems == [
        "A: mass must be from 4 to 1000, not 1 (D20)",
        "the navy: it may have 500 ship names, and has 501 (D27)",
    ]
