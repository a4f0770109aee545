"""Trying a move against a faction's saved orders, before it is given."""

from backbone.errors import Refused
from campaign.services.access import faction_for, report_for
from campaign.services.saved import saved_for
from computer.campaign import standing
from players.models import User
from rulebook.orders.names import Refusal
from rulebook.orders.parser import Line, Parsed
from rulebook.orders.submission import reopen
from rulebook.orders.terms import Ships
from rulebook.strategy.hexes import Hex
from rulebook.strategy.lexicon import lexicon_of
from rulebook.strategy.planning.limits_ahead import overfills


def overfilled_by(user: User, slug: str, ships: Ships, start: Hex) -> dict[Hex, str]:
    faction = faction_for(user, slug)
    view = report_for(faction).view
    saved = reopen(saved_for(faction, view.turn), lexicon_of(view))

    def completed(lines: list[Line]) -> list[Line]:
        return standing.completed(view, Parsed(lines, [])).lines

    try:
        return overfills(view, saved.parsed.lines, ships, start, completed)
    except Refusal as refusal:
        raise Refused(f"That move cannot be tried: {refusal}") from None
