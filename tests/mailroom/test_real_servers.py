"""Mail over real sockets, to and from a real `serve`."""

import json
import re
import smtplib
from base64 import b64encode
from urllib.request import Request, urlopen

import pytest

from tests.mailroom.post import compose, template_in
from tests.mailroom.post_office import PostOffice, answer, listener, mail_settings, text_of
from tests.support.server import wait_until

SECRET = "provider:s3cret"


@pytest.fixture
def post_office():
    office = PostOffice()
    office.open()
    yield office
    office.shut()


@pytest.fixture
def server(serve, post_office):
    arguments = ("--demo-players", "2", "--smtp-port", "0")
    return serve(*arguments, **mail_settings(post_office), ANYMAIL_WEBHOOK_SECRET=SECRET)


def test_the_demo_plays_a_turn_from_mail_in_plain_words(server, post_office):
    for player in server.demo["players"]:
        report = post_office.collect(player, "turn 1 report")
        answer(server, report, "Hi,\nplease call the first fleet Home Guard and keep it here. Done")
        assert "You are ready." in text_of(post_office.collect(player, "^Re: "))
    assert "Home Guard" in text_of(post_office.collect(player, "turn 2 report"))


@pytest.mark.lengthy
def test_two_players_meet_and_fight_a_commanded_battle_purely_by_mail(server, post_office):
    # A duel, so that no computer player can get in the way on a random map.
    server.python(
        "from players.models import User; from tests.campaign.table import start;"
        "a, b = User.objects.filter(username__startswith='player').order_by('pk');"
        "start(a, [a, b], starting_rp=600, systems_per_player=4)"
    )
    red, blue = players = server.demo["players"]
    for player in players:
        report = post_office.collect(player, "^Test: turn 0 report")
        answer(server, report, template_in(text_of(report)))
    reports = [post_office.collect(player, "^Test: turn 1 report") for player in players]
    answer(server, reports[1], "MAP")
    systems = text_of(post_office.collect(blue, "^Re: Test: turn 1 report"))
    home = re.search(r"\((\d{4})\): 100 RP, yours", systems)[1]

    answer(server, reports[0], f'Move all to {home}\nTELL BOR "Here I come"\nReady')
    assert "| Here I come" in text_of(post_office.collect(blue, "^Test: a message from AUR"))
    letter, turn = reports[1], 1
    while "contact" not in letter["Subject"]:
        answer(server, letter, "READY")
        turn += 1
        expected = rf"^(Test: turn {turn} report|Battle of .*: contact)"
        own, letter = (post_office.collect(player, expected) for player in players)
        if "contact" not in own["Subject"]:
            answer(server, own, "READY")
    assert turn > 2

    answer(server, own, "FIGHT COMMAND")
    answer(server, letter, "FIGHT AUTO\nDEFEND AT SPACE")
    fought = []
    while "the end" not in (letter := post_office.collect(red, "^Battle of"))["Subject"]:
        fought.append(letter["Subject"])
        ships = text_of(letter).partition("Your ships")[2]
        ship, enemy = (re.search(rf"\n[* ]*({tag}-\d+)", ships)[1] for tag in ("AUR", "BOR"))
        orders = ["READY", f"PLOT {ship} +1\nFIRE ALL AT {enemy}\nREADY", "AUTO ALL\nREADY"]
        answer(server, letter, orders[len(fought) - 1])
    assert [subject.split(": ")[1].split(" [")[0] for subject in fought] == [
        "deployment",
        "turn 1",
        "turn 2",
    ]
    assert "holds the field" in text_of(letter)
    report = post_office.collect(red, rf"^Test: (turn {turn} report|the result)")
    assert re.search(r"\* (Won|Lost|Nobody held the field) at ", text_of(report))


def test_a_turn_runs_with_the_outgoing_server_down_and_its_reports_follow(server, post_office):
    players = server.demo["players"]
    reports = [post_office.collect(player, "turn 1 report") for player in players]
    post_office.shut()
    answer(server, reports[0], "READY")

    with listener(server) as smtp, pytest.raises(smtplib.SMTPRecipientsRefused):
        smtp.sendmail("a@example.org", "b@example.net", "Subject: relay this\n\nplease")

    # The other answer comes by way of a provider's webhook.
    raw = compose(reports[1]["To"], reports[1]["Reply-To"], "orders", "READY").as_string()
    hook = Request(
        f"{server.url}/mail/webhooks/postmark/inbound/",
        json.dumps({"RawEmail": raw, "OriginalRecipient": reports[1]["Reply-To"]}).encode(),
        {"Content-Type": "application/json"},
    )
    with pytest.raises(OSError, match="400"):
        urlopen(hook)
    hook.add_header("Authorization", f"Basic {b64encode(SECRET.encode()).decode()}")
    urlopen(hook).close()

    status = Request(
        f"{server.url}/api/v1/campaigns/{server.demo['campaign']}/",
        headers={"Authorization": f"Token {players[0]['token']}"},
    )
    wait_until(lambda: json.load(urlopen(status))["turn"] == 2)
    wait_until(lambda: "Letter not sent" in server.log)
    post_office.open()
    assert all(post_office.collect(player, "^The Demo Reach: turn 2 report") for player in players)


def test_the_listener_names_the_limit_that_a_big_mail_passes(server):
    refusal = (552, b"5.3.4 oversized: a mail may be at most 10 MB")
    with listener(server) as smtp:
        smtp.ehlo()
        assert smtp.mail("a@example.org", ["SIZE=11000000"]) == refusal
        for line in (b"x" * 98 + b"\r\n", b"x" * 100):
            smtp.mail("a@example.org")
            smtp.rcpt("turns@example.org")
            assert smtp.data(line * 110_000) == refusal
