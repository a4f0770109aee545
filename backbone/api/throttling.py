from typing import TYPE_CHECKING

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle

if TYPE_CHECKING:
    from rest_framework.views import APIView


class RateLimit(SimpleRateThrottle):
    """A player's tokens share one allowance and their browsers another, so that a runaway
    program cannot shut its owner out of the site."""

    def get_rate(self) -> str | None:
        return f"{settings.API_RATE}/minute" if settings.API_RATE else None

    def get_cache_key(self, request: Request, view: "APIView") -> str:
        if not request.user.is_authenticated:
            return f"rate:address:{request.META.get('REMOTE_ADDR')}"
        return f"rate:{'token' if request.auth else 'session'}:{request.user.pk}"
