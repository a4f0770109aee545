"""What a player types in a battle or a deck assault. Every ship is at speed 8."""

import pytest

from tests.rulebook.orders.plain.cast import ASSAULT, BATTLE, VECTOR, asked, taken

MEANINGS = {
    "FIRE ALL AT BOR-12": [
        "fire all at Nightjar",
        "Everyone fire on Nightjar!",
        "fire at the heavy cruiser",
        "all ships target BOR 12",
        "Concentrate fire on Nightjar",
        "Destroy Nightjar",
    ],
    "FIRE AUR-419 AT BOR-12, BOR-7 WITH BEAMS": ["Wyvern fires at Nightjar and Petrel with beams"],
    "FIRE ALL AT WILL": ["Fire at will", "open fire"],
    "CEASE AUR-419": ["Wyvern, hold fire", "cease Wyvern"],
    "CANCEL FLEE AUR-419": ["Cancel flee Wyvern", "Cancel flee Wyvern please"],
    "GUARD ALL AGAINST MISSILES": [
        "Guard against missiles",
        "Point defence fire at missiles first",
    ],
    "GUARD AUR-419 AGAINST MISSILES, FIGHTERS": ["Wyvern: guard against missiles and fighters"],
    "RESERVE ALL BEAMS FOR SHIPS": ["Hold beams for ships", "Hold class-1 beams back for ships"],
    "RESERVE AUR-419 SCATTERGUNS FOR DEFENCE": ["Wyvern, keep your scatterguns for point defense"],
    "PLOT AUR-419 P2+4": [
        "Wyvern 8P2+4: 12",
        "Wyvern P2+4",
        "Wyvern: P2 +4",
        "AUR 419 8 P2+4 = 12",
        "Wyvern turn 2 to port and accelerate 4",
        "Wyvern port 2, speed 12",
        "turn Wyvern left 2 points and speed up by 4",
    ],
    "PLOT AUR-419 S1+2": ["plot Wyvern +2,S1", "PLOT AUR-419 +2 S1"],
    "PLOT AUR-419 -3": ["Wyvern -3", "Wyvern slow to 5"],
    "PLOT ALL HOLD": ["all ships hold course", "everyone hold"],
    'PLOT "First Fleet" S1': ["first fleet S1"],
    "PLOT AUR-63, AUR-77 +2": ["both destroyers accelerate 2"],
    "PURSUE AUR-419 TARGET BOR-12 RANGE 6": ["Wyvern chase Nightjar at range 6"],
    "FORM AUR-63, AUR-77 ON AUR-419": ["Alert and Iron Duke form up on Wyvern"],
    "AUTO ALL UNTIL CONTACT": ["auto all ships until contact"],
    "RAM AUR-419 TARGET BOR-12": ["Wyvern: ram Nightjar", "ram Wyvern at Nightjar"],
    "FLEE AUR-63": ["Alert should disengage", "please flee Alert"],
    "DEPLOY AUR-419 AT 12.5, -4 SPEED 6": ["deploy Wyvern at 12.5, -4 speed 6."],
    "OFFER CEASEFIRE": ["Let's offer a ceasefire"],
    "FIGHT AUTO": ["Let the computer fight it", "fight auto please"],
    "DEFEND AT GIANT": ["I'll defend at the gas giant"],
}
ON_DECK = {
    "BREACH 1 AT C12 WITH 1, 2": ["party 1 cuts in at C12 with groups 1 and 2"],
    "GOAL ALL BRIDGE": ["everyone to the bridge", "All groups storm the bridge!"],
    "GOAL 1, 2 HOLD": ["groups 1 and 2 hold position"],
    "GOAL ALL HOLD": ["everyone hold"],
    "GOAL 3 D7 PACE 2": ["send group 3 to D7 at pace 2"],
    "GOAL 2 WITHDRAW": ["group 2 fall back"],
}


@pytest.mark.parametrize(
    ("typed", "meant"), [(typed, meant) for meant, forms in MEANINGS.items() for typed in forms]
)
def test_a_line_with_one_reading_is_taken(typed, meant):
    assert taken(typed, BATTLE) == [meant]


@pytest.mark.parametrize(
    ("typed", "meant"), [(typed, meant) for meant, forms in ON_DECK.items() for typed in forms]
)
def test_an_assaults_orders_are_read_too(typed, meant):
    assert taken(typed, ASSAULT) == [meant]


@pytest.mark.parametrize("typed", ["group 2 should do something about the bridge", "go to C12"])
def test_a_line_about_marines_that_has_no_reading_is_asked_about(typed):
    assert asked(typed, ASSAULT).code == "unclear"


@pytest.mark.parametrize(
    "typed",
    [
        "Wyvern P2+4 and fire at Nightjar",
        "Wyvern: P2+4. Fire at Nightjar.",
        "Wyvern\nP2+4\nfire at Nightjar",
        "Wyvern:\n- P2+4\n- fire at Nightjar",
    ],
)
def test_an_order_with_no_ship_is_for_the_one_before(typed):
    assert taken(typed, BATTLE) == ["PLOT AUR-419 P2+4", "FIRE AUR-419 AT BOR-12"]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Wyvern 6P2+4: 12", "AUR-419 is at speed 8, not 6"),
        ("Wyvern 8P2+4: 11", "that leaves AUR-419 at speed 12, not 11"),
    ],
)
def test_speeds_that_disagree_are_asked_about(typed, why):
    question = asked(typed, BATTLE)
    assert question.code == "disagrees"
    assert question.message == f"{why}. Did you mean PLOT AUR-419 P2+4?"


def test_fire_on_the_line_below_one_ships_order_may_be_its_own_or_everyones():
    assert taken("Wyvern P2\nfire at Nightjar", BATTLE) == ["PLOT AUR-419 P2", "ambiguous"]


def test_they_after_a_target_is_not_the_writers_own_ship():
    assert taken("Wyvern fire at Nightjar. They should surrender.", BATTLE) == [
        "FIRE AUR-419 AT BOR-12"
    ]


def test_a_turn_in_words_is_not_taken_for_a_vector_ships_push():
    assert asked("Wyvern turn port 2", VECTOR).code == "disagrees"
    assert taken("Wyvern TP2 MD4", VECTOR) == ["PLOT AUR-419 TP2 MD4"]


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("fire at Nightjar if it comes close", "hedged"),
        ("don't fire at Petrel", "hedged"),
        ("fire all at Nightjra", "misspelt"),
        ("the destroyer fires at Nightjar", "ambiguous"),
        ("Wyvern Q9", "unclear"),
        ("Wyvern full speed ahead", "unclear"),
        ("Turn left 2", "unclear"),
        ("Wyvern slow down to 12", "disagrees"),
        ("Wyvern port 1 and starboard 1", "disagrees"),
        ("fire at the big one", "malformed"),
    ],
)
def test_what_may_be_an_order_is_asked_about(typed, code):
    assert asked(typed, BATTLE).code == code
