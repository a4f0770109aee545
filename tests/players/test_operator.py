from io import StringIO

from django.core.management import call_command

from players.management.commands import administrator
from players.models import User
from players.seats import make_seat
from tests.campaign.table import start

NEWCOMER = {"username": "newcomer", "email": "new@example.org", "password": "hard a-starboard"}


def test_the_first_administrator_is_made_from_the_command_line(db, client, monkeypatch):
    monkeypatch.setattr(administrator, "call_command", lambda *args, **kwargs: None)
    printed = StringIO()
    call_command("administrator", "root", stdout=printed)
    password = printed.getvalue().splitlines()[0].split()[-1]
    client.post("/sign-in/", {"username": "root", "password": password})
    assert client.get("/admin/players/user/").status_code == 200


def test_the_admin_shows_no_secret_and_can_delete_a_player(moderator, alice, bob, client_for):
    campaign = start(moderator, [alice, bob])
    User.objects.filter(pk=moderator.pk).update(is_staff=True, is_superuser=True)
    client = client_for(moderator)
    page = client.get(f"/admin/campaign/campaign/{campaign.pk}/change/")
    assert (page.status_code, campaign.secret in page.content.decode()) == (200, False)
    assert client.get(f"/admin/players/user/{bob.pk}/change/").status_code == 200
    client.post(f"/admin/players/user/{bob.pk}/delete/", {"post": "yes"})
    assert campaign.factions.get(tag="BOR").seat.is_computer
    assert client_for(alice).get("/admin/").status_code == 302


def test_a_closed_server_takes_only_those_with_an_open_invitation(db, client, settings):
    settings.SIGN_UP_IS_OPEN = False
    assert client.post("/sign-up/", NEWCOMER | {"next": "/join/guess/"}).status_code == 403
    seat = make_seat(group="game", title="A seat", url="/")
    assert client.post("/sign-up/", NEWCOMER | {"next": f"/join/{seat.token}/"}).status_code == 302
