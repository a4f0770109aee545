"""Armed merchants are part of a task force (C12), even those that were built as civilians (C18)."""

from rulebook.strategy.drawing_office import restock
from tests.rulebook.ships.yard import FORWARD, beam, part, ship
from tests.rulebook.strategy.table import CRUISER, DESTROYER, RIGEL, SOL, Table

ARMS = beam(2, FORWARD, count=5), part("fire_control", count=2), part("pds", count=16)
# 200 + 120 hull + 80 drive + 40 FTL + 80 armour + 30 + 8 + 48 + 48 = 654 points.
BARGE = ship(
    *ARMS,
    part("adfc", count=6),
    name="Barge",
    role="merchant",
    mass=200,
    hull=60,
    thrust=4,
    armour=40,
)
# 700 + 420 hull + 140 FTL + 86 = 1346 points, which is over the limit on capital ships by itself.
HULK = ship(*ARMS, name="Hulk", role="merchant", mass=700, hull=210)


def attacked_at_rigel(*designs):
    table = Table()
    table.place("RED", "Convoy", RIGEL, *designs)
    table.state.systems[RIGEL].owner = "RED"
    table.place("BLU", "Raid", table.state.factions["BLU"].home, DESTROYER)
    table.play(blu="MOVE Raid TO Rigel")
    return table


def test_c12_armed_merchants_cannot_gather_beyond_the_limits_of_a_task_force():
    table = Table()
    table.place("RED", "First", SOL, BARGE)
    table.place("RED", "Second", "0205", BARGE)
    assert table.problems("MOVE Second TO Sol") == [
        "line 1: Sol would hold 1308 points of capital ships, 108 over the limit of 1200"
    ]


def test_c18_those_already_built_stay_but_the_newest_keep_out_of_battle():
    table = attacked_at_rigel(CRUISER, *[BARGE] * 4)
    assert table.fighting() == {"RED-1", "RED-2", "BLU-1"}
    table.fight("RED")
    assert [table.where(f"RED-{number}") for number in range(1, 6)] == [RIGEL] * 5


def test_c18_a_ship_over_the_limits_by_itself_fights_only_if_no_other_can():
    assert attacked_at_rigel(HULK, DESTROYER).fighting() == {"RED-2", "BLU-1"}
    assert attacked_at_rigel(HULK).fighting() == {"RED-1", "BLU-1"}


def test_c22_a_design_that_has_come_to_break_the_limits_rules_out_no_unrelated_stock_design():
    state = Table(designs="player").state
    faction = state.factions["RED"]
    faction.office.own["Barge"], faction.office.built = BARGE, ["Barge"]
    restock(state, faction)
    assert {"Barge", DESTROYER, CRUISER} <= set(faction.catalogue)
