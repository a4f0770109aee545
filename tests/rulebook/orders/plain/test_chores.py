"""What a new player writes about chores, pickets and questions."""

from dataclasses import replace

import pytest

from rulebook.orders import standing
from rulebook.strategy.fleets import Fleet, Ship
from rulebook.strategy.lexicon import lexicon_of
from tests.rulebook.orders.plain.cast import (
    BATTLE,
    CAMPAIGN,
    RIGEL,
    TWO_FLEETS,
    TWO_YARDS,
    VEGA,
    asked,
    campaign_view,
    taken,
)

BUSY = replace(
    TWO_FLEETS,
    standing=(
        standing.DelegateScouting(),
        standing.AlwaysBuild(design="Lancer", place="Sol"),
        standing.Rally("Sol", "Vega"),
        standing.AlwaysPicket("First Fleet"),
        standing.Delegate("Rim Patrol"),
    ),
)


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("cancel the scouting", "STOP SCOUTING"),
        ("I will do the scouting myself", "STOP SCOUTING"),
        ("Take the scouting back from the computer", "STOP SCOUTING"),
        ("send new ships to Rigel", 'RALLY "Sol" TO "Rigel"'),
        ("rally at Rigel", 'RALLY "Sol" TO "Rigel"'),
        ("rally on First Fleet", 'RALLY "Sol" ON "First Fleet"'),
        ("cancel the rally", 'STOP RALLYING "Sol"'),
        ("first fleet should leave pickets behind", 'ALWAYS PICKET "First Fleet"'),
        ("stop leaving pickets", "STOP PICKETING ALL"),
        ("First Fleet should stop leaving pickets", 'STOP PICKETING "First Fleet"'),
        ("take back control of Rim Patrol", 'STOP DELEGATING "Rim Patrol"'),
        ("Let the computer run Rim Patrol", 'DELEGATE "Rim Patrol"'),
        ("Let the computer fight for Rim Patrol", 'TACTICS "Rim Patrol" BALANCED FIGHT AUTO'),
        ("stop building destroyers", 'STOP BUILDING "Lancer" AT "Sol"'),
        ("rearm automatically", "ALWAYS REARM ALL"),
        ("where is the enemy?", "MAP"),
        ("what are my standing orders?", "STANDING"),
        ("how much room is there at Vega?", 'SYSTEM "Vega"'),
    ],
)
def test_it_is_understood(words, order):
    assert taken(f"{words}\nready", BUSY) == [order, "READY"]


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("don't build anything this turn", 'STOP BUILDING "Lancer" AT "Sol"'),
        ("no builds this turn", 'STOP BUILDING "Lancer" AT "Sol"'),
        ("save my money", 'STOP BUILDING "Lancer" AT "Sol"'),
        ("stop building", 'STOP BUILDING "Lancer" AT "Sol"'),
        ("pause the repeat build", 'STOP BUILDING "Lancer" AT "Sol"'),
        ("that's enough scouting", "STOP SCOUTING"),
        ("no more scouting", "STOP SCOUTING"),
        ("no more pickets please", 'STOP PICKETING "First Fleet"'),
        ("forget about the rally", 'STOP RALLYING "Sol"'),
        ("stop delegating", 'STOP DELEGATING "Rim Patrol"'),
        ("suspend my standing orders", "STOP SCOUTING"),
    ],
)
def test_a_loose_stop_is_asked_about_with_the_order_that_would_do_it(words, offered):
    assert offered in asked(words, BUSY).readings


@pytest.mark.parametrize(
    "words",
    [
        "ditch the pickets",
        "I want a rally point",
        "please sort out the rearming",
        "can you do the scouting",
        "don't stop the scouting",
        "leave a picket behind",
        "leave a picket at Sol",
        "picket everything",
        "Scouting: me",
        "build 2 scouts and send new ships to Rigel",
        "I'd like a standing order for that",
    ],
)
@pytest.mark.parametrize("lexicon", [TWO_FLEETS, BUSY], ids=["idle", "busy"])
def test_a_wish_about_a_chore_is_never_chat(words, lexicon):
    assert len(asked(words, lexicon).message) < 200


@pytest.mark.parametrize(
    "words",
    [
        "Nice scouting!",
        "The scouting went well",
        "Thanks for the tip on standing orders",
        "My computer is not working",
        "I was at a car rally on Sunday",
        "Sorry, I am off to the shops",
    ],
)
def test_chat_stays_chat(words):
    assert taken(words, BUSY) == []


def test_a_question_may_have_more_after_it():
    assert taken("Where is the enemy? Ready") == ["MAP", "READY"]


def test_not_building_needs_no_order_if_nothing_would_be_built():
    assert taken("don't build anything this turn") == []


def test_a_stop_finds_its_design_and_yards_among_the_standing_builds():
    builds = [standing.AlwaysBuild(design="Lancer", place=yard) for yard in ("Sol", "Rigel")]
    sisters = replace(TWO_YARDS, catalogue=TWO_YARDS.catalogue | {"Pike": "DD"})
    stops = ['STOP BUILDING "Lancer" AT "Sol"', 'STOP BUILDING "Lancer" AT "Rigel"']
    assert taken("stop building destroyers", replace(sisters, standing=(builds[1],))) == stops[1:]
    assert taken("stop building destroyers", replace(sisters, standing=tuple(builds))) == stops


def test_with_two_yards_a_rally_must_name_one():
    assert asked("rally at Vega", TWO_YARDS).readings == (
        'RALLY "Sol" TO "Vega"',
        'RALLY "Rigel" TO "Vega"',
    )


def test_a_place_after_a_list_of_builds_covers_the_list():
    assert taken("build a destroyer and a scout at Rigel", TWO_YARDS) == [
        'BUILD 1 "Lancer" AT "Rigel"',
        'BUILD 1 "Vedette" AT "Rigel"',
    ]
    assert taken("build a destroyer at Sol and a scout at Rigel", TWO_YARDS) == [
        'BUILD 1 "Lancer" AT "Sol"',
        'BUILD 1 "Vedette" AT "Rigel"',
    ]


def picketed():
    view = campaign_view()
    view.fleets.extend(
        Fleet(name, hex, [Ship(id, "Nameless", "Vedette")])
        for name, hex, id in [
            ("Vega Picket", VEGA, "AUR-1"),
            ("Owl Group", RIGEL, "AUR-2"),
            ("Hawk Group", RIGEL, "AUR-3"),
        ]
    )
    return lexicon_of(view)


@pytest.mark.parametrize(
    ("words", "orders"),
    [
        ("send the picket at Vega to Sol", ['MOVE AUR-1 TO "Sol"']),
        ("send the scout at Vega to Sol", ['MOVE AUR-1 TO "Sol"']),
        ("send the Vega picket to Sol", ['MOVE "Vega Picket" TO "Sol"']),
        ("send a picket from Rigel to Sol", ['MOVE AUR-2 TO "Sol"']),
        ("move the pickets at Rigel to Sol", ['MOVE AUR-2, AUR-3 TO "Sol"']),
        ("send the picket at Rigel to Sol", ["ambiguous"]),
        ("send the picket at Sol to Vega", ["disagrees"]),
    ],
)
def test_a_picket_is_named_by_its_system(words, orders):
    assert taken(words, picketed()) == orders


def test_a_battle_can_be_left_to_whoever_reads_the_mail():
    assert taken("You fight this one for me please", BATTLE) == ["FIGHT AUTO"]
    assert "FIGHT AUTO" not in taken("You fight well", BATTLE) + taken("You fight well", CAMPAIGN)
