import pytest

from computer.campaign import admiral
from computer.campaign.admiral import campaign_orders
from rulebook.battle.model.engagement import Outcome, ShipOutcome
from rulebook.dice import KeyedDice
from rulebook.orders.campaign import Scrap
from rulebook.orders.parser import parse
from rulebook.ships.condition import Condition, FighterGroup
from rulebook.ships.pricing import npv
from rulebook.strategy.control import sight
from rulebook.strategy.events import Refused, YardBuilt
from rulebook.strategy.fleets import ships_of
from rulebook.strategy.founding import Founder, found
from rulebook.strategy.galaxy import generate
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.planning.plan import plan
from rulebook.strategy.turn import BattlesFought, OrdersClosed, step
from rulebook.strategy.view import view
from tests.rulebook.strategy.table import (
    ALTAIR,
    AUXILIARY,
    BATTLESHIP,
    CRUISER,
    RIGEL,
    SCOUT,
    SOL,
    VEGA,
    Table,
)


def frontier(*enemy, **options):
    """RED has no money and all is its own up to Vega. It has just seen `enemy` at Rigel."""
    table = Table(turn=10, **options)
    table.state.factions["RED"].treasury = 0
    table.hold("RED", VEGA)
    table.hold("RED", ALTAIR)
    table.hold("BLU", RIGEL)
    if enemy:
        table.place("BLU", "Wall", RIGEL, *enemy)
    sight(table.state, "RED", table.state.systems[RIGEL], "BLU", table.state.presence()[RIGEL])
    return table


def play(table, level="admiral"):
    table.play(campaign_orders(table.view(), level))


def test_it_attacks_a_weaker_garrison_and_leaves_its_own_behind():
    table = frontier(CRUISER)
    table.place("RED", "Force", VEGA, BATTLESHIP, BATTLESHIP)
    play(table)
    assert {"RED-1", "RED-2"} <= table.fighting()
    assert table.where("RED-1205") == VEGA


def test_it_masses_before_it_attacks_a_stronger_one():
    table = frontier(BATTLESHIP, CRUISER, deep_space=False)
    table.place("RED", "Van", VEGA, BATTLESHIP, CRUISER)
    table.place("RED", "Rear", SOL, BATTLESHIP, CRUISER)
    play(table)
    assert {table.where(f"RED-{number}") for number in range(1, 5)} == {VEGA}
    play(table)
    assert {f"RED-{number}" for number in range(1, 5)} <= table.fighting()


def test_it_sends_no_scouts_against_a_known_enemy():
    table = frontier()
    table.place("RED", "Spare", VEGA, SCOUT, SCOUT)
    for _ in range(8):
        table.state.factions["RED"].treasury = 100
        play(table)
        assert table.state.battles == []


@pytest.mark.parametrize(("company", "goes"), [((), SOL), ((AUXILIARY,), RIGEL)])
def test_ships_with_empty_launchers_go_back_to_reload_unless_they_have_an_auxiliary(company, goes):
    table = frontier()
    for ship in table.place("RED", "Force", VEGA, "Osprey", "Osprey", *company).ships[:2]:
        ship.condition = Condition(spent={"magazine": 2})
    play(table)
    assert (table.where("RED-1"), table.ship("RED-1").condition.spent) == (goes, {})


def test_it_replaces_fighters_at_a_yard():
    table = frontier()
    table.state.factions["RED"].treasury = 100
    table.place("RED", "Air", SOL, "Seneschal").ships[0].condition = Condition(
        fighters=(FighterGroup("heavy", 1),)
    )
    play(table)
    assert table.ship("RED-1").condition.fighters == (FighterGroup("heavy"),)


def test_a_spare_picket_scouts_a_system_whose_old_report_holds_up_a_force():
    table = frontier()
    table.state.systems[RIGEL].yard = True
    sight(table.state, "RED", table.state.systems[RIGEL], "BLU", table.state.presence()[RIGEL])
    table.state.turn += 4
    table.place("RED", "Force", VEGA, CRUISER, SCOUT, SCOUT, SCOUT)
    play(table)
    [scout] = {id for id in table.fighting() if id.startswith("RED")}
    assert table.ship(scout).design == SCOUT


