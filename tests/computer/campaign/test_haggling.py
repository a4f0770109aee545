"""C46: the computer values an offer, and cannot be milked. BLU is the computer."""

from random import Random

import pytest

from computer.campaign.haggling import answer_offer
from rulebook.orders.names import Refusal
from rulebook.strategy.fleets import ships_of
from rulebook.strategy.victory import table as standings
from tests.rulebook.strategy.table import CRUISER, DESTROYER, RIGEL, SCOUT, SOL, VEGA, Table, cost


def neighbours(turn=10, **options):
    table = Table(3, turn=turn, bargains=True, alliances=True, **options)
    table.hold("RED", VEGA)
    table.hold("BLU", RIGEL)
    table.place("RED", "Near", VEGA, DESTROYER)
    table.place("RED", "Far", SOL, DESTROYER)
    table.place("BLU", "Line", RIGEL, CRUISER)
    table.make_peace("RED", "BLU")
    return table


def answer(table, line, level="admiral"):
    table.say("RED", line)
    if not table.state.offers:
        return "accepted"
    said = answer_offer(table.view("BLU"), table.state.offers[0], level)
    table.step(said)
    return said.why or said.answer


GARRISON = cost(SCOUT) / 2  # for the scout that goes with a system
HALF, DEAR = cost(DESTROYER) // 2, round(1.5 * cost(CRUISER) + 0.5)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (f"OFFER RED-1 TO BLU FOR {HALF} RP", "accepted"),
        (f"OFFER RED-1 TO BLU FOR {HALF + 1} RP", "price"),
        ("OFFER RED-2 TO BLU FOR 1 RP", "price"),  # It could not be sure of getting it home.
        (f"OFFER {DEAR} RP TO BLU FOR BLU-1", "accepted"),
        (f"OFFER {DEAR - 2} RP TO BLU FOR BLU-1", "price"),
        ("OFFER Vega TO BLU FOR 100 RP", "price"),  # RED could take it back next turn.
        ("OFFER 1500 RP TO BLU FOR Rigel", "accepted"),
        ("OFFER 1300 RP TO BLU FOR Rigel", "price"),
        ("OFFER 5000 RP TO BLU FOR Deneb", "price"),  # Any other reason would give its home away.
        ("OFFER 10 RP TO BLU FOR 10 RP", "price"),
        ("OFFER 500 RP, 1 TURNS OF TRUCE TO BLU", "no gain"),
        ("OFFER MAPS TO BLU FOR 1 RP", "price"),
        ("OFFER 300 RP TO BLU FOR MAPS", "accepted"),
        ("TRUCE WITH BLU FOR 4 TURNS", "price"),
        ("OFFER 200 RP, 4 TURNS OF TRUCE TO BLU", "accepted"),
        ("OFFER 5000 RP, ALLIANCE TO BLU", "no gain"),
        ("OFFER Vega TO BLU", "accepted"),
    ],
)
def test_its_answers(line, said):
    assert answer(neighbours(), line) == said


def test_it_sells_no_system_when_only_the_score_matters():
    assert answer(neighbours(turn=35), "OFFER 5000 RP TO BLU FOR Rigel") == "priceless"


def test_it_pays_no_more_for_a_ship_than_scrapping_a_prize_would():
    assert answer(neighbours(prizes_pay=0), "OFFER RED-1 TO BLU FOR 1 RP") == "price"


def test_it_pays_for_three_turns_of_a_system_and_only_once():
    table = neighbours()
    assert answer(table, "OFFER 500 RP, 10 TURNS OF TRUCE TO BLU") == "accepted"
    most = int(0.75 * 3 * 50 + GARRISON)
    assert answer(table, f"OFFER Vega TO BLU FOR {most + 1} RP") == "price"
    assert answer(table, f"OFFER Vega TO BLU FOR {most} RP") == "accepted"
    table.hold("RED", VEGA)
    assert answer(table, f"OFFER Vega TO BLU FOR {int(GARRISON) + 1} RP") == "price"


def test_it_pays_nothing_for_a_system_that_the_seller_s_ally_could_take_back():
    table = neighbours()
    table.state.factions["RED"].team = table.state.factions["GRN"].team = "North"
    assert answer(table, f"OFFER Vega TO BLU FOR {int(GARRISON) + 1} RP") == "price"


def test_tribute_does_not_tell_whether_it_is_out():
    table = neighbours()
    table.state.factions["BLU"].out = True
    assert answer(table, "OFFER 200 RP, 4 TURNS OF TRUCE TO BLU") == "accepted"
    assert table.treasury() == 4800


def test_a_caretaker_gives_nothing_of_its_player_s_away():
    assert answer(neighbours(), "OFFER 5000 RP TO BLU FOR 1 RP", "caretaker") == "priceless"


@pytest.mark.parametrize("seed", range(6))
def test_no_run_of_bargains_gains_a_trader_anything(seed):
    """Whatever it gets back to holding the same systems, it has no more in RP and ships."""
    table, random = neighbours(), Random(seed)

    def worth():
        return next(row.points for row in standings(table.state) if row.tag == "RED")

    def goods(tag):
        ships = [ship.id for ship in ships_of(table.view(tag).fleets)]
        held = [system.name for system in table.state.systems_of(tag)]
        items = [f"{random.choice([1, 10, 40, 200, 2500])} RP"] * 4 + [*ships, *held, "MAPS"]
        return ", ".join(random.sample(items, random.choice([1, 1, 2])))

    start, struck = worth(), 0
    for _ in range(120):
        table.state.factions["RED"].offers_sent = 0
        try:
            struck += answer(table, f"OFFER {goods('RED')} TO BLU FOR {goods('BLU')}") == "accepted"
        except Refusal:
            continue
        if {SOL, VEGA} <= {system.hex for system in table.state.systems_of("RED")}:
            assert worth() <= start
    assert struck > 3
