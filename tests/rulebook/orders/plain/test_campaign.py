"""What a player types for a campaign turn, and what it must mean."""

import pytest

from rulebook.orders.parser import canonical, parse
from tests.rulebook.orders.plain.cast import TWO_FLEETS, TWO_YARDS, taken

TO_VEGA = 'MOVE "First Fleet" TO "Vega"'
LANCER = 'BUILD 1 "Lancer" AT "Sol"'

MEANINGS = {
    TO_VEGA: [
        "move first fleet to vega",
        "move the First Fleet to Vega",
        "Please move First Fleet to Vega, thanks!",
        "Send First Fleet to Vega",
        "First Fleet to Vega",
        "First Fleet: move to Vega",
        "move First Fleet from Sol to Vega (0315)",
        "move First Fleet to hex 315",
        'Please move "First Fleet" to Vega',
        "Hi Bob, could you send my first fleet over to Vega please?",
        "I'd like First Fleet to go to Vega this turn.",
        "I'll take the 1st Fleet to Vega",
        "First Fleet -> Vega",
        "First Fleet jumps to Vega from Sol",
        "Tell First Fleet to head for Vega",
        "send the fleet to vega to have a look around",
        "Move First Fleet to Vega and claim it",
        "Move First Fleet to Vega and keep it there",
        "First Fleet should explore Vega :)",
        "2) First Fleet - Vega",
        "Turn 3: move First Fleet to Vega # at last",
        "move everything at Sol to Vega",
        "move First Fleet to\nVega",
    ],
    'MOVE ALL TO "Vega"': [
        "move everything to vega",
        "move all ships to vega",
        "Everyone to Vega!",
    ],
    'MOVE "First Fleet" TO "Rigel" VIA "Vega"': [
        "move First Fleet to Vega and then Rigel",
        "First Fleet to Vega, then on to Rigel",
        "send first fleet to rigel via vega",
        "move First Fleet to Vega then move it to Rigel",
    ],
    'MOVE "First Fleet" TO "Tau Ceti"': ["first fleet to tau ceti", "First Fleet to Tau-Ceti"],
    'MOVE "First Fleet" TO "Sol"': ["bring First Fleet home", "First Fleet back to the capital"],
    'MOVE AUR-419 TO "Vega"': [
        "move Wyvern to Vega",
        "move AUR 419 to Vega",
        "move 419 to Vega",
        "move aur419 to Vega",
        "send the scout to Vega",
        "send my Vedette to Vega",
        "move the scout Wyvern (AUR-419) to Vega",
        "Explore Vega with Wyvern",
    ],
    'MOVE AUR-63, AUR-77 TO "Vega"': [
        "move AUR-63 and AUR-77 to Vega",
        "move 2 Lancers from First Fleet to Vega",
        "Alert & Iron Duke to Vega",
        "send both destroyers to Vega",
        "move 63, 77 to Vega",
        "the Lancers at Sol go to Vega",
    ],
    'MOVE AUR-63 TO "Vega"': ["move 1 Lancer to Vega", "send one of my destroyers to Vega"],
    'HOLD "First Fleet"': [
        "Hold First Fleet",
        "First Fleet stays put",
        "keep first fleet at home",
        "First Fleet will hold position at Sol",
    ],
    "HOLD AUR-419": ["leave Wyvern behind", "leave the scout at Sol as a garrison"],
    'BUILD 2 "Vedette" AT "Sol"': [
        "build two Vedettes at Sol.",
        "build Vedette x2 in Sol",
        "Buy a couple of scouts",
        "At Sol, build 2x vedette",
    ],
    LANCER: [
        "build a lancer",
        "build 1 DD at home",
        "build a destroyer",
        "build a lancer at sol",
        "build another Lancer class destroyer",
    ],
    'BUILD 2 "Lancer" AT "Sol" INTO "First Fleet"': [
        "build 2 lancers for first fleet",
        "Build two Lancers at Sol and add them to First Fleet",
    ],
    'BUILD YARD AT "Vega"': ["build a shipyard at Vega", "Vega: build a new yard"],
    "SCRAP AUR-419": ["Scrap Wyvern please", "decommission the scout at Sol"],
    'REARM "First Fleet" WITH "heavy"': ["rearm first fleet with heavy fighters"],
    'TRANSFER AUR-419 TO "Far Scouts"': [
        "transfer Wyvern to Far Scouts",
        "put Wyvern in a new fleet called Far Scouts",
    ],
    'NAME AUR-419 "Red Dawn"': ["rename AUR-419 to Red Dawn", "Call Wyvern Red Dawn, please."],
    'NAME AUR-419 "Shock and Awe"': ["rename Wyvern to Shock and Awe"],
    'NAME AUR-419 "St. Elmo"': ["rename Wyvern St. Elmo"],
    'NAME "First Fleet" "Home Guard"': ["rename first fleet to Home Guard"],
    'TACTICS "First Fleet" CAUTIOUS': ["set First Fleet to cautious", "First Fleet: be cautious"],
    'TACTICS ALL AGGRESSIVE FLEE AT 50% RETREAT TO "Sol"': [
        "all ships fight aggressively, flee at 50% and retreat to Sol"
    ],
    "GIVE 50 TO BOR": ["give Boreal Union 50 RP"],
    'REINFORCE AT "Sol" WITH 2 "Lancer", 1 "Vedette"': ["reinforce Sol with 2 lancers and a scout"],
    'TELL BOR "Sorry about your scout. Peace?"': [
        "tell BOR Sorry about your scout. Peace?",
        "Tell the Boreal Union: Sorry about your scout. Peace?",
        'Please tell bor "Sorry about your scout. Peace?"',
    ],
    'TELL ALL "If you move first, I will not"': ["tell everyone If you move first, I will not"],
    "TRUCE WITH BOR": ["truce with Boreal Union", "Offer BOR a truce", "accept the truce with bor"],
    "BREAK TRUCE WITH BOR": ["end our truce with the Boreal Union"],
    "READY": ["Ready, thanks", "I'm ready", "end turn", "I’m done 👍", "Ready. Thanks, Wick"],
    "UNREADY": ["not ready", "Sorry, I am not ready yet"],
}