def test_it_splits_a_force_to_take_two_systems_at_once():
    table = Table(turn=10)
    table.state.factions["RED"].treasury = 0
    for hex in (VEGA, ALTAIR):
        table.hold("BLU", hex)
        sight(table.state, "RED", table.state.systems[hex], "BLU", table.state.presence()[hex])
    table.place("RED", "Force", SOL, CRUISER, CRUISER, CRUISER)
    play(table)
    assert {battle.hex for battle in table.state.battles} == {VEGA, ALTAIR}


def raided(*raiders):
    """RED has just lost Vega, next to its yard, to `raiders`. It has a battleship at Altair."""
    table = Table(turn=10)
    table.state.factions["RED"].treasury = 0
    table.hold("RED", ALTAIR)
    table.hold("BLU", VEGA)
    table.place("BLU", "Raid", VEGA, *raiders)
    sight(table.state, "RED", table.state.systems[VEGA], "BLU", table.state.presence()[VEGA])
    table.place("RED", "Reserve", ALTAIR, BATTLESHIP)
    table.place("RED", "Guard", SOL, BATTLESHIP)
    return table


def test_it_gathers_at_a_yard_that_a_stronger_force_could_reach():
    table = raided(BATTLESHIP, BATTLESHIP)
    play(table)
    assert table.where("RED-1") == table.where("RED-2") == SOL


def test_the_cadet_attacks_whatever_the_odds():
    table = raided(BATTLESHIP, BATTLESHIP, BATTLESHIP)
    play(table, "cadet")
    assert "RED-2" in table.fighting()


def test_c29_the_cadet_sails_without_a_ship_that_has_just_retreated():
    table = frontier()
    table.place("RED", "Force", VEGA, SCOUT, BATTLESHIP)
    table.place("RED", "Beaten", VEGA, CRUISER)
    table.fleet("Beaten").ships[0].retreated = True
    _, battleship = table.fleet("Force").ships
    play(table, "cadet")
    assert table.where(battleship.id) == RIGEL


def orders_of(table, level="admiral"):
    return [line.order for line in parse(campaign_orders(table.view(), level)).lines]


def test_c7_the_caretaker_builds_and_holds_but_scraps_nothing_and_starts_no_war():
    table = frontier(SCOUT)
    table.place("RED", "Force", VEGA, BATTLESHIP, BATTLESHIP, SCOUT, SCOUT)
    held = {system.hex for system in table.state.systems_of("RED")}
    table.state.factions["RED"].treasury = 1000
    for _ in range(6):
        assert not any(isinstance(order, Scrap) for order in orders_of(table, "caretaker"))
        play(table, "caretaker")
        assert table.state.battles == []
        assert {fleet.hex for fleet in table.state.factions["RED"].fleets} == held
    assert len(list(ships_of(table.state.factions["RED"].fleets))) > 7
    assert table.treasury() < 1000


def stronger_side_wins(battle):
    forces = battle.engagement.forces
    winner = max(forces, key=lambda force: sum(npv(ship.design) for ship in force.ships))
    ships = tuple(
        ShipOutcome(
            ship.id,
            "holding"
            if force is winner
            else "retreating"
            if at % 2 and ship.design.ftl
            else "destroyed",
            ship.condition,
        )
        for force in forces
        for at, ship in enumerate(force.ships)
    )
    return Outcome((winner.tag,), 5, ships)


def campaign(options):
    """The state and events after each step of a campaign between four computers."""
    dice = KeyedDice.from_seed(1)
    founders = [
        Founder(letter * 2, letter, navy)
        for letter, navy in zip("ABCD", ["aldermark", "windward"] * 2, strict=True)
    ]
    state, _ = found(generate(4, options, dice), founders, options, dice)
    while state.phase != "ended":
        if state.phase == "orders":
            input = OrdersClosed({tag: campaign_orders(view(state, tag)) for tag in state.factions})
        else:
            input = BattlesFought(
                {battle.key: stronger_side_wins(battle) for battle in state.battles}
            )
        state, events = step(state, input, dice.fork(state.turn))
        yield state, events


