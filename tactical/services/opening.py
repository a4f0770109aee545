"""Opening a battle, for a campaign or a skirmish."""

from collections.abc import Mapping

from msgspec.structs import replace

from players.models import Seat
from rulebook.battle.engagement import Engagement, Place
from tactical.models import Battle, Side
from tactical.services import clock
from tactical.services.notices import tell_sides
from tactical.terms import Answer, Terms


def open_battle(
    engagements: Mapping[Place, Engagement],
    *,
    key: bytes,
    seats: Mapping[str, Seat],
    terms: Terms,
    title: str,
    answers: Mapping[str, Answer] | None = None,
    origin: tuple[str, str] = ("", ""),
) -> Battle:
    """Within the caller's transaction. `origin` is the name and URL of what it is part of."""
    if terms.mode == "tabletop" and any(seat.is_computer for seat in seats.values()):
        terms = replace(terms, mode="choice")
    battle = Battle.objects.create(
        title=title,
        origin_name=origin[0],
        origin_url=origin[1],
        secret=key.hex(),
        terms=terms,
        engagements=dict(engagements),
        phase=Battle.Phase.CHOOSING,
        deadline=clock.minutes_from_now(terms.choice_minutes),
    )
    sides = Side.objects.bulk_create(
        _side(battle, tag, seat, (answers or {}).get(tag, Answer())) for tag, seat in seats.items()
    )
    battle.due_at = clock.due_at(battle, sides)
    battle.save(update_fields=["due_at"])
    clock.queue_if_due(battle)
    tell_sides(battle, sides)
    return battle


def _side(battle: Battle, tag: str, seat: Seat, answer: Answer) -> Side:
    terms = battle.terms
    choice = (answer.fight or "") if terms.mode == "choice" else terms.mode
    has_places = tag == battle.engagement.defender and len(battle.engagements) > 1
    # A standing FIGHT AUTO asks not to be troubled, even about the place.
    undecided = not choice or (choice != "auto" and has_places and not answer.defend_at)
    return Side(
        battle=battle,
        seat=seat,
        tag=tag,
        choice="auto" if seat.is_computer else choice,
        defend_at=answer.defend_at or "",
        awaited=undecided and not seat.is_computer and terms.choice_minutes > 0,
    )
