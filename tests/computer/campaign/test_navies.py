"""The computer with navies that are not stock ones (C38)."""

from collections import Counter

import pytest
from msgspec.structs import replace

from campaign.simulation import founders_with
from computer.advice.needs import agenda
from computer.campaign import admiral, standing
from computer.campaign.admiral import campaign_orders
from computer.campaign.catalogue import Catalogue, one_of_the_largest
from computer.campaign.situation import Situation
from rulebook.dice import KeyedDice
from rulebook.orders.parser import canonical, parse
from rulebook.ships.classes import class_of
from rulebook.ships.design import System
from rulebook.ships.limits import in_task_force
from rulebook.ships.navy import Navy
from rulebook.ships.stock import stock_design
from rulebook.strategy.caps import Caps, CapTable
from rulebook.strategy.drawing_office import Issue
from rulebook.strategy.events import Refused
from rulebook.strategy.fleets import Reinforcement, ships_of
from rulebook.strategy.founding import Founding, begin
from rulebook.strategy.lexicon import lexicon_of
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.planning.plan import plan
from rulebook.strategy.turn import OrdersClosed, step
from rulebook.strategy.view import view
from tests.rulebook.ships.yard import published_ships
from tests.support.luck import SEED
from tests.support.navy_trials import Trial
from tests.support.odd_navies import GAPS, blind, immobile, odd_navy, unarmed, without_ftl

each_mode = pytest.mark.parametrize("mode", ["resource", "resource-free"])
each_level = pytest.mark.parametrize("level", ["admiral", "cadet"])

SCOUT, FRIGATE, DESTROYER = map(stock_design, ("Vedette", "Fusilier", "Lancer"))
CRUISER, BATTLESHIP, BASE = map(stock_design, ("Cuirassier", "Castellan", "Barbican"))
EMPTY_CARRIER = replace(stock_design("Kittiwake"), fighters=())


@pytest.fixture(autouse=True)
def every_order_passes_its_own_check(monkeypatch):
    """The computer sends only the orders that pass, so a turn alone would show no refusal."""
    drafts = []
    monkeypatch.setattr(admiral, "plan", lambda *args: drafts.append(plan(*args)) or drafts[-1])
    yield
    assert [problem.message for draft in drafts for problem in draft.problems] == []


def navy_of(*designs):
    return Navy(id="club", name="Club", race="human", designs=designs)


def spoilt(spoil, design):
    return replace(spoil(design), name=f"{design.name} {spoil.__name__}", ship_class=None)


class Alone:
    """One faction's first turns, beside a rival that gives no orders."""

    def __init__(self, navy, **options):
        self.dice = KeyedDice.from_seed(SEED)
        founders = tuple(founders_with(2, [navy, "aldermark"]))
        self.state = begin(Founding(CampaignOptions(**options), founders), self.dice)[0]
        self.tag = founders[0].tag

    @property
    def view(self):
        return view(self.state, self.tag)

    @property
    def ships(self):
        return list(ships_of(self.view.fleets))

    def give(self, text):
        self.state, events = step(self.state, OrdersClosed({self.tag: text}), self.dice)
        assert [event for event in events if isinstance(event, Refused)] == []
        return self

    def play(self, level, turns=2):
        for _ in range(turns):
            self.give(campaign_orders(self.view, level))
        return self

    def warships(self):
        designs = self.view.designs
        return Counter(ship.design for ship in self.ships if in_task_force(designs[ship.design]))


@each_mode
@each_level
def test_it_takes_no_flawed_design_when_it_has_better(mode, level):
    junk = [
        spoilt(spoil, design)
        for spoil in (unarmed, blind, immobile, without_ftl)
        for design in (SCOUT, CRUISER, BATTLESHIP)
    ]
    game = Alone(navy_of(*junk, SCOUT, DESTROYER, CRUISER), mode=mode).play(level)
    assert "Cuirassier" in game.warships()
    assert set(game.warships()) <= {"Vedette", "Lancer", "Cuirassier"}


@each_mode
@pytest.mark.parametrize("level", ["admiral", "cadet", None])
def test_a_carrier_that_lists_no_fighters_comes_with_standard_ones(mode, level):
    game = Alone(navy_of(EMPTY_CARRIER), mode=mode)
    game = game.play(level, 1) if level else game.give("")
    wings = [ship.condition.fighters for ship in game.ships if ship.design == "Kittiwake"]
    assert [[group.kind for group in wing] for wing in wings] == [["standard"] * 3] * 2


