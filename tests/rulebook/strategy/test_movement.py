import pytest
from msgspec.structs import replace

from rulebook.battle.model.engagement import Tactics
from rulebook.ships.condition import Condition, Damage
from rulebook.ships.design import System
from rulebook.ships.stock import stock_design
from rulebook.strategy.hexes import distance
from rulebook.strategy.routes import reach, route
from rulebook.strategy.state import Sighting
from rulebook.strategy.state import System as Place
from tests.rulebook.strategy.table import (
    ALTAIR,
    DENEB,
    DESTROYER,
    INDI,
    MERCHANT,
    MIRA,
    RIGEL,
    SOL,
    VEGA,
    Table,
)


def with_fleet(**options):
    table = Table(**options)
    table.place("RED", "First Fleet", SOL, DESTROYER, DESTROYER)
    return table


def test_c8_a_far_goal_makes_a_route_by_systems_that_goes_on_by_itself():
    table = with_fleet()
    table.play('MOVE "First Fleet" TO Rigel')
    assert "First Fleet jumped from Sol to Vega, bound for Rigel." in table.report()
    table.play()
    assert (table.fleet("First Fleet").hex, table.fleet("First Fleet").route) == (RIGEL, ())


@pytest.mark.parametrize(
    ("order", "ends"), [('HOLD "First Fleet"', VEGA), ('MOVE "First Fleet" TO Sol', SOL)]
)
def test_c8_a_route_can_be_given_up_or_replaced(order, ends):
    table = with_fleet()
    table.play('MOVE "First Fleet" TO Rigel')
    table.play(order)
    table.play()
    assert table.fleet("First Fleet").hex == ends


def test_c8_a_route_ends_where_it_meets_an_enemy():
    table = with_fleet()
    table.hold("BLU", VEGA)
    table.play('MOVE "First Fleet" TO Rigel')
    assert table.fleet("First Fleet").route == ()


def test_c8_via_names_the_stops():
    forecast = with_fleet().check('MOVE "First Fleet" TO Vega VIA altair, 0404').forecast
    assert forecast.fleets[1].route == (ALTAIR, "0404", VEGA)


def test_c8_routes_keep_to_systems_even_when_deep_space_is_quicker():
    assert route(Table().view(), ALTAIR, INDI) == (SOL, VEGA, RIGEL, DENEB, INDI)


@pytest.mark.parametrize(
    ("start", "goal"), [(SOL, MIRA), ("1501", SOL), ("1501", "1506"), (SOL, "0114")]
)
def test_c8_routes_to_and_from_deep_space_are_made_of_legal_jumps(start, goal):
    stops = route(Table().view(), start, goal)
    assert stops[-1] == goal
    assert all(1 <= distance(*leg) <= 3 for leg in zip((start, *stops), stops, strict=False))


def test_c8_option_jump_range():
    assert route(Table(jump_range=6).view(), SOL, RIGEL) == (RIGEL,)
    assert len(reach(Table(jump_range=2).view(), "0808")) == 6 + 12


def test_c8_fleets_that_pass_in_ftl_meet_nothing():
    table = Table()
    table.place("RED", "Out", VEGA, DESTROYER)
    table.place("BLU", "In", RIGEL, DESTROYER)
    table.play("MOVE Out TO Rigel", blu="MOVE In TO Vega")
    assert (table.state.phase, table.owner(VEGA), table.owner(RIGEL)) == ("orders", "BLU", "RED")


@pytest.mark.parametrize(
    "orders",
    [
        'MOVE "First Fleet" TO Vega\nHOLD RED-2',
        'MOVE RED-2 TO Sol\nMOVE "First Fleet" TO Vega',
        "MOVE red-1 TO Vega",
    ],
)
def test_c8_ships_named_by_id_leave_their_fleet(orders):
    table = with_fleet()
    table.play(orders)
    assert (table.where("RED-1"), table.where("RED-2")) == (VEGA, SOL)


def test_c8_a_detachment_is_named_after_its_first_ship():
    table = with_fleet()
    table.play('NAME RED-1 "Lynx"\nMOVE RED-1 TO "Vega"')
    assert [ship.id for ship in table.fleet("Lynx Group").ships] == ["RED-1"]


@pytest.mark.parametrize(("spare", "problems"), [(0, 0), (-1, 1)])
def test_c8_a_ship_with_no_ftl_drive_needs_a_berth(spare, problems):
    monitor = replace(stock_design(DESTROYER), name="Monitor", ftl=False)
    gear = (System("tug", fields={"tow": monitor.mass + spare}),)
    table = Table()
    table.place(
        "RED", "Tow", SOL, monitor, replace(stock_design(MERCHANT), name="Tug", systems=gear)
    )
    refusal = "line 1: RED-1 cannot jump without a working FTL drive or a berth in a tug or tender"
    remedy = ". To mend it, leave RED-1 (Monitor) behind"
    assert table.problems("MOVE Tow TO Vega") == [refusal + remedy] * problems


def test_c19_a_fleet_with_a_drive_out_waits_a_turn_and_keeps_its_route():
    table = with_fleet()
    table.fleet("First Fleet").route = (VEGA,)
    table.ship("RED-1").condition = Condition(Damage(ftl_out=True))
    assert "First Fleet cannot go on with its route" in table.check("").warnings[0]
    table.play()
    assert table.where("RED-1") == SOL
    table.play()
    assert table.where("RED-1") == VEGA


