import pytest

from rulebook.ships.condition import Condition, Damage
from tests.rulebook.strategy.table import (
    ALTAIR,
    AUXILIARY,
    BASE,
    CARRIER,
    DENEB,
    DESTROYER,
    INDI,
    MERCHANT,
    MIRA,
    MOTHERSHIP,
    RIGEL,
    SCOUT,
    SOL,
    VEGA,
    Table,
    cost,
)


@pytest.mark.parametrize(
    ("design", "owner"),
    [(SCOUT, "RED"), (MOTHERSHIP, "RED"), (BASE, "RED"), (MERCHANT, None), (AUXILIARY, None)],
)
def test_c10_warships_motherships_and_bases_hold_a_system(design, owner):
    table = Table()
    table.place("RED", "Visitor", VEGA, design)
    table.play()
    assert table.owner(VEGA) == owner


def test_c10_even_a_home_falls_neutral_when_left_and_the_check_warns_of_it():
    table = Table()
    orders = "MOVE ALL TO Vega"
    assert table.check(orders).warnings == [
        "Sol will be left unheld: you lose 100 RP a turn and the use of its yard.",
        "Your yards are idle, with 5000 RP in hand.",
    ]
    table.play(orders)
    assert (table.owner(SOL), table.treasury()) == (None, 5050)
    assert "You lost Sol, and its 100 RP a turn." in table.report()


def test_c10_option_no_garrisons_keeps_a_system_until_a_rival_takes_it():
    table = Table(garrisons=False)
    table.place("BLU", "Raid", ALTAIR, SCOUT)
    assert not any("unheld" in warning for warning in table.check("MOVE ALL TO Vega").warnings)
    table.play("MOVE ALL TO Vega")
    assert table.owner(SOL) == "RED"
    table.play(blu="MOVE Raid TO Sol")
    assert (table.owner(SOL), table.view().holds(SOL)) == ("BLU", False)
    assert "You lost Sol, and its 100 RP a turn." in table.report()


def test_c4_only_the_chart_is_known_at_first():
    deneb = Table().view().system_at[DENEB]
    assert (deneb.name, deneb.rp, deneb.owner, deneb.yard, deneb.seen) == (
        "Deneb",
        100,
        None,
        False,
        None,
    )


def test_c4_option_uncharted_bodies_are_learned_by_visiting():
    table = Table(charted=False)
    assert (table.view().system_at[VEGA].bodies, table.view().system_at[VEGA].rp) == (None, None)
    table.play("MOVE ALL TO Vega")
    assert table.view().system_at[VEGA].bodies == ("world", "belt")


def test_c4_a_side_that_lost_every_ship_gets_the_report_and_a_sighting_that_goes_stale():
    table = Table()
    table.place("RED", "Probe", RIGEL, SCOUT)
    table.play("MOVE Probe TO Deneb")
    table.fight("BLU")
    assert table.report()[0].startswith("Lost at Deneb against BLU.")
    table.play(blu="BUILD Osprey AT Deneb")
    deneb = table.view().system_at[DENEB]
    assert (deneb.owner, deneb.yard, deneb.seen, deneb.forces) == (
        "BLU",
        True,
        2,
        {"BLU": {"SC": 1}},
    )


def test_c4_a_system_lost_unseen_is_not_said_to_have_no_owner():
    table = Table()
    home = table.view().faction.home
    table.play("MOVE ALL TO Vega")
    assert (table.view().system_at[home].owner, table.view().system_at[home].lost) == (None, True)
    table.play(f"MOVE ALL TO {home}")
    assert (table.view().system_at[home].owner, table.view().system_at[home].lost) == ("RED", False)


def test_c4_an_outsider_learns_only_that_battles_are_in_progress():
    table = Table(factions=3)
    table.place("RED", "Probe", RIGEL, SCOUT)
    table.play("MOVE Probe TO Deneb")
    assert (table.view("GRN").phase, table.view("GRN").battles, table.report("GRN")) == (
        "battles",
        (),
        [],
    )
    assert [battle.hex for battle in table.view("BLU").battles] == [DENEB]


