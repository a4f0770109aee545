"""What one player can make slow is refused by its count, or is done with no transaction open."""

import json
from collections import deque
from unittest.mock import Mock

import pytest
from django.db import connection

from campaign.services import designs
from mailroom.inbound.receiving import receive
from mailroom.reading import mime, parts
from rulebook.errors import BadInput
from rulebook.orders import reading
from rulebook.ships import shiptable
from shipyard import library
from shipyard.files import File
from tests.campaign.table import give, start, url
from tests.mailroom.post import compose, last_to, reply_to, words
from tests.mailroom.test_designs import attach
from tests.shipyard.files import CRUISER, send, upload
from tests.support.forms import form_in
from tests.tactical.arena import meet, say


def scouts(count, name="Scout {}", **keys):
    ships = [{"name": name.format(n), "mass": 10, "hull": 3} | keys for n in range(2, count + 2)]
    return json.dumps({"ships": ships})


@pytest.fixture
def watch(monkeypatch):
    """`watch(module, name)` gives a list, with whether a transaction was open at each call."""

    def watching(module, name):
        calls, real = [], getattr(module, name)

        def noting(*arguments, **options):
            calls.append(not all(block._from_testcase for block in connection.atomic_blocks))
            return real(*arguments, **options)

        monkeypatch.setattr(module, name, noting)
        return calls

    return watching


@pytest.fixture
def game(moderator, alice, bob):
    return start(moderator, [alice, bob], designs="player")


@pytest.fixture
def ways_in(game, moderator, alice, api_for, client_for):
    """Each sends a design file, and gives the words of the answer."""

    def by_page(player, path, **fields):
        return lambda text: client_for(player).post(path, {"files": upload(text), **fields}).text

    def by_api(player, path):
        return lambda text: send(api_for(player), path, text).text

    office = f"/campaigns/{game.slug}/designs/"
    [kept] = library.import_files(alice, [File("", scouts(1).encode())])[0]
    redrawn = f"/api/v1/designs/{kept.blueprint.pk}/"
    return {
        "library page": by_page(alice, "/shipyard/"),
        "library API": by_api(alice, "/api/v1/designs/"),
        "redrawing": lambda text: send(api_for(alice), redrawn, text, "put").text,
        "pricer": by_api(alice, "/api/v1/designs/price/"),
        "campaign page": by_page(alice, office, action="submit"),
        "campaign API": by_api(alice, url(game, "designs/")),
        "designer": lambda text: send(client_for(alice), f"{office}new/", text, "put").text,
        "moderator's page": by_page(moderator, office, action="issue"),
        "moderator's API": by_api(moderator, url(game, "designs/list/")),
        "mail": lambda text: words(attach(alice, "", text)),
    }


def test_designs_are_counted_before_any_is_read_and_are_read_before_the_lock(ways_in, watch):
    read = watch(shiptable, "read_draft")
    for way, sent in ways_in.items():
        assert "500 designs may be sent at once, and these are 501" in sent(scouts(501)), way
        assert read == [], way
        sent(CRUISER)
        assert read.pop() is False, way
        assert read == [], way


def test_a_navy_is_read_before_the_lock(alice, api_for, client_for, watch):
    browser, navies = client_for(alice), "/api/v1/library/navies/"
    read = watch(shiptable, "read_draft")
    review = form_in(browser.post("/shipyard/navies/import/", {"files": upload(CRUISER)}))
    page = browser.post(review.action, review.filled())["Location"]
    assert send(browser, f"{page}designer/?name=Outrider", CRUISER, "put").status_code == 200
    made = send(api_for(alice), navies, CRUISER).json()["id"]
    assert send(api_for(alice), f"{navies}{made}/", CRUISER, "put").status_code == 200
    assert set(read) == {False}


def test_the_limits_are_on_all_the_files_together(alice):
    halves = [File("", scouts(251, f"{half} {{}}").encode()) for half in "AB"]
    with pytest.raises(BadInput, match="these are 502"):
        library.import_files(alice, halves)
    with pytest.raises(BadInput, match="2 MB together"):
        library.import_files(alice, [File("", CRUISER.encode().ljust(800_000))] * 3)


