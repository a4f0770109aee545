"""A real Dovecot on loopback, with one account."""

import getpass
import grp
import imaplib
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from tests.support.needs import missing
from tests.support.server import free_port, wait_until

PASSWORD = "s3cret/pass"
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
mail_fsync = never
auth_failure_delay = 0
namespace inbox {{
  inbox = yes
  mailbox Indésirables {{
    special_use = \\Junk
  }}
}}
passdb {{
  driver = static
  args = password={password} nodelay=y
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
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
"""


class Dovecot:
    """Any user name, with `PASSWORD`, opens the one account, whose files are under `maildir`."""

    def __init__(self, port, maildir):
        self.port, self.maildir = port, maildir
        self.url = f"imap://club:{quote(PASSWORD, safe='')}@127.0.0.1:{port}/INBOX"

    @contextmanager
    def session(self):
        with imaplib.IMAP4("127.0.0.1", self.port) as session:
            session.login("club", PASSWORD)
            yield session

    def deliver(self, raw, folder="INBOX", flags=None):
        with self.session() as session:
            session.create(folder)
            assert session.append(folder, flags, None, raw)[0] == "OK"


def _answering(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running_dovecot(more_configuration=""):
    dovecot = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
    if not dovecot:
        missing("Dovecot is not installed")
    # Dovecot will not keep mail as root.
    owner = pwd.getpwnam("nobody" if os.geteuid() == 0 else getpass.getuser())
    names = {"user": owner.pw_name, "group": grp.getgrgid(owner.pw_gid).gr_name}
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        os.chown(folder, owner.pw_uid, owner.pw_gid)
        text = CONFIGURATION.format(folder=folder, port=port, password=PASSWORD, **names)
        Path(folder, "conf").write_text(text + more_configuration, "utf-8")
        with subprocess.Popen([dovecot, "-F", "-c", f"{folder}/conf"], process_group=0) as server:
            try:
                wait_until(lambda: _answering(port), 20)
                yield Dovecot(port, Path(folder, "mail"))
            finally:
                os.killpg(server.pid, signal.SIGKILL)  # Asked politely, it takes a second.
