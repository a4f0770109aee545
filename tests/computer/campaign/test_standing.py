"""Standing orders (C37), played as the server plays them."""

from collections import Counter

import pytest
from msgspec.structs import replace

from campaign.resolution import Intent, closed_orders
from computer.advice.suggestions import for_campaign
from computer.campaign import standing
from rulebook.orders.campaign import Move
from rulebook.orders.parser import parse
from rulebook.orders.standing import Unite, ending
from rulebook.ships.condition import FighterGroup
from rulebook.strategy.events import Lapsed, Refused
from rulebook.strategy.planning import standing_orders
from rulebook.strategy.standing import OrderInForce, in_force
from rulebook.strategy.turn import Resignation
from tests.rulebook.strategy.table import (
    ALTAIR,
    BATTLESHIP,
    CARRIER,
    CRUISER,
    DENEB,
    DESTROYER,
    RIGEL,
    SCOUT,
    SOL,
    VEGA,
    Table,
    cost,
)


class Game(Table):
    def check(self, text, tag="RED"):
        return standing.checked(self.view(tag), parse(text))

    def turn(self, text="", cover=None):
        """Returns the lines that are logged."""
        assert self.problems(text) == []
        closed = closed_orders(self.state, {"RED": Intent(text, cover)})
        self.step(closed)
        assert not [event for event in self.events if isinstance(event, Refused)]
        return closed.orders["RED"].splitlines()

    def in_force(self):
        return [each.order for each in in_force(self.view())]

    def designs(self, name):
        return sorted(ship.design for ship in self.fleet(name).ships)

    def lapsed(self):
        return [(e.order, e.reason) for e in self.events if isinstance(e, Lapsed)]


@pytest.fixture
def game():
    return Game()


def test_a_standing_build_starts_at_once_repeats_and_is_logged_as_a_plain_order(game):
    assert game.turn("ALWAYS BUILD 2 Lancer AT Sol")[1:] == ['BUILD 2 "Lancer" AT "Sol"']
    assert game.turn() == ['BUILD 2 "Lancer" AT "Sol"']
    assert game.designs("Sol Squadron") == [DESTROYER] * 4
    assert in_force(game.view()) == [
        OrderInForce(
            'ALWAYS BUILD 2 "Lancer" AT "Sol"', 'STOP BUILDING "Lancer" AT "Sol"', SOL, None
        )
    ]
    assert game.turn("STOP BUILDING Lancer AT Sol") == ['STOP BUILDING "Lancer" AT "Sol"']
    assert game.in_force() == []


def test_written_orders_have_the_rp_first_wherever_they_stand(game):
    game.state.factions["RED"].treasury = cost(CRUISER) + cost(DESTROYER)
    answer = game.check("ALWAYS BUILD 3 Lancer AT Sol\nBUILD Cuirassier AT Sol")
    assert answer.standing == ['BUILD 1 "Lancer" AT "Sol"']
    assert answer.forecast.treasury == 0
    assert "Sol builds only 1 of 3 Lancer this turn" in answer.warnings[0]


def test_a_standing_build_leaves_room_for_a_route_from_an_earlier_turn(game):
    game.place("RED", "Relief", VEGA, *[SCOUT] * 9).route = (SOL,)
    answer = game.check("ALWAYS BUILD 5 Vedette AT Sol")
    assert answer.standing == ['BUILD 2 "Vedette" AT "Sol"']
    assert not any("idle" in warning for warning in answer.warnings)


def test_nothing_is_done_on_turn_0_so_the_stock_fleet_still_comes():
    game = Game(turn=0)
    assert len(game.turn("ALWAYS BUILD Lancer AT Sol")) == 1
    assert len(game.fleet("First Fleet").ships) > 1
    assert game.in_force() == ['ALWAYS BUILD 1 "Lancer" AT "Sol"']


def test_a_rally_gathers_new_ships_in_one_fleet_and_leaves_those_with_orders(game):
    game.turn(
        "RALLY Sol TO Rigel\nALWAYS BUILD Lancer AT Sol\nBUILD 2 Vedette AT Sol\n"
        'BUILD Cuirassier AT Sol INTO "Home Guard"\nMOVE NEW Vedette TO Altair'
    )
    assert game.fleet("Sol Draft 1").hex == VEGA
    assert game.designs("Sol Draft 1") == [DESTROYER, SCOUT]
    assert game.designs(next(f.name for f in game.view().fleets if f.hex == ALTAIR)) == [SCOUT]
    for _ in range(3):
        game.turn()
    assert game.fleet("Rigel Reserve").hex == RIGEL
    assert game.designs("Rigel Reserve") == [DESTROYER, DESTROYER, SCOUT]
    assert standing.minded(game.view()) == {"Sol Draft 3", "Sol Draft 4"}
    assert game.lapsed() == []