@each_mode
@each_level
def test_it_uses_what_the_moderator_adds_to_its_list_alone(mode, level):
    game = Alone(navy_of(SCOUT), mode=mode)
    added = Issue((game.tag,), (replace(EMPTY_CARRIER, name="Ark"),), alone=True)
    game.state = step(game.state, added, game.dice)[0]
    wings = [s.condition.fighters for s in game.play(level, 1).ships if s.design == "Ark"]
    assert list(map(len, wings)) == [3, 3]


def test_c33_a_carrier_that_lists_no_fighters_has_some_as_a_reinforcement():
    game = Alone(navy_of(EMPTY_CARRIER), mode="resource-free").give("")
    game.state.factions[game.tag].fleets = []
    game.state.factions[game.tag].reinforcements = [Reinforcement(1000, ("Kittiwake",))]
    assert [len(ship.condition.fighters) for ship in game.give("").ships] == [3]


def test_a_player_is_warned_of_bays_that_will_be_empty_unless_that_is_what_they_ordered():
    known = Alone(navy_of(EMPTY_CARRIER)).view
    order = f"BUILD 1 Kittiwake AT {known.faction.home}"
    assert standing.checked(known, parse(order)).warnings == [
        "Kittiwake lists no fighters, so its bays will be empty. To fill them, add WITH standard."
    ]
    for fighters in ("standard", "none"):
        assert standing.checked(known, parse(f"{order} WITH {fighters}")).warnings == []


def test_the_admiral_fills_the_bays_of_a_carrier_that_it_finds_empty():
    game = Alone(navy_of(EMPTY_CARRIER))
    game.give(f"BUILD 1 Kittiwake AT {game.view.faction.home}")
    assert f"REARM {game.ships[0].id}" in campaign_orders(game.view).split("\n")


def test_c18_it_fills_no_more_empty_bays_than_the_task_force_has_points_for():
    game = Alone(navy_of(EMPTY_CARRIER, stock_design("Cataphract")))
    home = game.view.faction.home
    # They cost 388, 388 and 367, of the 1,200 that capital ships may, and a wing costs 54.
    game.give(f"BUILD 2 Kittiwake AT {home}\nBUILD 1 Cataphract AT {home}")
    assert campaign_orders(game.view, "caretaker").count("REARM") == 1


def test_c16_a_base_counts_toward_the_cap_with_the_fighters_that_it_was_built_with():
    fort = replace(BASE, systems=(*BASE.systems, System("hangar")), mass=BASE.mass + 9)
    game = Alone(navy_of(fort)).give("")
    home = game.view.faction.home
    game.give(f"BUILD 1 Barbican AT {home} WITH standard")
    assert Situation(game.view).fortification(home) == 276 + 9 + 27 + 18


@pytest.mark.parametrize("rp", [1500, 2500])
def test_c6_the_stock_fleet_keeps_to_the_caps_of_the_size_that_it_reaches(rp):
    game = Alone(navy_of(SCOUT, BATTLESHIP), fleet_caps=True, starting_rp=rp).give("")
    # Two battleships and ten scouts make 1,100 points, and a 1500 fleet may have 720 of capitals.
    assert game.warships() == {"Castellan": 1, "Vedette": 6}


def test_a_class_with_many_variants_does_not_crowd_out_the_others():
    variants = [replace(BATTLESHIP, name=f"Mark {number}") for number in range(50)]
    dice, designs = KeyedDice.from_seed(SEED), [DESTROYER, CRUISER, *variants]
    picks = [one_of_the_largest(designs, 2, dice) for _ in range(200)]
    assert 60 < picks.count(CRUISER) < 140
    assert set(map(class_of, picks)) == {"CH", "BB"}
    assert len({design.name for design in picks}) > 20


def test_c18_small_escorts_take_the_room_that_capital_ships_may_not():
    game = Alone(navy_of(SCOUT, FRIGATE, BATTLESHIP)).play("admiral", 1)
    assert game.warships() == {"Vedette": 3, "Castellan": 2, "Fusilier": 7}