@pytest.mark.parametrize(
    ("typed", "meant"), [(typed, meant) for meant, forms in MEANINGS.items() for typed in forms]
)
def test_a_line_with_one_reading_is_taken(typed, meant):
    assert taken(typed) == [meant]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "build 1 vedette and 1 lancer at sol. move all to vega; ready",
            ['BUILD 1 "Vedette" AT "Sol"', LANCER, 'MOVE ALL TO "Vega"', "READY"],
        ),
        (
            "Send Wyvern to Rigel and First Fleet to Vega",
            ['MOVE AUR-419 TO "Rigel"', TO_VEGA],
        ),
        ("move First Fleet to Vega but leave a Lancer at Sol", [TO_VEGA, "HOLD AUR-63"]),
        ("First Fleet to Vega. Make it cautious.", [TO_VEGA, 'TACTICS "First Fleet" CAUTIOUS']),
        ("What a turn! First Fleet to Vega. See you Friday.", [TO_VEGA]),
        (
            "rename Wyvern to Red Dawn and send it to Vega",
            ['NAME AUR-419 "Red Dawn"', 'MOVE AUR-419 TO "Vega"'],
        ),
        ('tell BOR "Peace?"; build a lancer', ['TELL BOR "Peace?"', LANCER]),
        ("build a lancer. move Frist Fleet to Vega", [LANCER, "misspelt"]),
        ("Also build a lancer", ["ALSO", LANCER]),
    ],
)
def test_a_line_may_hold_several_orders(typed, meant):
    assert taken(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "send a Lancer to Rigel\nsend a Lancer to Vega",
        "send one Lancer to Rigel and the other Lancer to Vega",
        "Alert to Rigel\n1 destroyer to Vega",
    ],
)
def test_a_count_passes_over_ships_that_another_order_takes(typed):
    assert taken(typed) == ['MOVE AUR-63 TO "Rigel"', 'MOVE AUR-77 TO "Vega"']


def test_a_count_passes_over_a_ship_that_a_later_line_names():
    assert taken("1 Lancer to Vega\nAlert to Rigel")[0] == 'MOVE AUR-77 TO "Vega"'


def test_a_fleet_that_the_same_orders_make_may_be_named():
    assert taken("send far scouts to Vega\ntransfer Wyvern to Far Scouts")[0] == (
        'MOVE "Far Scouts" TO "Vega"'
    )
    assert taken("build a lancer\nSol Squadron to Vega")[1] == 'MOVE "Sol Squadron" TO "Vega"'


def test_a_fleet_with_a_ships_name_keeps_its_strict_meaning():
    assert taken("TRANSFER AUR-63 TO Wyvern\nMOVE Wyvern TO Vega")[1] == 'MOVE "Wyvern" TO "Vega"'


def test_ships_in_two_hexes_get_an_order_each():
    assert taken("all destroyers to Vega", TWO_FLEETS) == [
        'MOVE AUR-63, AUR-77 TO "Vega"',
        'MOVE AUR-5 TO "Vega"',
    ]


def test_a_place_or_a_fleet_settles_which_is_meant():
    assert taken("move 1 Lancer from Rigel to Vega", TWO_FLEETS) == ['MOVE AUR-5 TO "Vega"']
    assert taken("build a lancer for First Fleet", TWO_YARDS) == [f'{LANCER} INTO "First Fleet"']


def test_a_message_that_a_mail_program_wrapped_is_sent_whole():
    first = "Sorry about your scout, it was an accident and I would like to"
    assert taken(f"tell BOR {first}\nmake amends. Peace?\nThanks, Wick") == [
        f'TELL BOR "{first} make amends. Peace?"'
    ]


def test_with_no_game_only_what_needs_none_is_read():
    parsed = parse(
        'Please send "First Fleet" to Vega; scrap NAC-4 and NAC-5\nmove First Fleet to Sol'
    )
    assert canonical(line.order for line in parsed.lines) == f"{TO_VEGA}\nSCRAP NAC-4, NAC-5"
    assert [problem.line for problem in parsed.problems] == [2]
