"""A form knows what it was drawn from, and is refused if that has changed by the time it is sent.

A view names the facts that the form rests on, as `{"The turn": 3}`, and its template passes them
to `{% form_key facts %}`. When the form comes back, the view checks them against the same facts
as they now stand, under the lock that its change needs and before it validates anything. The page
that shows the refusal carries the new facts, so sending the form again goes through.
`campaign.pages.set_up.terms` is an example.

Facts are written into the page, so they must be ones that its reader may know.
"""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from functools import wraps
from typing import Any

import msgspec
from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from backbone.errors import Conflict, Refused

FIELD = "drawn_from"
LONGEST_QUOTED = 200
_DIGEST = "\N{SECTION SIGN}digest "

# By label. A number, a short text, a boolean or None is quoted when it changes. Anything else
# that msgspec can encode is carried as a digest, and is only said to have changed.
Facts = Mapping[str, object]
View = Callable[..., HttpResponse]


class Stale(Conflict):
    """The form was drawn from something that has since changed."""


def refuse_if_stale(request: HttpRequest, facts: Facts) -> None:
    """Raises `Stale`, which names each change. A form that carries no facts is let through."""
    then, now = _drawn_from(request), _as_texts(facts)
    if then is None or then == now:
        return
    labels = [label for label in now | then if then.get(label) != now.get(label)]
    changes = " ".join(_change(label, then.get(label), now.get(label)) for label in labels)
    raise Stale(f"Nothing was changed, since this page was out of date. {changes}")


def facts_of(*shown: forms.BaseForm) -> dict[str, object]:
    """For forms that edit something: their fields' initial values."""
    return {label: _in_words(field, field.initial) for label, field in _labelled(shown)}


def is_current(request: HttpRequest, *shown: forms.BaseForm, facts: Facts | None = None) -> bool:
    """Whether the forms were sent, and drawn from `facts`, which default to `facts_of` them.

    If not, the first form gets the error. What was typed stays, and each field that was left
    alone takes its new initial value, so that sending it again undoes nobody's change.
    """
    if not shown[0].is_bound:
        return False
    try:
        refuse_if_stale(request, facts_of(*shown) if facts is None else facts)
    except Stale as stale:
        shown[0].add_error(None, stale.message)
        then = _drawn_from(request) or {}
        for label, field in _labelled(shown):
            _catch_up(field, then.get(label))
        return False
    return True


def atomic_when_sent(view: View) -> View:
    """For a quick view that locks a row, checks its facts and then acts. Merely showing the page
    opens no transaction, which on SQLite would hold up every writer."""

    @wraps(view)
    def wrapped(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with transaction.atomic() if request.method == "POST" else nullcontext():
            return view(request, *args, **kwargs)

    return wrapped


def written(facts: Facts) -> str:
    """The hidden field's value."""
    return msgspec.json.encode(_as_texts(facts)).decode()


def _drawn_from(request: HttpRequest) -> dict[str, str] | None:
    if FIELD not in request.POST:
        return None
    try:
        return msgspec.json.decode(str(request.POST[FIELD]), type=dict[str, str])
    except msgspec.DecodeError:
        raise Refused("That form was damaged on its way. Reload its page.") from None


def _as_texts(facts: Facts) -> dict[str, str]:
    return {str.__str__(label): _as_text(value) for label, value in facts.items()}


def _as_text(value: object) -> str:
    if value is None or value == "":
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str | int | float):
        value = f"{value:g}" if isinstance(value, float) else str.__str__(str(value))
        if len(value) <= LONGEST_QUOTED:
            return value
    return _DIGEST + hashlib.sha256(msgspec.json.encode(value, order="deterministic")).hexdigest()


def _change(label: str, then: str | None, now: str | None) -> str:
    if now is None:
        return f"{label} is gone."
    if then is None:
        return f"{label} is new."
    if then.startswith(_DIGEST) or now.startswith(_DIGEST):
        return f"{label} has changed."
    return f"{label} has changed from “{then[:LONGEST_QUOTED]}” to “{now}”."


def _labelled(shown: tuple[forms.BaseForm, ...]) -> Iterator[tuple[str, forms.BoundField]]:
    taken = set()
    for form in shown:
        for field in form:
            label = f"{field.label} ({field.html_name})" if field.label in taken else field.label
            taken.add(label)
            yield str(label), field


def _in_words(field: forms.BoundField, value: object) -> object:
    if isinstance(field.field, forms.BooleanField):
        return bool(value)
    choices = {str(choice): str(label) for choice, label in getattr(field.field, "choices", ())}
    return choices.get("" if value is None else str(value), value)


def _catch_up(field: forms.BoundField, then: str | None) -> None:
    form = field.form
    if field.name in form.errors:
        return
    if then != _as_text(_in_words(field, form.cleaned_data.get(field.name))):
        return
    form.data = form.data.copy()  # type: ignore[attr-defined]
    if isinstance(field.initial, list | tuple):
        form.data.setlist(field.html_name, list(field.initial))  # type: ignore[attr-defined]
    else:
        form.data[field.html_name] = field.initial  # type: ignore[index]