@each_level
def test_c31_capital_ships_that_are_legal_only_in_company_do_not_stop_the_yard(level):
    game = Alone(navy_of(DESTROYER, BATTLESHIP), fleet_caps=True)
    home = game.view.faction.home
    game.give(f"BUILD 2 Castellan AT {home}\nBUILD 6 Lancer AT {home}")
    del game.state.factions[game.tag].fleets[0].ships[3:]  # 977 points, of which 860 are capitals
    assert game.play(level, 3).warships().total() > 3


def test_ships_that_cannot_jump_guard_the_yard_if_nothing_else_is_their_match():
    monitor = spoilt(without_ftl, CRUISER)
    assert Alone(navy_of(monitor)).play("admiral", 1).warships()[monitor.name] == 5


def test_it_pickets_with_an_unarmed_hull_only_if_every_armed_one_is_dear():
    hull = spoilt(unarmed, SCOUT)
    assert Catalogue(Alone(navy_of(hull, FRIGATE)).view).picket == FRIGATE
    assert Catalogue(Alone(navy_of(hull, CRUISER)).view).picket == hull


def test_c16_its_base_is_an_armed_one_within_the_cap():
    navy = navy_of(spoilt(unarmed, BASE), BASE)
    assert Catalogue(Alone(navy).view).base == BASE
    assert Catalogue(Alone(navy, base_cap=275).view).base is None


@each_level
def test_c33_a_reinforcement_in_which_no_ship_fits_is_said_to_be_empty_and_lapses(level):
    caps = CapTable(*[Caps(0, 0, 5, 0, 0)] * 4)
    game = Alone(navy_of(BATTLESHIP), mode="resource-free", caps=caps).give("")
    game.state.factions[game.tag].reinforcements = [Reinforcement(500, ())]
    assert agenda(game.view).needs[0].text == "You have a 500 fleet (no ship fits it) to place."
    assert len(game.play(level, 1).view.faction.reinforcements) == 1


@each_mode
@pytest.mark.parametrize("gap", GAPS)
def test_what_the_report_suggests_and_the_caretaker_does_is_legal_with_any_navy(gap, mode):
    game = Alone(odd_navy(gap, SEED), mode=mode)
    for _ in range(2):
        suggested = agenda(game.view).suggested
        assert suggested
        parsed = parse("\n".join(suggested), lexicon_of(game.view))
        assert parsed.problems == []
        game.give(canonical(line.order for line in parsed.lines))
    game.play("caretaker", 1)
    assert game.warships()


@pytest.mark.parametrize("gap", GAPS)
def test_c37_delegation_takes_systems_with_any_navy(gap):
    game = Alone(odd_navy(gap, SEED), starting_rp=1500).give("")
    for text in ("DELEGATE ALL\nDELEGATE SCOUTING\nALWAYS PICKET ALL", ""):
        lines = standing.completed(game.view, parse(text)).lines
        game.give(canonical(line.order for line in lines))
    assert len(game.state.systems_of(game.tag)) > 1


def check_played(navies, mode, cadets):
    options = CampaignOptions(mode=mode, max_turns=6, starting_rp=1500, systems_per_player=6)
    trial = Trial(navies, options, SEED, cadets)
    assert trial.run().refused_orders == 0
    for navy, tag in zip(navies, trial.state.factions, strict=True):
        conduct = trial.conduct[tag]
        assert conduct.ships, navy.name
        assert conduct.most_systems > 1, navy.name
        assert conduct.battles, navy.name


@pytest.mark.lengthy
@each_mode
def test_it_builds_expands_and_fights_with_the_published_ships_of_each_race(mode):
    ships = [design for design, _ in published_ships()]
    navies = [
        Navy(id=race, name=race, race=race, designs=tuple(d for d in ships if d.race == race))
        for race in dict.fromkeys(design.race for design in ships)
    ]
    assert len(navies) == 4
    check_played(navies, mode, cadets=[])


@pytest.mark.lengthy
@each_mode
@pytest.mark.parametrize("first", range(4))
def test_it_builds_expands_and_fights_with_navies_that_have_gaps(mode, first):
    navies = [odd_navy(gap, SEED) for gap in list(GAPS)[first::4]]
    check_played(navies, mode, cadets=[first])
