"""Showing a service's refusal on the page that asked, rather than on an error page."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from backbone.errors import Conflict, Refused
from rulebook.errors import BadInput


@contextmanager
def refusals_on(form: forms.Form) -> Iterator[None]:
    """Show a service's refusal on the form, so that what was typed stays in it."""
    try:
        yield
    except (Refused, Conflict) as refusal:
        form.add_error(None, refusal.message)
    except BadInput as bad:
        form.add_error(None, "; ".join(bad.problems))


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """For a button: the reason shows on the page that the player comes back to."""
    try:
        yield
    except (Refused, Conflict) as refusal:
        messages.error(request, refusal.message)
    except BadInput as bad:
        messages.error(request, "; ".join(bad.problems))