def test_new_ships_go_along_with_their_rally_fleet_if_it_is_at_the_yard(game):
    game.place("RED", "Main", SOL, CRUISER)
    game.turn(
        "RALLY Sol ON Main\nALWAYS BUILD Lancer AT Sol\nBUILD Vedette AT Sol\nMOVE Main TO Vega"
    )
    assert (game.fleet("Main").hex, game.designs("Main")) == (VEGA, [CRUISER, DESTROYER, SCOUT])


def test_a_full_yard_still_builds_ships_that_leave_at_once(game):
    game.place("RED", "Crowd", SOL, *[SCOUT] * 11)
    game.turn("RALLY Sol TO Vega\nALWAYS BUILD 2 Lancer AT Sol")
    assert game.fleet("Sol Draft 1").hex == VEGA


@pytest.mark.parametrize("build", ["ALWAYS BUILD", "BUILD"])
def test_a_rally_does_not_leave_its_yard_unheld(game, build):
    game.turn(f'RALLY Sol TO Vega\n{build} 3 Lancer AT Sol\nMOVE "Home Guard" TO Altair')
    assert game.owner(SOL) == "RED"
    assert game.designs("Sol Draft 1") == [DESTROYER] * 2


def test_the_ships_that_a_standing_order_builds_can_be_sent_elsewhere(game):
    game.turn('RALLY Sol TO Vega\nALWAYS BUILD Lancer AT Sol\nMOVE "Sol Draft 1" TO Altair')
    assert game.fleet("Sol Draft 1").hex == ALTAIR
    assert standing.minded(game.view()) == set()


def test_ships_follow_a_fleet_through_a_rename_and_join_it_before_it_moves_on(game):
    game.place("RED", "Main", VEGA, CRUISER)
    game.place("RED", "Help", ALTAIR, DESTROYER)
    game.turn("UNITE Help WITH Main\nMOVE Main TO Rigel")
    assert game.where("RED-2") == SOL
    game.turn("NAME Main Hammer")
    assert game.in_force() == ['UNITE "Help" WITH "Hammer"']
    game.turn("MOVE Hammer TO Vega")
    assert game.where("RED-2") == VEGA
    game.turn("MOVE Hammer TO Sol")
    assert (game.designs("Hammer"), game.where("RED-2")) == ([CRUISER, DESTROYER], SOL)
    assert (game.in_force(), game.lapsed()) == ([], [])


def test_ships_that_unite_by_id_with_a_fleet_in_their_hex_join_it_at_once(game):
    game.place("RED", "Main", SOL, CRUISER, DESTROYER)
    game.turn('UNITE RED-2 WITH "Home Guard"')
    assert (game.designs("Home Guard"), game.in_force()) == ([DESTROYER, SCOUT], [])


def test_a_hold_delays_a_fleet_that_is_uniting_and_a_move_ends_the_order(game):
    game.place("RED", "Help", RIGEL, DESTROYER)
    game.turn('UNITE Help WITH "Home Guard"\nHOLD Help')
    assert game.where("RED-1") == RIGEL
    assert game.turn("MOVE Help TO Vega")[1:] == ['STOP UNITING "Help"']
    assert game.turn() == []


def test_a_fleet_waits_and_says_why_if_there_is_no_room_or_a_rival_is_in_the_way(game):
    game.place("RED", "Heavy", SOL, BATTLESHIP, BATTLESHIP)
    game.place("RED", "Help", VEGA, BATTLESHIP)
    answer = game.check("UNITE Help WITH Heavy")
    assert answer.standing == []
    assert answer.warnings[0].startswith("Help waits at Vega: Sol would hold")

    game = Game()
    game.place("RED", "Help", RIGEL, DESTROYER)
    seen = game.state.factions["RED"].sightings
    seen[VEGA] = replace(seen[SOL], owner="BLU")
    answer = game.check('UNITE Help WITH "Home Guard"')
    assert answer.standing == []
    assert "Vega, where BLU was last seen" in answer.warnings[0]


def test_a_standing_order_does_not_hide_the_refusal_of_a_written_move(game):
    game.place("RED", "Help", VEGA, DESTROYER)
    answer = game.check('UNITE Help WITH "Home Guard"\nMOVE Help TO 9999')
    assert ([problem.line for problem in answer.problems], answer.standing) == ([2], [])


