"""What the odds take a rival's unseen ships for (C38)."""

import pytest
from msgspec.structs import replace

from advice.questions import ImaginedQuestion, imagined, pending
from campaign.moderation import rulings, timekeeping
from campaign.services import lobby, lobby_navies
from campaign.services.reports import faction_view
from computer.advice.guessing import design_of_class
from computer.advice.matchups import Position
from computer.battle.fighting import play_on
from rulebook.battle.machine import start
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.scenario import force_of
from rulebook.battle.views.view import view
from rulebook.dice import KeyedDice
from rulebook.ships.navy import Navy
from rulebook.ships.stock import stock_design
from rulebook.strategy.founding import Founder
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.rulings import Commission
from tests.campaign.table import fresh

LANCER = stock_design("Lancer")
PIKE, HALBERD = (replace(LANCER, name=name, notes="Secret.") for name in ("Pike", "Halberd"))
CLUB = Navy(name="Club", race="human", designs=(PIKE, HALBERD))
STOCK = {"Lancer", "Shearwater"}


@pytest.fixture
def meeting(moderator, alice, bob):
    """Alice's destroyers meet Bob's, which are of the first design of his navy."""

    def meet(source, **options):
        rules = CampaignOptions(own_navies="yes", systems_per_player=4, **options)
        game = lobby.create_campaign(moderator, "Test", rules, play=False)
        for player in (alice, bob):
            lobby.add_seat(moderator, game.slug, player=player)
        if source == "brought":
            lobby_navies.bring(bob, game.slug, "BOR", CLUB)
        elif source == "offered":
            offered = lobby_navies.offer(moderator, game.slug, CLUB)
            lobby.change_faction(bob, game.slug, "BOR", Founder("BOR", "Bob's", offered))
        lobby.start_campaign(moderator, game.slug)
        systems = fresh(game).steps.last().state.systems
        hex = next(hex for hex, system in systems.items() if not system.owner)
        for tag, name in (
            ("AUR", "Lancer"),
            ("BOR", "Shearwater" if source == "stock" else "Pike"),
        ):
            rulings.adjust(moderator, game.slug, Commission(tag, name, 2, hex))
        timekeeping.run_now(moderator, game.slug, 0)
        return fresh(game)

    return meet


def guesses(matchup):
    states = (matchup.imagine(KeyedDice.from_seed(1), run) for run in range(12))
    return {ship.design.name for state in states for ship in state.ships if ship.side == "BOR"}


@pytest.mark.parametrize(
    ("source", "names"),
    [("stock", {"Shearwater"}), ("offered", {"Pike", "Halberd"}), ("brought", STOCK)],
)
def test_a_rivals_ships_are_guessed_from_its_navy_unless_that_is_secret(
    meeting, alice, source, names
):
    game = meeting(source)
    assert guesses(pending(alice, game.battles.get().battle.slug).matchup) == names
    seen = next(system for system in faction_view(alice, game.slug).systems if system.forces)
    assert guesses(imagined(alice, game.slug, ImaginedQuestion(at=seen.name)).matchup) == names


def test_of_a_brought_navy_only_the_designs_met_in_battle_are_used(meeting, moderator, alice):
    game = meeting("brought", starting_rp=100)
    home = faction_view(alice, game.slug).faction.home
    rulings.finish_battle(moderator, game.slug, game.battles.get().battle.slug)
    for tag, name in (("AUR", "Lancer"), ("BOR", "Halberd")):
        rulings.adjust(moderator, game.slug, Commission(tag, name, 2, home))
    timekeeping.run_now(moderator, game.slug, 1)
    posed = pending(alice, game.battles.order_by("pk").last().battle.slug)
    assert posed.matchup.others[0].designs == (replace(PIKE, notes=""),)
    assert guesses(posed.matchup) == {"Pike"}


def test_a_class_that_is_not_known_is_a_stock_one_and_a_known_carrier_has_fighters():
    carrier = replace(stock_design("Kittiwake"), name="Ark", fighters=())
    assert design_of_class("human", "DD", 0, [carrier]).name in STOCK
    assert design_of_class("human", "CVE", 0, [carrier]).fighters == ("standard",) * 3


def test_a_contact_on_the_table_is_guessed_from_the_designs_known():
    forces = force_of("AUR", [LANCER]), force_of("BOR", [PIKE])
    dice = KeyedDice.from_seed(1)
    state = start(Engagement(forces, options=BattleOptions(sensors=True)), dice)[0]
    waiting = replace(state.waiting, stage="orders")
    seen = view(replace(play_on(state, dice, last_turn=0).state, waiting=waiting), "AUR")
    assert guesses(Position(seen, {"BOR": "human"}, {"BOR": (HALBERD,)})) == {"Halberd"}
