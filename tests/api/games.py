"""A game of each kind, made in a test server's database for the fuzzer to work on."""

import json

from admiralty.celery import app
from campaign.moderation import map_editor
from campaign.services import lobby
from players.accounts import create_player
from players.models import Seat
from players.tokens import make_token
from rulebook.ships.roll import usual_navy
from rulebook.ships.stock import stock_design
from rulebook.strategy.options import CampaignOptions
from shipyard.fleet_lists import keep_list
from shipyard.library import shelve
from shipyard.navies import keep_navy
from tactical.services.assaults import NewAssault, start_assault
from tests.campaign.table import give, start
from tests.shipyard.lists import patrol
from tests.tactical.arena import meet, say, to_turn_one


def set_out():
    app.conf.CELERY_TASK_ALWAYS_EAGER = True
    alice, bob, moderator = (create_player(name) for name in ("alice", "bob", "moderator"))
    waiting = lobby.create_campaign(moderator, "Soon", CampaignOptions(), play=False)
    lobby.add_seat(moderator, waiting.slug, computer="admiral")
    map_editor.reroll(moderator, waiting.slug)

    game = start(moderator, [alice, bob], designs="player", systems_per_player=4)
    give(alice, game, f"BUILD 3 Lancer AT {game.steps.get().state.factions['AUR'].home}")
    give(bob, game)

    battle = to_turn_one(alice, bob)
    Seat.objects.filter(group="war").update(group="first-war")  # `meet` uses one name for all.
    table = meet(alice, bob)
    say(alice, table, "FIGHT TABLETOP")
    say(bob, table, "FIGHT TABLETOP\nDEFEND AT SPACE")
    world = {
        "player": make_token(alice, "fuzz"),
        "moderator": make_token(moderator, "fuzz"),
        "lobby": waiting.slug,
        "game": game.slug,
        "battle": battle,
        "table": table,
        "fleet_list": keep_list(alice, patrol()).pk,
        "assault": start_assault(alice, NewAssault()).slug,
        "number": shelve(alice, [stock_design("Lancer")])[0].blueprint.pk,
        "navy_id": keep_navy(alice, usual_navy(0)).pk,
    }
    print(json.dumps(world))
