"""The states of the site in which its forms are sent. Each gives the values that the rows quote."""

from django.urls import reverse

from campaign.models import Campaign
from campaign.moderation import map_editor, rulings, set_up, timekeeping
from campaign.services import designs, lobby, lobby_navies, press
from campaign.services.setups import Setup
from campaign.services.starting_points import save_preset
from mailroom import addresses, preferences
from players.links import sign_in_link
from players.models import User
from players.resets import reset_link
from players.tokens import make_token, tokens_of
from rulebook.battle.tabletop.results import TableResult
from rulebook.ships.roll import usual_navy
from rulebook.ships.stock import stock_design
from rulebook.strategy.options import CampaignOptions
from shipyard import library, navies
from shipyard.files import File
from shipyard.fleet_lists import keep_list
from shipyard.navies import keep_navy
from tactical.services import results, skirmishes
from tactical.services.rulings import hand_to_computer
from tests.campaign.table import fight, give, start
from tests.shipyard.lists import patrol
from tests.support.navies import marches
from tests.tactical.arena import say

DART = b'name = "Dart"\nclass = "SC"\nmass = 8\nhull = 2\nthrust = 8'
SMALL = {"systems_per_player": 4, "starting_rp": 300, "skip_small_battles": False}


def at_home(mod, alice, bob, carol):
    User.objects.filter(pk=mod.pk).update(is_staff=True)
    carol.set_unusable_password()
    carol.save()
    make_token(alice, "Hers")
    spare = alice.addresses.create(address="spare@example.org")
    hook = alice.webhooks.create(url="https://example.org/hook", format="json", events=["result"])
    blueprint = library.shelve(alice, [stock_design("Lancer")])[0].blueprint
    navy = navies.keep_navy(alice, usual_navy(0))
    return {
        "preset": save_preset(alice, "Club", Setup())[0].id,
        "token": tokens_of(alice).get().pk,
        "address": spare.pk,
        "fleet_list": keep_list(alice, patrol()).pk,
        "hook": hook.pk,
        "number": blueprint.pk,
        "shared": library.share_link(library.share(alice, blueprint.pk, True)),
        "navy": navy.pk,
        "shared_navy": navies.navy_link(navies.share_navy(alice, navy.pk, True)),
        "link": sign_in_link(alice),
        "reset": reset_link(alice, alice.email),
        "verify": reverse("mailroom:verify", args=[addresses.proof(spare)]),
        "unsubscribe": preferences.unsubscribe_token(alice.pk, None),
    }


def in_the_lobby(mod, alice, bob, carol):
    game = lobby.create_campaign(mod, "Test", CampaignOptions(**SMALL), play=False)
    for player in (alice, bob):
        lobby.add_seat(mod, game.slug, player=player)
    lobby.add_seat(mod, game.slug, computer="admiral")
    set_up.set_terms(mod, game.slug, is_open=True, moderated=True)
    map_editor.reroll(mod, game.slug)
    game.refresh_from_db()
    taken = {star.hex for star in game.chart.stars}
    star = next(hex for hex in sorted(taken) if hex not in game.chart.homes)
    return {
        "slug": game.slug,
        "hex": star,
        "empty": min({"0101", "0102", "0103"} - taken),
        "first": game.factions.first().pk,
        "last": game.factions.last().pk,
    }


def with_a_navy_waiting(mod, alice, bob, carol):
    options = CampaignOptions(own_navies="approved")
    game = lobby.create_campaign(mod, "Test", options, play=False)
    lobby.add_seat(mod, game.slug, player=alice)
    key = lobby_navies.bring(alice, game.slug, "AUR", marches())
    return {"slug": game.slug, "key": key, "navy": keep_navy(mod, marches()).pk}


def with_a_seat_open(mod, alice, bob, carol):
    values = in_the_lobby(mod, alice, bob, carol)
    faction = lobby.add_seat(mod, values["slug"])
    return values | {"invitation": faction.seat.token, "open": faction.tag}


def at_turn_0(mod, alice, bob, carol):
    game = start(mod, [alice, bob, carol], designs="player", design_approval=True, **SMALL)
    designs.submit_files(alice, game.slug, [File("", DART)])
    return {"slug": game.slug}


def at_turn_1(mod, alice, bob, carol):
    game = start(mod, [alice, bob, carol], **SMALL)
    for player in (alice, bob, carol):
        give(player, game)
    own = game.steps.last().state.factions["AUR"]
    return {"slug": game.slug, "hex": own.home, "ship": own.fleets[0].ships[0].id}


def among_equals(mod, alice, bob, carol):
    """Alice organises. She has made Bob an offer, and everyone a proposal."""
    game = start(mod, [alice, bob, carol], bargains=True, **SMALL)
    for player in (alice, bob, carol):
        give(player, game)
    Campaign.objects.update(moderator=alice, blind=True)
    give(alice, game, "TRUCE WITH BOR FOR 2 TURNS\nPROPOSE LAST TURN 9", False)
    return {"slug": game.slug}


def with_press_waiting(mod, alice, bob, carol):
    values = at_turn_1(mod, alice, bob, carol)
    press.publish(alice, values["slug"], "Peace in our time")
    return values


def paused(mod, alice, bob, carol):
    values = at_turn_1(mod, alice, bob, carol)
    timekeeping.pause(mod, values["slug"])
    return values


def overdue(mod, alice, bob, carol):
    values = at_turn_1(mod, alice, bob, carol)
    game = Campaign.objects.get()
    for player in (alice, bob):
        give(player, game)
    Campaign.objects.update(deadline=game.created_at)
    return values


def after_a_draw(mod, alice, bob, carol):
    game = start(mod, [alice, bob, carol], **SMALL)
    rulings.end_campaign(mod, game.slug)
    return {"slug": game.slug}


def at_contact(mod, alice, bob, carol):
    values = at_turn_1(mod, alice, bob, carol)
    return values | {"battle": fight(Campaign.objects.get(), mod).slug}


def on_the_tabletop(mod, alice, bob, carol):
    values = at_contact(mod, alice, bob, carol)
    for player in (alice, bob):
        say(player, values["battle"], "FIGHT TABLETOP")
    return values


def with_a_result(mod, alice, bob, carol):
    values = on_the_tabletop(mod, alice, bob, carol)
    results.enter_result(alice, values["battle"], TableResult(("AUR",)))
    return values


def at_a_vote(mod, alice, bob, carol):
    values = with_a_result(mod, alice, bob, carol)
    Campaign.objects.update(blind=True)
    results.dispute(bob, values["battle"], 1, "No")
    return values


def picking_fleets(mod, alice, bob, carol):
    skirmish = skirmishes.Skirmish(opponent="friend", pick_fleets=True)
    return {"battle": skirmishes.start_skirmish(alice, skirmish).slug}


def after_a_first_battle(mod, alice, bob, carol):
    battle = skirmishes.start_skirmish(alice, skirmishes.Skirmish(points=100))
    alice.first_games.create(kind="battle", game=battle.slug)
    hand_to_computer(battle.pk)
    return {"battle": battle.slug}
