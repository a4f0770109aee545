"""Opening the battles of a campaign's turn, in as many queries for any number of them."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from players import outbox
from players.models import Seat
from rulebook.battle.model.engagement import Engagement
from rulebook.terms import Place, Tag
from tactical.models import Battle, Side
from tactical.services import clock
from tactical.services.notices import notices_for
from tactical.terms import Answer, Terms


class Contact(Struct, frozen=True, kw_only=True):
    title: str
    engagements: Mapping[Place, Engagement]
    key: bytes
    seats: Mapping[Tag, Seat]
    terms: Terms
    answers: Mapping[Tag, Answer]
    is_heavy: bool = False


def open_battles(contacts: Iterable[Contact], origin: tuple[str, str]) -> list[Battle]:
    """Within the caller's transaction. `origin` is the name and URL of what they are part of."""
    opened = [_unsaved_battle(contact, origin) for contact in contacts]
    battles = Battle.objects.bulk_create(battle for battle, _ in opened)
    Side.objects.bulk_create(side for _, sides in opened for side in sides)
    for battle in battles:
        clock.queue_if_due(battle)
    outbox.post_all(notice for battle, sides in opened for notice in notices_for(battle, sides))
    return battles


def _unsaved_battle(contact: Contact, origin: tuple[str, str]) -> tuple[Battle, list[Side]]:
    terms, seats = contact.terms, contact.seats
    if terms.mode == "tabletop" and not all(_may_come(contact, tag) for tag in seats):
        terms = replace(terms, mode="choice")
    battle = Battle(
        title=contact.title,
        origin_name=origin[0],
        origin_url=origin[1],
        secret=contact.key.hex(),
        terms=terms,
        is_heavy=contact.is_heavy,
        engagements=dict(contact.engagements),
        phase=Battle.Phase.CHOOSING,
        deadline=clock.minutes_from_now(terms.choice_minutes),
    )
    sides = [
        _side(battle, tag, seat, contact.answers.get(tag, Answer())) for tag, seat in seats.items()
    ]
    battle.is_heavy = clock.is_heavy(battle, sides)
    battle.due_at = clock.due_at(battle, sides)
    return battle, sides


def _may_come(contact: Contact, tag: Tag) -> bool:
    return not contact.seats[tag].is_computer and contact.answers.get(tag, Answer()).is_asked


def _side(battle: Battle, tag: Tag, seat: Seat, answer: Answer) -> Side:
    terms = battle.terms
    choice = (answer.fight or "") if terms.mode == "choice" else terms.mode
    choice = choice if answer.is_asked else "auto"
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
