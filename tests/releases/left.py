"""A real server on the database that a release left in mid-battle, and its players' side of it."""

import json
import subprocess
import sys
import zipfile
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from email.utils import format_datetime
from urllib.request import Request, urlopen

from django.conf import settings
from django.utils import timezone

from tests.mailroom.post import compose
from tests.mailroom.post_office import PostOffice, listener, mail_settings
from tests.support.server import admiralty, own_services, running_server, wait_until

TIME_TO_UPGRADE = timedelta(minutes=10)


class Left:
    """`given` is what the release gave out. `office` has the mail that has been sent since."""

    def __init__(self, given, server, office):
        self.given, self.server, self.office = given, server, office
        self.campaign = f"campaigns/{given['campaign']}/"
        self.battle = f"battles/{given['battle']}/"

    def call(self, player, route, body=None, method=None):
        headers = {
            "Authorization": f"Token {self.given['tokens'][player]}",
            "Content-Type": "application/json",
        }
        data = json.dumps(body).encode() if body else None
        request = Request(f"{self.server.url}/api/v1/{route}", data, headers, method=method)
        with urlopen(request) as response:
            return json.loads(response.read() or "null")

    def command(self, *arguments):
        return admiralty(*arguments, command=self.server.command, **self.server.environment)

    def letter(self, player, subject):
        return self.office.collect({"email": f"{player}@example.org"}, subject)

    def answer_the_old_letter(self, text):
        """As Alice, whose letter of the battle's latest turn was sent before the upgrade."""
        written = format_datetime(datetime.fromisoformat(self.given["left_at"]) + TIME_TO_UPGRADE)
        reply = compose(
            "alice@example.org", self.given["reply_address"], "Battle", text, Date=written
        )
        with listener(self.server) as smtp:
            smtp.send_message(reply)

    def give(self, player, text):
        step = self.call(player, self.battle)["step"]
        self.call(
            player, f"{self.battle}orders/", {"step": step, "text": text, "ready": True}, "PUT"
        )

    def finish_the_battles(self):
        """The computer fights one out, and the moderator upholds the other's result."""
        self.moderate(action="finish_battle", battle=self.given["battle"])
        self.moderate(action="rule", battle=self.given["tabletop"], version=1, upholds=True)
        wait_until(lambda: self.call("alice", self.campaign)["phase"] == "orders")

    def play_a_turn(self):
        turn = self.call("alice", self.campaign)["turn"]
        orders = {"turn": turn, "text": "", "ready": True}  # or the next would not wait for anyone
        self.call("alice", f"{self.campaign}orders/", orders, "PUT")
        self.moderate(action="run", turn=turn)
        wait_until(lambda: self.call("alice", self.campaign)["turn"] > turn)

    def moderate(self, **action):
        self.call("moderator", f"{self.campaign}desk/", action)


@contextmanager
def serving(kept, folder, module):
    """`kept` is a release's `mid-battle` folder. `module` is the command that takes it over."""
    profile = "scaled" if settings.SCALED else "embedded"
    given = json.loads((kept / f"{profile}.json").read_text())
    ago = timezone.now() - datetime.fromisoformat(given["left_at"]) - TIME_TO_UPGRADE
    office = PostOffice()
    environment = mail_settings(office) | {"ADMIRALTY_TEST_SECONDS_AGO": str(ago.total_seconds())}
    with ExitStack() as stack:
        office.open()
        stack.callback(office.shut)
        if settings.SCALED:
            environment |= stack.enter_context(own_services())
            environment["ADMIRALTY_SECRET_KEY"] = given["secret_key"]
            restore = ["pg_restore", "--no-owner", f"--dbname={environment['DATABASE_URL']}"]
            subprocess.run([*restore, kept / "scaled.dump"], check=True)
        else:
            with zipfile.ZipFile(kept / "embedded.zip") as backup:
                backup.extractall(folder / "data")
        command = [sys.executable, "-m", module]
        server = running_server(folder, "--smtp-port", "0", command=command, **environment)
        yield Left(given, stack.enter_context(server), office)
