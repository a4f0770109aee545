import pytest

from campaign.services import orders, reports
from computer.advice.suggestions import for_campaign
from rulebook.orders.parser import parse
from tactical.services import orders as battle_orders
from tests.campaign.table import give, play_as_the_computer_would, start, url
from tests.rulebook.strategy.table import ALTAIR, CRUISER, RIGEL, SCOUT, SOL, VEGA, Table
from tests.rulebook.strategy.test_resource_free import Free
from tests.support.snapshots import snapshotted
from tests.tactical.arena import to_turn_one


@pytest.fixture
@snapshotted
def game(moderator, alice):
    campaign = start(moderator, [alice], computers=1, starting_rp=600)
    play_as_the_computer_would(alice, campaign)
    return campaign


def test_a_suggestion_is_legal_and_is_not_saved_and_is_not_made_twice(game, alice, api_for):
    answer = api_for(alice).post(url(game, "orders/suggest/"), {}).json()
    assert any(line.startswith("MOVE") for line in answer["added"])
    assert orders.check_orders(alice, game.slug, 1, answer["text"]).problems == []
    assert orders.saved_orders(alice, game.slug).text == ""
    assert orders.suggest_orders(alice, game.slug, answer["text"]).added == []


def test_a_suggestion_calls_systems_by_their_names(game, alice):
    systems = reports.faction_view(alice, game.slug).systems
    suggested = parse(orders.suggest_orders(alice, game.slug, "").text).lines
    places = {getattr(line.order, "place", None) for line in suggested}
    assert places & {system.name for system in systems}
    assert not places & {system.hex for system in systems}


def test_what_was_typed_stays_and_held_ships_are_left_alone(game, alice):
    typed = "ORDERS\n# my plan\nHOLD ALL\nMOOVE it\nEND"
    suggestion = orders.suggest_orders(alice, game.slug, typed)
    own = [
        ship.id for fleet in reports.faction_view(alice, game.slug).fleets for ship in fleet.ships
    ]
    moved = [getattr(line.order, "ships", ()) for line in parse(suggestion.text).lines]
    assert suggestion.text.startswith("ORDERS\n# my plan\nHOLD ALL\nMOOVE it\n")
    assert suggestion.text.endswith("END")
    assert not any(ship in named for named in moved for ship in own)


def test_the_suggest_command_leaves_saved_orders_and_readiness_alone(moderator, alice, bob):
    campaign = start(moderator, [alice, bob], starting_rp=600)
    typed = f"BUILD 1 Lancer AT {reports.faction_view(alice, campaign.slug).faction.home}"
    give(alice, campaign, typed)
    answer = give(alice, campaign, "SUGGEST", ready=None)
    assert (answer.text, answer.ready) == (typed, True)
    assert answer.suggestion.added
    assert orders.check_orders(alice, campaign.slug, 0, answer.suggestion.text).problems == []


def test_in_battle_it_steers_only_the_ships_that_have_no_plot(alice, bob):
    slug = to_turn_one(alice, bob)
    suggestion = battle_orders.suggest_orders(alice, slug, "PLOT RED-1 -1")
    plotted = [line.split()[1] for line in suggestion.text.splitlines() if line.startswith("PLOT")]
    assert plotted == ["RED-1", "RED-2"]
    assert suggestion.text.startswith("PLOT RED-1 -1\n")


def test_in_an_assault_it_sets_goals_and_does_not_take_over(alice, client_for, api_for):
    slug = client_for(alice).post("/assault/now/").url.split("/")[2]
    added = api_for(alice).post(f"/api/v1/assaults/{slug}/orders/suggest/", {}).json()["added"]
    assert any(line.startswith("GOAL") for line in added)
    assert not any(line.startswith("CONSULT") for line in added)


def test_a_fleet_on_a_route_keeps_it_and_the_other_ships_get_their_moves():
    table = Table()
    table.place("RED", "Far", SOL, CRUISER).route = (VEGA, RIGEL)
    table.place("RED", "Spare", SOL, SCOUT, SCOUT, SCOUT)
    table.state.factions["RED"].treasury = 0
    table.play(for_campaign(table.view(), "").text)
    assert table.fleet("Far").route == (RIGEL,)
    assert {table.where(f"RED-{number}") for number in (2, 3, 4, 900)} != {SOL}


@pytest.mark.parametrize("start", [SOL, VEGA, ALTAIR])
def test_c32_the_start_that_was_typed_stands(start):
    table = Free(turn=0)
    table.play(for_campaign(table.view(), f"START AT {start}").text)
    assert [fleet.hex for fleet in table.state.factions["RED"].fleets] == [start]


def test_no_suggested_line_is_faulty_even_where_they_mend_a_typed_one():
    table = Table()
    table.place("RED", "Crowd", SOL, *[SCOUT] * 10)
    typed = f"BUILD 2 {SCOUT} AT Sol"
    assert table.problems(typed)
    faulty = table.check(for_campaign(table.view(), typed).text).problems
    assert {problem.line for problem in faulty} <= {1}


def test_idle_strays_are_gathered_unless_they_have_tactics_or_orders():
    table = Table(turn=10)
    table.state.factions["RED"].treasury = 0
    for name in ("Stray", "Sworn", "Held"):
        table.place("RED", name, SOL, SCOUT)
    table.fleet("Sworn").fight = "command"
    for hex in table.state.systems:  # With nothing left to take, every ship is idle.
        table.state.systems[hex].owner = "RED"
    added = for_campaign(table.view(), "HOLD Held").added
    assert added == [f'TRANSFER {table.fleet("Stray").ships[0].id} TO "Home Guard"']
