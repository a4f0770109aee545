"""Who may see a battle, and as which side. To anyone else it does not exist."""

from collections.abc import Callable

from django.db.models import Q, QuerySet

from backbone.errors import Conflict, NotFound
from players.models import User
from rulebook.battle.model.state import BattleState, View
from rulebook.battle.views.view import view
from tactical.models import Battle, Side

# Each says whether a user may read all of the battle with this slug, without being in it.
# Campaigns are an app above this one, which adds its moderators.
OVERSEERS: list[Callable[[User, str], bool]] = []
# Each says whether the battle with this key is open to anyone with its link, as part of a campaign.
PUBLISHERS: list[Callable[[int], bool]] = []


def sides_played_by(user: User) -> QuerySet[Side]:
    sides = Side.objects.filter(Q(seat__user=user) | Q(proxy=user))
    return sides.select_related("battle", "seat").defer("battle__engagements")


def sides_listed_for(user: User) -> QuerySet[Side]:
    """A skirmish that was discarded comes back only if its player takes command again."""
    return sides_played_by(user).exclude(discarded=True, awaited=False)


def side_for(user: User, slug: str, *, lock: bool = False) -> Side:
    """With `lock`, inside a transaction, nobody else can change the battle until it ends."""
    if lock:
        list(Battle.objects.select_for_update().filter(slug=slug).values_list("pk"))
    side = sides_played_by(user).filter(battle__slug=slug).first()
    if side is None:
        raise NotFound
    return side


def overseen_by(user: User, slug: str) -> Battle | None:
    """The battle, if the user may read all of it. One who fights in it sees only their side."""
    if any(oversees(user, slug) for oversees in OVERSEERS):
        return Battle.objects.exclude(sides__proxy=user).filter(slug=slug).first()
    return None


def readable_battle(user: User, slug: str) -> Battle:
    """For what all of its sides are shown alike."""
    return overseen_by(user, slug) or side_for(user, slug).battle


def sides_of(battle: Battle) -> list[Side]:
    return list(battle.sides.select_related("seat__user", "proxy"))


def view_for(side: Side) -> View:
    """The table as the side now knows it."""
    return view(latest_state(side.battle), side.tag)


def latest_state(battle: Battle) -> BattleState:
    if battle.is_by_hand and not battle.step:
        raise Conflict("This battle has no table here: its result is entered by hand.")
    if not battle.step:
        raise Conflict("The battle has not started yet.")
    return battle.steps.only("state").get(number=battle.step).state


def is_shared(battle: Battle, sides: list[Side]) -> bool:
    """A replay is open to anyone with its link once every player has agreed."""
    agreed = [side.shares_replay for side in sides if side.seat.user_id]
    return battle.phase == Battle.Phase.ENDED and bool(agreed) and all(agreed)


def shared_battle(token: str) -> Battle:
    battle = Battle.objects.filter(replay_token=token).first()
    if battle and (is_shared(battle, sides_of(battle)) or any(p(battle.pk) for p in PUBLISHERS)):
        return battle
    raise NotFound("This replay is not shared, or is shared no longer.")
