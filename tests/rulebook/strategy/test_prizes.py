import pytest
from msgspec.structs import replace

from computer.battle import fight
from rulebook.battle.model.engagement import Outcome, ShipOutcome
from rulebook.battle.tabletop.results import TableResult, checked, table_outcome
from rulebook.dice import KeyedDice
from rulebook.errors import BadInput
from rulebook.orders.tabletop import ShipResult
from rulebook.ships.condition import Condition, Damage
from rulebook.ships.stock import stock_design
from rulebook.strategy.drawing_office import Submission
from rulebook.strategy.resource_free.upkeep import give_sizes
from rulebook.strategy.turn import BattlesFought
from tests.rulebook.strategy.table import (
    BATTLESHIP,
    CARRIER,
    DESTROYER,
    RIGEL,
    SOL,
    VEGA,
    Table,
    cost,
)

CRIPPLED = Damage(hull=2, drive_hits=2, ftl_out=True)


def meeting(prize=CARRIER, **options):
    table = Table(**options)
    table.place("RED", "Hunters", VEGA, BATTLESHIP)
    table.place("BLU", "Prey", RIGEL, prize)
    give_sizes(table.state)
    table.play(blu='MOVE "Prey" TO Vega')
    return table


def settle(table, outcome):
    table.step(BattlesFought({table.state.battles[0].key: outcome}))
    return table.fleet("Prizes").ships[0]


def surrender(table):
    condition = table.ship("BLU-1").condition
    ships = (
        ShipOutcome("BLU-1", "surrendered", condition, "RED"),
        ShipOutcome("RED-1", "holding", Condition()),
    )
    return settle(table, Outcome(("RED",), 3, ships))


@pytest.mark.parametrize("options", [{}, {"mode": "resource-free"}])
def test_c21_a_cripple_is_taken_repaired_and_moved_under_its_new_flag(options):
    table = meeting("Shearwater", **options)
    engagement = table.state.battles[0].engagement
    red, blue = sorted(engagement.forces, key=lambda force: force.tag != "RED")
    blue = replace(blue, ships=(replace(blue.ships[0], condition=Condition(CRIPPLED)),))
    short = replace(engagement.options, battle_turns=1)
    record = fight(replace(engagement, forces=(red, blue), options=short), KeyedDice.from_seed(3))
    assert record.inputs[-1] == {"RED": "PRIZE BLU-1 BOARD"}
    prize = settle(table, record.outcome)
    assert (table.ship("BLU-1"), prize.id[:4], prize.design) == (
        None,
        "RED-",
        "Shearwater ex-BLU",
    )
    assert any(
        f"You took {prize.name} ({prize.design}, now {prize.id})." in line
        for line in table.report()
    )
    assert any("surrendered to the enemy" in line for line in table.report("BLU"))
    assert not any(prize.id in line for line in table.report("BLU"))
    assert "FTL" in table.problems(f"MOVE {prize.id} TO Rigel")[0]
    table.play()
    assert table.ship(prize.id).condition.damage == Damage()
    table.play(f"MOVE {prize.id} TO Rigel")
    assert (table.where(prize.id), table.owner(RIGEL)) == (RIGEL, "RED")


def test_c21_a_prize_has_no_fighters_and_can_be_scrapped_but_not_copied():
    table = meeting(designs="player")
    prize = surrender(table)
    assert [group.strength for group in prize.condition.fighters] == [0, 0, 0]
    assert table.problems(f'BUILD 1 "{prize.design}" AT Sol')
    with pytest.raises(BadInput, match="frozen"):
        table.step(Submission("RED", (replace(stock_design(DESTROYER), name=prize.design),)))
    table.play(f"MOVE {prize.id} TO {SOL}")
    table.play(f"SCRAP {prize.id}")
    assert table.ship(prize.id) is None


def test_c21_a_prize_of_one_of_the_captors_own_designs_keeps_its_name():
    assert surrender(meeting(DESTROYER)).design == DESTROYER


def test_c21_another_races_prize_keeps_its_race_and_none_of_its_owners_notes():
    alien = replace(stock_design(CARRIER), name="Ko'Tek", race="kravak", systems=(), notes="Secret")
    table = meeting(alien)
    prize = surrender(table)
    design = table.view().designs[prize.design]
    assert (design.race, design.notes, prize.condition.fighters) == ("kravak", "", ())


def test_c18_a_prize_may_overfill_a_hex_and_then_stays_out_of_battle():
    table = meeting(BATTLESHIP)
    table.place("RED", "More", VEGA, *[BATTLESHIP] * (1200 // cost(BATTLESHIP) - 1))
    prize = surrender(table)
    table.place("BLU", "Avengers", RIGEL, DESTROYER)
    table.play(blu='MOVE "Avengers" TO Vega')
    assert table.where(prize.id) == VEGA
    assert prize.id not in table.fighting()


def test_c26_a_tabletop_result_carries_its_prizes_and_lost_boarders():
    table = meeting()
    engagement = table.state.battles[0].engagement
    before = checked(engagement, TableResult(("RED",)))
    boarders = next(ship.boarders for ship in before.ships if ship.ship == "RED-1")
    ships = ShipResult("BLU-1", "taken", hull=3), ShipResult("RED-1", boarders=boarders - 2)
    prize = settle(
        table, table_outcome(engagement, checked(engagement, TableResult(("RED",), ships)))
    )
    assert prize.condition.damage.hull == stock_design(CARRIER).hull - 3
    assert table.ship("RED-1").condition.damage.factors == 2


def test_c35_a_beaten_ship_with_no_refuge_is_the_victors_prize():
    table = meeting(mode="resource-free")
    table.state.systems["0211"].owner = None
    table.fight("RED", {"BLU-1": "retreating"})
    assert [ship.design for ship in table.fleet("Prizes").ships] == [f"{CARRIER} ex-BLU"]
    assert table.fleet("Prizes").size
