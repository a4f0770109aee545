"""The course of a tabletop battle (C26). The caller of each function holds the battle's lock."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from rulebook.battle.tabletop.results import TableResult, checked, table_outcome
from rulebook.battle.tabletop.set_up import set_up
from rulebook.terms import NO_TAG, Tag
from tactical.models import Battle, Claim, Side, TabletopStage
from tactical.services import clock
from tactical.services.access import sides_of
from tactical.services.notices import status_changed, tell_table
from tactical.signals import battle_finished, dispute_lapsed

TIME_TO_ANSWER = timedelta(hours=72)


def begin(battle: Battle, sides: list[Side]) -> None:
    battle.phase, battle.stage, battle.faulted = Battle.Phase.TABLETOP, TabletopStage.RESULT, False
    for side in sides:
        side.awaited = True
    clock.save_change(battle, sides)
    tell_table(battle, sides)


def wait_for(battle: Battle, sides: list[Side], stage: TabletopStage) -> None:
    """Start the clock on any stage after the first."""
    battle.stage, battle.deadline = stage, timezone.now() + TIME_TO_ANSWER
    agreed = battle.claim.agreed
    for side in sides:
        side.awaited = (
            stage == TabletopStage.CONFIRM and side.tag not in agreed and bool(side.people)
        )
    clock.save_change(battle, sides)
    tell_table(battle, sides)


def add_claim(battle: Battle, result: TableResult, by: Tag) -> None:
    battle.version += 1
    Claim.objects.create(
        battle=battle, number=battle.version, result=result, by=by, agreed=[by] if by else []
    )


def let_stand(battle: Battle, how: Battle.Settled) -> None:
    """End the battle with the latest result."""
    sides = sides_of(battle)
    salvage = sum(feature.worth for feature in set_up(battle.engagement, battle.dice).terrain)
    battle.outcome = replace(table_outcome(battle.engagement, battle.claim.result), salvage=salvage)
    battle.phase, battle.stage, battle.settled = Battle.Phase.ENDED, "", how
    battle.deadline, battle.faulted = None, False
    for side in sides:
        side.awaited = False
    clock.save_change(battle, sides)
    tell_table(battle, sides)
    battle_finished.send(Battle, battle=battle)


def impose(battle: Battle, result: TableResult) -> None:
    """End any open battle with a referee's result. Raises `BadInput` for an impossible one."""
    battle.settle_place(sides_of(battle))
    add_claim(battle, checked(battle.engagement, result), by=NO_TAG)
    let_stand(battle, Battle.Settled.RULING)


def leave_the_table(battle: Battle, sides: list[Side]) -> None:
    """In memory. Once saved, the battle is fought here, as each side has chosen."""
    battle.phase, battle.stage = Battle.Phase.CHOOSING, ""
    for side in sides:
        side.choice, side.awaited = "command" if side.choice == "tabletop" else side.choice, False


@transaction.atomic
def run_clock(battle_id: int) -> bool:
    """Do what silence means, if it is time."""
    due = Battle.objects.select_for_update().filter(
        pk=battle_id, phase=Battle.Phase.TABLETOP, due_at__lte=timezone.now()
    )
    battle = due.first()
    if battle is None:
        return False
    if battle.stage == TabletopStage.CONFIRM:
        let_stand(battle, Battle.Settled.UNCHALLENGED)
        return True
    if battle.stage != TabletopStage.RESULT:
        dispute_lapsed.send(Battle, battle=battle)
    if battle := due.first():
        sides = sides_of(battle)
        if battle.stage != TabletopStage.RESULT:
            for side in sides:
                side.choice = "auto"
        leave_the_table(battle, sides)
        clock.save_change(battle, sides)
        status_changed(battle)
    return True