def test_filling_a_library_is_linear_even_when_every_name_is_taken(monkeypatch, alice):
    library.import_files(alice, [File("", scouts(250, "Scout Mk {}").encode())])
    for name in ("fold", "replace"):
        monkeypatch.setattr(library, name, Mock(wraps=getattr(library, name)))
    saved, _ = library.import_files(alice, [File("", scouts(250, "Scout Mk {}", hull=4).encode())])
    assert [each.blueprint.design.name for each in saved] == [
        f"Scout Mk {mark}" for mark in range(252, 502)
    ]
    assert library.fold.call_count + library.replace.call_count < 10 * 500


def test_a_campaign_s_design_may_have_200_entries(game, moderator, alice):
    def fort(entries):
        systems = [{"type": "pds"}] * entries
        return [File("", scouts(1, role="base", mass=400, hull=40, systems=systems).encode())]

    for taking, player in ((designs.submit_files, alice), (designs.issue_files, moderator)):
        with pytest.raises(BadInput, match="may have 200 entries, and it has 201"):
            taking(player, game.slug, fort(201))
        assert taking(player, game.slug, fort(200)).designs


def test_too_many_commands_are_refused_before_any_acts(game, alice, bob):
    tells = [f'TELL BOR "Message {n}"' for n in range(41)]
    with pytest.raises(BadInput, match="40 commands may be sent at once, and these are 41"):
        give(alice, game, "\n".join(tells))
    with pytest.raises(BadInput, match=r"12 changes to designs .* these are 13"):
        give(alice, game, "\n".join([tells[0], *["DESIGN RENAME Dart TO Arrow"] * 13]))
    assert not game.messages.exists()
    give(alice, game, "\n".join(tells[:40]), ready=False)
    assert game.messages.count() == 40
    with pytest.raises(BadInput, match="40 commands"):
        say(alice, meet(alice, bob), "STATUS\n" * 41)


def test_too_many_commands_are_refused_beside_designs_and_from_a_moderator(game, moderator, alice):
    doctrines = "DOCTRINE HULL WEAK DEFENCE ARMOUR WEAPONS BEAMS\n" * 13
    assert "12 changes to designs" in words(attach(alice, doctrines, CRUISER))
    give(alice, game, 'TELL MODERATOR "Hello"', ready=False)
    reply_to(last_to(moderator), 'TELL ALL "Hello"\n' * 41)
    assert "40 commands" in words(last_to(moderator))
    assert (game.steps.count(), game.messages.count()) == (1, 1)


def test_long_orders_are_read_before_the_lock(
    monkeypatch, game, moderator, alice, api_for, client_for
):
    def by_api(player, route):
        def put(text):
            answer = api_for(player).put(url(game, route), {"turn": 0, "text": text})
            assert answer.status_code == 200, answer.text

        return put

    def by_desk(text):
        path = f"/campaigns/{game.slug}/desk/orders/"
        client_for(moderator).post(path, {"faction": "AUR", "text": text})

    def by_mail(text):
        letter = last_to(alice, "report")
        receive(compose(letter.to[0], letter.reply_to[0], letter.subject, text).as_bytes())

    real, locked = reading.read_lines, []

    def read_lines(lines, *arguments):
        if len(lines) > 50 and not all(b._from_testcase for b in connection.atomic_blocks):
            locked.append(lines[0].text)
        return real(lines, *arguments)

    monkeypatch.setattr(reading, "read_lines", read_lines)
    ways = [
        by_api(alice, "orders/"),
        by_api(moderator, "desk/factions/AUR/orders/"),
        by_desk,
        by_mail,
    ]
    for number, way in enumerate(ways):
        monkeypatch.setattr(reading, "_long_readings", deque(maxlen=16))
        way("\n".join(f"Please build a Vedete at Nowhere{number}x{n}." for n in range(60)))
        assert f"Nowhere{number}x59" in game.factions.get(tag="AUR").order_sets.last().text
        assert locked == []


def test_a_mail_is_opened_and_laid_out_before_the_lock_and_a_stranger_s_never(game, alice, watch):
    opened, laid_out = watch(mime, "BytesParser"), watch(parts, "displayed")
    letter = last_to(alice, "report")
    for sender in ("stranger@example.net", alice.email):
        reply = compose(sender, letter.reply_to[0] if sender == alice.email else "a@b", "x", "")
        reply.set_content("<p>READY</p>", subtype="html")
        receive(reply.as_bytes())
    assert game.factions.get(tag="AUR").ready
    assert (opened, laid_out) == ([False], [False])