def test_a_picket_is_left_in_each_system_along_a_route(game):
    game.place("RED", "Main", ALTAIR, CRUISER, DESTROYER, SCOUT)
    game.turn("ALWAYS PICKET Main")
    game.turn("MOVE Main TO Rigel")
    game.turn()
    game.turn()
    assert (game.designs("Altair Picket"), game.designs("Vega Picket")) == ([SCOUT], [DESTROYER])
    assert game.fleet("Sol Picket") is None
    assert [game.owner(hex) for hex in (ALTAIR, SOL, VEGA, RIGEL)] == ["RED"] * 4
    assert game.in_force() == ['ALWAYS PICKET "Main"']


def test_ships_that_are_moved_by_id_all_go(game):
    game.place("RED", "Main", ALTAIR, CRUISER, SCOUT)
    game.turn("ALWAYS PICKET ALL")
    assert game.check("MOVE RED-1, RED-2 TO Sol").standing == []


def test_fighters_are_replaced_only_at_a_yard(game):
    [carrier] = game.place("RED", "Wing", VEGA, CARRIER).ships
    full = carrier.condition.fighters
    carrier.condition = replace(
        carrier.condition, fighters=(FighterGroup(full[0].kind, 1), *full[1:])
    )
    assert len(game.turn("ALWAYS REARM ALL\nMOVE Wing TO Sol")) == 2
    assert game.turn() == ["REARM RED-1"]
    assert game.ship("RED-1").condition.fighters == full
    assert game.turn() == []


@pytest.mark.parametrize("mode", ["resource", "resource-free"])
def test_a_delegated_fleet_takes_systems_in_one_piece_and_obeys_a_written_order(mode):
    game = Game(mode=mode)
    game.place("RED", "Main", VEGA, CRUISER, CRUISER, SCOUT).size = 1000 if "free" in mode else None
    game.state.systems[VEGA].owner = "RED"
    game.turn("DELEGATE Main\nHOLD Main")
    assert game.fleet("Main").hex == VEGA
    game.turn()
    assert game.fleet("Main").hex == RIGEL
    assert game.designs("Main")[:2] == [CRUISER, CRUISER]
    assert (game.owner(VEGA), game.owner(RIGEL), game.where("RED-900")) == ("RED", "RED", SOL)


def test_delegated_scouting_claims_the_empty_systems_and_touches_no_fighting_fleet(game):
    game.place("RED", "Main", SOL, CRUISER, SCOUT)
    game.turn("DELEGATE SCOUTING")
    for _ in range(2):
        game.turn()
    assert [game.owner(hex) for hex in (SOL, ALTAIR, VEGA, RIGEL)] == ["RED"] * 4
    assert (game.fleet("Main").hex, game.designs("Main")) == (SOL, [CRUISER, SCOUT])
    assert {fleet.name for fleet in game.view().fleets} - standing.minded(game.view()) == {"Main"}


def test_an_order_lapses_with_a_word_when_its_yard_or_fleet_is_gone(game):
    game.hold("RED", VEGA, yard=True)
    game.place("RED", "Doomed", ALTAIR, DESTROYER)
    game.place("BLU", "Raider", ALTAIR, CRUISER)
    game.turn('RALLY Vega TO Sol\nALWAYS PICKET Doomed\nMOVE "Guard 0205" TO Sol')
    game.fight("BLU")
    assert game.lapsed() == [
        ('RALLY "Vega" TO "Sol"', "you have no yard or mothership at Vega"),
        ('ALWAYS PICKET "Doomed"', "Doomed is no more"),
    ]
    assert game.in_force() == []


def test_when_fleets_merge_the_guests_orders_lapse_and_its_followers_follow_the_host(game):
    game.place("RED", "Main", SOL, CRUISER)
    game.turn("RALLY Sol ON Main\nALWAYS PICKET Main")
    game.turn('TRANSFER Main TO "Home Guard"')
    assert game.in_force() == ['RALLY "Sol" ON "Home Guard"']
    assert game.lapsed() == [('ALWAYS PICKET "Main"', "Main has become part of Home Guard")]


def test_the_caretaker_minds_what_standing_orders_leave(game):
    game.place("RED", "Help", RIGEL, DESTROYER, DESTROYER)
    game.turn('ALWAYS BUILD Cuirassier AT Sol\nUNITE Help WITH "Home Guard"\nHOLD Help')
    first, second, *caretakers = game.turn(cover="caretaker")
    assert (first, second) == ('MOVE "Help" TO "Vega"', 'BUILD 1 "Cuirassier" AT "Sol"')
    assert any(line.startswith("BUILD") for line in caretakers)
    assert (game.where("RED-1"), game.where("RED-2")) == (VEGA, VEGA)


