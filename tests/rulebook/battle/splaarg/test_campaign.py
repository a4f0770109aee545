from rulebook.ships.condition import Condition
from tests.rulebook.strategy.table import DESTROYER, RIGEL, VEGA, Table


def test_z5_mutineers_leave_their_faction_though_it_holds_the_field():
    table = Table()
    table.place("RED", "Clan", VEGA, "Skillet", "Coaster")
    table.place("BLU", "Guard", RIGEL, DESTROYER)
    table.play("MOVE Clan TO Rigel")
    table.fight("RED", {"RED-2": "deserted"})
    assert [ship.id for ship in table.fleet("Clan").ships] == ["RED-1"]
    assert any(getattr(event, "cause", "") == "carried off by mutineers" for event in table.events)


def test_c20_spent_shots_come_back_only_with_an_auxiliary():
    table, spent = Table(), {"leeches": 1}
    for name, hex, *others in (("Alone", RIGEL), ("Fed", VEGA, "Gravy Boat")):
        fleet = table.place("RED", name, hex, "Porringer", *others)
        fleet.ships[0].condition = Condition(spent=spent)
    table.play()
    assert [table.ship(each).condition.spent for each in ("RED-1", "RED-2")] == [spent, {}]
