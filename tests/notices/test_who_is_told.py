"""An action cannot be added without saying, in `actions.py`, who is told of it."""

import inspect
import json
import re
from datetime import timedelta
from typing import get_args

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from campaign.models import Campaign
from campaign.moderation import rulings
from campaign.moderation.actions import ACTIONS
from campaign.services import lobby
from players.deletion import delete_account
from players.models import OutboxEntry, Seat
from players.seats import claim_seat
from rulebook.battle.tabletop.results import TableResult
from rulebook.orders.immediate import Immediate
from rulebook.strategy.options import CampaignOptions
from tactical.models import Battle
from tactical.services import results
from tactical.services.skirmishes import Skirmish, start_skirmish
from tests.access.test_routes import plain
from tests.campaign.table import fight, fresh, give, start
from tests.notices import actions
from tests.notices.reading import flagged
from tests.notices.test_battles import on_the_tabletop


def views(patterns, prefix=""):
    for each in patterns:
        route = prefix + plain(each.pattern)
        if not isinstance(each, URLResolver):
            yield route, each.callback
        elif route != "admin/":
            yield from views(each.url_patterns, route)


def every_door():
    yield from (f"desk: {action.tag()}" for action in ACTIONS)
    yield from (f"command: {kind.__name__}" for kind in get_args(Immediate))
    for route, view in views(get_resolver().url_patterns):
        if route.startswith(actions.API):
            methods = [m for m in ("post", "put", "patch", "delete") if hasattr(view.view_class, m)]
            yield from (f"{method.upper()} {route}" for method in methods)
        elif route not in actions.PAGES_THAT_ONLY_SHOW or is_sent_forms(view):
            yield route


def is_sent_forms(view):
    if hasattr(view, "view_class"):
        return hasattr(view.view_class, "post")
    return "POST" in inspect.getsource(inspect.unwrap(view))


class Scene:
    def __init__(self, game, people, api_for):
        self.game, self.people = game, people
        self.clients = {name: api_for(person) for name, person in people.items()}

    def values(self):
        game = Campaign.objects.get(pk=self.game.pk)
        found = {
            "tag": "AUR",
            "number": "1",
            "soon": (timezone.now() + timedelta(days=9)).isoformat(),
        }
        if seat := Seat.objects.filter(user=None).first():
            found["token"] = seat.token
        if navy := game.navies.first():
            found["key"] = navy.key
        if piece := game.press.first():
            found["piece"] = piece.slug
        if battle := Battle.objects.first():
            found["battle"] = battle.slug
        if step := game.steps.last():
            own = step.state.factions["AUR"]
            found |= {"hex": own.home, "ship": own.fleets[0].ships[0].id if own.fleets else ""}
        return found

    def carry_out(self, action):
        """Gives who is told, or else the refusal."""
        for earlier in action.first:
            self.carry_out(earlier)
        values, (method, route, body) = self.values(), action.request
        values["slug"] = values["battle"] if route.startswith("battles/") else self.game.slug
        body = json.dumps(body).replace('"<turn>"', str(self.game.turn))
        route, body = (re.sub(r"<(\w+)>", lambda name: values[name[1]], t) for t in (route, body))
        before = set(OutboxEntry.objects.values_list("key", flat=True))
        client = self.clients[action.by]
        answer = client.generic(method, f"/{actions.API}{route}", body, "application/json")
        if answer.status_code >= 400 or b'"problems":[{' in answer.content:
            return answer.content
        new = OutboxEntry.objects.exclude(key__in=before)
        names = set(new.values_list("recipient__username", flat=True))
        return {"mod" if name == "moderator" else name for name in names}


def in_the_lobby(mod, alice, bob, carol):
    game = lobby.create_campaign(mod, "Test", CampaignOptions(systems_per_player=4), play=False)
    for player in (alice, bob, carol):
        lobby.add_seat(mod, game.slug, player=player)
    return game


def taking_orders(mod, *players, designs="player"):
    options = {"starting_rp": 300, "systems_per_player": 4, "skip_small_battles": False}
    game = start(mod, players, designs=designs, design_approval=designs == "player", **options)
    for player in players:
        give(player, game)
    return game


def among_equals(mod, *players):
    game = start(mod, players, systems_per_player=4, bargains=True, alliances=True)
    Campaign.objects.update(moderator=players[0], blind=True)
    return game


def before_any_ship(mod, *players):
    return start(mod, players, systems_per_player=4, designs="player")


def after_a_draw(mod, *players):
    game = start(mod, players, systems_per_player=4)
    rulings.end_campaign(mod, game.slug)
    return game


def at_contact(mod, *players):
    game = taking_orders(mod, *players, designs="stock")
    fight(game, mod)
    return game


def with_miniatures(mod, alice, bob, carol):
    game = taking_orders(mod, alice, bob, carol, designs="stock")
    on_the_tabletop(game, mod, alice, bob)
    return game


def at_a_vote(mod, alice, bob, carol):
    game = with_miniatures(mod, alice, bob, carol)
    Campaign.objects.update(blind=True)
    battle = game.battles.get().battle
    results.enter_result(alice, battle.slug, TableResult(("AUR",), ()))
    results.dispute(bob, battle.slug, 1, "No")
    return game


def in_a_skirmish(mod, alice, bob, carol):
    battle = start_skirmish(alice, Skirmish(opponent="friend", points=100))
    claim_seat(battle.sides.get(tag="BLU").seat.token, bob)
    return lobby.create_campaign(mod, "Test", CampaignOptions(), play=False)


SCENES = {
    in_a_skirmish: actions.IN_A_SKIRMISH,
    in_the_lobby: actions.IN_THE_LOBBY,
    taking_orders: actions.WHILE_TAKING_ORDERS,
    among_equals: actions.AMONG_EQUALS,
    before_any_ship: actions.BEFORE_ANY_SHIP,
    after_a_draw: actions.AFTER_A_DRAW,
    at_contact: actions.AT_CONTACT,
    with_miniatures: actions.ON_THE_TABLETOP,
    at_a_vote: actions.AT_A_VOTE,
}


def test_somebody_has_decided_who_is_told_of_every_action():
    tried = [action for table in SCENES.values() for action in table]
    doors = {action.door for action in tried}
    assert set(actions.SAME_AS.values()) <= doors
    decided = doors | {page for action in tried for page in action.pages} | set(actions.SAME_AS)
    decided |= {door for some in actions.NOBODY_ELSE_IS_TOLD.values() for door in some}
    assert set(every_door()) == decided | {actions.DELETING_AN_ACCOUNT}


@pytest.mark.parametrize("set_up", SCENES, ids=lambda set_up: set_up.__name__)
def test_just_those_are_told(set_up, moderator, alice, bob, carol, stranger, api_for):
    people = {"mod": moderator, "alice": alice, "bob": bob, "carol": carol, "stranger": stranger}
    scene = Scene(fresh(set_up(moderator, alice, bob, carol)), people, api_for)
    wrong = {}
    for action in SCENES[set_up]:
        # No task runs within this block, so all that is told was stored with the action itself.
        with transaction.atomic():
            if (told := scene.carry_out(action)) != set(action.told.split()):
                wrong[f"{action.door} by {action.by}"] = told
            transaction.set_rollback(True)
    assert wrong == {}


@pytest.mark.parametrize("leaver", ["moderator", "alice"])
def test_everyone_is_told_of_a_deleted_account(game, moderator, alice, bob, carol, leaver):
    people = {person.username: person for person in (moderator, alice, bob, carol)}
    delete_account(people.pop(leaver))
    assert all(flagged(person) for person in people.values())
