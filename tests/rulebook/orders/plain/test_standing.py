"""Standing orders, and ships that are built in the same turn, in plain words."""

import pytest

from tests.rulebook.orders.plain.cast import TWO_FLEETS, taken

SCOUTS = 'BUILD 3 "Vedette" AT "Sol"'


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("Rally new ships from Sol to Tau Ceti", 'RALLY "Sol" TO "Tau Ceti"'),
        ("Set the rally point for Sol to Vega", 'RALLY "Sol" TO "Vega"'),
        ('RALLY Sol TO "Rim Patrol"', 'RALLY "Sol" ON "Rim Patrol"'),
        ("Build a destroyer at Sol every turn", 'ALWAYS BUILD 1 "Lancer" AT "Sol"'),
        ("Every turn build 2 scouts", 'ALWAYS BUILD 2 "Vedette" AT "Sol"'),
        ("Unite First Fleet with Rim Patrol", 'UNITE "First Fleet" WITH "Rim Patrol"'),
        ("Send Wyvern to join Rim Patrol", 'UNITE AUR-419 WITH "Rim Patrol"'),
        ("Rim Patrol joins First Fleet", 'UNITE "Rim Patrol" WITH "First Fleet"'),
        ("Rim Patrol unite with First Fleet", 'UNITE "Rim Patrol" WITH "First Fleet"'),
        ("Rim Patrol should join First Fleet", 'UNITE "Rim Patrol" WITH "First Fleet"'),
        ("Rim Patrol should join up with First Fleet", 'UNITE "Rim Patrol" WITH "First Fleet"'),
        ("Rim Patrol, go and join First Fleet", 'UNITE "Rim Patrol" WITH "First Fleet"'),
        ("Rim Patrol will link up with First Fleet", 'UNITE "Rim Patrol" WITH "First Fleet"'),
        ("Gale should join First Fleet, wherever it is", 'UNITE AUR-5 WITH "First Fleet"'),
        ("Rim Patrol: unite at Vega", 'UNITE "Rim Patrol" AT "Vega"'),
        ("First Fleet: always rearm", 'ALWAYS REARM "First Fleet"'),
        ("Always leave pickets", "ALWAYS PICKET ALL"),
        ("First Fleet should always leave a picket", 'ALWAYS PICKET "First Fleet"'),
        ("Rearm First Fleet whenever it is at a yard", 'ALWAYS REARM "First Fleet"'),
        ("Hand Rim Patrol over to the computer", 'DELEGATE "Rim Patrol"'),
        ("Leave the scouting to the computer", "DELEGATE SCOUTING"),
        ("Cancel the rally at Sol", 'STOP RALLYING "Sol"'),
        ("Stop building Lancers", 'STOP BUILDING "Lancer" AT "Sol"'),
        ("stop picketing first fleet", 'STOP PICKETING "First Fleet"'),
        ("Take Rim Patrol back from the computer", 'STOP DELEGATING "Rim Patrol"'),
        ("Stop Rim Patrol", 'HOLD "Rim Patrol"'),
    ],
)
def test_a_standing_order_in_plain_words(words, order):
    assert taken(words, TWO_FLEETS) == [order]


@pytest.mark.parametrize(
    ("words", "orders"),
    [
        ("Build 3 scouts and send them to Vega", ['MOVE 3 NEW "Vedette" TO "Vega"']),
        ("Build 3 scouts\nSend the new scouts to Vega", ['MOVE 3 NEW "Vedette" TO "Vega"']),
        (
            "Build 3 scouts and send one to Vega and another to Rigel",
            ['MOVE 1 NEW "Vedette" TO "Vega"', 'MOVE 1 NEW "Vedette" TO "Rigel"'],
        ),
        (
            "Build 3 scouts\nSend Alert and two of the new scouts to Vega",
            ['MOVE AUR-63, 2 NEW "Vedette" TO "Vega"'],
        ),
        ("Build 3 scouts\nLeave a new Vedette at Sol", ['HOLD 1 NEW "Vedette"']),
    ],
)
def test_ships_that_the_same_orders_build(words, orders):
    assert taken(words) == [SCOUTS, *orders]


def test_a_fleet_may_still_be_called_new_lancer():
    lexicon = TWO_FLEETS.with_fleets(["New Lancer"])
    assert taken("MOVE New Lancer TO Vega", lexicon) == ['MOVE "New Lancer" TO "Vega"']
    assert taken('MOVE 1 NEW "Lancer" TO Vega', lexicon) == ['MOVE 1 NEW "Lancer" TO "Vega"']
