import smtplib
import socket
from contextlib import contextmanager

import pytest
from django.db import connection
from django.db.backends.signals import connection_created

from campaign.services.orders import saved_orders
from mailroom.inbound.smtp import taking_mail
from mailroom.models import IncomingMail
from tests.campaign.table import give, start, url

pytestmark = pytest.mark.django_db(transaction=True)

LONG = f"#{' and more' * 10}\n" * 200
FULL_POSTGRES = """
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
    CREATE TRIGGER no_room BEFORE INSERT ON campaign_orderset EXECUTE FUNCTION no_room();
    CREATE TRIGGER no_room BEFORE INSERT ON mailroom_incomingmail EXECUTE FUNCTION no_room();
"""


@contextmanager
def full_disk():
    """Each database raises its own error: SQLite at a limit on its size, PostgreSQL by request."""

    def limit(connection, pages=1, **_):
        connection.cursor().execute(f"PRAGMA max_page_count={pages}")

    if connection.vendor == "postgresql":
        connection.cursor().execute(FULL_POSTGRES)
    else:
        connection.cursor().execute("VACUUM")
        limit(connection)
        connection_created.connect(limit)
    try:
        yield
    finally:
        if connection_created.disconnect(limit):
            limit(connection, 10**9)
        else:
            connection.cursor().execute("DROP FUNCTION no_room CASCADE")


def test_a_full_disk_is_named_to_the_api_and_to_mail_and_loses_nothing(
    api_for, moderator, alice, bob
):
    game, api = start(moderator, [alice, bob]), api_for(alice)
    give(alice, game, "HOLD ALL", ready=False)
    api.raise_request_exception, body = False, {"turn": 0, "text": LONG}
    with socket.create_server(("127.0.0.1", 0)) as listener, taking_mail(listener), full_disk():
        answer = api.put(url(game, "orders/"), body)
        with (
            smtplib.SMTP(*listener.getsockname()) as post,
            pytest.raises(smtplib.SMTPDataError, match=r"452.*The disk is full"),
        ):
            post.sendmail(alice.email, "admiralty@localhost", f"Subject: x\n\n{LONG}")
    assert (answer.status_code, answer.json()["code"]) == (507, "disk_full")
    assert (saved_orders(alice, game.slug).text, IncomingMail.objects.count()) == ("HOLD ALL", 0)
    assert api.put(url(game, "orders/"), body).status_code == 200