@pytest.mark.parametrize("cover", ["admiral", "caretaker"])
def test_they_end_when_the_computer_takes_the_faction_for_good(cover):
    game = Game(factions=3)
    game.turn("ALWAYS BUILD Lancer AT Sol")
    if cover == "caretaker":
        game.step(Resignation("RED"))
    assert game.turn(cover=cover)[0] == "STOP STANDING ORDERS"
    assert game.in_force() == []


def test_suggestions_leave_standing_orders_their_ships_and_rp(game):
    game.place("RED", "Help", RIGEL, CRUISER, CRUISER)
    game.state.factions["RED"].treasury = 900
    typed = 'ALWAYS BUILD 2 Lancer AT Sol\nUNITE Help WITH "Home Guard"'
    suggestion = for_campaign(game.view(), typed)
    assert suggestion.added
    assert game.check(suggestion.text).standing == game.check(typed).standing


@pytest.mark.parametrize(
    ("order", "problem"),
    [
        ("RALLY Vega TO Sol", "you have no yard or mothership at Vega"),
        ("RALLY Sol TO Sol", "new ships stay at their yard"),
        ("ALWAYS BUILD 0 Lancer AT Sol", "must be 1 or more"),
        ("ALWAYS BUILD Lancer AT Sol WITH heavy", "no fighter bays"),
        ('UNITE "Home Guard" WITH "Home Guard"', "cannot join itself"),
        ("STOP SCOUTING", "you have no such standing order"),
        ('ALWAYS PICKET ALL\nSTOP PICKETING "Home Guard"', "Did you mean STOP PICKETING ALL?"),
    ],
)
def test_a_standing_order_that_makes_no_sense_is_refused(game, order, problem):
    [refusal] = game.problems(order)
    assert problem in refusal


def test_delegated_lone_ships_do_not_all_leave_their_system(game):
    game.state.systems[VEGA].owner = "RED"
    game.place("RED", "Heavy", VEGA, CRUISER)
    game.place("RED", "Light", VEGA, DESTROYER)
    game.turn("DELEGATE ALL")
    assert (game.fleet("Heavy").hex, game.fleet("Light").hex) == (RIGEL, VEGA)


def test_a_delegated_fleet_with_no_escort_still_holds_its_yard(game):
    game.place("RED", "Main", SOL, BATTLESHIP, CRUISER)
    game.turn('DELEGATE Main\nSCRAP "Home Guard"')
    assert game.fleet("Main").hex != SOL
    assert (game.owner(SOL), game.designs("Sol Picket")) == ("RED", [CRUISER])


def test_a_rally_holds_a_yard_that_its_usual_fleet_leaves(game):
    game.fleet("Home Guard").name = "Sol Squadron"
    game.turn('RALLY Sol TO Vega\nALWAYS BUILD 2 Lancer AT Sol\nMOVE "Sol Squadron" TO Altair')
    assert (game.owner(SOL), game.designs("Sol Squadron")) == ("RED", [SCOUT])


def test_a_yard_with_the_longest_name_can_rally(game):
    game.state.systems[SOL].name = "S" * 60
    game.turn(f"RALLY {SOL} TO Vega\nALWAYS BUILD Lancer AT {SOL}")
    assert game.owner(VEGA) == "RED"


def test_scouts_with_no_post_spread_out_and_then_keep_still(game):
    for hex in (ALTAIR, VEGA, RIGEL):
        game.hold("RED", hex)
    game.place("RED", "Spare", SOL, *[SCOUT] * 4)
    game.state.factions["RED"].sightings[DENEB] = game.state.factions["BLU"].sightings[DENEB]
    game.turn("DELEGATE SCOUTING")
    for _ in range(3):
        game.turn()
    assert game.turn() == []
    crowds = Counter(fleet.hex for fleet in game.view().fleets for _ in fleet.ships)
    assert crowds.total() == 8
    assert crowds[SOL] <= 2
    assert max(crowds.values()) <= 3


@pytest.mark.parametrize("merger", ["MOVE RED-1, RED-2 TO Vega", "TRANSFER RED-1, RED-2 TO Both"])
def test_followers_keep_to_a_fleet_whose_ships_all_leave_with_others(game, merger):
    game.place("RED", "Main", SOL, CRUISER)
    game.place("RED", "Help", SOL, DESTROYER)
    game.turn("RALLY Sol ON Main")
    game.turn(merger)
    [host] = [fleet.name for fleet in game.view().fleets if len(fleet.ships) == 2]
    assert game.in_force() == [f'RALLY "Sol" ON "{host}"']