def test_it_expands_at_once_builds_yards_spends_its_money_and_writes_legal_orders(monkeypatch):
    drafts = []
    monkeypatch.setattr(admiral, "plan", lambda *args: drafts.append(plan(*args)) or drafts[-1])
    steps = list(campaign(CampaignOptions(max_turns=20)))
    openings = {state.turn: state for state, _ in steps if state.phase == "orders"}

    assert all(len(openings[2].systems_of(tag)) >= 4 for tag in openings[2].factions)
    assert sum(system.owner is not None for system in openings[8].systems.values()) >= 0.8 * 32
    assert sum(isinstance(event, YardBuilt) for _, events in steps for event in events) >= 4
    assert sum(draft.treasury for draft in drafts) / len(drafts) < 300
    assert sum(len(d.problems) for d in drafts) <= 0.01 * sum(len(d.accepted) for d in drafts)
    assert steps[-1][0].result.winner


@pytest.mark.parametrize(
    "options",
    [
        {"starting_rp": 100, "charted": False, "jump_range": 2},
        {"starting_rp": 10_000, "garrisons": False, "jump_range": 6, "lasting_damage": True},
        {"starting_yard": False, "deep_space": False, "auxiliaries": False},
        {"starting_mothership": True, "yards_need_mothership": True, "comms_blackout": True},
    ],
)
def test_it_plays_under_any_options(options):
    steps = list(campaign(CampaignOptions(max_turns=8, **options)))
    assert not any(isinstance(event, Refused) for _, events in steps for event in events)
    assert sum(system.owner is not None for system in steps[-1][0].systems.values()) >= 12


@pytest.mark.parametrize("level", ["cadet", "admiral", "caretaker"])
def test_a_route_left_by_a_player_is_given_up_and_costs_no_other_ship_its_move(level):
    ends = []
    for route in ((), (VEGA, RIGEL)):
        table = frontier()
        table.state.systems[ALTAIR].owner = "RED"
        table.state.factions["RED"].fleets.remove(table.fleet(f"Guard {ALTAIR}"))
        table.fleet("Home Guard").route = route
        table.place("RED", "Force", SOL, BATTLESHIP, CRUISER, CRUISER, "Lancer")
        table.place("RED", "Spare", VEGA, SCOUT, SCOUT, SCOUT)
        play(table, level)
        fleets = table.state.factions["RED"].fleets
        assert not any(fleet.route for fleet in fleets)
        assert any(fleet.came_from for fleet in fleets)
        ends.append({ship.id: fleet.hex for fleet in fleets for ship in fleet.ships})
    assert ends[0] == ends[1]


def test_c7_the_caretaker_fights_for_no_way_home_from_deep_space():
    table = frontier(SCOUT)
    table.place("RED", "Lost", "0210", BATTLESHIP)
    play(table, "caretaker")
    assert table.state.battles == []


def test_c31_a_capital_ship_that_is_legal_only_in_company_sails_with_it():
    table = frontier(CRUISER, CRUISER, fleet_caps=True)
    table.place("RED", "Force", VEGA, BATTLESHIP, CRUISER, "Lancer")
    play(table)
    assert {"RED-1", "RED-2", "RED-3"} <= table.fighting()


@pytest.mark.parametrize("level", ["cadet", "admiral"])
@pytest.mark.parametrize(("team", "ends"), [("", SOL), ("Entente", RIGEL)])
def test_c25_it_keeps_out_of_a_truce_partners_system_and_leaves_no_ship_in_an_allys(
    level, team, ends
):
    table = Table(factions=3, turn=10, deep_space=False)
    for tag, other in (("RED", "GRN"), ("GRN", "RED")):
        table.state.factions[tag].team = team
        table.state.factions[tag].peace_with.append(other)
    table.state.factions["RED"].treasury = 0
    table.hold("RED", ALTAIR)
    table.hold("GRN", VEGA)
    sight(table.state, "RED", table.state.systems[VEGA], "GRN", table.state.presence()[VEGA])
    table.place("RED", "Force", SOL, BATTLESHIP, CRUISER)
    for _ in range(2):
        play(table, level)
    assert table.where("RED-1") == table.where("RED-2") == ends
