"""Orders by API and by mail: saved, checked, and then carried out by the rules."""

import json
from collections.abc import Callable
from email.message import EmailMessage
from pathlib import Path
from random import Random

import msgspec
from django.conf import settings
from django.core import mail
from django.test import Client

from benchmarks import seeding
from benchmarks.fuzz import samples
from benchmarks.fuzz.mutations import as_json, of_document, of_text
from benchmarks.fuzz.running import Target, queued_work
from campaign.services.records import latest_step
from computer.battle import expand_orders
from mailroom.inbound.receiving import receive
from mailroom.models import IncomingMail, Letter
from mailroom.reading.letter import orders_in_file
from players.accounts import create_player
from players.models import User
from players.tokens import make_token
from rulebook.assault.state import Setup
from rulebook.battle import machine
from rulebook.battle.orders.check import check
from rulebook.battle.views.view import view as battle_view
from rulebook.dice import KeyedDice, key_from_seed
from rulebook.errors import BadInput
from rulebook.files.encoding import decode_text
from rulebook.orders.parser import canonical, parse
from rulebook.strategy import turn
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.planning import forecast
from rulebook.strategy.view import view
from tactical.models import Battle
from tactical.services import assaults, skirmishes
from tactical.terms import Terms
from tests.campaign.table import fresh, give
from tests.mailroom.post import compose, last_to
from tests.rulebook.battle.chaos import alien_engagement, random_engagement, random_line
from tests.rulebook.strategy.chaos import random_orders
from tests.shipyard.files import CRUISER
from tests.tactical.arena import say

_MAILS = Path(__file__).parents[2] / "tests" / "mailroom" / "samples"


def _player() -> User:
    name = f"fuzzer{User.objects.count()}"
    return create_player(name, f"{name}@example.org", None, verified=True)


def _campaign(player: User):
    """At turn 1, with a fleet, and waiting for a second player."""
    seated = [player, _player()]
    with queued_work():
        campaign = seeding.campaign(seated, "fuzz", CampaignOptions(starting_rp=900))
        for each in seated:
            give(each, campaign)
    return fresh(campaign)


def _putting(player: User, route: str) -> Callable[[bytes], str]:
    """Gives the text that was saved."""
    client = Client(headers={"Authorization": f"Token {make_token(player, 'fuzz')}"})

    def put(body: bytes) -> str:
        answer = client.put(f"/api/v1/{route}/orders/", body, content_type="application/json")
        assert answer.status_code in (200, 400, 409, 413), answer
        if answer.status_code != 200:
            raise BadInput(answer.json()["message"])
        return answer.json()["text"]

    return put


def _body(chance: Random, moment: dict[str, int], text: str) -> bytes:
    """Half as text and half as JSON orders."""
    text += "\n" + chance.choice(samples.COMMANDS)
    if chance.random() < 0.5:
        spoilt = of_text(chance, text.encode()).decode(errors="replace")
        return as_json(moment | {"text": spoilt})
    orders = json.loads(msgspec.json.encode([line.order for line in parse(text).lines]))
    return of_document(chance, moment | {"orders": orders}, as_json)


def campaign_orders() -> Target:
    campaign = _campaign(player := _player())
    state, put = latest_step(campaign).state, _putting(player, f"campaigns/{campaign.slug}")
    known = view(state, "AUR")

    def save_and_play(body: bytes) -> None:
        accepted = forecast.check(known, parse(put(body))).accepted
        closed = turn.OrdersClosed({"AUR": canonical(line.order for line in accepted)})
        after, events = turn.step(state, closed, KeyedDice.from_seed("fuzz"))
        msgspec.json.encode((after, events, view(after, "AUR")))

    return Target(
        lambda chance: _body(chance, {"turn": 1}, random_orders(known, chance)), save_and_play
    )


def _in_battle(player: User, battle: Battle, write: Callable[..., str]) -> Target:
    battle.refresh_from_db()
    state, put = battle.steps.latest("number").state, _putting(player, f"battles/{battle.slug}")
    known = battle_view(state, "RED")

    def save_and_play(body: bytes) -> None:
        orders = expand_orders(known, check(known, put(body)).orders)
        msgspec.json.encode(machine.step(state, {"RED": orders}, KeyedDice.from_seed("fuzz")))

    moment = {"step": battle.step}
    return Target(lambda chance: _body(chance, moment, write(chance, known)), save_and_play)


