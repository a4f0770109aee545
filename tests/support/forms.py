"""Reading a page's forms, and sending them as a browser would."""

from copy import deepcopy
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class Form:
    action: str
    attributes: dict
    values: dict = field(default_factory=dict)  # each name has a list
    buttons: list = field(default_factory=list)  # their attributes

    def filled(self, typed=None):
        return self.values | (typed or {})

    def offers(self, name, value=None):
        pairs = [(name, each) for name, values in self.values.items() for each in values]
        pairs += [(button.get("name"), button.get("value", "")) for button in self.buttons]
        return any(name == key and value in (None, each) for key, each in pairs)


class _Reader(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.forms = address, []
        self.form = self.select = self.textarea = None

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        name = attributes.get("name")
        if tag == "form" and attributes.get("method") == "post":
            action = urljoin(self.address, attributes.get("action", "")).partition("#")[0]
            self.form = Form(action, attributes)
            self.forms.append(self.form)
        elif self.form is None:
            return
        elif tag == "button":
            self.form.buttons.append(attributes)
        elif tag == "input" and name:
            self._input(name, attributes)
        elif tag == "select":
            self.select = name
        elif tag == "textarea":
            self.textarea, self.form.values[name] = name, [""]
        elif tag == "option" and self.select:
            self._option(attributes)

    def _option(self, attributes):
        if "selected" in attributes or self.select not in self.form.values:
            self.form.values[self.select] = [attributes.get("value", "")]

    def _input(self, name, attributes):
        tickable = attributes.get("type") in ("checkbox", "radio")
        if attributes.get("type") != "file" and (not tickable or "checked" in attributes):
            value = attributes.get("value", "on" if tickable else "")
            self.form.values.setdefault(name, []).append(value)

    def handle_data(self, data):
        if self.textarea:
            self.form.values[self.textarea] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.select = None if tag == "select" else self.select
        self.textarea = None
        if tag == "form":
            self.form = None


def forms_in(html, address):
    reader = _Reader(address)
    reader.feed(html)
    return reader.forms


def form_in(response, action=None, **having):
    """The page's first form that posts to `action`, or else to the page, and has these values."""
    page = response.request["PATH_INFO"]
    found = [
        form
        for form in forms_in(response.text, page)
        if form.action.partition("?")[0] == (action or page)
        and all(form.offers(name, value) for name, value in having.items())
    ]
    assert found, f"{page} has no form for {action or page} with {having}"
    return found[0]


def send_and_drop_the_answer(client, form, typed=None):
    """As for the first click of two: the browser takes no cookie from it."""
    cookies = deepcopy(client.cookies)
    answer = client.post(form.action, form.filled(typed))
    client.cookies = cookies
    return answer
