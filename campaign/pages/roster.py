"""A campaign's public status, laid out for pages."""

from dataclasses import dataclass
from typing import Any

from django.utils.functional import SimpleLazyObject

from campaign.pages.calls import calls_for
from campaign.services.reports import CampaignStatus, SeatStatus
from players.liveries import Livery, liveries
from players.models import User
from rulebook.strategy.events import verdict
from rulebook.terms import NO_TAG


@dataclass
class Place:
    seat: SeatStatus
    livery: Livery
    yours: bool


def status_context(status: CampaignStatus, user: User) -> dict[str, Any]:
    drawn = liveries(seat.tag for seat in status.seats)
    places = {
        seat.tag: Place(seat, drawn[seat.tag], seat.tag == status.you) for seat in status.seats
    }
    result = status.result
    return {
        "status": status,
        "places": list(places.values()),
        "you": places.get(status.you or NO_TAG),
        "awaited": [places[tag] for tag in status.waiting_for],
        "your_turn": status.you in status.waiting_for,
        "calls": SimpleLazyObject(lambda: calls_for(user, status)),
        "moderating": status.moderator == user.username,
        "verdict": verdict(result, lambda tag: places[tag].seat.name) if result else "",
        "winner": places.get(result.winner or NO_TAG) if result else None,
        "standings": [(places[row.tag], row) for row in result.standings] if result else [],
    }
