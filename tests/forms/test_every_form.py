"""Each form in `table.py` is sent twice, stale, and with no session. No form may lack a row."""

import json
import re
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.models import Session
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.template.base import TextNode
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve, reverse
from django.utils import timezone

from campaign.moderation.actions import ACTIONS
from players.accounts import create_player
from players.tokens import make_token
from tests.access.test_routes import plain
from tests.forms import table
from tests.mailroom.conftest import mail_is_set_up, quick_pictures  # noqa: F401
from tests.notices.test_who_is_told import every_door
from tests.support.forms import Form, forms_in, send_and_drop_the_answer
from tests.support.snapshots import stored_rows

TEMPLATES = settings.ASSETS_DIR / "templates"
ROWS = [row for rows in table.SCENES.values() for row in rows]
REFUSAL = re.compile(r'class="(?:notice error|notice danger|errorlist).{0,300}', re.DOTALL)


@cache
def post_forms():
    """By template and line, the name that a row gives to the form that begins there."""
    found = {}
    for file in TEMPLATES.rglob("*.html"):
        name, lines = file.relative_to(TEMPLATES).as_posix(), file.read_text("utf-8").split("\n")
        starts = [n for n, line in enumerate(lines, 1) for _ in re.findall('<form.*?="post"', line)]
        assert len(starts) == len(set(starts)), f"{name} has two forms on one line"
        found |= {(name, line): f"{name}#{count}" for count, line in enumerate(starts, 1)}
    return found


def page_routes(patterns, prefix="", namespace=""):
    for each in patterns:
        route = prefix + plain(each.pattern)
        if not isinstance(each, URLResolver):
            yield route, f"{namespace}{each.name}"
        elif route not in ("admin/", "api/v1/"):
            inner = f"{each.namespace}:" if each.namespace else namespace
            yield from page_routes(each.url_patterns, route, inner)


def test_every_form_has_a_row():
    assert set(post_forms().values()) == {row.form for row in ROWS} | set(table.CARRIERS)


def test_every_route_that_takes_a_post_has_a_row():
    doors = set(every_door())  # all but the pages that only show something
    routes = {name for route, name in page_routes(get_resolver().url_patterns) if route in doors}
    assert routes - set(table.WITHOUT_FORMS) == {row.route for row in ROWS}


def test_every_action_on_the_desk_has_a_row():
    tried = {row.having["do"] for row in ROWS if row.route == "campaign:desk"}
    assert tried == {action.tag() for action in ACTIONS if action.heading}


def test_every_row_says_what_makes_it_stale_or_why_nothing_can():
    assert [row.form for row in ROWS if bool(row.meanwhile) == bool(row.rests_on)] == []


def with_its_source(node, context):
    """In place of a text node's rendering: each form says where in the templates it is."""
    lines = node.s.split("\n")
    for index, line in enumerate(lines):
        if name := post_forms().get((node.origin.template_name, node.token.lineno + index)):
            lines[index] = line.replace("<form ", f'<form data-source="{name}" ')
    return "\n".join(lines)


