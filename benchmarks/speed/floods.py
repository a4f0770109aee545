"""The most that one player can ask of a running server, each with the refusals that it must get.

Import it only once Django is set up.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from typing import NamedTuple

from django.conf import settings
from django.test.client import BOUNDARY, MULTIPART_CONTENT
from django.utils.crypto import get_random_string
from msgspec import json
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.rig import Rig
from benchmarks.speed.caller import by_session, by_token
from players.models import User

AT_ONCE = 6


class Answer(NamedTuple):
    status: int
    retry_after: str | None
    body: bytes


def design_files(site: Rig, player: User) -> None:
    """Six files of 6,000 designs at once, and then six of the 500 that a library holds."""
    headers = by_token(player) | {"Content-Type": "application/json"}

    def send(count: int) -> list[Answer]:
        ships = [{"name": f"Ship {n}", "mass": 10, "hull": 3} for n in range(count)]
        file = json.encode({"ships": ships})
        return _at_once(lambda: _ask(site, "/api/v1/designs/", headers, file))

    player.blueprints.all().delete()
    for answer in send(6000):
        _expect(answer, 400, b"500 designs")
    for answer in send(500):
        _expect(answer, 201)
    player.blueprints.all().delete()


def fleet_packs(site: Rig, player: User) -> None:
    """Six of the largest pack that is allowed at once, and one that is a little larger."""
    # 200 ships, with 12,000 systems and 40,000 boxes. A beam is the dearest system to draw.
    most = {"role": "base", "mass": 300, "hull": 200}
    beams = [{"type": "beam", "class": 1, "count": 60}]
    ships = [most | {"name": f"Fort {n}", "systems": beams} for n in range(200)]
    ships.append(ships[0] | {"name": "Keep", "hull": 201})
    player.blueprints.all().delete()
    headers = by_token(player) | {"Content-Type": "application/json"}
    _expect(_ask(site, "/api/v1/designs/", headers, json.encode({"ships": ships})), 201)
    ticked = [
        f"design={pk}" for pk in player.blueprints.order_by("pk").values_list("pk", flat=True)
    ]
    browser, path = by_session(player), "/shipyard/selection/?as=pdf&"
    _expect(_ask(site, path + "&".join(ticked[1:]), browser), 400, b"40,000 boxes")
    for answer in _at_once(lambda: _ask(site, path + "&".join(ticked[:200]), browser)):
        _expect(answer, 200, b"%PDF")
    player.blueprints.all().delete()


def uploads(site: Rig, player: User) -> None:
    """Six mails of nearly 10 MB and 500,000 lines at once, as files for the order editor."""
    mail = b"From: a@example.org\r\n\r\nHOLD ALL\r\n\r\n" + b"> what was said once\n" * 490_000
    part = 'Content-Disposition: form-data; name="file"; filename="orders.eml"'
    body = f"--{BOUNDARY}\r\n{part}\r\n\r\n".encode() + mail + f"\r\n--{BOUNDARY}--\r\n".encode()
    secret = get_random_string(32)
    headers = {
        "Cookie": f"{by_session(player)['Cookie']}; {settings.CSRF_COOKIE_NAME}={secret}",
        "X-CSRFToken": secret,
        "Content-Type": MULTIPART_CONTENT,
    }
    for answer in _at_once(lambda: _ask(site, "/mail/read-file/", headers, body)):
        _expect(answer, 200, b"HOLD ALL")


def pages(site: Rig, player: User) -> None:
    """1,500 pages, 150 at a time. The rate is 1,200 a minute."""
    browser, count = by_session(player), 1500
    began = time.monotonic()
    with ThreadPoolExecutor(150) as pool:
        answers = list(pool.map(lambda _: _ask(site, "/shipyard/", browser), range(count)))
    statuses = Counter(answer.status for answer in answers)
    assert statuses.keys() <= {200, 429}, statuses
    assert all(answer.retry_after for answer in answers if answer.status == 429)
    if time.monotonic() - began < 60:
        assert 429 in statuses, statuses


def sockets(site: Rig, player: User) -> None:
    """1,003 sockets, 200 handshakes at a time. Only 100 stay, and the sign-in page answers."""
    address, token = f"ws://127.0.0.1:{site.port}/ws/notices/", by_token(player)

    async def open_one(slots: asyncio.Semaphore) -> ClientConnection:
        async with slots:
            return await connect(address, additional_headers=token, proxy=None, open_timeout=60)

    async def flood() -> None:
        slots = asyncio.Semaphore(200)
        opened = await asyncio.gather(*(open_one(slots) for _ in range(1003)))
        try:
            _expect(await asyncio.to_thread(_ask, site, "/sign-in/", {}), 200)
            async with asyncio.timeout(30):
                while sum(each.close_code is None for each in opened) > 100:
                    await asyncio.sleep(0.05)
            assert Counter(each.close_code for each in opened) == {None: 100, 4429: 903}
        finally:
            await asyncio.gather(*(each.close() for each in opened))

    asyncio.run(flood())


FLOODS: dict[str, Callable[[Rig, User], None]] = {
    "Files of 6,000 designs, and of 500": design_files,
    "Six of the largest fleet pack": fleet_packs,
    "Six 10 MB uploads": uploads,
    "1,500 pages, 150 at a time": pages,
    "1,003 sockets": sockets,
}


def _at_once(ask: Callable[[], Answer]) -> list[Answer]:
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(lambda _: ask(), range(AT_ONCE)))


def _ask(site: Rig, path: str, headers: dict[str, str], body: bytes | None = None) -> Answer:
    connection = HTTPConnection("127.0.0.1", site.port, timeout=300)
    try:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return Answer(response.status, response.getheader("Retry-After"), response.read())
    finally:
        connection.close()


def _expect(answer: Answer, status: int, words: bytes = b"") -> None:
    assert answer.status == status, (answer.status, answer.body[:300])
    assert words in answer.body, answer.body[:300]
