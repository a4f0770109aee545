import json
import re
from contextlib import contextmanager

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from admiralty import sockets
from advice import odds_requests
from advice.questions import ImaginedQuestion, PendingQuestion
from backbone.middleware import POLICY
from campaign.models import Campaign
from campaign.moderation import map_editor, rulings, timekeeping
from campaign.services import designs, lobby, lobby_navies, press, reports
from campaign.services.setups import Setup
from campaign.services.starting_points import save_preset
from players.accounts import create_player
from players.tokens import make_token, tokens_of
from rulebook.ships.roll import usual_navy
from rulebook.ships.stock import stock_design
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.rulings import Commission
from shipyard.files import File
from shipyard.fleet_lists import keep_list
from shipyard.library import shelve
from shipyard.navies import keep_navy
from tests.access.routes import ANYONE, IN_THE_LOBBY, SOCKETS, UNDER_WAY
from tests.campaign.table import start
from tests.shipyard.lists import patrol
from tests.support.navies import marches
from tests.tactical.arena import say

DART = b'name = "Dart"\nclass = "SC"\nmass = 8\nhull = 2\nthrust = 8'


def plain(pattern):
    return re.sub(r"<\w+:", "<", str(pattern))


def all_routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + plain(each.pattern)
        if isinstance(each, URLResolver) and route != "admin/":
            yield from all_routes(each.url_patterns, route)
        else:
            yield route


def test_no_route_is_missing_from_the_table():
    tabled = {route for _, route, *_ in IN_THE_LOBBY + UNDER_WAY}
    assert set(all_routes(get_resolver().url_patterns)) == tabled
    assert {plain(each.pattern) for each in sockets.routes} == {route for route, _ in SOCKETS}


class World:
    def __init__(self, alice, bob, moderator, stranger):
        rival, proxy = (create_player(name, password="x") for name in ("rival", "proxy"))
        self.people = {"owner": alice, "rival": rival, "blind": rival, "proxy": proxy}
        self.people |= {"moderator": moderator, "stranger": stranger, "anonymous": None}
        self.lobby = lobby.create_campaign(moderator, "Soon", CampaignOptions(), play=False)
        for player in (alice, bob, rival):
            lobby.add_seat(moderator, self.lobby.slug, player=player)
        map_editor.reroll(moderator, self.lobby.slug)

        options = {"designs": "player", "design_approval": True, "battles": "command"}
        self.campaign = start(moderator, [alice, bob, rival], starting_rp=300, **options)
        slug = self.campaign.slug
        designs.submit_files(alice, slug, [File("", DART)])
        timekeeping.run_now(moderator, slug, 0)
        hex = next(s.hex for s in reports.faction_view(alice, slug).systems if s.rp < 100)
        for tag, design in (("AUR", "Lancer"), ("BOR", "Shearwater")):
            rulings.adjust(moderator, slug, Commission(tag, design, 2, hex))
        timekeeping.run_now(moderator, slug, 1)
        self.battle = self.campaign.battles.get().battle
        say(alice, self.battle.slug, "PROXY proxy\nREADY")
        say(bob, self.battle.slug)

        make_token(alice, "hers")
        alice.first_games.create(kind="campaign", game=slug)
        self.battle_odds = odds_requests.ask(alice, self.battle.slug, PendingQuestion()).id
        self.values = {
            # It is never called: the tries are undone before anything is sent.
            "hook": alice.webhooks.create(campaign=self.campaign, events=[]).pk,
            "preset": save_preset(alice, "Hers", Setup())[0].id,
            "topic": "B9",
            "piece": press.publish(alice, slug, "Peace in our time").id,
            "subject": "BOR",
            "conversation": "ALL",
            "page": "orders",
            "picture": "map",
            "study": odds_requests.ask(alice, slug, ImaginedQuestion(against={"DD": 1})).id,
            "key": lobby_navies.offer(moderator, self.lobby.slug, marches()),
            "tag": "AUR",
            "turn": 0,
            "step": 1,
            "hex": hex,
            "uidb64": "MQ",
            "token": "guess",
            "fleet_list": keep_list(alice, patrol()).pk,
            "battle": self.battle.slug,
            "ship": self.battle.engagement.forces[0].ships[0].id,
            "token_id": tokens_of(alice).get().pk,
            "address_id": alice.addresses.get().pk,
            "number": shelve(alice, [stock_design("Lancer")])[0].blueprint.pk,
            "navy_id": keep_navy(alice, usual_navy(0)).pk,
        }

    def path(self, route, campaign):
        values = self.values | {
            "slug": self.battle.slug
            if re.search("(battles|assaults)/<slug", route)
            else campaign.slug
        }
        if "battles/" in route:
            values["study"] = self.battle_odds
        if "replays/" in route:
            values["token"] = self.battle.replay_token
        return "/" + re.sub(r"<(\w+)>", lambda name: str(values[name[1]]), route)

    @contextmanager
    def as_(self, role):
        """Whatever is done in the block is undone after it."""
        with transaction.atomic():
            if role == "blind":
                Campaign.objects.update(moderator=self.people[role], blind=True)
            yield self.people[role]
            transaction.set_rollback(True)


@pytest.fixture
def world(alice, bob, moderator, stranger):
    return World(alice, bob, moderator, stranger)


def is_admitted(client, method, path, data):
    if method != "GET" and path.startswith("/api/"):
        response = client.generic(method, path, json.dumps(data), "application/json")
    else:
        response = client.get(path, data) if method == "GET" else client.post(path, data)
    assert response.status_code not in (405, 500)
    assert response["Content-Security-Policy"] == POLICY
    sent_to_sign_in = re.search(r"(sign-in|login)/\?next=", response.get("Location", ""))
    return response.status_code not in (401, 403, 404) and not sent_to_sign_in


def test_each_route_admits_just_those_that_the_table_names(world):
    tries = [(line, world.lobby) for line in IN_THE_LOBBY]
    tries += [(line, world.campaign) for line in UNDER_WAY]
    admitted = [set() for _ in tries]
    for role in ANYONE:
        client = Client()
        if world.people[role]:
            client.force_login(world.people[role], "django.contrib.auth.backends.ModelBackend")
        session = client.cookies.copy().items()
        for found, ((method, route, _, *data), campaign) in zip(admitted, tries, strict=True):
            client.cookies.load({name: cookie.value for name, cookie in session})
            with world.as_(role):
                if is_admitted(client, method, world.path(route, campaign), (*data, {})[0]):
                    found.add(role)
    wrong = {
        f"{method} {route}": f"admits {sorted(found)}"
        for found, ((method, route, people, *_), _) in zip(admitted, tries, strict=True)
        if found != people
    }
    assert wrong == {}


def test_each_socket_admits_just_those_that_the_table_names(world):
    consumers = {plain(each.pattern): each.callback.consumer_class for each in sockets.routes}
    for route, people in SOCKETS:
        admitted = set()
        for role in ANYONE:
            with world.as_(role) as user:
                consumer, slug = consumers[route](), world.path(route, world.campaign).split("/")[3]
                consumer.scope = {
                    "identify": lambda user=user: user,
                    "url_route": {"kwargs": {"slug": slug}},
                }
                admitted |= {role} if consumer._permitted_groups() else set()
        assert admitted == people, route
