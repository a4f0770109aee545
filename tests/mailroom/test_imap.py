"""Polling a real Dovecot, started for the test."""

import getpass
import grp
import imaplib
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from campaign.services.orders import saved_orders
from mailroom.inbound import imap
from mailroom.models import Arrival
from tests.mailroom.post import compose, last_to
from tests.support.needs import missing
from tests.support.server import wait_until

CONFIGURATION = """
base_dir = {folder}/run
state_dir = {folder}/run
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = no
first_valid_uid = 1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
mail_location = maildir:{folder}/mail
passdb {{
  driver = static
  args = password=s3cret/pass
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
}}
service anvil {{
  chroot =
}}
"""


def answering(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def account(settings):
    """A session with the club's mailbox, as its owner's mail program would have."""
    dovecot = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
    if not dovecot:
        missing("Dovecot is not installed")
    # Dovecot will not keep mail as root.
    owner = pwd.getpwnam("nobody" if os.geteuid() == 0 else getpass.getuser())
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        os.chown(folder, owner.pw_uid, owner.pw_gid)
        names = {"user": owner.pw_name, "group": grp.getgrgid(owner.pw_gid).gr_name}
        Path(folder, "conf").write_text(CONFIGURATION.format(folder=folder, port=port, **names))
        with subprocess.Popen([dovecot, "-F", "-c", f"{folder}/conf"]) as server:
            try:
                wait_until(lambda: answering(port), 20)
                settings.IMAP_URL = f"imap://club:s3cret%2Fpass@127.0.0.1:{port}/INBOX"
                with imaplib.IMAP4("127.0.0.1", port) as session:
                    session.login("club", "s3cret/pass")
                    yield session
            finally:
                server.terminate()


def test_new_mail_is_fetched_once_even_if_a_person_read_it_first(account, game, alice, later):
    report = last_to(alice)

    def deliver(orders, flags):
        reply = compose(alice.email, "turns@example.org", report.subject, orders)
        account.append("INBOX", flags, None, reply.as_bytes())

    deliver("SCRAP ALL", r"(\Seen)")
    deliver("HOLD ALL", None)
    later(seconds=1)
    assert saved_orders(alice, game.slug).text == "HOLD ALL"

    deliver("TACTICS ALL EVADE", r"(\Seen)")
    later(seconds=30)
    later(seconds=30)
    assert saved_orders(alice, game.slug).text == "TACTICS ALL EVADE"
    assert Arrival.objects.count() == 2


def test_a_mailbox_that_is_down_is_logged_without_its_password(db, settings, caplog):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        settings.IMAP_URL = f"imap://club:hunter2@127.0.0.1:{unheard.getsockname()[1]}"
        imap.poll()
    assert "could not be read" in caplog.text
    assert "hunter2" not in caplog.text
