"""The ways in which people word a turn when they have not seen the language."""

from dataclasses import replace

import pytest

from rulebook.orders.campaign import Build, SetTactics
from rulebook.orders.immediate import Also
from rulebook.orders.plain.lexicon import KnownShip
from rulebook.orders.reading import read
from tests.rulebook.orders.plain.cast import CAMPAIGN, RIGEL, TWO_FLEETS, asked, taken

TO_VEGA, HOLD = 'MOVE "First Fleet" TO "Vega"', 'HOLD "First Fleet"'
LANCERS = 'BUILD 2 "Lancer" AT "Sol"'
COURTED = replace(TWO_FLEETS, suitors=("BOR",))

MEANINGS = {
    TO_VEGA: [
        "First Fleet to Vega",
        "I should like First Fleet to make its way to Vega, please.",
        "First Fleet will be relocating to Vega",
        "First Fleet nip over to Vega",
        "First Fleet, check out Vega",
        "First Fleet can go and have a look at Vega",
        "Pull First Fleet out of Sol, over to Vega",
        "First Fleet - Sol to Vega",
        "1st Flt > Vega",
        "First Fleet keeps going to Vega",
        "First Fleet go take Vega back",
        "First Fleet attack the Boreal ships at Vega",
        "Throw First Fleet at Vega",
        "main fleet to Vega so that BOR can't have it",
        "First Fleet is idle, so send it to Vega",
        "Order #1: move First Fleet to Vega",
    ],
    'MOVE "Rim Patrol" TO "Sol"': ["Rim back home", "Call the Rim Patrol fleet home"],
    HOLD: [
        "First Fleet sit tight",
        "Leave First Fleet where it is",
        "First Fleet doesn't move",
        "First Fleet holds Sol at all costs",
        "First Fleet stays and fights for Sol",
    ],
    LANCERS: [
        "2 more lancers please",
        "I'd like two destroyers built",
        "Can I get a couple of Lancers?",
        "Spend the money on 2 destroyers",
        "Two Lancers are to be built at Sol",
        "Lancer x2",
    ],
    "SCRAP AUR-419": ["Sell Wyvern", "get rid of the scout, it's had its day"],
    "SCRAP AUR-5": ["scrap the third lancer", "scrap the Rigel destroyer"],
    "SCRAP AUR-63, AUR-77, AUR-5": ["scrap the destroyers at Sol and Rigel"],
    'TRANSFER AUR-5 TO "First Fleet"': ["Put Gale in with First Fleet"],
    'UNITE AUR-5 WITH "First Fleet"': ["Gale joins First Fleet"],
    'TRANSFER AUR-419, AUR-63 TO "Hounds"': [
        "Take Wyvern and Alert out as a new fleet called Hounds",
        "Make a new fleet called Hounds from Wyvern and Alert",
        "New fleet with Wyvern and Alert, call it Hounds",
    ],
    'NAME "Rim Patrol" "Long Eye"': [
        "Rim Patrol is now called Long Eye",
        "Rim Patrol is now Long Eye",
        "Change Rim Patrol's name to Long Eye",
        "rename Rim Patrol to Long Eye because I like it",
    ],
    'TACTICS "First Fleet" CAUTIOUS': [
        "First Fleet should run away if they're outgunned",
        "First Fleet play it safe, don't take risks",
    ],
    'MOVE AUR-419 TO "Vega"': ["First Fleet's scout goes to Vega"],
    'TACTICS "First Fleet" EVADE': ["First Fleet should avoid combat"],
    'TACTICS "First Fleet" BALANCED RETREAT TO "Vega"': [
        "First Fleet falls back to Vega if beaten",
        "Retreat point for First Fleet is Vega",
    ],
    "TACTICS ALL BALANCED FIGHT COMMAND": ["I want to fight my own battles"],
    "TACTICS ALL BALANCED FIGHT AUTO": ["Let the computer handle my battles, I won't have time"],
    "TRUCE WITH BOR": [
        "Ask the Boreals for a ceasefire",
        "I accept the truce",
        "ask BOR if they fancy a truce too",
        "Yes to the Boreal Union's offer",
        "offer Boreal a non-aggression pact",
    ],
    "BREAK TRUCE WITH BOR": ["Turn down the Boreal offer", "Tear up the truce with BOR"],
    'TELL BOR "Vega is mine"': [
        "Let the Boreals know that Vega is mine",
        "To BOR: Vega is mine",
        "Tell BOR and the Boreals that Vega is mine",
        "Drop BOR a line saying Vega is mine",
        "Message for BOR:\nVega is mine",
    ],
    "READY": ["that's me done for this turn", "Finished, night all", "Over to you", "All set"],
    "UNREADY": ["Not finished yet, will send more tonight", "Leave my turn open"],
}


@pytest.mark.parametrize(
    ("typed", "meant"), [(typed, meant) for meant, forms in MEANINGS.items() for typed in forms]
)
def test_a_line_with_one_reading_is_taken(typed, meant):
    assert taken(typed, COURTED) == [meant]


