import pytest

from rulebook.ships.condition import Condition, FighterGroup
from rulebook.ships.pricing import npv
from rulebook.ships.stock import stock_design
from tests.rulebook.strategy.table import (
    AUXILIARY,
    BASE,
    CARRIER,
    DENEB,
    DESTROYER,
    MOTHERSHIP,
    RIGEL,
    SCOUT,
    SOL,
    VEGA,
    Table,
    cost,
)

HULL = npv(stock_design(CARRIER))


def test_c13_a_ship_costs_its_points_and_moves_in_the_turn_that_it_is_built():
    table = Table()
    table.play("MOVE Raiders TO Vega\nBUILD 3 Lancer AT Sol INTO Raiders")
    assert (table.fleet("Raiders").hex, len(table.fleet("Raiders").ships)) == (VEGA, 3)
    assert table.treasury() == 5000 - 3 * cost(DESTROYER) + 100 + 50


def test_c13_orders_are_paid_in_the_order_written():
    table = Table()
    table.state.factions["RED"].treasury = cost(DESTROYER) + cost(SCOUT)
    checked = table.check("BUILD Lancer AT Sol\nBUILD Lancer AT Sol\nBUILD Vedette AT Sol")
    assert list(map(str, checked.problems)) == [
        f"line 2: 1× Lancer would cost {cost(DESTROYER)} RP, and you have {cost(SCOUT)} left"
    ]
    assert checked.forecast.treasury == 0


@pytest.mark.parametrize(
    ("clause", "wing", "extra"),
    [
        ("WITH NONE", [], 0),
        ("WITH heavy", ["heavy"] * 3, 90),
        ('WITH torpedo, "long range"', ["torpedo", "long_range"], 60),
    ],
)
def test_c13_fighters_cost_extra(clause, wing, extra):
    table = Table()
    table.play(blu=f"BUILD Kittiwake AT Deneb INTO Air {clause}")
    assert [group.kind for group in table.fleet("Air", "BLU").ships[0].condition.fighters] == wing
    assert table.treasury("BLU") == 5000 - HULL - extra + 100


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("BUILD Lancers AT Sol", 'no design "Lancers". Did you mean "Lancer"?'),
        ("BUILD Kittiwake AT Sol", 'no design "Kittiwake"'),
        ("BUILD 0 Lancer AT Sol", "the number to build must be 1 or more"),
        ("BUILD Lancer AT Vega", "you have no yard or mothership at Vega. Yours are at Sol"),
        ("BUILD Lancer AT Deneb", "you have no yard or mothership at Deneb. Yours are at Sol"),
        ("BUILD Lancer AT Sol WITH heavy", "a Lancer has no fighter bays"),
        ("BUILD Seneschal AT Sol WITH hevy", 'no fighter type "hevy". Did you mean "heavy"?'),
        ('BUILD Lancer AT Sol INTO "Guard 0205"', "Guard 0205 is at Vega, not Sol"),
        ("BUILD Lancer AT Sol INTO all", "a fleet cannot be called ALL, which means every ship"),
        (
            "BUILD Lancer AT Sol ORBITING belt",
            "only a base is built ORBITING a body, and a Lancer is not one",
        ),
        ("BUILD YARD AT Rigel", "you do not hold Rigel"),
        ("BUILD YARD AT Sol", "Sol has a yard already"),
        ('SCRAP "Guard 0205"', "you have no yard or mothership at Vega. Yours are at Sol"),
        ("REARM RED-900", "none of those ships is short of fighters"),
    ],
)
def test_c13_to_c15_refusals(order, reason):
    table = Table()
    table.hold("RED", VEGA)
    checked = table.check(order)
    assert list(map(str, checked.problems)) == [f"line 1: {reason}"]
    assert checked.forecast == table.check("").forecast


def test_c14_scrap_is_paid_in_full_but_only_with_the_next_income():
    table = Table()
    table.place("BLU", "Old", DENEB, CARRIER)
    table.ship("BLU-1").condition = Condition(fighters=(FighterGroup("attack", 5),))
    table.state.factions["BLU"].treasury = 0
    assert "and you have 0 left" in table.problems("SCRAP Old\nBUILD Petrel AT Deneb", "BLU")[0]
    table.play(blu="SCRAP Old")
    assert table.fleet("Old", "BLU") is None
    assert table.treasury("BLU") == 100 + HULL + 20


def test_c15_a_yard_works_from_the_next_turn_and_a_system_has_one():
    table = Table(yard_cost=450)
    table.hold("RED", VEGA)
    assert table.problems("BUILD YARD AT Vega\nBUILD Lancer AT Vega\nBUILD YARD AT Vega") == [
        "line 2: the new yard at Vega starts work next turn",
        "line 3: Vega has a yard already",
    ]
    table.play("BUILD YARD AT Vega")
    assert table.treasury() == 5000 - 450 + 150
    assert table.problems("BUILD Lancer AT Vega") == []


