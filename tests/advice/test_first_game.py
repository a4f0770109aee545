import re
from functools import partial

from advice.first_game import SCENARIO
from campaign.models import Campaign
from campaign.services.reports import faction_view
from computer.battle import computer_orders
from computer.battle.fighting import play_on
from rulebook.battle.aftermath import outcome
from rulebook.battle.machine import start
from rulebook.battle.scenario import read_scenario
from rulebook.dice import KeyedDice
from tests.campaign.table import give
from tests.tactical.arena import say


def lesson(client, slug):
    return re.search(r'data-lesson="(\w+)"', client.get(f"/first-game/{slug}/").text)[1]


def test_the_first_battle_moves_on_only_as_each_thing_is_done(alice, client_for):
    client = client_for(alice)
    slug = client.post("/first-game/battle/").url.split("/")[2]
    assert client.post("/first-game/battle/").url == f"/battles/{slug}/"
    for text, ready, reached in [
        ("PLOT RED-1 +99", False, "plot"),
        ("PLOT RED-1 +1", False, "move"),
        ("PLOT RED-1 +1", True, "aim"),
        ("FIRE RED-1 AT BLU-1", False, "fire"),
        ("FIRE RED-1 AT BLU-1", True, "turn"),
        ("PLOT RED-1 S1", False, "odds"),
        ("ODDS", False, "finish"),
        ("FIGHT AUTO", True, "over"),
    ]:
        say(alice, slug, text, ready)
        assert lesson(client, slug) == reached, text
    assert "Play a first campaign turn" in client.get(f"/battles/{slug}/").text


def test_the_first_battle_outlasts_the_two_turns_of_its_lessons():
    engagement = read_scenario(SCENARIO).engagement
    charging = partial(computer_orders, level="cadet")
    for seed in range(40):
        dice = KeyedDice.from_seed(seed)
        assert outcome(play_on(start(engagement, dice)[0], dice, charging).state).turns > 2, seed


def test_the_guide_keeps_its_order_for_one_who_aims_and_turns_early(alice, client_for):
    client = client_for(alice)
    slug = client.post("/first-game/battle/").url.split("/")[2]
    say(alice, slug, "PLOT RED-1 S1-3\nFIRE RED-1 AT BLU-1", True)
    assert lesson(client, slug) == "fire"
    say(alice, slug, "CEASE RED-1", True)
    assert lesson(client, slug) == "turn"


def test_the_first_campaign_moves_on_only_as_each_thing_is_done(alice, client_for):
    client = client_for(alice)
    slug = client.post("/first-game/campaign/").url.split("/")[2]
    view = faction_view(alice, slug)
    home = view.faction.home
    move = f"MOVE ALL TO {view.neighbours[home][0]}"
    for text, ready, reached in [
        (f"BUILD 99 Lancer AT {home}", False, "build"),
        (f"BUILD 2 Lancer AT {home}", False, "launch"),
        (f"BUILD 2 Lancer AT {home}", True, "scout"),
        (move, False, "spend"),
        (f"{move}\nBUILD 1 Vedette AT {home}", False, "run"),
        (f"{move}\nBUILD 1 Vedette AT {home}", True, "report"),
    ]:
        give(alice, Campaign.objects.get(), text, ready)
        assert lesson(client, slug) == reached, text