APART = ['MOVE AUR-63 TO "Vega"', 'MOVE AUR-77 TO "Rigel"']


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Send one lancer to Vega and another to Rigel", APART),
        ("one destroyer each to Vega and Rigel", APART),
        ("Alert to Vega\nIron Duke too", [APART[0], 'MOVE AUR-77 TO "Vega"']),
        ("move First Fleet to Vega\nwithout Wyvern", [TO_VEGA, "HOLD AUR-419"]),
        ("Alert to Vega, the rest stay home", [APART[0], HOLD]),
        ("Build:\n2 Lancers\nFirst Fleet to Vega", [LANCERS, TO_VEGA]),
        ("Alert to Vega and take Iron Duke along", [APART[0], 'MOVE AUR-77 TO "Vega"']),
        ("hold First Fleet\nif we win, build a lancer", [HOLD, "hedged"]),
        ("Scrap:\n2 Lancers", ["SCRAP AUR-63, AUR-77"]),
        (
            "rename Alert to Red Dawn\nsend it to Vega",
            ['NAME AUR-63 "Red Dawn"', APART[0]],
        ),
        (
            "put Wyvern in a new fleet called Far Scouts\nmove Far Scouts to Vega",
            ['TRANSFER AUR-419 TO "Far Scouts"', 'MOVE "Far Scouts" TO "Vega"'],
        ),
        ("offer BOR a truce\ntell them I mean it", ["TRUCE WITH BOR", 'TELL BOR "I mean it"']),
        (
            "warn BOR and the GM that I am late",
            ['TELL BOR "I am late"', 'TELL MODERATOR "I am late"'],
        ),
        (
            "Alert to Vega\nput the two lancers in a fleet called Hounds",
            [APART[0], 'TRANSFER AUR-63, AUR-77 TO "Hounds"'],
        ),
        (
            "First Fleet should fight with care and never be lost by any folly\nbuild 2 lancers",
            ["hedged", LANCERS],
        ),
        ("Hi Bob, also move First Fleet to Vega", ["ALSO", TO_VEGA]),
        ("Sorry, I forgot one.\nFirst Fleet to Vega", ["ALSO", TO_VEGA]),
    ],
)
def test_orders_may_lean_on_those_before_them(typed, meant):
    assert taken(typed) == meant


def test_a_heading_lasts_until_other_ships_are_named():
    text = "First Fleet:\nmove to Vega\nRim Patrol\nmove to Sol\nWyvern to Rigel\nbe cautious"
    assert taken(text, TWO_FLEETS) == [
        TO_VEGA,
        'MOVE "Rim Patrol" TO "Sol"',
        'MOVE AUR-419 TO "Rigel"',
        "unclear",
    ]


def test_everything_else_is_each_fleet_with_no_order_above_or_below():
    assert taken("everyone else hold\nGale to Vega", TWO_FLEETS) == [HOLD, 'MOVE AUR-5 TO "Vega"']


def test_a_fleet_that_is_named_after_a_ship_is_not_split_by_a_guess():
    lynx, puma = (KnownShip(f"AUR-{n}", name, "Lancer", "DD", "Lynx Group", RIGEL)
                  for n, name in ((1, "Lynx"), (2, "Puma")))  # fmt: skip
    alone = replace(CAMPAIGN, ships=(lynx,), fleets={"Lynx Group": RIGEL})
    escorted = replace(alone, ships=(lynx, puma))
    whole = 'MOVE "Lynx Group" TO "Vega"'
    assert taken("Lynx to Vega", alone) == [whole]
    assert asked("Lynx to Vega", escorted).readings == (whole, 'MOVE AUR-1 TO "Vega"')
    assert taken("leave Lynx behind", escorted) == ["HOLD AUR-1"]
    assert taken("merge Lynx into Lynx Group", escorted)[0].startswith('TRANSFER "Lynx Group"')
    assert asked("Lynx stays and fights to the death", escorted).code == "ambiguous"
    assert taken("Lynx Group down to Vega", escorted) == [whole]
    assert taken("scrap Lynx", escorted) == ["SCRAP AUR-1"]


def test_worded_tactics_change_only_what_they_speak_of():
    standing = SetTactics("First Fleet", "cautious", 40, "Sol")
    lexicon = replace(TWO_FLEETS, tactics=TWO_FLEETS.tactics | {"First Fleet": standing})
    assert taken("First Fleet aggressive\nI'll command all my battles", lexicon) == [
        'TACTICS "First Fleet" AGGRESSIVE FLEE AT 40% RETREAT TO "Sol"',
        'TACTICS "First Fleet" AGGRESSIVE FLEE AT 40% RETREAT TO "Sol" FIGHT COMMAND',
        'TACTICS "Rim Patrol" BALANCED FIGHT COMMAND',
    ]
    assert taken('TACTICS "First Fleet" EVADE', lexicon) == ['TACTICS "First Fleet" EVADE']


def test_the_new_ship_is_the_one_that_the_same_orders_build():
    assert taken("build a scout\nthe new scout goes to Vega")[1] == 'MOVE 1 NEW "Vedette" TO "Vega"'


def test_a_whole_set_that_is_sent_again_is_not_added_to_itself():
    text = "Sorry, I forgot the yard.\nbuild 2 Lancers\nbuild a yard at Vega"
    saved = [Build(count=2, design="Lancer", place="Sol")]
    assert Also() not in [entry.order for entry in read(text, CAMPAIGN, mailed=True, saved=saved)]


def test_with_no_yard_a_build_is_told_so():
    assert (
        asked("buy 3 scouts", replace(CAMPAIGN, yards=())).message == "you have no yard to build at"
    )


def test_an_aside_beside_an_order_is_listed_as_skipped():
    order, aside = read("Scrap Wyvern, it's had its day", CAMPAIGN, mailed=True)
    assert (str(order.order), aside.written) == ("SCRAP AUR-419", "it's had its day")
    assert aside.is_chat
