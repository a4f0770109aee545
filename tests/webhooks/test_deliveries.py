"""Calls to a receiver that each test starts."""

import hashlib
import hmac
import json
import re
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_network

import pytest
from django.utils import timezone
from django.utils.http import http_date

from campaign.models import Campaign
from campaign.moderation.rulings import adjust, end_campaign, finish_battle
from campaign.moderation.timekeeping import pause
from campaign.services.press import publish
from rulebook.strategy.rulings import Grant
from tests.campaign.table import fight, give, start, url
from tests.support.snapshots import snapshotted
from webhooks import calling, services
from webhooks.models import Delivery
from webhooks.services import NewWebhook, add_webhook


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.calls.append((self.headers, body))
        status = self.server.statuses.pop(0) if self.server.statuses else 204
        status, headers = status if isinstance(status, tuple) else (status, {})
        with suppress(OSError):
            for _ in range(500 if status == "slowly" else 0):
                self.wfile.write(b"H")
                time.sleep(0.01)
            self.send_response(204 if status == "slowly" else status)
            self.send_header("Location", "/elsewhere")
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.server.answered += 1

    do_GET = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture
def receiver(settings):
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.calls, server.statuses, server.answered = [], [], 0
        server.url = f"http://127.0.0.1:{server.server_port}/hook"
        server.bodies = lambda: [json.loads(body) for _, body in server.calls]
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
@snapshotted
def game(moderator, alice, bob):
    return start(moderator, [alice, bob], battles="command", starting_rp=300)


def to_the_end(game, moderator, alice, bob):
    give(alice, game)
    give(bob, game)
    battle = fight(game, moderator)
    finish_battle(moderator, game.slug, battle.slug)
    end_campaign(moderator, game.slug)
    return battle


def test_turns_battles_and_results_are_signed_and_tell_no_secret(
    receiver, game, api_for, moderator, alice, bob
):
    api = api_for(alice)
    wanted = {"url": receiver.url, "events": ["your_turn", "battle", "result"]}
    secret = api.post(url(game, "webhooks/"), wanted).json()["secret"]
    start(moderator, [alice, bob])  # It is not for this other campaign.
    battle = to_the_end(game, moderator, alice, bob)
    events = [body["event"] for body in receiver.bodies()]
    assert events == ["your_turn", "battle", "result", "your_turn", "result"]
    for headers, body in receiver.calls:
        stamp, mac = re.fullmatch(r"t=(\d+),v1=(\w+)", headers["Admiralty-Signature"]).groups()
        signed = stamp.encode() + b"." + body
        assert mac == hmac.new(secret.encode(), signed, hashlib.sha256).hexdigest()
        assert json.loads(body)["details"] == []
        assert battle.slug not in body.decode()
        assert battle.title not in body.decode()
    listed = api.get("/api/v1/webhooks/").text
    assert secret not in listed
    assert "/hook" not in listed


def test_secrets_and_events_are_as_the_owner_asks(receiver, game, moderator, alice, bob):
    add_webhook(alice, NewWebhook(receiver.url, ("battle",), with_secrets=True))
    battle = to_the_end(game, moderator, alice, bob)
    [body] = receiver.bodies()
    assert (body["battle"], body["details"]) == (battle.slug, [battle.title])


def test_each_hook_hears_only_its_owner_s_news(receiver, game, alice, bob):
    for player in (alice, bob):
        add_webhook(player, NewWebhook(receiver.url))
    give(alice, game)
    give(bob, game)
    for player in (alice, bob):
        [delivery] = Delivery.objects.filter(webhook__owner=player)
        assert player.outbox.filter(key=delivery.occasion, kind="report").exists()
    assert len(receiver.calls) == 2


def test_a_name_stays_text_in_discord(receiver, game, client_for, alice, bob):
    Campaign.objects.update(name="@everyone **[x](y)**")
    form = {"url": receiver.url, "format": "discord", "events": "your_turn"}
    assert "Send a test" in client_for(alice).post("/account/webhooks/", form).text
    give(alice, game)
    give(bob, game)
    [body] = receiver.bodies()
    assert body["content"].startswith(r"alice, turn 1 of \@everyone \*\*\[x\](y)\*\* is open.")
    assert body["allowed_mentions"] == {"parse": []}


def test_a_failed_call_is_repeated_and_a_redirect_is_a_failure(receiver, later, alice):
    receiver.statuses = [500, 307]
    hook = add_webhook(alice, NewWebhook(receiver.url))
    services.ping(hook)
    for minutes, calls in ((0.5, 1), (1, 2), (4, 2), (1, 3), (60, 3)):
        later(minutes=minutes)
        assert len(receiver.calls) == calls
    assert len({(head["Admiralty-Delivery"], body) for head, body in receiver.calls}) == 1
    assert hook.deliveries.get().delivered


def test_a_call_is_given_up_after_six_attempts(receiver, later, alice):
    receiver.statuses = [500] * 9
    services.ping(add_webhook(alice, NewWebhook(receiver.url)))
    for _ in range(7):
        later(hours=12)
    assert len(receiver.calls) == 6