def test_c9_nobody_meets_in_an_empty_hex():
    table = with_fleet()
    table.place("BLU", "Lurker", "0303", DESTROYER)
    table.play('MOVE "First Fleet" TO 0303')
    assert (table.state.phase, table.where("RED-1")) == ("orders", "0303")
    assert not any("BLU" in line for line in table.report())


def test_c9_option_lost_chance_takes_its_share_of_fleets_in_deep_space_only():
    table = with_fleet(lost_chance=0.25)
    for number in range(200):
        table.place("RED", f"Convoy {number}", SOL, MERCHANT)
    orders = "".join(f'MOVE "Convoy {number}" TO 0303\n' for number in range(200))
    assert "Convoy 0 runs a 25% risk of being lost in 0303." in table.check(orders).warnings
    table.play(orders)
    assert 30 <= sum("never to be heard from again" in line for line in table.report()) <= 70

    table = with_fleet(lost_chance=1)
    table.play("MOVE RED-1 TO Vega\nMOVE RED-2 TO 0303")
    assert (table.where("RED-1"), table.where("RED-2")) == (VEGA, None)


def test_c9_option_no_deep_space():
    table = with_fleet(deep_space=False)
    assert table.problems("MOVE RED-1 TO 0303\nMOVE RED-2 TO Mira") == [
        "line 1: 0303 is empty, and in this campaign fleets stop only at systems",
        "line 2: no chain of systems leads to Mira",
    ]
    assert reach(table.view(), SOL) == [VEGA, ALTAIR]


def test_c9_option_comms_blackout():
    table = with_fleet(comms_blackout=True)
    assert "the route must end at a system" in table.problems("MOVE RED-1 TO 0303")[0]
    table.play('MOVE "First Fleet" TO Vega VIA 0303')
    silence = "First Fleet is in deep space, where no signal can reach it"
    assert table.problems('HOLD "First Fleet"\nNAME RED-1 Pip') == [
        f"line 1: {silence}",
        f"line 2: {silence}",
    ]
    table.play("HOLD ALL")
    assert table.where("RED-1") == VEGA


def test_c5_transfers_and_names_come_before_moves_wherever_they_are_written():
    table = with_fleet()
    table.play(
        'MOVE Second TO Altair\nMOVE "first fleet" TO Vega\nTRANSFER RED-2 TO Second\n'
        'NAME "First Fleet" "<b>Erste</b> Flotte"\nNAME RED-1 "Königin ""Luise"""\n'
        "TACTICS Second CAUTIOUS FLEE AT 40% RETREAT TO Sol"
    )
    assert table.fleet("<b>Erste</b> Flotte").hex == VEGA
    assert table.ship("RED-1").name == 'Königin "Luise"'
    second = table.fleet("Second")
    assert (second.hex, second.tactics, second.retreat_to) == (ALTAIR, Tactics("cautious", 40), SOL)


def test_a_second_course_replaces_the_first_with_a_warning():
    checked = with_fleet().check('MOVE "First Fleet" TO Vega\nMOVE "First Fleet" TO Altair')
    assert checked.forecast.fleets[1].ends == ALTAIR
    assert checked.warnings[0] == "Line 2 replaces line 1 for First Fleet."


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ('MOVE "Frist Fleet" TO Vega', 'no fleet "Frist Fleet". Did you mean "First Fleet"?'),
        ("MOVE RED-1 TO Vaga", 'no system "Vaga". Did you mean "Vega"?'),
        ("MOVE RED-1 TO 1601", "1601 is off the chart, which runs from 0101 to 1514"),
        ("MOVE RED-90 TO Vega", "you have no ship RED-90. Did you mean RED-900?"),
        (
            "MOVE RED-1, RED-3 TO Altair",
            "those ships are not together: RED-1 is at Sol, RED-3 is at Vega",
        ),
        ("TRANSFER RED-1 TO Far", "Far is at Vega, and those ships are at Sol"),
        (
            'NAME Far "first fleet"',
            'you have a fleet called "First Fleet" already. TRANSFER would merge them',
        ),
        ("NAME RED-1 " + "x" * 61, "a name may have 60 characters, and this one has 61"),
        ("TACTICS Far EVADE FLEE AT 101%", "FLEE AT takes 0% to 100% of hull lost, not 101%"),
        ("CEASE ALL", "CEASE is a battle order, and these are for the map"),
    ],
)
def test_a_refusal_gives_its_line_and_reason_and_the_other_orders_stand(order, reason):
    table = with_fleet()
    table.place("RED", "Far", VEGA, DESTROYER)
    checked = table.check(f'# plan\nMOVE RED-2 TO "epsilon indi"\n{order}')
    assert list(map(str, checked.problems)) == [f"line 3: {reason}"]
    assert [line.number for line in checked.accepted] == [2]


@pytest.mark.parametrize(("rivals", "taken"), [(VEGA, "0404"), ("0404", VEGA)])
def test_c8_of_two_routes_as_short_the_one_past_no_known_rival_is_taken(rivals, taken):
    table = Table()
    table.state.systems["0404"] = Place("0404", "Fork", ("belt",))
    table.state.factions["RED"].sightings[rivals] = Sighting(1, "BLU", False, {})
    assert route(table.view(), "0101", "0406") == (SOL, taken, "0406")
