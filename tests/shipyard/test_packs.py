import re

import pytest
from django.conf import settings

from rulebook.battle.engine.kinds import KINDS
from rulebook.ships.condition import Condition, Damage
from rulebook.ships.races import RACES
from rulebook.ships.stock import stock_design
from shipyard.sheets import PRINT, design_display, design_sheet
from shipyard.sheets.firepower import firepower, firepower_chart
from shipyard.sheets.lettering import printable
from shipyard.sheets.pack import fleet_pack
from shipyard.sheets.sheet import draw_sheet
from tests.rulebook.ships.yard import FORWARD, beam, part, published_ships, ship

FONT = settings.ASSETS_DIR / "static" / "fonts" / "dejavu-sans.ttf"


def test_every_part_that_only_aliens_have_has_a_symbol_of_its_own():
    alien = {kind for race in RACES.values() for kind in (*race.parts, race.drive)}
    symbols = [KINDS[kind].symbol for kind in alien - RACES["human"].parts.keys()]
    assert None not in symbols
    assert len(set(symbols)) == len(symbols) > 20


def test_every_published_ship_has_a_box_for_each_point_of_hull_and_armour():
    for design, _ in published_ships():
        sheet = design_sheet(design)
        assert sheet.count('class="hull"') == design.hull
        assert sheet.count('class="armour"') == sum(design.armour)


def test_a_printed_sheet_has_its_damage_its_ranges_and_an_order_grid():
    hurt = Condition(Damage(hull=3, armour=2, knocked_out=("pds-a",)))
    display = design_display(stock_design("Lancer"), "RED-7", "Swift", hurt)
    sheet = draw_sheet(display, PRINT, tabletop=True).markup()
    assert [sheet.count(mark) for mark in ("hull lost", "armour lost", "system out")] == [3, 2, 1]
    assert "Class-2 beam: 12″\xa02 dice · 24″\xa01 die" in sheet
    assert ">Order<" in sheet


@pytest.mark.parametrize(("paper", "size"), [("a4", b"595.28 841.89"), ("letter", b"612 792")])
def test_a_pack_has_several_ships_to_a_page_and_then_the_template(paper, size):
    designs = [
        stock_design("Petrel"),
        ship(race="savasku", power=9, name="Ж <&> 艦"),
        ship(race="splaarg"),
    ]
    pdf = fleet_pack("Trial", list(map(design_display, designs)), paper, FONT)
    assert b"/MediaBox [0 0 " + size in pdf
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 2


def test_firepower_is_the_mean_damage_in_each_arc_at_each_range():
    table = firepower(ship(beam(2, FORWARD), part("pulse_torpedo", arcs=["F"])))
    assert table[12]["F"] == pytest.approx(2 * 0.8 + 4 / 6 * 3.5)
    assert (table[24]["FS"], table[24]["A"]) == (pytest.approx(0.8), 0)
    assert 36 not in table


def test_a5_a27_alien_firepower():
    gun = ship(part("kgun", arcs=["F"], **{"class": 3}), race="kravak")
    assert firepower(gun)[6]["F"] == pytest.approx(5 / 6 * 4.5)
    stingers = ship(part("stinger", arcs=FORWARD, count=2), race="savasku", power=9)
    assert firepower(stingers)[24]["F"] == pytest.approx(4 * 0.8)


def test_a_sheet_gives_the_class_mass_and_points_of_a_design_that_declares_no_class():
    design = ship(name="Bellerophon" * 3, mass=20, hull=6, thrust=4)
    sheet = draw_sheet(design_display(design, name="Swift"), PRINT).markup()
    assert ">CT · BellerophonBellerophonB… · thrust 4" in sheet
    assert "It has mass 20 and costs 44 points." in sheet


def test_a_name_that_the_font_cannot_set_is_printed_in_latin_letters():
    assert printable("Ёж 龍驤 שלום", range(0x2000)) == "Ёж LongXiang slvm"

    def pack(name):
        pdf = fleet_pack("Trial", [design_display(ship(name=name))], "a4", FONT)
        return re.search(rb"stream\n.*?endstream", pdf, re.DOTALL)[0]

    assert pack("龍驤") == pack("LongXiang")


def test_compared_charts_share_their_rings_and_their_brightest_shade():
    light, heavy = ship(beam(1)), ship(beam(3, FORWARD))
    brightest = 'fill="#f2c261"'
    assert brightest in firepower_chart(light)
    chart = firepower_chart(light, [light, heavy])
    assert brightest not in chart
    assert "F at 36″: 0.0" in chart


def test_d11_a_sheet_says_what_each_magazine_holds_and_feeds():
    design = ship(
        part("magazine", id="fore", salvos=2, er_salvos=1),
        part("magazine", id="aft", salvos=1),
        part("salvo_launcher", arcs=FORWARD, magazine="aft", count=2),
        part("salvo_launcher", arcs=FORWARD, magazine="fore"),
    )
    assert design_display(design).notes[1:] == [
        "fills magazine-a with 2 standard and 1 ER salvos",
        "feeds launcher-c from magazine-a",
        "feeds launcher-a, launcher-b from magazine-b",
    ]