def test_a_name_is_looked_up_once_and_checked_at_each_call(
    receiver, settings, monkeypatch, api_for, alice
):
    asked, look_up = [], socket.getaddrinfo

    def as_the_receiver(host, *rest, **options):
        asked.append(host)
        return look_up("127.0.0.1", *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", as_the_receiver)
    hook = add_webhook(alice, NewWebhook(f"http://bot.test:{receiver.server_port}/"))
    services.ping(hook)
    assert asked.count("bot.test") == 1
    assert receiver.calls[0][0]["Host"] == f"bot.test:{receiver.server_port}"

    settings.WEBHOOK_NETWORKS = []
    services.ping(hook)
    assert len(receiver.calls) == 1
    assert "not a public one" in hook.deliveries.first().outcome
    refusal = api_for(alice).post("/api/v1/webhooks/", {"url": receiver.url})
    assert refusal.json()["problems"][0]["field"] == "url"


def test_a_receiver_that_answers_a_byte_at_a_time_is_hung_up_on(receiver, monkeypatch, alice):
    monkeypatch.setattr(calling, "PATIENCE_SECONDS", 0.1)
    receiver.statuses = ["slowly"]
    hook = add_webhook(alice, NewWebhook(receiver.url))
    services.ping(hook)
    assert not hook.deliveries.get().delivered
    assert receiver.answered == 0


def test_by_default_a_channel_cannot_tell_who_fought(
    receiver, api_for, client_for, game, moderator, alice, bob
):
    api_for(alice).post("/api/v1/webhooks/", {"url": receiver.url})
    ticked = client_for(bob).get("/account/webhooks/").context["form"]["events"].initial
    form = {"url": receiver.url, "format": "json", "events": ticked}
    client_for(bob).post("/account/webhooks/", form)
    to_the_end(game, moderator, alice, bob)
    events = [body["event"] for body in receiver.bodies()]
    assert events == ["your_turn"] * 4 + ["result"] * 2 + ["gazette"]
    assert not [body for body in receiver.bodies() if "battle" in body["text"]]


def discord(player, address):
    return add_webhook(player, NewWebhook(address, format="discord"))


@pytest.mark.parametrize("form", ["seconds", "date"])
def test_retry_after_holds_every_call_to_that_address(receiver, later, alice, bob, form):
    wait = {"seconds": "1337", "date": http_date(timezone.now().timestamp() + 1337)}[form]
    receiver.statuses = [(429, {"Retry-After": wait, "X-RateLimit-Scope": "shared"})]
    shared = [discord(alice, receiver.url), discord(bob, receiver.url)]
    for hook in [*shared, discord(bob, f"{receiver.url}/another")]:
        services.ping(hook)
    later(minutes=20)
    assert len(receiver.calls) == 2
    later(minutes=3)
    assert Delivery.objects.filter(delivered=True).count() == 3


def test_discord_s_global_limit_holds_its_other_addresses_too(receiver, later, alice, bob):
    receiver.statuses = [(429, {"Retry-After": "65", "X-RateLimit-Global": "true"})]
    for hook in [discord(alice, receiver.url), discord(bob, f"{receiver.url}/another")]:
        services.ping(hook)
    assert len(receiver.calls) == 1
    later(seconds=66)
    assert len(receiver.calls) == 3


def test_short_waits_use_up_no_tries_but_cannot_go_on_for_ever(receiver, later, alice):
    receiver.statuses = [(429, {"Retry-After": "0.5"})] * 20
    services.ping(discord(alice, receiver.url))
    for _ in range(7):
        later(seconds=2)
    assert len(receiver.calls) == 8
    for _ in range(8):
        later(hours=12)
    assert len(receiver.calls) == 8 + 6


@pytest.mark.parametrize("wait", ["", "soon", "-5", "nan", "9" * 400], ids=range(5))
def test_an_odd_retry_after_loses_no_call(receiver, later, alice, wait):
    receiver.statuses = [(429, {"Retry-After": wait})]
    services.ping(discord(alice, receiver.url))
    later(days=1, seconds=1)
    assert Delivery.objects.get().delivered


def test_a_webhook_that_discord_has_deleted_is_stopped_and_its_owners_are_told(
    receiver, later, game, api_for, alice, bob
):
    receiver.statuses = [404]
    hook, _ = discord(alice, receiver.url), discord(bob, receiver.url)
    give(alice, game)
    give(bob, game)
    later(hours=1)
    assert api_for(alice).post(f"/api/v1/webhooks/{hook.pk}/ping/").status_code == 409
    assert len(receiver.calls) == 1
    for player in (alice, bob):
        assert "404" in api_for(player).get("/api/v1/webhooks/").json()[0]["stopped"]
        letter = player.outbox.get(kind="alert").letter
        assert letter.subject == "Your Discord webhook has stopped"
        assert "/hook" not in letter.text


def test_a_program_s_404_is_tried_again(receiver, later, alice):
    receiver.statuses = [404]
    services.ping(add_webhook(alice, NewWebhook(receiver.url)))
    later(minutes=1)
    assert Delivery.objects.get().delivered


@pytest.mark.parametrize(("with_secrets", "calls"), [(False, 1), (True, 2)])
def test_a_notice_that_rivals_may_not_know_is_sent_only_with_secrets(
    receiver, game, moderator, alice, with_secrets, calls
):
    add_webhook(alice, NewWebhook(receiver.url, ("notice",), with_secrets=with_secrets))
    pause(moderator, game.slug)
    adjust(moderator, game.slug, Grant("AUR", 5))
    bodies = receiver.bodies()
    assert bodies[0]["text"] == "Test: The campaign is paused."
    assert len(bodies) == calls


def test_the_gazette_goes_to_a_webhook_with_no_secrets(receiver, moderator, alice):
    game = start(moderator, [alice], computers=1, systems_per_player=4, starting_rp=200)
    for format in ("json", "discord"):
        add_webhook(moderator, NewWebhook(url=receiver.url, format=format, events=("gazette",)))
    publish(alice, game.slug, "@everyone **now**")
    give(alice, game)
    call, message = sorted(receiver.bodies(), key=lambda body: "content" in body)
    assert (call["event"], call["turn"]) == ("gazette", 1)
    assert call["details"] == ["From Auric League (AUR): “@everyone **now**”"]
    assert r"\@everyone \*\*now\*\*" in message["content"]
