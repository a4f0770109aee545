"""Hooks for django-axes, which locks a name at one address after repeated wrong passwords."""

import logging
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from backbone.error_pages import error_page
from players.models import name_key

logger = logging.getLogger(__name__)


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Count every spelling of a name as one, or changing its case would buy more guesses."""
    return name_key((credentials or request.POST).get("username") or "").strip()


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    # Not the name, since people type their password there by mistake.
    logger.warning("Sign-in locked", extra={"client": request.META.get("REMOTE_ADDR")})
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    message = f"That was too many wrong passwords. Wait {seconds // 60} minutes and try again."
    response = error_page(request, 429, message)
    response["Retry-After"] = seconds
    return response
