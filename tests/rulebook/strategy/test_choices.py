import pytest

from rulebook.battle.model.engagement import Outcome, ShipOutcome
from rulebook.strategy.asking import Asking, askings, is_small, standing_answers
from rulebook.strategy.turn import BattlesFought
from tests.rulebook.strategy.table import ALTAIR, BASE, CRUISER, DESTROYER, SOL, VEGA, Table, cost


def ids(engagement):
    return {ship.id for force in engagement.forces for ship in force.ships}


def test_c27_the_owner_may_fight_at_each_body_with_the_bases_that_orbit_it():
    table = Table()
    table.place("RED", "Forts", SOL, BASE)
    table.place("BLU", "Raid", SOL, CRUISER)
    table.play()
    [battle] = table.state.battles
    offered = battle.engagements()
    assert set(offered) == {"space", "world", "giant", "belt"}
    assert ids(offered["giant"]) == {"RED-900", "BLU-1"}
    assert ids(offered["world"]) == {"RED-900", "RED-1", "BLU-1"}

    fates = {"RED-900": "destroyed", "RED-1": "destroyed", "BLU-1": "holding"}
    ships = tuple(ShipOutcome(id, fate, table.ship(id).condition) for id, fate in fates.items())
    table.step(BattlesFought({battle.key: Outcome(("BLU",), 5, ships)}))
    assert table.owner(SOL) == "BLU"


def test_c27_with_no_owner_it_is_free_space():
    table = Table()
    table.place("RED", "Fleet", VEGA, DESTROYER)
    table.place("BLU", "Fleet", VEGA, DESTROYER)
    table.play()
    assert list(table.state.battles[0].engagements()) == ["space"]


@pytest.mark.parametrize(
    ("red", "blue", "small"), [(1, 1, True), (2, 2, False), (7, 2, False), (8, 2, True)]
)
def test_c26_a_battle_is_small_under_150_points_or_at_four_to_one(red, blue, small):
    assert 75 <= cost(DESTROYER) < 150
    table = Table()
    table.place("RED", "Fleet", VEGA, *[DESTROYER] * red)
    table.place("BLU", "Fleet", VEGA, *[DESTROYER] * blue)
    table.play()
    assert is_small(table.state.battles[0]) is small


def test_c26_tactics_answer_beforehand_and_one_command_speaks_for_all():
    table = Table()
    table.place("RED", "Van", SOL, DESTROYER)
    table.play("TACTICS Van BALANCED FIGHT AUTO DEFEND AT BELT")
    assert standing_answers(table.state, "RED", SOL) == (None, "belt")
    table.play("TACTICS ALL BALANCED FIGHT AUTO")
    assert standing_answers(table.state, "RED", SOL) == ("auto", None)
    table.play("TACTICS Van BALANCED FIGHT COMMAND")
    assert standing_answers(table.state, "RED", SOL) == ("command", None)


def test_a_fleet_keeps_its_name_for_battle_orders():
    table = Table()
    table.place("RED", "Van", VEGA, DESTROYER)
    table.place("BLU", "Raid", VEGA, DESTROYER)
    table.play()
    forces = table.state.battles[0].engagement.forces
    assert [ship.fleet for force in forces for ship in force.ships] == ["Van", "Raid"]


def two_battles(**options):
    """RED fights BLU at Vega with one destroyer each, and GRN at Altair with two cruisers each."""
    table = Table(3, skip_small_battles=False, **options)
    for tag, hex, ships in [("BLU", VEGA, [DESTROYER]), ("GRN", ALTAIR, [CRUISER] * 2)]:
        table.place(tag, "Attack", hex, *ships)
        table.place("RED", f"Guard {hex}", hex, *ships)
    table.play()
    return table


def asked(table, least, given=None):
    found = askings(table.state, table.state.battles, least, given or {})
    return [found[battle.key] for battle in table.state.battles]


def test_c43_a_player_is_not_asked_about_a_battle_under_their_least():
    table, size = two_battles(), cost(DESTROYER)
    assert asked(table, {"RED": size, "BLU": 0})[0] == Asking(("RED", "BLU"))
    assert asked(table, {"RED": size + 1, "BLU": 0})[0] == Asking(("BLU",))
    assert asked(table, {"RED": size + 1})[0] == Asking(is_skipped=True)
    table.fleet("Guard 0205").fight = "command"
    assert asked(table, {"RED": size + 1})[0] == Asking(("RED",))


def test_c43_one_side_s_least_keeps_nobody_from_the_table():
    table = two_battles(battles="tabletop")
    assert asked(table, {"RED": 9999, "BLU": 0})[0] == Asking(("RED", "BLU"))
    assert asked(table, {"RED": 9999, "BLU": 9999})[0].is_skipped


def test_c43_the_cap_takes_each_player_s_largest_battles():
    table, everyone = two_battles(battles_by_hand=1), dict.fromkeys(("RED", "BLU", "GRN"), 0)
    assert asked(table, everyone) == [Asking(("BLU",), capped=("RED",)), Asking(("RED", "GRN"))]
    assert asked(table, everyone, {"GRN": 1})[1] == Asking(("RED",), capped=("GRN",))
