"""The ways by which each kind of input comes in. Each gives the words of the answer."""

import html
from collections.abc import Callable
from email.utils import make_msgid
from io import StringIO
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client

from benchmarks import seeding
from campaign.services import lobby
from mailroom.inbound.receiving import receive
from players.accounts import create_player
from players.tokens import make_token
from rulebook.strategy.galaxy import MAX_FACTIONS
from rulebook.strategy.options import CampaignOptions
from tests.mailroom.post import compose, last_to, words
from tests.tactical.arena import to_turn_one

Way = Callable[[bytes], str]

_PLAYER, _RIVAL = (
    create_player(name, f"{name}@example.org", None, verified=True) for name in ("one", "two")
)
_WAR = seeding.campaign([_PLAYER, _RIVAL], "limits")
_REPORT = last_to(_PLAYER, "report")
_BATTLE = to_turn_one(_PLAYER, _RIVAL)
_LOBBY = lobby.create_campaign(_PLAYER, "Full", CampaignOptions(), play=False).slug
for _ in range(MAX_FACTIONS):
    lobby.add_seat(_PLAYER, _LOBBY, computer=True)
HOME = _WAR.steps.get().state.factions["AUR"].home

_PROGRAM = Client(headers={"Authorization": f"Token {make_token(_PLAYER, 'limits')}"})
_BROWSER = Client()
_BROWSER.force_login(_PLAYER, "django.contrib.auth.backends.ModelBackend")


def _run(*arguments: str) -> str:
    try:
        call_command(*arguments, stdout=StringIO(), stderr=StringIO())
    except CommandError as refusal:
        return str(refusal)
    return "it was accepted"


def _command(*arguments: str, name: str = "input") -> Way:
    def run(data: bytes) -> str:
        (file := Path(settings.DATA_DIR) / name).write_bytes(data)
        return _run(*arguments, str(file))

    return run


def _api(method: str, route: str, field: str = "", **others: int) -> Way:
    """The input is the body, or the text of one field of it."""

    def send(data: bytes) -> str:
        body = {field: data.decode(), **others} if field else data
        return getattr(_PROGRAM, method)(f"/api/v1/{route}", body, "application/json").text

    return send


def _page(route: str, field: str, name: str = "") -> Way:
    """The input is a file with that name, or else is typed."""

    def post(data: bytes) -> str:
        value = SimpleUploadedFile(name, data) if name else data.decode()
        return html.unescape(_BROWSER.post(route, {field: value}, follow=True).text)

    return post


def _mail(rest: bytes) -> str:
    """The input is all that follows the addresses."""
    head = f"To: {_REPORT.reply_to[0]}\nFrom: {_PLAYER.email}\nMessage-ID: {make_msgid(domain='a')}"
    receive(head.encode() + b"\n" + rest)
    return words(last_to(_PLAYER))


def _attached(design: bytes) -> str:
    reply = compose(_PLAYER.email, _REPORT.reply_to[0], "Designs", "")
    reply.add_attachment(design, "application", "toml", filename="ship.toml")
    receive(reply.as_bytes())
    return words(last_to(_PLAYER))


_TYPED = {
    "API": _api("put", f"campaigns/{_WAR.slug}/orders/", "text", turn=0),
    "mail": lambda text: _mail(b"\n" + text),
}
_UNPLAYED = {
    "command": _command("orders", "parse"),
    "page": _page("/mail/read-file/", "file", "orders.txt"),
    "battle API": _api("put", f"battles/{_BATTLE}/orders/", "text", step=2),
}

WAYS: dict[str, dict[str, Way]] = {
    "orders": _TYPED | _UNPLAYED,
    "campaign order": _TYPED,
    "mail": {
        "command": _command("orders", "parse", name="reply.eml"),
        "page": _page("/mail/read-file/", "file", "reply.eml"),
        "mail": _mail,
    },
    "design": {
        "command": _command("design", "price"),
        "API": _api("post", "designs/"),
        "page": _page("/shipyard/", "files", "ship.toml"),
        "mail": _attached,
    },
    "scenario": {
        "command": _command("battle", "run"),
        "API": _api("post", "battles/", "scenario"),
        "page": _page("/skirmish/", "file", "battle.toml"),
    },
    "assault": {"command": _command("assault", "run")},
    "map": {
        "API": _api("put", f"campaigns/{_LOBBY}/chart/"),
        "page": _page(f"/campaigns/{_LOBBY}/chart/change/", "file", "map.csv"),
    },
    "export": {"verify": _command("verify"), "import": _command("import")},
    "records": {"import": _command("import")},
    "backup": {"command": _command("restore")},
    "seat": {
        "command": lambda _: _run("campaign", "simulate", "--players", str(MAX_FACTIONS + 1)),
        "API": _api("post", f"campaigns/{_LOBBY}/seats/", "holder"),
        "page": _page(f"/campaigns/{_LOBBY}/seats/", "holder"),
    },
    "campaign name": {
        "API": _api("post", "campaigns/", "name"),
        "page": _page("/campaigns/new/", "name"),
    },
}
