"""The link at the foot of every letter."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt

from mailroom import preferences, subscriptions
from mailroom.models import MailPreference


@csrf_exempt  # A mail program posts here for its one-click button; the link is the proof.
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    link = subscriptions.subscription(token)
    if request.method == "POST":
        subscriptions.change_by_link(
            link, preferences.checked_level(request.POST.get("level", "none"))
        )
    context = {
        "campaign": link.campaign,
        "level": MailPreference.Level(preferences.level_for(link.user, link.campaign)),
        "levels": MailPreference.Level.choices,
        "saved": request.method == "POST",
        "outdated": link.is_outdated,
    }
    return render(request, "mailroom/unsubscribe.html", context)
