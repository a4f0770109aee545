import pytest

from rulebook.battle.model.events import Damaged, Fired, GroupMoved, Moved
from rulebook.battle.model.pieces import Known
from rulebook.battle.views.queries import legal_moves
from rulebook.battle.views.view import events_for
from tests.rulebook.battle.table import FIRECON, RACK, Table, beam, fit, screen, ship

SCAN = "SCAN RED-1"
CLOAK = fit("cloak")


def known(table, ship_id, tag="RED"):
    return table.view(tag).ship_by_id[ship_id].known


def heard(table, event_type, tag="RED"):
    return [event for event in events_for(table.events, tag) if isinstance(event, event_type)]


def test_x30_a_contact_cannot_be_fired_on_until_within_36_mu():
    table = Table(ship("RED-1", FIRECON, beam(4), speed=1), ship("BLU-1", at=(0, 38)), sensors=True)
    contact = table.turn().view().ship_by_id["BLU-1"]
    assert (contact.name, contact.design.mass, table.told(Fired)) == ("Contact", 0, [])
    table.turn(4, 4)
    assert (known(table, "BLU-1"), heard(table, Damaged)) == (Known.REVEALED, [])
    assert heard(table, Damaged, "BLU")


def test_x30_a_scan_reveals_one_contact_a_fire_control_within_54_mu_and_the_scanner():
    contacts = [ship(f"BLU-{n}", at=(0, y)) for n, y in ((1, 40), (2, 54), (3, 55))]
    table = Table(ship("RED-1", FIRECON), *contacts, sensors=True).turn(RED=f"{SCAN} AT BLU-2")
    assert [known(table, each.id) for each in contacts] == [
        Known.CONTACT,
        Known.REVEALED,
        Known.CONTACT,
    ]
    assert known(table, "RED-1", "BLU") == Known.REVEALED
    assert known(table.turn(RED=SCAN).turn(RED=SCAN), "BLU-3") == Known.CONTACT


def test_x30_launching_reveals_a_contact():
    table = Table(ship("RED-1", FIRECON, RACK), sensors=True).turn(RED="SALVO RED-1 AT 0, 9")
    assert known(table, "RED-1", "BLU") == Known.REVEALED


def test_x30_dummies_and_weasels_mislead_until_revealed():
    dummy = ship("BLU-1", at=(0, 40), mass=300, extra={"dummy": True})
    weasel = ship("BLU-2", fit("weasel", mimics="capital"), at=(1, 40), hull=2)
    table = Table(ship("RED-1", speed=10), dummy, weasel, sensors=True)
    assert [each.size for each in table.view().enemies_of("RED")] == ["escort", "capital"]
    assert [(s.id, s.size) for s in table.turn().view().enemies_of("RED")] == [("BLU-2", "escort")]


@pytest.mark.parametrize(
    ("grade", "face", "mass", "thrust", "systems", "hull"),
    [
        ("enhanced", 2, 0, 0, 0, 0),
        ("enhanced", 3, 20, 0, 0, 0),
        ("enhanced", 4, 20, 4, 2, 0),
        ("enhanced", 5, 20, 4, 3, 400),
        ("superior", 4, 20, 4, 3, 399),
    ],
)
def test_x31_better_sensors_learn_more(grade, face, mass, thrust, systems, hull):
    target = ship("BLU-1", screen(1), FIRECON, at=(0, 50), thrust=4)
    table = Table(ship("RED-1", FIRECON, fit("sensors", grade=grade)), target, sensors=True)
    table["BLU-1"].hull = 399
    seen = table.turn(face, RED=SCAN).view().ship_by_id["BLU-1"]
    assert (seen.design.mass, seen.thrust, len(seen.systems), seen.hull) == (
        mass,
        thrust,
        systems,
        hull,
    )


@pytest.mark.parametrize(
    ("x", "dice", "level"), [(12, (6, 3), Known.MASS), (13, (6,), Known.EVERYTHING)]
)
def test_x32_area_ecm_takes_a_die_off_scans_of_friends_within_12_mu(x, dice, level):
    scanner = ship("RED-1", FIRECON, fit("sensors", grade="enhanced"))
    jammer = ship("BLU-2", fit("ecm", area=True), at=(x, 50))
    table = Table(scanner, ship("BLU-1", at=(0, 50)), jammer, sensors=True)
    assert known(table.turn(*dice, RED=SCAN, BLU="USE BLU-2 ecm"), "BLU-1") == level


def test_x7_merchants_cannot_scan():
    assert "passive" in Table(ship("RED-1", FIRECON, role="merchant"), sensors=True).refusal(SCAN)


def cloaker(*others):
    ships = (
        ship("RED-1", FIRECON, beam(1)),
        ship("BLU-1", CLOAK, FIRECON, beam(1), at=(3, 0), thrust=4),
    )
    return Table(*ships, *others, cloaks=True)


def test_x33_a_cloaked_ship_leaves_a_marker_sees_nothing_and_fires_when_it_appears():
    table = cloaker().turn(BLU="USE BLU-1 cloak 2; PLOT BLU-1 +2")
    assert ([s.id for s in table.view().ships], table.view().markers[0].at) == (["RED-1"], (3, 0))
    assert [s.id for s in table.view("BLU").ships] == ["BLU-1"]
    assert [event.ship for event in heard(table, Moved)] == ["RED-1"]
    assert "no ship BLU-1 is in sight" in table.refusal("FIRE RED-1 AT BLU-1")
    table.turn(1, 1, BLU="PLOT BLU-1 -2")
    assert (len(heard(table, Fired)), table.view().ship_by_id["BLU-1"].at) == (2, (3, 2))


def test_x33_with_friends_present_the_cloaked_moves_are_written_in_advance():
    table = cloaker(ship("BLU-2", at=(0, 99))).turn(BLU="USE BLU-1 cloak 3 THEN +4")
    assert "written with its cloak order" in table.refusal("PLOT BLU-1 +1", "BLU")
    assert table.turn().turn(1, 1)["BLU-1"].at == (3, 8)


@pytest.mark.parametrize(
    "options", ["", "0", "TWO", "2 THEN P1 THEN P1", "2 THEN LEFT", "2 THEN +9"]
)
def test_x33_a_cloak_order_that_cannot_be_flown_is_refused(options):
    assert cloaker().refusal(f"USE BLU-1 cloak {options}", "BLU")


def test_x33_a_blind_side_hears_where_its_own_fighters_go_but_not_the_enemys():
    ships = ship("RED-1", CLOAK, fighters=["fast"]), ship("BLU-1", at=(0, 99), fighters=["fast"])
    table = Table(*ships, cloaks=True).fly("RED-1A", (0, 0)).fly("BLU-1A", (0, 99))
    table.turn(RED="USE RED-1 cloak 2; FLY ALL TO 9, 0", BLU="FLY ALL TO 9, 99")
    assert [event.group for event in heard(table, GroupMoved)] == ["RED-1A"]


def test_x33_no_move_is_offered_to_a_ship_whose_moves_are_sealed():
    table = Table(ship("RED-1", CLOAK, thrust=4), ship("RED-2"), cloaks=True)
    assert legal_moves(table.turn(RED="USE RED-1 cloak 2").view(), "RED-1") == []
