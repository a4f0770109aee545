"""The computer's truces (C39). BLU is the computer, between RED at Rigel and GRN at Indi."""

import pytest
from msgspec import UNSET

from computer.campaign.admiral import campaign_orders
from computer.campaign.diplomacy import answer, overtures
from computer.campaign.rivals import Rivals
from computer.campaign.situation import Situation
from rulebook.strategy.control import sight
from rulebook.strategy.diplomacy import TruceChange
from rulebook.strategy.turn import Resignation
from tests.rulebook.strategy.table import (
    ALTAIR,
    BATTLESHIP,
    CRUISER,
    DENEB,
    INDI,
    RIGEL,
    SOL,
    VEGA,
    Table,
)
from tests.rulebook.strategy.test_diplomacy import truce

FLEET = (BATTLESHIP, BATTLESHIP)


def show(table, *hexes):
    for hex in hexes:
        system = table.state.systems[hex]
        sight(table.state, "BLU", system, system.owner, table.state.presence().get(hex, {}))


def two_fronts(red=FLEET, green=FLEET, turn=10):
    table = Table(3, turn=turn)
    table.hold("RED", RIGEL)
    for tag, hex, ships in (("RED", RIGEL, red), ("GRN", INDI, green)):
        if ships:
            table.place(tag, "Fleet", hex, *ships)
    show(table, RIGEL, INDI)
    return table


def at_peace(**given):
    table = two_fronts(**given)
    truce(table, "RED", "BLU")
    return table


def red_runs_away(table):
    """It is seen to hold 210 of the galaxy's 370 RP."""
    for hex in (VEGA, ALTAIR):
        table.hold("RED", hex)
    show(table, SOL, VEGA, ALTAIR, RIGEL)


def pass_turns(table, turns, *watching):
    table.state.turn += turns
    show(table, *watching)


def objection(table, suitor="RED"):
    reply = answer(table.view("BLU"), suitor, "admiral")
    assert reply.peace == (reply.why is None)
    return reply.why


def said(table, level="admiral"):
    return [(each.to, each.peace, each.why) for each in overtures(table.view("BLU"), level)]


def test_c39_it_accepts_a_truce_that_spares_it_a_war_on_two_fronts():
    assert objection(two_fronts()) is None


def test_c39_it_answers_an_offer_from_a_faction_that_has_since_resigned():
    table = two_fronts()
    table.step(TruceChange("RED", "BLU", True))
    table.step(Resignation("RED"))
    assert [to for to, *_ in said(table)] == ["RED"]


def test_c39_a_truce_with_no_date_is_not_taken_for_an_old_one():
    table = at_peace()
    for faction in table.state.factions.values():
        faction.dealings = UNSET
    assert said(table) == []


def test_c39_it_makes_no_truce_with_a_faction_that_it_has_not_met():
    assert objection(Table(3)) == "no gain"


def test_c39_it_does_not_leave_a_squatter_the_systems_that_lone_scouts_hold():
    assert objection(two_fronts(red=())) == "no gain"


def test_c39_it_weighs_the_systems_that_it_would_give_up_against_the_suitors_fleet():
    table = two_fronts(red=("Lancer", "Lancer"))  # with the scout, 229 points by their classes
    assert objection(table) is None
    table.hold("RED", VEGA)
    table.state.systems[VEGA].bodies = ("habitable", "belt", "world")  # 270 RP in three turns
    table.state.systems[SOL].owner = None
    show(table, VEGA, SOL)
    assert objection(table) == "no gain"


def test_c39_it_makes_no_peace_with_its_last_enemy_though_nobody_told_it_that_the_other_is_out():
    table = two_fronts()
    table.state.factions["GRN"].fleets, table.state.systems[INDI].owner = [], None
    table.state.factions["GRN"].out = True
    pass_turns(table, 2, RIGEL)
    assert objection(table) == "no gain"


@pytest.mark.parametrize("other", ["resigned", "partner", "courted"])
def test_c39_only_a_faction_that_may_attack_it_counts_as_another_enemy(other):
    table = two_fronts()
    table.state.factions["GRN"].resigned = other == "resigned"
    if other == "partner":
        truce(table, "GRN", "BLU")
    elif other == "courted":
        table.step(TruceChange("BLU", "GRN", True))
    assert objection(table) == "no gain"


def test_c39_of_two_offers_from_its_only_enemies_it_takes_one():
    table = two_fronts()
    for tag in ("RED", "GRN"):
        table.step(TruceChange(tag, "BLU", True))
    assert said(table) == [("RED", True, None), ("GRN", False, "no gain")]


def betray(table):
    truce(table, "RED", "BLU")
    table.step(TruceChange("RED", "BLU", False))
    table.play()


