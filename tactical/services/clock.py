"""When a battle goes on (C7, C26), and saving a change to it under its row's lock."""

from datetime import datetime, timedelta

from celery import signature
from django.utils import timezone

from backbone.errors import BeingPlayed
from backbone.jobs import enqueue
from tactical.models import Battle, Side, TabletopStage

PROXY_DAYS = 7
LARGE_SHIPS = 60

# By name, because the tasks call this module.
_ADVANCE = signature("tactical.tasks.advance")
_ADVANCE_HEAVY = signature("tactical.tasks.advance_heavy")


def time_limit(battle: Battle, sides: list[Side]) -> datetime | None:
    """When the computer will finish the battle, whoever is still commanding."""
    if battle.terms.ends_at or battle.terms.limit_days is None:
        return battle.terms.ends_at
    extra = PROXY_DAYS if any(side.proxy_id for side in sides) else 0
    return battle.opened_at + timedelta(days=battle.terms.limit_days + extra)


def is_heavy(battle: Battle, sides: list[Side]) -> bool:
    """It is large, or its campaign is heavy, or it is a skirmish that nobody commands."""
    if sum(len(force.ships) for force in battle.engagement.forces) > LARGE_SHIPS:
        return True
    return not any(side.commands for side in sides) if battle.is_skirmish else battle.is_heavy


def require_open(battle: Battle) -> None:
    """Before a player's change, which would otherwise void the step and so could hold it off."""
    if battle.is_being_played:
        raise BeingPlayed(
            "Orders for this step have closed, and the battle is moving on. Try again in a moment."
        )


def save_change(battle: Battle, sides: list[Side]) -> None:
    """Raise the revision, which voids any step being worked out, and queue the next if due."""
    battle.revision += 1
    battle.leased_until = None
    battle.is_heavy = is_heavy(battle, sides)
    if battle.phase == Battle.Phase.TABLETOP:
        for side in sides:
            side.ready = False  # READY answers nothing that is asked here.
        if battle.stage == TabletopStage.RESULT:
            battle.deadline = time_limit(battle, sides)
    battle.due_at = due_at(battle, sides)
    battle.save()
    for side in sides:
        side.save(update_fields=["choice", "defend_at", "awaited", "ready", "proxy"])
    queue_if_due(battle)


def queue_if_due(battle: Battle) -> None:
    if battle.due_at and battle.due_at <= timezone.now():
        enqueue(_ADVANCE_HEAVY if battle.is_heavy else _ADVANCE, battle.pk)


def minutes_from_now(minutes: int) -> datetime:
    return timezone.now() + timedelta(minutes=minutes)


def due_at(battle: Battle, sides: list[Side]) -> datetime | None:
    if battle.phase == Battle.Phase.ENDED:
        return None
    if battle.phase == Battle.Phase.TABLETOP:
        # A result that was entered in time has its full hearing, even past the limit.
        called_off = battle.stage == TabletopStage.RESULT and not any(
            side.wants_tabletop for side in sides
        )
        return timezone.now() if called_off else battle.deadline
    if not any(side.is_holding_up for side in sides):
        return timezone.now()
    return min(filter(None, (battle.deadline, time_limit(battle, sides))), default=None)
