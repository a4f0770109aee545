"""The host's own SMTP relay, which gives whatever replies a test has set."""

from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from players import outbox
from players.models import OutboxEntry
from tests.mailroom.post_office import PostOffice

PASSWORD = "s3cret-of-the-relay"


class Relay(PostOffice):
    def __init__(self):
        super().__init__()
        self.refusing = {}  # a reply to RCPT, by address or for "*"
        self.to_sender = self.to_data = self.to_login = ""
        self.most_a_connection, self.when_spent = 1000, ""
        self.chokes_on = None
        self.connections, self.tried = 0, []
        self.replaces_ids = False

    def open(self):
        self.controller = Controller(
            self, "127.0.0.1", self.port, authenticator=self.log_in, auth_require_tls=False
        )
        self.controller.start()

    def log_in(self, server, session, envelope, mechanism, login):
        return AuthResult(success=not self.to_login, handled=False, message=self.to_login or None)

    async def handle_EHLO(self, server, session, envelope, hostname, responses):
        self.connections += 1
        session.host_name, session.taken = hostname, 0
        return responses

    async def handle_MAIL(self, server, session, envelope, address, options):
        if session.taken >= self.most_a_connection and not self.when_spent:
            server.transport.close()
        envelope.mail_from = address
        return self.to_sender or "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if session.taken >= self.most_a_connection:
            return self.when_spent
        self.tried.append(address)
        if reply := self.refusing.get(address) or self.refusing.get("*"):
            return reply
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        letter = message_from_bytes(envelope.content, policy=policy.default)
        if self.to_data:
            return self.to_data
        if letter["Subject"] == self.chokes_on:
            server.transport.close()
            return "451 Lost"
        session.taken += 1
        self.letters.append(letter)
        if not self.replaces_ids:
            return "250 2.0.0 Ok: queued as 4Xk2Lm"
        # As Amazon SES does.
        own = f"0100018f{len(self.letters):08x}-4718d6c3-8547-4f89-a995-fa9a5d16749c-000000"
        letter.replace_header("Message-ID", f"<{own}@email.amazonses.com>")
        return f"250 Ok {own}"

    def subjects(self, address):
        return [letter["Subject"] for letter in self.letters if letter["To"] == address]


@pytest.fixture
def relay(settings):
    server = Relay()
    server.open()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "club", PASSWORD
    yield server
    server.shut()


def tell(*letters):
    """Post a batch, of a reader and a subject each."""
    first = OutboxEntry.objects.count()
    outbox.post_all(
        outbox.entry(
            reader,
            outbox.Alert(subject=subject, paragraphs=["Words."]),
            key=f"test:{first + number}",
        )
        for number, (reader, subject) in enumerate(letters)
    )


def is_marked(user):
    return user.addresses.get(address=user.email).bounced_at is not None
