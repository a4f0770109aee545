"""Playing a battle on, exactly once: a few steps are worked out under a lease, then saved."""

import logging
import time
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from backbone import intake
from backbone.children import in_child
from backbone.documents import newer_rules
from backbone.leases import leased, unleased
from backbone.store import PASSING_FAILURES
from rulebook.battle.aftermath import outcome
from rulebook.battle.orders.check import needs_input
from rulebook.battle.views.view import view
from rulebook.proof.battles import without_tactics
from rulebook.terms import Tag
from tactical.instalments import Command, Instalment, play_on
from tactical.models import Battle, FightingStage, OrderSet, Side, Step
from tactical.services import clock, tabletop
from tactical.services.access import sides_of
from tactical.services.notices import status_changed, tell_sides
from tactical.services.stand_ins import reasons_to_take_over
from tactical.signals import battle_finished, battle_waits
from tactical.stand_ins import Reason

logger = logging.getLogger(__name__)

RETRY_AFTER_FAULT = timedelta(hours=1)

TakenOver = dict[Tag, Reason]


def due_battles() -> QuerySet[Battle]:
    return Battle.objects.filter(due_at__lte=timezone.now())


def advance(battle_id: int) -> bool:
    """Play one instalment, and queue the next if due. Safe to call at any time, any number."""
    battle = due_battles().filter(unleased(), pk=battle_id).first()
    if battle is None or _awaits_mail(battle):
        return False
    if battle.phase == Battle.Phase.TABLETOP:
        return tabletop.run_clock(battle.pk)
    still_due = due_battles().filter(step=battle.step, phase=battle.phase, deadline=battle.deadline)
    with leased(battle, still_due) as closed:
        return closed is not None and _play_or_put_off(closed)


def _play_or_put_off(battle: Battle) -> bool:
    unchanged = Battle.objects.filter(pk=battle.pk, revision=battle.revision)
    about, began = _about(battle), time.monotonic()
    try:
        played = _play(battle, unchanged)
    except PASSING_FAILURES:
        raise  # Not this battle's fault: the sweeper will try again.
    except Exception:
        logger.exception("The battle's step failed", extra=about)
        unchanged.update(faulted=True, leased_until=None, due_at=timezone.now() + RETRY_AFTER_FAULT)
        status_changed(battle)
        return False
    if played:
        event = "Battle ended" if battle.outcome else "Battle played"
        logger.info(event, extra=_about(battle) | {"ms": round(1000 * (time.monotonic() - began))})
    return played


def _play(battle: Battle, unchanged: QuerySet[Battle]) -> bool:
    sides = sides_of(battle)
    choices = [side.choice for side in sides]
    logged = battle.steps.only("battle", "state", "digest", "stand_ins")
    previous = logged.get(number=battle.step) if battle.step else None
    taken_over = reasons_to_take_over(battle, sides, previous)
    _settle_choices(battle, sides, taken_over)
    instalment = None
    if not all(side.wants_tabletop for side in sides):
        start, digest = (previous.state, previous.digest) if previous else (battle.engagement, "")
        commands = _commands(battle, sides, taken_over)
        instalment = in_child(play_on, start, digest, battle.key, commands)
    with transaction.atomic():
        if not list(unchanged.exclude(newer_rules()).select_for_update().values_list("pk")):
            return False
        if instalment:
            _await_sides(battle, sides, choices, instalment)
            _record(battle, sides, instalment)
        else:
            tabletop.begin(battle, sides)
        if battle.due_at and battle.due_at > timezone.now():
            battle_waits.send(Battle, battle=battle)
    return True


def _awaits_mail(battle: Battle) -> bool:
    """Only a clock that has run out waits, or a battle on the site would pause at every step."""
    if battle.is_being_played:
        return False  # Its worker has died. The orders stay closed, so any mail waits for the step.
    if battle.phase == Battle.Phase.TABLETOP:
        has_run_out = battle.due_at == battle.deadline
    else:
        has_run_out = battle.sides.filter(awaited=True, ready=False).exists()
    moment = battle.due_at or timezone.now()
    return has_run_out and not intake.is_caught_up(battle.slug, moment, on_deadline=True)


def _about(battle: Battle) -> dict[str, object]:
    return {"battle": battle.slug, "turn": battle.turn, "step": battle.step}


def _settle_choices(battle: Battle, sides: list[Side], taken_over: TakenOver) -> None:
    """The tabletop needs every side (C26)."""
    for side in sides:
        if side.tag in taken_over:
            side.choice = "auto"
    if not all(side.wants_tabletop for side in sides):
        for side in sides:
            side.choice = "command" if side.choice == "tabletop" else side.choice
    battle.settle_place(sides)


def _commands(battle: Battle, sides: list[Side], taken_over: TakenOver) -> list[Command]:
    saved = OrderSet.objects.filter(side__in=sides, step=battle.step)
    texts = dict(saved.values_list("side__tag", "text")) if battle.step else {}
    return [
        Command(
            tag=side.tag,
            # A battle that counts for nothing is not worth an admiral's planning.
            level="cadet" if side.seat.computer == "cadet" or battle.called_off else "admiral",
            has_player=not side.seat.is_computer,
            taken_over=taken_over.get(side.tag) or (None if side.commands else "handed_over"),
            is_noted=battle.terms.lets_command(side.tag)
            and not (battle.called_off or side.seat.is_computer),
            text=texts.get(side.tag),
            is_late=side.is_holding_up and side.tag not in texts,
        )
        for side in sides
    ]


def _await_sides(
    battle: Battle, sides: list[Side], choices: list[str], instalment: Instalment
) -> None:
    """A player may have taken command or handed it over since `choices`, or named a proxy."""
    for side in sides:
        side.ready, side.awaited = False, side.tag in instalment.awaited
    if not battle.step:
        return
    for side, before, now in zip(sides, choices, sides_of(battle), strict=True):
        side.proxy = now.proxy
        if now.choice != before:
            side.choice = now.choice
            side.awaited = side.commands and needs_input(view(instalment.state, side.tag))


def _record(battle: Battle, sides: list[Side], instalment: Instalment) -> None:
    state, numbered = instalment.state, enumerate(instalment.steps, battle.step + 1)
    steps = [Step(battle=battle, number=number, **columns) for number, columns in numbered]
    if not battle.step:
        steps[0].engagement = without_tactics(battle.engagement)
    battle.step, battle.turn, battle.faulted = steps[-1].number, state.turn, False
    if state.waiting:
        battle.phase, battle.stage = Battle.Phase.FIGHTING, FightingStage(state.waiting.stage)
        battle.deadline = clock.minutes_from_now(battle.terms.turn_minutes)
    else:
        battle.phase, battle.stage = Battle.Phase.ENDED, ""
        battle.deadline, battle.outcome = None, outcome(state)
        steps[-1].outcome = battle.outcome
    Step.objects.bulk_create(steps, batch_size=20)
    clock.save_change(battle, sides)
    tell_sides(battle, sides)
    if battle.outcome:
        battle_finished.send(Battle, battle=battle)
