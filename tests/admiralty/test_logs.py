import io
import json
import logging
import logging.config
import smtplib

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError

from admiralty import logs
from campaign import resolution
from players.links import sign_in_link
from players.models import Seat
from players.tokens import make_token
from tests.campaign.table import fight, fresh, give, start, url
from tests.mailroom.post import last_to, reply_to
from tests.support.cast import PASSWORD

ORDER = 'NAME "First Fleet" "Surprise Attack"'


@pytest.fixture
def log_as(settings):
    """`log_as("json")` sets logging up as the settings would, and gives what is written."""

    def configure(form, level="info"):
        written, configuration = io.StringIO(), logs.configuration(form, level)
        configuration["handlers"]["stderr"]["stream"] = written
        logging.config.dictConfig(configuration)
        return written

    yield configure
    logging.config.dictConfig(settings.LOGGING)


def quoting(*arguments):
    raise ValueError(f"cannot deal with {arguments}")


def test_json_lines_say_which_campaign_battle_and_turn(log_as, moderator, alice, bob):
    game = start(moderator, [alice, bob], battles="auto", starting_rp=300)
    written = log_as("json", "")
    battle = fight(game, moderator)
    lines = [json.loads(line) for line in written.getvalue().splitlines()]
    assert [(e["message"], e.get("campaign"), e.get("battle"), e["turn"]) for e in lines] == [
        ("Orders played", game.slug, None, 0),
        ("Battle ended", None, battle.slug, fresh(battle).turn),
        ("Battles collected", game.slug, None, 1),
    ]


@pytest.mark.parametrize("form", ["json", "text"])
def test_no_secret_and_no_order_is_logged_even_when_things_break(
    form, log_as, settings, monkeypatch, client, moderator, alice, bob
):
    settings.MAIL_IS_SET_UP, client.raise_request_exception = True, False
    monkeypatch.setattr("mailroom.sending.as_png", lambda svg: b"")
    written = log_as(form)
    game, token = start(moderator, [alice, bob], starting_rp=600), make_token(bob, "his")
    give(alice, game), give(bob, game)
    report, link = last_to(alice), sign_in_link(alice, "/").removeprefix(settings.BASE_URL)
    invitation = Seat.objects.create(group="open").token

    for _ in range(6):
        client.post("/sign-in/", {"username": PASSWORD, "password": PASSWORD})
    with monkeypatch.context() as broken:
        for name in (
            "campaign.services.orders.submit",
            "players.views.invitations.render",
            "players.views.signing_in.render",
        ):
            broken.setattr(name, quoting)
        broken.setattr("mailroom.sending.message", refusing)
        reply_to(report, ORDER)
        bearing = {"Authorization": f"Token {token}"}
        body = {"turn": 1, "text": ORDER}
        answers = [
            client.put(url(game, "orders/"), body, "application/json", headers=bearing),
            client.get(f"/join/{invitation}/"),
            client.get(link),
        ]
        assert [answer.status_code for answer in answers] == [500] * 3
    monkeypatch.setattr(resolution, "step", quoting)
    reply_to(report, f"{ORDER}\nREADY"), give(bob, game)
    assert fresh(game).paused == "fault"

    log = written.getvalue()
    for event in (
        *("Sign-in locked", "A mail could not be acted on", "Mail handled: accepted"),
        *("Letter sent", "Letter not sent", "The turn failed", game.slug),
        *("Error: /join/<slug:token>/", "in quoting", "ValueError"),
    ):
        assert event in log
    for secret in (
        *(settings.SECRET_KEY, game.secret, PASSWORD, token, invitation, link.split("/")[2]),
        *(report.reply_to[0].split("+")[1][:20], alice.email, "Surprise"),
    ):
        assert secret not in log


def refusing(letter):
    raise smtplib.SMTPRecipientsRefused({letter.address: (450, b"later")})


def logged(written, error):
    # As Celery and Django report a failed task or hook.
    logging.getLogger("celery").error("Raised %r (%s)", error, error, exc_info=error)
    return written.getvalue()


def test_an_exception_s_words_are_kept_only_if_they_are_the_machine_s_or_are_asked_for(log_as):
    assert "Surprise" not in logged(log_as("text"), KeyError("Surprise"))
    assert "KeyError: 'Surprise'" in logged(log_as("text", "debug"), KeyError("Surprise"))
    down = logged(log_as("text"), OperationalError("no route to redis://me:hunter2@cache/0"))
    assert "OperationalError: no route to redis://cache/0" in down
    assert "hunter2" not in down


@pytest.mark.parametrize(("form", "level"), [("xml", ""), ("json", "loud")])
def test_an_unknown_format_or_level_is_refused(form, level):
    with pytest.raises(ImproperlyConfigured, match="ADMIRALTY_LOG_"):
        logs.configuration(form, level)
