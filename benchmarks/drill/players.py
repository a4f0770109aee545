"""Players who try again until the server answers, and never repeat what it has accepted."""

import json
import secrets
import smtplib
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.utils import make_msgid
from functools import partial
from http.client import HTTPException
from typing import Any, NamedTuple, TypeVar
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import msgspec

from computer.campaign.admiral import campaign_orders
from examples.play import battle_orders
from rulebook.strategy.view import View

T = TypeVar("T")

MARK = "drill-mark-"
_REST = 0.4
_PATIENCE = 120


class CalledOff(Exception):
    pass


class Accepted(NamedTuple):
    """A set of orders that the server has acknowledged."""

    game: str
    tag: str
    moment: int  # the campaign's turn, or the battle's step
    mark: str  # its own comment; or its text if it was mailed, since mail keeps no comments


@dataclass
class Club:
    """What the players share: where the server is, and how it has treated them."""

    url: str
    smtp_port: int
    setbacks: Counter[str] = field(default_factory=Counter)
    moved_at: float = field(default_factory=time.monotonic)  # when a game last went on
    closed: threading.Event = field(default_factory=threading.Event)

    def rest(self) -> None:
        if self.closed.wait(_REST):
            raise CalledOff

    def insist(self, attempt: Callable[[], T]) -> T:
        while True:
            try:
                return attempt()
            except HTTPError as error:
                if error.code < 500:
                    raise
                self.setbacks[f"HTTP {error.code}"] += 1
            except smtplib.SMTPResponseException as error:
                if error.smtp_code >= 500:
                    raise
                self.setbacks[f"SMTP {error.smtp_code}"] += 1
            except (OSError, HTTPException):
                self.setbacks["no answer"] += 1
            self.rest()


@dataclass
class Player:
    club: Club
    slug: str
    tag: str
    token: str
    address: str
    by_mail: bool
    accepted: list[Accepted] = field(default_factory=list)
    mails: list[str] = field(default_factory=list)  # the Message-ID of each that was accepted
    turns: set[int] = field(default_factory=set)
    _fought: set[tuple[str, int]] = field(default_factory=set)

    def play(self) -> None:
        while (status := self.get(f"campaigns/{self.slug}/"))["phase"] != "ended":
            if status["paused"]:
                raise RuntimeError(f"{self.slug} is paused: {status['paused']}")
            if self.tag in status["waiting_for"] and status["turn"] not in self.turns:
                self._take_turn(status["turn"])
            for battle in self.get("battles/") if status["phase"] == "battles" else []:
                if battle["your_turn"] and (battle["slug"], battle["step"]) not in self._fought:
                    self._fight(battle)
            self.club.rest()
        self.club.moved_at = time.monotonic()

    def get(self, route: str) -> Any:
        return self._call("GET", route)

    def _take_turn(self, turn: int) -> None:
        """A draft, and then the real orders from two places at once."""
        self.turns.add(turn)
        self.club.moved_at = time.monotonic()
        known = self.get(f"campaigns/{self.slug}/view/")
        text = campaign_orders(msgspec.convert(known, View, str_keys=True))
        self._put("campaigns", self.slug, {"turn": turn}, "HOLD ALL", ready=False)
        if self.by_mail:
            self._mail(known["reply_address"], turn, text)
        else:
            _twice_at_once(partial(self._put, "campaigns", self.slug, {"turn": turn}, text))

    def _fight(self, battle: dict[str, Any]) -> None:
        slug, moment = battle["slug"], {"step": battle["step"]}
        self._fought.add((slug, battle["step"]))
        self.club.moved_at = time.monotonic()
        wanted = battle_orders(self, battle)
        tried = self._call("POST", f"battles/{slug}/orders/check/", moment | {"orders": wanted})
        text = "" if tried["problems"] else tried["text"]
        _twice_at_once(partial(self._put, "battles", slug, moment, text))

    def _put(
        self, kind: str, slug: str, moment: dict[str, int], text: str, ready: bool = True
    ) -> None:
        mark = MARK + secrets.token_hex(6)
        body = moment | {"text": f"{text}\n# {mark}", "ready": ready}
        try:
            self._call("PUT", f"{kind}/{slug}/orders/", body)
        except HTTPError as error:
            if error.code != 409:  # Its twin, or an attempt whose answer was lost, ended the turn.
                raise
        else:
            self.accepted.append(Accepted(slug, self.tag, *moment.values(), mark))

    def _mail(self, to: str, turn: int, text: str) -> None:
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = self.address, to, "Orders"
        mail["Message-ID"] = make_msgid(domain="example.org")
        mail.set_content(f"ORDERS\n{text}\nREADY\nEND\n")

        def send() -> None:
            with smtplib.SMTP("127.0.0.1", self.club.smtp_port, "localhost", _PATIENCE) as server:
                server.send_message(mail)

        _twice_at_once(partial(self.club.insist, send))
        self.accepted.append(Accepted(self.slug, self.tag, turn, text))
        self.mails.append(mail["Message-ID"])

    def _call(self, method: str, route: str, body: object = None) -> Any:
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.club.url}/api/v1/{route}", data, headers, method=method)

        def ask() -> Any:
            with urlopen(request, timeout=_PATIENCE) as response:
                return json.load(response)

        return self.club.insist(ask)


def _twice_at_once(action: Callable[[], object]) -> None:
    with ThreadPoolExecutor(2) as threads:
        for each in [threads.submit(action), threads.submit(action)]:
            each.result()