def test_c4_a_rivals_ship_is_refused_like_one_that_does_not_exist():
    table = Table()
    real, unreal = table.problems("SCRAP BLU-900\nSCRAP BLU-901")
    assert (real, unreal) == (
        "line 1: you have no ship BLU-900",
        "line 2: you have no ship BLU-901",
    )


def test_c4_ship_numbers_do_not_count_production():
    table = Table()
    table.play("BUILD 10 Vedette AT Sol INTO New")
    numbers = [int(ship.id[4:]) for ship in table.fleet("New").ships]
    assert len(set(numbers)) == 10
    assert numbers != sorted(numbers)


def worn(table, hex, *others):
    fleet = table.place("RED", "Worn", hex, DESTROYER, *others)
    fleet.ships[0].condition = Condition(Damage(hull=3, drive_hits=1), {"rack": 1})


@pytest.mark.parametrize(
    ("options", "start", "company", "order", "mended", "reloaded"),
    [
        ({}, VEGA, (), "", True, False),
        ({}, VEGA, (MERCHANT,), "", True, False),
        ({}, VEGA, (AUXILIARY,), "", True, True),
        ({}, VEGA, (AUXILIARY,), "MOVE RED-1 TO Rigel", True, True),
        ({}, VEGA, (), "MOVE Worn TO Sol", True, True),
        ({}, SOL, (), "MOVE Worn TO Vega", True, True),
        ({"auxiliaries": False}, VEGA, (), "", True, True),
        ({"lasting_damage": True}, VEGA, (AUXILIARY,), "", False, True),
        ({"lasting_damage": True}, VEGA, (MOTHERSHIP,), "", True, True),
        ({"lasting_damage": True}, VEGA, (), "MOVE Worn TO Sol", True, True),
    ],
)
def test_c19_c20_repair_and_resupply(options, start, company, order, mended, reloaded):
    table = Table(**options)
    worn(table, start, *company)
    warned = any("empty launchers" in warning for warning in table.check(order).warnings)
    table.play(order)
    condition = table.ship("RED-1").condition
    assert (condition.damage == Damage(), not condition.spent, not warned) == (
        mended,
        reloaded,
        reloaded,
    )


def ending(table):
    return table.state.phase, table.state.result.winner, table.state.result.reason


def test_c11_holding_every_system_wins_although_a_rival_has_ships():
    table = Table()
    for hex in (VEGA, RIGEL, ALTAIR, INDI, MIRA):
        table.hold("RED", hex)
    table.place("RED", "Last", RIGEL, SCOUT)
    table.play("MOVE Last TO Deneb", blu="MOVE ALL TO 0111")
    assert ending(table) == ("ended", "RED", "conquest")


def test_c11_a_faction_with_no_ship_and_no_system_is_out():
    table = Table(factions=3)
    table.play(grn="SCRAP ALL")
    assert (table.state.phase, table.view("GRN").faction.out) == ("orders", True)
    table.play(blu="SCRAP ALL")
    assert ending(table) == ("ended", "RED", "last standing")


def test_c11_the_last_turns_moves_and_battles_are_played():
    table = Table(max_turns=2)
    table.place("RED", "Last", RIGEL, DESTROYER)
    table.hold("BLU", VEGA)
    table.play()
    table.play("MOVE Last TO Vega")
    assert table.state.phase == "battles"
    table.fight("RED")
    assert ending(table) == ("ended", "RED", "income")
    assert table.view("RED").system_at[DENEB].owner == "BLU"


def test_c11_with_incomes_tied_planets_count_and_belts_do_not():
    table = Table(max_turns=1)
    table.hold("RED", ALTAIR)
    table.hold("BLU", RIGEL)
    table.state.factions["RED"].treasury += 1000
    table.play()
    assert ending(table) == ("ended", "BLU", "planets")


@pytest.mark.parametrize(
    ("lead", "winner", "reason"), [(1, "RED", "points"), (0, None, "draw"), (-1, "BLU", "points")]
)
def test_c11_then_points_count_ships_and_treasury_alike(lead, winner, reason):
    table = Table(max_turns=1)
    table.place("BLU", "Air", DENEB, CARRIER)
    table.state.factions["RED"].treasury += cost(CARRIER) + lead
    table.play()
    assert ending(table) == ("ended", winner, reason)
