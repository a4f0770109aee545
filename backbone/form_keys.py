"""A form that is sent twice acts once, and both sendings get the first one's answer.

`{% form_key %}` puts a random key in each form. The same key with other values, as after Back and
an edit, is a new sending.
"""

import hashlib
import time
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from backbone import sendings
from backbone.error_pages import error_page
from backbone.errors import ServiceError
from backbone.middleware import Responder
from backbone.models import Sending

FIELD = "form_key"
DOUBLE_CLICK = timedelta(seconds=30)  # on a slow line
PATIENCE_SECONDS, POLL_SECONDS = 60, 0.05
SENT_BEFORE = (
    "That form had been sent already, so it was not carried out again. To repeat it, reload its"
    " page first."
)


def forms_act_once(get_response: Responder) -> Responder:
    """Middleware. It stands outside those that set cookies, since a browser drops the first
    answer to a double click, with its messages and any new session."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not _is_keyed_form(request):
            return get_response(request)
        key = _key_of(request)
        try:
            first = _claim_or_wait(key)
        except ServiceError as refusal:
            return error_page(request, 409, refusal.message)
        if first is None:
            return sendings.carry_out(key, partial(get_response, request))
        response = sendings.replay(key, first)
        if "Location" in response and timezone.now() - first.sent_at > DOUBLE_CLICK:
            storage = CookieStorage(request)
            storage.add(messages.INFO, SENT_BEFORE)
            storage.update(response)
        return response

    return middleware


def _is_keyed_form(request: HttpRequest) -> bool:
    # Reading a body as a form uses it up, and the API and the mail providers need theirs.
    from_browser = settings.CSRF_COOKIE_NAME in request.COOKIES
    if request.method != "POST" or not from_browser or request.path.startswith("/api/"):
        return False
    return FIELD in request.POST


def _key_of(request: HttpRequest) -> sendings.Key:
    """With the cookies, so that no other browser, and no later visitor, can have the answer."""
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    cookies = [request.COOKIES.get(name) for name in names]
    files = [(name, [_digest(file) for file in sent]) for name, sent in request.FILES.lists()]
    values = sorted(request.POST.lists())
    return sendings.Key([cookies, request.get_full_path(), values, files])


def _digest(file: "UploadedFile[bytes]") -> bytes:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.digest()


def _claim_or_wait(key: sendings.Key) -> Sending | None:
    give_up = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return sendings.claim(key)
        except sendings.UnderWay:
            if time.monotonic() > give_up:
                raise
            time.sleep(POLL_SECONDS)