def test_c15_a_yard_idles_in_a_neutral_system_and_passes_with_control():
    table = Table()
    table.hold("RED", RIGEL, yard=True)
    table.place("BLU", "Raid", DENEB, DESTROYER)
    table.play('MOVE "Guard 0208" TO Vega')
    assert "no yard" in table.problems("BUILD Lancer AT Rigel")[0]
    table.play(blu="MOVE Raid TO Rigel")
    assert "You took Rigel, worth 30 RP a turn, and its shipyard." in table.report("BLU")
    assert table.problems("BUILD Petrel AT Rigel", "BLU") == []


def test_c15_option_only_a_mothership_builds_yards():
    table = Table(yards_need_mothership=True)
    table.hold("RED", VEGA)
    assert "only a mothership builds yards" in table.problems("BUILD YARD AT Vega")[0]
    table.place("RED", "Ark", VEGA, MOTHERSHIP)
    assert table.problems("BUILD YARD AT Vega") == []


@pytest.mark.parametrize(
    ("place", "clause", "body"),
    [
        ("Sol", "", "habitable"),
        ("Sol", "ORBITING giant", "giant"),
        ("Sol", "ORBITING world", "habitable"),
        ("Vega", "ORBITING planet", "world"),
    ],
)
def test_c16_a_base_orbits_a_body(place, clause, body):
    table = Table()
    table.hold("RED", VEGA, yard=True)
    table.play(f"BUILD Barbican AT {place} {clause}")
    assert table.fleet(f"{place} Defences").ships[0].orbiting == body


def test_c16_a_base_needs_its_body_keeps_to_the_cap_and_cannot_move():
    table = Table(base_cap=2 * cost(BASE) - 1)
    table.hold("RED", VEGA, yard=True)
    table.place("RED", "Fort", SOL, BASE)
    assert table.problems(
        "BUILD Barbican AT Vega ORBITING giant\nBUILD Barbican AT Sol\nMOVE Fort TO Vega"
    ) == [
        "line 1: there is no GIANT to orbit at Vega."
        " It has WORLD (its barren world) and BELT (its asteroid belt)",
        f"line 2: Sol would have {2 * cost(BASE)} points of bases,"
        f" 1 over the limit of {2 * cost(BASE) - 1}",
        "line 3: a base cannot move (RED-1). TRANSFER it to a fleet of its own",
    ]
    table.play("MOVE ALL TO Vega")
    assert (table.where("RED-900"), table.where("RED-1")) == (VEGA, SOL)


def test_c17_a_mothership_builds_where_it_starts_and_may_then_move():
    table = Table()
    table.place("RED", "Ark", "0404", MOTHERSHIP)
    assert table.problems('BUILD "Great Armoury" AT Sol\nBUILD Barbican AT 0404') == [
        "line 1: your yards cannot build a Great Armoury",
        "line 2: a base needs a system that you hold, and hex 0404 is not one",
    ]
    table.play("BUILD Lancer AT 0404 INTO New\nMOVE Ark TO Vega")
    assert (table.fleet("New").hex, table.fleet("Ark").hex) == ("0404", VEGA)


def test_c17_one_mothership_a_hex():
    table = Table(starting_mothership=True)
    table.place("RED", "Ark", VEGA, MOTHERSHIP, first=2000)
    assert table.problems("MOVE Ark TO Sol") == [
        "line 1: Sol would hold 2 motherships, where the limit is one"
    ]


def test_c20_fighters_are_replaced_by_order_at_a_yard_for_their_share_of_the_cost():
    table = Table()
    wing = (FighterGroup("standard", 4), FighterGroup("heavy", 0), FighterGroup("attack", 6))
    table.place("BLU", "Home", DENEB, CARRIER).ships[0].condition = Condition(fighters=wing)
    table.place("BLU", "Away", RIGEL, CARRIER, AUXILIARY).ships[0].condition = Condition(
        fighters=wing
    )
    assert "no yard or mothership at Rigel" in table.problems("REARM Away", "BLU")[0]
    assert table.check("REARM Home", "BLU").forecast.spent == 6 + 30
    table.play(blu="REARM ALL WITH torpedo")
    assert table.ship("BLU-1").condition.fighters == tuple(
        map(FighterGroup, ("standard", "torpedo", "attack"))
    )
    assert table.ship("BLU-2").condition.fighters == wing
    assert table.treasury("BLU") == 5000 - (6 + 36) + 130
