"""The ship sheet, and who may fetch it."""

from xml.etree.ElementTree import fromstring

import pytest
from msgspec.structs import replace

from rulebook.battle.machine import start
from rulebook.battle.model.engagement import Combatant, Engagement, Force
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.scenario import force_of
from rulebook.battle.views.display import display
from rulebook.battle.views.view import view
from rulebook.dice import KeyedDice
from rulebook.ships.condition import Condition, Damage
from rulebook.ships.stock import navies, stock_design
from shipyard.sheets import DARK, PRINT, design_sheet, ship_sheet
from tests.tactical.arena import LANCER, to_turn_one

DESIGNS = [design for navy in navies().values() for design in navy.designs]
CORE_SYSTEMS = BattleOptions(core_systems=True)


def marked(sheet, name):
    return [part for part in fromstring(sheet).iter() if part.get("class") == name]


def words(element):
    return " ".join(element.itertext())


def sheet_of(ship, seen_by="RED", **options):
    forces = Force("RED", (ship,)), force_of("BLU", [LANCER])
    battle, _ = start(Engagement(forces, options=BattleOptions(**options)), KeyedDice(bytes(32)))
    return ship_sheet(display(view(battle, seen_by), ship.id))


@pytest.mark.parametrize("design", DESIGNS, ids=lambda design: design.name)
def test_a_new_ship_has_every_box_and_nothing_struck_out(design):
    sheet = design_sheet(design)
    assert len(marked(sheet, "hull")) == design.hull
    assert len(marked(sheet, "armour")) == sum(design.armour)
    assert not marked(sheet, "hull lost") + marked(sheet, "system out")


def test_a_warship_has_a_crew_star_for_each_twenty_mass():
    design = stock_design("Cataphract")
    assert len(marked(design_sheet(design), "crew")) == -(-design.mass // 20)


def test_losses_are_struck_out():
    damage = Damage(hull=5, armour=1, knocked_out=("firecon-a",), drive_hits=1)
    sheet = sheet_of(Combatant("RED-1", "Ajax", stock_design("Cataphract"), Condition(damage)))
    assert (len(marked(sheet, "hull lost")), len(marked(sheet, "armour lost"))) == (5, 1)
    assert ["firecon-a" in words(each) for each in marked(sheet, "system out")] == [True]
    assert ["drive" in words(each) for each in marked(sheet, "system damaged")] == [True]


def test_only_a_system_that_can_be_used_offers_its_orders():
    needle_out = Condition(Damage(knocked_out=("needle", "core")))
    forces = [Force("RED", (Combatant("RED-1", "Ajax", stock_design("Razorbill"), needle_out),))]
    engagement = Engagement((*forces, force_of("BLU", [LANCER])), None, "space", CORE_SYSTEMS)
    battle, _ = start(engagement, KeyedDice(bytes(32)))
    systems = display(view(battle, "RED"), "RED-1").systems
    assert [system.name for system in systems if system.uses] == ["core"]


def test_a_mounts_arcs_are_lit_and_the_rest_are_not():
    systems = marked(design_sheet(LANCER), "system working")
    lit = [sum(part.get("stroke") == DARK.accent for part in system) for system in systems]
    arcs = [len(each.arcs) for each in LANCER.systems for _ in range(each.count) if each.arcs]
    assert sorted(filter(None, lit)) == sorted(arcs)


def test_x30_a_contact_gives_nothing_away():
    sheet = sheet_of(Combatant("RED-1", "Ajax", LANCER), seen_by="BLU", sensors=True)
    assert not any(secret in sheet for secret in ("Ajax", "Lancer", "beam", "hull"))


def test_a_name_stays_text():
    name = '</text><script>"&\x01'
    root = fromstring(design_sheet(replace(LANCER, name=name)))
    assert name[:-1] in words(root)
    assert not any(part.tag.endswith("script") for part in root.iter())


def test_the_printed_sheet_is_grey_and_needs_no_styles():
    parts = list(fromstring(design_sheet(stock_design("Albatross"), PRINT)).iter())
    colours = {part.get(name, "none") for part in parts for name in ("fill", "stroke")} - {"none"}
    assert all(len(set(colour[1:])) == 1 for colour in colours)
    assert not any(p.tag.endswith(("style", "marker")) or p.get("style") for p in parts)


@pytest.mark.django_db
def test_a_side_fetches_the_sheets_of_steps_that_have_been_played(alice, bob, client_for):
    steps, client = f"/battles/{to_turn_one(alice, bob)}/steps", client_for(alice)
    sheet = client.get(f"{steps}/2/sheets/BLU-1.svg")
    assert sheet["Content-Type"].startswith("image/svg+xml")
    assert len(marked(sheet.text, "hull")) == LANCER.hull
    for missing in ("3/sheets/BLU-1.svg", "2/sheets/BLU-9.svg"):
        assert client.get(f"{steps}/{missing}").status_code == 404


def test_a_side_prints_its_own_ships_and_a_stranger_nothing(alice, bob, stranger, client_for):
    address = f"/battles/{to_turn_one(alice, bob)}/sheets.pdf"
    assert client_for(alice).get(address).content.startswith(b"%PDF")
    assert client_for(stranger).get(f"{address}?clean").status_code == 404