class Sender:
    """The row's person, with a browser."""

    def __init__(self, row, people, values):
        self.row, self.people, self.values = row, people, values
        self.client = Client(enforce_csrf_checks=True, headers={"Origin": "http://testserver"})
        if row.by:
            self.client.force_login(people[row.by], "django.contrib.auth.backends.ModelBackend")

    def text(self, value):
        return value.format(**self.values) if isinstance(value, str) else value

    def typed(self, typed=None):
        return {
            self.text(name): SimpleUploadedFile("sent", value.content)
            if isinstance(value, table.Upload)
            else self.text(value)
            for name, value in (self.row.typed if typed is None else typed).items()
        }

    def draw(self):
        address = urlsplit(self.text(self.row.page))._replace(scheme="", netloc="").geturl()
        # The doctor's whole page would examine the server, so only its part on mail is drawn.
        part = {"HX-Request": "true"} if self.row.route == "doctor-mail" else {}
        form = self.form_in(self.client.get(address, follow=True, headers=part))
        assert form.values["form_key"]
        if resolve(urlsplit(form.action).path).view_name != self.row.route:
            form.action = reverse(self.row.route)
            assert form.action in [button.get("formaction") for button in form.buttons]
        return form

    def form_in(self, page) -> Form:
        having = {name: self.text(value) for name, value in self.row.having.items()}
        found = [
            form
            for form in forms_in(page.text, page.wsgi_request.get_full_path())
            if form.attributes["data-source"] == self.row.form
            and all(form.offers(name, value) for name, value in having.items())
        ]
        assert found, "the page does not have that form"
        return found[-1] if "drawn_from" in having else found[0]

    def send(self, form, typed=None, **options):
        return self.client.post(form.action, form.filled(self.typed(typed)), **options)

    def let_happen(self, event):
        if isinstance(event, dict):
            self.send(self.draw(), event, follow=True)
            return
        by, method, route, body = event
        headers = {"Authorization": f"Token {make_token(self.people[by], 'Meanwhile')}"}
        body = json.dumps({name: self.text(value) for name, value in body.items()})
        answer = Client().generic(
            method, self.text(route), body, "application/json", headers=headers
        )
        assert answer.status_code < 300, answer.text


def everything():
    tables = {name: hash(repr(rows)) for name, rows in stored_rows().items()}
    return tables | {"backbone_sending": None, "letters": len(mail.outbox)}


def check_twice(sender):
    form, before = sender.draw(), everything()
    first = send_and_drop_the_answer(sender.client, form, sender.typed())
    once = everything()
    assert REFUSAL.findall(first.text) == []
    assert once != before
    second = sender.send(form)
    assert everything() == once
    assert second.status_code == first.status_code
    assert second.get("Location") == first.get("Location")
    assert second.content == first.content
    assert second.status_code < 400
    assert [told for told in told_by(second) if told.level_tag == "error"] == []


def check_stale(sender):
    form = sender.draw()
    for event in sender.row.meanwhile:
        sender.let_happen(event)
    before = everything()
    answer = send_and_drop_the_answer(sender.client, form, sender.typed())
    assert everything() == before
    page = sender.send(form, follow=True) if answer.status_code == 302 else answer
    assert sender.row.says in page.text
    pressed = {button.get("name") for button in form.buttons}
    for name, value in sender.typed().items():
        if name not in pressed and isinstance(value, str):
            assert sender.form_in(page).values[name] == [value]


def check_signed_out(sender):
    form = sender.draw()
    Session.objects.all().delete()
    before = everything()
    page = sender.send(form)
    assert everything() == before
    assert "<h1>Sign in again</h1>" in page.text
    held = dict(page.context["held"].fields)
    for name, value in sender.typed().items():
        if "password" not in name and isinstance(value, str):
            assert held[name] == value


def told_by(answer):
    request = answer.wsgi_request
    request.COOKIES = {name: cookie.value for name, cookie in answer.cookies.items()}
    return list(CookieStorage(request))


@contextmanager
def undone():
    block = transaction.atomic()
    block._from_testcase = True  # So that what ends within it counts as committed.
    with block:
        yield
        transaction.set_rollback(True)


@pytest.mark.lengthy
@pytest.mark.parametrize("scene", table.SCENES, ids=lambda scene: scene.__name__)
def test_each_form_acts_once_and_changes_nothing_when_stale(
    scene, moderator, alice, bob, stranger, monkeypatch, subtests
):
    carol = create_player("carol", "carol@example.org", "x", verified=True)
    people = {"mod": moderator, "alice": alice, "bob": bob, "carol": carol, "stranger": stranger}
    soon = (timezone.now() + timedelta(days=9)).date().isoformat()
    values = scene(moderator, alice, bob, carol) | {"soon": soon}
    monkeypatch.setattr(TextNode, "render_annotated", with_its_source)
    for row in table.SCENES[scene]:
        checks = [check_twice]
        if row.meanwhile:
            checks.append(check_stale)
        if row.by and row.typed:
            checks.append(check_signed_out)
        for check in checks:
            with subtests.test(f"{check.__name__} {row.form} {row.route} {row.having}"), undone():
                check(Sender(row, people, values))