def test_orders_may_name_a_fleet_that_merges_in_the_same_turn(game):
    game.place("RED", "Main", SOL, CRUISER)
    game.turn("ALWAYS PICKET Main")
    game.turn('STOP PICKETING Main\nRALLY Sol ON Main\nTRANSFER Main TO "Home Guard"')
    assert (game.in_force(), game.lapsed()) == (['RALLY "Sol" ON "Home Guard"'], [])


def test_two_fleets_cannot_each_join_the_other_whatever_else_they_are_told(game):
    game.place("RED", "Main", VEGA, CRUISER)
    game.place("RED", "Help", ALTAIR, DESTROYER)
    [refusal] = game.problems("UNITE Help WITH Main\nALWAYS PICKET Help\nUNITE Main WITH Help")
    assert refusal == "line 3: Help is on its way to join Main already"


def test_the_work_of_a_check_does_not_grow_with_its_stops_times_its_trials(game, monkeypatch):
    names = [f"F{number}" for number in range(40)]
    for number, name in enumerate(names):
        game.place("RED", name, f"{number % 10 + 5:02}{number // 10 + 6:02}", DESTROYER)
    game.state.factions["RED"].standing = [Unite(name, "Home Guard") for name in names]
    calls = []
    monkeypatch.setattr(standing_orders, "ending", lambda o: calls.append(o) or ending(o))
    game.check("STOP PICKETING F1\n" * 1000)
    assert len(calls) < 500_000  # Forty trials would each make 40,000.


def test_c34_the_fleet_that_is_joined_is_the_one_that_is_kept():
    game = Game(mode="resource-free")
    game.fleet("Home Guard").hex = RIGEL
    game.place("RED", "Help", ALTAIR, DESTROYER).size = 1000
    game.place("RED", "Main", VEGA, CRUISER).size = 1000
    game.turn("UNITE Help WITH Main\nMOVE Main TO Sol")
    assert game.designs("Main") == [CRUISER, DESTROYER]


def test_c34_a_uniting_fleet_is_not_swallowed_by_one_on_its_way():
    game = Game(mode="resource-free")
    game.place("RED", "Help", ALTAIR, DESTROYER).size = 1000
    game.place("RED", "Main", VEGA, CRUISER).size = 1000
    answer = game.check("UNITE Help WITH Main")
    assert answer.standing == []
    assert "Sol, where it would merge with Home Guard" in answer.warnings[0]


def test_the_caretaker_takes_no_garrison_from_a_system_that_a_uniting_fleet_leaves(game):
    game.state.systems[VEGA].owner = "RED"
    game.place("RED", "Help", VEGA, SCOUT)
    game.place("RED", "Stay", VEGA, DESTROYER)
    game.turn('UNITE Help WITH "Home Guard"\nHOLD Help')
    orders = standing.covered(game.view(), [Move(("RED-2",), SOL)])
    assert list(map(str, orders)) == ['MOVE "Help" TO "Sol"']


def test_scouts_are_left_to_scout_when_every_fleet_is_delegated(game):
    game.place("RED", "Spare", SOL, *[SCOUT] * 6)
    both = game.check("DELEGATE SCOUTING\nDELEGATE ALL")
    assert both.standing == game.check("DELEGATE SCOUTING").standing
    assert 'MOVE "Spare" TO "Vega"' in game.check("DELEGATE ALL").standing


def test_a_rallied_build_that_has_no_room_says_so(game):
    answer = game.check(
        "RALLY Sol TO Rigel\nALWAYS BUILD Lancer AT Sol\nBUILD 11 Vedette AT Sol INTO Reserve\n"
        "BUILD 12 Vedette AT Sol INTO Van\nMOVE Van TO Vega"
    )
    assert (
        "Sol builds no Lancer this turn: Sol would hold 13 ships, 1 over the limit of 12."
        in answer.warnings
    )


def test_a_remedy_counts_the_room_that_standing_orders_make_as_its_problem_does(game):
    game.place("RED", "Relief", SOL, SCOUT)
    game.place("RED", "Watch", SOL, SCOUT)
    [problem] = game.check("UNITE Relief AT Rigel\nBUILD 12 Vedette AT Sol").problems
    assert problem.message == (
        "Sol would hold 14 ships, 2 over the limit of 12. To mend it, build 10, and not 12"
    )
    assert game.check("UNITE Relief AT Rigel\nBUILD 10 Vedette AT Sol").problems == []