def _begun(gather: Callable[[], Battle]) -> Battle:
    with queued_work():
        battle = gather()
        Battle.objects.filter(pk=battle.pk).update(secret=key_from_seed("fuzz").hex())
    return battle


def battle_orders() -> Target:
    """In several battles of random ships and terrain. An input's first byte says which."""
    player, targets = _player(), []

    def write(chance, known):
        return "\n".join(random_line(chance, known) for _ in range(6))

    for seed, make in enumerate([random_engagement, alien_engagement] * 3):
        engagement, cadets = make(Random(seed)), dict.fromkeys(("RED", "BLU", "GRN"), "cadet")
        battle = _begun(lambda: skirmishes.gather(player, engagement, cadets, Terms(), "Fuzz"))  # noqa: B023
        if seed:  # The first stays at its first pause.
            with queued_work():
                say(player, battle.slug)
        targets.append(_in_battle(player, battle, write))

    def spoil(chance: Random) -> bytes:
        which = chance.randrange(len(targets))
        return b"%d" % which + targets[which].spoil(chance)

    return Target(spoil, lambda data: targets[int(data[:1])].feed(data[1:]))


def assault_orders() -> Target:
    player, wanted = (
        _player(),
        assaults.NewAssault(setup=Setup(length=14, attackers=3, defenders=1)),
    )
    battle = _begun(lambda: assaults.start_assault(player, wanted))
    return _in_battle(
        player, battle, lambda chance, _: "\n".join(chance.sample(samples.DECK_ORDERS, 3))
    )


def order_files() -> Target:
    """As `orders parse` and the editor's upload read them."""
    files = [path.read_bytes() for path in sorted(_MAILS.iterdir()) if path.suffix == ".eml"]
    files += [path.read_bytes() for path in sorted(_MAILS.glob("*.txt"))]

    def read(data: bytes) -> None:
        for name in ("orders.eml", "orders.txt"):
            parsed = parse(orders_in_file(name, data).orders)
            orders = [line.order for line in parsed.lines]
            assert [line.order for line in parse(canonical(orders)).lines] == orders
        parse(decode_text(data))

    return Target(lambda chance: of_text(chance, chance.choice(files)), read)


def mails() -> Target:
    """Each sample mail, readdressed as a player's reply to their report."""
    assert settings.MAIL_IS_SET_UP
    _campaign(player := _player())
    report = last_to(player, "report")
    addressed = f"From: {player.email}\nTo: {report.reply_to[0]}\n".encode()
    raws = [addressed + _unaddressed(path.read_bytes()) for path in sorted(_MAILS.glob("*.eml"))]
    raws += [_with_a_design(player.email, report.reply_to[0]).as_bytes()] * 3

    def take_in(raw: bytes) -> None:
        mail.outbox.clear()
        with queued_work():
            receive(raw, report.reply_to)
        assert not Letter.objects.exclude(state=Letter.State.SENT), "its receipt was not sent"
        fate = IncomingMail.objects.get().fate
        if fate not in (IncomingMail.Fate.ACCEPTED, IncomingMail.Fate.PROBLEMS):
            assert fate not in (IncomingMail.Fate.WAITING, IncomingMail.Fate.FAULT)
            raise BadInput(fate)

    def spoil(chance: Random) -> bytes:
        raw = chance.choice(raws)
        head, gap, body = raw.partition(b"\n\n")
        return of_text(chance, head) + gap + body if chance.random() < 0.4 else of_text(chance, raw)

    return Target(spoil, take_in)


def _unaddressed(raw: bytes) -> bytes:
    lines = raw.replace(b"\r\n", b"\n").split(b"\n")
    return b"\n".join(line for line in lines if not line.startswith((b"From:", b"To:")))


def _with_a_design(sender: str, to: str) -> EmailMessage:
    fixed = {"Date": "Mon, 1 Jan 2091 12:00:00 +0000", "Message_ID": "<1@example.org>"}
    reply = compose(sender, to, "Grüße", "HOLD ALL", **fixed)
    reply.add_attachment(CRUISER, filename="kreuzer-ü.toml")
    reply.set_boundary("part")
    return reply
