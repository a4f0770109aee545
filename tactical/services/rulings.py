"""What whoever runs a battle can do about it. The caller has checked that they may."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import F, Value
from django.db.models.functions import Concat
from django.utils import timezone
from msgspec.structs import replace

from players import notices
from players.models import Seat, User
from players.notices import Notice
from tactical.models import Battle, Side, TabletopStage
from tactical.services import clock, tabletop
from tactical.services.access import sides_of, sides_played_by
from tactical.services.notices import brief_side, status_changed, tell_proxies


def hand_to_computer(battle_id: int, only: User | None = None) -> None:
    """Within the caller's transaction: every side, or only those that one player has."""
    battle = Battle.objects.select_for_update().get(pk=battle_id)
    sides = sides_of(battle)
    for side in sides:
        if only is None or side.seat.user_id == only.pk:
            side.choice, side.awaited = "auto", False
    # A result that has been entered outlives one player's going.
    if battle.phase == Battle.Phase.TABLETOP and (
        only is None or battle.stage == TabletopStage.RESULT
    ):
        tabletop.leave_the_table(battle, sides)
    clock.save_change(battle, sides)
    status_changed(battle)


def cut_short(battle_id: int) -> None:
    """Its time limit is now. So the computer finishes it, unless a result is being heard."""
    battle = Battle.objects.select_for_update().get(pk=battle_id)
    if battle.outcome is None and battle.terms.ends_at is None:
        battle.terms = replace(battle.terms, ends_at=timezone.now())
        clock.save_change(battle, sides_of(battle))
        status_changed(battle)


def call_off(battle_id: int, why: str) -> None:
    """It counts for nothing now. Its title says why, and nobody is kept waiting for it."""
    battle = Battle.objects.filter(pk=battle_id)
    title = Concat("title", Value(f" ({why})"))
    battle.update(title=title, called_off=True, revision=F("revision") + 1)
    for unfinished in battle.filter(outcome__isnull=True):
        hand_to_computer(battle_id)
        headline = f"{unfinished.title} is called off, and counts for nothing."
        # The players themselves hear of it from whatever it was part of.
        for proxy in filter(None, (side.proxy for side in sides_of(unfinished))):
            notices.tell(proxy, Notice(topic="battle", headline=headline, weight="report"))


def change_hands(seat: Seat) -> None:
    """A seat's player has gone, so their proxies go too. The computer, if it is next, fights."""
    for battle, sides, side in _open_battles(seat):
        if not (side.proxy or seat.is_computer):
            status_changed(battle)  # Saving would void a step, at each coming and going.
            continue
        proxy, side.proxy = side.proxy, None
        tell_proxies(side, proxy)
        if seat.is_computer:
            side.choice, side.awaited = "auto", False
            if battle.phase == Battle.Phase.TABLETOP and battle.stage == TabletopStage.RESULT:
                tabletop.leave_the_table(battle, sides)
        clock.save_change(battle, sides)
        status_changed(battle)


def drop_orders(seat: Seat) -> None:
    """Those that its last player had saved."""
    for battle, sides, side in _open_battles(seat):
        side.order_sets.filter(step=battle.step).delete()
        side.ready = False
        clock.save_change(battle, sides)
        status_changed(battle)


def give_full_time(seat: Seat) -> None:
    """To its new player, in each battle that waits for them."""
    for battle, sides, side in _open_battles(seat):
        if side.is_holding_up and battle.deadline and not battle.is_by_hand:
            minutes = battle.terms.turn_minutes if battle.step else battle.terms.choice_minutes
            battle.deadline = max(battle.deadline, clock.minutes_from_now(minutes))
            clock.save_change(battle, sides)
            status_changed(battle)


def brief(seat: Seat) -> None:
    """Send the seat's new player the latest letter of each of its open battles."""
    for battle, _, side in _open_battles(seat):
        brief_side(battle, side)


def _open_battles(seat: Seat) -> Iterator[tuple[Battle, list[Side], Side]]:
    """Each one locked, with its sides and the seat's own."""
    fighting = Side.objects.filter(seat=seat, battle__outcome__isnull=True).values("battle")
    for battle in Battle.objects.select_for_update().filter(pk__in=fighting):
        sides = sides_of(battle)
        yield battle, sides, next(side for side in sides if side.seat_id == seat.pk)


def release(user: User) -> None:
    """An account is being deleted, and its battles must not wait for it."""
    open_sides = sides_played_by(user).filter(battle__outcome__isnull=True)
    for battle_id in list(open_sides.values_list("battle", flat=True)):
        hand_to_computer(battle_id, only=user)


def make_up_lost_time(lost: timedelta) -> None:
    """After an outage. Each is saved again, since when it is due follows from its deadline."""
    running = Battle.objects.filter(outcome__isnull=True)
    running.update(deadline=F("deadline") + lost, opened_at=F("opened_at") + lost)
    for battle in running.select_for_update():
        clock.save_change(battle, sides_of(battle))