def test_c39_it_forgives_one_betrayal_after_ten_turns_and_never_a_second():
    table = two_fronts(turn=2)
    betray(table)
    pass_turns(table, 9, RIGEL, INDI)
    assert objection(table) == "betrayal"
    pass_turns(table, 1, RIGEL, INDI)
    assert objection(table) is None
    betray(table)
    pass_turns(table, 15, RIGEL, INDI)
    assert objection(table) == "betrayal"


def test_c39_it_offers_a_truce_to_the_enemy_that_it_fears_most_and_does_not_pester():
    table = two_fronts(green=(CRUISER,))
    assert said(table) == [("RED", True, None)]
    table.step(TruceChange("BLU", "RED", True))
    assert said(table) == []
    table.step(TruceChange("RED", "BLU", False))
    pass_turns(table, 6, RIGEL, INDI)
    assert ("RED", True, None) not in said(table)
    pass_turns(table, 1, RIGEL, INDI)
    assert said(table) == [("RED", True, None)]


def test_c39_it_keeps_a_truce_for_ten_turns_while_its_other_war_goes_on():
    table = at_peace()
    pass_turns(table, 9, INDI)
    assert said(table) == []
    pass_turns(table, 1, INDI)
    assert said(table) == [("RED", False, "no gain")]


@pytest.mark.parametrize("level", ["admiral", "cadet"])
def test_c39_it_ends_a_truce_when_its_other_war_is_over(level):
    table = at_peace()
    pass_turns(table, 5)
    assert said(table, level) == [("RED", False, "no gain")]


def test_c39_it_neither_makes_nor_keeps_a_truce_in_the_last_six_turns():
    assert said(at_peace(turn=34)) == []
    assert said(at_peace(turn=35)) == [("RED", False, "no gain")]
    assert objection(two_fronts(turn=35)) == "no gain"


def test_c39_it_ends_a_truce_with_a_partner_whose_fleet_is_in_its_systems():
    table = at_peace()
    table.place("RED", "Lodgers", DENEB, BATTLESHIP)
    assert said(table) == []  # They may have sailed before it was made.
    pass_turns(table, 1, DENEB)
    assert said(table) == [("RED", False, "trespass")]


def test_c39_it_takes_its_own_fleet_out_of_a_partners_system():
    table = at_peace()
    table.place("BLU", "Late", RIGEL, CRUISER)
    table.play(blu=campaign_orders(table.view("BLU")))
    assert table.where("BLU-1") != RIGEL


@pytest.mark.parametrize("make", [two_fronts, at_peace])
def test_c39_it_sends_no_fleet_into_the_dark_behind_a_partners_border(make):
    table = make(green=())
    table.hold("BLU", ALTAIR)
    table.place("BLU", "Fleet", ALTAIR, *FLEET, *FLEET)
    table.play(BLU=campaign_orders(table.view("BLU"), "admiral"))
    fleets = [fleet for fleet in table.view("BLU").fleets if fleet.hex in (SOL, VEGA)]
    battleships = [ship for fleet in fleets for ship in fleet.ships if ship.design == BATTLESHIP]
    assert bool(battleships) == (make is two_fronts)


def test_c39_it_guards_against_a_partner_whose_truce_is_ending():
    table = at_peace(green=())
    assert Situation(table.view("BLU")).danger(DENEB) == 0
    table.step(TruceChange("RED", "BLU", False))
    assert Situation(table.view("BLU")).danger(DENEB) >= 2 * 335


def test_c39_it_combines_against_a_runaway_leader():
    table = two_fronts(green=())
    assert objection(table, "GRN") == "no gain"
    before = Situation(table.view("BLU")).worth(table.view("BLU").system_at[RIGEL])
    red_runs_away(table)
    assert (objection(table, "RED"), objection(table, "GRN")) == ("leader", None)
    assert said(table) == [("GRN", True, None)]
    assert Situation(table.view("BLU")).worth(table.view("BLU").system_at[RIGEL]) > before


def test_c39_while_they_fight_a_leader_it_excuses_a_partners_ships_in_its_systems():
    table = two_fronts()
    red_runs_away(table)
    truce(table, "GRN", "BLU")
    table.place("GRN", "Astray", DENEB, BATTLESHIP)
    pass_turns(table, 1, DENEB)
    assert said(table) == []


def test_c39_it_ends_a_truce_with_a_partner_that_runs_away_with_the_game():
    table = at_peace()
    red_runs_away(table)
    assert said(table) == [("RED", False, "leader")]


def test_c4_it_knows_of_no_leader_that_it_has_not_seen():
    table = two_fronts()
    for hex in (VEGA, ALTAIR):
        table.hold("RED", hex)
    assert Rivals(table.view("BLU")).leader is None


def test_c39_a_caretaker_makes_and_breaks_no_truce_and_a_cadet_offers_none():
    assert said(two_fronts(), "cadet") == said(two_fronts(), "caretaker") == []
    table = at_peace()
    red_runs_away(table)
    table.step(TruceChange("GRN", "BLU", True))
    assert said(table, "caretaker") == []
