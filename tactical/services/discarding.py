"""Giving up a skirmish, and taking it off one's lists."""

from django.db import transaction

from backbone.errors import Conflict, Forbidden
from players import notices
from players.models import User
from players.notices import Notice
from tactical.models import Battle, Side
from tactical.services import rulings
from tactical.services.access import side_for, sides_of


@transaction.atomic
def discard(user: User, slug: str) -> None:
    """One that is under way is called off, unless two other players are left to fight it."""
    own = side_for(user, slug, lock=True)
    battle = own.battle
    if user.pk != own.seat.user_id:
        raise Forbidden("Only the side's own player can discard a skirmish.")
    if not battle.is_skirmish:
        raise Conflict("A campaign's battle cannot be discarded. To hand it over, say FIGHT AUTO.")
    if own.discarded and not own.commands:
        return
    own.discarded = True
    own.save(update_fields=["discarded"])
    if battle.phase == Battle.Phase.ENDED or battle.called_off:
        return
    others = [side for side in sides_of(battle) if side.pk != own.pk]
    rivals = [side for side in others if side.seat.user and not side.discarded]
    if len(rivals) > 1:
        rulings.hand_to_computer(battle.pk, only=user)
        people = [person for side in (own, *rivals) for person in side.people if person != user]
        _tell(people, battle, f"{user} has left {battle}, and the computer now commands {own}.")
        return
    _close_invitations(others)
    rulings.call_off(battle.pk, "discarded")
    players = [side.seat.user for side in rivals if side.seat.user]
    _tell(players, battle, f"{user} has discarded {battle}, so it is called off.")


def _close_invitations(sides: list[Side]) -> None:
    for seat in (side.seat for side in sides if side.seat.is_open):
        seat.computer = "cadet"
        seat.save(update_fields=["computer"])


def _tell(people: list[User], battle: Battle, headline: str) -> None:
    path = battle.get_absolute_url()
    notice = Notice(topic="battle", headline=headline, path=path, weight="report")
    notices.post(notices.entry(person, notice) for person in people)
